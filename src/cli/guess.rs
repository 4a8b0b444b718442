//! Helps with a command line that the grammar refuses. If one word is missing
//! or misnamed, it gives the line that was meant; otherwise, some examples.
//! Other names for a command, and slips of spelling, are left to clap.

use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, ErrorKind};

use super::{numbers, roll};
use crate::craps::strategy::built_in as strategies;
use crate::dice::notation::Expression;
use crate::monopoly::rules::built_in as rule_sets;
use crate::plot::Picture;
use crate::text::{joined, printable, quoted};

/// The options that set the length of a run. A command's own is the first of
/// these that it has.
const COUNTS: [&str; 6] =
    ["sessions", "games", "rounds", "laps", "bets", "hands"];
/// What else people call those options.
const COUNT_NAMES: &str = "n N num number count times trials trips runs \
    rolls throws turns iterations samples simulations sims";
/// What else people call `--plot`.
const PLOT_NAMES: &str = "o p out output save file png svg image graph draw";
const EXAMPLES: usize = 3;

/// The words of a command line, after the program's name.
type CommandLine = Vec<String>;

/// An error that gives the command that was meant, if there is a good guess.
pub(super) fn advice(
    grammar: &Command,
    typed: &[String],
    error: &clap::Error,
) -> Option<String> {
    let refused = refused_word(error)?;
    let is_refused = |&index: &usize| {
        typed[index] == refused
            || refused.starts_with('-') && typed[index].starts_with(&refused)
    };
    let meant = (0..typed.len())
        .filter(is_refused)
        .flat_map(|index| Mistake::at(grammar, typed, index).guesses(&refused))
        .find(|guess| is_understood(grammar, guess))?;
    Some(format!(
        "{} is not understood here. Did you mean this?\n\n  {}",
        quoted(&refused),
        command_line(meant.iter().map(String::as_str))
    ))
}

/// A few examples from the help of the command that was `typed`, if the error
/// is an unexpected word. One of them draws a plot, where the command can.
pub(super) fn examples(
    grammar: &Command,
    typed: &[String],
    error: &clap::Error,
) -> Option<String> {
    refused_word(error)?;
    let command = Mistake::at(grammar, typed, typed.len()).command;
    let help = command.get_after_help()?.to_string();
    let (_, examples) = help.split_once("Examples:\n")?;
    let lines = examples.lines().filter(|line| line.starts_with("  "));
    let (plots, others): (Vec<_>, Vec<_>) =
        lines.partition(|line| line.contains("--plot"));
    let shown = plots.into_iter().take(1).chain(others).take(EXAMPLES);
    Some(format!("Examples:\n{}", joined(shown, "\n")))
}

/// A command line with these arguments, quoted for a shell.
pub(super) fn command_line<'a>(words: impl Iterator<Item = &'a str>) -> String {
    format!("dicesim {}", joined(words.map(for_shell), " "))
}

fn is_understood(grammar: &Command, words: &[String]) -> bool {
    let line = ["dicesim"].into_iter().chain(words.iter().map(String::as_str));
    let line = roll::shield_minus_signs(line.map(Into::into).collect());
    !grammar.clone().try_get_matches_from(line).is_err_and(|e| e.use_stderr())
}

/// The word that the grammar did not expect, if that is the error.
fn refused_word(error: &clap::Error) -> Option<String> {
    let word = match error.kind() {
        ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        _ => error.get(ContextKind::InvalidSubcommand),
    };
    word.map(ToString::to_string)
}

/// A refused word in its command line.
struct Mistake<'a> {
    words: &'a [String],
    index: usize,
    /// The command that the earlier words name, and how many words name it.
    command: &'a Command,
    depth: usize,
}

impl<'a> Mistake<'a> {
    fn at(grammar: &'a Command, words: &'a [String], index: usize) -> Self {
        let mut command = grammar;
        let mut depth = 0;
        while depth < index
            && let Some(below) = command.find_subcommand(&words[depth])
        {
            command = below;
            depth += 1;
        }
        Self { words, index, command, depth }
    }

