//! What one roll costs, the limits on it, and the refusal of one that passes
//! a limit.

use crate::dice::limits;
use crate::text::words::commas;

/// Why an expression cannot be rolled, and where.
#[derive(Clone, Debug)]
pub(in crate::dice::notation) struct CheckError {
    pub place: usize,
    pub cause: String,
}

impl CheckError {
    /// Whether it is only that a roll is too large.
    pub fn is_limit(&self) -> bool {
        self.cause.contains("overflow") || self.cause.contains(PAST_LIMIT)
    }
}

const PAST_LIMIT: &str = "past the limit of";

/// Puts a cause at a place.
pub(super) fn at(place: usize) -> impl Fn(String) -> CheckError {
    move |cause| CheckError { place, cause }
}

/// The cause of a refusal at a limit.
pub(in crate::dice::notation) fn past_limit(
    limit: impl ToString,
    of: &str,
) -> String {
    format!("this is {PAST_LIMIT} {} {of}", commas(limit))
}

/// Refuses for a `cause` unless `holds`.
pub(super) fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

/// The cost of rolling a part, down its dearest branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// Before rerolls, explosions and further tries.
    pub dice: i64,
    /// The dice thrown on average.
    pub throws: f64,
    /// The parts worked out and the members looked at, on average.
    pub steps: f64,
}

impl Cost {
    /// The cost of whichever is dearer.
    pub fn max(self, other: Self) -> Self {
        Self {
            dice: self.dice.max(other.dice),
            throws: self.throws.max(other.throws),
            steps: self.steps.max(other.steps),
        }
    }

    /// The cost of so many tries on average.
    pub fn tried(self, tries: f64) -> Self {
        Self { throws: self.throws * tries, steps: self.steps * tries, ..self }
    }

    /// The cost of so many rolls.
    pub fn repeated(self, times: i64) -> Self {
        let dice = self.dice.saturating_mul(times);
        Self { dice, ..self.tried(times as f64) }
    }

    /// Adds `more`, unless that passes a limit.
    pub fn add(&mut self, more: Self) -> Result<(), String> {
        self.dice = self.dice.saturating_add(more.dice);
        self.throws += more.throws;
        self.steps += more.steps;
        if self.dice > limits::DICE {
            Err(past_limit(limits::DICE, "dice in a roll"))
        } else if self.throws > limits::THROWS {
            Err(past_limit(limits::THROWS, "dice thrown in an average roll"))
        } else if self.steps > limits::STEPS {
            Err(past_limit(limits::STEPS, "steps in an average roll"))
        } else {
            Ok(())
        }
    }
}
