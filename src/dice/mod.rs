//! Dice: where they come from, rolling two of them, and dice notation.
//!
//! Everything that rolls takes a [`DiceSource`]: [`SeededDice`] for a
//! simulation, [`RngDice`] for any generator of the `rand` crate, or
//! [`ScriptedDice`] to replay rolls that you choose.
//! An [`Expression`] such as `4d6kh3` can be rolled, or asked for its exact
//! [`Distribution`].
//!
//! A [`RollQuestion`] is what `dicesim roll` asks: it rolls expressions many
//! times. Its [`RollAnswer`] has a [`RollSummary`] for each, which sets the
//! simulated figures and their intervals beside the exact ones.

mod distribution;
pub(crate) mod lanes;
pub(crate) mod limits;
pub(crate) mod notation;
pub(crate) mod pair;
pub(crate) mod recorded;
mod rng;
mod rolls;
pub(crate) mod seeded;
pub(crate) mod simulation;
mod source;

pub use distribution::{Distribution, DistributionError};
pub use notation::{Expression, ParseExpressionError};
pub use rng::RngDice;
pub use rolls::{Rolls, roll_dice};
pub use seeded::SeededDice;
pub use simulation::{RollAnswer, RollError, RollQuestion, RollSummary};
pub(crate) use source::checked_face;
pub use source::{DiceError, DiceSource, ProgramFault, ScriptedDice};
