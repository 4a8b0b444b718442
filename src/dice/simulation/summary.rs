//! One expression's counts beside its exact odds, and how both are spread.

use std::fmt;
use std::ops::Range;

use super::Counts;
use super::fairness::{Fairness, FairnessTester, Fit};
use super::pairs::HeadToHead;
use crate::dice::notation::exact::{ExactOdds, TooLarge};
use crate::dice::{Expression, Rolls};
use crate::sim::integers::extent;
use crate::sim::{Estimate, Exact, Extremes, Moments, Observed, Seen, Trials};
use crate::text::operators::Comparison;

/// Exploding dice are listed until less than this is left.
const TAIL: f64 = 1e-12;

/// One total of an expression, or a range of totals taken as one.
pub(crate) struct RollOutcome {
    /// The total, or the lowest of the range.
    pub value: i64,
    pub count: Option<u64>,
    pub probability: Estimate,
    /// The chance of `value` or more.
    pub at_least: Estimate,
}

/// One expression's simulated totals beside its exact odds.
///
/// An [`Estimate`] from it has no exact value if that is out of reach, and no
/// simulated one if nothing was rolled.
#[derive(Clone)]
pub struct RollSummary {
    /// What was rolled or solved.
    pub expression: Expression,
    pub(crate) odds: Result<ExactOdds, TooLarge>,
    /// The totals to list, ascending.
    pub(crate) values: Vec<i64>,
    /// The chance of the totals that are not listed, if that is known.
    pub(crate) tail: Option<f64>,
    /// The verdict, if the dice were real ones.
    pub(crate) fairness: Option<Fairness>,
    /// The report's name for an expression whose text is too long.
    pub(crate) alias: Option<String>,
    /// The expression's index in the question.
    index: usize,
    sample: Option<RolledTotals>,
}

impl fmt::Debug for RollSummary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("RollSummary")
            .field("expression", &self.expression)
            .field("mean", &self.mean())
            .finish_non_exhaustive()
    }
}

#[derive(Clone)]
struct RolledTotals {
    /// The rounds in which this expression beat each one of the question.
    beats: Vec<u64>,
    trials: Trials,
    /// The rounds that a `given` threw away.
    discarded: u64,
    /// For each listed total, the rounds that made at least that; then 0.
    at_least: Vec<u64>,
}

impl RollSummary {
    /// Summarises the expression at `index`, with its counts in any `run`.
    pub(crate) fn new(
        expression: Expression,
        odds: Result<ExactOdds, TooLarge>,
        index: usize,
        run: Option<&Counts>,
    ) -> Self {
        let tally = run.map(|counts| &counts.tallies[index]);
        let rolled = tally.iter().flat_map(|tally| tally.counts.keys());
        let (values, tail) =
            listing(&expression, &odds, rolled.copied().collect());
        let sample = tally.map(|tally| {
            let mut at_least = vec![0; values.len() + 1];
            for (index, value) in values.iter().enumerate().rev() {
                let count = tally.counts.get(value).unwrap_or(&0);
                at_least[index] = at_least[index + 1] + count;
            }
            let (beats, discarded) = (tally.beats.clone(), tally.discarded);
            let trials = Trials::new(at_least[0]);
            RolledTotals { beats, trials, discarded, at_least }
        });
        let tail = (odds.is_ok() || expression.values.tight).then_some(tail);
        Self {
            expression,
            odds,
            values,
            tail,
            fairness: None,
            alias: None,
            index,
            sample,
        }
    }

    /// The name in a report's text: any alias, or else the label or the text.
    pub(crate) fn name(&self) -> &str {
        self.alias.as_deref().unwrap_or(self.expression.name())
    }

    /// The name where no text explains an alias, as in a chart. Only a program,
    /// which is too long to show, keeps its alias.
    pub(crate) fn title(&self) -> &str {
        if self.expression.is_program() {
            self.name()
        } else {
            self.expression.name()
        }
    }

    /// Whether the total is only a yes or a no.
    pub(crate) fn is_condition(&self) -> bool {
        self.expression.is_comparison()
    }

    /// Two dice that were rolled elsewhere, beside the odds of fair ones.
    pub(crate) fn of_rolls(rolls: &Rolls) -> Self {
        let expression = Expression::pair();
        let mut counts = Counts::new(1);
        for total in rolls.totals() {
            counts.add(&[total.into()], 1);
        }
        let odds = ExactOdds::of(&expression);
        Self::new(expression, odds, 0, Some(&counts))
    }

    #[cfg(test)]
    pub(crate) fn solved(text: &str) -> Self {
        let expression = Expression::parse(text).unwrap();
        let odds = ExactOdds::of(&expression);
        Self::new(expression, odds, 0, None)
    }

    /// The totals that were rolled or are known to be possible, ascending. An
    /// endless tail is cut where less than 1e-12 of the chance is left.
    pub fn totals(&self) -> &[i64] {
        &self.values
    }

    /// How many rounds were rolled, if any.
    pub fn rounds(&self) -> Option<u64> {
        self.sample.as_ref().map(|sample| sample.trials.count())
    }

    /// The share of its rounds that a program keeps, if it has a `given`.
    pub(crate) fn kept(&self) -> Option<Estimate> {
        let observed = self.sample.as_ref().map(|sample| {
            let kept = sample.trials.count();
            Trials::new(kept + sample.discarded).share_until(kept)
        });
        let exact = self.expression.kept().cloned();
        self.expression.discards().then(|| Estimate::new(observed, exact))
    }

