//! The distribution of a pool that does not explode.

use super::TooLarge;
use super::distribution::Distribution;
use super::keep::{kept_ranks, kept_sum};
use super::weight::{Budget, Weight};
use crate::dice::notation::tree::Pool;

/// A distribution, unless it was too hard to work out.
type Worked<W> = Result<Distribution<W>, TooLarge>;

/// The pool's total, where the number of dice follows `counts`.
pub(super) fn pool<W: Weight>(
    pool: &Pool,
    counts: &Distribution<W>,
    budget: &mut Budget,
) -> Worked<W> {
    budget.visit(pool.die.sides() as usize)?;
    let die = rerolled_die(pool).map(|face| pool.bounded(face));
    like_dice(pool, die, counts, budget)
}

/// The face that stands once any rerolls are made.
pub(super) fn rerolled_die<W: Weight>(pool: &Pool) -> Distribution<W> {
    let sides = u64::from(pool.die.sides());
    let takes = |face| pool.reroll.as_ref().is_some_and(|r| r.takes(face));
    let taken = pool.die.faces().filter(|&face| takes(face)).count() as u64;
    // The ways to end on a face that the reroll takes, and on another.
    let (ways, of) = match &pool.reroll {
        Some(reroll) if reroll.once => ([taken, sides + taken], sides * sides),
        _ => ([0, 1], sides - taken),
    };
    let weight = |face| W::share(ways[usize::from(!takes(face))], of);
    let weights = pool.die.faces().map(|face| (face, weight(face)));
    Distribution::new(weights, W::share(of, of))
}

/// The pool's score for independent dice whose values follow `die`.
pub(super) fn like_dice<W: Weight>(
    pool: &Pool,
    die: Distribution<W>,
    counts: &Distribution<W>,
    budget: &mut Budget,
) -> Worked<W> {
    if pool.selections.is_empty() {
        return sums(&die.map(|value| pool.score(value)), counts, budget);
    }
    mixture(counts, budget, |dice, budget| {
        kept_sum(pool, &die, (dice, kept_ranks(pool, dice)), budget)
    })
}

/// The sum of as many `scores` as `counts` says, each built on the last.
pub(super) fn sums<W: Weight>(
    scores: &Distribution<W>,
    counts: &Distribution<W>,
    budget: &mut Budget,
) -> Worked<W> {
    let (mut sum, mut added) = (Distribution::certain(0), 0);
    mixture(counts, budget, |dice, budget| {
        sum = sum.plus(&scores.times(dice - added, budget)?, budget)?;
        added = dice;
        Ok(sum.clone())
    })
}

/// Blends the result for each of `counts`, which it asks for in order.
pub(super) fn mixture<W: Weight>(
    counts: &Distribution<W>,
    budget: &mut Budget,
    mut part: impl FnMut(usize, &mut Budget) -> Worked<W>,
) -> Worked<W> {
    let mut blend = Distribution::empty();
    for (count, share) in &counts.weights {
        let part = part(*count as usize, budget)?;
        blend.mix_in(&part, (share, &counts.total), budget)?;
    }
    Ok(blend)
}
