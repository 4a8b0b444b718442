//! The ratio that a winning bet is paid at.

use std::fmt;

use super::SEVEN;
use crate::dice::pair::ways;

/// A stake that no payout or commission rounds.
pub(super) const UNROUNDED_STAKE: i64 = 600;

/// So much won for so much staked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Payout(pub i64, pub i64);

impl Payout {
    /// The fair payout for rolling `number` before a 7. Tables pay by fair
    /// dice, even where the dice are loaded.
    pub fn true_odds(number: u8) -> Self {
        Self(ways(SEVEN).into(), ways(number).into())
    }

    /// The same odds, for the side that lays them.
    pub fn laid(self) -> Self {
        Self(self.1, self.0)
    }

    /// The winnings on a stake, rounded down.
    pub fn on(self, stake: i64) -> i64 {
        if let Some(product) = stake.checked_mul(self.0) {
            return product / self.1;
        }
        let won = i128::from(stake) * i128::from(self.0) / i128::from(self.1);
        i64::try_from(won).unwrap_or(i64::MAX)
    }

    /// The least stake that is paid without rounding.
    pub fn unit(self) -> i64 {
        (1..self.1).find(|stake| stake * self.0 % self.1 == 0).unwrap_or(self.1)
    }
}

/// In lowest terms: `3:2`.
impl fmt::Display for Payout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.on(self.unit()), self.unit())
    }
}
