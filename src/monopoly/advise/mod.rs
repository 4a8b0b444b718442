//! Advice on a game in progress, found by playing it out many times. The
//! expert's network picks what to try, but every figure comes from playouts.

mod adviser;
mod buy;
mod choices;
mod goods;
mod names;
mod next_turn;
mod offers;
mod outcomes;
mod plans;
mod playout;
mod position;
mod prices;
mod question;
mod trade;

pub use adviser::Advice;
pub(crate) use adviser::Adviser;
pub use buy::Bid;
pub use choices::{Choice, ChoiceKind};
pub(crate) use goods::Goods;
pub use next_turn::TurnRisk;
pub use offers::TradeOffer;
use outcomes::Outcomes;
pub(crate) use outcomes::{is_clear_gain, is_clear_loss};
use playout::{Scenario, TurnPlan};
pub use position::Position;
pub(crate) use position::{Landing, Situation};
pub use prices::BreakEven;
pub use question::{AdviceError, AdviceQuestion};
pub(crate) use trade::{Proposal, TradePrice};
pub use trade::{TradeVerdict, Verdict};
