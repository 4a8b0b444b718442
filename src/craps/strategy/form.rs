//! The keys of a strategy file, before they are checked.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::files::toml::{Condition, Number, Scalar, TextList};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StrategyForm {
    pub format: Option<Number>,
    pub name: Option<Spanned<String>>,
    pub description: Option<String>,
    pub leave_when: Option<Spanned<Condition>>,
    #[serde(default)]
    pub counters: BTreeMap<Spanned<String>, Spanned<Scalar>>,
    #[serde(default)]
    pub bet: Vec<BetForm>,
    #[serde(default)]
    pub after: Vec<AfterForm>,
}

/// A strategy file, read only for a `leave_when` that stands under a heading.
#[derive(Deserialize)]
pub(super) struct MisplacedForm {
    pub counters: Option<SectionForm>,
    #[serde(default)]
    pub bet: Vec<SectionForm>,
    #[serde(default)]
    pub after: Vec<SectionForm>,
}

#[derive(Deserialize)]
pub(super) struct SectionForm {
    pub leave_when: Option<Spanned<Condition>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BetForm {
    pub on: Spanned<TextList>,
    pub amount: Spanned<Scalar>,
    pub when: Option<Spanned<Condition>>,
    pub working: Option<bool>,
    pub off: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AfterForm {
    pub when: Option<Spanned<Condition>>,
    pub set: BTreeMap<Spanned<String>, Spanned<Scalar>>,
}
