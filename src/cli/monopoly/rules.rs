//! The options that choose a rule set and vary it.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::cli::failure::Result;
use crate::cli::numbers;
use crate::monopoly::rules::{Edition, JailPolicy, built_in};
use crate::monopoly::{RuleSet, limits};

/// The rules to play by.
#[derive(Args)]
#[command(next_help_heading = "Rules", about = None, long_about = None)]
pub(super) struct RulesArgs {
    /// basic, extended, official, uk-classic or a file [default: extended
    /// for the walk, else official]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Pay to leave Jail at once, or stay and try for a double
    #[arg(long, value_name = "HOW", ignore_case = true)]
    jail: Option<Jail>,
    /// The edition whose street names are shown
    #[arg(long, value_name = "EDITION", ignore_case = true)]
    names: Option<EditionArg>,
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
enum EditionArg {
    Us,
    Uk,
}

impl RulesArgs {
    /// The rule set that was named, or else the `usual` one, as varied.
    pub fn load(&self, usual: &str) -> Result<RuleSet> {
        let name = self.rules.as_deref().unwrap_or(Path::new(usual));
        let mut rules = built_in::load(name)?;
        if let Some(sides) = self.sides {
            rules.sides = sides as u32;
        }
        rules.leaving = self.leaving().unwrap_or(rules.leaving);
        match self.names {
            Some(EditionArg::Us) => rules.show_edition(Edition::Us),
            Some(EditionArg::Uk) => rules.show_edition(Edition::Uk),
            None => {}
        }
        Ok(rules)
    }

    pub fn leaving(&self) -> Option<JailPolicy> {
        self.jail.map(|jail| match jail {
            Jail::Pay => JailPolicy::Pay,
            Jail::Stay => JailPolicy::Stay,
        })
    }

    pub fn inputs(&self) -> Vec<&Path> {
        Vec::from_iter(self.rules.as_deref())
    }
}
