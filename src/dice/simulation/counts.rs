//! The rounds of a run as an observer sees them, and the counts of their
//! totals.

use rustc_hash::FxHashMap;

use crate::dice::notation::roller::{RollStep, Thrown};

/// One round: the dice of the first expression, and the total of each.
pub(crate) struct Round<'a> {
    /// The round's number in the run, from 1.
    pub number: u64,
    /// The first expression's dice, in the order thrown.
    pub dice: &'a [Thrown],
    /// The first expression's named rolls and branches.
    pub steps: &'a [RollStep],
    pub totals: &'a [i64],
}

/// A callback that is shown every round. An error from it ends the run.
pub(crate) type RollObserver<'a, E> =
    &'a mut dyn FnMut(&Round) -> Result<(), E>;

/// How often one expression made each total, and how it did against the
/// others.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TotalCounts {
    /// The rounds that made each total.
    pub counts: FxHashMap<i64, u64>,
    /// The rounds in which it beat each expression; empty if there is only one.
    pub beats: Vec<u64>,
    /// The rounds that a `given` threw away, which are counted nowhere else.
    pub discarded: u64,
}

/// The counts of a run, with a tally for each expression.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counts {
    pub rounds: u64,
    pub tallies: Vec<TotalCounts>,
}

impl Counts {
    pub fn new(expressions: usize) -> Self {
        let beats = vec![0; if expressions > 1 { expressions } else { 0 }];
        let tally = TotalCounts { beats, ..TotalCounts::default() };
        Self { rounds: 0, tallies: vec![tally; expressions] }
    }

    /// Counts `times` rounds that made these totals.
    pub fn add(&mut self, totals: &[i64], times: u64) {
        self.rounds += times;
        for (tally, &total) in self.tallies.iter_mut().zip(totals) {
            if times > 0 {
                *tally.counts.entry(total).or_default() += times;
            }
            for (beats, &other) in tally.beats.iter_mut().zip(totals) {
                *beats += if total > other { times } else { 0 };
            }
        }
    }

    /// Counts one round, and gives it its number.
    #[inline]
    pub fn add_round<'a>(
        &mut self,
        dice: &'a [Thrown],
        steps: &'a [RollStep],
        totals: &'a [i64],
    ) -> Round<'a> {
        self.add(totals, 1);
        Round { number: self.rounds, dice, steps, totals }
    }

    pub fn merge(&mut self, block: Self) {
        self.rounds += block.rounds;
        for (tally, more) in self.tallies.iter_mut().zip(block.tallies) {
            tally.discarded += more.discarded;
            for (total, count) in more.counts {
                *tally.counts.entry(total).or_default() += count;
            }
            for (beats, more) in tally.beats.iter_mut().zip(more.beats) {
                *beats += more;
            }
        }
    }
}
