//! What a file of rolls should hold, and what the user chose to read of it.

use super::cells;
use crate::dice::Expression;
use crate::dice::notation::Values;
use crate::text::{commas, counted};

/// All that is known of a file before it is read.
pub(super) struct Request {
    /// The file's name, as messages show it.
    pub file: String,
    pub expected: ExpectedDice,
    pub selection: Selection,
}

/// The user's choice of what to read. A column is given by its name, or
/// counted from 1.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    pub columns: Vec<String>,
    /// Columns, each with the cell that a row must have there.
    pub filters: Vec<(String, String)>,
    /// Whether each row is a value and how often it came up.
    pub tally: bool,
    /// The column of a tally's counts.
    pub counts: Option<String>,
    /// Whether every number is a roll of its own.
    pub each: bool,
    /// The column whose cells sort the rolls into groups.
    pub group: Option<String>,
    /// Whether to pass over rows that hold no roll.
    pub skip_bad: bool,
}

impl Selection {
    /// Every column that the selection mentions.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        let filtered = self.filters.iter().map(|(name, _)| name);
        let others = self.counts.iter().chain(&self.group);
        self.columns.iter().chain(filtered).chain(others)
    }

    /// Whether the selection makes sense only for a table, and not for a list.
    pub(super) fn needs_columns(&self) -> bool {
        self.tally || self.names().next().is_some()
    }
}

/// The dice that were rolled.
pub(crate) struct ExpectedDice {
    /// The number of dice and their sides, if the file may give faces.
    pub dice: Option<(usize, u32)>,
    /// The possible totals, if they are known.
    pub totals: Option<Values>,
}

impl ExpectedDice {
    /// What recorded dice must look like to stand for an `expression`.
    pub fn of(expression: &Expression) -> Self {
        let totals =
            (!expression.explodes()).then(|| expression.values.clone());
        Self { dice: expression.plain(), totals }
    }

    /// The number of faces in a roll; 0 where only totals will do.
    pub(super) fn count(&self) -> usize {
        self.dice.map_or(0, |(count, _)| count)
    }

    pub(super) fn is_face(&self, number: i64) -> bool {
        self.dice.is_some_and(|(_, sides)| (1..=sides.into()).contains(&number))
    }

    /// Whether a cell holds data rather than text: a number, the faces of a
    /// roll, tally strokes, or a spreadsheet's error.
    pub(super) fn is_figure(&self, cell: &str) -> bool {
        cells::is_number(cell)
            || cells::faces(cell, self.count()).is_some()
            || cells::is_strokes(cell)
            || cells::is_error(cell)
    }

    pub(super) fn is_total(&self, number: i64) -> bool {
        self.totals.as_ref().is_none_or(|totals| totals.contains(number))
    }

    /// Why a roll, as its faces or its one total, cannot have been thrown.
    pub(super) fn objection(&self, roll: &[i64]) -> Option<String> {
        match self.dice {
            Some((count, sides)) if roll.len() == count => {
                let face = roll.iter().find(|&&face| !self.is_face(face))?;
                Some(format!("a {sides}-sided die cannot show {face}."))
            }
            _ => {
                let totals = self.totals.as_ref()?;
                let total = roll.iter().find(|&&n| !totals.contains(n))?;
                Some(format!(
                    "these dice cannot total {total}. Their totals run from \
                     {} to {}{}.",
                    commas(totals.low()),
                    commas(totals.high()),
                    self.as_two_faces(*total).unwrap_or_default()
                ))
            }
        }
    }

    /// A clause on how to write two faces that were run together, as in 45.
    fn as_two_faces(&self, number: i64) -> Option<String> {
        let [first, second] = [number / 10, number % 10];
        let is_pair = self.is_face(first) && self.is_face(second);
        (self.count() == 2 && is_pair)
            .then(|| format!(", and two faces are written {first}-{second}"))
    }

    /// The message for a roll of `found` numbers, which is too many or few.
    pub(super) fn mismatch(&self, found: usize) -> String {
        let wanted = match self.count() {
            0 => "this expression takes one total".to_owned(),
            1 => "one die takes one".to_owned(),
            count => format!("it needs {count} faces or one total"),
        };
        let found = counted(found as u64, "number");
        format!("a roll here has {found}, but {wanted}.")
    }
}
