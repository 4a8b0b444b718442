//! Over random strategies, tables and plans, the report of a session tells
//! truly how the night ends.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::user::{User, assert_plausible, number, rows};

const SESSIONS: usize = 400;

/// The text of a random strategy, and the options of a table and a plan.
fn random_night(rng: &mut StdRng) -> (String, String) {
    let mut pick = |choices: &[&'static str]| *choices.choose(rng).unwrap();
    let leave_when = pick(&[
        "",
        "",
        "leave_when = 'rolls >= 6 and seven_out'\n",
        "leave_when = 'profit <= peak_profit - 30'\n",
    ]);
    let bet = pick(&["pass", "dont pass", "field", "place 6", "buy 4"]);
    let amount = pick(&["12", "20", "max(10, 2 * lost)", "cash / 5"]);
    let options = [
        pick(&["--bankroll 45", "--bankroll 120"]),
        pick(&["--rolls 12", "--rolls 25", "--hours 0.3 --rolls-per-hour 60"]),
        pick(&["", "--stop-loss 30", "--stop-loss 200"]),
        pick(&["", "--win-goal 25", "--target 150"]),
        pick(&["", "--table-min 15", "--commission on-win"]),
    ];
    let seed: u32 = rng.random();
    (
        format!("{leave_when}[[bet]]\non = '{bet}'\namount = '{amount}'\n"),
        format!("{} --seed {seed} --sessions {SESSIONS}", options.join(" ")),
    )
}

/// A word such as `-$1,200.50,` or `<0.1%` as a number and its decimals. A
/// percentage stays one.
fn figure(word: &str) -> Option<(f64, i32)> {
    let digits = word
        .trim_end_matches(['.', ',', ')'])
        .replace([',', '$', '%', '(', '<', '>'], "");
    let decimals = digits.split_once('.').map_or(0, |(_, it)| it.len());
    Some((digits.parse().ok()?, decimals as i32))
}

/// Every number in some JSON.
fn numbers(json: &Value) -> Vec<f64> {
    match json {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values().flat_map(numbers).collect(),
        _ => Vec::from_iter(json.as_f64()),
    }
}

fn assert_headline_is_in_json(text: &str, json: &Value) {
    let known = numbers(json);
    let headline = text.split("\n\n").next().unwrap().replace('\n', " ");
    let headline = headline.split("Those figures").next().unwrap();
    let headline = headline.split(". In this run").next().unwrap();
    for word in headline.split(' ') {
        let Some((shown, decimals)) = figure(word) else { continue };
        let scale = if word.contains('%') { 100.0 } else { 1.0 };
        // The ends of a range are rounded outward, by up to a whole last digit.
        let is_near = |it: &f64| {
            (scale * it.abs() - shown).abs() <= 10_f64.powi(-decimals)
        };
        assert!(known.iter().any(is_near), "{word} in {text}");
    }
}

/// Asserts that each column of the endings adds up, and that each range holds
/// the one in the `summary`.
fn assert_endings_are_whole(text: &str, summary: &Value) {
    let table = text.split("How sessions end").nth(1).unwrap();
    let mut sums = [0.0; 2];
    for line in table.lines().skip(1).take_while(|line| !line.is_empty()) {
        let cells =
            Vec::from_iter(line.split(' ').filter(|it| it.ends_with('%')));
        let share = |cell: &&str| match cell.chars().next() {
            Some('<') => 0.0,
            Some('>') => 100.0,
            _ => figure(cell).unwrap().0,
        };
        let shares = Vec::from_iter(cells.iter().map(share));
        sums[0] += shares[0];
        sums[1] += shares.get(3).unwrap_or(&0.0);
        let keys = [
            ("Ruined", "ruined"),
            ("stop loss", "stopped"),
            ("leave_when", "left"),
        ];
        for (_, key) in keys.iter().filter(|(label, _)| line.contains(label)) {
            let end = |end: &str| 100.0 * summary[key][end].as_f64().unwrap();
            assert!(
                shares[1] <= end("low") && end("high") <= shares[2],
                "{text}"
            );
        }
    }
    let exact = if summary["profit"]["exact"].is_null() { 0.0 } else { 100.0 };
    assert!((sums[0] - 100.0).abs() + (sums[1] - exact).abs() < 1e-9, "{text}");
}

#[test]
#[ignore = "slow"]
fn the_text_the_json_the_trace_and_the_exact_answer_agree() {
    let rng = &mut StdRng::seed_from_u64(1);
    let user = User::new();
    for _ in 0..40 {
        let (strategy, options) = random_night(rng);
        user.save("s.toml", &strategy);
        let command = format!("craps session s.toml {options}");
        let json = user.json(&format!("{command} --trace t.csv"));
        let summary = &json["strategies"][0];
        let text = user.text(&command);
        assert_headline_is_in_json(&text, &json);
        assert_endings_are_whole(&text, summary);
        let trace = rows(&user.open("t.csv"));
        for (key, ending, applies) in [
            ("stopped", "stop_loss", options.contains("--stop-loss")),
            ("left", "left", strategy.contains("leave_when")),
            ("goal_kept", "win_goal", options.contains("--win-goal")),
        ] {
            assert_eq!(summary[key].is_object(), applies, "{command}");
            let ended = trace.iter().filter(|row| row["ending"] == ending);
            let share = ended.count() as f64 / SESSIONS as f64;
            assert_eq!(
                summary[key]["simulated"].as_f64().unwrap_or(0.0),
                share
            );
            if summary[key]["exact"].is_number() {
                assert_plausible(&summary[key]);
            }
        }
    }
}

#[test]
fn a_stop_loss_is_met_as_in_the_gamblers_ruin() {
    // Two bets down before two bets up, where a bet wins 244 times in 495.
    let command = "craps session pass --stop-loss 20 --target 1020 --exact";
    let stopped = &User::new().json(command)["strategies"][0]["stopped"];
    let expected = number("63001/122537");
    assert!((stopped["exact"].as_f64().unwrap() - expected).abs() < 1e-12);
    let text = User::new().text(command).replace('\n', " ");
    assert!(text.contains("ends at the stop loss in 51.4%"), "{text}");
}

#[test]
fn a_player_who_is_broke_has_exactly_nothing_left() {
    for plan in ["--bankroll 70", "--bankroll 330 --target 990"] {
        let line = format!("craps session pass {plan} --exact");
        let pass = &User::new().json(&line)["strategies"][0];
        assert_eq!(pass["mean_cash_when_ruined"], 0.0, "{plan}");
    }
}
