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
mod set;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod trader;
mod training;
mod turn;

pub(crate) use banker::{Banker, Players, TurnStep};
pub(crate) use board::Board;
pub(crate) use deals::{Action, Trade};
pub(crate) use dice::SeatDice;
pub(crate) use events::{
    Debt, Event, Exit, Income, Listener, Reason, SpeedDie, TradeItem,
};
pub(crate) use lineup::Lineup;
pub use player::JailChoice;
pub(crate) use player::Player;
pub(crate) use set::Squares;
pub(crate) use state::{Bill, Game, Move};
pub(crate) use table::Refusal;
pub(crate) use table::{HOTEL, JailCard, MOST_PLAYERS, Table};
pub use training::{TRAINING_ROUNDS, train_expert};
