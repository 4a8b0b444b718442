//! Reads and checks a rule-set file.

mod colours;
mod decks;

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{
    Amounts, Card, CardMove, Edition, GroupSpec, HouseRules, JailPolicy,
    RuleSet, STREET_RENTS, SquareKind, SquareSpec,
};
use crate::dice::pair;
use crate::files::toml::{Document, Number};
use crate::monopoly::limits::{AMOUNT, MULTIPLE, PRICE};
use crate::monopoly::{ByGroup, BySquare, Group, Square, limits};
use crate::text::{Diagnostic, Result, quoted, suggestion};
use decks::DeckForm;

/// Doubles in a row before Jail, and tries to leave it, unless stated.
const USUAL_STREAK: i64 = 3;

/// A whole rule-set file, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesForm {
    format: Option<Number>,
    name: Option<Spanned<String>>,
    currency: Option<Spanned<String>>,
    #[serde(default)]
    names: Edition,
    group_rent_times: Option<Number>,
    #[serde(default)]
    house: Vec<Spanned<String>>,
    #[serde(default)]
    amounts: AmountsForm,
    #[serde(default)]
    dice: DiceForm,
    #[serde(default)]
    doubles: DoublesForm,
    #[serde(default)]
    jail: JailForm,
    #[serde(default)]
    colours: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    deck: Vec<DeckForm>,
    #[serde(default)]
    square: Vec<SquareForm>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct DiceForm {
    count: Option<Number>,
    sides: Option<Number>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct DoublesForm {
    roll_again: Option<bool>,
    jail_after: Option<Number>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct JailForm {
    #[serde(default)]
    leave: JailPolicy,
    tries: Option<Number>,
}

impl RuleSet {
    /// Reads a rule set, which is called `unnamed` unless it names itself.
    /// Whether a lap can end is for `LongRun::of` to find.
    pub(crate) fn read(document: &Document, unnamed: &str) -> Result<Self> {
        let form: RulesForm = document.parse(&[])?;
        document.check_format(form.format.as_ref())?;
        let mut rules = settings(document, &form, unnamed)?;
        let size = form.square.len();
        if !(limits::FEWEST_SQUARES..=limits::SQUARES).contains(&size) {
            let cause = format!(
                "the board has {size} squares. Give it {} to {}, each as a \
                 [[square]].",
                limits::FEWEST_SQUARES,
                limits::SQUARES
            );
            let last =
                form.square.last().map_or(0..0, |square| square.name.span());
            return Err(document.error_at(last, cause));
        }
        if let Some(extra) = form.deck.get(limits::DECKS) {
            let cause =
                format!("this is past the limit of {} decks", limits::DECKS);
            return Err(document.error_at(extra.name.span(), cause));
        }
        read_squares(document, &form, &mut rules)?;
        for deck in &form.deck {
            let deck = deck.read(document, &rules)?;
            rules.decks.push(deck);
        }
        rules.jail = find_jail(&rules, document, &form)?;
        rules.free_parking = find_free_parking(document, &form, &rules)?;
        rules.notes = warnings(&rules, document, &form);
        Ok(rules)
    }
}

/// Reads everything but the board and the decks.
fn settings(
    document: &Document,
    form: &RulesForm,
    unnamed: &str,
) -> Result<RuleSet> {
    let number =
        |key, n, range, usual| document.within_or(key, n, range, usual);
    let RulesForm { dice, doubles, jail, group_rent_times: times, .. } = form;
    let most = limits::BOARD_DICE as i64;
    let streak = limits::STREAK.into();
    let sides = 2..=limits::BOARD_SIDES.into();
    let has_jail =
        form.square.iter().any(|square| square.kind == SquareKind::Jail);
    let usual = if has_jail { USUAL_STREAK } else { 0 };
    let after = number("jail_after", &doubles.jail_after, 0..=streak, usual)?;
    Ok(RuleSet {
        name: document.label_or(&form.name, unnamed)?,
        source: document.name().to_owned(),
        notes: Vec::new(),
        currency: document.label_or(&form.currency, form.names.currency())?,
        names: form.names,
        dice: number("count", &dice.count, 1..=most, 2)? as usize,
        sides: number("sides", &dice.sides, sides, pair::SIDES.into())? as u32,
        roll_again: doubles.roll_again.unwrap_or(true),
        jail_after: after as u8,
        leaving: jail.leave,
        tries: number("tries", &jail.tries, 1..=streak, USUAL_STREAK)? as u8,
        jail: Square::GO,
        group_rent: number("group_rent_times", times, 1..=MULTIPLE, 2)?,
        amounts: form.amounts.read(document)?,
        house: house_rules(document, &form.house)?,
        free_parking: None,
        no_houses: missing_houses(document, form),
        squares: BySquare::default(),
        groups: ByGroup::default(),
        decks: Vec::new(),
    })
}

/// The one Jail square, which a board needs if anything sends a token there.
fn find_jail(
    rules: &RuleSet,
    document: &Document,
    form: &RulesForm,
) -> Result<Square> {
    let is_jail =
        |&square: &Square| rules.squares[square].kind == SquareKind::Jail;
    let mut jails = rules.squares.keys().filter(is_jail);
    let first = jails.next();
    if let Some(second) = jails.next() {
        let cause = "this is a second jail. A board has one.";
        let line = rules.squares[second].line;
        return Err(Diagnostic::at(&rules.source, line, cause));
    }
    if first.is_none()
        && let Some(line) = line_that_jails(rules, document, form)
    {
        let cause =
            "this sends a token to Jail, but no square has kind = \"jail\"";
        return Err(Diagnostic::at(&rules.source, line, cause));
    }
    Ok(first.unwrap_or(Square::GO))
}

/// The line of a square, deck or doubles rule that sends a token to Jail.
fn line_that_jails(
    rules: &RuleSet,
    document: &Document,
    form: &RulesForm,
) -> Option<u64> {
    let square = rules.squares.iter().find(|s| s.kind == SquareKind::GoToJail);
    let jails = |card: &Card| card.action == CardMove::Jail;
    let deck = rules.decks.iter().find(|deck| deck.cards.iter().any(jails));
    let doubles =
        form.doubles.jail_after.as_ref().filter(|_| rules.jail_after > 0);
    let line = square.map(|square| square.line).or(deck.map(|deck| deck.line));
    line.or(doubles.map(|number| document.line(number.span())))
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct AmountsForm {
    start_cash: Option<Number>,
    salary: Option<Number>,
    jail_fine: Option<Number>,
    houses: Option<Number>,
    hotels: Option<Number>,
    mortgage_percent: Option<Number>,
    interest_percent: Option<Number>,
    sell_back_percent: Option<Number>,
}

impl AmountsForm {
    /// Reads the amounts. Those left out are the official ones.
    fn read(&self, document: &Document) -> Result<Amounts> {
        let mut amounts = Amounts::default();
        let written = [
            &self.start_cash,
            &self.salary,
            &self.jail_fine,
            &self.houses,
            &self.hotels,
            &self.mortgage_percent,
            &self.interest_percent,
            &self.sell_back_percent,
        ];
        for ((key, most, amount), written) in
            amounts.each().into_iter().zip(written)
        {
            *amount = document.within_or(key, written, 0..=most, *amount)?;
        }
        Ok(amounts)
    }
}

fn house_rules(
    document: &Document,
    names: &[Spanned<String>],
) -> Result<HouseRules> {
    let mut house = HouseRules::default();
    for name in names {
        house
            .turn_on(name.get_ref())
            .map_err(|cause| document.error_at(name.span(), cause))?;
    }
    Ok(house)
}

/// A `[[square]]` table, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SquareForm {
    name: Spanned<String>,
    uk_name: Option<Spanned<String>>,
    #[serde(default)]
    kind: SquareKind,
    group: Option<Spanned<String>>,
    deck: Option<Spanned<String>>,
    price: Option<Number>,
    house_cost: Option<Number>,
    rent: Option<Vec<Number>>,
    tax: Option<Number>,
    #[serde(default)]
    free_parking: bool,
}

fn read_squares(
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
        rules.squares.push(SquareSpec {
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
    /// Refuses a key that the square's kind needs and lacks, or has no use for.
    fn check_keys(&self) -> Result<(), String> {
        let is_street = self.kind == SquareKind::Street;
        let is_owned = self.kind.is_property();
        let is_card = self.kind == SquareKind::Card;
        let owned = "\"street\", \"railroad\" or \"utility\"";
        // Railroads and utilities have a default group.
        let has_group = self.group.is_some() || is_owned && !is_street;
        // A street may go without houses.
        let has_house_cost = self.house_cost.is_some() || is_street;
        let keys = [
            ("price", self.price.is_some(), is_owned, owned),
            ("rent", self.rent.is_some(), is_owned, owned),
            ("group", has_group, is_owned, owned),
            ("house_cost", has_house_cost, is_street, "\"street\""),
            ("deck", self.deck.is_some(), is_card, "\"card\""),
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
        if is_special && self.kind != SquareKind::Plain {
            return Err(
                "only a plain square has `tax` or `free_parking`".into()
            );
        }
        Ok(())
    }

    /// The square's group, which is added to `groups` if it is new.
    fn group(
        &self,
        document: &Document,
        form: &RulesForm,
        groups: &mut ByGroup<GroupSpec>,
    ) -> Result<Option<Group>> {
        let name = match (&self.group, self.kind) {
            (Some(name), _) => document.label(name)?,
            (None, SquareKind::Railroad) => "railroad".into(),
            (None, SquareKind::Utility) => "utility".into(),
            _ => return Ok(None),
        };
        let known =
            groups.position(|group| group.name.eq_ignore_ascii_case(&name));
        if known.is_some() {
            return Ok(known);
        }
        let index = groups.len();
        let colour = colours::of_group(document, &form.colours, &name, index)?;
        groups.push(GroupSpec { name, colour });
        Ok(Some(Group(index)))
    }
}

/// The one square that says it is Free Parking, or else the one so named.
fn find_free_parking(
    document: &Document,
    form: &RulesForm,
    rules: &RuleSet,
) -> Result<Option<Square>> {
    let squares = &form.square;
    let mut marked = (0..squares.len()).filter(|&s| squares[s].free_parking);
    let first = marked.next();
    if let Some(second) = marked.next() {
        let cause = "this is a second Free Parking. A board has one.";
        return Err(document.error_at(squares[second].name.span(), cause));
    }
    let is_plain = |&s: &Square| rules.squares[s].kind == SquareKind::Plain;
    Ok(first.map(Square).or(rules.squares_named("free parking").find(is_plain)))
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
    let Some((deck, _)) = found.next() else {
        let known = names().map(Spanned::get_ref);
        let hint = suggestion(wanted, known, "Add a [[deck]] of that name.");
        let cause = format!("there is no deck {}. {hint}", quoted(wanted));
        return Err(document.error_at(name.span(), cause));
    };
    if let Some((_, second)) = found.next() {
        let cause = "two decks have this name. Rename one.";
        return Err(document.error_at(second.span(), cause));
    }
    Ok(deck as u8)
}

/// If some street takes no houses, the error for any question that needs them.
fn missing_houses(document: &Document, form: &RulesForm) -> Option<Diagnostic> {
    let mut streets =
        form.square.iter().filter(|s| s.kind == SquareKind::Street);
    streets.find_map(|street| {
        let lack = match (&street.house_cost, street.rent.as_deref()) {
            (None, _) => "no `house_cost`",
            (_, Some([_])) => "only one rent",
            _ => return None,
        };
        let cause = format!(
            "this street has {lack}, so the board serves only to count \
             landings. For returns and whole games, give each street a \
             `house_cost` and {STREET_RENTS} rents: bare, with 1 to 4 houses, \
             and with a hotel."
        );
        Some(document.error_at(street.name.span(), cause))
    })
}

/// Refuses a property that is unlike its group, or lacks a rent.
fn check_rents(rules: &RuleSet, square: &SquareSpec) -> Result<(), String> {
    let Some(members) = square.group.map(|group| rules.members(group)) else {
        return Ok(());
    };
    let found = square.rents.len();
    if rules.squares[members[0]].kind != square.kind {
        Err("this square is of another kind than the first of its group".into())
    } else if square.kind == SquareKind::Street
        && ![1, STREET_RENTS].contains(&found)
    {
        Err(format!(
            "this street has {found} rents, and needs {STREET_RENTS}: bare, \
             with 1 to 4 houses, and with a hotel. Without houses it needs 1."
        ))
    } else if square.kind != SquareKind::Street && found < members.len() {
        Err(format!(
            "this square has {found} rents, and needs one for each number \
             owned, up to {}",
            members.len()
        ))
    } else {
        Ok(())
    }
}

/// A note for each rent that falls, and each name that looks misspelt.
fn warnings(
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
        ByGroup::from_iter(rules.groups.iter().map(|g| g.name.to_lowercase()));
    let is_alone = |group: Group| rules.members(group).len() == 1;
    for group in names.keys().filter(|&group| is_alone(group)) {
        let others = names.keys().filter(|&other| !is_alone(other));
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

/// If a group's `name` looks like one of the `others`, the end of a sentence
/// that says so.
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
