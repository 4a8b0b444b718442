//! Runs and times things, and writes the figures as rows of Markdown.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Commands are run here, beside the programs that the tests also solve.
pub const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
/// Where files may be written.
pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
/// How often each thing is timed.
const TRIES: usize = 3;

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{complaint}");
    Ok(String::from_utf8(output.stdout)?)
}

/// The program, with `arguments` as a shell would split them.
pub fn dicesim(arguments: &str) -> Result<Command> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dicesim"));
    command.args(shlex::split(arguments).context("a quote is not closed")?);
    command.current_dir(DATA);
    Ok(command)
}

/// The seconds that some `work` takes.
pub fn seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    std::hint::black_box(work()?);
    Ok(start.elapsed().as_secs_f64())
}

/// The seconds that a `command` takes for each of the things that its JSON
/// counts at a `pointer`.
pub fn seconds_each(command: &mut Command, pointer: &str) -> Result<f64> {
    let start = Instant::now();
    let json = output(command.args(["--seed", "1", "--format", "json"]))?;
    let elapsed = start.elapsed().as_secs_f64();
    let report: Value = serde_json::from_str(&json)?;
    let count = report.pointer(pointer).and_then(Value::as_f64);
    Ok(elapsed / count.context("no count")?)
}

/// The least of each of the times that a `round` measures. Rivals take turns,
/// so that a slow spell of the machine falls on all of them.
pub fn best(mut round: impl FnMut() -> Result<Vec<f64>>) -> Result<Vec<f64>> {
    (1..TRIES).try_fold(round()?, |best, _| {
        Ok(best.iter().zip(round()?).map(|(a, b)| a.min(b)).collect())
    })
}

/// Prints the head of a table: a column of names, and then columns of figures.
pub fn heading(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

/// A number with two or three significant digits.
fn rounded(number: f64) -> String {
    let decimals = match number {
        ..0.1 => 3,
        ..1.0 => 2,
        ..10.0 => 1,
        _ => 0,
    };
    format!("{number:.decimals$}")
}

/// A time in seconds, in a unit that suits it.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let unit = units.into_iter().find(|&(size, _)| seconds >= size);
    let (size, name) = unit.unwrap_or((1e-9, "ns"));
    format!("{} {name}", rounded(seconds / size))
}

/// How many millions of things are done in a second, if each takes `seconds`.
pub fn millions(seconds: f64) -> String {
    rounded(1e-6 / seconds)
}

/// Prints a row with dicesim's time and a rival's, each as `show` writes it,
/// and how many times as fast dicesim is.
pub fn race_row(name: &str, times: &[f64], show: fn(f64) -> String) {
    let (own, theirs) = (times[0], times[1]);
    let ratio = rounded(theirs / own);
    println!("| {name} | {} | {} | {ratio}× |", show(own), show(theirs));
}
