//! Each spelling that a refusal offers is pasted back, and must have the mean
//! of its stated meaning. The means are worked out apart from the solver.

use super::{assert_mean, parsed, refusal};
use crate::dice::notation::{Expression, Reading};

const AS_TYPED: &str = "go from left to right";
const FIRST: &str = "reroll and explode first";
const COUNT: &str = "count those that pass";
const TOTAL: &str = "test the total";
const INCLUDE: &str = "include the number";
const EXCLUDE: &str = "leave the number out";
const DICE: &str = "take the single dice";
const TOTALS: &str = "take totals";
const UNMARKED: &str = "just roll the dice";
const ONCE: &str = "round once, at the end";
const EACH: &str = "round each quotient";
/// The mean of the higher of two six-sided dice, and its chance of a 6.
const HIGHER: f64 = 161.0 / 36.0;
const A_SIX: f64 = 11.0 / 36.0;

/// Checks that `text` is refused with a spelling for just these meanings, and
/// their means. Each fixed example must be accepted too.
#[track_caller]
fn assert_offers(text: &str, offers: &[(&str, f64)]) {
    let message = refusal(text);
    let quoted_after = |words: &str| {
        let rests = message.split(words).skip(1);
        Vec::from_iter(rests.map(|rest| rest.split('`').next().unwrap()))
    };
    assert_eq!(quoted_after(", write `").len(), offers.len(), "{message}");
    for &(meaning, mean) in offers {
        let spellings = quoted_after(&format!("To {meaning}, write `"));
        assert_mean(spellings.first().expect(&message), mean);
    }
    let examples = quoted_after("follow the example `");
    assert!(examples.len() + offers.len() > 0, "{message}");
    for example in examples {
        parsed(example);
    }
}

/// Checks that `text` is refused with an example for a `meaning`, and its mean.
#[track_caller]
fn assert_example(text: &str, meaning: &str, mean: f64) {
    let message = refusal(text);
    let words = format!("To {meaning}, follow the example `");
    let (_, rest) = message.split_once(&words).expect(&message);
    assert_mean(rest.split('`').next().unwrap(), mean);
}

/// Checks that each text is refused with these two `meanings`, and their means.
#[track_caller]
fn assert_pairs(meanings: [&str; 2], cases: &[(&str, f64, f64)]) {
    for &(text, first, second) in cases {
        assert_offers(text, &[(meanings[0], first), (meanings[1], second)]);
    }
}

#[test]
fn modifiers_out_of_order_get_both_orders() {
    for (text, mean) in [
        ("2d6kh1e6", HIGHER),
        ("1 + 2d6kh1!", 1.0 + HIGHER),
        ("2d6kh1xo", HIGHER),
        ("count(2d6kh1x = 6)", A_SIX),
        ("2d6kh1ro1", 6.0 - 1615.0 / 1296.0),
        ("2d6kl1rr>5", 55.0 / 25.0),
        ("1d6max5!", 4.0),
        ("1d6min2!!", 4.2 + 1.0 / 6.0),
        ("1d6min2!p", 22.0 / 6.0 + 0.6),
        ("9d10cs>=8x", 3.0),
    ] {
        assert_offers(text, &[(FIRST, mean)]);
    }
    for text in ["2d6kh2xcs6", "1d6rr1x", "1d6e6rr1", "1d6rr1xo", "2d6kh2kh1"] {
        assert_offers(text, &[]);
    }
    assert_example("4d6kh2x", AS_TYPED, 12.0728395062);
    // Only a kept 1 is rerolled, and that gains 2.5. Of the 1,296 rolls, 20
    // keep one 1 and one keeps two.
    assert_example("4d6kh2ro1", AS_TYPED, (12110.0 + 22.0 * 2.5) / 1296.0);
    assert_example("4d6kh1kl1", "make one choice", 7.0);
}

#[test]
fn a_strict_sign_that_roll20_shares_gets_both_numbers() {
    let cases = [
        ("2d6ro<2", 25.0 / 3.0, 47.0 / 6.0),
        ("2d6ro<2 + 1", 28.0 / 3.0, 53.0 / 6.0),
        ("d6!>5", 5.25, 4.2),
        ("/r d20>15", 0.3, 0.25),
        ("{1d20+4}>15", 0.5, 0.45),
        ("{d6, d6}kh1<2", 4.0 / 36.0, 1.0 / 36.0),
    ];
    assert_pairs([INCLUDE, EXCLUDE], &cases);
    assert!(refusal("d6ro<1").contains("write `d6ro<=1`"));
}

