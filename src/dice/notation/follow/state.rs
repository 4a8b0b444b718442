//! A state of some code, packed into 128 bits, the moves from it, and a table
//! of states.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::dice::notation::code::PoolArena;
use crate::dice::notation::exact::{Weight, WeightedLists};

/// The bits that the values of a state share.
const BITS: u32 = 95;
/// Marks a key that holds the number of a list, as its values did not fit.
const LISTED: u128 = 1 << BITS;

const SHARDS: u64 = 1 << 14;

/// Some values, each in an equal share of the bits. The first has the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub(super) struct Key {
    low: u64,
    high: u32,
}

/// A site, and the values of its live registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub site: u32,
    pub key: Key,
}

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // A folded product spreads fields that differ only in their high bits.
        const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9];
        let product = u128::from(self.low ^ ODD[0])
            * u128::from(u64::from(self.high) ^ ODD[1]);
        hasher.write_u64(product as u64 ^ (product >> u64::BITS) as u64);
    }
}

#[inline(always)]
fn width(values: usize) -> u32 {
    (BITS / values.max(1) as u32).min(i64::BITS - 1)
}

impl Key {
    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> u64::BITS) as u32 }
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        u128::from(self.high) << u64::BITS | u128::from(self.low)
    }

    #[inline(always)]
    pub fn packed(
        values: impl ExactSizeIterator<Item = i64> + DoubleEndedIterator,
    ) -> Option<Self> {
        let width = width(values.len());
        let mut bits = 0;
        for value in values.rev() {
            // A bias of half the range lets negative values fit too.
            let field = (value as u64).wrapping_add(1 << width >> 1);
            if field >> width != 0 {
                return None;
            }
            bits = bits << width | u128::from(field);
        }
        Some(Self::from_bits(bits))
    }

    /// The key of values that do not fit, from the number of their list.
    pub fn listed(list: i64) -> Self {
        Self::from_bits(LISTED | list as u128)
    }

    #[inline(always)]
    pub fn unpack(self, values: &mut [i64], pools: &PoolArena) {
        let (mut bits, width) = (self.bits(), width(values.len()));
        if bits >= LISTED {
            return values.copy_from_slice(pools.members(bits as i64));
        }
        for value in values {
            let field = bits as u64 & ((1 << width) - 1);
            *value = field.wrapping_sub(1 << width >> 1) as i64;
            bits >>= width;
        }
    }
}

/// Where a move leads: to a state, or to an end of the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Next {
    At(State),
    Ended(i64),
    Discarded,
    Rejected,
    /// A limit was passed; the number is an index in `Follower::faults`. If
    /// this is unlikely enough, it is left out as part of a tail.
    Failed(usize),
}

/// The outcomes of a roll, or the options of a choice.
#[derive(Default)]
pub(super) struct Moves<W> {
    /// The values of the site's outputs, for each move in turn.
    pub values: Vec<i64>,
    /// Each a share of `total`. An option has the whole total.
    pub weights: Vec<W>,
    pub total: W,
    /// Where the only move leads, if the roll cannot be made.
    pub failure: Option<Next>,
}

impl<W: Weight> Moves<W> {
    pub fn certain(count: usize, values: Vec<i64>) -> Self {
        let weights = vec![W::one(); count];
        Self { values, weights, total: W::one(), failure: None }
    }

    /// A move for each of the `lists`, whose outputs `write` adds to a row.
    pub fn of_lists(
        lists: WeightedLists<W>,
        mut write: impl FnMut(&[i64], &mut Vec<i64>),
    ) -> Self {
        let mut moves = Self { total: lists.total, ..Self::default() };
        for (list, weight) in lists.weights {
            write(&list, &mut moves.values);
            moves.weights.push(weight);
        }
        moves
    }
}

/// The numbers of the states of one site.
///
/// There is a small map for each value of the first register. That is the
/// outermost name, which changes least often, so the maps in use stay in cache.
#[derive(Clone, Default)]
pub(super) struct StateTable(Vec<FxHashMap<Key, u32>>);

impl StateTable {
    #[inline(always)]
    fn shard(key: Key) -> usize {
        (key.low % SHARDS) as usize
    }

    #[inline(always)]
    pub fn number(&mut self, key: Key, new: impl FnOnce() -> u32) -> u32 {
        if let Some(known) = self.get(key) {
            return known;
        } else if Self::shard(key) >= self.0.len() {
            self.0.resize_with(Self::shard(key) + 1, FxHashMap::default);
        }
        *self.0[Self::shard(key)].entry(key).or_insert_with(new)
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u32> {
        self.0.get(Self::shard(key))?.get(&key).copied()
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(FxHashMap::len).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, u32)> {
        self.0.iter().flatten().map(|(&key, &number)| (key, number))
    }
}
