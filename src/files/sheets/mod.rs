//! Turns a spreadsheet's bytes into rows, in bounded time and memory.

mod grid;
mod ods;
mod xls;
mod xlsx;

use std::error::Error;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use calamine::{Sheet, SheetType, SheetVisible};
use zip::ZipArchive;

use self::grid::Grid;
use super::row::Row;
use crate::files::limits;
use crate::files::text::{shown, unreadable};
use crate::text::user_text::quoted;
use crate::text::words::{commas, listed_briefly};
use crate::text::{Diagnostic, Result};

/// The extensions of spreadsheets.
const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];
/// What stands for a formula with no stored value.
pub(crate) const NO_VALUE: &str = "#FORMULA!";

type Rows = Box<dyn Iterator<Item = Result<Row>>>;
type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;
type Outcome<T> = std::result::Result<T, Box<dyn Error>>;

/// Why a file that is not damaged is refused.
#[derive(Clone, Debug, thiserror::Error)]
enum Refusal {
    #[error(
        "is past a spreadsheet's limit of {} {}. Save the sheet as CSV, \
         which has no limit.", commas(.0), .1
    )]
    Past(u64, &'static str),
    #[error("{0}")]
    NoSheet(String),
}

/// Whether a file is named as a spreadsheet.
pub(crate) fn is_spreadsheet(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The sheet's name, and its rows that have any value, top down.
pub(crate) fn open(
    path: &Path,
    wanted: Option<&str>,
) -> Result<(String, Rows)> {
    let file = shown(path);
    let mut bytes = Vec::new();
    let most = limits::SPREADSHEET_BYTES + 1;
    File::open(path)
        .and_then(|opened| opened.take(most).read_to_end(&mut bytes))
        .map_err(|error| unreadable(&file, error))?;
    let (name, grid) = read(&bytes, wanted).map_err(|e| explained(&file, e))?;
    let rows = grid.into_rows().map(move |row| {
        let fits = within(row.width() as u64, limits::SHEET_COLUMNS, "columns");
        fits.map(|()| row).map_err(|past| explained(&file, past.into()))
    });
    Ok((name, Box::new(rows)))
}

/// Reads a sheet in the format that the bytes have, whatever their name says.
fn read(bytes: &[u8], wanted: Option<&str>) -> Outcome<(String, Grid)> {
    within(bytes.len() as u64, limits::SPREADSHEET_BYTES, "bytes")?;
    if bytes.starts_with(xls::SIGNATURE) {
        return xls::read(bytes, wanted);
    }
    let mut zip = Zip::new(Cursor::new(bytes))?;
    if let Ok(content) = zip.by_name("content.xml") {
        return ods::read(content, wanted);
    }
    xlsx::read(bytes, zip, wanted)
}

/// The message for an `error` in a `file`, with the way out.
fn explained(file: &str, error: Box<dyn Error>) -> Diagnostic {
    match error.downcast_ref() {
        Some(Refusal::NoSheet(cause)) => unreadable(file, cause),
        Some(past) => Diagnostic::new(format!("{file} {past}")),
        None => {
            let cause = format!(
                "it is damaged, has a password or is no spreadsheet ({}). \
                 Save the sheet as CSV.",
                quoted(&error.to_string())
            );
            unreadable(file, cause)
        }
    }
}

/// Refuses an `amount` that is past its `limit`.
fn within(amount: u64, limit: u64, units: &'static str) -> Result<(), Refusal> {
    if amount > limit { Err(Refusal::Past(limit, units)) } else { Ok(()) }
}

/// Whether a sheet is the `wanted` one, in any case, or else is visible.
fn suits(name: &str, is_visible: bool, wanted: Option<&str>) -> bool {
    wanted.map_or(is_visible, |w| w.to_lowercase() == name.to_lowercase())
}

/// The place and name of the first of the `sheets` that suits.
fn choose(sheets: &[Sheet], wanted: Option<&str>) -> Outcome<(usize, String)> {
    let found = sheets.iter().enumerate().find(|(_, sheet)| {
        let has_cells = sheet.typ == SheetType::WorkSheet;
        let is_visible = sheet.visible == SheetVisible::Visible;
        suits(&sheet.name, has_cells && is_visible, wanted)
    });
    let found = found.map(|(place, sheet)| (place, sheet.name.clone()));
    found.ok_or_else(|| no_sheet(sheets.iter().map(|s| &s.name), wanted))
}

/// The error for a file in which none of the sheets suits.
fn no_sheet<'a>(
    names: impl ExactSizeIterator<Item = &'a String>,
    wanted: Option<&str>,
) -> Box<dyn Error> {
    if names.len() == 0 {
        return "no sheets".into();
    }
    let names = listed_briefly(names.map(|name| quoted(name)));
    Box::new(Refusal::NoSheet(match wanted {
        Some(name) => {
            format!("it has no sheet {}, only {names}.", quoted(name))
        }
        None => format!("no sheet is visible. Give --sheet one of {names}."),
    }))
}
