//! Dice notation, such as `4d6kh3`, and programs in it.
//!
//! `reading` and `parser` turn a text into a `tree`, and `code` compiles that
//! to instructions. The `roller` runs those with real dice, and `follow` solves
//! them state by state. Each roll of a program is a term with no names: `check`
//! bounds it, and `exact` finds its distribution.
//!
//! A *part* is any node of the tree. A *pool* is a part that has *members*,
//! such as the kept dice of `4d6kh3`, and a *hand* is one outcome of a pool.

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

// The tree is the vocabulary of every stage.
use modifiers::*;
use statements::*;
use tree::*;
use values::distinct;
