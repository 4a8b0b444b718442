//! A command line that is nearly right gets the one that was meant.

use crate::user::User;

/// What is typed, and what was meant.
const GUESSES: [[&str; 2]; 20] = [
    ["2d6", "roll 2d6"],
    ["d20+5", "roll d20+5"],
    ["roll 'd20>=15' -n5", "roll 'd20>=15' --rounds 5"],
    ["dice 3d6 --trials=5", "dice 3d6 --rounds 5"],
    ["roll -o a.png", "roll --plot a.png"],
    ["craps profit.png", "craps --plot profit.png"],
    ["edges --exact", "craps edges --exact"],
    ["roll -n 1000", "roll --rounds 1000"],
    ["roll --trials 5", "roll --rounds 5"],
    ["craps 1000", "craps --games 1000"],
    ["craps --seed 5 5", "craps --seed 5 --games 5"],
    ["craps -n 5", "craps --games 5"],
    ["craps --rounds 10", "craps --games 10"],
    ["craps --bets 10", "craps edges --bets 10"],
    ["craps --exact edges", "craps edges --exact"],
    ["craps iron-cross --exact", "craps session iron-cross --exact"],
    ["monopoly basic", "monopoly --rules basic"],
    ["monopoly 1000", "monopoly --laps 1000"],
    ["monopoly --trips 1000", "monopoly --laps 1000"],
    ["monopoly --opponents 3", "monopoly returns --opponents 3"],
];

/// The arguments that the refusal of a command line offers.
fn guess(user: &User, typed: &str) -> Option<String> {
    let [_, error] = user.run(typed, 2);
    let (_, meant) = error.split_once("Did you mean this?\n\n  dicesim ")?;
    Some(meant.trim_end().into())
}

#[test]
#[ignore = "slow"]
fn the_command_that_was_meant_is_printed_and_works() {
    let user = User::new();
    for [typed, meant] in GUESSES {
        assert_eq!(guess(&user, typed).as_deref(), Some(meant), "{typed}");
        user.text(meant);
    }
}

#[test]
fn games_of_monopoly_get_a_command_that_works() {
    let user = User::new();
    user.text(&guess(&user, "monopoly --games 10").unwrap());
}

#[test]
fn nothing_is_guessed_that_would_be_refused() {
    let user = User::new();
    for typed in ["banana", "craps banana", "craps -n x", "craps 5 --games 6"] {
        assert_eq!(guess(&user, typed), None, "{typed}");
    }
}

#[test]
fn roll_has_other_names() {
    let user = User::new();
    let roll = user.text("roll -1d4 --seed 1");
    for name in ["dice", "die", "throw", "toss"] {
        assert_eq!(user.text(&format!("{name} -1d4 --seed 1")), roll);
    }
}

#[test]
fn a_value_without_its_option_ends_in_the_right_command() {
    for (typed, meant) in [
        ("roll 1000", "roll --rounds 1000"),
        ("roll 3d6 1k", "roll 3d6 --rounds 1k"),
        ("roll 3d6 a.png", "roll 3d6 --plot a.png"),
    ] {
        let [_, error] = User::new().run(typed, 2);
        assert!(error.ends_with(&format!("  dicesim {meant}\n")), "{error}");
    }
    let sum = User::new().json("roll d6 + 1000 --exact");
    assert_eq!(sum["mean"]["exact"], 1003.5);
}

#[test]
fn more_than_one_slip_gets_a_few_examples_with_a_plot() {
    for (typed, example) in [
        ("plot", "dicesim roll --rounds 1000 --plot"),
        ("monopoly basic 10", "dicesim monopoly --laps 1000 --plot"),
        ("craps 7 11", "dicesim craps --games 1000 --plot"),
    ] {
        let [_, error] = User::new().run(typed, 2);
        assert!(error.contains(example) && !error.contains("Did you mean"));
        assert!(error.lines().count() <= 12, "{error}");
    }
}
