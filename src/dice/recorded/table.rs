//! Any file of rolls as a table: the cells that hold the rolls, and the rows
//! that are meant.

use super::columns::{ColumnChooser, RollCells};
use super::grid::{Content, Rows};
use super::header::{TableHead, is_comment};
use super::left_out::LeftOut;
use super::lists::{self, NumberLists};
use super::names::{Role, key, sums_up};
use super::{CellLayout, Request, cells};
use crate::dice::limits;
use crate::files::{Row, cleaned};
use crate::text::{Diagnostic, Result, commas, quoted};

/// The rows of a file, and how to read them.
pub(super) struct RollTable {
    pub request: Request,
    /// Where in the file the rolls are, in words.
    pub origin: String,
    pub head: TableHead,
    pub cells: RollCells,
    /// The numbers in each roll.
    pub roll_length: usize,
    /// The column whose cells sort the rolls into groups.
    pub group: Option<usize>,
    /// A column of totals to check the faces against.
    pub totals: Option<usize>,
    pub left_out: LeftOut,
    rows: Rows,
    /// Columns, each with the cell in lower case that a row must have there.
    filters: Vec<(usize, String)>,
    /// Whether the first column has numbers, so that a word there cannot be a
    /// person's name, and may label a row of totals.
    is_numbered: bool,
    /// The columns that name kinds of dice, such as `d20`, each with the first
    /// kind that was met there.
    kinds: Vec<(usize, Option<String>)>,
}

impl RollTable {
    /// Reads the first rows of a file, and decides how to read the rest.
    pub fn open(content: Content, request: Request) -> Result<Self> {
        let file = &request.file;
        let (layout, mut rows) = match content {
            Content::Sheet(rows) => (CellLayout::Sheet, rows),
            Content::Text(lines) => match lists::start(&lines.head) {
                Some(titles) if !request.selection.needs_columns() => {
                    let lists =
                        NumberLists::read(&mut lines.whole(), titles, file)?;
                    return Self::of_lists(lists, request);
                }
                _ => lines.into_rows(file),
            },
        };
        let head = TableHead::of(first_rows(&mut rows)?, layout, &request)?;
        if let Some(lists) = NumberLists::along_rows(&head, &request)? {
            return Self::of_lists(lists, request);
        }
        let mut table = Self::new(head, rows, request);
        if let Err(error) = table.choose_columns() {
            return Err(error.located(&table.request.file, Diagnostic::NO_LINE));
        }
        let body = std::mem::take(&mut table.head.body);
        table.rows = Box::new(body.into_iter().map(Ok).chain(table.rows));
        Ok(table)
    }

    fn new(head: TableHead, rows: Rows, request: Request) -> Self {
        let first = head.data_rows().next().map(|row| row.cell(0));
        Self {
            request,
            origin: String::new(),
            cells: RollCells::default(),
            roll_length: 1,
            group: None,
            totals: None,
            left_out: LeftOut { titles: head.titles, ..LeftOut::default() },
            rows,
            filters: Vec::new(),
            is_numbered: first.is_some_and(cells::is_number),
            kinds: Vec::new(),
            head,
        }
    }

    fn of_lists(mut lists: NumberLists, request: Request) -> Result<Self> {
        let (form, cells) = lists.interpret(&request)?;
        let roll_length = cells.columns.len();
        let width = roll_length + cells.counts.iter().len();
        let rows = lists.into_rows(width, &request.file)?;
        let origin = format!("{form} in {}", request.file);
        let table = Self::new(TableHead::default(), rows, request);
        Ok(Self { origin, roll_length, cells, ..table })
    }

    /// Finds the columns that the user means, and the cells of the rolls.
    fn choose_columns(&mut self) -> Result<()> {
        let Request { file, selection, .. } = &self.request;
        let head = &self.head;
        if head.width > limits::COLUMNS {
            return Err(Diagnostic::new(format!(
                "this table is past the limit of {} columns. Write one roll a \
                 row.",
                commas(limits::COLUMNS)
            )));
        }
        for (name, value) in &selection.filters {
            let value = cleaned(value).to_lowercase();
            self.filters.push((head.column(name)?, value));
        }
        let group = selection.group.as_ref();
        self.group = group.map(|name| head.column(name)).transpose()?;
        let labels = self.filters.iter().map(|&(column, _)| column);
        let labels = Vec::from_iter(labels.chain(self.group));
        let mut rows = Vec::from_iter(head.body.iter());
        rows.retain(|row| {
            !self.is_comment_or_header(row) && !self.is_summary(row)
        });
        if rows.iter().any(|row| self.passes_filters(row)) {
            rows.retain(|row| self.passes_filters(row));
        }
        let chooser = ColumnChooser::new(head, &rows, &labels, &self.request);
        self.cells = chooser.roll_cells()?;
        let is_total =
            |&column: &usize| Role::of(head.name(column)) == Role::Total;
        let totals = (0..head.names.len()).find(is_total);
        self.totals =
            totals.filter(|&column| self.cells.counts != Some(column));
        self.roll_length = self.numbers_in_a_roll(&rows);
        self.kinds = kinds_of_dice(head, &rows);
        self.origin = match head.width {
            1 if head.names.is_empty() => file.clone(),
            _ => format!("{} of {file}", self.cells.in_words(head)),
        };
        Ok(())
    }

    /// The numbers in each roll. A lone column of the first `rows` may hold
    /// all the faces, as in `5-1`.
    fn numbers_in_a_roll(&self, rows: &[&Row]) -> usize {
        let RollCells { columns, each, .. } = &self.cells;
        if columns.len() > 1 && !each {
            return columns.len();
        }
        let dice = self.request.expected.count();
        let is_read =
            |(column, _): &(usize, &str)| columns.binary_search(column).is_ok();
        let read = rows.iter().flat_map(|row| row.filled().filter(is_read));
        let has_faces = |&(column, cell): &(usize, &str)| {
            cells::faces(cell, dice).is_some()
                && !self.has_many_totals(column, cell)
        };
        let totals =
            read.clone().filter(|(_, cell)| cells::is_number(cell)).count();
        if read.filter(has_faces).count() > totals { dice } else { 1 }
    }

