//! Weights gathered one at a time, under keys that may be whole lists.

use std::collections::BTreeMap;

use super::TooLarge;
use super::budget::Budget;
use super::distribution::Distribution;
use super::weight::Weight;

/// What a table files its weights under.
pub(super) trait Key: Ord {
    /// The work of filing it and the room that it takes, in outcomes.
    fn size(&self) -> usize;
}

impl Key for i64 {
    fn size(&self) -> usize {
        const ENTRY: usize = 3;
        ENTRY
    }
}

impl Key for Vec<i64> {
    fn size(&self) -> usize {
        const ENTRY: usize = 12;
        ENTRY + self.len() / 2
    }
}

/// Keys, each with a share of `total`. They are kept in order, so that
/// floats add up the same way on every machine.
pub(super) struct Table<K, W> {
    pub weights: BTreeMap<K, W>,
    pub total: W,
    /// The sizes of the keys, added up.
    held: u64,
}

/// The weights of lists of numbers.
pub(super) type Lists<W> = Table<Vec<i64>, W>;

impl<K: Key, W: Weight> Table<K, W> {
    /// A table with no keys, whose weights will be out of `total`.
    pub fn out_of(total: W) -> Self {
        Self { weights: BTreeMap::new(), total, held: 0 }
    }

    /// A table with no keys, from which to build a mixture.
    pub fn empty() -> Self {
        Self::out_of(W::one())
    }

    /// The table that always gives `key`.
    pub fn certain(key: K) -> Self {
        Self { weights: BTreeMap::from([(key, W::one())]), ..Self::empty() }
    }

    /// Adds to the weight of `key`, and pays for the product that it was.
    pub fn add(
        &mut self,
        key: K,
        weight: &W,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        let size = key.size();
        budget.visit(size)?;
        budget.multiply::<W>(2)?;
        if weight.is_negligible() {
            return Ok(());
        }
        let keys = self.weights.len();
        self.weights.entry(key).or_default().add(weight);
        if self.weights.len() > keys {
            self.held += size as u64;
            Budget::check_size(self.held)?;
        }
        Ok(())
    }

    /// Adds to a mixture the `weights` of a part, which are out of `total`.
    /// The part has `share` out of `whole`.
    pub fn mix_in(
        &mut self,
        weights: impl IntoIterator<Item = (K, W)>,
        total: &W,
        share: &W,
        whole: &W,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        /// The cost of finding a common denominator, in multiply-adds.
        const BALANCE_COST: u64 = 8;
        budget.multiply::<W>(BALANCE_COST)?;
        let (old, new) = self.total.balance(&total.times(whole));
        if old != W::one() {
            budget.multiply::<W>(self.weights.len() as u64)?;
            self.total = self.total.times(&old).within_digits()?;
            for weight in self.weights.values_mut() {
                *weight = weight.times(&old);
            }
        }
        let factor = new.times(share);
        for (key, weight) in weights {
            self.add(key, &weight.times(&factor), budget)?;
        }
        Ok(())
    }
}

impl<W: Weight> Lists<W> {
    /// Each list, followed by each value of an independent `next`.
    pub fn followed_by(
        &self,
        next: &Distribution<W>,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let mut longer =
            Self::out_of(self.total.times(&next.total).within_digits()?);
        for (list, share) in &self.weights {
            for (value, weight) in &next.weights {
                let list = [list.as_slice(), &[*value]].concat();
                longer.add(list, &weight.times(share), budget)?;
            }
        }
        Ok(longer)
    }

    /// The distribution of a function of the list.
    pub fn map(self, value: impl Fn(&[i64]) -> i64) -> Distribution<W> {
        let weights = self.weights.into_iter();
        Distribution::new(
            weights.map(|(list, w)| (value(&list), w)),
            self.total,
        )
    }
}

impl<W: Weight> Distribution<W> {
    /// The distribution of a `next` roll, which depends on this value.
    pub fn then(
        &self,
        budget: &mut Budget,
        mut next: impl FnMut(i64, &mut Budget) -> Result<Self, TooLarge>,
    ) -> Result<Self, TooLarge> {
        let cases = self.weights.iter().map(|(value, share)| (value, share));
        mix(cases, &self.total, budget, |&value, budget| next(value, budget))
    }
}

/// Mixes the `part` for each of some `cases`, which have shares of `whole`.
pub(super) fn mix<'c, C: 'c, W: Weight + 'c>(
    cases: impl IntoIterator<Item = (&'c C, &'c W)>,
    whole: &W,
    budget: &mut Budget,
    mut part: impl FnMut(&C, &mut Budget) -> Result<Distribution<W>, TooLarge>,
) -> Result<Distribution<W>, TooLarge> {
    let mut mixed = Table::empty();
    for (case, share) in cases {
        let part = part(case, budget)?;
        mixed.mix_in(part.weights, &part.total, share, whole, budget)?;
    }
    Ok(Distribution::new(mixed.weights, mixed.total))
}
