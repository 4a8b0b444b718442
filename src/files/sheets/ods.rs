//! Reads .ods as a stream, since calamine spells out every repeat at once.

use std::collections::HashSet;
use std::io::{BufReader, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::grid::error_text;
use super::{Grid, NO_VALUE, Outcome, no_sheet, suits, within};
use crate::files::limits;

/// The `wanted` sheet in a file's `content`.
pub(super) fn read(
    content: impl Read,
    wanted: Option<&str>,
) -> Outcome<(String, Grid)> {
    let mut xml =
        quick_xml::Reader::from_reader(BufReader::new(content).take(0));
    xml.config_mut().expand_empty_elements = true;
    let mut book = Book { wanted, ..Book::default() };
    let (mut buffer, mut pieces) = (Vec::new(), 0);
    loop {
        pieces += 1;
        within(pieces, limits::ODS_PIECES, "tags and texts when unpacked")?;
        let bytes = xml.buffer_position();
        within(bytes, limits::ODS_BYTES, "bytes when unpacked")?;
        buffer.clear();
        xml.get_mut().set_limit(limits::ODS_CELL_BYTES + 1);
        let event = xml.read_event_into(&mut buffer);
        let taken = limits::ODS_CELL_BYTES + 1 - xml.get_ref().limit();
        let longest = taken.max(book.cell.text.len() as u64);
        within(longest, limits::ODS_CELL_BYTES, "bytes in a cell")?;
        match event? {
            Event::Start(tag) => book.start(&tag)?,
            Event::End(_) if book.end()? => break,
            Event::Eof if book.open.is_empty() => {
                return Err(no_sheet(book.names.iter(), wanted));
            }
            Event::Eof => return Err("the sheet is cut short".into()),
            other => book.add_text(other)?,
        }
    }
    Ok((book.names.pop().unwrap_or_default(), book.grid))
}

/// What an open tag is to the reader.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Book,
    Sheet,
    Group,
    Row,
    Cell,
    Text,
    Ignored,
}

/// What is known of a file so far.
#[derive(Default)]
struct Book<'a> {
    wanted: Option<&'a str>,
    open: Vec<Within>,
    /// The name of the latest style, and those of the ones that hide a sheet.
    style: String,
    hiding: HashSet<String>,
    names: Vec<String>,
    grid: Grid,
    row: u32,
    /// How many rows the open row stands for.
    rows: u32,
    column: u32,
    cell: Cell,
}

