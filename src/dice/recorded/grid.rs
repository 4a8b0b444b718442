//! The first step: a file's bytes become a grid of cells.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use super::cells::{self, is_number_or_faces};
use crate::dice::limits;
use crate::files::text::{Text, shown, unreadable};
use crate::files::{Row, cleaned, sheets};
use crate::text::{Diagnostic, Result, commas, quoted};

/// The error by which a reader says that it stopped waiting for input. The text
/// then ends with its last whole row.
pub(crate) const GAVE_UP: io::ErrorKind = io::ErrorKind::ConnectionAborted;

/// What may separate cells. The earlier wins a tie, since a comma may be a
/// decimal comma.
const SEPARATORS: [char; 4] = [';', '\t', '|', ','];
/// No text has this character, which gives it two uses. As the separator, it
/// makes each line one cell. And it is appended as a last line, which lands
/// inside a cell if a quote is never closed; the csv crate accepts that.
const NUL: char = '\0';

/// Rows as they are read. None is empty.
pub(super) type Rows = Box<dyn Iterator<Item = Result<Row>>>;

/// What separates the cells of a row.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum CellLayout {
    /// A spreadsheet, where a cell is never out of its column.
    #[default]
    Sheet,
    /// Commas or the like, where a stray one shifts the cells after it.
    Separated,
    /// Spaces, where a missing cell or one of two words shifts the rest.
    Spaced,
}

/// A file of recorded dice, before anything is known of its columns.
pub(crate) struct RollFile {
    pub(super) name: String,
    pub(super) content: Content,
}

pub(super) enum Content {
    Text(Lines),
    Sheet(Rows),
}

/// A text whose first lines, the `head`, have been read ahead.
pub(super) struct Lines {
    pub head: String,
    rest: BufReader<Text>,
}

impl RollFile {
    /// Opens a text file, or a `sheet` of a spreadsheet: by default the first
    /// that is visible.
    pub fn open(path: &Path, sheet: Option<&str>) -> Result<Self> {
        if sheets::is_spreadsheet(path) {
            let (sheet, rows) = sheets::open(path, sheet)?;
            let name = format!("sheet {} of {}", quoted(&sheet), shown(path));
            let content = Content::Sheet(Box::new(rows.map(Ok)));
            return Ok(Self { name, content });
        } else if sheet.is_some() {
            let cause = "it is no .xlsx, .xls or .ods, so it has no sheets.";
            return Err(unreadable(&shown(path), cause));
        }
        Self::of_text(Text::open(path)?)
    }

    pub fn of_text(text: Text) -> Result<Self> {
        let name = text.name.clone();
        let mut rest = BufReader::new(text);
        let mut head = String::new();
        for _ in 0..limits::SAMPLE_ROWS {
            let room = limits::LIST_BYTES.saturating_sub(head.len());
            match rest.by_ref().take(room as u64).read_line(&mut head) {
                Ok(1..) => {}
                Err(e) if e.kind() != GAVE_UP => {
                    return Err(unreadable(&name, e));
                }
                _ => break,
            }
        }
        Ok(Self { name, content: Content::Text(Lines { head, rest }) })
    }
}

impl Lines {
    pub fn whole(self) -> impl Read {
        Cursor::new(self.head).chain(self.rest)
    }

    /// The layout and the streamed rows of the file with this `name`.
    pub fn into_rows(self, name: &str) -> (CellLayout, Rows) {
        let name = name.to_owned();
        let separator = separator(&self.head);
        let text = self.whole().chain(Cursor::new(format!("\n{NUL}\n")));
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.take(0));
        let mut record = csv::StringRecord::new();
        let rows = std::iter::from_fn(move || {
            reader.get_mut().set_limit(limits::LIST_BYTES as u64);
            let read = reader.read_record(&mut record);
            match read.map_err(csv::Error::into_kind) {
                Ok(true) if record.as_slice().starts_with(NUL) => None,
                Ok(false) => None,
                Ok(true) => {
                    let is_cut = reader.get_ref().limit() == 0;
                    let next_line = reader.position().line();
                    Some(row(&record, separator, next_line, is_cut, &name))
                }
                Err(csv::ErrorKind::Io(e)) if e.kind() == GAVE_UP => None,
                Err(csv::ErrorKind::Io(e)) => Some(Err(unreadable(&name, e))),
                Err(_) => Some(Err(unreadable(&name, "it is not text."))),
            }
        });
        let rows = rows.filter(|row| !row.as_ref().is_ok_and(Row::is_empty));
        let layout = if separator == ' ' {
            CellLayout::Spaced
        } else {
            CellLayout::Separated
        };
        (layout, Box::new(rows))
    }
}

