//! When a player leaves, and how long the money lasts.

use serde_json::Value;

use crate::user::{User, assert_near, assert_plausible, list, number, rows};

/// A user whose `mine.toml` bets $100 on one `bet`, and leaves `when`.
fn leaving(bet: &str, when: &str) -> User {
    let user = User::new();
    let text =
        format!("leave_when = '{when}'\n[[bet]]\non = '{bet}'\namount = 100\n");
    user.save("mine.toml", text);
    user
}

/// Asserts that a replay of some `totals` leaves, after these `profits`.
fn assert_leaves(user: &User, totals: &str, profits: &[i64]) {
    user.save("rolls.txt", totals.replace(' ', "\n"));
    let replay = user.json("craps replay mine.toml --dice rolls.txt");
    assert_eq!(replay["ending"], "left");
    let found = list(&replay["rolls"]).iter().map(|roll| &roll["profit"]);
    assert_eq!(Vec::from_iter(found), Vec::from_iter(profits));
}

/// The figures of `mine.toml`.
fn session(user: &User, options: &str) -> Value {
    let report = user.json(&format!("craps session mine.toml {options}"));
    report["strategies"][0].clone()
}

#[test]
fn a_trailing_stop_leaves_200_below_the_peak() {
    let user = leaving("pass", "profit <= peak_profit - 200");
    let profits = [100, 200, 100, 200, 300, 200, 200, 100];
    assert_leaves(&user, "7 11 2 7 7 3 6 7 7 7", &profits);
    assert_leaves(&user, "2 12 7 7", &[-100, -200]);
}

#[test]
fn finishing_the_shooter_waits_for_a_seven_out() {
    let user = leaving("pass", "rolls >= 3 and seven_out");
    let profits = [0, -100, 0, 0, 100, 100, 0];
    assert_leaves(&user, "4 7 7 6 6 5 7 7 7", &profits);
}

#[test]
fn a_line_bet_is_rolled_out_after_leaving() {
    assert_leaves(&leaving("pass", "rolls >= 1"), "6 5 6 7 7", &[0, 0, 100]);
}

#[test]
fn a_counter_hides_the_peak() {
    let user = User::new();
    let text = "leave_when = 'profit >= peak_profit'\n[counters]\n\
                peak_profit = 200\n[[bet]]\non = 'pass'\namount = 100\n";
    assert_leaves(user.save("mine.toml", text), "7 7 7", &[100, 200]);
}

/// The field loses 20 ways in 36, and 1/18 of its stake. Leaving at the first
/// loss, three rolls at most make 1 + 4/9 + (4/9)² bets.
#[test]
fn exact_sessions_leave_too() {
    let bets = 1.0 + 4.0 / 9.0 + 16.0 / 81.0;
    for when in ["lost", "profit < peak_profit"] {
        let user = leaving("field", when);
        let figures = session(&user, "--rolls 3 --seed 1 --trace trace.csv");
        assert_near(&figures["profit"]["exact"], -bets * 100.0 / 18.0, 1e-9);
        assert_plausible(&figures["ahead"]);
        assert_near(&figures["endings"]["left"], 65.0 / 81.0, 0.02);
        assert!(figures["long_run_profit_per_roll"].is_null());
        assert!(user.open("trace.csv").contains(",left"));
    }
}

#[test]
fn a_player_who_leaves_at_the_first_loss_needs_one_bet() {
    let user = leaving("field", "profit < peak_profit");
    let report = user.json("craps bankroll mine.toml --sessions 500 --seed 1");
    assert_near(&report["bankroll"]["simulated"], 100.0, 1e-9);
    assert!(report["bankroll"]["exact"].is_null());
}

#[test]
fn a_leave_when_that_cannot_be_meant_is_refused() {
    let run = "craps session mine.toml";
    let user = leaving("pass", "true");
    user.assert_refused(run, "always holds");
    let bet = "[[bet]]\non = 'pass'\namount = 5\n";
    user.save("mine.toml", format!("{bet}leave_when = 'lost'\n"));
    user.assert_refused(run, "Move it");
    user.save("mine.toml", format!("{bet}when = 'peak_profit < 9'\n"));
    user.assert_refused(run, "only in `leave_when`");
}

#[test]
fn six_hundred_dollars_last_about_480_rolls_at_a_15_dollar_table() {
    let user = User::new();
    let report = user.json(
        "craps session pass-odds --bankroll 600 --table-min 15 --hours 10 \
         --seed 1 --trace trace.csv",
    );
    let percentiles = &report["strategies"][0]["roll_percentiles"];
    assert_near(&percentiles["50"], 480.0, 40.0);
    let trace = rows(&user.open("trace.csv"));
    let mut rolls = Vec::from_iter(trace.iter().map(|r| number(&r["rolls"])));
    rolls.sort_by(f64::total_cmp);
    for percent in [5, 25, 50, 75, 95] {
        let expected = rolls[percent * rolls.len() / 100 - 1];
        assert_near(&percentiles[percent.to_string()], expected, 1e-9);
    }
}

#[test]
fn the_limit_is_not_how_long_the_money_lasts() {
    let text = User::new().text("craps session pass --rolls 20 --seed 1");
    assert!(text.lines().count() <= 24, "{text}");
    let text = text.replace('\n', " ");
    assert!(text.contains("Played to the limit") && !text.contains("median"));
    assert!(text.contains(" an hour"));
}
