//! Dice notation, such as `4d6kh3`, and programs in it.
//!
//! `reading` and `parser` turn a text into a `tree`, and `code` compiles that
//! to instructions. The `roller` runs those with real dice, and `follow` solves
//! them state by state. Their rolls are terms with no names: `check` bounds
//! each, and `exact` finds its distribution.

mod check;
mod code;
mod describe;
mod error;
pub(crate) mod exact;
mod expression;
mod follow;
mod modifiers;
mod parser;
pub(crate) mod plan;
mod position;
mod reading;
pub(crate) mod roller;
pub(crate) mod rules;
mod statements;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod values;

pub use expression::{Expression, ParseExpressionError};
pub(crate) use reading::Reading;
pub(crate) use values::Values;
