//! One row of a grid of cells. Only the cells with a value take any room.

use std::borrow::Cow;

use super::text::END_OF_FILE;
use crate::text::as_typed;

/// The cells of one row, in plain characters. Columns count from 0.
#[derive(Clone, Default)]
pub(crate) struct Row {
    /// The line of the file on which the row starts, counted from 1.
    pub line: u64,
    /// The number of cells, with any blank ones at the end.
    pub length: usize,
    /// The values, end to end.
    text: String,
    /// Each value's column, and where the value ends in `text`.
    ends: Vec<(usize, usize)>,
}

impl Row {
    pub fn new(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// Adds a cell in a `column` to the right of all the others.
    pub fn push(&mut self, column: usize, cell: &str) {
        let start = self.text.len();
        self.text += &cleaned(cell);
        self.length = column + 1;
        if self.text.len() > start {
            self.ends.push((column, self.text.len()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The number of cells up to the last one with a value.
    pub fn width(&self) -> usize {
        self.ends.last().map_or(0, |&(column, _)| column + 1)
    }

    /// The cell in a column, which is blank past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        let found = self.ends.binary_search_by_key(&column, |end| end.0);
        found.map_or("", |index| self.value(index))
    }

    /// The cells that have a value, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (0..self.ends.len())
            .map(|index| (self.ends[index].0, self.value(index)))
    }

    /// The cells that have a value.
    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        self.filled().map(|(_, cell)| cell)
    }

    fn value(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |last| self.ends[last].1);
        &self.text[start..self.ends[index].1]
    }
}

/// A cell in plain characters, without its spaces and quotes or a
/// spreadsheet's `="5"`.
pub(crate) fn cleaned(cell: &str) -> Cow<'_, str> {
    let wraps = |letter: char| {
        letter.is_whitespace()
            || matches!(as_typed(letter), ' ' | '"' | '\'' | '=' | END_OF_FILE)
    };
    match cell.trim_matches(wraps) {
        cell if cell.is_ascii() => cell.into(),
        cell => cell.chars().map(as_typed).collect(),
    }
}
