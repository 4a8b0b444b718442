//! The legend under a chart's title. A legend of plotters' is one column, so
//! several stand side by side, where they cover no data.

use plotters::chart::SeriesAnno;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Area, Drawn, Pixel};
use super::font::TICK;
use super::series::{Series, Shape};
use super::style::{DOT, GAP, MARGIN, THICK, THIN, WIDTH, rgb};

/// The most entries side by side.
const COLUMNS: usize = 5;
/// The most rows that are added so that no words are cut.
const EXTRA_ROWS: usize = 2;
/// The width of the sample of a series.
const SWATCH: i32 = 30;
/// The width of an entry, besides its words.
const PADDING: i32 = SWATCH + 3 * GAP;
/// The height of an entry.
const ROW: i32 = 36;

/// The labelled series of a chart, in columns.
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
        let whole = layouts.find(|it| it.word_widths() == it.whole_widths());
        whole.unwrap_or_else(|| in_rows(fewest + EXTRA_ROWS))
    }

    /// The pixels that it needs under the title.
    pub fn height(&self) -> i32 {
        ROW * self.0.first().map_or(0, Vec::len) as i32 + 2 * GAP
    }

    /// Draws the columns in the middle of a strip.
    pub fn draw<B: DrawingBackend>(&self, strip: &Area<B>) -> Drawn<B> {
        let widths = self.word_widths();
        let total: i32 = widths.iter().map(|width| width + PADDING).sum();
        let mut left = (WIDTH - total) / 2 + GAP;
        for (column, width) in self.0.iter().zip(widths) {
            draw_column(&strip.margin(0, 0, left, 0), column, width)?;
            left += width + PADDING;
        }
        Ok(())
    }

    /// The width of each column's longest words.
    fn whole_widths(&self) -> Vec<i32> {
        let widest = |column: &Vec<&Series>| {
            TICK.widest(column.iter().flat_map(|series| &series.label))
        };
        self.0.iter().map(widest).collect()
    }

    /// The room for each column's words. The widest give way first.
    fn word_widths(&self) -> Vec<i32> {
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

/// Draws entries one under another, with their words cut to a `width`.
fn draw_column<B: DrawingBackend>(
    area: &Area<B>,
    entries: &[&Series],
    width: i32,
) -> Drawn<B> {
    let mut chart = ChartBuilder::on(area).build_cartesian_2d(0..1, 0..1)?;
    for &series in entries {
        let label = series.label.as_deref().unwrap_or_default();
        let entry =
            chart.draw_series(std::iter::empty::<Circle<Pixel, i32>>())?;
        add_swatch(entry.label(TICK.clip(label, width)), series);
    }
    let font = TICK.style(HPos::Left).pos(Pos::new(HPos::Left, VPos::Top));
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::Coordinate(0, GAP / 2))
        .margin(0)
        .legend_area_size(SWATCH + GAP)
        .label_font(font)
        .draw()
}

/// Gives an entry the sample of its series, from the middle of its left edge.
fn add_swatch<'a, B: DrawingBackend + 'a>(
    entry: &mut SeriesAnno<'a, B>,
    series: &Series,
) {
    const HALF: i32 = DOT as i32;
    let colour = rgb(series.colour);
    match series.shape {
        Shape::Bars | Shape::Band => entry.legend(move |(x, y)| {
            Rectangle::new(
                [(x, y - HALF), (x + SWATCH, y + HALF)],
                colour.filled(),
            )
        }),
        Shape::Line { .. } => entry.legend(move |(x, y)| {
            PathElement::new(
                [(x, y), (x + SWATCH, y)],
                colour.stroke_width(THICK),
            )
        }),
        Shape::Texts | Shape::Values => entry,
        Shape::Dots { .. } => entry.legend(move |(x, y)| {
            Circle::new((x + SWATCH / 2, y), DOT, colour.filled())
        }),
        Shape::Intervals { .. } => entry.legend(move |(x, y)| {
            let cap = |x| [(x, y), (x, y - HALF), (x, y + HALF), (x, y)];
            PathElement::new(
                [cap(x), cap(x + SWATCH)].concat(),
                colour.stroke_width(THIN),
            )
        }),
    };
}
