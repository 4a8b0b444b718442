//! `cargo bench`: dicesim beside plain loops, icepool, crapssim and its own
//! release, all in one run. A word after `--` picks the jobs that have it.
//!
//! dicesim is timed as a whole process, and the best of a few tries counts.

mod builds;
mod exact;
mod peers;
mod plain;
mod programs;
mod row;
mod strategies;

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;

use peers::output;
use row::Floor;

/// How often each thing is timed.
const TRIES: usize = 3;
const MILLISECOND: f64 = 1e-3;
/// The instruction sets to try, and how many times less work each gets.
const SETS: [(&str, u64); 6] = [
    ("avx512", 1),
    ("avx2", 1),
    ("neon", 2),
    ("sse4.2", 2),
    ("sse2", 4),
    ("portable", 4),
];

/// A job that has a plain loop.
struct Job {
    name: &'static str,
    /// The arguments, up to the count.
    command: &'static str,
    count: u64,
    /// The JSON key of how many things were done.
    things: &'static str,
    /// The name of its plain loop.
    plain: &'static str,
    /// For a job with vector code, the least ratio to that loop with AVX2.
    avx2_floor: Option<f64>,
}

const JOBS: [Job; 5] = [
    Job {
        name: "2d6",
        command: "roll --rounds",
        count: 8_000_000_000,
        things: "rounds",
        plain: "two_dice",
        avx2_floor: Some(45.0),
    },
    Job {
        name: "craps",
        command: "craps --games",
        count: 1_000_000_000,
        things: "games",
        plain: "craps",
        avx2_floor: Some(38.0),
    },
    Job {
        name: "monopoly",
        command: "monopoly --laps",
        count: 200_000_000,
        things: "rolls",
        plain: "monopoly",
        avx2_floor: Some(12.0),
    },
    Job {
        name: "four traders'",
        command: "monopoly play --players trader,trader,trader,trader --games",
        count: 50_000,
        things: "rolls",
        plain: "monopoly",
        avx2_floor: None,
    },
    Job {
        name: "4d6kh3",
        command: "roll 4d6kh3 --rounds",
        count: 1_000_000_000,
        things: "rounds",
        plain: "four_keep_three",
        avx2_floor: None,
    },
];

const ATTACK: &str =
    "let a = d20; if a = 20 then 4d6+3 else if a+5 >= 15 then 2d6+3 else 0";

/// An expression, its name in the table, that of its plain loop, and the
/// floor of their ratio.
type DiceJob = (&'static str, &'static str, &'static str, Option<Floor>);

const DICE_FLOOR: Option<Floor> = Some(Floor::AtLeast(5.0));
const DICE_JOBS: [DiceJob; 5] = [
    ("8d6", "8d6", "eight_dice", DICE_FLOOR),
    ("2d6ro1", "2d6ro1", "rerolled", DICE_FLOOR),
    ("3d6!", "3d6!", "exploding", DICE_FLOOR),
    ("10d10cs>=8", "10d10cs>=8", "successes", DICE_FLOOR),
    (ATTACK, "An attack with `let` and `if`,", "attack", None),
];

/// Prints some rows.
type Rows = fn() -> Result<()>;

/// The other jobs, by name.
const OTHERS: [(&str, Rows); 11] = [
    ("experts", experts),
    ("plots", plots),
    ("named", exact::slowest_named_roll),
    ("icepool", exact::beside_icepool),
    ("programs rolled", programs::beside_plain_loops),
    ("programs solved", programs::beside_icepool),
    ("programs played", programs::games),
    ("crapssim", strategies::beside_crapssim),
    ("strategies", strategies::rows),
    ("answers", exact::times_to_answer),
    ("builds", builds::rows),
];

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let wanted = |name: &str| name.contains(filter.as_deref().unwrap_or(""));
    row::heading();
    for job in JOBS.iter().filter(|job| wanted(job.name)) {
        job.race()?;
    }
    for job in
        DICE_JOBS.into_iter().filter(|job| wanted("dice") || wanted(job.1))
    {
        race_dice(job)?;
    }
    for (_, rows) in OTHERS.iter().filter(|(name, _)| wanted(name)) {
        rows()?;
    }
    Ok(())
}

