//! Names, conditions and pools in dice notation.

use crate::user::{
    ROOT, User, assert_near, assert_plausible, data, find, json, number, rows,
};

#[test]
#[ignore = "slow"]
fn named_rolls_match_icepool_both_exact_and_simulated() {
    for row in rows(&data("dice/named.csv")) {
        let expression = &row["expression"];
        let report =
            json(&format!("roll '{expression}' --rounds 20k --seed 1"));
        let value: i64 = row["value"].parse().unwrap();
        let chance = &find(&report["outcomes"], "value", value)["probability"];
        for (found, expected) in
            [(&report["mean"], &row["mean"]), (chance, &row["probability"])]
        {
            assert_near(&found["exact"], number(expected), 1e-9);
            if found["simulated"] != found["exact"] {
                assert_plausible(found);
            }
            if !expression.contains('!') && !expression.contains("until") {
                assert_eq!(found["fraction"], **expected, "{row:?}");
            }
        }
    }
}

#[test]
fn every_recipe_has_the_answer_that_it_shows() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/recipes.md"));
    let page = page.unwrap();
    let recipes = page.lines().filter(|line| line.contains("| `"));
    assert!(recipes.clone().count() > 20);
    for recipe in recipes {
        let parts = Vec::from_iter(recipe.split('`'));
        let report = json(&format!("roll '{}' --seed 1", parts[1]));
        let mean = report["mean"]["exact"].as_f64().unwrap();
        let shown = parts[2].trim_matches([' ', '|']);
        let found = if shown.ends_with('%') {
            format!("{:.2}%", 100.0 * mean)
        } else {
            format!("{mean:.3}")
        };
        assert_eq!(found, shown, "{recipe}");
        assert_plausible(&report["mean"]);
    }
}

#[test]
fn forms_without_dice_give_the_values_worked_by_hand() {
    for (text, value) in [
        ("not 0 and 0 or 1", 1),
        ("1 or 0 and 0", 1),
        ("not 1 = 2", 1),
        ("if 0 then 1 else 2 + 3", 5),
        ("if 1 then if 0 then 1 else 2 else 3", 2),
        ("2 * (let a = 3; a + a)", 12),
        ("let A = 2; let a = a + 1; A * a", 9),
        ("let d = 2; let dc = 3; let count = 4; d * dc + count", 10),
        ("let dégâts = 4; dégâts + 1", 5),
        ("let n = 3; nd1 + (n)d1", 6),
        ("9 >= 8 > 7", 1),
        ("7 < 7 <= 9", 0),
        ("5 in {1, 4..6} and 7 not in 1..6 and 2 != 3", 1),
        ("-7 % 3", 2),
        ("{1, 5, 3}kh2", 8),
        ("{1, 5, 3}cs>=3cf1", 1),
        ("repeat(0, d6)", 0),
        ("nth({4, 9}, 3)", 0),
        ("lowest({4, 9, 1}, 2)", 5),
        ("matches({2, 2, 5, 5, 5}, 2)", 2),
        ("matches({2, 2}, 2)", 0),
        ("straight({1, 3, 4, 4, 5, 9})", 3),
        ("count({1, 5, 6} != 5) + count(5 < {1, 5, 6}) + count(4d1)", 7),
    ] {
        let report = json(&format!("roll ' {text}' --rounds 3"));
        assert_eq!(report["mean"]["exact"], f64::from(value), "{text}");
        assert_eq!(report["mean"]["simulated"], f64::from(value), "{text}");
    }
}

#[test]
fn mistakes_get_a_caret_and_a_likely_fix() {
    for (text, cause) in [
        ("let hurt = d6; hrut", "hurt"),
        ("d20 >= ac", "`let`"),
        ("if d20 > 9 then 4", "`else 0`"),
        ("if d20 > 9 4", "`then`"),
        ("let d6 = 3; 4", "reads as dice"),
        ("let if = 3; 4", "cannot be a name"),
        ("let a = d6", "`;`"),
        ("(let a = d6; a) + a", "known name"),
        ("2 + if d6 then 1 else 0", "brackets"),
        ("2d6 = 7 or 11", "{7, 11}"),
        ("1 < d6 > 3", "range"),
        ("2d6 in 9..7", "empty"),
        ("count(2d6+1 > 3)", "pool"),
        ("highest(5d6cs>3)", "pool"),
        ("{d6, d8}!", "right after their dice"),
        ("d{1..2000000}", "1,000,000 sides"),
        ("d{1:0}", "weight"),
        ("until(d6 = 7)", "never"),
        ("let a = d6; until(a = 6)", "never"),
        ("repeat(1000, repeat(1000, d6))", "limit"),
    ] {
        User::new().assert_refused(&format!("roll '{text}'"), cause);
        User::new().assert_refused(&format!("roll '{text}'"), "^");
    }
}

#[test]
fn birthdays_are_exact_for_any_class() {
    // The chance that all differ is 365 × 364 × … over 365 to the nth.
    for people in [5, 23, 60] {
        let differ: f64 =
            (0..people).map(|n| f64::from(365 - n) / 365.0).product();
        let report = json(&format!("roll matches({people}d365)>=2 --exact"));
        let exact = report["mean"]["exact"].as_f64().unwrap();
        assert!((exact + differ - 1.0).abs() < 1e-12, "{people}: {exact}");
    }
}
