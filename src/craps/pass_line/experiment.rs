//! The experiments on the chance of winning a game.

use std::convert::Infallible;

use super::rules::{GameOdds, Rules};
use super::simulate::{Played, play_fast, play_fast_by_lane, play_reference};
use super::totals::{Figures, GameTotals, Record};
use crate::craps::Outcome;
use crate::craps::profit_path::ProfitPath;
use crate::sim::experiment::{Experiment, Milestones};
use crate::sim::run::ignore;
use crate::sim::{Estimate, Simulation};

/// Fewer games than this are quicker one by one than as a whole block.
const FEW_GAMES: u64 = 4096;
/// The games that are followed one by one, at most.
const OPENING_GAMES: u64 = 1 << 19;

/// Runs of so many games under some rules.
pub(crate) struct WinExperiment<'a> {
    /// The totals that win and lose.
    pub rules: &'a Rules,
    /// The exact odds under those.
    pub odds: &'a GameOdds,
    /// The games in each run.
    pub games: u64,
}

impl WinExperiment<'_> {
    /// The profit through one run, finely enough to draw.
    pub fn profit_path(&self, simulation: &Simulation) -> ProfitPath {
        self.play(simulation, OPENING_GAMES).path
    }

    /// Plays a run: game by game if it has no more than `few`.
    fn play(&self, simulation: &Simulation, few: u64) -> Record {
        let run = simulation.run(self.games);
        if self.games > few {
            return play_fast(self.rules, &run, simulation.vectors);
        }
        let Ok(record) = play_reference(self.rules, &run, &mut |g| ignore(g));
        record
    }
}

impl Experiment for WinExperiment<'_> {
    fn estimate(&self, simulation: &Simulation) -> Estimate {
        let record = self.play(simulation, FEW_GAMES);
        Figures::new(Some(&record.totals), self.odds).win
    }

    fn running(&self, simulation: &Simulation) -> Milestones {
        let mut opening = Milestones::default();
        let mut wins = 0_u64;
        let run = simulation.run(self.games.min(OPENING_GAMES));
        let Ok(_) = play_reference(self.rules, &run, &mut |game: &Played| {
            wins += u64::from(game.outcome == Some(Outcome::Win));
            opening.record(game.number, || wins as f64 / game.number as f64);
            Ok::<_, Infallible>(())
        });
        let share =
            |totals: &GameTotals| totals.wins as f64 / totals.games() as f64;
        let mut later = Milestones::default();
        let run = simulation.run(self.games);
        let Record { totals, .. } =
            play_fast_by_lane(self.rules, &run, simulation.vectors, |so_far| {
                later.record(so_far.games(), || share(so_far));
            });
        opening.continued(later, (totals.games(), share(&totals)))
    }

    fn deviation(&self) -> Option<f64> {
        let win = self.odds.win.to_f64().value();
        Some((win * (1.0 - win)).sqrt())
    }
}
