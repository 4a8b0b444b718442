//! Dice: where they come from, and rolling two of them.
//!
//! Everything that rolls takes a [`DiceSource`]: [`SeededDice`] for a
//! simulation, or [`ScriptedDice`] to replay rolls that you choose.

pub(crate) mod lanes;
pub(crate) mod limits;
pub(crate) mod notation;
pub(crate) mod pair;
pub(crate) mod recorded;
mod rolls;
pub(crate) mod seeded;
pub(crate) mod simulation;
mod source;

pub use rolls::{Rolls, roll_dice};
pub use seeded::SeededDice;
pub(crate) use source::checked_face;
pub use source::{DiceError, DiceSource, ScriptedDice};
