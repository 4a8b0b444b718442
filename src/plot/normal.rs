//! The normal curve that is drawn over a histogram.

use std::f64::consts::TAU;

use super::Series;
use super::style::{EXACT, THICK};

const PIECES: u32 = 400;

/// A normal curve on the scale of a histogram.
pub(crate) struct Normal {
    pub mean: f64,
    /// Above 0.
    pub deviation: f64,
    /// The area under the curve: the width of a bar times the sum of the bars'
    /// heights.
    pub area: f64,
}

impl Normal {
    pub(super) fn height(&self, value: f64) -> f64 {
        let z = (value - self.mean) / self.deviation;
        self.area * libm::exp(-z * z / 2.0) / (self.deviation * TAU.sqrt())
    }

    /// The curve between two values. `show` writes the figures in its label.
    pub fn line(
        &self,
        (from, to): (f64, f64),
        show: impl Fn(f64) -> String,
    ) -> Series {
        let step = (to - from) / f64::from(PIECES);
        let values = (0..=PIECES).map(|n| from + f64::from(n) * step);
        let points = values.map(|value| (value, self.height(value)));
        Series::line(points, THICK, EXACT).labelled(format!(
            "Normal curve: mean {}, standard deviation {}",
            show(self.mean),
            show(self.deviation)
        ))
    }
}
