//! The plot of a sweep: a panel for each measure, a line for each subject.

use super::setting::SweepValue;
use crate::cli::output::FigureUnit;
use crate::plot::style::{
    Colour, DOT, HAIR, HEIGHT, INK, THICK, THIN, palette,
};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::capitalised;

/// With more values than this, markers would hide the line.
const MARKED_VALUES: usize = 50;

/// One main figure at every value. It is unknown where a value lacks it.
pub(super) struct Trend {
    pub measure: String,
    pub subject: String,
    pub unit: FigureUnit,
    pub estimates: Vec<Estimate>,
}

pub(super) fn distinct<'a>(
    texts: impl Iterator<Item = &'a String>,
) -> Vec<&'a String> {
    let mut found = Vec::new();
    for text in texts {
        if !found.contains(&text) {
            found.push(text);
        }
    }
    found
}

/// The `trends` against the `values` of the setting called `name`.
pub(super) fn lines(
    title: String,
    name: &str,
    values: &[SweepValue],
    trends: &[Trend],
) -> Chart {
    let is_whole = values.iter().all(|value| value.is_whole());
    let unit = if is_whole { Unit::Whole } else { Unit::Decimal };
    let all = values.iter().map(|value| value.decimal());
    let x = Axis::new(name, unit).holding(all).padded();
    let subjects = distinct(trends.iter().map(|trend| &trend.subject));
    let mut panels = Vec::new();
    for measure in distinct(trends.iter().map(|trend| &trend.measure)) {
        let shown = || trends.iter().filter(|trend| trend.measure == *measure);
        let unit = shown().next().map_or(Unit::Decimal, |t| t.unit.on_axis());
        let y = Axis::new(&capitalised(measure), unit).padded();
        let panel = panels.push_mut(Panel::new(x.clone(), y));
        for trend in shown() {
            let earlier = subjects.iter().take_while(|&&s| *s != trend.subject);
            let colour = palette(earlier.count());
            add_trend(panel, values, trend, colour);
            if subjects.len() > 1 && !trend.subject.is_empty() {
                let key = Series::columns([], colour);
                panel.add_key(key.labelled(&trend.subject));
            }
        }
    }
    if let Some(last) = panels.last_mut() {
        let colour = if subjects.len() > 1 { INK } else { palette(0) };
        add_keys(last, trends, colour);
    }
    let row_height = (panels.len() > 1).then_some(HEIGHT / 2);
    Chart::of_panels(Panels { title, panels, columns: 1, row_height })
}

/// Says in the legend what each kind of mark in the `trends` stands for.
fn add_keys(panel: &mut Panel, trends: &[Trend], colour: Colour) {
    let figures = || trends.iter().flat_map(|trend| &trend.estimates);
    if figures().any(|figure| figure.exact.is_some()) {
        panel.add_key(Series::line([], THICK, colour).labelled("Exact"));
    }
    if figures().any(|figure| figure.simulated.is_some()) {
        panel.add_key(Series::dots([], DOT, colour).labelled("Simulated"));
    }
    if figures().any(|figure| figure.interval().is_some()) {
        let key = Series::intervals([]).restyled(DOT, colour);
        panel.add_key(key.labelled("95% interval"));
    }
}

/// Adds a thick line through each stretch of exact figures among the `known`
/// ones, which ascend by value. A lone one is a dash.
fn add_exact(panel: &mut Panel, known: &[(f64, &Estimate)], colour: Colour) {
    /// How far a dash reaches to each side, as a share of all the values.
    const REACH: f64 = 0.01;
    let ends = known.first().zip(known.last());
    let span = ends.map_or(0.0, |((first, _), (last, _))| last - first);
    let reach = REACH * if span > 0.0 { span } else { 1.0 };
    for stretch in known.split(|(_, figure)| figure.exact.is_none()) {
        let points = stretch.iter().filter_map(|&(x, y)| Some((x, y.exact?)));
        let mut points = Vec::from_iter(points);
        if let [(x, y)] = points[..] {
            points = vec![(x - reach, y), (x + reach, y)];
        }
        panel.add(Series::line(points, THICK, colour));
    }
}

/// Adds a trend's exact figures, its simulated ones with their intervals, and
/// a hairline that leads the eye where nothing is exact.
fn add_trend(
    panel: &mut Panel,
    values: &[SweepValue],
    trend: &Trend,
    colour: Colour,
) {
    let all = values.iter().map(|value| value.decimal()).zip(&trend.estimates);
    let mut known = Vec::from_iter(all.filter(|(_, figure)| figure.is_known()));
    sort_by_figure(&mut known, |&(value, _)| value);
    let points =
        known.iter().filter_map(|&(x, y)| Some((x, y.exact_or_simulated()?)));
    panel.add(Series::line(points, HAIR, colour));
    add_exact(panel, &known, colour);
    let intervals = known.iter().filter_map(|&(x, figure)| {
        let (low, high) = figure.interval()?;
        Some([(x, low), (x, high)])
    });
    let size = if values.len() > MARKED_VALUES { THIN } else { DOT };
    panel.add(Series::intervals(intervals).restyled(size, colour));
    let seen =
        known.iter().filter_map(|&(x, figure)| Some((x, figure.simulated?)));
    panel.add(Series::dots(seen, size, colour));
}
