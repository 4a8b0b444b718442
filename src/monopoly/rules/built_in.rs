//! The rule sets that come with dicesim, in the form that users write.

use std::path::Path;

use super::RuleSet;
use crate::files::toml::Document;
use crate::text::{Diagnostic, Help, Result, quoted, suggestion};

/// How the names of files with rows and columns end.
const TABLES: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];

/// A rule set's name and text: its own rules and decks, then the one board.
macro_rules! rule_set {
    ($name:literal) => {
        (
            $name,
            concat!(
                include_str!(concat!("built_in/", $name, ".toml")),
                include_str!("built_in/board.toml")
            ),
        )
    };
}

const BUILT_IN: [(&str, &str); 4] = [
    rule_set!("basic"),
    rule_set!("extended"),
    rule_set!("official"),
    rule_set!("uk-classic"),
];

pub(crate) fn find(name: &str) -> Result<(&'static str, &'static str)> {
    let found =
        BUILT_IN.into_iter().find(|set| set.0.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let all =
            "The built-in ones are basic, extended, official and uk-classic.";
        let hint = suggestion(name, BUILT_IN.map(|set| set.0), all);
        Diagnostic::new(format!(
            "there is no built-in rule set {}. {hint}",
            quoted(name)
        ))
    })
}

pub(crate) fn load(name: &Path) -> Result<RuleSet> {
    let (document, unnamed) = Document::named(name, find)?;
    let ending = name.extension().unwrap_or_default();
    let is_table = TABLES.iter().any(|end| ending.eq_ignore_ascii_case(end));
    match RuleSet::read(&document, &unnamed) {
        Err(_) if is_table => Err(Diagnostic::new(format!(
            "{} is a table, not a rule set. A rule set is a TOML file with \
             the rules, the decks and a [[square]] for each square.",
            document.name()
        ))
        .with_help(Help::RuleSetExample)),
        read => read,
    }
}
