//! The players that come with dicesim, in the form that users write.

use std::path::Path;

use super::Style;
use crate::files::toml::Document;
use crate::text::{Diagnostic, Result, listed, quoted, suggestion};

/// The player who plays unless another is named.
pub(crate) const USUAL: &str = "expert";
/// The player whose settings stand in for those that a file leaves out.
pub(crate) const BASE: &str = "trader";

/// The name and TOML of each built-in player.
pub(crate) const BUILT_IN: [(&str, &str); 5] = [
    ("expert", include_str!("built_in/expert.toml")),
    ("simple", include_str!("built_in/simple.toml")),
    ("trader", include_str!("built_in/trader.toml")),
    ("cautious", include_str!("built_in/cautious.toml")),
    ("hoarder", include_str!("built_in/hoarder.toml")),
];

pub(crate) fn find(name: &str) -> Result<(&'static str, &'static str)> {
    let has_name = |(known, _): &(&str, &str)| known.eq_ignore_ascii_case(name);
    BUILT_IN.into_iter().find(has_name).ok_or_else(|| {
        let names = BUILT_IN.map(|(name, _)| name);
        let all = format!("The built-in ones are {}.", listed(names, "and"));
        Diagnostic::new(format!(
            "there is no player or file {}. {}",
            quoted(name),
            suggestion(name, names, &all)
        ))
    })
}

pub(crate) fn load(name: &Path) -> Result<Style> {
    let (document, unnamed) = Document::named(name, find)?;
    Style::read(&document, &unnamed)
}
