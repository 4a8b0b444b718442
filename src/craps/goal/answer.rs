//! The answer to a question: the best plan, and its trial with real dice.

use super::full_odds::FullOdds;
use super::levels::NEGLIGIBLE;
use super::plan::GoalPlan;
use super::question::{GoalError, GoalQuestion};
use super::{play, solve};
use crate::sim::run::Run;
use crate::sim::{Estimate, Trials};

/// The best plan, and how it does.
#[non_exhaustive]
pub(crate) struct GoalAnswer {
    /// What to bet with each amount of cash.
    pub plan: GoalPlan,
    /// The chance to reach the target by it.
    pub chance: Estimate,
    /// The chances of pass with full odds, unless they are too much work.
    pub full_odds: Option<FullOdds>,
    /// The sessions played, if any were asked for. Ctrl-C may leave it at 0.
    pub sessions: Option<u64>,
}

impl GoalQuestion {
    /// Finds the best plan, and plays it if there is a `run`.
    pub fn answer(&self, run: Option<&Run>) -> Result<GoalAnswer, GoalError> {
        self.check_least_bet()?;
        let too_large = || solve::refusal(self);
        let choices = solve::searchable(self).ok_or_else(too_large)?;
        let plan = GoalPlan::best(self, &choices);
        let exact = plan.at(self.bankroll).map(|advice| advice.chance);
        // Near the chances that the search ignores, it may not find the best.
        if exact.is_none_or(|chance| chance * f64::EPSILON < NEGLIGIBLE) {
            return Err(GoalError::Hopeless);
        }
        let full_odds = FullOdds::of(self);
        let tally = run.map(|run| play::simulate(self, &plan, run));
        let played = tally.filter(|tally| tally.sessions > 0);
        let observed = played
            .map(|tally| Trials::new(tally.sessions).share(tally.reached));
        Ok(GoalAnswer {
            plan,
            chance: Estimate::new(observed, exact),
            full_odds,
            sessions: tally.map(|tally| tally.sessions),
        })
    }
}
