//! Reads recorded dice in the forms that people save and type.
//!
//! A line is split into `cells`; a `header` names the `columns`; the chosen
//! ones give rolls, or counts of rolls, as the `rows` stream by. Only `lists`
//! are held whole. What could be read in two ways is refused with its line.

mod brackets;
mod cells;
mod columns;
mod expected;
mod header;
mod layout;
mod lists;
mod rows;
mod source;
#[cfg(test)]
mod tests;
mod titles;

use std::fmt::Display;

use super::limits;
use super::pair::Pair;
use crate::files::text::Lines;
use crate::text::remedy::Remedy;
use crate::text::words::{commas, counted};
use crate::text::{Diagnostic, Result};
pub(crate) use expected::Expected;
use layout::{Layout, Search};
use source::Source;

/// The user's choice of what to read in a file.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    /// The columns of the roll, each by name or counted from 1.
    pub columns: Vec<String>,
    /// Columns, each with the cell that a row must have there.
    pub filters: Vec<(String, String)>,
    /// Whether each row is a value and how often it came up.
    pub tally: bool,
    /// Whether to pass over rows that hold no roll.
    pub skip_bad: bool,
}

impl Selection {
    /// Whether it says anything about columns.
    fn chooses(&self) -> bool {
        self.tally || !self.columns.is_empty() || !self.filters.is_empty()
    }

    /// The columns that it gives by name.
    fn names(&self) -> impl Iterator<Item = &String> {
        let filtered = self.filters.iter().map(|(name, _)| name);
        let names = self.columns.iter().chain(filtered);
        names.filter(|name| !cells::is_number(name))
    }
}

/// One recorded roll.
pub(crate) struct Roll<'a> {
    /// Empty if the file holds totals.
    pub faces: &'a [i64],
    pub total: i64,
    /// How often it came up: once, except in a tally.
    pub times: u64,
}

impl Roll<'_> {
    /// Two dice as recorded, or any two with the recorded total.
    pub fn pair(&self) -> Option<Pair> {
        match *self.faces {
            [first, second] => Some(Pair([first as u8, second as u8])),
            _ => Pair::making(u8::try_from(self.total).ok()?),
        }
    }
}

/// A file of recorded dice, read a roll at a time.
pub(crate) struct Recording {
    source: Source,
    expected: Expected,
    layout: Layout,
    skip_bad: bool,
    /// The row in hand.
    line: String,
    /// How many of the layout's numbers have been used.
    used: usize,
    /// How often they came up.
    times: u64,
    /// The sum of `times` over the rows so far.
    rolls: u64,
    /// The bad rows that were passed over, and what was wrong with the first.
    skipped: u64,
    first_skipped: Option<String>,
}

impl Recording {
    /// Reads as far as the first roll.
    pub fn open(
        lines: Lines,
        expected: Expected,
        selection: &Selection,
    ) -> Result<Self> {
        let mut source = Source::new(lines);
        let search =
            Search { source: &mut source, expected: &expected, selection };
        let layout = search.layout()?.unwrap_or_else(|| Layout::new("", false));
        let mut recording = Self {
            source,
            expected,
            layout,
            skip_bad: selection.skip_bad,
            line: String::new(),
            used: 0,
            times: 1,
            rolls: 0,
            skipped: 0,
            first_skipped: None,
        };
        if recording.layout.numbers.is_empty() && !recording.refill()? {
            let advice = if selection.filters.is_empty() {
                ". Write one roll a row, as in 5,1."
            } else {
                " in the rows asked for. Check the spelling of their values."
            };
            let file = recording.name();
            return Err(Diagnostic::new(format!(
                "{file} holds no rolls{advice}"
            )));
        }
        Ok(recording)
    }

    /// Whether it holds faces, and not only totals.
    pub fn has_faces(&self) -> bool {
        self.layout.faces
    }

    /// Whether it holds counts, and so has no order.
    pub fn is_tally(&self) -> bool {
        self.layout.is_tally
    }

