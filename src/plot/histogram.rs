//! The histogram of an expression's totals, with the expected counts marked.

use super::Chart;
use super::axes::{Axis, Frame, Unit};
use super::chart::Key;
use super::style::{DOT, EXACT, HEIGHT, SIMULATED, THIN, WIDTH};
use crate::dice::Rolls;
use crate::dice::simulation::Summary;
use crate::sim::Estimate;
use crate::sim::integers::common_step;

/// More totals than this share bars.
const BARS: usize = 120;

/// The histogram of the sums of two dice, with a bar for each from 2 to 12.
///
/// The count that fair dice would be expected to give is marked on each bar.
pub fn round_hist(rolls: &Rolls) -> Chart {
    histogram(&Summary::of_rolls(rolls))
}

/// One bar: the stretch of totals that it stands on, and its height.
struct Bar {
    span: (f64, f64),
    height: Estimate,
}

/// The histogram of any expression; without rolls, of its exact chances.
pub(crate) fn histogram(summary: &Summary) -> Chart {
    let (bars, rolled) = (bars(summary), summary.rounds().is_some());
    let mut keys = Vec::new();
    if rolled {
        keys.push((Key::Block(SIMULATED), "Rolled"));
        keys.push((Key::Whisker, "95% interval"));
        keys.extend(
            summary.odds.is_ok().then_some((Key::Dot(EXACT), "Expected")),
        );
    }
    let mut chart = Chart::titled((WIDTH, HEIGHT), &title(summary), &keys);
    let ends = bars.iter().flat_map(|bar| [bar.span.0, bar.span.1]);
    let x = Axis::over(total_label(summary), Unit::Whole, ends);
    let heights = bars.iter().map(|bar| bar.height.greatest()).chain([0.0]);
    let y = if rolled {
        Axis::over("Number of occurrences of rolls", Unit::Whole, heights)
    } else {
        Axis::over("Chance", Unit::Percent, heights)
    };
    let frame = Frame::filling(&mut chart, x, y.padded());
    for bar in &bars {
        draw_bar(&mut chart, &frame, bar);
    }
    chart
}

/// What the chart is of.
fn title(summary: &Summary) -> String {
    let dice = if summary.expression.is_pair() {
        "two-dice rolls"
    } else {
        &summary.expression.text
    };
    match summary.rounds() {
        Some(rounds) => format!("Histogram of {dice} ({rounds} rounds)"),
        None => format!("Exact chances of {dice}"),
    }
}

/// What the level axis is called.
fn total_label(summary: &Summary) -> &'static str {
    match &summary.expression {
        expression if expression.is_pair() => "Sum of the two dice",
        expression if expression.is_comparison() => "0 for no, 1 for yes",
        _ => "Total",
    }
}

/// The bars, as counts if there were rolls and else as chances.
fn bars(summary: &Summary) -> Vec<Bar> {
    let half = common_step(summary.values.iter().copied()) as f64 / 2.0;
    let scale = summary.rounds().map_or(1.0, |rounds| rounds as f64);
    let bins = summary.bins(BARS).into_iter().map(|bin| Bar {
        span: (bin.core.0 as f64 - half, bin.core.1 as f64 + half),
        height: bin.outcome.probability.scaled(scale),
    });
    bins.collect()
}

/// Draws a bar, its interval and its expected height.
fn draw_bar(chart: &mut Chart, frame: &Frame, Bar { span, height }: &Bar) {
    let [foot, head] = frame.bar(*span, height.seen());
    chart.block(foot, head, SIMULATED);
    let at = |height| frame.at((span.0 + span.1) / 2.0, height);
    let radius = ((head.0 - foot.0) / 2.0).clamp(2.0 * THIN, DOT + THIN);
    if let Some((low, high)) = height.interval() {
        chart.whisker(at(low), at(high), (radius - THIN, 0.0));
    }
    if let Some(exact) = height.exact.filter(|_| height.simulated.is_some()) {
        chart.dot(at(exact), radius.round(), EXACT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_total_from_2_to_12_has_a_bar_of_its_own() {
        let rows =
            [[5, 6, 2, 1, 6, 5, 4, 6, 6, 6], [1, 5, 2, 6, 2, 2, 5, 6, 3, 3]];
        let bars = bars(&Summary::of_rolls(&Rolls::from_rows(rows).unwrap()));
        let heights = bars.iter().map(|bar| bar.height.seen().round() as u8);
        assert_eq!(Vec::from_iter(heights), [0, 0, 1, 0, 1, 2, 1, 3, 0, 1, 1]);
        assert_eq!((bars[0].span, bars[10].span), ((1.5, 2.5), (11.5, 12.5)));
    }
}
