//! Finds the land or the player that a user means by a name.

use crate::monopoly::rules::square_called;
use crate::monopoly::{BySeat, Group, RuleSet, Seat, Square};
use crate::text::{
    Diagnostic, Result, listed, plain_words, quoted, suggestion,
};

/// The squares of the group, or else the one property, with this name.
pub(super) fn land_called(rules: &RuleSet, name: &str) -> Result<Vec<Square>> {
    let typed = plain_words(name).replace(' ', "");
    let spelling = |group: Group| plain_words(&rules.groups[group].name);
    let is_meant = |&group: &Group| {
        let known = spelling(group).replace(' ', "");
        let plural = match known.strip_suffix('y') {
            Some(stem) => format!("{stem}ies"),
            None => format!("{known}s"),
        };
        typed == known || typed == plural
    };
    let groups = rules.groups.keys();
    if let Some(group) = groups.clone().find(is_meant) {
        return Ok(rules.members(group));
    }
    let error = match property_called(rules, name) {
        Ok(square) => return Ok(vec![square]),
        Err(error) => error,
    };
    let has_word = |&g: &Group| spelling(g).split(' ').any(|w| w == typed);
    let mut near = Vec::from_iter(groups.filter(has_word).map(spelling));
    if near.is_empty() {
        near.extend(rules.groups.iter().map(|group| group.name.clone()));
        near.retain(|group| !suggestion(name, [group], "").is_empty());
    }
    if near.is_empty() {
        return Err(error);
    }
    Err(Diagnostic::new(format!(
        "no one property or group is called {}. Did you mean {}?",
        quoted(name),
        listed(near.iter().map(|group| quoted(group)), "or")
    )))
}

/// The square with this name or number, if it can be owned.
pub(crate) fn property_called(rules: &RuleSet, name: &str) -> Result<Square> {
    let square = square_called(rules, name)?;
    if rules.squares[square].group.is_none() {
        return Err(Diagnostic::new(format!(
            "nobody can own {}. Name a street, a railroad or a utility.",
            rules.name_of(square)
        )));
    }
    Ok(square)
}

/// The seat of the player with this name, ignoring case.
pub(super) fn seat_called(names: &BySeat<String>, name: &str) -> Result<Seat> {
    let typed = name.trim().to_lowercase();
    let seat = names.position(|known| known.to_lowercase() == typed);
    seat.ok_or_else(|| {
        let all = listed(names.iter().map(|name| quoted(name)), "or");
        let name = quoted(name);
        Diagnostic::new(format!("no player is called {name}. Use {all}."))
    })
}
