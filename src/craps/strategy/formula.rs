//! The small language of `when`, `amount` and `set`. Everything is a whole
//! number, and a condition holds when it is not 0.

use super::names::{FormulaContext, TableVariable};
use crate::text::operators::{Comparison, Operator};

pub(super) const EQUAL: Operator = Operator::Compare(Comparison::Equal);

/// A formula and the line that it stands on.
#[derive(Clone, Debug)]
pub(super) struct Formula {
    pub line: u64,
    pub term: Term,
}

/// A part of a formula.
#[derive(Clone, Debug)]
pub(super) enum Term {
    Number(i64),
    TableVariable(TableVariable),
    Memory(usize),
    Binary(Operator, Box<[Term; 2]>),
    /// The second is looked at only if the first does not settle it.
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
}

impl Term {
    /// Its value, or why it has none.
    pub fn value(
        &self,
        context: &FormulaContext,
        memory: &[i64],
    ) -> Result<i64, &'static str> {
        let of = |term: &Self| term.value(context, memory);
        Ok(match self {
            Self::Number(number) => *number,
            Self::TableVariable(variable) => variable.read(context),
            Self::Memory(index) => memory[*index],
            Self::And(sides) => {
                (of(&sides[0])? != 0 && of(&sides[1])? != 0).into()
            }
            Self::Or(sides) => {
                (of(&sides[0])? != 0 || of(&sides[1])? != 0).into()
            }
            Self::Binary(operator, sides) => {
                let left = of(&sides[0])?;
                let right = of(&sides[1])?;
                if right == 0 && *operator == Operator::DivideDown {
                    return Err("this divides by zero. Divide by max(1, x).");
                }
                operator.apply(left, right).ok_or(
                    "this overflows. Cap what grows with min(x, 1000).",
                )?
            }
        })
    }

    /// The value of `memory[index]` past which this cannot change. A value
    /// that is only compared with numbers need not count beyond them.
    pub fn ceiling(&self, index: usize) -> i64 {
        let sides = match self {
            Self::Memory(read) if *read == index => return i64::MAX,
            Self::Number(_) | Self::TableVariable(_) | Self::Memory(_) => {
                return 0;
            }
            Self::Binary(_, sides) | Self::And(sides) | Self::Or(sides) => {
                sides
            }
        };
        let compares = matches!(self, Self::Binary(Operator::Compare(_), _));
        match &**sides {
            [Self::Memory(read), Self::Number(n)]
            | [Self::Number(n), Self::Memory(read)]
                if compares && *read == index =>
            {
                n.saturating_add(1)
            }
            [left, right] => left.ceiling(index).max(right.ceiling(index)),
        }
    }

    /// Two terms joined by an operator.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// 1 if this is 0, else 0.
    pub fn negated(self) -> Self {
        Self::binary(EQUAL, self, Self::Number(0))
    }
}
