//! The charts of experiments: the running estimate in its band, the intervals
//! of repeated runs side by side (a ladder), and the histogram of their
//! figures.

use super::{Repeats, Subject, covers, extremes};
use crate::cli::driver::Context;
use crate::cli::output::FigureUnit;
use crate::cli::signals::interrupted;
use crate::plot::normal::Normal;
use crate::plot::style::{Colour, EXACT, INK, SIMULATED, THICK, THIN, pale};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::experiment::Experiment;
use crate::sim::integers::common_step;
use crate::sim::{Estimate, Moments, Z_95};
use crate::text::{capitalised, commas, counted, significant};

/// The most intervals that a ladder has room for.
const LADDER_RUNS: usize = 200;
/// The running chart is as tall as its band is after so many steps.
const EARLY_STEPS: f64 = 4.0;
/// The fewest and the most bars in a histogram.
const BARS: (usize, usize) = (12, 40);
/// The normal curve reaches so many deviations to each side, if it can.
const REACH: f64 = 3.0;

fn axis(subject: &Subject) -> Axis {
    let name = subject.name.trim_start_matches("the ");
    Axis::new(&capitalised(name), subject.unit.on_axis()).padded()
}

/// Makes the run again, and draws its estimate as it goes on. If the exact
/// deviation is known, a band shows where 95% of runs lie. `None` after Ctrl-C.
pub(super) fn running(
    experiment: &dyn Experiment,
    subject: &Subject,
    context: &mut Context,
) -> Option<Chart> {
    let simulation = context.simulation.filter(|_| !interrupted())?;
    context.show_progress(Some(subject.steps), "for the chart");
    let milestones = experiment.running(&simulation);
    let deviation = experiment.deviation();
    let steps = capitalised(&format!("{}s", subject.step));
    let x = Axis::new(&steps, Unit::Logarithmic);
    let mut panel = Panel::new(x.clone(), axis(subject));
    if let (Some(exact), Some(deviation)) = (subject.first.exact, deviation) {
        let is_share = subject.unit == FigureUnit::Percent;
        let edge = |z: f64, count: f64| {
            let figure = exact + z * deviation / count.sqrt();
            if is_share { figure.clamp(0.0, 1.0) } else { figure }
        };
        let y = axis(subject)
            .spanning(edge(-Z_95, EARLY_STEPS), edge(Z_95, EARLY_STEPS));
        let figures = milestones.points().map(|(_, figure)| figure);
        panel = Panel::new(x, y.holding(figures));
        let [low, level, high] = [-Z_95, 0.0, Z_95].map(|z| {
            Vec::from_iter(milestones.points().map(|(n, _)| (n, edge(z, n))))
        });
        panel.add(Series::band(low, high, pale(EXACT)).labelled("95% band"));
        let label = format!("Exact: {}", show(subject, exact));
        panel.add(Series::line(level, THIN, EXACT).labelled(label));
    }
    let line = Series::line(milestones.points(), THICK, SIMULATED);
    let (steps, last) = milestones.points().last()?;
    let label = format!("Estimate so far: {} at the end", show(subject, last));
    panel.add(line.labelled(label));
    let title = format!(
        "Estimating {} over {}",
        subject.name,
        counted(steps as u64, subject.step)
    );
    Some(Chart::of_panels(Panels::single(title, panel)))
}

/// An interval for each run, with those that miss the exact value marked.
pub(crate) fn ladder(repeats: &Repeats) -> Chart {
    let Repeats { subject, covered, runs, .. } = repeats;
    let shown = &runs[..runs.len().min(LADDER_RUNS)];
    let label = if shown.len() < runs.len() {
        format!("Run (the first {LADDER_RUNS})")
    } else {
        "Run".into()
    };
    let ends = [0.0, shown.len() as f64 + 1.0];
    let x = Axis::new(&label, Unit::Whole).holding(ends);
    let mut panel = Panel::new(x, axis(subject));
    if let Some(exact) = subject.first.exact {
        let line = Series::line(ends.map(|x| (x, exact)), THIN, INK);
        panel.add(line.labelled(format!("Exact: {}", show(subject, exact))));
    }
    let misses =
        |run: &Estimate| covered.is_some() && covers(run) != Some(true);
    let numbered = (1_u32..).map(f64::from).zip(shown);
    let (missed, held): (Vec<_>, Vec<_>) =
        numbered.partition(|(_, run)| misses(run));
    add_intervals(&mut panel, &held, SIMULATED, "95% interval");
    add_intervals(&mut panel, &missed, EXACT, "Misses the exact value");
    let all = repeats.in_words();
    let title = match covered {
        Some(covered) => {
            format!("{} of {all} cover the exact value", commas(covered))
        }
        None => all,
    };
    Chart::of_panels(Panels::single(title, panel))
}

