//! Reads recorded dice in the forms that people save and type.
//!
//! There are three steps. `grid` turns bytes into rows of cells. `header`
//! splits the first rows into a header and a body, from which `columns` chooses
//! the cells to read. This file turns those cells into rolls, a row at a time.
//! `lists` is the way in for numbers in brackets. Whatever could be read in two
//! ways is refused.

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
use crate::files::row::Row;
use crate::text::user_text::{clipped, quoted};
use crate::text::words::{commas, counted, joined};
use crate::text::{Diagnostic, Help, Result};
use grid::CellLayout;
pub(crate) use grid::{GAVE_UP, RollFile};
use left_out::LeftOut;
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
    Text(String),
    /// They may be a roll, mistyped or out of place.
    Mistyped(String),
    /// The dice cannot show their numbers.
    Impossible(String),
}

/// A file of recorded dice, read a roll at a time.
pub(crate) struct Recording {
    table: RollTable,
    skip_bad: bool,
    /// Whether a blank cell is passed over, as in a column shorter than others.
    may_be_blank: bool,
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
    left_out: LeftOut,
    /// How many impossible rolls were passed over, and the first of them.
    slips: u64,
    first_slip: Option<Diagnostic>,
    first_skipped: Option<Diagnostic>,
    first_wrong_total: Option<Diagnostic>,
}

impl Recording {
    /// Reads as far as the first roll.
    pub fn open(
        source: RollFile,
        expected: ExpectedDice,
        selection: &Selection,
    ) -> Result<Self> {
        let table = RollTable::open(source, expected, selection)?;
        let mut left_out = LeftOut::default();
        left_out.titles = table.head.titles;
        let mut recording = Self {
            skip_bad: selection.skip_bad,
            may_be_blank: selection.columns.len() == 1
                && table.cells.counts.is_none(),
            row: Row::default(),
            numbers: Vec::new(),
            used: 0,
            times: 1,
            rolls: 0,
            first_rolls: Vec::new(),
            tallied: FxHashSet::default(),
            left_out,
            slips: 0,
            first_slip: None,
            first_skipped: None,
            first_wrong_total: None,
            table,
        };
        if recording.refill()? {
            return Ok(recording);
        }
        let advice = match recording.left_out.filtered {
            0 => ". Write one roll a row, as in 5,1.",
            _ => " in the rows asked for. Check the spelling of their values.",
        };
        let name = recording.name();
        Err(Diagnostic::new(format!("{name} holds no rolls{advice}")))
    }

    /// Whether the file holds faces, and not only totals.
    pub fn has_faces(&self) -> bool {
        self.table.roll_length == self.table.expected.count()
    }

    /// Whether the file holds counts, and so has no order.
    pub fn is_tally(&self) -> bool {
        self.table.cells.counts.is_some()
    }

    pub fn name(&self) -> &str {
        &self.table.name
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
        joined([read].into_iter().chain(self.left_out.in_words()), " ")
    }

    /// The first bad roll that was passed over, and the first wrong total.
    pub fn notes(&self) -> Vec<String> {
        let notes = self.first_skipped.iter().chain(&self.first_wrong_total);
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
        while self.slips > 0 && self.roll()?.is_some() {}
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
        while let Some(row) = self.table.next_row(&mut self.left_out)? {
            self.row.line = row.line;
            self.read_row(&row)?;
            self.row = row;
            if !self.numbers.is_empty() {
                return Ok(true);
            }
        }
        let rolls = self.rolls.saturating_add(self.slips);
        match self.first_slip.take() {
            Some(slip) if self.slips > limits::slips(rolls) => Err(slip
                .with_hint(&format!(
                    "So it is in {} of {}, too many for slips. Are these other \
                     dice, or is a bonus added?",
                    commas(self.slips),
                    counted(rolls, "roll")
                ))),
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
        } else if let Some(fault) = self.misfit(row) {
            return self.skip_or_refuse(fault);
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
        self.left_out.blanks += (self.table.cells.columns.len() - read) as u64;
        Ok(())
    }

    /// The fault of a row with the wrong number of cells, or a word in its
    /// index.
    fn misfit(&self, row: &Row) -> Option<BadRoll> {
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
            return Some(BadRoll::Mistyped(cause));
        }
        let mut labels = cells.indexes.iter().map(|&column| row.cell(column));
        let label =
            labels.find(|cell| cell.starts_with(char::is_alphabetic))?;
        let label = quoted(label);
        Some(BadRoll::Mistyped(format!(
            "{label} labels a row that may be no roll."
        )))
    }

