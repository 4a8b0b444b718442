//! Vertical bars of estimates, and the histogram of an expression's totals.

use std::ops::{Range, RangeInclusive};

use super::normal::Normal;
use super::style::{DOT, EXACT, INK, SIMULATED, THICK, THIN, pale, palette};
use super::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::dice::RollSummary;
use crate::sim::Estimate;
use crate::sim::integers::common_step;
use crate::text::{clipped, commas, significant};

/// More totals than this share bars.
const BARS: usize = 120;
/// With more bars than this, their marks are small.
const CROWDED: usize = 40;
/// Intervals are drawn if the widest half-width is between these shares of the
/// tallest bar. Narrower ones cannot be seen, and wider ones hide the bars.
const HELPFUL_MARGINS: [f64; 2] = [0.02, 0.35];
/// The columns of a name that leave a title room for its count of rounds.
const TITLE_NAME: usize = 48;

pub(crate) struct Bar {
    /// The values at the left and right edges.
    pub span: (f64, f64),
    pub height: Estimate,
}

impl Bar {
    pub fn at(value: f64, height: Estimate) -> Self {
        Self { span: (value - 0.5, value + 0.5), height }
    }

    /// The highest of the bar's marks, which may include its interval.
    fn top(&self, with_interval: bool) -> f64 {
        let Estimate { simulated, high, exact, .. } = self.height;
        let marks = [simulated, exact, high.filter(|_| with_interval)];
        marks.into_iter().flatten().fold(0.0, f64::max)
    }

    fn middle(&self) -> f64 {
        let (from, to) = self.span;
        (from + to) / 2.0
    }
}

/// A range of totals to shade, and its words in the legend.
pub(crate) struct Shade {
    pub label: String,
    pub totals: RangeInclusive<i64>,
}

/// The histogram of an expression: counts if it was rolled, and else exact
/// chances. Ranges of totals are shaded behind the bars, and the `answer`,
/// unless empty, heads them.
pub(crate) fn shaded(
    summary: &RollSummary,
    shades: &[Shade],
    answer: &str,
) -> Chart {
    let (bars, [x, y]) = layout(summary);
    let mut panel = panel(x, y, &bars);
    add_shades(&mut panel, &bars, shades);
    if !answer.is_empty() {
        panel = panel.headed(answer);
    }
    chart(summary, panel)
}

/// Shades those ranges of totals that any of the `bars` stand in.
pub(crate) fn add_shades(panel: &mut Panel, bars: &[Bar], shades: &[Shade]) {
    let ends = || bars.iter().flat_map(|bar| <[f64; 2]>::from(bar.span));
    let left = ends().fold(f64::INFINITY, f64::min);
    let right = ends().fold(f64::NEG_INFINITY, f64::max);
    for (index, Shade { label, totals }) in shades.iter().enumerate() {
        let from = left.max(*totals.start() as f64 - 0.5);
        let to = right.min(*totals.end() as f64 + 0.5);
        if from < to {
            let level = |height| vec![(from, height), (to, height)];
            let colour = pale(palette(index + 1));
            let shade = Series::band(level(0.0), level(ceiling(bars)), colour);
            panel.add(shade.labelled(label));
        }
    }
}

/// The indices of `heights` that remain without the tails that are too low to
/// see. A short row is kept whole.
pub(crate) fn visible(heights: &[f64]) -> Range<usize> {
    /// The most heights in a short row.
    const SHORT: usize = 26;
    /// The least share of the greatest height that can be seen.
    const LEAST: f64 = 0.002;
    let least = LEAST * heights.iter().copied().fold(0.0, f64::max);
    let first = heights.iter().position(|&height| height >= least);
    let last = heights.iter().rposition(|&height| height >= least);
    match first.zip(last) {
        Some((first, last)) if heights.len() > SHORT && first < last => {
            first..last + 1
        }
        _ => 0..heights.len(),
    }
}

pub(crate) fn plain_bars(summary: &RollSummary) -> Chart {
    let (bars, [x, y]) = layout(summary);
    chart(summary, bars_alone(x, y, &bars, None))
}

