//! Refuses quotients that would be rounded too soon. `/` rounds down at once,
//! where other tools keep the fraction to the end.

use super::ambiguity::{Ambiguity, Meaning};
use crate::dice::notation::tree::Node;
use crate::text::Result;
use crate::text::operators::{Comparison, Operator};
use crate::text::scanner::Scanner;

const ONCE: Meaning = Meaning::new("round once, at the end", "3*d6/2");
const EACH: Meaning = Meaning::new("round each quotient", "floor(3/2)*d6");
const HALF_UP: Meaning = Meaning::new("round a half up", "floor((d6 + 1)/2)");

/// Refuses the call of `round` that comes next.
pub(super) fn refuse_round<T>(scanner: &Scanner) -> Result<T> {
    let cause = "there is no `round`, only `floor` and `ceil`.";
    Ambiguity::new(scanner, scanner.place(), cause).example(HALF_UP).refuse()
}

/// The search for a quotient such as that of `3/2*1d6`, whose rounding changes
/// what follows.
pub(super) struct RoundingCheck<'a> {
    pub scanner: &'a Scanner,
    /// The offsets of the quotients in `floor` and `ceil`.
    pub explicit: &'a [usize],
    /// Beside a word of our own, only a fraction of plain numbers is refused.
    pub is_pasted: bool,
}

impl RoundingCheck<'_> {
    /// Refuses early rounding within a part. Gives the offset of a quotient
    /// whose fraction other tools would still hold in the part's value.
    pub fn fraction_in(&self, node: &Node) -> Result<Option<usize>> {
        match node {
            Node::Binary { operator, sides, place }
                if *operator != Operator::Remainder =>
            {
                self.fraction_in_binary(*operator, sides, *place)
            }
            Node::If(branches) if branches.typed.is_some() => {
                self.fraction_in(&branches.condition)?;
                let then = self.fraction_in(&branches.then)?;
                Ok(then.or(self.fraction_in(&branches.otherwise)?))
            }
            Node::Block(block) => {
                let mut parts = block.parts().into_iter();
                parts.try_fold(None, |_, part| self.fraction_in(part))
            }
            _ => {
                for part in node.children() {
                    self.fraction_in(part)?;
                }
                Ok(None)
            }
        }
    }

    /// Does the same for the operator at `offset` and its sides.
    fn fraction_in_binary(
        &self,
        operator: Operator,
        sides: &[Node; 2],
        offset: usize,
    ) -> Result<Option<usize>> {
        let left = self.fraction_in(&sides[0])?;
        let right = self.fraction_in(&sides[1])?;
        let too_early = match operator {
            Operator::Min | Operator::Max => None,
            Operator::Add => right.and(left),
            Operator::Subtract
            | Operator::DivideDown
            | Operator::Compare(Comparison::AtLeast | Comparison::Below) => {
                right
            }
            _ => left.or(right),
        };
        if let Some(quotient) = too_early {
            return self.refuse(quotient);
        }
        Ok(match operator {
            Operator::Compare(_) => None,
            Operator::DivideDown if self.explicit.contains(&offset) => None,
            Operator::DivideDown if self.leaves_fraction(sides) => Some(offset),
            _ => left.or(right),
        })
    }

    /// Whether the quotient of these sides may be meant as a fraction.
    fn leaves_fraction(&self, [above, below]: &[Node; 2]) -> bool {
        match above.number().zip(below.number()) {
            Some((above, below)) => above.checked_rem(below) != Some(0),
            None => self.is_pasted,
        }
    }

    /// Refuses the quotient at `offset`.
    fn refuse<T>(&self, offset: usize) -> Result<T> {
        let cause = "`/` rounds down at once, where other tools keep the \
                     fraction.";
        Ambiguity::new(self.scanner, offset, cause)
            .example(ONCE)
            .example(EACH)
            .refuse()
    }
}
