//! The best plan for a target, and its trial with real dice.

use super::full_odds::FullOdds;
use super::levels::NEGLIGIBLE;
use super::plan::GoalPlan;
use super::{play, solve};
use crate::craps::check::MONEY;
use crate::craps::{GoalAdvice, GoalError, GoalQuestion, TableError, check};
use crate::sim::{Estimate, Simulation, Trials};

/// The best plan for a target, and its chance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GoalAnswer {
    /// The chance to reach the target by the plan.
    pub chance: Estimate,
    /// The sessions that were simulated, if any.
    pub sessions: Option<u64>,
    pub(crate) plan: GoalPlan,
    /// The chances of pass with full odds, unless they are too much work.
    pub(crate) full_odds: Option<FullOdds>,
}

impl GoalAnswer {
    /// What to bet with this `cash`, unless the player has won or failed.
    pub fn advice(&self, cash: i64) -> Option<&GoalAdvice> {
        self.plan.at(cash)
    }
}

impl GoalQuestion {
    /// Finds the best plan, and plays it if given a `simulation`.
    ///
    /// # Errors
    ///
    /// If a number is out of range, no bet can be made, or the target is too
    /// many chips away.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<GoalAnswer, TableError> {
        self.check_ranges()?;
        self.check_least_bet()?;
        let too_large = || solve::refusal(self);
        let choices = solve::searchable(self).ok_or_else(too_large)?;
        let plan = GoalPlan::best(self, &choices);
        let exact = plan.at(self.bankroll).map(|advice| advice.chance);
        // Among chances as small as those that the search ignores, the plan may
        // not be the best.
        if exact.is_none_or(|chance| chance * f64::EPSILON < NEGLIGIBLE) {
            return Err(GoalError::Hopeless.into());
        }
        let full_odds = FullOdds::of(self);
        let run = simulation.map(|simulation| simulation.run(self.sessions));
        let tally = run.map(|run| play::simulate(self, &plan, &run));
        // Ctrl-C may come before any session has ended.
        let played = tally.filter(|tally| tally.sessions > 0);
        let observed = played
            .map(|tally| Trials::new(tally.sessions).share(tally.reached));
        let chance = Estimate::new(observed, exact);
        let sessions = tally.map(|tally| tally.sessions);
        Ok(GoalAnswer { chance, sessions, plan, full_odds })
    }

    fn check_ranges(&self) -> Result<(), TableError> {
        let Self { bankroll, target, chip, ref house, sessions } = *self;
        check::house(house)?;
        check::require(!house.dice.is_loaded(), "dice", "fair")?;
        check::within("bankroll", Some(bankroll), MONEY)?;
        check::within("target", Some(target), bankroll + 1..=*MONEY.end())?;
        check::within("chip", Some(chip), MONEY)?;
        check::require(sessions > 0, "sessions", "at least 1")
    }
}
