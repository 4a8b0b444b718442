//! `dicesim craps`, and the commands of the casino table below it.

mod bankroll;
mod edges;
mod goal;
mod hands;
mod house;
mod loaded;
mod pass_line;
mod plan;
mod replay;
mod session;
mod strategies;

use clap::{ArgMatches, Args, Subcommand};

use super::driver;
use super::failure::Result;
use super::output::print_bytes;
use crate::craps::table::file::DEFAULT_TABLE;

/// Play craps at $1 a game, or try strategies at the casino table
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  dicesim craps --games 1000 --plot profit.png
  dicesim craps --games 10
  dicesim craps --exact --lose 2,3
  dicesim craps edges
  dicesim craps session pass iron-cross --bankroll 500
  dicesim craps goal --bankroll 300 --target 600"
)]
pub(super) struct CrapsArgs {
    #[command(subcommand)]
    table: Option<TableCommand>,
    #[command(flatten)]
    pass_line: pass_line::PassLineArgs,
}

#[derive(Subcommand)]
enum TableCommand {
    Session(session::SessionArgs),
    Goal(goal::GoalArgs),
    Bankroll(bankroll::BankrollArgs),
    Edges(edges::EdgesArgs),
    Hands(hands::HandsArgs),
    Strategies(strategies::StrategiesArgs),
    Replay(replay::ReplayArgs),
    /// Print the default table's rules and payouts, to start your casino's from
    #[command(after_help = "\
Examples:
  dicesim craps table > vegas.toml
  dicesim craps edges --exact --table vegas.toml")]
    Table,
}

impl CrapsArgs {
    pub fn run(self, matches: &ArgMatches) -> Result<()> {
        use TableCommand::*;
        match self.table {
            Some(Session(args)) => driver::run(&args, matches),
            Some(Goal(args)) => driver::run(&args, matches),
            Some(Bankroll(args)) => driver::run(&args, matches),
            Some(Edges(args)) => driver::run(&args, matches),
            Some(Hands(args)) => driver::run(&args, matches),
            Some(Strategies(args)) => args.run(),
            Some(Replay(args)) => driver::run(&args, matches),
            Some(Table) => print_bytes(DEFAULT_TABLE.as_bytes()),
            None => driver::run(&self.pass_line, matches),
        }
    }
}
