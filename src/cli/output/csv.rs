//! CSV with plain numbers, and with text that a spreadsheet will not run.

use std::fmt::Write as _;
use std::io;

use super::destination::Destination;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA: [char; 4] = ['=', '+', '-', '@'];

pub(crate) struct Csv {
    writer: csv::Writer<Destination>,
    row: CsvRow,
}

#[derive(Default)]
pub(crate) struct CsvRow {
    cells: csv::ByteRecord,
    /// A buffer for formatting numbers, kept to save an allocation for each.
    number: String,
}

/// What can be written as one cell, or as several.
pub(crate) trait Cells {
    fn write(&self, row: &mut CsvRow);
}

impl Csv {
    pub(super) fn new(out: Destination) -> Self {
        // Spreadsheets in much of Europe split at semicolons, and the writer
        // quotes any cell that holds its comment character.
        let mut builder = csv::WriterBuilder::new();
        builder.comment(Some(b';')).flexible(true);
        Self { writer: builder.from_writer(out), row: CsvRow::default() }
    }

    /// Writes the header, whose names are separated by commas.
    pub fn header(&mut self, names: &str) -> io::Result<()> {
        self.row(&[&Vec::from_iter(names.split(',')).as_slice()])
    }

    pub fn row(&mut self, cells: &[&dyn Cells]) -> io::Result<()> {
        self.row.cells.clear();
        for cells in cells {
            cells.write(&mut self.row);
        }
        let written = self.writer.write_byte_record(&self.row.cells);
        written.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    /// Flushes the rows, and commits a file.
    pub(super) fn finish(self) -> io::Result<()> {
        self.writer.into_inner().map_err(|error| error.into_error())?.finish()
    }
}

/// Numbers are written in full, floats so that they read back the same.
macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Cells for $number {
            fn write(&self, row: &mut CsvRow) {
                row.number.clear();
                // Writing to a string cannot fail.
                let _ = write!(row.number, "{self:?}");
                row.cells.push_field(row.number.as_bytes());
            }
        }
    )*};
}
numbers!(u8, u32, u64, usize, i64, i128, f64);

impl Cells for &str {
    fn write(&self, row: &mut CsvRow) {
        if self.trim_start().starts_with(FORMULA)
            && self.parse::<i64>().is_err()
        {
            row.cells.push_field(format!("'{self}").as_bytes());
        } else {
            row.cells.push_field(self.as_bytes());
        }
    }
}

impl Cells for String {
    fn write(&self, row: &mut CsvRow) {
        self.as_str().write(row);
    }
}

/// A missing value is one empty cell.
impl<One: Cells> Cells for Option<One> {
    fn write(&self, row: &mut CsvRow) {
        match self {
            Some(cell) => cell.write(row),
            None => "".write(row),
        }
    }
}

impl<Each: Cells> Cells for &[Each] {
    fn write(&self, row: &mut CsvRow) {
        for cells in *self {
            cells.write(row);
        }
    }
}
