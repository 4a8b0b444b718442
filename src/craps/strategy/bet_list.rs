//! A strategy that is typed as a list of bets: `pass=15, pass odds=2x`.

use std::path::Path;

use toml::Spanned;

use super::Strategy;
use super::form::{BetForm, StrategyForm};
use super::selection::BetSelection;
use crate::craps::limits;
use crate::craps::table::bet::Bet::{self, Place, Total, World};
use crate::files::toml::{Document, Scalar, TextList};
use crate::text::limits::CHARACTERS;
use crate::text::{
    Diagnostic, Result, as_typed, clipped, commas, dollars, joined,
    plain_words, quoted,
};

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

impl Strategy {
    /// Reads a list of bets, such as `pass=15, pass odds=2x`.
    ///
    /// # Errors
    ///
    /// If a bet is unknown or given twice, or lacks its amount.
    pub fn from_bets(list: &str) -> Result<Self> {
        let text = String::from_iter(list.chars().map(as_typed));
        if text.chars().count() > CHARACTERS {
            return Err(Diagnostic::new(format!(
                "this list of bets is past the limit of {} characters. Write a \
                 strategy file.",
                commas(CHARACTERS)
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
        Self::from_form(form, &Document::new(&source, ""), &name)
    }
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

/// Bets that a player calls with one amount, and that the dealer splits. Each
/// has its dollars at the least amount.
struct Spread {
    name: &'static str,
    parts: &'static [(Bet, i64)],
}

const INSIDE: &[(Bet, i64)] =
    &[(Place(5), 5), (Place(6), 6), (Place(8), 6), (Place(9), 5)];
const ACROSS: &[(Bet, i64)] = &[
    (Place(4), 5),
    (Place(5), 5),
    (Place(6), 6),
    (Place(8), 6),
    (Place(9), 5),
    (Place(10), 5),
];
const HI_LO: &[(Bet, i64)] = &[(Total(2), 1), (Total(12), 1)];

impl Spread {
    fn named(name: &str) -> Option<Self> {
        let (name, parts) = match plain_words(name).as_str() {
            "inside" => ("inside", INSIDE),
            "across" => ("across", ACROSS),
            "whirl" => ("whirl", &[(World, 5)][..]),
            "hi lo" | "hilo" | "high low" => ("hi lo", HI_LO),
            _ => return None,
        };
        Some(Self { name, parts })
    }

    /// Each bet with its share of an `amount`, which must split evenly.
    fn split(&self, amount: &str) -> Result<Vec<(Bet, i64)>> {
        let Self { name, parts } = self;
        let least: i64 = parts.iter().map(|part| part.1).sum();
        let typed = amount.trim_start_matches('$').parse();
        let Ok(total @ 1..=limits::DOLLARS) = typed else {
            return Err(Diagnostic::new(format!(
                "`{name}` takes dollars in multiples of {least}, as in \
                 '{name}={}'.",
                2 * least
            )));
        };
        let times = total / least;
        if total % least == 0 {
            let shares = parts.iter().map(|&(bet, each)| (bet, each * times));
            return Ok(shares.collect());
        }
        let below =
            (times > 0).then(|| format!("{name}={} or ", times * least));
        Err(Diagnostic::new(format!(
            "{} does not split over `{name}`. Write {}{name}={}.",
            dollars(total),
            below.unwrap_or_default(),
            (times + 1) * least
        )))
    }
}
