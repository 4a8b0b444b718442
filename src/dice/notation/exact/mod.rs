//! The exact odds of an expression, and the distribution of a term by
//! convolution, order statistics and dealing.
//!
//! It counts ways in big integers while they stay small enough for
//! fractions, and otherwise works in floats.

mod deal;
mod keep;
mod matches;
mod mixed;
mod odds;
mod pool;
mod solver;
mod sum;
#[cfg(test)]
mod tests;
mod weight;
mod weighted;

use std::sync::{Arc, OnceLock};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Expression;
use super::follow::odds_down_to;
use crate::dice::limits::{EXACT_TOTALS, FRACTION_TOTALS, SHRINK};
use crate::sim::{Exact, Moments, fraction};
use crate::text::operators::Comparison;
pub(super) use deal::{Detail, PoolQuestion, in_classes};
pub(super) use mixed::MixedPool;
use odds::{DEEP_CUTOFFS, is_precise};
pub(super) use odds::{LOST_PER_CUTOFF, Odds};
pub(super) use solver::{mixed, solve};
use weight::Result;
pub(crate) use weight::TooLarge;
pub(super) use weight::{OddsBudget, Weight};
use weighted::{Cumulative, TableKey, WeightedKeys};
pub(super) use weighted::{Solved, Weighted, WeightedLists, running_totals};

/// The work for all the expressions side by side: about three seconds.
const WORK: u64 = OddsBudget::ATTEMPT + OddsBudget::ATTEMPT / 2;
/// There is always this much work left, whatever came before.
const LEAST_WORK: u64 = 100_000_000 / SHRINK;
/// There is always room for an expression with no more totals than this.
const FEW_TOTALS: u64 = 50_000;

/// The exact odds of an expression. A clone shares its tables.
#[derive(Clone)]
pub(crate) struct ExactOdds {
    chances: Arc<Cumulative<f64>>,
    ways: Option<Arc<Cumulative<UBig>>>,
    tail: Option<Arc<Tail>>,
}

/// The chances down to a deep cutoff, and the most by which they may be wrong.
type Deeper = (Cumulative<f64>, f64);

/// What is needed to recover the very unlikely rolls that some odds leave out.
struct Tail {
    /// The most by which a chance may be wrong.
    lost: f64,
    has_deviation: bool,
    expression: Expression,
    /// The odds for each of the `DEEP_CUTOFFS`, solved when first needed.
    deeper: [OnceLock<Option<Deeper>>; DEEP_CUTOFFS.len()],
}

impl Tail {
    /// The chance of a comparison with `value`, if a deeper cutoff gives it to
    /// nine digits.
    fn chance(&self, how: Comparison, value: i64) -> Option<f64> {
        let deepen = |cutoff| {
            let odds = deep_odds(&self.expression, cutoff)?;
            Some((odds.chances.cumulative(), odds.lost))
        };
        let levels = self.deeper.iter().zip(DEEP_CUTOFFS);
        let mut levels = levels.map_while(|(level, cutoff)| {
            level.get_or_init(|| deepen(cutoff)).as_ref()
        });
        levels.find_map(|(chances, lost)| {
            Some(chances.weight(how, value)).filter(|&p| is_precise(p, *lost))
        })
    }

    /// Whether no total at all can pass a comparison with `value`.
    fn rules_out(&self, how: Comparison, value: i64) -> bool {
        let Expression { values, endless: (below, above), .. } =
            &self.expression;
        let low = if *below { i64::MIN } else { values.low() };
        let high = if *above { i64::MAX } else { values.high() };
        let nearest = [low, value.clamp(low, high), high];
        self.expression.solution.is_none()
            && !nearest.iter().any(|total| how.accepts(total.cmp(&value)))
    }
}

fn deep_odds(expression: &Expression, cutoff: f64) -> Option<Odds> {
    if expression.solution.is_some() {
        return odds_down_to(&expression.code, expression.policy(), cutoff)
            .ok();
    }
    let budget = &mut OddsBudget { remaining: OddsBudget::ATTEMPT / 8, cutoff };
    let chances = solve(&expression.tree, budget).ok()?;
    Some(Odds::whole(chances, cutoff * LOST_PER_CUTOFF))
}

