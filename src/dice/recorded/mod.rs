//! Reads recorded dice in the forms that people save and type.
//!
//! Rows stream in constant memory. A matrix or a list is held whole, up to
//! a limit. What could be read in two ways is refused with its line.

mod brackets;
mod cells;
mod header;
mod layout;
#[cfg(test)]
mod tests;
mod titles;

use std::fmt::Display;

use super::notation::Values;
use super::pair::{self, Pair};
use crate::files::text::Lines;
use crate::text::words::commas;
use crate::text::{Diagnostic, Result};
use layout::{Layout, Rows};

/// What the file should hold.
#[derive(Clone)]
pub(crate) struct Expected {
    /// The number of dice and their sides, if faces will do.
    pub dice: Option<(usize, u32)>,
    /// The possible totals, if they are known.
    pub totals: Option<Values>,
}

impl Expected {
    /// Two six-sided dice.
    pub fn pair() -> Self {
        let totals = Values::of(pair::TOTALS.map(i64::from));
        Self { dice: Some((2, pair::SIDES.into())), totals: Some(totals) }
    }

    /// The number of faces in a roll; 0 where only totals will do.
    fn count(&self) -> usize {
        self.dice.map_or(0, |(count, _)| count)
    }

    /// Whether one of the dice can show `number`.
    fn is_face(&self, number: i64) -> bool {
        self.dice.is_some_and(|(_, sides)| (1..=sides.into()).contains(&number))
    }
}

/// One recorded roll.
pub(crate) struct Roll<'a> {
    /// Empty if the file holds totals.
    pub faces: &'a [i64],
    pub total: i64,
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
    lines: Lines,
    expected: Expected,
    layout: Layout,
    /// How many of the layout's numbers have been used.
    used: usize,
}

impl Recording {
    /// Reads far enough to tell the file's form.
    pub fn open(mut lines: Lines, expected: Expected) -> Result<Self> {
        let Some(layout) = Layout::find(&mut lines, &expected)? else {
            return Err(Diagnostic::new(format!(
                "{} holds no rolls. Write one roll a row, as in 5,1.",
                lines.name()
            )));
        };
        Ok(Self { lines, expected, layout, used: 0 })
    }

    /// Whether it holds faces, and not only totals.
    pub fn has_faces(&self) -> bool {
        self.layout.faces
    }

    /// The file's name and form, as a sentence.
    pub fn how_read(&self) -> String {
        format!("Read {} as {}.", self.lines.name(), self.layout.form)
    }

    /// What may have been misread.
    pub fn notes(&self) -> &[String] {
        &self.layout.notes
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        self.lines.name()
    }

    /// The next roll, checked against what the dice can show.
    pub fn roll(&mut self) -> Result<Option<Roll<'_>>> {
        while self.used == self.layout.numbers.len() {
            if !self.refill()? {
                return Ok(None);
            }
        }
        let start = self.used;
        self.used += if self.layout.faces { self.expected.count() } else { 1 };
        for place in start..self.used {
            self.check(place)?;
        }
        let numbers = &self.layout.numbers[start..self.used];
        let faces = if self.layout.faces { numbers } else { &[] };
        Ok(Some(Roll { faces, total: numbers.iter().sum() }))
    }

    /// An error about the roll last read.
    pub fn error(&self, cause: impl Display) -> Diagnostic {
        self.error_at(self.used.saturating_sub(1), cause)
    }

    /// An error about one of the numbers in hand.
    fn error_at(&self, place: usize, cause: impl Display) -> Diagnostic {
        let line = self.layout.lines.get(place).copied();
        Diagnostic::at(self.name(), line.unwrap_or(self.lines.number()), cause)
    }

    /// Takes the numbers of the next row. False at the end.
    fn refill(&mut self) -> Result<bool> {
        let Layout { rows: Some(rows), numbers, .. } = &mut self.layout else {
            return Ok(false);
        };
        numbers.clear();
        self.used = 0;
        Rows::read(rows, &mut self.lines, numbers)
    }

    /// Refuses a face or a total that cannot be rolled.
    fn check(&self, place: usize) -> Result<()> {
        let number = self.layout.numbers[place];
        let cause = match (&self.expected, self.layout.faces) {
            (Expected { dice: Some((_, sides)), .. }, true)
                if !self.expected.is_face(number) =>
            {
                format!(
                    "a {sides}-sided die cannot show {number}. Faces run from \
                     1 to {sides}; a column that is no die needs a header."
                )
            }
            (Expected { totals: Some(totals), .. }, false)
                if !totals.contains(number) =>
            {
                format!(
                    "these dice cannot total {number}. The file reads as \
                     totals, which run from {} to {}.",
                    commas(totals.low()),
                    commas(totals.high())
                )
            }
            _ => return Ok(()),
        };
        Err(self.error_at(place, cause))
    }
}
