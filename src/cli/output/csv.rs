//! CSV with plain numbers, and with text that a spreadsheet will not run.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::sim::Estimate;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA: [char; 4] = ['=', '+', '-', '@'];

/// Rows on their way out.
pub(in crate::cli) struct Csv<'a> {
    out: &'a mut (dyn Write + Send),
    line: String,
}

/// What can be written as one cell, or as several.
pub(in crate::cli) trait Cells {
    /// Adds each cell to a line, with a comma after it.
    fn write(&self, line: &mut String);
}

impl<'a> Csv<'a> {
    /// No rows yet.
    pub fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self { out, line: String::new() }
    }

    /// Writes the header, whose names are separated by commas. A name that
    /// ends in `*` stands for the four columns of an estimate.
    pub fn header(&mut self, names: &str) -> io::Result<()> {
        let columns = |name: &str| match name.strip_suffix('*') {
            Some("") => "simulated,low,high,exact".to_owned(),
            Some(name) => format!("{name},{name}_low,{name}_high,{name}_exact"),
            None => name.to_owned(),
        };
        let names: Vec<_> = names.split(',').map(columns).collect();
        writeln!(self.out, "{}", names.join(","))
    }

    /// Writes a row.
    pub fn row(&mut self, cells: &[&dyn Cells]) -> io::Result<()> {
        self.line.clear();
        for cells in cells {
            cells.write(&mut self.line);
        }
        self.line.pop();
        self.line.push('\n');
        self.out.write_all(self.line.as_bytes())
    }
}

/// Numbers are written in full, floats so that they read back the same.
macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Cells for $number {
            fn write(&self, line: &mut String) {
                // Writing to a string cannot fail.
                let _ = write!(line, "{self:?},");
            }
        }
    )*};
}
numbers!(u8, u32, u64, usize, i64, f64);

impl Cells for &str {
    fn write(&self, line: &mut String) {
        let is_formula =
            self.starts_with(FORMULA) && self.parse::<i64>().is_err();
        let guard = if is_formula { "'" } else { "" };
        // Spreadsheets in much of Europe split at semicolons.
        if self.contains([',', ';', '"', '\n', '\r']) {
            line.extend(["\"", guard, &self.replace('"', "\"\""), "\","]);
        } else {
            line.extend([guard, self, ","]);
        }
    }
}

impl Cells for String {
    fn write(&self, line: &mut String) {
        self.as_str().write(line);
    }
}

/// What does not apply is one empty cell.
impl<One: Cells> Cells for Option<One> {
    fn write(&self, line: &mut String) {
        match self {
            Some(cell) => cell.write(line),
            None => line.push(','),
        }
    }
}

impl<Each: Cells> Cells for &[Each] {
    fn write(&self, line: &mut String) {
        for cells in *self {
            cells.write(line);
        }
    }
}

impl Cells for Estimate {
    fn write(&self, line: &mut String) {
        [self.simulated, self.low, self.high, self.exact]
            .as_slice()
            .write(line);
    }
}
