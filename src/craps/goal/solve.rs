//! Finds the best plan by policy iteration, if the question is small enough:
//! work out a plan's chances, take the best bet at each level given those, and
//! repeat until no bet is better.

use super::choices::{GoalChoice, GoalChoices};
use super::levels::{self, LevelMoves};
use crate::craps::{GoalError, GoalQuestion, limits};

pub(super) struct GoalPolicy<'a> {
    pub choices: &'a GoalChoices,
    pub plan: Vec<Option<GoalChoice>>,
    /// The chance from each level under that plan, and 1 at the target.
    pub chances: Vec<f64>,
}

impl<'a> GoalPolicy<'a> {
    /// The boldest plan, whose chances are not yet known.
    fn boldest(choices: &'a GoalChoices) -> Self {
        let mut plan = vec![None; choices.target];
        for level in choices.levels() {
            plan[level] = Some(choices.boldest(level));
        }
        Self { choices, plan, chances: levels::unsolved(choices.target) }
    }

    pub fn best(choices: &'a GoalChoices) -> Self {
        let mut policy = Self::boldest(choices);
        // A round can only raise chances, so no plan comes twice and this ends.
        loop {
            let moves = policy.moves();
            levels::evaluate(&moves, &mut policy.chances);
            if !policy.improve(&moves) {
                return policy;
            }
        }
    }

    fn moves(&self) -> Vec<LevelMoves> {
        let moves = |(level, choice): (usize, &Option<GoalChoice>)| {
            choice.map_or(Vec::new(), |bets| self.choices.moves(level, &bets))
        };
        self.plan.iter().enumerate().map(moves).collect()
    }
}

/// Multiples of this many dollars are paid in full on every point.
const PAID_IN_FULL: i64 = 30;

/// The question's choices, unless they are too many to search.
pub(super) fn searchable(question: &GoalQuestion) -> Option<GoalChoices> {
    let choices = GoalChoices::of(question, limits::GOAL_LEVELS)?;
    let search = search_work(&choices);
    if search > limits::GOAL_STEPS {
        return None;
    }
    let work = search + levels::work(&GoalPolicy::boldest(&choices).moves());
    (work <= limits::GOAL_STEPS).then_some(choices)
}

/// Roughly the steps in trying every bet once, from a sample of the levels.
fn search_work(choices: &GoalChoices) -> f64 {
    const SAMPLED_LEVELS: usize = 32;
    const STEPS_TO_START: usize = 16;
    let stride = choices.levels().len().div_ceil(SAMPLED_LEVELS).max(1);
    let mut steps = 0.0;
    for level in choices.levels().step_by(stride) {
        for odds in choices.sides.iter().flat_map(|side| &side.odds) {
            for flat in choices.flats(level) {
                let stakes = choices.winnings(odds, level, flat).len();
                steps += (STEPS_TO_START + stakes) as f64;
            }
        }
    }
    steps * stride as f64
}

/// Why a question is not `searchable`. Rounding is to blame if it would be
/// with a smaller chip that is paid in full.
pub(super) fn refusal(question: &GoalQuestion) -> GoalError {
    let chip = question.chip;
    let better_chip = better_chip(question);
    let paid = GoalQuestion { chip: chip - chip % PAID_IN_FULL, ..*question };
    let is_rounded = question.house.odds != Some(0) && paid.chip != chip;
    if is_rounded && paid.chip > 0 && searchable(&paid).is_some() {
        GoalError::RoundedPayouts { chip, better_chip }
    } else {
        GoalError::TooManyChips { chip, better_chip }
    }
}

/// A round chip with which the question can be solved: the least that is above
/// its own, or else the greatest below.
fn better_chip(question: &GoalQuestion) -> Option<i64> {
    /// The leading digits of a round chip.
    const ROUND: [i64; 6] = [10, 15, 25, PAID_IN_FULL, 50, 60];
    let powers = (0..=limits::BANKROLL.ilog10()).map(|power| 10_i64.pow(power));
    let chips = powers.flat_map(|power| ROUND.map(|round| round * power));
    let works = |&chip: &i64| {
        let other = GoalQuestion { chip, ..*question };
        other.check_least_bet().is_ok() && searchable(&other).is_some()
    };
    let chips = [GoalQuestion::DEFAULT_CHIP].into_iter().chain(chips);
    let (larger, smaller): (Vec<_>, Vec<_>) =
        chips.partition(|&chip| chip > question.chip);
    larger.into_iter().chain(smaller.into_iter().rev()).find(works)
}
