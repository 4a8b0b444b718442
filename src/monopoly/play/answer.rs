//! Plays the games that are asked for, and sums them up.

use super::counts::{GameCounts, PlayedGame};
use super::question::PlayQuestion;
use super::setup::Setup;
use super::summary::PlayAnswer;
use crate::monopoly::game::{Board, Listener};
use crate::sim::Simulation;
use crate::text::Result;

const BLOCK: u64 = 32;

impl PlayQuestion {
    /// Plays the games.
    ///
    /// # Errors
    ///
    /// If a number is past its limit, a player skips a group that the board
    /// lacks, or the board takes no houses.
    pub fn answer(&self, simulation: &Simulation) -> Result<PlayAnswer> {
        let board = Board::new(&self.rules)?;
        let setup = Setup::new(self, &board, simulation.seed)?;
        let run = simulation.run(self.games);
        let mut counts = GameCounts::new(self);
        let play = |block| {
            let games = run.span(block, BLOCK);
            Vec::from_iter(games.map(|game| setup.play(game, &mut ())))
        };
        let merge = |_, block: Vec<PlayedGame>| {
            for played in &block {
                counts.add(self, played);
            }
            counts.games
        };
        run.blocks(|| play, merge);
        Ok(PlayAnswer::new(self, &counts))
    }

    /// Plays the same games one after another, for a `listener`. Stops early
    /// after a game in which the listener fails.
    pub(crate) fn answer_for(
        &self,
        simulation: &Simulation,
        listener: &mut dyn Listener,
    ) -> Result<PlayAnswer> {
        let board = Board::new(&self.rules)?;
        let setup = Setup::new(self, &board, simulation.seed)?;
        let run = simulation.run(self.games);
        let mut counts = GameCounts::new(self);
        loop {
            counts.add(self, &setup.play(counts.games, listener));
            if listener.has_failed() || !run.continues(counts.games) {
                return Ok(PlayAnswer::new(self, &counts));
            }
        }
    }
}
