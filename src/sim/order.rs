//! Orders the rows of an answer by a figure, and finds ties for the lead.

/// Sorts by ascending `figure`, in the order of `f64::total_cmp`. Equal items
/// keep their order.
pub(crate) fn sort_by_figure<T>(items: &mut [T], figure: impl Fn(&T) -> f64) {
    // With cached integer keys, all callers share one compiled sort. `sort_by`
    // is compiled anew for each closure, which came to a tenth of the program.
    items.sort_by_cached_key(|item| {
        let bits = figure(item).to_bits().cast_signed();
        if bits < 0 { bits ^ i64::MAX } else { bits }
    });
}

/// All the items that share the highest `score`, in their own order, so that
/// a tie is never reported as a win.
pub(crate) fn tied_for_highest<Item>(
    items: impl IntoIterator<Item = Item>,
    score: impl Fn(&Item) -> f64,
) -> Vec<Item> {
    /// Exact figures closer than this share differ only by rounding.
    const ROUNDING: f64 = 1e-10;
    let mut items = Vec::from_iter(items);
    let highest = items.iter().map(&score).fold(f64::NEG_INFINITY, f64::max);
    items.retain(|item| score(item) >= highest - ROUNDING * highest.abs());
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_sorts_as_the_standard_sort_does() {
        for digits in 0..4_i32.pow(6) {
            let item = |index: u32| (digits / 4_i32.pow(index) % 4 - 2, index);
            let mut items = Vec::from_iter((0..6).map(item));
            let mut expected = items.clone();
            expected.sort_by_key(|&(figure, _)| figure);
            sort_by_figure(&mut items, |&(figure, _)| figure.into());
            assert_eq!(items, expected);
        }
    }
}
