//! Tests that the games' intervals are honest, over a thousand seeds.

use std::convert::Infallible;

use fearless_simd::Level;

use crate::craps::pass_line::rules::PassLineRules;
use crate::craps::pass_line::simulate::play_reference;
use crate::craps::pass_line::totals::GameFigures;
use crate::dice::{Expression, RollQuestion};
use crate::monopoly::RuleSet;
use crate::monopoly::walk::answer::WalkAnswer;
use crate::monopoly::walk::exact::LongRun;
use crate::monopoly::walk::simulate::walk_fast;
use crate::sim::run::Run;
use crate::sim::{Estimate, Simulation};

/// The runs in each test, one for each seed.
const SEEDS: u64 = 1000;
/// The rolls, games or laps in each run.
const COUNT: u64 = 1000;

/// Asserts that each estimate of a run covers its exact value in 92 to 98%
/// of runs, and that they do in 94 to 96% on average. What is certain or
/// impossible must always be covered.
fn assert_honest(estimates: impl Fn(&Run) -> Vec<Estimate>) {
    let runs = Vec::from_iter(
        (0..SEEDS).map(|seed| estimates(&Run::unwatched(seed, COUNT))),
    );
    let mut shares = Vec::new();
    for (index, first) in runs[0].iter().enumerate() {
        let exact = first.exact.unwrap();
        let covered =
            runs.iter().filter(|run| run[index].covers(exact).unwrap());
        let share = covered.count() as f64 / SEEDS as f64;
        if exact == 0.0 || exact == 1.0 {
            assert_eq!(share, 1.0);
        } else {
            assert!((0.92..=0.98).contains(&share), "{share} at {index}");
            shares.push(share);
        }
    }
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    assert!((0.94..=0.96).contains(&mean), "{mean}");
}

fn craps() -> PassLineRules {
    PassLineRules::new(&[7, 11], &[2, 3, 12], 7).unwrap()
}

#[test]
fn the_intervals_of_two_dice_are_honest() {
    assert_honest(|run| {
        let expressions = vec![Expression::pair()];
        let question = RollQuestion { expressions, rounds: run.count };
        let answer = question.answer(Some(&Simulation::new(run.seed))).unwrap();
        let summary = &answer.summaries[0];
        let shares = summary
            .values
            .iter()
            .map(|&v| summary.outcome(v, v))
            .flat_map(|o| [o.probability, o.at_least]);
        shares.chain([summary.mean()]).collect()
    });
}

#[test]
#[ignore = "slow"]
fn the_intervals_of_craps_are_honest() {
    let rules = craps();
    let odds = rules.odds();
    assert_honest(|run| {
        let record =
            play_reference(&rules, run, &mut |_| Ok::<_, Infallible>(()))
                .unwrap();
        let figures = GameFigures::new(Some(&record.totals), &odds);
        vec![figures.win, figures.profit_per_game, figures.rolls_per_game]
    });
}

#[test]
#[ignore = "slow"]
fn the_intervals_of_monopoly_are_honest() {
    let rules = RuleSet::built_in("extended").unwrap();
    let long_run = LongRun::of(&rules).unwrap();
    assert_honest(|run| {
        let walk = walk_fast(&rules, &long_run, run, Level::new());
        let survey = WalkAnswer::new(&rules, &long_run, Some(&walk));
        let squares = survey.squares.into_iter();
        let shares = squares.flat_map(|s| [s.per_roll, s.per_lap]);
        shares.chain([survey.rolls_per_lap, survey.in_jail]).collect()
    });
}

#[test]
fn runs_of_ten_games_favour_neither_wins_nor_short_games() {
    let mut wins = 0;
    let mut rolls = 0;
    for run in (0..SEEDS).map(|seed| Run::unwatched(seed, 10)) {
        let Ok(record) =
            play_reference::<Infallible>(&craps(), &run, &mut |_| Ok(()));
        let totals = record.totals;
        wins += totals.wins;
        rolls += totals.rolls;
    }
    // Three standard deviations around 244/495 and 557/165 of 10,000 games.
    assert!(wins.abs_diff(4929) < 150 && rolls.abs_diff(33_758) < 900);
}
