//! What an axis measures, and its range and labels as plotters takes them.

use std::ops::Range;

use plotters::coord::ranged1d::{
    BoldPoints, KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter,
};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{IntoLogRange, LogCoord};

use super::font::{Font, NAME, TICK};
use super::style::GAP;
use crate::text::{money, percent, short_decimal};

/// The share of an axis left clear beyond the data.
const PADDING: f64 = 0.04;
/// The decimals of the finest tick.
const FINEST: usize = 8;
const NAME_WIDTH: i32 = 460;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unit {
    Whole,
    Decimal,
    /// A count from 1 up, on a log scale.
    Logarithmic,
    Dollars,
    Percent,
    /// Named rows, from the top. Row `n` is drawn at `-n`.
    Rows(Vec<String>),
}

/// An axis before it is fitted. It stretches to hold the series that are drawn
/// on it.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(super) label: String,
    unit: Unit,
    /// Values that the axis holds whatever is drawn.
    anchors: Vec<f64>,
    padded: bool,
    /// Whether the axis holds only its anchors, and cuts the series off.
    fixed: bool,
    floor: f64,
    /// The ticks of a horizontal axis; empty to have them chosen.
    ticks: Vec<f64>,
}

impl Axis {
    pub fn new(label: &str, unit: Unit) -> Self {
        Self {
            label: label.to_owned(),
            unit,
            anchors: Vec::new(),
            padded: false,
            fixed: false,
            floor: f64::NEG_INFINITY,
            ticks: Vec::new(),
        }
    }

    pub fn rows(names: impl IntoIterator<Item = String>) -> Self {
        let clip = |name: String| NAME.clip(&name, NAME_WIDTH);
        let names: Vec<_> = names.into_iter().map(clip).collect();
        let bottom = 0.5 - names.len() as f64;
        Self::new("", Unit::Rows(names)).holding([bottom, 0.5])
    }

    /// Stretches the axis to hold these values too.
    pub fn holding(mut self, values: impl IntoIterator<Item = f64>) -> Self {
        self.anchors.extend(values);
        self
    }

    /// Leaves a little clear room beyond each end that is not 0.
    pub fn padded(self) -> Self {
        Self { padded: true, ..self }
    }

    /// Fixes the axis to this range. Marks beyond it stop at its ends.
    pub fn spanning(self, low: f64, high: f64) -> Self {
        Self { anchors: vec![low, high], fixed: true, ..self }
    }

    pub fn not_below(self, floor: f64) -> Self {
        Self { floor, ..self }
    }

    /// Gives a horizontal axis these ticks and no others.
    pub fn ticked_at(self, ticks: &[f64]) -> Self {
        Self { ticks: ticks.to_vec(), ..self }.holding(ticks.iter().copied())
    }

    /// A value, as it is written over its bar.
    pub(super) fn show(&self, value: f64) -> String {
        match self.unit {
            Unit::Percent => percent(value, 1),
            _ => short_decimal(value, 0),
        }
    }

    pub(super) fn has_rows(&self) -> bool {
        matches!(self.unit, Unit::Rows(_))
    }

    pub(super) fn font(&self) -> Font {
        if self.has_rows() { NAME } else { TICK }
    }

    /// The shortest scale that holds the `values` and is not a single point.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Scale {
        /// Floats cannot place ticks on a shorter axis, relative to its ends.
        const SHORTEST: f64 = 1e-12;
        let values = values.filter(|_| !self.fixed);
        let values = values.chain(self.anchors.iter().copied());
        let values: Vec<_> = values.filter(|v| v.is_finite()).collect();
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let low = low.max(self.floor);
        let high = values.iter().copied().fold(low, f64::max);
        let length = if high > low { high - low } else { 1.0 };
        let length = length.max(low.abs() * SHORTEST);
        let padding = |end: f64| {
            if self.padded && end != 0.0 { PADDING * length } else { 0.0 }
        };
        let start = self.floor.max(low - padding(low));
        let range = start..low + length + padding(high);
        Scale { unit: self.unit.clone(), range, ticks: self.ticks.clone() }
    }
}

/// An axis that has been fitted to its data.
#[derive(Clone)]
pub(super) struct Scale {
    unit: Unit,
    range: Range<f64>,
    ticks: Vec<f64>,
}

impl Scale {
    /// Chooses the ticks of a vertical axis that is `pixels` tall.
    pub fn ticked_vertically(mut self, pixels: i32) -> Self {
        /// The least pixels from one tick to the next.
        const SPACING: i32 = 56;
        self.ticks = self.round_values((pixels / SPACING).max(2) as usize + 1);
        self
    }

    /// Chooses as many ticks for a horizontal axis as fit in `pixels`.
    pub fn ticked_horizontally(mut self, pixels: i32) -> Self {
        /// The most ticks, and the most if each bar can have its own.
        const USUAL: usize = 11;
        const EVERY_BAR: usize = 26;
        if !self.ticks.is_empty() {
            return self;
        }
        let length = self.range.end - self.range.start;
        let every = self.unit == Unit::Whole && length < EVERY_BAR as f64;
        for most in (2..=if every { EVERY_BAR } else { USUAL }).rev() {
            self.ticks = self.round_values(most);
            let each = TICK.widest(self.labels()) + 2 * GAP;
            if each * self.ticks.len() as i32 <= pixels {
                break;
            }
        }
        self
    }

