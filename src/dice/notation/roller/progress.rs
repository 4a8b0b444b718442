//! How far a roll had got when its dice ran out. Each part that was under
//! way adds what it still needs, as the error passes through it.

use super::Roller;
use crate::dice::DiceError;
use crate::dice::notation::tree::{Node, Pool};

/// All that decides the rest of a roll, other than the dice to come. Two
/// rolls of an expression with equal progress end alike on the same dice.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    /// The addresses of the parts under way, the innermost first.
    parts: Vec<usize>,
    /// What those have worked out so far.
    values: Vec<i64>,
}

impl Progress {
    /// Adds a part that was under way.
    #[cold]
    pub(super) fn add_part(&mut self, node: &Node) {
        self.parts.push(std::ptr::from_ref(node).addr());
    }

    /// Adds values that a part still needs.
    #[cold]
    pub(super) fn add(&mut self, values: &[i64]) {
        self.values.extend(values);
        self.values.push(values.len() as i64);
    }

    /// Passes on a result. If the dice ran out, it adds these `values`.
    #[inline(always)]
    pub(super) fn holding<T>(
        &mut self,
        values: &[i64],
        result: Result<T, DiceError>,
    ) -> Result<T, DiceError> {
        result.inspect_err(|_| self.add(values))
    }
}

impl Roller {
    /// The progress of the last roll, whose dice ran out.
    pub fn progress(&mut self) -> Progress {
        let mut progress = std::mem::take(&mut self.progress);
        progress.add(&self.stack);
        progress
    }

    /// Adds what matters of the dice that stand in a pool: their sum, unless
    /// some may be dropped or the `members` are needed.
    #[cold]
    pub(super) fn add_standing(&mut self, pool: &Pool, members: bool) {
        let standing = self.standing.iter();
        let value = |&place: &usize| pool.bounded(self.thrown[place].value);
        let mut values = Vec::from_iter(standing.map(value));
        values.sort_unstable();
        match pool.selections.first() {
            None if !members => {
                let scores = values.iter().map(|&value| pool.score(value));
                values = vec![scores.fold(0, i64::saturating_add)];
            }
            // A die that still compounds may yet change places with any.
            Some(first) if first.keeps && !pool.compounds() => {
                values.drain(first.dropped(values.len()));
            }
            _ => {}
        }
        self.progress.add(&values);
    }
}
