//! One side of a trade: what a user typed, and whether its giver has it.

use super::Situation;
use super::names::land_called;
use crate::monopoly::game::Squares;
use crate::monopoly::{RuleSet, Seat, Square};
use crate::text::{
    Diagnostic, Result, commas, counted, listed, plain_words, quoted,
};

/// What one player hands over.
#[derive(Clone, Default)]
pub(crate) struct Goods {
    pub land: Squares,
    pub cash: i64,
    pub jail_cards: i64,
    /// The amounts that were typed with no currency.
    bare_numbers: Vec<i64>,
}

impl Goods {
    /// Reads properties, groups, amounts and jail cards.
    pub fn read(rules: &RuleSet, items: &[String]) -> Result<Self> {
        let mut goods = Self::default();
        for item in items {
            let words = plain_words(item);
            if let Some(amount) = amount_in(rules, item)? {
                goods.cash = goods.cash.saturating_add(amount);
                goods.bare_numbers.extend(item.trim().parse::<i64>());
            } else if words == "jail card" {
                goods.jail_cards += 1;
            } else {
                let number = words.strip_prefix("square ");
                let name = number.filter(|n| n.parse::<u64>().is_ok());
                let land = land_called(rules, name.unwrap_or(item))
                    .map_err(|error| error.with_hint(BY_NUMBER))?;
                goods.land = goods.land.or(land.into_iter().collect());
            }
        }
        Ok(goods)
    }

    /// Refuses what the player in a seat cannot hand over.
    pub(super) fn check(&self, position: &Situation, seat: Seat) -> Result<()> {
        let table = &position.table;
        let rules = position.rules();
        let name = &position.names[seat];
        let player = &table.seats[seat];
        let cards =
            table.jail_cards.iter().filter(|c| c.holder == seat).count();
        let unowned = self.land.without(player.land).iter().next();
        let built = self.land.iter().find(|&square| table.is_built_up(square));
        let cause = if let Some(square) = unowned {
            format!("{name} does not own {}.", rules.name_of(square))
        } else if let Some(square) = built {
            format!(
                "the group of {} has buildings, so it cannot be traded. Sell \
                 them in the position first.",
                rules.name_of(square)
            )
        } else if self.cash > player.cash() {
            format!("{name} has only {}.", rules.money(commas(player.cash())))
        } else if self.jail_cards > cards as i64 {
            format!("{name} has {}.", counted(cards as u64, "jail card"))
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(cause))
    }

    /// Notes on amounts that are also the number of a square of the giver's.
    pub(super) fn notes(
        &self,
        position: &Situation,
        seat: Seat,
    ) -> Vec<String> {
        let rules = position.rules();
        let land = position.table.seats[seat].land.iter();
        let note = |square: Square| {
            format!(
                "{square} was read as {}. For {}, write \"square {square}\".",
                rules.money(commas(square)),
                rules.name_of(square)
            )
        };
        let was_typed = |s: &Square| self.bare_numbers.contains(&(s.0 as i64));
        land.filter(was_typed).map(note).collect()
    }

    pub fn in_words(&self, rules: &RuleSet) -> String {
        let names = self.land.iter().map(|s| rules.name_of(s).to_owned());
        let mut parts = Vec::from_iter(names);
        if self.jail_cards > 0 {
            parts.push(counted(self.jail_cards as u64, "jail card"));
        }
        if self.cash > 0 {
            parts.push(rules.money(commas(self.cash)));
        }
        if parts.is_empty() { "nothing".into() } else { listed(parts, "and") }
    }
}

/// How to give a square's number where a bare number is money.
const BY_NUMBER: &str = "Here a square's number is written as in \"square 5\".";

/// The amount that an item names, if it is one: `200`, `$200` or `1,200`.
fn amount_in(rules: &RuleSet, item: &str) -> Result<Option<i64>> {
    let figures = item.replace(&rules.currency, "").replace(['$', ','], "");
    let figures = figures.trim().trim_end_matches(".00");
    let is_figure =
        |letter: char| letter.is_ascii_digit() || "-.".contains(letter);
    if !figures.chars().all(is_figure) {
        return Ok(None);
    }
    let amount = figures.parse().ok().filter(|&amount| amount >= 0);
    let error = || {
        Diagnostic::new(format!(
            "{} is no property and no whole amount. Write one such as 200, \
             with no sign before it.",
            quoted(item)
        ))
    };
    amount.map(Some).ok_or_else(error)
}
