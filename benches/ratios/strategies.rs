//! Times craps strategies, and counts the built-in ones whose sessions have
//! exact figures.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::peers::Peers;
use crate::row::{self, Floor};
use crate::{best, dicesim, plain, rate_of};

const MANUAL: &str = include_str!("../../docs/strategies.md");
/// The mean rolls in a game of craps.
const ROLLS_PER_GAME: f64 = 557.0 / 165.0;
/// The built-in strategies of release 0.1.0.
const RELEASED: [&str; 16] = [
    "pass",
    "dont-pass",
    "pass-odds",
    "dont-pass-odds",
    "place-6-8",
    "inside",
    "across",
    "iron-cross",
    "three-point-molly",
    "three-point-dolly",
    "press-6-8",
    "martingale",
    "paroli",
    "fibonacci",
    "dalembert",
    "oscars-grind",
];

/// Times sessions beside crapssim's.
pub fn beside_crapssim() -> Result<()> {
    let peers = Peers::install()?;
    for name in ["pass-odds", "iron-cross", "three-point-molly"] {
        let arguments =
            format!("craps session {name} --sessions 3M --threads 1");
        let rates = best(|| {
            let own = rate_of(&arguments, "", "/strategies/0/rolls")?;
            Ok(vec![own, peers.figure(name)?])
        })?;
        let job = format!("{name} rolls");
        row::rates(&job, rates[0], ("crapssim", rates[1]), None);
    }
    Ok(())
}

/// Prints the rows that need no rival in Python.
pub fn rows() -> Result<()> {
    exact_sessions()?;
    reading_cash()
}

/// Times the manual's recipes beside the rolls of the plain craps loop.
fn reading_cash() -> Result<()> {
    const MOST_PLAIN_ROLLS: f64 = 8.0;
    const NANOSECOND: f64 = 1e-9;
    let (_, rest) =
        MANUAL.split_once("# recipes.toml").context("no recipes")?;
    let (recipes, _) = rest.split_once("```").context("no end to them")?;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(folder.join("recipes.toml"), recipes)?;
    let arguments = "craps session recipes.toml --sessions 300k --threads 1";
    let rates = best(|| {
        let own = rate_of(arguments, "", "/strategies/0/rolls")?;
        Ok(vec![own, plain::rate("craps")? * ROLLS_PER_GAME])
    })?;
    let time = |rate: f64| format!("{:.1} ns", 1.0 / rate / NANOSECOND);
    row::beside(
        "A roll of a strategy that reads `cash`",
        &time(rates[0]),
        &format!("a plain roll, {}", time(rates[1])),
        rates[1] / rates[0],
        Some(Floor::AtMost(MOST_PLAIN_ROLLS)),
    );
    Ok(())
}

/// Counts the exact sessions at the defaults, and times the slowest.
fn exact_sessions() -> Result<()> {
    let mut solved = 0;
    let mut slowest = 0.0_f64;
    for name in RELEASED {
        let start = Instant::now();
        let arguments = format!("craps session {name} --format json");
        let report: Value = serde_json::from_str(&dicesim(&arguments, "")?)?;
        slowest = slowest.max(start.elapsed().as_secs_f64());
        let exact = &report["strategies"][0]["profit"]["exact"];
        solved += usize::from(exact.is_number());
    }
    let all = RELEASED.len();
    row::alone(
        "Built-in strategies with exact sessions",
        &format!("{solved} of {all}, the slowest in {slowest:.1} s"),
    );
    Ok(())
}
