//! The second step: the first rows of a grid become titles, a header and a
//! body. The header is the row of text above the numbers.

use super::names::{Role, key};
use super::{CellLayout, ExpectedDice, Request, Selection, cells};
use crate::files::Row;
use crate::files::text::FENCE;
use crate::text::{
    Diagnostic, Help, Result, clipped, joined, printable, quoted,
};

/// This many numbers in order are taken to be no coincidence.
pub(super) const ORDERED_RUN: usize = 4;

/// The first rows of a table, split into titles, header and body.
#[derive(Default)]
pub(super) struct TableHead {
    pub layout: CellLayout,
    /// How many rows of text stand above the header, or above the body.
    pub titles: u64,
    /// The header's cells. There are none without a header.
    pub names: Vec<String>,
    pub body: Vec<Row>,
    pub width: usize,
}

impl TableHead {
    /// Splits the first `rows` of a file. Refuses one with no whole numbers,
    /// or whose first row may be a header or rolls.
    pub fn of(
        mut rows: Vec<Row>,
        layout: CellLayout,
        request: &Request,
    ) -> Result<Self> {
        let finder = HeaderFinder::new(&rows, layout, request);
        let Some(start) = finder.first_numbers(&rows) else {
            return Err(no_numbers(&rows, layout, &request.file));
        };
        let mut header = finder.header(&rows[..start], &rows[start]);
        if header.is_none() && rows.len() > start + 1 {
            let is_header = finder.numbers_the_columns(&rows[start..])?;
            header = is_header.then_some(start);
        }
        let mut body = rows.split_off(header.unwrap_or(start));
        let mut names = Vec::new();
        if header.is_some() {
            names.extend(finder.names(&body.remove(0)).map(String::from));
        }
        body.retain(|row| !is_rule(row));
        let data =
            Vec::from_iter(body.iter().filter(|r| !is_comment(r, layout)));
        // pandas and R print a label before each row, under no name.
        if !names.is_empty() && has_labels(&data, names.len()) {
            names.insert(0, String::new());
        }
        let lengths = data.iter().map(|row| row.length);
        let width = match layout {
            CellLayout::Sheet => lengths.max().unwrap_or(0),
            _ => commonest(lengths),
        };
        let width = width.max(names.len());
        Ok(Self { layout, titles: rows.len() as u64, names, body, width })
    }

    pub fn data_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.body.iter().filter(|row| !is_comment(row, self.layout))
    }

    /// A column's name, which is empty if it has none.
    pub fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    /// The columns with this `name`, ignoring case and punctuation.
    pub fn named(&self, name: &str) -> Vec<usize> {
        let wanted = key(name);
        let is_wanted = |&column: &usize| match wanted.as_str() {
            "" => !name.is_empty() && self.name(column) == name,
            wanted => key(self.name(column)) == wanted,
        };
        (0..self.names.len()).filter(is_wanted).collect()
    }

    /// The column that the user means by a `name` or a number.
    pub fn column(&self, name: &str) -> Result<usize> {
        let (number, named) = (name.trim().parse().ok(), self.named(name));
        let name = quoted(name);
        let cause = match (number, &named[..]) {
            (Some(number), _) if (1..=self.width).contains(&number) => {
                return Ok(number - 1);
            }
            (_, &[only]) => return Ok(only),
            (_, []) => format!("there is no column {name}."),
            _ => format!("two columns are called {name}. Give a number."),
        };
        Err(Diagnostic::new(cause).with_excerpt(self.excerpt()))
    }

    /// A column as a message names it: ``2 (`roll`)``.
    pub fn label(&self, column: usize) -> String {
        match self.name(column) {
            "" => (column + 1).to_string(),
            name => format!("{} ({})", column + 1, quoted(name)),
        }
    }

    /// A refusal that shows the table, so that the user can say what to read.
    pub fn refusal(&self, cause: &str) -> Diagnostic {
        let refusal = Diagnostic::new(cause).with_help(Help::ChoosingColumns);
        refusal.with_excerpt(self.excerpt())
    }

    /// The header and the first rows, under numbered columns.
    fn excerpt(&self) -> String {
        const ROWS: usize = 4;
        const COLUMNS: usize = 12;
        const CELL: usize = 12;
        let shown = || 0..self.width.min(COLUMNS);
        let cells = |cell: &dyn Fn(usize) -> String| {
            let clip = |column| clipped(&printable(&cell(column)), CELL);
            Vec::from_iter(shown().map(clip))
        };
        let mut lines = vec![cells(&|column| format!("[{}]", column + 1))];
        if !self.names.is_empty() {
            lines.push(cells(&|column| self.name(column).into()));
        }
        let rows = self.data_rows().take(ROWS);
        lines.extend(rows.map(|row| cells(&|column| row.cell(column).into())));
        let widths = Vec::from_iter(shown().map(|column| {
            let lengths = lines.iter().map(|line| line[column].chars().count());
            lengths.max().unwrap_or(0)
        }));
        let more = if self.width > COLUMNS { "  …" } else { "" };
        let line = |cells: &Vec<String>| {
            let cells = cells.iter().zip(&widths);
            let padded = cells.map(|(cell, &width)| format!("  {cell:width$}"));
            (String::from_iter(padded) + more).trim_end().to_owned()
        };
        joined(lines.iter().map(line), "\n")
    }
}

