//! The bankroll's percentiles and mean over time, for the fan chart.

use super::StepCache;
use super::play::SessionMonitor;
use super::summary::PERCENTILES;
use crate::craps::{
    Bettor, SessionAnswer, SessionError, SessionQuestion, StakeNotes,
};
use crate::dice::SeededDice;
use crate::sim::run::Run;
use crate::sim::{Simulation, quantile};

const MOST_SESSIONS: u64 = 10_000;
/// After an interruption, a fan stops once it has played so many rolls.
const ROLLS_AFTER_INTERRUPT: u64 = 200_000;
/// The most points in time that a fan has.
const SAMPLES: u64 = 100;

/// The bankroll's percentiles and mean after so many rolls.
pub(crate) struct FanSlice {
    pub rolls: u64,
    pub percentiles: [i64; PERCENTILES.len()],
    pub mean: f64,
}

impl FanSlice {
    fn of(rolls: u64, bankroll: i64, mut profits: Vec<i64>) -> Self {
        profits.sort_unstable();
        let size = profits.len() as u64;
        let rank = |percent| quantile::rank(percent as f64 / 100.0, size);
        let at = |percent| bankroll + profits[rank(percent) as usize - 1];
        let sum: f64 = profits.iter().map(|&profit| profit as f64).sum();
        let mean = bankroll as f64 + sum / profits.len() as f64;
        Self { rolls, percentiles: PERCENTILES.map(at), mean }
    }
}

impl SessionQuestion {
    /// Each strategy's fan, from the sessions of an `answer`. They end at the
    /// limit of rolls, unless most sessions end long before it.
    pub(crate) fn fans(
        &self,
        simulation: &Simulation,
        answer: &SessionAnswer,
    ) -> Result<Vec<Vec<FanSlice>>, SessionError> {
        /// So many times the mean length leaves few sessions unfinished.
        const LENGTHS: f64 = 2.5;
        let means = answer.summaries.iter().filter_map(|s| s.mean_rolls);
        let longest = means.fold(1.0, f64::max);
        let horizon = self.plan.cap_rolls((LENGTHS * longest) as u64);
        let run = simulation.run(answer.sessions.unwrap_or(self.sessions));
        let fan = |player| fan(player, &run, horizon);
        self.players()?.iter().map(fan).collect()
    }
}

/// Plays the first sessions of a `run` again, up to roll `horizon`. A session
/// that has ended keeps its final bankroll.
fn fan(
    player: &Bettor,
    run: &Run,
    horizon: u64,
) -> Result<Vec<FanSlice>, SessionError> {
    let every = horizon.div_ceil(SAMPLES).max(1);
    let samples = horizon.div_ceil(every).max(1) as usize;
    let mut columns = vec![Vec::new(); samples];
    let mut cache = StepCache::sharing(player, 1, 1);
    for number in 0..run.count.min(MOST_SESSIONS) {
        if run.watcher.interrupted() && number * horizon > ROLLS_AFTER_INTERRUPT
        {
            break;
        }
        let mut profits = Vec::with_capacity(samples);
        let on_profit = &mut |rolls, profit| {
            profits.truncate((rolls / every) as usize - 1);
            profits.push(profit);
            profits.len() < samples
        };
        let stake_notes = &mut StakeNotes::default();
        let monitor = &mut SessionMonitor { every, on_profit, stake_notes };
        let dice = SeededDice::stream(run.seed, number);
        if let Some(ended) = cache.play(dice, monitor)? {
            profits.resize(samples, ended.profit);
        }
        for (column, profit) in columns.iter_mut().zip(profits) {
            column.push(profit);
        }
    }
    let mut slices = vec![FanSlice::of(0, player.bankroll, vec![0])];
    for (column, sample) in columns.into_iter().zip(1..) {
        slices.push(FanSlice::of(sample * every, player.bankroll, column));
    }
    Ok(slices)
}