    /// Command lines without this mistake, the likeliest first.
    fn guesses(&self, refused: &str) -> Vec<CommandLine> {
        if refused.starts_with('-') {
            self.for_option(refused)
        } else if self.depth == 0 {
            Vec::from_iter(self.for_command(refused))
        } else {
            Vec::from_iter(self.for_value(refused))
        }
    }

    /// Guesses for a refused option: it may belong to a subcommand, or be
    /// misnamed.
    fn for_option(&self, option: &str) -> Vec<CommandLine> {
        let name = option.trim_start_matches('-');
        let owners = self.command.get_subcommands();
        let owners = owners.filter(|below| has_option(below, name));
        let mut guesses: Vec<_> =
            owners.map(|owner| self.under(owner.get_name())).collect();
        let mut counts = COUNT_NAMES.split_whitespace().chain(COUNTS);
        let meant = if counts.any(|count| count == name) {
            self.count_option()
        } else {
            let mut plots = PLOT_NAMES.split_whitespace();
            plots.any(|plot| plot == name).then(|| "--plot".into())
        };
        if let Some(meant) = meant {
            let attached = &self.words[self.index][option.len()..];
            guesses.push(match attached.trim_start_matches('=') {
                "" => self.replaced(&[&meant]),
                value => self.replaced(&[&meant, value]),
            });
        }
        guesses
    }

    /// The guess for a refused first word, which may lack its parent command.
    fn for_command(&self, word: &str) -> Option<CommandLine> {
        let mut commands = self.command.get_subcommands();
        let parent = commands.find(|c| c.find_subcommand(word).is_some());
        if let Some(parent) = parent {
            Some(self.under(parent.get_name()))
        } else {
            let is_dice = numbers::signed(word).is_err()
                && Expression::parse(word).is_ok();
            is_dice.then(|| self.under("roll"))
        }
    }

    /// The guess for a refused later word, which may be a subcommand typed too
    /// late, or lack its option or its subcommand.
    fn for_value(&self, word: &str) -> Option<CommandLine> {
        let is_file = word.ends_with(".toml");
        if self.command.find_subcommand(word).is_some() {
            let mut words = self.replaced(&[]);
            words.insert(self.depth, word.into());
            Some(words)
        } else if numbers::count(word).is_ok() {
            Some(self.replaced(&[&self.count_option()?, word]))
        } else if Picture::of(Path::new(word)).is_ok() {
            Some(self.replaced(&["--plot", word]))
        } else if has_option(self.command, "rules") {
            let is_rules = is_file || rule_sets::find(word).is_ok();
            is_rules.then(|| self.replaced(&["--rules", word]))
        } else {
            let is_strategy = is_file || strategies::find(word).is_ok();
            let session = self.command.find_subcommand("session")?;
            is_strategy.then(|| self.under(session.get_name()))
        }
    }

    /// The option that sets the length of this command's run.
    fn count_option(&self) -> Option<String> {
        let name = COUNTS.iter().find(|name| has_option(self.command, name));
        name.map(|name| format!("--{name}"))
    }

    /// The command line with the refused word replaced by `others`.
    fn replaced(&self, others: &[&str]) -> CommandLine {
        let mut words = self.words.to_vec();
        let others = others.iter().map(ToString::to_string);
        words.splice(self.index..=self.index, others);
        words
    }

    /// The command line with its arguments given to a subcommand `below`.
    fn under(&self, below: &str) -> CommandLine {
        let mut words = self.words.to_vec();
        words.insert(self.depth, below.into());
        words
    }
}

fn has_option(command: &Command, name: &str) -> bool {
    command.get_arguments().any(|argument| argument.get_long() == Some(name))
}

pub(super) fn for_shell(word: &str) -> String {
    let word = printable(word);
    let is_plain = |c: char| c.is_alphanumeric() || "+-_.,/:=%".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
