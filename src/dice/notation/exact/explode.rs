//! The distribution of a pool that explodes, in floats.
//!
//! Each die throws some exploding faces and then one stopping face, which
//! does not explode. So a pool of N dice is N stopping dice and a negative
//! binomial number of exploding ones.

use super::TooLarge;
use super::budget::Budget;
use super::distribution::Distribution;
use super::keep::{kept_ranks, kept_sum};
use super::pool::{identical_dice, mixture, rerolled_die, sums};
use super::weight::Weight;
use crate::dice::notation::tree::Pool;

type Chances = Distribution<f64>;

/// Runs of explosions less likely than this are left out. It is far below
/// the 1e-12 at which the report stops.
const NEGLIGIBLE: f64 = 1e-21;

/// The pool's total, where the number of dice at first follows `counts`.
pub(super) fn pool(
    pool: &Pool,
    counts: &Chances,
    budget: &mut Budget,
) -> Result<Chances, TooLarge> {
    budget.visit(pool.die.sides() as usize)?;
    let die: Chances = rerolled_die(pool);
    let (exploding, chance) = given(&die, |face| pool.explodes_on(face));
    let (stopping, _) = given(&die, |face| !pool.explodes_on(face));
    let chain =
        |exploding: &Chances, stopping: &Chances, budget: &mut Budget| {
            sums(exploding, &explosions(1, chance, budget)?, budget)?
                .plus(stopping, budget)
        };
    if pool.explosion.is_some_and(|explosion| explosion.compounds) {
        let die =
            chain(&exploding, &stopping, budget)?.map(|sum| pool.bounded(sum));
        return identical_dice(pool, die, counts, budget);
    }
    if pool.selections.is_empty() {
        let score = |face| pool.score(pool.bounded(face));
        let die = chain(&exploding.map(score), &stopping.map(score), budget)?;
        return sums(&die, counts, budget);
    }
    let bands = Bands::new(pool, exploding, &stopping);
    mixture(counts, budget, |dice, budget| {
        let extra = explosions(dice, chance, budget)?;
        mixture(&extra, budget, |exploding, budget| {
            bands.sum(dice, exploding, budget)
        })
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
        let term = libm::exp(log_term);
        let count = extra as f64;
        if term >= NEGLIGIBLE * (1.0 - chance) {
            weights.push((extra, term));
        } else if count > mean {
            break;
        }
        log_term += libm::log(chance * (dice + count) / (count + 1.0));
    }
    Ok(Chances::new(weights, 1.0))
}

/// The faces in three bands, lowest first: stopping faces below the exploding
/// ones, the exploding ones, and stopping faces above. Dice of different bands
/// never swap ranks, so what is kept can be found band by band.
struct Bands<'a> {
    pool: &'a Pool,
    dice: [Chances; 3],
    /// The chance that a stopping die is below the exploding faces.
    below: f64,
    /// The chance that it is above them.
    above: f64,
}

impl<'a> Bands<'a> {
    /// Splits the `stopping` faces around the `exploding` ones.
    fn new(pool: &'a Pool, exploding: Chances, stopping: &Chances) -> Self {
        let (edge, _) = exploding.weights[0];
        let (low, below) = given(stopping, |face| face < edge);
        let (high, above) = given(stopping, |face| face > edge);
        let dice =
            [low, exploding, high].map(|die| die.map(|f| pool.bounded(f)));
        Self { pool, dice, below, above }
    }

    /// The pool's score with so many `stopping` and `exploding` dice.
    fn sum(
        &self,
        stopping: usize,
        exploding: usize,
        budget: &mut Budget,
    ) -> Result<Chances, TooLarge> {
        budget.visit(stopping)?;
        let lows = if self.below == 0.0 {
            Chances::certain(0)
        } else {
            let (fewer, all) =
                f64::hits(stopping, stopping, &self.below, &self.above);
            Chances::new((0..).zip(fewer.into_iter().chain([all])), 1.0)
        };
        let kept = kept_ranks(self.pool, stopping + exploding);
        mixture(&lows, budget, |low, budget| {
            let mut sum = Chances::certain(0);
            let mut first = 0;
            for (die, dice) in
                self.dice.iter().zip([low, exploding, stopping - low])
            {
                let within = |rank: usize| rank.saturating_sub(first).min(dice);
                let ranks = within(kept.start)..within(kept.end);
                let part = kept_sum(self.pool, die, dice, ranks, budget)?;
                sum = sum.plus(&part, budget)?;
                first += dice;
            }
            Ok(sum)
        })
    }
}
