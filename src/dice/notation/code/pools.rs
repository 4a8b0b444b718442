//! The pools that registers stand for, and what makes one from others.

use std::fmt;
use std::hash::BuildHasher;
use std::iter::repeat_n;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Options;
use crate::dice::limits::OPTIONS;
use crate::text::{joined, listed, quoted};

pub(in crate::dice::notation) const EMPTY: i64 = 0;

/// Lists of numbers, stored end to end and known by their index. The members of
/// a pool ascend. The solver also keeps decks and long states here.
#[derive(Clone, Debug)]
pub(in crate::dice::notation) struct PoolArena {
    /// The members of every list, and then those of the one being made.
    members: Vec<i64>,
    /// Where each list begins, and then where the last one ends.
    bounds: Vec<u32>,
    /// A hash set of the lists' numbers, if equal lists are to share one.
    interned: Option<HashTable<u32>>,
}

impl Default for PoolArena {
    fn default() -> Self {
        Self { members: Vec::new(), bounds: vec![0, 0], interned: None }
    }
}

impl PoolArena {
    pub fn interned() -> Self {
        Self { interned: Some(HashTable::new()), ..Self::default() }
    }

    /// Forgets all the lists, which must not be interned.
    pub fn clear(&mut self) {
        self.members.clear();
        self.bounds.truncate(2);
    }

    pub fn size(&self) -> usize {
        self.members.len() + self.bounds.len()
    }

    #[inline]
    fn span(&self, pool: i64) -> std::ops::Range<usize> {
        let pool = pool as usize;
        self.bounds[pool] as usize..self.bounds[pool + 1] as usize
    }

    #[inline]
    pub fn members(&self, pool: i64) -> &[i64] {
        &self.members[self.span(pool)]
    }

    #[inline]
    pub fn total(&self, pool: i64) -> i64 {
        self.members(pool).iter().copied().fold(0, i64::saturating_add)
    }

    pub fn find(&self, list: &[i64]) -> Option<i64> {
        if list.is_empty() {
            return Some(EMPTY);
        }
        let is_same = |&known: &u32| self.members(known.into()).iter().eq(list);
        let hash = FxBuildHasher.hash_one(list);
        self.interned.as_ref()?.find(hash, is_same).map(|&pool| pool.into())
    }

    /// Adds a list without sorting it, and gives its number.
    pub fn list(&mut self, list: &[i64]) -> i64 {
        self.members.extend(list);
        self.finish()
    }

    #[inline]
    pub fn push(&mut self, member: i64) {
        self.members.push(member);
    }

    /// The members that have been pushed since the last list, sorted.
    #[inline]
    pub fn pushed(&mut self) -> &[i64] {
        let start = self.bounds[self.bounds.len() - 1] as usize;
        self.members[start..].sort_unstable();
        &self.members[start..]
    }

    /// The number of the pool whose members have been pushed, in any order.
    #[inline]
    pub fn close(&mut self) -> i64 {
        self.pushed();
        self.finish()
    }

    #[inline]
    fn finish(&mut self) -> i64 {
        let number = self.bounds.len() - 1;
        let start = self.bounds[number] as usize;
        if let Some(known) = self.find(&self.members[start..]) {
            self.members.truncate(start);
            return known;
        }
        self.bounds.push(self.members.len() as u32);
        if let Some(mut interned) = self.interned.take() {
            let hash =
                |&n: &u32| FxBuildHasher.hash_one(self.members(n.into()));
            interned.insert_unique(hash(&(number as u32)), number as u32, hash);
            self.interned = Some(interned);
        }
        number as i64
    }

    /// A register's `value` as a report shows it.
    pub fn held(&self, value: i64, is_pool: bool) -> Held {
        if is_pool {
            Held::Members(self.members(value).to_vec())
        } else {
            Held::Number(value)
        }
    }

    /// What a register holds for a value. The inverse of `held`.
    pub fn value(&mut self, held: &Held) -> i64 {
        match held {
            Held::Number(number) => *number,
            Held::Members(members) => self.list(members),
        }
    }

