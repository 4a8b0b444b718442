//! Refuses quotients that would be rounded too soon. `/` rounds down at once,
//! where other tools keep the fraction to the end.

use super::DiceParser;
use super::ambiguity::Meaning;
use crate::dice::notation::Node;
use crate::text::Result;
use crate::text::operators::{Comparison, Operator};

const ONCE: Meaning = ("round once, at the end", "3*d6/2");
const EACH: Meaning = ("round each quotient", "floor(3/2)*d6");

impl DiceParser<'_> {
    /// Refuses early rounding within a part. Gives the offset of a quotient
    /// whose fraction other tools would still hold in the part's value.
    pub fn fraction_in(&self, node: &Node) -> Result<Option<usize>> {
        match node {
            Node::Binary { operator, sides, offset }
                if *operator != Operator::Remainder =>
            {
                self.fraction_in_binary(*operator, sides, *offset)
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
            let cause = "`/` rounds down at once, where other tools keep the \
                         fraction.";
            let ambiguity = self.ambiguity(quotient, cause);
            return ambiguity.example(ONCE).example(EACH).refuse();
        }
        Ok(match operator {
            Operator::Compare(_) => None,
            Operator::DivideDown
                if self.explicit_quotients.contains(&offset) =>
            {
                None
            }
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
}
