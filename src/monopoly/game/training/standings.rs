//! The tables at which an expert's strength is measured.

use std::path::Path;
use std::sync::Arc;

use crate::monopoly::game::expert::network::Network;
use crate::monopoly::game::{Board, Game, Lineup, SeatDice, Table};
use crate::monopoly::ids::Seat;
use crate::monopoly::limits::USUAL_ROUNDS;
use crate::monopoly::players::Style;
use crate::monopoly::rules::built_in;
use crate::sim::Simulation;
use crate::text::Result;

/// The games that a thread plays at a time.
const BLOCK: u64 = 20;

/// One player against some like rivals, by the official rules.
#[derive(Clone, Copy)]
pub(in crate::monopoly::game) struct Match {
    pub player: &'static str,
    pub rivals: (usize, &'static str),
    /// The round after which the richest wins, if there is one.
    pub rounds: Option<u64>,
    pub has_trades: bool,
}

impl Match {
    /// An expert against so many traders, to the end.
    pub const fn against_traders(count: usize) -> Self {
        Self {
            player: "expert",
            rivals: (count, "trader"),
            rounds: None,
            has_trades: true,
        }
    }

    /// The same with no trades, where the richest wins after so many `rounds`.
    pub const fn timed(count: usize, rounds: u64) -> Self {
        Self {
            rounds: Some(rounds),
            has_trades: false,
            ..Self::against_traders(count)
        }
    }

    /// The tables that training reports, for timed games or for the others.
    pub fn all(are_timed: bool) -> Vec<Self> {
        const ROUNDS: [u64; 4] = [20, 40, 60, 80];
        let usual = Self::against_traders(3);
        if !are_timed {
            let outnumbered =
                Self { player: "trader", rivals: (3, "expert"), ..usual };
            return vec![usual, Self::against_traders(1), outnumbered];
        }
        let simple =
            Self { rivals: (3, "simple"), rounds: Some(ROUNDS[1]), ..usual };
        let timed =
            [3, 1].map(|count| ROUNDS.map(|rounds| Self::timed(count, rounds)));
        [timed.as_flattened(), &[simple]].concat()
    }

    pub fn in_words(self) -> String {
        let Self { player, rivals: (count, rival), .. } = self;
        let trades = if self.has_trades { "" } else { ", no trades" };
        let rounds = self.rounds.map(|rounds| format!(", {rounds} rounds"));
        format!(
            "{player} against {count} {rival}{trades}{}",
            rounds.unwrap_or_default()
        )
    }

    /// The share of so many `games` that the player wins, from each seat in
    /// turn. Experts use the `network`, or else the built-in one.
    pub fn share_won(
        self,
        network: Option<&Arc<Network>>,
        simulation: &Simulation,
        games: u64,
    ) -> Result<f64> {
        let mut rules = built_in::load(Path::new("official"))?;
        rules.house.no_trades = !self.has_trades;
        rules.house.richest_wins = self.rounds.is_some();
        let board = Board::new(&rules)?;
        let styles =
            [Style::built_in(self.player)?, Style::built_in(self.rivals.1)?];
        let mut lineup = Lineup::new(&board, styles.iter().collect())?;
        network.inspect(|network| lineup.set_network(network));
        let cash = vec![rules.start_cash(); 1 + self.rivals.0];
        let table =
            Table::new(&board, &cash, self.rounds.unwrap_or(USUAL_ROUNDS));
        let is_won = |&number: &u64| {
            let own = Seat(number as usize % cash.len());
            let dice = SeatDice::new(simulation.seed, number, cash.len());
            let game = Game::new(table.clone(), dice, ());
            lineup.play(game, |seat| usize::from(seat != own)).1 == Some(own)
        };
        let (run, mut wins) = (simulation.run(games), 0);
        run.blocks(
            || |block| run.span(block, BLOCK).filter(is_won).count(),
            |block, won| {
                wins += won;
                run.span(block, BLOCK).end
            },
        );
        Ok(wins as f64 / games as f64)
    }
}
