//! The betting that is likeliest to turn a bankroll into a target.
//!
//! `choices` lists what may be bet. `solve` picks the best: `levels` evaluates
//! a plan, and `search` improves it. `plan` puts that in dollars, and `play`
//! tries it with real dice. `full_odds` is the plain betting set beside it.

mod choices;
pub(crate) mod full_odds;
mod levels;
pub(crate) mod plan;
mod play;
pub(crate) mod question;
mod search;
mod solve;
