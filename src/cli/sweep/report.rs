//! The report of a sweep: a row for each value.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::chart::{self, Trend, distinct};
use super::setting::{Sweep, SweepValue};
use crate::cli::output::columns::{Dataset, Datum};
use crate::cli::output::table::Heading::{Figures, Words};
use crate::cli::output::table::TextTable;
use crate::cli::output::{
    Columns, Figure, FigureUnit, JsonObject, Page, Report,
};
use crate::sim::Estimate;
use crate::sim::sort_by_figure;
use crate::text::user_text::clipped;
use crate::text::words::{
    capitalised, commas, counted, listed, listed_briefly,
};

/// The columns that a name may fill in the table's heading.
pub(super) const HEADING: usize = 24;
/// The most notes that are passed on. JSON has them all, with their runs.
const NOTES: usize = 4;

/// The command's report at one value.
pub(in crate::cli) struct SweptRun {
    pub report: Report,
    /// Whether Ctrl-C came before it ended.
    pub is_interrupted: bool,
}

/// The runs of a sweep, and their main figures.
struct Swept<'a> {
    sweep: &'a Sweep,
    runs: &'a [SweptRun],
    trends: Vec<Trend>,
}

/// One report of all the `runs`, which are of the sweep's first values.
pub(in crate::cli) fn joined_report(
    sweep: &Sweep,
    runs: Vec<SweptRun>,
) -> Report {
    let swept = Swept { sweep, runs: &runs, trends: trends(&runs) };
    let mut report = Report::default();
    swept.write(&mut report.page);
    report.csv = Some(csv(swept.values(), &swept.trends));
    report.subject = chart::subject(&swept.trends, &runs[0].report);
    let title = chart::title(swept.title(), report.subject.as_deref());
    let values = swept.values();
    report.chart =
        Some(chart::lines(title, &sweep.name, values, &swept.trends));
    report.notes = swept.notes();
    report.main_figures = swept.figures();
    let remarks = runs.iter().flat_map(|run| &run.report.remarks);
    report.remarks = distinct(remarks).into_iter().cloned().collect();
    report.seed = runs[0].report.seed;
    report.how_read.clone_from(&runs[0].report.how_read);
    let interrupted = runs.iter().find(|run| run.is_interrupted);
    report.count = interrupted.and_then(|run| run.report.count);
    report.json.set("for", &sweep.name);
    let runs = sweep.values.iter().zip(runs);
    report.json.set_objects("runs", runs.map(json));
    report
}

/// Follows each main figure through the `runs`. Those of one measure stand
/// side by side.
pub(super) fn trends(runs: &[SweptRun]) -> Vec<Trend> {
    let mut trends: Vec<Trend> = Vec::new();
    for (row, run) in runs.iter().enumerate() {
        for figure in run.report.main_figures.clone() {
            let Figure { label: measure, subject, unit, estimate, .. } = figure;
            let measure = in_a_sentence(measure);
            let is_same =
                |it: &Trend| it.measure == measure && it.subject == subject;
            let found = trends.iter().position(is_same);
            let place = found.unwrap_or(trends.len());
            if found.is_none() {
                let estimates = vec![Estimate::default(); runs.len()];
                trends.push(Trend { measure, subject, unit, estimates });
            }
            trends[place].estimates[row] = estimate;
        }
    }
    let measures = Vec::from_iter(trends.iter().map(|it| it.measure.clone()));
    sort_by_figure(&mut trends, |trend| {
        measures.iter().take_while(|&other| *other != trend.measure).count()
            as f64
    });
    trends
}

/// A `label` that begins a row of a report, without its capital.
fn in_a_sentence(mut label: String) -> String {
    if let Some(first) = label.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    label
}

/// Adds what the `runs` remark, each sentence once.
pub(super) fn add_remarks(page: &mut Page, runs: &[SweptRun]) {
    for remark in distinct(runs.iter().flat_map(|run| &run.report.remarks)) {
        page.paragraph(remark);
    }
}

/// A value, and the command's whole report for it.
fn json((value, mut run): (&SweepValue, SweptRun)) -> JsonObject {
    let mut report = run.report.take_json();
    report.set("interrupted", run.is_interrupted);
    let mut object = JsonObject::default();
    object.set("value", value);
    object.set_object("report", report);
    object
}

/// A row for each figure that is known at each value.
fn csv(values: &[SweepValue], trends: &[Trend]) -> Dataset {
    let mut rows = Vec::new();
    for (place, &value) in values.iter().enumerate() {
        let figures =
            trends.iter().map(|trend| (trend, &trend.estimates[place]));
        let known = figures.filter(|(_, estimate)| estimate.is_known());
        rows.extend(known.map(|(trend, estimate)| (value, trend, estimate)));
    }
    let mut columns = Columns::<(SweepValue, &Trend, &Estimate)>::new();
    columns.add("value", |(value, ..)| match value.whole() {
        Ok(whole) => Datum::Whole(whole.into()),
        Err(_) => Datum::Decimal(value.decimal()),
    });
    columns.add("measure", |(_, trend, _)| trend.measure.clone());
    columns.add("of", |(_, trend, _)| trend.subject.clone());
    columns.add("", |&(.., estimate)| estimate.clone());
    columns.csv(&rows)
}

