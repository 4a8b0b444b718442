//! Reads the rows of a file one at a time, as rolls or as counts of them.

use super::cells::{self, Separator};
use super::columns::{Columns, passes};
use super::header::{self, Header, TOTALS};
use super::lists::too_long;
use crate::dice::limits;
use crate::text::user_text::quoted;
use crate::text::words::counted;

/// How a spreadsheet's closing rows begin.
const SUMMARIES: [&str; 12] = [
    "total",
    "totals",
    "grandtotal",
    "sum",
    "average",
    "avg",
    "mean",
    "median",
    "mode",
    "count",
    "stdev",
    "standarddeviation",
];
/// The same, but these may also be people's names.
const EXTREMES: [&str; 4] = ["min", "max", "minimum", "maximum"];

/// How the rows of a file are read.
pub(super) enum Rows {
    /// So many numbers a row, and nothing else.
    Bare(usize),
    Table(Box<Table>),
}

/// Rows of which some columns are read.
pub(super) struct Table {
    header: Header,
    columns: Columns,
    /// Whether a row that starts with `Max` is a summary and not a person.
    expects_summary: bool,
    /// The first note of each kind, with its line.
    summary: Option<(u64, String)>,
    wrong_total: Option<(u64, String)>,
}

impl Rows {
    /// Puts the numbers of a row in `numbers`, and gives how often they came
    /// up. That is 0 for a row that is not meant to be read.
    pub fn read(
        &mut self,
        line: &str,
        number: u64,
        numbers: &mut Vec<i64>,
    ) -> Result<u64, String> {
        match self {
            Self::Table(table) => table.read(line, number, numbers),
            Self::Bare(width) => {
                read_all(line, numbers)?;
                if numbers.len() == *width {
                    Ok(1)
                } else {
                    Err(uneven(numbers.len(), *width))
                }
            }
        }
    }

    /// What may have been misread, each with its line.
    pub fn notes(&self) -> Vec<&(u64, String)> {
        match self {
            Self::Bare(_) => Vec::new(),
            Self::Table(table) => {
                table.summary.iter().chain(&table.wrong_total).collect()
            }
        }
    }
}

impl Table {
    /// A table whose `first` row is this.
    pub fn new(header: Header, columns: Columns, first: &str) -> Self {
        let lead = header.separator.cells(first).next();
        let expects_summary = lead.is_some_and(cells::is_number);
        Self {
            header,
            columns,
            expects_summary,
            summary: None,
            wrong_total: None,
        }
    }

    /// Reads a row, as `Rows::read` does.
    fn read(
        &mut self,
        line: &str,
        number: u64,
        numbers: &mut Vec<i64>,
    ) -> Result<u64, String> {
        let width = self.header.names.len();
        let separator = self.header.separator;
        if line == self.header.text {
            return Ok(0);
        } else if width == 1 && self.columns.filters.is_empty() {
            return read_all(line, numbers).map(|()| 1);
        }
        let mut cells = separator.cells(line);
        let row = Vec::from_iter(cells.by_ref().take(width));
        if !passes(&row, &self.columns.filters) || self.is_summary(&row, number)
        {
            return Ok(0);
        }
        let cell = |column: usize| row.get(column).copied().unwrap_or_default();
        let is_tally = self.columns.count.is_some();
        let needed = width - usize::from(is_tally && width == 2);
        let is_short = separator == Separator::Spaces && row.len() < needed;
        if is_short || cells.any(|cell| !cell.is_empty()) {
            return Err(format!(
                "this row does not have the {width} columns of the others."
            ));
        }
        match self.columns.roll[..] {
            [only] if self.columns.may_be_blank && cell(only).is_empty() => {}
            // The trace of craps has all of a game's totals in one cell.
            [only] if !is_tally && cell(only).contains(' ') => {
                read_all(cell(only), numbers)?
            }
            _ => {
                for &column in &self.columns.roll {
                    numbers.push(cells::number(cell(column))?);
                }
            }
        }
        self.check_total(&row, number, numbers);
        self.columns.count.map_or(Ok(1), |column| cells::count(cell(column)))
    }

    /// Whether a row sums up the others. The first draws a note.
    fn is_summary(&mut self, row: &[&str], number: u64) -> bool {
        let Some(lead) = row.iter().find(|cell| !cell.is_empty()) else {
            return false;
        };
        if !lead.starts_with(char::is_alphabetic) {
            return false;
        }
        let word = header::key(lead);
        let is_summary = SUMMARIES.contains(&word.as_str())
            || self.expects_summary && EXTREMES.contains(&word.as_str());
        if is_summary && self.summary.is_none() {
            let note = format!(
                "{} and any other rows that sum up were left out.",
                quoted(lead)
            );
            self.summary = Some((number, note));
            self.expects_summary = true;
        }
        is_summary
    }

    /// Remarks on the first row whose `faces` do not make its total.
    fn check_total(&mut self, row: &[&str], number: u64, faces: &[i64]) {
        if self.columns.roll.len() > 1
            && self.wrong_total.is_none()
            && let Some(column) = self.header.find(TOTALS)
            && self.columns.count != Some(column)
            && let Some(Ok(total)) = row.get(column).map(|c| cells::number(c))
            && faces.iter().map(|&face| i128::from(face)).sum::<i128>()
                != total.into()
        {
            let note = format!(
                "the dice do not make the total {total}. The dice were read."
            );
            self.wrong_total = Some((number, note));
        }
    }
}

/// Reads every word of a text into `numbers`, which it may not overfill.
pub(super) fn read_all(
    text: &str,
    numbers: &mut Vec<i64>,
) -> Result<(), String> {
    for word in cells::words(text) {
        if numbers.len() >= limits::LIST_ROLLS {
            return Err(too_long());
        }
        numbers.push(cells::number(word)?);
    }
    Ok(())
}

/// Why a row is the wrong length.
pub(super) fn uneven(found: usize, width: usize) -> String {
    let found = counted(found as u64, "number");
    format!("this row has {found}, but the first has {width}.")
}
