//! Two six-sided dice, and how one random byte rolls them.

use std::ops::RangeInclusive;

/// The sides of an ordinary die.
pub(crate) const SIDES: u8 = 6;
/// The ways in which two dice can fall.
pub(crate) const WAYS: usize = 36;
/// The totals that two dice can make.
pub(crate) const TOTALS: RangeInclusive<u8> = 2..=12;
/// The bytes that stand for each way. The four bytes left over are skipped.
const BYTES_EACH: usize = 7;
/// The bytes below this roll the dice.
pub(crate) const USABLE_BYTES: u8 = (WAYS * BYTES_EACH) as u8;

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

    /// The dice that a random byte rolls, unless it is one to skip.
    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        way_of_byte(byte).map(|way| Self::ALL[way])
    }

    /// Some pair that makes `total`.
    pub(crate) fn making(total: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|pair| pair.total() == total)
    }

    /// The sum of the faces.
    pub fn total(self) -> u8 {
        let Self([first, second]) = self;
        first + second
    }

    /// Whether both dice show the same face.
    pub(crate) fn is_double(self) -> bool {
        let Self([first, second]) = self;
        first == second
    }

    /// The pair with the lower face first.
    pub(crate) fn sorted(self) -> Self {
        let [a, b] = self.0;
        Self([a.min(b), a.max(b)])
    }
}

/// The place in `Pair::ALL` that a byte rolls, unless it is one to skip.
#[inline]
pub(crate) fn way_of_byte(byte: u8) -> Option<usize> {
    (byte < USABLE_BYTES).then_some(usize::from(byte) / BYTES_EACH)
}

/// In how many of the 36 ways two dice make `total`.
pub(crate) fn ways(total: u8) -> u8 {
    SIDES.saturating_sub(total.abs_diff(SIDES + 1))
}

/// The first byte that rolls more than `total`.
pub(crate) fn first_byte_above(total: u8) -> u8 {
    (0..=total).map(ways).sum::<u8>() * BYTES_EACH as u8
}
