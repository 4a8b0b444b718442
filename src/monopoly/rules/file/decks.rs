//! The decks of a rule-set file.

use std::iter::repeat_n;

use serde::Deserialize;
use toml::Spanned;

use crate::files::toml::{Document, Number, Scalar};
use crate::monopoly::limits::{AMOUNT, MULTIPLE};
use crate::monopoly::rules::{Card, CardMoney, CardMove, Deck, Rent};
use crate::monopoly::{Group, RuleSet, Square, limits};
use crate::text::{Result, quoted, suggestion};

const CARDS: i64 = limits::CARDS as i64;

/// A `[[deck]]` table, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DeckForm {
    pub name: Spanned<String>,
    size: Option<Number>,
    #[serde(default)]
    cards: Vec<Spanned<CardForm>>,
}

/// A card, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CardForm {
    advance_to: Option<Scalar>,
    back_to: Option<Scalar>,
    forward: Option<Number>,
    back: Option<Number>,
    next: Option<String>,
    go_to_jail: Option<bool>,
    copies: Option<Number>,
    rent_times: Option<Number>,
    dice_times: Option<Number>,
    collect: Option<Number>,
    pay: Option<Number>,
    pay_each: Option<Number>,
    collect_from_each: Option<Number>,
    per_house: Option<Number>,
    per_hotel: Option<Number>,
    #[serde(default)]
    jail_card: bool,
}

impl CardForm {
    fn rents(&self, document: &Document) -> Result<Vec<Rent>> {
        let times = |key, n| document.within(key, n, 0..=MULTIPLE);
        let mut rents = Vec::new();
        if let Some(n) = &self.rent_times {
            rents.push(Rent::Times(times("rent_times", n)?));
        }
        if let Some(n) = &self.dice_times {
            rents.push(Rent::DiceTimes(times("dice_times", n)?));
        }
        Ok(rents)
    }

    fn money(&self, document: &Document) -> Result<Vec<CardMoney>> {
        let amount = |key, n| document.within_or(key, n, 0..=AMOUNT, 0);
        let mut money = Vec::new();
        if self.collect.is_some() {
            money.push(CardMoney::Collect(amount("collect", &self.collect)?));
        }
        if self.pay.is_some() {
            money.push(CardMoney::Pay(amount("pay", &self.pay)?));
        }
        if self.pay_each.is_some() {
            money.push(CardMoney::PayEach(amount("pay_each", &self.pay_each)?));
        }
        if self.collect_from_each.is_some() {
            let each = amount("collect_from_each", &self.collect_from_each)?;
            money.push(CardMoney::CollectFromEach(each));
        }
        if self.per_house.is_some() || self.per_hotel.is_some() {
            money.push(CardMoney::Repairs {
                house: amount("per_house", &self.per_house)?,
                hotel: amount("per_hotel", &self.per_hotel)?,
            });
        }
        if self.jail_card {
            money.push(CardMoney::JailCard);
        }
        Ok(money)
    }
}

impl DeckForm {
    /// Reads the listed cards, and pads the deck with cards that do nothing.
    pub fn read(&self, document: &Document, rules: &RuleSet) -> Result<Deck> {
        if let Some(extra) = self.cards.get(limits::CARDS) {
            let cause = format!("this is past the limit of {CARDS} cards");
            return Err(document.error_at(extra.span(), cause));
        }
        let mut cards = Vec::new();
        for form in &self.cards {
            let copies = &form.get_ref().copies;
            let copies = document.within_or("copies", copies, 0..=CARDS, 1)?;
            let card = card(document, rules, form)?;
            cards.extend(repeat_n(card, copies as usize));
        }
        let listed = cards.len() as i64;
        let size =
            document.within_or("size", &self.size, 1..=CARDS, listed)? as usize;
        if !(cards.len().max(1)..=limits::CARDS).contains(&size) {
            let cause = format!(
                "this deck lists {listed} cards, and its size is {size}. A \
                 deck holds 1 to {CARDS}, and at least those listed."
            );
            return Err(document.error_at(self.name.span(), cause));
        }
        cards.resize(size, Card::default());
        Ok(Deck {
            name: document.label(&self.name)?,
            cards,
            line: document.line(self.name.span()),
        })
    }
}

/// Reads one card, which has at most one move or payment, and one rent.
fn card(
    document: &Document,
    rules: &RuleSet,
    spanned: &Spanned<CardForm>,
) -> Result<Card> {
    let form = spanned.get_ref();
    let error_here = |cause: String| document.error_at(spanned.span(), cause);
    let square = |to: &Scalar| square(rules, to).map_err(error_here);
    let steps = |key, n| {
        Ok(document.within(key, n, 1..=rules.squares.len() as i64)? as usize)
    };
    let actions = [
        form.advance_to.as_ref().map(|to| square(to).map(CardMove::AdvanceTo)),
        form.back_to.as_ref().map(|to| square(to).map(CardMove::BackTo)),
        form.forward
            .as_ref()
            .map(|n| steps("forward", n).map(CardMove::Forward)),
        form.back.as_ref().map(|n| steps("back", n).map(CardMove::Back)),
        form.next.as_ref().map(|name| {
            group(rules, name).map(CardMove::Next).map_err(error_here)
        }),
        form.go_to_jail.filter(|&goes| goes).map(|_| Ok(CardMove::Jail)),
    ];
    let mut actions =
        actions.into_iter().flatten().collect::<Result<Vec<_>>>()?;
    let mut rents = form.rents(document)?;
    let mut money = form.money(document)?;
    if actions.len().max(rents.len()) > 1 {
        let cause = "a card makes one move and sets one rent. Split it.";
        return Err(error_here(cause.into()));
    }
    if actions.len() + money.len() > 1 {
        let cause = "a card makes one move or one payment. Split it.";
        return Err(error_here(cause.into()));
    }
    Ok(Card {
        action: actions.pop().unwrap_or_default(),
        rent: rents.pop().unwrap_or_default(),
        money: money.pop().unwrap_or_default(),
    })
}

fn square(rules: &RuleSet, to: &Scalar) -> Result<Square, String> {
    let size = rules.squares.len();
    let name = match to {
        Scalar::Number(number) if (0..size as i64).contains(number) => {
            return Ok(Square(*number as usize));
        }
        Scalar::Number(number) => {
            return Err(format!(
                "this card points off the board, to square {number}. The \
                 squares run from 0 to {}.",
                size - 1
            ));
        }
        Scalar::Text(name) => name,
    };
    let mut found = rules.squares_named(name);
    let advice = "Give a square's name or number.";
    match (found.next(), found.next()) {
        (Some(square), None) => Ok(square),
        (Some(_), _) => Err(format!(
            "several squares are called {}. Give the number.",
            quoted(name)
        )),
        (None, _) => Err(format!(
            "this card points off the board: no square is called {}. {}",
            quoted(name),
            suggestion(name, rules.square_names(), advice)
        )),
    }
}

fn group(rules: &RuleSet, name: &str) -> Result<Group, String> {
    let found = rules.groups.position(|g| g.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let names = rules.groups.iter().map(|group| &group.name);
        let hint = suggestion(name, names, "Name a group, or remove the card.");
        format!("no square is in a group {}. {hint}", quoted(name))
    })
}
