//! The command line. Each command turns its arguments into a question, and
//! the answer into a report. `driver` does the rest.

mod craps;
mod driver;
mod experiments;
mod failure;
mod guess;
mod input;
mod limits;
mod manual;
mod monopoly;
mod numbers;
mod options;
mod output;
mod roll;
mod signals;
mod sweep;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::{Shell, generate};

use crate::text::limits::LABEL;
use crate::text::{clipped, printable};
use failure::{BAD_INPUT, Result};
use output::{print_bytes, print_to_stderr};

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
    command: TopCommand,
}

#[derive(Subcommand)]
enum TopCommand {
    #[command(aliases = roll::ALIASES)]
    Roll(Box<roll::RollArgs>),
    Craps(Box<craps::CrapsArgs>),
    Monopoly(Box<monopoly::MonopolyArgs>),
    /// Print a script that completes commands in your shell
    Completions {
        shell: Shell,
    },
    /// Print the manual page, for `man -l -`
    Man,
    /// Print the licence notice of the embedded font
    Notice,
}

/// Runs the program with these arguments, its own name first. Prints the
/// report or one error, and gives the exit code. After Ctrl-C it ends the
/// process by that signal instead.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    // The fuzzer needs those signals itself.
    #[cfg(all(unix, not(fuzzing)))]
    signals::unix::listen();
    let typed = Vec::from_iter(arguments);
    let arguments = roll::shield_minus_signs(typed.clone());
    let matches = sweep::parse(command(), &arguments);
    let parse = |found| Cli::from_arg_matches(&found).map(|cli| (cli, found));
    let result = match matches.and_then(parse) {
        Ok((cli, matches)) => cli.command.run(&matches),
        Err(usage) if usage.use_stderr() => {
            explain(usage, &typed);
            return BAD_INPUT.into();
        }
        Err(help) => help.print().map_err(Into::into),
    };
    let code = match result {
        Err(failure) if !failure.is_closed_pipe() => {
            print_to_stderr(&format!("error: {failure}"));
            failure.exit_code()
        }
        _ => 0,
    };
    if signals::interrupted() { signals::end_by_ctrl_c() } else { code.into() }
}

/// Prints why the `typed` arguments were refused, and what to type instead.
fn explain(mut usage: clap::Error, typed: &[OsString]) {
    let words = typed.iter().skip(1).map(|word| word.to_string_lossy().into());
    let words: Vec<String> = words.collect();
    if let Some(advice) = guess::advice(&command(), &words, &usage) {
        return print_to_stderr(&format!("error: {advice}"));
    }
    let examples = guess::examples(&command(), &words, &usage);
    if examples.is_some() {
        // The examples replace clap's usage line and its tip.
        usage.remove(ContextKind::Usage);
        usage.remove(ContextKind::Suggested);
    }
    // There is nowhere left to report a failure of stderr.
    let _ = with_printable_quotes(usage).print();
    if let Some(examples) = examples {
        print_to_stderr(&format!("\n{examples}"));
    }
}

/// A usage error that quotes what was typed briefly, and with any control
/// character spelled out.
fn with_printable_quotes(mut usage: clap::Error) -> clap::Error {
    let respelled = |(kind, value): (ContextKind, &ContextValue)| {
        let ContextValue::String(text) = value else { return None };
        let shown = printable(&clipped(text, LABEL));
        (shown != *text).then_some((kind, shown))
    };
    for (kind, shown) in Vec::from_iter(usage.context().filter_map(respelled)) {
        usage.insert(kind, ContextValue::String(shown));
        // A tip would quote it again.
        usage.remove(ContextKind::Suggested);
    }
    usage
}

impl TopCommand {
    fn run(self, matches: &ArgMatches) -> Result<()> {
        match self {
            Self::Roll(roll) => driver::run(&*roll, matches),
            Self::Craps(craps) => craps.run(matches),
            Self::Monopoly(monopoly) => monopoly.run(matches),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                generate(shell, &mut command(), "dicesim", &mut script);
                print_bytes(&script)
            }
            Self::Man => print_bytes(&manual::man_page(command())?),
            Self::Notice => print_bytes(include_bytes!("../../LICENSE-FONT")),
        }
    }
}

/// The whole grammar. A negative number is taken as a value everywhere, so
/// that its error can name the option.
fn command() -> clap::Command {
    fn allow_negatives(command: clap::Command) -> clap::Command {
        let allow = |arg: clap::Arg| {
            let takes_value = arg.get_action().takes_values();
            arg.allow_negative_numbers(takes_value)
        };
        command.mut_args(allow).mut_subcommands(allow_negatives)
    }
    allow_negatives(sweep::with_option(Cli::command()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_grammar_is_consistent() {
        super::command().debug_assert();
    }

    #[test]
    fn every_command_that_draws_has_an_example_that_does() {
        let mut commands = vec![super::command()];
        while let Some(command) = commands.pop() {
            let draws = command.get_arguments().any(|a| a.get_id() == "plot");
            let help = command.get_after_help().map(ToString::to_string);
            let shows = help.is_some_and(|help| help.contains("--plot"));
            assert!(shows || !draws, "{}", command.get_name());
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
