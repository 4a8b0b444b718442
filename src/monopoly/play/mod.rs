//! Many whole games: who wins, how long they last, and which groups win.

mod counts;
mod games;
mod question;
mod story;
mod summary;

use counts::GameCounts;
pub use question::PlayQuestion;
pub(crate) use story::{Highlight, Moment};
pub use story::{Story, play_game};
pub(crate) use summary::MEDIAN;
pub use summary::{GroupWins, PlayAnswer, SeatWins, WinChance};
