//! Tells from the top of a file which form its rolls are in.

use super::Expected;
use super::brackets::{self, Lists};
use super::cells;
use super::header::{self, Header};
use super::titles::Titles;
use crate::dice::limits;
use crate::files::text::Lines;
use crate::text::user_text::quoted;
use crate::text::words::counted;
use crate::text::{Diagnostic, Result};

/// A file's form, with the numbers that have been read ahead.
pub(super) struct Layout {
    /// The form in words.
    pub form: String,
    /// What may have been misread.
    pub notes: Vec<String>,
    /// Whether the numbers are faces, roll by roll, or else totals.
    pub faces: bool,
    pub numbers: Vec<i64>,
    /// The line of each number, where they were all read at once.
    pub lines: Vec<u64>,
    /// How to read on, if there is more.
    pub rows: Option<Rows>,
}

/// A file with one roll a row.
pub(super) struct Rows {
    header: Option<Header>,
    width: usize,
    line: String,
}

impl Rows {
    /// Adds the numbers of the next row to `numbers`. False at the end.
    pub fn read(
        &mut self,
        lines: &mut Lines,
        numbers: &mut Vec<i64>,
    ) -> Result<bool> {
        let Self { header, width, line } = self;
        if !next_row(lines, line)? {
            return Ok(false);
        }
        let read = match header {
            Some(header) if header.text == *line => Ok(()),
            Some(header) => header.read(line, numbers),
            None => {
                read_row(line, numbers).and_then(|()| match numbers.len() {
                    found if found == *width => Ok(()),
                    found => Err(uneven(found, *width)),
                })
            }
        };
        read.map_err(|cause| {
            Diagnostic::at(lines.name(), lines.number(), cause)
        })?;
        Ok(true)
    }
}

impl Layout {
    /// Reads up to the first rolls; `None` if there are none.
    pub fn find(
        lines: &mut Lines,
        expected: &Expected,
    ) -> Result<Option<Self>> {
        let (mut line, mut titles) = (String::new(), Titles::default());
        let mut continues = next_line(lines, &mut line)?;
        while continues {
            let (here, text) = (lines.number(), std::mem::take(&mut line));
            let file = lines.name().to_owned();
            let layout = if let Some(list) = brackets::list_in(&text) {
                let lists =
                    Self::of_lists(brackets::read(list, lines)?, expected);
                lists.map_err(|(line, cause)| {
                    Diagnostic::at(&file, line, cause)
                })?
            } else if !cells::is_blank(&text) && is_data(&text, expected) {
                titles.check(&text, &file, expected)?;
                Some(Self::of_rows(text, &mut titles, lines, expected)?)
            } else {
                continues = next_line(lines, &mut line)?;
                let header = Header::named(&text, expected);
                let mut header =
                    header.map_err(|c| Diagnostic::at(&file, here, c))?;
                if header.is_some() && cells::is_blank(&line) {
                    continues = next_row(lines, &mut line)?;
                }
                let heads =
                    |h: &mut Header| continues && h.heads(&line, expected);
                let Some(header) = header.take_if(heads) else {
                    titles.add(here, &text, lines)?;
                    continue;
                };
                Some(Self::under(header, line, lines)?)
            };
            return Ok(layout.map(|layout| layout.below(&titles, &file)));
        }
        Ok(None)
    }

    /// The same layout, with a word on the titles that were skipped.
    fn below(mut self, titles: &Titles, file: &str) -> Self {
        self.form += &titles.in_words();
        self.notes.extend(titles.warnings(file));
        self
    }

    /// A layout with nothing more to read or to remark on.
    fn new(form: &str, faces: bool, numbers: Vec<i64>) -> Self {
        let (notes, lines) = (Vec::new(), Vec::new());
        Self { form: form.into(), notes, faces, numbers, lines, rows: None }
    }

    /// Rows under a header, of which `first` is in hand.
    fn under(mut header: Header, first: String, lines: &Lines) -> Result<Self> {
        header.fit(&first);
        let mut numbers = Vec::new();
        let read = header.read(&first, &mut numbers);
        read.map_err(|cause| {
            Diagnostic::at(lines.name(), lines.number(), cause)
        })?;
        let what = if header.faces { "one roll a row" } else { "totals" };
        let form = format!("{what}, under the header {}", quoted(&header.text));
        let mut layout = Self::new(&form, header.faces, numbers);
        layout.notes.extend(header::is_tally(&header.text).then(|| {
            let file = lines.name();
            format!(
                "{file} looks like a tally, but its counts are ignored: each \
                 row is read as one roll."
            )
        }));
        layout.rows =
            Some(Rows { header: Some(header), width: 0, line: first });
        Ok(layout)
    }

