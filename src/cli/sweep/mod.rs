//! `--for NAME=VALUES`: one question at many values, in one report.

mod chart;
mod conflicts;
mod grid;
mod line;
mod questions;
mod report;
mod run;
mod setting;

pub(super) use line::{SweepLine, parse, with_option};
pub(super) use questions::{Held, Prepared};
pub(super) use run::run;
pub(super) use setting::{Setting, Sweep};
