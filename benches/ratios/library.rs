//! Times the library's calls, on small and large inputs.

use anyhow::Result;
use dicesim::Simulation;
use dicesim::craps::{
    House, Plan, Strategy, game_session, play_session, simulate,
};
use dicesim::dice::{Expression, RollQuestion, SeededDice, roll_dice};
use dicesim::monopoly::{RuleSet, Style, play_game, walk};

use crate::timing::{best, heading, seconds, time};

/// A call is repeated until it has taken this many seconds.
const ENOUGH: f64 = 0.05;
const WIN: &[u8] = &[7, 11];
const LOSE: &[u8] = &[2, 3, 12];

/// Prints a row for each call.
pub fn table() -> Result<()> {
    heading(&["Call", "Time"]);
    dice()?;
    craps()?;
    monopoly()
}

/// Prints the mean time of a `call`, which is given a new seed each time.
fn row<T, E: Into<anyhow::Error>>(
    name: &str,
    mut call: impl FnMut(u64) -> Result<T, E>,
) -> Result<()> {
    let mut repeated = |times: u64| {
        let mut each = |seed| call(seed).map(std::hint::black_box).map(drop);
        seconds(|| (0..times).try_for_each(&mut each).map_err(Into::into))
    };
    let mut times = 1;
    while repeated(times)? < ENOUGH {
        times *= 2;
    }
    let least = best(|| Ok(vec![repeated(times)?]))?[0];
    println!("| {name} | {} |", time(least / times as f64));
    Ok(())
}

fn dice() -> Result<()> {
    let dice = &mut SeededDice::new(1);
    let ability = Expression::parse("4d6kh3")?;
    row("`roll_dice`, 10 rounds", |_| roll_dice(10, dice))?;
    row("`roll_dice`, a million rounds", |_| roll_dice(1_000_000, dice))?;
    row("`Expression::parse` of `4d6kh3`", |_| Expression::parse("4d6kh3"))?;
    row("`Expression::roll` of it", |_| ability.roll(dice))?;
    row("`Expression::distribution` of it", |_| ability.distribution())?;
    let question = RollQuestion { expressions: vec![ability], rounds: 1000 };
    row("`RollQuestion::answer`, 1,000 rounds of it", |seed| {
        question.answer(Some(&Simulation::new(seed)))
    })
}

fn craps() -> Result<()> {
    let dice = &mut SeededDice::new(1);
    row("`game_session`, 1,000 games", |_| {
        anyhow::Ok(game_session(1000, WIN, LOSE, 7, dice))
    })?;
    for (name, games) in [("1,000", 1000), ("ten million", 10_000_000)] {
        row(&format!("`craps::simulate`, {name} games"), |seed| {
            simulate(games, WIN, LOSE, 7, seed)
        })?;
    }
    let strategy = Strategy::built_in("iron-cross")?;
    let (house, plan) = (House::default(), Plan::of_rolls(200));
    row("`play_session`, 200 rolls of `iron-cross`", |seed| {
        play_session(&strategy, &house, 1000, plan, seed)
    })
}

fn monopoly() -> Result<()> {
    let dice = &mut SeededDice::new(1);
    let rules = RuleSet::built_in("official")?;
    row("`walk`, 1,000 laps", |_| walk(1000, &rules, dice))?;
    for name in ["trader", "expert"] {
        let players = vec![Style::built_in(name)?; 4];
        row(&format!("`monopoly::play_game`, four of `{name}`"), |seed| {
            play_game(&rules, &players, seed)
        })?;
    }
    Ok(())
}
