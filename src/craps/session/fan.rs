//! The bankroll's percentiles and mean over time, for the fan chart.

use super::Plan;
use super::engine::Result;
use super::play::{EngineKind, Monitor, SessionRunner};
use super::summary::{PERCENTILES, SessionSummary};
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::Bettor;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::dice::SeededDice;
use crate::sim::quantile;
use crate::sim::run::Run;

/// The fan is drawn from at most this many sessions.
const SESSIONS: u64 = 10_000;
/// After an interruption, it stops once it has played so many rolls.
const ROLLS_AFTER_INTERRUPT: u64 = 200_000;
/// The most times that it samples a session.
const SAMPLES: u64 = 100;

/// The sessions' bankrolls after some rolls.
pub(crate) struct Slice {
    /// The rolls so far.
    pub rolls: u64,
    /// The bankroll at each of the summary's percentiles.
    pub percentiles: [i64; PERCENTILES.len()],
    /// The mean bankroll.
    pub mean: f64,
}

impl Slice {
    /// The slice of some `profits`, of which there is at least one.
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

/// The roll up to which fans are worth drawing: the limit, unless most
/// sessions end long before it.
pub(crate) fn horizon(plan: &Plan, summaries: &[SessionSummary]) -> u64 {
    /// So many times the mean length leaves few sessions unfinished.
    const LENGTHS: f64 = 2.5;
    let means = summaries.iter().filter_map(|summary| summary.mean_rolls);
    plan.cap_rolls((LENGTHS * means.fold(1.0, f64::max)) as u64)
}

/// Plays the first sessions of a `run` again, up to roll `horizon`. One that
/// has ended keeps its final bankroll.
pub(crate) fn fan(
    player: &Bettor,
    plan: &Plan,
    run: &Run,
    horizon: u64,
) -> Result<Vec<Slice>, SessionError> {
    let every = horizon.div_ceil(SAMPLES).max(1);
    let samples = horizon.div_ceil(every).max(1) as usize;
    let mut columns = vec![Vec::new(); samples];
    let mut runner = SessionRunner::new(player, plan, 1, 1);
    for number in 0..run.count.min(SESSIONS) {
        if run.watcher.interrupted() && number * horizon > ROLLS_AFTER_INTERRUPT
        {
            break;
        }
        let dice = SeededDice::stream(run.seed, number);
        let profits = runner.with_fastest_engine(|runner, kind| {
            sample_profits(runner, &dice, kind, every, samples)
        })?;
        for (column, profit) in columns.iter_mut().zip(profits) {
            column.push(profit);
        }
    }
    let mut slices = vec![Slice::of(0, player.bankroll, vec![0])];
    for (column, sample) in columns.into_iter().zip(1..) {
        slices.push(Slice::of(sample * every, player.bankroll, column));
    }
    Ok(slices)
}

/// One session's profit at so many `samples`, `every` so many rolls.
fn sample_profits(
    runner: &mut SessionRunner,
    dice: &SeededDice,
    kind: EngineKind,
    every: u64,
    samples: usize,
) -> Result<Vec<i64>> {
    let mut profits = Vec::with_capacity(samples);
    let on_profit = &mut |profit| {
        profits.push(profit);
        profits.len() < samples
    };
    let monitor = &mut Monitor {
        every,
        on_profit,
        stake_notes: &mut StakeNotes::default(),
    };
    let session = runner.play_on(dice.clone(), kind, monitor)?;
    profits.resize(samples, session.unwrap_or_default().profit);
    Ok(profits)
}
