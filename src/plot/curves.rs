//! Expressions side by side as curves: of each total's chance, or of the
//! chance of at least that total.

use super::Chart;
use super::axes::{Axis, Frame, Unit};
use super::chart::Key;
use super::style::{DOT, HEIGHT, MUTED, THICK, THIN, WIDTH, series};
use crate::dice::simulation::Summary;
use crate::sim::Estimate;
use crate::sim::integers::common_step;
use crate::text::words::{counted, listed};

/// More totals than this share a point.
const POINTS: usize = 100;

/// Draws exact chances as lines, and simulated ones as dots with intervals.
pub(crate) fn curves(summaries: &[Summary], at_least: bool) -> Chart {
    let curves: Vec<_> =
        summaries.iter().map(|s| points(s, at_least)).collect();
    let names =
        summaries.iter().map(|summary| summary.expression.text.as_str());
    let label =
        if at_least { "Chance of at least this total" } else { "Chance" };
    let mut keys: Vec<_> =
        (0..).map(series).map(Key::Line).zip(names.clone()).collect();
    let rolled = summaries[0].rounds().map(|rounds| {
        format!("Rolled in {} (lines are exact)", counted(rounds, "round"))
    });
    keys.extend(rolled.as_deref().map(|rolled| (Key::Dot(MUTED), rolled)));
    let title = format!("The chances of {}", listed(names, "and"));
    let mut chart = Chart::titled((WIDTH, HEIGHT), &title, &keys);
    let all = || curves.iter().flatten();
    let x = Axis::over("Total", Unit::Whole, all().map(|point| point.0));
    let heights = all().map(|point| point.1.greatest()).chain([0.0]);
    let y = Axis::over(label, Unit::Percent, heights);
    let frame = Frame::filling(&mut chart, x.padded(), y.padded());
    for (place, curve) in curves.iter().enumerate() {
        draw_curve(&mut chart, &frame, curve, place);
    }
    chart
}

/// Totals and their chances. A bin gives the mean chance of its totals, and
/// a gap between possible totals has a point at each end.
fn points(summary: &Summary, at_least: bool) -> Vec<(f64, Estimate)> {
    let step = common_step(summary.values.iter().copied());
    let step = i64::try_from(step).unwrap_or(i64::MAX);
    let mut spans: Vec<(i64, i64)> = Vec::new();
    for (low, high) in summary.bins(POINTS).into_iter().map(|bin| bin.core) {
        if let Some(&(_, last)) =
            spans.last().filter(|s| s.1.saturating_add(step) < low)
        {
            spans.extend([last + step, low - step].map(|total| (total, total)));
        }
        spans.push((low, high));
    }
    let point = |(low, high): (i64, i64)| {
        if at_least {
            (low as f64, summary.at_least(low))
        } else {
            let each = summary.outcome(low, high).probability;
            let totals = summary.listed(low, high).len().max(1) as f64;
            ((low as f64 + high as f64) / 2.0, each.scaled(1.0 / totals))
        }
    };
    spans.into_iter().map(point).collect()
}

/// Draws the `place`th curve.
fn draw_curve(
    chart: &mut Chart,
    frame: &Frame,
    curve: &[(f64, Estimate)],
    place: usize,
) {
    /// With more points than this, the dots are small.
    const CROWDED: usize = 40;
    let colour = series(place);
    let exact = curve.iter().filter_map(|(x, y)| Some((*x, y.exact?)));
    chart.line(&frame.path(exact), THICK, colour);
    let radius = if curve.len() > CROWDED { THICK } else { DOT };
    for (total, chance) in curve {
        if let Some((low, high)) = chance.interval() {
            chart.line(
                &frame.path([(*total, low), (*total, high)]),
                THIN,
                colour,
            );
        }
        chart.dot(frame.at(*total, chance.seen()), radius, colour);
    }
}
