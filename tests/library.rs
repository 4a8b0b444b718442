//! The public API: all that the front pages of the crate and its modules show,
//! on scripted dice and hand-worked cases.

use dicesim::craps::{
    BankrollAnswer, BankrollQuestion, CrapsError, EdgesAnswer, EdgesQuestion,
    GoalAnswer, GoalQuestion, HandsAnswer, HandsQuestion, House, LaterRound,
    Outcome, PassLineAnswer, PassLineQuestion, Plan, RoundOne, SessionAnswer,
    SessionQuestion, Strategy, game_session, later_round, play_game,
    play_session, round_one, simulate,
};
use dicesim::dice::{
    DiceError, DiceSource, Distribution, Expression, RngDice, RollAnswer,
    RollQuestion, RollSummary, Rolls, ScriptedDice, SeededDice, roll_dice,
};
use dicesim::monopoly::{
    self, AdviceQuestion, NextQuestion, PlayQuestion, Position,
    ReturnsQuestion, RuleSet, Style, WalkQuestion, walk,
};
use dicesim::plot::{board_plot, profit_plot, round_bars, round_hist};
use dicesim::{Diagnostic, Estimate, Simulation};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

type Tested = Result<(), Box<dyn std::error::Error>>;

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

/// Asserts that an estimate has this exact value, and that its simulated value
/// is within two half-widths of it, which is about four standard errors.
#[track_caller]
fn assert_estimates(estimate: &Estimate, exact: f64) {
    assert!((estimate.exact.unwrap() - exact).abs() < 1e-9, "{estimate}");
    let error = (estimate.simulated.unwrap() - exact).abs();
    assert!(error < 2.0 * estimate.half_width().unwrap(), "{estimate}");
}

#[test]
fn a_distribution_has_its_tails_variance_and_fractions() -> Tested {
    let lower: Distribution = Expression::parse("2d6kl1")?.distribution()?;
    // 11 of the 36 throws have a 1, and 9 more have a 2.
    assert_eq!(lower.clone().probability(1), 11.0 / 36.0);
    assert_eq!(lower.at_most(2), 20.0 / 36.0);
    assert_eq!(lower.at_least(6), 1.0 / 36.0);
    assert_eq!(lower.fraction_at_most(2).as_deref(), Some("5/9"));
    assert_eq!(lower.mean_fraction().as_deref(), Some("91/36"));
    assert_eq!(lower.variance(), Some(2555.0 / 1296.0));
    Ok(())
}

#[test]
fn rand_samples_an_expression_as_its_dice_roll_it() -> Tested {
    let ability: Expression = "4d6kh3".parse()?;
    let mut rng = StdRng::seed_from_u64(1);
    let mut dice = RngDice(StdRng::seed_from_u64(1));
    for _ in 0..100 {
        let faces = [0; 4].map(|_| i64::from(dice.roll(6).unwrap()));
        let kept = faces.iter().sum::<i64>() - faces.iter().min().unwrap();
        assert_eq!(rng.sample(&ability)?, kept);
    }
    Ok(())
}

#[test]
fn a_roll_is_answered_alike_on_any_number_of_threads() -> Tested {
    let expressions = vec!["3d6".parse()?];
    let question = RollQuestion { expressions, rounds: 200_000 };
    let tens = |threads| {
        let simulation = Simulation::new(1).with_threads(threads);
        let answer: RollAnswer = question.answer(Some(&simulation)).unwrap();
        let summary: &RollSummary = &answer.summaries[0];
        summary.between(10, 10)
    };
    assert_estimates(&tens(1), 27.0 / 216.0);
    assert_eq!(tens(1), tens(3));
    Ok(())
}

#[test]
fn the_table_questions_give_the_textbook_figures() -> Tested {
    let (house, simulation) = (House::default(), Some(&Simulation::new(1)));
    let games: PassLineAnswer =
        PassLineQuestion::new(1000, WIN, LOSE, 7)?.answer(simulation)?;
    assert_estimates(&games.win, 244.0 / 495.0);
    assert_eq!(simulate(1000, WIN, LOSE, 7, 1)?.win, games.win);
    let edges: EdgesAnswer =
        EdgesQuestion { house, bets: 2000 }.answer(simulation)?;
    let seven = edges.edges.iter().find(|edge| edge.bet == "any 7").unwrap();
    assert_estimates(&seven.edge, 1.0 / 6.0);
    let question = HandsQuestion { house, hands: 2000, at_least: None };
    let hands: HandsAnswer = question.answer(simulation)?;
    assert_estimates(&hands.mean, 1671.0 / 196.0);
    Ok(())
}

