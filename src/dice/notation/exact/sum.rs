//! The distribution of a sum: convolution.

use fearless_simd::{Level, dispatch};

use super::{OddsBudget, Solved, Weight, Weighted, running_totals};
use crate::sim::integers::common_step;
use crate::text::operators::Operator;

/// With more equally likely values than this, a sliding window is quickest.
const WIDE: usize = 40;
/// The multiply-adds that one cell of a sliding window costs, at most.
const WINDOW_COST: u64 = 25;
/// Values that fill fewer than one in this many cells are added pair by pair.
const SPARSE: u64 = 40;

impl<W: Weight> Weighted<W> {
    pub fn plus(&self, other: &Self, budget: &mut OddsBudget) -> Solved<W> {
        if other.weights.len() > self.weights.len() {
            return other.plus(self, budget);
        }
        let step = self.step_shared_with(other);
        let long = self.cells(step);
        let short = other.cells(step);
        let cells = long.saturating_add(short);
        let first = self.values().zip(other.values()).next();
        let low = first.and_then(|(a, b)| a.checked_add(b));
        let dense = cells / SPARSE <= self.weights.len() as u64;
        let Some(low) = low.filter(|_| dense) else {
            return self.pairwise(Operator::Add, other, budget);
        };
        let total = self.joint_total(other)?;
        budget.visit(OddsBudget::check_size(cells)? / 2)?;
        let sums = if other.is_wide_and_uniform(step) {
            budget.multiply::<W>(cells * window_cost::<W>())?;
            let (_, weight) = &other.weights[0];
            slide(&self.to_dense(step), short as usize, weight)
        } else {
            budget.multiply::<W>(long * other.weights.len() as u64)?;
            let (long, short) = (self.to_dense(step), other.to_dense(step));
            // Wider vectors change no sum's order, and so no digit.
            dispatch!(Level::new(), _simd => convolve(&long, &short))
        };
        Ok(Self::from_dense(low, step, sums, total))
    }

    /// The sum of `count` independent copies, by repeated doubling.
    pub fn times(&self, count: usize, budget: &mut OddsBudget) -> Solved<W> {
        self.total.power(count)?;
        if count == 0 {
            return Ok(Self::certain(0));
        }
        if self.is_wide_and_uniform(common_step(self.values())) {
            // Far tails vanish, so this is only a low estimate of the work.
            let cells = (count * count / 4 * self.weights.len()) as u64;
            budget.check_affordable::<W>(cells * window_cost::<W>())?;
            let mut sum = self.clone();
            for _ in 1..count {
                sum = sum.plus(self, budget)?;
            }
            return Ok(sum);
        }
        let half = self.times(count / 2, budget)?;
        let even = half.plus(&half, budget)?;
        if count.is_multiple_of(2) { Ok(even) } else { even.plus(self, budget) }
    }

    fn step_shared_with(&self, other: &Self) -> u64 {
        let steps = [self, other].into_iter().filter(|d| d.weights.len() > 1);
        let steps = steps.map(|d| common_step(d.values()) as i64);
        common_step([0].into_iter().chain(steps))
    }

    /// The length of a dense array of the values, `step` apart.
    fn cells(&self, step: u64) -> u64 {
        let ends = self.weights.first().zip(self.weights.last());
        ends.map_or(0, |(&(low, _), &(high, _))| {
            (high.abs_diff(low) / step).saturating_add(1)
        })
    }

    fn is_wide_and_uniform(&self, step: u64) -> bool {
        self.weights.len() > WIDE
            && self.cells(step) == self.weights.len() as u64
            && self.is_uniform()
    }

    pub fn from_dense(low: i64, step: u64, weights: Vec<W>, total: W) -> Self {
        let value = |n: u64| low.wrapping_add_unsigned(n.wrapping_mul(step));
        Self::new((0..).map(value).zip(weights), total)
    }

    fn to_dense(&self, step: u64) -> Vec<W> {
        let mut cells = vec![W::default(); self.cells(step) as usize];
        let lowest = self.values().next().unwrap_or_default();
        for (value, weight) in &self.weights {
            let gap = value.abs_diff(lowest);
            let cell = if step == 1 { gap } else { gap / step };
            cells[cell as usize] = weight.clone();
        }
        cells
    }
}

fn window_cost<W: Weight>() -> u64 {
    /// Big integers pay for the two sums and the product alone.
    const OPERATIONS: u64 = 3;
    (WINDOW_COST / W::COST).max(OPERATIONS)
}

#[inline(always)]
pub(super) fn add_scaled<W: Weight>(
    target: &mut [W],
    source: &[W],
    factor: &W,
) {
    for (sum, weight) in target.iter_mut().zip(source) {
        sum.add(&weight.times(factor));
    }
}

#[inline(always)]
fn convolve<W: Weight>(long: &[W], short: &[W]) -> Vec<W> {
    let mut sums = vec![W::default(); long.len() + short.len() - 1];
    for (shift, factor) in short.iter().enumerate() {
        if !factor.is_negligible() {
            add_scaled(&mut sums[shift..], long, factor);
        }
    }
    sums
}

/// Convolves with `width` equal weights in linear time. Each window is the end
/// of one chunk and the start of the next, so nothing is subtracted and small
/// chances keep their digits.
fn slide<W: Weight>(long: &[W], width: usize, weight: &W) -> Vec<W> {
    let mut sums = vec![W::default(); long.len() + width - 1];
    for (index, chunk) in long.chunks(width).enumerate() {
        let starts = running_totals(chunk.iter());
        let ends = running_totals(chunk.iter().rev());
        let whole =
            std::iter::repeat_n(&starts[chunk.len()], width - chunk.len());
        let falling = ends[..chunk.len()].iter().rev();
        let windows = starts[1..].iter().chain(whole).chain(falling);
        for (sum, window) in sums[index * width..].iter_mut().zip(windows) {
            sum.add(&window.times(weight));
        }
    }
    sums
}
