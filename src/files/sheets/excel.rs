//! Reads Excel's formats with calamine: .xls, .xlsx and .xlsb.

use std::io::{Cursor, Read};

use calamine::{
    Data, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsb,
    Xlsx,
};
use zip::ZipArchive;

use super::{
    NO_VALUE, Refusal, Sheet, SheetResult, is_chosen, no_sheet, within,
};
use crate::files::limits;

/// A library such as XlsxWriter cannot calculate. It stores 0 for each formula,
/// and sets this attribute so that the workbook is calculated when opened.
const RECALCULATE: &str = "fullCalcOnLoad=\"1\"";

/// Reads the `wanted` sheet of an .xls file.
pub(super) fn read_xls(
    bytes: &[u8],
    wanted: Option<&str>,
) -> SheetResult<Sheet> {
    let mut options = XlsOptions::default();
    options.max_cells = limits::XLS_CELLS as usize;
    let mut book = match Xls::new_with_options(Cursor::new(bytes), options) {
        Err(XlsError::CellLimitExceeded { .. }) => {
            let units = "cells, counting the empty ones between values";
            return Err(Refusal::PastLimit(limits::XLS_CELLS, units).into());
        }
        book => book?,
    };
    let mut sheet = choose(book.sheets_metadata(), wanted)?;
    let range = book.worksheet_range(&sheet.name)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        sheet.put_value((top + row as u32, left + column as u32), value)?;
    }
    sheet.merge(&book.merge_cells_by_sheet_name(&sheet.name)?)?;
    Ok(sheet)
}

/// Reads the `wanted` sheet of an .xlsx or .xlsb file.
pub(super) fn read_zipped(
    mut zip: ZipArchive<Cursor<&[u8]>>,
    wanted: Option<&str>,
) -> SheetResult<Sheet> {
    let (mut unpacked, mut may_merge, mut is_uncalculated) = (0, false, false);
    for index in 0..zip.len() {
        // The size that a part declares may be false, so unpack it to see.
        let mut part = Vec::new();
        let room = limits::XLSX_BYTES + 1 - unpacked;
        unpacked +=
            zip.by_index(index)?.take(room).read_to_end(&mut part)? as u64;
        within(unpacked, limits::XLSX_BYTES, "bytes when unpacked")?;
        let xml = str::from_utf8(&part).ok();
        may_merge |= xml.is_none_or(|xml| xml.contains("mergeCell"));
        is_uncalculated |= xml.is_some_and(|xml| xml.contains(RECALCULATE));
    }
    if zip.index_for_name("xl/workbook.bin").is_some() {
        return read_xlsb(Xlsb::new(zip.into_inner())?, wanted);
    }
    let mut book = Xlsx::new(zip.into_inner())?;
    let mut sheet = choose(book.sheets_metadata(), wanted)?;
    let mut reader = book.worksheet_cells_reader(&sheet.name)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata()? {
        let value = Data::from(cell.value);
        let is_placeholder = is_uncalculated && value == Data::Float(0.0);
        if cell.formula.is_some() && (value == Data::Empty || is_placeholder) {
            sheet.put(cell.pos, 1, NO_VALUE)?;
        } else {
            sheet.put_value(cell.pos, &value)?;
        }
    }
    drop(reader);
    // Finding the merged cells takes a second pass over the whole sheet.
    if may_merge {
        sheet.merge(&book.merge_cells_by_sheet_name(&sheet.name)?)?;
    }
    Ok(sheet)
}

fn read_xlsb(
    mut book: Xlsb<Cursor<&[u8]>>,
    wanted: Option<&str>,
) -> SheetResult<Sheet> {
    let mut sheet = choose(book.sheets_metadata(), wanted)?;
    let mut reader = book.worksheet_cells_reader(&sheet.name)?;
    while let Some(cell) = reader.next_cell()? {
        sheet
            .put_value(cell.get_position(), &cell.get_value().clone().into())?;
    }
    drop(reader);
    sheet.merge(&book.merge_cells_by_sheet_name(&sheet.name)?)?;
    Ok(sheet)
}

/// The `wanted` sheet, or else the first visible worksheet, with no cells yet.
fn choose(
    sheets: &[calamine::Sheet],
    wanted: Option<&str>,
) -> SheetResult<Sheet> {
    let found = sheets.iter().find(|sheet| {
        let has_cells = sheet.typ == SheetType::WorkSheet;
        let is_visible = sheet.visible == SheetVisible::Visible;
        is_chosen(&sheet.name, has_cells && is_visible, wanted)
    });
    let names = sheets.iter().map(|sheet| &sheet.name);
    Ok(Sheet::new(found.ok_or_else(|| no_sheet(names, wanted))?.name.clone()))
}
