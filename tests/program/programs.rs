//! Dice programs: their answers, plans, files and failures.

use serde_json::json;

use crate::user::{
    User, assert_near, assert_plausible, data, find, number, rows,
};

/// Someone who has the program with this `name`, and the command to roll it.
fn with(name: &str) -> (User, String) {
    let user = User::new();
    user.save(name, data(&format!("dice/programs/{name}")));
    (user, format!("roll --file {name} --seed 1"))
}

#[test]
#[ignore = "slow"]
fn each_program_gives_its_mean_and_its_simulation_agrees() {
    let answers = rows(&data("dice/programs/answers.csv"));
    assert_eq!(answers.len(), 17);
    for row in answers {
        let (user, roll) = with(&row["file"]);
        let report = user.json(&format!("{roll} --rounds 4000"));
        assert_near(&report["mean"]["exact"], number(&row["mean"]), 1e-8);
        assert_plausible(&report["mean"]);
        assert_eq!(report["label"], row["file"]);
    }
}

#[test]
#[ignore = "slow"]
fn rounds_are_those_kept_on_any_threads() {
    let (user, roll) = with("loaded.dice");
    let [one, three] = [1, 3].map(|threads| {
        user.json(&format!("{roll} --rounds 20000 --threads {threads}"))
    });
    assert_eq!(
        (&one["mean"], &one["given"]),
        (&three["mean"], &three["given"])
    );
    assert_eq!(one["rounds"], 20_000);
    assert_near(&one["given"]["exact"], 0.1 / 8.0 + 0.9 / 216.0, 1e-12);
    assert_plausible(&one["given"]);
    assert_plausible(&one["mean"]);
}

#[test]
fn json_has_the_plan_for_the_highest_mean_or_the_lowest() {
    let roll = "roll 'let a = d6; let b = choose(0..1); if b then d6 else a'";
    for (option, mean, choice) in [("", 4.25, 0), ("--minimize", 2.75, 1)] {
        let report = User::new().json(&format!("{roll} {option}"));
        assert_near(&report["mean"]["exact"], mean, 1e-12);
        let six = find(&report["plan"], "state", json!({ "a": 6 }));
        assert_eq!(
            (&six["name"], &six["choice"]),
            (&json!("b"), &json!(choice))
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_round_that_cannot_be_finished_stops_the_run() {
    let user = User::new();
    let rare = "'let a = d1000; given a = 1; given d1000 = 1; \
                given d1000 = 1; a'";
    for options in ["", "--trace t.csv", "d6 --repeat 3 --versus"] {
        user.assert_refused(&format!("roll {options} {rare}"), "--exact");
    }
    assert_eq!(user.files(), 0);
}

#[test]
#[ignore = "slow"]
fn a_rare_fault_stops_a_later_block_or_repeat() {
    let user = User::new();
    // It is too large to solve, so only a round can come upon the fault.
    let roll = "roll --seed 1 'let a = 0; let b = 0; for i in 1..60 do \
                set a = a + d1000, b = b + d1000 * a; end; b / (d5000 - 1)'";
    user.text(&format!("{roll} --rounds 30"));
    for options in ["--rounds 1e6 --threads 3", "--rounds 30 --repeat 5000"] {
        user.assert_refused(&format!("{roll} {options}"), "divided by zero");
    }
}

#[test]
fn mistakes_with_files_and_options_show_the_way_out() {
    let (user, roll) = with("best_pig.dice");
    user.assert_refused("roll best_pig.dice", "--file best_pig.dice");
    user.assert_refused("roll 2d6 --minimize", "choose");
    user.assert_refused(&format!("{roll} --trace best_pig.dice"), "best_pig");
    assert_eq!(user.open("best_pig.dice"), data("dice/programs/best_pig.dice"));
    user.save("rolls.txt", "0\n21\n").save("long.dice", "#".repeat(70_000));
    user.assert_refused(
        "roll --file best_pig.dice --dice rolls.txt",
        "choices",
    );
    user.assert_refused("roll --file long.dice", "limit");
}
