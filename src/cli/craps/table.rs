//! `dicesim craps table`: the default table, as a file to edit.

use clap::Args;

use crate::cli::failure::Result;
use crate::cli::output::print_bytes;
use crate::craps::table::file::DEFAULT_TABLE;

/// Print the default table's rules and payouts, to start your casino's from
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps table > vegas.toml
  dicesim craps edges --exact --table vegas.toml")]
pub(super) struct TableArgs {}

impl TableArgs {
    /// Prints the file.
    pub fn run(self) -> Result<()> {
        print_bytes(DEFAULT_TABLE.as_bytes())
    }
}
