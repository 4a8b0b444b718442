//! The visits to the states of a chain that may be infinite, such as one that
//! counts its steps. Only the likely states are explored.

use std::hash::Hash;

use super::{Budget, Explorer, Solver, Successors, Unsolved};

/// A round of exploring aims to lose only this share of what may be lost.
const MARGIN: f64 = 1e-3;
/// The largest exponent by which a round may overshoot that aim.
const MOST_STRETCH: f64 = 4.0;

/// The successors of a state, unless finding them is too much work.
type Stepped<State> = Result<Successors<State>, Unsolved>;

/// The mean visits to each state that was explored.
pub(crate) struct Visited {
    pub visits: Vec<f64>,
    /// The chance of coming to a state that was not explored.
    pub lost: f64,
}

impl<State: Clone + Eq + Hash> Explorer<State> {
    /// The mean visits to each state from state 0. The first `sure` states are
    /// explored however unlikely they are, and the rest until the probability
    /// of reaching an unexplored state is below `most_lost`.
    pub fn visits_as_needed(
        &mut self,
        sure: usize,
        most_lost: f64,
        budget: &mut Budget,
        mut step: impl FnMut(usize, &State) -> Stepped<State>,
    ) -> Result<Visited, Unsolved> {
        // A lower bound on each state's visits, from the moves known so far.
        let mut visits = vec![0.0; self.states().len()];
        visits[0] = 1.0;
        let (mut before, mut stretch) = (1.0, 1.0);
        loop {
            // Unknown moves make visits look rarer than they are, so a floor
            // loses more than it suggests. `stretch` is how many digits of
            // floor the last round needed for each digit that it gained.
            let aim = libm::pow(most_lost * MARGIN / before, stretch);
            let floor = (before * aim).max(f64::MIN_POSITIVE);
            self.explore_above(sure, floor, &mut visits, budget, &mut step)?;
            budget.spend(Budget::TERM * visits.len() as u64)?;
            visits = Solver::new(&self.chain, &|_| 0, budget)?.visits(0)?;
            let unexplored =
                (0..visits.len()).filter(|&s| !self.chain.is_explored(s));
            let lost: f64 = unexplored.map(|state| visits[state]).sum();
            if lost < most_lost {
                return Ok(Visited { visits, lost });
            }
            let gained = libm::log(before / lost).max(f64::MIN_POSITIVE);
            stretch =
                (libm::log(before / floor) / gained).clamp(1.0, MOST_STRETCH);
            before = lost;
        }
    }

    /// Explores the first `sure` states, and all with `visits` above `floor`.
    fn explore_above(
        &mut self,
        sure: usize,
        floor: f64,
        visits: &mut Vec<f64>,
        budget: &mut Budget,
        mut step: impl FnMut(usize, &State) -> Stepped<State>,
    ) -> Result<(), Unsolved> {
        let mut state = 0;
        while state < self.states().len() {
            let is_worth_it = state < sure || visits[state] > floor;
            if is_worth_it && !self.chain.is_explored(state) {
                self.expand(state, budget, &mut step)?;
                visits.resize(self.states().len(), 0.0);
                for &(to, chance) in self.chain.moves(state) {
                    visits[to as usize] += visits[state] * chance;
                }
            }
            state += 1;
        }
        Ok(())
    }
}
