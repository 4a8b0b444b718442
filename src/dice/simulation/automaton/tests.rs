//! The automaton against the roller, on the same dice.

use fearless_simd::Level;
use proptest::prelude::*;

use super::{Automaton, LaneRow, Table};
use crate::dice::Expression;
use crate::dice::lanes::instruction_sets;
use crate::dice::notation::roller::Roller;
use crate::dice::notation::tests::oracle::texts;
use crate::dice::notation::tests::{accepted, seeded};
use crate::dice::simulation::Counts;
use crate::dice::simulation::handful::HandfulDice;

const FIRST_BLOCK: u64 = 16;

/// What the roller makes of so many rounds of each block.
fn rolled(expressions: &[Expression], seed: u64, rounds: LaneRow) -> Counts {
    let mut counts = Counts::new(expressions.len());
    let mut roller = Roller::default();
    for (block, rounds) in (FIRST_BLOCK..).zip(rounds) {
        let mut dice = HandfulDice::stream(seed, block);
        for _ in 0..rounds {
            let roll = |expression| roller.roll(expression, &mut dice).unwrap();
            counts.add(&Vec::from_iter(expressions.iter().map(roll)), 1);
            dice.end_round();
        }
    }
    counts
}

#[test]
fn each_kind_of_state_compiles_and_counts_as_the_roller_does() {
    let cases: [(&[&str], u32); 11] = [
        (&["3d4xo + 2d4!pkh2"], 2000),
        (&["let p = 2d3; join(p, 2d3kh1, 2d3)dl1"], 2000),
        (&["8d6"], 2000),
        (&["2d6ro1", "3d6!"], 2000),
        (&["10d10cs>=8cf1"], 2000),
        (&["8d6kh2 + 2d4!!kl1"], 2000),
        (&["let a = d20; if a = 20 then 4d6 else a / 2"], 2000),
        (&["count((d2)d2 >= count((d2)d2 = d2))"], 2000),
        (&["let p = 3d4; let q = p; matches(q) + p"], 2000),
        (&["until(d4 = 4) + repeat(d3, d4 in d2..3)"], 2000),
        // This die rejects one number in about 80,000.
        (&["d60001 % 7"], 60_000),
    ];
    for (texts, rounds) in cases {
        let expressions =
            texts.iter().map(|text| Expression::parse(text).unwrap());
        let expressions = Vec::from_iter(expressions);
        let automaton = Automaton::of(&expressions, u64::MAX).expect(texts[0]);
        let rounds = std::array::from_fn(|lane| rounds - 100 * lane as u32);
        let expected = Some(rolled(&expressions, 1, rounds));
        for (name, level) in instruction_sets() {
            let counts = automaton.count(level, 1, FIRST_BLOCK, rounds);
            assert_eq!(counts, expected, "{texts:?} with {name}");
        }
    }
}

/// A table of handfuls and one of single dice, as far as they are in reach. The
/// second is made when there is no work left for the first.
fn both_tables(expressions: &[Expression]) -> Vec<Automaton> {
    let (mut too_little, mut enough) = (0, 100_000);
    let mut tables = Vec::from_iter(Automaton::of(expressions, enough));
    let by_handful = |a: &Automaton| matches!(a.table, Table::Handfuls { .. });
    while matches!(&tables[..], [only] if by_handful(only))
        && too_little + 1 < enough
    {
        let work = u64::midpoint(too_little, enough);
        match Automaton::of(expressions, work) {
            None => too_little = work,
            Some(table) if by_handful(&table) => enough = work,
            Some(table) => tables.push(table),
        }
    }
    tables
}

/// Checks the program and the game of each of so many `seeds`.
fn assert_programs_count_alike(seeds: u64) {
    let mut pairs = 0;
    for text in
        (0..seeds).flat_map(|seed| [texts::program(seed), texts::game(seed)])
    {
        let Ok(program) = Expression::parse(&text) else { continue };
        let (programs, rounds) = ([program], [0, 1, 5, 30, 30, 30, 30, 150]);
        let tables = both_tables(&programs);
        pairs += tables.len() as u64 / 2;
        for table in tables {
            let counts = table.count(Level::new(), 1, FIRST_BLOCK, rounds);
            assert_eq!(counts, Some(rolled(&programs, 1, rounds)), "{text}");
        }
    }
    assert!(2 * pairs >= seeds, "only {pairs} had both tables");
}

#[test]
fn programs_count_as_the_roller_does_in_both_tables() {
    assert_programs_count_alike(25);
}

#[test]
#[ignore = "slow"]
fn many_more_programs_count_as_the_roller_does() {
    assert_programs_count_alike(600);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    #[ignore = "slow"]
    fn any_expression_counts_as_the_roller_does(text in accepted(), seed: u64) {
        let expressions = [Expression::parse(&text).unwrap()];
        let automaton = Automaton::of(&expressions, 200_000);
        prop_assume!(automaton.is_some());
        let rounds = [0, 1, 50, 300, 300, 300, 300, 300];
        let level = Level::new();
        let counts = automaton.unwrap().count(level, seed, FIRST_BLOCK, rounds);
        prop_assert_eq!(counts, Some(rolled(&expressions, seed, rounds)));
    }
}
