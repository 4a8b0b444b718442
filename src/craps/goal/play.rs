//! Plays a plan at the table with real dice.

use super::plan::GoalPlan;
use crate::craps::GoalQuestion;
use crate::craps::table::{Bet, Layout, Wager};
use crate::dice::SeededDice;
use crate::sim::run::Run;

/// The sessions in a block, which share a stream of dice.
const BLOCK: u64 = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct GoalTally {
    pub sessions: u64,
    pub reached: u64,
}

/// Plays the run's sessions. An interruption keeps those before the first
/// that it cuts short.
pub(super) fn simulate(
    question: &GoalQuestion,
    plan: &GoalPlan,
    run: &Run,
) -> GoalTally {
    let play = |block| -> Vec<bool> {
        let mut dice = SeededDice::stream(run.seed, block);
        let session = |_| reaches(question, plan, &mut dice, run);
        run.span(block, BLOCK).map_while(session).collect()
    };
    let mut all = GoalTally::default();
    let merge = |block, reached: Vec<bool>| {
        all.sessions += reached.len() as u64;
        all.reached += reached.into_iter().map(u64::from).sum::<u64>();
        // A block that was cut short ends the run, even with no session done.
        let is_cut_short = all.sessions < run.span(block, BLOCK).end;
        if is_cut_short { run.count } else { all.sessions }
    };
    run.blocks(|| play, merge);
    all
}

/// Plays one session, and says whether it reached the target, unless the run
/// is interrupted first.
fn reaches(
    question: &GoalQuestion,
    plan: &GoalPlan,
    dice: &mut SeededDice,
    run: &Run,
) -> Option<bool> {
    let house = &question.house;
    let mut layout = Layout::default();
    let mut cash = question.bankroll;
    while let Some(advice) = plan.at(cash) {
        if run.watcher.interrupted() {
            return None;
        }
        layout.put(Wager::new(Bet::Line(advice.line), 0, advice.amount), house);
        let mut rolled = layout.roll(dice.pair(), house);
        if let Some(&stake) = advice.odds.get(&layout.point) {
            let odds = Wager::new(Bet::Odds(advice.line), layout.point, stake);
            layout.put(odds, house);
        }
        while rolled.decisions.is_empty() {
            rolled = layout.roll(dice.pair(), house);
        }
        cash += rolled.decisions.iter().map(|each| each.net).sum::<i64>();
    }
    Some(cash >= question.target)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::craps::House;
    use crate::sim::Simulation;
    use crate::sim::run::Watcher;

    /// Interrupts once it has been asked a thousand times.
    struct Impatient(AtomicU64);

    impl Watcher for Impatient {
        fn interrupted(&self) -> bool {
            self.0.fetch_add(1, Ordering::Relaxed) >= 1000
        }
    }

    #[test]
    fn an_interruption_within_a_session_keeps_the_exact_chance() {
        let house = House { max: Some(5), odds: Some(0), ..House::default() };
        let question = GoalQuestion {
            bankroll: 1000,
            target: 1100,
            chip: 5,
            house,
            sessions: 10_000,
        };
        // The gambler's ruin on don't pass, which wins 949 for each 976 lost.
        let ratio = 976.0_f64 / 949.0;
        let exact = (ratio.powi(200) - 1.0) / (ratio.powi(220) - 1.0);
        let mut counts = Vec::new();
        for seed in 0..6 {
            let watcher = &Impatient(AtomicU64::new(0));
            let unwatched = Simulation::new(seed).with_threads(1);
            let watched = Simulation { watcher, ..unwatched };
            let cut = question.answer(Some(&watched)).unwrap();
            assert!((cut.chance.exact.unwrap() - exact).abs() < 1e-9);
            let sessions = cut.sessions.unwrap();
            assert!(sessions < BLOCK);
            if sessions > 0 {
                let again = GoalQuestion { sessions, ..question };
                let again = again.answer(Some(&unwatched)).unwrap();
                assert_eq!(cut.chance.simulated, again.chance.simulated);
            }
            assert_eq!(cut.chance.simulated.is_some(), sessions > 0);
            counts.push(sessions);
        }
        assert!(counts.contains(&0) && counts.iter().any(|&count| count > 0));
    }
}
