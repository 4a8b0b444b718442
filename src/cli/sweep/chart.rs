//! The plot of a sweep: a panel for each measure, a line for each subject.

use super::Value;
use super::report::{Curve, distinct};
use crate::cli::output::figures;
use crate::plot::style::{Colour, DOT, HEIGHT, THICK, THIN, palette};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::sort_by_figure;
use crate::text::words::capitalised;

/// With more values than this, markers would hide the line.
const MARKED_VALUES: usize = 50;

/// The `curves` against the `values` of the setting called `name`.
pub(super) fn lines(
    title: String,
    name: &str,
    values: &[Value],
    curves: &[Curve],
) -> Chart {
    let is_whole = values.iter().all(|value| value.is_whole());
    let unit = if is_whole { Unit::Whole } else { Unit::Decimal };
    let x = Axis::new(name, unit).padded();
    let subjects = distinct(curves.iter().map(|curve| &curve.subject));
    let mut panels = Vec::new();
    for measure in distinct(curves.iter().map(|curve| &curve.measure)) {
        let mut panel = None;
        for curve in curves.iter().filter(|curve| curve.measure == *measure) {
            let place = subjects.iter().position(|&s| *s == curve.subject);
            let panel =
                panel.get_or_insert_with(|| Panel::new(x.clone(), axis(curve)));
            add_curve(panel, values, curve, palette(place.unwrap_or_default()));
        }
        panels.extend(panel);
    }
    let row_height = (panels.len() > 1).then_some(HEIGHT / 2);
    Chart::of_panels(Panels { title, panels, columns: 1, row_height })
}

/// The axis of a curve's measure.
fn axis(curve: &Curve) -> Axis {
    let unit = match curve.unit {
        figures::Unit::Percent => Unit::Percent,
        figures::Unit::Dollars => Unit::Dollars,
        figures::Unit::Plain => Unit::Decimal,
    };
    Axis::new(&capitalised(&curve.measure), unit).padded()
}

/// Adds a line through the exact figures where there are any, and the
/// simulated figures with their intervals.
fn add_curve(
    panel: &mut Panel,
    values: &[Value],
    curve: &Curve,
    colour: Colour,
) {
    let all = values.iter().map(|value| value.decimal()).zip(&curve.estimates);
    let mut known = Vec::from_iter(all.filter(|(_, figure)| figure.is_known()));
    sort_by_figure(&mut known, |&(value, _)| value);
    let points = known.iter().map(|&(x, figure)| (x, figure.best()));
    let mut line = Series::line(points, THICK, colour);
    if !curve.subject.is_empty() {
        line = line.labelled(&curve.subject);
    }
    panel.add(line);
    let intervals = known.iter().filter_map(|&(x, figure)| {
        let (low, high) = figure.interval()?;
        Some([(x, low), (x, high)])
    });
    let size = if values.len() > MARKED_VALUES { THIN } else { DOT };
    panel.add(Series::intervals(intervals).restyled(size, colour));
    let seen = known.iter().map(|&(x, figure)| (x, figure.seen()));
    panel.add(Series::dots(seen, size, colour));
}
