//! The charts of `roll`: a histogram for one expression, curves for several,
//! and level bars for conditions.

use clap::ValueEnum;

use super::results::{Event, RollResults, in_legend, likeliest_first};
use crate::dice::simulation::{RollSummary, pairs};
use crate::plot::bars::{self, NamedBar};
use crate::plot::histogram::{self, Shade, plain_bars, with_normal_curve};
use crate::plot::style::{Colour, DOT, MUTED, SIMULATED, THICK, THIN, palette};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::{capitalised, chance, counted, joined, listed};

/// More totals than this share a point.
const POINTS: usize = 100;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum RollChart {
    Running,
    Histogram,
    AtLeast,
    Bars,
    Normal,
}

/// The chart of this `kind`, or else the one that suits the expressions.
pub(super) fn draw(results: &RollResults, kind: Option<RollChart>) -> Chart {
    match (&results.summaries[..], kind) {
        ([only], Some(RollChart::Bars)) => plain_bars(only),
        ([only], Some(RollChart::Normal)) => with_normal_curve(only),
        ([_], Some(RollChart::Histogram)) => shaded(results),
        ([only], _) if only.is_condition() => yes_or_no(only),
        (all, _) if pairs::are_conditions(all) => chances(all),
        (_, Some(RollChart::AtLeast)) => curves(results, true),
        ([_], _) => shaded(results),
        _ => curves(results, false),
    }
}

/// An event and its chance, as in `at least 7: 16.1% rolled, 16.7% exact`.
fn with_chance(event: &Event) -> String {
    let Estimate { simulated, exact, .. } = event.chance;
    let rolled = simulated.map(|p| format!("{} rolled", chance(p)));
    let exact = exact.map(|p| format!("{} exact", chance(p)));
    format!("{}: {}", event.words, joined(rolled.iter().chain(&exact), ", "))
}

fn threshold_notes(results: &RollResults, of: &RollSummary) -> Vec<String> {
    let note = |event| capitalised(&with_chance(&event));
    results.thresholds(of).into_iter().map(note).collect()
}

fn shaded(results: &RollResults) -> Chart {
    let summary = results.first();
    let thresholds = results.thresholds(summary).into_iter().map(|event| {
        Shade { label: capitalised(&event.words), totals: event.totals }
    });
    let bands = results.bands.0.iter().map(|band| {
        let event = band.event(summary);
        Shade { label: with_chance(&event), totals: event.totals }
    });
    let answer = threshold_notes(results, summary).join(". ");
    histogram::shaded(
        summary,
        &Vec::from_iter(thresholds.chain(bands)),
        &answer,
    )
}

fn source(summary: &RollSummary) -> String {
    summary.rounds().map_or("exact".into(), |n| counted(n, "round"))
}

fn yes_or_no(summary: &RollSummary) -> Chart {
    let outcomes = [("Yes", summary.at_least(1)), ("No", summary.at_most(0))];
    let bars = outcomes.each_ref().map(|(name, length)| NamedBar {
        name: (*name).into(),
        colour: SIMULATED,
        length,
    });
    let (name, source) = (summary.title(), source(summary));
    bars::chart(format!("{name}: yes or no ({source})"), "Chance", &bars)
}

/// Draws the chance of each condition as a bar, the likeliest first.
fn chances(summaries: &[RollSummary]) -> Chart {
    let chances = Vec::from_iter(summaries.iter().map(|s| s.at_least(1)));
    let bar = |(summary, length)| NamedBar {
        name: in_legend(summary),
        colour: SIMULATED,
        length,
    };
    let mut bars = Vec::from_iter(summaries.iter().zip(&chances).map(bar));
    sort_by_figure(&mut bars, |bar| {
        likeliest_first(bar.length.simulated_or_exact())
    });
    let source = source(&summaries[0]);
    let title = format!("The chance of each condition ({source})");
    bars::chart(title, "Chance", &bars)
}

