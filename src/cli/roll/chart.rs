//! Expressions side by side as curves: of each total's chance, or of the
//! chance of at least that total.

use crate::dice::simulation::Summary;
use crate::plot::style::{DOT, THICK, palette};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::Estimate;
use crate::sim::integers::common_step;
use crate::text::words::{counted, listed};

/// More totals than this share a point.
const POINTS: usize = 100;

/// Draws exact chances as lines, and simulated ones as dots with intervals.
pub(super) fn curves(summaries: &[Summary], at_least: bool) -> Chart {
    let label =
        if at_least { "Chance of at least this total" } else { "Chance" };
    let x = Axis::new("Total", Unit::Whole).padded();
    let y = Axis::new(label, Unit::Percent).holding([0.0]).padded();
    let mut panel = Panel::new(x, y);
    for (index, summary) in summaries.iter().enumerate() {
        let name = &summary.expression.text;
        add_curve(&mut panel, &points(summary, at_least), index, name);
    }
    let names = summaries.iter().map(|summary| &summary.expression.text);
    let mut title = format!("The chances of {}", listed(names, "and"));
    if let Some(rounds) = summaries[0].rounds() {
        title += &format!(" (dots: {})", counted(rounds, "round"));
    }
    Chart::of_panels(Panels::single(title, panel))
}

/// Totals and their chances. A bin gives the mean chance of its totals, and
/// a gap between possible totals has a point at each end.
fn points(summary: &Summary, at_least: bool) -> Vec<(f64, Estimate)> {
    let step = common_step(summary.values.iter().copied());
    let step = i64::try_from(step).unwrap_or(i64::MAX);
    let mut spans: Vec<(i64, i64)> = Vec::new();
    for (low, high) in summary.bins(POINTS).into_iter().map(|bin| bin.core) {
        if let Some(&(_, last)) = spans.last()
            && last.saturating_add(step) < low
        {
            spans.extend([last + step, low - step].map(|total| (total, total)));
        }
        spans.push((low, high));
    }
    let point = |(low, high): (i64, i64)| {
        if at_least {
            return (low as f64, summary.at_least(low));
        }
        let chance = summary.outcome(low, high).probability;
        let totals = summary.listed(low, high).len().max(1) as f64;
        ((low as f64 + high as f64) / 2.0, chance.scaled(1.0 / totals))
    };
    spans.into_iter().map(point).collect()
}

/// Adds the `index`th curve.
fn add_curve(
    panel: &mut Panel,
    curve: &[(f64, Estimate)],
    index: usize,
    name: &str,
) {
    /// With more points than this, the dots are small.
    const CROWDED: usize = 40;
    let colour = palette(index);
    let exact = curve.iter().filter_map(|(x, y)| Some((*x, y.exact?)));
    panel.add(Series::line(exact, THICK, colour).labelled(name));
    let intervals = curve.iter().filter_map(|(x, y)| {
        let (low, high) = y.interval()?;
        Some([(*x, low), (*x, high)])
    });
    panel.add(Series::intervals(intervals).restyled(0, colour));
    let radius = if curve.len() > CROWDED { THICK } else { DOT };
    let dots = curve.iter().map(|(x, y)| (*x, y.seen()));
    panel.add(Series::dots(dots, radius, colour).labelled(name));
}
