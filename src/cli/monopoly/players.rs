//! `dicesim monopoly players`: the built-in players.

use std::path::Path;

use clap::Args;

use crate::cli::failure::Result;
use crate::cli::options::Format;
use crate::cli::output::{Columns, Report, print_bytes};
use crate::monopoly::Style;
use crate::monopoly::players::built_in::{BUILT_IN, find, load};

/// List the built-in players, or print one to start your own from
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim monopoly players
  dicesim monopoly players trader > mine.toml")]
pub(super) struct PlayersArgs {
    /// The player to print as TOML
    name: Option<String>,
    /// The form of the list
    #[arg(long, value_enum, default_value_t, conflicts_with = "name")]
    format: Format,
}

impl PlayersArgs {
    pub fn run(self) -> Result<()> {
        if let Some(name) = &self.name {
            let (_, toml) = find(name)?;
            return print_bytes(toml.as_bytes());
        }
        let all = BUILT_IN.iter().map(|(name, _)| load(Path::new(name)));
        let styles: Vec<_> = all.collect::<Result<_, _>>()?;
        list(&styles).print(self.format)
    }
}

fn list(styles: &[Style]) -> Report {
    let mut columns = Columns::<Style>::new();
    columns.add("name", |style| style.name.clone()).words("");
    columns.add("description", |style| style.description.clone()).words("");
    let mut report = Report::default();
    report.page.heading("The built-in players");
    report.table("players", &columns, styles);
    let page = &mut report.page;
    page.line("Try two:        dicesim monopoly play --players expert,trader");
    page.line("Start your own: dicesim monopoly players trader > mine.toml");
    report
}
