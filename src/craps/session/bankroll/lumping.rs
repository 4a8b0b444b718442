//! Lumps together the states of a strategy that play alike, as a come bet on
//! the 4 and one on the 10 do, so that the solver has fewer to follow.

use crate::craps::session::exact::long_run::{FundedState, add_move};
use crate::sim::chain::Numbering;

/// Chances are compared in so many parts of 1. That is finer than any table's
/// dice can tell apart, and coarser than rounding.
const PARTS: f64 = (1_u64 << 40) as f64;

/// One state for each class of `states` that need the same money now and
/// after any gains. The first state stays first.
pub(super) fn lumped(states: &[FundedState]) -> Vec<FundedState> {
    // Partition refinement: start with one class, and split until none splits.
    let mut classes = vec![0; states.len()];
    loop {
        let refined = refined(states, &classes);
        if refined == classes {
            break;
        }
        classes = refined;
    }
    let mut lumped = Vec::new();
    for (state, &class) in states.iter().zip(&classes) {
        if class == lumped.len() {
            lumped.push(between_classes(state, &classes));
        }
    }
    lumped
}

/// The `classes`, split wherever their states differ in the need or in the
/// classes that they lead to. They are numbered in the order of the states.
fn refined(states: &[FundedState], classes: &[usize]) -> Vec<usize> {
    let mut numbering = Numbering::default();
    let class = |(state, &class): (&FundedState, &usize)| {
        let mut key = vec![class as i64, state.need];
        for (to, gain, chance) in between_classes(state, classes).moves {
            key.extend([to as i64, gain, (chance * PARTS).round() as i64]);
        }
        numbering.number(key)
    };
    states.iter().zip(classes).map(class).collect()
}

/// A `state` whose moves lead to `classes`, in order and each one once.
fn between_classes(state: &FundedState, classes: &[usize]) -> FundedState {
    let mut moves = Vec::new();
    for &(to, gain, chance) in &state.moves {
        add_move(&mut moves, classes[to], gain, chance);
    }
    moves.sort_by_key(|&(to, gain, _)| (to, gain));
    FundedState { need: state.need, moves }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_are_lumped_only_if_all_that_follows_them_is_alike() {
        let state =
            |need, moves: &[_]| FundedState { need, moves: moves.to_vec() };
        // 1 and 2 are alike. 3 looks so, but leads to a greater need.
        let states = [
            state(5, &[(1, 0, 0.25), (2, 0, 0.25), (3, 0, 0.5)]),
            state(5, &[(0, 5, 0.5), (2, -5, 0.5)]),
            state(5, &[(1, -5, 0.5), (0, 5, 0.5)]),
            state(5, &[(0, 5, 0.5), (4, -5, 0.5)]),
            state(9, &[(0, 0, 1.0)]),
        ];
        let lumped = lumped(&states);
        assert!(lumped.iter().map(|state| state.need).eq([5, 5, 5, 9]));
        assert_eq!(lumped[0].moves, [(1, 0, 0.5), (2, 0, 0.5)]);
        assert_eq!(lumped[1].moves, [(0, 5, 0.5), (1, -5, 0.5)]);
    }
}
