//! The distribution of a pool that explodes, in floats.
//!
//! Each die throws some exploding faces and then one quiet face. So a pool
//! of N dice is N quiet dice and a negative binomial number of loud ones.

use super::TooLarge;
use super::distribution::Distribution;
use super::keep::{kept_ranks, kept_sum};
use super::pool::{like_dice, mixture, rerolled_die, sums};
use super::weight::{Budget, Weight};
use crate::dice::notation::tree::Pool;

type Chances = Distribution<f64>;

/// Runs of explosions less likely than this are left out. It is far below
/// the 1e-12 at which the report stops.
const REMOTE: f64 = 1e-21;

/// The pool's total, where the number of dice at first follows `counts`.
pub(super) fn pool(
    pool: &Pool,
    counts: &Chances,
    budget: &mut Budget,
) -> Result<Chances, TooLarge> {
    budget.visit(pool.die.sides() as usize)?;
    let die: Chances = rerolled_die(pool);
    let (loud, chance) = given(&die, |face| pool.explodes_on(face));
    let (quiet, _) = given(&die, |face| !pool.explodes_on(face));
    let chain = |loud: &Chances, quiet: &Chances, budget: &mut Budget| {
        sums(loud, &explosions(1, chance, budget)?, budget)?.plus(quiet, budget)
    };
    if pool.explosion.is_some_and(|explosion| explosion.compounds) {
        let die = chain(&loud, &quiet, budget)?.map(|sum| pool.bounded(sum));
        return like_dice(pool, die, counts, budget);
    }
    if pool.selections.is_empty() {
        let score = |face| pool.score(pool.bounded(face));
        let die = chain(&loud.map(score), &quiet.map(score), budget)?;
        return sums(&die, counts, budget);
    }
    let bands = Bands::new(pool, loud, &quiet);
    mixture(counts, budget, |dice, budget| {
        let extra = explosions(dice, chance, budget)?;
        mixture(&extra, budget, |loud, budget| bands.sum(dice, loud, budget))
    })
}

/// The die given that its face passes `test`, and the chance that it does.
fn given(die: &Chances, test: impl Fn(i64) -> bool) -> (Chances, f64) {
    let passing = || die.weights.iter().filter(|(face, _)| test(*face));
    let chance: f64 = passing().map(|(_, chance)| chance).sum();
    (Chances::new(passing().map(|&(v, p)| (v, p / chance)), 1.0), chance)
}

/// How many explosions so many `dice` make, each throw with this `chance`.
fn explosions(
    dice: usize,
    chance: f64,
    budget: &mut Budget,
) -> Result<Chances, TooLarge> {
    let dice = dice as f64;
    let mean = dice * chance / (1.0 - chance);
    let mut log_term = dice * libm::log1p(-chance);
    let mut weights = Vec::new();
    for extra in 0.. {
        budget.visit(1)?;
        let (term, count) = (libm::exp(log_term), extra as f64);
        if term >= REMOTE * (1.0 - chance) {
            weights.push((extra, term));
        } else if count > mean {
            break;
        }
        log_term += libm::log(chance * (dice + count) / (count + 1.0));
    }
    Ok(Chances::new(weights, 1.0))
}

/// The faces in three bands, lowest first: quiet ones below the loud ones,
/// the loud ones, and quiet ones above. Dice of different bands never swap
/// ranks, so what is kept can be found band by band.
struct Bands<'a> {
    pool: &'a Pool,
    dice: [Chances; 3],
    /// The chances that a quiet die is below and above the loud faces.
    sides: (f64, f64),
}

impl<'a> Bands<'a> {
    /// Splits the `quiet` faces around the `loud` ones.
    fn new(pool: &'a Pool, loud: Chances, quiet: &Chances) -> Self {
        let edge = loud.weights[0].0;
        let (low, below) = given(quiet, |face| face < edge);
        let (high, above) = given(quiet, |face| face > edge);
        let dice = [low, loud, high].map(|die| die.map(|f| pool.bounded(f)));
        Self { pool, dice, sides: (below, above) }
    }

    /// The pool's score with so many `quiet` and `loud` dice.
    fn sum(
        &self,
        quiet: usize,
        loud: usize,
        budget: &mut Budget,
    ) -> Result<Chances, TooLarge> {
        budget.visit(quiet)?;
        let lows = match self.sides {
            (0.0, _) => Chances::certain(0),
            (below, above) => {
                let (fewer, all) = f64::hits(quiet, quiet, &below, &above);
                Chances::new((0..).zip(fewer.into_iter().chain([all])), 1.0)
            }
        };
        let kept = kept_ranks(self.pool, quiet + loud);
        mixture(&lows, budget, |low, budget| {
            let (mut sum, mut first) = (Chances::certain(0), 0);
            for (die, dice) in self.dice.iter().zip([low, loud, quiet - low]) {
                let within = |rank: usize| rank.saturating_sub(first).min(dice);
                let ranks = within(kept.start)..within(kept.end);
                let part = kept_sum(self.pool, die, (dice, ranks), budget)?;
                (sum, first) = (sum.plus(&part, budget)?, first + dice);
            }
            Ok(sum)
        })
    }
}
