//! Markov chains: numbering their states and solving them.

use std::collections::BTreeMap;
use std::hash::Hash;

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

/// Gives each distinct state a number, in the order they are met.
#[derive(Clone, Debug)]
pub(crate) struct Numbering<State> {
    states: Vec<State>,
    numbers: FxHashMap<State, usize>,
}

impl<State: Clone + Eq + Hash> Numbering<State> {
    /// Numbers the first states from 0.
    pub fn of(first: impl IntoIterator<Item = State>) -> Self {
        let mut numbering =
            Self { states: Vec::new(), numbers: FxHashMap::default() };
        for state in first {
            numbering.number(state);
        }
        numbering
    }

    /// The state's number, a new one if need be.
    pub fn number(&mut self, state: State) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    /// Whether the state has a number.
    pub fn has(&self, state: &State) -> bool {
        self.numbers.contains_key(state)
    }

    /// The states met so far, by number.
    pub fn states(&self) -> &[State] {
        &self.states
    }
}

/// For each state, the states that can follow and their chances.
pub(crate) type Steps = [Vec<(usize, f64)>];

/// Marks the states from which one of `targets` can be reached.
pub(crate) fn leading_to(steps: &Steps, mut targets: Vec<usize>) -> Vec<bool> {
    let mut sources = vec![Vec::new(); steps.len()];
    for (from, row) in steps.iter().enumerate() {
        for &(to, _) in row {
            sources[to].push(from);
        }
    }
    let mut leads = vec![false; steps.len()];
    while let Some(state) = targets.pop() {
        if !leads[state] {
            leads[state] = true;
            targets.extend(&sources[state]);
        }
    }
    leads
}

/// The long-run share of steps spent in each state, or `None` if that
/// depends on luck at the start.
///
/// This is Grassmann, Taksar and Heyman's elimination, which never subtracts.
pub(crate) fn stationary(steps: &Steps) -> Option<Vec<f64>> {
    let size = steps.len();
    let mut matrix = vec![vec![0.0; size]; size];
    for (row, steps) in matrix.iter_mut().zip(steps) {
        for &(to, chance) in steps {
            row[to] += chance;
        }
    }
    // The first state with no way down is the lowest that recurs.
    let root = (1..size).rfind(|&last| !eliminate(&mut matrix, last));
    let root = root.unwrap_or(0);
    if leading_to(steps, vec![root]).contains(&false) {
        return None;
    }
    let mut shares = vec![0.0; size];
    shares[root] = 1.0;
    for to in root + 1..size {
        shares[to] = (root..to).map(|i| shares[i] * matrix[i][to]).sum();
    }
    let total: f64 = shares.iter().sum();
    total.is_finite().then(|| shares.iter().map(|s| s / total).collect())
}

/// Reroutes all steps into `last` to the lower states that it leads on to.
/// Returns false if it leads to none.
fn eliminate(matrix: &mut [Vec<f64>], last: usize) -> bool {
    let (lower, rest) = matrix.split_at_mut(last);
    let exits = &rest[0][..last];
    let leaving: f64 = exits.iter().sum();
    if leaving == 0.0 {
        return false;
    }
    for row in lower.iter_mut().filter(|row| row[last] != 0.0) {
        row[last] /= leaving;
        let through = row[last];
        for (chance, exit) in row.iter_mut().zip(exits) {
            *chance += through * exit;
        }
    }
    true
}

/// The inverse of a matrix that needs no pivoting, as holds for the identity
/// less an absorbing chain, and for any block of that one's inverse.
pub(crate) fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut lead = std::mem::take(&mut matrix[pivot]);
        let scale = std::mem::replace(&mut lead[pivot], 1.0);
        for entry in &mut lead {
            *entry /= scale;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let times = std::mem::take(&mut row[pivot]);
            if times != 0.0 {
                for (entry, pivot_entry) in row.iter_mut().zip(&lead) {
                    *entry -= times * pivot_entry;
                }
            }
        }
        matrix[pivot] = lead;
    }
    matrix
}

/// A state's value: a reward now, plus shares of other states' value.
#[derive(Clone, Debug, Default)]
pub(crate) struct ValueEquation {
    pub reward: RBig,
    pub onward: BTreeMap<usize, RBig>,
}

/// The exact value of state 0, in a chain that is sure to end.
///
/// States are solved deepest first, which keeps the equations short when the
/// chain's loops are small.
pub(crate) fn value_of_start(mut states: Vec<ValueEquation>) -> RBig {
    let mut solved = vec![false; states.len()];
    for state in deepest_first(&states) {
        let mut own = std::mem::take(&mut states[state]);
        while let Some(&next) = own.onward.keys().find(|&&next| solved[next]) {
            let share = own.onward.remove(&next).unwrap_or_default();
            own.reward += &share * &states[next].reward;
            for (&to, chance) in &states[next].onward {
                *own.onward.entry(to).or_default() += &share * chance;
            }
        }
        let leaving = RBig::ONE - own.onward.remove(&state).unwrap_or_default();
        own.reward /= &leaving;
        for chance in own.onward.values_mut() {
            *chance /= &leaving;
        }
        states[state] = own;
        solved[state] = true;
    }
    states.swap_remove(0).reward
}

/// The states in the order that a depth-first search from 0 leaves them.
fn deepest_first(states: &[ValueEquation]) -> Vec<usize> {
    let mut met = vec![false; states.len()];
    met[0] = true;
    let mut path = vec![0];
    let mut order = Vec::new();
    while let Some(&state) = path.last() {
        match states[state].onward.keys().find(|&&next| !met[next]) {
            Some(&next) => {
                met[next] = true;
                path.push(next);
            }
            None => {
                path.pop();
                order.push(state);
            }
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_that_never_recurs_gets_no_share() {
        let steps =
            [vec![(1, 1.0)], vec![(1, 0.75), (2, 0.25)], vec![(1, 1.0)]];
        assert_eq!(stationary(&steps).unwrap(), [0.0, 0.8, 0.2]);
    }

    #[test]
    fn a_chain_that_splits_has_no_one_long_run() {
        let steps = [vec![(1, 0.5), (2, 0.5)], vec![(1, 1.0)], vec![(2, 1.0)]];
        assert_eq!(stationary(&steps), None);
    }
}
