//! Reads and checks a rule-set file.

mod colours;
mod decks;
mod money;
mod squares;
mod warnings;

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{Action, Kind, Leaving, Names, RuleSet};
use crate::dice::pair;
use crate::files::toml::{Document, Form, Whole};
use crate::monopoly::limits::{self, MULTIPLE};
use crate::text::{Diagnostic, Result};

use decks::DeckForm;
use money::AmountsForm;
use squares::SquareForm;

/// Doubles in a row before Jail, and tries to leave it, unless stated.
const USUAL_STREAK: i64 = 3;

type Number = Spanned<Whole>;

/// A whole rule-set file, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesForm {
    format: Option<Number>,
    name: Option<Spanned<String>>,
    currency: Option<Spanned<String>>,
    #[serde(default)]
    names: Names,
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

impl Form for RulesForm {
    const CHOICES: &[&[&str]] =
        &[&["names"], &["jail", "leave"], &["square", "kind"]];
}

/// The `[dice]` table, as written.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct DiceForm {
    count: Option<Number>,
    sides: Option<Number>,
}

/// The `[doubles]` table, as written.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct DoublesForm {
    roll_again: Option<bool>,
    jail_after: Option<Number>,
}

/// The `[jail]` table, as written.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct JailForm {
    #[serde(default)]
    leave: Leaving,
    tries: Option<Number>,
}

impl RuleSet {
    /// Reads a rule set, which is called `unnamed` unless it names itself.
    /// Whether a lap can end is for `LongRun::of` to find.
    pub(crate) fn read(document: &Document, unnamed: &str) -> Result<Self> {
        let form: RulesForm = document.parse()?;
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
        squares::read(document, &form, &mut rules)?;
        for deck in &form.deck {
            let deck = deck.read(document, &rules)?;
            rules.decks.push(deck);
        }
        rules.jail = find_jail(&rules, document, &form)?;
        rules.free_parking = squares::free_parking(document, &form, &rules)?;
        rules.notes = warnings::find(&rules, document, &form);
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
    let has_jail = form.square.iter().any(|square| square.kind == Kind::Jail);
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
        jail: 0,
        group_rent: number("group_rent_times", times, 1..=MULTIPLE, 2)?,
        amounts: form.amounts.read(document)?,
        house: money::house_rules(document, &form.house)?,
        free_parking: None,
        squares: Vec::new(),
        groups: Vec::new(),
        decks: Vec::new(),
    })
}

/// The one Jail square, which a board needs if anything sends a token there.
fn find_jail(
    rules: &RuleSet,
    document: &Document,
    form: &RulesForm,
) -> Result<usize> {
    let is_jail = |&square: &usize| rules.squares[square].kind == Kind::Jail;
    let mut jails = (0..rules.squares.len()).filter(is_jail);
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
    Ok(first.unwrap_or(0))
}

/// The line of a square, deck or doubles rule that sends a token to Jail.
fn line_that_jails(
    rules: &RuleSet,
    document: &Document,
    form: &RulesForm,
) -> Option<u64> {
    for square in &rules.squares {
        if square.kind == Kind::GoToJail {
            return Some(square.line);
        }
    }
    for deck in &rules.decks {
        if deck.cards.iter().any(|card| card.action == Action::Jail) {
            return Some(deck.line);
        }
    }
    let jail_after = form.doubles.jail_after.as_ref()?;
    (rules.jail_after > 0).then(|| document.line(jail_after.span()))
}
