//! The options that several commands share.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::numbers;
use crate::cli::limits;
use crate::plot::Picture;

/// How to simulate.
#[derive(Args)]
#[command(next_help_heading = "Simulation", about = None, long_about = None)]
pub(super) struct Simulation {
    /// Repeat an earlier run; without it a fresh seed is drawn
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
    pub seed: Option<u64>,
    /// Threads to use; never changes the result [default: all cores]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::within(1..=limits::THREADS))]
    pub threads: Option<u64>,
    /// Skip the simulation, and give the exact answers alone
    #[arg(long)]
    pub exact: bool,
}

/// How to report.
#[derive(Args)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
pub(super) struct Output {
    /// The form of the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// Also draw a chart, as a .png or .svg
    #[arg(long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(picture))]
    pub plot: Option<PathBuf>,
}

/// Where to write every step of a run.
#[derive(Args)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
pub(super) struct Tracing {
    /// Write every step of the run as CSV; `-` prints it in place of the
    /// report
    #[arg(long, value_name = "FILE", conflicts_with = "exact")]
    pub trace: Option<PathBuf>,
}

/// The form of a report.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// Refuses a path that names no kind of picture.
fn picture(path: PathBuf) -> Result<PathBuf, String> {
    Picture::of(&path).map(|_| path)
}
