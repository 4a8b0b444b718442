//! Sessions at the table: how one is played and how it ends.
//!
//! `rules` says when a session stops. One loop, `play`, follows it on either of
//! two engines. `Reference` asks the strategy and the table at every roll.
//! `StepCache` remembers their answers, and is faster.

pub(crate) mod bankroll;
mod bettings;
mod cache;
pub(crate) mod compare;
mod engine;
pub(crate) mod exact;
pub(crate) mod fan;
pub(crate) mod lengths;
mod means;
mod plan;
mod play;
pub(crate) mod question;
pub(crate) mod replay;
mod rules;
mod single;
pub(crate) mod summary;
pub(crate) mod tape;
#[cfg(test)]
mod tests;

pub use plan::{Ending, Plan};
pub use play::Session;
pub use single::play_session;
