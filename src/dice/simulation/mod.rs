//! Rolls expressions many times, or reads their recorded rolls, and sets the
//! counts of their totals beside the exact odds.

mod automaton;
mod bins;
mod counts;
pub mod fairness;
mod handful;
pub mod headline;
pub mod pairs;
pub mod question;
mod simulate;
mod summary;
mod two_dice;

pub use bins::{Bin, shared_bins};
pub use counts::{RollObserver, Round};
pub use question::expected;
#[cfg(test)]
pub(crate) use simulate::count_reference;
pub use summary::{RollOutcome, RollSummary, TotalSpread};
