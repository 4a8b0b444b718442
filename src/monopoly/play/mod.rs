//! Many whole games: who wins, how long they last, and which groups win.

mod games;
mod question;
mod story;
mod summary;

pub use question::PlayQuestion;
pub(crate) use story::{Highlight, Moment};
pub use story::{Story, play_game};
pub(crate) use summary::MEDIAN;
pub use summary::{GroupWins, PlayAnswer, SeatWins, WinChance};
