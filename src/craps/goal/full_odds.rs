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
    target: i64,
    /// The largest sum that divides every stake and payout.
    step: i64,
    /// By the level that has the target, and then by the level of the cash.
    /// Dollars short of a step never change, but may bring the target nearer.
    chances: BTreeMap<i64, Vec<f64>>,
}

/// One game of plain betting, in dollars.
struct OddsGame {
    pass: LineChances,
    flat: i64,
    /// The stake and the winnings of the odds, for each kind of point.
    odds: Vec<[i64; 2]>,
}

impl OddsGame {
    fn of(question: &GoalQuestion) -> Self {
        let house = &question.house;
        let pass = LineChances::of(Line::Pass, house);
        let flat = question.least_bet();
        let odds = pass.points.iter().map(|point| {
            let stake = house.max_odds(Line::Pass, point.numbers[0], flat);
            [stake, point.payout.on(stake)]
        });
        Self { flat, odds: odds.collect(), pass }
    }

    /// Each amount that a game can leave of some `cash`, with its chance.
    fn results(&self, cash: i64) -> Vec<(i64, f64)> {
        if cash < self.flat {
            return Vec::new();
        }
        let up = cash + self.flat;
        let down = cash - self.flat;
        let mut results = vec![(up, self.pass.wins), (down, self.pass.loses)];
        for (point, &odds) in self.pass.points.iter().zip(&self.odds) {
            let [stake, won] = if odds[0] <= down { odds } else { [0, 0] };
            results.push((up + won, point.wins));
            results.push((down - stake, point.loses));
        }
        results
    }

    /// The chance of reaching the level `target` from each level up to it,
    /// where levels are `step` dollars apart; `None` if it is too much work.
    fn chances(&self, step: i64, target: i64) -> Option<Vec<f64>> {
        let level = |cash: i64| (cash / step).min(target) as usize;
        let moves = |from: i64| -> LevelMoves {
            let results = self.results(from * step).into_iter();
            results.map(|(cash, chance)| (level(cash), chance)).collect()
        };
        let moves = Vec::from_iter((0..target).map(moves));
        let work = levels::work(moves.len(), levels::reach(&moves));
        if work > limits::GOAL_STEPS {
            return None;
        }
        let mut chances = vec![0.0; target as usize];
        chances.push(1.0);
        levels::evaluate(&moves, &mut chances);
        Some(chances)
    }
}

impl FullOdds {
    /// Works out the chances, for a question that is small enough to search,
    /// unless rounded payouts make that too much work.
    pub(super) fn of(question: &GoalQuestion) -> Option<Self> {
        let game = OddsGame::of(question);
        let sums = game.odds.iter().flatten().copied();
        let step = common_step([0, game.flat].into_iter().chain(sums)) as i64;
        let target = question.target;
        let mut chances = BTreeMap::new();
        for level in
            level_of(target, step, step - 1)..=level_of(target, step, 0)
        {
            chances.insert(level, game.chances(step, level)?);
        }
        Some(Self { target, step, chances })
    }

    /// The chance from some `cash` that is below the target.
    pub fn chance(&self, cash: i64) -> f64 {
        let target = level_of(self.target, self.step, cash % self.step);
        self.chances[&target][(cash / self.step) as usize]
    }
}

/// The fewest steps that make up the `target`, with some `spare` dollars.
fn level_of(target: i64, step: i64, spare: i64) -> i64 {
    (target - spare + step - 1) / step
}
