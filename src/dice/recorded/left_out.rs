//! Counts the rows and cells of a file that were not read as rolls.

use crate::files::Row;
use crate::text::{Diagnostic, commas, counted, listed, quoted};

#[derive(Default)]
pub(super) struct LeftOut {
    pub titles: u64,
    /// Comments, and repeats of the header.
    pub comments: u64,
    pub filtered: u64,
    pub blanks: u64,
    /// The rows that sum up, and the first one's label.
    pub summaries: u64,
    pub first_summary: String,
    /// Rolls that could not be read or that the dice cannot show.
    pub bad: u64,
    pub first_bad: Option<Diagnostic>,
    /// Those of the bad rolls that the dice cannot show.
    pub slips: u64,
    pub first_slip: Option<Diagnostic>,
}

impl LeftOut {
    pub fn add_summary(&mut self, row: &Row) {
        if self.summaries == 0 {
            let label = quoted(row.values().next().unwrap_or_default());
            self.first_summary =
                format!("from {label} on line {}", commas(row.line));
        }
        self.summaries += 1;
    }

    /// A sentence on all of it, unless nothing was left out.
    pub fn in_words(&self) -> Option<String> {
        let summaries = format!(" of summary ({})", self.first_summary);
        let kinds = [
            (self.titles, "line", " of text at the top"),
            (self.comments, "comment", " or repeated header"),
            (self.filtered, "row", " not asked for"),
            (self.blanks, "blank cell", ""),
            (self.summaries, "row", &summaries),
            (self.bad, "bad roll", ""),
        ];
        let found = kinds.iter().filter(|&&(count, ..)| count > 0);
        let found =
            found.map(|&(count, noun, rest)| counted(count, noun) + rest);
        let all = listed(found, "and");
        (!all.is_empty()).then(|| format!("Left out: {all}."))
    }
}
