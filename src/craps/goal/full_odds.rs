//! Plain betting, to compare the best play with: always the least bet on pass,
//! with full odds whenever the cash covers them.

use std::collections::BTreeMap;

use super::choices::LineChances;
use super::levels::{self, LevelMoves};
use crate::craps::table::Line;
use crate::craps::{GoalQuestion, limits};
use crate::sim::integers::common_step;

/// Plain betting's chance of reaching the target, from any cash.
#[derive(Clone, Debug)]
pub(crate) struct FullOdds {
    question: GoalQuestion,
    /// The largest sum that divides every stake and payout.
    step: i64,
    /// By the level that has the target, and then by the level of the cash.
    /// Dollars short of a step never change, but may bring the target nearer.
    chances: BTreeMap<i64, Vec<f64>>,
}

impl FullOdds {
    /// Works out the chances, for a question that is small enough to search,
    /// unless rounded payouts make that too much work.
    pub(super) fn of(question: &GoalQuestion) -> Option<Self> {
        let (house, flat) = (&question.house, question.least_bet());
        let pass = LineChances::of(Line::Pass, house);
        let odds = Vec::from_iter(pass.points.iter().map(|point| {
            let stake = house.max_odds(Line::Pass, point.numbers[0], flat);
            [stake, point.payout.on(stake)]
        }));
        let sums = odds.iter().flatten().copied();
        let step = common_step([0, flat].into_iter().chain(sums)) as i64;
        let in_levels = |dollars: i64| (dollars / step) as usize;
        let flat = in_levels(flat);
        let moves = |level: usize, target: i64| {
            let Some(left) = level.checked_sub(flat) else { return Vec::new() };
            let odds = odds.iter().map(|sums| match sums.map(in_levels) {
                [stake, won] if stake <= left => [stake, won],
                _ => [0, 0],
            });
            pass.moves(level, flat, odds, target as usize)
        };
        let mut chances = BTreeMap::new();
        let [near, far] = [step - 1, 0].map(|n| question.target_level(step, n));
        for target in near..=far {
            let moves = (0..target as usize).map(|at| moves(at, target));
            chances.insert(target, evaluated(&Vec::from_iter(moves))?);
        }
        Some(Self { question: *question, step, chances })
    }

    /// The chance from some `cash` that is below the target.
    pub fn chance(&self, cash: i64) -> f64 {
        let target = self.question.target_level(self.step, cash);
        self.chances[&target][(cash / self.step) as usize]
    }
}

/// The chance of the target from each level, unless that is too much work.
fn evaluated(moves: &[LevelMoves]) -> Option<Vec<f64>> {
    (levels::work(moves) <= limits::GOAL_STEPS).then(|| {
        let mut chances = levels::unsolved(moves.len());
        levels::evaluate(moves, &mut chances);
        chances
    })
}
