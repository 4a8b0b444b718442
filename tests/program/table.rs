//! The casino table: `edges`, and `replay` on scripted dice.

use crate::user::{
    User, assert_near, assert_plausible, data, find, json, list, rows,
};

#[test]
#[ignore = "slow"]
fn every_edge_is_the_known_one() {
    let known = rows(&data("craps/edges.csv"));
    for options in ["", "--commission on-win", "--field-12 3", "--crapless"] {
        let report =
            json(&format!("craps edges --bets 100k --seed 1 {options}"));
        for row in known.iter().filter(|row| row["options"] == options) {
            let edge = &find(&report["bets"], "bet", &*row["bet"])["edge"];
            assert_eq!(edge["fraction"], *row["edge"], "{row:?}");
            assert_plausible(edge);
        }
    }
}

#[test]
fn bets_are_ranked_by_edge_and_have_their_edge_per_roll() {
    let report = json("craps edges --exact");
    let bets = list(&report["bets"]).iter();
    assert!(bets.map(|bet| bet["edge"]["exact"].as_f64().unwrap()).is_sorted());
    let table = rows(&User::new().text("craps edges --exact --format csv"));
    // A line bet takes 557/165 rolls, and the others 36 over their ways to end.
    for (bet, per_roll) in [
        ("pass", 7.0 / 495.0 * 165.0 / 557.0),
        ("dont pass", 3.0 / 220.0 * 165.0 / 557.0),
        ("place 6", 1.0 / 66.0 * 11.0 / 36.0),
        ("put 4", 1.0 / 3.0 * 9.0 / 36.0),
        ("hard 8", 1.0 / 11.0 * 11.0 / 36.0),
        ("field", 1.0 / 18.0),
        ("pass odds", 0.0),
    ] {
        let found = &find(&report["bets"], "bet", bet)["edge_per_roll"];
        assert_near(found, per_roll, 1e-15);
        let row = table.iter().find(|row| row["bet"] == bet).unwrap();
        assert_near(found, row["edge_per_roll"].parse().unwrap(), 0.0);
    }
}

#[test]
fn a_table_without_odds_lists_no_odds_bets() {
    let text = User::new().text("craps edges --exact --odds 0");
    assert!(text.starts_with("You lose least on dont pass"), "{text}");
    assert!(!text.to_lowercase().contains("odds"), "{text}");
}

#[test]
fn replays_settle_as_crapssim_does() {
    let user = User::new();
    let known = rows(&data("craps/replay/profit.csv"));
    user.save("dice.csv", data("craps/replay/dice.csv"));
    for name in known[0].keys().filter(|&name| name != "roll") {
        user.save("mine.toml", data(&format!("craps/replay/{name}.toml")));
        let report = user.json(
            "craps replay mine.toml --dice dice.csv --commission on-win \
             --bankroll 1M",
        );
        let profits =
            list(&report["rolls"]).iter().map(|r| r["profit"].to_string());
        assert!(
            profits.eq(known.iter().map(|row| row[name].clone())),
            "{name}"
        );
    }
}

/// A strategy's file, from lines such as `pass: 10: when = 'point == 0'`.
pub fn strategy(lines: &str) -> String {
    let line = |line: &str| {
        let parts: Vec<_> = line.split(": ").chain([""]).collect();
        format!(
            "[[bet]]\non = '{}'\namount = '{}'\n{}\n",
            parts[0], parts[1], parts[2]
        )
    };
    lines.split("; ").map(line).collect()
}

/// Asserts the profit after each of some `totals`.
#[track_caller]
fn assert_profits(lines: &str, options: &str, totals: &str, profits: &[i64]) {
    let user = User::new();
    user.save("s.toml", strategy(lines)).save("dice", format!("{{{totals}}}"));
    let report =
        user.json(&format!("craps replay s.toml --dice dice {options}"));
    let found =
        list(&report["rolls"]).iter().map(|r| r["profit"].as_i64().unwrap());
    assert_eq!(Vec::from_iter(found), profits);
}

