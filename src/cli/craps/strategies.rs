//! `dicesim craps strategies`.

use std::path::Path;

use anyhow::Result;
use clap::Args;

use crate::cli::job;
use crate::cli::options::Format;
use crate::craps::strategy::built_in::{BUILT_IN, find, load};
use crate::report::Origin;
use crate::report::strategies::StrategyList;

/// List the built-in strategies, or print one to start your own from
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps strategies
  dicesim craps strategies martingale > mine.toml")]
pub(super) struct Strategies {
    /// The strategy to print as TOML
    name: Option<String>,
    /// The form of the list
    #[arg(long, value_enum, default_value_t, conflicts_with = "name")]
    format: Format,
}

impl Strategies {
    /// Prints the list, or the one strategy.
    pub fn run(self) -> Result<()> {
        if let Some(name) = &self.name {
            return job::print(find(name)?.1.as_bytes());
        }
        let all = BUILT_IN.iter().map(|(name, _)| load(Path::new(name)));
        let list = StrategyList(all.collect::<Result<_, _>>()?);
        job::show(&list, &Origin::default(), self.format)
    }
}
