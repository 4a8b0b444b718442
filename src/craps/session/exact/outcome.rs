//! The exact figures of a whole session, and the steps that both solvers take.

use crate::craps::session::cache::SOLVED_STATES;
use crate::craps::session::{BetEffect, Result, SessionPosition, StepCache};
use crate::craps::{Bettor, Ending, StakeNotes};

/// A solver stops when the share of unended sessions is below this.
pub(super) const UNENDED: f64 = 1e-18;

pub(super) struct SessionSolution<'a> {
    pub cache: StepCache<'a>,
    pub outcome: ExactOutcome,
    pub stake_notes: StakeNotes,
}

impl<'a> SessionSolution<'a> {
    pub fn new(player: &'a Bettor<'a>) -> Self {
        let room = player.strategy.affordable(SOLVED_STATES);
        let cache = StepCache::new(player, room);
        let (outcome, stake_notes) = Default::default();
        Self { cache, outcome, stake_notes }
    }

    /// Takes `SessionPosition::bet_or_stop` on the cache.
    pub fn bet_or_stop(
        &mut self,
        at: &mut SessionPosition<u32>,
        limit: Option<Ending>,
    ) -> Result<BetEffect> {
        at.bet_or_stop(&mut self.cache, limit, &mut self.stake_notes)
    }

    pub fn ended(
        &mut self,
        at: SessionPosition<u32>,
    ) -> Result<Option<ExactOutcome>> {
        let ending = at.ending(&mut self.cache)?;
        let dollars = at.profit as f64;
        let player = self.cache.player;
        let cash = (player.bankroll + at.profit) as f64;
        Ok(ending.map(|ending| ExactOutcome {
            profit: dollars,
            squared_profit: dollars * dollars,
            ruined_cash: if ending == Ending::Ruined { cash } else { 0.0 },
            ahead: (at.profit > 0).into(),
            endings: Ending::ALL.map(|each| (each == ending).into()),
            goal_kept: player.plan.meets_goal(at.profit).into(),
            ..ExactOutcome::default()
        }))
    }
}

/// Means and chances over all sessions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ExactOutcome {
    pub profit: f64,
    squared_profit: f64,
    /// The mean cash left, where only the sessions that end in ruin have any.
    ruined_cash: f64,
    pub ahead: f64,
    /// The chance of each ending, in the order of `Ending::ALL`.
    pub endings: [f64; Ending::ALL.len()],
    /// The chance to be ruined before the plan would end the session.
    pub halted: f64,
    /// The chance to leave with the win goal; 0 without one.
    pub goal_kept: f64,
    pub rolls: f64,
    pub wagered: f64,
}

impl ExactOutcome {
    pub fn add(&mut self, other: Self, chance: f64) {
        self.profit += chance * other.profit;
        self.squared_profit += chance * other.squared_profit;
        self.ruined_cash += chance * other.ruined_cash;
        self.ahead += chance * other.ahead;
        for (own, other) in self.endings.iter_mut().zip(other.endings) {
            *own += chance * other;
        }
        self.halted += chance * other.halted;
        self.goal_kept += chance * other.goal_kept;
        self.rolls += chance * other.rolls;
        self.wagered += chance * other.wagered;
    }

    /// The outcome with no chance rounded past 1, nor a sure ending below it.
    pub fn capped(self) -> Self {
        let total: f64 = self.endings.iter().sum();
        let cap = |chance: f64| (chance / total).min(1.0);
        Self {
            ahead: cap(self.ahead),
            endings: self.endings.map(cap),
            halted: cap(self.halted),
            goal_kept: cap(self.goal_kept),
            ..self
        }
    }

    pub fn chance(&self, ending: Ending) -> f64 {
        self.endings[ending as usize]
    }

    pub fn cash_at_ruin(&self) -> Option<f64> {
        let chance = self.chance(Ending::Ruined);
        (chance > 0.0).then(|| self.ruined_cash / chance)
    }

    pub fn deviation(&self) -> f64 {
        (self.squared_profit - self.profit * self.profit).max(0.0).sqrt()
    }
}
