//! The exact figures of a whole session.

use crate::craps::session::{Ending, Plan};
use crate::craps::strategy::stake_notes::StakeNotes;

/// A sum is done when this little has yet to end.
pub(super) const UNENDED: f64 = 1e-18;

/// What a solver found.
pub(super) struct SolvedSession {
    pub outcome: ExactOutcome,
    /// Whether some session falls short of a bet, and yet plays on.
    pub played_short: bool,
    pub stake_notes: StakeNotes,
}

/// Means and chances over all sessions.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExactOutcome {
    pub profit: f64,
    squared_profit: f64,
    /// The mean profit, where only the sessions that end in ruin have any.
    ruined_profit: f64,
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
    /// The outcome of a session that is sure to end so, with no more rolls.
    pub fn ended(plan: &Plan, profit: i64, ending: Ending) -> Self {
        let dollars = profit as f64;
        Self {
            profit: dollars,
            squared_profit: dollars * dollars,
            ruined_profit: if ending == Ending::Ruined { dollars } else { 0.0 },
            ahead: (profit > 0).into(),
            endings: Ending::ALL.map(|each| (each == ending).into()),
            goal_kept: plan.meets_goal(profit).into(),
            ..Self::default()
        }
    }

    /// Adds another outcome, which has this `chance`.
    pub fn add(&mut self, other: Self, chance: f64) {
        self.profit += chance * other.profit;
        self.squared_profit += chance * other.squared_profit;
        self.ruined_profit += chance * other.ruined_profit;
        self.ahead += chance * other.ahead;
        for (own, other) in self.endings.iter_mut().zip(other.endings) {
            *own += chance * other;
        }
        self.halted += chance * other.halted;
        self.goal_kept += chance * other.goal_kept;
        self.rolls += chance * other.rolls;
        self.wagered += chance * other.wagered;
    }

    /// The outcome with no chance rounded past 1.
    pub fn capped(self) -> Self {
        Self {
            ahead: self.ahead.min(1.0),
            endings: self.endings.map(|chance| chance.min(1.0)),
            halted: self.halted.min(1.0),
            goal_kept: self.goal_kept.min(1.0),
            ..self
        }
    }

    /// The chance to end in one way.
    pub fn chance(&self, ending: Ending) -> f64 {
        self.endings[ending as usize]
    }

    /// The mean profit of the sessions that end in ruin, if any do.
    pub fn profit_when_ruined(&self) -> Option<f64> {
        let chance = self.chance(Ending::Ruined);
        (chance > 0.0).then(|| self.ruined_profit / chance)
    }

    /// The standard deviation of the profit.
    pub fn deviation(&self) -> f64 {
        (self.squared_profit - self.profit * self.profit).max(0.0).sqrt()
    }
}
