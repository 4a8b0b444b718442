//! Tells from the top of a file which form its rolls are in.

use super::cells::{self, Separator};
use super::columns::Evidence;
use super::header::Header;
use super::lists::Lists;
use super::rows::{Rows, Table};
use super::source::Source;
use super::titles::Titles;
use super::{Expected, Selection, brackets};
use crate::dice::limits;
use crate::text::Result;
use crate::text::user_text::quoted;
use crate::text::words::commas;

/// A file's form, with the numbers in hand.
pub(super) struct Layout {
    /// The form in words.
    pub form: String,
    /// What may have been misread.
    pub notes: Vec<String>,
    /// Whether the numbers are faces, roll by roll, or else totals.
    pub faces: bool,
    pub is_tally: bool,
    pub numbers: Vec<i64>,
    /// The line of each number, where they were all read at once.
    pub lines: Vec<u64>,
    /// How to read on, if there is more.
    pub rows: Option<Rows>,
}

impl Layout {
    /// A layout with no numbers yet.
    pub fn new(form: &str, faces: bool) -> Self {
        Self {
            form: form.into(),
            notes: Vec::new(),
            faces,
            is_tally: false,
            numbers: Vec::new(),
            lines: Vec::new(),
            rows: None,
        }
    }
}

/// A look through the top of a file for its first rolls.
pub(super) struct Search<'a> {
    pub source: &'a mut Source,
    pub expected: &'a Expected,
    pub selection: &'a Selection,
}

impl Search<'_> {
    /// Reads up to the first rolls; `None` if there are none.
    pub fn layout(mut self) -> Result<Option<Layout>> {
        let mut titles = Titles::default();
        let mut line = String::new();
        let layout = loop {
            if !self.source.next_line(&mut line)? {
                break None;
            } else if let Some(list) = brackets::list_in(&line) {
                break self.bracketed(list)?;
            } else if self.is_data(&line) {
                if !self.selection.skip_bad {
                    titles.check(&line, self.source.name(), self.expected)?;
                }
                break self.headless(line)?;
            } else if let Some(header) = self.header(&line)? {
                break self.table(header)?;
            }
            titles.add(&line, self.source)?;
        };
        Ok(layout.map(|mut layout| {
            layout.form += &titles.in_words();
            layout.notes.extend(titles.warnings(self.source.name()));
            layout
        }))
    }

    /// Whether a line is mostly numbers, or has them in the chosen columns.
    /// pandas' header `0,1` is neither.
    fn is_data(&self, line: &str) -> bool {
        if cells::is_blank(line) {
            return false;
        }
        let numbers =
            cells::words(line).filter(|w| cells::is_number(w)).count();
        let is_pandas = cells::counts_from_zero(line)
            && (numbers <= self.expected.count() && !self.selection.tally
                || line.starts_with([',', ';', '\t']));
        let has_number = |column: &String| {
            let place =
                column.parse().ok().and_then(|n: usize| n.checked_sub(1));
            let cell =
                place.and_then(|n| Separator::of(line).cells(line).nth(n));
            cell.is_some_and(cells::is_number)
        };
        let chosen = &self.selection.columns;
        let has_chosen = !chosen.is_empty() && chosen.iter().all(has_number);
        !is_pandas && (has_chosen || 2 * numbers > cells::words(line).count())
    }

    /// The header that a line is, if any.
    fn header(&mut self, line: &str) -> Result<Option<Header>> {
        if cells::is_blank(line.trim_start_matches('#')) {
            return Ok(None);
        }
        let first = self.source.peek(1)?.pop();
        let first = first.filter(|first| brackets::list_in(first).is_none());
        Ok(first.and_then(|first| {
            Header::over(line, &first, self.expected, self.selection)
        }))
    }

    /// Lists in brackets, which start with this `list`.
    fn bracketed(&mut self, list: &str) -> Result<Option<Layout>> {
        if self.selection.chooses() {
            let cause = "a list in brackets has no columns to choose from. \
                         Read it as it is, or save it as CSV.";
            return Err(self.source.error(cause));
        }
        brackets::read(list, self.source)?
            .layout(self.expected, self.source.name())
    }

    /// Rows without a header, from the `first` on.
    fn headless(&mut self, first: String) -> Result<Option<Layout>> {
        let width = cells::words(&first).count();
        let count = self.expected.count();
        let is_roll = width == count
            && cells::words(&first)
                .all(|word| self.expected.is_face_cell(word));
        let may_have_strokes = width == 1 && first.contains('|');
        self.source.put_back(first);
        if self.selection.chooses() {
            let header = Header::blank(&self.source.sample()?);
            return self.table(header);
        } else if may_have_strokes && self.has_strokes()? {
            let selection =
                &Selection { tally: true, ..self.selection.clone() };
            let header = Header::blank(&self.source.sample()?);
            return Search {
                source: self.source,
                expected: self.expected,
                selection,
            }
            .table(header);
        } else if !is_roll && width > 1 {
            let lists = Lists::of_rows(self.source, 0)?;
            return lists.layout(self.expected, self.source.name());
        }
        let faces = is_roll || count == 1;
        let form = if faces { "one roll a row" } else { "one total a row" };
        Ok(Some(Layout {
            rows: Some(Rows::Bare(width)),
            ..Layout::new(form, faces)
        }))
    }

    /// Whether the coming rows are counted in strokes, as in `3 ||||`.
    fn has_strokes(&mut self) -> Result<bool> {
        let is_counted = |row: &String| {
            row.contains("||") && cells::before_strokes(row).is_some()
        };
        Ok(self.source.sample()?.iter().any(is_counted))
    }

    /// Refuses a table of too many columns.
    fn check_width(&self, width: usize) -> Result<()> {
        if width <= limits::COLUMNS {
            return Ok(());
        }
        Err(self.source.error(format!(
            "this table is past the limit of {} columns. Write one roll a row.",
            commas(limits::COLUMNS)
        )))
    }

    /// The rows under a header.
    fn table(&mut self, header: Header) -> Result<Option<Layout>> {
        let sample = self.source.sample()?;
        let width = header.names.len();
        let is_pandas_matrix = self.expected.count() == 2
            && sample.len() == 2
            && width > 1 + 2
            && header.names[0].is_empty()
            && cells::counts_from_zero(&header.text);
        if is_pandas_matrix && !self.selection.chooses() {
            let lists = Lists::of_rows(self.source, 1)?;
            return lists.layout(self.expected, self.source.name());
        }
        self.check_width(width)?;
        let split = |row| header.separator.cells(row).take(width).collect();
        let evidence = Evidence {
            header: &header,
            rows: sample.iter().map(|row| split(row.as_str())).collect(),
            expected: self.expected,
            selection: self.selection,
        };
        let columns = evidence.choose();
        let columns = columns
            .map_err(|e| e.located(self.source.name(), self.source.number()))?;
        let faces = columns.roll.len() == self.expected.count();
        let mut form = match (columns.count, &columns.roll[..]) {
            (Some(count), _) => {
                format!("a tally, with the counts in {}", header.label(count))
            }
            (None, &[only]) => {
                format!("one roll a row, in {}", header.label(only))
            }
            _ => "one roll a row".to_owned(),
        };
        if columns.roll.len() > 1 && !header.text.is_empty() {
            form += &format!(", under the header {}", quoted(&header.text));
        }
        let is_tally = columns.count.is_some();
        let table = Table::new(header, columns, &sample[0]);
        let rows = Some(Rows::Table(Box::new(table)));
        Ok(Some(Layout { is_tally, rows, ..Layout::new(&form, faces) }))
    }
}
