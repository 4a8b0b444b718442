//! Many games of plain craps at $1 each, beside their exact odds.

pub(crate) mod breakdown;
pub(crate) mod experiment;
mod fast;
pub(crate) mod question;
pub(crate) mod rules;
pub(crate) mod simulate;
pub(crate) mod totals;
