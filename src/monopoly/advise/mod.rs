//! Advice on a game in progress, found by playing it out many times. The
//! expert's network picks what to try, but every figure comes from playouts.

mod adviser;
pub(crate) mod buy;
pub(crate) mod choices;
pub(crate) mod goods;
mod names;
mod next_turn;
pub(crate) mod offers;
mod outcomes;
mod paired;
mod plans;
mod playout;
mod position;
mod prices;
mod question;
pub(crate) mod trade;

pub use adviser::Advice;
pub(crate) use adviser::Adviser;
pub use next_turn::TurnRisk;
pub(crate) use outcomes::{is_clear_gain, is_clear_loss};
pub use position::Position;
pub(crate) use position::{Landing, Situation};
pub use prices::BreakEven;
pub use question::{AdviceError, AdviceQuestion};
