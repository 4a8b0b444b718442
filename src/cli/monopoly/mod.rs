//! `dicesim monopoly`, and the commands below it.

mod advise;
mod next;
mod play;
mod players;
mod returns;
mod rules;
mod squares;
mod walk;

use clap::{ArgMatches, Args, Subcommand};

use super::failure::Result;
use super::output::print_bytes;
use crate::cli::driver;
use crate::monopoly::rules::built_in;

/// Walk a token round the Monopoly board, and count where it lands
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  dicesim monopoly --laps 1000 --plot squares.png
  dicesim monopoly --rules basic --per trip --sort rank
  dicesim monopoly returns --opponents 3
  dicesim monopoly next --from Boardwalk --from in-jail
  dicesim monopoly play --games 1
  dicesim monopoly rules official > mine.toml"
)]
pub(super) struct MonopolyArgs {
    #[command(subcommand)]
    command: Option<MonopolyCommand>,
    #[command(flatten)]
    walk: walk::WalkArgs,
}

#[derive(Subcommand)]
enum MonopolyCommand {
    Returns(returns::ReturnsArgs),
    Next(next::NextArgs),
    Play(play::PlayArgs),
    Players(players::PlayersArgs),
    Advise(advise::AdviseArgs),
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

impl MonopolyArgs {
    pub fn run(self, matches: &ArgMatches) -> Result<()> {
        match self.command {
            Some(MonopolyCommand::Returns(returns)) => {
                driver::run(&returns, matches)
            }
            Some(MonopolyCommand::Next(next)) => driver::run(&next, matches),
            Some(MonopolyCommand::Play(play)) => driver::run(&play, matches),
            Some(MonopolyCommand::Players(players)) => players.run(),
            Some(MonopolyCommand::Advise(advise)) => {
                driver::run(&advise, matches)
            }
            Some(MonopolyCommand::Rules { name }) => {
                let (_, toml) = built_in::find(&name)?;
                print_bytes(toml.as_bytes())
            }
            None => driver::run(&self.walk, matches),
        }
    }
}
