//! The one type for what is wrong, or looks wrong, in a user's input.

use std::fmt;

use super::suggestion;

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// A message about a user's input, such as a dice expression or a strategy
/// file. It displays with the file and line, where it has them, and serves both
/// as an error and as a warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

/// Boxed, so that a `Result` stays small on the paths that succeed.
#[derive(Clone, Debug, Default, PartialEq)]
struct Details {
    /// The file's name, which may be empty, and a line counted from 1.
    location: Option<(String, u64)>,
    message: String,
    /// Lines of the input, such as a formula with a caret under it.
    excerpt: Option<String>,
    setting: Option<&'static str>,
    help: Option<Help>,
}

/// The kind of help that would mend an input. The command line turns each into
/// a sentence that names a command or an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Help {
    StrategyNames,
    StrategyExample,
    BetNames,
    RuleSetExample,
    /// How to say which cells of a table are the rolls.
    ChoosingColumns,
    /// How to read a table that may hold several tallies, or none.
    SeveralTallies,
}

impl Diagnostic {
    /// The line number of an input that is not a file.
    pub(crate) const NO_LINE: u64 = 0;

    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { message, ..Details::default() }))
    }

    pub(crate) fn at(
        file: &str,
        line: u64,
        message: impl fmt::Display,
    ) -> Self {
        Self::new(message).located(file, line)
    }

    pub(crate) fn located(mut self, file: &str, line: u64) -> Self {
        self.0.location = Some((file.to_owned(), line));
        self
    }

    pub(crate) fn with_excerpt(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    /// Appends a sentence that says what to do.
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.0.message.extend([" ", hint]);
        self
    }

    /// Records that the cure is a setting of the question, such as
    /// `bankroll`, and not a change to the input. The caller knows how its
    /// users give that setting, and adds the hint.
    pub(crate) fn about_setting(mut self, setting: &'static str) -> Self {
        self.0.setting = Some(setting);
        self
    }

    pub(crate) fn with_help(mut self, help: Help) -> Self {
        self.0.help = Some(help);
        self
    }

    /// Suggests the nearest of the `known` names to the one `typed`. If none
    /// is near, records that a `list` of them would help.
    pub(crate) fn with_suggestion<Name: AsRef<str>>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = Name>,
        list: Help,
    ) -> Self {
        match suggestion(typed, known, "").as_str() {
            "" => self.with_help(list),
            hint => self.with_hint(hint),
        }
    }

    pub(crate) fn help(&self) -> Option<Help> {
        self.0.help
    }

    pub(crate) fn setting(&self) -> Option<&'static str> {
        self.0.setting
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0.location {
            Some((source, Self::NO_LINE)) => write!(out, "{source}: ")?,
            Some((file, line)) if file.is_empty() => {
                write!(out, "line {line}: ")?
            }
            Some((file, line)) => write!(out, "{file}, line {line}: ")?,
            None => {}
        }
        out.write_str(&self.0.message)?;
        if let Some(excerpt) = &self.0.excerpt {
            write!(out, "\n{excerpt}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}
