//! A bankroll, a target and a table, and why they may have no plan.

use crate::craps::table::house::House;
use crate::text::words::dollars;

/// How best to turn the bankroll into the target, which is above it.
#[derive(Clone, Copy)]
pub(crate) struct GoalQuestion {
    /// The dollars to start with.
    pub bankroll: i64,
    /// The dollars to leave with.
    pub target: i64,
    /// Every stake is a multiple of this.
    pub chip: i64,
    /// The table's rules.
    pub house: House,
}

/// Why there is no plan.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GoalError {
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
        /// One with which there is a plan, if any.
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
        /// One with which there is a plan, if any.
        better_chip: Option<i64>,
    },
    /// The chance is too slim to work out.
    #[error("the target is too many bets away for any real chance.")]
    Hopeless,
}

impl GoalQuestion {
    /// The chip, unless another is asked for.
    pub const USUAL_CHIP: i64 = 5;

    /// The table's minimum, rounded up to whole chips.
    pub fn least_bet(&self) -> i64 {
        (self.house.min + self.chip - 1) / self.chip * self.chip
    }

    /// The sessions to play unless others are asked for: 10,000, or fewer where
    /// a low table maximum makes them long.
    pub fn usual_sessions(&self) -> u64 {
        const SESSIONS: [f64; 2] = [50.0, 10_000.0];
        /// The bets that are played in about a second.
        const BETS: f64 = 1e7;
        /// About what a bet on the line loses.
        const EDGE: f64 = 0.014;
        let bet = self.house.max.unwrap_or(self.target) as f64;
        let to_lose = self.bankroll as f64 / bet;
        let to_win = (self.target - self.bankroll) as f64 / bet;
        let bets = to_lose * to_win.min(1.0 / EDGE);
        (BETS / bets).clamp(SESSIONS[0], SESSIONS[1]) as u64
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
}
