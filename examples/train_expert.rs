//! Trains the Monopoly expert from a seed, replaces its built-in weights, and
//! prints how it then fares. The next build plays by them.
//!
//!     cargo run --release --example train_expert -- 1

use std::error::Error;
use std::{env, fs};

use dicesim::Simulation;
use dicesim::monopoly::{
    PlayQuestion, RuleSet, Style, TRAINING_ROUNDS, train_expert,
};

/// Where the weights are kept.
const FOLDER: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/src/monopoly/game/expert");
/// Each file of weights, and whether it is for timed games.
const FILES: [(&str, bool); 2] =
    [("weights.txt", false), ("timed_weights.txt", true)];
/// The games at each table that is reported.
const GAMES: u64 = 20_000;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut numbers = env::args().skip(1).map(|word| word.parse::<u64>());
    let seed = numbers.next().ok_or("give a seed, such as 1")??;
    let rounds = numbers.next().transpose()?.unwrap_or(TRAINING_ROUNDS);
    for (file, is_timed) in FILES {
        let progress = |done| eprint!("\rRound {done} of {rounds}");
        let (weights, expert) = train_expert(seed, is_timed, rounds, progress)?;
        fs::write(format!("{FOLDER}/{file}"), weights)?;
        eprintln!("\nWrote {FOLDER}/{file}");
        report_tables(&expert, is_timed, seed)?;
    }
    Ok(())
}

/// Prints how an `expert` fares in timed games, or in games to the end.
fn report_tables(expert: &Style, is_timed: bool, seed: u64) -> Result<()> {
    let trader = &Style::built_in("trader")?;
    if !is_timed {
        report(expert, (3, trader), None, true, seed)?;
        report(expert, (1, trader), None, true, seed)?;
        return report(trader, (3, expert), None, true, seed);
    }
    for count in [3, 1] {
        for rounds in [20, 40, 60, 80] {
            report(expert, (count, trader), Some(rounds), false, seed)?;
        }
    }
    report(expert, (3, &Style::built_in("simple")?), Some(40), true, seed)
}

/// Prints the share of games that a `player` wins against some like rivals.
/// With a number of `rounds`, the richest wins after those.
fn report(
    player: &Style,
    (count, rival): (usize, &Style),
    rounds: Option<u64>,
    has_trades: bool,
    seed: u64,
) -> Result<()> {
    let mut rules = RuleSet::built_in("official")?;
    rules.house.no_trades = !has_trades;
    rules.house.richest_wins = rounds.is_some();
    let mut styles = vec![rival.clone(); 1 + count];
    styles[0] = player.clone();
    let mut question = PlayQuestion::new(rules, styles, GAMES);
    question.max_rounds = rounds.unwrap_or(question.max_rounds);
    let answer = question.answer(&Simulation::new(seed))?;
    println!(
        "{} against {count} {}, {}, up to {} rounds: {:.3}",
        player.name,
        rival.name,
        if has_trades { "with trades" } else { "no trades" },
        question.max_rounds,
        answer.players[0].wins
    );
    Ok(())
}
