//! Named horizontal bars, each with its interval and its exact value.

use super::font::NAME;
use super::style::{Colour, DOT, EXACT, GAP, MARGIN, WIDTH};
use super::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::Estimate;
use crate::text::percent;

/// More rows than this are drawn in two columns.
const COLUMN_ROWS: usize = 24;

pub(crate) struct NamedBar<'a> {
    pub name: String,
    pub colour: Colour,
    pub length: &'a Estimate,
}

/// A chart with a bar and its value in each row. `measure` says what the
/// shares are of.
pub(crate) fn chart(title: String, measure: &str, bars: &[NamedBar]) -> Chart {
    let show = |length: &Estimate| match (length.simulated, length.exact) {
        (Some(seen), Some(exact)) => {
            format!("{} (exact {})", percent(seen, 2), percent(exact, 2))
        }
        (Some(only), None) | (None, Some(only)) => percent(only, 2),
        (None, None) => String::new(),
    };
    let columns = if bars.len() > COLUMN_ROWS { 2 } else { 1 };
    let rows = bars.len().div_ceil(columns).max(1);
    let x = Axis::new(measure, Unit::Percent);
    let x = x.holding(ends(bars, columns, show));
    let panels = bars.chunks(rows).map(|bars| draw_rows(x.clone(), bars, show));
    let row_height = Some(Panels::height_for_rows(rows));
    let panels = panels.collect();
    Chart::of_panels(Panels { title, panels, columns, row_height })
}

/// A panel of bars, for a chart that has `columns` panels side by side. `show`
/// writes the value after each bar.
pub(crate) fn panel(
    x: Axis,
    bars: &[NamedBar],
    columns: usize,
    show: impl Fn(&Estimate) -> String,
) -> Panel {
    draw_rows(x.holding(ends(bars, columns, &show)), bars, show)
}

/// The ends of an axis that holds every mark and the text after it, in a chart
/// that has `columns` panels side by side.
fn ends(
    bars: &[NamedBar],
    columns: usize,
    show: impl Fn(&Estimate) -> String,
) -> [f64; 2] {
    /// The largest share of an axis that is given to text.
    const MOST: f64 = 0.6;
    let all = || bars.iter().flat_map(|bar| marks(bar.length));
    let left = all().fold(0.0, f64::min);
    let right = all().fold(0.0, f64::max);
    let names = NAME.widest(bars.iter().map(|bar| &bar.name));
    let axis = WIDTH / columns as i32 - names - 3 * MARGIN;
    let words = NAME.widest(bars.iter().map(|bar| show(bar.length))) + GAP;
    let share = (f64::from(words) / f64::from(axis.max(1))).min(MOST);
    [left, left + (right - left) / (1.0 - share)]
}

/// Every value that is marked on a bar's row.
fn marks(length: &Estimate) -> impl Iterator<Item = f64> {
    let Estimate { simulated, low, high, exact, .. } = *length;
    [simulated, low, high, exact].into_iter().flatten()
}

/// A panel with a bar for each row along the axis `x`, which must already hold
/// the `ends`.
fn draw_rows(
    x: Axis,
    bars: &[NamedBar],
    show: impl Fn(&Estimate) -> String,
) -> Panel {
    let y = Axis::rows(bars.iter().map(|bar| bar.name.clone()));
    let mut panel = Panel::new(x.padded(), y);
    // Bars of several colours have no one key.
    if let Some(rolled) = bars.iter().find(|bar| bar.length.simulated.is_some())
        && bars.iter().all(|bar| bar.colour == rolled.colour)
    {
        panel.add(Series::row_bar(0, 0.0, rolled.colour).labelled("Simulated"));
    }
    let mut intervals = Vec::new();
    let mut exact = Vec::new();
    let mut values = Vec::new();
    for (row, NamedBar { colour, length, .. }) in bars.iter().enumerate() {
        let y = -(row as f64);
        let Some(figure) = length.simulated_or_exact() else { continue };
        panel.add(Series::row_bar(row, figure, *colour));
        values.push(((marks(length).fold(0.0, f64::max), y), show(length)));
        if let Some((low, high)) = length.interval() {
            intervals.push([(low, y), (high, y)]);
        }
        if let (Some(_), Some(value)) = (length.simulated, length.exact) {
            exact.push((value, y));
        }
    }
    panel.add(Series::intervals(intervals).labelled("95% interval"));
    panel.add(Series::dots(exact, DOT, EXACT).labelled("Exact"));
    panel.add(Series::texts(values));
    panel
}