/// Runs dicesim with an instruction set, and gives what it prints.
fn dicesim(arguments: &str, set: &str) -> Result<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dicesim"));
    command.current_dir(env!("CARGO_TARGET_TMPDIR")).env("DICESIM_SIMD", set);
    output(command.args(arguments.split(' ')))
}

/// The rate at which `work` does the things that it counts.
fn rate(work: impl FnOnce() -> Result<f64>) -> Result<f64> {
    let start = Instant::now();
    Ok(work()? / start.elapsed().as_secs_f64())
}

/// The best of each of the rates that a `round` measures. Rivals take turns,
/// so that a slow spell of the machine falls on all of them.
fn best(round: impl Fn() -> Result<Vec<f64>>) -> Result<Vec<f64>> {
    (1..TRIES).try_fold(round()?, |best, _| {
        Ok(best.iter().zip(round()?).map(|(a, b)| a.max(b)).collect())
    })
}

/// The rate of the things that dicesim's JSON counts at `pointer`.
fn rate_of(arguments: &str, set: &str, pointer: &str) -> Result<f64> {
    rate(|| {
        let json =
            dicesim(&format!("{arguments} --seed 1 --format json"), set)?;
        let report: Value = serde_json::from_str(&json)?;
        report.pointer(pointer).and_then(Value::as_f64).context("no count")
    })
}

/// Runs of dicesim a millisecond.
fn runs(arguments: &str) -> Result<f64> {
    rate(|| dicesim(arguments, "").map(|_| MILLISECOND))
}

impl Job {
    /// Times it with each instruction set, and then on two threads.
    fn race(&self) -> Result<()> {
        let Self { name, command, count, things, .. } = self;
        let time = |set, count: u64, threads: u8| {
            let arguments = format!("{command} {count} --threads {threads}");
            rate_of(&arguments, set, &format!("/{things}"))
        };
        let offered = |(set, _): &(&str, u64)| dicesim("roll", set).is_ok();
        let sets: Vec<_> = if self.avx2_floor.is_some() {
            SETS.into_iter().filter(offered).collect()
        } else {
            vec![("", 1)]
        };
        let rates = best(|| {
            let mut rates =
                vec![plain::rate(self.plain)?, time("", 2 * count, 2)?];
            for (set, less) in &sets {
                rates.push(time(set, count / less, 1)?);
            }
            Ok(rates)
        })?;
        for ((set, _), &own) in sets.iter().zip(&rates[2..]) {
            let label = format!("{name} {things}, {set}");
            let floor = self.avx2_floor.filter(|_| *set == "avx2");
            let floor = floor.map(Floor::AtLeast);
            let plain = ("plain loop", rates[0]);
            row::rates(label.trim_end_matches(", "), own, plain, floor);
        }
        let label = format!("{name} {things}, two threads");
        row::rates(&label, rates[1], ("one", rates[2]), None);
        Ok(())
    }
}

/// Times an expression on one thread, beside its plain loop.
fn race_dice((expression, name, plain, floor): DiceJob) -> Result<()> {
    let arguments = format!("roll {expression} --rounds 200M --threads 1");
    let rates = best(|| {
        Ok(vec![rate_of(&arguments, "", "/rounds")?, plain::rate(plain)?])
    })?;
    let job = format!("{name} rounds");
    row::rates(&job, rates[0], ("plain loop", rates[1]), floor);
    Ok(())
}

/// Times whole games of the default players.
fn experts() -> Result<()> {
    let arguments = "monopoly play --games 2000 --threads 1";
    let own = best(|| Ok(vec![rate_of(arguments, "", "/games")?]))?[0];
    row::alone("Games of four experts", &format!("{own:.0} a second"));
    Ok(())
}

/// Times each default run with its plot.
fn plots() -> Result<()> {
    for command in ["roll", "craps", "monopoly"] {
        let arguments = format!("{command} --plot plot.png");
        let time = 1.0 / best(|| Ok(vec![runs(&arguments)?]))?[0];
        row::alone(&format!("`{command} --plot`"), &format!("{time:.0} ms"));
    }
    Ok(())
}