    /// Adds the roll in a row's chosen columns, or in only `one` of them.
    fn read_roll(&mut self, row: &Row, one: Option<usize>) -> Result<()> {
        let start = self.numbers.len();
        let Self { table, numbers, .. } = self;
        let columns =
            if one.is_some() { one.as_slice() } else { &table.cells.columns };
        if self.may_be_blank && row.cell(columns[0]).is_empty() {
            self.left_out.blanks += 1;
            return Ok(());
        }
        let unread = columns.iter().find_map(|&column| {
            let cell = row.cell(column);
            let cause =
                read_cell(table, column, cell, columns.len(), numbers).err()?;
            let is_text = !cells::has_digit(cell) && !cells::is_error(cell);
            Some(if is_text {
                BadRoll::Text(cause)
            } else {
                BadRoll::Mistyped(cause)
            })
        });
        let impossible = || {
            let mut rolls = numbers[start..].chunks(table.roll_length);
            rolls
                .find_map(|roll| table.expected.objection(roll))
                .map(BadRoll::Impossible)
        };
        let Some(fault) = unread.or_else(impossible) else { return Ok(()) };
        self.numbers.truncate(start);
        self.skip_or_refuse(fault)
    }

    /// Counts a bad roll as skipped if the user allows that, or else refuses
    /// it.
    fn skip_or_refuse(&mut self, fault: BadRoll) -> Result<()> {
        let (BadRoll::Text(cause)
        | BadRoll::Mistyped(cause)
        | BadRoll::Impossible(cause)) = &fault;
        if !self.skip_bad {
            let error = self.error(cause);
            // To skip what may be a roll would bias the rest.
            return Err(match fault {
                BadRoll::Text(_) => error.about_setting("skip_bad"),
                BadRoll::Mistyped(_) => {
                    error.with_hint("Correct it, or delete the row.")
                }
                BadRoll::Impossible(_) => error.with_hint(
                    "Correct it if it is a slip. Or are these other dice, or \
                     is a bonus added?",
                ),
            });
        }
        self.left_out.bad = self.left_out.bad.saturating_add(self.times);
        if self.first_skipped.is_none() {
            let hint = "That is the first bad roll that was left out.";
            self.first_skipped = Some(self.error(cause).with_hint(hint));
        }
        if matches!(fault, BadRoll::Impossible(_)) {
            self.slips = self.slips.saturating_add(self.times);
            self.first_slip =
                self.first_slip.take().or_else(|| Some(self.error(cause)));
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

/// Adds to `numbers` those in a `cell` of a `column`. A roll takes up `columns`
/// cells.
fn read_cell(
    table: &RollTable,
    column: usize,
    cell: &str,
    columns: usize,
    numbers: &mut Vec<i64>,
) -> Result<(), String> {
    let thousands = |mark| cells::in_thousands(cell, mark);
    if columns < table.roll_length && !cell.is_empty() {
        let faces = cells::faces(cell, table.roll_length);
        let cause = || format!("{} is not a roll's faces.", quoted(cell));
        numbers.extend(faces.ok_or_else(cause)?);
    } else if let Ok(number) = cell.parse() {
        numbers.push(number);
    } else if columns == 1 && table.has_many_totals(column, cell) {
        for total in cell.split_whitespace() {
            numbers.push(cells::number(total)?);
        }
    } else if let Some(total) = thousands(',').or(thousands('.'))
        && table.expected.is_total(total)
    {
        return Err(cells::may_be_thousands(cell));
    } else {
        numbers.push(cells::number(cell)?);
    }
    Ok(())
}
