//! `dicesim craps`: the plain game.

use serde_json::json;

use crate::user::{User, assert_plausible, json};

#[test]
fn exact_answers_are_the_published_ones() {
    let report = json("craps --exact");
    assert_eq!(report["win"]["fraction"], "244/495");
    assert_eq!(report["profit_per_game"]["fraction"], "-7/495");
    assert_eq!(report["rolls_per_game"]["fraction"], "557/165");
    assert!(
        ["seed", "games", "profit"].iter().all(|key| report[key].is_null())
    );
}

#[test]
fn other_totals_have_exact_answers_too() {
    // Only 7 is left as a point, and it voids the game.
    let report = json("craps --win 2,3,4,5,6,8 --lose 9,10,11,12 --seed 1");
    assert_eq!(report["win"]["fraction"], "5/9");
    assert_eq!(report["profit_per_game"]["fraction"], "5/18");
    assert_eq!(report["rolls_per_game"]["fraction"], "1");
    let report =
        json("craps --win 7 --lose none --later-lose 8 --games 1M --seed 1");
    for key in ["win", "profit_per_game", "rolls_per_game"] {
        assert_plausible(&report[key]);
    }
}

#[test]
fn recorded_games_are_listed_and_the_unfinished_one_noted() {
    let user = User::new();
    user.save("rolls", "{10, 9, 9, 9, 6, 7, 12, 9, 9, 11, 4, 5}");
    assert!(
        user.text("craps --dice rolls").contains("{10, 9, 9, 9, 6, 7} lose")
    );
    let report = user.json("craps --dice rolls");
    let keys =
        ["games", "wins", "rolls", "profit", "lowest_profit", "highest_profit"];
    assert_eq!(
        json!(keys.map(|key| &report[key])),
        json!([4, 2, 10, 0, -2, 0])
    );
    assert!(report["notes"].to_string().contains("unfinished"));
    let trace = user.text("craps --dice rolls --trace -");
    assert!(trace.starts_with(
        "game,outcome,rounds,profit,totals\n1,lose,6,-1,10 9 9 9 6 7\n"
    ));
}

#[test]
fn dice_that_finish_no_game_still_give_a_report() {
    let user = User::new();
    let report =
        user.save("rolls", "4\n5\n").json("craps --dice rolls --plot p.svg");
    assert!(report["games"] == 0 && report["win"]["simulated"].is_null());
}

#[test]
fn totals_may_be_parted_by_spaces() {
    let user = User::new();
    let spaced = user.json("craps --win 7 11 --lose 2 3 12 --exact");
    assert_eq!(spaced["win"]["fraction"], "244/495");
    assert_eq!(
        user.json("craps --win 7, 11 --lose 2 3 --seed 1"),
        user.json("craps --win 7,11 --lose 2,3 --seed 1")
    );
}

#[test]
fn bad_arguments_are_named() {
    let refusals = [
        ("--win 7,2", "--lose"),
        ("--win 13", "--win"),
        ("--games 1.000", "ambiguous"),
        ("--games -5", "--games"),
        ("--games 2e15", "--games"),
        ("--threads 0", "--threads"),
        ("--exact --trace t.csv", "--trace"),
        ("--dice rolls --seed 1", "--seed"),
        ("--dice missing.csv", "missing.csv"),
        ("--format json edges", "--format"),
    ];
    for (arguments, cause) in refusals {
        User::new().assert_refused(&format!("craps {arguments}"), cause);
    }
}
