//! Every pair of expressions head to head, and the order that this gives.

use std::collections::VecDeque;

use serde::Serialize;

use crate::dice::RollSummary;
use crate::sim::Estimate;

/// A lead smaller than this share of the chance may be a rounding error.
const NOISE: f64 = 1e-9;

/// The chances that the expression at index `first` beats, ties with and loses
/// to the one at index `second`.
#[derive(Clone, Serialize)]
pub(crate) struct HeadToHead {
    pub first: usize,
    pub second: usize,
    pub beats: Estimate,
    pub ties: Estimate,
    pub loses: Estimate,
    /// Whether the two have the same distribution, if that can be decided.
    pub identical: Option<bool>,
}

impl HeadToHead {
    /// The pair, swapped if need be so that the likelier winner is first.
    pub fn favourite_first(&self) -> Self {
        let mut pair = self.clone();
        if pair.loses.exact_or_simulated() > pair.beats.exact_or_simulated() {
            std::mem::swap(&mut pair.first, &mut pair.second);
            std::mem::swap(&mut pair.beats, &mut pair.loses);
        }
        pair
    }

    /// The indexes of the winner and the loser, if the lead is beyond chance.
    pub fn lead(&self) -> Option<(usize, usize)> {
        let pair = self.favourite_first();
        let is_clear = match pair.beats.exact.zip(pair.loses.exact) {
            Some((beats, loses)) => beats - loses > NOISE * beats,
            None => pair.beats.low? > pair.loses.high?,
        };
        is_clear.then_some((pair.first, pair.second))
    }
}

/// Whether all are conditions, which are compared by their chances.
pub(crate) fn are_conditions(summaries: &[RollSummary]) -> bool {
    summaries.iter().all(RollSummary::is_condition)
}

/// Each expression against each one before it.
pub(crate) fn every(summaries: &[RollSummary]) -> Vec<HeadToHead> {
    let mut pairs = Vec::new();
    for (index, later) in summaries.iter().enumerate() {
        let earlier = summaries[..index].iter();
        pairs.extend(earlier.map(|earlier| later.against(earlier)));
    }
    pairs
}

/// The one of `count` expressions that leads all the others, if any does.
pub(crate) fn best(count: usize, pairs: &[HeadToHead]) -> Option<usize> {
    beaten(count, pairs).iter().position(|beaten| beaten.len() == count - 1)
}

/// A non-transitive cycle, in which each expression leads the next and the last
/// leads the first. It has all `count` if they were given in such an order or
/// its reverse, and is otherwise the shortest.
pub(crate) fn cycle(count: usize, pairs: &[HeadToHead]) -> Option<Vec<usize>> {
    let beaten = beaten(count, pairs);
    let is_cycle = |order: &Vec<usize>| {
        (0..count).all(|n| beaten[order[n]].contains(&order[(n + 1) % count]))
    };
    let given = [(0..count).collect(), (0..count).rev().collect()];
    given.into_iter().find(is_cycle).or_else(|| {
        let cycles = (0..count).filter_map(|n| shortest_cycle(&beaten, n));
        cycles.min_by_key(Vec::len)
    })
}

/// For each of `count` expressions, those that it leads.
fn beaten(count: usize, pairs: &[HeadToHead]) -> Vec<Vec<usize>> {
    let mut beaten = vec![Vec::new(); count];
    for (winner, loser) in pairs.iter().filter_map(HeadToHead::lead) {
        beaten[winner].push(loser);
    }
    beaten
}

/// The shortest cycle through `start`, by breadth-first search.
fn shortest_cycle(beaten: &[Vec<usize>], start: usize) -> Option<Vec<usize>> {
    let mut seen = vec![false; beaten.len()];
    let mut paths = VecDeque::from([vec![start]]);
    while let Some(path) = paths.pop_front() {
        for &next in &beaten[*path.last()?] {
            if next == start {
                return Some(path);
            }
            if !std::mem::replace(&mut seen[next], true) {
                paths.push_back([&path[..], &[next]].concat());
            }
        }
    }
    None
}
