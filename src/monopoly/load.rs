//! The public ways to load a rule set, and to ask for its exact chances.
//! Every rule set that they give has a walk that can end.

use super::RuleSet;
use super::rules::built_in;
use super::walk::LongRun;
use crate::files::toml::Document;
use crate::text::Diagnostic;

/// Why a rule set could not be loaded. Its message names the cause.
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

    /// The exact long-run share of landings that are on `square`, counting
    /// from Go as 0. `None` if the board has no such square.
    ///
    /// Jail's share includes Just Visiting. Each call solves the board's
    /// Markov chain, in floating point.
    ///
    /// ```
    /// use dicesim::monopoly::RuleSet;
    ///
    /// let rules = RuleSet::built_in("official")?;
    /// let illinois = rules.landing_chance(24).unwrap();
    /// assert!((0.031..0.033).contains(&illinois));
    /// assert_eq!(rules.landing_chance(30), Some(0.0)); // Go To Jail
    /// assert_eq!(rules.landing_chance(40), None);
    /// # Ok::<(), dicesim::monopoly::RulesError>(())
    /// ```
    pub fn landing_chance(&self, square: usize) -> Option<f64> {
        // Loading has already refused rules whose chain cannot be solved.
        let long_run = LongRun::of(self).ok()?;
        long_run.per_roll.get(square).copied()
    }
}
