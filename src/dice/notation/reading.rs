//! Turns a text as it was typed, with any comments and label, into its tree.

use std::collections::HashSet;
use std::sync::Arc;

use super::Node;
use super::error::CheckError;
use super::parser::{self, anydice, label, lines};
use crate::text::scanner::{Origin, Scanner};
use crate::text::{Diagnostic, Result};

/// The options for parsing an expression.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading<'a> {
    /// Parameters: names that stand for numbers, as `--for` sets them.
    pub given: &'a [(&'a str, i64)],
    pub minimizes: bool,
    /// The name of the file that the text came from, for errors.
    pub source: Option<&'a str>,
    /// Called with the states that the search for the best play has met so far.
    pub progress: Option<&'a dyn Fn(u64)>,
}

/// A text that has been parsed. Nothing in it has been solved or rolled.
pub(super) struct Source {
    pub tree: Arc<Node>,
    pub text: String,
    pub label: Option<String>,
    pub notes: Vec<String>,
    pub given_used: Vec<String>,
    scanner: Scanner,
}

impl Source {
    pub fn read(text: &str, reading: Reading) -> Result<Self> {
        for (name, _) in reading.given {
            if let Some(cause) = parser::error_in_name(&name.to_lowercase()) {
                return Err(Diagnostic::new(cause));
            }
        }
        let bare = lines::without_comments(text, reading.given)?;
        Self::parse(&bare, reading).map_err(|refusal| {
            let origin = origin(&bare, &bare, reading);
            anydice::foreign_line(&bare, origin).unwrap_or(refusal)
        })
    }

    /// Parses a text that is `bare` of comments.
    fn parse(bare: &str, reading: Reading) -> Result<Self> {
        let text = label::without_command(bare.trim_start());
        let (label, rest) = label::split(text, origin(bare, text, reading))?;
        let text = label::without_command(rest);
        let mut scanner =
            Scanner::of_program(text, origin(bare, text, reading))?;
        let parser::Parsed { tree, mut notes, given_used } =
            parser::parse(&mut scanner, reading.given, true)?;
        let mut seen = HashSet::new();
        notes.retain(|note| seen.insert(note.clone()));
        let text = lines::one_line(text);
        Ok(Self { tree: tree.into(), text, label, notes, given_used, scanner })
    }

    pub fn refusal(&self, error: CheckError) -> Diagnostic {
        self.scanner.error_at(error.offset, error.cause)
    }
}

/// Where the `rest` of a `bare` text stands, if that is a file or has several
/// lines.
fn origin(bare: &str, rest: &str, reading: Reading) -> Option<Origin> {
    let breaks = |text: &str| text.matches('\n').count() as u64;
    (reading.source.is_some() || bare.contains('\n')).then(|| Origin {
        file: reading.source.unwrap_or_default().into(),
        first_line: 1 + breaks(bare) - breaks(rest),
    })
}
