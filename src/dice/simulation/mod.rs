//! Rolls expressions many times, or reads their recorded rolls, and sets the
//! counts of their totals beside the exact odds.

mod automaton;
mod bins;
mod counts;
pub(crate) mod fairness;
mod handful;
mod headline;
pub(crate) mod pairs;
mod question;
mod simulate;
mod summary;
mod two_dice;

pub(crate) use bins::{Bin, shared_bins};
pub(crate) use counts::Round;
use counts::{Counts, RollObserver};
pub(crate) use headline::{Headline, RollExperiment};
pub(crate) use question::KeptRound;
pub use question::{RollAnswer, RollError, RollQuestion};
#[cfg(test)]
pub(crate) use simulate::count_reference;
pub use summary::RollSummary;
pub(crate) use summary::{RollOutcome, TotalSpread};