impl Book<'_> {
    fn start(&mut self, tag: &BytesStart) -> Outcome<()> {
        use Within::{Group, Ignored, Row, Sheet, Text};
        within(self.open.len() as u64, limits::ODS_DEPTH, "nested tags")?;
        let outer = self.open.last().copied().unwrap_or(Within::Book);
        let inner = match (outer, tag.local_name().as_ref()) {
            (Within::Book, name) => self.start_outside(name, tag)?,
            (Sheet | Group, "table-row") => {
                self.rows = count(&attribute(tag, "number-rows-repeated")?)?;
                self.column = 0;
                Row
            }
            (Sheet | Group, "shapes") => Ignored,
            (Sheet | Group, _) => Group,
            (Row, name @ ("table-cell" | "covered-table-cell")) => {
                self.cell = Cell::of(tag)?;
                self.cell.is_covered = name != "table-cell";
                Within::Cell
            }
            (Within::Cell, "p") | (Text, "line-break") => {
                self.cell.text.push('\n');
                Text
            }
            (Text, "s" | "tab") => {
                self.cell.text.push(' ');
                Text
            }
            (Text, name) if name != "annotation" => Text,
            _ => Ignored,
        };
        self.open.push(inner);
        Ok(())
    }

    /// Takes a `tag` that is in no sheet.
    fn start_outside(
        &mut self,
        name: &str,
        tag: &BytesStart,
    ) -> Outcome<Within> {
        if name == "style" {
            self.style = attribute(tag, "name")?;
        } else if name == "table-properties"
            && attribute(tag, "display")? == "false"
        {
            self.hiding.insert(std::mem::take(&mut self.style));
            within(self.hiding.len() as u64, limits::SHEETS, "sheets")?;
        } else if name == "table" {
            let name = attribute(tag, "name")?;
            let is_hidden =
                self.hiding.contains(&attribute(tag, "style-name")?);
            let is_chosen = suits(&name, !is_hidden, self.wanted);
            self.names.push(name);
            within(self.names.len() as u64, limits::SHEETS, "sheets")?;
            return Ok(if is_chosen { Within::Sheet } else { Within::Ignored });
        }
        Ok(Within::Book)
    }

    /// Adds to the open cell any text of its own that an `event` brings.
    fn add_text(&mut self, event: Event) -> Outcome<()> {
        let text = &mut self.cell.text;
        match event {
            _ if self.open.last() != Some(&Within::Text) => {}
            Event::Text(more) => text.push_str(&more),
            Event::CData(more) => text.push_str(&more),
            Event::GeneralRef(name) => {
                text.push_str(&unescape(&format!("&{};", &*name))?);
            }
            _ => {}
        }
        Ok(())
    }

    /// Closes a tag, and says whether that ends the chosen sheet.
    fn end(&mut self) -> Outcome<bool> {
        let closed = self.open.pop();
        if closed == Some(Within::Row) {
            self.row = self.row.saturating_add(self.rows);
        } else if closed == Some(Within::Cell) {
            let first = self.column;
            self.column = first.saturating_add(self.cell.columns);
            let text = self.cell.shown();
            if !text.is_empty() {
                if self.row == u32::MAX || self.column == u32::MAX {
                    return Err("a cell lies outside the sheet".into());
                }
                let rows = self.rows.saturating_add(self.cell.merged_rows - 1);
                for column in first..self.column {
                    self.grid.put((self.row, column), rows, text)?;
                }
            }
        }
        Ok(closed == Some(Within::Sheet))
    }
}

/// A cell, which may stand for several columns.
#[derive(Default)]
struct Cell {
    columns: u32,
    merged_rows: u32,
    value: Option<String>,
    /// The paragraphs, each after a line feed.
    text: String,
    has_formula: bool,
    is_error: bool,
    /// Whether a merged cell lies over it.
    is_covered: bool,
}

impl Cell {
    fn of(tag: &BytesStart) -> Outcome<Self> {
        let mut cell = Self { columns: 1, merged_rows: 1, ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let text = &*attribute.value;
            match attribute.key.local_name().as_ref() {
                "number-columns-repeated" => cell.columns = count(text)?,
                "number-rows-spanned" => cell.merged_rows = count(text)?,
                "formula" => cell.has_formula = true,
                "value-type" => cell.is_error |= text == "error",
                "value" if !text.is_empty() => cell.value = Some(plain(text)),
                "string-value" | "date-value" | "time-value"
                | "boolean-value" => {
                    cell.value = Some(unescape(text)?.into_owned());
                }
                _ => {}
            }
        }
        Ok(cell)
    }

    /// What the cell holds, as text.
    fn shown(&self) -> &str {
        let text = self.text.trim();
        // Older programs store 0 for an error, and tell it only by its text.
        let looks_wrong = text.starts_with("Err:") || error_text(text) == text;
        match &self.value {
            _ if self.is_covered => "",
            _ if self.is_error || self.has_formula && looks_wrong => {
                error_text(text)
            }
            Some(value) => value.trim(),
            None if self.has_formula && self.text.is_empty() => NO_VALUE,
            None => text,
        }
    }
}

/// A stored `number` as the other formats give it, so that `5.0` is `5`.
fn plain(number: &str) -> String {
    number.strip_suffix(".0").unwrap_or(number).to_owned()
}

/// The value of the attribute of a `tag` with this `name`, or else nothing.
fn attribute(tag: &BytesStart, name: &str) -> Outcome<String> {
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        if attribute.key.local_name().as_ref() == name {
            return Ok(unescape(&attribute.value)?.into_owned());
        }
    }
    Ok(String::new())
}

/// A number of rows or columns, which is 1 unless it is given.
fn count(text: &str) -> Outcome<u32> {
    Ok(if text.is_empty() { 1 } else { text.parse::<u32>()?.max(1) })
}
