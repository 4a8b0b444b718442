//! `dicesim craps edges`.

use anyhow::Result;
use clap::Args;

use super::house::HouseOptions;
use crate::cli::job::Job;
use crate::cli::numbers;
use crate::cli::options::{Output, Simulation};
use crate::craps::table::edges::edges;
use crate::plot::bars;
use crate::report::edges::EdgesReport;

/// List every bet's payout and house edge, best first
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps edges
  dicesim craps edges --exact --commission on-win --field-12 3")]
pub(super) struct Edges {
    /// How many of each bet to simulate
    #[arg(long, value_name = "N", default_value = "1,000,000")]
    #[arg(value_parser = numbers::count)]
    bets: u64,
    #[command(flatten)]
    house: HouseOptions,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    output: Output,
}

impl Edges {
    /// Settles every bet, and reports.
    pub fn run(self) -> Result<()> {
        let house = self.house.house()?;
        let mut job = Job::begin(&self.output, None, &[])?;
        let run = job.simulate(&self.simulation, self.bets, "of each bet")?;
        let (bets, done) = edges(&house, run.as_ref());
        let report = EdgesReport { simulated_bets: run.map(|_| done), bets };
        job.finished("--bets", report.simulated_bets);
        job.origin.notes.extend(report.warnings());
        job.finish(&report, || Ok(bars::of_edges(&report.bets)))
    }
}
