//! The text of `dicesim roll`, and its pairs of expressions.

use crate::user::{User, assert_plausible, json, list, rows};

/// The text of a seeded roll.
fn text(arguments: &str) -> String {
    User::new().text(&format!("roll {arguments} --seed 1"))
}

/// The same, with single spaces between its words.
fn words(arguments: &str) -> String {
    Vec::from_iter(text(arguments).split_whitespace()).join(" ")
}

#[test]
fn two_dice_lead_with_the_bars_in_twenty_lines() {
    let text = text("2d6");
    assert!(text.lines().count() <= 20, "{text}");
    assert!(text.find('█').unwrap() < text.find("deviation 2.4152").unwrap());
}

#[test]
fn one_round_takes_four_lines() {
    let rolls = ["d20+5", "4d6kh3", "d20>=9", "500d6", "d6 --versus d8"];
    for roll in rolls.into_iter().chain(["d20 --at-least 9"]) {
        let text = text(&format!("{roll} --rounds 1"));
        assert!(text.lines().count() <= 4 && text.contains('→'), "{text}");
    }
}

#[test]
fn a_few_rounds_get_a_line_each() {
    let user = User::new();
    let text = user.text("roll --rounds 5 --seed 1 --trace t.csv");
    assert_eq!(text.lines().count(), 11, "{text}");
    for row in rows(&user.open("t.csv")) {
        let [round, a, b, total] =
            ["round", "die_1", "die_2", "total"].map(|key| &row[key]);
        assert!(text.contains(&format!("Round {round}: {a}, {b} → {total}")));
    }
}

#[test]
fn totals_stand_side_by_side() {
    let text = User::new().text("roll 2d6 --versus d12 --exact");
    let has = |row: &str| {
        text.lines().any(|line| line.split_whitespace().eq(row.split(' ')))
    };
    assert!(has("1 - 8.33%") && has("7 16.67% 8.33%"), "{text}");
    assert!(words("d6 --versus d1000").contains("100.00% (100.00%)"));
}

#[test]
fn only_equal_distributions_are_called_identical() {
    let cases = [
        ("2d6 --versus d{1,2,2,3,3,4}+d{1,3,4,5,6,8}", Some(true)),
        ("d2 --versus d{1,1,2,2}", Some(true)),
        ("d6 --versus d6+1", Some(false)),
        ("d2 --versus d2+(30d6=180)", Some(false)),
        ("d6! --versus d8!", Some(false)),
        ("d6! --versus d6!+(30d6=180)", None),
    ];
    for (roll, identical) in cases {
        let report = json(&format!("roll {roll} --exact"));
        assert_eq!(report["pairs"][0]["identical"].as_bool(), identical);
        let says_so = words(roll).contains("identical");
        assert_eq!(says_so, identical == Some(true), "{roll}");
    }
}

#[test]
fn non_transitive_dice_show_their_cycle() {
    // Each wins five of the nine pairs of faces against the next.
    let dice = "d{2,4,9} --versus d{1,6,8} --versus d{3,5,7}";
    let cycle = "d{2,4,9} tends to beat d{1,6,8}, which tends to beat \
                 d{3,5,7}, which tends to beat d{2,4,9}.";
    assert!(words(dice).contains(cycle));
    assert!(words(&format!("{dice} --versus 0")).contains(cycle));
    let report = json(&format!("roll {dice} --seed 1"));
    assert_eq!(list(&report["pairs"]).len(), 3);
    for (pair, beats) in
        list(&report["pairs"]).iter().zip(["4/9", "5/9", "4/9"])
    {
        assert_eq!(pair["beats"]["fraction"], beats);
        assert_eq!(pair["ties"]["simulated"], 0.0);
        assert_plausible(&pair["beats"]);
        assert_plausible(&pair["loses"]);
    }
    let ordered = words("d4 --versus d8 --versus d6");
    assert!(ordered.starts_with("d8 beats each") && !ordered.contains("non-"));
}

#[test]
fn a_wait_for_a_six_is_likeliest_to_end_in_its_first_bin() {
    // 1 - (5/6)^2, and then (5/6)^2 of that.
    let alone = User::new().text("roll until(d6=6) --exact");
    assert!(alone.contains("1 to 2   30.556%"), "{alone}");
    assert!(alone.contains("3 to 4   21.219%"), "{alone}");
    assert!(words("until(d6=6) --versus d4").contains(" 1 to 2 30.56%"));
}

#[test]
fn a_few_rounds_of_two_dice_are_also_a_matrix() {
    let user = User::new();
    let rolls =
        dicesim::dice::roll_dice(20, &mut dicesim::dice::SeededDice::new(3));
    let text = user.text("roll --rounds 20 --seed 3");
    assert!(text.contains(&rolls.unwrap().to_string()), "{text}");
    for other in ["--rounds 21", "3d6 --rounds 5", "2d6+1 --rounds 5"] {
        assert!(!user.text(&format!("roll {other}")).contains("matrix"));
    }
}
