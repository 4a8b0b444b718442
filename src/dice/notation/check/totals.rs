//! The totals of a part, which may go on without end, and what operators and
//! the functions of a pool make of them.

use std::ops::RangeInclusive;

use crate::dice::limits;
use crate::dice::notation::error::{OVERFLOW, by_zero, require};
use crate::dice::notation::{KeepOrDrop, RankFunction, Values, kept};
use crate::text::operators::{Comparison, Operator};

/// Pairs of values tried before settling for ranges; a fraction of a second.
pub(super) const WORK: u64 = 5_000_000 / limits::SHRINK;
/// Rolls less likely than this are not counted against the limits.
pub(super) const NEGLIGIBLE: f64 = 1e-13;

pub(super) type Totals = Result<TotalSet, String>;

/// Totals, and whether explosions can go on below and above them.
#[derive(Clone)]
pub(in crate::dice::notation) struct TotalSet {
    pub values: Values,
    pub below: bool,
    pub above: bool,
}

impl TotalSet {
    pub fn closed(values: Values) -> Self {
        Self { values, below: false, above: false }
    }

    pub fn just(number: i64) -> Self {
        Self::closed(Values::of([number]))
    }

    pub fn among(range: RangeInclusive<i64>) -> Self {
        Self::closed(Values::among(range))
    }

    pub fn open_ended(values: Values, endless: bool) -> Self {
        let below = endless && values.low() < 0;
        let above = endless && values.high() > 0;
        Self { values, below, above }
    }

    pub fn any_of(parts: &[Self]) -> Self {
        Self {
            values: Values::union(parts.iter().map(|part| &part.values)),
            below: parts.iter().any(|part| part.below),
            above: parts.iter().any(|part| part.above),
        }
    }

    pub fn tight_if(mut self, is_tight: bool) -> Self {
        self.values.tight &= is_tight;
        self
    }

    pub fn can_be_negative(&self) -> bool {
        self.below || self.values.low() < 0
    }

    pub fn can_be_positive(&self) -> bool {
        self.above || self.values.high() > 0
    }

    pub fn can_be_zero(&self) -> bool {
        self.values.contains(0)
            || self.above && self.values.high() < 0
            || self.below && self.values.low() > 0
    }

    /// Whether the part can be true as a condition, that is, other than 0.
    pub fn can_hold(&self) -> bool {
        self.can_be_negative() || self.can_be_positive()
    }

    fn is_endless(&self) -> bool {
        self.below || self.above
    }

    /// The totals of the part as a condition: 1 for true and 0 for false.
    pub fn truth(&self) -> Self {
        let low = i64::from(!self.can_be_zero());
        let answers = Values::of([low, self.can_hold().into()]);
        Self::closed(answers).tight_if(self.values.tight && !self.is_endless())
    }

    /// Whether this set is endless below and above, once multiplied by `other`.
    fn scaled(&self, other: &Self) -> (bool, bool) {
        (
            self.below && other.can_be_positive()
                || self.above && other.can_be_negative(),
            self.above && other.can_be_positive()
                || self.below && other.can_be_negative(),
        )
    }

    /// Whether the product of the two sets is endless below and above.
    fn product_ends(&self, other: &Self) -> (bool, bool) {
        let (own, others) = (self.scaled(other), other.scaled(self));
        (own.0 || others.0, own.1 || others.1)
    }

    /// The totals, with each endless side stretched to the end of `i64`.
    fn reach(&self) -> Values {
        let mut parts = vec![self.values.clone()];
        if self.below {
            parts.push(Values::among(i64::MIN..=self.values.low()));
        }
        if self.above {
            parts.push(Values::among(self.values.high()..=i64::MAX));
        }
        Values::union(&parts)
    }

    pub(super) fn kept(&self, selections: &[KeepOrDrop]) -> Self {
        let [fewest, most] = [self.values.low(), self.values.high()]
            .map(|members| kept(selections, members as usize) as i64);
        let above = self.above && keeps_growing(selections);
        Self { above, ..Self::among(fewest..=most) }
    }
}

