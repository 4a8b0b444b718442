//! Warnings about likely mistakes in a valid rule-set file.

use super::RulesForm;
use crate::files::toml::Document;
use crate::monopoly::RuleSet;
use crate::text::Diagnostic;
use crate::text::user_text::{quoted, suggestion};

/// A note for each rent that falls, and each name that looks misspelt.
pub(super) fn find(
    rules: &RuleSet,
    document: &Document,
    form: &RulesForm,
) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |line: u64, message: &str| {
        warnings.push(Diagnostic::at(&rules.source, line, message).to_string());
    };
    for square in rules.squares.iter().filter(|s| !s.rents.is_sorted()) {
        let message =
            "these rents fall. Write a thousand as 1000, with no comma.";
        warn(square.line, message);
    }
    let names =
        Vec::from_iter(rules.groups.iter().map(|g| g.name.to_lowercase()));
    let is_alone = |group: usize| rules.members(group).len() == 1;
    for group in (0..names.len()).filter(|&group| is_alone(group)) {
        let others = (0..names.len()).filter(|&other| !is_alone(other));
        let others = others.map(|other| &names[other]);
        if let Some(hint) = misspelling(&names[group], others) {
            let line = rules.squares[rules.members(group)[0]].line;
            warn(line, &format!("no other square is in {hint}"));
        }
    }
    for (name, colour) in &form.colours {
        if names.contains(name) {
            continue;
        }
        let uncoloured =
            names.iter().filter(|name| !form.colours.contains_key(*name));
        if let Some(hint) = misspelling(name, uncoloured) {
            let line = document.line(colour.span());
            warn(line, &format!("no square is in {hint}"));
        }
    }
    warnings
}

/// A group's name and the one of the `others` that it is like, if any.
fn misspelling<'a>(
    name: &str,
    others: impl Iterator<Item = &'a String>,
) -> Option<String> {
    /// Shorter names, such as `A1` and `A2`, are alike on purpose.
    const SHORTEST: usize = 4;
    let hint = suggestion(name, others, "");
    if hint.is_empty() || name.len() < SHORTEST {
        return None;
    }
    Some(format!("the group {}. {hint}", quoted(name)))
}
