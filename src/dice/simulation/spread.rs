//! How totals are spread: their standard deviation, median and range.

use super::question::FEW_ROUNDS;
use crate::sim::Moments;

/// Ascending totals, each with its count or its chance. Never empty.
type Weights = [(i64, f64)];

/// The spread of some totals.
pub(crate) struct Spread {
    pub deviation: f64,
    pub median: i64,
    pub range: (i64, i64),
    /// Whether explosions go on below the range, and above it.
    pub endless: (bool, bool),
}

impl Spread {
    /// The spread of just these totals.
    pub(super) fn of(weights: &Weights) -> Self {
        const HALF: f64 = 0.5;
        let (lowest, _) = weights[0];
        let (highest, _) = weights[weights.len() - 1];
        Self {
            deviation: moments(weights).deviation(),
            median: quantile(weights, HALF),
            range: (lowest, highest),
            endless: (false, false),
        }
    }
}

/// The moments of the totals.
pub(super) fn moments(weights: &Weights) -> Moments {
    Moments::of(weights.iter().map(|&(total, weight)| (total as f64, weight)))
}

/// The least total with at least this `share` at or below it.
pub(super) fn quantile(weights: &Weights, share: f64) -> i64 {
    /// Lets a sum of floats that should be exactly a half count as one.
    const SLACK: f64 = 1.0 - 1e-12;
    let whole: f64 = weights.iter().map(|&(_, weight)| weight).sum();
    let mut left = share * SLACK * whole;
    let reached = weights.iter().find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    reached.or(weights.last()).map_or(0, |&(total, _)| total)
}

/// Whether the t interval of so many `rounds` is likely to be too narrow.
///
/// Cochran asks for 25 rounds per unit of skewness squared. A sample
/// understates its skewness, so it needs four times that.
pub(super) fn is_skewed(
    weights: &Weights,
    is_exact: bool,
    rounds: u64,
) -> bool {
    const EXACT_ROUNDS: f64 = 25.0;
    const SAMPLED_ROUNDS: f64 = 100.0;
    /// The variance of a normal sample's skewness, times its size.
    const NOISE: f64 = 6.0;
    /// A few rounds are rolled for their dice, so only more than this counts.
    const SEVERE: f64 = 3.0;
    let skewness = moments(weights).skewness().abs();
    if rounds <= 1 || rounds <= FEW_ROUNDS && skewness < SEVERE {
        return false;
    }
    let rounds = rounds as f64;
    if is_exact {
        return rounds < EXACT_ROUNDS * skewness * skewness;
    }
    let beyond_noise = (skewness - 2.0 * (NOISE / rounds).sqrt()).max(0.0);
    rounds < SAMPLED_ROUNDS * beyond_noise * beyond_noise
}
