//! The chance that a roll is not 0, which tells whether an `until` ends.

use super::TooLarge;
use super::budget::Budget;
use super::solver::Solver;
use crate::dice::notation::tree::Node;

/// Finds such chances, all within one budget.
pub(in crate::dice::notation) struct Successes(Budget);

impl Default for Successes {
    fn default() -> Self {
        Self(Budget::for_floats())
    }
}

impl Successes {
    /// The chance that a `roll` with no name from outside is not 0.
    pub fn chance(&mut self, roll: &Node) -> Result<f64, TooLarge> {
        let budget = &mut self.0;
        for pool in roll.pools() {
            budget.list_faces(pool.die.sides().into())?;
        }
        let odds = Solver::<f64>::default().solve(roll, budget)?;
        let successes = odds.weights.iter().filter(|(total, _)| *total != 0);
        let chance: f64 = successes.map(|(_, chance)| chance).sum();
        Ok((chance / odds.total).min(1.0))
    }
}
