//! The public ways to get a rule set. Each gives one whose walk can end.

use super::RuleSet;
use super::rules::built_in;
use super::walk::exact::LongRun;
use crate::files::toml::Document;
use crate::text::Diagnostic;

/// Why a rule set could not be had. Its message names the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(Diagnostic);

impl RuleSet {
    /// One of `basic`, `extended`, `official` and `uk-classic`.
    ///
    /// # Errors
    ///
    /// For any other name.
    pub fn built_in(name: &str) -> Result<Self, RulesError> {
        let (name, text) = built_in::find(name).map_err(RulesError)?;
        Self::read(&Document::new(name, text), name).map_err(RulesError)
    }

    /// Reads a rule set from the text of its file.
    ///
    /// # Errors
    ///
    /// If the text is no rule set, or a walk under it could not end. The
    /// message names the line.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let document = Document::new("the rule set", text);
        let rules = Self::read(&document, "custom").map_err(RulesError)?;
        LongRun::of(&rules).map_err(RulesError)?;
        Ok(rules)
    }
}
