//! Prepares a command's question at each value of a sweep.
//!
//! Questions are prepared ahead while that is quick, so that a bad value is
//! refused before any work. Slow ones, such as dice programs that are solved as
//! they are read, wait for their turn, so that Ctrl-C finds finished values.

use std::collections::VecDeque;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::line::SweepLine;
use super::setting::{Setting, Sweep, SweepValue};
use crate::cli::driver::Command;
use crate::cli::failure::{Failure, Result, require};
use crate::cli::options::is_dash;
use crate::cli::signals::{TICK, interrupted};
use crate::files::text::shown;
use crate::text::words::commas;

/// How long questions are prepared before the first is answered.
const AHEAD: Duration = Duration::from_millis(500);
/// The stack of a main thread, which the limits on dice programs allow for.
const STACK_BYTES: usize = 8 << 20;

/// A count of things that a report keeps in memory, and their limit over a
/// whole sweep.
pub(in crate::cli) struct Held {
    count: u64,
    limit: u64,
    things: &'static str,
}

impl Held {
    pub fn new(count: u64, limit: u64, things: &'static str) -> Self {
        Self { count, limit, things }
    }
}

/// A command with one value's options, and its question.
type Prepared<C> = (C, <C as Command>::Asked);

/// The questions of a sweep. In a grid they are indexed row by row.
pub(super) struct Questions<'a, C: Command> {
    line: &'a SweepLine<'a>,
    /// Whether each sweep is of the command's own setting, or of an option.
    is_own: Vec<bool>,
    ready: VecDeque<Prepared<C>>,
    /// The sums of what `Command::held` has counted.
    held: Vec<u64>,
}

impl<'a, C: Command> Questions<'a, C> {
    /// Prepares the first question, and as many more as there is time for.
    pub fn new(line: &'a SweepLine<'a>, is_own: Vec<bool>) -> Result<Self> {
        let ready = VecDeque::new();
        let mut questions = Self { line, is_own, ready, held: Vec::new() };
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

    /// The first question, which must not have been taken.
    pub fn first(&self) -> &C::Asked {
        &self.ready[0].1
    }

    /// The question at `index`, which must be the next. `None` after the last,
    /// or if Ctrl-C comes while it is being prepared.
    pub fn take(&mut self, index: usize) -> Result<Option<Prepared<C>>> {
        if !self.ready.is_empty() || index == self.total() {
            return Ok(self.ready.pop_front());
        }
        let prepared = self.preparation(index).and_then(unless_interrupted);
        prepared.transpose().map(|done| self.checked(index, done)).transpose()
    }

    /// Prefixes a refusal with the values at `index`.
    pub fn at(&self, index: usize, failure: Failure) -> Failure {
        let Failure::BadInput(message) = failure else { return failure };
        let values = self.values(index).into_iter();
        let prefixes = values.map(|(s, x)| format!("--for {}={x}: ", s.name));
        Failure::BadInput(String::from_iter(prefixes) + &message)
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
    ) -> Result<impl FnOnce() -> Result<Prepared<C>> + Send + use<C>> {
        let (mut own, mut options) = (Vec::<Setting>::new(), Vec::new());
        for ((sweep, value), &is_own) in
            self.values(index).into_iter().zip(&self.is_own)
        {
            let settings = if is_own { &mut own } else { &mut options };
            settings.push((sweep.key(), value));
        }
        let command: C = self.line.with(&options)?;
        Ok(move || command.question_at(&own).map(|asked| (command, asked)))
    }

    /// Refuses a `prepared` question that reads a pipe or holds too much
    /// memory.
    fn checked(
        &mut self,
        index: usize,
        prepared: Result<Prepared<C>>,
    ) -> Result<Prepared<C>> {
        let checked = prepared.and_then(|(command, question)| {
            check_inputs(&command, &question)?;
            self.hold(C::held(&question))?;
            Ok((command, question))
        });
        checked.map_err(|failure| self.at(index, failure))
    }

    /// Counts `more` things as held, and refuses them past their limits.
    fn hold(&mut self, more: Vec<Held>) -> Result<()> {
        self.held.resize(more.len(), 0);
        for (sum, Held { count, limit, things }) in
            self.held.iter_mut().zip(more)
        {
            *sum += count;
            require(
                *sum <= limit,
                format!(
                    "this value is past the limit of {} {things} in all. Give \
                     --for fewer values.",
                    commas(limit)
                ),
            )?;
        }
        Ok(())
    }
}

/// Refuses a pipe, as the files are read anew for each value.
fn check_inputs<C: Command>(command: &C, question: &C::Asked) -> Result<()> {
    for path in command.inputs(question) {
        let is_pipe = path.exists() && !path.is_file() && !path.is_dir();
        require(
            !is_pipe && !is_dash(path),
            format!(
                "{} can be read only once. Save it as a file first.",
                shown(path)
            ),
        )?;
    }
    Ok(())
}

/// The result of some `work`, unless Ctrl-C comes first. The work cannot be
/// stopped, so it has a thread of its own, which ends with the program.
fn unless_interrupted<Done: Send + 'static>(
    work: impl FnOnce() -> Result<Done> + Send + 'static,
) -> Result<Option<Done>> {
    let (sender, receiver) = mpsc::channel();
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let worker = builder.spawn(move || drop(sender.send(work())))?;
    while !interrupted() {
        match receiver.recv_timeout(TICK) {
            Ok(done) => return done.map(Some),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("it panicked"))
            }
        }
    }
    Ok(None)
}
