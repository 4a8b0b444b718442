//! The totals of a part, which may go on without end.

use std::ops::RangeInclusive;

use super::OVERFLOW;
use crate::dice::notation::Values;

/// Totals, and whether explosions can go on below and above them.
#[derive(Clone)]
pub(in crate::dice::notation) struct Totals {
    pub values: Values,
    pub below: bool,
    pub above: bool,
}

impl Totals {
    /// Totals with no explosion.
    pub fn closed(values: Values) -> Self {
        Self { values, below: false, above: false }
    }

    /// Whether it can be under zero.
    pub fn can_be_negative(&self) -> bool {
        self.below || self.values.low() < 0
    }

    /// Whether it can be over zero.
    pub fn can_be_positive(&self) -> bool {
        self.above || self.values.high() > 0
    }

    /// Whether it can be zero, or may explode its way there.
    pub fn can_be_zero(&self) -> bool {
        self.values.contains(0)
            || self.above && self.values.high() < 0
            || self.below && self.values.low() > 0
    }

    /// Whether it is endless below and above, once multiplied by `other`.
    pub fn scaled(&self, other: &Self) -> (bool, bool) {
        (
            self.below && other.can_be_positive()
                || self.above && other.can_be_negative(),
            self.above && other.can_be_positive()
                || self.below && other.can_be_negative(),
        )
    }

    /// One certain number.
    pub fn just(number: i64) -> Self {
        Self::closed(Values::of([number]))
    }

    /// Totals known only to lie within a range.
    pub fn among(range: RangeInclusive<i64>) -> Self {
        Self::closed(Values::among(range))
    }

    /// Totals that, if `endless`, go on away from zero.
    pub fn open_ended(values: Values, endless: bool) -> Self {
        let below = endless && values.low() < 0;
        let above = endless && values.high() > 0;
        Self { values, below, above }
    }

    /// The totals of any of several parts, of which there is at least one.
    pub fn any_of(parts: &[Self]) -> Self {
        Self {
            values: Values::union(parts.iter().map(|part| &part.values)),
            below: parts.iter().any(|part| part.below),
            above: parts.iter().any(|part| part.above),
        }
    }

    /// The same, but known to be tight only if `is_tight` too.
    pub fn tight_if(mut self, is_tight: bool) -> Self {
        self.values.tight &= is_tight;
        self
    }

    /// Whether they go on in either direction.
    pub fn is_endless(&self) -> bool {
        self.below || self.above
    }

    /// The total, if there is only one.
    pub fn single(&self) -> Option<i64> {
        let is_single = !self.is_endless() && self.values.count() == 1;
        is_single.then(|| self.values.low())
    }

    /// Whether it can hold, as a condition.
    pub fn can_hold(&self) -> bool {
        self.can_be_negative() || self.can_be_positive()
    }

    /// 1 where it holds, and 0 where it does not.
    pub fn truth(&self) -> Self {
        let low = i64::from(!self.can_be_zero());
        let answers = Values::of([low, self.can_hold().into()]);
        Self::closed(answers).tight_if(self.values.tight && !self.is_endless())
    }

    /// 0 where it holds, and 1 where it does not.
    pub fn negation(&self) -> Self {
        let truth = self.truth().values;
        let answers = Values::of(truth.iter().map(|answer| 1 - answer));
        Self::closed(answers).tight_if(truth.tight)
    }

    /// The totals without their signs.
    pub fn abs(&self) -> Result<Self, String> {
        let values = self.values.abs().ok_or(OVERFLOW)?;
        Ok(Self { values, below: false, above: self.is_endless() })
    }

    /// Every number that it could ever reach, however remote.
    pub fn reach(&self) -> Values {
        let mut parts = vec![self.values.clone()];
        if self.below {
            parts.push(Values::among(i64::MIN..=self.values.low()));
        }
        if self.above {
            parts.push(Values::among(self.values.high()..=i64::MAX));
        }
        Values::union(&parts)
    }
}
