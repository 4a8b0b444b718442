//! Why a command failed, and its exit code. The games' errors get their
//! hints here, since only the command line knows the options.

use std::fmt::Display;
use std::io;

use crate::craps::session::stored_replay::ReplayError;
use crate::craps::{GoalError, SessionError, TableError};
use crate::text::{Diagnostic, Help};

pub(super) const BAD_INPUT: u8 = 2;

pub(super) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    /// The arguments or an input file are wrong.
    #[error("{0:#}")]
    BadInput(anyhow::Error),
    /// A file or the report could not be written. Reading gives a `Diagnostic`,
    /// so every `io::Error` is one of these.
    #[error(transparent)]
    Unwritten(#[from] io::Error),
}

impl Failure {
    pub fn refusal(message: impl Display) -> Self {
        Self::BadInput(anyhow::anyhow!("{message}"))
    }

    /// Prefixes the message with its `subject`, such as an option's name.
    pub fn about(self, subject: impl Display) -> Self {
        match self {
            Self::BadInput(error) => {
                Self::BadInput(error.context(subject.to_string()))
            }
            Self::Unwritten(error) => {
                let message = format!("{subject}: {error}");
                io::Error::new(error.kind(), message).into()
            }
        }
    }

    /// Whether the reader of the output has merely stopped reading.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Unwritten(error)
            if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::BadInput(_) => BAD_INPUT,
            Self::Unwritten(_) => 1,
        }
    }
}

/// Refuses the arguments with a `message`, unless a condition `holds`.
pub(super) fn require(holds: bool, message: impl Display) -> Result<()> {
    if holds { Ok(()) } else { Err(Failure::refusal(message)) }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        if let Some(help) = diagnostic.help() {
            return Self::refusal(diagnostic.with_hint(hint_for(help)));
        }
        let hint = match diagnostic.setting() {
            None => return Self::refusal(diagnostic),
            Some("versus") => "To compare two rolls, use --versus.".into(),
            Some("sheet") => "To read another sheet, use --sheet.".into(),
            Some("where") => "Pick one kind with --where COLUMN=VALUE.".into(),
            Some("skip_bad") => {
                "If it stands for no roll, pass over such rows with --skip-bad."
                    .into()
            }
            Some("for") => "To try it at many values, use --for.".into(),
            Some(name) => {
                format!("Use the option --{}.", name.replace('_', "-"))
            }
        };
        Self::refusal(diagnostic.with_hint(&hint))
    }
}

/// The sentence that names the command which gives some `help`.
fn hint_for(help: Help) -> &'static str {
    match help {
        Help::StrategyNames => {
            "`dicesim craps strategies` lists the built-in ones."
        }
        Help::StrategyExample => {
            "`dicesim craps strategies pass` prints a starting point."
        }
        Help::BetNames => "`dicesim craps edges` lists the bets.",
        Help::RuleSetExample => {
            "`dicesim monopoly rules official` shows how to write them."
        }
        Help::ChoosingColumns => {
            "Say what to read:\n  \
             --column N   the rolls; repeat it for each die of a roll\n  \
             --each       every number, or every cell of those columns, is a \
             roll\n  \
             --tally=N    column N has how often each value came up\n"
        }
        Help::SeveralTallies => {
            "Pick one tally with --where, or judge each with --by. For one \
             roll a row, name its column with --column."
        }
    }
}

/// A note on what a rule set lacks, with the command that shows it.
pub(super) fn with_rule_set_example(note: String) -> String {
    format!("{note} {}", hint_for(Help::RuleSetExample))
}

impl From<SessionError> for Failure {
    fn from(error: SessionError) -> Self {
        let hint = match error {
            SessionError::Strategy(diagnostic) => return diagnostic.into(),
            SessionError::BetNotOffered { crapless: true, .. } => {
                "Drop --crapless. Over a table file, add --crapless=false."
            }
            SessionError::BetNotOffered { .. } => "Add --crapless.",
            SessionError::Overflow(_) => "Set --table-max or --win-goal.",
            SessionError::Endless(_) => {
                "Lower --rolls or --shooters, or set --stop-loss and \
                 --win-goal."
            }
        };
        Self::refusal(format!("{error} {hint}"))
    }
}

impl From<GoalError> for Failure {
    fn from(error: GoalError) -> Self {
        let hint = match error {
            GoalError::NoBet(_) => "Lower --chip, or raise --table-max.",
            GoalError::Uncovered(_) => {
                "Raise --bankroll, or lower --chip or --table-min."
            }
            GoalError::TooManyChips { better_chip, .. }
            | GoalError::RoundedPayouts { better_chip, .. } => {
                match better_chip {
                    Some(chip) => &format!("Use --chip {chip}."),
                    None => "Lower --target.",
                }
            }
            GoalError::Hopeless => "Lower --target, or raise --table-max.",
        };
        Self::refusal(format!("{error} {hint}"))
    }
}

impl From<ReplayError> for Failure {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Session(error) => error.into(),
            ReplayError::Dice(diagnostic) => diagnostic.into(),
            ReplayError::Storage(_) => io::Error::other(error).into(),
        }
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Session(error) => error.into(),
            TableError::Goal(error) => error.into(),
            TableError::OutOfRange { .. } => Self::refusal(error),
        }
    }
}
