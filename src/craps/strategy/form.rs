//! The keys of a strategy file, before they are checked.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::files::toml::{Condition, Form, Scalar, Whole};

/// A strategy file as written.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StrategyForm {
    pub format: Option<Spanned<Whole>>,
    pub name: Option<Spanned<String>>,
    pub description: Option<String>,
    #[serde(default)]
    pub counters: BTreeMap<Spanned<String>, Spanned<Scalar>>,
    #[serde(default)]
    pub bet: Vec<BetForm>,
    #[serde(default)]
    pub after: Vec<AfterForm>,
}

impl Form for StrategyForm {
    const SETTINGS: &[&str] = &["bankroll", "stop_loss", "win_goal"];
}

/// A `[[bet]]` line as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BetForm {
    pub on: Spanned<BetNames>,
    pub amount: Spanned<Scalar>,
    pub when: Option<Spanned<Condition>>,
    pub working: Option<bool>,
    pub off: Option<bool>,
}

/// An `[[after]]` line as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AfterForm {
    pub when: Option<Spanned<Condition>>,
    pub set: BTreeMap<Spanned<String>, Spanned<Scalar>>,
}

/// What a line is `on`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "`on` takes a bet in quotes, or a list of them")]
pub(super) enum BetNames {
    One(String),
    Several(Vec<String>),
}

impl BetNames {
    /// The names, in order.
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Several(names) => names,
        }
    }
}
