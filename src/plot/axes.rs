//! Axes: round ticks, their labels, and the map from values to pixels.

use super::Chart;
use super::chart::Point;
use super::style::{
    Align, GAP, GRID, HAIR, HEADER, LABEL, MARGIN, MUTED, Pen, THIN, TICK,
};
use crate::sim::integers::nice_step;
use crate::text::words::{money, short_decimal};

/// The room under a frame for its ticks and label.
pub(super) const FOOTER: f64 = 90.0;
/// The share of an axis left clear beyond the data.
const SLACK: f64 = 0.04;
/// The decimals of the finest tick.
const FINEST: usize = 8;

/// What an axis measures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Whole,
    Dollars,
    /// A share, shown as a percentage.
    Percent,
}

/// A range of values with a name.
#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    label: &'a str,
    unit: Unit,
    low: f64,
    high: f64,
}

impl<'a> Axis<'a> {
    /// The shortest axis that holds the values and is not a single point.
    pub fn over(
        label: &'a str,
        unit: Unit,
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        /// Floats cannot place ticks on a shorter axis, relative to its ends.
        const SHORTEST: f64 = 1e-12;
        let values: Vec<_> = values.into_iter().collect();
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = values.iter().copied().fold(low, f64::max);
        let length = if high > low { high - low } else { 1.0 };
        Self { label, unit, low, high: low + length.max(low.abs() * SHORTEST) }
    }

    /// The axis with a little clear room beyond each end that is not 0.
    pub fn padded(self) -> Self {
        let slack = |end: f64| f64::from(end != 0.0) * SLACK * self.length();
        let (low, high) =
            (self.low - slack(self.low), self.high + slack(self.high));
        Self { low, high, ..self }
    }

    /// From end to end.
    fn length(&self) -> f64 {
        self.high - self.low
    }

    /// How far along it a value is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        ((value - self.low) / self.length()).clamp(0.0, 1.0)
    }

    /// Round values and their labels, with at most so many steps.
    fn ticks(&self, steps: f64) -> Vec<(f64, String)> {
        /// The finest step of a share.
        const GRAIN: f64 = 1e-10;
        let grain = if self.unit == Unit::Percent { GRAIN } else { 1.0 };
        let grains = (self.length() / steps / grain).ceil();
        let step = nice_step(grains as u64) as f64 * grain;
        let (first, last) =
            ((self.low / step).ceil(), (self.high / step).floor());
        let values = (first as i64..=last as i64).map(|n| n as f64 * step);
        values.map(|value| (value, self.tick_label(value, step))).collect()
    }

    /// A tick's value, in millions or more where the `step` allows.
    fn tick_label(&self, value: f64, step: f64) -> String {
        const SCALES: [(f64, &str); 3] = [(1e12, "T"), (1e9, "B"), (1e6, "M")];
        let fits = |&(scale, _): &(f64, &str)| step >= scale && value != 0.0;
        let (scale, letter) =
            SCALES.into_iter().find(fits).unwrap_or((1.0, ""));
        match self.unit {
            Unit::Whole => short_decimal(value / scale, 0) + letter,
            Unit::Dollars => money(value / scale, 0) + letter,
            Unit::Percent => short_decimal(100.0 * value, FINEST) + "%",
        }
    }

    /// As many ticks as have room side by side in so many pixels.
    fn ticks_across(&self, pixels: f64) -> Vec<(f64, String)> {
        /// Only a whole number for each bar is worth more ticks than this.
        const USUAL: f64 = 10.0;
        const EVERY_BAR: f64 = 25.0;
        let every = self.unit == Unit::Whole && self.length() <= EVERY_BAR;
        let mut steps = if every { EVERY_BAR } else { USUAL };
        loop {
            let ticks = self.ticks(steps);
            let each = TICK.widest(ticks.iter().map(|t| &t.1)) + 2.0 * GAP;
            if each * ticks.len() as f64 <= pixels || steps <= 2.0 {
                return ticks;
            }
            steps -= 1.0;
        }
    }
}

/// The part of a picture that two axes span.
pub(super) struct Frame<'a> {
    pub top_left: Point,
    pub bottom_right: Point,
    pub x: Axis<'a>,
    pub y: Axis<'a>,
}

impl<'a> Frame<'a> {
    /// Draws axes that fill a chart under its header.
    pub fn filling(chart: &mut Chart, x: Axis<'a>, y: Axis<'a>) -> Self {
        let end = (chart.size.0 - MARGIN, chart.size.1 - MARGIN);
        Self::within(chart, [(MARGIN, HEADER), end], x, y)
    }

    /// Draws axes that, with their labels, fill a `panel`.
    pub fn within(
        chart: &mut Chart,
        panel: [Point; 2],
        x: Axis<'a>,
        y: Axis<'a>,
    ) -> Self {
        /// The least pixels from one level tick to the next.
        const RISE: f64 = 60.0;
        let [(left, top), (right, bottom)] = panel;
        let height = bottom - FOOTER - top;
        let ticks = y.ticks((height / RISE).floor());
        let labels = TICK.widest(ticks.iter().map(|tick| &tick.1));
        let inner = (left + LABEL.leading() + labels + 2.0 * GAP).round();
        let bottom_right = (right - MARGIN, top + height);
        let frame = Self { top_left: (inner, top), bottom_right, x, y };
        for (value, label) in ticks {
            let y = frame.at(0.0, value).1;
            chart.line(&[(inner, y), (bottom_right.0, y)], HAIR, GRID);
            let pen = TICK.aligned(Align::End);
            chart.text(&label, (inner - GAP, y), pen, labels + 1.0);
        }
        let middle = (left + LABEL.size / 2.0, top + height / 2.0);
        chart.text(y.label, middle, Pen { upward: true, ..LABEL }, height);
        frame.draw_x_axis(chart, false);
        frame
    }

    /// Draws the level axis, and `grid` lines up from it if asked.
    pub fn draw_x_axis(&self, chart: &mut Chart, grid: bool) {
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        for (value, label) in self.x.ticks_across(right - left) {
            let x = self.at(value, 0.0).0;
            if grid {
                chart.line(&[(x, top), (x, bottom)], HAIR, GRID);
            }
            chart.line(&[(x, bottom), (x, bottom + GAP / 2.0)], THIN, MUTED);
            chart.text(&label, (x, bottom + TICK.leading()), TICK, right);
        }
        chart.line(&[(left, bottom), (right, bottom)], THIN, MUTED);
        let middle = ((left + right) / 2.0, bottom + FOOTER - GAP);
        chart.text(self.x.label, middle, LABEL, right - left);
    }

    /// The pixel of two values, or the nearest one in the frame.
    pub fn at(&self, x: f64, y: f64) -> Point {
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        (
            left + (right - left) * self.x.share(x),
            bottom - (bottom - top) * self.y.share(y),
        )
    }

    /// The pixels of a series of values.
    pub fn path(&self, values: impl IntoIterator<Item = Point>) -> Vec<Point> {
        values.into_iter().map(|(x, y)| self.at(x, y)).collect()
    }

    /// The corners of a bar `from` one value `to` another, with a gap on
    /// each side. It is never too thin to see.
    pub fn bar(&self, (from, to): (f64, f64), height: f64) -> [Point; 2] {
        /// The share of its place that a bar fills.
        const FILL: f64 = 0.84;
        let (foot, head) = (self.at(from, 0.0), self.at(to, height));
        let middle = (foot.0 + head.0) / 2.0;
        let half = ((head.0 - foot.0) * FILL / 2.0).max(HAIR);
        [(middle - half, foot.1), (middle + half, head.1)]
    }
}
