//! Reads .xlsx and .xlsb with calamine, weighing each part before it does.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use calamine::{DataRef, Reader, Xlsb, Xlsx};

use super::{Grid, NO_VALUE, Outcome, Refusal, Zip, choose, within};
use crate::files::limits;

/// How the names of the parts with styles and lists of sheets end.
const SETTINGS: [&str; 3] = ["styles.xml", "workbook.xml", ".rels"];
/// What calamine may keep for a tag of settings, beside a copy of some text.
const SETTING_BYTES: u64 = 500;
/// The bytes of a binary part that take as long to read as a tag.
const BYTES_PER_TAG: usize = 8;

/// The `wanted` sheet of a file's `bytes`, which are open as a `zip`.
pub(super) fn read(
    bytes: &[u8],
    mut zip: Zip,
    wanted: Option<&str>,
) -> Outcome<(String, Grid)> {
    let mut parts = HashMap::new();
    for part in 0..zip.len() {
        let start = zip.by_index_raw(part)?.data_start();
        if parts.insert(start.ok_or("a part has no start")?, part).is_some() {
            return Err("its parts overlap".into());
        }
    }
    let is_binary = zip.index_for_name("xl/workbook.bin").is_some();
    let load = RefCell::default();
    let file = Weighed { bytes: Cursor::new(bytes), zip, parts, load: &load };
    let sheet =
        if is_binary { binary(file, wanted) } else { xml(file, wanted) };
    // Calamine passes over some failures to read, so the load has the last say.
    load.borrow().check()?;
    sheet
}

fn xml(file: Weighed, wanted: Option<&str>) -> Outcome<(String, Grid)> {
    let load = file.load;
    let mut book = Xlsx::new(file)?;
    let (_, name) = choose(book.sheets_metadata(), wanted)?;
    let mut grid = Grid::default();
    let mut cells = book.worksheet_cells_reader(&name)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        if cell.value == DataRef::Empty && cell.formula.is_some() {
            grid.put(cell.pos, 1, NO_VALUE)?;
        } else {
            grid.put_value(cell.pos, &cell.value.into())?;
        }
    }
    drop(cells);
    // Finding the merged cells takes a second pass over the whole sheet.
    if load.borrow().may_merge {
        grid.merge(&book.merge_cells_by_sheet_name(&name)?)?;
    }
    Ok((name, grid))
}

fn binary(file: Weighed, wanted: Option<&str>) -> Outcome<(String, Grid)> {
    let mut book = Xlsb::new(file)?;
    let (_, name) = choose(book.sheets_metadata(), wanted)?;
    let mut grid = Grid::default();
    let mut cells = book.worksheet_cells_reader(&name)?;
    while let Some(cell) = cells.next_cell()? {
        grid.put_value(cell.get_position(), &cell.get_value().clone().into())?;
    }
    drop(cells);
    grid.merge(&book.merge_cells_by_sheet_name(&name)?)?;
    Ok((name, grid))
}

/// What has been unpacked so far.
#[derive(Default)]
struct Load {
    bytes: u64,
    tags: u64,
    /// The number of tags of settings, and the bytes in the longest. Calamine
    /// may copy one, such as a font's name, for each of the others.
    settings: (u64, u64),
    may_merge: bool,
}

impl Load {
    fn add(&mut self, name: &str, part: &[u8]) {
        let text = str::from_utf8(part).ok();
        self.may_merge = text.is_none_or(|text| text.contains("mergeCell"));
        let tags = if name.ends_with(".bin") {
            part.len() / BYTES_PER_TAG
        } else {
            part.iter().filter(|&&byte| byte == b'<').count()
        } as u64;
        // Shared strings stay in memory, so they count twice.
        let weight = if name.contains("sharedstrings") { 2 } else { 1 };
        self.bytes += weight * part.len() as u64;
        self.tags += weight * tags;
        if SETTINGS.iter().any(|end| name.ends_with(end)) {
            let longest = part.split(|&b| b == b'<').map(<[u8]>::len).max();
            self.settings.0 += tags;
            self.settings.1 = self.settings.1.max(longest.unwrap_or(0) as u64);
        }
    }

    fn check(&self) -> Result<(), Refusal> {
        within(self.bytes, limits::XLSX_BYTES, "bytes when unpacked")?;
        within(self.tags, limits::XLSX_TAGS, "tags when unpacked")?;
        let settings = self.settings.0 * (self.settings.1 + SETTING_BYTES);
        within(settings, limits::XLSX_STYLE_BYTES, "bytes for its styles")
    }
}

/// A zip file that weighs a part when reading reaches its start. A part that
/// is never read, such as another sheet, thus counts towards no limit.
struct Weighed<'a> {
    bytes: Cursor<&'a [u8]>,
    zip: Zip<'a>,
    /// The parts' numbers, by where their packed bytes start.
    parts: HashMap<u64, usize>,
    load: &'a RefCell<Load>,
}

impl Read for Weighed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut load = self.load.borrow_mut();
        load.check().map_err(io::Error::other)?;
        if let Some(&part) = self.parts.get(&self.bytes.position()) {
            let part = self.zip.by_index(part)?;
            let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
            // The size that a part declares may be false.
            let room = limits::XLSX_BYTES - load.bytes;
            let mut unpacked = Vec::new();
            let outcome = part.take(room + 1).read_to_end(&mut unpacked);
            load.add(&name, &unpacked);
            outcome?;
            load.check().map_err(io::Error::other)?;
        }
        self.bytes.read(buffer)
    }
}

impl Seek for Weighed<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
