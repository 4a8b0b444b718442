//! `dicesim monopoly`: the walk, and the way to the other commands.

mod next;
mod returns;
mod variant;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum};

use super::job::{self, Job};
use super::numbers;
use super::options::{Output, Simulation, Tracing};
use crate::dice::lanes::chosen_instruction_set;
use crate::monopoly::RuleSet;
use crate::monopoly::rules::built_in;
use crate::monopoly::walk::exact::LongRun;
use crate::monopoly::walk::simulate::{walk_fast, walk_reference};
use crate::monopoly::walk::survey::{Batches, Survey};
use crate::plot::bars::{self, Shares};
use crate::plot::{Chart, board::board};
use crate::report::monopoly::{self as report, WalkReport};
use crate::text::words::counted;
use variant::Variant;

/// Walk a token round the Monopoly board, and count where it lands
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  dicesim monopoly --laps 1000 --plot squares.png
  dicesim monopoly --rules basic --sort rank
  dicesim monopoly returns --opponents 3
  dicesim monopoly next --from Boardwalk --from in-jail
  dicesim monopoly rules official > mine.toml"
)]
pub(super) struct Monopoly {
    #[command(subcommand)]
    question: Option<Question>,
    /// How many laps to make, such as 500, 1e6 or 2B
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = numbers::count)]
    laps: u64,
    /// The order of the squares
    #[arg(long, value_name = "ORDER", default_value = "board")]
    sort: Order,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    tracing: Tracing,
}

#[derive(Subcommand)]
enum Question {
    Returns(returns::Returns),
    Next(next::Next),
    /// Print a built-in rule set as TOML, to start your own from
    #[command(after_help = "\
Examples:
  dicesim monopoly rules official > mine.toml
  dicesim monopoly --rules mine.toml")]
    Rules {
        /// basic, extended, official or uk-classic
        #[arg(default_value = "official")]
        name: String,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Order {
    Board,
    Rank,
}

/// How to draw a share of each square.
#[derive(Args)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
struct Drawing {
    /// What --plot draws [default: board]
    #[arg(long, value_enum, requires = "plot")]
    chart: Option<Kind>,
}

/// A kind of chart.
#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Board,
    Bars,
}

impl Drawing {
    /// The chart that was asked for.
    fn chart(&self, shares: Shares) -> Chart {
        match self.chart {
            Some(Kind::Bars) => bars::of_squares(&shares),
            Some(Kind::Board) | None => board(&shares),
        }
    }
}

impl Monopoly {
    /// Runs the walk, or the command after it.
    pub fn run(self) -> Result<()> {
        match self.question {
            Some(Question::Returns(returns)) => returns.run(),
            Some(Question::Next(next)) => next.run(),
            Some(Question::Rules { name }) => {
                job::print(built_in::find(&name)?.1.as_bytes())
            }
            None => self.run_walk(),
        }
    }

    /// Walks, and reports.
    fn run_walk(&self) -> Result<()> {
        let (rules, odds) = self.variant.load("extended")?;
        let trace = self.tracing.trace.as_deref();
        let mut job = self.variant.begin(&rules, &self.output, trace)?;
        let walk = self.walk(&mut job, &rules, &odds)?;
        let survey = Survey::new(&rules, &odds, walk.as_ref());
        job.finished("--laps", survey.laps);
        let laps =
            survey.laps.map_or("the long run".into(), |n| counted(n, "lap"));
        let report = WalkReport {
            rules: &rules,
            survey,
            ranked: self.sort == Order::Rank,
        };
        job.finish(&report, || {
            let squares = report.squares().into_iter();
            Ok(self.drawing.chart(Shares {
                rules: &rules,
                title: format!("Landings in {laps} ({} rules)", rules.name),
                measure: "Share of all landings",
                squares: squares
                    .map(|v| (v.label.square, &v.per_roll))
                    .collect(),
            }))
        })
    }

    /// Walks from a seed: readably if there is a trace.
    fn walk(
        &self,
        job: &mut Job,
        rules: &RuleSet,
        odds: &LongRun,
    ) -> Result<Option<Batches>> {
        let Some(run) = job.simulate(&self.simulation, self.laps, "laps")?
        else {
            return Ok(None);
        };
        match job.trace(&report::trace_header(rules))? {
            Some(mut csv) => {
                walk_reference(rules, odds, &run, &mut |roll, walker, laps| {
                    report::trace(&mut csv, roll, walker, laps)
                })
            }
            None => Ok(walk_fast(rules, odds, &run, chosen_instruction_set()?)),
        }
        .map(Some)
    }
}
