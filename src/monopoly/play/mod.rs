//! Many whole games: who wins, how long they last, and which groups win.

mod answer;
mod counts;
pub(crate) mod question;
mod setup;
pub(super) mod single;
pub(crate) mod story;
pub(crate) mod summary;
