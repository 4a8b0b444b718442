//! The casino table: every bet, what it pays, and when it may be made.
//!
//! `wager` settles one bet on one roll, and `layout` does so for all of a
//! player's chips. Edges, sessions and exact answers all use those steps.

pub(crate) mod bet;
mod dice;
pub(crate) mod edges;
pub(crate) mod file;
pub(crate) mod house;
mod layout;
mod outcomes;
mod payout;
pub(crate) mod pays;
pub(crate) mod wager;

pub(crate) use bet::{Bet, Line, SEVEN};
pub(crate) use dice::FACES;
pub use dice::{LoadError, TableDice};
pub use house::House;
pub(crate) use layout::{Decision, Layout, Rolled, ShooterPhase, TakeDown};
pub(crate) use outcomes::BetOutcomes;
pub(crate) use payout::Payout;
pub(crate) use wager::{Settlement, Wager, Working};
