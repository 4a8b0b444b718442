//! The plot of a sweep: a panel for each measure, a line for each subject.

use super::setting::SweepValue;
use crate::cli::output::{FigureUnit, Report};
use crate::plot::style::{
    Colour, DOT, HAIR, HEIGHT, INK, THICK, THIN, palette,
};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::words::capitalised;

/// With more values than this, markers would hide the line.
const MARKED_VALUES: usize = 50;

/// One main figure at every value. It is unknown where a value lacks it.
pub(super) struct Trend {
    pub measure: String,
    pub subject: String,
    pub unit: FigureUnit,
    pub estimates: Vec<Estimate>,
}

/// Each of the `texts` once, in the order of their first coming.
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

/// The one expression, strategy or player that all the `trends` are of. If
/// the `first` run is itself a sweep, only its report still names that.
pub(super) fn subject(trends: &[Trend], first: &Report) -> Option<String> {
    match distinct(trends.iter().map(|trend| &trend.subject))[..] {
        _ if first.subject.is_some() => first.subject.clone(),
        [only] if !only.is_empty() => Some(only.clone()),
        _ => None,
    }
}

/// The text's `heading`, with the `subject` if it does not name that already.
pub(super) fn title(heading: String, subject: Option<&str>) -> String {
    match subject {
        Some(subject) if !heading.contains(&format!(" with {subject}")) => {
            format!("{subject}: {heading}")
        }
        _ => heading,
    }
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
        let mut panel = None;
        for trend in trends.iter().filter(|trend| trend.measure == *measure) {
            let place = subjects.iter().position(|&s| *s == trend.subject);
            let panel =
                panel.get_or_insert_with(|| Panel::new(x.clone(), axis(trend)));
            let colour = palette(place.unwrap_or_default());
            add_trend(panel, values, trend, colour);
            if subjects.len() > 1 && !trend.subject.is_empty() {
                let key = Series::columns([], colour);
                panel.add_key(key.labelled(&trend.subject));
            }
        }
        panels.extend(panel);
    }
    if let Some(last) = panels.last_mut() {
        add_keys(
            last,
            trends,
            if subjects.len() > 1 { INK } else { palette(0) },
        );
    }
    let row_height = (panels.len() > 1).then_some(HEIGHT / 2);
    Chart::of_panels(Panels { title, panels, columns: 1, row_height })
}

/// The axis of a trend's measure.
fn axis(trend: &Trend) -> Axis {
    Axis::new(&capitalised(&trend.measure), trend.unit.on_axis()).padded()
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
        let points = stretch.iter().map(|&(x, figure)| (x, figure.best()));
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
    let points = known.iter().map(|&(x, figure)| (x, figure.best()));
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
