//! Shares one budget of work and memory among expressions side by side.

use super::budget::Budget;
use super::distribution::Distribution;
use super::pool::Solved;
use super::solver::Solver;
use super::weight::Weight;
use super::{ExactOdds, TooLarge};
use crate::dice::limits::{EXACT_TOTALS, FRACTION_TOTALS};
use crate::dice::notation::Expression;

/// There is always room for an expression with no more totals than this.
const FEW_TOTALS: u64 = 50_000;

/// What is left for the expressions still to be solved.
pub(super) struct Job {
    fractions: Budget,
    floats: Budget,
    /// The totals whose chances may still be held.
    room: u64,
    /// Whether all the expressions' fractions can be held at once.
    fractions_fit: bool,
}

impl Job {
    /// The whole budget, for these expressions.
    pub fn new(expressions: &[Expression]) -> Self {
        let totals: u64 = expressions.iter().map(|e| e.values.count()).sum();
        Self {
            fractions: Budget::for_fractions(),
            floats: Budget::for_floats(),
            room: EXACT_TOTALS,
            fractions_fit: totals <= FRACTION_TOTALS,
        }
    }

    /// The odds of the next expression, in fractions if they are in reach.
    pub fn solve(
        &mut self,
        expression: &Expression,
    ) -> Result<ExactOdds, TooLarge> {
        let totals = expression.values.count();
        let is_small = totals <= FEW_TOTALS;
        if !is_small && totals > self.room {
            return Err(TooLarge::Memory);
        }
        let fits = is_small || self.fractions_fit;
        let ways = if fits && !expression.explodes() {
            attempt(expression, &mut self.fractions).ok()
        } else {
            None
        };
        let chances = match &ways {
            Some(ways) => Distribution::chances(ways),
            None => attempt(expression, &mut self.floats)?,
        };
        self.room = self.room.saturating_sub(chances.weights.len() as u64);
        Ok(ExactOdds {
            chances: chances.ranked().into(),
            ways: ways.map(|ways| ways.ranked().into()),
        })
    }
}

/// An expression's distribution. Too many faces are refused before any work.
fn attempt<W: Weight>(
    expression: &Expression,

    budget: &mut Budget,
) -> Solved<W> {
    let pools = expression.tree.pools();
    budget.top_up();
    budget.list_faces(pools.iter().map(|p| u64::from(p.die.sides())).sum())?;
    Solver::default().solve(&expression.tree, budget)
}
