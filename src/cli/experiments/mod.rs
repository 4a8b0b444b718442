//! `--repeat` and `--chart running`: a whole run made many times, and how often
//! its interval covers the exact value.

mod chart;

use clap::Args;
use serde_json::json;

use crate::cli::driver::Context;
use crate::cli::output::{Columns, FigureUnit, Page, Report};
use crate::cli::{limits, numbers};
use crate::sim::experiment::{Experiment, repeat};
use crate::sim::{ALPHA, Estimate, MIN_OBSERVATIONS};
use crate::text::{commas, counted, percent};
pub(super) use chart::{histogram, ladder};

/// How often to make the whole run.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct RepeatArgs {
    /// Make the whole run R times, and count the intervals that cover the
    /// exact value
    #[arg(long, value_name = "R", conflicts_with_all = ["exact", "dice"])]
    #[arg(value_parser = numbers::within(1..=limits::REPEATS))]
    pub repeat: Option<u64>,
}

/// The figure that an experiment follows, with the words to report it in.
pub(super) struct Subject {
    /// Such as "the chance to win".
    pub name: String,
    pub unit: FigureUnit,
    /// What a run is made of, such as "game", and how many of them.
    pub step: &'static str,
    pub steps: u64,
    /// The figure in the plain run.
    pub first: Estimate,
}

/// The headline figure of each run.
pub(super) struct Repeats {
    subject: Subject,
    /// The exact standard deviation of one step, if that is known.
    deviation: Option<f64>,
    /// How many intervals hold the exact value; `None` if either is missing.
    covered: Option<u64>,
    runs: Vec<Estimate>,
}

impl RepeatArgs {
    /// Adds to the plain run's `report` the running chart and the repeats,
    /// where they were asked for. After an early Ctrl-C, the plain run is the
    /// only repeat. A run whose rolls were all alike has no interval, and is a
    /// miss.
    pub fn run(
        &self,
        experiment: &dyn Experiment,
        subject: Subject,
        draws_running: bool,
        report: &mut Report,
        context: &mut Context,
    ) -> Option<Repeats> {
        if draws_running {
            report.chart = chart::running(experiment, &subject, context);
        }
        let (times, simulation) = self.repeat.zip(context.simulation)?;
        context.show_progress(Some(times), "runs");
        let mut runs =
            repeat(&simulation, times, |each| experiment.estimate(each));
        if runs.is_empty() {
            runs.push(subject.first.clone());
        }
        let judged = runs.iter().any(|run| covers(run).is_some());
        let covered =
            runs.iter().filter(|run| covers(run) == Some(true)).count();
        let covered = judged.then_some(covered as u64);
        let deviation = experiment.deviation();
        let repeats = Repeats { subject, deviation, covered, runs };
        repeats.lead(report);
        Some(repeats)
    }
}

/// Whether a run's interval holds the exact value, if it has both.
fn covers(run: &Estimate) -> Option<bool> {
    run.covers(run.exact?)
}

/// The lowest and the highest of some `figures`.
fn extremes(figures: &[f64]) -> (f64, f64) {
    let low = figures.iter().copied().fold(f64::MAX, f64::min);
    (low, figures.iter().copied().fold(f64::MIN, f64::max))
}

impl Repeats {
    /// Puts the repeats before the text of the first run's `report`, into its
    /// JSON, and in place of its CSV.
    fn lead(&self, report: &mut Report) {
        let runs = &self.runs;
        let first_run = std::mem::take(&mut report.page).take();
        self.write(&mut report.page);
        report.page.line(&first_run);
        report
            .json
            .set("repeats", json!({"covered": self.covered, "runs": runs}));
        let mut columns = Columns::<(u64, &Estimate)>::new();
        columns.add("run", |&(number, _)| number);
        columns.add("", |&(_, run)| run.clone());
        columns.add("covers", |(_, run)| covers(run).map(u8::from));
        report.csv = Some(columns.csv(&Vec::from_iter((1..).zip(runs))));
        if runs.len() > 1 {
            report.count = Some(("--repeat", runs.len() as u64));
        }
    }

    /// The size of the experiment, as in `100 runs of 1,000 games`.
    fn in_words(&self) -> String {
        let Subject { step, steps, .. } = self.subject;
        let runs = counted(self.runs.len() as u64, "run");
        format!("{runs} of {}", counted(steps, step))
    }

    /// The simulated figure of each run.
    fn figures(&self) -> Vec<f64> {
        self.runs.iter().filter_map(|run| run.simulated).collect()
    }

    /// Writes how many intervals covered the exact value, and how many should.
    fn write(&self, page: &mut Page) {
        let Subject { name, unit, step, first, .. } = &self.subject;
        let runs = self.in_words();
        let decimals = unit.decimals(first);
        let [_, _, exact] = unit.cells(first, decimals);
        match self.covered {
            Some(covered) => page.heading(&format!(
                "In {} of {runs} ({}), the 95% interval covers {name}, which \
                 is exactly {exact}.",
                commas(covered),
                percent(covered as f64 / self.runs.len() as f64, 1)
            )),
            None if first.exact.is_none() => page.heading(&format!(
                "The {runs} have no exact value for their intervals to cover."
            )),
            None => page.heading(&format!(
                "The {runs} have no intervals. A mean needs \
                 {MIN_OBSERVATIONS} {step}s that are not all alike."
            )),
        }
        let range = unit.range(extremes(&self.figures()), decimals);
        let one_in = (1.0 / ALPHA).round();
        let misses = self
            .covered
            .map(|_| format!(" About 1 interval in {one_in} should miss."));
        page.paragraph(&format!(
            "The estimates ran from {range}.{} The first run:",
            misses.unwrap_or_default()
        ));
        page.gap();
    }
}
