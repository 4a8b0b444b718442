//! The games that are asked for.

use crate::monopoly::RuleSet;
use crate::monopoly::players::Style;

/// Who plays, by which rules, and how often.
pub(crate) struct PlayQuestion {
    /// The board and its rules.
    pub rules: RuleSet,
    /// The players, as they sit in the first game.
    pub styles: Vec<Style>,
    /// Whether the players take every order of seats in turn.
    pub rotates: bool,
    /// Each seat's at the start.
    pub cash: Vec<i64>,
    /// How many games to play.
    pub games: u64,
    /// The rounds after which a game stops. It then has no winner, but under
    /// the house rule `richest-wins`.
    pub max_rounds: u64,
}

impl PlayQuestion {
    /// Which player has a `seat` in a `game`. All three count from 0.
    pub(super) fn player_in(&self, seat: usize, game: u64) -> usize {
        if !self.rotates {
            return seat;
        }
        // The game's number is a Lehmer code. Its first digit turns the table,
        // so that even a few games give each player each seat.
        let seats = self.styles.len();
        let place = (seat + seats - (game % seats as u64) as usize) % seats;
        let (mut left, mut code) =
            (Vec::from_iter(1..seats), game / seats as u64);
        let mut player = 0;
        for _ in 0..place {
            let count = left.len() as u64;
            player = left.remove((code % count) as usize);
            code /= count;
        }
        player
    }

    /// Whether every seat starts with the same cash.
    pub fn starts_level(&self) -> bool {
        self.cash.iter().all(|&cash| cash == self.cash[0])
    }

    /// Each player's name, with its place in the list if others share it.
    pub fn labels(&self) -> Vec<String> {
        let label = |(place, Style { name, .. }): (usize, &Style)| {
            let namesakes = self.styles.iter().filter(|s| s.name == *name);
            match namesakes.count() {
                1 => name.clone(),
                _ => format!("{name} {place}"),
            }
        };
        (1..).zip(&self.styles).map(label).collect()
    }
}
