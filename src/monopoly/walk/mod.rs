//! One token's walk round the board: simulated, and as a Markov chain.

pub(crate) mod answer;
pub(super) mod chain;
pub(crate) mod exact;
mod fast;
pub(crate) mod question;
pub(crate) mod simulate;
pub(crate) mod walker;
