//! What every command writes: its report, its chart, its trace and its
//! progress.

pub(super) mod columns;
pub(super) mod csv;
mod destination;
pub(super) mod figures;
mod json;
mod page;
mod progress;
mod report;
pub(super) mod table;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::failure::{Result, require};
use super::options::{Format, Options};
use super::signals::{self, Terminal};
use crate::files::output::{OutputFile, destination};
use crate::files::text::shown;
use crate::plot::Chart;
use crate::sim::Simulation;
use crate::sim::run::{InterruptOnly, Run};
use crate::text::listed_briefly;
pub(super) use columns::Columns;
pub(super) use csv::Csv;
use destination::{Destination, is_stdout, protect_inputs};
pub(super) use figures::{Figure, FigureUnit};
pub(super) use json::JsonObject;
pub(super) use page::Page;
pub(super) use progress::ProgressLine;
pub(super) use report::Report;

/// What a command may use while it answers: its simulation and its outputs.
pub(super) struct Context {
    /// `None` with `--exact`, and for a command that rolls no dice.
    pub simulation: Option<Simulation<'static>>,
    /// Whether each answer is only one value of a sweep.
    pub is_sweeping: bool,
    format: Format,
    plot: Option<PathBuf>,
    trace: Option<Csv>,
    /// Whether the trace is printed instead of the report.
    prints_trace: bool,
    progress: Option<ProgressLine>,
}

impl Context {
    /// Opens the outputs before any work starts. Refuses a path that cannot be
    /// written, or is one of the `inputs`.
    pub fn open(options: &Options, inputs: &[&Path]) -> Result<Self> {
        let Options { output: args, simulation, trace } = *options;
        let trace_file = trace.filter(|path| !is_stdout(path));
        if let Some(plot) = &args.plot {
            protect_inputs("--plot", plot, inputs)?;
        }
        if let Some(trace) = trace_file {
            protect_inputs("--trace", trace, inputs)?;
        }
        signals::catch_ctrl_c();
        if let Some(plot) = &args.plot {
            require(
                trace_file.map(destination) != Some(destination(plot)),
                "--plot and --trace name the same file. Give each its own.",
            )?;
            // Fail now if the plot cannot be written. The draft is dropped.
            OutputFile::create(plot)?;
        }
        let open = |path| Destination::open(path, args.plot.is_some());
        Ok(Self {
            format: args.format,
            plot: args.plot.clone(),
            trace: trace.map(open).transpose()?.map(Csv::new),
            prints_trace: trace.is_some() && trace_file.is_none(),
            progress: None,
            simulation: simulation.map_or(Ok(None), |s| s.simulation())?,
            is_sweeping: false,
        })
    }

    /// Starts the progress bar for `count` `things`, and returns their run if
    /// there is a simulation.
    pub fn start(
        &mut self,
        count: u64,
        things: &'static str,
    ) -> Option<Run<'static>> {
        self.show_progress(Some(count), things);
        self.simulation.map(|simulation| simulation.run(count))
    }

    /// Starts the progress bar for `things`, whose total may be unknown.
    pub fn show_progress(&mut self, total: Option<u64>, things: &'static str) {
        if !self.is_sweeping {
            self.restart_progress(total, things);
        }
    }

    fn restart_progress(&mut self, total: Option<u64>, things: &'static str) {
        self.progress = None;
        if !(self.prints_trace && io::stdout().is_terminal()) {
            self.progress = ProgressLine::start(total, things);
        }
    }

    /// The trace, with its `header` written, if one was asked for.
    pub fn trace(&mut self, header: &str) -> Result<Option<&mut Csv>> {
        let Some(csv) = &mut self.trace else { return Ok(None) };
        csv.header(header)?;
        Ok(Some(csv))
    }

    pub fn draws(&self) -> bool {
        self.plot.is_some() && !self.is_sweeping
    }

    /// Makes a `chart`, if this answer is to be drawn.
    pub fn draw(&self, chart: impl FnOnce() -> Chart) -> Option<Chart> {
        self.draws().then(chart)
    }

    /// Whether this answer is to be written in `format`. A report may leave out
    /// the other formats, where they are costly.
    pub fn writes(&self, format: Format) -> bool {
        self.format == format && (!self.is_sweeping || format == Format::Json)
    }

    /// Makes each answer from here on one of the `values` of a sweep. The
    /// progress bar then counts whole values.
    pub fn begin_sweep(&mut self, values: u64) {
        self.restart_progress(Some(values), "values");
        self.is_sweeping = true;
        if let Some(simulation) = &mut self.simulation {
            simulation.watcher = &InterruptOnly(&Terminal);
        }
    }

    /// Prints a `note` in the middle of a sweep of `values`.
    pub fn note_in_sweep(&mut self, note: &str, values: u64) {
        // The bar must be wiped first, or the note would run into it.
        self.progress = None;
        print_note(note);
        self.restart_progress(Some(values), "values");
    }

    /// Saves the chart and the trace, both or neither, and prints the report.
    pub fn show(mut self, mut report: Report) -> Result<()> {
        report.seed = self.simulation.map(|simulation| simulation.seed);
        let missing_letters = self.save_files(&report)?;
        report.notes.extend(missing_letters);
        signals::start_printing();
        let printed =
            if self.prints_trace { Ok(()) } else { report.print(self.format) };
        if let Some(plot) = self.plot.filter(|_| report.chart.is_some())
            && io::stderr().is_terminal()
        {
            print_to_stderr(&format!("Wrote {}.", shown(&plot)));
        }
        for note in report.all_notes() {
            print_note(&note);
        }
        if self.prints_trace || self.format == Format::Csv {
            for line in report.how_read.iter().chain(&report.closing_lines()) {
                print_to_stderr(line);
            }
        }
        printed
    }

    /// Commits the chart and the trace, once both are written. Returns a note
    /// if the picture lacks any letters.
    fn save_files(&mut self, report: &Report) -> Result<Option<String>> {
        let mut plot = None;
        let mut note = None;
        if let Some(path) = &self.plot
            && let Some(chart) = &report.chart
        {
            let (file, missing) = chart.draft(path)?;
            plot = Some(file);
            note = (!missing.is_empty()).then(|| {
                format!(
                    "the PNG's font lacks {}, so it shows boxes there. An SVG \
                     keeps every letter: give --plot a name that ends in .svg.",
                    listed_briefly(missing)
                )
            });
        }
        self.progress = None;
        if let Some(trace) = self.trace.take() {
            trace.finish()?;
        }
        plot.map_or(Ok(()), OutputFile::commit)?;
        Ok(note)
    }
}

pub(super) fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout();
    out.write_all(bytes)?;
    Ok(out.flush()?)
}

/// Prints a line on stderr. There is nowhere to report a failure of that.
pub(super) fn print_to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints a note, folded between words to fit a page.
fn print_note(note: &str) {
    let options = textwrap::Options::new(table::COLUMNS)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    print_to_stderr(&textwrap::fill(&format!("note: {note}"), options));
}
