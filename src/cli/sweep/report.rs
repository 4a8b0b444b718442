//! The report of a sweep: a row for each value.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::chart::{self, Trend, distinct};
use super::setting::{Sweep, SweepValue};
use crate::cli::output::columns::{Dataset, IntoDatum};
use crate::cli::output::table::Heading::{Figures, Words};
use crate::cli::output::table::TextTable;
use crate::cli::output::{
    Columns, Figure, FigureUnit, JsonObject, Page, Report,
};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::{
    capitalised, clipped, commas, counted, listed, listed_briefly,
};

/// The widest name that can head a column.
pub(super) const HEADING: usize = 24;
/// The most notes that are passed on. JSON has them all, with their runs.
const NOTES: usize = 4;

/// A sweep, with the reports of those of its values that were answered.
struct Swept<'a> {
    sweep: &'a Sweep,
    runs: &'a [Report],
    trends: Vec<Trend>,
}

/// One report of all the `runs`, which are of the sweep's first values.
pub(super) fn joined_report(sweep: &Sweep, runs: Vec<Report>) -> Report {
    let swept = Swept { sweep, runs: &runs, trends: trends(&runs) };
    let mut report = Report::default();
    swept.write(&mut report.page);
    report.csv = Some(csv(swept.values(), &swept.trends));
    // In a grid, the subjects are the inner values, and only the inner sweep's
    // report still names what they are all of.
    let subject = runs[0].subject.as_ref().or(swept.only_subject());
    report.subject = subject.cloned();
    let mut title = swept.title();
    if let Some(subject) = subject
        && !title.contains(&format!(" with {subject}"))
    {
        title = format!("{subject}: {title}");
    }
    let values = swept.values();
    report.chart =
        Some(chart::lines(title, &sweep.name, values, &swept.trends));
    report.notes = swept.notes();
    report.main_figures = swept.figures();
    let remarks = runs.iter().flat_map(|run| &run.remarks);
    report.remarks = distinct(remarks).into_iter().cloned().collect();
    for remark in &report.remarks {
        report.page.paragraph(remark);
    }
    report.seed = runs[0].seed;
    report.how_read.clone_from(&runs[0].how_read);
    let interrupted = runs.iter().find(|run| run.is_interrupted);
    report.count = interrupted.and_then(|run| run.count);
    report.json.set("for", &sweep.name);
    let runs = sweep.values.iter().zip(runs);
    report.json.set_objects("runs", runs.map(json));
    report
}

/// Follows each main figure through the `runs`. Those of one measure stand
/// side by side.
pub(super) fn trends(runs: &[Report]) -> Vec<Trend> {
    let mut trends: Vec<Trend> = Vec::new();
    for (row, run) in runs.iter().enumerate() {
        for figure in run.main_figures.clone() {
            let Figure { label: mut measure, subject, unit, estimate, .. } =
                figure;
            // A label begins a row of its report, but here it is mid-sentence.
            if let Some(initial) = measure.get_mut(..1) {
                initial.make_ascii_lowercase();
            }
            let is_same =
                |t: &Trend| t.measure == measure && t.subject == subject;
            let index = trends.iter().position(is_same).unwrap_or_else(|| {
                let estimates = vec![Estimate::default(); runs.len()];
                trends.push(Trend { measure, subject, unit, estimates });
                trends.len() - 1
            });
            trends[index].estimates[row] = estimate;
        }
    }
    let measures = Vec::from_iter(trends.iter().map(|t| t.measure.clone()));
    sort_by_figure(&mut trends, |trend| {
        measures.iter().take_while(|&other| *other != trend.measure).count()
            as f64
    });
    trends
}

fn json((value, mut run): (&SweepValue, Report)) -> JsonObject {
    let mut report = run.take_json();
    report.set("interrupted", run.is_interrupted);
    let mut object = JsonObject::default();
    object.set("value", value.into_datum());
    object.set_object("report", report);
    object
}

