//! The refusal of a text that parses but cannot be rolled, and the causes that
//! both the checker and the solver of programs give.

use crate::text::commas;
use crate::text::operators::Operator;

pub(super) const OVERFLOW: &str =
    "this may overflow: totals must stay within ±9.2e18";
pub(super) const NEGATIVE_REPEATS: &str =
    "this may repeat a negative number of times. Try max(0, x) as the count.";
const PAST_LIMIT: &str = "past the limit of";

/// Why an expression cannot be rolled, and where in its text.
#[derive(Clone, Debug)]
pub(super) struct CheckError {
    pub offset: usize,
    pub cause: String,
}

impl CheckError {
    pub fn new(offset: usize, cause: impl ToString) -> Self {
        Self { offset, cause: cause.to_string() }
    }

    pub fn is_limit(&self) -> bool {
        // Whole phrases, since a cause may quote a name such as `overflow`.
        self.cause.starts_with("this may overflow")
            || self.cause.contains(PAST_LIMIT)
    }
}

/// For `map_err`: turns a cause into an error at an `offset`.
pub(super) fn at(offset: usize) -> impl Fn(String) -> CheckError {
    move |cause| CheckError { offset, cause }
}

pub(super) fn past_limit(limit: impl ToString, things: &str) -> String {
    format!("this is {PAST_LIMIT} {} {things}", commas(limit))
}

pub(super) fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

pub(super) fn by_zero(operator: Operator) -> &'static str {
    if operator == Operator::Remainder {
        "this may divide by zero. Try max(1, x) after the `%`."
    } else {
        "this may divide by zero. Try max(1, x) below the line."
    }
}