    pub fn join(&mut self, left: i64, right: i64) -> i64 {
        self.members.extend_from_within(self.span(left));
        self.members.extend_from_within(self.span(right));
        self.close()
    }

    pub fn without(&mut self, left: i64, right: i64) -> i64 {
        let mut others = self.span(right);
        for index in self.span(left) {
            let member = self.members[index];
            while !others.is_empty() && self.members[others.start] < member {
                others.start += 1;
            }
            if !others.is_empty() && self.members[others.start] == member {
                others.start += 1;
            } else {
                self.members.push(member);
            }
        }
        self.finish()
    }

    /// Takes out the lowest face if `upwards`, or else the highest. Gives that
    /// face, how many members show it, and the pool of the others.
    pub fn deal(&mut self, pool: i64, upwards: bool) -> (i64, i64, i64) {
        let mut rest = self.span(pool);
        let mut sets = self.members(pool).chunk_by(i64::eq);
        let set = if upwards { sets.next() } else { sets.next_back() };
        let (face, count) = set.map_or((0, 0), |set| (set[0], set.len()));
        if upwards {
            rest.start += count;
        } else {
            rest.end -= count;
        }
        self.members.extend_from_within(rest);
        (face, count as i64, self.finish())
    }

    /// How many options a choice has with these `inputs`, or one more than the
    /// limit if that is fewer.
    pub fn count_options(&self, options: Options, inputs: &[i64]) -> u64 {
        let sets = || self.members(inputs[0]).chunk_by(i64::eq);
        let count = match options {
            Options::Range if inputs[0] > inputs[1] => 0,
            Options::Range => inputs[1].abs_diff(inputs[0]).saturating_add(1),
            Options::Member => sets().count() as u64,
            Options::Subset => {
                let ways = sets().map(|set| set.len() as u64 + 1);
                ways.fold(1, u64::saturating_mul)
            }
        };
        count.min(OPTIONS + 1)
    }

    /// The option with an `index`, where `first` is the lower end of the range,
    /// or the pool. Options ascend, and subsets begin with the empty one.
    pub fn option(
        &mut self,
        options: Options,
        first: i64,
        index: usize,
    ) -> i64 {
        match options {
            Options::Range => first + index as i64,
            Options::Member => {
                let mut sets = self.members(first).chunk_by(i64::eq);
                sets.nth(index).map_or(0, |set| set[0])
            }
            Options::Subset => self.subset(first, index),
        }
    }

    /// The subset whose `index` has a digit for each face, which says how many
    /// of it are taken. The highest face has the lowest digit.
    fn subset(&mut self, pool: i64, index: usize) -> i64 {
        let (mut rest, mut index) = (self.span(pool), index as u32);
        let start = self.members.len();
        while index > 0 {
            let mut sets = self.members[rest.clone()].chunk_by(i64::eq);
            let Some(set @ &[face, ..]) = sets.next_back() else { break };
            let base = set.len() as u32 + 1;
            rest.end -= set.len();
            self.members.extend(repeat_n(face, (index % base) as usize));
            index /= base;
        }
        self.members[start..].reverse();
        self.finish()
    }
}

/// The value of a name, or an option of a choice. It displays as it is typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Held {
    /// A number, or the total of a pool whose members do not matter.
    Number(i64),
    Members(Vec<i64>),
}

impl fmt::Display for Held {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Members(all) => write!(out, "{{{}}}", joined(all, ",")),
        }
    }
}

/// As in "when `a` is 1 and `b` is 2". It is empty if no value has a name.
pub(in crate::dice::notation) fn held_in_words(
    opening: &str,
    mut held: Vec<(&str, Held)>,
) -> String {
    held.retain(|(name, _)| !name.is_empty());
    let opening = if held.is_empty() { "" } else { opening };
    let clause = |(name, held)| format!("{} is {held}", quoted(name));
    opening.to_owned() + &listed(held.into_iter().map(clause), "and")
}
