//! Reads .xls. Calamine fills the whole rectangle of every sheet, so it is
//! handed a workbook with only one sheet's distinct values, packed together.

use std::collections::HashMap;
use std::io::{Cursor, Read, Write};
use std::ops::Range;

use calamine::{Data, Dimensions, Reader, Xls};
use cfb::CompoundFile;

use super::grid::Place;
use super::{Grid, NO_VALUE, Outcome, choose, within};
use crate::files::limits;

/// How an .xls file begins.
pub(super) const SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

// These are kinds of record, as [MS-XLS] numbers them.
const BEGIN: u16 = 0x809;
const END: u16 = 0x0A;
const CONTINUE: u16 = 0x3C;
const SHEET: u16 = 0x85;
const MERGED: u16 = 0xE5;
const FORMULA: u16 = 0x06;
const FORMULA_TEXT: u16 = 0x207;
const SHORT_NUMBER: u16 = 0x27E;
const SHORT_NUMBERS: u16 = 0xBD;
const SHARED_TEXT: u16 = 0xFD;
/// A number, a short one, two kinds of text, and a truth value or an error.
const VALUES: [u16; 5] = [0x203, SHORT_NUMBER, 0x204, 0xD6, 0x205];
/// The version, password, code page, epoch, formats, styles and shared text.
const SETTINGS: [u16; 7] = [BEGIN, 0x2F, 0x42, 0x22, 0x41E, 0xE0, 0xFC];

/// The `wanted` sheet of a file's `bytes`.
pub(super) fn read(
    bytes: &[u8],
    wanted: Option<&str>,
) -> Outcome<(String, Grid)> {
    let mut file = CompoundFile::open(Cursor::new(bytes))?;
    let name = if file.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    file.open_stream(name)?
        .take(bytes.len() as u64)
        .read_to_end(&mut stream)?;
    let (mut settings, mut sheets, mut keeps) = (Vec::new(), Vec::new(), false);
    for (kind, data) in records(&stream).take_while(|record| record.0 != END) {
        keeps = SETTINGS.contains(&kind) || keeps && kind == CONTINUE;
        if keeps {
            write(&mut settings, kind, &[data]);
        } else if kind == SHEET {
            sheets.push(data.split_first_chunk().ok_or("a short record")?);
        }
    }
    within(sheets.len() as u64, limits::SHEETS, "sheets")?;
    let (chosen, name) = choose(
        book(&settings, &sheets, Vec::new())?.sheets_metadata(),
        wanted,
    )?;
    let sheet = *sheets.get(chosen).ok_or("a lost sheet")?;
    let start = u32::from_le_bytes(*sheet.0) as usize;
    let Packed { body, cells, merged, .. } =
        Packed::of(stream.get(start..).unwrap_or_default())?;
    let values = book(&settings, &[sheet], body)?.worksheet_range(&name)?;
    let mut grid = Grid::default();
    for (place, [row, column]) in cells {
        match values.get_value((row.into(), column.into())) {
            None | Some(Data::Empty) => grid.put(place, 1, NO_VALUE)?,
            Some(value) => grid.put_value(place, value)?,
        }
    }
    grid.merge(&merged)?;
    Ok((name, grid))
}

/// A workbook in which each of the `sheets` holds the records of `body`.
fn book(
    settings: &[u8],
    sheets: &[(&[u8; 4], &[u8])],
    mut body: Vec<u8>,
) -> Outcome<Xls<Cursor<Vec<u8>>>> {
    let list: usize = sheets.iter().map(|sheet| 8 + sheet.1.len()).sum();
    let start = ((settings.len() + list + 4) as u32).to_le_bytes();
    let mut head = settings.to_vec();
    sheets.iter().for_each(|sheet| write(&mut head, SHEET, &[&start, sheet.1]));
    write(&mut head, END, &[]);
    write(&mut body, END, &[]);
    body.splice(..0, head);
    let mut file = CompoundFile::create(Cursor::new(Vec::new()))?;
    let mut stream = file.create_stream("Workbook")?;
    stream.write_all(&body)?;
    stream.flush()?;
    drop((stream, body));
    Ok(Xls::new(Cursor::new(file.into_inner().into_inner()))?)
}

