//! Reads recorded dice in the forms that people save and type.
//!
//! There are three steps. `grid` turns bytes into rows of cells. `header`
//! splits the first rows into a header and a body, from which `columns` chooses
//! the cells to read. `table` runs those steps, and this file turns its cells
//! into rolls, a row at a time. `lists` is the way in for numbers in brackets.
//! Whatever could be read in two ways is refused.

mod cells;
mod columns;
mod grid;
mod header;
mod left_out;
mod lists;
mod names;
mod selection;
mod table;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::limits;
use super::pair::Pair;
use crate::files::Row;
use crate::text::{
    Diagnostic, Help, Result, clipped, commas, counted, joined, quoted,
};
use grid::CellLayout;
pub(crate) use grid::{GAVE_UP, RollFile};
use selection::Request;
pub(crate) use selection::{ExpectedDice, Selection};
use table::RollTable;

const QUOTED_ROLLS: usize = 5;
/// The width to which each quoted roll is clipped.
const QUOTED_COLUMNS: usize = 20;

pub(crate) struct RecordedRoll<'a> {
    /// Empty if the file holds totals.
    pub faces: &'a [i64],
    pub total: i64,
    /// How often the roll came up: once, except in a tally.
    pub times: u64,
    /// The roll's cell in the column that groups the rolls, if one was chosen.
    pub group: Option<&'a str>,
}

impl RecordedRoll<'_> {
    /// Two dice as recorded, or any two with the recorded total.
    pub fn pair(&self) -> Option<Pair> {
        match *self.faces {
            [first, second] => Some(Pair([first as u8, second as u8])),
            _ => Pair::making(u8::try_from(self.total).ok()?),
        }
    }
}

/// Why some cells are no roll.
enum BadRoll {
    /// They have no digit, so skipping them loses no roll.
    Text,
    /// They may be a roll, mistyped or out of place.
    Mistyped,
    /// The dice cannot show their numbers.
    Impossible,
}

/// A file of recorded dice, read a roll at a time.
pub(crate) struct Recording {
    table: RollTable,
    /// The current row, the numbers of its rolls, and how many were given out.
    row: Row,
    numbers: Vec<i64>,
    used: usize,
    /// How often the row's roll came up.
    times: u64,
    /// The good rolls so far, and the first few in words.
    rolls: u64,
    first_rolls: Vec<String>,
    /// The group and the value of each row of a tally so far.
    tallied: FxHashSet<(String, Vec<i64>)>,
    first_wrong_total: Option<Diagnostic>,
}

impl Recording {
    /// Reads as far as the first roll.
    pub fn open(
        source: RollFile,
        expected: ExpectedDice,
        selection: &Selection,
    ) -> Result<Self> {
        let RollFile { name: file, content } = source;
        let request = Request { file, expected, selection: selection.clone() };
        let mut recording = Self {
            table: RollTable::open(content, request)?,
            row: Row::default(),
            numbers: Vec::new(),
            used: 0,
            times: 1,
            rolls: 0,
            first_rolls: Vec::new(),
            tallied: FxHashSet::default(),
            first_wrong_total: None,
        };
        if recording.refill()? {
            return Ok(recording);
        }
        let advice = match recording.table.left_out.filtered {
            0 => ". Write one roll a row, as in 5,1.",
            _ => " in the rows asked for. Check the spelling of their values.",
        };
        let name = recording.name();
        Err(Diagnostic::new(format!("{name} holds no rolls{advice}")))
    }

    /// Whether the file holds faces, and not only totals.
    pub fn has_faces(&self) -> bool {
        self.table.roll_length == self.table.request.expected.count()
    }

    /// Whether the file holds counts, and so has no order.
    pub fn is_tally(&self) -> bool {
        self.table.cells.counts.is_some()
    }

    pub fn name(&self) -> &str {
        &self.table.request.file
    }

    /// What has been read: how many rolls, from where, the first few, and what
    /// was left out.
    pub fn how_read(&self) -> String {
        let rolls = counted(self.rolls, "roll");
        let first = joined(self.first_rolls.iter().take(QUOTED_ROLLS), ", ");
        let has_more = self.first_rolls.len() > QUOTED_ROLLS;
        let more = if has_more { " and so on" } else { "" };
        let origin = &self.table.origin;
        let read = format!("Read {rolls} from {origin}: {first}{more}.");
        joined([read].into_iter().chain(self.table.left_out.in_words()), " ")
    }