/// The bars, under the normal curve of the same mean and deviation. Totals
/// that never vary have no such curve.
pub(crate) fn with_normal_curve(summary: &RollSummary) -> Chart {
    let (bars, [x, y]) = layout(summary);
    let label = if is_rolled(&bars) { "Rolled" } else { "Exact" };
    let mut panel = bars_alone(x, y, &bars, Some(label));
    if let Some(normal) = normal(summary) {
        let (from, _) = bars[0].span;
        let (_, to) = bars[bars.len() - 1].span;
        panel.add(normal.line((from, to), |figure| significant(figure, 2)));
    }
    chart(summary, panel)
}

/// A panel of bars, with their values where those fit. Simulated ones get
/// their exact values, and their intervals where those help.
pub(crate) fn panel(x: Axis, y: Axis, bars: &[Bar]) -> Panel {
    let has_intervals = intervals_help(bars);
    let value = |(bar, height): (&Bar, f64)| {
        ((bar.middle(), bar.top(has_intervals)), y.show(height))
    };
    let values = Series::values(drawn(bars).map(value));
    let label = is_rolled(bars).then_some("Rolled");
    let mut panel = bars_alone(x, y.holding([ceiling(bars)]), bars, label);
    panel.add(values);
    if !is_rolled(bars) {
        return panel;
    }
    let radius = if bars.len() > CROWDED { THICK } else { DOT + THIN };
    if has_intervals {
        let ends = bars.iter().filter_map(|bar| {
            let (low, high) = bar.height.interval()?;
            Some([(bar.middle(), low), (bar.middle(), high)])
        });
        let intervals = Series::intervals(ends).restyled(radius - THIN, INK);
        panel.add(intervals.labelled("95% interval"));
    }
    let exact =
        bars.iter().filter_map(|bar| Some((bar.middle(), bar.height.exact?)));
    panel.add(Series::dots(exact, radius, EXACT).labelled("Expected"));
    panel
}

/// A panel of what was rolled, or if nothing was, of the exact values.
fn bars_alone(x: Axis, y: Axis, bars: &[Bar], label: Option<&str>) -> Panel {
    let ends = bars.iter().flat_map(|bar| <[f64; 2]>::from(bar.span));
    let mut panel = Panel::new(x.holding(ends), y.holding([0.0]).padded());
    let columns = drawn(bars).map(|(bar, height)| (bar.span, height));
    let columns = Series::columns(columns, SIMULATED);
    panel.add(Series { label: label.map(String::from), ..columns });
    panel
}

/// The bars that have a simulated height, or if none has, an exact one.
fn drawn(bars: &[Bar]) -> impl Iterator<Item = (&Bar, f64)> {
    let rolled = is_rolled(bars);
    bars.iter().filter_map(move |bar| {
        let Estimate { simulated, exact, .. } = bar.height;
        Some((bar, if rolled { simulated } else { exact }?))
    })
}

/// The height that holds every mark, and a value over the highest.
fn ceiling(bars: &[Bar]) -> f64 {
    const ROOM: f64 = 1.05;
    let has_intervals = intervals_help(bars);
    ROOM * bars.iter().map(|bar| bar.top(has_intervals)).fold(0.0, f64::max)
}

fn is_rolled(bars: &[Bar]) -> bool {
    bars.iter().any(|bar| bar.height.simulated.is_some())
}

/// Whether the intervals would be seen, and leave the bars to be seen.
fn intervals_help(bars: &[Bar]) -> bool {
    let tallest = drawn(bars).map(|(_, height)| height).fold(0.0, f64::max);
    let margins = bars.iter().filter_map(|bar| bar.height.half_width());
    let widest = margins.fold(0.0, f64::max);
    let [least, most] = HELPFUL_MARGINS;
    (least * tallest..=most * tallest).contains(&widest)
}

/// The normal curve of the exact odds, or without them of what was rolled.
fn normal(summary: &RollSummary) -> Option<Normal> {
    let [rolled, exact] = summary.spreads();
    let deviation = exact.or(rolled)?.deviation?;
    let step = common_step(summary.values.iter().copied()) as f64;
    let width = step.max(summary.bins(BARS).first()?.width as f64);
    let area = width * scale(summary);
    let mean = summary.mean().exact_or_simulated()?;
    (deviation > 0.0).then_some(Normal { mean, deviation, area })
}