#[test]
fn a_comparison_with_no_space_gets_the_count_and_the_total() {
    let cases = [
        ("4d6>=5", 4.0 / 3.0, 1295.0 / 1296.0),
        ("4d6≥5", 4.0 / 3.0, 1295.0 / 1296.0),
        ("4d6>5", 4.0 / 3.0, 1291.0 / 1296.0),
        ("2d6=6", 1.0 / 3.0, 5.0 / 36.0),
        ("{d6,d8}>=5", 5.0 / 6.0, 42.0 / 48.0),
        ("4d6!!>=7", 4.0 / 6.0, 1281.0 / 1296.0),
    ];
    assert_pairs([COUNT, TOTAL], &cases);
    assert_offers("d6!>=7", &[(TOTAL, 1.0 / 6.0)]);
    assert_offers("d6rr2<=3", &[(TOTAL, 0.4)]);
    assert_offers("{3d20+5}>21", &[(TOTAL, 0.93)]);
    for text in ["count(4d6!>=5)", "if d6x>=5 then 3 else 0", "until(d6!>=5)"] {
        assert_example(text, "explode on the highest face", 1.6);
        assert_example(text, "explode on all that pass", 2.0);
    }
}

#[test]
fn braces_get_their_dice_and_their_totals() {
    let cases =
        [("{2d6}kh1", HIGHER, 7.0), ("{2d6}cs>=6", 1.0 / 3.0, 26.0 / 36.0)];
    assert_pairs([DICE, TOTALS], &cases);
    assert_offers("{d4+d6+1}kh1 * 2", &[(TOTALS, 14.0)]);
    assert_offers("{2d6+1}cs>=6cf2", &[(TOTALS, 30.0 / 36.0)]);
    for text in [
        "matches({2d2,d2})",
        "let p = {2d2, d2}; matches(p)",
        "let a = 2d2; matches({a, d2})",
    ] {
        assert_offers(text, &[(DICE, 2.25)]);
    }
}

#[test]
fn counts_that_may_be_marks_get_the_plain_roll() {
    let cases = [("1d20cs20+4", 14.5, 4.05), ("d20cs>=19cf1", 10.5, 0.05)];
    assert_pairs([UNMARKED, "count it as 1 or 0"], &cases);
    let cases = [("2d20cf1", 0.1, 21.0), ("2d6cs6cf0", 1.0 / 3.0, 7.0)];
    assert_pairs([COUNT, UNMARKED], &cases);
    assert_offers("1d20cf1", &[(UNMARKED, 10.5)]);
    assert_offers("2d6cs>=9", &[(TOTAL, 10.0 / 36.0), (UNMARKED, 7.0)]);
}

#[test]
fn a_quotient_that_is_used_further_gets_both_roundings() {
    for text in [
        "3/2*1d6",
        "d6/2+d6/2",
        "10 - (d6+1)/2",
        "-(d6/2)",
        "d6/2 > 2",
        "(3/2*2)d6",
        "if d2 = 1 then 3/2*d6 else 0",
    ] {
        assert_example(text, ONCE, 5.0);
        assert_example(text, EACH, 3.5);
    }
    assert!(refusal("floor(d6/2 + 1)").contains("takes a quotient"));
    assert_example("round(d6/2)", "round a half up", 2.0);
}

#[test]
fn a_thousands_mark_gets_one_number_or_two() {
    for (text, words) in [
        ("min(4,000, d9000)", "as 4000"),
        ("d1,000 + 1,000", "as 1000"),
        ("d{1,000}", "as 1000"),
        ("max(1,500, 7)", "`1500` for one number, or `1, 500`"),
        ("d{1,500, 7}", "`1500` for one number, or `1, 500`"),
    ] {
        assert!(refusal(text).contains(words), "{text}");
    }
    assert_mean("d{1,100,200}", 301.0 / 3.0);
    assert_mean("d100 in {1,100}", 0.02);
}

#[test]
fn no_spelling_is_offered_that_may_give_another_answer() {
    for text in ["10d10x3<5", "d6r2<3", "(1,2,3,4,5)k3", "4d6!>=7d1"] {
        assert_offers(text, &[]);
    }
    for text in ["6d6^3", "6d6$3"] {
        assert!(!refusal(text).contains("Remove"), "{text}");
    }
}

#[test]
fn dice_that_may_be_digits_are_refused() {
    assert_offers("d66", &[("roll so many sides", 33.5)]);
    assert_offers("2d666", &[("roll so many sides", 667.0)]);
    assert_example("d66", "read digits from d6s", 38.5);
    assert_example("d666", "read digits from d6s", 388.5);
    assert!(refusal("let d66 = 1; 2").contains("reads as dice"));
}

#[test]
fn an_index_on_a_name_is_refused() {
    for index in ["p[1]", "p [0]", "p[-1]", "p[i + 1]"] {
        let text = format!("let p = 3d6; let i = 1; {index}");
        assert!(refusal(&text).contains("nth(p, 2)"), "{text}");
    }
    assert_mean("let p = 3d6; p[fire] + d6[1]", 14.0);
}

