//! Sorts the rows of an answer by a figure.
//!
//! All callers share one sort of indices. The standard sort is compiled anew
//! for each comparison, which came to a tenth of the program.

/// Sorts by ascending `figure`. Equal items keep their order.
pub(crate) fn sort_by_figure<T>(items: &mut [T], figure: impl Fn(&T) -> f64) {
    let figures = Vec::from_iter(items.iter().map(figure));
    for (place, other) in swaps(&figures).into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(figures: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..figures.len());
    order.sort_by(|&a, &b| figures[a].total_cmp(&figures[b]));
    for place in 0..order.len() {
        // An item before this place has been swapped away: follow it.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_sorts_as_the_standard_sort_does() {
        for digits in 0..4_u32.pow(6) {
            let item = |place: u32| (digits / 4_u32.pow(place) % 4, place);
            let mut items = Vec::from_iter((0..6).map(item));
            let mut expected = items.clone();
            expected.sort_by_key(|&(figure, _)| figure);
            sort_by_figure(&mut items, |&(figure, _)| figure.into());
            assert_eq!(items, expected);
        }
    }
}
