//! What reports need of the best play of a program with choices.

pub(crate) use super::code::Held;
pub(crate) use super::follow::plan::{BestPlay, ChoicePoint, Pick};
pub(crate) use super::position::{Position, PositionAnswer};
