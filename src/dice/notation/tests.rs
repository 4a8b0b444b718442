//! Generated expressions, on which the two evaluators check each other.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Expression;
use super::exact::ExactOdds;
use super::roller::Roller;
use crate::dice::simulation::{Summary, count_reference};
use crate::dice::{DiceError, DiceSource};
use crate::sim::run::{Run, ignore};
use crate::text::operators::Comparison;

/// Brute force stops throwing once a roll is less likely than this.
const NEGLIGIBLE: f64 = 2e-6;

/// Dice that fall in every possible way, one way after another.
#[derive(Default)]
struct ExhaustiveDice {
    /// The face and the sides of each die of this way.
    dice: Vec<(u32, u32)>,
    thrown: usize,
    chance: f64,
}

impl DiceSource for ExhaustiveDice {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        if self.chance < NEGLIGIBLE {
            return Err(DiceError::RanOut);
        } else if self.thrown == self.dice.len() {
            self.dice.push((1, sides));
        }
        let (face, _) = self.dice[self.thrown];
        self.thrown += 1;
        self.chance /= f64::from(sides);
        Ok(face)
    }
}

/// The chance of each total by listing every roll, and the chance left out.
fn brute_force(expression: &Expression) -> (BTreeMap<i64, f64>, f64) {
    let mut dice = ExhaustiveDice::default();
    let mut roller = Roller::default();
    let mut chances = BTreeMap::new();
    let mut left_out = 0.0;
    loop {
        dice.thrown = 0;
        dice.chance = 1.0;
        match roller.roll(expression, &mut dice) {
            Ok(total) => *chances.entry(total).or_default() += dice.chance,
            Err(_) => left_out += dice.chance,
        }
        while dice.dice.pop_if(|(face, sides)| face == sides).is_some() {}
        match dice.dice.last_mut() {
            Some((face, _)) => *face += 1,
            None => return (chances, left_out),
        }
    }
}

/// A small pool with any modifiers.
fn pool() -> impl Strategy<Value = String> {
    let parts: [&'static [&str]; 7] = [
        &["", "2", "3", "3", "(1d2)", "(1d3-1)"],
        &["d2", "d3", "d4", "dF", "d{1,2,2,5}", "d{-2,1,3}"],
        &["", "", "", "ro1", "ro>=2", "rr1"],
        &["", "", "", "!", "!!", "!2", "!!<=1"],
        &["", "", "", "min2", "max2", "min0max5"],
        &["", "", "kh", "kl2", "dh1", "dl1dh1", "kh2dl1"],
        &["", "", "", "cs>=2", "cs>=3cf1"],
    ];
    parts.map(select).prop_map(|parts| parts.concat())
}

/// A pool, or two operands joined in any way.
fn expression() -> impl Strategy<Value = String> {
    let forms = [
        "A",
        "A",
        "A + B",
        "A - B",
        "A * B",
        "A / B",
        "ceil(A / B)",
        "-A * 2 + B",
        "min(A, B)",
        "max(A, B)",
        "A >= B",
        "A < B",
        "A = B",
    ];
    let simple =
        select(vec!["3", "1d3", "d{-1,2}", "2d2"]).prop_map(String::from);
    (select(forms.to_vec()), pool(), prop_oneof![pool(), simple])
        .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
}

/// Pieces of notation, and of other things, in any order.
fn fragments() -> impl Strategy<Value = String> {
    let fragments = "d|d6|2|0|99999999999|%|F|{|}|,|(|)|+|-|*|/| |kh|dl|ro|rr|\
                  r|!|x|min|max|cs|cf|floor|>=|<|=|≥|×|.|é|\x1b";
    let fragments = select(fragments.split('|').collect::<Vec<_>>());
    prop::collection::vec(fragments, 0..10)
        .prop_map(|fragments| fragments.concat())
}

/// The same so many cases every time.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn exact_odds_agree_with_brute_force(text in expression()) {
        let expression = Expression::parse(&text);
        prop_assume!(expression.is_ok());
        let expression = expression.unwrap();
        let odds = ExactOdds::of(&expression).unwrap();
        let (chances, left_out) = brute_force(&expression);
        let exact = odds.chances().iter().map(|&(total, _)| total);
        for total in exact.chain(chances.keys().copied()) {
            let found = chances.get(&total).unwrap_or(&0.0);
            let excess = odds.chance(Comparison::Equal, total) - found;
            prop_assert!((-1e-10..left_out + 1e-10).contains(&excess));
        }
        if expression.values.tight && left_out == 0.0 {
            prop_assert!(expression.values.iter().eq(chances.into_keys()));
        }
    }

    #[test]
    fn seeded_rolls_fit_the_exact_odds(text in expression(), seed: u64) {
        let expression = Expression::parse(&text);
        prop_assume!(expression.is_ok());
        let expressions = [expression.unwrap()];
        let run = Run::unwatched(seed, 3000);
        let counts = count_reference(&expressions, &run, &mut |r| ignore(r));
        let [expression] = expressions;
        let odds = ExactOdds::of(&expression);
        let counts = counts.unwrap();
        let summary = Summary::new(expression, odds, 0, Some(&counts));
        prop_assert!(summary.fit().is_none_or(|fit| fit.p_value > 1e-6));
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_rolled_or_refused_at_a_character(text in fragments()) {
        match Expression::parse(&text) {
            Ok(expression) => prop_assert!(!expression.in_words().is_empty()),
            Err(error) => prop_assert!(error.to_string().ends_with('^')),
        }
    }
}
