//! The whole game: cash, decks, auctions, building, trades and bankruptcy.
//!
//! A `Game` is a value that holds a [`Table`] and waits in some `Phase` for a
//! `Move`. A `Banker` asks each `Player` for its moves and applies them, and
//! the game tells a [`Listener`] what happens.

mod auctions;
mod banker;
mod board;
mod deals;
mod debts;
mod dice;
mod events;
pub(crate) mod expert;
mod lineup;
mod moves;
mod player;
mod random;
mod set;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod trader;
mod training;
mod turn;

pub(crate) use super::limits::MOST_PLAYERS;
pub(crate) use banker::{Banker, Players, TurnStep};
pub(crate) use board::Board;
use board::{BEST_HOUSES, GroupFigures};
pub(crate) use deals::{Action, Trade};
use dice::GameDice;
pub(crate) use dice::SeatDice;
pub(crate) use events::{
    Debt, Event, Exit, Income, Listener, Purchase, Reason, SpeedDie, TradeItem,
};
pub(crate) use lineup::Lineup;
pub use player::JailChoice;
pub(crate) use player::Player;
use player::{Demand, MOST_OFFERS, Offer};
use random::Random;
use set::Groups;
pub(crate) use set::Squares;
pub(crate) use state::{Bill, Game, Move};
use state::{BuildingBids, Phase, Task};
use table::{Building, PlayerState};
pub(crate) use table::{HOTEL, JailCard, Refusal, Table};
pub use training::{TRAINING_ROUNDS, train_expert};
