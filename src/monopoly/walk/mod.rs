//! One token's walk round the board: simulated, and as a Markov chain.

pub(crate) mod answer;
mod chain;
pub(crate) mod exact;
mod fast;
mod question;
pub(crate) mod simulate;
mod walker;

pub use answer::{SquareLabel, Visits, WalkAnswer};
pub(crate) use chain::{RollChain, Transition};
pub(crate) use exact::LongRun;
pub use question::WalkQuestion;
pub(crate) use walker::Walker;
pub use walker::{Landings, walk};
