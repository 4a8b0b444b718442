//! A command's answer as data, and the one writer of each format.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use serde::{Serialize, Serializer};

use super::columns::{Columns, Dataset};
use super::csv::Csv;
use super::destination::Destination;
use super::figures::Figure;
use super::json::JsonObject;
use super::page::Page;
use crate::cli::failure::Result;
use crate::cli::options::Format;
use crate::cli::signals::interrupted;
use crate::plot::Chart;

#[derive(Default)]
pub(crate) struct Report {
    /// The text: the answer first, then the evidence.
    pub page: Page,
    /// Text that follows, made as it is written since it may be very long.
    pub more_pages: Option<Box<dyn Iterator<Item = Result<Page>>>>,
    /// The JSON, without the keys that every report has.
    pub json: JsonObject,
    /// The main table. Without one, CSV has a row for each main figure.
    pub csv: Option<Dataset>,
    /// What `--for` follows. No two have both the same label and subject.
    pub main_figures: Vec<Figure>,
    /// What all the main figures are of, for the title of a sweep's plot.
    pub subject: Option<String>,
    /// The name of the thing that the first main figure is of, if that may
    /// change with the value, as the top property does.
    pub leader: Option<String>,
    /// Sentences that `--for` prints under its tables.
    pub remarks: Vec<String>,
    pub chart: Option<Chart>,
    /// What the user should know, and might act on.
    pub notes: Vec<String>,
    /// A last note, given only if Ctrl-C has come by then.
    pub note_after_ctrl_c: Option<String>,
    /// The option that sets the length of the run, and how much was simulated.
    pub count: Option<(&'static str, u64)>,
    pub seed: Option<u64>,
    /// In a sweep, whether Ctrl-C came before this value was finished.
    pub is_interrupted: bool,
    /// How a file of dice was read.
    pub how_read: Option<String>,
}

impl Report {
    /// An empty report of a run, if one was made. After Ctrl-C, the report says
    /// that `option` with the count that was `done` would repeat the run.
    pub fn counting(option: &'static str, done: Option<u64>) -> Self {
        Self { count: done.map(|done| (option, done)), ..Self::default() }
    }

    /// Adds a table of `figures` to the text. Those with a key are main
    /// figures, and are in JSON too.
    pub fn figures(&mut self, figures: Vec<Figure>) {
        self.page.figures("simulated", &figures);
        for figure in figures {
            if let Some(key) = figure.key {
                self.json.set(key, &figure.estimate);
                self.main_figures.push(figure);
            }
        }
    }

    /// Adds the first main figure, which is that of the best of several
    /// things. The `leaders` are all that tie for it.
    pub fn lead_with(
        &mut self,
        figure: Figure,
        mut leaders: impl Iterator<Item = impl Display>,
    ) {
        self.leader = leaders.next().map(|first| match leaders.count() {
            0 => first.to_string(),
            more => format!("{first} and {more} more"),
        });
        self.main_figures.insert(0, figure);
    }

    /// Adds the main table: to JSON under a `key`, as the CSV, and to the
    /// text if any column has a label.
    pub fn table<Row>(
        &mut self,
        key: &str,
        columns: &Columns<Row>,
        rows: &[Row],
    ) {
        if columns.has_text() {
            self.page.table(columns.text(rows));
        }
        self.json.set_rows(key, columns.json(rows));
        self.csv = Some(columns.csv(rows));
    }

    pub fn note_if(&mut self, applies: bool, note: &str) {
        self.notes.extend(applies.then(|| note.into()));
    }

    /// The notes, with the one on Ctrl-C if that has come.
    pub(super) fn all_notes(&self) -> Vec<String> {
        let last = self.note_after_ctrl_c.iter().filter(|_| interrupted());
        self.notes.iter().chain(last).cloned().collect()
    }

    /// The lines that say how to repeat the run.
    pub(super) fn closing_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let mut count = String::new();
        if interrupted()
            && let Some((option, done)) = self.count
        {
            lines.push("Interrupted: this covers the work finished.".into());
            count = format!(" {option} {done}");
        }
        if let Some(seed) = self.seed {
            lines.push(format!("Repeat this run with --seed {seed}{count}"));
        }
        lines
    }

    /// Takes away the JSON, with the seed and the notes.
    pub fn take_json(&mut self) -> JsonObject {
        let notes = self.how_read.iter().cloned().chain(self.all_notes());
        let mut object = JsonObject::default();
        object.set("seed", self.seed);
        object.append(std::mem::take(&mut self.json));
        object.set("notes", Vec::from_iter(notes));
        object
    }

    /// Prints the report. Its rows are consumed, so this works once.
    pub fn print(&mut self, format: Format) -> Result<()> {
        let printed = match format {
            Format::Text => self.print_text(),
            Format::Json => self.print_json(),
            Format::Csv => self.print_csv(),
        };
        printed.map_err(|failure| failure.about("cannot write the report"))
    }

    /// Prints the text, with colour only on a terminal that wants it.
    fn print_text(&mut self) -> Result<()> {
        let mut out = BufWriter::new(if io::stdout().is_terminal() {
            AutoStream::auto(io::stdout())
        } else {
            AutoStream::new(io::stdout(), ColorChoice::Never)
        });
        if let Some(how_read) = &self.how_read {
            self.page.under_headline(how_read);
        }
        out.write_all(self.page.take().as_bytes())?;
        for page in self.more_pages.iter_mut().flatten() {
            out.write_all(page?.take().as_bytes())?;
        }
        self.page.gap();
        for line in self.closing_lines() {
            self.page.paragraph(&line);
        }
        out.write_all(self.page.take().as_bytes())?;
        Ok(out.flush()?)
    }

    fn print_json(&mut self) -> Result<()> {
        #[derive(Serialize)]
        struct JsonReport {
            #[serde(flatten)]
            object: JsonObject,
            #[serde(serialize_with = "write_interrupted")]
            interrupted: (),
        }
        let whole = JsonReport { object: self.take_json(), interrupted: () };
        let mut out = BufWriter::new(io::stdout());
        serde_json::to_writer_pretty(&mut out, &whole)
            .map_err(io::Error::from)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }

    /// Prints the main table, or else the main figures.
    fn print_csv(&mut self) -> Result<()> {
        let dataset = self.csv.take().unwrap_or_else(|| {
            let mut columns = Columns::<Figure>::new();
            columns.add("measure", |figure| figure.key);
            columns.add("", |figure| figure.estimate.clone());
            columns.csv(&self.main_figures)
        });
        let mut csv = Csv::new(Destination::stdout());
        dataset.write(&mut csv)?;
        Ok(csv.finish()?)
    }
}

/// Ctrl-C can cut short a streamed list, so the flag is read only after the
/// rest has been written.
fn write_interrupted<S: Serializer>(_: &(), out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bool(interrupted())
}
