//! `dicesim monopoly play`: whole games.

use std::collections::BTreeSet;

use dicesim::monopoly::HouseRules;
use serde_json::Value;

use crate::user::{User, assert_near, data, find, json, list, number, rows};

/// The simulated share of an estimate.
fn share(estimate: &Value) -> f64 {
    estimate["simulated"].as_f64().unwrap()
}

#[test]
#[ignore = "slow"]
fn two_simple_players_last_as_long_as_in_a_separate_engine() {
    let report =
        json("monopoly play --players simple,simple --max-rounds 500 --seed 1");
    for row in rows(&data("monopoly/game_lengths.csv")) {
        let running = &report["running"][number(&row["round"]) as usize - 1];
        assert_near(running, number(&row["share_still_running"]), 0.015);
    }
}

#[test]
fn threads_and_a_trace_change_nothing() {
    let user = User::new();
    let play = "monopoly play --players simple,trader,hoarder --games 150 \
                --max-rounds 60 --seed 2";
    let alone = user.json(&format!("{play} --threads 1"));
    assert_eq!(alone, user.json(&format!("{play} --threads 3")));
    assert_eq!(alone, user.json(&format!("{play} --trace t.csv")));
}

#[test]
fn the_figures_are_those_of_the_trace() {
    let user = User::new();
    let report = user.json(
        "monopoly play --players trader,simple --games 20 --max-rounds 70 \
         --seed 3 --trace t.csv",
    );
    let trace = rows(&user.open("t.csv"));
    let rolls = trace.iter().filter(|row| row["event"] == "roll").count();
    assert_eq!(report["rolls"], rolls);
    let mut seats = [0.0; 2];
    let mut players = [0.0; 2];
    let mut lengths = Vec::new();
    for end in trace.iter().filter(|row| row["event"] == "end") {
        let Ok(seat) = end["player"].parse::<usize>() else { continue };
        let game = number(&end["game"]) as usize;
        seats[seat - 1] += 1.0 / 20.0;
        players[(seat + game) % 2] += 1.0 / 20.0;
        lengths.push(number(&end["round"]) as u64);
    }
    for place in 0..2 {
        let wins = |of: &str| &report[of][place]["wins"]["simulated"];
        assert_near(wins("seats"), seats[place], 1e-9);
        assert_near(wins("players"), players[place], 1e-9);
    }
    lengths.sort_unstable();
    assert_eq!(report["rounds"]["50"], lengths[(lengths.len() - 1) / 2]);
    assert_eq!(list(&report["running"]).len(), 70);
}

#[test]
fn cash_stays_with_the_seat_while_players_move() {
    let report = json(
        "monopoly play --players trader,cautious --cash 20000 --cash 0 \
         --games 100 --seed 4",
    );
    assert!(share(&report["seats"][0]["wins"]) > 0.95);
    let trader = find(&report["players"], "name", "trader");
    assert_near(&trader["wins"]["simulated"], 0.5, 0.05);
}

#[test]
fn what_the_winner_inherits_at_the_end_completes_no_group() {
    // The only way for `simple` to get a rival's land is to bankrupt it.
    let user = User::new();
    let report = user.json(
        "monopoly play --players simple,simple --games 20 --max-rounds 150 \
         --seed 7 --trace t.csv",
    );
    let trace = rows(&user.open("t.csv"));
    let buyers = |square: &str| {
        let buys = trace
            .iter()
            .filter(|row| row["event"] == "buy" && row["square"] == square);
        Vec::from_iter(buys.map(|row| [&row["game"], &row["player"]]))
    };
    let boardwalk = buyers("39");
    let both = buyers("37").into_iter().filter(|b| boardwalk.contains(b));
    let group = find(&report["groups"], "group", "dark blue");
    let expected = both.count() as f64 / 20.0;
    assert_near(&group["completed"]["simulated"], expected, 1e-9);
}

#[test]
fn the_jail_option_overrules_the_players() {
    let user = User::new();
    let play = "monopoly play --players simple,simple --games 5 --seed 8 \
                --cash 20000 --max-rounds 40 --trace -";
    let leaves_by_double = |options: &str| {
        let trace = rows(&user.text(&format!("{play} {options}")));
        trace.iter().any(|row| row["detail"] == "double")
    };
    assert!(leaves_by_double("") && !leaves_by_double("--jail pay"));
}

#[test]
fn a_sweep_gives_the_report_of_each_value() {
    let play = "monopoly play --games 4 --max-rounds 20 --seed 5";
    for [name, value] in [["cash", "500"], ["players", "3"]] {
        let sweep = json(&format!("{play} --for {name}={value}"));
        let plain = json(&format!("{play} --{name} {value}"));
        assert_eq!(sweep["runs"][0]["report"], plain);
    }
}

#[test]
fn games_that_never_end_have_no_winner() {
    let user = User::new();
    let play = "monopoly play --max-rounds 1 --seed 6 --plot p.svg";
    let report = user.json(&format!("{play} --games 3"));
    assert!(report["rounds"].is_null() && share(&report["finished"]) == 0.0);
    assert!(user.text(&format!("{play} --games 1")).contains("Nobody"));
}

#[test]
fn a_table_that_cannot_be_set_is_refused() {
    let user = User::new();
    for [options, cause] in [
        ["--players 9", "2 to 8 players"],
        ["--players simple", "2 to 8 players"],
        ["--players simple,tradr", "`trader`"],
        ["--cash 1 --cash 2", "once for each seat"],
        ["--house jackpt", "jackpot"],
        ["--exact", "no exact"],
        ["--plot p.png --chart worth", "--games 1"],
        ["--for csh=1,2", "`cash`"],
        ["--for reserve=0,100", "--players trader,expert"],
        ["--for cash=-1,2", "from 0 to"],
    ] {
        user.assert_refused(&format!("monopoly play {options}"), cause);
    }
}

