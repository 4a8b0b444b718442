//! Text in and out: numbers in words, users' text, and the scanner and the
//! grammar that dice notation and craps formulas share.

mod diagnostic;
pub(crate) mod filter;
pub(crate) mod grammar;
pub mod limits;
pub(crate) mod operators;
pub(crate) mod scanner;
pub mod thousands;
pub mod user_text;
pub mod words;

pub use diagnostic::{Diagnostic, Help, Result};
