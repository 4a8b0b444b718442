//! A whole run made many times, and how often its interval covers the exact
//! value.

use clap::Args;
use serde_json::json;

use crate::cli::driver::Context;
use crate::cli::output::{Columns, FigureUnit, Page, Report};
use crate::cli::{limits, numbers};
use crate::sim::experiment::{Experiment, repeat};
use crate::sim::{ALPHA, Estimate, MIN_OBSERVATIONS};
use crate::text::words::{commas, counted, percent};

/// How often to make the whole run.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(in crate::cli) struct RepeatArgs {
    /// Make the whole run R times, and count the intervals that cover the
    /// exact value
    #[arg(long, value_name = "R", conflicts_with_all = ["exact", "dice"])]
    #[arg(value_parser = numbers::within(1..=limits::REPEATS))]
    pub repeat: Option<u64>,
}

/// A headline figure, as it is spoken of.
pub(in crate::cli) struct Subject {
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
pub(in crate::cli) struct Repeats {
    pub subject: Subject,
    /// The exact standard deviation of one step, if that is known.
    pub deviation: Option<f64>,
    /// `None` without an exact value, or without intervals.
    pub covered: Option<u64>,
    pub runs: Vec<Estimate>,
}

impl RepeatArgs {
    /// Makes the repeats, if they were asked for. After an early Ctrl-C, the
    /// plain run is all that there is. A run whose rolls were all alike has no
    /// interval, and is a miss.
    pub fn run(
        &self,
        experiment: &impl Experiment,
        subject: Subject,
        context: &mut Context,
    ) -> Option<Repeats> {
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
        Some(Repeats { subject, deviation, covered, runs })
    }
}

/// Whether a run's interval holds the exact value, if it has both.
pub(super) fn covers(run: &Estimate) -> Option<bool> {
    run.covers(run.exact?)
}

impl Repeats {
    /// Puts them before the text of the first run's `report`, and in place of
    /// its CSV.
    pub fn lead(&self, report: &mut Report) {
        let Self { covered, runs, .. } = self;
        let first_run = std::mem::take(&mut report.page).take();
        self.write(&mut report.page);
        report.page.line(&first_run);
        report.json.set("repeats", json!({ "covered": covered, "runs": runs }));
        let mut columns = Columns::<(u64, &Estimate)>::new();
        columns.add("run", |&(number, _)| number);
        columns.add("", |&(_, run)| run.clone());
        columns.add("covers", |(_, run)| covers(run).map(u8::from));
        report.csv = Some(columns.csv(&Vec::from_iter((1..).zip(runs))));
        if runs.len() > 1 {
            report.count = Some(("--repeat", runs.len() as u64));
        }
    }

    /// Adds the answer, and what to expect of it.
    fn write(&self, page: &mut Page) {
        let Subject { name, unit, step, steps, first } = &self.subject;
        let times = self.runs.len() as u64;
        let runs =
            format!("{} of {}", counted(times, "run"), counted(*steps, step));
        let decimals = unit.decimals(first);
        let [_, _, exact] = unit.cells(first, decimals);
        match self.covered {
            Some(covered) => page.heading(&format!(
                "In {} of {runs} ({}), the 95% interval covers {name}, which \
                 is exactly {exact}.",
                commas(covered),
                percent(covered as f64 / times as f64, 1)
            )),
            None if first.exact.is_none() => page.heading(&format!(
                "The {runs} have no exact value for their intervals to cover."
            )),
            None => page.heading(&format!(
                "The {runs} have no intervals. A mean needs \
                 {MIN_OBSERVATIONS} {step}s that are not all alike."
            )),
        }
        let figures = || self.runs.iter().map(Estimate::seen);
        let lowest = figures().fold(f64::MAX, f64::min);
        let highest = figures().fold(f64::MIN, f64::max);
        let range = unit.range((lowest, highest), decimals);
        let misses = self.covered.map(|_| {
            format!(
                " About 1 interval in {} should miss.",
                (1.0 / ALPHA).round()
            )
        });
        page.paragraph(&format!(
            "The estimates ran from {range}.{} The first run:",
            misses.unwrap_or_default()
        ));
        page.gap();
    }
}