/// A row for each figure that is known at each value.
fn csv(values: &[SweepValue], trends: &[Trend]) -> Dataset {
    let mut rows = Vec::new();
    for (index, &value) in values.iter().enumerate() {
        let figures =
            trends.iter().map(|trend| (trend, &trend.estimates[index]));
        let known = figures.filter(|(_, estimate)| estimate.is_known());
        rows.extend(known.map(|(trend, estimate)| (value, trend, estimate)));
    }
    let mut columns = Columns::<(SweepValue, &Trend, &Estimate)>::new();
    columns.add("value", |&(value, ..)| value);
    columns.add("measure", |(_, trend, _)| trend.measure.clone());
    columns.add("of", |(_, trend, _)| trend.subject.clone());
    columns.add("", |&(.., estimate)| estimate.clone());
    columns.csv(&rows)
}

impl Swept<'_> {
    /// Adds the title and the tables.
    fn write(&self, page: &mut Page) {
        page.heading(&self.title());
        for (index, subject) in self.long_subjects().into_iter().enumerate() {
            page.hanging(&format!("{} is ", mark(index)), subject);
        }
        if self.has_tables_by_measure() {
            for trends in self.trends.chunk_by(|a, b| a.measure == b.measure) {
                page.gap();
                let measure = capitalised(&trends[0].measure);
                page.paragraph(&format!("{measure}:"));
                self.add_tables(trends, page);
            }
        } else {
            self.add_tables(&self.trends, page);
        }
    }

    /// The runs' notes, each with its values unless it holds for all.
    fn notes(&self) -> Vec<String> {
        let each = Vec::from_iter(self.runs.iter().map(|run| &run.notes));
        let mut notes = Vec::new();
        let all = distinct(each.iter().copied().flatten());
        for &note in all.iter().take(NOTES) {
            let rows = (0..each.len()).filter(|&row| each[row].contains(note));
            let values = Vec::from_iter(rows.map(|row| self.values()[row]));
            notes.push(if values.len() == each.len() {
                note.clone()
            } else {
                let values = listed_briefly(values);
                format!("with {} at {values}: {note}", self.sweep.name)
            });
        }
        if all.len() > NOTES {
            let more = counted((all.len() - NOTES) as u64, "more note");
            notes.push(format!("--format json has {more}, under `runs`."));
        }
        let done = self.runs.iter().filter(|run| !run.is_interrupted).count();
        if done < self.sweep.values.len() {
            let all = counted(self.sweep.values.len() as u64, "value");
            notes.push(format!("interrupted with {done} of {all} finished."));
        }
        notes
    }

    /// Each main figure at each value, for an outer sweep to set side by side.
    fn figures(&self) -> Vec<Figure> {
        let has_one_subject = self.subjects().len() == 1;
        let mut figures = Vec::new();
        for Trend { measure, subject, unit, estimates } in &self.trends {
            for (value, estimate) in self.values().iter().zip(estimates) {
                let mut name = format!("{}={value}", self.sweep.name);
                if !has_one_subject && !subject.is_empty() {
                    name = format!("{subject}, {name}");
                }
                figures.push(Figure::new(measure, *unit, estimate).of(&name));
            }
        }
        figures
    }

    /// The values that were answered.
    fn values(&self) -> &[SweepValue] {
        &self.sweep.values[..self.runs.len()]
    }

    fn title(&self) -> String {
        let measures = distinct(self.trends.iter().map(|trend| &trend.measure));
        let measures = capitalised(&listed(measures, "and"));
        let whose = self.shared_subject().map(|name| format!(" with {name}"));
        let whose = whose.unwrap_or_default();
        format!("{measures}{whose}, by {}", self.sweep.name)
    }

    fn subjects(&self) -> Vec<&String> {
        distinct(self.trends.iter().map(|trend| &trend.subject))
    }

    /// The one expression, strategy or player that all the trends are of.
    fn only_subject(&self) -> Option<&String> {
        let [only] = self.subjects()[..] else { return None };
        Some(only).filter(|only| !only.is_empty())
    }

    /// The only subject, if it has several trends, which then go by measure.
    fn shared_subject(&self) -> Option<&String> {
        self.only_subject().filter(|_| self.trends.len() > 1)
    }

    /// Whether several subjects share several measures, so that each measure
    /// needs tables of its own.
    fn has_tables_by_measure(&self) -> bool {
        (2..self.trends.len()).contains(&self.subjects().len())
    }

    /// A table of `trends` under their `headings`, beside a column of values
    /// headed `name`. The first table also names each value's leader.
    fn table<'h>(
        &self,
        name: &'h str,
        headings: &'h [String],
        trends: &[Trend],
    ) -> TextTable<'h> {
        let mut columns = vec![Figures(name), Words("")];
        let leads = std::ptr::eq(trends.as_ptr(), self.trends.as_ptr());
        for heading in headings {
            columns.extend([heading, "95% interval", "exact"].map(Figures));
        }
        let mut table = TextTable::new(columns);
        let cells = Vec::from_iter(trends.iter().map(cells));
        for (row, value) in self.values().iter().enumerate() {
            let figures = cells.iter().flat_map(|trend| trend[row].clone());
            let leader = self.runs[row].leader.clone().filter(|_| leads);
            let names = [commas(value), leader.unwrap_or_default()];
            table.row(names.into_iter().chain(figures));
        }
        table
    }

    /// The subjects that should head a column, but are too long.
    fn long_subjects(&self) -> Vec<&String> {
        let mut long = self.subjects();
        long.retain(|&s| {
            Some(s) != self.shared_subject() && s.width() > HEADING
        });
        long
    }

    /// What heads a trend's figures: its subject, if that tells it apart.
    fn heading(&self, trend: &Trend) -> String {
        if trend.subject.is_empty() || self.shared_subject().is_some() {
            return trend.measure.clone();
        }
        let long = self.long_subjects();
        let index = long.iter().position(|&subject| *subject == trend.subject);
        index.map_or(trend.subject.clone(), mark)
    }

    /// Adds tables of `trends`. Each takes as many as fit, so that no figure is
    /// separated from its interval.
    fn add_tables(&self, trends: &[Trend], page: &mut Page) {
        let name = clipped(&self.sweep.name, HEADING);
        let heading = |trend: &Trend| {
            let any = self.trends.iter().any(is_simulated);
            let is_odd = any && !is_simulated(trend);
            self.heading(trend) + if is_odd { ", exact" } else { "" }
        };
        let headings = Vec::from_iter(trends.iter().map(heading));
        let table = |part: Range<usize>| {
            self.table(&name, &headings[part.clone()], &trends[part])
        };
        let mut first = 0;
        for next in 1..=trends.len() {
            if next == trends.len() || !table(first..next + 1).fits_with_room()
            {
                page.table(table(first..next));
                first = next;
            }
        }
    }
}

