//! The public API, on scripted dice and hand-worked cases.

use dicesim::craps::{
    CrapsError, LaterRound, Outcome, RoundOne, game_session, later_round,
    play_game, round_one,
};
use dicesim::dice::{DiceError, Rolls, ScriptedDice, SeededDice, roll_dice};
use dicesim::monopoly::{RuleSet, walk};
use dicesim::plot::{round_bars, round_hist};

const WIN: &[u8] = &[7, 11];
const LOSE: &[u8] = &[2, 3, 12];

/// Dice that make these totals.
fn totals(totals: &[u8]) -> ScriptedDice {
    ScriptedDice::from_totals(totals.iter().copied()).unwrap()
}

#[test]
fn roll_dice_gives_a_row_for_each_die() {
    let rolls =
        roll_dice(3, &mut ScriptedDice::new([5, 1, 6, 5, 2, 2])).unwrap();
    assert_eq!(rolls.to_string(), "[[5, 6, 2], [1, 5, 2]]");
    assert_eq!(rolls.totals(), [6, 11, 4]);
    let loaded = roll_dice(1, &mut ScriptedDice::new([7, 1]));
    assert_eq!(loaded, Err(DiceError::NoSuchFace { face: 7, sides: 6 }));
}

#[test]
fn a_seed_always_gives_the_same_dice() {
    let rolls = roll_dice(8, &mut SeededDice::new(1)).unwrap();
    assert_eq!(
        rolls.to_string(),
        "[[2, 4, 4, 6, 2, 5, 4, 6], [4, 2, 2, 5, 3, 6, 2, 6]]"
    );
}

#[test]
fn the_histogram_has_its_title_and_labels() {
    let rows = [[5, 6, 2, 1, 6, 5, 4, 6, 6, 6], [1, 5, 2, 6, 2, 2, 5, 6, 3, 3]];
    let folder = tempfile::tempdir().unwrap();
    let chart = round_hist(&Rolls::from_rows(rows).unwrap());
    chart.save(folder.path().join("rolls.svg")).unwrap();
    let svg = std::fs::read_to_string(folder.path().join("rolls.svg")).unwrap();
    let labels = [
        "Histogram of two-dice rolls (10 rounds)",
        "Sum of the two dice",
        "Number of occurrences of rolls",
        "11",
        "12",
    ];
    assert!(labels.iter().all(|label| svg.lines().any(|line| line == *label)));
    assert!(chart.save(folder.path().join("rolls.gif")).is_err());
}

#[test]
fn plain_bars_have_no_intervals_or_expected_counts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bars.svg");
    let rolls = Rolls::from_rows([[3; 500], [4; 500]]).unwrap();
    round_bars(&rolls).save(&path).unwrap();
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.contains("Histogram of two-dice rolls (500 rounds)"));
    assert!(!svg.contains("95% interval") && !svg.contains("<circle"));
}

#[test]
fn no_rolls_make_an_empty_histogram() {
    let folder = tempfile::tempdir().unwrap();
    let none = [[0; 0]; 2];
    let path = folder.path().join("none.svg");
    round_hist(&Rolls::from_rows(none).unwrap()).save(&path).unwrap();
    assert!(std::fs::read_to_string(path).unwrap().contains("(0 rounds)"));
}

#[test]
fn a_round_wins_loses_or_goes_on() {
    let dice = &mut totals(&[11, 3, 9, 9, 7, 5]);
    for result in [RoundOne::Win, RoundOne::Lose, RoundOne::Point(9)] {
        assert_eq!(round_one(WIN, LOSE, dice), Ok(result));
    }
    for result in [LaterRound::Win, LaterRound::Lose, LaterRound::Continue] {
        assert_eq!(later_round(9, 7, dice), Ok(result));
    }
    assert_eq!(round_one(WIN, &[2, 7], dice), Err(CrapsError::Overlap(7)));
    assert_eq!(later_round(7, 7, dice), Err(CrapsError::PointLoses(7)));
}

