//! `dicesim roll`.

use crate::user::{
    User, assert_near, assert_plausible, data, find, json, list, number, rows,
};

#[test]
fn exact_odds_match_icepool() {
    for row in rows(&data("dice/exact.csv")) {
        let report = json(&format!("roll '{}' --exact", row["expression"]));
        let value: i64 = row["value"].parse().unwrap();
        let chance = &find(&report["outcomes"], "value", value)["probability"];
        for (found, expected) in
            [(&report["mean"], &row["mean"]), (chance, &row["probability"])]
        {
            assert_near(&found["exact"], number(expected), 1e-11);
            if !row["expression"].contains('!') {
                assert_eq!(found["fraction"], **expected, "{row:?}");
            }
        }
    }
}

#[test]
fn what_broke_other_tools_is_refused() {
    let refusals = [
        ("d1!", "never end"),
        ("1d6!>=1", "never end"),
        ("1d6rr<7", "never end"),
        ("2147483647d2147483647", "limit"),
        ("9999999999*9999999999", "overflow"),
        ("1d6/(1d2-1)", "divide by zero"),
        ("(1d4-2)d6", "negative number of dice"),
        ("d0", "no sides"),
        ("2d6 3", "2d6 3\n        ^"),
        ("1d6+", "missing"),
        ("4d6kh3y", "`y` is not a modifier"),
        ("3d6x10", "`3d6*10`"),
        ("1d6r1", "`1d6ro1`"),
        ("1d6!=6", "`!=`"),
        ("1d6ro7", "no face"),
        ("floor(1d6)", "quotient"),
        ("10001d6", "10,000 dice"),
        ("1d1000001", "1,000,000 sides"),
        ("2d1000000", "distinct totals"),
        (&"1+".repeat(501), "limit of 1,000"),
        (&format!("{}1{}", "(".repeat(65), ")".repeat(65)), "64 levels"),
    ];
    for (text, cause) in refusals {
        User::new().assert_refused(&format!("roll '{text}'"), cause);
    }
}

#[test]
fn other_spellings_give_the_same_odds() {
    let pairs = [
        ("3d6kh2dl1", "3d6kh1"),
        ("4d6d1+5", "4d6kh3 + 5"),
        ("4D6KH3min2", "4d6min2kh3"),
        ("'4d20 / 4'", "floor(4d20/4)"),
        ("2 × 1d6", "d{2,4,6,8,10,12}"),
        ("1d8 − 1", "1d8 -1"),
        ("1d20 ≥ 15", "'1d20 > 14'"),
        ("-1d4", "d{-1,-2,-3,-4}"),
        ("'1d6! >= 5'", "1d3=1"),
    ];
    for (typed, plain) in pairs {
        let [typed, plain] =
            [typed, plain].map(|e| json(&format!("roll {e} --exact")));
        assert_eq!(
            list(&typed["outcomes"]).len(),
            list(&plain["outcomes"]).len()
        );
        for (a, b) in
            list(&typed["outcomes"]).iter().zip(list(&plain["outcomes"]))
        {
            assert_eq!(a["value"], b["value"]);
            assert_near(
                &a["at_least"]["exact"],
                b["at_least"]["exact"].as_f64().unwrap(),
                1e-15,
            );
        }
    }
}

#[test]
fn a_pasted_roll_has_its_mean_or_is_refused() {
    for row in rows(&data("dice/pasted.csv")) {
        let run = format!("roll '{}' --rounds 20k --seed 1", row["expression"]);
        if row["may_be_refused"] == "yes" {
            User::new().assert_refused(&run, "^");
            continue;
        }
        let mean = &json(&run)["mean"];
        assert_near(&mean["exact"], number(&row["mean"]), 1e-9);
        if mean["simulated"] != mean["exact"] {
            assert_plausible(mean);
        }
    }
}

#[test]
fn a_refused_roll_is_offered_the_mean_that_it_has_at_home() {
    for row in rows(&data("dice/pasted.csv")) {
        if row["may_be_refused"] == "yes" && !row["mean"].is_empty() {
            let run = format!("roll '{}'", row["expression"]);
            let [_, error] = User::new().run(&run, 2);
            // The meaning at home comes first, and may have only an example.
            let home = error.split(". To ").nth(1).unwrap();
            let Some((_, first)) = home.split_once(", write `") else {
                assert!(home.contains("follow the example `"), "{error}");
                continue;
            };
            let (spelling, _) = first.split_once('`').unwrap();
            let report = json(&format!("roll '{spelling}' --exact"));
            assert_near(&report["mean"]["exact"], number(&row["mean"]), 1e-9);
        }
    }
}

#[test]
fn everyday_expressions_draw_no_note() {
    let texts = "1d20+5>=15 2d6>=7 3d6<=10 4d6kh3 4d6k3 2d20kh>=15 3d6!kh2 \
                 4d6ro1kh3 10d10cs>=8 5d10!!cs>=15 8d6/2 d6/2+3 d20>d20 d6! \
                 floor(d6/2)*2 5d10e>8 (d20>=11)*2d6 d100=1";
    for text in texts.split_whitespace() {
        let report = json(&format!("roll '{text}' --seed 1"));
        assert!(list(&report["notes"]).is_empty(), "{text}");
    }
}

