//! What one roll of a term costs the roller, and the limits on that. The work
//! of solving is counted apart, by `OddsBudget`.

use super::totals::PoolBounds;
use crate::dice::limits;
use crate::dice::notation::error::past_limit;

/// The cost of rolling a part, down its most costly branch.
#[derive(Clone, Copy, Default)]
pub(super) struct RollCost {
    /// Before rerolls, explosions and further tries.
    pub dice: i64,
    pub throws: f64,
    /// The parts worked out and the members looked at, on average.
    pub steps: f64,
}

impl RollCost {
    pub fn of_reading(pool: &PoolBounds, times: usize) -> Self {
        let steps = times as f64 * pool.count.values.high() as f64;
        Self { steps, ..Self::default() }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            dice: self.dice.max(other.dice),
            throws: self.throws.max(other.throws),
            steps: self.steps.max(other.steps),
        }
    }

    pub fn tried(self, tries: f64) -> Self {
        Self { throws: self.throws * tries, steps: self.steps * tries, ..self }
    }

    pub fn repeated(self, times: i64) -> Self {
        let dice = self.dice.saturating_mul(times);
        Self { dice, ..self.tried(times as f64) }
    }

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
