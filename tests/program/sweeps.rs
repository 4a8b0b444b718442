//! `--for`, on every command.

use crate::user::{User, assert_near, json, list, number, rows};

const ATTACKS: &str = "roll 'plain: if d20+7 >= ac then 2d6+4 else 0' \
    --versus 'power: if d20+2 >= ac then 2d6+14 else 0' --for ac=10..20";

#[test]
fn two_attacks_have_a_row_for_each_armour_class() {
    let user = User::new();
    let text = user.text(&format!("{ATTACKS} --rounds 50 --plot ac.svg"));
    let values = text
        .lines()
        .filter_map(|line| line.split_whitespace().next()?.parse::<u8>().ok());
    assert!(values.eq(10..=20), "{text}");
    let picture = user.open("ac.svg");
    assert!(picture.contains("plain") && picture.contains("power"));
}

#[test]
fn each_mean_is_the_chance_to_hit_times_the_damage() {
    for run in list(&json(&format!("{ATTACKS} --exact"))["runs"]) {
        let ac = run["value"].as_f64().unwrap();
        let plain = &run["report"]["mean"]["exact"];
        let power = &run["report"]["versus"][0]["mean"]["exact"];
        assert_near(plain, (28.0 - ac) / 20.0 * 11.0, 1e-12);
        assert_near(power, (23.0 - ac) / 20.0 * 21.0, 1e-12);
    }
}

#[test]
fn a_run_of_roll_is_the_roll_with_its_number_typed() {
    let swept = json("roll 'd20+5 >= AC' --for Ac=12,15 --seed 3");
    let mut alone = json("roll 'd20+5 >= 15' --seed 3");
    alone["expression"] = "d20+5 >= AC".into();
    assert_eq!(swept["runs"][1]["report"], alone);
}

#[test]
fn a_name_that_cannot_be_varied_is_refused() {
    for (arguments, cause) in [
        ("2d6 --for ac=1..3", "none uses `ac`"),
        ("d6 --for d6=1..3", "`d6`"),
        ("'if d6 > 3 then 1 else 0' --for if=1..3", "`if`"),
        ("'d20 >= ac'", "--for"),
        ("'d6/n' --for n=-1..1", "--for n=0"),
        ("d6+n --for n=0.5", "whole number"),
        ("d6+n --for n=1,2 --repeat 2", "Drop --repeat"),
        ("d900000+n --for n=1..6", "fewer values"),
    ] {
        User::new().assert_refused(&format!("roll {arguments}"), cause);
    }
}

#[test]
fn a_run_of_sessions_is_the_session_with_its_option() {
    let session = "craps session pass --sessions 50 --seed 2";
    for (fixed, name) in [("--rolls 9", "bankroll"), ("--bankroll 40", "rolls")]
    {
        let swept = json(&format!("{session} {fixed} --for {name}=15,20"));
        let alone = json(&format!("{session} {fixed} --{name} 20"));
        assert_eq!(swept["runs"][1]["report"], alone);
    }
}

#[test]
fn a_counter_starts_at_each_value() {
    let user = User::new();
    let file = "[counters]\nSize = 5\n[[bet]]\non = 'field'\namount = 'size'";
    let session = "craps session flat.toml --rolls 3 --sessions 50 --seed 2";
    user.save("flat.toml", file);
    let swept = user.json(&format!("{session} --for size=10,30"));
    user.assert_refused(&format!("{session} --for sise=1"), "mean `size`");
    user.assert_refused(&format!("{session} --for bankroll=0"), "from 1");
    user.save("flat.toml", file.replace('5', "30"));
    assert_eq!(swept["runs"][1]["report"], user.json(session));
}

#[test]
fn a_list_that_reads_as_one_number_is_refused() {
    User::new().assert_refused("roll d6+n --for n=1,500", "`1, 500` for two");
    let report = json("roll d6+n --for 'n=1, 500' --exact");
    assert_eq!(list(&report["runs"]).len(), 2);
}

