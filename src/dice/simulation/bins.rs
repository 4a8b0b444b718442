//! Groups the totals of wide distributions into bins of one width, so that
//! they fit a screen.

use super::RollOutcome;
use super::summary::quantile;
use crate::dice::RollSummary;
use crate::sim::integers::{common_step, extent, nice_step};
use crate::sim::tied_for_highest;

/// Tails as slim as this are folded into the bins at the ends.
const THIN_TAIL: f64 = 1e-4;

/// Neighbouring totals, taken as one outcome.
pub(crate) struct Bin {
    /// The first and last total. They are equally far apart in every bin, so an
    /// end bin may reach past the totals that can be rolled.
    pub core: (i64, i64),
    /// The first and last total, with any tail that was folded in.
    pub ends: (i64, i64),
    /// The distance from this bin's first total to that of the next bin.
    pub width: i128,
}

impl Bin {
    pub fn outcome(&self, summary: &RollSummary) -> RollOutcome {
        let (low, high) = self.ends;
        summary.outcome(low, high)
    }
}

/// Evenly spaced bins along the whole number line.
struct BinGrid {
    /// The first total of any one bin.
    origin: i128,
    /// The distance between totals, which divides the `width`.
    step: i128,
    width: i128,
}

impl RollSummary {
    /// The listed totals in about `most` bins or fewer.
    pub(crate) fn bins(&self, most: usize) -> Vec<Bin> {
        shared_bins(std::slice::from_ref(self), most)
    }
}

/// About `most` bins or fewer, which hold every listed total of all the
/// `summaries`. A bin that would hold none is left out.
pub(crate) fn shared_bins(summaries: &[RollSummary], most: usize) -> Vec<Bin> {
    let each = summaries.iter().flat_map(|summary| &summary.values);
    let mut totals = Vec::from_iter(each.copied());
    totals.sort_unstable();
    totals.dedup();
    let is_endless = |s: &RollSummary| s.expression.endless != (false, false);
    let (low, high) = if totals.len() > most || summaries.iter().any(is_endless)
    {
        without_tails(summaries)
    } else {
        (i64::MIN, i64::MAX)
    };
    let mut core = totals.clone();
    core.retain(|total| (low..=high).contains(total));
    let grid = if core.len() > most {
        BinGrid::over(&core, &totals, most).aligned(&core, &totals, summaries)
    } else {
        BinGrid { origin: 0, step: 1, width: 1 }
    };
    let core_of = |total: i64| grid.bin_of(total.clamp(low, high));
    let bin = |held: &[i64]| {
        let (first, last) = core_of(held[0]);
        let ends = (first.min(held[0]), last.max(held[held.len() - 1]));
        Bin { core: (first, last), ends, width: grid.width }
    };
    totals.chunk_by(|&a, &b| core_of(a) == core_of(b)).map(bin).collect()
}

/// The least and the greatest total that is not in a thin tail.
fn without_tails(summaries: &[RollSummary]) -> (i64, i64) {
    let ends = summaries.iter().flat_map(|summary| {
        let weights = summary.weights();
        [THIN_TAIL, 1.0 - THIN_TAIL].map(|share| quantile(&weights, share))
    });
    extent(ends).into_inner()
}

fn ends_of(totals: &[i64]) -> (i128, i128) {
    (totals[0].into(), totals[totals.len() - 1].into())
}

impl BinGrid {
    /// Cuts the `core` of the `totals` into about `most` bins or fewer, which
    /// begin on round numbers. Their width is round too, unless only some other
    /// width divides the totals evenly.
    fn over(core: &[i64], totals: &[i64], most: usize) -> Self {
        let most = most as i128;
        let (low, high) = ends_of(core);
        let step = i128::from(common_step(core.iter().copied()));
        let gaps = (high - low) / step;
        let fewest = (gaps as u64).div_ceil(most as u64 - 1);
        let mut steps = i128::from(nice_step(fewest));
        let slots = gaps + 1;
        if core == totals && slots % steps != 0 {
            let even = (most / 3..=most).rfind(|bins| slots % bins == 0);
            steps = even.map_or(steps, |bins| slots / bins);
        }
        Self { origin: low.rem_euclid(step), step, width: steps * step }
    }