/// Finds the header, from where the rows have their numbers.
struct HeaderFinder<'a> {
    file: &'a str,
    expected: &'a ExpectedDice,
    selection: &'a Selection,
    layout: CellLayout,
    /// The width of most rows that have numbers.
    width: usize,
    /// Whether each column has numbers in at least half of those rows.
    is_numeric: Vec<bool>,
}

impl<'a> HeaderFinder<'a> {
    fn new(rows: &[Row], layout: CellLayout, request: &'a Request) -> Self {
        let Request { file, expected, selection } = request;
        let mut widths = Vec::new();
        let mut figures = Vec::new();
        for row in rows.iter().filter(|row| !is_comment(row, layout)) {
            let found =
                row.filled().filter(|(_, cell)| expected.is_figure(cell));
            let columns = Vec::from_iter(found.map(|(column, _)| column));
            let Some(&last) = columns.last() else { continue };
            widths.push(row.width());
            figures.resize(figures.len().max(last + 1), 0);
            columns.into_iter().for_each(|column| figures[column] += 1);
        }
        // In a table whose rows each fill another column, all columns count.
        let most = figures.iter().copied().max().unwrap_or(0);
        let is_numeric =
            figures.iter().map(|&found| 2 * found >= most).collect();
        let width = commonest(widths.into_iter());
        Self { file, expected, selection, layout, width, is_numeric }
    }

    /// The index of the first row of numbers, below any `Rolls:,120` that
    /// stands above a header of known names.
    fn first_numbers(&self, rows: &[Row]) -> Option<usize> {
        let text = rows.iter().take_while(|row| !cells::is_number(row.cell(0)));
        let header = text.take(rows.len() / 2).position(|r| self.is_known(r));
        (header.unwrap_or(0)..rows.len())
            .find(|&index| self.has_numbers(&rows[index]))
    }

    /// Whether a row has a number where most rows have one, and is not a
    /// sentence. A mistyped number such as `4?` counts.
    fn has_numbers(&self, row: &Row) -> bool {
        let is_sentence = self.layout == CellLayout::Spaced
            && row.width() != self.width
            && self.is_numeric.first() == Some(&true)
            && !self.expected.is_figure(row.cell(0));
        let is_number = |(column, cell): (usize, &str)| {
            self.is_numeric.get(column) == Some(&true)
                && (self.expected.is_figure(cell)
                    || row.width() == 1 && self.is_slip(cell))
        };
        !is_comment(row, self.layout)
            && !is_sentence
            && row.filled().any(is_number)
    }

    /// Whether a lone `cell` is a mistyped roll, and not a title such as `2d6`
    /// or `20 rolls`.
    fn is_slip(&self, cell: &str) -> bool {
        let rest = cell.trim_start_matches(|c: char| c.is_ascii_digit());
        let roll = cells::whole(&cell[..cell.len() - rest.len()]);
        let rest = rest.to_lowercase();
        let units = ["d", " d", " roll", " throw"];
        roll.is_some_and(|roll| self.expected.is_total(roll))
            && rest.split_whitespace().count() == 1
            && !units.iter().any(|unit| rest.starts_with(unit))
    }

    /// Whether the first of some `rows` only numbers the columns, as pandas'
    /// `0,1,2` and `student,1,2,3` do. Refuses a long one that could as well be
    /// rolls.
    fn numbers_the_columns(&self, rows: &[Row]) -> Result<bool> {
        let row = &rows[0];
        let label = Some(row.cell(0)).filter(|cell| !cells::is_number(cell));
        let numbers = row.values().filter_map(cells::whole);
        let (first, count) = (numbers.clone().next(), numbers.clone().count());
        let Some(first @ (0 | 1)) = first else { return Ok(false) };
        if !numbers.clone().eq(first..first + count as i64) {
            return Ok(false);
        }
        let can_show =
            |n| self.expected.is_total(n) || self.expected.is_face(n);
        let could_be_rolls =
            self.selection.tally || numbers.clone().all(can_show);
        let is_long = count >= ORDERED_RUN;
        let is_header = match label {
            Some("") if first == 0 || is_long => {
                row.cell(1) == first.to_string()
            }
            Some(name) if self.is_known_name(name) => {
                count > 1 && name != rows[1].cell(0)
            }
            _ if first == 0 => !could_be_rolls && label.is_none() || is_long,
            _ => !could_be_rolls && is_long,
        };
        if !is_header && is_long {
            let cause = "this row may number the columns, or be rolls. If it \
                numbers them, delete it. Otherwise put a header of words \
                above it.";
            return Err(Diagnostic::at(self.file, row.line, cause));
        }
        Ok(is_header)
    }

