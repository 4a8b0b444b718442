//! Groups the totals of several expressions alike, so that they share rows.

use super::Summary;
use super::spread::quantile;
use crate::sim::integers::nice_step;

/// Tails as slim as this are folded into the ranges at the ends.
const THIN_TAIL: f64 = 1e-4;

/// The least and greatest total of each of about `most` ranges or fewer,
/// which between them hold every listed total.
pub(crate) fn shared_ranges(
    summaries: &[Summary],
    most: usize,
) -> Vec<(i64, i64)> {
    let mut values = Vec::new();
    let mut low = i64::MAX;
    let mut high = i64::MIN;
    for summary in summaries {
        let weights = summary.weights();
        if !weights.is_empty() {
            low = low.min(quantile(&weights, THIN_TAIL));
            high = high.max(quantile(&weights, 1.0 - THIN_TAIL));
        }
        values.extend_from_slice(&summary.values);
    }
    values.sort_unstable();
    values.dedup();
    if values.len() <= most {
        return values.iter().map(|&value| (value, value)).collect();
    }
    let core = values.iter().filter(|value| (low..=high).contains(value));
    let mut width = 1;
    if core.count() > most {
        width = nice_step(high.abs_diff(low).div_ceil(most as u64 - 1));
    }
    let place =
        |&v: &i64| i128::from(v.max(low).min(high)).div_euclid(width.into());
    let ranges = values.chunk_by(|a, b| place(a) == place(b));
    ranges.map(|range| (range[0], range[range.len() - 1])).collect()
}
