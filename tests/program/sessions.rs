//! `dicesim craps session`, and strategies as files.

use serde_json::Value;

use crate::table::strategy;
use crate::user::{User, assert_near, assert_plausible, json, list, rows};

/// The figures of one strategy.
fn session(arguments: &str) -> Value {
    json(&format!("craps session {arguments}"))["strategies"][0].take()
}

#[test]
fn the_pass_line_has_its_known_drift_and_ruin() {
    let pass =
        session("pass --bankroll 100 --win-goal 100 --rolls 1e15 --seed 1");
    assert_near(&pass["long_run_profit_per_roll"], -70.0 / 1671.0, 1e-12);
    let odds = (251.0_f64 / 244.0).powi(10);
    assert_near(&pass["ruined"]["exact"], odds / (1.0 + odds), 1e-10);
    assert_plausible(&pass["ruined"]);
}

#[test]
fn one_roll_and_its_rolling_out_are_one_game() {
    let pass = session("pass --rolls 1 --exact");
    assert_near(&pass["profit"]["exact"], -70.0 / 495.0, 1e-10);
    assert_near(&pass["ahead"]["exact"], 244.0 / 495.0, 1e-10);
    assert!(pass["rolls"].is_null() && pass["percentiles"].is_null());
}

#[test]
#[ignore = "slow"]
fn simulated_sessions_agree_with_exact_ones() {
    let runs = [
        "pass",
        "dont-pass",
        "pass-odds",
        "martingale --bankroll 300",
        "iron-cross --bankroll 100 --shooters 3",
        "three-point-molly --bankroll 150 --rolls 20 --stop-loss 90",
        "pass-odds --bankroll 200 --rolls 40 --stop-loss 120 --win-goal 60",
        "three-point-molly --bankroll 100 --rolls 15 --srr 8",
        "'buy 4=20, lay 6=31, place 5=7, all small=1' --rolls 6",
    ];
    for arguments in runs {
        let figures = session(&format!("{arguments} --seed 1"));
        for key in ["profit", "expected_loss", "ahead", "ruined", "short"] {
            assert_plausible(&figures[key]);
        }
    }
}

#[test]
fn odds_add_nothing_to_the_long_run_loss() {
    let user = User::new();
    user.save(
        "flat.toml",
        strategy("pass: 10; come: 10: when = 'come_bets < 2'"),
    );
    let report = user.json(
        "craps session flat.toml three-point-molly iron-cross --rolls 1 \
         --exact",
    );
    let long_run =
        |place: usize| &report["strategies"][place]["long_run_profit_per_roll"];
    assert_near(long_run(1), long_run(0).as_f64().unwrap(), 1e-12);
    // A point is on for 392 rolls in 557. Each then costs 1/18 of the $5
    // field, 4/100 of place 5 in 10 of 36, and 1/66 of 6 and 8 in 11 of 36.
    let loss = 5.0 / 18.0 + 0.4 * 10.0 / 36.0 + 24.0 / 66.0 * 11.0 / 36.0;
    assert_near(long_run(2), -loss * 392.0 / 557.0, 1e-12);
}

#[test]
fn a_session_with_less_cash_than_one_bet_is_ruined_at_once() {
    let pass = session("pass --bankroll 7 --rolls 1e15");
    assert!(pass["rolls"] == 0 && pass["ruined"]["simulated"] == 1.0);
    assert_eq!(pass["mean_cash_when_ruined"], 7.0);
}

#[test]
fn a_strategy_that_stops_betting_still_ends() {
    let user = User::new();
    user.save("s.toml", strategy("field: 5: when = 'profit == 0'"));
    let report = user.json("craps session s.toml --rolls 1e15 --sessions 2");
    assert_eq!(report["strategies"][0]["endings"]["idle"], 1.0);
}

#[test]
fn strategies_share_their_dice_and_the_trace_adds_up() {
    let user = User::new();
    let report = user.json(
        "craps session pass-odds pass --sessions 1001 --seed 3 --trace t.csv",
    );
    let mut beside = report["strategies"][1].clone();
    assert_plausible(&beside["versus_first"].take());
    assert_eq!(beside, session("pass --sessions 1001 --seed 3"));
    let trace = rows(&user.open("t.csv"))
        .into_iter()
        .filter(|row| row["strategy"] == "pass");
    let mut profits =
        Vec::from_iter(trace.map(|row| row["profit"].parse::<i64>().unwrap()));
    profits.sort_unstable();
    assert_eq!(beside["percentiles"]["5"], profits[50]);
    assert_eq!(beside["percentiles"]["50"], profits[500]);
}

