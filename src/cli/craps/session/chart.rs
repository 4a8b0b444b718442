//! Sessions at the table: the histogram of final profit and the fan of the
//! bankroll over time. Each strategy has a row, on shared scales of money.

use clap::ValueEnum;

use crate::craps::session::fan::Slice;
use crate::craps::session::question::Answer;
use crate::craps::session::summary::SessionSummary;
use crate::plot::style::{
    EXACT, INK, MUTED, PAPER, SIMULATED, THICK, THIN, blend, pale,
};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::integers::{common_step, extent, nice_step};

/// The height of a row, where there are several.
const ROW: i32 = 420;
/// The most bars in a histogram.
const BARS: u64 = 60;
/// So small a share of sessions at each end is folded into the last bar.
const TAIL: f64 = 0.001;

/// A kind of chart.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Kind {
    Both,
    Histogram,
    Fan,
}

/// Draws the panels of this `kind` for each strategy.
pub(super) fn sessions(title: String, answer: &Answer, kind: Kind) -> Chart {
    let bins = Bins::of(&answer.summaries);
    let mut panels = Vec::new();
    for (index, summary) in answer.summaries.iter().enumerate() {
        if kind != Kind::Fan {
            panels.push(histogram(summary, &bins).headed(&summary.name));
        }
        if let Some(slices) = answer.fans.get(index) {
            panels.push(fan(slices, &answer.fans).headed(&summary.name));
        }
    }
    let columns = if kind == Kind::Both { 2 } else { 1 };
    let row_height = (answer.summaries.len() > 2).then_some(ROW);
    Chart::of_panels(Panels { title, panels, columns, row_height })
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
        let ends = summaries.iter().flat_map(|summary| {
            [TAIL, 1.0 - TAIL].map(|share| summary.quantile(share))
        });
        let (low, high) = extent(ends.chain([0])).into_inner();
        let profits = summaries.iter().flat_map(|summary| &summary.profits);
        let step = common_step(profits.map(|&(profit, _)| profit));
        let steps = (high.abs_diff(low) / step).div_ceil(BARS);
        let width = nice_step(steps) * step;
        Self { low, high, step: step as i64, width: width as i64 }
    }

    /// The stretch of profit under each bar, and its share of sessions.
    fn bars(&self, summary: &SessionSummary) -> Vec<((f64, f64), f64)> {
        let bin = |&(profit, _): &(i64, u64)| {
            profit.clamp(self.low, self.high).div_euclid(self.width)
        };
        let count = |profits: &[(i64, u64)]| {
            profits.iter().map(|&(_, sessions)| sessions).sum::<u64>() as f64
        };
        let sessions = count(&summary.profits);
        let bar = |profits: &[(i64, u64)]| {
            let (least, _) = profits[0];
            let first =
                bin(&profits[0]) * self.width + least.rem_euclid(self.step);
            let left = first as f64 - self.step as f64 / 2.0;
            ((left, left + self.width as f64), count(profits) / sessions)
        };
        summary.profits.chunk_by(|a, b| bin(a) == bin(b)).map(bar).collect()
    }
}

/// One strategy's final profits.
fn histogram(summary: &SessionSummary, bins: &Bins) -> Panel {
    let bars = bins.bars(summary);
    let ends = [bins.low - bins.width, bins.high + bins.width];
    let x = Axis::new("Final profit", Unit::Dollars);
    let y = Axis::new("Share of sessions", Unit::Percent).holding([0.0]);
    let mut panel = Panel::new(x.holding(ends.map(|n| n as f64)), y.padded());
    let tallest = bars.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    panel.add(Series::columns(bars, SIMULATED));
    let mean = summary.profit.best();
    let line = Series::line([(mean, 0.0), (mean, tallest)], THICK, EXACT);
    panel.add(line.labelled("Mean profit"));
    panel
}

/// One strategy's bankroll over time, on axes that hold `all` the fans.
fn fan(slices: &[Slice], all: &[Vec<Slice>]) -> Panel {
    /// How far the inner band is faded.
    const FADE: f64 = 0.5;
    let money = all.iter().flatten().flat_map(|&(_, percentiles)| percentiles);
    let y =
        Axis::new("Bankroll", Unit::Dollars).holding(money.map(|n| n as f64));
    let mut panel = Panel::new(Axis::new("Rolls", Unit::Whole), y.padded());
    let [lowest, low, median, high, highest] = std::array::from_fn(|rank| {
        let point =
            |(rolls, money): &Slice| (*rolls as f64, money[rank] as f64);
        Vec::from_iter(slices.iter().map(point))
    });
    let outer = Series::band(lowest, highest, pale(SIMULATED));
    panel.add(outer.labelled("Middle 90% of sessions"));
    let inner = Series::band(low, high, blend(SIMULATED, PAPER, FADE));
    panel.add(inner.labelled("Middle 50%"));
    let (_, start) = median[0];
    let (end, _) = median[median.len() - 1];
    panel.add(Series::line([(0.0, start), (end, start)], THIN, MUTED));
    panel.add(Series::line(median, THICK, INK).labelled("Median"));
    panel
}
