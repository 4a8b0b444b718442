//! The legend under a chart's title. Plotters' own is a single column, which
//! would cover the data.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::font::TICK;
use super::series::Shape;
use super::style::{DOT, GAP, MARGIN, THICK, THIN, WIDTH, rgb};
use super::{Area, Drawn, Pixel, Series, fill};

/// The most entries side by side.
const COLUMNS: usize = 5;
/// The most rows that are added so that no label is cut.
const EXTRA_ROWS: usize = 2;
/// The width of the sample of a series.
const SWATCH: i32 = 30;
/// The width of an entry, besides its label.
const PADDING: i32 = SWATCH + 3 * GAP;
const ROW: i32 = 36;

pub(super) struct Legend<'a>(Vec<Vec<&'a Series>>);

impl<'a> Legend<'a> {
    /// An entry for the first series with each label.
    pub fn of(series: impl Iterator<Item = &'a Series>) -> Self {
        let mut entries: Vec<&Series> = Vec::new();
        for series in series.filter(|series| series.label.is_some()) {
            if entries.iter().all(|known| known.label != series.label) {
                entries.push(series);
            }
        }
        let in_rows =
            |rows| Self(entries.chunks(rows).map(<[_]>::to_vec).collect());
        let fewest = entries.len().div_ceil(COLUMNS).max(1);
        let mut layouts = (fewest..fewest + EXTRA_ROWS).map(in_rows);
        let whole = layouts.find(|l| l.label_widths() == l.whole_widths());
        whole.unwrap_or_else(|| in_rows(fewest + EXTRA_ROWS))
    }

    pub fn height(&self) -> i32 {
        ROW * self.0.first().map_or(0, Vec::len) as i32 + 2 * GAP
    }

    pub fn draw(&self, strip: &Area) -> Drawn {
        let widths = self.label_widths();
        let total: i32 = widths.iter().map(|width| width + PADDING).sum();
        let mut left = (WIDTH - total) / 2 + GAP;
        for (column, width) in self.0.iter().zip(widths) {
            for (series, row) in column.iter().zip(0..) {
                let y = ROW * row + ROW / 2;
                draw_swatch(strip, series, (left, y))?;
                let label = series.label.as_deref().unwrap_or_default();
                let (label, at) =
                    (TICK.clip(label, width), left + SWATCH + GAP);
                strip.draw_text(&label, &TICK.style(HPos::Left), (at, y))?;
            }
            left += width + PADDING;
        }
        Ok(())
    }

    /// The width of each column's longest label.
    fn whole_widths(&self) -> Vec<i32> {
        let widest = |column: &Vec<&Series>| {
            TICK.widest(column.iter().flat_map(|series| &series.label))
        };
        self.0.iter().map(widest).collect()
    }

    /// The room for each column's labels. The widest give way first.
    fn label_widths(&self) -> Vec<i32> {
        let mut widths = self.whole_widths();
        let room = WIDTH - MARGIN - PADDING * widths.len() as i32;
        while widths.iter().sum::<i32>() > room
            && let Some(widest) = widths.iter_mut().max()
        {
            *widest -= GAP;
        }
        widths
    }
}

/// Draws the sample of a `series`, from the middle of its left edge.
fn draw_swatch(area: &Area, series: &Series, (x, y): Pixel) -> Drawn {
    let colour = rgb(series.colour);
    let (right, top, bottom) = (x + SWATCH, y - DOT as i32, y + DOT as i32);
    let line = |points: Vec<Pixel>, width| {
        area.draw(&PathElement::new(points, colour.stroke_width(width)))
    };
    match series.shape {
        Shape::Bars | Shape::Band => {
            fill(area, [(x, top), (right, bottom)], series.colour)
        }
        Shape::Line { .. } => line(vec![(x, y), (right, y)], THICK),
        Shape::Dots { .. } => {
            area.draw(&Circle::new((x + SWATCH / 2, y), DOT, colour.filled()))
        }
        Shape::Intervals { .. } => {
            let cap = |x| [(x, y), (x, top), (x, bottom), (x, y)];
            line([cap(x), cap(right)].concat(), THIN)
        }
        Shape::Texts | Shape::Values => Ok(()),
    }
}
