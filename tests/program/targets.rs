//! Leaving with a target, what an hour costs, and the ranking of strategies.

use crate::user::{User, assert_near, assert_plausible, json, list, rows};

#[test]
fn a_flat_bettor_doubles_a_bankroll_as_in_the_gamblers_ruin() {
    let report = json(
        "craps session pass --bankroll 100 --target 200 --sessions 2000 \
         --seed 1",
    );
    let target = &report["strategies"][0]["target"];
    let ratio = (251.0_f64 / 244.0).powi(10);
    assert_near(&target["exact"], 1.0 / (1.0 + ratio), 1e-12);
    assert_plausible(target);
}

#[test]
fn no_session_that_stops_for_its_target_leaves_with_less() {
    let user = User::new();
    let report = user.json(
        "craps session three-point-molly iron-cross dont-pass-odds \
         --bankroll 300 --target 400 --rolls 25 --sessions 2000 --seed 1 \
         --trace t.csv",
    );
    let mut stopped = rows(&user.open("t.csv"));
    stopped.retain(|row| row["ending"] == "target");
    assert!(stopped.len() > 500);
    assert!(
        stopped.iter().all(|row| row["profit"].parse::<i64>().unwrap() >= 100)
    );
    for strategy in list(&report["strategies"]) {
        assert_plausible(&strategy["target"]);
    }
}

#[test]
fn the_costs_of_the_pass_line_follow_from_its_edge() {
    let report = json("craps session pass --hours 1.5 --bankroll 5000 --exact");
    let pass = &report["strategies"][0];
    let edge = 7.0 / 495.0;
    let games_an_hour = 100.0 / (557.0 / 165.0);
    assert_near(&pass["loss_per_dollar"], edge, 1e-12);
    assert_near(&pass["loss_per_hour"], 10.0 * edge * games_an_hour, 1e-9);
    let one_game = json("craps session pass --rolls 1 --exact");
    let spread = 10.0 * (1.0 - edge * edge).sqrt();
    assert_near(&one_game["strategies"][0]["standard_deviation"], spread, 1e-9);
    let by_rolls =
        json("craps session pass --rolls 150 --bankroll 5000 --exact");
    assert_eq!(report, by_rolls);
}

#[test]
fn many_strategies_get_a_row_each_with_the_cheapest_first() {
    let text = User::new().text(
        "craps session iron-cross pass martingale dont-pass --rolls 20 --exact",
    );
    let names = text.lines().filter(|line| line.contains("   $"));
    let names = names.filter_map(|line| line.split(' ').next());
    assert!(
        names.eq(["dont-pass", "pass", "martingale", "iron-cross"]),
        "{text}"
    );
}

#[test]
#[ignore = "slow"]
fn a_replay_stops_where_the_first_session_does() {
    let user = User::new();
    let stops =
        ["--target 330", "--win-goal 30 --stop-loss 60", "--target 9000"];
    for (stop, seed) in stops.iter().cycle().zip(1..10) {
        let options = format!(
            "three-point-molly --bankroll 300 {stop} --seed {seed} --rolls 100k"
        );
        user.run(
            &format!("craps session {options} --sessions 1 --trace t.csv"),
            0,
        );
        let session = &rows(&user.open("t.csv"))[0];
        let replay = user.json(&format!("craps replay {options}"));
        let rolls = list(&replay["rolls"]);
        assert_eq!(rolls.len().to_string(), session["rolls"]);
        assert_eq!(
            rolls[rolls.len() - 1]["profit"].to_string(),
            session["profit"]
        );
        assert_eq!(replay["ending"], *session["ending"]);
    }
}

#[test]
fn a_target_is_a_total_above_the_bankroll() {
    let user = User::new();
    user.assert_refused("craps session pass --target 200", "total to leave");
    user.assert_refused(
        "craps session pass --target 200 --for bankroll=100,200",
        "--target",
    );
    let report =
        json("craps session pass --target 30 --for bankroll=20 --exact");
    let target = &report["runs"][0]["report"]["strategies"][0]["target"];
    let ratio = 251.0_f64 / 244.0;
    let chance = (1.0 - ratio.powi(2)) / (1.0 - ratio.powi(3));
    assert_near(&target["exact"], chance, 1e-12);
}
