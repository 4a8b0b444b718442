//! Named level bars, each with its interval and its exact value.

use super::axis::{Axis, Unit};
use super::chart::Chart;
use super::panels::{Panel, Panels};
use super::series::Series;
use super::style::{Colour, DOT, EXACT, NEUTRAL};
use crate::sim::Estimate;

/// One row of a chart of bars.
pub(crate) struct NamedBar<'a> {
    pub name: String,
    pub colour: Colour,
    pub length: &'a Estimate,
}

/// A chart with a bar for each row. `measure` says what the shares are of.
pub(crate) fn chart(title: String, measure: &str, bars: &[NamedBar]) -> Chart {
    let panel = panel(Axis::new(measure, Unit::Percent), bars);
    let row_height = Some(Panels::height_for_rows(bars.len()));
    Chart::of_panels(Panels { row_height, ..Panels::single(title, panel) })
}

/// A panel with a bar for each row, along the axis `x`.
pub(crate) fn panel(x: Axis, bars: &[NamedBar]) -> Panel {
    let y = Axis::rows(bars.iter().map(|bar| bar.name.clone()));
    let mut panel = Panel::new(x.holding([0.0]).padded(), y);
    if bars.iter().any(|bar| bar.length.simulated.is_some()) {
        panel.add(Series::row_bar(0, 0.0, NEUTRAL).labelled("Simulated"));
    }
    let mut intervals = Vec::new();
    let mut exact = Vec::new();
    for (row, NamedBar { colour, length, .. }) in bars.iter().enumerate() {
        let y = -(row as f64);
        panel.add(Series::row_bar(row, length.seen(), *colour));
        if let Some((low, high)) = length.interval() {
            intervals.push([(low, y), (high, y)]);
        }
        if let (Some(_), Some(value)) = (length.simulated, length.exact) {
            exact.push((value, y));
        }
    }
    panel.add(Series::intervals(intervals).labelled("95% interval"));
    panel.add(Series::dots(exact, DOT, EXACT).labelled("Exact"));
    panel
}
