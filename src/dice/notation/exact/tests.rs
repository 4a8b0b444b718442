//! The exact odds of names, conditions and pools, against figures worked by
//! hand or by icepool, and against brute force.

use crate::dice::notation::tests::{assert_fits_brute_force, odds};
use crate::sim::fraction;
use crate::text::operators::Comparison::Equal;

fn assert_fraction(text: &str, total: i64, ways: u128, of: u128) {
    let found = odds(text).fraction(Equal, total);
    assert_eq!(found, Some(fraction(ways, of)), "{text}");
}

fn assert_chance(text: &str, total: i64, chance: f64) {
    let found = odds(text).chance(Equal, total);
    assert!((found / chance - 1.0).abs() < 1e-10, "{text}: {found}");
}

#[test]
fn names_and_conditions_give_fractions() {
    let attack = "let a = d20; if a = 20 then 4d6+3 \
                  else if a+5 >= 15 then 2d6+3 else 0";
    assert_fraction(attack, 0, 9, 20);
    let save = "let hurt = 8d6; if d20+3 >= 15 then hurt/2 else hurt";
    assert_fraction(save, 28, 83_083, 1_866_240);
    assert_fraction("let a = d6; a - a", 0, 1, 1);
    assert_fraction("let t = 3d6; if t >= 16 then t + d6 else t", 17, 1, 216);
    let better = "let a = d8; if a <= 2 then max(a, d8) else a";
    assert_fraction(better, 2, 3, 64);
    assert_fraction("7 <= 2d6+1 <= 9", 1, 4, 9);
    assert_fraction("2d6 in {6, 8}", 1, 5, 18);
    assert_fraction("abs(d6 - d6)", 1, 5, 18);
    assert_fraction("2d{1..5, 6:3}", 12, 9, 64);
    assert_fraction("(d6 - 4) % 3", 2, 1, 3);
    assert_fraction("let a = d3 - 1; if a = 0 then 0 else 60/a", 30, 1, 3);
}

#[test]
fn pools_give_fractions() {
    let throws = 36_u128.pow(24);
    let wins = throws - 35_u128.pow(24);
    assert_fraction("repeat(24, 2d6 = 12) >= 1", 1, wins, throws);
    let best = "highest(repeat(6, 4d6kh3))";
    assert_fraction(best, 18, 606_876_045_137_999, 6_499_837_226_778_624);
    assert_fraction("{d6, d8, d10}kh2", 12, 7, 60);
    assert_fraction("matches(5d6) = 5", 1, 1, 1296);
    let house = "let p = 5d6; matches(p) = 3 and matches(p, 2) = 2";
    assert_fraction(house, 1, 25, 648);
    assert_fraction("straight(5d6)", 4, 10, 81);
    let botch = "let p = 4d10; count(p >= 8) = 0 and count(p = 1) > 0";
    assert_fraction(botch, 1, 221, 2000);
    let risk = "let a = 3d6; let b = 2d6; \
                (nth(a, 1) > nth(b, 1)) + (nth(a, 2) > nth(b, 2))";
    assert_fraction(risk, 2, 1445, 3888);
    assert_fraction("let act = d6+2; count(2d10 < act)", 2, 139, 600);
}

#[test]
fn a_large_pool_is_known_only_as_finely_as_it_is_used() {
    let net = "let p = 40d10; max(0, count(p >= 8) - count(p = 1))";
    assert!(odds(net).ways.is_some());
    assert_chance(net, 8, 0.104_980_540_593_680_18);
    let top = "let p = 200d20; highest(p) - nth(p, 2)";
    let one_20 = 200.0 * 0.05 * 0.95_f64.powi(199);
    assert!((1.0 - odds(top).chance(Equal, 0) - one_20).abs() < 2e-8);
    assert_chance("count(1000d6 in {1, 5})", 0, (2.0_f64 / 3.0).powi(1000));
    assert_fraction("let unused = 1000d1000; d6", 1, 1, 6);
}