/// The bars that can be seen, with the horizontal and the vertical axis. The
/// axes say if a bar holds several totals, and if any totals are left out.
fn layout(summary: &RollSummary) -> (Vec<Bar>, [Axis; 2]) {
    let mut bars = bars(summary);
    let shown = visible(&Vec::from_iter(bars.iter().map(|bar| bar.top(false))));
    let (left, right) = bars[0].span;
    let step = common_step(summary.values.iter().copied()) as f64;
    let totals = ((right - left) / step).round() as u64;
    let mut notes = Vec::new();
    if totals > 1 {
        notes.push(format!("{} totals to a bar", commas(totals)));
    }
    if shown.len() < bars.len() {
        notes.push("the rarest are not shown".into());
    }
    let mut across = total_label(summary).to_owned();
    if !notes.is_empty() {
        across += &format!(" ({})", notes.join("; "));
    }
    let y = match (summary.rounds(), totals) {
        (Some(_), _) => {
            Axis::new("Number of occurrences of rolls", Unit::Whole)
        }
        (None, ..=1) => Axis::new("Chance", Unit::Percent),
        (None, _) => Axis::new("Chance of any total in the bar", Unit::Percent),
    };
    (bars.drain(shown).collect(), [Axis::new(&across, Unit::Whole), y])
}

/// What the heights of all bars add up to.
fn scale(summary: &RollSummary) -> f64 {
    summary.rounds().map_or(1.0, |rounds| rounds as f64)
}

/// Gives the `panel` its title. The classroom exercise prescribes these words,
/// with no comma in the count.
fn chart(summary: &RollSummary, panel: Panel) -> Chart {
    let expression = &summary.expression;
    let dice = if expression.is_pair() && expression.label.is_none() {
        "two-dice rolls".to_owned()
    } else {
        clipped(summary.title(), TITLE_NAME)
    };
    let title = match summary.rounds() {
        Some(1) => format!("Histogram of {dice} (1 round)"),
        Some(rounds) => format!("Histogram of {dice} ({rounds} rounds)"),
        None => format!("Exact chances of {dice}"),
    };
    Chart::of_panels(Panels::single(title, panel))
}

fn total_label(summary: &RollSummary) -> &'static str {
    match &summary.expression {
        expression if expression.is_pair() => "Sum of the two dice",
        expression if expression.is_comparison() => "0 for no, 1 for yes",
        _ => "Total",
    }
}

/// The bars, as counts if there were rolls and else as chances.
fn bars(summary: &RollSummary) -> Vec<Bar> {
    let half = common_step(summary.values.iter().copied()) as f64 / 2.0;
    let bins = summary.bins(BARS).into_iter().map(|bin| Bar {
        span: (bin.core.0 as f64 - half, bin.core.1 as f64 + half),
        height: bin.outcome(summary).probability.scaled(scale(summary)),
    });
    bins.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Rolls;

    #[test]
    fn the_normal_curve_meets_the_bars_of_many_dice_binned_or_spaced() {
        for text in ["30d6", "30d6*5", "20d50", "20d50*3"] {
            let summary = RollSummary::solved(text);
            let normal = normal(&summary).unwrap();
            let peak = normal.height(normal.mean);
            for bar in bars(&summary) {
                let gap =
                    bar.height.exact.unwrap() - normal.height(bar.middle());
                assert!(gap.abs() < 0.02 * peak, "{text} at {}", bar.middle());
            }
        }
    }

    #[test]
    fn each_total_from_2_to_12_has_a_bar_of_its_own() {
        let rows =
            [[5, 6, 2, 1, 6, 5, 4, 6, 6, 6], [1, 5, 2, 6, 2, 2, 5, 6, 3, 3]];
        let bars =
            bars(&RollSummary::of_rolls(&Rolls::from_rows(rows).unwrap()));
        let heights = drawn(&bars).map(|(_, height)| height.round() as u8);

        assert_eq!(Vec::from_iter(heights), [0, 0, 1, 0, 1, 2, 1, 3, 0, 1, 1]);
        assert_eq!((bars[0].span, bars[10].span), ((1.5, 2.5), (11.5, 12.5)));
    }
}
