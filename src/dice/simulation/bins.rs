//! Groups the values of a wide distribution, so that it fits a screen.

use super::spread::quantile;
use super::{Outcome, Summary};
use crate::sim::integers::{common_step, nice_step};

/// Tails as slim as this are folded into the bins at the ends.
const THIN_TAIL: f64 = 1e-4;

/// Neighbouring values, taken as one outcome.
pub(crate) struct Bin {
    /// Its least and greatest value.
    pub ends: (i64, i64),
    /// The same, without any tail that was folded in.
    pub core: (i64, i64),
    /// The whole numbers in a full bin, whether or not they can be rolled.
    pub width: i128,
    pub outcome: Outcome,
}

impl Summary {
    /// The listed values in about `most` bins or fewer, of a round width.
    pub fn bins(&self, most: usize) -> Vec<Bin> {
        let is_endless = self.expression.endless != (false, false);
        let [low, high] = if self.values.len() > most || is_endless {
            let weights = self.weights();
            [THIN_TAIL, 1.0 - THIN_TAIL].map(|p| quantile(&weights, p))
        } else {
            [i64::MIN, i64::MAX]
        };
        let core = self.listed(low, high);
        let mut width = 1;
        if core.len() > most {
            let step = common_step(core.iter().copied());
            let steps = (high.abs_diff(low) / step).div_ceil(most as u64 - 1);
            width = i128::from(nice_step(steps)) * i128::from(step);
        }
        let place = |&v: &i64| i128::from(v.clamp(low, high)).div_euclid(width);
        let bin = |values: &[i64]| {
            let first = values[0];
            let last = values[values.len() - 1];
            let core = (first.max(low), last.min(high));
            Bin {
                ends: (first, last),
                core,
                width,
                outcome: self.outcome(first, last),
            }
        };
        self.values.chunk_by(|a, b| place(a) == place(b)).map(bin).collect()
    }
}
