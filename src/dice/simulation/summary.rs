//! One expression's counts beside its exact odds, and how both are spread.

use serde::Serialize;

use super::counts::Counts;
use super::fairness::{Examiner, Fairness, Fit};
use crate::dice::notation::Expression;
use crate::dice::notation::exact::{ExactOdds, TooLarge};
use crate::dice::rolls::Rolls;
use crate::sim::integers::extent;
use crate::sim::{Estimate, Exact, Extremes, Moments, Observed, Seen, Trials};
use crate::text::operators::Comparison;

/// Exploding dice are listed until less than this is left.
const TAIL: f64 = 1e-12;

/// One value of an expression.
#[derive(Serialize)]
#[non_exhaustive]
pub(crate) struct RollOutcome {
    /// The total, or the lowest of several that are taken as one.
    pub value: i64,
    /// The rounds that made it, if any were rolled.
    pub count: Option<u64>,
    /// Its chance.
    pub probability: Estimate,
    /// The chance of it or more.
    pub at_least: Estimate,
}

/// Everything known about one expression.
pub(crate) struct RollSummary {
    /// What was rolled or solved.
    pub expression: Expression,
    /// Its exact odds, or why there are none.
    pub odds: Result<ExactOdds, TooLarge>,
    /// The values to list, ascending.
    pub values: Vec<i64>,
    /// The chance of the values that are not listed, if that is known.
    pub tail: Option<f64>,
    /// The verdict, if the dice were real ones.
    pub fairness: Option<Fairness>,
    /// What a report calls it in place of its text, if that is too long.
    pub alias: Option<String>,
    /// Its place among the expressions side by side.
    pub(super) place: usize,
    sample: Option<Sample>,
}

/// What was rolled.
struct Sample {
    /// The rounds in which it beat each expression.
    beats: Vec<u64>,
    trials: Trials,
    /// The rounds that a `given` threw away.
    discarded: u64,
    /// For each listed value, the rounds that made it or more; then 0.
    at_least: Vec<u64>,
}

impl RollSummary {
    /// Sets the `place`th tally of a run, if there was one, beside the odds.
    pub fn new(
        expression: Expression,
        odds: Result<ExactOdds, TooLarge>,
        place: usize,
        run: Option<&Counts>,
    ) -> Self {
        let tally = run.map(|counts| &counts.tallies[place]);
        let rolled = tally.iter().flat_map(|tally| tally.counts.keys());
        let (values, tail) =
            listing(&expression, &odds, rolled.copied().collect());
        let sample = tally.map(|tally| {
            let mut at_least = vec![0; values.len() + 1];
            for (place, value) in values.iter().enumerate().rev() {
                let count = tally.counts.get(value).unwrap_or(&0);
                at_least[place] = at_least[place + 1] + count;
            }
            let trials = Trials::new(at_least[0]);
            let discarded = tally.discarded;
            Sample { beats: tally.beats.clone(), trials, discarded, at_least }
        });
        let tail = (odds.is_ok() || expression.values.tight).then_some(tail);
        Self {
            expression,
            odds,
            values,
            tail,
            fairness: None,
            alias: None,
            place,
            sample,
        }
    }

    /// What a report calls it.
    pub fn name(&self) -> &str {
        self.alias.as_deref().unwrap_or(self.expression.name())
    }

    /// What stands for it where no text explains an alias. A program is too
    /// long to stand for itself.
    pub fn title(&self) -> &str {
        if self.expression.is_program() {
            self.name()
        } else {
            self.expression.name()
        }
    }

    /// Two dice that were rolled elsewhere, beside the odds of fair ones.
    pub fn of_rolls(rolls: &Rolls) -> Self {
        let expression = Expression::pair();
        let totals = rolls.totals().into_iter().map(i64::from);
        let odds = ExactOdds::of(&expression);
        Self::new(expression, odds, 0, Some(&Counts::of_totals(totals)))
    }

    /// The rounds that were rolled, if any.
    pub fn rounds(&self) -> Option<u64> {
        self.sample.as_ref().map(|sample| sample.trials.count())
    }

    /// The share of its rounds that a program keeps, if it has a `given`.
    pub fn kept(&self) -> Option<Estimate> {
        let observed = self.sample.as_ref().map(|sample| {
            let kept = sample.trials.count();
            Trials::new(kept + sample.discarded).share_until(kept)
        });
        let exact = self.expression.kept().cloned();
        self.expression.discards().then(|| Estimate::new(observed, exact))
    }

    /// The rounds whose total was from `low` to `high`.
    pub fn count(&self, low: i64, high: i64) -> Option<u64> {
        let at_least = &self.sample.as_ref()?.at_least;
        let start = self.values.partition_point(|&value| value < low);
        let end = self.values.partition_point(|&value| value <= high);
        Some(at_least[start] - at_least[end])
    }

