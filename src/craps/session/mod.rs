//! Sessions at the table: how one is played and how it ends.
//!
//! One loop, `play`, runs on either of two engines. `ReferenceEngine` follows
//! the rules step by step. `StepCache` remembers those steps, and is faster.

pub mod bankroll;
mod bettings;
mod cache;
pub(crate) mod compare;
mod engine;
pub(crate) mod exact;
pub mod fan;
pub mod lengths;
mod means;
mod plan;
mod play;
pub mod question;
pub mod replay;
mod single;
pub mod summary;
pub mod tape;
#[cfg(test)]
mod tests;

pub use engine::Session;
pub use plan::{Ending, Plan};
pub use single::play_session;
