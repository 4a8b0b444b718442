//! Runs any command: opens its output, makes its simulation, asks its
//! question, once or at each value of `--for`, and shows the report.

use std::path::Path;

use clap::{ArgMatches, Args};

use super::failure::Result;
use super::options::{Format, OutputArgs, SimulationArgs, TraceArgs};
use super::output::{Csv, Output, Report, print_note};
use super::signals::interrupted;
use super::sweep::{self, Held, Setting, Sweep, Typed};
use crate::plot::Chart;
use crate::sim::Simulation;
use crate::sim::run::{Run, Watcher};

/// The parsed arguments of a command that gives a report.
pub(super) trait Command: Args + Send + 'static {
    /// What the arguments ask, once they are checked and files are read.
    type Asked: Send;

    /// The shared options that it takes.
    fn options(&self) -> Options<'_>;

    /// Checks the arguments and reads their files, before any work is done.
    fn question(&self) -> Result<Self::Asked>;

    /// The files that it reads, which no output may replace.
    fn inputs<'a>(&'a self, _question: &'a Self::Asked) -> Vec<&'a Path> {
        Vec::new()
    }

    /// Answers a question. It prints nothing, so it can be called again.
    fn report(
        &self,
        question: Self::Asked,
        context: &mut Context,
    ) -> Result<Report>;

    /// Whether a `sweep` is of a setting of the command's own, and not of one
    /// of its numeric `options`. It refuses one that is neither.
    fn is_own(&self, sweep: &Sweep, options: &[String]) -> Result<bool> {
        sweep.is_among(&[], options)
    }

    /// The question in a sweep, at these settings of its own, if it has any.
    fn question_at(&self, _settings: &[Setting]) -> Result<Self::Asked> {
        self.question()
    }

    /// What a question's report keeps in memory until a sweep ends.
    fn held(_question: &Self::Asked) -> Vec<Held> {
        Vec::new()
    }
}

/// Those of a command's options that the driver acts on.
pub(super) struct Options<'a> {
    output: &'a OutputArgs,
    simulation: Option<SimulationArgs>,
    trace: Option<&'a Path>,
}

impl<'a> Options<'a> {
    /// The options of a command that has only `--format` and `--plot`.
    pub fn new(output: &'a OutputArgs) -> Self {
        Self { output, simulation: None, trace: None }
    }

    /// Adds `--seed`, `--threads` and `--exact`. Real dice have `None`.
    pub fn simulate(self, args: impl Into<Option<SimulationArgs>>) -> Self {
        Self { simulation: args.into(), ..self }
    }

    /// Adds `--trace`.
    pub fn trace(self, args: &'a TraceArgs) -> Self {
        Self { trace: args.trace.as_deref(), ..self }
    }

    /// Opens the output, which must spare the `inputs`.
    pub fn open(&self, inputs: &[&Path]) -> Result<Context> {
        let output = Output::open(self.output, self.trace, inputs)?;
        let simulation = self.simulation.map(|args| args.simulation());
        Ok(Context::new(output, simulation.transpose()?.flatten()))
    }
}

/// Runs a command, from its arguments to its report. `matches` are the whole
/// line's.
pub(super) fn run<C: Command>(command: &C, matches: &ArgMatches) -> Result<()> {
    if let Some(typed) = Typed::of::<C>(matches) {
        return sweep::run(command, &typed);
    }
    let question = command.question()?;
    let mut context = command.options().open(&command.inputs(&question))?;
    let report = command.report(question, &mut context)?;
    context.show(report)
}

/// What a command may use while it answers.
pub(super) struct Context {
    /// `None` with `--exact`, and for a command that rolls no dice.
    pub simulation: Option<Simulation<'static>>,
    output: Output,
    /// Whether each answer is only a part of the report.
    pub is_sweeping: bool,
}

/// Passes on Ctrl-C but no progress, since a sweep's bar counts whole values.
struct OneValue;

impl Watcher for OneValue {
    fn interrupted(&self) -> bool {
        interrupted()
    }
}

impl Context {
    /// The context of a single answer.
    fn new(output: Output, simulation: Option<Simulation<'static>>) -> Self {
        Self { simulation, output, is_sweeping: false }
    }

    /// Starts the progress bar for so many `things`, and gives their run if
    /// there is a simulation.
    pub fn start(
        &mut self,
        count: u64,
        things: &'static str,
    ) -> Option<Run<'static>> {
        self.show_progress(Some(count), things);
        self.simulation.map(|simulation| simulation.run(count))
    }

    /// Starts the progress bar for some `things`, whose total may be unknown.
    pub fn show_progress(&mut self, total: Option<u64>, things: &'static str) {
        if !self.is_sweeping {
            self.output.show_progress(total, things);
        }
    }

    /// The trace, with its `header` written, if one was asked for.
    pub fn trace(&mut self, header: &str) -> Result<Option<&mut Csv>> {
        self.output.trace(header)
    }

    /// Whether this answer is to be drawn.
    pub fn draws(&self) -> bool {
        self.output.plot.is_some() && !self.is_sweeping
    }

    /// Makes a `chart`, if this answer is to be drawn.
    pub fn draw(&self, chart: impl FnOnce() -> Chart) -> Option<Chart> {
        self.draws().then(chart)
    }

    /// Whether this answer is to be written in a `format`. A report may leave
    /// out the others, where they are costly.
    pub fn writes(&self, format: Format) -> bool {
        self.output.format == format
            && (!self.is_sweeping || format == Format::Json)
    }

    /// Saves the files, and prints the report with its seed.
    pub fn show(self, report: Report) -> Result<()> {
        let seed = self.seed();
        self.output.show(Report { seed, ..report })
    }

    /// The seed of the simulation, if there is one.
    pub fn seed(&self) -> Option<u64> {
        self.simulation.map(|simulation| simulation.seed)
    }

    /// Makes each answer from here on one of so many `values` of a sweep.
    pub fn begin_sweep(&mut self, values: u64) {
        self.output.show_progress(Some(values), "values");
        self.is_sweeping = true;
        if let Some(simulation) = &mut self.simulation {
            simulation.watcher = &OneValue;
        }
    }

    /// Prints a `note` in the middle of a sweep of so many `values`.
    pub fn note_in_sweep(&mut self, note: &str, values: u64) {
        self.output.hide_progress();
        print_note(note);
        self.output.show_progress(Some(values), "values");
    }
}
