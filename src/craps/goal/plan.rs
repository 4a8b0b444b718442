//! The best plan in dollars: what to bet with each amount of cash.

use std::collections::BTreeMap;

use super::choices::{GoalChoice, GoalChoices};
use super::solve::GoalPolicy;
use crate::craps::GoalQuestion;
use crate::craps::table::Line;

/// What to bet with some amount of cash.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GoalAdvice {
    /// The dollars in hand.
    pub cash: i64,
    /// The dollars of the flat bet.
    pub amount: i64,
    /// The dollars of odds to take or lay, by point.
    pub odds: BTreeMap<u8, i64>,
    /// The chance of reaching the target from here.
    pub chance: f64,
    pub(crate) line: Line,
}

impl GoalAdvice {
    /// The name of the flat bet: `pass` or `dont pass`.
    pub fn bet(&self) -> &'static str {
        self.line.name()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct GoalPlan {
    /// For each amount of cash that a player may bet from, ascending.
    pub advice: Vec<GoalAdvice>,
    /// The dollars between those amounts.
    step: i64,
}

impl GoalPlan {
    pub(super) fn best(question: &GoalQuestion, choices: &GoalChoices) -> Self {
        let GoalPolicy { plan, chances, .. } = GoalPolicy::best(choices);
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
        let spare = cash.checked_sub(self.advice.first()?.cash)?;
        self.advice.get(usize::try_from(spare.div_euclid(self.step)).ok()?)
    }
}
