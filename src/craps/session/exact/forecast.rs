//! Gives up early on solving a session roll by roll, when the work is forecast
//! not to fit the budget.

use crate::craps::Plan;
use crate::sim::chain::{Budget, Unsolved};

/// If most sessions outlast n rolls, the solver will need this many times n
/// rolls more.
const TAIL_FACTOR: u64 = 10;
/// The growth of the work is measured from 1/32 to 1/8 of the budget.
const MARKS: [u64; 2] = [32, 8];
/// The measured growth is extrapolated to this many times the rolls so far.
const GROWTH_FACTOR: u64 = 3;
/// It is extrapolated only while this share of sessions has not ended.
const NEARLY_ALL: f64 = 0.95;
/// Rolling out the last bets takes about the work of so many rolls.
const ROLLING_OUT: u64 = 35;

pub(super) struct WorkForecast {
    plan: Plan,
    allowed: u64,
    /// The rolls and the work done when each of the `MARKS` was passed.
    marks: Vec<(u64, u64)>,
}

impl WorkForecast {
    pub fn new(plan: Plan, budget: &Budget) -> Self {
        Self { plan, allowed: budget.left(), marks: Vec::new() }
    }

    /// Fails if the rolls to come will not fit what is left of the `budget`.
    /// After so many `rolls` a share of sessions is `unended`, and each further
    /// roll is sure to take `roll_work`.
    pub fn check(
        &mut self,
        rolls: u64,
        unended: f64,
        roll_work: u64,
        budget: &Budget,
    ) -> Result<(), Unsolved> {
        if 2.0 * unended > 1.0 {
            let length = self.plan.cap_rolls(rolls + TAIL_FACTOR * rolls);
            budget.foresee(roll_work * length.saturating_sub(rolls))?;
        }
        let done = self.allowed - budget.left();
        let mark = MARKS.get(self.marks.len());
        if mark.is_some_and(|parts| done > self.allowed / parts) {
            self.marks.push((rolls, done));
            if unended > NEARLY_ALL {
                budget.foresee(self.growing_work())?;
            }
        }
        Ok(())
    }

    /// The work to come, if the whole grows with the same power of the rolls
    /// as it did between the marks. It is 0 until both are passed.
    fn growing_work(&self) -> u64 {
        let [(first_rolls, first_work), (rolls, work)] = self.marks[..] else {
            return 0;
        };
        let ratio = |more: u64, less: u64| more as f64 / less as f64;
        let power = libm::log(ratio(work, first_work))
            / libm::log(ratio(rolls, first_rolls));
        let furthest = GROWTH_FACTOR * rolls;
        let length = furthest.min(self.plan.cap_rolls(furthest) + ROLLING_OUT);
        let growth = libm::pow(ratio(length, rolls), power);
        (work as f64 * (growth - 1.0)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of the budget that is spent on a session of 1,000 rolls, and
    /// whether it is solved, if roll n takes n times `unit` of work.
    fn attempt(unit: u64) -> (f64, bool) {
        let plan = Plan::of_rolls(1000);
        let mut budget = Budget::new();
        let mut forecast = WorkForecast::new(plan, &budget);
        let solved = (1..=1000).try_for_each(|rolls| {
            let roll_work = unit * rolls;
            budget.spend(roll_work)?;
            forecast.check(rolls, 1.0, roll_work, &budget)
        });
        let left = budget.left() as f64 / Budget::new().left() as f64;
        (1.0 - left, solved.is_ok())
    }

    #[test]
    fn growing_work_is_given_up_early_only_if_it_would_not_fit() {
        // The numbers from 1 to 1,000 add up to 500,500.
        let most = Budget::new().left() / 500_500;
        assert!(attempt(most * 9 / 10).1);
        let (spent, solved) = attempt(most * 11 / 10);
        assert!(!solved && spent < 0.13, "{spent}");
    }
}
