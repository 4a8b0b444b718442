//! Text in and out: numbers in words, users' text, and the scanner and the
//! grammar that dice notation and craps formulas share.

mod diagnostic;
pub(crate) mod filter;
pub(crate) mod grammar;
pub(crate) mod interval;
pub(crate) mod limits;
pub(crate) mod operators;
pub(crate) mod scanner;
pub(crate) mod thousands;
mod user_text;
mod words;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Help, Result};
pub(crate) use user_text::*;
pub(crate) use words::*;
