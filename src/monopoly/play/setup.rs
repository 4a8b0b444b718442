//! One game of a run: seating its players, and counting what happens.

use super::counts::PlayedGame;
use super::question::PlayQuestion;
use crate::monopoly::game::{
    Board, Event, Game, Lineup, Listener, SeatDice, Table,
};
use crate::monopoly::ids::{ByGroup, Seat};
use crate::text::Result;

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
    pub fn play(
        &self,
        number: u64,
        listener: &mut (impl Listener + ?Sized),
    ) -> PlayedGame {
        let style_in = |seat| self.question.player_in(seat, number);
        let first_owners = vec![None; self.question.rules.groups.len()].into();
        let game = Game::new(
            self.opening.clone(),
            SeatDice::new(self.seed, number, self.opening.seats.len()),
            Counter { listener, rolls: 0, first_owners },
        );
        let (game, winner) = self.lineup.play(game, style_in);
        PlayedGame {
            winner,
            is_at_limit: !game.table().is_over(),
            rounds: game.table().round as usize,
            rolls: game.listener.rolls,
            first_owners: game.listener.first_owners,
        }
    }
}

/// Counts what `PlayedGame` needs, and passes every event on to a `listener`.
struct Counter<'a, L: ?Sized> {
    listener: &'a mut L,
    rolls: u64,
    first_owners: ByGroup<Option<Seat>>,
}

impl<L: Listener + ?Sized> Listener for Counter<'_, L> {
    #[inline(always)]
    fn on_event(&mut self, table: &Table, seat: Seat, event: Event) {
        match event {
            Event::Roll(..) => self.rolls += 1,
            // A group that comes with or after a bankruptcy follows success.
            Event::Complete { group }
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
