//! Holds the cells of a sheet that have a value, however far apart they lie.

use calamine::{Data, Dimensions};

use super::{Outcome, Row, within};
use crate::files::limits;

/// The number that stores the first day after the year 9999.
const END_OF_DATES: f64 = 2_958_466.0;

/// A row and a column, from 0.
pub(super) type Place = (u32, u32);

/// The cells with a value. Of two in one place, the later holds.
#[derive(Default)]
pub(super) struct Grid {
    /// Each cell's place, and where its text starts and ends.
    cells: Vec<(Place, u32, u32)>,
    text: String,
    /// The bytes of text, with those of every copy of a cell.
    bytes: u64,
}

impl Grid {
    /// Puts a `text` at a `place`, and below it for so many `rows` in all.
    pub fn put(&mut self, place: Place, rows: u32, text: &str) -> Outcome<()> {
        // Blank text is counted too, since trimming it takes time.
        self.count(0, text.len() as u64)?;
        let text = text.trim();
        if !text.is_empty() {
            let start = self.text.len() as u32;
            self.text.push_str(text);
            let cell = (place, start, self.text.len() as u32);
            self.count(1, 0)?;
            self.cells.push(cell);
            self.copy_down(cell, rows.saturating_sub(1))?;
        }
        Ok(())
    }

    /// Puts a `value` at a `place`. A date is not the number that stores it.
    pub fn put_value(&mut self, place: Place, value: &Data) -> Outcome<()> {
        let text = match value {
            Data::String(text) => return self.put(place, 1, text),
            Data::Error(error) => error_text(&error.to_string()).to_owned(),
            Data::DateTime(date) if date.as_f64().abs() < END_OF_DATES => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            Data::DateTime(_) => "#NUM!".to_owned(),
            _ => value.to_string(),
        };
        self.put(place, 1, &text)
    }

    /// Makes the first cell of each of the `merged` areas hold for its rows.
    pub fn merge(&mut self, merged: &[Dimensions]) -> Outcome<()> {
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
            while let Some((at, start, end)) = cells.next_if(|c| c.0.0 == line)
            {
                if cells.peek().is_none_or(|next| next.0 != at) {
                    let text = &self.text[start as usize..end as usize];
                    row.push(at.1 as usize, text);
                }
            }
            Some(row)
        });
        rows.filter(|row| !row.is_empty())
    }

    /// Copies a `cell` into so many `rows` below it.
    fn copy_down(&mut self, cell: (Place, u32, u32), rows: u32) -> Outcome<()> {
        let ((top, column), start, end) = cell;
        self.count(rows.into(), u64::from(rows) * u64::from(end - start))?;
        let below = (1..=rows).map(|down| (top.saturating_add(down), column));
        self.cells.extend(below.map(|place| (place, start, end)));
        Ok(())
    }

    /// Refuses more `cells` or `bytes` than there is room for.
    fn count(&mut self, cells: u64, bytes: u64) -> Outcome<()> {
        self.bytes += bytes;
        let cells = cells + self.cells.len() as u64;
        within(cells, limits::SHEET_CELLS, "cells with a value")?;
        Ok(within(self.bytes, limits::SHEET_TEXT_BYTES, "bytes of text")?)
    }
}

/// An error's text, in the shape that tells it from a comment or a name.
pub(super) fn error_text(text: &str) -> &str {
    let has_shape = text.starts_with('#') && text.ends_with(['!', '?']);
    if has_shape || text == "#N/A" { text } else { "#ERROR!" }
}
