//! The betting that is likeliest to turn a bankroll into a target.
//!
//! `choices` lists what may be bet, `solve` picks the best with the help of
//! `levels`, and `play` tries the plan with real dice. `full_odds` is the plain
//! betting that it is set beside.

pub(crate) mod answer;
mod choices;
pub(crate) mod full_odds;
mod levels;
pub(crate) mod plan;
mod play;
pub(crate) mod question;
mod search;
mod solve;
