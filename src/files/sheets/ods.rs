//! Reads .ods as a stream of XML. Calamine does not serve here: it knows
//! nothing of this format's merged cells, and expands every repeated row and
//! column in memory.

use std::collections::HashSet;
use std::io::{BufReader, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::cells::error_text;
use super::{NO_VALUE, Sheet, SheetResult, is_chosen, no_sheet, within};
use crate::files::limits;

/// Reads the `wanted` sheet in a file's `content.xml`.
pub(super) fn read(
    content: impl Read,
    wanted: Option<&str>,
) -> SheetResult<Sheet> {
    let content = BufReader::new(content.take(limits::ODS_BYTES + 1));
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let mut book = OdsReader { wanted, ..OdsReader::default() };
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer);
        let bytes = xml.buffer_position();
        within(bytes, limits::ODS_BYTES, "bytes when unpacked")?;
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
    book.sheet.name = book.names.pop().unwrap_or_default();
    Ok(book.sheet)
}

/// What an open tag means to the reader. A `Group` is any wrapper of rows.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Book,
    Sheet,
    Group,
    Row,
    Cell,
    Text,
    Ignored,
}

#[derive(Default)]
struct OdsReader<'a> {
    wanted: Option<&'a str>,
    open: Vec<Element>,
    /// The name of the latest style.
    style: String,
    /// The names of the styles that hide a sheet.
    hiding: HashSet<String>,
    names: Vec<String>,
    sheet: Sheet,
    row: u32,
    /// How many rows the open row stands for.
    rows: u32,
    column: u32,
    cell: OdsCell,
}

impl OdsReader<'_> {
    fn start(&mut self, tag: &BytesStart) -> SheetResult {
        use Element::{Group, Ignored, Row, Sheet, Text};
        let outer = self.open.last().copied().unwrap_or(Element::Book);
        let inner = match (outer, tag.local_name().as_ref()) {
            (Element::Book, name) => self.start_outside(name, tag)?,
            (Sheet | Group, "table-row") => {
                self.rows = count(&attribute(tag, "number-rows-repeated")?)?;
                self.column = 0;
                Row
            }
            (Sheet | Group, "shapes") => Ignored,
            (Sheet | Group, _) => Group,
            (Row, name @ ("table-cell" | "covered-table-cell")) => {
                self.cell = OdsCell::of(tag)?;
                self.cell.is_covered = name != "table-cell";
                Element::Cell
            }
            (Element::Cell, "p") | (Text, "line-break") => {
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

    /// Opens a `tag` outside any sheet: a style, or a sheet itself.
    fn start_outside(
        &mut self,
        name: &str,
        tag: &BytesStart,
    ) -> SheetResult<Element> {
        if name == "style" {
            self.style = attribute(tag, "name")?;
        } else if name == "table-properties"
            && attribute(tag, "display")? == "false"
        {
            self.hiding.insert(std::mem::take(&mut self.style));
        } else if name == "table" {
            let name = attribute(tag, "name")?;
            let is_hidden =
                self.hiding.contains(&attribute(tag, "style-name")?);
            let chosen = is_chosen(&name, !is_hidden, self.wanted);
            self.names.push(name);
            return Ok(if chosen { Element::Sheet } else { Element::Ignored });
        }
        Ok(Element::Book)
    }

    /// Adds the text of an `event` to the open cell, unless it is an
    /// annotation.
    fn add_text(&mut self, event: Event) -> SheetResult {
        let text = &mut self.cell.text;
        match event {
            _ if self.open.last() != Some(&Element::Text) => {}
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
    fn end(&mut self) -> SheetResult<bool> {
        let closed = self.open.pop();
        if closed == Some(Element::Row) {
            self.row = self.row.saturating_add(self.rows);
        } else if closed == Some(Element::Cell) {
            let first = self.column;
            self.column = first.saturating_add(self.cell.columns);
            let text = self.cell.shown();
            if !text.is_empty() {
                if self.row == u32::MAX {
                    return Err("a cell lies outside the sheet".into());
                }
                let rows = self.rows.saturating_add(self.cell.merged_rows - 1);
                for column in first..self.column {
                    self.sheet.put((self.row, column), rows, text)?;
                }
            }
        }
        Ok(closed == Some(Element::Sheet))
    }
}

/// A cell, which may be repeated over several columns.
#[derive(Default)]
struct OdsCell {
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

impl OdsCell {
    fn of(tag: &BytesStart) -> SheetResult<Self> {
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

    /// The cell's value as text.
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

/// The attribute of a `tag` with this `name`; empty if it is missing.
fn attribute(tag: &BytesStart, name: &str) -> SheetResult<String> {
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        if attribute.key.local_name().as_ref() == name {
            return Ok(unescape(&attribute.value)?.into_owned());
        }
    }
    Ok(String::new())
}

/// A number of rows or columns, which is 1 unless it is given.
fn count(text: &str) -> SheetResult<u32> {
    Ok(if text.is_empty() { 1 } else { text.parse::<u32>()?.max(1) })
}