#[test]
fn the_session_questions_agree_with_cases_worked_by_hand() -> Tested {
    let (house, simulation) = (House::default(), Some(&Simulation::new(1)));
    let (plan, sessions) = (Plan::of_rolls(1), 2000);
    let strategy = Strategy::from_bets("any 7=10")?;
    let session = play_session(&strategy, &house, 100, plan, 1)?;
    assert!([-10, 40].contains(&session.profit) && session.rolls == 1);
    let strategies = vec![strategy.clone()];
    let question =
        SessionQuestion { strategies, house, bankroll: 100, plan, sessions };
    let answer: SessionAnswer = question.answer(simulation)?;
    assert_estimates(&answer.summaries[0].profit, -10.0 / 6.0);
    // The first bet mostly loses, so a second needs its own $10.
    let question =
        BankrollQuestion { strategy, house, rolls: 2, survive: 0.5, sessions };
    let answer: BankrollAnswer = question.answer(simulation)?;
    assert_eq!(answer.bankroll.exact, Some(20.0));
    let house = House { odds: Some(0), ..house };
    let question =
        GoalQuestion { bankroll: 5, target: 10, chip: 5, house, sessions };
    let answer: GoalAnswer = question.answer(simulation)?;
    assert_estimates(&answer.chance, 949.0 / 1925.0);
    Ok(())
}

#[test]
fn the_board_questions_give_the_published_figures() -> Tested {
    let rules = RuleSet::built_in("official")?;
    let simulation = Some(&Simulation::new(1));
    let walked = WalkQuestion { rules: rules.clone(), laps: 1000 };
    let illinois = &walked.answer(simulation)?.squares[24].per_roll;
    // Truman Collins gives 3.1858% for a player who pays to leave Jail.
    assert!((illinois.exact.unwrap() - 0.031_858).abs() < 1e-4);
    let returns = ReturnsQuestion { rules: rules.clone(), opponents: None };
    assert_eq!(returns.answer()?.ranked()[0].group, "orange");
    let tokens = vec![rules.token_at("Go")?];
    let next = NextQuestion { rules, tokens, turns: 1, trials: 1000 };
    // From Go, Baltic Avenue takes a 1 and a 2.
    let baltic = &next.answer(simulation)?.squares[3].probability;
    assert!((baltic.exact.unwrap() - 2.0 / 36.0).abs() < 0.002);
    Ok(())
}

#[test]
fn one_whole_game_is_the_first_of_many() -> Result<(), Diagnostic> {
    let rules = RuleSet::built_in("official").unwrap();
    let players = vec![Style::built_in("trader")?; 3];
    let winner = monopoly::play_game(&rules, &players, 5)?.winner.unwrap();
    let question = PlayQuestion::new(rules, players, 1);
    let answer = question.answer(&Simulation::new(5))?;
    assert_eq!(answer.seats[winner].wins.simulated, Some(1.0));
    Ok(())
}

#[test]
fn advice_counts_worth_on_the_last_turn_of_a_timed_game() -> Tested {
    // No roll can make up for so much cash.
    let text = "house = ['richest-wins']\nrounds_left = 1\n\
        [[player]]\nname = 'Hat'\ncash = 5000\nat = 0\n\
        [[player]]\nname = 'Dog'\ncash = 100\nat = 0\n";
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("game.toml");
    std::fs::write(&path, text)?;
    let mut question = AdviceQuestion::new(Position::load(path)?);
    question.games = Some(50);
    let advice = question.answer(Some(&Simulation::new(1)))?;
    let wins = advice.players.iter().map(|player| player.wins.simulated);
    assert_eq!(Vec::from_iter(wins), [Some(1.0), Some(0.0)]);
    Ok(())
}

#[test]
fn profit_and_the_board_are_drawn_with_their_counts() -> Tested {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("chart.svg");
    profit_plot(&[1, 0, -1]).save(&path)?;
    assert!(std::fs::read_to_string(&path)?.contains("3 games"));
    let rules = RuleSet::built_in("basic")?;
    let landings = walk(7, &rules, &mut SeededDice::new(1))?;
    board_plot(&landings, &rules).save(&path)?;
    assert!(std::fs::read_to_string(&path)?.contains("landings in 7 laps"));
    Ok(())
}
