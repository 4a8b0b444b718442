//! The distribution of a pool that does not explode.

use super::TooLarge;
use super::budget::Budget;
use super::distribution::Distribution;
use super::keep::{kept_ranks, kept_sum};
use super::weight::Weight;
use crate::dice::notation::tree::{Pool, Selection};

/// A distribution, unless it was too hard to work out.
pub(super) type Solved<W> = Result<Distribution<W>, TooLarge>;

/// The pool's total, where the number of dice follows `counts`.
pub(super) fn pool<W: Weight>(
    pool: &Pool,
    counts: &Distribution<W>,
    budget: &mut Budget,
) -> Solved<W> {
    budget.visit(pool.die.sides() as usize)?;
    let die = rerolled_die(pool).map(|face| pool.bounded(face));
    identical_dice(&pool.selections, |v| pool.score(v), die, counts, budget)
}

/// The face that stands once any rerolls are made.
pub(super) fn rerolled_die<W: Weight>(pool: &Pool) -> Distribution<W> {
    let sides = u64::from(pool.die.sides());
    let takes = |face| pool.reroll.as_ref().is_some_and(|r| r.takes(face));
    let taken = pool.die.faces().filter(|&face| takes(face)).count() as u64;
    let once = pool.reroll.as_ref().is_some_and(|reroll| reroll.once);
    let of = if once { sides * sides } else { sides - taken };
    // The ways to end on a face that the reroll takes, and on another.
    let ways_if_taken = if once { taken } else { 0 };
    let ways_otherwise = if once { sides + taken } else { 1 };
    let weight = |face| {
        let ways = if takes(face) { ways_if_taken } else { ways_otherwise };
        W::share(ways, of)
    };
    let weights = pool.die.faces().map(|face| (face, weight(face)));
    Distribution::new(weights, W::share(of, of))
}

/// The total `score` of what is kept of independent dice like `die`.
pub(super) fn identical_dice<W: Weight>(
    selections: &[Selection],
    score: impl Fn(i64) -> i64,
    die: Distribution<W>,
    counts: &Distribution<W>,
    budget: &mut Budget,
) -> Solved<W> {
    if selections.is_empty() {
        return sums(&die.map(score), counts, budget);
    }
    mixture(counts, budget, |dice, budget| {
        kept_sum(&score, &die, dice, kept_ranks(selections, dice), budget)
    })
}

/// The sum of as many `scores` as `counts` says, each built on the last.
pub(super) fn sums<W: Weight>(
    scores: &Distribution<W>,
    counts: &Distribution<W>,
    budget: &mut Budget,
) -> Solved<W> {
    let mut sum = Distribution::certain(0);
    let mut added = 0;
    mixture(counts, budget, |dice, budget| {
        sum = sum.plus(&scores.times(dice - added, budget)?, budget)?;
        added = dice;
        Ok(sum.clone())
    })
}

/// Mixes the result for each of `counts`, which it asks for in order.
pub(super) fn mixture<W: Weight>(
    counts: &Distribution<W>,
    budget: &mut Budget,
    mut part: impl FnMut(usize, &mut Budget) -> Solved<W>,
) -> Solved<W> {
    let mut mixed = Distribution::empty();
    for (count, share) in &counts.weights {
        let part = part(*count as usize, budget)?;
        mixed.mix_in(&part, share, &counts.total, budget)?;
    }
    Ok(mixed)
}
