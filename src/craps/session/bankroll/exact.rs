//! The exact chance that each bankroll makes every bet, worked back from the
//! last roll for all bankrolls at once.
//!
//! Only so many levels of money are followed. A player past the top is taken
//! once to be safe, and once to be no better off than at the top. The truth
//! lies between, and the levels are doubled until both give one answer.
//!
//! This stands beside the general chain since it is 3 to 6 times as fast as a
//! `Chain` of the same states and levels, for `pass-odds`, `iron-cross` and
//! `three-point-molly`, and keeps no list of each level's moves.

use crate::craps::session::exact::long_run::FundedState;
use crate::sim::chain::Budget;
use crate::sim::integers::common_step;

const FIRST_LEVELS: usize = 64;
/// The chances that may be held, for all states and levels.
const CELLS: usize = 2_000_000;
/// A chance this close to a share is taken to meet it.
const ROUNDING: f64 = 1e-12;

/// Bounds on the chance to make every bet, by bankroll.
#[derive(Clone, Debug)]
pub(crate) struct SurvivalBounds {
    step: i64,
    low: Vec<f64>,
    high: Vec<f64>,
}

impl SurvivalBounds {
    /// The bounds for so many `rolls`, close enough to settle the bankroll
    /// for this `share` if the work allows.
    pub(super) fn of(
        states: &[FundedState],
        rolls: u64,
        share: f64,
    ) -> Option<Self> {
        let moves = || states.iter().flat_map(|state| &state.moves);
        let needs = states.iter().map(|state| state.need);
        let amounts = needs.chain(moves().map(|roll| roll.1.abs()));
        let step = common_step([0].into_iter().chain(amounts)).max(1) as i64;
        let mut levels = FIRST_LEVELS;
        let mut budget = Budget::new();
        let mut found: Option<Self> = None;
        while found.as_ref().is_none_or(|found| found.least(share).is_none()) {
            let each_roll = 2 * (levels * moves().count()) as u64;
            let spent = budget.spend(rolls.saturating_mul(each_roll));
            if spent.is_err() || levels * states.len() > CELLS {
                break;
            }
            let solver = BackwardSolver { states, step, levels };
            let low = solver.solve(rolls, |top| top);
            let high = solver.solve(rolls, |_| 1.0);
            found = Some(Self { step, low, high });
            levels *= 2;
        }
        found
    }

    /// The least bankroll for this `share` of sessions, if the bounds agree.
    pub(super) fn least(&self, share: f64) -> Option<i64> {
        let level = |chances: &[f64]| {
            chances.iter().position(|&chance| chance >= share - ROUNDING)
        };
        let level =
            level(&self.low).filter(|&n| level(&self.high) == Some(n))?;
        Some(level as i64 * self.step)
    }

    /// Each bankroll and its chance, as far as the bounds agree to a tenth
    /// of a percent.
    pub fn chances(&self) -> impl Iterator<Item = (i64, f64)> {
        const AGREED: f64 = 1e-3;
        let bounds = self.low.iter().zip(&self.high);
        let agreed = bounds.take_while(|(low, high)| *high - *low < AGREED);
        agreed.zip(0..).map(|((&low, _), level)| (level * self.step, low))
    }
}

struct BackwardSolver<'a> {
    states: &'a [FundedState],
    step: i64,
    levels: usize,
}

impl BackwardSolver<'_> {
    /// The chance at each level before the first roll. `past_top` gives the
    /// chance above all the levels from that at the highest.
    fn solve(&self, rolls: u64, past_top: fn(f64) -> f64) -> Vec<f64> {
        let mut later = vec![vec![1.0; self.levels]; self.states.len()];
        let mut earlier = later.clone();
        for _ in 0..rolls {
            for (state, chances) in self.states.iter().zip(&mut earlier) {
                chances.fill(0.0);
                let funded = self.clamped(state.need / self.step);
                for &(to, gain, chance) in &state.moves {
                    let after = &later[to];
                    let past = past_top(after[self.levels - 1]);
                    let chances = &mut chances[funded..];
                    self.add(chances, (gain, chance), after, past);
                }
            }
            std::mem::swap(&mut earlier, &mut later);
        }
        later.swap_remove(0)
    }

    /// Adds one roll's part to the `chances` of the highest levels. A funded
    /// player cannot lose more than they have, so no level falls below 0.
    fn add(
        &self,
        chances: &mut [f64],
        (gain, share): (i64, f64),
        after: &[f64],
        past: f64,
    ) {
        let first = (self.levels - chances.len()) as i64;
        let start = self.clamped(first + gain / self.step);
        let within = chances.len().min(self.levels - start);
        let (near, far) = chances.split_at_mut(within);
        for (chance, later) in near.iter_mut().zip(&after[start..]) {
            *chance += share * later;
        }
        for chance in far {
            *chance += share * past;
        }
    }

    fn clamped(&self, level: i64) -> usize {
        level.clamp(0, self.levels as i64) as usize
    }
}
