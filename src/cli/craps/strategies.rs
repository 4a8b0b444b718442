//! `dicesim craps strategies`: the built-in strategies.

use clap::Args;

use crate::cli::failure::Result;
use crate::cli::options::Format;
use crate::cli::output::{Columns, Report, print_bytes};
use crate::craps::Strategy;
use crate::craps::strategy::built_in::{BUILT_IN, find};

/// List the built-in strategies, or print one to start your own from
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps strategies
  dicesim craps strategies martingale > mine.toml")]
pub(super) struct StrategiesArgs {
    /// The strategy to print as TOML
    name: Option<String>,
    /// The form of the list
    #[arg(long, value_enum, default_value_t, conflicts_with = "name")]
    #[arg(ignore_case = true)]
    format: Format,
}

impl StrategiesArgs {
    pub fn run(self) -> Result<()> {
        if let Some(name) = &self.name {
            let (_, toml) = find(name)?;
            return print_bytes(toml.as_bytes());
        }
        let all = BUILT_IN.iter().map(|(name, _)| Strategy::built_in(name));
        let all: Vec<_> = all.collect::<Result<_, _>>()?;
        let mut columns = Columns::<Strategy>::new();
        columns.add("name", |row| row.name.clone()).words("");
        columns.add("description", |row| row.description.clone()).words("");
        let mut report = Report::default();
        report.page.heading("The built-in strategies");
        report.table("strategies", &columns, &all);
        let page = &mut report.page;
        page.paragraph(
            "These are the stakes at --unit 10. They scale with it.",
        );
        page.hanging("Try one:        ", "dicesim craps session iron-cross");
        page.hanging(
            "Start your own: ",
            "dicesim craps strategies pass-odds > mine.toml",
        );
        report.print(self.format)
    }
}
