//! Plays a plan at the table with real dice.

use super::plan::{Advice, Plan};
use super::question::Question;
use crate::craps::table::bet::Bet;
use crate::craps::table::house::House;
use crate::craps::table::layout::Layout;
use crate::craps::table::wager::Wager;
use crate::dice::SeededDice;
use crate::sim::run::Run;

/// The sessions in a block, which share a stream of dice.
const BLOCK: u64 = 64;

/// Sessions played, and how many of them reached the target.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub sessions: u64,
    pub reached: u64,
}

/// Plays the run's sessions.
pub(super) fn simulate(question: &Question, plan: &Plan, run: &Run) -> Tally {
    let play = |block| {
        let mut dice = SeededDice::stream(run.seed, block);
        let mut tally = Tally::default();
        for _ in run.span(block, BLOCK) {
            tally.sessions += 1;
            tally.reached += u64::from(reaches(question, plan, &mut dice));
        }
        tally
    };
    let mut all = Tally::default();
    let merge = |_, block: Tally| {
        all.sessions += block.sessions;
        all.reached += block.reached;
        all.sessions
    };
    run.blocks(|| play, merge);
    all
}

/// Plays one session, and says whether it reached the target.
fn reaches(question: &Question, plan: &Plan, dice: &mut SeededDice) -> bool {
    let mut layout = Layout::default();
    let mut cash = question.bankroll;
    while let Some(advice) = plan.at(cash) {
        cash += game(advice, &mut layout, &question.house, dice);
    }
    cash >= question.target
}

/// Plays one line bet and its odds to their end, and gives the profit.
fn game(
    advice: &Advice,
    layout: &mut Layout,
    house: &House,
    dice: &mut SeededDice,
) -> i64 {
    layout.put(Wager::new(Bet::Line(advice.line), 0, advice.amount), house);
    let mut rolled = layout.roll(dice.pair(), house);
    if let Some(&stake) = advice.odds.get(&layout.point) {
        let odds = Wager::new(Bet::Odds(advice.line), layout.point, stake);
        layout.put(odds, house);
    }
    while rolled.decisions.is_empty() {
        rolled = layout.roll(dice.pair(), house);
    }
    rolled.decisions.iter().map(|decision| decision.net).sum()
}