    /// Adds to `numbers` those in a `column` of a `row`, where a roll takes up
    /// so many `columns`.
    pub fn read_cell(
        &self,
        row: &Row,
        column: usize,
        columns: usize,
        numbers: &mut Vec<i64>,
    ) -> Result<(), String> {
        let cell = row.cell(column);
        let thousands = |mark| cells::in_thousands(cell, mark);
        if columns < self.roll_length && !cell.is_empty() {
            let faces = cells::faces(cell, self.roll_length);
            let cause = || format!("{} is not a roll's faces.", quoted(cell));
            numbers.extend(faces.ok_or_else(cause)?);
        } else if let Ok(number) = cell.parse() {
            numbers.push(number);
        } else if columns == 1 && self.has_many_totals(column, cell) {
            for total in cell.split_whitespace() {
                numbers.push(cells::number(total)?);
            }
        } else if let Some(total) = thousands(',').or(thousands('.'))
            && self.request.expected.is_total(total)
        {
            return Err(cells::may_be_thousands(cell));
        } else {
            numbers.push(cells::number(cell)?);
        }
        Ok(())
    }

    /// Whether a `cell` of a `column` holds several totals. A trace of craps
    /// puts all the rolls of a game in one cell.
    fn has_many_totals(&self, column: usize, cell: &str) -> bool {
        self.totals == Some(column) && cell.contains(' ')
    }

    /// The next row that may hold rolls. It counts those that it skips.
    pub fn next_row(&mut self) -> Result<Option<Row>> {
        while let Some(row) = self.rows.next().transpose()? {
            if self.is_comment_or_header(&row) {
                self.left_out.comments += 1;
            } else if !self.passes_filters(&row) {
                self.left_out.filtered += 1;
            } else if self.is_summary(&row) {
                self.left_out.add_summary(&row);
                self.is_numbered = true;
            } else {
                self.check_kind(&row)?;
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn is_comment_or_header(&self, row: &Row) -> bool {
        let names = &self.head.names;
        is_comment(row, self.head.layout)
            || row.width() == names.len()
                && row.filled().all(|(column, cell)| cell == names[column])
    }

    fn passes_filters(&self, row: &Row) -> bool {
        let mut filters = self.filters.iter();
        filters
            .all(|(column, value)| row.cell(*column).to_lowercase() == *value)
    }

    fn is_summary(&self, row: &Row) -> bool {
        sums_up(row.values().next().unwrap_or_default(), self.is_numbered)
    }

    /// Refuses a row that shows the file to mix these dice with another kind.
    fn check_kind(&mut self, row: &Row) -> Result<()> {
        let Some(dice) = self.request.expected.dice else { return Ok(()) };
        for (column, first) in &mut self.kinds {
            let cell = row.cell(*column);
            let Some(kind) = kind_of_dice(cell, dice.0) else { continue };
            let first = first.get_or_insert_with(|| cell.to_owned());
            if (kind == dice) != (kind_of_dice(first, dice.0) == Some(dice)) {
                let cause = format!(
                    "column {} has both {} and {}.",
                    self.head.label(*column),
                    quoted(first),
                    quoted(cell)
                );
                let refusal =
                    Diagnostic::at(&self.request.file, row.line, cause);
                return Err(refusal.about_setting("where"));
            }
        }
        Ok(())
    }
}

/// Takes enough of the first `rows` to show what the columns hold.
fn first_rows(rows: &mut Rows) -> Result<Vec<Row>> {
    /// Enough to tell a table from a list and from a matrix, however wide.
    const FEWEST_ROWS: usize = 5;
    let mut first = Vec::new();
    let mut cells = 0;
    while first.len() < limits::SAMPLE_ROWS
        && (cells < limits::LIST_ROLLS || first.len() < FEWEST_ROWS)
        && let Some(row) = rows.next().transpose()?
    {
        cells += row.values().count();
        first.push(row);
    }
    Ok(first)
}

/// The columns of the first `rows` that say which dice were rolled.
fn kinds_of_dice(
    head: &TableHead,
    rows: &[&Row],
) -> Vec<(usize, Option<String>)> {
    let mut has_kinds = vec![None; head.width];
    for (column, cell) in rows.iter().flat_map(|row| row.filled()) {
        if let Some(so_far) = has_kinds.get_mut(column) {
            let is_kind =
                cell.contains(['d', 'D']) && kind_of_dice(cell, 1).is_some();
            *so_far = Some(so_far.unwrap_or(true) && is_kind);
        }
    }
    let names_kinds = |&column: &usize| {
        has_kinds[column] == Some(true) || key(head.name(column)) == "sides"
    };
    (0..head.width).filter(names_kinds).map(|column| (column, None)).collect()
}

/// The number of dice and their sides in a cell such as `2d6`, `d20` or `20`,
/// if they are usual dice. Where no number is written, it is `count`.
fn kind_of_dice(cell: &str, count: usize) -> Option<(usize, u32)> {
    const USUAL_SIDES: [u32; 7] = [4, 6, 8, 10, 12, 20, 100];
    let (dice, sides) = cell.split_once(['d', 'D']).unwrap_or(("", cell));
    let dice = if dice.is_empty() { count } else { dice.parse().ok()? };
    let sides = sides.parse().ok().filter(|s| USUAL_SIDES.contains(s))?;
    Some((dice, sides))
}
