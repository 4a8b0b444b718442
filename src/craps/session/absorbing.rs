//! The exact outcome of a session with no limit of rolls: an absorbing
//! chain, solved by taking out one position at a time.

use std::collections::BTreeMap;
use std::mem::take;

use super::engine::{EngineError, Result};
use super::outcome::Outcome;

/// The positions that the chain may have.
pub(super) const POSITIONS: usize = 100_000;
/// The terms that may be worked out: about half a second.
const WORK: usize = 15_000_000;
/// The terms that may be added to the equations: about 100 MB.
const NEW_TERMS: usize = 3_000_000;

/// A position's outcome: its own part, and a share of each that follows.
#[derive(Default)]
pub(super) struct Equation {
    pub own: Outcome,
    /// The chance to go to each position.
    pub moves: BTreeMap<usize, f64>,
    /// The chance to go to none.
    pub ends: f64,
}

impl Equation {
    /// The same with no move to its own position, `index`. Nothing is
    /// subtracted, so no precision is lost. Fails if play never moves on.
    fn without_loop(mut self, index: usize) -> Result<Self> {
        self.moves.remove(&index);
        let moves_on = self.ends + self.moves.values().sum::<f64>();
        if !moves_on.is_normal() {
            return Err(EngineError::TooLarge);
        }
        let mut solved = Self::default();
        solved.add(&self, 1.0 / moves_on, |_| {});
        Ok(solved)
    }

    /// Adds a `share` of another equation, and reports each move that is new.
    fn add(&mut self, other: &Self, share: f64, mut on_new: impl FnMut(usize)) {
        self.own.add(other.own, share);
        self.ends += share * other.ends;
        for (&to, chance) in &other.moves {
            *self.moves.entry(to).or_insert_with(|| {
                on_new(to);
                0.0
            }) += share * chance;
        }
    }
}

/// The outcome of position 0. All the others are taken out in this `order`.
pub(super) fn outcome_of_start(
    mut equations: Vec<Equation>,
    order: &[usize],
) -> Result<Outcome> {
    let mut sources = vec![Vec::new(); equations.len()];
    for (from, equation) in equations.iter().enumerate() {
        for &to in equation.moves.keys() {
            sources[to].push(from);
        }
    }
    let mut work = 0;
    let mut new_terms = 0;
    for &index in order {
        let solved = take(&mut equations[index]).without_loop(index)?;
        for from in take(&mut sources[index]) {
            let equation = &mut equations[from];
            let Some(share) = equation.moves.remove(&index) else { continue };
            equation.add(&solved, share, |to| {
                sources[to].push(from);
                new_terms += 1;
            });
            work += solved.moves.len();
            if work > WORK || new_terms > NEW_TERMS {
                return Err(EngineError::TooLarge);
            }
        }
    }
    Ok(take(&mut equations[0]).without_loop(0)?.own.capped())
}
