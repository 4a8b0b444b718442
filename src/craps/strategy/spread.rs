//! Bets that a player calls with one amount, and that the dealer splits.

use crate::craps::limits;
use crate::craps::table::bet::Bet::{self, Place, Total, World};
use crate::text::user_text::plain_words;
use crate::text::words::dollars;
use crate::text::{Diagnostic, Result};

/// A call, with the dollars on each of its bets at its least amount.
pub(super) struct Spread {
    pub name: &'static str,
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
    pub fn named(name: &str) -> Option<Self> {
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
    pub fn split(&self, amount: &str) -> Result<Vec<(Bet, i64)>> {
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
