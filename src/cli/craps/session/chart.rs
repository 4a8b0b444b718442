//! Sessions at the table: the histogram of final profit and the fan of the
//! bankroll over time. All strategies share the scales of money.

use clap::ValueEnum;

use super::ranking::FEW;
use crate::craps::session::fan::FanSlice;
use crate::craps::{SessionAnswer, SessionQuestion, SessionSummary};
use crate::plot::style::{
    DOT, EXACT, INK, MUTED, PAPER, SIMULATED, THICK, THIN, blend, pale,
};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::Estimate;
use crate::sim::integers::{common_step, extent, nice_step};
use crate::text::{dollars, money, percent};

const ROW_HEIGHT: i32 = 420;
const SMALL_ROW_HEIGHT: i32 = 290;
const SMALL_COLUMNS: usize = 4;

const MOST_BARS: u64 = 60;
/// This share of sessions at each end is folded into the last bar.
const TAIL: f64 = 0.001;
/// The most of the axis that a bar on a single profit takes.
const LONE_BAR: f64 = 0.04;
/// The most of the axis that is left clear at each end.
const CLEAR: f64 = 0.1;
/// The height of an axis that has room for values, in tallest bars.
const HEADROOM: f64 = 1.15;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum SessionChart {
    Both,
    Histogram,
    Fan,
    Lasting,
}

pub(super) fn sessions(
    title: String,
    question: &SessionQuestion,
    answer: &SessionAnswer,
    fans: &[Vec<FanSlice>],
    kind: SessionChart,
) -> Chart {
    let strategies = answer.summaries.len();
    let size =
        if strategies > FEW { PanelSize::Small } else { PanelSize::Large };
    let bankroll = question.bankroll;
    let at_risk = bankroll.min(question.plan.stop_loss.unwrap_or(bankroll));
    let bins = ProfitBins::of(&answer.summaries, -at_risk);
    let mut panels = Vec::new();
    for (index, summary) in answer.summaries.iter().enumerate() {
        if kind != SessionChart::Fan {
            panels.push(histogram(summary, &bins, size));
        }
        if let Some(slices) = fans.get(index) {
            let fan = fan(slices, fans, bankroll - at_risk, size);
            panels.push(fan.headed(&summary.name));
        }
    }
    let columns = size.columns(kind, strategies);
    let row_height = match size {
        PanelSize::Small => Some(SMALL_ROW_HEIGHT),
        PanelSize::Large => (strategies == FEW).then_some(ROW_HEIGHT),
    };
    Chart::of_panels(Panels { title, panels, columns, row_height })
}

#[derive(Clone, Copy, PartialEq)]
enum PanelSize {
    Large,
    Small,
}

impl PanelSize {
    fn columns(self, kind: SessionChart, strategies: usize) -> usize {
        match (self, kind) {
            (Self::Large, SessionChart::Both) => 2,
            (Self::Large, _) => 1,
            (Self::Small, SessionChart::Both) => SMALL_COLUMNS,
            (Self::Small, _) => strategies.isqrt().min(SMALL_COLUMNS),
        }
    }

    fn y_axis(self, label: &str, unit: Unit) -> Axis {
        Axis::new(if self == Self::Large { label } else { "" }, unit)
    }
}

fn histogram(
    summary: &SessionSummary,
    bins: &ProfitBins,
    size: PanelSize,
) -> Panel {
    let bars = bins.lone_bars(summary).unwrap_or_else(|| bins.bars(summary));
    let tallest = bars.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    let y = size.y_axis("Share of sessions", Unit::Percent);
    let y = y.holding([0.0, HEADROOM * tallest]);
    let mut panel = Panel::new(bins.axis(size), y.padded());
    panel.add(Series::values(bars.iter().map(|&((from, to), share)| {
        (((from + to) / 2.0, share), percent(share, 0))
    })));
    panel.add(Series::columns(bars, SIMULATED));
    let Estimate { simulated, exact, .. } = summary.profit;
    let dot = Series::dots(simulated.map(|mean| (mean, 0.0)), DOT, EXACT);
    panel.add(dot.labelled("Mean profit"));
    let mut heading = summary.name.clone();
    if let Some(mean) = simulated.filter(|_| size == PanelSize::Large) {
        heading += &format!(": mean {}", money(mean, 2));
        if let Some(exact) = exact {
            heading += &format!(" (exact {})", money(exact, 2));
        }
    }
    panel.headed(&heading)
}

