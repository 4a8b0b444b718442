//! The last step of every command: its report, its chart and its trace.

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
use super::options::{Format, OutputArgs};
use super::signals;
use crate::files::output::{OutputFile, destination};
use crate::files::text::shown;
use crate::text::words::listed_briefly;
pub(super) use columns::Columns;
pub(super) use csv::Csv;
use destination::{Destination, is_stdout, protect_inputs};
pub(super) use figures::{Figure, FigureUnit};
pub(super) use json::JsonObject;
pub(super) use page::Page;
pub(super) use progress::ProgressLine;
pub(super) use report::Report;

/// The outputs of a command, which are checked before its work starts.
pub(super) struct Output {
    pub format: Format,
    pub plot: Option<PathBuf>,
    trace: Option<Csv>,
    /// Whether the trace is printed instead of the report.
    prints_trace: bool,
    pub progress: Option<ProgressLine>,
}

impl Output {
    /// Refuses a path that cannot be written, or is one of the `inputs`.
    pub fn open(
        args: &OutputArgs,
        trace: Option<&Path>,
        inputs: &[&Path],
    ) -> Result<Self> {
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
        })
    }

    /// Starts a progress bar for a run of `things`, unless a trace is being
    /// printed on the terminal.
    pub fn show_progress(&mut self, total: Option<u64>, things: &'static str) {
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

    /// Saves the chart and the trace, both or neither, and prints the report.
    pub fn show(mut self, mut report: Report) -> Result<()> {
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
pub(super) fn print_note(note: &str) {
    let options = textwrap::Options::new(table::COLUMNS)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    print_to_stderr(&textwrap::fill(&format!("note: {note}"), options));
}