#[test]
fn experts_play_unless_others_are_named_and_then_fewer_games() {
    let play = "monopoly play --max-rounds 1 --house no-buying-first-lap";
    let report = json(play);
    assert_eq!(report["players"][3]["name"], "expert");
    assert_eq!(report["games"], 2000);
    let report = json(&format!("{play} --players trader,simple"));
    assert_eq!(report["games"], 10_000);
}

#[test]
fn the_printed_expert_plays_as_the_built_in_one() {
    let user = User::new();
    assert!(user.text("monopoly players").contains("expert"));
    user.save("mine.toml", user.text("monopoly players expert"));
    let play = "monopoly play --games 2 --max-rounds 20 --seed 1 --trace -";
    let trace = |first| user.text(&format!("{play} --players {first},trader"));
    assert_eq!(trace("mine.toml"), trace("expert"));
    user.save("mine.toml", "expert = true\nreserve = 5");
    user.assert_refused("monopoly play --players mine.toml,trader", "reserve");
}

#[test]
fn timed_games_all_have_a_winner_and_say_how_many_reach_the_limit() {
    let user = User::new();
    let play = "monopoly play --players trader,trader --cash 500 --seed 9 \
                --house richest-wins --max-rounds 50";
    let report = user.json(&format!("{play} --games 40 --trace t.csv"));
    let trace = rows(&user.open("t.csv"));
    let ruined = trace.iter().filter(|row| row["event"] == "bankrupt").count();
    assert!((1..40).contains(&ruined));
    let at_limit = 1.0 - ruined as f64 / 40.0;
    assert_near(&report["at_limit"]["simulated"], at_limit, 1e-9);
    assert_eq!(share(&report["finished"]), 1.0);
    let words = format!("50 rounds ends {:.1}% of games", 100.0 * at_limit);
    assert!(unwrapped(&user, &format!("{play} --games 40")).contains(&words));
    let story = "monopoly play --house richest-wins --max-rounds 9 --games 1";
    let story = unwrapped(&user, &format!("{story} --seed 1"));
    assert!(story.contains("as the richest after 9 rounds"), "{story}");
}

/// What a command prints, on one line.
fn unwrapped(user: &User, arguments: &str) -> String {
    Vec::from_iter(user.text(arguments).split_whitespace()).join(" ")
}

#[test]
fn the_story_tells_each_purchase_and_joins_the_mortgages_of_a_turn() {
    let user = User::new();
    let story = unwrapped(
        &user,
        "monopoly play --players trader,trader,trader --cash 700 --games 1 \
         --max-rounds 14 --seed 3 --trace t.csv",
    );
    let trace = rows(&user.open("t.csv"));
    let board = rows(&data("monopoly/board.csv"));
    let mut turn = None;
    let mut transfers = 0;
    let mut seen = BTreeSet::new();
    let mut mortgaging = BTreeSet::new();
    for row in &trace {
        let name = || &board[number(&row["square"]) as usize]["us_name"];
        let amount = &row["amount"];
        let event = row["event"].as_str();
        let is_transfer = ["buy", "auction", "give"].contains(&event);
        transfers += u32::from(is_transfer && !row["square"].is_empty());
        let words = match event {
            "buy" => format!("{} for ${amount}", name()),
            "auction" => format!("{} at auction for ${amount}", name()),
            "mortgage" => {
                mortgaging.insert((turn, transfers, &row["player"]));
                name().clone()
            }
            "roll" => {
                turn = Some([&row["round"], &row["player"]]);
                continue;
            }
            _ => continue,
        };
        assert!(story.contains(&words), "{words}: {story}");
        seen.insert(&row["event"]);
    }
    assert_eq!(seen.len(), 3);
    assert_eq!(story.matches(" mortgages ").count(), mortgaging.len());
}

#[test]
fn the_speed_die_shows_in_the_trace_and_adds_to_the_usual_cash_only() {
    let play = "monopoly play --players trader,simple --house speed-die \
                --games 3 --max-rounds 30 --seed 1 --trace -";
    let user = User::new();
    let trace = rows(&user.text(play));
    assert_eq!(trace[0]["cash"], "2500");
    let rolls = trace.iter().filter(|row| row["event"] == "roll");
    let thirds = rolls.map(|row| row["detail"].split(' ').nth(2).unwrap_or(""));
    let faces = BTreeSet::from(["", "1", "2", "3", "bus", "mr"]);
    assert_eq!(BTreeSet::from_iter(thirds), faces);
    let trace = rows(&user.text(&format!("{play} --cash 900")));
    assert_eq!(trace[0]["cash"], "900");
}

#[test]
fn every_house_rule_is_in_the_manual_and_in_each_rule_set() {
    let manual = include_str!("../../docs/monopoly-games.md");
    let user = User::new();
    let sets = ["basic", "extended", "official", "uk-classic"]
        .map(|name| user.text(&format!("monopoly rules {name}")));
    for name in HouseRules::names() {
        assert!(manual.contains(&format!("| `{name}` |")), "{name}");
        let quoted = format!("\"{name}\"");
        assert!(sets.iter().all(|set| set.contains(&quoted)), "{name}");
    }
}
