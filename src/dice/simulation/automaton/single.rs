//! A table with an edge for each face of the next die.

use super::LaneRow;
use crate::dice::DiceSource;
use crate::dice::seeded::NEVER_FAIL;
use crate::dice::simulation::handful::HandfulDice;

/// Expressions, as states between one die and the next.
pub(crate) struct DieTable {
    /// A state is an index into this. First come the states that end a round:
    /// `UNKNOWN`, and one for each of the `totals`. The start follows. From
    /// there on, a state's cell holds the sides of its die, and the next cells
    /// hold the state to which each face leads.
    pub(super) cells: Vec<u32>,
    pub(super) totals: Vec<Vec<i64>>,
}

impl DieTable {
    /// Plays so many `rounds` of each block from `first` on. Gives how many
    /// finished in each end state.
    pub(super) fn play(
        &self,
        seed: u64,
        first: u64,
        rounds: LaneRow,
    ) -> Vec<u64> {
        let start = 1 + self.totals.len();
        let mut finished = vec![0; start];
        for (block, rounds) in (first..).zip(rounds) {
            let mut dice = HandfulDice::stream(seed, block);
            for _ in 0..rounds {
                let mut at = start;
                while at >= start {
                    let face = dice.roll(self.cells[at]).expect(NEVER_FAIL);
                    at = self.cells[at + face as usize] as usize;
                }
                finished[at] += 1;
                dice.end_round();
            }
        }
        finished
    }
}
