//! Whether a question is small enough to solve, and which chip makes it so.

use super::chain;
use super::choices::Choices;
use super::question::Question;
use super::solve::Solution;
use crate::craps::limits;

/// The question's choices, unless they are too many to search.
pub(super) fn searchable(question: &Question) -> Option<Choices> {
    let choices = Choices::of(question, limits::GOAL_LEVELS)?;
    let search = search_work(&choices);
    if search > limits::GOAL_STEPS {
        return None;
    }
    let reach = chain::reach(&Solution::boldest(&choices).moves(&choices));
    let work = search + chain::work(choices.target, reach);
    (work <= limits::GOAL_STEPS).then_some(choices)
}

/// Roughly the steps in trying every bet once, from a sample of the levels.
fn search_work(choices: &Choices) -> f64 {
    const SAMPLE: usize = 32;
    /// The steps that it takes to start on a point's odds.
    const START: usize = 16;
    let stride = choices.levels().len().div_ceil(SAMPLE).max(1);
    let mut steps = 0.0;
    for level in choices.levels().step_by(stride) {
        for odds in choices.sides.iter().flat_map(|side| &side.odds) {
            for flat in choices.flats(level) {
                let stakes = choices.winnings(odds, level, flat).len();
                steps += (START + stakes) as f64;
            }
        }
    }
    steps * stride as f64
}

/// The least round chip, above the question's, with which it can be solved.
pub(super) fn larger_chip(question: &Question) -> Option<i64> {
    /// Times a power of ten. Multiples of $30 are paid in full on every point.
    const ROUND: [i64; 6] = [10, 15, 25, 30, 50, 60];
    const TEN: i64 = 10;
    let powers = (0..=limits::BANKROLL.ilog10()).map(|power| TEN.pow(power));
    let chips = powers.flat_map(|power| ROUND.map(|round| round * power));
    let works = |&chip: &i64| {
        let larger = Question { chip, ..*question };
        larger.check_least_bet().is_ok() && searchable(&larger).is_some()
    };
    let chips = [Question::USUAL_CHIP].into_iter().chain(chips);
    chips.filter(|&chip| chip > question.chip).find(works)
}
