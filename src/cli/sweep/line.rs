//! Adds `--for` to the grammar, and parses a command line again with a value
//! for each varied option. So every value passes through the option's own
//! parser, and no command needs code for it.

use std::any::TypeId;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::builder::ArgPredicate;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches};

use super::setting::{Setting, Sweep};
use crate::cli::failure::{Failure, Result};

const FOR: &str = "for";
/// The options that are the same at every value, or take no single number.
const NEVER_VARIED: [&str; 7] =
    ["seed", "threads", "repeat", "bands", "counts", "weights", "where"];
/// The option that is read as text, but may be the number of a square.
const SQUARE: &str = "from";

/// Gives `--for` to each command, from this one down, that the driver runs.
/// Those are the ones that have `--plot`.
pub(crate) fn with_option(command: clap::Command) -> clap::Command {
    let command = command.mut_subcommands(with_option);
    if !has_argument(&command, "plot") {
        return command;
    }
    let help = "Ask again at each value of a setting: NAME=10..20, \
                NAME=0..500:100 or NAME=10,15,25. Given twice, it makes a grid";
    let option = Arg::new(FOR).long(FOR).value_name("NAME=VALUES");
    let option = option.action(ArgAction::Append).value_parser(Sweep::parse);
    command.arg(option.help(help).help_heading(None::<&str>))
}

/// Parses a whole line, in which `--for` may stand for a required option.
pub(crate) fn parse(
    grammar: clap::Command,
    line: &[OsString],
) -> Result<ArgMatches, clap::Error> {
    grammar.clone().try_get_matches_from(line).or_else(|error| {
        if error.kind() != ErrorKind::MissingRequiredArgument {
            return Err(error);
        }
        relaxed(grammar).try_get_matches_from(line).map_err(|_| error)
    })
}

/// The grammar in which no option is required beside `--for`. The stand-in
/// for a missing one is never used, as each value is parsed again strictly.
fn relaxed(command: clap::Command) -> clap::Command {
    let can_sweep = has_argument(&command, FOR);
    let relax = |option: Arg| {
        if !can_sweep || !option.is_required_set() || option.is_positional() {
            return option;
        }
        let option = option.required(false).required_unless_present(FOR);
        option.default_value_if(FOR, ArgPredicate::IsPresent, "1")
    };
    command.mut_args(relax).mut_subcommands(relaxed)
}

fn has_argument(command: &clap::Command, id: &str) -> bool {
    command.get_arguments().any(|argument| argument.get_id() == id)
}

/// The arguments of a command that was given `--for`.
pub(crate) struct SweepLine<'a> {
    grammar: clap::Command,
    matches: &'a ArgMatches,
    /// The outer first.
    pub(super) sweeps: Vec<&'a Sweep>,
}

impl<'a> SweepLine<'a> {
    /// The arguments of the innermost subcommand of `matches`, if it has
    /// `--for`. `add_arguments` adds that subcommand's own to a grammar.
    pub fn of(
        mut matches: &'a ArgMatches,
        add_arguments: fn(clap::Command) -> clap::Command,
    ) -> Option<Self> {
        while let Some((_, inner)) = matches.subcommand() {
            matches = inner;
        }
        let sweeps = matches.get_many(FOR)?.collect();
        let plain = clap::Command::new("dicesim").no_binary_name(true);
        Some(Self { grammar: add_arguments(plain), matches, sweeps })
    }

    /// The options that may take a number, as keys such as `table_min`.
    pub(super) fn numeric_options(&self) -> Vec<String> {
        let is_numeric = |option: &&Arg| {
            let kind = option.get_value_parser().type_id();
            option.get_action().takes_values()
                && option.get_possible_values().is_empty()
                && kind != TypeId::of::<PathBuf>()
                && (kind != TypeId::of::<String>() || option.get_id() == SQUARE)
        };
        let keys =
            self.grammar.get_arguments().filter(is_numeric).filter_map(key);
        keys.filter(|key| !NEVER_VARIED.contains(&key.as_str())).collect()
    }

    /// What was typed for the option with this key, if it was typed.
    pub(super) fn values(&self, wanted: &str) -> Option<Vec<&OsStr>> {
        let mut all = self.grammar.get_arguments();
        self.raw(all.find(|arg| key(arg).is_some_and(|key| key == wanted))?)
    }

    /// Parses the line again with `options` added, none of which was typed.
    pub(super) fn with(&self, options: &[Setting]) -> Result<ArgMatches> {
        let spelled =
            |(key, value): &Setting| format!("{}={value}", flag(key)).into();
        let mut words: Vec<OsString> = options.iter().map(spelled).collect();
        let (positionals, named): (Vec<_>, Vec<_>) =
            self.grammar.get_arguments().partition(|arg| arg.is_positional());
        words.extend(named.into_iter().flat_map(|option| self.words(option)));
        words.push("--".into());
        let values = positionals.into_iter().filter_map(|arg| self.raw(arg));
        words.extend(values.flatten().map(OsString::from));
        self.grammar.clone().try_get_matches_from(words).map_err(refusal)
    }

    /// The values of an `argument`, if it was typed.
    fn raw(&self, argument: &Arg) -> Option<Vec<&OsStr>> {
        let id = argument.get_id().as_str();
        let values = self.matches.get_raw(id).into_iter().flatten();
        (self.matches.value_source(id)? == ValueSource::CommandLine)
            .then(|| values.collect())
    }

    /// The words that give an `option` again as it was typed, if it was.
    fn words(&self, option: &Arg) -> Vec<OsString> {
        let (Some(values), Some(key)) = (self.raw(option), key(option)) else {
            return Vec::new();
        };
        let flag = OsString::from(flag(&key));
        let action = option.get_action();
        if !action.takes_values() {
            vec![flag]
        } else if values.len() == 1 || matches!(action, ArgAction::Append) {
            let word = |value| [&*flag, value].join(OsStr::new("="));
            values.into_iter().map(word).collect()
        } else {
            [&*flag].into_iter().chain(values).map(OsString::from).collect()
        }
    }
}

/// The option with this `key`, as it is typed.
pub(super) fn flag(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

/// An option's name as files spell it: with `_` for `-`.
fn key(option: &Arg) -> Option<String> {
    option.get_long().map(|long| long.replace('-', "_"))
}

/// The cause of a usage `error`, without the usage.
fn refusal(error: clap::Error) -> Failure {
    let text = error.render().to_string();
    let cause = text.split("\n\n").next().unwrap_or_default();
    Failure::refusal(cause.trim_start_matches("error: "))
}
