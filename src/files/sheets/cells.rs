//! Holds the cells of a sheet that have a value, however far apart they lie.

use calamine::{Data, Dimensions};

use super::{Row, SheetResult, within};
use crate::files::limits;

/// The number that stores the first day after the year 9999.
const END_OF_DATES: f64 = 2_958_466.0;

/// A row and a column, from 0.
type Address = (u32, u32);
/// A cell's address, and where its value starts and ends in the sheet's text.
type Cell = (Address, u32, u32);

/// A sheet's name and its cells with a value. Of two with one address, the
/// later wins.
#[derive(Default)]
pub(super) struct Sheet {
    pub name: String,
    cells: Vec<Cell>,
    text: String,
    /// The bytes of text, with those of every copy of a cell.
    bytes: u64,
}

impl Sheet {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Puts a `text` at an `address`, and repeats it below for `rows` in all.
    pub fn put(
        &mut self,
        address: Address,
        rows: u32,
        text: &str,
    ) -> SheetResult {
        // Blank text is counted too, since trimming it takes time.
        self.count(0, text.len() as u64)?;
        let text = text.trim();
        if !text.is_empty() {
            within(u64::from(address.1) + 1, limits::SHEET_COLUMNS, "columns")?;
            let start = self.text.len() as u32;
            self.text.push_str(text);
            let cell = (address, start, self.text.len() as u32);
            self.count(1, 0)?;
            self.cells.push(cell);
            self.copy_down(cell, rows.saturating_sub(1))?;
        }
        Ok(())
    }

    /// Puts a `value` as text, so that no date is taken for a number.
    pub fn put_value(&mut self, address: Address, value: &Data) -> SheetResult {
        let text = match value {
            Data::String(text) => return self.put(address, 1, text),
            Data::Error(error) => error_text(&error.to_string()).to_owned(),
            Data::DateTime(date) if date.as_f64().abs() < END_OF_DATES => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            Data::DateTime(_) => "#NUM!".to_owned(),
            _ => value.to_string(),
        };
        self.put(address, 1, &text)
    }

    /// Repeats the first cell of each `merged` area down the area's rows.
    pub fn merge(&mut self, merged: &[Dimensions]) -> SheetResult {
        self.cells.sort_by_key(|cell| cell.0);
        let sorted = self.cells.len();
        for Dimensions { start, end } in merged {
            let cells = &self.cells[..sorted];
            if let Ok(first) = cells.binary_search_by_key(start, |c| c.0) {
                self.copy_down(cells[first], end.0.saturating_sub(start.0))?;
            }
        }
        Ok(())
    }

    /// The rows that have a value, each made only when it is asked for.
    pub fn into_rows(mut self) -> impl Iterator<Item = Row> {
        self.cells.sort_by_key(|cell| cell.0);
        let mut cells = self.cells.into_iter().peekable();
        let rows = std::iter::from_fn(move || {
            let ((line, _), ..) = *cells.peek()?;
            let mut row = Row::new(u64::from(line) + 1);
            while let Some((address, start, end)) =
                cells.next_if(|c| c.0.0 == line)
            {
                if cells.peek().is_none_or(|next| next.0 != address) {
                    let text = &self.text[start as usize..end as usize];
                    row.push(address.1 as usize, text);
                }
            }
            Some(row)
        });
        rows.filter(|row| !row.is_empty())
    }

    fn copy_down(&mut self, cell: Cell, rows: u32) -> SheetResult {
        let ((top, column), start, end) = cell;
        self.count(rows.into(), u64::from(rows) * u64::from(end - start))?;
        let below = (1..=rows).map(|down| (top.saturating_add(down), column));
        self.cells.extend(below.map(|address| (address, start, end)));
        Ok(())
    }

    /// Refuses more `cells` or `bytes` than there is room for.
    fn count(&mut self, cells: u64, bytes: u64) -> SheetResult {
        self.bytes += bytes;
        let cells = cells + self.cells.len() as u64;
        within(cells, limits::SHEET_CELLS, "cells with a value")?;
        Ok(within(self.bytes, limits::SHEET_TEXT_BYTES, "bytes of text")?)
    }
}

/// An error's text, in a form such as `#REF!` that is no comment or name.
pub(super) fn error_text(text: &str) -> &str {
    let has_shape = text.starts_with('#') && text.ends_with(['!', '?']);
    if has_shape || text == "#N/A" { text } else { "#ERROR!" }
}
