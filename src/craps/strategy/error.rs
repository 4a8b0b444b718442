//! Why a strategy cannot be played.

use crate::craps::limits;
use crate::text::{Diagnostic, commas, dollars};

/// Why a strategy cannot be played. Each is for the user to fix: a strategy
/// that is merely too large to solve is no error.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SessionError {
    /// The strategy's text is wrong, or a formula has no value.
    #[error(transparent)]
    Strategy(#[from] Diagnostic),
    /// The strategy makes a bet that the table does not take.
    #[error("{diagnostic}")]
    BetNotOffered {
        /// The message, with the line of the bet.
        diagnostic: Diagnostic,
        /// Whether the table is crapless.
        crapless: bool,
    },
    /// The named strategy won so much that the next payout could overflow.
    #[error(
        "{0} won more than {limit}, the limit before an overflow.",
        limit = dollars(limits::DOLLARS)
    )]
    Overflow(String),
    /// A session of the named strategy passed the limit of rolls.
    #[error(
        "a session of {0} passed the limit of {limit} rolls.",
        limit = commas(limits::SESSION_ROLLS)
    )]
    Endless(String),
}
