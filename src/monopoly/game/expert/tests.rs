//! The expert's network, its reading of positions, and its strength.

use std::sync::Arc;

use super::evaluator::{TRAINED_WEIGHTS, secant_root};
use super::network::{Inputs, Network, WEIGHTS, WinChances};
use super::{BoardStats, Evaluator, ExpertModel, TurnStage};
use crate::dice::lanes::instruction_sets;
use crate::monopoly::game::{Banker, Board, Game, Lineup, SeatDice, Table};
use crate::monopoly::rules::Token;
use crate::monopoly::{PlayQuestion, RuleSet, Square, Style};
use crate::sim::Simulation;

/// The inputs before each turn of a game of four traders, and the network. Also
/// checks that an evaluator's cache gives what a fresh evaluator does.
fn positions() -> (Vec<Inputs>, Arc<Network>) {
    let rules = RuleSet::built_in("official").unwrap();
    let board = Board::new(&rules).unwrap();
    let trader = Style::built_in("trader").unwrap();
    let lineup = Lineup::new(&board, vec![&trader]).unwrap();
    let model = ExpertModel::of(&board).unwrap();
    let evaluator = |table| Evaluator::new(&model, table);
    let opening = Table::new(&board, &[0; 4], 1);
    let mut lasting = evaluator(&opening);
    let mut all = Vec::new();
    let table = Table::new(&board, &[1500; 4], 60);
    let players = lineup.seat(&table, |_| 0);
    let game = Game::new(table, SeatDice::new(1, 0, 4), ());
    let mut banker = Banker { game, players };
    while !banker.game.is_over() {
        let table = banker.game.table();
        let fresh = evaluator(&opening).chances(table, TurnStage::Rolling);
        assert_eq!(lasting.chances(table, TurnStage::Rolling), fresh);
        all.push(lasting.inputs.clone());
        banker.take_turn();
    }
    (all, model.network.clone())
}

#[test]
fn the_files_have_every_weight() {
    for words in TRAINED_WEIGHTS.map(str::split_whitespace) {
        let weights = words.filter(|word| word.parse::<f32>().is_ok());
        assert_eq!(weights.count(), WEIGHTS);
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let (positions, network) = positions();
    assert!(positions.len() > 50);
    for (name, vectors) in instruction_sets() {
        let other = Network { vectors, weights: network.weights.clone() };
        for inputs in &positions {
            let expected = network.chances(inputs);
            assert_eq!(other.chances(inputs), expected, "{name}");
        }
    }
}

#[test]
fn gradients_agree_with_small_changes_of_the_weights() {
    const STEP: f32 = 0.002;
    let (positions, network) = positions();
    let inputs = &positions[40];
    let target: WinChances = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    let mut gradients = [0.0; WEIGHTS];
    network.add_gradients(inputs, &target, &mut gradients);
    let loss = |weight: usize, change: f32| {
        let mut changed = Network::clone(&network);
        changed.weights[weight] += change;
        -changed.chances(inputs)[0].ln()
    };
    let tried = Vec::from_iter((0..WEIGHTS).step_by(7));
    let agrees = |&&weight: &&usize| {
        let gradient =
            (loss(weight, STEP) - loss(weight, -STEP)) / (2.0 * STEP);
        (gradient - gradients[weight]).abs() < 0.002
    };
    // A unit that turns on within the step spoils the difference.
    assert!(tried.iter().filter(agrees).count() > tried.len() * 95 / 100);
    assert!(tried.iter().filter(|&&w| gradients[w].abs() > 0.01).count() > 20);
}

#[test]
fn a_tokens_reach_is_that_of_two_dice() {
    // With no cards and no second roll, 7 comes 6 times in 36, and 12 once.
    let basic = RuleSet::built_in("basic").unwrap();
    let rules = RuleSet { roll_again: false, ..basic };
    let stats = BoardStats::of(&Board::new(&rules).unwrap()).unwrap();
    let landings = &stats.reach(Token::default()).landings;
    for (square, ways) in [(1, 0.0), (7, 6.0), (12, 1.0)] {
        let [next_turn, _] = landings[Square(square)];
        assert!((next_turn - ways / 36.0).abs() < 1e-6, "{square}");
    }
}

#[test]
fn a_crossing_is_found_within_its_range() {
    let line = |amount: i64| (amount - 640) as f32;
    assert_eq!(secant_root((0, 1000), 200, 100, line), 640);
    assert_eq!(secant_root((0, 500), 200, 100, line), 500);
    assert_eq!(secant_root((700, 900), 200, 100, line), 700);
}

/// The share of so many `games` that an expert wins against some `traders`. A
/// game with a number of `rounds` has no trades, and the richest wins it.
fn share_won(traders: usize, rounds: Option<u64>, games: u64) -> f64 {
    let mut rules = RuleSet::built_in("official").unwrap();
    rules.house.no_trades = rounds.is_some();
    rules.house.richest_wins = rounds.is_some();
    let mut styles = vec![Style::built_in("trader").unwrap(); 1 + traders];
    styles[0] = Style::built_in("expert").unwrap();
    let mut question = PlayQuestion::new(rules, styles, games);
    question.max_rounds = rounds.unwrap_or(question.max_rounds);
    let answer = question.answer(&Simulation::new(7)).unwrap();
    answer.players[0].wins.simulated.unwrap()
}

#[test]
#[ignore = "slow"]
fn the_expert_beats_traders() {
    // It wins 47% and 73%. Each bar is under three standard errors lower.
    assert!(share_won(3, None, 1500) > 0.435);
    assert!(share_won(1, None, 1500) > 0.70);
}

#[test]
#[ignore = "slow"]
fn without_trades_the_expert_matches_three_traders_and_beats_one() {
    // It wins 25% and 68%. Each bar is under three standard errors lower.
    assert!(share_won(3, Some(40), 6000) > 0.236);
    assert!(share_won(1, Some(80), 2000) > 0.65);
}
