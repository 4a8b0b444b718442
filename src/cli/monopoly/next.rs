//! `dicesim monopoly next`.

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::variant::Variant;
use super::{Drawing, Order};

use crate::cli::numbers;
use crate::cli::options::{Output, Simulation};
use crate::monopoly::limits;
use crate::monopoly::next::{Outlook, token_at};
use crate::plot::bars::Shares;
use crate::report::next::NextReport;

/// Why there may be no exact answer.
const TOO_HARD: &str = "An exact answer for so many turns on this board would \
    take more than about two seconds of work.";

/// Find where opponents may land in their next turns
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim monopoly next --from 10
  dicesim monopoly next --from Boardwalk --from in-jail --turns 2")]
pub(super) struct Next {
    /// Where a token stands: a number, a name or part of one, or in-jail;
    /// repeat it for each opponent
    #[arg(long, value_name = "SQUARE", required = true)]
    from: Vec<String>,
    /// How many turns to look ahead
    #[arg(long, value_name = "K", default_value = "1")]
    #[arg(value_parser = numbers::within(1..=limits::TURNS))]
    turns: u64,
    /// How many times to simulate those turns
    #[arg(long, value_name = "N", default_value = "100,000")]
    #[arg(value_parser = numbers::count)]
    trials: u64,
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
}

impl Next {
    /// Looks ahead, and reports.
    pub fn run(self) -> Result<()> {
        ensure!(
            self.from.len() as u64 <= limits::OPPONENTS,
            "--from is past the limit of {} opponents",
            limits::OPPONENTS
        );
        let (rules, _) = self.variant.load("official")?;
        let tokens = self.from.iter().map(|place| token_at(&rules, place));
        let tokens = tokens.collect::<Result<_, _>>().context("--from")?;
        let outlook = Outlook { rules: &rules, tokens, turns: self.turns };
        let mut job = self.variant.begin(&rules, &self.output, None)?;
        let run = job.simulate(&self.simulation, self.trials, "trials")?;
        let exact = outlook.exact()?;
        if exact.is_none() {
            ensure!(
                run.is_some(),
                "{TOO_HARD} Lower --turns, or drop --exact."
            );
            job.origin.notes.push(TOO_HARD.into());
        }
        let (squares, trials) = outlook.risks(run.as_ref(), exact.as_deref());
        job.finished("--trials", trials);
        job.origin.notes.extend(outlook.may_mean_in_jail().then(|| "The Jail square means Just Visiting. For a token in Jail, write --from in-jail.".to_owned()));
        let report = NextReport {
            outlook,
            trials,
            squares,
            ranked: self.sort == Order::Rank,
        };
        job.finish(&report, || {
            let squares = report.listed().into_iter();
            Ok(self.drawing.chart(Shares {
                rules: &rules,
                title: format!("From {}", report.starts()),
                measure: &report.measure(),
                squares: squares
                    .map(|r| (r.label.square, &r.probability))
                    .collect(),
            }))
        })
    }
}
