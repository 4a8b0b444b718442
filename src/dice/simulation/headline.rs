//! The one figure that a report of dice leads with, and the experiments on it.

use std::sync::OnceLock;

use super::simulate::{count_fast, count_reference};
use super::{Counts, Round};
use crate::dice::{Expression, ProgramFault, RollSummary};
use crate::sim::experiment::{Experiment, Milestones};
use crate::sim::{Estimate, Moments, Simulation};

/// Fewer rounds than this are quicker one by one than as a whole block.
const SHORT_RUN: u64 = 20_000;
/// The most rounds and dice that a running estimate follows one by one.
const OPENING_ROUNDS: u64 = 1 << 22;
const OPENING_THROWS: u64 = 1 << 24;

/// The figure that a report leads with. A condition's is `AtLeast(1)`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Headline {
    Mean,
    AtLeast(i64),
    AtMost(i64),
}

impl Headline {
    pub fn of(self, summary: &RollSummary) -> Estimate {
        match self {
            Self::Mean => summary.mean(),
            Self::AtLeast(value) => summary.at_least(value),
            Self::AtMost(value) => summary.at_most(value),
        }
    }

    /// What one total adds to the figure, which is the mean of these.
    fn score(self, total: i64) -> i64 {
        match self {
            Self::Mean => total,
            Self::AtMost(value) => i64::from(total <= value),
            Self::AtLeast(value) => i64::from(total >= value),
        }
    }

    /// The figure of the first expression in some counts.
    fn of_counts(self, counts: &Counts) -> f64 {
        let totals = counts.tallies[0].counts.iter();
        let weighted = |(&total, &count): (&i64, &u64)| {
            i128::from(self.score(total)) * i128::from(count)
        };
        let sum = totals.map(weighted).sum::<i128>() as f64;
        sum / counts.rounds as f64
    }
}

/// Repeats a run, or follows it, for the headline of its first expression.
pub(crate) struct RollExperiment<'a> {
    /// All of them are rolled, since each takes its share of a seed's dice.
    expressions: Vec<Expression>,
    first: &'a RollSummary,
    headline: Headline,
    rounds: u64,
    /// Why a run could not be finished. No further run is begun after that.
    fault: OnceLock<ProgramFault>,
}

impl<'a> RollExperiment<'a> {
    /// Follows a `headline` in runs of so many `rounds`, like the one that gave
    /// the `summaries`.
    pub fn new(
        summaries: &'a [RollSummary],
        headline: Headline,
        rounds: u64,
    ) -> Self {
        let expressions =
            summaries.iter().map(|s| s.expression.clone()).collect();
        let first = &summaries[0];
        Self { expressions, first, headline, rounds, fault: OnceLock::new() }
    }

    /// Fails if any of the runs did, in which case the figures mean nothing.
    pub fn finish(self) -> Result<(), ProgramFault> {
        self.fault.into_inner().map_or(Ok(()), Err)
    }

    /// Makes a `run`, unless an earlier one has failed, and keeps any fault.
    fn attempt<T>(
        &self,
        run: impl FnOnce() -> Result<T, ProgramFault>,
    ) -> Option<T> {
        if self.fault.get().is_some() {
            return None;
        }
        run().map_err(|fault| self.fault.set(fault)).ok()
    }
}

impl Experiment for RollExperiment<'_> {
    fn estimate(&self, simulation: &Simulation) -> Estimate {
        let Self { expressions, first, .. } = self;
        let run = simulation.run(self.rounds);
        let counts = self.attempt(|| {
            if self.rounds < SHORT_RUN {
                count_reference(expressions, &run, &mut |_| Ok(()))
            } else {
                count_fast(expressions, &run, simulation.vectors, None)
            }
        });
        let Some(counts) = counts else { return self.headline.of(first) };
        let expression = first.expression.clone();
        let again =
            RollSummary::new(expression, first.odds.clone(), 0, Some(&counts));
        self.headline.of(&again)
    }

    fn running(&self, simulation: &Simulation) -> Milestones {
        let expressions = &self.expressions;
        let throws: u64 = expressions.iter().map(|e| e.throws + 1).sum();
        let rounds = OPENING_ROUNDS.min(OPENING_THROWS / throws).max(1);
        // The chart's axis is logarithmic, so its start needs single rounds.
        let mut opening = Milestones::default();
        let mut sum = 0.0;
        let run = simulation.run(self.rounds.min(rounds));
        self.attempt(|| {
            count_reference(expressions, &run, &mut |round: &Round| {
                sum += self.headline.score(round.totals[0]) as f64;
                opening.record(round.number, || sum / round.number as f64);
                Ok(())
            })
        });
        let mut later = Milestones::default();
        let run = simulation.run(self.rounds);
        let figure = |counts: &Counts| self.headline.of_counts(counts);
        let record = &mut |so_far: &Counts| {
            later.record(so_far.rounds, || figure(so_far))
        };
        let counts = self.attempt(|| {
            count_fast(expressions, &run, simulation.vectors, Some(record))
        });
        let Some(counts) = counts else { return opening };
        opening.continued(later, (counts.rounds, figure(&counts)))
    }

    fn deviation(&self) -> Option<f64> {
        let odds = self.first.odds.as_ref().ok()?;
        if self.headline == Headline::Mean && !odds.has_deviation() {
            return None;
        }
        let chances = odds.chances().iter();
        let scores = chances.map(|&(total, chance)| {
            (self.headline.score(total) as f64, chance)
        });
        Some(Moments::of(scores).deviation())
    }
}