/// Whether the number of members kept has no limit as more are rolled.
pub(super) fn keeps_growing(selections: &[KeepOrDrop]) -> bool {
    selections.iter().all(|selection| !selection.keeps)
}

/// What a pool may total, and what members it may have.
pub(super) struct PoolBounds {
    pub total: TotalSet,
    /// The values that one member can have.
    pub each: TotalSet,
    pub count: TotalSet,
}

impl PoolBounds {
    /// Bounds on how many members pass some test, of which at least `fewest` do
    /// if the pool is that large.
    pub fn some_members(&self, fewest: i64) -> TotalSet {
        let counts = &self.count.values;
        let values = Values::among(counts.low().min(fewest)..=counts.high());
        TotalSet { values, ..self.count }
    }
}

/// Arithmetic on sets of totals. Once `work` runs out, results are only ranges.
pub(super) struct SetArithmetic {
    pub work: u64,
    /// Whether the whole text `is_arithmetic`, and so has no branches.
    pub is_arithmetic: bool,
}

impl SetArithmetic {
    pub fn binary(
        &mut self,
        a: &TotalSet,
        operator: Operator,
        b: &TotalSet,
    ) -> Totals {
        if operator.divides() {
            require(!b.can_be_zero(), by_zero(operator))?;
        }
        let (below, above) = match operator {
            Operator::Add => (a.below || b.below, a.above || b.above),
            Operator::Subtract => (a.below || b.above, a.above || b.below),
            Operator::Min => (a.below || b.below, a.above && b.above),
            Operator::Max => (a.below && b.below, a.above || b.above),
            Operator::Compare(how) => return Ok(self.compare(a, how, b)),
            Operator::Multiply => a.product_ends(b),
            Operator::DivideDown | Operator::DivideUp => a.scaled(b),
            Operator::Remainder if a.is_endless() || b.is_endless() => {
                return Ok(TotalSet { values: b.values.remainders(), ..*b });
            }
            Operator::Remainder => (false, false),
        };
        let values = a.values.combine(operator, &b.values, &mut self.work);
        Ok(TotalSet { values: values.ok_or(OVERFLOW)?, below, above })
    }

    pub fn compare(
        &mut self,
        a: &TotalSet,
        how: Comparison,
        b: &TotalSet,
    ) -> TotalSet {
        // With no branch to rule out, both answers are listed.
        if self.is_arithmetic && (a.is_endless() || b.is_endless()) {
            return TotalSet::closed(Values::of([0, 1]));
        }
        let operator = Operator::Compare(how);
        let answers = a.reach().combine(operator, &b.reach(), &mut self.work);
        answers.map_or_else(|| TotalSet::among(0..=1), TotalSet::closed)
    }

    pub fn sum_of(&mut self, each: &TotalSet, count: &TotalSet) -> Totals {
        let counts: Vec<_> = count.values.iter().collect();
        let values = each.values.sums(&counts, &mut self.work);
        let (below, above) = each.product_ends(count);
        let totals = TotalSet { values: values.ok_or(OVERFLOW)?, below, above };
        Ok(totals.tight_if(count.values.tight))
    }

    pub fn ranked(
        &mut self,
        members: &PoolBounds,
        ranking: RankFunction,
        rank: &TotalSet,
    ) -> Totals {
        let zero = TotalSet::just(0);
        match ranking {
            RankFunction::Highest | RankFunction::Lowest => {
                let wanted = self.binary(rank, Operator::Max, &zero)?;
                let taken =
                    self.binary(&wanted, Operator::Min, &members.count)?;
                self.sum_of(&members.each, &taken)
            }
            RankFunction::Nth => {
                let ranks = rank.reach();
                let fewest = members.count.values.low();
                let mut parts = vec![members.each.clone()];
                if ranks.low() < 1 || ranks.high() > fewest {
                    parts.push(zero);
                }
                Ok(TotalSet::any_of(&parts))
            }
            RankFunction::Matches => {
                let is_largest = rank.reach().iter().eq([1]);
                Ok(members.some_members(is_largest.into()))
            }
        }
    }
}
