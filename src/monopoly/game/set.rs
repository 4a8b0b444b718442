//! A small set of squares or of groups, as bits.

use std::array::from_fn;
use std::marker::PhantomData;

use crate::monopoly::limits::SQUARES;
use crate::monopoly::{Group, Square};

const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = SQUARES.div_ceil(WORD_BITS);

pub(crate) type Squares = IdSet<Square>;
pub(crate) type Groups = IdSet<Group>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct IdSet<I>([u64; WORDS], PhantomData<I>);

/// The remainder spares a bounds check.
fn word_of(member: usize) -> usize {
    debug_assert!(member < WORDS * WORD_BITS);
    member / WORD_BITS % WORDS
}

impl<I: From<usize> + Into<usize>> IdSet<I> {
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |bits, word| bits | word) == 0
    }

    pub fn contains(&self, member: I) -> bool {
        let member: usize = member.into();
        self.0[word_of(member)] >> (member % WORD_BITS) & 1 == 1
    }

    pub fn insert(&mut self, member: I) {
        let member: usize = member.into();
        self.0[word_of(member)] |= 1 << (member % WORD_BITS);
    }

    pub fn remove(&mut self, member: I) {
        let member: usize = member.into();
        self.0[word_of(member)] &= !(1 << (member % WORD_BITS));
    }

    #[inline(always)]
    fn combined(self, other: Self, bits: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|word| bits(self.0[word], other.0[word])), PhantomData)
    }

    pub fn and(self, other: Self) -> Self {
        self.combined(other, |own, others| own & others)
    }

    pub fn or(self, other: Self) -> Self {
        self.combined(other, |own, others| own | others)
    }

    pub fn without(self, other: Self) -> Self {
        self.combined(other, |own, others| own & !others)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = I> {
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
            Some(I::from(start + lowest))
        })
    }
}

impl<I: From<usize> + Into<usize>> FromIterator<I> for IdSet<I> {
    fn from_iter<Members: IntoIterator<Item = I>>(members: Members) -> Self {
        let mut set = Self([0; WORDS], PhantomData);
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
            let set: Squares = members.iter().map(|&n| Square(n)).collect();
            assert_eq!(Vec::from_iter(set.iter().map(usize::from)), members);
            assert!(
                (0..SQUARES)
                    .all(|n| set.contains(Square(n)) == members.contains(&n))
            );
        }
    }
}
