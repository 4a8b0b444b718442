//! The rules that vary from one casino's table to the next.

use super::bet::HORN;
use super::{Bet, Line, Payout, SEVEN, TableDice};
use crate::craps::Pays;
use crate::dice::pair::{TOTALS, ways};
use crate::text::{Diagnostic, Result};

/// The commission is one part in so many: 5%.
const COMMISSION_PARTS: i64 = 20;

/// One table's rules.
///
/// ```
/// use dicesim::craps::House;
///
/// let table = House { min: 10, odds: Some(2), ..House::default() };
/// assert!(!table.crapless);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct House {
    /// The multiple of the flat bet allowed as odds; `None` for 3-4-5.
    pub odds: Option<i64>,
    /// What the field pays on 12, to 1.
    pub field_12: i64,
    /// Whether commission is paid with the bet, and not only on a win.
    pub commission_up_front: bool,
    /// The least bet, in dollars.
    pub min: i64,
    /// The largest bet, if there is a limit.
    pub max: Option<i64>,
    /// Whether 2, 3, 11 and 12 are points too.
    pub crapless: bool,
    /// The pace of play.
    pub rolls_per_hour: u64,
    /// What one-roll, hardway and side bets pay. It may favour the player.
    pub pays: Pays,
    /// How the dice fall. No payout depends on it.
    pub dice: TableDice,
}

impl Default for House {
    fn default() -> Self {
        Self {
            odds: None,
            field_12: 2,
            commission_up_front: true,
            min: 1,
            max: None,
            crapless: false,
            rolls_per_hour: 100,
            pays: Pays::default(),
            dice: TableDice::FAIR,
        }
    }
}

/// The multiple, still as text, in odds that are written as `10` or `10x`; or
/// `None` for 3-4-5, however it is punctuated.
pub(crate) fn odds_multiple(text: &str) -> Result<Option<&str>> {
    const TIMES: [char; 4] = ['x', 'X', '×', ' '];
    let separates = |sign| TIMES.contains(&sign) || "-–/,".contains(sign);
    let parts = text.split(separates).filter(|part| !part.is_empty());
    match parts.collect::<Vec<_>>()[..] {
        ["3", "4", "5"] => Ok(None),
        ["345"] => Err(Diagnostic::new("this is ambiguous. Write 3-4-5")),
        [_, _, _, ..] => Err(Diagnostic::new(
            "only 3-4-5 varies with the point. Write that, or one multiple \
             such as 2",
        )),
        _ => Ok(Some(text.trim_matches(TIMES))),
    }
}

impl House {
    pub(crate) fn hours(&self, rolls: f64) -> f64 {
        rolls / self.rolls_per_hour as f64
    }

    pub(crate) fn is_point(&self, total: u8) -> bool {
        total != SEVEN && (self.crapless || !HORN.contains(&total))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = u8> {
        TOTALS.filter(|&total| self.is_point(total))
    }

    pub(crate) fn offers(&self, bet: Bet) -> bool {
        match bet {
            Bet::Line(line) | Bet::Odds(line) => {
                !(self.crapless && line.is_dont())
            }
            Bet::Place(n) | Bet::Buy(n) | Bet::Lay(n) | Bet::Put(n) => {
                self.is_point(n)
            }
            Bet::Fire => !self.crapless,
            _ => true,
        }
    }

    /// The most odds behind a `flat` bet on a `number`. The don't side may
    /// lay enough to win what the other side may stake.
    pub(crate) fn max_odds(&self, line: Line, number: u8, flat: i64) -> i64 {
        // The multiples 3, 4 and 5 are the numbers of ways to roll the point.
        let stake = flat * self.odds.unwrap_or(ways(number).into());
        if line.is_dont() { Payout::true_odds(number).on(stake) } else { stake }
    }

    /// The least and most that may be staked on a bet other than odds.
    pub(crate) fn limits(&self, bet: Bet) -> (i64, i64) {
        let proposition = bet.is_one_roll() && bet != Bet::Field;
        let exempt =
            proposition || bet.is_side() || matches!(bet, Bet::Hard(_));
        (if exempt { 1 } else { self.min }, self.max.unwrap_or(i64::MAX))
    }

    pub(crate) fn commission(bet: Bet, stake: i64) -> i64 {
        if stake == 0 {
            return 0;
        }
        let base = match bet {
            Bet::Buy(_) => stake,
            Bet::Lay(number) => Payout::true_odds(number).laid().on(stake),
            _ => return 0,
        };
        ((base + COMMISSION_PARTS / 2) / COMMISSION_PARTS).max(1)
    }

    /// The cash that it takes to put up a stake.
    pub(crate) fn cost(&self, bet: Bet, stake: i64) -> i64 {
        if self.commission_up_front {
            stake + Self::commission(bet, stake)
        } else {
            stake
        }
    }
}
