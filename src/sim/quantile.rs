//! Quantiles of a sample that is kept as a count of each value.
//!
//! All are nearest-rank: a quantile is a value of the sample, and is never
//! interpolated. Ranks count from 1.

use super::Z_95;

/// Keeps a rank that is whole, but for rounding error, from being rounded up.
const ROUNDING: f64 = 1e-6;

/// The rank of the quantile with `share` of a sample of `size` at or below it.
pub(crate) fn rank(share: f64, size: u64) -> u64 {
    ((share * size as f64 - ROUNDING).ceil() as u64).max(1)
}

/// The ranks that bound a quantile's 95% interval, by the normal approximation
/// to the binomial. In a small sample they may be 0, or past its `size`.
pub(crate) fn interval_ranks(share: f64, size: u64) -> (u64, u64) {
    let below = share * size as f64;
    let margin = Z_95 * (below * (1.0 - share)).sqrt();
    ((below - margin) as u64, (below + margin + 1.0 - ROUNDING).ceil() as u64)
}

/// The value at a `rank`, given each value in ascending order with its count.
/// `None` if the sample is smaller than the rank.
pub(crate) fn at_rank<T>(
    counts: impl IntoIterator<Item = (T, u64)>,
    rank: u64,
) -> Option<T> {
    let mut so_far = 0;
    counts.into_iter().find_map(|(value, count)| {
        so_far += count;
        (so_far >= rank).then_some(value)
    })
}

/// The least value with `percent` of the sample at or below it, given each
/// value in ascending order with its count. `None` for an empty sample.
pub(crate) fn percentile<T>(
    counts: impl Iterator<Item = (T, u64)> + Clone,
    percent: u64,
) -> Option<T> {
    let size: u64 = counts.clone().map(|(_, count)| count).sum();
    at_rank(counts, (percent * size).div_ceil(100).max(1))
}
