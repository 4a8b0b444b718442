//! The moves from a state, and where one may lead.

use super::state::State;
use crate::dice::notation::exact::weight::Weight;
use crate::dice::notation::exact::weighted::WeightedLists;

/// Where a move leads: to a state, or to an end of the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Next {
    At(State),
    Ended(i64),
    Discarded,
    Rejected,
    /// A limit was passed; the number is an index in `Follower::faults`. If
    /// this is unlikely enough, it is left out as part of a tail.
    Failed(usize),
}

/// The outcomes of a roll, or the options of a choice.
#[derive(Default)]
pub(super) struct Moves<W> {
    /// The values of the site's outputs, for each move in turn.
    pub values: Vec<i64>,
    /// Each a share of `total`. An option has the whole total.
    pub weights: Vec<W>,
    pub total: W,
    /// Where the only move leads, if the roll cannot be made.
    pub failure: Option<Next>,
}

impl<W: Weight> Moves<W> {
    pub fn certain(count: usize, values: Vec<i64>) -> Self {
        let weights = vec![W::one(); count];
        Self { values, weights, total: W::one(), failure: None }
    }

    pub fn of_lists(
        lists: WeightedLists<W>,
        mut write: impl FnMut(&[i64], &mut Vec<i64>),
    ) -> Self {
        let mut moves = Self { total: lists.total, ..Self::default() };
        for (list, weight) in lists.weights {
            write(&list, &mut moves.values);
            moves.weights.push(weight);
        }
        moves
    }
}