/// A sheet whose values have been moved to slots that lie side by side.
#[derive(Default)]
struct Packed {
    body: Vec<u8>,
    /// Each cell's true place, and the row and column of its value's slot.
    cells: Vec<(Place, [u16; 2])>,
    slots: u32,
    merged: Vec<Dimensions>,
}

impl Packed {
    fn of(sheet: &[u8]) -> Outcome<Self> {
        let (mut packed, mut known) = (Self::default(), HashMap::new());
        let (mut depth, mut keeps) = (0, false);
        for (kind, data) in records(sheet) {
            keeps = kind == FORMULA_TEXT || keeps && kind == CONTINUE;
            let place = (word(data, 0), word(data, 1));
            let value = data.get(4..).unwrap_or_default();
            let mut cell = |place, kind, style: &[u8], value| {
                let key = (kind, word(style, 0), value);
                let new = || packed.slot(kind, &[style, value]);
                let slot = *known.entry(key).or_insert_with(new);
                packed.cells.push((place, slot));
            };
            match kind {
                BEGIN => depth += 1,
                END if depth <= 1 => return Ok(packed),
                END => depth -= 1,
                // A chart within the sheet has records like those of cells.
                _ if depth > 1 => {}
                SHORT_NUMBERS => {
                    for (at, n) in (place.1..).zip(value.chunks_exact(6)) {
                        cell((place.0, at), SHORT_NUMBER, &n[..2], &n[2..]);
                    }
                }
                // With its style left out, a long text is copied only once.
                SHARED_TEXT => cell(place, kind, &[0, 0], part(value, 2..6)?),
                FORMULA => {
                    // Only the stored value is kept, with an empty formula.
                    let slot =
                        packed.slot(kind, &[part(value, 0..16)?, &[0, 0]]);
                    packed.cells.push((place, slot));
                }
                MERGED => packed.merged.extend(areas(data)),
                _ if VALUES.contains(&kind) => cell(place, kind, &[], value),
                _ if keeps => write(&mut packed.body, kind, &[data]),
                _ => {}
            }
        }
        Err("the sheet is cut short".into())
    }

    /// Writes a `value` in the next free slot.
    fn slot(&mut self, kind: u16, value: &[&[u8]]) -> [u16; 2] {
        let [column, low, high, _] = self.slots.to_le_bytes();
        self.slots += 1;
        write(
            &mut self.body,
            kind,
            &[&[low, high, column, 0], &value.concat()],
        );
        [u16::from_le_bytes([low, high]), column.into()]
    }
}

/// The areas in a record of merged cells.
fn areas(data: &[u8]) -> impl Iterator<Item = Dimensions> {
    data.get(2..).unwrap_or_default().chunks_exact(8).map(|area| Dimensions {
        start: (word(area, 0), word(area, 2)),
        end: (word(area, 1), word(area, 3)),
    })
}

/// The kind and data of each whole record in a `stream`.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let head = stream.split_off(..4)?;
        Some((
            word(head, 0) as u16,
            stream.split_off(..word(head, 1) as usize)?,
        ))
    })
}

/// Adds a record, whose data is in `pieces`, to a `stream`.
fn write(stream: &mut Vec<u8>, kind: u16, pieces: &[&[u8]]) {
    let length: usize = pieces.iter().map(|piece| piece.len()).sum();
    stream.extend(kind.to_le_bytes());
    stream.extend((length as u16).to_le_bytes());
    pieces.iter().for_each(|piece| stream.extend_from_slice(piece));
}

/// A `range` of a record's `data`, which must be long enough.
fn part(data: &[u8], range: Range<usize>) -> Outcome<&[u8]> {
    Ok(data.get(range).ok_or("a short record")?)
}

/// The 16-bit number at an `index` of `data`, or 0 past its end.
fn word(data: &[u8], index: usize) -> u32 {
    let pair = data.as_chunks().0.get(index);
    pair.map_or(0, |&pair| u16::from_le_bytes(pair).into())
}
