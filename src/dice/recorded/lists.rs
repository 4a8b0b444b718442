//! Lists and matrices of rolls, which are held whole.

use super::Expected;
use super::layout::Layout;
use super::rows::{read_all, uneven};
use super::source::Source;
use crate::dice::limits;
use crate::text::remedy::Remedy;
use crate::text::words::commas;
use crate::text::{Diagnostic, Result};

/// Numbers, in innermost lists.
#[derive(Default)]
pub(super) struct Lists {
    pub numbers: Vec<i64>,
    /// The line of each number.
    pub lines: Vec<u64>,
    /// The length of each list.
    pub lengths: Vec<usize>,
    /// The bracket that opens the first list.
    pub opener: Option<char>,
    /// Whether the lists stand inside another.
    pub nested: bool,
}

impl Lists {
    /// Reads each row as a list, less so many `labels` at its start. A third
    /// row is enough to rule out a list and a matrix.
    pub fn of_rows(source: &mut Source, labels: usize) -> Result<Self> {
        let mut lists = Self::default();
        let mut line = String::new();
        while lists.lengths.len() <= 2 && source.next_row(&mut line)? {
            let mut row = Vec::new();
            read_all(&line, &mut row).map_err(|cause| source.error(cause))?;
            if row.len() > labels {
                lists.lengths.push(row.len() - labels);
                lists.numbers.extend(&row[labels..]);
                lists.lines.resize(lists.numbers.len(), source.number());
            }
        }
        Ok(lists)
    }

    /// Tells a list of totals from a matrix and from a list of rolls.
    pub fn layout(
        mut self,
        expected: &Expected,
        file: &str,
    ) -> Result<Option<Layout>> {
        let Some(&width) = self.lengths.first() else { return Ok(None) };
        let count = expected.count();
        let mut faces = true;
        let form = if self.is_one_list(expected) {
            faces = count == 1;
            "a list of totals"
        } else if let Some(odd) = self.lengths.iter().position(|&n| n != width)
        {
            let cause = uneven(self.lengths[odd], width);
            return Err(Diagnostic::at(file, self.lines[odd * width], cause));
        } else if count == 2 && self.is_matrix() {
            self.numbers = by_column(&self.numbers);
            self.lines = by_column(&self.lines);
            "a 2×N matrix, with a row for each die"
        } else if width == count || width == 1 {
            faces = width == count;
            "a list of rolls"
        } else {
            let error =
                Diagnostic::at(file, self.lines[0], expected.mismatch(width));
            return Err(match self.opener {
                Some(_) => error,
                None => error.with_remedy(Remedy::ColumnOrTally),
            });
        };
        if self.numbers.len() / if faces { count } else { 1 }
            > limits::LIST_ROLLS
        {
            return Err(Diagnostic::at(file, self.lines[0], too_long()));
        }
        let Self { numbers, lines, .. } = self;
        Ok(Some(Layout { numbers, lines, ..Layout::new(form, faces) }))
    }

    /// Whether the numbers are totals, one after another.
    fn is_one_list(&self, expected: &Expected) -> bool {
        let is_one_roll = self.lengths == [expected.count()]
            && self.numbers.iter().all(|&number| expected.is_face(number));
        self.lengths.len() == 1 && !is_one_roll
            || self.opener == Some('{') && !self.nested
    }

    /// Whether there is a list for each of two dice.
    fn is_matrix(&self) -> bool {
        self.lengths.len() == 2
            && (self.lengths[0] != 2 || self.nested && self.opener == Some('['))
    }
}

/// Why a matrix or a list is refused for its size.
pub(super) fn too_long() -> String {
    format!(
        "a matrix or a list is limited to {} rolls and {} bytes. Write one \
         roll a row, which has no limit.",
        commas(limits::LIST_ROLLS),
        commas(limits::LIST_BYTES)
    )
}

/// Two rows of equal length, read down each column in turn.
fn by_column<T: Copy>(rows: &[T]) -> Vec<T> {
    let (first, second) = rows.split_at(rows.len() / 2);
    first.iter().zip(second).flat_map(|(&a, &b)| [a, b]).collect()
}
