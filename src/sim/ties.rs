//! Finds everything that shares first place, so that a tie is never
//! reported as a win.

/// Exact figures that differ by less than this share are equal but for
/// rounding.
const ROUNDING: f64 = 1e-10;

/// The items whose `score` is the highest, in their own order.
pub(crate) fn tied_for_highest<Item>(
    items: impl IntoIterator<Item = Item>,
    score: impl Fn(&Item) -> f64,
) -> Vec<Item> {
    let mut items = Vec::from_iter(items);
    let highest = items.iter().map(&score).fold(f64::NEG_INFINITY, f64::max);
    items.retain(|item| score(item) >= highest - ROUNDING * highest.abs());
    items
}
