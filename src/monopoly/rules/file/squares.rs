//! The squares and groups of a rule-set file.

use serde::Deserialize;
use toml::Spanned;

use super::{Number, RulesForm, colours};
use crate::files::toml::Document;
use crate::monopoly::RuleSet;
use crate::monopoly::limits::{AMOUNT, PRICE};
use crate::monopoly::rules::{Group, Kind, STREET_RENTS, Square};
use crate::text::Result;
use crate::text::user_text::{quoted, suggestion};

/// A `[[square]]` table, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SquareForm {
    pub name: Spanned<String>,
    uk_name: Option<Spanned<String>>,
    #[serde(default)]
    pub kind: Kind,
    group: Option<Spanned<String>>,
    deck: Option<Spanned<String>>,
    price: Option<Number>,
    house_cost: Option<Number>,
    rent: Option<Vec<Number>>,
    tax: Option<Number>,
    #[serde(default)]
    free_parking: bool,
}

/// Adds the file's squares and groups to `rules`.
pub(super) fn read(
    document: &Document,
    form: &RulesForm,
    rules: &mut RuleSet,
) -> Result<()> {
    for square in &form.square {
        square
            .check_keys()
            .map_err(|cause| document.error_at(square.name.span(), cause))?;
        let money = |key, n| document.within_or(key, n, 0..=PRICE, 0);
        let rents = square.rent.iter().flatten();
        let rents = rents.map(|n| document.within("rent", n, 0..=PRICE));
        let deck = square.deck.as_ref().map(|d| find_deck(document, form, d));
        let name = document.label(&square.name)?;
        rules.squares.push(Square {
            names: [name.clone(), document.label_or(&square.uk_name, &name)?],
            kind: square.kind,
            group: square.group(document, form, &mut rules.groups)?,
            deck: deck.transpose()?,
            price: money("price", &square.price)?,
            house_cost: money("house_cost", &square.house_cost)?,
            tax: document.within_or("tax", &square.tax, 0..=AMOUNT, 0)?,
            rents: rents.collect::<Result<_>>()?,
            line: document.line(square.name.span()),
        });
    }
    for (square, form) in rules.squares.iter().zip(&form.square) {
        check_rents(rules, square)
            .map_err(|cause| document.error_at(form.name.span(), cause))?;
    }
    Ok(())
}

impl SquareForm {
    /// Refuses a key that its kind needs and lacks, or has no use for.
    fn check_keys(&self) -> Result<(), String> {
        let is_street = self.kind == Kind::Street;
        let is_owned =
            is_street || matches!(self.kind, Kind::Railroad | Kind::Utility);
        let owned = "\"street\", \"railroad\" or \"utility\"";
        // Railroads and utilities have a default group.
        let has_group = self.group.is_some() || is_owned && !is_street;
        let keys = [
            ("price", self.price.is_some(), is_owned, owned),
            ("rent", self.rent.is_some(), is_owned, owned),
            ("group", has_group, is_owned, owned),
            ("house_cost", self.house_cost.is_some(), is_street, "\"street\""),
            ("deck", self.deck.is_some(), self.kind == Kind::Card, "\"card\""),
        ];
        for (key, is_given, is_needed, kinds) in keys {
            if is_needed && !is_given {
                return Err(format!("this square needs a `{key}`"));
            }
            if is_given && !is_needed {
                return Err(format!(
                    "only a square of kind {kinds} has a `{key}`"
                ));
            }
        }
        let is_special = self.tax.is_some() || self.free_parking;
        if is_special && self.kind != Kind::Plain {
            return Err(
                "only a plain square has `tax` or `free_parking`".into()
            );
        }
        Ok(())
    }

    /// Its group, which is added to `groups` if it is new.
    fn group(
        &self,
        document: &Document,
        form: &RulesForm,
        groups: &mut Vec<Group>,
    ) -> Result<Option<usize>> {
        let name = match (&self.group, self.kind) {
            (Some(name), _) => document.label(name)?,
            (None, Kind::Railroad) => "railroad".into(),
            (None, Kind::Utility) => "utility".into(),
            _ => return Ok(None),
        };
        let known = groups
            .iter()
            .position(|group| group.name.eq_ignore_ascii_case(&name));
        if known.is_some() {
            return Ok(known);
        }
        let index = groups.len();
        let colour = colours::of_group(document, form, &name, index)?;
        groups.push(Group { name, colour });
        Ok(Some(index))
    }
}

/// The one square that says it is Free Parking, or else the one so named.
pub(super) fn free_parking(
    document: &Document,
    form: &RulesForm,
    rules: &RuleSet,
) -> Result<Option<usize>> {
    let squares = &form.square;
    let mut marked = (0..squares.len()).filter(|&s| squares[s].free_parking);
    let first = marked.next();
    if let Some(second) = marked.next() {
        let cause = "this is a second Free Parking. A board has one.";
        return Err(document.error_at(squares[second].name.span(), cause));
    }
    Ok(first.or_else(|| rules.named_free_parking()))
}

/// The index of the one deck with this name.
fn find_deck(
    document: &Document,
    form: &RulesForm,
    name: &Spanned<String>,
) -> Result<u8> {
    let wanted = name.get_ref();
    let names = || form.deck.iter().map(|deck| &deck.name);
    let mut found = names()
        .enumerate()
        .filter(|(_, name)| name.get_ref().eq_ignore_ascii_case(wanted));
    match (found.next(), found.next()) {
        (Some((deck, _)), None) => Ok(deck as u8),
        (_, Some((_, second))) => Err(document
            .error_at(second.span(), "two decks have this name. Rename one.")),
        _ => {
            let hint = suggestion(
                wanted,
                names().map(Spanned::get_ref),
                "Add a [[deck]] of that name.",
            );
            Err(document.error_at(
                name.span(),
                format!("there is no deck {}. {hint}", quoted(wanted)),
            ))
        }
    }
}

/// Refuses a property that is unlike its group, or lacks a rent.
fn check_rents(rules: &RuleSet, square: &Square) -> Result<(), String> {
    let Some(members) = square.group.map(|group| rules.members(group)) else {
        return Ok(());
    };
    let found = square.rents.len();
    if rules.squares[members[0]].kind != square.kind {
        Err("this square is of another kind than the first of its group".into())
    } else if square.kind == Kind::Street && found != STREET_RENTS {
        Err(format!(
            "this street has {found} rents, and needs {STREET_RENTS}: bare, \
             with 1 to 4 houses, and with a hotel"
        ))
    } else if square.kind != Kind::Street && found < members.len() {
        Err(format!(
            "this square has {found} rents, and needs one for each number \
             owned, up to {}",
            members.len()
        ))
    } else {
        Ok(())
    }
}