#[test]
fn a_win_hands_the_stake_back_once() {
    assert_profits("pass: 10", "", "7 11 2", &[10, 20, 10]);
    assert_profits("place 6: 12", "", "4 6 6 7", &[0, 14, 28, 16]);
}

#[test]
fn odds_pay_their_true_ratio() {
    let profits = [0, 70, 70, 140, 140, 210];
    assert_profits("pass: 10; pass odds: max", "", "4 4 5 5 6 6", &profits);
    let profits = [0, 40, 40, 90, 90, 150];
    assert_profits(
        "dont pass: 10; dont pass odds: max",
        "",
        "4 7 5 7 6 7",
        &profits,
    );
    assert_profits(
        "pass: 10; pass odds: max",
        "--crapless",
        "2 2 11 11",
        &[0, 70, 70, 140],
    );
}

#[test]
fn a_come_out_7_spares_come_odds_and_pays_dont_come_odds() {
    let come = "come: 10: when = 'rolls == 1'; come odds: 20";
    assert_profits(come, "", "6 4 6 7", &[0, 0, 0, -10]);
    assert_profits(
        &format!("{come}: working = true"),
        "",
        "6 4 6 7",
        &[0, 0, 0, -30],
    );
    assert_profits(
        &come.replace("come", "dont come"),
        "",
        "6 4 6 7",
        &[0, 0, 0, 20],
    );
}

#[test]
fn a_pass_bet_stays_on_its_point_but_a_dont_bet_may_come_down() {
    assert_profits(
        "pass: 0: when = 'point != 0'; pass: 10",
        "",
        "6 7",
        &[0, -10],
    );
    let dont =
        "dont pass: 0: when = 'point != 0'; dont pass: 10; dont pass odds: 30";
    assert_profits(dont, "", "6 6", &[0, 0]);
    assert_profits(
        "dont pass: 50: when = 'point != 0'; dont pass: 10",
        "",
        "6 7",
        &[0, 10],
    );
}

#[test]
fn a_commission_is_at_least_a_dollar_and_comes_back_with_its_bet() {
    assert_profits("buy 4: 5", "", "6 4", &[-1, 9]);
    assert_profits("buy 4: 5", "--commission on-win", "6 4", &[0, 9]);
    assert_profits(
        "buy 4: 0: when = 'point != 0'; buy 4: 30",
        "",
        "6 5",
        &[-2, 0],
    );
}

#[test]
fn a_bet_that_is_off_neither_wins_nor_loses() {
    let lines =
        "place 6: 12: when = 'shooter_rolls < 3'\noff = true; place 6: 12";
    assert_profits(lines, "", "4 6 5 6", &[0, 0, 0, 14]);
}

#[test]
fn a_bet_that_cash_does_not_cover_has_no_fallback() {
    assert_profits("field: 50; field: 5", "--bankroll 20", "2", &[0]);
}

#[test]
fn progressions_follow_their_names() {
    let user = User::new();
    user.save("dice", "{2 2 2 7 7 7 7}");
    let stakes = [
        ("martingale", [10, 20, 40, 80, 10, 10, 10]),
        ("paroli", [10, 10, 10, 10, 20, 40, 10]),
        ("fibonacci", [10, 10, 20, 30, 10, 10, 10]),
        ("dalembert", [10, 20, 30, 40, 30, 20, 10]),
        ("oscars-grind", [10, 10, 10, 10, 20, 10, 10]),
    ];
    for (name, stakes) in stakes {
        let report = user.json(&format!("craps replay {name} --dice dice"));
        let found =
            list(&report["rolls"]).iter().map(|r| &r["bets"][0]["amount"]);
        assert!(found.eq(stakes.iter()), "{name}");
    }
}

#[test]
fn short_changed_and_limited_stakes_draw_notes() {
    let user = User::new();
    user.save("s.toml", strategy("place 6: 5; pass: 500"));
    for command in ["replay", "session --sessions 1"] {
        let report =
            user.json(&format!("craps {command} s.toml --table-max 100"));
        let notes = report["notes"].to_string();
        assert!(
            notes.contains("units of $6") && notes.contains("limit of $100")
        );
    }
}

