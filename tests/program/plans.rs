//! Whole dice games: their means, their plans, and `--when`.

use serde_json::json;

use crate::user::{
    User, assert_near, assert_plausible, data, list, number, rows,
};

/// You are paid a d6, or may swap it for a d8.
const SWAP: &str =
    "'let a = d6; let swap = choose(0..1); if swap then d8 else a'";

/// Someone who has the file at this `path`, and the command to roll it.
fn with(path: &str) -> (User, String) {
    let user = User::new();
    user.save("game.dice", data(&format!("dice/{path}")));
    (user, "roll --file game.dice".into())
}

#[test]
#[ignore = "slow"]
fn each_game_gives_its_mean_and_its_simulation_agrees() {
    for folder in ["games", "pools"] {
        let answers = rows(&data(&format!("dice/{folder}/answers.csv")));
        // The benchmark solves all of Yahtzee, which is too slow for a test.
        for row in answers.iter().filter(|row| row["file"] != "yahtzee.dice") {
            let (user, roll) = with(&format!("{folder}/{}", row["file"]));
            let options = row.get("options").map_or("", String::as_str);
            let report = user.json(&format!("{roll} {options} --seed 1"));
            let mean = number(&row["mean"]);
            assert_near(&report["mean"]["exact"], mean, 1e-8 * mean);
            assert_plausible(&report["mean"]);
        }
    }
}

/// Pig's 20 is Knizia's, and the secretary passes over three of ten. A reroll
/// is worth 87.357 less its $1.
#[test]
fn a_plan_with_a_threshold_shows_it() {
    let plans = [
        ("pig_ten_turns", "When pot is below 20, choose again = 1."),
        ("secretary", "leads is 1 and seen is 4 or more, choose hire = 1."),
        ("paid_rerolls", "When face is below 87, choose again = 1."),
    ];
    for (name, rule) in plans {
        let (user, roll) = with(&format!("games/{name}.dice"));
        let text = user.text(&format!("{roll} --exact"));
        assert!(
            text.contains(rule) && text.contains("sees every name"),
            "{text}"
        );
        assert!(
            !text.contains("turn is") && !text.contains("--when"),
            "{text}"
        );
    }
}

#[test]
fn a_plan_of_two_names_is_a_grid() {
    let game =
        "let a = d5; let b = d5; let x = choose(0..2); (a + b + x) % 3 = 0";
    let text = User::new().text(&format!("roll '{game}' --exact"));
    let row = text.lines().find(|line| line.starts_with("1:")).unwrap();
    let cells = Vec::from_iter(row.split_whitespace());
    assert_eq!(cells, ["1:", "1", "0", "2", "1", "0"]);
}

#[test]
fn a_long_plan_offers_a_question_that_can_be_pasted() {
    let user = User::new();
    let game = "let a = d40; let b = choose(0..1); (a + b) % 2";
    let text = user.text(&format!("roll '{game}' --exact --minimize"));
    let offer = text.lines().find_map(|line| line.strip_prefix("  dicesim "));
    let answer = user.json(offer.unwrap());
    assert_eq!(answer["options"][0]["mean"], 0.0);
    assert_eq!(answer["options"][1]["mean"], 1.0);
}

#[test]
fn a_position_lists_its_options_best_first() {
    let user = User::new();
    let options = |a| user.json(&format!("roll {SWAP} --when a={a}"));
    let [swap, stay] = [(1, 4.5), (0, 4.0)]
        .map(|(n, mean)| json!({"choice": n, "mean": mean}));
    assert_eq!(options(4)["options"], json!([swap, stay]));
    assert_eq!(options(5)["options"][0], json!({"choice": 0, "mean": 5.0}));
}

#[test]
fn a_tally_counts_from_zero_unless_it_is_given() {
    let (user, roll) = with("games/yahtzee.dice");
    let position = "boxes={13}, hand={1,1,5,6,6}, throw=3";
    for (total, before) in [("", 0.0), (", total=100", 100.0)] {
        let answer = user.json(&format!("{roll} --when '{position}{total}'"));
        let options = list(&answer["options"]);
        assert_eq!(options[0]["choice"], json!([5, 6, 6]));
        assert_near(&options[0]["mean"], before + 17.0 + 7.0, 1e-9);
    }
}

#[test]
fn a_position_that_fits_no_one_choice_is_refused() {
    let (user, roll) = with("games/yahtzee.dice");
    let needs = "`box` needs `boxes` and `hand`";
    user.assert_refused(&format!("{roll} --when boxes={{1}}"), needs);
    user.assert_refused(
        &format!("{roll} --when 'boxes=1,hand={{1}}'"),
        "braces",
    );
    user.assert_refused(&format!("{roll} --when boxes=x"), "whole number");
    user.assert_refused("roll 3d6 --when a=1", "no choice to make");
    let twice = "roll 'let a = d6; let b = choose(0..1); \
        if b do set a = d6; end; let c = choose(0..1); if c then d6 else a'";
    user.assert_refused(&format!("{twice} --when a=4"), "'b, a=4'");
    let first = user.json(&format!("{twice} --when 'b, a=4'"));
    assert_near(&first["options"][0]["mean"], 4.25, 1e-12);
}

#[test]
fn a_choice_that_never_varies_is_a_column_of_a_sweep() {
    let game = "let bet = choose(1..9); bet * (n - bet) + d6";
    let arguments = format!("roll '{game}' --for n=4,10 --exact --format csv");
    let table = User::new().text(&arguments);
    let bets =
        rows(&table).into_iter().filter(|row| row["measure"] == "best bet");
    assert_eq!(
        Vec::from_iter(bets.map(|row| number(&row["exact"]))),
        [2.0, 5.0]
    );
}

#[test]
fn a_file_can_stand_beside_the_first_expression() {
    let user = User::new();
    user.save("best.dice", "let p = 2d6;\nhighest(p)\n");
    let report = user.json("roll d6 --versus-file best.dice --exact");
    assert_eq!(report["versus"][0]["label"], "best.dice");
    assert_eq!(report["versus"][0]["mean"]["fraction"], "161/36");
    user.assert_refused(
        "roll d6 --versus best.dice",
        "--versus-file best.dice",
    );
    user.assert_refused(
        "roll d6 --versus-file best.dice --trace best.dice",
        "best",
    );
}

#[test]
#[ignore = "slow"]
fn a_game_past_the_limit_is_refused_with_its_widest_name() {
    let game = "let pot = 0; let going = 1; while going do set pot = pot + d2; \
        let again = choose(0..1); set going = again and d6 > 1; end; pot * pot";
    User::new().assert_refused(&format!("roll '{game}'"), "those of `pot`");
}