#[test]
fn endless_rolls_give_floats() {
    let kept = "let p = 6d6kh3; p + repeat(count(p = 6), d6!)";
    assert_chance(kept, 15, 0.063_627_043_324_2);
    assert_chance("until(d6 = 6)", 3, 25.0 / 216.0);
    assert_chance("until(d6 <= 6)", 1, 1.0);
    assert_chance("until(d1000 = 1)", 2001, 0.999_f64.powi(2000) / 1000.0);
    // One die shows a 5, or a 6 and then neither; the others show neither.
    let one = 5.0 * (1.0 / 6.0 + 4.0 / 36.0) * (4.0_f64 / 6.0).powi(4);
    assert_chance("let p = 5d6!; count(p >= 5)", 1, one);
    let best = (31.0_f64.powi(3) - 30.0_f64.powi(3)) / 36.0_f64.powi(3);
    assert_chance("highest(3d6!!)", 7, best);
}

#[test]
fn a_variance_is_found_without_fractions() {
    // A geometric wait has the variance (1 - p) / p².
    let variance = odds("until(d6 = 6)").variance().unwrap();
    assert!((variance - 30.0).abs() < 1e-9, "{variance}");
}

/// Expressions in which parts depend on each other in awkward ways.
const TRICKY: &[&str] = &[
    "let p = 4d4; count(p = highest(p)) * 10 + p",
    "let p = 3d4; let t = d4; count(p >= t) - count(p < d3)",
    "let t = d4; let p = 4d4dl1; count(p >= t) * 10 + count(p in {1, 4})",
    "let p = 4d4kh3; count(p in {1, 4})",
    "let p = 3d4; let q = p; highest(q) * 100 + lowest(p, 2) * 10 + q",
    "let a = 2d3; let b = 3d3; count(b > nth(a, 2)) + a",
    "let p = (d4-1)d{1,2,4,5}; straight(p) * 100 + matches(p, 2) * 10 + p",
    "let p = 5d3dh1dl1; matches(p) * 100 + nth(p, 2) * 10 + straight(p)",
    "let p = 3d4ro1min2max3; matches(p) + count(p = 3)",
    "let p = 3dF; highest(p, 0) + lowest(p, 9) + nth(p, 4) + matches(p, 7)",
    "nth(4d4kl3, d5 - 1)",
    "lowest((d3)d4dl1, d2)",
    "matches(4d3, d3)",
    "count(3d4 in {d2..d4, 4})",
    "straight({d4, d3 + 2, (2d2), d4, 7})",
    "{d4, d6, d4, 2d3 - 3}dl1dh1",
    "{d4, d6, 3}kh2cs>=4cf1",
    "{d4, d6}cs>=4",
    "repeat(d3 - 1, 2d2)kh1",
    "repeat(3, let a = d3; a * a)kl2cs>=4",
    "let a = d3; let p = repeat(a, d3 + a); highest(p) + count(p = 4)",
    "let a = d3; let p = {a, d4, d2 * a}kh2; lowest(p) * p",
    "let a = d3; let b = d3; (a)d2 + (b)d3 * (let c = d2; c + a * d2)",
    "let a = d4; a > 2 and d4 > a or not d3 = a",
    "d3 < d6 <= d4 + 2",
    "let a = d4; if a != d4 then a % d3 else abs(a - 2d2)",
    "let p = 2d6!; count(p >= 5) * 10 + lowest(p)",
    "let p = 2d6!kh2; matches(p) * 100 + p",
    "let p = (d2)d6!1dl1; count(p = 1) + straight(p)",
    "let p = 2d6!!max8; highest(p) - lowest(p)",
    "let a = d2; until(d6 > a) * a",
    "3d4xo>=3kh2",
    "2d6!pkl2",
    "let p = 2d6!p; count(p = 5) * 10 + lowest(p)",
    "let p = 3d4kh2; let q = join(p, (count(p = 4))d4); matches(q) * 100 + q",
    "straight(join(3d4dl1, (d2 - 1)d4kh1, 5))",
    "join(2d3xo, repeat(d2, 2d2)kl1)kh3cs>=3cf1",
];

#[test]
fn tricky_expressions_agree_with_brute_force() {
    for text in TRICKY {
        assert!(assert_fits_brute_force(text) < 0.01, "{text}");
    }
}
