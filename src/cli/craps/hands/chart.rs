//! The plot of hands: the chance of each length, and of lasting that long.

use crate::craps::hands::Length;
use crate::plot::style::{DOT, EXACT, HEIGHT, SIMULATED, THICK, THIN};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::Estimate;

/// Lengths that fewer hands than this reach are too rare to see.
const VISIBLE: f64 = 0.001;
/// With more lengths than this, markers would hide the bars.
const MARKED_LENGTHS: usize = 80;
/// How far a bar's place reaches to each side of its length.
const HALF_BAR: f64 = 0.5;

/// Both panels, over the lengths that are common enough to see.
pub(super) fn lengths(title: String, all: &[Length]) -> Chart {
    let shown =
        &all[..all.partition_point(|row| row.at_least.best() >= VISIBLE)];
    let panels = vec![
        panel("Just this long", shown, |row| &row.probability),
        panel("At least this long", shown, |row| &row.at_least),
    ];
    let row_height = Some(HEIGHT / 2);
    Chart::of_panels(Panels { title, panels, columns: 1, row_height })
}

/// One `share` of each length: simulated as bars, and exact as a line.
fn panel(
    label: &str,
    rows: &[Length],
    share: fn(&Length) -> &Estimate,
) -> Panel {
    let x = Axis::new("Rolls in the hand", Unit::Whole).holding([0.0]);
    let y = Axis::new(label, Unit::Percent).holding([0.0]).padded();
    let mut panel = Panel::new(x, y);
    let shares = || rows.iter().map(|row| (row.value as f64, share(row)));
    let bars = shares().filter_map(|(x, share)| {
        Some(((x - HALF_BAR, x + HALF_BAR), share.simulated?))
    });
    panel.add(Series::columns(bars, SIMULATED).labelled("Simulated"));
    let exact = || shares().map(|(x, share)| (x, share.best()));
    if rows.len() > MARKED_LENGTHS {
        panel.add(Series::line(exact(), THICK, EXACT).labelled("Exact"));
        return panel;
    }
    let intervals = shares().filter_map(|(x, share)| {
        let (low, high) = share.interval()?;
        Some([(x, low), (x, high)])
    });
    panel.add(Series::intervals(intervals).labelled("95% interval"));
    panel.add(Series::line(exact(), THIN, EXACT));
    panel.add(Series::dots(exact(), DOT, EXACT).labelled("Exact"));
    panel
}
