//! The question of how best to reach a target, and its answer.

use super::full_odds::FullOdds;
use super::levels::NEGLIGIBLE;
use super::plan::GoalPlan;
use super::{play, solve};
use crate::craps::check::MONEY;
use crate::craps::{GoalAdvice, House, TableError, check};
use crate::sim::{Estimate, Simulation, Trials};
use crate::text::dollars;

/// Which betting is likeliest to turn a bankroll into a target?
///
/// The player makes one pass or don't pass bet at a time, with odds.
///
/// ```
/// use dicesim::craps::{GoalQuestion, House};
///
/// // One bet of $5 with no odds. Don't pass wins 949 of 1,925 decisions.
/// let house = House { odds: Some(0), ..House::default() };
/// let question =
///     GoalQuestion { bankroll: 5, target: 10, chip: 5, house, sessions: 100 };
/// let answer = question.answer(None)?;
/// assert_eq!(answer.advice(5).unwrap().bet(), "dont pass");
/// assert!((answer.chance.exact.unwrap() - 949.0 / 1925.0).abs() < 1e-12);
/// # Ok::<(), dicesim::craps::TableError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GoalQuestion {
    /// The dollars to start with.
    pub bankroll: i64,
    /// The dollars to leave with, in all.
    pub target: i64,
    /// Every stake is a multiple of this.
    pub chip: i64,
    /// The table's rules. Its dice must be fair.
    pub house: House,
    /// How many sessions to simulate with the plan.
    pub sessions: u64,
}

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

/// Why there is no plan.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GoalError {
    /// No multiple of this chip is within the limits.
    #[error("no bet in {} chips is within the table's limits.", dollars(*.0))]
    NoBet(i64),
    /// The bankroll is less than this least bet.
    #[error("the bankroll does not cover the least bet, {}.", dollars(*.0))]
    Uncovered(i64),
    /// There are too many ways to bet.
    #[error("the target is too many {} chips away to search.", dollars(*chip))]
    TooManyChips {
        /// The chip that was asked for.
        chip: i64,
        /// A chip with which there is a plan, if any.
        better_chip: Option<i64>,
    },
    /// Rounded payouts make too many amounts of cash.
    #[error(
        "odds in {} chips are not paid in full, so the cash can come to any \
         number of dollars: too many amounts to search.",
        dollars(*chip)
    )]
    RoundedPayouts {
        /// The chip that was asked for.
        chip: i64,
        /// A chip with which there is a plan, if any.
        better_chip: Option<i64>,
    },
    /// The chance is too slim to work out.
    #[error("the target is too many bets away for any real chance.")]
    Hopeless,
}

impl GoalQuestion {
    pub(crate) const DEFAULT_CHIP: i64 = 5;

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

    /// The table's minimum, rounded up to whole chips.
    pub(crate) fn least_bet(&self) -> i64 {
        (self.house.min + self.chip - 1) / self.chip * self.chip
    }

    /// The sessions to play unless others are asked for: 10,000, or fewer where
    /// a low table maximum makes them long.
    pub(crate) fn default_sessions(&self) -> u64 {
        /// The bets that are played in about a second.
        const BETS: f64 = 1e7;
        /// About what a bet on the line loses.
        const EDGE: f64 = 0.014;
        let bet = self.house.max.unwrap_or(self.target) as f64;
        let to_lose = self.bankroll as f64 / bet;
        let to_win = (self.target - self.bankroll) as f64 / bet;
        // A fair game takes `to_lose * to_win` bets. An edge ends it sooner.
        let bets = to_lose * to_win.min(1.0 / EDGE);
        (BETS / bets).clamp(50.0, 10_000.0) as u64
    }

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
}
