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
mod table;

use clap::{ArgMatches, Args, Subcommand};

use super::driver;
use super::failure::Result;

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
    Table(table::TableArgs),
}

impl CrapsArgs {
    /// Runs the plain game, or the command after it.
    pub fn run(self, matches: &ArgMatches) -> Result<()> {
        match self.table {
            Some(TableCommand::Edges(edges)) => driver::run(&edges, matches),
            Some(TableCommand::Hands(hands)) => driver::run(&hands, matches),
            Some(TableCommand::Strategies(strategies)) => strategies.run(),
            Some(TableCommand::Replay(replay)) => driver::run(&replay, matches),
            Some(TableCommand::Session(session)) => {
                driver::run(&session, matches)
            }
            Some(TableCommand::Bankroll(bankroll)) => {
                driver::run(&bankroll, matches)
            }
            Some(TableCommand::Goal(goal)) => driver::run(&goal, matches),
            Some(TableCommand::Table(table)) => table.run(),
            None => driver::run(&self.pass_line, matches),
        }
    }
}
