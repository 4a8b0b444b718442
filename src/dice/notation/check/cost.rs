//! What one roll costs, and the limits on it.

use super::{Checked, Checker, past_limit, require};
use crate::dice::limits;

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
}

impl Checker {
    /// Adds to the cost of the roll.
    pub(super) fn spend(&mut self, more: Cost) -> Result<(), String> {
        let cost = &mut self.cost;
        cost.dice = cost.dice.saturating_add(more.dice);
        cost.throws += more.throws;
        cost.steps += more.steps;
        require(cost.dice <= limits::DICE, || {
            past_limit(limits::DICE, "dice in a roll")
        })?;
        require(cost.throws <= limits::THROWS, || {
            past_limit(limits::THROWS, "dice thrown in an average roll")
        })?;
        require(cost.steps <= limits::STEPS, || {
            past_limit(limits::STEPS, "steps in an average roll")
        })
    }

    /// Checks a part, and gives its cost without spending it.
    pub(super) fn apart<T>(
        &mut self,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(T, Cost)> {
        let before = std::mem::take(&mut self.cost);
        let found = check(self)?;
        Ok((found, std::mem::replace(&mut self.cost, before)))
    }
}
