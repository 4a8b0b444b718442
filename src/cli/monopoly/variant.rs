//! The options that choose a rule set and vary it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::cli::job::Job;
use crate::cli::numbers;
use crate::cli::options::Output;
use crate::monopoly::RuleSet;
use crate::monopoly::limits;
use crate::monopoly::rules::built_in;
use crate::monopoly::rules::{Leaving, Names};
use crate::monopoly::walk::exact::LongRun;

/// The rules to play by.
#[derive(Args)]
#[command(next_help_heading = "Rules", about = None, long_about = None)]
pub(super) struct Variant {
    /// basic, extended, official, uk-classic or a file [default: extended
    /// for the walk, else official]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Pay to leave Jail at once, or stay and try for a double
    #[arg(long, value_name = "HOW", ignore_case = true)]
    jail: Option<Jail>,
    /// The edition whose street names are shown
    #[arg(long, value_name = "EDITION", ignore_case = true)]
    names: Option<Edition>,
    /// The sides of each die
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::within(2..=limits::BOARD_SIDES.into()))]
    sides: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Jail {
    Pay,
    Stay,
}

#[derive(Clone, Copy, ValueEnum)]
enum Edition {
    Us,
    Uk,
}

impl Variant {
    /// The rule set that was named, or else the `usual` one, and its odds.
    pub fn load(&self, usual: &str) -> Result<(RuleSet, LongRun)> {
        let mut rules =
            built_in::load(self.rules.as_deref().unwrap_or(Path::new(usual)))?;
        rules.sides = self.sides.map_or(rules.sides, |sides| sides as u32);
        rules.leaving = self.jail.map_or(rules.leaving, |jail| match jail {
            Jail::Pay => Leaving::Pay,
            Jail::Stay => Leaving::Stay,
        });
        rules.names = self.names.map_or(rules.names, |edition| match edition {
            Edition::Us => Names::Us,
            Edition::Uk => Names::Uk,
        });
        let odds = LongRun::of(&rules)?;
        Ok((rules, odds))
    }

    /// Begins a job that spares the file of `rules`, and gives its notes.
    pub fn begin<'a>(
        &self,
        rules: &RuleSet,
        output: &'a Output,
        trace: Option<&Path>,
    ) -> Result<Job<'a>> {
        let mut job =
            Job::begin(output, trace, self.rules.as_deref().as_slice())?;
        job.origin.notes.clone_from(&rules.notes);
        Ok(job)
    }
}
