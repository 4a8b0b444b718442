//! The sum of the dice that are kept: order statistics.
//!
//! Faces are assigned to dice in order, from one end. The state is how many
//! dice have a face, and the sum of those among them that are kept.

use std::ops::Range;

use super::sum::add_scaled;
use super::{OddsBudget, Result, Weight, Weighted, running_totals};
use crate::dice::notation::Scoring;
use crate::sim::integers::{common_step, extent};

const FACTOR_COST: usize = 3;

/// The distribution of the total score of the dice with these `ranks`, among a
/// number of `dice` like `die`. The lowest has rank 0.
pub(super) fn kept_sum<W: Weight>(
    scoring: Scoring,
    die: &Weighted<W>,
    dice: usize,
    mut ranks: Range<usize>,
    budget: &mut OddsBudget,
) -> Result<Weighted<W>> {
    budget.visit(die.weights.len())?;
    let score = |value| scoring.score(value);
    if ranks.is_empty() || ranks.len() == dice {
        return die.clone().map(score).times(ranks.len(), budget);
    }
    let total = die.total.power(dice)?;
    let mut faces: Vec<_> =
        die.weights.iter().map(|(v, w)| (score(*v), w)).collect();
    // Start from the end that reaches the last kept die sooner.
    if dice - ranks.start < ranks.end {
        faces.reverse();
        ranks = dice - ranks.end..dice - ranks.start;
    }
    let scores = faces.iter().map(|&(score, _)| score);
    let (low, high) = extent(scores.clone()).into_inner();
    let step = common_step(scores);
    let span = high.abs_diff(low) / step;
    let mut table = KeptSums::new(dice, ranks.clone(), span)?;
    let pairs = (ranks.end * ranks.end / 2 * FACTOR_COST) as u64;
    budget.check_affordable::<W>(pairs * faces.len() as u64)?;
    let mut later =
        running_totals(faces.iter().rev().map(|&(_, weight)| weight));
    for (score, weight) in faces {
        later.pop();
        let cell = (score.abs_diff(low) / step) as usize;
        table.assign_face(cell, weight, &later[later.len() - 1], budget)?;
    }
    let lowest = low.wrapping_mul(ranks.len() as i64);
    let sums = table.rows.swap_remove(ranks.end).weights;
    Ok(Weighted::from_dense(lowest, step, sums, total))
}

/// Weights by sum, of which only the `nonzero` ones may be other than zero.
struct SumRow<W> {
    weights: Vec<W>,
    nonzero: Range<usize>,
}

impl<W: Weight> SumRow<W> {
    fn add_shifted(&mut self, source: &Self, shift: usize, factor: &W) {
        let start = source.nonzero.start + shift;
        let end = source.nonzero.end + shift;
        let from = &source.weights[source.nonzero.clone()];
        add_scaled(&mut self.weights[start..end], from, factor);
        self.nonzero = if self.nonzero.is_empty() {
            start..end
        } else {
            self.nonzero.start.min(start)..self.nonzero.end.max(end)
        };
    }
}

struct KeptSums<W> {
    dice: usize,
    ranks: Range<usize>,
    /// A row for each number of dice assigned. In the last, all the kept dice
    /// are.
    rows: Vec<SumRow<W>>,
}

impl<W: Weight> KeptSums<W> {
    /// The table before any face, for scores from 0 to `span`.
    fn new(dice: usize, ranks: Range<usize>, span: u64) -> Result<Self> {
        let length = |assigned: usize| {
            let kept = assigned.saturating_sub(ranks.start) as u64;
            kept.saturating_mul(span).saturating_add(1)
        };
        let size = (0..=ranks.end).map(length).fold(0, u64::saturating_add);
        OddsBudget::check_size(size)?;
        let row = |assigned| SumRow {
            weights: vec![W::default(); length(assigned) as usize],
            nonzero: 0..0,
        };
        let mut rows: Vec<_> = (0..=ranks.end).map(row).collect();
        rows[0] = SumRow { weights: vec![W::one()], nonzero: 0..1 };
        Ok(Self { dice, ranks, rows })
    }

    fn assign_face(
        &mut self,
        score: usize,
        weight: &W,
        later: &W,
        budget: &mut OddsBudget,
    ) -> Result<()> {
        let kept = |assigned: usize| assigned.saturating_sub(self.ranks.start);
        // Rows only feed higher ones, so going down updates the table in place.
        for assigned in (0..self.ranks.end).rev() {
            let (lower, higher) = self.rows.split_at_mut(assigned + 1);
            let source = &mut lower[assigned];
            if source.nonzero.is_empty() {
                continue;
            }
            let (factors, last) =
                W::hits(self.dice - assigned, higher.len(), weight, later);
            budget.visit((factors.len() + FACTOR_COST) * FACTOR_COST)?;
            let onward = factors[1..].iter().chain([&last]);
            for ((target, factor), hits) in
                higher.iter_mut().zip(onward).zip(1..)
            {
                if !factor.is_negligible() {
                    budget.multiply::<W>(source.nonzero.len() as u64)?;
                    let shift =
                        (kept(assigned + hits) - kept(assigned)) * score;
                    target.add_shifted(source, shift, factor);
                }
            }
            for weight in &mut source.weights[source.nonzero.clone()] {
                *weight = weight.times(&factors[0]);
            }
        }
        Ok(())
    }
}
