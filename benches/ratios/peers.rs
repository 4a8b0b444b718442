//! Times dicesim beside icepool and crapssim, which run in a Python
//! environment of their own.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use dicesim::dice::Expression;

use crate::timing::{
    DATA, SCRATCH, best, dicesim, heading, millions, output, race_row, seconds,
    seconds_each, time,
};

/// The folder of this benchmark.
const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/ratios");

const SUCCESSES: &str = "let p = 40d10; max(0, count(p >= 8) - count(p = 1))";
/// Each expression or program, and the job of peers.py that asks the same.
const QUESTIONS: [(&str, &str); 14] = [
    ("300d6", "300d6"),
    ("30d30kh15", "30d30kh15"),
    (SUCCESSES, "two counts"),
    (SUCCESSES, "one score"),
    ("programs/risk.dice", "Risk"),
    ("programs/streak.dice", "the streak"),
    ("programs/coupons.dice", "the coupons"),
    ("pools/messy_critical.dice", "messy_critical"),
    ("pools/point_buy.dice", "point_buy"),
    ("pools/cancelled_faces.dice", "cancelled_faces"),
    ("pools/sets_and_runs.dice", "sets_and_runs"),
    ("pools/two_best.dice", "two_best"),
    ("games/widest_set.dice", "widest_set"),
    ("games/cancelling.dice", "cancelling"),
];

/// Prints a row for each exact distribution, timed from its text within this
/// process, as icepool is timed once it is imported.
pub fn icepool() -> Result<()> {
    let python = install()?;
    heading(&["Exact distribution", "dicesim", "icepool", "Ratio"]);
    for (source, job) in QUESTIONS {
        let (name, text) = if source.ends_with(".dice") {
            let path = format!("{DATA}/dice/{source}");
            (format!("`{source}`"), std::fs::read_to_string(path)?)
        } else if source == SUCCESSES {
            (format!("Successes less ones in 40d10, as {job}"), source.into())
        } else {
            (format!("`{source}`"), source.into())
        };
        let own = || seconds(|| Ok(Expression::parse(&text)?.distribution()?));
        race_row(&name, &best(|| Ok(vec![own()?, peer(&python, job)?]))?, time);
    }
    Ok(())
}

/// Prints a row for each strategy, played on one thread.
pub fn crapssim() -> Result<()> {
    let python = install()?;
    heading(&["Million rolls a second", "dicesim", "crapssim", "Ratio"]);
    for name in ["pass-odds", "iron-cross", "three-point-molly"] {
        let line = format!("craps session {name} --sessions 500k --threads 1");
        let own = || seconds_each(&mut dicesim(&line)?, "/strategies/0/rolls");
        let times = best(|| Ok(vec![own()?, peer(&python, name)?]))?;
        race_row(&format!("`{name}`"), &times, millions);
    }
    Ok(())
}

/// Installs both from PyPI, unless they are there from an earlier run, and
/// gives the Python that has them.
fn install() -> Result<PathBuf> {
    let home = Path::new(SCRATCH).join("peers");
    let python = if cfg!(windows) { "Scripts/python" } else { "bin/python" };
    let python = home.join(python);
    if !home.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(&home))?;
    }
    let list = format!("{HERE}/requirements.txt");
    output(Command::new(&python).args(["-m", "pip", "install", "-r", &list]))
        .context("cannot install icepool and crapssim")?;
    Ok(python)
}

/// The seconds that peers.py prints for a job.
fn peer(python: &Path, job: &str) -> Result<f64> {
    let script = format!("{HERE}/peers.py");
    Ok(output(Command::new(python).args([&script, job]))?.trim().parse()?)
}
