//! Sessions at the table: how one is played and how it ends.
//!
//! `rules` says when a session stops. One loop, in `play`, follows it on either
//! of two engines. `ReferenceEngine` asks the strategy and the table at every
//! roll. `StepCache` remembers their answers, and is faster.

pub(crate) mod bankroll;
mod betting_memo;
mod cache;
mod compare;
mod engine;
mod exact;
pub(crate) mod fan;
pub(crate) mod lengths;
mod means;
mod play;
pub(crate) mod question;
pub(crate) mod replay;
mod rules;
pub(crate) mod stored_replay;
pub(crate) mod summary;
#[cfg(test)]
mod tests;

use cache::StepCache;
use engine::{BetEffect, Engine, EngineError, ReferenceEngine, Result};
pub use play::Session;
use rules::SessionPosition;
