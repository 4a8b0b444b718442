//! The limits on Monopoly rule sets and questions.
//! docs/limits.md lists them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::text::{Diagnostic, Result, commas};

/// Laps, trials or games in one run.
pub(crate) const COUNT: u64 = 1_000_000_000_000_000;
/// Players in a game.
pub(crate) const MOST_PLAYERS: usize = 8;
/// Squares on a board, at least.
pub(crate) const FEWEST_SQUARES: usize = 8;
/// Squares on a board, at most.
pub(crate) const SQUARES: usize = 200;
/// Decks of cards.
pub(crate) const DECKS: usize = 200;
/// Cards in a deck.
pub(crate) const CARDS: usize = 100;
/// Dice that move a token.
pub(crate) const BOARD_DICE: usize = 3;
/// Sides of those dice.
pub(crate) const BOARD_SIDES: u32 = 100;
/// Doubles in a row before Jail, and tries to leave it.
pub(crate) const STREAK: u8 = 5;
/// The largest price or rent.
pub(crate) const PRICE: i64 = 1_000_000_000_000;
/// The largest starting cash, salary, fine, tax or amount on a card.
pub(crate) const AMOUNT: i64 = 1_000_000_000;
/// Houses in the bank, and hotels.
pub(crate) const BUILDINGS: i64 = 1000;
/// The largest multiple of a rent or of the dice.
pub(crate) const MULTIPLE: i64 = 1000;
/// Rolls in an average lap.
pub(crate) const ROLLS_PER_LAP: f64 = 10_000.0;
/// Rounds in a game of `monopoly play`.
pub(crate) const ROUNDS: u64 = 100_000;
/// Turns that `monopoly next` looks ahead.
pub(crate) const TURNS: u64 = 100;
/// Opponents in `monopoly next` and `monopoly returns`.
pub(crate) const OPPONENTS: u64 = 20;
/// A percent in a player's file.
pub(crate) const PERCENT: i64 = 1000;
/// The houses that a player's `stay_in_jail` waits for.
pub(crate) const RIVALS_HOUSES: i64 = 1000;
/// Ways to build, lift or raise cash that `monopoly advise` plays out.
pub(crate) const CHOICES: usize = 5;
/// Rounds after which a game from a position has no winner.
pub(crate) const USUAL_ROUNDS: u64 = 1000;

/// Refuses a `value` outside its `range`, naming the `key` that holds it.
pub(crate) fn check_range<N: PartialOrd + Display>(
    key: &str,
    value: N,
    range: RangeInclusive<N>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = (range.start(), commas(range.end()));
    Err(Diagnostic::new(format!("`{key}` is {value}. Use {low} to {high}.")))
}
