//! Times exact answers as whole processes, beside icepool's.

use anyhow::{Context, Result};

use crate::peers::Peers;
use crate::row::{self, Floor};
use crate::{MILLISECOND, best, plain, runs};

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

/// The most of the time of ten million plain laps that an answer may take.
/// Where those take 0.8 s, these are 0.5 s and 3 s.
const SHORT_WAIT: f64 = 0.625;
const LONG_WAIT: f64 = 3.75;
/// Commands for whose exact answers a user may have to wait.
const WAITS: [(&str, f64); 7] = [
    ("roll matches(nd365)>=2 --for n=5..60:5", SHORT_WAIT),
    (
        "roll let a=8d10; let b=8d10; count(a >= highest(b)) > count(b >= \
         highest(a))",
        SHORT_WAIT,
    ),
    ("craps session three-point-dolly", SHORT_WAIT),
    ("craps bankroll three-point-molly --hours 4", SHORT_WAIT),
    ("craps goal --bankroll 1000 --target 2000", SHORT_WAIT),
    ("craps session fire=5", SHORT_WAIT),
    ("craps goal --bankroll 5000 --target 10000 --table-max 5", LONG_WAIT),
];

/// Prints the time to each of those answers, beside that of a plain walk.
pub fn times_to_answer() -> Result<()> {
    waits(WAITS.map(|(command, most)| (command, command.to_owned(), most)))
}

/// Prints a row for each name, with the time of its command and the most of the
/// time of ten million plain laps that this may take.
pub fn waits<'a>(
    jobs: impl IntoIterator<Item = (&'a str, String, f64)>,
) -> Result<()> {
    /// The rolls in ten million laps.
    const WALK_ROLLS: f64 = 58.6e6;
    let walk = best(|| Ok(vec![plain::rate("monopoly")?]))?[0];
    let walk = WALK_ROLLS / walk / MILLISECOND;
    for (name, command, most) in jobs {
        let own = 1.0
            / best(|| Ok(vec![runs(&format!("{command} --threads 1"))?]))?[0];
        row::beside(
            &format!("`{name}`"),
            &format!("{own:.0} ms"),
            &format!("ten million plain laps, {walk:.0} ms"),
            own / walk,
            Some(Floor::AtMost(most)),
        );
    }
    Ok(())
}

/// Runs a millisecond of the exact answer for an expression.
fn exact(expression: &str) -> Result<f64> {
    runs(&format!("roll {expression} --exact --format json"))
}

/// Prints a row for each race.
pub fn beside_icepool() -> Result<()> {
    let peers = Peers::install()?;
    for (expression, job) in RACES {
        let rates = best(|| {
            Ok(vec![exact(expression)?, MILLISECOND / peers.figure(job)?])
        })?;
        let own = 1.0 / rates[0];
        let theirs = 1.0 / rates[1];
        row::beside(
            &format!("`{expression}`, exact"),
            &format!("{own:.0} ms"),
            &format!("icepool, {job}, {theirs:.0} ms"),
            theirs / own,
            None,
        );
    }
    let own = 1.0 / best(|| Ok(vec![exact(TOO_SLOW_TO_RACE)?]))?[0];
    row::alone(
        &format!("`{TOO_SLOW_TO_RACE}`, exact"),
        &format!("{own:.0} ms"),
    );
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
    row::alone("The slowest of the named rolls", &format!("{slowest:.0} ms"));
    Ok(())
}