    /// Shifts the grid if a bin would reach past an end of the `totals`. Such a
    /// bin is only partly full, and makes a false peak of its neighbour, so the
    /// likelier end is given a full one.
    fn aligned(
        self,
        core: &[i64],
        totals: &[i64],
        summaries: &[RollSummary],
    ) -> Self {
        let lowest = totals[0];
        let highest = totals[totals.len() - 1];
        let (first, _) = self.bin_of(core[0]);
        let (_, last) = self.bin_of(core[core.len() - 1]);
        if lowest <= first && last <= highest {
            return self;
        }
        let chance = |&total: &i64| {
            let each = summaries.iter().map(|s| s.outcome(total, total));
            each.filter_map(|end| end.probability.exact_or_simulated()).sum()
        };
        let edge = match tied_for_highest([lowest, highest], chance)[..] {
            [end] if end == highest => i128::from(highest) + self.step,
            _ => i128::from(lowest),
        };
        // A total in a tail need not be in step with the core.
        let origin = edge - (edge - self.origin).rem_euclid(self.step);
        Self { origin, ..self }
    }

    fn bin_of(&self, total: i64) -> (i64, i64) {
        let total = i128::from(total);
        let first = total - (total - self.origin).rem_euclid(self.width);
        let last = first + self.width - self.step;
        let narrow = |n: i128| n.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        (narrow(first), narrow(last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most bins in the text, and in a plot.
    const SIZES: [usize; 2] = [32, 120];

    fn chances(summary: &RollSummary, bins: &[Bin]) -> Vec<f64> {
        let exact = |bin: &Bin| bin.outcome(summary).probability.exact.unwrap();
        bins.iter().map(exact).collect()
    }

    #[test]
    fn bins_have_one_width_and_hold_each_total_once() {
        let texts = "until(d6=6) until(d100=1) d37 d127 2d20 2d100 100d6 d20! \
                     3*d50+1 d20*d20 d200-d300 d99*90000000000000000";
        for summary in texts.split_whitespace().map(RollSummary::solved) {
            let text = &summary.expression.text;
            for most in SIZES {
                let bins = summary.bins(most);
                let width = |bin: &Bin| bin.core.1 - bin.core.0;
                assert!(bins.iter().all(|bin| width(bin) == width(&bins[0])));
                assert!(bins.is_sorted_by(|a, b| a.ends.1 < b.ends.0));
                assert!(bins.len() <= most + 1, "{text}");
                let sum: f64 = chances(&summary, &bins).iter().sum();
                assert!((sum - 1.0).abs() < 1e-9, "{text}");
            }
        }
    }

    #[test]
    fn chances_that_fall_away_from_one_end_peak_at_that_end() {
        let falling = ["until(d6=6)", "until(d100=1)", "3*until(d20=1)+2"];
        let rising = ["0-until(d6=6)", "2d47kh1", "5d199kh1"];
        for text in falling.into_iter().chain(rising) {
            let summary = RollSummary::solved(text);
            for most in SIZES {
                let mut chances = chances(&summary, &summary.bins(most));
                if rising.contains(&text) {
                    chances.reverse();
                }
                // The far end holds a tail.
                chances.pop();
                assert!(chances.is_sorted_by(|a, b| a > b), "{text}");
            }
        }
    }

    #[test]
    fn a_flat_die_has_flat_bins_where_its_sides_divide() {
        for text in ["d33", "d100", "d100-1", "d360+2", "d1000"] {
            let summary = RollSummary::solved(text);
            let chances = chances(&summary, &summary.bins(SIZES[0]));
            let flat = 1.0 / chances.len() as f64;
            assert!(chances.iter().all(|c| (c - flat).abs() < 1e-12), "{text}");
        }
    }
}
