//! The lines of text above the first roll, and whether one of them may be
//! more than a title.

use super::Expected;
use super::cells::{self, Separator};
use super::source::Source;
use crate::dice::limits;
use crate::text::remedy::Remedy;

use crate::text::user_text::quoted;
use crate::text::words::counted;
use crate::text::{Diagnostic, Result};

/// Lines of text, each with its number.
#[derive(Default)]
pub(super) struct Titles(Vec<(u64, String)>);

impl Titles {
    /// Remembers the line last taken, unless it is blank.
    pub fn add(&mut self, line: &str, source: &Source) -> Result<()> {
        if self.0.len() == limits::TITLE_LINES
            || line.len() > limits::TITLE_BYTES
        {
            let cause = "there is much text and no rolls. Write one roll a \
                         row, as in 5,1, under a header such as die_1,die_2.";
            return Err(source.error(cause));
        }
        if !cells::is_blank(line) || line.starts_with("#,") {
            self.0.push((source.number(), line.to_owned()));
        }
        Ok(())
    }

    /// Refuses a title that is more likely a roll with a slip in it.
    /// `first` is the first row of numbers.
    pub fn check(
        &self,
        first: &str,
        file: &str,
        expected: &Expected,
    ) -> Result<()> {
        let separator = Separator::of(first);
        let filled =
            |line| separator.cells(line).filter(|cell| !cell.is_empty());
        let is_face =
            |cell| cells::number(cell).is_ok_and(|n| expected.is_face(n));
        for (number, title) in &self.0 {
            if filled(title).count() != filled(first).count() {
                continue;
            }
            if filled(title).any(is_face) || filled(title).all(is_numeric) {
                let read = super::rows::read_all(title, &mut Vec::new());
                read.map_err(|cause| {
                    Diagnostic::at(file, *number, cause)
                        .with_remedy(Remedy::SkipBad)
                })?;
            }
        }
        Ok(())
    }

    /// A clause for the sentence on how the file was read; empty if none.
    pub fn in_words(&self) -> String {
        let lines = counted(self.0.len() as u64, "line");
        let clause = |(_, first): &(u64, String)| {
            format!(", below {lines} of text ({})", quoted(first))
        };
        self.0.first().map(clause).unwrap_or_default()
    }

    /// A note for each title that might have been meant as a roll.
    pub fn warnings(&self, file: &str) -> impl Iterator<Item = String> {
        let numeric = self.0.iter().filter(|(_, title)| is_numeric(title));
        numeric.map(move |(number, title)| {
            let warning = format!("{} was skipped as a title.", quoted(title));
            Diagnostic::at(file, *number, warning).to_string()
        })
    }
}

/// Whether a text begins with a digit.
fn is_numeric(text: &str) -> bool {
    text.trim_start().starts_with(|letter: char| letter.is_ascii_digit())
}
