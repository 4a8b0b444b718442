//! A bankroll, a target and a table, and the best that can be done with them.

use super::chain::NEGLIGIBLE;
use super::line::LineChances;
use super::plan::Plan;
use super::{play, work};
use crate::craps::table::bet::Line;
use crate::craps::table::house::House;
use crate::sim::run::Run;
use crate::sim::{Estimate, Trials};
use crate::text::words::dollars;

/// How best to turn the bankroll into the target, which is above it.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub bankroll: i64,
    pub target: i64,
    /// Every stake is a multiple of this.
    pub chip: i64,
    pub house: House,
}

/// Why there is no plan.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GoalError {
    #[error("no bet in {} chips is within the table's limits.", dollars(*.0))]
    NoBet(i64),
    #[error("the bankroll does not cover the least bet, {}.", dollars(*.0))]
    Uncovered(i64),
    #[error("there are too many ways to bet in {} chips.", dollars(*chip))]
    TooLarge { chip: i64, larger_chip: Option<i64> },
    #[error("the target is too many bets away for any real chance.")]
    Hopeless,
}

/// The best plan, and how it does.
pub(crate) struct Answer {
    pub plan: Plan,
    pub chance: Estimate,
    /// The sessions played, if any were.
    pub sessions: Option<u64>,
}

impl Question {
    /// The chip, unless another is asked for.
    pub const USUAL_CHIP: i64 = 5;

    /// The table's minimum, rounded up to whole chips.
    pub fn least_bet(&self) -> i64 {
        (self.house.min + self.chip - 1) / self.chip * self.chip
    }

    /// Refuses a question in which not even one bet can be made.
    pub(super) fn check_least_bet(&self) -> Result<(), GoalError> {
        let least = self.least_bet();
        if self.house.max.is_some_and(|max| max < least) {
            Err(GoalError::NoBet(self.chip))
        } else if self.bankroll < least {
            Err(GoalError::Uncovered(least))
        } else {
            Ok(())
        }
    }

    /// The chance from some cash for a player who always makes the least bet
    /// on pass, with no odds.
    pub fn flat_chance(&self) -> impl Fn(i64) -> f64 {
        let pass = LineChances::of(Line::Pass, &self.house);
        let bet = self.least_bet();
        let target = self.target;
        move |cash| {
            pass.gamblers_ruin(cash / bet, (target - cash + bet - 1) / bet)
        }
    }

    /// Finds the best plan, and plays it if there is a `run`.
    pub fn answer(&self, run: Option<&Run>) -> Result<Answer, GoalError> {
        self.check_least_bet()?;
        let too_large = || GoalError::TooLarge {
            chip: self.chip,
            larger_chip: work::larger_chip(self),
        };
        let choices = work::searchable(self).ok_or_else(too_large)?;
        let plan = Plan::best(self, &choices);
        let exact = plan.at(self.bankroll).map(|advice| advice.chance);
        // Near the chances that the search ignores, it may not find the best.
        if exact.is_none_or(|chance| chance * f64::EPSILON < NEGLIGIBLE) {
            return Err(GoalError::Hopeless);
        }
        let tally = run.map(|run| play::simulate(self, &plan, run));
        let observed =
            tally.map(|tally| Trials::new(tally.sessions).share(tally.reached));
        Ok(Answer {
            plan,
            chance: Estimate::new(observed, exact),
            sessions: tally.map(|tally| tally.sessions),
        })
    }
}