    pub fn labels(&self) -> impl Iterator<Item = String> {
        self.ticks.iter().map(|tick| self.format_ext(tick))
    }

    /// At most `most` round values in the range; or one value for every row.
    fn round_values(&self, most: usize) -> Vec<f64> {
        if let Unit::Rows(names) = &self.unit {
            return (0..names.len()).map(|row| -(row as f64)).collect();
        }
        if self.unit == Unit::Logarithmic {
            return self.logarithmic().key_points(BoldPoints(most));
        }
        let is_whole = matches!(self.unit, Unit::Whole | Unit::Dollars);
        let mut range = self.range.clone();
        if self.unit == Unit::Percent && range.start < 1.0 {
            // The room past 100% is only for words.
            range.end = range.end.min(1.0);
        }
        round_multiples(&range, most, if is_whole { 1.0 } else { 0.0 })
    }

    fn logarithmic(&self) -> LogCoord<f64> {
        self.range.clone().log_scale().into()
    }

    /// Scales a `value` to millions or more and gives the suffix, if the step
    /// between ticks is at least that large.
    fn abbreviated(&self, value: f64) -> (f64, &'static str) {
        const SCALES: [(f64, &str); 3] = [(1e12, "T"), (1e9, "B"), (1e6, "M")];
        let step = match self.ticks[..] {
            _ if self.unit == Unit::Logarithmic => value.round(),
            [first, second, ..] => second - first,
            _ => 1.0,
        };
        match SCALES.into_iter().find(|&(scale, _)| step >= scale) {
            Some((scale, letter)) if value != 0.0 => (value / scale, letter),
            _ => (value, ""),
        }
    }
}

/// At most `most` values in a `range`: the multiples of the finest step of 1, 2
/// or 5 times a power of ten that is at least `finest`. Plotters' own choice
/// adds steps up, and loses the last tick to rounding.
fn round_multiples(range: &Range<f64>, most: usize, finest: f64) -> Vec<f64> {
    /// The share of a step by which rounding may put an end short of a tick.
    const TOLERANCE: f64 = 1e-6;
    const STEPS: [f64; 5] = [1.0, 2.0, 5.0, 10.0, 20.0];
    let least = ((range.end - range.start) / most as f64).max(finest);
    let power = libm::pow(10.0, libm::log10(least).floor());
    let multiples = |step: f64| {
        let first = (range.start / step - TOLERANCE).ceil() as i64;
        let last = (range.end / step + TOLERANCE).floor() as i64;
        Vec::from_iter((first..=last).map(|count| count as f64 * step))
    };
    let mut choices = STEPS.into_iter().map(|step| multiples(step * power));
    choices.find(|values| values.len() <= most).unwrap_or_default()
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        let value = value.clamp(self.range.start, self.range.end);
        if self.unit == Unit::Logarithmic {
            return self.logarithmic().map(&value, pixels);
        }
        RangedCoordf64::from(self.range.clone()).map(&value, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, &value: &f64) -> String {
        let (short, letter) = self.abbreviated(value);
        match &self.unit {
            Unit::Whole | Unit::Logarithmic => short_decimal(short, 0) + letter,
            Unit::Decimal => short_decimal(short, FINEST) + letter,
            Unit::Dollars => money(short, 0) + letter,
            Unit::Percent => short_decimal(100.0 * value, FINEST) + "%",
            Unit::Rows(names) => names[-value as usize].clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, ends: [f64; 2]) -> Vec<String> {
        axis.fit(ends.into_iter()).ticked_horizontally(1400).labels().collect()
    }

    #[test]
    fn every_short_range_of_whole_numbers_has_a_tick_for_each() {
        for first in -30..30 {
            for last in first + 1..first + 12 {
                let axis = Axis::new("", Unit::Whole).padded();
                let found = labels(axis, [first, last].map(f64::from));
                let all = (first..=last).map(|n| n.to_string());
                assert_eq!(found, Vec::from_iter(all));
            }
        }
    }

    #[test]
    fn neither_padding_nor_marks_take_an_axis_below_its_floor() {
        let axis = Axis::new("", Unit::Dollars).padded().not_below(-100.0);
        for low in [-99.0, -100.0, -150.0] {
            assert_eq!(axis.fit([low, 900.0].into_iter()).range.start, -100.0);
        }
    }

    #[test]
    fn an_end_that_is_a_round_decimal_has_its_tick() {
        for tenths in 1..10 {
            let end = f64::from(tenths) / 10.0;
            let found = labels(Axis::new("", Unit::Decimal), [0.0, end]);
            assert_eq!(found.last(), Some(&format!("0.{tenths}")));
        }
    }
}
