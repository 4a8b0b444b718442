//! What every command does around its game: check the output paths first,
//! run, then put the files in place and print the report.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;
use std::thread::available_parallelism;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};
use rand::TryRng;
use rand::rngs::SysRng;
use same_file::Handle;

use super::input::is_dash;
use super::options::{Format, Output, Simulation};
use super::remark;
use super::watch::{self, Progress, User};
use crate::dice::recorded::Recording;
use crate::files::output::{OutputFile, destination};
use crate::files::text::shown;
use crate::plot::Chart;
use crate::report::csv::Csv;
use crate::report::{Origin, Report, write_json, write_text};
use crate::sim::run::Run;

/// A fresh seed has this many bits, which any reader of JSON holds exactly.
const SEED_BITS: u32 = f64::MANTISSA_DIGITS;

/// Threads beyond this many, and beyond the cores, would only cost memory.
const FEW_THREADS: usize = 4;

/// Where a trace goes.
enum Trace {
    File(OutputFile),
    Stdout(BufWriter<Stdout>),
}

/// One command under way.
pub(super) struct Job<'a> {
    output: &'a Output,
    trace: Option<Trace>,
    progress: Option<Progress>,
    pub origin: Origin,
}

impl<'a> Job<'a> {
    /// Refuses an output that cannot be written, or is one of the `inputs`.
    pub fn begin(
        output: &'a Output,
        trace: Option<&Path>,
        inputs: &[&Path],
    ) -> Result<Self> {
        let prints = trace.is_some_and(|path| is_dash(path) || is_stdout(path));
        let (plot, file) = (output.plot.as_deref(), trace.filter(|_| !prints));
        for (option, path) in [("--plot", plot), ("--trace", file)] {
            path.iter()
                .try_for_each(|path| spare_inputs(option, path, inputs))?;
        }
        ensure!(
            plot.zip(file)
                .is_none_or(|(a, b)| destination(a) != destination(b)),
            "--plot and --trace name the same file. Give each its own."
        );
        plot.map(OutputFile::create).transpose()?;
        watch::catch_ctrl_c();
        let trace = match file {
            Some(path) => Some(Trace::File(OutputFile::create(path)?)),
            None => prints.then(|| Trace::Stdout(BufWriter::new(io::stdout()))),
        };
        Ok(Self { output, trace, progress: None, origin: Origin::default() })
    }