#[test]
#[ignore = "slow"]
fn every_built_in_strategy_prints_and_reads_back() {
    let user = User::new();
    let names = rows(&user.text("craps strategies --format csv"));
    assert_eq!(names.len(), 19);
    for name in names.iter().map(|row| &row["name"]) {
        user.save("mine.toml", user.text(&format!("craps strategies {name}")));
        let replay = |name| user.json(&format!("craps replay {name} --seed 1"));
        assert_eq!(replay("mine.toml"), replay(name));
        assert!(list(&replay(name)["notes"]).is_empty(), "{name}");
    }
}

#[test]
fn a_strategy_as_people_type_it_reads_like_a_clean_one() {
    let user = User::new();
    let replay = |name| {
        user.json(&format!("craps replay {name} --seed 1"))["rolls"].take()
    };
    let typed = [
        "```toml\n[[Bet]]\nON = 'dont-pass'\nAmount = '10'\n```\n",
        "\u{feff}[[bet]]\r\non = \"Don’t Pass\"\r\namount = 10.0\r\n",
        "[[bet]]\non = “DONT_PASS”\namount = “$10”\n",
    ];
    for text in typed {
        let marked = format!("\u{feff}{}", text.replace('\u{feff}', ""));
        let utf_16 =
            Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        user.save("a.toml", text).save("b.toml", utf_16);
        assert_eq!(
            [replay("a.toml"), replay("b.toml")],
            ["dont-pass"; 2].map(replay)
        );
    }
}

#[test]
fn a_faulty_strategy_gets_its_line_and_a_way_out() {
    let faults = [
        (
            "pass line: 5: when = 'point == 6 or 8'",
            "a bare number always holds",
        ),
        (
            "plce 6: 12",
            "s.toml, line 2: there is no bet `plce 6`. Did you mean `place 6`?",
        ),
        (
            "pass: 10: whn = '1'",
            "line 4: unknown key `whn`. Did you mean `when`?",
        ),
        ("pass: 10: when = 'pont == 0'", "Did you mean `point`?"),
        ("pass: 10: working = true", "always works"),
        ("pass: -5", "line 3: an amount runs from"),
        ("pass: 10 / point", "line 3: this divides by zero"),
        ("pass: cash * cash * cash * cash * cash * cash * cash", "overflows"),
        ("pass odds: 10", "never bets"),
        ("pass: 0", "never bets"),
        ("place 2: 10", "--crapless"),
        (&["pass: 1"; 1001].join("; "), "limit of 1,000"),
    ];
    for (lines, cause) in faults {
        User::new()
            .save("s.toml", strategy(lines))
            .assert_refused("craps session s.toml", cause);
    }
}

#[test]
fn a_refusal_names_the_command_that_helps() {
    let user = User::new();
    user.assert_refused("craps session zzzzzz", "`dicesim craps strategies`");
    user.assert_refused("craps session zzzzzz=5", "`dicesim craps edges`");
    for (text, command) in [
        (String::new(), "`dicesim craps strategies pass`"),
        (strategy("zzzzzz: 5"), "`dicesim craps edges`"),
        (strategy("pass: stake(zzzzzz)"), "`dicesim craps edges`"),
    ] {
        user.save("s.toml", text)
            .assert_refused("craps session s.toml", command);
    }
}

#[test]
#[ignore = "slow"]
fn a_limit_is_noted_only_if_the_run_meets_it() {
    let notes = |options| {
        let run = format!(
            "craps session martingale --bankroll 1M --seed 1 {options}"
        );
        json(&run)["notes"].to_string()
    };
    assert!(notes("--table-max 20000").contains("$20,480 on pass is moved"));
    assert!(!notes("--table-max 100 --rolls 1").contains("moved"));
}

#[test]
fn a_difference_that_never_showed_is_still_allowed_for() {
    let user = User::new();
    let rare = "rolls == 9 and total == 11 and profit > 60";
    user.save(
        "s.toml",
        strategy(&format!("pass: 10; any 7: 5: when = '{rare}'")),
    );
    let report = user.json(
        "craps session pass s.toml pass --rolls 10 --sessions 50 --seed 1",
    );
    let versus = |place: usize| &report["strategies"][place]["versus_first"];
    assert!(
        versus(1)["simulated"] == 0.0 && versus(1)["low"].as_f64() < Some(0.0)
    );
    assert!(versus(2)["low"] == 0.0 && versus(2)["high"] == 0.0);
}

