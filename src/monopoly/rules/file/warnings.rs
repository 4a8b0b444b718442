//! What a rule-set file may say, but probably does not mean.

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
    for square in rules.squares.iter().filter(|s| !s.rents.is_sorted()) {
        let warning =
            "these rents fall. Write a thousand as 1000, with no comma.";
        warnings.push((square.line, warning.to_owned()));
    }
    let names =
        Vec::from_iter(rules.groups.iter().map(|g| g.name.to_lowercase()));
    let is_alone = |group: usize| rules.members(group).len() == 1;
    for group in (0..names.len()).filter(|&group| is_alone(group)) {
        let others = (0..names.len()).filter(|&other| !is_alone(other));
        let line = rules.squares[rules.members(group)[0]].line;
        let warning =
            misspelling(&names[group], others.map(|other| &names[other]));
        warnings.extend(
            warning.map(|d| (line, format!("no other square is in {d}"))),
        );
    }
    for (name, colour) in form.colours.iter().filter(|c| !names.contains(c.0)) {
        let bare =
            names.iter().filter(|name| !form.colours.contains_key(*name));
        let (line, warning) =
            (document.line(colour.span()), misspelling(name, bare));
        warnings
            .extend(warning.map(|d| (line, format!("no square is in {d}"))));
    }
    let note = |(line, warning)| {
        Diagnostic::at(&rules.source, line, warning).to_string()
    };
    warnings.into_iter().map(note).collect()
}

/// A group's name and the one of the `others` that it is like, if any.
fn misspelling<'a>(
    name: &str,
    others: impl Iterator<Item = &'a String>,
) -> Option<String> {
    /// Shorter names, such as `A1` and `A2`, are alike on purpose.
    const SHORTEST: usize = 4;
    let hint = Some(suggestion(name, others, ""))
        .filter(|s| !s.is_empty() && name.len() >= SHORTEST);
    Some(format!("the group {}. {}", quoted(name), hint?))
}