impl Swept<'_> {
    /// Adds the title, the tables, and what the runs remark.
    fn write(&self, page: &mut Page) {
        page.heading(&self.title());
        for (place, subject) in self.long_subjects().into_iter().enumerate() {
            page.hanging(&format!("{} is ", mark(place)), subject);
        }
        if self.is_grid() {
            for trends in self.trends.chunk_by(|a, b| a.measure == b.measure) {
                page.gap();
                page.paragraph(&format!(
                    "{}:",
                    capitalised(&trends[0].measure)
                ));
                self.add_tables(trends, page);
            }
        } else {
            self.add_tables(&self.trends, page);
        }
        add_remarks(page, self.runs);
    }

    /// The runs' notes, each with its values unless it holds for all.
    fn notes(&self) -> Vec<String> {
        let each =
            Vec::from_iter(self.runs.iter().map(|run| &run.report.notes));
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
        let is_plain =
            distinct(self.trends.iter().map(|it| &it.subject)).len() == 1;
        let mut figures = Vec::new();
        for Trend { measure, subject, unit, estimates } in &self.trends {
            for (value, estimate) in self.values().iter().zip(estimates) {
                let at = format!("{}={value}", self.sweep.name);
                let is_alone = is_plain || subject.is_empty();
                figures.push(Figure {
                    key: None,
                    label: measure.clone(),
                    subject: if is_alone {
                        at
                    } else {
                        format!("{subject}, {at}")
                    },
                    unit: *unit,
                    estimate: estimate.clone(),
                });
            }
        }
        figures
    }

    /// The values that were answered.
    fn values(&self) -> &[SweepValue] {
        &self.sweep.values[..self.runs.len()]
    }

    /// What is measured, and against what.
    fn title(&self) -> String {
        let measures = distinct(self.trends.iter().map(|trend| &trend.measure));
        let measures = capitalised(&listed(measures, "and"));
        let whose = self.shared_subject().map(|name| format!(" with {name}"));
        format!(
            "{measures}{}, by {}",
            whose.unwrap_or_default(),
            self.sweep.name
        )
    }

    /// The subject, if there are several trends and all are of that one.
    fn shared_subject(&self) -> Option<&String> {
        match distinct(self.trends.iter().map(|trend| &trend.subject))[..] {
            [only] if self.trends.len() > 1 && !only.is_empty() => Some(only),
            _ => None,
        }
    }

    /// Whether several subjects share several measures, so that each measure
    /// needs tables of its own.
    fn is_grid(&self) -> bool {
        let subjects = distinct(self.trends.iter().map(|trend| &trend.subject));
        (2..self.trends.len()).contains(&subjects.len())
    }

    /// Some `trends` under their `headings`, beside the values under a `name`.
    /// The first table also names each value's leader.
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
            let leader = self.runs[row].report.leader.clone().filter(|_| leads);
            let names = [commas(value), leader.unwrap_or_default()];
            table.row(names.into_iter().chain(figures));
        }
        table
    }

    /// The subjects that should head a column, but are too long.
    fn long_subjects(&self) -> Vec<&String> {
        let subjects = self.trends.iter().map(|trend| &trend.subject);
        let own = subjects.filter(|&s| Some(s) != self.shared_subject());
        distinct(own.filter(|subject| subject.width() > HEADING))
    }

    /// What heads a trend's figures: its subject, if that tells it apart.
    fn heading(&self, trend: &Trend) -> String {
        if trend.subject.is_empty() || self.shared_subject().is_some() {
            return trend.measure.clone();
        }
        let long = self.long_subjects();
        let place = long.iter().position(|&subject| *subject == trend.subject);
        place.map_or(trend.subject.clone(), mark)
    }

    /// Adds some `trends`. Each table takes as many as fit, so that none is
    /// parted from its intervals.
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

/// Whether a `trend` has any figure that dice gave.
fn is_simulated(trend: &Trend) -> bool {
    trend.estimates.iter().any(|it| it.simulated.is_some())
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
    let is_count = |it: &Estimate| {
        it.interval().is_none()
            && it.exact.is_none()
            && it.simulated.is_none_or(|seen| seen.fract() == 0.0)
    };
    let is_whole = |it: &Estimate| {
        let figures = [it.simulated, it.low, it.high, it.exact];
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

/// What stands for the long subject at a `place` among them.
fn mark(place: usize) -> String {
    format!("#{}", place + 1)
}