    /// The file's name and form, as a sentence.
    pub fn how_read(&self) -> String {
        format!("Read {} as {}.", self.name(), self.layout.form)
    }

    /// What was left out so far, or may have been misread.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.layout.notes.clone();
        for (line, note) in self.layout.rows.iter().flat_map(|r| r.notes()) {
            notes.push(Diagnostic::at(self.name(), *line, note).to_string());
        }
        if let Some(first) = &self.first_skipped {
            let rows = counted(self.skipped, "row");
            notes.push(format!(
                "Skipped {rows} with no roll, starting at {first}"
            ));
        }
        notes
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// The next roll, checked against what the dice can show.
    pub fn roll(&mut self) -> Result<Option<Roll<'_>>> {
        if self.used == self.layout.numbers.len() && !self.refill()? {
            return Ok(None);
        }
        let start = self.used;
        self.used += if self.layout.faces { self.expected.count() } else { 1 };
        let numbers = &self.layout.numbers[start..self.used];
        for (place, &number) in (start..).zip(numbers) {
            let checked = self.expected.check(number, self.layout.faces);
            checked.map_err(|cause| self.error_at(place, cause))?;
        }
        let faces = if self.layout.faces { numbers } else { &[] };
        Ok(Some(Roll { faces, total: numbers.iter().sum(), times: self.times }))
    }

    /// An error about the roll last read.
    pub fn error(&self, cause: impl Display) -> Diagnostic {
        self.error_at(self.used.saturating_sub(1), cause)
    }

    /// An error about one of the numbers in hand.
    fn error_at(&self, place: usize, cause: impl Display) -> Diagnostic {
        let line = self.layout.lines.get(place).copied();
        Diagnostic::at(self.name(), line.unwrap_or(self.source.number()), cause)
    }

    /// Takes the numbers of the next row that has a roll. False at the end.
    fn refill(&mut self) -> Result<bool> {
        while self.layout.rows.is_some()
            && self.source.next_row(&mut self.line)?
        {
            match self.read_row() {
                Ok(0) => {}
                Ok(times) => return self.count(times).map(|()| true),
                Err(cause) => self.skip(&cause)?,
            }
        }
        self.used = self.layout.numbers.len();
        Ok(false)
    }

    /// Reads and checks the row in hand, and gives how often it came up.
    fn read_row(&mut self) -> Result<u64, String> {
        let Layout { rows: Some(rows), numbers, faces, .. } = &mut self.layout
        else {
            return Ok(0);
        };
        numbers.clear();
        self.used = 0;
        let times = rows.read(&self.line, self.source.number(), numbers)?;
        if times == 0 || numbers.is_empty() {
            return Ok(0);
        }
        for &number in numbers.iter() {
            self.expected.check(number, *faces)?;
        }
        Ok(times)
    }

    /// Counts the row in hand so many `times`, within the limit.
    fn count(&mut self, times: u64) -> Result<()> {
        self.times = times;
        self.rolls = self.rolls.saturating_add(times);
        if self.rolls > limits::TALLY_ROLLS {
            let limit = commas(limits::TALLY_ROLLS);
            return Err(
                self.error(format!("a tally is limited to {limit} rolls."))
            );
        }
        Ok(())
    }

    /// Passes over a bad row if that was asked for, or else refuses it.
    fn skip(&mut self, cause: &str) -> Result<()> {
        if !self.skip_bad {
            let has_columns = cells::words(&self.line).nth(1).is_some();
            let is_misread = has_columns
                && self.layout.numbers.len() > 1
                && cells::words(&self.line).all(cells::is_number)
                && self
                    .layout
                    .numbers
                    .iter()
                    .any(|&n| !self.expected.is_face(n));
            let remedy = if is_misread && !self.is_tally() {
                Remedy::SkipOrChoose
            } else {
                Remedy::SkipBad
            };
            return Err(self.source.error(cause).with_remedy(remedy));
        }
        self.skipped += 1;
        let line = self.source.number();
        self.first_skipped
            .get_or_insert_with(|| format!("line {line}: {cause}"));
        Ok(())
    }
}
