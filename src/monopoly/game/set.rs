//! A small set of squares or of groups, as bits.

use crate::monopoly::limits::SQUARES;

const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = SQUARES.div_ceil(WORD_BITS);

/// Some of the numbers below the limit on squares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Set([u64; WORDS]);

/// The word that holds a member. The remainder spares a bounds check.
fn word_of(member: usize) -> usize {
    debug_assert!(member < WORDS * WORD_BITS);
    member / WORD_BITS % WORDS
}

impl Set {
    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |bits, word| bits | word) == 0
    }

    /// Whether it has this member.
    pub fn contains(&self, member: usize) -> bool {
        self.0[word_of(member)] >> (member % WORD_BITS) & 1 == 1
    }

    /// Adds a member.
    pub fn insert(&mut self, member: usize) {
        self.0[word_of(member)] |= 1 << (member % WORD_BITS);
    }

    /// Takes a member out.
    pub fn remove(&mut self, member: usize) {
        self.0[word_of(member)] &= !(1 << (member % WORD_BITS));
    }

    /// The members of both.
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// The members of either.
    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// Its members that the other lacks.
    pub(crate) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// The members, ascending.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let [mut bits, mut second, mut third, mut fourth] = self.0;
        let mut start = 0;
        std::iter::from_fn(move || {
            while bits == 0 {
                if second | third | fourth == 0 {
                    return None;
                }
                // Most boards fit the first word.
                std::hint::cold_path();
                bits = second;
                second = third;
                third = std::mem::take(&mut fourth);
                start += WORD_BITS;
            }
            let lowest = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(start + lowest)
        })
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<Members: IntoIterator<Item = usize>>(
        members: Members,
    ) -> Self {
        let mut set = Self::default();
        for member in members {
            set.insert(member);
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_come_in_order_from_every_word() {
        let lists: [&[usize]; 4] =
            [&[], &[0, 63, 64, 127, 128, 191, 192], &[5, 130], &[SQUARES - 1]];
        for members in lists {
            let set: Set = members.iter().copied().collect();
            assert_eq!(Vec::from_iter(set.iter()), members);
            assert!(
                (0..SQUARES).all(|n| set.contains(n) == members.contains(&n))
            );
        }
    }
}
