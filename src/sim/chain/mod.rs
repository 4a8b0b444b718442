//! Markov chains, in floats or fractions: the one solver under every exact
//! answer that is a chain.
//!
//! An `Explorer` finds the states from a step. Its `Chain` can be moved
//! forward, or given to a `Solver`, which finds each state's value, the visits
//! to each, and the long run. All of it draws on one `Budget` of work.

mod budget;
mod graph;
mod solver;
#[cfg(test)]
mod tests;
mod unbounded;

pub(crate) use budget::{Budget, Unsolved};
pub(crate) use graph::{
    Chain, Chance, Explorer, NEGLIGIBLE, Numbering, Successors,
};
pub(crate) use solver::Solver;
pub(crate) use unbounded::Visited;
