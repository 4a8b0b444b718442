//! The bankroll's percentiles over time, for the fan chart.

use super::Result;
use super::compare::{SessionRunner, Way};
use super::summary::{PERCENTILES, SessionSummary, nearest_rank};
use super::{Plan, Watch};
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::Player;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::dice::SeededDice;

/// The fan is drawn from at most this many sessions.
const SESSIONS: u64 = 10_000;
/// The moments at which it looks, at most.
const MOMENTS: u64 = 100;

/// A number of rolls, and the bankroll's percentiles after them.
pub(crate) type Slice = (u64, [i64; PERCENTILES.len()]);

/// The roll up to which fans are worth drawing: the limit, unless most
/// sessions end long before it.
pub(crate) fn horizon(plan: &Plan, summaries: &[SessionSummary]) -> u64 {
    /// So many times the mean length leaves few sessions unfinished.
    const LENGTHS: f64 = 2.5;
    let means = summaries.iter().filter_map(|summary| summary.mean_rolls);
    plan.rolls.min((LENGTHS * means.fold(1.0, f64::max)) as u64)
}

/// Plays the first `sessions` of a seed again, up to roll `horizon`. One
/// that has ended keeps its final bankroll.
pub(crate) fn fan(
    player: Player,
    plan: &Plan,
    (seed, sessions): (u64, u64),
    horizon: u64,
) -> Result<Vec<Slice>, SessionError> {
    let every = horizon.div_ceil(MOMENTS).max(1);
    let moments = horizon.div_ceil(every).max(1) as usize;
    let mut columns = vec![Vec::new(); moments];
    let mut dealer = SessionRunner::new(player, plan, 1);
    for number in 0..sessions.min(SESSIONS) {
        let dice = SeededDice::stream(seed, number);
        let profits = dealer.quickest(|dealer, way| {
            follow(dealer, &dice, way, (every, moments))
        })?;
        columns.iter_mut().zip(profits).for_each(|(column, p)| column.push(p));
    }
    let mut slices = vec![(0, PERCENTILES.map(|_| player.bankroll))];
    for (mut column, moment) in columns.into_iter().zip(1..) {
        column.sort_unstable();
        let rank = |percent| nearest_rank(percent, column.len() as u64);
        let bankroll = |p| player.bankroll + column[rank(p) as usize - 1];
        slices.push((moment * every, PERCENTILES.map(bankroll)));
    }
    Ok(slices)
}

/// One session's profit at so many `moments`, `every` so many rolls.
fn follow(
    dealer: &mut SessionRunner,
    dice: &SeededDice,
    way: Way,
    (every, moments): (u64, usize),
) -> Result<Vec<i64>> {
    let mut profits = Vec::with_capacity(moments);
    let hear = &mut |profit| {
        profits.push(profit);
        profits.len() < moments
    };
    let watch =
        &mut Watch { every, hear, stake_notes: &mut StakeNotes::default() };
    let session = dealer.deal(dice.clone(), way, watch)?;
    profits.resize(moments, session.unwrap_or_default().profit);
    Ok(profits)
}