/// Draws the chance of each total, or of `at_least` that. Exact chances are
/// lines, and simulated ones are dots with intervals.
fn curves(results: &RollResults, at_least: bool) -> Chart {
    let summaries = &results.summaries;
    let label =
        if at_least { "Chance of at least this total" } else { "Chance" };
    let x = Axis::new("Total", Unit::Whole).padded();
    let y = Axis::new(label, Unit::Percent).holding([0.0]).padded();
    let mut panel = Panel::new(x, y);
    let curve = if at_least { Curve::of_at_least } else { Curve::of_chances };
    let curves: Vec<_> = summaries.iter().map(curve).collect();
    add_thresholds(&mut panel, results, &curves);
    let reach = dash_reach(&curves);
    let mut dots = Vec::new();
    for (index, extra) in extra_widths(&curves).into_iter().enumerate() {
        let mut label = threshold_notes(results, &summaries[index]);
        label.insert(0, in_legend(&summaries[index]));
        let name = &label.join(". ");
        let colour = palette(index);
        for line in curves[index].lines(reach) {
            let line = Series::line(line, THICK + 2 * extra, colour);
            panel.add(line.labelled(name));
        }
        let [intervals, seen] = simulated(&curves[index], extra, colour);
        panel.add(intervals);
        dots.push(seen.labelled(name));
    }
    for series in dots {
        panel.add(series);
    }
    Chart::of_panels(Panels::single(curves_title(summaries), panel))
}

fn curves_title(summaries: &[RollSummary]) -> String {
    let names = listed(summaries.iter().map(RollSummary::name), "and");
    let has_lines = summaries.iter().any(|summary| summary.odds.is_ok());
    let source = source(&summaries[0]);
    if has_lines && summaries[0].rounds().is_some() {
        format!("The chances of {names} (lines: exact; dots: {source})")
    } else {
        format!("The chances of {names} ({source})")
    }
}

fn add_thresholds(panel: &mut Panel, results: &RollResults, curves: &[Curve]) {
    let marks = || curves.iter().flat_map(|curve| &curve.0);
    let top = marks().filter_map(CurveMark::height).fold(0.0, f64::max);
    for total in results.at_least.into_iter().chain(results.at_most) {
        let x = total as f64;
        if marks().any(|m| m.total <= x) && marks().any(|m| m.total >= x) {
            panel.add(Series::line([(x, 0.0), (x, top)], THIN, MUTED));
        }
    }
}

/// How far the dash of a lone total reaches to each side.
fn dash_reach(curves: &[Curve]) -> f64 {
    /// The least reach: in totals, and as a share of the axis.
    const TOTALS: f64 = 0.25;
    const SHARE: f64 = 0.003;
    let totals = curves.iter().flat_map(|curve| &curve.0).map(|m| m.total);
    let low = totals.clone().fold(f64::INFINITY, f64::min);
    let high = totals.fold(f64::NEG_INFINITY, f64::max);
    TOTALS.max(SHARE * (high - low))
}

/// The pixels that each curve gains on each side, so that it shows from
/// under the later ones that cover it.
fn extra_widths(curves: &[Curve]) -> Vec<u32> {
    /// The pixels that all the layers share, if each can still have one.
    const ROOM: u32 = 16;
    let mut layers = vec![0; curves.len()];
    for (index, curve) in curves.iter().enumerate().rev() {
        let later = index + 1..curves.len();
        let above = later.filter(|&other| curves[other].covers(curve));
        layers[index] = above.map(|other| layers[other] + 1).max().unwrap_or(0);
    }
    let deepest = layers.iter().copied().fold(1, u32::max);
    let step = (ROOM / deepest).clamp(1, THICK);
    layers.into_iter().map(|layer| layer * step).collect()
}

/// The intervals and the dots of what was rolled, with `extra` radius.
fn simulated(curve: &Curve, extra: u32, colour: Colour) -> [Series; 2] {
    /// With more points than this, the dots are small.
    const CROWDED: usize = 40;
    let Curve(marks) = curve;
    let intervals = marks.iter().filter_map(|mark| {
        let (low, high) = mark.chance.interval()?;
        Some([(mark.total, low), (mark.total, high)])
    });
    let radius = if marks.len() > CROWDED { THICK } else { DOT };
    let dots = marks.iter().filter_map(|mark| {
        Some((mark.total, mark.chance.simulated_or_exact()?))
    });
    [
        Series::intervals(intervals).restyled(0, colour),
        Series::dots(dots, radius + extra, colour),
    ]
}

/// One point of a curve.
struct CurveMark {
    total: f64,
    chance: Estimate,
    /// Whether a line from the mark before passes no impossible total.
    joined: bool,
}

impl CurveMark {
    fn height(&self) -> Option<f64> {
        self.chance.exact_or_simulated()
    }
}

/// The marks of an expression, from left to right.
struct Curve(Vec<CurveMark>);

