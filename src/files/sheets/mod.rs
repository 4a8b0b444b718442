//! Turns a spreadsheet's bytes into rows, in bounded time and memory.

mod cells;
mod excel;
mod ods;

use std::error::Error;
use std::fs::File;
use std::io::Cursor;
use std::path::Path;

use zip::ZipArchive;

use self::cells::Sheet;
use super::text::{read_at_most, shown, unreadable};
use super::{Row, limits};
use crate::text::{Diagnostic, Result, commas, listed_briefly, quoted};

const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];
/// The text that stands for a formula whose value was never calculated.
pub(crate) const NO_VALUE: &str = "#FORMULA!";

/// How an .xls file begins.
const XLS_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

type SheetResult<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Why a file that is not damaged is refused.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(
        "is past a spreadsheet's limit of {} {}. Save the sheet as CSV, \
         which has no limit.", commas(.0), .1
    )]
    PastLimit(u64, &'static str),
    #[error("it has no sheet {0}, only {1}.")]
    NoSuchSheet(String, String),
    #[error("no sheet is visible. It has {0}.")]
    AllHidden(String),
}

pub(crate) fn is_spreadsheet(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The name of the `wanted` sheet, or else of the first visible one, and its
/// rows that have any value.
pub(crate) fn open(
    path: &Path,
    wanted: Option<&str>,
) -> Result<(String, impl Iterator<Item = Row> + use<>)> {
    let name = shown(path);
    let mut file = File::open(path).map_err(|e| unreadable(&name, e))?;
    let limit = limits::SPREADSHEET_BYTES;
    let sheet = match read_at_most(&mut file, limit, &name)? {
        Some(bytes) => read(&bytes, wanted),
        None => Err(Refusal::PastLimit(limit, "bytes").into()),
    };
    let sheet = sheet.map_err(|error| explained(&name, error))?;
    Ok((sheet.name.clone(), sheet.into_rows()))
}

/// Reads a sheet in the format that the bytes have, whatever their name says.
fn read(bytes: &[u8], wanted: Option<&str>) -> SheetResult<Sheet> {
    if bytes.starts_with(XLS_SIGNATURE) {
        return excel::read_xls(bytes, wanted);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    if let Ok(content) = zip.by_name("content.xml") {
        return ods::read(content, wanted);
    }
    excel::read_zipped(zip, wanted)
}

/// The message for an `error` in a `file`. Any but a `Refusal` means damage.
fn explained(file: &str, error: Box<dyn Error>) -> Diagnostic {
    match error.downcast_ref() {
        Some(past @ Refusal::PastLimit(..)) => {
            Diagnostic::new(format!("{file} {past}"))
        }
        Some(hidden @ Refusal::AllHidden(_)) => {
            unreadable(file, hidden).about_setting("sheet")
        }
        Some(missing) => unreadable(file, missing),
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

fn within(amount: u64, limit: u64, units: &'static str) -> Result<(), Refusal> {
    if amount > limit { Err(Refusal::PastLimit(limit, units)) } else { Ok(()) }
}

/// Whether a sheet is the `wanted` one, ignoring case. If none is wanted, any
/// visible sheet will do.
fn is_chosen(name: &str, is_visible: bool, wanted: Option<&str>) -> bool {
    wanted.map_or(is_visible, |w| w.to_lowercase() == name.to_lowercase())
}

fn no_sheet<'a>(
    names: impl ExactSizeIterator<Item = &'a String>,
    wanted: Option<&str>,
) -> Box<dyn Error> {
    if names.len() == 0 {
        return "no sheets".into();
    }
    let names = listed_briefly(names.map(|name| quoted(name)));
    Box::new(match wanted {
        Some(name) => Refusal::NoSuchSheet(quoted(name), names),
        None => Refusal::AllHidden(names),
    })
}
