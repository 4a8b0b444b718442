//! A walk's landings, gathered in batches, beside the exact figures.
//!
//! One landing depends on the last, and laps differ in length, so intervals
//! come from how much whole batches of laps vary.

use serde::Serialize;

use super::LongRun;
use crate::monopoly::{Landings, RuleSet, Square};
use crate::sim::{Estimate, Ratio};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Batches {
    rolls_per_lap: Ratio,
    in_jail: Ratio,
    per_roll: Vec<Ratio>,
    per_lap: Vec<Ratio>,
}

impl Batches {
    pub(super) fn new(rules: &RuleSet) -> Self {
        let zeros = vec![Ratio::default(); rules.squares.len()];
        Self {
            rolls_per_lap: Ratio::default(),
            in_jail: Ratio::default(),
            per_roll: zeros.clone(),
            per_lap: zeros,
        }
    }

    pub(super) fn add(&mut self, batch: &Landings) {
        self.rolls_per_lap.add(batch.rolls, batch.laps);
        self.in_jail.add(batch.in_jail, batch.rolls);
        for (ratio, &count) in self.per_roll.iter_mut().zip(&batch.counts) {
            ratio.add(count, batch.rolls);
        }
        for (ratio, &laps) in
            self.per_lap.iter_mut().zip(&batch.laps_with_landing)
        {
            ratio.add(laps, batch.laps);
        }
    }

    pub fn laps(&self) -> u64 {
        self.rolls_per_lap.whole()
    }

    pub fn rolls(&self) -> u64 {
        self.rolls_per_lap.part()
    }
}

/// A square's number, name and group.
#[derive(Clone, Debug, Serialize)]
pub struct SquareLabel {
    /// The square's number, from Go as 0.
    pub square: usize,
    /// The name in the chosen edition.
    pub name: String,
    /// The name of its group, if it is a property.
    pub group: Option<String>,
}

impl SquareLabel {
    pub(crate) fn of(rules: &RuleSet, square: Square) -> Self {
        let group = rules.group_of(square).map(|group| group.name.clone());
        Self { square: square.0, name: rules.name_of(square).to_owned(), group }
    }
}

/// One square's figures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Visits {
    /// The square.
    #[serde(flatten)]
    pub label: SquareLabel,
    /// The landings there, if any laps were walked.
    pub count: Option<u64>,
    /// The share of rolls that land there.
    pub per_roll: Estimate,
    /// The share of laps with a landing there.
    pub per_lap: Estimate,
}

/// Where a token landed, beside where it lands in the long run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WalkAnswer {
    /// The laps that were walked, if any.
    pub laps: Option<u64>,
    /// The rolls that those laps took.
    pub rolls: Option<u64>,
    /// The mean rolls in a lap.
    pub rolls_per_lap: Estimate,
    /// The share of rolls that end in Jail, and not Just Visiting.
    pub in_jail: Estimate,
    /// Each square's figures.
    pub squares: Vec<Visits>,
}

impl WalkAnswer {
    /// Pairs the simulated figures, if any, with the exact ones.
    pub(crate) fn new(
        rules: &RuleSet,
        long_run: &LongRun,
        walk: Option<&Batches>,
    ) -> Self {
        let share = |ratio: Option<&Ratio>, exact: f64| {
            Estimate::new(ratio.map(Ratio::share), Some(exact))
        };
        let visits = |square: usize| {
            let per_roll = walk.map(|walk| &walk.per_roll[square]);
            let per_lap = walk.map(|walk| &walk.per_lap[square]);
            Visits {
                label: SquareLabel::of(rules, Square(square)),
                count: per_roll.map(Ratio::part),
                per_roll: share(per_roll, long_run.per_roll[square]),
                per_lap: share(per_lap, long_run.per_lap[square]),
            }
        };
        let rate = walk.map(|walk| walk.rolls_per_lap.rate());
        Self {
            laps: walk.map(Batches::laps),
            rolls: walk.map(Batches::rolls),
            rolls_per_lap: Estimate::new(rate, Some(long_run.rolls_per_lap)),
            in_jail: share(walk.map(|walk| &walk.in_jail), long_run.in_jail),
            squares: (0..rules.squares.len()).map(visits).collect(),
        }
    }
}
