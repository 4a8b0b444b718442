//! Programs with no choices, rolled and solved.

use std::collections::BTreeMap;

use super::interpreter::{self, Stop};
use super::{Future, assert_close, check_each, texts};
use crate::dice::DiceSource;
use crate::dice::notation::CheckedExpression;
use crate::dice::notation::exact::ExactOdds;
use crate::dice::notation::roller::Roller;
use crate::dice::seeded::SeededDice;

/// Both rollers give what the interpreter does, on the same dice.
fn rolls_alike(text: &str) -> bool {
    let Ok(program) = CheckedExpression::parse(text) else { return false };
    for mut roller in [Roller::default(), Roller::totals_only()] {
        let [mut own, mut same] = [1, 1].map(SeededDice::new);
        for _ in 0..20 {
            let fate = &mut |sides| same.roll(sides).ok();
            let right = loop {
                match interpreter::run(&program.tree, fate) {
                    Err(Stop::Discarded) => {}
                    end => break end.ok(),
                }
            };
            assert_eq!(roller.roll(&program, &mut own).ok(), right, "{text}");
            if right.is_none() {
                break;
            }
        }
    }
    true
}

/// The solver gives each result the chance that the interpreter does, or
/// refuses the text if it has a fault or keeps no round.
fn solves_alike(text: &str) -> bool {
    let Some(future) = Future::of(text) else { return false };
    let mut chances = BTreeMap::<i64, f64>::new();
    for (end, chance) in future.all(1.0) {
        if let Future::Result(result) = end {
            *chances.entry(*result).or_default() += chance;
        }
    }
    let program = CheckedExpression::parse(text);
    if future.has_fault() || chances.is_empty() {
        assert!(program.is_err(), "accepted: {text}");
        return true;
    }
    let program = program.expect(text);
    let odds = ExactOdds::of(&program).expect(text);
    let kept: f64 = chances.values().sum();
    let results = odds.chances().iter().map(|it| it.0);
    assert!(results.eq(chances.keys().copied()), "other results: {text}");
    let mut mean = 0.0;
    for &(result, chance) in odds.chances() {
        assert_close(chance, chances[&result] / kept, text);
        mean += result as f64 * chance;
    }
    assert_close(program.kept().unwrap().value, kept, text);
    assert_close(program.solved_mean().unwrap_or(mean), mean, text);
    true
}

#[test]
fn the_rollers_agree_with_the_interpreter() {
    check_each(200, texts::program, rolls_alike);
}

#[test]
fn the_solver_agrees_with_the_interpreter() {
    check_each(200, texts::program, solves_alike);
}

#[test]
#[ignore = "slow"]
fn many_more_programs_agree_with_the_interpreter() {
    check_each(4000, texts::program, |it| solves_alike(it) & rolls_alike(it));
}
