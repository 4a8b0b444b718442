//! Programs with no choices, rolled and solved.

use std::collections::BTreeMap;

use super::interpreter::{self, Stop};
use super::{GameTree, assert_close, check_each, texts};
use crate::dice::DiceSource;
use crate::dice::notation::Expression;
use crate::dice::notation::exact::ExactOdds;
use crate::dice::notation::roller::Roller;
use crate::dice::seeded::SeededDice;
use crate::text::operators::Comparison;

/// Both rollers give what the interpreter does, on the same dice.
fn assert_rolls_alike(program: &Expression) {
    for mut roller in [Roller::default(), Roller::totals_only()] {
        let [mut own, mut same] = [1, 1].map(SeededDice::new);
        for _ in 0..20 {
            let script = &mut |sides| same.roll(sides).ok();
            let right = loop {
                match interpreter::run(&program.tree, script) {
                    Err(Stop::Discarded) => {}
                    end => break end.ok(),
                }
            };
            assert_eq!(roller.roll(program, &mut own).ok(), right);
            if right.is_none() {
                break;
            }
        }
    }
}

/// The solver gives each result the chance that the interpreter does, or
/// refuses the text if it has a fault or keeps no round.
fn solves_alike(text: &str) -> bool {
    let Some(tree) = GameTree::of(text) else { return false };
    let mut chances = BTreeMap::<i64, f64>::new();
    for (end, chance) in tree.all(1.0) {
        if let GameTree::Result(result) = end {
            *chances.entry(*result).or_default() += chance;
        }
    }
    let (program, cut) = (Expression::parse(text), tree.cut());
    if tree.has_fault() || chances.is_empty() && cut == 0.0 {
        assert!(program.is_err(), "accepted: {text}");
        return true;
    }
    let solved = program.map(|program| (ExactOdds::of(&program), program));
    let Ok((Ok(odds), program)) = solved else {
        // There may be a fault, or too many states, beyond the cut.
        assert!(cut > 0.0, "not solved: {text}");
        return false;
    };
    let kept = program.kept().unwrap().value;
    let results = odds.chances().iter().map(|entry| entry.0);
    for result in results.clone().chain(chances.keys().copied()) {
        let found = kept * odds.chance(Comparison::Equal, result);
        let least = chances.get(&result).copied().unwrap_or(0.0);
        assert_close(found, found.clamp(least, least + cut), text);
    }
    assert!(cut > 0.0 || results.eq(chances.into_keys()), "others: {text}");
    let mean = odds.mean().value;
    assert_close(program.solved_mean().unwrap_or(mean), mean, text);
    true
}

fn agrees(text: &str) -> bool {
    let is_judged = solves_alike(text);
    if is_judged && let Ok(program) = Expression::parse(text) {
        assert_rolls_alike(&program);
    }
    is_judged
}

#[test]
fn programs_agree_with_the_interpreter() {
    check_each(150, texts::program, agrees);
    check_each(30, texts::counting, agrees);
}

#[test]
fn pools_outlast_the_tidying_of_a_long_round() {
    let text = "let p = 2d2; let q = 3d2; let a = 0; for x in 2d2 do \
        for i in 1..400 do set p = join(p, 5d{1}, x)kl2; end; \
        set a = 3 * a + x; end; 100 * a + 10 * highest(q, a % 3) + nth(p, 1)";
    assert_rolls_alike(&Expression::parse(text).unwrap());
}

#[test]
#[ignore = "slow"]
fn many_more_programs_agree_with_the_interpreter() {
    check_each(1000, texts::program, agrees);
    check_each(300, texts::counting, agrees);
}
