//! The text of `roll`, in the form that suits its rounds and expressions.

mod few_rounds;
mod side_by_side;
mod single;
mod totals;

use super::results::RollResults;
use crate::cli::output::Page;

pub(super) fn write(results: &RollResults, page: &mut Page) {
    if !results.rounds.is_empty() && !results.recorded {
        few_rounds::write(results, page);
    } else if results.summaries.len() > 1 {
        side_by_side::write(results, page);
    } else {
        single::write(results, page);
    }
}
