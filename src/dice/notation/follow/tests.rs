//! Generated programs, on which the solver is held against every roll of the
//! roller and against every policy, and programs that must be refused.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::dice::notation::exact::ExactOdds;
use crate::dice::notation::tests::brute_force;
use crate::dice::notation::{CheckedExpression, Reading};
use crate::text::operators::Comparison;

/// Values made of the numbers `a` and `b`, the pool `p` and dice.
const VALUES: [&str; 16] = [
    "a + 1",
    "b",
    "a - d2",
    "a * b % 3",
    "d2 + b - highest(p)",
    "(d3 > a) + b",
    "if d2 = 1 then a else b + 1",
    "if a > b then d2 else 0",
    "abs(a - b)",
    "count(p >= d2)",
    "count(p > a)",
    "matches(join(p, a + 0))",
    "(let m = d2; m * m + a)",
    "(min(abs(a), 2))d2",
    "a in {1, d2}",
    "p",
];
/// Values for the pool `p`.
const POOLS: [&str; 6] = [
    "2d2",
    "join(p, d2)kh2",
    "{a + 0, b + 0}",
    "if a > 1 then 2d2 else p",
    "a + d2",
    "(count(p = 1))d3",
];
/// Statements, with the values `X` and `Y` and the pool `P`.
const STATEMENTS: [&str; 10] = [
    "set a = X;",
    "set a = X, b = Y;",
    "set b = X, p = P;",
    "set p = P;",
    "let t = X; let u = Y; set b = t - u, a = a + t;",
    "let q = 2d2; let t = X; set p = q, a = nth(q, 2) + t;",
    "for i in 1..2 do set a = X; set b = b + i; end;",
    "for i in 1..d2 do for j in i..2 do set p = P, b = a + j; end; end;",
    "while a < 3 and d2 = 1 do let t = X; set a = a + 1, b = t; end;",
    "given (X) != 2;",
];

/// A program of two statements.
fn program() -> impl Strategy<Value = String> {
    let value = || select(&VALUES[..]);
    let statement = || {
        (select(&STATEMENTS[..]), value(), value(), select(&POOLS[..]))
            .prop_map(|(form, x, y, pool)| {
                form.replace('X', x).replace('Y', y).replace('P', pool)
            })
    };
    (statement(), statement(), value()).prop_map(|(first, second, result)| {
        format!(
            "let a = 1 + 0 * d1; let b = d2 - 1; let p = 2d2; {first} \
            {second} {result}"
        )
    })
}

/// The exact mean of a program, if it is accepted.
fn mean(text: &str, minimizes: bool) -> Option<f64> {
    let reading = Reading { minimizes, ..Reading::default() };
    let odds = ExactOdds::of(&CheckedExpression::parse_as(text, reading).ok()?)
        .ok()?;
    Some(
        odds.chances()
            .iter()
            .map(|&(value, chance)| value as f64 * chance)
            .sum(),
    )
}

/// Settings that give the same cases in every run.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    #[ignore = "slow"]
    fn the_solver_agrees_with_every_roll_of_the_roller(text in program()) {
        let expression = CheckedExpression::parse(&text);
        let is_void = |error| format!("{error}").contains("can never hold");
        prop_assume!(!expression.as_ref().is_err_and(is_void));
        let expression = expression.unwrap();
        let odds = ExactOdds::of(&expression).unwrap();
        let (chances, left_out) = brute_force(&expression);
        for (&total, &chance) in &chances {
            let more = odds.chance(Comparison::Equal, total) - chance;
            prop_assert!((-1e-9..left_out + 1e-9).contains(&more), "{total}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    #[ignore = "slow"]
    fn the_best_play_is_the_best_of_every_policy(
        moves in [select(&MOVES[..]), select(&MOVES[..])],
        result in select(&["x", "x * x - 3 * x", "x = 1", "d2 - x"][..]),
        is_counted: bool,
    ) {
        let [first, second] = moves;
        let head = if is_counted { "for i in 0..1" } else { "while x < 3" };
        let state = if is_counted { "x % 3 + 3 * i" } else { "x" };
        let with = |choice: &str| format!(
            "let x = d2; {head} do set x = x % 3; let c = {choice}; \
             set x = if c then {first} else {second}; end; {result}"
        );
        // A policy is the set of states in which it chooses 1.
        let policy = |bits: u32| {
            let ones = (0..6).filter(|state| bits >> state & 1 == 1);
            let ones = String::from_iter(ones.map(|state| format!(", \
                {state}")));
            mean(&with(&format!("{state} in {{9{ones}}}")), false)
        };
        let policies = if is_counted { 64 } else { 8 };
        let means = || (0..policies).filter_map(policy);
        let bests = [means().reduce(f64::max), means().reduce(f64::min)];
        for (minimizes, best) in [false, true].into_iter().zip(bests) {
            let found = mean(&with("choose(0..1)"), minimizes);
            prop_assert_eq!(found.is_some(), best.is_some());
            let gap = found.unwrap_or(0.0) - best.unwrap_or(0.0);
            prop_assert!(gap.abs() < 1e-9, "{found:?} {best:?}");
        }
    }
}

/// Where a choice may take `x`, which is 0 to 2. Some go nowhere.
const MOVES: [&str; 6] = ["x", "d4", "x + d2", "2 - x", "d3 - 1", "x * d3"];

#[test]
#[ignore = "slow"]
fn what_cannot_be_run_is_refused_with_its_cause() {
    for (text, cause) in [
        (
            "let n = d2; while n = 2 do set n = n * 1; end; n",
            "never end once `n` is 2",
        ),
        ("let n = 0; while n >= 0 do set n = n + d2; end; n", "limit of"),
        ("let n = d6; given n > 6; n", "can never hold"),
        (
            "let n = 2; for i in 1..2 do set n = n - 1; end; d6 / n",
            "divide by zero",
        ),
        ("let n = 0; set n = n - d2; (n)d6", "negative number of dice"),
        ("let n = d2; let c = choose(2..n); c", "range can be 2..1"),
        ("let n = 0; while n = 0 do let c = choose(0..1); end; n", "never end"),
    ] {
        let error = CheckedExpression::parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_mean_that_hangs_on_a_remote_tail_is_not_called_exact() {
    // St. Petersburg's game has no mean. With a factor of 1, the mean is 2.
    let game =
        |step| format!("let n = 1; while d2 = 1 do set n = {step}; end; n");
    assert_eq!(mean(&game("n * 2"), false), None);
    assert!((mean(&game("n + 1"), false).unwrap() - 2.0).abs() < 1e-12);
}

#[test]
fn a_slim_chance_keeps_its_digits() {
    let text =
        "let all = 1; for i in 1..100 do set all = all and d2 = 1; end; all";
    let chance = mean(text, false).unwrap();
    assert!((chance / 0.5_f64.powi(100) - 1.0).abs() < 1e-9, "{chance}");
}

#[test]
fn a_name_that_no_longer_matters_is_no_part_of_the_state() {
    // With `junk` in the state there would be a million million of them.
    let text = "let junk = 0; let n = 0; for i in 1..12 do \
                set junk = junk * 10 + d10, n = n + d2; end; n";
    assert!((mean(text, false).unwrap() - 18.0).abs() < 1e-9);
}