fn is_simulated(trend: &Trend) -> bool {
    trend.estimates.iter().any(|estimate| estimate.simulated.is_some())
}

/// The figure, the interval and the exact figure at each value, all to the
/// same decimals. Without a simulation, the exact figure comes first.
fn cells(trend: &Trend) -> Vec<[String; 3]> {
    let Trend { unit, estimates, .. } = trend;
    let decimals = decimals(*unit, estimates);
    let is_simulated = is_simulated(trend);
    let cells = |estimate| {
        let mut cells = unit.cells(estimate, decimals);
        if !is_simulated {
            cells.reverse();
        }
        cells
    };
    estimates.iter().map(cells).collect()
}

/// The decimals that suit some `estimates`. Counts that were seen once, and
/// whole dollars, need none.
pub(super) fn decimals(unit: FigureUnit, estimates: &[Estimate]) -> usize {
    let is_count = |estimate: &Estimate| {
        estimate.interval().is_none()
            && estimate.exact.is_none()
            && estimate.simulated.is_none_or(|seen| seen.fract() == 0.0)
    };
    let is_whole =
        |&Estimate { simulated, low, high, exact, .. }: &Estimate| {
            let figures = [simulated, low, high, exact];
            figures.into_iter().flatten().all(|figure| figure.fract() == 0.0)
        };
    if estimates.iter().all(is_count)
        || unit == FigureUnit::Dollars && estimates.iter().all(is_whole)
    {
        0
    } else {
        unit.shared_decimals(estimates)
    }
}

/// The short name, such as `#1`, of the long subject at `index`.
fn mark(index: usize) -> String {
    format!("#{}", index + 1)
}
