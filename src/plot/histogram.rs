//! Upright bars of estimates, and the histogram of an expression's totals.

use super::axis::{Axis, Unit};
use super::chart::Chart;
use super::panels::{Panel, Panels};
use super::series::Series;
use super::style::{DOT, EXACT, INK, SIMULATED, THICK, THIN};
use crate::dice::simulation::Summary;
use crate::sim::Estimate;
use crate::sim::integers::common_step;
use crate::text::words::counted;

/// More totals than this share bars.
const BARS: usize = 120;
/// With more bars than this, their marks are small.
const CROWDED: usize = 60;

/// One bar: the stretch of values that it stands on, and its height.
pub(crate) struct Bar {
    pub span: (f64, f64),
    pub height: Estimate,
}

impl Bar {
    /// The value under its middle.
    fn middle(&self) -> f64 {
        let (from, to) = self.span;
        (from + to) / 2.0
    }
}

/// The histogram of any expression; without rolls, of its exact chances.
pub(crate) fn histogram(summary: &Summary) -> Chart {
    let x = Axis::new(total_label(summary), Unit::Whole);
    let y = if summary.rounds().is_some() {
        Axis::new("Number of occurrences of rolls", Unit::Whole)
    } else {
        Axis::new("Chance", Unit::Percent)
    };
    let panel = panel(x, y, &bars(summary));
    Chart::of_panels(Panels::single(title(summary), panel))
}

/// A panel of bars. Simulated ones get their intervals and exact values.
pub(crate) fn panel(x: Axis, y: Axis, bars: &[Bar]) -> Panel {
    let ends = bars.iter().flat_map(|bar| <[f64; 2]>::from(bar.span));
    let mut panel = Panel::new(x.holding(ends), y.holding([0.0]).padded());
    let columns = bars.iter().map(|bar| (bar.span, bar.height.seen()));
    let columns = Series::columns(columns, SIMULATED);
    if bars.iter().all(|bar| bar.height.simulated.is_none()) {
        panel.add(columns);
        return panel;
    }
    panel.add(columns.labelled("Rolled"));
    let radius = if bars.len() > CROWDED { THICK } else { DOT + THIN };
    let intervals = bars.iter().filter_map(|bar| {
        let (low, high) = bar.height.interval()?;
        Some([(bar.middle(), low), (bar.middle(), high)])
    });
    let intervals = Series::intervals(intervals).restyled(radius - THIN, INK);
    panel.add(intervals.labelled("95% interval"));
    let exact =
        bars.iter().filter_map(|bar| Some((bar.middle(), bar.height.exact?)));
    panel.add(Series::dots(exact, radius, EXACT).labelled("Expected"));
    panel
}

/// What the chart is of.
fn title(summary: &Summary) -> String {
    let dice = if summary.expression.is_pair() {
        "two-dice rolls"
    } else {
        &summary.expression.text
    };
    match summary.rounds() {
        Some(rounds) => {
            format!("Histogram of {dice} ({})", counted(rounds, "round"))
        }
        None => format!("Exact chances of {dice}"),
    }
}

/// What the level axis is called.
fn total_label(summary: &Summary) -> &'static str {
    match &summary.expression {
        expression if expression.is_pair() => "Sum of the two dice",
        expression if expression.is_comparison() => "0 for no, 1 for yes",
        _ => "Total",
    }
}

/// The bars, as counts if there were rolls and else as chances.
fn bars(summary: &Summary) -> Vec<Bar> {
    let half = common_step(summary.values.iter().copied()) as f64 / 2.0;
    let scale = summary.rounds().map_or(1.0, |rounds| rounds as f64);
    let bins = summary.bins(BARS).into_iter().map(|bin| Bar {
        span: (bin.core.0 as f64 - half, bin.core.1 as f64 + half),
        height: bin.outcome.probability.scaled(scale),
    });
    bins.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Rolls;

    #[test]
    fn each_total_from_2_to_12_has_a_bar_of_its_own() {
        let rows =
            [[5, 6, 2, 1, 6, 5, 4, 6, 6, 6], [1, 5, 2, 6, 2, 2, 5, 6, 3, 3]];
        let bars = bars(&Summary::of_rolls(&Rolls::from_rows(rows).unwrap()));
        let heights = bars.iter().map(|bar| bar.height.seen().round() as u8);
        assert_eq!(Vec::from_iter(heights), [0, 0, 1, 0, 1, 2, 1, 3, 0, 1, 1]);
        assert_eq!((bars[0].span, bars[10].span), ((1.5, 2.5), (11.5, 12.5)));
    }
}
