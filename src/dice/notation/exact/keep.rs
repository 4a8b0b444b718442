//! The sum of the dice that are kept: order statistics.
//!
//! Faces are dealt out from one end. The state is how many dice have been
//! dealt a face, and the sum of those among them that are kept.

use std::ops::Range;

use super::TooLarge;
use super::distribution::{Distribution, running_totals};
use super::sum::add_scaled;
use super::weight::{Budget, Weight};
use crate::dice::notation::tree::Pool;
use crate::sim::integers::{common_step, extent};

/// Outcomes visited that one binomial factor costs as much as.
const FACTOR_COST: usize = 3;

/// The ranks that a pool keeps of so many `dice`, the lowest die being 0.
pub(super) fn kept_ranks(pool: &Pool, dice: usize) -> Range<usize> {
    pool.selections.iter().fold(0..dice, |ranks, selection| {
        let count = selection.count.min(ranks.len());
        match (selection.keeps, selection.highest) {
            (true, true) => ranks.end - count..ranks.end,
            (true, false) => ranks.start..ranks.start + count,
            (false, true) => ranks.start..ranks.end - count,
            (false, false) => ranks.start + count..ranks.end,
        }
    })
}

/// The pool's score for those of `dice` like `die` that have these `ranks`.
pub(super) fn kept_sum<W: Weight>(
    pool: &Pool,
    die: &Distribution<W>,
    (dice, mut ranks): (usize, Range<usize>),
    budget: &mut Budget,
) -> Result<Distribution<W>, TooLarge> {
    budget.visit(die.weights.len())?;
    if ranks.is_empty() || ranks.len() == dice {
        return die.clone().map(|v| pool.score(v)).times(ranks.len(), budget);
    }
    let total = die.total.power(dice)?;
    let mut faces: Vec<_> =
        die.weights.iter().map(|(v, w)| (pool.score(*v), w)).collect();
    // Deal from the end that reaches the last kept die sooner.
    if dice - ranks.start < ranks.end {
        faces.reverse();
        ranks = dice - ranks.end..dice - ranks.start;
    }
    let (low, high) = extent(faces.iter().map(|face| face.0)).into_inner();
    let step = common_step(faces.iter().map(|face| face.0));
    let span = high.abs_diff(low) / step;
    let mut deal = Deal::new(dice, ranks.clone(), span)?;
    let pairs = (ranks.end * ranks.end / 2 * FACTOR_COST) as u64;
    budget.foresee::<W>(pairs * faces.len() as u64)?;
    let mut later = running_totals(faces.iter().rev().map(|face| face.1));
    for (score, weight) in faces {
        later.pop();
        let place = (score.abs_diff(low) / step) as usize;
        deal.face(place, weight, &later[later.len() - 1], budget)?;
    }
    let lowest = low.wrapping_mul(ranks.len() as i64);
    let values =
        (0..).map(|n: u64| lowest.wrapping_add_unsigned(n.wrapping_mul(step)));
    Ok(Distribution::new(values.zip(deal.finished()), total))
}

/// Weights by sum, of which only the `live` ones may be other than zero.
#[derive(Default)]
struct Sums<W> {
    weights: Vec<W>,
    live: Range<usize>,
}

impl<W: Weight> Sums<W> {
    /// Adds `factor` times the `source`, moved up by `shift`.
    fn gain(&mut self, source: &Self, shift: usize, factor: &W) {
        let (start, end) = (source.live.start + shift, source.live.end + shift);
        let from = &source.weights[source.live.clone()];
        add_scaled(&mut self.weights[start..end], from, factor);
        self.live = match self.live.is_empty() {
            true => start..end,
            false => self.live.start.min(start)..self.live.end.max(end),
        };
    }
}

/// A deal in progress.
struct Deal<W> {
    dice: usize,
    ranks: Range<usize>,
    /// The sums by dice dealt. In the last, every kept die has its face.
    dealt: Vec<Sums<W>>,
}

impl<W: Weight> Deal<W> {
    /// Before the first face, where scores run from 0 to `span`.
    fn new(
        dice: usize,
        ranks: Range<usize>,
        span: u64,
    ) -> Result<Self, TooLarge> {
        let length = |dealt: usize| {
            let kept = dealt.saturating_sub(ranks.start) as u64;
            kept.saturating_mul(span).saturating_add(1)
        };
        Budget::room((0..=ranks.end).map(length).fold(0, u64::saturating_add))?;
        let row = |dealt| Sums {
            weights: vec![W::default(); length(dealt) as usize],
            live: 0..0,
        };
        let mut dealt: Vec<_> = (0..=ranks.end).map(row).collect();
        dealt[0] = Sums { weights: vec![W::one()], live: 0..1 };
        Ok(Self { dice, ranks, dealt })
    }

    /// Deals one face, to any number of the dice that have none yet.
    fn face(
        &mut self,
        score: usize,
        weight: &W,
        later: &W,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        let kept = |dealt: usize| dealt.saturating_sub(self.ranks.start);
        for dealt in (0..self.ranks.end).rev() {
            let (lower, higher) = self.dealt.split_at_mut(dealt + 1);
            let source = &mut lower[dealt];
            if source.live.is_empty() {
                continue;
            }
            let (factors, last) =
                W::hits(self.dice - dealt, higher.len(), weight, later);
            budget.visit((factors.len() + FACTOR_COST) * FACTOR_COST)?;
            let onward = factors[1..].iter().chain([&last]);
            for ((target, factor), hits) in
                higher.iter_mut().zip(onward).zip(1..)
            {
                if !factor.vanishes() {
                    budget.multiply::<W>(source.live.len() as u64)?;
                    let shift = (kept(dealt + hits) - kept(dealt)) * score;
                    target.gain(source, shift, factor);
                }
            }
            for weight in &mut source.weights[source.live.clone()] {
                *weight = weight.times(&factors[0]);
            }
        }
        Ok(())
    }

    /// The weight of each final sum.
    fn finished(mut self) -> Vec<W> {
        self.dealt.pop().unwrap_or_default().weights
    }
}