/// One strategy's bankroll over time, on axes that hold `all` the fans and go
/// no lower than the `least` bankroll that is possible.
fn fan(
    slices: &[FanSlice],
    all: &[Vec<FanSlice>],
    least: i64,
    size: PanelSize,
) -> Panel {
    const FADE: f64 = 0.5;
    let slices_of_all = || all.iter().flatten();
    let money = slices_of_all().flat_map(|slice| slice.percentiles);
    let y = size
        .y_axis("Bankroll", Unit::Dollars)
        .holding(money.map(|n| n as f64))
        .holding(slices_of_all().map(|slice| slice.mean))
        .not_below(least as f64);
    let mut panel = Panel::new(Axis::new("Rolls", Unit::Whole), y.padded());
    let [lowest, low, median, high, highest] = std::array::from_fn(|rank| {
        let point =
            |at: &FanSlice| (at.rolls as f64, at.percentiles[rank] as f64);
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
    let means = slices.iter().map(|slice| (slice.rolls as f64, slice.mean));
    panel.add(Series::line(means, THICK, EXACT).labelled("Mean"));
    panel
}

/// The stretch of profit under a bar, and its share of sessions.
type ProfitBar = ((f64, f64), f64);

/// The bins of profit that all the histograms share.
struct ProfitBins {
    low: i64,
    high: i64,
    /// The distance between possible profits.
    step: i64,
    width: i64,
    /// The least profit that is possible.
    floor: i64,
    /// Whether the last bar holds a long tail of wins.
    is_open: bool,
}

impl ProfitBins {
    /// Bins that each hold equally many of the profits that can occur, where
    /// none is below a `floor`.
    fn of(summaries: &[SessionSummary], floor: i64) -> Self {
        let ends = summaries.iter().flat_map(|summary| {
            [TAIL, 1.0 - TAIL].map(|share| summary.quantile(share))
        });
        let (low, high) = extent(ends.flatten().chain([0])).into_inner();
        let tail_start = summaries.iter().map(tail_start).fold(0, i64::max);
        let (is_open, high) = (tail_start < high, high.min(tail_start));
        let profits = summaries.iter().flat_map(|summary| &summary.profits);
        let step = common_step(profits.map(|&(profit, _)| profit));
        let steps = (high.abs_diff(low) / step).div_ceil(MOST_BARS);
        let width = nice_step(steps) * step;
        let (step, width) = (step as i64, width as i64);
        Self { low, high, step, width, floor, is_open }
    }

    fn span(&self) -> u64 {
        self.high.abs_diff(self.low).max(1)
    }

    /// The axis of profit. If any session lost, it has a tick below 0, as far
    /// as there is room above the floor.
    fn axis(&self, size: PanelSize) -> Axis {
        /// A large panel has room for ticks that cut it into so many parts.
        const PARTS: u64 = 4;
        let clear = (self.width as f64).min(self.span() as f64 * CLEAR);
        let ends = [self.low as f64 - clear, self.high as f64 + clear];
        let last = dollars(self.high);
        let label = match size {
            _ if !self.is_open => "Final profit".to_owned(),
            PanelSize::Large => {
                format!("Final profit ({last}+ in the last bar)")
            }
            PanelSize::Small => format!("Profit, to {last}+"),
        };
        let axis = Axis::new(&label, Unit::Dollars).holding(ends);
        let axis = axis.not_below(self.floor as f64);
        if size == PanelSize::Small {
            let half = self.span().div_ceil(2);
            let tick = (half - half % 10_u64.pow(half.ilog10())) as i64;
            return axis.ticked_at(&self.ticks(tick, tick, size));
        }
        let tick = nice_step(self.span() / PARTS) as i64;
        if self.low < 0 && -tick < self.floor {
            return axis.ticked_at(&self.ticks(tick, self.high, size));
        }
        axis.holding((self.low < 0).then_some(-tick as f64))
    }

    /// Ticks a `gap` apart from 0 to the `last`, and one for a loss, which is
    /// a gap below 0 or at the floor, unless their labels would touch.
    fn ticks(&self, gap: i64, last: i64, size: PanelSize) -> Vec<f64> {
        /// The share of the axis that a label needs, by the panel's size.
        const LARGE_LABEL: f64 = 0.12;
        const SMALL_LABEL: f64 = 0.25;
        let label =
            if size == PanelSize::Large { LARGE_LABEL } else { SMALL_LABEL };
        let loss = self.floor.max(-gap);
        let has_room = -loss as f64 >= label * self.span() as f64;
        let gains = (0..=last / gap).map(|count| count * gap);
        let ticks = has_room.then_some(loss).into_iter().chain(gains);
        ticks.map(|tick| tick as f64).collect()
    }

    /// A narrow bar on each profit, if no two of them share a bin.
    fn lone_bars(&self, summary: &SessionSummary) -> Option<Vec<ProfitBar>> {
        let shown = |profit: i64| profit.clamp(self.low, self.high);
        let gaps = (summary.profits.windows(2))
            .map(|pair| shown(pair[1].0) - shown(pair[0].0));
        if gaps.min().is_some_and(|gap| gap < self.width) {
            return None;
        }
        let half = (self.width as f64).min(self.span() as f64 * LONE_BAR) / 2.0;
        let sessions: u64 = summary.profits.iter().map(|&(_, n)| n).sum();
        let bar = |&(profit, count): &(i64, u64)| {
            let middle = (shown(profit) as f64).max(self.floor as f64 + half);
            ((middle - half, middle + half), count as f64 / sessions as f64)
        };
        Some(summary.profits.iter().map(bar).collect())
    }

    fn bars(&self, summary: &SessionSummary) -> Vec<ProfitBar> {
        // A bin starts at 0, unless the floor would then cut the lowest.
        let is_cut = self.low - self.low.rem_euclid(self.width) < self.floor;
        let origin = if is_cut { self.low } else { 0 };
        let bin = |&(profit, _): &(i64, u64)| {
            (profit.clamp(self.low, self.high) - origin).div_euclid(self.width)
        };
        let count = |profits: &[(i64, u64)]| {
            profits.iter().map(|&(_, sessions)| sessions).sum::<u64>() as f64
        };
        let sessions = count(&summary.profits);
        let bar = |profits: &[(i64, u64)]| {
            let (least, _) = profits[0];
            let start = origin + bin(&profits[0]) * self.width;
            let first = start + (least - origin).rem_euclid(self.step);
            let left = first as f64 - self.step as f64 / 2.0;
            ((left, left + self.width as f64), count(profits) / sessions)
        };
        summary.profits.chunk_by(|a, b| bin(a) == bin(b)).map(bar).collect()
    }
}

/// The profit past which a strategy's wins are a long, thin tail, which would
/// squeeze most of its sessions into a few bars.
fn tail_start(summary: &SessionSummary) -> i64 {
    /// The shares of sessions that bound the usual profits.
    const USUAL: [f64; 2] = [0.1, 0.9];
    /// The tail starts this many times their range above the usual profits.
    const SPANS: i64 = 2;
    let [Some(low), Some(high)] = USUAL.map(|share| summary.quantile(share))
    else {
        return i64::MAX;
    };
    let tail_start = high.saturating_add(SPANS.saturating_mul(high - low));
    let has_shape = summary.profits.len() as u64 > MOST_BARS && tail_start > 0;
    if !has_shape || low == high {
        return i64::MAX;
    }
    let round = 10_i64.pow(tail_start.ilog10().saturating_sub(1));
    (tail_start - tail_start % round).saturating_add(round)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn profits_that_are_far_apart_get_narrow_bars_of_their_own() {
        let summary =
            |profits| SessionSummary { profits, ..Default::default() };
        let all = [
            summary(vec![(-100, 3), (100, 1)]),
            summary(Vec::from_iter((-150..150).map(|profit| (profit, 1)))),
        ];
        for shown in [&all[..1], &all] {
            let bars = ProfitBins::of(shown, -1000).lone_bars(&all[0]).unwrap();
            let middles = bars.iter().map(|((from, to), _)| (from + to) / 2.0);
            assert!(middles.eq([-100.0, 100.0]));
            assert!(bars.iter().all(|((from, to), _)| to - from <= 10.0));
            assert!(bars.iter().map(|&(_, share)| share).eq([0.75, 0.25]));
        }
        assert!(ProfitBins::of(&all, -1000).lone_bars(&all[1]).is_none());
    }
}