impl ExactOdds {
    fn new(expression: &Expression, odds: Odds) -> Self {
        let tail = (odds.lost > 0.0).then(|| Tail {
            lost: odds.lost,
            has_deviation: odds.has_moment(2),
            expression: expression.clone(),
            deeper: Default::default(),
        });
        Self {
            chances: odds.chances.cumulative().into(),
            ways: odds.ways.map(|ways| ways.cumulative().into()),
            tail: tail.map(Arc::new),
        }
    }

    pub fn of(expression: &Expression) -> Result<Self> {
        Self::of_each(std::slice::from_ref(expression)).remove(0)
    }

    /// Computes the odds of several expressions, within one limit on work and
    /// memory.
    pub fn of_each(expressions: &[Expression]) -> Vec<Result<Self>> {
        let totals: u64 = expressions.iter().map(|e| e.values.count()).sum();
        let fractions_fit = totals <= FRACTION_TOTALS;
        let mut left =
            SharedBudget { work: WORK, room: EXACT_TOTALS, fractions_fit };
        expressions.iter().map(|expression| left.solve(expression)).collect()
    }

    /// Each value and its chance, ascending, without the vanishingly rare.
    pub fn chances(&self) -> &[(i64, f64)] {
        &self.chances.distribution.weights
    }

    /// The chance that the total passes a comparison with `value`. Far out in a
    /// tail it may have few correct digits: see `exact`.
    pub fn chance(&self, how: Comparison, value: i64) -> f64 {
        self.chances.weight(how, value).min(1.0)
    }

    /// As `chance`, with a fraction where there is one. It is `None` if it lies
    /// too far out in a tail to be found to nine digits.
    pub fn exact(&self, how: Comparison, value: i64) -> Option<Exact> {
        if let Some(fraction) = self.fraction(how, value) {
            return Some(fraction.into());
        }
        let chance = self.chance(how, value);
        let tail = self.tail.as_ref().filter(|tail| {
            !is_precise(chance, tail.lost) && !tail.rules_out(how, value)
        });
        Some(tail.map_or(Some(chance), |tail| tail.chance(how, value))?.into())
    }

    /// As `chance`, if the odds were found by counting ways.
    pub fn fraction(&self, how: Comparison, value: i64) -> Option<RBig> {
        let ways = self.ways.as_ref()?;
        Some(fraction(ways.weight(how, value), ways.distribution.total.clone()))
    }

    pub fn variance(&self) -> Option<f64> {
        let Some(ways) = &self.ways else {
            let variance = Moments::of(self.in_floats()).deviation().powi(2);
            return self.has_deviation().then_some(variance);
        };
        Some((ways.moment(2) - ways.moment(1).sqr()).to_f64().value())
    }

    /// Whether the standard deviation is known. If totals too rare to follow
    /// carry much of it, it is not, and may be infinite.
    pub fn has_deviation(&self) -> bool {
        self.tail.as_ref().is_none_or(|tail| tail.has_deviation)
    }

    /// The mean. Gains and losses that cancel give just 0, in floats too.
    pub fn mean(&self) -> Exact {
        /// A mean this small beside the totals is an error of rounding.
        const NOISE: f64 = 1e-12;
        if let Some(ways) = &self.ways {
            return ways.moment(1).into();
        }
        let size: f64 = self.in_floats().map(|(v, p)| v.abs() * p).sum();
        let mean = Moments::of(self.in_floats()).mean();
        Exact::from(if mean.abs() < NOISE * size { 0.0 } else { mean })
    }

    fn in_floats(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        self.chances().iter().map(|&(value, chance)| (value as f64, chance))
    }