    /// Starts a run of so many `things`, unless only exact answers are wanted.
    pub fn simulate(
        &mut self,
        options: &Simulation,
        count: u64,
        things: &'static str,
    ) -> Result<Option<Run<'static>>> {
        if options.exact {
            return Ok(None);
        }
        let cores = available_parallelism().map_or(1, usize::from);
        let threads = options
            .threads
            .map_or(cores, |n| cores.max(FEW_THREADS).min(n as usize));
        Ok(Some(Run { threads, ..self.start(options.seed, count, things)? }))
    }

    /// Starts such a run on one thread, from this `seed` or a fresh one.
    pub fn start(
        &mut self,
        seed: Option<u64>,
        count: u64,
        things: &'static str,
    ) -> Result<Run<'static>> {
        let fresh =
            || SysRng.try_next_u64().map(|n| n >> (u64::BITS - SEED_BITS));
        let seed = seed.map_or_else(fresh, Ok)?;
        self.origin.seed = Some(seed);
        self.follow(Some(count), things);
        Ok(Run { seed, count, threads: 1, watcher: &User })
    }

    /// Starts a run that lasts as long as its recorded dice.
    pub fn read(
        &mut self,
        recording: &Recording,
        things: &'static str,
    ) -> Run<'static> {
        self.origin.how_read = Some(recording.how_read());
        self.origin.notes.extend_from_slice(recording.notes());
        self.follow(None, things);
        Run { seed: 0, count: u64::MAX, threads: 1, watcher: &User }
    }

    /// Starts the progress bar, unless a trace is being printed.
    fn follow(&mut self, total: Option<u64>, things: &'static str) {
        let scrolls = matches!(self.trace, Some(Trace::Stdout(_)))
            && io::stdout().is_terminal();
        self.progress =
            if scrolls { None } else { Progress::start(total, things) };
    }

    /// Notes how much was simulated, and the `option` that asks for as much.
    pub fn finished(&mut self, option: &str, count: Option<u64>) {
        self.origin.count = count.map(|count| format!("{option} {count}"));
    }

    /// The trace, with its `header` written, if one was asked for.
    pub fn trace(&mut self, header: &str) -> Result<Option<Csv<'_>>> {
        let mut csv = match &mut self.trace {
            Some(Trace::File(file)) => Csv::new(file),
            Some(Trace::Stdout(out)) => Csv::new(out),
            None => return Ok(None),
        };
        csv.header(header)?;
        Ok(Some(csv))
    }

    /// Saves the chart and the trace, both or neither, and prints the report.
    pub fn finish(
        mut self,
        report: &impl Report,
        chart: impl FnOnce() -> Result<Chart>,
    ) -> Result<()> {
        let plot = match &self.output.plot {
            Some(path) => Some(chart()?.draft(path)?),
            None => None,
        };
        self.progress = None;
        self.origin.interrupted = watch::interrupted();
        let printed = matches!(self.trace, Some(Trace::Stdout(_)));
        match self.trace.take() {
            Some(Trace::File(file)) => file.commit()?,
            Some(Trace::Stdout(mut out)) => out.flush()?,
            None => {}
        }
        plot.map(OutputFile::commit).transpose()?;
        let result = if printed {
            Ok(())
        } else {
            show(report, &self.origin, self.output.format)
        };
        self.origin
            .notes
            .iter()
            .for_each(|note| remark(&format!("note: {note}")));
        if printed || self.output.format == Format::Csv {
            self.origin.closing_lines().iter().for_each(|line| remark(line));
        }
        result
    }
}

/// Prints a report. Text keeps its colour only on a terminal that wants it.
pub(super) fn show(
    report: &impl Report,
    origin: &Origin,
    format: Format,
) -> Result<()> {
    let plain = !io::stdout().is_terminal();
    let mut out: BufWriter<Box<dyn Write + Send>> =
        BufWriter::new(match format {
            Format::Text if plain => {
                Box::new(AutoStream::new(io::stdout(), ColorChoice::Never))
            }
            Format::Text => Box::new(AutoStream::auto(io::stdout())),
            Format::Json | Format::Csv => Box::new(io::stdout()),
        });
    let written = match format {
        Format::Text => write_text(report, origin, &mut out),
        Format::Json => write_json(report, origin, &mut out),
        Format::Csv => report.csv(&mut Csv::new(&mut out)),
    };
    written
        .and_then(|()| Ok(out.flush()?))
        .map_err(|e| e.context("cannot write the report"))
}

/// Prints bytes as they are.
pub(super) fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout();
    Ok(out.write_all(bytes).and_then(|()| out.flush())?)
}

/// A handle on a file, unless opening it could block, as a pipe would.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Whether a path leads to where the report would go.
fn is_stdout(path: &Path) -> bool {
    let same =
        handle(path).is_some_and(|file| Handle::stdout().ok() == Some(file));
    same || path == Path::new("/dev/stdout")
}

/// Refuses an output that would overwrite an input, by whatever path.
fn spare_inputs(option: &str, output: &Path, inputs: &[&Path]) -> Result<()> {
    let Some(written) = handle(output) else { return Ok(()) };
    let read = |path: &Path| {
        if is_dash(path) { Handle::stdin().ok() } else { handle(path) }
    };
    ensure!(
        !inputs
            .iter()
            .filter_map(|path| read(path))
            .any(|file| file == written),
        "{option} {} would overwrite the input. Choose another name.",
        shown(output)
    );
    Ok(())
}
