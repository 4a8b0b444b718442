//! A table's pay table: what its one-roll, hardway and side bets pay.

use super::{Bet, Payout, SEVEN};

/// Tables are indexed by a total of two dice, up to 12.
const COLUMNS: usize = 13;
/// The rows of `Pays::halves`: four, and one for each lower face of a hop.
const ROWS: usize = 10;
pub(super) const FIRE_POINTS: usize = 6;
/// What a repeater usually pays, by the times that its number must come.
const REPEATER_PAYOUTS: [u16; 7] = [0, 0, 39, 49, 64, 79, 89];

/// The payouts that vary between casinos: those of one-roll, hardway and side
/// bets. The default is the usual ones, and [`House::from_toml`] reads others.
///
/// [`House::from_toml`]: crate::craps::House::from_toml
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pays {
    /// Each bet that has one payout, at its `slot`, in halves: 15 is 7.5:1.
    halves: [[u16; COLUMNS]; ROWS],
    /// The field, by total, where 0 loses. The 12 is `House::field_12`.
    pub(super) field: [u16; COLUMNS - 1],
    /// Fire, by the different points made, where 0 loses.
    pub(super) fire: [u16; FIRE_POINTS + 1],
}

impl Default for Pays {
    fn default() -> Self {
        let mut pays = Self {
            halves: [[0; COLUMNS]; ROWS],
            field: [0, 0, 2, 1, 1, 0, 0, 0, 0, 1, 1, 1],
            fire: [0, 0, 0, 0, 24, 249, 999],
        };
        for bet in Bet::all() {
            if Self::lists(bet) {
                pays.set(bet, 2 * default_payout(bet));
            }
        }
        pays
    }
}

impl Pays {
    /// Whether a bet has one payout, which a table may set.
    pub(super) fn lists(bet: Bet) -> bool {
        slot(bet).is_some()
    }

    /// The payout of a bet that the table `lists`.
    pub(super) fn of(&self, bet: Bet) -> Payout {
        let (row, column) = slot(bet).expect("the pay table lists the bet");
        Payout(self.halves[row][column].into(), 2)
    }

    pub(super) fn set(&mut self, bet: Bet, halves: u16) {
        if let Some((row, at)) = slot(bet) {
            self.halves[row][at] = halves;
        }
    }
}

/// How often a repeater's `number` must come before a 7.
pub(super) fn repeats(number: u8) -> u8 {
    SEVEN - SEVEN.abs_diff(number)
}

/// What a bet that has a `slot` usually pays, to 1.
fn default_payout(bet: Bet) -> u16 {
    match bet {
        Bet::AnySeven => 4,
        Bet::AnyCraps | Bet::Hard(4 | 10) => 7,
        Bet::Hard(_) => 9,
        Bet::Hop([low, high]) if low == high => 30,
        Bet::Total(2 | 12) | Bet::AllSmall | Bet::AllTall => 30,
        Bet::Total(_) | Bet::Hop(_) => 15,
        Bet::MakeEmAll => 150,
        Bet::Repeater(number) => REPEATER_PAYOUTS[usize::from(repeats(number))],
        _ => unreachable!("{bet} has no usual payout"),
    }
}

/// The row and the column that hold a bet's payout, if it has just one.
fn slot(bet: Bet) -> Option<(usize, usize)> {
    let (row, column) = match bet {
        Bet::AnySeven => (0, 0),
        Bet::AnyCraps => (0, 1),
        Bet::AllSmall => (0, 2),
        Bet::AllTall => (0, 3),
        Bet::MakeEmAll => (0, 4),
        Bet::Total(number) => (1, number),
        Bet::Hard(number) => (2, number),
        Bet::Repeater(number) => (3, number),
        Bet::Hop([low, high]) => (3 + low, high),
        _ => return None,
    };
    Some((row.into(), column.into()))
}
