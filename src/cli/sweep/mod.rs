//! `--for NAME=VALUES`: one question at many values, in one report.

mod chart;
mod conflicts;
mod grid;
mod questions;
mod report;
mod run;
mod setting;
mod typed;

pub(super) use questions::Held;
pub(super) use run::run;
pub(super) use setting::{Setting, Sweep};
pub(super) use typed::{Typed, parse, with_option};
