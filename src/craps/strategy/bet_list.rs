//! A strategy that is typed as a list of bets: `pass=15, pass odds=2x`.

use std::path::Path;

use toml::Spanned;

use super::Strategy;
use super::form::{BetForm, StrategyForm};
use super::selection::BetSelection;
use super::spread::Spread;
use crate::files::toml::{Document, Scalar, TextList};
use crate::text::user_text::{as_typed, clipped, quoted};
use crate::text::words::{commas, joined};
use crate::text::{Diagnostic, Result, limits};

const EXAMPLE: &str = "'pass=15, pass odds=2x, place 6=18'";

/// The list of bets that stands in place of a file's name, if one does.
pub(super) fn typed(name: &Path) -> Option<&str> {
    let is_file = name.exists()
        || name.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
    name.to_str().filter(|text| text.contains('=') && !is_file)
}

/// What stands between two commas of a list.
struct ListEntry {
    label: String,
    bets: Vec<(BetSelection, String)>,
}

pub(super) fn read(text: &str) -> Result<Strategy> {
    let text = String::from_iter(text.chars().map(as_typed));
    if text.chars().count() > limits::CHARACTERS {
        return Err(Diagnostic::new(format!(
            "this list of bets is past the limit of {} characters. Write a \
             strategy file.",
            commas(limits::CHARACTERS)
        )));
    }
    let source = quoted(&text);
    let entries = entries(&text)
        .map_err(|error| error.located(&source, Diagnostic::NO_LINE))?;
    let parts = entries.iter().map(|entry| &entry.label);
    let name = clipped(&joined(parts, ", "), crate::files::limits::NAME);
    let bet = entries.iter().flat_map(|entry| &entry.bets);
    let bet = bet.map(|(bet, amount)| bet_form(*bet, amount)).collect();
    let form = StrategyForm { bet, ..StrategyForm::default() };
    Strategy::from_form(form, &Document::new(&source, ""), &name)
}

fn entries(text: &str) -> Result<Vec<ListEntry>> {
    let mut depth = 0;
    let parts = text.split(|letter| {
        depth += i32::from("([{".contains(letter));
        depth -= i32::from(")]}".contains(letter));
        depth <= 0 && ",;".contains(letter)
    });
    let mut entries: Vec<ListEntry> = Vec::new();
    for part in parts.map(str::trim).filter(|part| !part.is_empty()) {
        let entry = ListEntry::read(part)?;
        let mut earlier = entries.iter().flat_map(|earlier| &earlier.bets);
        let is_again = |bet| entry.bets.iter().any(|new| new.0 == bet);
        if let Some((twice, _)) = earlier.find(|old| is_again(old.0)) {
            let cause = format!("`{twice}` is given twice. Keep one.");
            return Err(Diagnostic::new(cause));
        }
        entries.push(entry);
    }
    Ok(entries)
}

impl ListEntry {
    fn read(part: &str) -> Result<Self> {
        let (bet, amount) = part.split_once('=').unwrap_or((part, ""));
        let amount = amount.trim();
        let cause = if part.chars().all(|letter| letter.is_ascii_digit()) {
            "a comma ends a bet, so write 1,000 as 1000.".into()
        } else if bet.is_empty() || amount.is_empty() {
            let part = quoted(part);
            format!("{part} needs a bet and an amount, as in {EXAMPLE}.")
        } else if runs_on(amount) {
            format!("put commas between bets, as in {EXAMPLE}.")
        } else {
            return Self::of(bet.trim(), amount);
        };
        Err(Diagnostic::new(cause))
    }

    fn of(name: &str, amount: &str) -> Result<Self> {
        let Some(spread) = Spread::named(name) else {
            let bet = BetSelection::named(name)?;
            let bets = vec![(bet, amount.into())];
            return Ok(Self { label: format!("{bet}={amount}"), bets });
        };
        let bets = spread.split(amount)?.into_iter();
        let bets = bets.map(|(bet, n)| (BetSelection::Bet(bet), n.to_string()));
        let label = format!("{}={amount}", spread.name);
        Ok(Self { label, bets: bets.collect() })
    }
}

fn bet_form(bet: BetSelection, amount: &str) -> BetForm {
    let number = amount.trim_start_matches('$').parse();
    let amount = number.map_or(Scalar::Text(amount.into()), Scalar::Number);
    BetForm {
        on: Spanned::new(0..0, TextList::One(bet.to_string())),
        amount: Spanned::new(0..0, amount),
        when: None,
        working: None,
        off: None,
    }
}

/// Whether an amount runs on into the next bet, as `10 field=5` does.
fn runs_on(amount: &str) -> bool {
    let Some((before, _)) = amount.split_once('=') else { return false };
    let next = before.split_once(' ').map(|(_, next)| next);
    next.is_some_and(|name| {
        BetSelection::named(name).is_ok() || Spread::named(name).is_some()
    })
}
