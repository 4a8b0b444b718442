//! Times exact answers as whole processes, beside icepool's.

use anyhow::{Context, Result};

use crate::peers::Peers;
use crate::{MILLISECOND, best, runs};

/// The questions about named rolls that the tests also ask.
const NAMED: &str = include_str!("../../tests/data/dice/named.csv");
const NAMED_POOL: &str = "let p = 40d10; max(0, count(p >= 8) - count(p = 1))";
/// icepool takes too long over this to be timed in every run.
const TOO_SLOW_TO_RACE: &str = "100d100kh50";
/// Each expression, and the job of peers.py that answers the same question.
const RACES: [(&str, &str); 4] = [
    ("300d6", "300d6"),
    ("30d30kh15", "30d30kh15"),
    (NAMED_POOL, "two counts"),
    (NAMED_POOL, "one score"),
];

/// Runs a millisecond of the exact answer for an expression.
fn exact(expression: &str) -> Result<f64> {
    runs(&format!("roll {expression} --exact --format json"))
}

/// Prints a row for each race.
pub fn beside_icepool(peers: &Peers) -> Result<()> {
    for (expression, job) in RACES {
        let rates = best(|| {
            Ok(vec![exact(expression)?, MILLISECOND / peers.figure(job)?])
        })?;
        let own = 1.0 / rates[0];
        let theirs = 1.0 / rates[1];
        let ratio = theirs / own;
        println!(
            "| `{expression}`, exact | {own:.0} ms | icepool, {job}, \
             {theirs:.0} ms | {ratio:.1}× |"
        );
    }
    let own = 1.0 / best(|| Ok(vec![exact(TOO_SLOW_TO_RACE)?]))?[0];
    println!("| `{TOO_SLOW_TO_RACE}`, exact | {own:.0} ms | | |");
    Ok(())
}

/// Prints the time of the slowest question about named rolls, as a default
/// run: simulated and exact.
pub fn slowest_named_roll() -> Result<()> {
    let mut slowest = 0.0_f64;
    let mut reader = csv::Reader::from_reader(NAMED.as_bytes());
    for row in reader.records() {
        let row = row?;
        let expression = row.get(1).context("no expression")?;
        let rates = best(|| Ok(vec![runs(&format!("roll {expression}"))?]))?;
        slowest = slowest.max(1.0 / rates[0]);
    }
    println!("| The slowest of the named rolls | {slowest:.0} ms | | |");
    Ok(())
}