#[test]
fn lines_that_cannot_mean_what_they_say_draw_notes() {
    let doubts = [
        ("place 6: stake(place 6) + 6: when = 'won(place 6)'", "last_stake"),
        ("pass: 5; pass: 10: when = 'lost'", "line 6: this never applies"),
        ("pass odds: 10", "made no bet"),
    ];
    for (lines, doubt) in doubts {
        let report = User::new()
            .save("s.toml", strategy(lines))
            .json("craps replay s.toml");
        assert!(report["notes"].to_string().contains(doubt), "{lines}");
    }
}

#[test]
fn waiting_some_rolls_keeps_the_states_few_and_the_play_the_same() {
    let user = User::new();
    // Arithmetic on the count means that it cannot stop.
    user.save("a.toml", strategy("field: 18: when = 'shooter_rolls >= 2'"));
    user.save("b.toml", strategy("field: 18: when = 'shooter_rolls + 0 >= 2'"));
    let report = user.json("craps session a.toml b.toml --rolls 40 --seed 1");
    let [few, many] = [0, 1].map(|place| &report["strategies"][place]);
    assert_eq!(few["profit"]["simulated"], many["profit"]["simulated"]);
    // A shooter makes 1671/196 rolls, and always the first two. Each of the
    // rest loses $1.
    let loss = 1.0 - 2.0 * 196.0 / 1671.0;
    assert_near(&few["long_run_profit_per_roll"], -loss, 1e-12);
}

/// The figures of a strategy with these `lines`.
fn session_of(lines: &str, options: &str) -> Value {
    let user = User::new();
    user.save("s.toml", strategy(lines));
    let run = format!("craps session s.toml --sessions 500 --seed 1 {options}");
    user.json(&run)["strategies"][0].take()
}

#[test]
fn a_player_without_the_least_bet_is_ruined_whatever_the_formula_asks() {
    let bold = "pass: min(cash, 300 - profit)";
    // Reading cash after a roll keeps a strategy off the cached engine.
    let uncached =
        format!("{bold}: [counters]\nn = 0\n[[after]]\nset = {{ n = 'cash' }}");
    let cases = [
        (bold, "--bankroll 300"),
        (&uncached, "--bankroll 300"),
        ("pass: 300 * (cash >= 300)", "--bankroll 310 --table-min 15"),
        ("pass: 300: when = 'rolls == 0'", "--bankroll 300"),
    ];
    for (lines, options) in cases {
        let figures =
            session_of(lines, &format!("{options} --win-goal 300 --rolls 200"));
        assert_near(&figures["ruined"]["exact"], 251.0 / 495.0, 1e-10);
        assert_near(&figures["goal_kept"]["exact"], 244.0 / 495.0, 1e-10);
        assert_plausible(&figures["ruined"]);
        assert!(figures["mean_rolls"].as_f64().unwrap() < 5.0, "{lines}");
    }
}

#[test]
fn a_player_who_waits_with_the_least_bet_is_not_ruined() {
    for lines in ["pass: 300 * (profit == 0)", "pass: 300: when = 'rolls == 0'"]
    {
        let options = "--bankroll 315 --table-min 15 --rolls 20";
        let ruined = &session_of(lines, options)["ruined"];
        assert!(ruined["exact"] == 0.0 && ruined["simulated"] == 0.0);
    }
}

#[test]
fn a_win_goal_is_a_target_at_the_bankroll_plus_the_goal() {
    assert!(session("pass --rolls 1 --exact")["goal_kept"].is_null());
    let run = "pass-odds --bankroll 300 --rolls 30 --sessions 500 --seed 1";
    let goal = session(&format!("{run} --win-goal 60"));
    let target = session(&format!("{run} --target 360"));
    assert_eq!(goal["goal_kept"], target["target"]);
    assert_eq!(goal["profit"], target["profit"]);
}

#[test]
#[ignore = "slow"]
fn no_session_passes_its_stop_loss_or_misses_the_goal_that_ended_it() {
    let user = User::new();
    user.text(
        "craps session three-point-molly across martingale --table-min 15 \
         --bankroll 600 --stop-loss 300 --win-goal 200 --shooters 900 \
         --sessions 300 --seed 1 --trace t.csv",
    );
    let mut stopped = 0;
    for row in rows(&user.open("t.csv")) {
        let profit: i64 = row["profit"].parse().unwrap();
        assert!(profit >= -300, "{row:?}");
        assert!(profit >= 200 || row["ending"] != "win_goal", "{row:?}");
        stopped += u32::from(row["ending"] == "stop_loss");
    }
    assert!(stopped > 200);
}