    /// Bare numbers, of which the row `first` is in hand.
    fn of_rows(
        mut first: String,
        titles: &mut Titles,
        lines: &mut Lines,
        expected: &Expected,
    ) -> Result<Self> {
        let indexed = |(_, title): &(u64, String)| {
            Header::indexed(title, &first, expected)
        };
        if let Some(header) = titles.0.last().and_then(indexed) {
            titles.0.pop();
            return Self::under(header, first, lines);
        }
        let mut lists = Lists::default();
        add_row(&mut lists, &first, lines)?;
        let width = lists.numbers.len();
        let faces = width == expected.count()
            && lists.numbers.iter().all(|&number| expected.is_face(number));
        if faces || width == 1 {
            let faces = faces || expected.count() == 1;
            let form = if faces { "one roll a row" } else { "one total a row" };
            let rows = Some(Rows { header: None, width, line: first });
            return Ok(Self { rows, ..Self::new(form, faces, lists.numbers) });
        } else if titles.name_columns(width) {
            let cause = header::mismatch(width, expected);
            return Err(Diagnostic::at(lines.name(), lines.number(), cause));
        }
        // A third row is enough to rule out a list and a matrix.
        while lists.lengths.len() <= 2 && next_row(lines, &mut first)? {
            add_row(&mut lists, &first, lines)?;
        }
        let layout = Self::of_lists(lists, expected);
        let layout =
            layout.map_err(|(l, c)| Diagnostic::at(lines.name(), l, c))?;
        layout.ok_or_else(|| {
            Diagnostic::at(lines.name(), lines.number(), "no rolls")
        })
    }

    /// A list of totals, a matrix or a list of rolls. An error has its line.
    fn of_lists(
        lists: Lists,
        expected: &Expected,
    ) -> Result<Option<Self>, (u64, String)> {
        let Lists { mut numbers, mut lines, lengths, opener, nested } = lists;
        let Some(&width) = lengths.first() else { return Ok(None) };
        let count = expected.count();
        let one_roll = lengths == [count]
            && numbers.iter().all(|&number| expected.is_face(number));
        let is_matrix = count == 2
            && lengths.len() == 2
            && (width != 2 || nested && opener == Some('['));
        let is_list =
            lengths.len() == 1 && !one_roll || opener == Some('{') && !nested;
        let (form, faces) = if is_list {
            ("a list of totals", count == 1)
        } else if let Some(odd) = lengths.iter().position(|&n| n != width) {
            return Err((lines[odd * width], uneven(lengths[odd], width)));
        } else if is_matrix {
            (numbers, lines) = (by_column(&numbers), by_column(&lines));
            ("a 2×N matrix, with a row for each die", true)
        } else if width == count || width == 1 {
            ("a list of rolls", width == count)
        } else {
            return Err((lines[0], header::mismatch(width, expected)));
        };
        if numbers.len() / if faces { count } else { 1 } > limits::LIST_ROLLS {
            return Err((lines[0], header::too_long()));
        }
        Ok(Some(Self { lines, ..Self::new(form, faces, numbers) }))
    }
}

/// Reads a line, with any that a quoted cell runs on to. False at the end.
fn next_line(lines: &mut Lines, line: &mut String) -> Result<bool> {
    if !lines.read(line)? {
        return Ok(false);
    }
    cells::straighten(line);
    let (start, mut more) = (lines.number(), String::new());
    let mut open = !line.starts_with('#') && cells::ends_in_quotes(line);
    while open {
        let too_far = lines.number() - start >= limits::TITLE_LINES as u64
            || line.len() > limits::LIST_BYTES;
        if too_far || !lines.read(&mut more)? {
            return Err(Diagnostic::at(
                lines.name(),
                start,
                "a quote is never closed",
            ));
        }
        open ^= cells::ends_in_quotes(&more);
        line.extend([" ", &more]);
    }
    Ok(true)
}

/// Reads the next line that is not blank. False at the end.
fn next_row(lines: &mut Lines, line: &mut String) -> Result<bool> {
    while next_line(lines, line)? {
        if !cells::is_blank(line) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Reads a row that has no header into `numbers`.
fn read_row(line: &str, numbers: &mut Vec<i64>) -> Result<(), String> {
    cells::words(line).try_for_each(|word| header::push(word, numbers))
}

/// Adds a row as one more list, unless it has no numbers.
fn add_row(lists: &mut Lists, line: &str, lines: &Lines) -> Result<()> {
    let mut row = Vec::new();
    let read = read_row(line, &mut row);
    read.map_err(|cause| Diagnostic::at(lines.name(), lines.number(), cause))?;
    lists.lengths.extend((!row.is_empty()).then_some(row.len()));
    lists.numbers.extend(row);
    lists.lines.resize(lists.numbers.len(), lines.number());
    Ok(())
}

/// Whether most of a line is numbers, other than pandas' header `0,1`.
fn is_data(line: &str, expected: &Expected) -> bool {
    let numbers = cells::words(line).filter(|w| cells::is_number(w)).count();
    let counts_up = (cells::words(line).zip(0..))
        .all(|(word, place)| word.parse() == Ok(place));
    let is_pandas =
        counts_up && expected.count() > 0 && numbers <= expected.count();
    2 * numbers > cells::words(line).count() && !is_pandas
}

/// Why a row is the wrong length.
fn uneven(found: usize, width: usize) -> String {
    let found = counted(found as u64, "number");
    format!("this row has {found}, but the first has {width}. Make them match.")
}

/// Two rows of equal length, read down each column in turn.
fn by_column<T: Copy>(rows: &[T]) -> Vec<T> {
    let (first, second) = rows.split_at(rows.len() / 2);
    first.iter().zip(second).flat_map(|(&a, &b)| [a, b]).collect()
}
