//! Weighted outcomes, which are numbers or lists of them, and the ways to mix
//! and combine them other than adding.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{OddsBudget, Result, Weight};
use crate::text::operators::{Comparison, Operator};

/// This many surplus weights are not worth sorting or freeing.
const SPARE_ROOM: usize = 32;

pub(in crate::dice::notation) type Solved<W> = Result<Weighted<W>>;

/// Distinct values in ascending order, each with a share of `total`.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::dice::notation) struct Weighted<W> {
    pub weights: Vec<(i64, W)>,
    pub total: W,
}

impl<W: Weight> Weighted<W> {
    /// Gathers weights that come in any order, and may share a value.
    pub fn new(weights: impl IntoIterator<Item = (i64, W)>, total: W) -> Self {
        let mut distribution = Self { weights: Vec::from_iter(weights), total };
        distribution.gather();
        distribution
    }

    /// Sorts the weights, and adds up those of one value. It stands apart from
    /// `new` so that the sort is not compiled again for each caller.
    fn gather(&mut self) {
        self.weights.retain(|(_, weight)| !weight.is_negligible());
        self.weights.sort_by_key(|&(value, _)| value);
        self.weights.dedup_by(|(value, weight), (last_value, last_weight)| {
            let same = value == last_value;
            if same {
                last_weight.add(weight);
            }
            same
        });
        // Many weights may have become few, which are then held for long.
        if self.weights.capacity() > SPARE_ROOM + 2 * self.weights.len() {
            self.weights.shrink_to_fit();
        }
    }

    pub fn certain(value: i64) -> Self {
        Self { weights: vec![(value, W::one())], total: W::one() }
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.weights.iter().map(|&(value, _)| value)
    }

    pub fn is_uniform(&self) -> bool {
        self.weights.chunk_by(|(_, a), (_, b)| a == b).count() == 1
    }

    pub fn map(mut self, change: impl Fn(i64) -> i64) -> Self {
        for (value, _) in &mut self.weights {
            *value = change(*value);
        }
        self.gather();
        self
    }

    /// The distribution of a `next` roll, which depends on this value. The
    /// values are taken in ascending order.
    pub fn then(
        &self,
        budget: &mut OddsBudget,
        mut next: impl FnMut(i64, &mut OddsBudget) -> Solved<W>,
    ) -> Solved<W> {
        if let [(value, _)] = self.weights[..] {
            return next(value, budget);
        }
        let cases = self.weights.iter().map(|(value, share)| (*value, share));
        mixture(cases, &self.total, budget, &mut next)
    }

    pub fn joint_total(&self, other: &Self) -> Result<W> {
        self.total.times(&other.total).within_digits()
    }

    /// The result of an `operator` on this value and an independent `other`.
    pub fn combined(
        self,
        operator: Operator,
        other: Self,
        budget: &mut OddsBudget,
    ) -> Solved<W> {
        budget.visit(self.weights.len() + other.weights.len())?;
        match operator {
            Operator::Add => self.plus(&other, budget),
            Operator::Subtract => {
                self.plus(&other.map(i64::wrapping_neg), budget)
            }
            Operator::Compare(how) => self.compared(how, &other),
            Operator::Min => self.extreme(Comparison::AtLeast, other),
            Operator::Max => self.extreme(Comparison::AtMost, other),
            _ => self.pairwise(operator, &other, budget),
        }
    }

    pub fn pairwise(
        &self,
        operator: Operator,
        other: &Self,
        budget: &mut OddsBudget,
    ) -> Solved<W> {
        let total = self.joint_total(other)?;
        let pairs = self.weights.len().saturating_mul(other.weights.len());
        budget.visit(pairs)?;
        budget.multiply::<W>(pairs as u64)?;
        let mut results = FxHashMap::<i64, W>::default();
        for (left, weight) in &self.weights {
            for (right, other_weight) in &other.weights {
                // Only the remotest explosions overflow; the rest is checked.
                if let Some(value) = operator.apply(*left, *right) {
                    let product = weight.times(other_weight);
                    results.entry(value).or_default().add(&product);
                }
            }
            OddsBudget::check_size(results.len() as u64)?;
        }
        Ok(Self::new(results, total))
    }

