//! Chooses the columns of a table that hold the roll and any count, from
//! the user's choice, the header and the first rows.

use super::header::{self, COUNTS, Header, INDEXES, ROLLS, TOTALS};
use super::{Expected, Selection, cells};
use crate::text::remedy::Remedy;
use crate::text::user_text::quoted;
use crate::text::words::counted;
use crate::text::{Diagnostic, Result};

/// What the columns of a table hold, counted from 0.
pub(super) struct Columns {
    /// One for each die, or one for the total.
    pub roll: Vec<usize>,
    /// How often the roll came up, in a tally.
    pub count: Option<usize>,
    /// Whether the user chose one column, which may be shorter than others.
    pub may_be_blank: bool,
    /// The cells that a row must have to be read.
    pub filters: Vec<(usize, String)>,
}

/// What is known when the columns are chosen.
pub(super) struct Evidence<'a> {
    pub header: &'a Header,
    /// The cells of the first rows.
    pub rows: Vec<Vec<&'a str>>,
    pub expected: &'a Expected,
    pub selection: &'a Selection,
}

impl Evidence<'_> {
    /// Chooses the columns, or says what would settle them.
    pub fn choose(&self) -> Result<Columns> {
        let mut filters = Vec::new();
        for (name, value) in &self.selection.filters {
            filters.push((
                self.named(name)?,
                cells::as_read(value).to_lowercase(),
            ));
        }
        let chosen = self.selection.columns.iter().map(|name| self.named(name));
        let mut roll = chosen.collect::<Result<Vec<_>>>()?;
        let count = self.count_column(&roll)?;
        if roll.is_empty() {
            roll = self.roll_columns(count)?;
            self.check_one_kind(&filters)?;
        }
        if roll.len() != 1 && roll.len() != self.expected.count() {
            let cause = self.expected.mismatch(roll.len());
            return Err(self.unsettled(&cause, Remedy::Column));
        }
        for (place, &column) in roll.iter().enumerate() {
            if roll[..place].contains(&column) || count == Some(column) {
                let cause = format!(
                    "{} would be read twice.",
                    self.header.label(column)
                );
                return Err(self.unsettled(&cause, Remedy::Column));
            }
        }
        let may_be_blank = self.selection.columns.len() == 1 && count.is_none();
        Ok(Columns { roll, count, may_be_blank, filters })
    }

    /// The column that the user means by a name or a number.
    fn named(&self, name: &str) -> Result<usize> {
        let names = &self.header.names;
        let key = header::key(name);
        let column = match name.trim().parse::<usize>() {
            Ok(place) if (1..=names.len()).contains(&place) => Some(place - 1),
            _ if key.is_empty() => None,
            _ => self.header.find(&[&key]).map(|c| self.sole(c)).transpose()?,
        };
        column.ok_or_else(|| {
            let columns = self.header.in_words();
            Diagnostic::new(format!(
                "there is no column {}. {columns}",
                quoted(name)
            ))
        })
    }

    /// The same column, if no other has its name.
    fn sole(&self, column: usize) -> Result<usize> {
        let names = &self.header.names;
        if names.iter().filter(|name| **name == names[column]).count() == 1 {
            return Ok(column);
        }
        let cause =
            format!("two columns are called {}.", quoted(&names[column]));
        Err(self.unsettled(&cause, Remedy::Column))
    }

    /// The column of counts, if this is a tally of the `chosen` columns.
    fn count_column(&self, chosen: &[usize]) -> Result<Option<usize>> {
        let names = &self.header.names;
        let is_named = |&column: &usize| {
            let is_index = if column == 0 {
                names[0] == "n" && self.rises(0)
            } else {
                self.numbers_rows(column) && !self.rises(0)
            };
            COUNTS.contains(&names[column].as_str())
                && names.len() > 1
                && !is_index
                && !chosen.contains(&column)
        };
        let named = || (0..names.len()).filter(is_named);
        let is_count =
            |cell: &str| !cell.is_empty() && cells::count(cell).is_ok();
        let marked =
            named().find(|&c| self.cells(c).any(is_count)).or_else(|| {
                let face = self.header.find(&["face"])?;
                let total = self.header.find(TOTALS)?;
                let is_tally = face.abs_diff(total) == 1
                    && (self.is_distinct(face)
                        || !self.selection.filters.is_empty());
                (is_tally && !chosen.contains(&total)).then_some(total)
            });
        let marked = marked
            .or_else(|| named().find(|&c| self.has_bad_counts(c, chosen)));
        match marked {
            Some(column) if !self.selection.tally => {
                self.sole(column).map(Some)
            }
            None if self.selection.tally => Ok(Some(names.len() - 1)),
            _ => Ok(marked),
        }
    }

    /// Whether a `column` has figures beside values that each come once. Such
    /// a tally must be refused for its counts, and not read as a roll a row.
    fn has_bad_counts(&self, column: usize, chosen: &[usize]) -> bool {
        let values = chosen.first().copied().unwrap_or((column == 0).into());
        let is_figure =
            |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
        self.cells(column).any(is_figure) && self.is_distinct(values)
    }

    /// The columns of the roll, where the user has not chosen them.
    fn roll_columns(&self, count: Option<usize>) -> Result<Vec<usize>> {
        let dice = self.header.dice();
        let total = self.header.find(TOTALS).filter(|&c| Some(c) != count);
        if !dice.is_empty() && (self.expected.count() > 0 || total.is_none()) {
            if dice.len() != self.expected.count() {
                let cause = self.expected.mismatch(dice.len());
                return Err(self.unsettled(&cause, Remedy::Column));
            }
            return dice.into_iter().map(|column| self.sole(column)).collect();
        }
        let named = if let Some(column) = self.own_name() {
            Some(column)
        } else if count.is_some() {
            let first = usize::from(
                count == Some(0)
                    || self.header.names[0].is_empty()
                        && self.header.names.len() > 2
                        && !self.header.text.is_empty(),
            );
            let column = total.or(self.header.find(ROLLS));
            return Ok(vec![
                column.unwrap_or(first.min(self.header.names.len() - 1)),
            ]);
        } else {
            self.check_not_a_tally()?;
            self.roll_or_total(total)?
        };
        match named {
            Some(column) => Ok(vec![self.sole(column)?]),
            None => self.numeric_columns(),
        }
    }

    /// The column that is named for the dice themselves, such as `d20`.
    fn own_name(&self) -> Option<usize> {
        let (count, sides) = self.expected.dice?;
        let short = self.header.find(&[&format!("d{sides}")]);
        let long = self.header.find(&[&format!("{count}d{sides}")]);
        long.or(short.filter(|_| count == 1))
    }

    /// The one column called a roll, a result or a `total` that holds rolls.
    fn roll_or_total(&self, total: Option<usize>) -> Result<Option<usize>> {
        let is_rival = |&column: &usize| {
            let numbers = self.numbers(column);
            let Some(total) = total else { return !self.numbers_rows(column) };
            self.expected.count() > 0
                && !self.rises(column)
                && !self.numbers_rows(column)
                && numbers != self.numbers(total)
                && numbers.iter().all(|&n| self.expected.can_total(n))
        };
        let named = ROLLS.iter().filter_map(|name| self.header.find(&[name]));
        let numeric = named.filter(|&column| !self.numbers(column).is_empty());
        let likely = Vec::from_iter(numeric.filter(is_rival).chain(total));
        if let [first, second, ..] = likely[..] {
            let cause = format!(
                "the roll may be in {} or {}.",
                self.header.label(first),
                self.header.label(second)
            );
            return Err(self.unsettled(&cause, Remedy::Column));
        }
        Ok(likely.first().copied())
    }

    /// The columns of numbers, other than an index, if they make one roll.
    fn numeric_columns(&self) -> Result<Vec<usize>> {
        let names = &self.header.names;
        if names.len() == 1 {
            return Ok(vec![0]);
        }
        let has_index = INDEXES.contains(&names[0].as_str())
            && !self.header.text.is_empty()
            && (self.rises(0) || self.numbers_rows(0) || names[0].is_empty());
        let columns = usize::from(has_index)..names.len();
        let columns =
            Vec::from_iter(columns.filter(|&c| !self.numbers(c).is_empty()));
        if columns.len() == 1 || columns.len() == self.expected.count().max(1) {
            return Ok(columns);
        }
        let cause = self.expected.mismatch(columns.len());
        Err(self.unsettled(&cause, Remedy::ColumnOrTally))
    }

    /// Refuses a table whose first column lists every value once, in order.
    fn check_not_a_tally(&self) -> Result<()> {
        let Some(totals) = &self.expected.totals else { return Ok(()) };
        let values = self.numbers(0);
        if values.len() > 2
            && self.header.names.len() > 1
            && !self.numbers(1).is_empty()
            && values.into_iter().eq(totals.iter())
        {
            let cause = "the first column lists each value once, so this may \
                         be a tally.";
            return Err(self.unsettled(cause, Remedy::ColumnOrTally));
        }
        Ok(())
    }

    /// Refuses rows of several kinds of dice, unless `filters` pick among them.
    fn check_one_kind(&self, filters: &[(usize, String)]) -> Result<()> {
        let rows =
            Vec::from_iter(self.rows.iter().filter(|r| passes(r, filters)));
        for column in 0..self.header.names.len() {
            let cells = rows.iter().filter_map(|row| row.get(column));
            let mut kinds = cells.filter(|cell| is_kind_of_die(cell));
            let Some(first) = kinds.next() else { continue };
            if let Some(other) = kinds.find(|k| !k.eq_ignore_ascii_case(first))
            {
                let cause = format!(
                    "{} has rolls of both {} and {}.",
                    self.header.label(column),
                    quoted(first),
                    quoted(other)
                );
                return Err(Diagnostic::new(cause).with_remedy(Remedy::Filter));
            }
        }
        Ok(())
    }

    /// A refusal that shows the columns.
    fn unsettled(&self, cause: &str, remedy: Remedy) -> Diagnostic {
        let width = counted(self.header.names.len() as u64, "column");
        let columns = if self.header.text.is_empty() {
            format!("The rows have {width}.")
        } else {
            self.header.in_words()
        };
        Diagnostic::new(format!("{cause} {columns}")).with_remedy(remedy)
    }

    /// The first cells of a column.
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(move |row| row.get(column).copied())
    }

    /// The numbers among them.
    fn numbers(&self, column: usize) -> Vec<i64> {
        self.cells(column).filter_map(|cell| cells::number(cell).ok()).collect()
    }

    /// Whether a column's numbers never fall.
    fn rises(&self, column: usize) -> bool {
        let numbers = self.numbers(column);
        !numbers.is_empty() && numbers.is_sorted()
    }

    /// Whether no number comes twice in a column.
    fn is_distinct(&self, column: usize) -> bool {
        let numbers = self.numbers(column);
        (0..numbers.len()).all(|n| !numbers[..n].contains(&numbers[n]))
    }

    /// Whether a column counts up by one, starting afresh now and then.
    fn numbers_rows(&self, column: usize) -> bool {
        let numbers = self.numbers(column);
        let steps = || numbers.windows(2);
        let is_next = |pair: &[i64]| pair[0].checked_add(1) == Some(pair[1]);
        let is_start = |number: i64| number == 0 || number == 1;
        self.header.names.len() > 1
            && 2 * steps().filter(|pair| is_next(pair)).count()
                >= numbers.len().max(1)
            && (numbers.len() > 2 || is_start(numbers[0]))
            && steps().all(|pair| pair[0] < pair[1] || is_start(pair[1]))
    }
}

/// Whether a row has the cells that the `filters` ask for, in any case.
pub(super) fn passes(row: &[&str], filters: &[(usize, String)]) -> bool {
    filters.iter().all(|(column, value)| {
        row.get(*column).is_some_and(|cell| cell.to_lowercase() == *value)
    })
}

/// Whether a cell names one of the usual dice, as `d20` does.
fn is_kind_of_die(cell: &str) -> bool {
    const SIDES: [&str; 7] = ["4", "6", "8", "10", "12", "20", "100"];
    cell.strip_prefix(['d', 'D']).is_some_and(|sides| SIDES.contains(&sides))
}
