//! Where a chain ends when it may have endlessly many states, as one that
//! counts its steps has. Only the likely states are explored.

use std::hash::Hash;

use super::budget::{Budget, Unsolved};
use super::graph::{Explorer, Successors};
use super::solver::Solver;

/// A state is explored unless its chance seems below this share of what may be
/// lost.
const UNLIKELY: f64 = 1e-6;

/// What follows a state, unless that is too much work to find.
type Stepped<State> = Result<Successors<State>, Unsolved>;

/// The mean visits to each state from the first.
pub(crate) struct Visited {
    pub visits: Vec<f64>,
    /// The chance of coming to a state that was not explored.
    pub lost: f64,
}

impl<State: Clone + Eq + Hash> Explorer<State> {
    /// The visits from the first state. The first `sure` states are explored
    /// however unlikely they are, and the rest until the chance that is lost
    /// is below `most_lost`.
    /// The `step` is given each state's number too.
    pub fn visits_as_needed(
        &mut self,
        sure: usize,
        most_lost: f64,
        budget: &mut Budget,
        mut step: impl FnMut(usize, &State) -> Stepped<State>,
    ) -> Result<Visited, Unsolved> {
        // By state: its visits so far as they are known, which is no more.
        let mut visits = vec![0.0; self.states().len()];
        visits[0] = 1.0;
        loop {
            let mut state = 0;
            while state < self.states().len() {
                let is_worth_it =
                    state < sure || visits[state] > most_lost * UNLIKELY;
                if is_worth_it && !self.chain.is_explored(state) {
                    self.expand(state, budget, &mut step)?;
                    visits.resize(self.states().len(), 0.0);
                    for &(to, chance) in self.chain.moves(state) {
                        visits[to as usize] += visits[state] * chance;
                    }
                }
                state += 1;
            }
            if !self.chain.stuck().is_empty() {
                return Err(Unsolved::Endless);
            }
            budget.spend(Budget::TERM * visits.len() as u64)?;
            visits = Solver::new(&self.chain, &|_| 0, budget)?.visits(0)?;
            let unexplored =
                (0..visits.len()).filter(|&s| !self.chain.is_explored(s));
            let lost = unexplored.map(|state| visits[state]).sum();
            if lost < most_lost {
                return Ok(Visited { visits, lost });
            }
        }
    }
}
