//! The best plan in dollars: what to bet with each amount of cash.

use std::collections::BTreeMap;

use super::choices::{Choices, GoalChoice};
use super::question::GoalQuestion;
use super::solve::Solution;
use crate::craps::table::bet::Line;

/// What to bet with some cash.
#[non_exhaustive]
pub(crate) struct GoalAdvice {
    /// The dollars in hand.
    pub cash: i64,
    /// Pass or don't pass.
    pub line: Line,
    /// The flat bet.
    pub amount: i64,
    /// The odds to take or lay, by point.
    pub odds: BTreeMap<u8, i64>,
    /// The chance of reaching the target from here.
    pub chance: f64,
}

/// Advice for all the cash that a player may come to hold and bet from.
pub(crate) struct GoalPlan {
    /// From the least cash up. There is some for the bankroll.
    pub advice: Vec<GoalAdvice>,
    /// The dollars from one to the next.
    step: i64,
}

impl GoalPlan {
    /// Finds the best plan.
    pub(super) fn best(question: &GoalQuestion, choices: &Choices) -> Self {
        let Solution { plan, chances } = Solution::best(choices);
        let step = choices.step;
        let advise = |level: usize, choice: GoalChoice| {
            let side = &choices.sides[choice.side].chances;
            let mut odds = BTreeMap::new();
            for (point, chips) in side.points.iter().zip(choice.odds) {
                let stake = chips as i64 * question.chip;
                odds.extend(point.numbers.iter().map(|&n| (n, stake)));
            }
            GoalAdvice {
                cash: level as i64 * step + question.bankroll % step,
                line: side.line,
                amount: choice.flat as i64 * question.chip,
                odds,
                chance: chances[level],
            }
        };
        let levels = choices.levels();
        let advice = levels.filter_map(|at| Some(advise(at, plan[at]?)));
        Self { advice: advice.collect(), step }
    }

    /// What to bet with this `cash`, unless the player has won or failed.
    pub fn at(&self, cash: i64) -> Option<&GoalAdvice> {
        let spare = u64::try_from(cash - self.advice.first()?.cash).ok()?;
        self.advice.get((spare / self.step as u64) as usize)
    }
}