    /// The names in a header, without the `#` that NumPy puts before them.
    fn names<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r str> + Clone {
        let is_marked = self.layout == CellLayout::Spaced && row.cell(0) == "#";
        (usize::from(is_marked)..row.width()).map(|column| row.cell(column))
    }

    /// Whether a name has a meaning, or is one that the user asked for.
    fn is_known_name(&self, name: &str) -> bool {
        let is_asked = |asked: &String| key(asked) == key(name);
        !name.is_empty()
            && (Role::of(name) != Role::Unknown
                || self.selection.names().any(is_asked))
    }

    /// Whether a row has no number, and a known name. A comment is a header
    /// only if all of its names are known.
    fn is_known(&self, row: &Row) -> bool {
        let is_known = |name| self.is_known_name(name);
        (row.width() > 1 || self.width <= 1)
            && !row.values().any(cells::is_number)
            && if is_comment(row, self.layout) {
                self.names(row).all(is_known)
            } else {
                row.values().any(is_known)
            }
    }

    /// The index of the header among the rows `above` the `first` numbers: the
    /// last with a known name, or else the last of all.
    fn header(&self, above: &[Row], first: &Row) -> Option<usize> {
        let is_text =
            |row: &Row| !is_comment(row, self.layout) && !is_rule(row);
        let fits = |row: &Row| self.fits(row, first);
        let known = above.iter().rposition(|r| self.is_known(r) && fits(r));
        let last = above.iter().rposition(is_text);
        known.or(last.filter(|&index| fits(&above[index])))
    }

    /// Whether a row of text could be the header above the `first` row of
    /// numbers. Words between spaces are a title if they stand over plain
    /// faces.
    fn fits(&self, row: &Row, first: &Row) -> bool {
        if self.layout != CellLayout::Spaced {
            return row.width() > 1 || self.is_numeric.len() <= 1;
        }
        let is_face = |cell| {
            cells::whole(cell).is_some_and(|face| self.expected.is_face(face))
        };
        let is_roll = first.width() == self.expected.count()
            && first.values().all(is_face);
        let is_plain =
            self.names(row).all(|name| Role::of(name) != Role::Unknown);
        let unnamed = self.width.checked_sub(self.names(row).count());
        let is_labelled = matches!(cells::whole(first.cell(0)), Some(0 | 1));
        (unnamed == Some(0) || unnamed == Some(1) && is_labelled)
            && (is_plain || !is_roll || self.selection.needs_columns())
    }
}

/// Whether a row is a comment, or the fence of a Markdown block. The heading
/// `#`, a label such as `#2` and a spreadsheet's error begin no comment.
pub(super) fn is_comment(row: &Row, layout: CellLayout) -> bool {
    let first = row.cell(0);
    let Some(rest) = first.strip_prefix('#') else {
        return first.starts_with(FENCE);
    };
    let has_numbers = row.values().any(cells::is_number);
    let is_cell = match layout {
        CellLayout::Spaced => cells::is_number(rest) && has_numbers,
        _ if rest.is_empty() => row.width() > 1,
        _ => !rest.starts_with([' ', '#']) && has_numbers,
    };
    !is_cell && !cells::is_error(first)
}

/// Whether a row is the line of dashes under a Markdown table's header.
fn is_rule(row: &Row) -> bool {
    row.values().all(|cell| cell.chars().all(|c| "-: +".contains(c)))
        && row.values().any(|cell| cell.contains("--"))
}

/// Whether `rows` begin with row numbers that the header has no name for.
fn has_labels(rows: &[&Row], names: usize) -> bool {
    let labels = rows.iter().map(|row| cells::whole(row.cell(0)));
    labels.is_sorted_by(|a, b| a.is_some() && a < b)
        && rows.iter().all(|row| row.width() == names + 1)
}

/// The commonest of some `widths`; of several, the greatest.
fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let mut widths = Vec::from_iter(widths);
    widths.sort_unstable();
    let runs = widths.chunk_by(usize::eq);
    runs.max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// The error for a `file` with no whole number, saying what it has instead.
fn no_numbers(rows: &[Row], layout: CellLayout, file: &str) -> Diagnostic {
    let rows = rows.iter().rev().filter(|row| !is_comment(row, layout));
    let values = rows.flat_map(Row::values);
    let found =
        values.clone().find_map(|cell| Some((cells::kind(cell)?, cell)));
    let holds = match (found, values.clone().next()) {
        (Some((kind, cell)), _) => {
            format!("{kind}, such as {}, but no whole numbers", quoted(cell))
        }
        (None, Some(cell)) => {
            format!("no rolls, only text such as {}", quoted(cell))
        }
        (None, None) => "no rolls".into(),
    };
    let refusal = Diagnostic::new(format!("{file} holds {holds}."));
    match layout {
        CellLayout::Sheet => refusal.about_setting("sheet"),
        _ => refusal.with_hint("Write one roll a row, as in 5,1."),
    }
}
