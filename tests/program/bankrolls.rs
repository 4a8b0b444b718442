//! `dicesim craps bankroll`.

use crate::user::{User, json, list, rows};

/// The exact chance of ruin of `pass` over 100 rolls.
fn ruin(bankroll: f64) -> f64 {
    let command =
        format!("craps session pass --hours 1 --bankroll {bankroll} --exact");
    json(&command)["strategies"][0]["ruined"]["exact"].as_f64().unwrap()
}

#[test]
fn the_bankroll_for_pass_agrees_with_the_exact_chance_of_ruin() {
    let report = json("craps bankroll pass --hours 1 --seed 1");
    let bankroll = report["bankroll"]["exact"].as_f64().unwrap();
    assert!(ruin(bankroll) <= 0.05);
    assert!(ruin(bankroll - 10.0) > 0.05);
}

#[test]
fn three_bets_on_the_field_need_what_was_worked_by_hand() {
    // One stake lasts if the first roll wins: 16/36, which is 44.4%. Two
    // stakes last unless the first two lose: 1 - (20/36)^2, which is 69.1%.
    for (survive, bankroll) in
        [("44%", 10.0), ("0.45", 20.0), ("69", 20.0), ("69.2%", 30.0)]
    {
        let command = format!(
            "craps bankroll field.toml --rolls 3 --survive {survive} --exact"
        );
        let user = User::new();
        user.save("field.toml", "[[bet]]\non = 'field'\namount = 10\n");
        assert_eq!(user.json(&command)["bankroll"]["exact"], bankroll);
    }
}

#[test]
fn simulated_bankrolls_lie_about_the_exact_ones() {
    for strategy in ["pass-odds", "iron-cross", "dont-pass-odds"] {
        let report = json(&format!(
            "craps bankroll {strategy} --rolls 30 --sessions 4000 --seed 1"
        ));
        for level in list(&report["levels"]) {
            let figure = |key: &str| level["bankroll"][key].as_f64().unwrap();
            let width = figure("high") - figure("low");
            let miss = (figure("simulated") - figure("exact")).abs();
            assert!(miss <= width, "{strategy}: {level}");
        }
    }
}

#[test]
fn a_session_makes_every_bet_with_its_need_and_not_with_less() {
    let user = User::new();
    for seed in 1..4 {
        let options = format!("three-point-molly --rolls 40 --seed {seed}");
        user.run(
            &format!("craps bankroll {options} --sessions 1 --trace t.csv"),
            0,
        );
        let need: i64 = rows(&user.open("t.csv"))[0]["needed"].parse().unwrap();
        let is_short = |bankroll: i64| {
            let text = user
                .text(&format!("craps replay {options} --bankroll {bankroll}"));
            text.contains("no cash") || !text.contains("After 40 rolls")
        };
        assert!(!is_short(need));
        assert!(is_short(need - 1));
    }
}

#[test]
fn bets_that_depend_on_the_bankroll_are_refused() {
    let user = User::new();
    for amount in ["cash / 20", "bankroll / 20"] {
        user.save(
            "s.toml",
            format!("[[bet]]\non = 'pass'\namount = '{amount}'\n"),
        );
        user.assert_refused("craps bankroll s.toml", "reads `cash` or");
    }
    user.assert_refused("craps bankroll pass --survive 100%", "99.9999%");
}
