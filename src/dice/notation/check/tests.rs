//! What is accepted and refused, with totals worked out by hand.

use crate::dice::notation::tests::{assert_refused, parsed};

#[test]
fn a_name_is_followed_through_its_branches() {
    let cases: [(&str, &[i64]); 6] = [
        ("let a = d6; a - a", &[0]),
        ("let a = d4-1; if a = 0 then 0 else 60/a", &[0, 20, 30, 60]),
        ("let a = d6-1; a != 0 and 60/a > 5", &[0, 1]),
        ("let a = d5; if a > 3 then (a-3)d2 else 0", &[0, 1, 2, 3, 4]),
        ("abs(d3 - 5) % 3", &[0, 1, 2]),
        ("repeat(2, d2 * 10)", &[20, 30, 40]),
    ];
    for (text, totals) in cases {
        let values = parsed(text).values;
        assert_eq!(Vec::from_iter(values.iter()), totals, "{text}");
        assert!(values.tight, "{text}");
    }
}

#[test]
fn guarded_and_ending_rolls_are_accepted() {
    for text in [
        "let a = d1000000-1; if a = 0 then 0 else 60/a",
        "let a = d6!; if a < 3 then (3-a)d6 else 0",
        "let a = d6-1; repeat(a, 6/a)",
        "let a = 2d6; until(2d6 in {a, 7})",
        "let p = 3d6; let n = highest(p); until(d6 >= n)",
        "60 / highest(3d6) + 60 / matches(3d6) + 60 / nth(3d6, 3)",
        "until(until(d6 = 6) > 3)",
    ] {
        parsed(text);
    }
}

#[test]
fn what_could_hang_or_fail_is_refused() {
    let cases = [
        ("until(d6 = 7)", "never end"),
        ("until(d6 * d6 = 7)", "never end"),
        ("let a = d6; until(a = 6)", "no try differs"),
        ("let a = d8; until(d6 >= a)", "when `a` is 7"),
        ("until(matches(2d6) = 3)", "never end"),
        ("until(straight(3d{1,3,5}) = 2)", "never end"),
        ("until(let a = d6; a > 6)", "never end"),
        ("let p = 3d8; until(d6 >= highest(p))", "never end"),
        ("until(10d6 = 60)", "dice thrown"),
        ("until(until(d1000 = 1) > 5000)", "dice thrown"),
        ("repeat(d6 - 2, d6)", "negative"),
        ("repeat(200, repeat(200, d6))", "dice in a roll"),
        ("repeat(10000, repeat(10000, 1))", "steps"),
        ("repeat(9999, 999999999 * 999999999)", "overflow"),
        ("d6 % (d6 - 1)", "zero"),
        ("60 / nth(3d6, 4)", "zero"),
    ];
    assert_refused("", &cases);
}

#[test]
fn large_dice_with_modifiers_are_checked_without_listing_their_faces() {
    let cases: [(&str, &[i64]); 4] = [
        ("d1000000ro1min999998", &[999_998, 999_999, 1_000_000]),
        ("d1000000rr500min499max501", &[499, 501]),
        ("(2-1)d1000000cs>7cf<3", &[-1, 0, 1]),
        ("d{1,5:3,9,12}rr5min2max10", &[2, 9, 10]),
    ];
    for (text, totals) in cases {
        let values = parsed(text).values;
        assert_eq!(Vec::from_iter(values.iter()), totals, "{text}");
    }
    let many = ["2d1000000cs>5"; 70].join("+");
    assert_eq!(parsed(&many).values.count(), 141);
}

#[test]
#[ignore = "slow"]
fn a_name_used_twice_may_have_as_many_totals_as_the_limit() {
    let twice = parsed("let a = d1000000; a + a");
    assert_eq!(twice.values.count(), 1_000_000);
}