    /// 1 where this passes a comparison with an independent `other`, else 0.
    fn compared(self, how: Comparison, other: &Self) -> Solved<W> {
        let total = self.joint_total(other)?;
        let cumulative = self.cumulative();
        let cases = [
            (Comparison::Below, Ordering::Less),
            (Comparison::Equal, Ordering::Equal),
            (Comparison::Above, Ordering::Greater),
        ];
        let weights = cases.map(|(case, order)| {
            (how.accepts(order).into(), cumulative.against(case, other))
        });
        Ok(Self::new(weights, total))
    }

    /// The lower of the two if `loser` is `AtLeast`, the higher if `AtMost`.
    fn extreme(self, loser: Comparison, other: Self) -> Solved<W> {
        let total = self.joint_total(&other)?;
        // Ties are counted once, as this side's.
        let strictly = match loser {
            Comparison::AtLeast => Comparison::Above,
            _ => Comparison::Below,
        };
        let (own, other) = (self.cumulative(), other.cumulative());
        let weights =
            own.joint(loser, &other).chain(other.joint(strictly, &own));
        Ok(Self::new(weights, total))
    }

    pub fn cumulative(self) -> Cumulative<W> {
        let weights = || self.weights.iter().map(|(_, weight)| weight);
        let mut from = running_totals(weights().rev());
        from.reverse();
        from[0] = self.total.clone();
        let before = running_totals(weights());
        Cumulative { before, from, distribution: self }
    }
}