fn add_intervals(
    panel: &mut Panel,
    runs: &[(f64, &Estimate)],
    colour: Colour,
    label: &str,
) {
    let intervals = runs.iter().filter_map(|&(x, run)| {
        let (low, high) = run.interval()?;
        Some([(x, low), (x, high)])
    });
    panel.add(
        Series::intervals(intervals).restyled(THIN, colour).labelled(label),
    );
    let estimates =
        runs.iter().filter_map(|&(x, run)| Some((x, run.simulated?)));
    panel.add(Series::dots(estimates, THICK, colour));
}

/// How many runs fall in each of some bars of equal width.
struct RunHistogram {
    left: f64,
    width: f64,
    counts: Vec<u32>,
}

impl RunHistogram {
    /// Counts `figures`, of which there is at least one, that are each a whole
    /// number over `steps`. Every bar holds equally many such fractions, or
    /// some would stand out falsely.
    fn of(figures: &[f64], steps: u64) -> Self {
        let steps = steps.max(1) as f64;
        let (low, high) = extremes(figures);
        let sums = figures.iter().map(|f| ((f - low) * steps).round() as i64);
        let gap = common_step(sums) as f64 / steps;
        let (least, most) = BARS;
        let bars = (2 * figures.len().isqrt()).clamp(least, most);
        let fractions = ((high - low) / gap).round() + 1.0;
        let width = (fractions / bars as f64).ceil() * gap;
        let bar_of =
            |figure: f64| ((figure - low + gap / 2.0) / width) as usize;
        let mut counts = vec![0; bar_of(high) + 1];
        for &figure in figures {
            counts[bar_of(figure)] += 1;
        }
        Self { left: low - gap / 2.0, width, counts }
    }

    /// The left edge of the bar at an `index`.
    fn edge(&self, index: usize) -> f64 {
        self.left + index as f64 * self.width
    }

    fn series(&self) -> Series {
        let bars = self.counts.iter().enumerate().map(|(index, &count)| {
            ((self.edge(index), self.edge(index + 1)), f64::from(count))
        });
        Series::columns(bars, SIMULATED).labelled("Runs")
    }
}

/// How many runs gave each figure, with a normal curve if asked.
pub(crate) fn histogram(repeats: &Repeats, with_curve: bool) -> Chart {
    let subject = &repeats.subject;
    let figures = repeats.figures();
    let bars = RunHistogram::of(&figures, subject.steps);
    let y = Axis::new("Number of runs", Unit::Whole).holding([0.0]).padded();
    let mut panel = Panel::new(axis(subject), y);
    panel.add(bars.series());
    let normal = normal(repeats, &figures, bars.width);
    if with_curve && normal.deviation > 0.0 {
        let reach = REACH * normal.deviation;
        let mut ends = [normal.mean - reach, normal.mean + reach];
        if subject.unit == FigureUnit::Percent {
            ends = ends.map(|share| share.clamp(0.0, 1.0));
        }
        let from = bars.left.min(ends[0]);
        let to = bars.edge(bars.counts.len()).max(ends[1]);
        panel.add(normal.line((from, to), |figure| show(subject, figure)));
    }
    let name = capitalised(&subject.name);
    let title = format!("{name} in {}", repeats.in_words());
    Chart::of_panels(Panels::single(title, panel))
}

/// The normal curve that the exact odds predict, or else the one that fits the
/// `figures`, scaled to bars of some `width`.
fn normal(repeats: &Repeats, figures: &[f64], width: f64) -> Normal {
    let Subject { first, steps, .. } = &repeats.subject;
    let seen = Moments::of(figures.iter().map(|&figure| (figure, 1.0)));
    let predicted = repeats.deviation.map(|one| one / (*steps as f64).sqrt());
    Normal {
        mean: first.exact.unwrap_or(seen.mean()),
        deviation: predicted.unwrap_or(seen.deviation()),
        area: width * figures.len() as f64,
    }
}

fn show(subject: &Subject, figure: f64) -> String {
    match subject.unit {
        FigureUnit::Percent => significant(100.0 * figure, 2) + "%",
        _ => significant(figure, 2),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evenly_spread_means_make_level_bars() {
        // Each even sum of 7 rolls, from 10 to 104, once.
        let means = Vec::from_iter((5..53).map(|n| f64::from(2 * n) / 7.0));
        assert_eq!(RunHistogram::of(&means, 7).counts, [4; 12]);
        assert_eq!(RunHistogram::of(&means[..5], 7).counts, [1; 5]);
        assert_eq!(RunHistogram::of(&[3.5; 9], 1000).counts, [9]);
    }
}
