//! The casino table: every bet, what it pays, and when it may be made.
//!
//! `wager` settles one bet on one roll, and `layout` does so for all of a
//! player's chips. Edges, sessions and exact answers all use those steps.

pub(crate) mod bet;
pub(crate) mod dice;
pub(crate) mod edges;
pub(crate) mod file;
pub(crate) mod forecast;
pub(crate) mod house;
pub(crate) mod layout;
pub(crate) mod payout;
pub(crate) mod pays;
pub(crate) mod wager;
