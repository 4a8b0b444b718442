//! `dicesim monopoly returns`.

use anyhow::Result;
use clap::Args;

use super::variant::Variant;

use crate::cli::numbers;
use crate::cli::options::Output;
use crate::monopoly::limits;
use crate::monopoly::returns;
use crate::plot::payback::payback;
use crate::report::returns::ReturnsReport;

/// Find what to buy and what to build, by how soon it pays for itself
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim monopoly returns
  dicesim monopoly returns --opponents 3 --jail stay --plot payback.png")]
pub(super) struct Returns {
    /// Also give paybacks in rounds of play against this many opponents
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::within(1..=limits::OPPONENTS))]
    opponents: Option<u64>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    output: Output,
}

impl Returns {
    /// Works out the returns, and reports.
    pub fn run(self) -> Result<()> {
        let (rules, odds) = self.variant.load("official")?;
        let job = self.variant.begin(&rules, &self.output, None)?;
        let mut returns = returns::Returns::of(&rules, &odds);
        if let Some(opponents) = self.opponents {
            returns.against(opponents);
        }
        let report = ReturnsReport { rules: &rules, returns };
        job.finish(&report, || Ok(payback(&report.returns, &rules.name)))
    }
}
