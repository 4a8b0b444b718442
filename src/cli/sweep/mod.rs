//! `--for NAME=VALUES`: one question at many values, in one report.

mod chart;
mod conflicts;
mod grid;
mod line;
mod questions;
mod report;
mod setting;

use std::time::{Duration, Instant};

use super::failure::Result;
use super::options::Options;
use super::output::{Context, Report};
use super::signals::{Terminal, interrupted};
use crate::sim::run::Watcher;
use crate::text::counted;
pub(super) use line::{SweepLine, parse, with_option};
pub(super) use questions::{Held, Prepared};
use questions::{Prepare, Questions};
use report::joined_report;
pub(super) use setting::{Setting, Sweep};

/// Runs a command at each value of its `--for` options. `is_own` is its
/// `Command::is_own`. Ctrl-C drops the value under way, unless it is the first.
pub(super) fn run(
    line: &SweepLine,
    is_own: &dyn Fn(&Sweep, &[String]) -> Result<bool>,
    options: &Options,
    prepare: Prepare,
) -> Result<()> {
    let is_own = conflicts::check(line, is_own)?;
    let mut questions = Questions::new(line, is_own, prepare)?;
    let inputs = questions.ready[0].inputs.iter().map(AsRef::as_ref);
    let mut context = Context::open(options, &Vec::from_iter(inputs))?;
    let total = questions.total() as u64;
    // This becomes `None` once the sweep has been said to be slow.
    let mut start = Some(Instant::now());
    context.begin_sweep(total);
    let mut runs = Vec::new();
    while let Some(question) = questions.take(runs.len())? {
        let report = (question.answer)(&mut context);
        let report = report.map_err(|error| questions.at(runs.len(), error))?;
        let is_interrupted = interrupted();
        if !is_interrupted || runs.is_empty() {
            let seed = context.simulation.map(|simulation| simulation.seed);
            runs.push(Report { seed, is_interrupted, ..report });
        }
        if is_interrupted {
            break;
        }
        let done = runs.len() as u64;
        Terminal.progress(done);
        if let Some(note) = start.and_then(|start| slowness(start, done, total))
        {
            start = None;
            context.note_in_sweep(&note, total);
        }
    }
    context.show(match line.sweeps[..] {
        [outer, inner] => grid::report(outer, inner, runs),
        _ => joined_report(line.sweeps[0], runs),
    })
}

/// A note on how long the rest of a sweep will take, if the values that were
/// `done` since its `start` were slow.
fn slowness(start: Instant, done: u64, total: u64) -> Option<String> {
    /// The time that passes before the pace is judged.
    const SAMPLE: Duration = Duration::from_secs(1);
    /// A wait longer than this is announced.
    const LONG: Duration = Duration::from_secs(45);
    let spent = start.elapsed();
    let left = total - done;
    let wait = spent.mul_f64(left as f64 / done as f64);
    let minutes = (wait.as_secs_f64() / 60.0).round();
    (spent >= SAMPLE && wait >= LONG).then(|| {
        format!(
            "the {} left will take about {}. Ctrl-C reports those that are \
             finished.",
            counted(left, "value"),
            counted(minutes as u64, "minute")
        )
    })
}
