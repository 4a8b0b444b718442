//! Words the refusal of notation that has two likely meanings, or that only
//! another tool has.
//!
//! An offered spelling is never tried out. So a meaning is spelled for the
//! user's own text only where one small edit is known to give it, and is
//! otherwise shown by a fixed example.

use std::ops::Range;

use crate::text::scanner::Scanner;
use crate::text::{Diagnostic, Result};

/// One thing that a part of a text may mean: what it does, in words that can
/// follow "To", and a whole expression that does so.
pub(super) type Meaning = (&'static str, &'static str);

pub(super) const COUNT: Meaning = ("count those that pass", "4d6cs>=5");
pub(super) const TOTAL: Meaning = ("test the total", "4d6 >= 5");

/// A span of the text, and what to write there instead.
pub(super) type Edit = (Range<usize>, String);

pub(super) struct Ambiguity<'a> {
    scanner: &'a Scanner,
    error: Diagnostic,
}

impl<'a> Ambiguity<'a> {
    pub fn new(scanner: &'a Scanner, offset: usize, cause: &str) -> Self {
        Self { scanner, error: scanner.error_at(offset, cause) }
    }

    pub fn example(self, meaning: Meaning) -> Self {
        self.offer(meaning, None)
    }

    /// Adds a meaning by the `edit` that gives it, or else by its example.
    pub fn offer(
        self,
        meaning: Meaning,
        edit: impl Into<Option<Edit>>,
    ) -> Self {
        let (action, example) = meaning;
        let hint = match edit.into().filter(|edit| self.is_separate(edit)) {
            Some((span, text)) => {
                let line = self.scanner.line_with(span, &text);
                format!("To {action}, write `{line}`.")
            }
            None => format!("To {action}, follow the example `{example}`."),
        };
        Self { error: self.error.with_hint(&hint), ..self }
    }

    pub fn refuse<T>(self) -> Result<T> {
        Err(self.error)
    }

    /// Whether what follows an edit keeps its meaning. A comparison may belong
    /// to the edited modifier, as in Foundry's `x3<5`. After a space, a letter
    /// no longer begins a modifier.
    fn is_separate(&self, (span, text): &Edit) -> bool {
        let end = self.scanner.end().min(span.end + 1);
        let next = self.scanner.typed(span.end..end);
        let is_spaced = text.contains(' ') && !text.ends_with(')');
        let cuts_modifier = is_spaced && next.starts_with(char::is_alphabetic);
        let is_comparison = next.starts_with(['<', '>', '=', '≤', '≥']);
        !is_comparison && !cuts_modifier
    }
}
