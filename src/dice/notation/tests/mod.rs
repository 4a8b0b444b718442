//! Generated expressions, on which the two evaluators check each other.

pub(crate) mod oracle;
mod program_text;
mod refusals;

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Expression;
use super::exact::ExactOdds;
use super::roller::Roller;
use crate::dice::simulation::{RollSummary, count_reference};
use crate::dice::{DiceError, DiceSource, ProgramFault};
use crate::sim::run::Run;
use crate::text::operators::Comparison;

/// Brute force stops throwing once a roll is less likely than this.
const NEGLIGIBLE: f64 = 2e-6;
/// Where brute force stops for an expression with names, which is slower.
const NEGLIGIBLE_NAMED: f64 = 2e-4;

/// Ways to join the parts `A`, `B` and `C`, the pool `P` and the names.
const FORMS: [&str; 34] = [
    "(A + B)",
    "(A - B)",
    "(A * B)",
    "(A % B)",
    "abs(A - B)",
    "(A >= B)",
    "(A != B)",
    "(not A)",
    "(A > 1 and B)",
    "(A = 2 or B < C)",
    "(A <= B < C)",
    "(A in B..C)",
    "(A in {B, 2..3})",
    "(if A > 1 then B else C)",
    "(if n = 0 then A else B / n)",
    "(let m = A; m * B - m)",
    "(let q = P; highest(q) - lowest(q) + q)",
    "(let q = {A, B, d2}kl2; count(q > n) + nth(q, 2))",
    "(max(0, min(2, A)))d2",
    "{A, B, C}kh2",
    "{A, B}cs>=2cf0",
    "repeat(abs(n), A)",
    "highest(repeat(2, A))",
    "count(P >= A)",
    "count(P in {1, A})",
    "highest(P, A)",
    "lowest(P, A)",
    "nth(P, A)",
    "matches(P, A)",
    "straight(P)",
    "join(P, A)",
    "join(P, p)kh2",
    "join(P, A, d2)cs>=2",
    "matches(join(P, {(2d2), (A)}))",
];

#[track_caller]
pub(super) fn parsed(text: &str) -> Expression {
    Expression::parse(text).expect(text)
}

#[track_caller]
pub(super) fn odds(text: &str) -> ExactOdds {
    ExactOdds::of(&parsed(text)).expect(text)
}

#[track_caller]
pub(super) fn assert_mean(text: &str, mean: f64) {
    let found = odds(text).mean().value;
    assert!((found - mean).abs() < 1e-9, "{text}: {found} is not {mean}");
}

#[track_caller]
fn refusal(text: &str) -> String {
    Expression::parse(text).map(drop).expect_err(text).to_string()
}

/// Checks that each text is refused with these words, after a `start`.
#[track_caller]
pub(super) fn assert_refused(start: &str, cases: &[(&str, &str)]) {
    for (text, words) in cases {
        let message = refusal(&format!("{start}{text}"));
        assert!(message.contains(words), "{text}: {message}");
    }
}

/// Dice that fall in every possible way, one way after another.
#[derive(Default)]
struct ExhaustiveDice {
    dice: Vec<(u32, u32)>,
    thrown: usize,
    chance: f64,
    negligible: f64,
}