    /// The first bad roll that was passed over, and the first wrong total.
    pub fn notes(&self) -> Vec<String> {
        let notes =
            self.table.left_out.first_bad.iter().chain(&self.first_wrong_total);
        notes.map(Diagnostic::to_string).collect()
    }

    /// The next roll, checked to be one that the dice can show.
    pub fn roll(&mut self) -> Result<Option<RecordedRoll<'_>>> {
        if self.used == self.numbers.len() && !self.refill()? {
            return Ok(None);
        }
        let start = self.used;
        self.used += self.table.roll_length;
        let numbers = &self.numbers[start..self.used];
        self.rolls = self.rolls.saturating_add(self.times);
        if self.rolls > limits::TALLY_ROLLS {
            let limit = commas(limits::TALLY_ROLLS);
            let cause = format!("a tally is limited to {limit} rolls.");
            return Err(self.error(cause));
        } else if self.first_rolls.len() <= QUOTED_ROLLS {
            let roll = clipped(&joined(numbers, "+"), QUOTED_COLUMNS);
            let times = self.is_tally().then(|| counted(self.times, "time"));
            let times = times.map(|times| format!(" ({times})"));
            self.first_rolls.push(roll + &times.unwrap_or_default());
        }
        Ok(Some(RecordedRoll {
            faces: if self.has_faces() { numbers } else { &[] },
            total: numbers.iter().sum(),
            times: self.times,
            group: self.table.group.map(|column| self.row.cell(column)),
        }))
    }

    /// Reads to the end if any impossible number was passed over, since only
    /// the whole file shows whether those were rare.
    pub fn finish(&mut self) -> Result<()> {
        while self.table.left_out.slips > 0 && self.roll()?.is_some() {}
        Ok(())
    }

    /// An error about the roll last read.
    pub fn error(&self, cause: impl Display) -> Diagnostic {
        Diagnostic::at(self.name(), self.row.line, cause)
    }

    /// Reads the next row that has a roll. False at the end of the file.
    fn refill(&mut self) -> Result<bool> {
        self.numbers.clear();
        self.used = 0;
        while let Some(row) = self.table.next_row()? {
            self.row.line = row.line;
            self.read_row(&row)?;
            self.row = row;
            if !self.numbers.is_empty() {
                return Ok(true);
            }
        }
        let slips = self.table.left_out.slips;
        let rolls = self.rolls.saturating_add(slips);
        match self.table.left_out.first_slip.take() {
            Some(slip) if slips > limits::slips(rolls) => {
                Err(slip.with_hint(&format!(
                    "So it is in {} of {}, too many for slips. Are these other \
                     dice, or is a bonus added?",
                    commas(slips),
                    counted(rolls, "roll")
                )))
            }
            _ => Ok(false),
        }
    }

    fn read_row(&mut self, row: &Row) -> Result<()> {
        if let Some(column) = self.table.cells.counts {
            let times = cells::count(row.cell(column));
            self.times = times.map_err(|cause| self.error(cause))?;
        }
        if self.times == 0 {
            return Ok(());
        } else if let Some((kind, cause)) = self.misfit(row) {
            return self.skip_or_refuse(kind, &cause);
        } else if !self.table.cells.each {
            self.read_roll(row, None)?;
            self.check_total(row);
            return self.check_listed_once(row);
        }
        let (mut read, width) = (0, self.table.head.width);
        for (column, _) in row.filled() {
            let is_chosen =
                self.table.cells.columns.binary_search(&column).is_ok();
            read += usize::from(is_chosen);
            if is_chosen || column >= width && self.table.cells.is_open_ended {
                self.read_roll(row, Some(column))?;
            }
        }
        self.table.left_out.blanks +=
            (self.table.cells.columns.len() - read) as u64;
        Ok(())
    }

    /// The fault of a row with the wrong number of cells, or a word in its
    /// index.
    fn misfit(&self, row: &Row) -> Option<(BadRoll, String)> {
        let RollTable { head, cells, .. } = &self.table;
        let is_shifted = match head.layout {
            _ if cells.is_open_ended => false,
            CellLayout::Sheet => false,
            CellLayout::Spaced if !cells.each && cells.counts.is_none() => {
                row.width() != head.width
            }
            _ => row.width() > head.width,
        };
        if is_shifted && row.values().any(cells::has_digit) {
            let found = counted(row.width() as u64, "cell");
            let cause = format!("this row has {found}, not {}.", head.width);
            return Some((BadRoll::Mistyped, cause));
        }
        let mut labels = cells.indexes.iter().map(|&column| row.cell(column));
        let label =
            labels.find(|cell| cell.starts_with(char::is_alphabetic))?;
        let cause =
            format!("{} labels a row that may be no roll.", quoted(label));
        Some((BadRoll::Mistyped, cause))
    }

    /// Adds the roll in a row's chosen columns, or in only `one` of them.
    fn read_roll(&mut self, row: &Row, one: Option<usize>) -> Result<()> {
        let start = self.numbers.len();
        let Self { table, numbers, .. } = self;
        let columns =
            if one.is_some() { one.as_slice() } else { &table.cells.columns };
        // One chosen column may be shorter than the others.
        if table.request.selection.columns.len() == 1
            && table.cells.counts.is_none()
            && row.cell(columns[0]).is_empty()
        {
            table.left_out.blanks += 1;
            return Ok(());
        }
        for &column in columns {
            if let Err(cause) =
                table.read_cell(row, column, columns.len(), numbers)
            {
                let cell = row.cell(column);
                let is_text = !cells::has_digit(cell) && !cells::is_error(cell);
                let kind =
                    if is_text { BadRoll::Text } else { BadRoll::Mistyped };
                numbers.truncate(start);
                return self.skip_or_refuse(kind, &cause);
            }
        }
        let mut rolls = numbers[start..].chunks(table.roll_length);
        let objection =
            rolls.find_map(|roll| table.request.expected.objection(roll));
        let Some(cause) = objection else { return Ok(()) };
        numbers.truncate(start);
        self.skip_or_refuse(BadRoll::Impossible, &cause)
    }

    /// Counts a bad roll as skipped if the user allows that, or else refuses
    /// it.
    fn skip_or_refuse(&mut self, kind: BadRoll, cause: &str) -> Result<()> {
        let RollTable { request, left_out, .. } = &mut self.table;
        let error = || Diagnostic::at(&request.file, self.row.line, cause);
        if !request.selection.skip_bad {
            // To skip what may be a roll would bias the rest.
            return Err(match kind {
                _ if cause == cells::UNCALCULATED => error(),
                BadRoll::Text => error().about_setting("skip_bad"),
                BadRoll::Mistyped => {
                    error().with_hint("Correct it, or delete the row.")
                }
                BadRoll::Impossible => error().with_hint(
                    "Correct it if it is a slip. Or are these other dice, or \
                     is a bonus added?",
                ),
            });
        }
        left_out.bad = left_out.bad.saturating_add(self.times);
        let hint = "That is the first bad roll that was left out.";
        left_out.first_bad.get_or_insert_with(|| error().with_hint(hint));
        if matches!(kind, BadRoll::Impossible) {
            left_out.slips = left_out.slips.saturating_add(self.times);
            left_out.first_slip.get_or_insert_with(error);
        }
        Ok(())
    }

    /// Keeps a note on the first row whose faces do not add up to its total.
    fn check_total(&mut self, row: &Row) {
        if self.numbers.len() > 1
            && self.numbers.len() == self.table.roll_length
            && self.first_wrong_total.is_none()
            && let Some(column) = self.table.totals
            && let Some(total) = cells::whole(row.cell(column))
            && self.numbers.iter().sum::<i64>() != total
        {
            self.first_wrong_total = Some(self.error(format!(
                "the dice do not make the total {total}. The dice were read."
            )));
        }
    }

    /// Refuses a row of a tally whose value has had a row already.
    fn check_listed_once(&mut self, row: &Row) -> Result<()> {
        if !self.is_tally() || self.numbers.is_empty() {
            return Ok(());
        }
        let group = self.table.group.map_or("", |column| row.cell(column));
        if self.tallied.insert((group.to_lowercase(), self.numbers.clone())) {
            return Ok(());
        }
        let value = joined(&self.numbers, "+");
        let cause = format!(
            "a tally lists each value once, and {value} is here again."
        );
        Err(self.error(cause).with_help(Help::SeveralTallies))
    }
}
