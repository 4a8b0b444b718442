//! Runs any command: opens its output, makes its simulation, asks its
//! question, once or at each value of `--for`, and shows the report.

use std::path::Path;

use clap::{ArgMatches, Args};

use super::failure::Result;
use super::options::{Format, OutputArgs, SimulationArgs, TraceArgs};
use super::output::{Csv, Output, Report, print_note};
use super::signals::Terminal;
use super::sweep::{self, Held, Setting, Sweep, SweepLine};
use crate::plot::Chart;
use crate::sim::Simulation;
use crate::sim::run::{InterruptOnly, Run};

/// The parsed arguments of a command that gives a report.
pub(super) trait Command: Args + Send + 'static {
    /// What the arguments ask, once they are checked and files are read.
    type Asked: Send;

    /// The shared options that the command takes.
    fn options(&self) -> Options<'_>;

    /// Checks the arguments and reads their files, before any work is done.
    fn question(&self) -> Result<Self::Asked>;

    /// The files that the command reads, which no output may replace.
    fn inputs<'a>(&'a self, _question: &'a Self::Asked) -> Vec<&'a Path> {
        Vec::new()
    }

    /// Answers a question. It prints nothing, so it can be called again.
    fn report(
        &self,
        question: Self::Asked,
        context: &mut Context,
    ) -> Result<Report>;

    /// Whether `sweep` varies a setting of the command's own, such as a name in
    /// a dice expression, and not one of its numeric `options`. Refuses a name
    /// that is neither.
    fn is_own(&self, sweep: &Sweep, options: &[String]) -> Result<bool> {
        sweep.is_among(&[], options)
    }

    /// The question at one value of a sweep, given the values of any settings
    /// of the command's own.
    fn question_at(&self, _settings: &[Setting]) -> Result<Self::Asked> {
        self.question()
    }

    /// What a question's report keeps in memory until a sweep ends.
    fn held(_question: &Self::Asked) -> Vec<Held> {
        Vec::new()
    }
}

/// The shared options of a command, which the driver acts on.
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

    pub fn trace(self, args: &'a TraceArgs) -> Self {
        Self { trace: args.trace.as_deref(), ..self }
    }

    /// Checks and opens the outputs, none of which may be one of the `inputs`.
    pub fn open(&self, inputs: &[&Path]) -> Result<Context> {
        let output = Output::open(self.output, self.trace, inputs)?;
        let simulation = self.simulation.map(|args| args.simulation());
        let simulation = simulation.transpose()?.flatten();
        Ok(Context { simulation, output, is_sweeping: false })
    }
}

/// Runs a command from its arguments to its printed report. `matches` are those
/// of the whole command line.
pub(super) fn run<C: Command>(command: &C, matches: &ArgMatches) -> Result<()> {
    if let Some(line) = SweepLine::of::<C>(matches) {
        return sweep::run(command, &line);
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
    /// Whether each answer is only one value of a sweep.
    pub is_sweeping: bool,
}

impl Context {
    /// Starts the progress bar for `count` `things`, and returns their run if
    /// there is a simulation.
    pub fn start(
        &mut self,
        count: u64,
        things: &'static str,
    ) -> Option<Run<'static>> {
        self.show_progress(Some(count), things);
        self.simulation.map(|simulation| simulation.run(count))
    }

    /// Starts the progress bar for `things`, whose total may be unknown.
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

    /// Whether this answer is to be written in `format`. A report may leave out
    /// the other formats, where they are costly.
    pub fn writes(&self, format: Format) -> bool {
        self.output.format == format
            && (!self.is_sweeping || format == Format::Json)
    }

    /// Saves the files, and prints the report with its seed.
    pub fn show(self, report: Report) -> Result<()> {
        self.output
            .show(Report { seed: self.simulation.map(|s| s.seed), ..report })
    }

    /// Makes each answer from here on one of the `values` of a sweep. The
    /// progress bar then counts whole values.
    pub fn begin_sweep(&mut self, values: u64) {
        self.output.show_progress(Some(values), "values");
        self.is_sweeping = true;
        if let Some(simulation) = &mut self.simulation {
            simulation.watcher = &InterruptOnly(&Terminal);
        }
    }

    /// Prints a `note` in the middle of a sweep of `values`.
    pub fn note_in_sweep(&mut self, note: &str, values: u64) {
        // The bar must be wiped first, or the note would run into it.
        self.output.progress = None;
        print_note(note);
        self.output.show_progress(Some(values), "values");
    }
}
