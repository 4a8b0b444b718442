//! The range and the spacing of a set of whole numbers.

use std::ops::RangeInclusive;

use dashu_base::Gcd;

/// The greatest common divisor of the gaps between `numbers`; at least 1.
pub(crate) fn common_step(numbers: impl IntoIterator<Item = i64>) -> u64 {
    let mut numbers = numbers.into_iter();
    let first = numbers.next().unwrap_or_default();
    let mut step = 0;
    for number in numbers.filter(|&number| number != first) {
        step = number.abs_diff(first).gcd(step);
        if step == 1 {
            break;
        }
    }
    step.max(1)
}

/// The range from the least of some `numbers` to the greatest; empty for none.
pub(crate) fn extent(
    numbers: impl IntoIterator<Item = i64>,
) -> RangeInclusive<i64> {
    let mut low = i64::MAX;
    let mut high = i64::MIN;
    for number in numbers {
        low = low.min(number);
        high = high.max(number);
    }
    low..=high
}

/// The least of 1, 2, 5, 10, 20, 50... that is at least `number`.
pub(crate) fn nice_step(number: u64) -> u64 {
    let tens = std::iter::successors(Some(1_u64), |ten| ten.checked_mul(10));
    let mut steps =
        tens.flat_map(|ten| [1, 2, 5].map(|n| ten.saturating_mul(n)));
    steps.find(|&step| step >= number).unwrap_or(u64::MAX)
}
