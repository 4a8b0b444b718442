//! Many whole games: who wins, how long they last, and which groups win.

pub(crate) mod question;
mod room;
pub(crate) mod story;
pub(crate) mod summary;
mod tally;
