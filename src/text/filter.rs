//! Tests one value against ranges and sets, as in `x in {2, 7..9}`.

use std::convert::Infallible;

use super::operators::Comparison;

/// A test of one value. `N` is the node type of the formula that gives the
/// limits.
#[derive(Clone, Debug)]
pub(crate) struct Filter<N> {
    /// A value passes if it meets any of these.
    pub choices: Vec<FilterCase>,
    /// The values that the choices compare against: one or two for each, in
    /// order.
    pub limits: Vec<N>,
    /// Whether a value must meet none of the choices instead.
    pub negated: bool,
}

/// One or two comparisons, each against the next unused limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FilterCase {
    One(Comparison),
    Both(Comparison, Comparison),
}

impl FilterCase {
    pub const RANGE: Self = Self::Both(Comparison::AtLeast, Comparison::AtMost);
}

impl<N> Filter<N> {
    /// The test `value <how> limit`.
    pub fn compared(how: Comparison, limit: N) -> Self {
        let choices = vec![FilterCase::One(how)];
        Self { choices, limits: vec![limit], negated: false }
    }

    pub fn anything() -> Self {
        Self { choices: Vec::new(), limits: Vec::new(), negated: true }
    }

    /// Whether `value` passes, given the value of each limit.
    pub fn passes(&self, value: i64, limits: &[i64]) -> bool {
        let limit = |index: usize| Ok::<_, Infallible>(limits[index]);
        let Ok(passes) = self.try_passes(value, limit);
        passes
    }

    /// Whether `value` passes. `limit` evaluates a limit by its index, and is
    /// not called for choices after the first that is met.
    pub fn try_passes<E>(
        &self,
        value: i64,
        mut limit: impl FnMut(usize) -> Result<i64, E>,
    ) -> Result<bool, E> {
        let mut next = 0;
        let mut meets = |how: Comparison| {
            next += 1;
            limit(next - 1).map(|limit| how.accepts(value.cmp(&limit)))
        };
        for &choice in &self.choices {
            let is_met = match choice {
                FilterCase::One(how) => meets(how)?,
                // Both limits are asked for, to keep the count in step.
                FilterCase::Both(first, second) => {
                    meets(first)? & meets(second)?
                }
            };
            if is_met {
                return Ok(!self.negated);
            }
        }
        Ok(self.negated)
    }
}
