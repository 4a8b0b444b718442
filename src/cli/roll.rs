//! `dicesim roll`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use super::job::Job;
use super::options::{Output, Simulation, Tracing};
use super::{input, numbers};
use crate::cli::limits;
use crate::dice::lanes::chosen_instruction_set;
use crate::dice::notation::Expression;
use crate::dice::notation::exact::{ExactOdds, TooLarge};
use crate::dice::simulation::{self, Counts, Round, Summary};
use crate::plot::{Chart, curves::curves, histogram::histogram};
use crate::report::roll::RollReport;
use crate::report::roll::dice::{SHOWN, Shown, Trace};
use crate::text::operators::Comparison;

/// Roll dice, and see the chance of every total
#[derive(Args)]
#[command(after_help = "\
Notation:
  3d6  d20  d%  4dF  2d{1,2,2}   dice, with + - * / ( ) min(a,b) max(a,b)
  kh3  kl1  dh1  dl1             keep or drop the highest or lowest
  ro1  rr<=2                     reroll once, or until it no longer holds
  !  !>=9  !!                    explode into a new die, or the same one
  min2  max5                     raise or lower each die
  cs>=8  cs>=6cf1                count successes, less failures
  1d20+5>=15                     compare totals: gives one chance

Examples:
  dicesim roll --rounds 1000 --plot rolls.png
  dicesim roll 4d6kh3 --at-least 15
  dicesim roll '2d6!' --rounds 1
  dicesim roll 2d6 --versus 1d12 --chart at-least --plot duel.png
  dicesim roll d20 --dice my_rolls.txt")]
pub(super) struct Roll {
    /// What to roll; quote it if it has any of * ( ) { } ! < >
    #[arg(default_value = "2d6")]
    expression: Vec<String>,
    /// How many times to roll it, such as 500, 1e6 or 2B
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = numbers::count)]
    rounds: u64,
    /// Lead with the chance of this total or more
    #[arg(long, value_name = "N", value_parser = numbers::signed)]
    at_least: Option<i64>,
    /// Set another expression beside it; may be repeated
    #[arg(long, value_name = "EXPRESSION")]
    versus: Vec<String>,
    /// Test real dice: read their rolls from a file, or `-` for stdin
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["seed", "rounds", "exact", "versus"])]
    dice: Option<PathBuf>,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    output: Output,
    /// What --plot draws [default: histogram]
    #[arg(long, value_enum, requires = "plot")]
    chart: Option<Kind>,
    #[command(flatten)]
    tracing: Tracing,
}

/// A kind of chart.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Histogram,
    AtLeast,
}

/// Puts a space before each word such as `-1d4`, so that it is not taken
/// for an option of `roll`.
pub(super) fn shield_minus_signs(
    mut arguments: Vec<OsString>,
) -> Vec<OsString> {
    let is_dice = |word: &&str| {
        let rest = word.strip_prefix('-').unwrap_or_default();
        let begins =
            |start: char| start.is_ascii_digit() || "(dDmcf".contains(start);
        rest.starts_with(begins)
            && rest.contains(|c: char| c.is_ascii_digit() || "%F".contains(c))
    };
    if arguments.get(1).is_some_and(|command| command == "roll") {
        for argument in &mut arguments {
            if let Some(word) = argument.to_str().filter(is_dice) {
                *argument = format!(" {word}").into();
            }
        }
    }
    arguments
}

impl Roll {
    /// Rolls, or reads rolls, and reports.
    pub fn run(self) -> Result<()> {
        let expressions = self.expressions()?;
        let inputs = Vec::from_iter(self.dice.as_deref());
        let mut job =
            Job::begin(&self.output, self.tracing.trace.as_deref(), &inputs)?;
        let odds = expressions.iter().map(|e| self.odds(e, &mut job));
        let odds: Vec<_> = odds.collect::<Result<_>>()?;
        let mut rounds = Vec::new();
        let counts = match &self.dice {
            Some(path) => {
                Some(read(&mut job, path, &expressions, &odds[0], &mut rounds)?)
            }
            None => self.simulate(&mut job, &expressions, &mut rounds)?,
        };
        let done = counts.as_ref().map(|counts| counts.rounds);
        job.finished("--rounds", done);
        rounds.retain(|_| done <= Some(SHOWN));
        let summaries = expressions.into_iter().zip(odds).enumerate();
        let summaries = summaries.map(|(place, (expression, odds))| {
            Summary::new(expression, odds, counts.as_ref().map(|c| (c, place)))
        });
        let report = RollReport {
            summaries: summaries.collect(),
            at_least: self.at_least,
            rounds,
            recorded: self.dice.is_some(),
        };
        job.finish(&report, || Ok(self.chart(&report.summaries)))
    }

