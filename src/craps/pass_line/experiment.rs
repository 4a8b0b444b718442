//! The chance of winning a game, as `--repeat` and the running chart follow it.

use std::convert::Infallible;

use super::rules::{GameOdds, PassLineRules};
use super::simulate::{
    FEW_GAMES, PlainGame, play_fast, play_reference, play_seeded,
};
use super::totals::{GameFigures, GameRecord, GameTotals};
use crate::craps::Outcome;
use crate::craps::profit_path::ProfitPath;
use crate::sim::experiment::{Experiment, Milestones};
use crate::sim::{Estimate, Simulation};

/// At most this many games are followed one by one, for a chart.
const OPENING_GAMES: u64 = 1 << 19;

pub(crate) struct WinExperiment<'a> {
    pub rules: &'a PassLineRules,
    pub odds: &'a GameOdds,
    pub games: u64,
}

impl WinExperiment<'_> {
    pub fn profit_path(&self, simulation: &Simulation) -> ProfitPath {
        play_seeded(self.rules, simulation, self.games, OPENING_GAMES).path
    }
}

impl Experiment for WinExperiment<'_> {
    fn estimate(&self, simulation: &Simulation) -> Estimate {
        let record = play_seeded(self.rules, simulation, self.games, FEW_GAMES);
        GameFigures::new(Some(&record.totals), self.odds).win
    }

    fn running(&self, simulation: &Simulation) -> Milestones {
        let mut opening = Milestones::default();
        let mut wins = 0_u64;
        let run = simulation.run(self.games.min(OPENING_GAMES));
        let observer = &mut |game: &PlainGame| {
            wins += u64::from(game.outcome == Some(Outcome::Win));
            opening.record(game.number, || wins as f64 / game.number as f64);
            Ok::<_, Infallible>(())
        };
        let Ok(_) = play_reference(self.rules, &run, observer);
        let share =
            |totals: &GameTotals| totals.wins as f64 / totals.games() as f64;
        let mut later = Milestones::default();
        let run = simulation.run(self.games);
        let GameRecord { totals, .. } =
            play_fast(self.rules, &run, simulation.vectors, &mut |so_far| {
                later.record(so_far.games(), || share(so_far));
            });
        opening.continued(later, (totals.games(), share(&totals)))
    }

    fn deviation(&self) -> Option<f64> {
        let win = self.odds.win.to_f64().value();
        Some((win * (1.0 - win)).sqrt())
    }
}
