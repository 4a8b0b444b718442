//! The command line. Each command has a file that turns its arguments into
//! a call, and the result into a report.

mod craps;
mod input;
mod job;
mod limits;
mod manual;
mod monopoly;
mod numbers;
mod options;
mod roll;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// The exit code when a file could not be written.
const UNWRITTEN: u8 = 1;
/// The exit code for bad arguments or input.
const BAD_INPUT: u8 = 2;

/// Simulate dice, craps and Monopoly, beside the exact answers
#[derive(Parser)]
#[command(
    name = "dicesim",
    version,
    max_term_width = 80,
    after_help = "\
Examples:
  dicesim roll --rounds 1000 --plot rolls.png
  dicesim craps --games 1000
  dicesim monopoly --laps 1000

  dicesim roll 4d6kh3 --at-least 15        the chance of a good ability score
  dicesim craps session iron-cross         what a way of betting does to you
  dicesim monopoly returns                 what to buy, and what to build

Each command has its own --help, with more examples."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Roll(roll::Roll),
    Craps(craps::Craps),
    Monopoly(monopoly::Monopoly),
    /// Print a script that completes commands in your shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the manual page, for `man -l -`
    Man,
    /// Print the licence notice of the embedded font
    Notice,
}

/// Runs the program with these arguments, its own name first. Prints the
/// report or one error, and gives the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments = roll::shield_minus_signs(arguments.into_iter().collect());
    let matches = command().try_get_matches_from(arguments);
    let result = match matches.and_then(|found| Cli::from_arg_matches(&found)) {
        Ok(cli) => cli.command.run(),
        Err(usage) if usage.use_stderr() => {
            // There is nowhere left to report a failure of stderr.
            let _ = usage.print();
            return BAD_INPUT.into();
        }
        Err(help) => help.print().map_err(Into::into),
    };
    let code = result.map_or_else(|error| complain(&error), |()| 0);
    if watch::interrupted() { watch::INTERRUPTED } else { code }.into()
}

impl Command {
    /// Does what it says.
    fn run(self) -> Result<()> {
        match self {
            Self::Roll(roll) => roll.run(),
            Self::Craps(craps) => craps.run(),
            Self::Monopoly(monopoly) => monopoly.run(),
            Self::Completions { shell } => {
                job::print(&manual::completions(shell))
            }
            Self::Man => job::print(&manual::man_page()?),
            Self::Notice => job::print(include_bytes!("../../LICENSE-FONT")),
        }
    }
}

/// The whole grammar. A negative number is taken as a value everywhere, so
/// that its error can name the option.
fn command() -> clap::Command {
    /// Sets that on a command and all below it.
    fn lenient(command: clap::Command) -> clap::Command {
        let takes_value = |arg: &clap::Arg| arg.get_action().takes_values();
        let allow = |arg| {
            if takes_value(&arg) {
                arg.allow_negative_numbers(true)
            } else {
                arg
            }
        };
        command.mut_args(allow).mut_subcommands(lenient)
    }
    lenient(Cli::command())
}

/// Prints an error, and gives its exit code. A closed pipe is no error.
fn complain(error: &anyhow::Error) -> u8 {
    use crate::craps::strategy::SessionError::{self, *};
    let code = match error.downcast_ref::<io::Error>().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => return 0,
        Some(_) => UNWRITTEN,
        None => BAD_INPUT,
    };
    let hint = match error.downcast_ref::<SessionError>() {
        Some(BetNotOffered { crapless: true, .. }) => " Drop --crapless.",
        Some(BetNotOffered { .. }) => " Add --crapless.",
        _ => "",
    };
    remark(&format!("error: {error:#}{hint}"));
    if let Some(diagnostic) = error.downcast_ref::<crate::text::Diagnostic>()
        && let Some(setting) = diagnostic.setting()
    {
        remark(&format!("See --{}.", setting.replace('_', "-")));
    }
    code
}

/// Prints a line on stderr, if that can be done.
fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_grammar_is_consistent() {
        super::command().debug_assert();
    }
}
