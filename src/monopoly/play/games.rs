//! Plays the games that are asked for, and counts what happens in each.

use super::summary::GameCounts;
use super::{PlayAnswer, PlayQuestion};
use crate::monopoly::game::{
    Board, Event, Game, Lineup, Listener, SeatDice, Table,
};
use crate::monopoly::{ByGroup, Seat};
use crate::sim::Simulation;
use crate::text::Result;

/// The games that a thread plays at a time.
const BLOCK: u64 = 32;

impl PlayQuestion {
    /// Plays the games.
    ///
    /// # Errors
    ///
    /// If a number is past its limit, a player skips a group that the board
    /// lacks, or the board takes no houses.
    pub fn answer(&self, simulation: &Simulation) -> Result<PlayAnswer> {
        self.answer_observed(simulation, None)
    }

    /// As `answer`. For a `listener` the games are played one after another,
    /// and stop after one in which it fails.
    pub(crate) fn answer_observed(
        &self,
        simulation: &Simulation,
        listener: Option<&mut dyn Listener>,
    ) -> Result<PlayAnswer> {
        let board = Board::new(&self.rules)?;
        let setup = Setup::new(self, &board, simulation.seed)?;
        let run = simulation.run(self.games);
        let mut counts = GameCounts::new(self);
        if let Some(listener) = listener {
            loop {
                counts.add(self, &setup.play(counts.games, &mut *listener));
                if listener.has_failed() || !run.continues(counts.games) {
                    break;
                }
            }
        } else {
            let play = |block| {
                let games = run.span(block, BLOCK);
                Vec::from_iter(games.map(|game| setup.play(game, ())))
            };
            let merge = |_, block: Vec<PlayedGame>| {
                block.iter().for_each(|played| counts.add(self, played));
                counts.games
            };
            run.blocks(|| play, merge);
        }
        Ok(PlayAnswer::new(self, &counts))
    }
}

/// What is counted of one game.
pub(super) struct PlayedGame {
    pub winner: Option<Seat>,
    /// Whether the game came to the round limit with rivals left.
    pub is_at_limit: bool,
    pub rounds: usize,
    pub rolls: u64,
    /// The seat that first held all of each group, before any bankruptcy.
    pub first_owners: ByGroup<Option<Seat>>,
}

/// What all the games of a run share.
pub(super) struct Setup<'a> {
    question: &'a PlayQuestion,
    opening: Table<'a>,
    lineup: Lineup<'a>,
    seed: u64,
}

impl<'a> Setup<'a> {
    pub fn new(
        question: &'a PlayQuestion,
        board: &'a Board<'a>,
        seed: u64,
    ) -> Result<Self> {
        question.check()?;
        let lineup = Lineup::new(board, question.styles.iter().collect())?;
        let opening = Table::new(board, &question.cash, question.max_rounds);
        Ok(Self { question, opening, lineup, seed })
    }

    /// Plays one game, which depends only on the seed and its number.
    pub fn play(&self, number: u64, listener: impl Listener) -> PlayedGame {
        let style_in = |seat| self.question.player_in(seat, number);
        let first_owners = vec![None; self.question.rules.groups.len()].into();
        let game = Game::new(
            self.opening.clone(),
            SeatDice::new(self.seed, number, self.opening.seats.len()),
            Counter { listener, rolls: 0, first_owners },
        );
        let game = self.lineup.play(game, style_in);
        PlayedGame {
            winner: game.winner(),
            is_at_limit: !game.table().is_won(),
            rounds: game.table().round as usize,
            rolls: game.listener.rolls,
            first_owners: game.listener.first_owners,
        }
    }
}

/// Counts what `PlayedGame` needs, and passes every event on to a `listener`.
struct Counter<L> {
    listener: L,
    rolls: u64,
    first_owners: ByGroup<Option<Seat>>,
}

impl<L: Listener> Listener for Counter<L> {
    #[inline(always)]
    fn on_event(&mut self, table: &Table, seat: Seat, event: Event) {
        match event {
            Event::Roll(..) => self.rolls += 1,
            // A group that comes with or after a bankruptcy follows success.
            Event::Complete(group)
                if table.count_left() == table.seats.len() =>
            {
                self.first_owners[group].get_or_insert(seat);
            }
            _ => {}
        }
        self.listener.on_event(table, seat, event);
    }

    fn on_round_end(&mut self, table: &Table) {
        self.listener.on_round_end(table);
    }

    fn on_game_end(&mut self, table: &Table, winner: Option<Seat>) {
        self.listener.on_game_end(table, winner);
    }
}
