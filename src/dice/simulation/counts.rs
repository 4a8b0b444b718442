//! The rounds of a run as an observer sees them, and the counts of their
//! totals.

use rustc_hash::FxHashMap;

use crate::dice::limits::TALLY_ROLLS;
use crate::dice::notation::roller::{RollStep, Thrown};
use crate::text::words::{commas, counted};
use crate::text::{Diagnostic, Result};

/// One round: the dice of the first expression, and the total of each.
pub(crate) struct Round<'a> {
    /// Its place in the run, from 1.
    pub number: u64,
    /// The first expression's dice, in the order thrown.
    pub dice: &'a [Thrown],
    /// The first expression's named rolls and branches.
    pub steps: &'a [RollStep],
    /// The total of each expression.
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
    pub(super) counts: FxHashMap<i64, u64>,
    /// The rounds in which it beat each expression; empty if it is alone.
    pub(super) beats: Vec<u64>,
    /// The rounds that a `given` threw away, which are counted nowhere else.
    pub(super) discarded: u64,
}

/// The tallies of a run, one for each expression.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counts {
    /// The rounds that were counted.
    pub rounds: u64,
    /// The counts of each expression.
    pub(super) tallies: Vec<TotalCounts>,
}

impl Counts {
    /// No rounds yet, of so many expressions.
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

    /// Counts the rounds that each expression threw away.
    pub(super) fn add_discarded(&mut self, discarded: &[u64]) {
        for (tally, more) in self.tallies.iter_mut().zip(discarded) {
            tally.discarded += more;
        }
    }

    /// Adds the counts of a block.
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

    /// The counts of totals that were rolled elsewhere.
    pub fn of_totals(totals: impl IntoIterator<Item = i64>) -> Self {
        let mut counts = Self::new(1);
        for total in totals {
            counts.add(&[total], 1);
        }
        counts
    }

    /// Gives each of the `totals` of some `dice` its count in the `tally`.
    /// There are no totals if they cannot be listed.
    pub fn of_tally(dice: &str, totals: &[i64], tally: &[u64]) -> Result<Self> {
        let (Some(low), Some(high)) = (totals.first(), totals.last()) else {
            return Err(Diagnostic::new(format!(
                "the totals of {dice} cannot all be listed. Write the tally \
                 in a file, under the header total,count."
            )));
        };
        if tally.len() != totals.len() {
            return Err(Diagnostic::new(format!(
                "{dice} needs {}, one for each total from {low} to {high}, not \
                 {}. Write 0 for one that never came up.",
                counted(totals.len() as u64, "count"),
                tally.len()
            )));
        }
        let rolls = tally.iter().copied().fold(0, u64::saturating_add);
        if !(1..=TALLY_ROLLS).contains(&rolls) {
            let limit = commas(TALLY_ROLLS);
            let cause = format!("a tally must have from 1 to {limit} rolls.");
            return Err(Diagnostic::new(cause));
        }
        let mut counts = Self::new(1);
        for (&total, &times) in totals.iter().zip(tally) {
            counts.add(&[total], times);
        }
        Ok(counts)
    }
}