#[test]
fn pasted_rolls_mean_what_they_do_at_home() {
    let pairs = [
        ("/r 2d6+3", "2d6+3"),
        ("/ROLL d20", "d20"),
        ("2d6[fire] + 3 [+1 sword]", "2d6+3"),
        ("4d6pl1", "4d6kh3"),
        ("4d6ph1", "4d6kl3"),
        ("3d6e6", "3d6!"),
        ("8d6mi2ma5", "8d{2,2,3,4,5,5}"),
        ("6d10cs>=8df=1", "6d10cs>=8cf1"),
    ];
    let odds =
        |text| json(&format!("roll '{text}' --exact"))["outcomes"].take();
    for (pasted, plain) in pairs {
        assert_eq!(odds(pasted), odds(plain), "{pasted}");
    }
    User::new().assert_refused("roll 2d6[fire", "`]` is missing");
    User::new().assert_refused("roll 'd6[\x1b]'", "cannot be shown");
}

#[test]
fn a_mean_with_no_sound_interval_is_not_the_headline() {
    let run = "roll 'if 9000d100 > 460000 then d6! * 100 else d6' --rounds 30";
    assert!(json(run)["mean"]["low"].is_null());
    let text = User::new().text(run);
    assert!(text.contains("median of") && text.contains("min()"), "{text}");
}

#[test]
fn only_a_mean_of_zero_reads_as_zero() {
    let text = |roll| User::new().text(&format!("roll '{roll}' --exact"));
    assert_eq!(text("d100000/100000").matches(" 0.00001").count(), 2);
    assert!(text("d6!-d6!").contains("averages 0.\n"));
}

#[test]
#[ignore = "slow"]
fn one_budget_serves_the_whole_job() {
    let sum = ["(d1000000>d1000000)"; 20].join("+");
    User::new().assert_refused(&format!("roll '{sum}' --exact"), "of work");
    let heavy = ["(d1000000=0)"; 10].join("+");
    let run = format!("roll {heavy} --versus {heavy} --versus 2d6 --seed 1");
    let report = json(&run);
    assert_eq!(report["mean"]["exact"], 0.0);
    assert!(report["versus"][0]["mean"]["exact"].is_null());
    assert_eq!(report["versus"][1]["mean"]["exact"], 7.0);
}

#[test]
fn a_title_counts_one_round_in_the_singular() {
    let user = User::new();
    user.text("roll d6 --rounds 1 --plot one.svg");
    assert!(user.open("one.svg").contains("(1 round)"));
}

#[test]
#[ignore = "slow"]
fn exploding_dice_leave_out_under_a_trillionth() {
    let report = json("roll 1d6! --exact");
    assert!((1e-14..1e-12).contains(&report["tail"].as_f64().unwrap()));
    assert!(list(&report["outcomes"]).iter().all(|o| o["value"] != 6));
    assert_eq!(json("roll 1d6 --exact")["tail"], 0.0);
    assert!(json("roll 1d100!>=2 --rounds 3")["tail"].is_null());
}

#[test]
#[ignore = "slow"]
fn what_is_too_hard_is_simulated_and_says_why() {
    let report = json("roll 1000d1000kh500 --rounds 30");
    assert!(report["mean"]["exact"].is_null() && report["fit"].is_null());
    assert!(report["notes"][0].as_str().unwrap().contains("no exact answer"));
    User::new().assert_refused("roll 1000d1000kh500 --exact", "--exact");
}

#[test]
fn rivals_beat_and_tie_as_worked_by_hand() {
    // A d12 ties any total once in 12, and is above a mean of 7 five times.
    let rival = &json("roll 2d6 --versus 1d12 --seed 1")["versus"][0];
    assert_eq!(rival["beats_first"]["fraction"], "5/12");
    assert_eq!(rival["ties_first"]["fraction"], "1/12");
    assert_plausible(&rival["beats_first"]);
}

#[test]
fn at_least_is_in_the_first_line() {
    let text = User::new().text("roll 2d6 + 3 --at-least 13");
    assert!(text.lines().next().unwrap().contains("16.67%"), "{text}");
}

#[test]
fn a_loaded_die_is_told_from_a_fair_one() {
    let user = User::new();
    user.save("fair", data("traps/r_vector.txt"));
    user.save("loaded", "1\n2\n3\n4\n5\n6\n6\n6\n".repeat(20));
    user.save("few", "1\n2\n3\n");
    let verdicts = [
        ("fair", "dice look fair"),
        ("loaded", "not look fair"),
        ("few", "no telling"),
    ];
    for (file, verdict) in verdicts {
        let text = user.text(&format!("roll d6 --dice {file}"));
        assert!(text.contains(verdict), "{text}");
        assert_eq!(text.contains("miss"), file != "loaded", "{text}");
    }
    // 5 * (20 - 80/3)^2 / (80/3) + (60 - 80/3)^2 / (80/3)
    assert_near(
        &user.json("roll d6 --dice loaded")["fit"]["chi_square"],
        50.0,
        1e-9,
    );
}

#[test]
fn a_trace_reads_back_as_recorded_dice() {
    let user = User::new();
    for dice in ["2d6", "d20", "3d8", "4dF", "3d6!kh2", "101d6"] {
        let rolled =
            user.json(&format!("roll {dice} --rounds 200 --trace t.csv"));
        let read = user.json(&format!("roll {dice} --dice t.csv"));
        assert_eq!(read["outcomes"], rolled["outcomes"], "{dice}");
        assert!(read["seed"].is_null());
    }
}

#[test]
fn the_spread_is_given_as_rolled_and_exact() {
    let report =
        User::new().save("rolls", "2\n4\n4\n10\n").json("roll --dice rolls");
    assert_near(&report["standard_deviation"]["simulated"], 3.0, 1e-12);
    assert_near(
        &report["standard_deviation"]["exact"],
        (35.0_f64 / 6.0).sqrt(),
        1e-12,
    );
    assert!(
        report["median"]["simulated"] == 4.0
            && report["median"]["exact"] == 7.0
    );
}
