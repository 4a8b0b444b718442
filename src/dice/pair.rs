//! Two six-sided dice, and how one random byte rolls them.

use std::ops::RangeInclusive;

pub(crate) const SIDES: u8 = 6;
/// The ways in which two dice can fall.
pub(crate) const WAYS: usize = 36;
/// The totals that two dice can make.
pub(crate) const TOTALS: RangeInclusive<u8> = 2..=12;
/// The byte values that roll each way. The four left over are skipped, so that
/// no way is favoured.
const BYTES_PER_WAY: usize = 7;
/// The bytes below this roll the dice.
pub(crate) const USABLE_BYTES: u8 = (WAYS * BYTES_PER_WAY) as u8;

/// The faces of two dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair(pub [u8; 2]);

impl Pair {
    /// Every way, in order of total, so that vector code can tell a byte's
    /// total by comparing.
    pub const ALL: [Self; WAYS] = {
        let mut all = [Self([0; 2]); WAYS];
        let mut found = 0;
        let mut total = 2;
        let mut first = 1;
        while found < WAYS {
            if first < total && total - first <= SIDES {
                all[found] = Self([first, total - first]);
                found += 1;
            }
            if first < SIDES {
                first += 1;
            } else {
                total += 1;
                first = 1;
            }
        }
        all
    };

    /// The dice that a random byte rolls; `None` for a byte to skip.
    #[inline]
    pub fn from_byte(byte: u8) -> Option<Self> {
        way_of_byte(byte).map(|way| Self::ALL[way])
    }

    /// Some pair that makes `total`.
    pub fn making(total: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|pair| pair.total() == total)
    }

    pub fn total(self) -> u8 {
        self.0[0] + self.0[1]
    }

    pub fn is_double(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// The pair with the lower face first.
    pub fn sorted(self) -> Self {
        let [a, b] = self.0;
        Self([a.min(b), a.max(b)])
    }
}

/// The index in `Pair::ALL` that a byte rolls; `None` for a byte to skip.
#[inline]
pub(crate) fn way_of_byte(byte: u8) -> Option<usize> {
    (byte < USABLE_BYTES).then_some(usize::from(byte) / BYTES_PER_WAY)
}

/// In how many of the 36 ways two dice make `total`.
pub(crate) fn ways(total: u8) -> u8 {
    SIDES.saturating_sub(total.abs_diff(SIDES + 1))
}

/// The first byte that rolls more than `total`.
pub(crate) fn first_byte_above(total: u8) -> u8 {
    (0..=total).map(ways).sum::<u8>() * BYTES_PER_WAY as u8
}