#[test]
fn running_short_is_the_failure_that_the_bankroll_counts() {
    let run = "pass-odds --rolls 60 --exact";
    let needed =
        json(&format!("craps bankroll {run}"))["bankroll"]["exact"].take();
    let short = |less: f64| {
        let bankroll = needed.as_f64().unwrap() - less;
        let figures = session(&format!("{run} --bankroll {bankroll}"));
        figures["short"]["exact"].as_f64().unwrap()
    };
    assert!(short(0.0) <= 0.05 && short(1.0) > 0.05);
}

#[test]
fn a_small_side_bet_does_not_hide_a_failed_martingale() {
    let user = User::new();
    let side = "\n[[bet]]\non = 'hard 8'\namount = 1\n";
    user.save("s.toml", user.text("craps strategies martingale") + side);
    let run = "craps session s.toml --bankroll 100 --rolls 30 --sessions 500";
    let figures = &user.json(run)["strategies"][0];
    let chance = |key: &str| figures[key]["exact"].as_f64().unwrap();
    assert!(chance("short") > 0.2 && chance("ruined") < 0.05);
    assert!(user.text(run).replace('\n', " ").contains("runs short in"));
}

#[test]
fn the_unit_follows_a_high_table_minimum() {
    let run = "paroli --table-min 15 --rolls 20 --exact";
    assert_eq!(session(run), session(&format!("{run} --unit 15")));
}

#[test]
fn the_expected_loss_has_far_less_noise_than_the_profit() {
    let figures = session(
        "'pass=15, pass odds=max, come=15, come odds=max' --sessions 300 \
         --shooters 20 --bankroll 1e5 --seed 1",
    );
    let width = |key: &str| {
        let end = |end: &str| figures[key][end].as_f64().unwrap();
        end("high") - end("low")
    };
    assert!(width("expected_loss") < width("profit") / 10.0);
    // Every roll has a new pass or come bet, and a hand has 1671/196 rolls.
    let loss = 20.0 * 1671.0 / 196.0 * 15.0 * 7.0 / 495.0;
    assert_near(&figures["expected_loss"]["simulated"], loss, 1.5);
}

#[test]
#[ignore = "slow"]
fn a_rich_martingale_never_wins_on_average() {
    let run = "craps session martingale pass --bankroll 1e9 --shooters 300 \
               --sessions 100 --seed 1";
    let text = User::new().text(run).replace('\n', " ");
    assert!(text.contains("martingale loses") && !text.contains(" wins"));
    let profit = &json(run)["strategies"][0]["profit"];
    assert!(profit["simulated"].as_f64() > Some(0.0));
    assert!(profit["low"].as_f64() < Some(-1e6));
}

#[test]
fn bets_without_limit_on_loaded_dice_have_no_interval() {
    let run = "craps session martingale --srr 7 --rolls 9 --sessions 100";
    assert!(json(run)["strategies"][0]["profit"]["low"].is_null());
    assert!(User::new().text(run).contains("--table-max"));
    let capped = json(&format!("{run} --table-max 500"));
    assert!(capped["strategies"][0]["profit"]["low"].is_f64());
}

#[test]
fn a_formula_that_fails_is_named_by_the_exact_figures() {
    let user = User::new();
    user.save("a.toml", strategy("pass: 10 / point"));
    user.assert_refused("craps session a.toml --exact", "line 3: this divides");
    user.save("b.toml", strategy("field: 10 / (rolls < 5)"));
    let text = user.text("craps session b.toml --exact --rolls 2");
    let text = text.replace('\n', " ");
    assert!(text.contains("b.toml, line 3: this divides by zero"), "{text}");
    assert!(!text.contains("growing"));
}

#[test]
fn an_edited_copy_has_its_own_name_wherever_it_is_listed() {
    let user = User::new();
    user.save("a.toml", format!("name = 'pass'\n{}", strategy("pass: 5")));
    let names = |listed: &str| {
        let run = format!("craps session {listed} --rolls 1 --exact");
        let report = user.json(&run);
        [0, 1].map(|place| report["strategies"][place]["name"].clone())
    };
    assert_eq!(names("a.toml pass"), ["pass (a.toml)", "pass"]);
    assert_eq!(names("pass a.toml"), ["pass", "pass (a.toml)"]);
}

#[test]
fn nine_strategies_make_a_compact_picture_with_losses_marked() {
    let user = User::new();
    user.text(
        "craps session pass dont-pass pass-odds place-6-8 inside across \
         iron-cross martingale paroli --rolls 10 --sessions 200 --seed 1 \
                  --plot p.svg --chart both",
    );
    let picture = user.open("p.svg");
    let (_, rest) = picture.split_once("height=\"").unwrap();
    let (height, _) = rest.split_once('"').unwrap();
    assert!(height.parse::<u32>().unwrap() < 1700, "{height}");
    assert!(picture.matches("-$").count() >= 9);
}
