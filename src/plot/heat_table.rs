//! A table of figures, each on a shade of a heat map.

use plotters::style::text_anchor::HPos;

use super::font::{Font, HEADING, LABEL, SMALL, TICK};
use super::style::{Colour, GAP, MARGIN, THIN, WIDTH, shade};
use super::{Area, Caption, Drawn, TITLE_HEIGHT, fill, write_title};

/// The most cells in a row.
pub(crate) const COLUMNS: usize = 6;
/// The room above the rows.
const HEADER: i32 = 158;
const ROW: i32 = 80;
/// The room for a row's colour and name.
const NAMES: i32 = 290;
const CELL: i32 = (WIDTH - 2 * MARGIN - NAMES) / COLUMNS as i32;

#[derive(Clone, Debug)]
pub(crate) struct HeatTable {
    pub title: String,
    /// What the figures and the shades mean.
    pub key: String,
    pub rows: Vec<HeatRow>,
}

/// One row, of at most `COLUMNS` cells.
#[derive(Clone, Debug)]
pub(crate) struct HeatRow {
    pub name: String,
    pub colour: Colour,
    pub cells: Vec<HeatCell>,
}

#[derive(Clone, Debug)]
pub(crate) struct HeatCell {
    pub figure: String,
    pub label: String,
    /// From 0 to 1.
    pub heat: f64,
}

impl HeatTable {
    pub(super) fn size(&self) -> (i32, i32) {
        (WIDTH, HEADER + ROW * self.rows.len() as i32 + MARGIN)
    }

    pub(super) fn draw(&self, area: &Area) -> Drawn {
        write_title(area, &self.title)?;
        let key = Caption { text: &self.key, font: TICK, room: WIDTH };
        key.centre(area, (WIDTH / 2, TITLE_HEIGHT + 2 * GAP))?;
        for (row, index) in self.rows.iter().zip(0..) {
            row.draw(&area.margin(HEADER + ROW * index, 0, MARGIN, 0))?;
        }
        Ok(())
    }
}

impl HeatRow {
    fn draw(&self, area: &Area) -> Drawn {
        fill(area, [(0, GAP), (2 * GAP, ROW - GAP)], self.colour)?;
        let room = NAMES - MARGIN - GAP;
        let name = Caption { text: &self.name, font: LABEL, room };
        name.write(area, (3 * GAP, ROW / 2), HPos::Left)?;
        for (cell, column) in self.cells.iter().zip(0..) {
            cell.draw(&area.margin(0, 0, NAMES + CELL * column, 0))?;
        }
        Ok(())
    }
}

impl HeatCell {
    fn draw(&self, area: &Area) -> Drawn {
        let (paper, colour) = shade(self.heat);
        let inset = THIN as i32;
        fill(area, [(inset, inset), (CELL - inset, ROW - inset)], paper)?;
        let write = |text: &str, font: Font, y: i32| {
            let font = Font { colour, ..font };
            Caption { text, font, room: CELL - GAP }.centre(area, (CELL / 2, y))
        };
        write(&self.figure, HEADING, ROW / 2 - GAP)?;
        write(&self.label, SMALL, ROW / 2 + SMALL.leading())
    }
}
