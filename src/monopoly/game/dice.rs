//! The luck of one game: its throws, its shuffles and its drawn lots.

use super::MOST_PLAYERS;
use crate::dice::pair::{Pair, SIDES};
use crate::dice::seeded::NEVER_FAIL;
use crate::dice::{DiceSource, SeededDice};
use crate::monopoly::{BySeat, Seat};

/// The source of a game's randomness.
pub(crate) trait GameDice {
    fn throw(&mut self, seat: Seat, sides: u32, faces: &mut [u32]);

    /// A random number below `bound`, for a shuffle or to break a tie.
    fn draw(&mut self, bound: usize) -> usize;
}

/// Seeded dice with a stream for each seat, so that a player gets the same
/// throws whatever the others do. Two choices can then be compared on common
/// random numbers.
#[derive(Clone)]
pub(crate) struct SeatDice {
    bank: SeededDice,
    seats: BySeat<SeededDice>,
}

impl SeatDice {
    /// The dice of one `game` of a seed, for so many `seats`.
    pub fn new(seed: u64, game: u64, seats: usize) -> Self {
        let first = game * (MOST_PLAYERS as u64 + 1);
        let stream =
            |index: usize| SeededDice::stream(seed, first + index as u64);
        Self { bank: stream(0), seats: (1..=seats).map(stream).collect() }
    }
}

impl GameDice for SeatDice {
    #[inline(always)]
    fn throw(&mut self, seat: Seat, sides: u32, faces: &mut [u32]) {
        let dice = &mut self.seats[seat];
        if sides == u32::from(SIDES)
            && let [first, second] = faces
        {
            let Pair(pair) = dice.pair();
            *first = pair[0].into();
            *second = pair[1].into();
        } else {
            dice.throw(sides, faces).expect(NEVER_FAIL);
        }
    }

    #[inline]
    fn draw(&mut self, bound: usize) -> usize {
        self.bank.below(bound as u32) as usize
    }
}