    /// The rounds whose total was from `low` to `high`.
    pub(crate) fn count(&self, low: i64, high: i64) -> Option<u64> {
        let at_least = &self.sample.as_ref()?.at_least;
        let Range { start, end } = self.indexes(low, high);
        Some(at_least[start] - at_least[end])
    }

    fn share(&self, low: i64, high: i64) -> Option<Observed> {
        let trials = &self.sample.as_ref()?.trials;
        let count = self.count(low, high).filter(|_| trials.count() > 0);
        Some(count.map_or(Observed::within(0.0, None), |n| trials.share(n)))
    }

    /// The exact chance that the total compares with `value` as `how` says.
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

    /// The chance of a total from `low` to `high`, both included. It is exactly
    /// 0 if `low` is above `high`.
    pub fn between(&self, low: i64, high: i64) -> Estimate {
        if low > high {
            return Estimate::new(None, Some(0.0));
        }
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
    pub(crate) fn outcome(&self, low: i64, high: i64) -> RollOutcome {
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

    /// The mean total.
    pub fn mean(&self) -> Estimate {
        // A mean of just two values is a share, which has a better interval.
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
        let solved = self.expression.solved_mean().map(Exact::from);
        Estimate::new(observed, exact.or(solved))
    }

    fn two_values(&self) -> Option<[i64; 2]> {
        if self.odds.is_err() && self.is_condition() {
            return Some([0, 1]);
        }
        let is_known = self.odds.is_ok() || self.expression.values.tight;
        self.values[..].try_into().ok().filter(|_| is_known)
    }

    /// How far out the totals may lie that this run did not show, for the
    /// interval of the mean. `None` if rare, large totals are no danger, as
    /// with a plain sum or a program whose mean was solved.
    fn extremes(&self) -> Option<Extremes> {
        if let Ok(odds) = &self.odds {
            let chances = odds.chances().iter().map(|&(n, p)| (n as f64, p));
            let rounds = self.rounds()? as f64;
            let chances = Vec::from_iter(chances);
            return Some(Extremes::of_chances(&chances, rounds));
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

    /// The spread of the totals as rolled, and then the exact one.
    pub(crate) fn spreads(&self) -> [Option<TotalSpread>; 2] {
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

    /// Stores the verdict of a `tester` that has seen the same rolls.
    pub(super) fn judge(&mut self, tester: &FairnessTester) {
        self.fairness = Some(tester.judge(&self.chances()));
    }

    /// How well the rolls fit the exact odds, if they are enough to tell.
    pub(crate) fn fit(&self) -> Option<Fit> {
        if let Some(fairness) = &self.fairness {
            return fairness.fit.clone();
        }
        self.rounds()?;
        let seen = self.chances().into_iter().map(|(value, chance)| {
            Some(Seen { value, count: self.count(value, value)?, chance })
        });
        Fit::of_simulation(&seen.collect::<Option<Vec<_>>>()?)
    }

    /// Compares this expression with an `other` of the same run.
    pub(super) fn against(&self, other: &Self) -> HeadToHead {
        let odds = self.odds.as_ref().ok().zip(other.odds.as_ref().ok());
        let samples = self.sample.as_ref().zip(other.sample.as_ref());
        let estimate = |how| {
            let share = samples.map(|(own, others)| {
                let beats = own.beats[other.index];
                let loses = others.beats[self.index];
                own.trials.share(match how {
                    Comparison::Above => beats,
                    Comparison::Below => loses,
                    _ => own.trials.count() - beats - loses,
                })
            });
            Estimate::new(share, odds.map(|(own, to)| own.against(how, to)))
        };
        let identical = if self.expression.text == other.expression.text {
            Some(true)
        } else {
            odds.and_then(|(own, others)| own.is_identical(others))
        };
        HeadToHead {
            first: self.index,
            second: other.index,
            beats: estimate(Comparison::Above),
            ties: estimate(Comparison::Equal),
            loses: estimate(Comparison::Below),
            identical,
        }
    }

    /// The listed totals from `low` to `high`.
    pub(crate) fn listed(&self, low: i64, high: i64) -> &[i64] {
        &self.values[self.indexes(low, high)]
    }

    fn indexes(&self, low: i64, high: i64) -> Range<usize> {
        let start = self.values.partition_point(|&value| value < low);
        start..self.values.partition_point(|&value| value <= high)
    }
}

/// The totals to list, which include the rolled `values`, and the chance of
/// those left out.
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

pub(crate) struct TotalSpread {
    /// The standard deviation, unless rare totals may make it infinite.
    pub deviation: Option<f64>,
    /// The least total with at least half at or below it.
    pub median: i64,
    pub range: (i64, i64),
    /// Whether explosions go on below the range, and above it.
    pub endless: (bool, bool),
}

impl TotalSpread {
    fn of(weights: &Weights) -> Self {
        let (lowest, _) = weights[0];
        let (highest, _) = weights[weights.len() - 1];
        Self {
            deviation: Some(moments(weights).deviation()),
            median: quantile(weights, 0.5),
            range: (lowest, highest),
            endless: (false, false),
        }
    }
}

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