#[test]
fn a_game_gives_its_outcome_and_rounds() {
    let games: [(&[u8], _); 4] = [
        (&[10, 9, 9, 9, 6, 7], Outcome::Lose),
        (&[12], Outcome::Lose),
        (&[9, 9], Outcome::Win),
        (&[11], Outcome::Win),
    ];
    for (rolls, outcome) in games {
        let game = play_game(WIN, LOSE, 7, &mut totals(rolls)).unwrap();
        assert_eq!((game.outcome, game.rounds), (outcome, rolls.len()));
    }
    let void = play_game(WIN, LOSE, 8, &mut totals(&[8]));
    assert_eq!(void, Err(CrapsError::PointLoses(8)));
}

#[test]
fn a_session_skips_void_games_and_ends_with_its_dice() {
    let dice = &mut totals(&[7, 8, 2, 5, 8, 4]);
    assert_eq!(game_session(9, WIN, LOSE, 8, dice), [1, 1, 0, -1]);
    let dice = &mut SeededDice::new(1);
    assert_eq!(game_session(3, WIN, &[7], 7, dice), [0, 0, 0]);
}

/// Asserts that these faces, cards among them, make exactly one lap of the
/// official board with these landings. Gives the landings in Jail itself.
#[track_caller]
fn assert_lap(jail: &str, faces: &[u32], squares: &[usize]) -> u64 {
    let text = concat!(
        include_str!("../src/monopoly/rules/built_in/official.toml"),
        include_str!("../src/monopoly/rules/built_in/board.toml")
    );
    let text = text.replace("leave = \"pay\"", &format!("leave = \"{jail}\""));
    let dice = &mut ScriptedDice::new(faces.iter().copied());
    let landings = walk(1, &RuleSet::from_toml(&text).unwrap(), dice).unwrap();
    let mut counts = [0; 40];
    for &square in squares {
        counts[square] += 1;
    }
    assert_eq!(landings.counts(), counts);
    assert_eq!(landings.rolls(), squares.len() as u64);
    landings.in_jail()
}

/// The faces of Chance's cards, as the official deck lists them.
const TO_ILLINOIS: u32 = 4;
const TO_JAIL: u32 = 6;
const BACK_3: u32 = 7;
/// The face of the Chest card that advances to Go.
const TO_GO: u32 = 2;

#[test]
fn a_card_counts_only_where_it_leaves_the_token() {
    assert_lap("pay", &[3, 4, TO_ILLINOIS, 5, 6, 2, 3], &[24, 35, 0]);
}

#[test]
fn back_3_from_36_draws_a_chest_card() {
    assert_lap("pay", &[3, 4, TO_ILLINOIS, 6, 6, BACK_3, TO_GO], &[24, 0]);
}

#[test]
fn going_to_jail_ends_no_lap() {
    let faces = [3, 4, TO_ILLINOIS, 2, 4, 5, 6, 5, 6, 5, 6];
    assert_eq!(assert_lap("pay", &faces, &[24, 10, 21, 32, 3]), 1);
}

#[test]
fn the_third_failed_try_moves_and_no_stay_is_longer() {
    let faces = [3, 4, TO_JAIL, 1, 2, 1, 2, 5, 6, 5, 6, 5, 6];
    assert_eq!(assert_lap("stay", &faces, &[10, 10, 10, 21, 32, 3]), 3);
}

#[test]
fn a_third_double_goes_to_jail_which_resets_the_count() {
    let faces = [2, 2, 2, 2, 2, 2, 5, 5, 6, 6, 5, 6];
    assert_eq!(assert_lap("pay", &faces, &[4, 8, 10, 20, 32, 3]), 1);
    // Two doubles, the second onto Go To Jail, and then two more.
    let faces = [3, 4, TO_ILLINOIS, 1, 1, 2, 2, 5, 5, 6, 6, 5, 6];
    assert_lap("pay", &faces, &[24, 26, 10, 20, 32, 3]);
}

#[test]
fn a_double_that_frees_the_token_starts_no_streak() {
    let faces = [3, 4, TO_JAIL, 5, 5, 4, 4, 3, 3, 5, 6];
    assert_lap("stay", &faces, &[10, 20, 28, 34, 5]);
}