    /// Whether every total has the same chance in both. Floats can show that
    /// they differ, but only counts of ways can show that they do not.
    pub fn is_identical(&self, other: &Self) -> Option<bool> {
        /// Chances this close may differ by rounding alone.
        const NOISE: f64 = 1e-9;
        let (Some(own), Some(others)) = (&self.ways, &other.ways) else {
            let differs = |&(value, chance): &(i64, f64)| {
                (chance - other.chance(Comparison::Equal, value)).abs() > NOISE
            };
            return self.chances().iter().any(differs).then_some(false);
        };
        let own = &own.distribution;
        let others = &others.distribution;
        let mut weights = own.weights.iter().zip(&others.weights);
        let is_even =
            weights.all(|((_, a), (_, b))| a * &others.total == b * &own.total);
        Some(is_even && own.values().eq(others.values()))
    }

    /// The chance that this total passes a comparison with an independent
    /// `other`.
    pub fn against(&self, how: Comparison, other: &Self) -> Exact {
        let (Some(own), Some(others)) = (&self.ways, &other.ways) else {
            let chance = self.chances.against(how, &other.chances.distribution);
            return chance.min(1.0).into();
        };
        let total = &own.distribution.total * &others.distribution.total;
        fraction(own.against(how, &others.distribution), total).into()
    }
}

impl Cumulative<UBig> {
    fn moment(&self, power: usize) -> RBig {
        let weights = self.distribution.weights.iter();
        let terms = weights.map(|(v, ways)| IBig::from(*v).pow(power) * ways);
        fraction(terms.sum::<IBig>(), self.distribution.total.clone())
    }
}

/// The work and the memory that are left for expressions side by side. Each
/// attempt draws an `OddsBudget` from it.
struct SharedBudget {
    work: u64,
    /// The totals whose chances may still be held.
    room: u64,
    fractions_fit: bool,
}

impl SharedBudget {
    /// The odds of the next expression, in fractions if they are in reach.
    fn solve(&mut self, expression: &Expression) -> Result<ExactOdds> {
        if let Some(solution) = &expression.solution {
            return Ok(ExactOdds::new(expression, solution.odds.clone()?));
        }
        let totals = expression.values.count();
        let is_small = totals <= FEW_TOTALS;
        if !is_small && totals > self.room {
            return Err(TooLarge::Memory);
        }
        let fits = is_small || self.fractions_fit;
        // Fractions leave enough for a whole attempt in floats.
        let spare = self.work.saturating_sub(OddsBudget::ATTEMPT);
        let ways = (fits && !expression.explodes())
            .then(|| self.attempt(expression, spare, OddsBudget::CUTOFF));
        let odds = match ways.and_then(Result::ok) {
            Some(ways) => Odds::of_ways(ways),
            None => self.in_floats(expression)?,
        };
        self.room = self.room.saturating_sub(odds.chances.weights.len() as u64);
        Ok(ExactOdds::new(expression, odds))
    }

    /// If the tail is too long for the usual cutoff, tries a higher one, which
    /// gives all but the slimmest chances.
    fn in_floats(&mut self, expression: &Expression) -> Result<Odds> {
        const HIGH_CUTOFF: f64 = 1e-21;
        let (work, explodes) = (self.work, expression.explodes());
        let mut attempt = |cutoff| {
            let lost = if explodes { cutoff * LOST_PER_CUTOFF } else { 0.0 };
            Ok(Odds::whole(self.attempt(expression, work, cutoff)?, lost))
        };
        let odds = match attempt(OddsBudget::CUTOFF) {
            Err(TooLarge::Work | TooLarge::Memory) if explodes => {
                attempt(HIGH_CUTOFF)
            }
            odds => odds,
        };
        odds?.with_precise_mean(|cutoff| deep_odds(expression, cutoff))
    }

    fn attempt<W: Weight>(
        &mut self,
        expression: &Expression,
        work: u64,
        cutoff: f64,
    ) -> Solved<W> {
        let allowed = work.clamp(LEAST_WORK, OddsBudget::ATTEMPT);
        let mut budget = OddsBudget { remaining: allowed, cutoff };
        let solved = solve(&expression.tree, &mut budget);
        self.work = self.work.saturating_sub(allowed - budget.remaining);
        solved
    }
}