    /// The share of rounds whose total was from `low` to `high`.
    fn share(&self, low: i64, high: i64) -> Option<Observed> {
        let trials = &self.sample.as_ref()?.trials;
        let count = self.count(low, high).filter(|_| trials.count() > 0);
        Some(count.map_or(Observed::within(0.0, None), |n| trials.share(n)))
    }

    /// The exact chance of standing to `value` as `how` says.
    fn exact(&self, how: Comparison, value: i64) -> Option<Exact> {
        self.odds.as_ref().ok()?.exact(how, value)
    }

    /// The chance of `value` or more.
    pub fn at_least(&self, value: i64) -> Estimate {
        let exact = self.exact(Comparison::AtLeast, value);
        Estimate::new(self.share(value, i64::MAX), exact)
    }

    /// The chance of `value` or less.
    pub fn at_most(&self, value: i64) -> Estimate {
        let exact = self.exact(Comparison::AtMost, value);
        Estimate::new(self.share(i64::MIN, value), exact)
    }

    /// The chance of a total from `low` to `high`, as a fraction if it can be.
    pub fn between(&self, low: i64, high: i64) -> Estimate {
        let fraction = |how, value| self.exact(how, value)?.fraction;
        let up_to_high = fraction(Comparison::AtMost, high);
        match up_to_high.zip(fraction(Comparison::Below, low)) {
            Some((up_to_high, below)) => Estimate::new(
                self.share(low, high),
                Some(Exact::from(up_to_high - below)),
            ),
            None => self.outcome(low, high).probability,
        }
    }

    /// The values from `low` to `high`, taken as one outcome.
    pub fn outcome(&self, low: i64, high: i64) -> RollOutcome {
        let exact = match &self.odds {
            Ok(odds) if low < high => {
                let chances = odds.chances();
                let start = chances.partition_point(|&(total, _)| total < low);
                let end = chances.partition_point(|&(total, _)| total <= high);
                let within = chances[start..end].iter();
                let sum = within.fold(0.0, |sum, (_, chance)| sum + chance);
                // Rounding must not make a certainty look like less.
                let is_all = end - start == chances.len();
                Some(if is_all { 1.0 } else { sum }.into())
            }
            _ => self.exact(Comparison::Equal, low),
        };
        RollOutcome {
            value: low,
            count: self.count(low, high),
            probability: Estimate::new(self.share(low, high), exact),
            at_least: self.at_least(low),
        }
    }

    /// The mean total. With just two values, its interval is that of a share.
    pub fn mean(&self) -> Estimate {
        let observed = match self.two_values() {
            Some([low, high]) => {
                let gap = high as f64 - low as f64;
                self.share(high, high).map(|s| s.map(|p| low as f64 + gap * p))
            }
            None => self.rolled().map(|rolled| {
                let moments = moments(&rolled);
                moments.observed(self.extremes().unwrap_or(moments.seen()))
            }),
        };
        let exact = self.odds.as_ref().ok().map(ExactOdds::mean);
        Estimate::new(
            observed,
            exact.or(self.expression.solved_mean().map(Exact::from)),
        )
    }

    /// The totals, if there can be just two.
    fn two_values(&self) -> Option<[i64; 2]> {
        if self.odds.is_err() && self.expression.is_comparison() {
            return Some([0, 1]);
        }
        let is_known = self.odds.is_ok() || self.expression.values.tight;
        self.values[..].try_into().ok().filter(|_| is_known)
    }

    /// How far out the totals may lie that this run did not show. A plain sum
    /// has no rare, large ones, and nor has a tally of finitely many states.
    fn extremes(&self) -> Option<Extremes> {
        if let Ok(odds) = &self.odds {
            let chances = odds.chances().iter().map(|&(n, p)| (n as f64, p));
            let rounds = self.rounds()? as f64;
            return Some(Extremes::of_chances(
                &Vec::from_iter(chances),
                rounds,
            ));
        }
        let Expression { values, endless: (below, above), .. } =
            &self.expression;
        let is_light =
            self.expression.is_sum() || self.expression.solved_mean().is_some();
        (!is_light).then(|| Extremes {
            low: if *below { f64::NEG_INFINITY } else { values.low() as f64 },
            high: if *above { f64::INFINITY } else { values.high() as f64 },
        })
    }

    /// Each total that was rolled, with its count.
    fn rolled(&self) -> Option<Vec<(i64, f64)>> {
        let at_least = self.sample.as_ref()?.at_least.array_windows();
        let counts = at_least.map(|[from, above]| (from - above) as f64);
        let totals = self.values.iter().copied().zip(counts);
        Some(totals.filter(|&(_, count)| count > 0.0).collect())
    }

    /// Each total with its weight: exact if that is known, else as rolled.
    pub(super) fn weights(&self) -> Vec<(i64, f64)> {
        match &self.odds {
            Ok(odds) => odds.chances().to_vec(),
            Err(_) => self.rolled().unwrap_or_default(),
        }
    }

