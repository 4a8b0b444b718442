//! The limits on TOML files and spreadsheets.
//! docs/limits.md lists them.

/// Characters in the name of a strategy, rule set, square or group.
pub(crate) const NAME: usize = 200;
/// Bytes in a strategy or a rule set.
pub(crate) const TOML_BYTES: usize = 1 << 20;

/// Bytes in a spreadsheet, which cannot be streamed.
pub(crate) const SPREADSHEET_BYTES: u64 = 10_000_000;
/// Columns of a sheet, up to the last with a value.
pub(crate) const SHEET_COLUMNS: u64 = 100_000;
/// Cells with a value in a sheet, with repeated and merged ones.
pub(crate) const SHEET_CELLS: u64 = 5_000_000;
/// Bytes of text in the cells of a sheet, with repeated and merged ones.
pub(crate) const SHEET_TEXT_BYTES: u64 = 50_000_000;
/// Cells of an .xls file, with the empty ones between values, which calamine
/// keeps in memory. It allows for a stray value in one sheet's last cell.
pub(crate) const XLS_CELLS: u64 = 20_000_000;
/// Unpacked bytes of an .xlsx or .xlsb file.
pub(crate) const XLSX_BYTES: u64 = 100_000_000;
/// Unpacked bytes of an .ods file, up to the end of the sheet that is read.
pub(crate) const ODS_BYTES: u64 = 200_000_000;
