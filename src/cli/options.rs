//! The options that several commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::failure::Result;
use super::numbers;
use super::signals::Terminal;
use crate::cli::limits;
use crate::dice::lanes::chosen_instruction_set;
use crate::dice::seeded::fresh_seed;
use crate::plot::Picture;
use crate::sim::Simulation;

/// How to simulate.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Simulation", about = None, long_about = None)]
pub(super) struct SimulationArgs {
    /// Repeat an earlier run; without it a fresh seed is drawn
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
    #[arg(help_heading = None::<&str>)]
    pub seed: Option<u64>,
    /// Threads to use; never changes the result [default: all cores]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::within(1..=limits::THREADS))]
    pub threads: Option<u64>,
    /// Skip the simulation, and give the exact answers alone
    #[arg(long)]
    pub exact: bool,
}

impl SimulationArgs {
    /// The simulation to run, unless only exact answers are wanted.
    pub fn simulation(&self) -> Result<Option<Simulation<'static>>> {
        /// Threads beyond this many, and beyond the cores, only cost memory.
        const FEW_THREADS: usize = 4;
        if self.exact {
            return Ok(None);
        }
        let mut simulation = Simulation {
            vectors: chosen_instruction_set()?,
            watcher: &Terminal,
            ..Simulation::new(self.seed.unwrap_or_else(fresh_seed))
        };
        if let Some(wanted) = self.threads {
            let most = simulation.threads.max(FEW_THREADS);
            simulation.threads = most.min(wanted as usize);
        }
        Ok(Some(simulation))
    }
}

/// How to report.
#[derive(Args)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
pub(super) struct OutputArgs {
    /// The form of the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// Also draw a chart, as a .png or .svg
    #[arg(long, value_name = "FILE", help_heading = None::<&str>)]
    #[arg(value_parser = PathBufValueParser::new().try_map(picture))]
    pub plot: Option<PathBuf>,
}

/// Where to write every step of a run.
#[derive(Args)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
pub(super) struct TraceArgs {
    /// Write every step of the run as CSV; `-` prints it in place of the
    /// report
    #[arg(long, value_name = "FILE", conflicts_with = "exact")]
    pub trace: Option<PathBuf>,
}

/// The shared options of a command, which the driver acts on.
pub(super) struct Options<'a> {
    pub output: &'a OutputArgs,
    pub simulation: Option<SimulationArgs>,
    pub trace: Option<&'a Path>,
}

impl<'a> Options<'a> {
    /// The options of a command that has only `--format` and `--plot`.
    pub fn new(output: &'a OutputArgs) -> Self {
        Self { output, simulation: None, trace: None }
    }

    /// Adds `--seed`, `--threads` and `--exact`. Real dice have `None`.
    pub fn simulate(self, args: impl Into<Option<SimulationArgs>>) -> Self {
        Self { simulation: args.into(), ..self }
    }

    pub fn trace(self, args: &'a TraceArgs) -> Self {
        Self { trace: args.trace.as_deref(), ..self }
    }
}

/// The form of a report.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

pub(super) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses a path that names no kind of picture.
fn picture(path: PathBuf) -> std::io::Result<PathBuf> {
    Picture::of(&path).map(|_| path)
}
