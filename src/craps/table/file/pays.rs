//! Checks the `[pays]` of a table file.

use toml::Spanned;

use super::written::{PayEntries, WrittenPay, to_one};
use crate::craps::table::Bet;
use crate::craps::table::pays::FIRE_POINTS;
use crate::craps::table::wager::WORLD;
use crate::craps::{Pays, limits};
use crate::files::toml::Document;
use crate::sim::sort_by_figure;
use crate::text::{Result, commas, plain_words, quoted};

/// The totals of the field whose payouts are under `[pays]`.
const FIELD: [usize; 6] = [2, 3, 4, 9, 10, 11];
/// The numbers of points that fire may pay for. Only the first is optional.
const FIRE: [usize; 4] = [3, 4, 5, FIRE_POINTS];
const FIRE_EXAMPLE: &str = "fire = { 4 = 24, 5 = 249, 6 = 999 }";
/// The keys that belong above `[pays]`, in plain words.
const RULES: [&str; 8] = [
    "format",
    "odds",
    "table min",
    "table max",
    "field 12",
    "commission",
    "crapless",
    "rolls per hour",
];

type PayKey = Spanned<String>;
type PayValue = Spanned<WrittenPay>;

/// The default payouts, overruled by these `entries`.
pub(super) fn read(document: &Document, entries: &PayEntries) -> Result<Pays> {
    let mut reader = PaysReader { document, pays: Pays::default() };
    let mut named = Vec::new();
    for (key, value) in entries {
        named.push((reader.bets(key)?, key, value));
    }
    // In file order, but with kinds of hop first, so that single hops overrule.
    sort_by_figure(&mut named, |(_, key, _)| key.span().start as f64);
    sort_by_figure(&mut named, |(bets, ..)| f64::from(bets.len() == 1));
    for (index, (bets, key, value)) in named.iter().enumerate() {
        if named[..index].iter().any(|earlier| earlier.0 == *bets) {
            let name = quoted(key.get_ref());
            let cause = format!("{name} is given twice. Keep one spelling.");
            return Err(document.error_at(key.span(), cause));
        }
        for &bet in bets {
            reader.set(bet, value)?;
        }
    }
    Ok(reader.pays)
}

struct PaysReader<'a> {
    document: &'a Document,
    pays: Pays,
}

impl PaysReader<'_> {
    fn bets(&self, key: &PayKey) -> Result<Vec<Bet>> {
        let hops = |hard: bool| {
            let is_kind = |bet: &Bet| match *bet {
                Bet::Hop([low, high]) => (low == high) == hard,
                _ => false,
            };
            Ok(Bet::all().into_iter().filter(is_kind).collect())
        };
        let name = key.get_ref();
        match plain_words(name).as_str() {
            "easy hops" | "easy hop" => hops(false),
            "hard hops" | "hard hop" => hops(true),
            words if RULES.contains(&words) => {
                let cause = format!("move {} above [pays].", quoted(name));
                Err(self.document.error_at(key.span(), cause))
            }
            _ => Bet::named(name).map(|bet| vec![bet]).map_err(|error| {
                let line = self.document.line(key.span());
                error.located(self.document.name(), line)
            }),
        }
    }

    fn set(&mut self, bet: Bet, value: &PayValue) -> Result<()> {
        let cause = match (bet, value.get_ref()) {
            (Bet::Fire, WrittenPay::ByNumber(entries)) => {
                return self.set_fire(entries, value);
            }
            (Bet::Field, WrittenPay::ByNumber(entries)) => {
                return self.set_field(entries);
            }
            _ if Pays::lists(bet) => {
                let halves = self.halves(bet, value)?;
                self.pays.set(bet, halves);
                return Ok(());
            }
            (Bet::Fire, _) => format!("pays by points made: {FIRE_EXAMPLE}"),
            (Bet::Field, _) => "pays by total: field = { 2 = 3 }".into(),
            (Bet::Horn | Bet::World | Bet::CAndE, _) => "pays by its parts. \
                Set `two`, `three`, `eleven`, `twelve`, `any 7` or `any craps`"
                .into(),
            _ => "has a fixed payout. [pays] takes one-roll, hardway and side \
                  bets"
                .into(),
        };
        Err(self.document.error_at(value.span(), format!("`{bet}` {cause}.")))
    }

    fn set_field(&mut self, entries: &PayEntries) -> Result<()> {
        let known = "the field pays on 2, 3, 4, 9, 10 and 11. Its 12 is \
                     `field_12`, above [pays].";
        for (key, value) in entries {
            let total = self.number(key, &FIELD, known)?;
            self.pays.field[total] = self.halves(Bet::Field, value)? / 2;
        }
        Ok(())
    }

    fn set_fire(
        &mut self,
        entries: &PayEntries,
        table: &PayValue,
    ) -> Result<()> {
        let mut fire = [0; FIRE_POINTS + 1];
        for (key, value) in entries {
            let known = "fire pays for 3, 4, 5 or 6 points made.";
            let made = self.number(key, &FIRE, known)?;
            fire[made] = self.halves(Bet::Fire, value)? / 2;
            if fire[made] < fire[made - 1] {
                let cause = format!(
                    "fire pays less for {made} points than for {}. More \
                     points must pay at least as much.",
                    made - 1
                );
                return Err(self.document.error_at(value.span(), cause));
            }
        }
        if let Some(made) = FIRE[1..].iter().find(|&&made| fire[made] == 0) {
            let cause = format!(
                "fire has no payout for {made} points. Give all, as in \
                 {FIRE_EXAMPLE}."
            );
            return Err(self.document.error_at(table.span(), cause));
        }
        self.pays.fire = fire;
        Ok(())
    }

    fn number(
        &self,
        key: &PayKey,
        numbers: &[usize],
        cause: &str,
    ) -> Result<usize> {
        let found = numbers.iter().find(|n| n.to_string() == *key.get_ref());
        found.copied().ok_or_else(|| self.document.error_at(key.span(), cause))
    }

    /// A payout of a bet, in halves to 1, if it makes sense.
    fn halves(&self, bet: Bet, value: &PayValue) -> Result<u16> {
        let pays = match value.get_ref() {
            WrittenPay::One(text) => to_one(text),
            WrittenPay::ByNumber(_) => None,
        };
        // Each part of a world bet must at least cover the other parts.
        let least = if WORLD.contains(&bet) { WORLD.len() - 1 } else { 1 };
        let allowed = least as f64..=limits::PAYOUT.into();
        let is_whole = bet.is_side() || bet == Bet::Field;
        let cause = match pays {
            None => "needs a payout such as 30, \"30 to 1\" or \"31 for 1\""
                .to_owned(),
            Some(pays) if !allowed.contains(&pays) => format!(
                "must pay from {least} to {}, to 1",
                commas(limits::PAYOUT)
            ),
            Some(pays) if is_whole && pays.fract() != 0.0 => {
                "must pay a whole number to 1".to_owned()
            }
            Some(pays) if (2.0 * pays).fract() != 0.0 => {
                "must pay a whole number or a half to 1, such as 7.5".to_owned()
            }
            Some(pays) => return Ok((2.0 * pays) as u16),
        };
        Err(self.document.error_at(value.span(), format!("`{bet}` {cause}.")))
    }
}
