//! Weighted outcomes, and the ways to combine them other than adding.

use std::cmp::Ordering;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::TooLarge;
use super::budget::Budget;
use super::weight::Weight;
use crate::text::operators::{Comparison, Operator};

/// Distinct values in ascending order, each with a share of `total`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Distribution<W> {
    pub weights: Vec<(i64, W)>,
    pub total: W,
}

impl<W: Weight> Distribution<W> {
    /// Gathers weights that come in any order, and may share a value.
    pub fn new(weights: impl IntoIterator<Item = (i64, W)>, total: W) -> Self {
        let mut weights: Vec<_> =
            weights.into_iter().filter(|(_, w)| !w.is_negligible()).collect();
        weights.sort_by_key(|&(value, _)| value);
        weights.dedup_by(|(value, weight), (last_value, last_weight)| {
            let same = value == last_value;
            if same {
                last_weight.add(weight);
            }
            same
        });
        Self { weights, total }
    }

    /// The distribution that always gives `value`.
    pub fn certain(value: i64) -> Self {
        Self::new([(value, W::one())], W::one())
    }

    /// A distribution with no values, from which to build a mixture.
    pub fn empty() -> Self {
        Self::new([], W::one())
    }

    /// The values alone.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.weights.iter().map(|&(value, _)| value)
    }

    /// The distribution of a function of the value.
    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        let changed = self.weights.into_iter().map(|(v, w)| (change(v), w));
        Self::new(changed, self.total)
    }

    /// Adds to a mixture a `part` that has `share` out of `whole`.
    pub fn mix_in(
        &mut self,
        part: &Self,
        share: &W,
        whole: &W,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        let size = self.weights.len() + part.weights.len();
        budget.visit(Budget::check_size(size as u64)?)?;
        budget.multiply::<W>(size as u64)?;
        let (old, new) = self.total.balance(&part.total.times(whole));
        let new = new.times(share);
        let olds = self.weights.iter().map(|(v, w)| (*v, w.times(&old)));
        let news = part.weights.iter().map(|(v, w)| (*v, w.times(&new)));
        *self = Self::new(
            olds.chain(news),
            self.total.times(&old).within_digits()?,
        );
        Ok(())
    }

    /// The total of this and an independent `other` taken together.
    pub fn joint_total(&self, other: &Self) -> Result<W, TooLarge> {
        self.total.times(&other.total).within_digits()
    }

    /// The result of any operator, trying each pair of values.
    pub fn pairwise(
        &self,
        operator: Operator,
        other: &Self,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let total = self.joint_total(other)?;
        let pairs = self.weights.len().saturating_mul(other.weights.len());
        budget.visit(pairs)?;
        budget.multiply::<W>(pairs as u64)?;
        let mut results = FxHashMap::<i64, W>::default();
        for (left, weight) in &self.weights {
            for (right, other_weight) in &other.weights {
                // Only the remotest explosions overflow; the rest is checked.
                if let Some(value) = operator.apply(*left, *right) {
                    results
                        .entry(value)
                        .or_default()
                        .add(&weight.times(other_weight));
                }
            }
            Budget::check_size(results.len() as u64)?;
        }
        Ok(Self::new(results, total))
    }

    /// 1 where this stands to `other` as `how` says, else 0.
    pub fn compared(
        self,
        how: Comparison,
        other: &Self,
    ) -> Result<Self, TooLarge> {
        let total = self.joint_total(other)?;
        let ranked = self.ranked();
        let cases = [
            (Comparison::Below, Ordering::Less),
            (Comparison::Equal, Ordering::Equal),
            (Comparison::Above, Ordering::Greater),
        ];
        let weights = cases.map(|(case, order)| {
            (how.accepts(order).into(), ranked.against(case, other))
        });
        Ok(Self::new(weights, total))
    }

    /// The lower of the two if `loser` is `AtLeast`, the higher if `AtMost`.
    pub fn extreme(
        self,
        loser: Comparison,
        other: Self,
    ) -> Result<Self, TooLarge> {
        let total = self.joint_total(&other)?;
        // Ties are counted once, as this side's.
        let strictly = match loser {
            Comparison::AtLeast => Comparison::Above,
            _ => Comparison::Below,
        };
        let own = self.ranked();
        let other = other.ranked();
        let wins = |winner: &Ranked<W>, how, loser: &Ranked<W>| -> Vec<_> {
            let weights = winner.distribution.weights.iter();
            weights
                .map(|(v, w)| (*v, w.times(&loser.weight(how, *v))))
                .collect()
        };
        let mut weights = wins(&own, loser, &other);
        weights.extend(wins(&other, strictly, &own));
        Ok(Self::new(weights, total))
    }

    /// Adds running totals from both ends.
    pub fn ranked(self) -> Ranked<W> {
        let weights = || self.weights.iter().map(|(_, weight)| weight);
        let mut from = running_totals(weights().rev());
        from.reverse();
        from[0] = self.total.clone();
        Ranked { before: running_totals(weights()), from, distribution: self }
    }
}

impl Distribution<UBig> {
    /// Converts counts of ways to chances.
    pub fn chances(&self) -> Distribution<f64> {
        let total = self.total.to_f64().value();
        let weights = self.weights.iter();
        Distribution::new(
            weights.map(|(v, w)| (*v, w.to_f64().value() / total)),
            1.0,
        )
    }
}

/// The sums of the first 0, 1, 2... weights.
pub(super) fn running_totals<'a, W: Weight + 'a>(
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
pub(super) struct Ranked<W> {
    pub distribution: Distribution<W>,
    before: Vec<W>,
    from: Vec<W>,
}

impl<W: Weight> Ranked<W> {
    /// The weight of the values that stand to `value` as `how` says.
    pub fn weight(&self, how: Comparison, value: i64) -> W {
        let weights = &self.distribution.weights;
        self.weight_at(weights.partition_point(|&(v, _)| v < value), how, value)
    }

    /// The same, where `start` values are known to be below `value`.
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

    /// The joint weight of standing to `other` as `how` says.
    pub fn against(&self, how: Comparison, other: &Distribution<W>) -> W {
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
