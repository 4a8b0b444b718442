//! The totals of an operator's result.

use super::{Checker, OVERFLOW, Totals, require};
use crate::dice::notation::Values;
use crate::text::operators::{Comparison, Operator};

const BY_ZERO: &str = "this may divide by zero. Try max(1, x) below the line.";
const REMAINDER_BY_ZERO: &str =
    "this may divide by zero. Try max(1, x) after the `%`.";

impl Checker {
    /// The totals of an operator's result.
    pub(super) fn binary(
        &mut self,
        a: &Totals,
        operator: Operator,
        b: &Totals,
    ) -> Result<Totals, String> {
        let (below, above) = match operator {
            Operator::Add => (a.below || b.below, a.above || b.above),
            Operator::Subtract => (a.below || b.above, a.above || b.below),
            Operator::Min => (a.below || b.below, a.above && b.above),
            Operator::Max => (a.below && b.below, a.above || b.above),
            Operator::Compare(how) => return Ok(self.compare(a, how, b)),
            Operator::Multiply => {
                let (a_below, a_above) = a.scaled(b);
                let (b_below, b_above) = b.scaled(a);
                (a_below || b_below, a_above || b_above)
            }
            Operator::DivideDown | Operator::DivideUp => {
                require(!b.can_be_zero(), || BY_ZERO.into())?;
                a.scaled(b)
            }
            Operator::Remainder => return self.remainder(a, b),
        };
        let values = a.values.combine(operator, &b.values, &mut self.work);
        Ok(Totals { values: values.ok_or(OVERFLOW)?, below, above })
    }

    /// The answers to a comparison.
    pub(super) fn compare(
        &mut self,
        a: &Totals,
        how: Comparison,
        b: &Totals,
    ) -> Totals {
        // With no branch to rule out, both answers are listed.
        if self.is_arithmetic && (a.is_endless() || b.is_endless()) {
            return Totals::closed(Values::of([0, 1]));
        }
        let operator = Operator::Compare(how);
        let answers = a.reach().combine(operator, &b.reach(), &mut self.work);
        answers.map_or_else(|| Totals::among(0..=1), Totals::closed)
    }

    /// The remainders of `a` divided by `b`.
    fn remainder(&mut self, a: &Totals, b: &Totals) -> Result<Totals, String> {
        require(!b.can_be_zero(), || REMAINDER_BY_ZERO.into())?;
        if !a.is_endless() && !b.is_endless() {
            let operator = Operator::Remainder;
            let values = a.values.combine(operator, &b.values, &mut self.work);
            return Ok(Totals::closed(values.ok_or(OVERFLOW)?));
        }
        Ok(Totals { values: b.values.remainders(), ..*b })
    }
}
