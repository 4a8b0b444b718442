//! The small language of `when`, `amount` and `set`. Everything is a whole
//! number, and a condition holds when it is not 0.

use std::slice;

use super::names::{FormulaContext, TableVariable};
use crate::text::filter::Filter;
use crate::text::interval::{self, ANY, Interval, hull};
use crate::text::operators::{Connective, Operator};

const OVERFLOW: &str = "this overflows. Cap what grows with min(x, 1000).";

#[derive(Clone, Debug)]
pub(super) struct Formula {
    pub line: u64,
    pub term: Term,
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Number(i64),
    TableVariable(TableVariable),
    Memory(usize),
    Binary(Operator, Box<[Term; 2]>),
    /// The second side is evaluated only if the first does not settle the
    /// result.
    Logic(Connective, Box<[Term; 2]>),
    In(Box<Term>, Box<Filter<Term>>),
    /// The condition and the two branches.
    If(Box<[Term; 3]>),
    /// An index from 0, and a list that is not empty.
    Pick(Box<Term>, Vec<Term>),
    /// Rounded up to a stake that the line's bet pays in full.
    Payable(Box<Term>),
}

impl Term {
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
            Self::Logic(connective, sides) => {
                match connective.settled_by(of(&sides[0])?) {
                    Some(result) => result,
                    None => (of(&sides[1])? != 0).into(),
                }
            }
            Self::In(value, filter) => {
                let limit = |index: usize| of(&filter.limits[index]);
                filter.try_passes(of(value)?, limit)?.into()
            }
            Self::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                of(if of(condition)? != 0 { then } else { otherwise })?
            }
            Self::Pick(choice, list) => {
                let last = list.len() as i64 - 1;
                of(&list[of(choice)?.clamp(0, last) as usize])?
            }
            Self::Payable(stake) => {
                rounded_up(of(stake)?, context.least_payable).ok_or(OVERFLOW)?
            }
            Self::Binary(operator, sides) => {
                let left = of(&sides[0])?;
                let right = of(&sides[1])?;
                if right == 0 && operator.divides() {
                    return Err("this divides by zero. Divide by max(1, x).");
                }
                operator.apply(left, right).ok_or(OVERFLOW)?
            }
        })
    }

    /// The value of `memory[index]` past which this term cannot change. A value
    /// that is only compared with numbers need not count beyond them.
    pub fn ceiling(&self, index: usize) -> i64 {
        let highest = |terms: &[Self]| {
            terms.iter().map(|term| term.ceiling(index)).max().unwrap_or(0)
        };
        match self {
            Self::Memory(read) if *read == index => i64::MAX,
            Self::Number(_) | Self::TableVariable(_) | Self::Memory(_) => 0,
            Self::Binary(Operator::Compare(_), sides) => {
                let [left, right] = &**sides;
                let against = |a: &Self, b| a.past(index, slice::from_ref(b));
                (against(left, right).or(against(right, left)))
                    .unwrap_or_else(|| highest(&**sides))
            }
            Self::In(value, filter) => (value.past(index, &filter.limits))
                .unwrap_or_else(|| {
                    value.ceiling(index).max(highest(&filter.limits))
                }),
            Self::Binary(_, sides) | Self::Logic(_, sides) => highest(&**sides),
            Self::If(parts) => highest(&**parts),
            Self::Pick(choice, list) => highest(list).max(match **choice {
                Self::Memory(read) if read == index => list.len() as i64 - 1,
                _ => choice.ceiling(index),
            }),
            Self::Payable(stake) => stake.ceiling(index),
        }
    }

    /// The least number past all the `limits`, if they are plain numbers and
    /// this term is `memory[index]`.
    fn past(&self, index: usize, limits: &[Self]) -> Option<i64> {
        let is_read = matches!(self, Self::Memory(read) if *read == index);
        limits.iter().try_fold(0, |past: i64, limit| match limit {
            Self::Number(n) if is_read => Some(past.max(n.saturating_add(1))),
            _ => None,
        })
    }

    /// An interval that holds the term's value. Money and past rolls may be
    /// anything. `unit` bounds the unit and the table's minimum.
    pub fn bounds(&self, unit: f64) -> Interval {
        /// The most that a point or a count of come bets can be, or that
        /// rounding up to a payable stake can add.
        const SMALL: f64 = 12.0;
        let of = |term: &Self| term.bounds(unit);
        let any_of =
            |terms: &[Self]| terms.iter().map(of).reduce(hull).unwrap_or(ANY);
        match self {
            Self::Number(number) => [*number as f64; 2],
            Self::TableVariable(variable) => match variable {
                TableVariable::Unit | TableVariable::TableMin => [0.0, unit],
                TableVariable::Point | TableVariable::Count(_) => [0.0, SMALL],
                _ => ANY,
            },
            Self::Memory(_) => ANY,
            Self::Logic(..) | Self::In(..) => [0.0, 1.0],
            Self::If(parts) => any_of(&parts[1..]),
            Self::Pick(_, list) => any_of(list),
            Self::Payable(stake) => {
                interval::binary(of(stake), Operator::Add, [0.0, SMALL])
            }
            Self::Binary(operator, sides) => {
                interval::binary(of(&sides[0]), *operator, of(&sides[1]))
            }
        }
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }
}

fn rounded_up(value: i64, step: i64) -> Option<i64> {
    Operator::DivideUp.apply(value, step)?.checked_mul(step)
}