#[test]
fn totals_are_refused_where_a_bet_needs_faces() {
    let user = User::new();
    user.save("s.toml", strategy("hard 8: 5")).save("dice", "8\n7\n");
    user.assert_refused("craps replay s.toml --dice dice", "needs the faces");
}

#[test]
fn a_hit_can_be_pressed_from_its_last_stake() {
    let lines = "place 6: last_stake(place 6) + 6: when = 'won(place 6)'; \
                 place 6: 12: when = 'stake(place 6) == 0'";
    assert_profits(lines, "", "4 6 5 6 7", &[0, 14, 14, 35, 11]);
}

#[test]
fn a_counter_may_share_its_name_with_a_key_of_rule_sets() {
    for name in ["kind", "leave", "names"] {
        let lines = format!(
            "field: 10 + {name}: [counters]\n{name} = 0\n\
             [[after]]\nset = {{ {name} = '-1' }}"
        );
        assert_profits(&lines, "", "6 6", &[-10, -19]);
    }
}

/// The stakes that stand for the roll after a point of 4, and their notes.
fn stakes_on_a_point(arguments: &str) -> (Vec<i64>, Vec<String>) {
    let user = User::new();
    user.save("dice", "1,3\n1,4\n");
    user.save("s.toml", strategy("lay 5: 1; any 7: 1; place 8: 16"));
    let report = user.json(&format!("craps replay {arguments} --dice dice"));
    let bets = list(&report["rolls"][1]["bets"]).iter();
    let stakes = bets.map(|bet| bet["amount"].as_i64().unwrap());
    let notes = list(&report["notes"]).iter().map(|note| note.to_string());
    let on_stakes = notes.filter(|note| note.contains('$'));
    (stakes.collect(), on_stakes.collect())
}

#[test]
fn a_stake_below_the_minimum_is_raised_to_one_that_pays_in_full() {
    let cases: [(_, &[i64]); 4] = [
        ("iron-cross --table-min 15", &[15, 18, 18, 15]),
        ("place-6-8 --table-min 15", &[18, 18]),
        ("place-6-8 --table-min 25", &[30, 30]),
        ("place-6-8 --table-min 15 --table-max 17", &[15, 15]),
    ];
    for (arguments, expected) in cases {
        let (stakes, notes) =
            stakes_on_a_point(&format!("{arguments} --unit 10"));
        assert_eq!(stakes, expected);
        assert!(notes.len() == 1 && notes[0].contains("minimum"), "{notes:?}");
    }
    let (stakes, _) = stakes_on_a_point("s.toml --table-min 10");
    assert_eq!(stakes, [16, 12, 1]);
}

#[test]
fn odds_are_read_as_meant_or_refused() {
    let lines = "pass: 10; pass odds: max";
    for odds in ["3x4x5x", "3x-4x-5x", "3/4/5X", "3,4,5", "3x", "x3"] {
        assert_profits(lines, &format!("--odds {odds}"), "4 4", &[0, 70]);
    }
    assert_profits(lines, "--odds 3x4x5x", "6 6", &[0, 70]);
    for odds in ["1x2x3x", "1-2-3", "1,2,3", "1x2x", "1x0", "345x", "x"] {
        let run = format!("craps edges --exact --odds {odds}");
        User::new().assert_refused(&run, "3-4-5");
    }
}

#[test]
fn a_condition_may_be_true_or_false() {
    for (when, profit) in [("true", 10), ("false", 0), ("'True'", 10)] {
        assert_profits(&format!("pass: 10: when = {when}"), "", "7", &[profit]);
    }
    let after = "field: n: [counters]\nn = 1\n\
                 [[after]]\nwhen = true\nset = { n = 5 }";
    assert_profits(after, "", "6 6", &[-1, -6]);
    User::new()
        .save("s.toml", "[[bet]]\non = 'pass'\namount = true")
        .assert_refused("craps replay s.toml", "line 3: use a whole number");
}
