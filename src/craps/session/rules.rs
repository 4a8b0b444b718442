//! When a session stops, what then comes down, and what counts as ruin.
//!
//! Play, replay, the bankroll and both exact solvers all take this one step.
//! A session bets and rolls until it stops. Then it takes down what it may,
//! rolls the rest out, and ends.

use super::{BetEffect, Engine, Result};
use crate::craps::table::TakeDown;
use crate::craps::{Ending, StakeNotes};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct SessionPosition<State> {
    /// The chips on the table and the strategy's memory, as an engine has them.
    pub state: State,
    pub profit: i64,
    pub peak: i64,
    /// Why the player makes no more bets, once that is so.
    pub stopped: Option<Ending>,
}

impl<State> SessionPosition<State> {
    pub fn new(state: State) -> Self {
        Self { state, profit: 0, peak: 0, stopped: None }
    }

    pub fn gain(&mut self, dollars: i64) {
        self.profit += dollars;
        self.peak = self.peak.max(self.profit);
    }

    /// Makes the next bets, or stops and takes bets down. `time_is_up` is the
    /// ending that the session's length calls for, if any.
    #[inline]
    pub fn bet_or_stop(
        &mut self,
        engine: &mut impl Engine<State = State>,
        time_is_up: Option<Ending>,
        notes: &mut StakeNotes,
    ) -> Result<BetEffect> {
        engine.player().check_profit(self.profit)?;
        if self.stopped.is_some() {
            return Ok(BetEffect::default());
        }
        let Self { state, profit, peak, .. } = self;
        let in_hand = *profit - engine.tied_up(state);
        let goal = engine.player().plan.goal_met_by(in_hand);
        self.stopped = goal.or(time_is_up);
        if self.stopped.is_none() && engine.leaves(state, *profit, *peak)? {
            self.stopped = Some(Ending::Left);
        }
        let change = match (self.stopped, goal) {
            (None, _) => engine.bet(state, *profit, Some(notes))?,
            // To leave with the goal, no chip may stay at risk that need not.
            (_, Some(_)) => engine.take_down(state, TakeDown::AllThatMay)?,
            (_, None) => engine.take_down(state, TakeDown::AllButTheLine)?,
        };
        self.profit += change.gain;
        self.stopped = self.stopped.or(change.halt);
        Ok(change)
    }

    /// Whether the session has stopped, and has nothing left to roll for.
    #[inline]
    pub fn is_over(&self, engine: &impl Engine<State = State>) -> bool {
        self.stopped.is_some_and(|ending| {
            ending == Ending::Ruined || engine.table_is_empty(&self.state)
        })
    }

    /// How the session has ended, if it is over. The last rolls may have won
    /// the goal, or left too little for another bet.
    #[inline]
    pub fn ending(
        &self,
        engine: &mut impl Engine<State = State>,
    ) -> Result<Option<Ending>> {
        if !self.is_over(engine) {
            return Ok(None);
        }
        engine.player().check_profit(self.profit)?;
        if let Some(goal) = engine.player().plan.goal_met_by(self.profit) {
            return Ok(Some(goal));
        }
        let is_ruined = engine.is_ruined(&self.state, self.profit)?;
        Ok(is_ruined.then_some(Ending::Ruined).or(self.stopped))
    }
}