impl DiceSource for ExhaustiveDice {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        if self.chance < self.negligible {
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
    let is_arithmetic = expression.tree.is_arithmetic();
    let negligible = if is_arithmetic { NEGLIGIBLE } else { NEGLIGIBLE_NAMED };
    let mut dice = ExhaustiveDice { negligible, ..ExhaustiveDice::default() };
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

/// Checks the odds and the values of a text against brute force, and gives the
/// chance that this left out.
pub(super) fn assert_fits_brute_force(text: &str) -> f64 {
    let expression = parsed(text);
    let odds = ExactOdds::of(&expression).expect(text);
    let (chances, left_out) = brute_force(&expression);
    let exact = odds.chances().iter().map(|&(total, _)| total);
    for total in exact.chain(chances.keys().copied()) {
        let found = chances.get(&total).unwrap_or(&0.0);
        let excess = odds.chance(Comparison::Equal, total) - found;
        let allowed = -1e-10..left_out + 1e-10;
        assert!(allowed.contains(&excess), "{text}: {total}");
    }
    let values = &expression.values;
    assert!(chances.keys().all(|&total| values.contains(total)), "{text}");
    if values.tight && left_out == 0.0 {
        assert!(values.iter().eq(chances.into_keys()), "{text}");
    }
    left_out
}

fn pool() -> impl Strategy<Value = String> {
    let parts: [&'static [&str]; 7] = [
        &["", "2", "3", "3", "(1d2)", "(1d3-1)"],
        &["d2", "d3", "d4", "dF", "d{1,2,2,5}", "d{-2,1,3}"],
        &["", "", "", "ro1", "ro>=2", "rr1"],
        &["", "", "", "", "!", "!!", "!2", "!!<=1", "xo", "xo>=1", "!p"],
        &["", "", "", "min2", "max2", "min0max5"],
        &["", "", "kh", "kl2", "dh1", "dl1dh1", "kh2dl1"],
        &["", "", "", "cs>=2", "cs>=3cf1"],
    ];
    parts.map(select).prop_map(|parts| parts.concat())
}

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

fn small_pool() -> impl Strategy<Value = &'static str> {
    select(vec![
        "2d3",
        "3d2",
        "3d3kh2",
        "(d3-1)d3",
        "2d{-1..1, 3:2}",
        "2d3ro1",
        "{d2, d3, 2}",
        "{d2, 2d2, d3}dl1",
        "join(2d2, d3)",
        "join(2d3kl1, 2d2)dl1",
        "2d3xo",
        "d8!p",
        "repeat(d2, d3 - 1)",
        "d8!",
        "d8!!",
    ])
}

/// Nested forms that may use the pool `p` and the number `n`.
fn body() -> impl Strategy<Value = String> {
    let leaves = vec!["1", "2", "d2", "(d3-1)", "n", "n", "p", "highest(p)"];
    select(leaves).prop_map(String::from).prop_recursive(2, 6, 3, |part| {
        let pool = prop_oneof![Just("p"), small_pool()];
        let parts = prop::array::uniform3(part);
        (select(&FORMS[..]), parts, pool).prop_map(|(form, parts, pool)| {
            let [a, b, c] = parts;
            let form = form.replace('A', &a).replace('B', &b);
            form.replace('C', &c).replace('P', pool)
        })
    })
}

fn named() -> impl Strategy<Value = String> {
    let numbers = vec!["d3 - 1", "d2", "count(p > 1)", "p % 3", "d{-1,0,2}"];
    let forms =
        vec!["A", "A", "A", "A", "A + until(d8 > n)", "until(A or d8 > 1)"];
    let parts = (small_pool(), select(numbers), select(forms), body());
    parts.prop_map(|(pool, number, form, body)| {
        let result = form.replace('A', &body);
        format!("let p = {pool}; let n = {number}; {result}")
    })
}

pub(crate) fn accepted() -> impl Strategy<Value = String> {
    let is_accepted = |text: &String| Expression::parse(text).is_ok();
    prop_oneof![expression(), named()].prop_filter("refused", is_accepted)
}

fn fragments() -> impl Strategy<Value = String> {
    let fragments = "d|d6|2|0|99999999999|%|F|{|}|,|(|)|+|-|*|/| |kh|dl|ro|rr|\
                  r|!|x|min|max|cs|cf|floor|>=|<|=|≥|×|.|é|\x1b|let a = |a|;|\
                  if | then | else | and | or |not | in |..|:|!=|abs(|repeat(|\
                  until(|count(|highest(|nth(|matches(|straight(|\
                  join(|xo|!p|f1|k|s|round(|,000|>";
    let fragments = select(fragments.split('|').collect::<Vec<_>>());
    prop::collection::vec(fragments, 0..10)
        .prop_map(|fragments| fragments.concat())
}

/// A fixed seed, so that every run tries the same `cases`.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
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
    #[ignore = "slow"]
    fn exact_odds_and_values_agree_with_brute_force(text in accepted()) {
        assert_fits_brute_force(&text);
    }

    #[test]
    #[ignore = "slow"]
    fn seeded_rolls_fit_the_exact_odds(text in accepted(), seed: u64) {
        let expressions = [parsed(&text)];
        let run = Run::unwatched(seed, 3000);
        let counts: Result<_, ProgramFault> =
            count_reference(&expressions, &run, &mut |_| Ok(()));
        let [expression] = expressions;
        let odds = ExactOdds::of(&expression);
        let counts = counts.unwrap();
        let summary = RollSummary::new(expression, odds, 0, Some(&counts));
        prop_assert!(summary.fit().is_none_or(|fit| fit.p_value > 1e-6));
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    #[ignore = "slow"]
    fn any_text_is_rolled_or_refused_at_a_character(text in fragments()) {
        match Expression::parse(&text) {
            Ok(expression) => {
                prop_assert_ne!(expression.in_words(), Some(String::new()));
            },
            Err(error) => prop_assert!(error.to_string().ends_with('^')),
        }
    }
}

#[test]
fn each_form_reads_back_in_words() {
    for (text, words) in [
        ("d{1..5, 6:3}", "one die marked {1 to 5, 6 on 3 sides}"),
        ("d{0..100000}", "one die marked {0 to 100000}"),
        ("d6xo", "one 6-sided die, exploding once into a new die on any 6"),
        (
            "d4!p",
            "one 4-sided die, exploding into a new die that counts 1 less \
                  on any 4",
        ),
        ("{1..13}kh2", "a pool of 1 to 13, keeping the highest 2"),
        ("abs(d6 - 3)", "the gap between one 6-sided die and 3"),
        ("2d6 >= 7", "whether two 6-sided dice is at least 7"),
        (
            "3d6 > 2d8",
            "whether the total of three 6-sided dice is above the total of \
             two 8-sided dice",
        ),
    ] {
        assert_eq!(parsed(text).in_words().as_deref(), Some(words));
    }
}

#[test]
fn a_roll_with_a_word_of_our_own_is_not_read_back() {
    for text in [
        "join(d4, 2d6)",
        "2d6 in {6, 8}",
        "7 <= 2d6 <= 9",
        "1 + nth(3d6, 2)",
        "let a = d6; if a != 1 then a else 0",
    ] {
        assert_eq!(parsed(text).in_words(), None);
    }
}