/// The mixture of the `next` distribution for each of some `cases`, which have
/// shares of a `whole`.
fn mixture<'a, K, W: Weight + 'a>(
    cases: impl Iterator<Item = (K, &'a W)>,
    whole: &W,
    budget: &mut OddsBudget,
    next: &mut dyn FnMut(K, &mut OddsBudget) -> Solved<W>,
) -> Solved<W> {
    let mut mixed = Weighted { weights: Vec::new(), total: W::one() };
    // Only this many of the first weights are distinct and in order.
    let mut gathered = 0;
    for (case, share) in cases {
        let Weighted { weights, total } = next(case, budget)?;
        budget.visit(2 * weights.len())?;
        budget.multiply::<W>(2 * weights.len() as u64)?;
        let old = mixed.weights.iter_mut().map(|(_, weight)| weight);
        let factor =
            rescale(old, &mut mixed.total, &total.times(whole), budget)?;
        let factor = factor.times(share);
        mixed
            .weights
            .extend(weights.iter().map(|(v, w)| (*v, w.times(&factor))));
        if mixed.weights.len() > SPARE_ROOM + 2 * gathered {
            mixed.gather();
            gathered = OddsBudget::check_size(mixed.weights.len() as u64)?;
        }
    }
    mixed.gather();
    Ok(mixed)
}

/// Scales some `weights` and their `total` until that is a multiple of an
/// `other` total, and gives the factor for weights that are out of the other.
fn rescale<'a, W: Weight + 'a>(
    weights: impl ExactSizeIterator<Item = &'a mut W>,
    total: &mut W,
    other: &W,
    budget: &mut OddsBudget,
) -> Result<W> {
    const BALANCE_COST: u64 = 8;
    budget.multiply::<W>(BALANCE_COST)?;
    let (own_factor, other_factor) = total.balance(other);
    if own_factor != W::one() {
        budget.multiply::<W>(weights.len() as u64)?;
        *total = total.times(&own_factor).within_digits()?;
        for weight in weights {
            *weight = weight.times(&own_factor);
        }
    }
    Ok(other_factor)
}

/// The sums of the first 0, 1, 2... weights.
pub(in crate::dice::notation) fn running_totals<'a, W: Weight + 'a>(
    weights: impl Iterator<Item = &'a W>,
) -> Vec<W> {
    let mut sum = W::default();
    let sums = weights.map(|weight| {
        sum.add(weight);
        sum.clone()
    });
    [W::default()].into_iter().chain(sums).collect()
}

/// A distribution that gives the weight of either tail without subtracting,
/// which would lose a slim chance.
pub(in crate::dice::notation) struct Cumulative<W> {
    pub distribution: Weighted<W>,
    before: Vec<W>,
    from: Vec<W>,
}

impl<W: Weight> Cumulative<W> {
    /// The weight of the values that pass a comparison with `value`.
    pub fn weight(&self, how: Comparison, value: i64) -> W {
        let weights = &self.distribution.weights;
        self.weight_at(weights.partition_point(|&(v, _)| v < value), how, value)
    }

    fn weight_at(&self, start: usize, how: Comparison, value: i64) -> W {
        let weights = &self.distribution.weights;
        let found = weights.get(start).filter(|(v, _)| *v == value);
        let end = start + usize::from(found.is_some());
        match how {
            Comparison::Below => self.before[start].clone(),
            Comparison::AtMost => self.before[end].clone(),
            Comparison::Equal => {
                found.map(|(_, weight)| weight.clone()).unwrap_or_default()
            }
            Comparison::AtLeast => self.from[start].clone(),
            Comparison::Above => self.from[end].clone(),
        }
    }

    /// Each value, with the weight that it comes up and that an independent
    /// `other` passes a comparison with it.
    fn joint(
        &self,
        how: Comparison,
        other: &Self,
    ) -> impl Iterator<Item = (i64, W)> {
        let weights = self.distribution.weights.iter();
        weights.map(move |(v, w)| (*v, w.times(&other.weight(how, *v))))
    }

    /// The joint weight of passing a comparison with an independent `other`.
    pub fn against(&self, how: Comparison, other: &Weighted<W>) -> W {
        let mut sum = W::default();
        let own = &self.distribution.weights;
        let mut start = 0;
        for (value, weight) in &other.weights {
            while own.get(start).is_some_and(|(v, _)| v < value) {
                start += 1;
            }
            sum.add(&weight.times(&self.weight_at(start, how, *value)));
        }
        sum
    }
}

pub(in crate::dice::notation) trait TableKey:
    Ord
{
    /// The work of inserting the key and the memory that it takes, in outcomes.
    fn size(&self) -> usize;
}

impl TableKey for Vec<i64> {
    fn size(&self) -> usize {
        const ENTRY: usize = 12;
        ENTRY + self.len() / 2
    }
}

/// Keys, each with a share of `total`. They are kept in order, so that
/// floats add up the same way on every machine.
pub(in crate::dice::notation) struct WeightedKeys<K, W> {
    pub weights: BTreeMap<K, W>,
    pub total: W,
    held: u64,
}

pub(in crate::dice::notation) type WeightedLists<W> = WeightedKeys<Vec<i64>, W>;

impl<K: TableKey, W: Weight> WeightedKeys<K, W> {
    pub fn out_of(total: W) -> Self {
        Self { weights: BTreeMap::new(), total, held: 0 }
    }

    pub fn empty() -> Self {
        Self::out_of(W::one())
    }

    pub fn certain(key: K) -> Self {
        Self { weights: BTreeMap::from([(key, W::one())]), ..Self::empty() }
    }

    /// Adds to the weight of `key`, and pays for computing that weight.
    pub fn add(
        &mut self,
        key: K,
        weight: &W,
        budget: &mut OddsBudget,
    ) -> Result<()> {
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
            OddsBudget::check_size(self.held)?;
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
        budget: &mut OddsBudget,
    ) -> Result<()> {
        let old = self.weights.values_mut();
        let factor =
            rescale(old, &mut self.total, &total.times(whole), budget)?;
        let factor = factor.times(share);
        for (key, weight) in weights {
            self.add(key, &weight.times(&factor), budget)?;
        }
        Ok(())
    }
}

impl<W: Weight> WeightedLists<W> {
    pub fn followed_by(
        &self,
        next: &Weighted<W>,
        budget: &mut OddsBudget,
    ) -> Result<Self> {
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

    pub fn map(self, value: impl Fn(&[i64]) -> i64) -> Weighted<W> {
        let weights = self.weights.into_iter();
        Weighted::new(weights.map(|(list, w)| (value(&list), w)), self.total)
    }

    pub fn then(
        &self,
        budget: &mut OddsBudget,
        mut next: impl FnMut(&[i64], &mut OddsBudget) -> Solved<W>,
    ) -> Solved<W> {
        let cases = self.weights.iter().map(|(list, share)| (&list[..], share));
        mixture(cases, &self.total, budget, &mut |list, left| next(list, left))
    }
}