/// The first and the last listed total of each bin, without its tail.
fn bin_ranges(summary: &RollSummary) -> impl Iterator<Item = (i64, i64)> {
    summary.bins(POINTS).into_iter().filter_map(|bin| {
        let (low, high) = bin.core;
        let totals = summary.listed(low, high);
        Some((*totals.first()?, *totals.last()?))
    })
}

impl Curve {
    /// The chance of each total. A bin gives the mean chance of its totals.
    fn of_chances(summary: &RollSummary) -> Self {
        let mut marks = Vec::new();
        let mut previous = None;
        for (low, high) in bin_ranges(summary) {
            let totals = summary.listed(low, high).len() as f64;
            let chance = summary.outcome(low, high).probability;
            let joined = previous.is_some_and(|from| {
                summary.listed(from, high).len() as u64 > high.abs_diff(from)
            });
            marks.push(CurveMark {
                total: (low as f64 + high as f64) / 2.0,
                chance: chance.scaled(1.0 / totals),
                joined,
            });
            previous = Some(low);
        }
        Self::without_tails(marks)
    }

    /// The `marks`, less those at each end whose chance is too low to see.
    fn without_tails(mut marks: Vec<CurveMark>) -> Self {
        let heights = marks.iter().map(|CurveMark { chance, .. }| {
            chance.exact.into_iter().chain(chance.simulated).fold(0.0, f64::max)
        });
        let shown = histogram::visible(&Vec::from_iter(heights));
        Self(marks.drain(shown).collect())
    }

    /// The chance of at least each total, which is level across a gap.
    fn of_at_least(summary: &RollSummary) -> Self {
        let mut totals = Vec::new();
        let mut next = None;
        for (low, high) in bin_ranges(summary) {
            totals.extend(next.filter(|&total| total < low));
            totals.push(low);
            next = high.checked_add(1);
        }
        let mark = |total| CurveMark {
            total: total as f64,
            chance: summary.at_least(total),
            joined: true,
        };
        Self::without_tails(totals.into_iter().map(mark).collect())
    }

    /// The exact chances as lines. A lone mark is a dash that reaches so far
    /// to each side.
    fn lines(&self, reach: f64) -> Vec<Vec<(f64, f64)>> {
        let line = |marks: &[CurveMark]| {
            let exact =
                marks.iter().filter_map(|m| Some((m.total, m.chance.exact?)));
            let points: Vec<_> = exact.collect();
            match points[..] {
                [(x, y)] => vec![(x - reach, y), (x + reach, y)],
                _ => points,
            }
        };
        self.0.chunk_by(|_, next| next.joined).map(line).collect()
    }

    /// Whether this curve runs along the `other`, rather than just crossing it.
    fn covers(&self, other: &Self) -> bool {
        /// Chances that differ by less than this share look the same.
        const CLOSE: f64 = 0.005;
        let is_shared = |own: &CurveMark| {
            let Some(chance) = own.height() else { return false };
            let is_close = |h: f64| (h - chance).abs() <= CLOSE * chance;
            let same_total = other.0.iter().filter(|m| m.total == own.total);
            same_total.filter_map(CurveMark::height).any(is_close)
        };
        let mut runs = self.0.chunk_by(|_, next| next.joined);
        runs.any(|run| match run {
            [lone] => is_shared(lone),
            _ => run.windows(2).any(|pair| pair.iter().all(is_shared)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(text: &str) -> Curve {
        Curve::of_chances(&RollSummary::solved(text))
    }

    #[test]
    fn no_line_passes_an_impossible_total() {
        let ends = |text| {
            let lines = curve(text).lines(0.25).into_iter();
            Vec::from_iter(lines.map(|l| [l[0].0, l[l.len() - 1].0]))
        };
        assert_eq!(
            ends("d{2,4,6}"),
            [[1.75, 2.25], [3.75, 4.25], [5.75, 6.25]]
        );
        assert_eq!(ends("d{1,2,5,6}"), [[1.0, 2.0], [5.0, 6.0]]);
        assert_eq!(ends("2d6"), [[2.0, 12.0]]);
    }

    #[test]
    fn curves_that_run_together_are_told_from_those_that_cross() {
        assert!(curve("2d6").covers(&curve("d6+d6")));
        assert!(curve("d6").covers(&curve("d6+2")));
        assert!(!curve("2d6").covers(&curve("d12")));
    }
}
