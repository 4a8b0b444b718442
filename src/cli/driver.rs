//! Runs any command: opens its output, makes its simulation, asks its
//! question, once or at each value of `--for`, and shows the report.

use std::path::Path;

use clap::{ArgMatches, Args};

use super::failure::{Failure, Result};
pub(super) use super::options::Options;
pub(super) use super::output::Context;
use super::output::Report;
use super::sweep::{self, Held, Prepared, Setting, Sweep, SweepLine};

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

/// Runs a command from its arguments to its printed report. `matches` are those
/// of the whole command line.
pub(super) fn run<C: Command>(command: &C, matches: &ArgMatches) -> Result<()> {
    if let Some(line) = SweepLine::of(matches, C::augment_args) {
        let is_own = |sweep: &_, options: &_| command.is_own(sweep, options);
        return sweep::run(&line, &is_own, &command.options(), prepare::<C>);
    }
    let question = command.question()?;
    let mut context =
        Context::open(&command.options(), &command.inputs(&question))?;
    let report = command.report(question, &mut context)?;
    context.show(report)
}

/// Prepares one value of a sweep, from the `matches` of the command's own
/// arguments and its `own` settings. This hides the command's type, so that the
/// rest of a sweep is compiled once.
fn prepare<C: Command>(
    matches: &ArgMatches,
    own: &[Setting],
) -> Result<Prepared> {
    let command = C::from_arg_matches(matches).map_err(Failure::refusal)?;
    let question = command.question_at(own)?;
    let inputs = command.inputs(&question).into_iter().map(Path::to_owned);
    Ok(Prepared {
        inputs: inputs.collect(),
        held: C::held(&question),
        answer: Box::new(move |context| command.report(question, context)),
    })
}
