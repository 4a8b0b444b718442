//! Sessions at the table: the histogram of final profit and the fan of the
//! bankroll over time. Each strategy has a row, on shared scales of money.

use super::Chart;
use super::axes::{Axis, Frame, Unit};
use super::chart::{Key, Point};
use super::style::{
    Colour, EXACT, GAP, HEADER, HEIGHT, INK, LABEL, MARGIN, MUTED, PAPER, Pen,
    SIMULATED, THICK, THIN, WIDTH, blend,
};
use crate::craps::session::fan::Slice;
use crate::craps::session::summary::SessionSummary;
use crate::sim::integers::{common_step, extent, nice_step};

/// The height of a row, where there are several.
const ROW: f64 = 410.0;
/// The most bars in a histogram.
const BARS: u64 = 60;
/// So slim a share of sessions at each end is folded into the last bar.
const SLIM: f64 = 0.001;
/// How far the outer and the inner band of a fan are faded.
const FADES: [f64; 2] = [0.8, 0.5];

/// Draws a histogram for each strategy if asked, and each of the `fans`.
pub(crate) fn sessions(
    title: &str,
    summaries: &[SessionSummary],
    histograms: bool,
    fans: &[Vec<Slice>],
) -> Chart {
    let rows = summaries.len() as f64;
    let height = (HEADER + ROW * rows + MARGIN).max(HEIGHT);
    let keys = keys(histograms, !fans.is_empty());
    let mut chart = Chart::titled((WIDTH, height), title, &keys);
    let panels = f64::from(histograms) + f64::from(!fans.is_empty());
    let width = (WIDTH - MARGIN) / panels;
    let row = (height - HEADER - MARGIN) / rows;
    let bins = Bins::of(summaries);
    for (place, summary) in summaries.iter().enumerate() {
        let top = HEADER + row * place as f64;
        let heading = Pen { bold: true, ..LABEL };
        chart.text(&summary.name, (WIDTH / 2.0, top), heading, WIDTH - MARGIN);
        let panel = |right: f64| {
            [
                (right - width + MARGIN / 2.0, top + 2.0 * GAP),
                (right, top + row - MARGIN),
            ]
        };
        if histograms {
            draw_histogram(
                &mut chart,
                panel(width + MARGIN / 2.0),
                summary,
                &bins,
            );
        }
        if let Some(fan) = fans.get(place) {
            draw_fan(&mut chart, panel(WIDTH - MARGIN / 2.0), fan, fans);
        }
    }
    chart
}

/// The outer and the inner band's colours.
fn bands() -> [Colour; 2] {
    FADES.map(|fade| blend(SIMULATED, PAPER, fade))
}

/// The legend of the panels that are drawn.
fn keys(histograms: bool, fans: bool) -> Vec<(Key, &'static str)> {
    let [outer, inner] = bands();
    let keys = [
        (histograms, Key::Line(EXACT), "Mean profit"),
        (fans, Key::Line(INK), "Median"),
        (fans, Key::Block(inner), "Middle 50% of sessions"),
        (fans, Key::Block(outer), "Middle 90%"),
    ];
    keys.into_iter().filter(|key| key.0).map(|key| (key.1, key.2)).collect()
}

/// The bins of profit that all the histograms share.
struct Bins {
    low: i64,
    high: i64,
    /// The distance between possible profits.
    step: i64,
    width: i64,
}

impl Bins {
    /// Bins that each hold equally many of the profits that can occur.
    fn of(summaries: &[SessionSummary]) -> Self {
        let ends = summaries
            .iter()
            .flat_map(|s| [SLIM, 1.0 - SLIM].map(|p| s.quantile(p)));
        let (low, high) = extent(ends.chain([0])).into_inner();
        let profits =
            summaries.iter().flat_map(|s| s.profits.iter().map(|p| p.0));
        let step = common_step(profits);
        let width =
            nice_step((high.abs_diff(low) / step).div_ceil(BARS)) * step;
        Self { low, high, step: step as i64, width: width as i64 }
    }

    /// The stretch of profit under each bar, and its share of sessions.
    fn bars(&self, summary: &SessionSummary) -> Vec<((f64, f64), f64)> {
        let bin = |p: &(i64, u64)| {
            p.0.clamp(self.low, self.high).div_euclid(self.width)
        };
        let count = |profits: &[(i64, u64)]| {
            profits.iter().map(|p| p.1).sum::<u64>() as f64
        };
        let sessions = count(&summary.profits);
        let bar = |profits: &[(i64, u64)]| {
            let first = bin(&profits[0]) * self.width
                + profits[0].0.rem_euclid(self.step);
            let left = first as f64 - self.step as f64 / 2.0;
            ((left, left + self.width as f64), count(profits) / sessions)
        };
        summary.profits.chunk_by(|a, b| bin(a) == bin(b)).map(bar).collect()
    }
}

/// Draws one strategy's final profits.
fn draw_histogram(
    chart: &mut Chart,
    panel: [Point; 2],
    summary: &SessionSummary,
    bins: &Bins,
) {
    let bars = bins.bars(summary);
    let ends =
        [bins.low - bins.width, bins.high + bins.width].map(|n| n as f64);
    let x = Axis::over("Final profit", Unit::Dollars, ends);
    let shares = bars.iter().map(|bar| bar.1).chain([0.0]);
    let y = Axis::over("Share of sessions", Unit::Percent, shares);
    let frame = Frame::within(chart, panel, x, y.padded());
    for (span, share) in bars {
        let [foot, head] = frame.bar(span, share);
        chart.block(foot, head, SIMULATED);
    }
    let mean = summary.profit.best();
    chart.line(&frame.path([(mean, 0.0), (mean, 2.0)]), THICK, EXACT);
}

/// Draws one fan, on axes that hold `all` of them.
fn draw_fan(
    chart: &mut Chart,
    panel: [Point; 2],
    fan: &[Slice],
    all: &[Vec<Slice>],
) {
    let x = Axis::over("Rolls", Unit::Whole, fan.iter().map(|s| s.0 as f64));
    let money = all.iter().flatten().flat_map(|slice| slice.1);
    let y = Axis::over("Bankroll", Unit::Dollars, money.map(|n| n as f64));
    let frame = Frame::within(chart, panel, x, y.padded());
    let [lowest, low, median, high, highest] = std::array::from_fn(|place| {
        frame.path(fan.iter().map(|s| (s.0 as f64, s.1[place] as f64)))
    });
    let start = [median[0], (frame.bottom_right.0, median[0].1)];
    let [outer, inner] = bands();
    chart.band([lowest, highest], outer);
    chart.band([low, high], inner);
    chart.line(&start, THIN, MUTED);
    chart.line(&median, THICK, INK);
}