#[test]
fn keeps_and_drops_must_be_able_to_leave_a_die() {
    for text in ["4d6k1ph1", "4d6k0", "4d6dl4", "4d6!k1dh1", "{d6, d8}dl2"] {
        assert!(refusal(text).contains("leave no die"), "{text}");
    }
    assert_mean("(d2)d1dl1", 0.5);
    assert_mean("let n = 1; (n)d6dl1", 0.0);
    let reading = Reading { given: &[("n", 1)], ..Reading::default() };
    assert!(Expression::parse_as("nd6dl1", reading).is_ok());
}

#[test]
fn a_range_in_braces_is_a_pool_of_its_numbers() {
    assert_mean("{1..13}", 91.0);
    assert_mean("count({-2..2, 7} > 0)", 3.0);
    assert_mean("{1..13}kh2", 25.0);
    assert!(refusal("{3..1}").contains("is empty"));
    assert!(refusal("{1..d6}").contains("plain numbers"));
    assert!(refusal("{1..9999999999}").contains("past the limit"));
}

#[test]
fn a_bonus_may_keep_its_plus_sign() {
    assert_mean("d20 + +3", 13.5);
    assert_mean("let n = d20; n++3", 13.5);
    assert!(refusal("d20+++3").contains("missing"));
}

#[test]
fn unrelated_text_changes_no_refusal() {
    assert_mean("let a = d6; let b = 3/2; a/2*2", 3.0);
    let reading = Reading { given: &[("n", 1)], ..Reading::default() };
    for text in ["n > 0 and 2d6 in 9..7", "2d6 = n or 11"] {
        assert!(Expression::parse_as(text, reading).is_err(), "{text}");
    }
}

#[test]
fn the_forms_of_other_tools_get_our_spelling() {
    assert!(refusal("6d10>8f1").contains("write `6d10cs>=8f1`"));
    assert!(refusal("9d10>7!").contains("write `9d10cs>=7!`"));
    for (text, meaning, mean) in [
        ("6d10cs>=8f1", "take away failures", 1.2),
        ("6d10cs>=8f<2", "take away failures", 0.6),
        ("8d6sd", "roll the same dice", 28.0),
        ("3d6x10", "multiply", 105.0),
    ] {
        assert_offers(text, &[(meaning, mean)]);
    }
    for (text, meaning, mean) in [
        ("4d6p<3", "drop the dice that pass", 12.0),
        ("2d6ra6", "add one die if any passes", 7.0 + A_SIX * 3.5),
        ("(d4, d6)kh1", "make a pool", 94.0 / 24.0),
        ("3d6even", "count such faces", 1.5),
        ("4d6k>3", "add up the dice that pass", 10.0),
    ] {
        assert_example(text, meaning, mean);
    }
    let rerolls = ["reroll as Roll20 does", "reroll as Foundry does"];
    let cases = [("2d6r<2", 9.0, 47.0 / 6.0), ("d6r", 4.0, 47.0 / 12.0)];
    assert_pairs(rerolls, &cases);
    let on_face = "explode on that face";
    assert_pairs(["multiply", on_face], &[("d6x6", 21.0, 4.2)]);
    let unequal = [on_face, "test that the total differs"];
    assert_pairs(unequal, &[("d6!=5", 4.2, 5.0 / 6.0)]);
    assert_offers("4d6k>3", &[("test the highest die", 15.0 / 16.0)]);
}

#[test]
fn a_plain_meaning_stands_with_no_note() {
    for (text, mean) in [
        ("d20+5 > 15", 0.5),
        ("d20+5>15", 0.5),
        ("{d20+5}>=15", 0.55),
        ("{d20+5}cs>=15", 0.55),
        ("2d6 >= 5", 30.0 / 36.0),
        ("(2d6)>=5", 30.0 / 36.0),
        ("2d6>7", 15.0 / 36.0),
        ("3d6<=10", 0.5),
        ("d6>d6", 15.0 / 36.0),
        ("2d6=6 or 0", 5.0 / 36.0),
        ("repeat(2, d6>4)", 2.0 / 3.0),
        ("d6rr<3", 4.5),
        ("d10e>8", 5.5 / 0.8),
        ("10d10cs>7", 3.0),
        ("d6rr1!", 5.0),
        ("2d6kh1min2", HIGHER + 1.0 / 36.0),
        ("d6/2 + 1", 2.5),
        ("let a = d6; a/2*2", 3.0),
        ("min(d6,100)", 3.5),
        ("matches({(2d2), (d2)})", 1.125),
        ("{(2d6)}kh1", 7.0),
        ("matches(join(2d2, d2))", 2.25),
        ("d6xo>=1", 7.0),
        ("d6!p>=5", 3.5 + 0.5 * 2.5),
    ] {
        assert_mean(text, mean);
        assert_eq!(parsed(text).notes, [""; 0], "{text}");
    }
}