#[test]
fn the_notes_that_are_left_out_are_counted() {
    let rivals = (2..=7).map(|dice| format!(" --versus {dice}d8kh9"));
    let rolls = format!("d6+n{}", String::from_iter(rivals));
    let report = json(&format!("roll {rolls} --for n=1..2 --exact"));
    assert_eq!(list(&report["runs"][0]["report"]["notes"]).len(), 6);
    assert!(report["notes"][4].to_string().contains("2 more notes"));
}

#[test]
fn a_pool_may_shrink_to_one_die_but_a_critical_is_refused() {
    let report = json("roll 'nd6cs>=5' --for n=1..3 --exact");
    assert_eq!(list(&report["runs"]).len(), 3);
    User::new().assert_refused("roll n+d20cs20 --for n=1..3", "`n+d20`");
}

#[test]
fn two_sweeps_make_a_table() {
    let report = json("roll (nd6)>=t --for n=1,2 --for t=6,12 --exact");
    // By hand: one die shows 6 once in 6, and two make 6 or more 26 times in
    // 36.
    for (row, fractions) in [["1/6", "0"], ["13/18", "1/36"]].iter().enumerate()
    {
        let inner = &report["runs"][row]["report"];
        assert_eq!(inner["for"], "t");
        for (column, fraction) in fractions.iter().enumerate() {
            let mean = &inner["runs"][column]["report"]["mean"];
            assert_eq!(mean["fraction"], *fraction);
        }
    }
}

#[test]
fn any_numeric_option_is_varied_as_if_it_were_typed() {
    for (command, option) in [
        ("craps session pass-odds --rolls 9 --sessions 20", "odds"),
        ("craps session pass --rolls 9 --sessions 20", "table-min"),
        ("monopoly play --games 3 --players simple,trader", "max-rounds"),
        ("roll 3d6", "at-least"),
        ("craps --win 7 11", "games"),
        ("craps edges --bets 9", "odds"),
        ("craps hands --hands 99", "at-least"),
        ("craps bankroll pass --sessions 20", "rolls"),
        ("craps goal --target 30 --sessions 20", "bankroll"),
        ("craps replay pass --rolls 9", "unit"),
        ("monopoly", "laps"),
        ("monopoly next --trials 9", "from"),
    ] {
        let swept = json(&format!("{command} --for {option}=5,15 --seed 1"));
        let alone = json(&format!("{command} --{option} 15 --seed 1"));
        assert_eq!(swept["runs"][1]["report"], alone, "{option}");
    }
}

#[test]
fn an_amount_of_the_rule_set_is_varied() {
    let user = User::new();
    let rules = user.text("monopoly rules official");
    user.save("poor.toml", rules.replace("salary = 200", "salary = 50"));
    let play = "monopoly play --games 9 --players trader,trader --seed 1";
    let swept = user.json(&format!("{play} --for salary=50"));
    let alone = user.json(&format!("{play} --rules poor.toml"));
    assert_eq!(swept["runs"][0]["report"]["rolls"], alone["rolls"]);
    assert_ne!(user.json(play)["rolls"], alone["rolls"]);
}

#[test]
fn the_plain_game_has_its_known_chance_among_its_figures() {
    let run = "craps --exact --for later-lose=7 --format csv";
    let row = &rows(&User::new().text(run))[0];
    assert_eq!(row["measure"], "chance to win");
    assert!((number(&row["exact"]) - 244.0 / 495.0).abs() < 1e-12);
}

#[test]
fn a_payback_in_rounds_halves_with_twice_the_opponents() {
    let run = "monopoly returns --for opponents=1,2";
    let user = User::new();
    let rows = rows(&user.text(&format!("{run} --format csv")));
    let [one, two] = [0, 1].map(|row| number(&rows[row]["exact"]));
    assert!((one - 2.0 * two).abs() < 1e-9);
    assert!(user.text(run).to_lowercase().contains("orange"));
}

