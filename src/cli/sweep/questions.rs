//! Prepares a command's question at each value of a sweep.
//!
//! Questions are prepared ahead while that is quick, so that a bad value is
//! refused before any work. Slow ones, such as dice programs that are solved as
//! they are read, wait for their turn, so that Ctrl-C finds finished values.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{panic, thread};

use clap::ArgMatches;

use super::line::SweepLine;
use super::setting::{Setting, Sweep, SweepValue};
use crate::cli::failure::{Failure, Result, require};
use crate::cli::options::is_dash;
use crate::cli::output::{Context, Report};
use crate::cli::signals::interrupted;
use crate::files::text::shown;
use crate::text::commas;

/// How long questions are prepared before the first is answered.
const AHEAD: Duration = Duration::from_millis(500);
/// The stack of a main thread, which the limits on dice programs allow for.
const STACK_BYTES: usize = 8 << 20;

/// A count of things that a report keeps in memory, and their limit over a
/// whole sweep.
pub(crate) struct Held {
    count: u64,
    limit: u64,
    things: &'static str,
}

impl Held {
    pub fn new(count: u64, limit: u64, things: &'static str) -> Self {
        Self { count, limit, things }
    }
}

/// A command's checked question at one value.
pub(crate) struct Prepared {
    pub inputs: Vec<PathBuf>,
    pub held: Vec<Held>,
    pub answer: Box<Answer>,
}

type Answer = dyn FnOnce(&mut Context) -> Result<Report> + Send;
/// Prepares a question from a command's arguments and its own settings.
pub(super) type Prepare = fn(&ArgMatches, &[Setting]) -> Result<Prepared>;

/// The questions of a sweep. In a grid they are indexed row by row.
pub(super) struct Questions<'a> {
    line: &'a SweepLine<'a>,
    /// Whether each sweep is of the command's own setting, or of an option.
    is_own: Vec<bool>,
    prepare: Prepare,
    /// The questions that were prepared ahead; at first, at least one.
    pub ready: VecDeque<Prepared>,
    /// The sums of what `Command::held` has counted.
    held: Vec<u64>,
}

impl<'a> Questions<'a> {
    /// Prepares the first question, and as many more as there is time for.
    pub fn new(
        line: &'a SweepLine<'a>,
        is_own: Vec<bool>,
        prepare: Prepare,
    ) -> Result<Self> {
        let (ready, held) = Default::default();
        let mut questions = Self { line, is_own, prepare, ready, held };
        let start = Instant::now();
        for index in 0..questions.total() {
            let prepared = questions.preparation(index).and_then(|work| work());
            let prepared = questions.checked(index, prepared)?;
            questions.ready.push_back(prepared);
            if start.elapsed() > AHEAD {
                break;
            }
        }
        Ok(questions)
    }

    pub fn total(&self) -> usize {
        self.line.sweeps.iter().map(|sweep| sweep.values.len()).product()
    }

    /// The question at `index`, which must be the next. `None` after the last,
    /// or if Ctrl-C comes while it is being prepared.
    pub fn take(&mut self, index: usize) -> Result<Option<Prepared>> {
        if !self.ready.is_empty() || index == self.total() {
            return Ok(self.ready.pop_front());
        }
        let prepared = self.preparation(index).and_then(unless_interrupted);
        prepared.transpose().map(|done| self.checked(index, done)).transpose()
    }

    /// Prefixes a failure with the values at `index`.
    pub fn at(&self, index: usize, failure: Failure) -> Failure {
        self.values(index).into_iter().rev().fold(failure, |failure, (s, x)| {
            failure.about(format!("--for {}={x}", s.name))
        })
    }

    /// Each sweep with its value at `index`, the outer first.
    fn values(&self, index: usize) -> Vec<(&Sweep, SweepValue)> {
        let mut stride = self.total();
        let mut values = Vec::new();
        for &sweep in &self.line.sweeps {
            let count = sweep.values.len();
            stride /= count;
            values.push((sweep, sweep.values[index / stride % count]));
        }
        values
    }

    /// A closure that prepares the question at `index`, on any thread.
    fn preparation(
        &self,
        index: usize,
    ) -> Result<impl FnOnce() -> Result<Prepared> + Send + use<>> {
        let (mut own, mut options) = (Vec::new(), Vec::new());
        let values = self.values(index).into_iter();
        for ((sweep, value), &is_own) in values.zip(&self.is_own) {
            let settings = if is_own { &mut own } else { &mut options };
            settings.push((sweep.key(), value));
        }
        let (matches, prepare) = (self.line.with(&options)?, self.prepare);
        Ok(move || prepare(&matches, &own))
    }

    fn checked(
        &mut self,
        index: usize,
        prepared: Result<Prepared>,
    ) -> Result<Prepared> {
        let checked = prepared.and_then(|done| self.admit(done));
        checked.map_err(|failure| self.at(index, failure))
    }

    /// Refuses a question that holds too much memory, or that reads a pipe,
    /// since files are read anew for each value.
    fn admit(&mut self, prepared: Prepared) -> Result<Prepared> {
        for path in &prepared.inputs {
            let is_pipe = path.exists() && !path.is_file() && !path.is_dir();
            let name = shown(path);
            require(
                !is_pipe && !is_dash(path),
                format!(
                    "{name} can be read only once. Save it as a file first."
                ),
            )?;
        }
        self.held.resize(prepared.held.len(), 0);
        for (sum, held) in self.held.iter_mut().zip(&prepared.held) {
            *sum += held.count;
            let (limit, things) = (commas(held.limit), held.things);
            let message = format!(
                "this value is past the limit of {limit} {things} in all. Give \
                 --for fewer values."
            );
            require(*sum <= held.limit, message)?;
        }
        Ok(prepared)
    }
}

/// The result of some `work`, unless Ctrl-C comes first. The work cannot be
/// stopped, so it has a thread of its own, which ends with the program.
fn unless_interrupted(
    work: impl FnOnce() -> Result<Prepared> + Send + 'static,
) -> Result<Option<Prepared>> {
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    while !worker.is_finished() {
        if interrupted() {
            return Ok(None);
        }
        thread::sleep(Duration::from_micros(200));
    }
    worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).map(Some)
}