    /// The expression, and then its rivals.
    fn expressions(&self) -> Result<Vec<Expression>> {
        ensure!(
            self.versus.len() < limits::SIDE_BY_SIDE,
            "--versus is past the limit of {} expressions side by side",
            limits::SIDE_BY_SIDE
        );
        let first =
            Expression::parse(&self.expression.join(" ")).map_err(Into::into);
        let rivals = self
            .versus
            .iter()
            .map(|text| Expression::parse(text).context("--versus"));
        [first].into_iter().chain(rivals).collect()
    }

    /// An expression's exact odds, which `--exact` cannot do without.
    fn odds(
        &self,
        expression: &Expression,
        job: &mut Job,
    ) -> Result<Result<ExactOdds, TooLarge>> {
        let odds = ExactOdds::of(expression);
        job.origin.notes.extend(expression.notes.clone());
        if !expression.has_dice() {
            job.origin.notes.push(
                "This has no dice. To say how often to roll, use --rounds."
                    .into(),
            );
        }
        if let Err(reason) = odds {
            let lack = format!(
                "{} has no exact answer here: {reason}.",
                expression.text
            );
            ensure!(
                !self.simulation.exact,
                "{lack} Drop --exact to simulate it."
            );
            job.origin.notes.push(lack);
        }
        Ok(odds)
    }

    /// Rolls from a seed: readably if anyone is to see the dice.
    fn simulate(
        &self,
        job: &mut Job,
        expressions: &[Expression],
        shown: &mut Vec<Shown>,
    ) -> Result<Option<Counts>> {
        let level = chosen_instruction_set()?;
        let Some(run) =
            job.simulate(&self.simulation, self.rounds, "rounds")?
        else {
            return Ok(None);
        };
        if self.tracing.trace.is_none() && self.rounds > SHOWN {
            return Ok(Some(simulation::count_fast(expressions, &run, level)));
        }
        let observer =
            &mut observer(job, Trace::new(expressions, true), shown)?;
        simulation::count_reference(expressions, &run, observer).map(Some)
    }

    /// The chart that was asked for.
    fn chart(&self, summaries: &[Summary]) -> Chart {
        match (summaries, self.chart == Some(Kind::AtLeast)) {
            ([only], false) => histogram(only),
            (_, at_least) => curves(summaries, at_least),
        }
    }
}

/// Counts the rolls in a file.
fn read(
    job: &mut Job,
    path: &Path,
    expressions: &[Expression],
    odds: &Result<ExactOdds, TooLarge>,
    shown: &mut Vec<Shown>,
) -> Result<Counts> {
    let expression = &expressions[0];
    let mut recording =
        input::recording(path, simulation::expected(expression))?;
    let possible = |total| match odds {
        Ok(odds) if !expression.values.tight => {
            odds.chance(Comparison::Equal, total) > 0.0
        }
        _ => true,
    };
    let run = job.read(&recording, "rolls");
    let trace = Trace::new(expressions, recording.has_faces());
    simulation::count_recorded(
        &mut recording,
        possible,
        &run,
        &mut observer(job, trace, shown)?,
    )
}

/// Keeps the first rounds to be `shown`, and writes all to any trace.
fn observer<'a>(
    job: &'a mut Job,
    trace: Trace,
    shown: &'a mut Vec<Shown>,
) -> Result<impl FnMut(&Round) -> Result<()> + use<'a>> {
    let mut csv = job.trace(&trace.header())?;
    Ok(move |round: &Round| {
        shown.extend((round.number <= SHOWN).then(|| Shown::of(round)));
        csv.iter_mut().try_for_each(|csv| trace.write(csv, round))
    })
}