#[test]
fn advice_is_given_for_each_debt() {
    let user = User::new();
    user.save(
        "game.toml",
        "turn = 'Hat'\n[[player]]\nname = 'Hat'\ncash = 50\nplays = 'simple'\n\
         at = 'Go'\nowns = ['orange: 3']\n[[player]]\nname = 'Dog'\n\
         cash = 90\nat = 'Go'\nplays = 'simple'",
    );
    let advise = "monopoly advise game.toml --games 2 --seed 1";
    let swept = user.json(&format!("{advise} --for owe=60,100"));
    let alone = user.json(&format!("{advise} --owe 100"));
    assert_eq!(swept["runs"][1]["report"], alone);
}

#[test]
fn the_text_of_two_sweeps_is_a_grid_of_one_figure() {
    let text = User::new().text("roll (nd6)>=t --for n=1,2 --for t=6,12");
    let lines =
        text.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let grid = lines.skip_while(|words| *words != ["n", "t=6", "t=12"]);
    let grid = Vec::from_iter(grid.skip(1).take(2));
    // By hand: 1 in 6 and never; then 26 in 36 and 1 in 36.
    for (row, chances) in [[6.0, 0.0], [26.0, 1.0]].iter().enumerate() {
        assert_eq!(grid[row].len(), 3, "{text}");
        for (cell, in_36) in grid[row][1..].iter().zip(chances) {
            let percent = number(cell.trim_end_matches('%'));
            assert!((percent - 100.0 * in_36 / 36.0).abs() < 0.01, "{text}");
        }
    }
    assert!(text.contains("exact"), "{text}");
}

#[test]
fn settings_of_which_one_overrules_the_other_are_refused() {
    for (options, cause) in [
        ("--hours 2 --for rolls=5,9", "cannot be used"),
        ("--for hours=1,2 --for rolls=5,9", "cannot be used"),
        ("--target 1100 --for win-goal=50,200", "overrules"),
        ("--for target=1100 --for win_goal=50", "overrules"),
        ("--odds 2 --for odds=1,3", "Drop --odds"),
        ("--exact --for sessions=5,9", "overrules"),
        ("--trace - --for odds=1", "Drop --trace"),
    ] {
        let line = format!("craps session pass {options}");
        User::new().assert_refused(&line, cause);
    }
    for (line, cause) in [
        ("monopoly play --players 3 --for players=2,4", "Drop --players"),
        ("monopoly play --cash 9 --for start_cash=5", "overrules"),
        ("craps goal --for target=200", "--bankroll"),
        ("craps replay pass --dice - --for unit=5", "only once"),
    ] {
        User::new().assert_refused(line, cause);
    }
}

#[test]
fn whole_dollars_have_no_cents_and_an_exact_column_is_named() {
    let user = User::new();
    let text = user.text("craps bankroll pass --sessions 99 --for rolls=5,9");
    assert!(text.contains('$') && !text.contains(".0"), "{text}");
    let text = user.text("craps edges --bets 9 --for odds=1,2");
    assert!(text.contains("pass with full odds, exact"), "{text}");
}

#[test]
fn a_name_in_an_expression_leaves_its_option_free() {
    let report = json("roll d6+rounds --rounds 9 --for rounds=1,2");
    assert_near(&report["runs"][1]["report"]["mean"]["exact"], 5.5, 1e-12);
}

#[test]
fn a_win_goal_has_no_length_unless_one_is_given() {
    let run = "craps session pass --bankroll 200 --win-goal 200 --exact";
    let kept = &json(run)["strategies"][0]["goal_kept"]["exact"];
    // The gambler's ruin, from 20 bets to 40.
    let ratio = 251.0_f64 / 244.0;
    assert_near(kept, 1.0 / (1.0 + ratio.powi(20)), 1e-9);
    let replay = "craps replay pass --bankroll 200 --win-goal 200 --seed 1";
    assert!(json(replay)["ending"].is_string());
}
