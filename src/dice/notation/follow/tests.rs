//! The solver against every policy of games that may never end, on remote
//! tails, and on programs that it must refuse.

use proptest::prelude::*;
use proptest::sample::select;

use crate::dice::notation::exact::ExactOdds;
use crate::dice::notation::tests::{
    assert_mean, assert_refused, odds, parsed, seeded,
};
use crate::dice::notation::{Expression, Reading};
use crate::text::operators::Comparison;

fn mean(text: &str, minimizes: bool) -> Option<f64> {
    let reading = Reading { minimizes, ..Reading::default() };
    let program = Expression::parse_as(text, reading).ok()?;
    Some(ExactOdds::of(&program).ok()?.mean().value)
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
    let cases = [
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
        ("let n = d2; let c = choose(2..n); c", "when `n` is 1"),
        ("let n = 0; while n = 0 do let c = choose(0..1); end; n", "never end"),
    ];
    assert_refused("", &cases);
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

#[test]
fn a_guard_keeps_a_fault_away_whatever_else_is_said() {
    // Of 81 ways, 32, 24, 8 and 1 have from one to four dice above 4.
    let mean = (32.0 * 6.0 + 24.0 * 3.0 + 8.0 * 2.0 + 1.0) / 81.0;
    let result = "if count(p > 4) = 0 then 0 else 6/count(p > 4)";
    for between in ["", "set p = p;"] {
        assert_mean(&format!("let p = 4d6; {between} {result}"), mean);
    }
}

#[test]
fn an_infinite_deviation_is_not_given_as_a_number() {
    // Each time round multiplies the mean by 2/3, and the mean square by 4/3.
    let game =
        |die| format!("let x = 1; while {die} = 1 do set x = x * 2; end; x");
    assert_mean(&game("d3"), 2.0);
    assert!(!odds(&game("d3")).has_deviation());
    assert!(odds(&game("d20")).has_deviation());
}

#[test]
#[ignore = "slow"]
fn a_rare_given_keeps_its_digits() {
    // The wait for a six has no memory.
    let text = "let n = until(d6 = 6); given n > 250; n - 250";
    assert_mean(text, 6.0);
    let kept = parsed(text).kept().unwrap().value;
    assert!((kept / (5.0_f64 / 6.0).powi(250) - 1.0).abs() < 1e-9, "{kept}");
}

#[test]
fn a_far_tail_has_nine_digits_or_none() {
    let looped = "let n = 1; while d6 < 6 do set n = n + 1; end; n";
    for text in ["until(d6 = 6)", "let n = until(d6 = 6); n", looped] {
        let odds = odds(text);
        for tries in [100, 190, 277, 1000, 3500] {
            let right = (5.0_f64 / 6.0).powi(tries - 1);
            let found = odds.exact(Comparison::AtLeast, tries.into());
            let is_right = |found: f64| (found / right - 1.0).abs() < 1e-9;
            let fits = found.map_or(tries > 277, |exact| is_right(exact.value));
            assert!(fits, "{text} at {tries}");
        }
    }
}

#[test]
fn a_bounded_total_of_an_endless_loop_has_no_rare_large_ones() {
    for text in [
        "let n = 1; while d6 < 6 do set n = n + 1; end; min(n, 8)",
        "let n = until(d6 = 6); n % 8 + 1",
    ] {
        let Expression { values, endless, .. } = parsed(text);
        assert_eq!((values.low(), values.high()), (1, 8), "{text}");
        assert_eq!(endless, (false, false), "{text}");
    }
}

#[test]
fn a_tally_has_its_mean_however_far_it_runs() {
    // The wait for five sixes in a row is 6 + 36 + 216 + 1,296 + 7,776.
    let text = "let run = 0; let rolls = 0; while run < 5 do \
        set run = if d6 = 6 then run + 1 else 0, rolls = rolls + 1; end; rolls";
    let mean = parsed(text).solved_mean().unwrap();
    assert!((mean / 9330.0 - 1.0).abs() < 1e-9, "{mean}");
}

#[test]
fn a_name_does_not_change_whether_a_rare_fault_is_refused() {
    let text = "let n = 60; while d2 = 1 and n >= 0 do set n = n - 1; end; \
        repeat(n, d2)kh1";
    for name in ["left", "overflow"] {
        let text = text.replace(" n ", &format!(" {name} "));
        let error = Expression::parse(&text.replace("(n", &format!("({name}")));
        assert!(error.unwrap_err().to_string().contains("negative"), "{name}");
    }
}