/// The separator that sets a number apart in at least half of the `head`'s
/// lines of numbers. Only a text that has none is split at its spaces.
fn separator(head: &str) -> char {
    let lines =
        head.lines().map(|line| without_comment(line).trim_matches(' '));
    let lines = Vec::from_iter(lines.filter(|line| !line.starts_with("# ")));
    let is_figure = |cell: &str| is_number_or_faces(&cleaned(cell));
    let lines_split_by = |mark: char| {
        // The comma in `6 1,400` marks thousands.
        let is_split = |line: &&&str| {
            line.contains(mark)
                && line.split(mark).any(is_figure)
                && !(mark == ',' && is_spaced_numbers(line))
        };
        lines.iter().filter(is_split).count()
    };
    let has_strokes = [" ||", "\t||", ",||", ";||"].map(|s| head.contains(s));
    let marks = SEPARATORS.into_iter().rev();
    let marks =
        marks.filter(|&mark| mark != '|' || !has_strokes.contains(&true));
    let counts = marks.map(|mark| (lines_split_by(mark), mark));
    let best = counts.max_by_key(|&(split, _)| split);
    let spaced = lines_split_by(' ');
    let alone = lines.iter().filter(|line| is_figure(line)).count();
    match best {
        Some((split @ 1.., mark)) if 2 * split >= spaced.max(alone) => mark,
        _ if matches!(lines[..], [line] if is_header(line)) => NUL,
        _ if spaced > alone || lines.iter().any(|l| is_spaced_numbers(l)) => {
            ' '
        }
        _ => NUL,
    }
}

/// Whether a line is cells of text, and has a number only to end a name, as in
/// `Die 1,Die 2`.
fn is_header(line: &str) -> bool {
    let numbers = line.split(' ').filter(|word| cells::is_number(word));
    line.contains(SEPARATORS) && numbers.count() == 1
}

/// Whether a line is several numbers or counts with only spaces between them.
fn is_spaced_numbers(line: &str) -> bool {
    let is_count =
        |word: &str| !word.ends_with(',') && cells::count(word).is_ok();
    line.contains(' ') && line.split(' ').all(is_count)
}

/// A text without the comment, if any, that follows a number in it.
fn without_comment(text: &str) -> &str {
    let ends_in_digit = |(before, _): &(&str, &str)| {
        before.trim_end().ends_with(|c: char| c.is_ascii_digit())
    };
    let split = text.split_once(" #").filter(ends_in_digit);
    split.map_or(text, |(before, _)| before)
}

/// Turns a `record` into a row, refusing an unclosed quote or a line that
/// `is_cut` by the limit. The reader is now at `next_line`.
fn row(
    record: &csv::StringRecord,
    separator: char,
    next_line: u64,
    is_cut: bool,
    name: &str,
) -> Result<Row> {
    let breaks =
        |text: &str| text.bytes().filter(|&b| b == b'\n').count() as u64;
    let is_open = record.as_slice().contains(NUL);
    let inner_breaks = breaks(record.as_slice());
    let start = next_line - inner_breaks - u64::from(!is_open && !is_cut);
    let mut line = start;
    for cell in record.iter().filter(|_| inner_breaks > 0) {
        let mut below =
            cell.lines().skip(1).flat_map(|text| text.split(separator));
        if cell.contains(NUL)
            || below.any(|cell| is_number_or_faces(&cleaned(cell)))
        {
            let cause =
                "a quote opens here and takes in the rows below. Close it.";
            return Err(Diagnostic::at(name, line, cause));
        }
        line += breaks(cell);
    }
    if is_cut {
        let limit = commas(limits::LIST_BYTES);
        let cause =
            format!("the line is past the limit of {limit} bytes. Split it.");
        return Err(Diagnostic::at(name, start, cause));
    }
    Ok(match separator {
        ' ' => row_of_words(record, start),
        _ => row_of_cells(record, start),
    })
}

/// The cells of a record, less any comment after a number.
fn row_of_cells(record: &csv::StringRecord, line: u64) -> Row {
    let mut row = Row::new(line);
    for (column, cell) in record.iter().enumerate() {
        if cell.contains('#')
            && let number = without_comment(cell)
            && number.len() < cell.len()
            && is_number_or_faces(number.trim())
        {
            row.push(column, number);
            break;
        }
        row.push(column, cell);
    }
    row
}

/// The words of a record, less any comment. `Die 1` and `|||| ||` are one each.
fn row_of_words(record: &csv::StringRecord, line: u64) -> Row {
    let words = record.iter().flat_map(|cell| cell.split('\t'));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let mut row = Row::new(line);
    while let Some(word) = words.next() {
        if word.starts_with('#') && !cells::is_error(word) && !row.is_empty() {
            break;
        }
        let goes_on = |next: &&str| {
            cells::is_strokes(word) && cells::is_strokes(next)
                || word.eq_ignore_ascii_case("die") && cells::is_number(next)
        };
        let mut cell = std::borrow::Cow::from(word);
        while let Some(next) = words.next_if(goes_on) {
            cell.to_mut().extend([" ", next]);
        }
        row.push(row.width(), &cell);
    }
    row
}