    /// How the totals that were rolled are spread, and how they truly are.
    pub fn spreads(&self) -> [Option<TotalSpread>; 2] {
        let exact = self.odds.as_ref().ok().map(|odds| {
            let spread = TotalSpread::of(odds.chances());
            TotalSpread {
                deviation: spread.deviation.filter(|_| odds.has_deviation()),
                range: (self.values[0], self.values[self.values.len() - 1]),
                endless: self.expression.endless,
                ..spread
            }
        });
        [self.rolled().map(|rolled| TotalSpread::of(&rolled)), exact]
    }

    /// Each listed value with its exact chance; empty if those are unknown.
    fn chances(&self) -> Vec<(i64, f64)> {
        let Ok(odds) = &self.odds else { return Vec::new() };
        let chance = |&value| (value, odds.chance(Comparison::Equal, value));
        self.values.iter().map(chance).collect()
    }

    /// Takes the verdict of an `examiner` that has seen the same rolls.
    pub(super) fn judge(&mut self, examiner: &Examiner) {
        self.fairness = Some(examiner.judge(&self.chances()));
    }

    /// How well the rolls fit the exact odds, if they are enough to tell.
    pub fn fit(&self) -> Option<Fit> {
        if let Some(fairness) = &self.fairness {
            return fairness.fit.clone();
        }
        self.rounds()?;
        let seen = self.chances().into_iter().map(|(value, chance)| {
            let count = self.count(value, value).unwrap_or_default();
            Seen { value, count, chance }
        });
        Fit::of_simulation(&Vec::from_iter(seen))
    }

    /// The share of rounds in which it stood to an `other` of its run as `how`
    /// says, which is above, below or equal.
    pub(super) fn share_against(
        &self,
        how: Comparison,
        other: &Self,
    ) -> Option<Observed> {
        let own = self.sample.as_ref()?;
        let beats = own.beats[other.place];
        let loses = other.sample.as_ref()?.beats[self.place];
        Some(own.trials.share(match how {
            Comparison::Above => beats,
            Comparison::Below => loses,
            _ => own.trials.count() - beats - loses,
        }))
    }

    /// The listed values from `low` to `high`.
    pub fn listed(&self, low: i64, high: i64) -> &[i64] {
        let start = self.values.partition_point(|&value| value < low);
        let end = self.values.partition_point(|&value| value <= high);
        &self.values[start..end]
    }
}

/// The values to list, which take in all that were `rolled`, and the chance
/// of those left out.
fn listing(
    expression: &Expression,
    odds: &Result<ExactOdds, TooLarge>,
    mut values: Vec<i64>,
) -> (Vec<i64>, f64) {
    let mut tail = 0.0;
    if expression.values.tight {
        values.extend(expression.values.iter());
    } else if let Ok(odds) = odds {
        let rolled = extent(values.iter().copied());
        let slim = if expression.explodes() { TAIL / 2.0 } else { 0.0 };
        let beyond = |how, value| odds.chance(how, value) < slim;
        let cut = |value: i64| {
            value < *rolled.start() && beyond(Comparison::AtMost, value)
                || value > *rolled.end() && beyond(Comparison::AtLeast, value)
        };
        for &(value, chance) in odds.chances() {
            if cut(value) {
                tail += chance;
            } else {
                values.push(value);
            }
        }
    }
    values.sort_unstable();
    values.dedup();
    (values, tail)
}

/// Ascending totals, each with its count or its chance. Never empty.
type Weights = [(i64, f64)];

/// The spread of some totals.
#[non_exhaustive]
pub(crate) struct TotalSpread {
    /// The standard deviation, unless rare totals may make it infinite.
    pub deviation: Option<f64>,
    /// The least total with at least half at or below it.
    pub median: i64,
    /// The lowest total and the highest.
    pub range: (i64, i64),
    /// Whether explosions go on below the range, and above it.
    pub endless: (bool, bool),
}

impl TotalSpread {
    /// The spread of just these totals.
    fn of(weights: &Weights) -> Self {
        const HALF: f64 = 0.5;
        let (lowest, _) = weights[0];
        let (highest, _) = weights[weights.len() - 1];
        Self {
            deviation: Some(moments(weights).deviation()),
            median: quantile(weights, HALF),
            range: (lowest, highest),
            endless: (false, false),
        }
    }
}

/// The moments of the totals.
fn moments(weights: &Weights) -> Moments {
    Moments::of(weights.iter().map(|&(total, weight)| (total as f64, weight)))
}

/// The least total with at least this `share` at or below it.
pub(super) fn quantile(weights: &Weights, share: f64) -> i64 {
    /// Lets a sum of floats that should be exactly a half count as one.
    const SLACK: f64 = 1.0 - 1e-12;
    let whole: f64 = weights.iter().map(|&(_, weight)| weight).sum();
    let mut left = share * SLACK * whole;
    let reached = weights.iter().find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    reached.or(weights.last()).map_or(0, |&(total, _)| total)
}
