//! The games that are asked for, and playing them.

use super::room::Room;
use super::summary::Summary;
use super::tally::{Played, Tally};
use crate::monopoly::RuleSet;
use crate::monopoly::game::{Board, Listener};
use crate::monopoly::players::Style;
use crate::sim::Simulation;
use crate::text::Result;

/// The games that a thread takes at a time.
const BLOCK: u64 = 64;

/// Who plays, by which rules, and how often.
pub(crate) struct Question {
    pub rules: RuleSet,
    /// The players, as they sit in the first game.
    pub styles: Vec<Style>,
    /// Whether each player moves one seat on after every game.
    pub rotates: bool,
    /// Each seat's at the start.
    pub cash: Vec<i64>,
    pub games: u64,
    pub max_rounds: u64,
}

impl Question {
    /// Plays the games.
    pub fn answer(&self, simulation: &Simulation) -> Result<Summary> {
        let board = Board::new(&self.rules)?;
        let room = Room::new(self, &board, simulation.seed);
        let run = simulation.run(self.games);
        let mut tally = Tally::new(self);
        let play = |block| {
            let games = run.span(block, BLOCK);
            Vec::from_iter(games.map(|game| room.play(game, &mut ())))
        };
        let merge = |_, block: Vec<Played>| {
            for played in &block {
                tally.add(self, played);
            }
            tally.games
        };
        run.blocks(|| play, merge);
        Ok(Summary::new(self, &tally))
    }

    /// Plays the same games one after another, for a `listener`. It stops
    /// early after a game that leaves the listener `failed`.
    pub fn answer_for<L: Listener>(
        &self,
        simulation: &Simulation,
        listener: &mut L,
        failed: impl Fn(&L) -> bool,
    ) -> Result<Summary> {
        let board = Board::new(&self.rules)?;
        let room = Room::new(self, &board, simulation.seed);
        let run = simulation.run(self.games);
        let mut tally = Tally::new(self);
        loop {
            tally.add(self, &room.play(tally.games, listener));
            if failed(listener) || !run.continues(tally.games) {
                return Ok(Summary::new(self, &tally));
            }
        }
    }

    /// Which player has a `seat` in a `game`. All three count from 0.
    pub(super) fn player_in(&self, seat: usize, game: u64) -> usize {
        let seats = self.styles.len();
        let moves = if self.rotates { game % seats as u64 } else { 0 };
        (seat + seats - moves as usize) % seats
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
