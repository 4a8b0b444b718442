//! The one figure that a report of dice leads with, and the experiments on it.

use std::sync::OnceLock;

use super::counts::{Counts, Round};
use super::simulate::{count_fast, count_fast_by_block, count_reference};
use super::summary::RollSummary;
use crate::dice::ProgramFault;
use crate::dice::notation::Expression;
use crate::sim::experiment::{Experiment, Milestones};
use crate::sim::{Estimate, Moments, Simulation};

/// Fewer rounds than this are quicker one by one than as a whole block.
const FEW_ROUNDS: u64 = 20_000;
/// The rounds that are followed one by one, at most.
const OPENING_ROUNDS: u64 = 1 << 22;
/// The dice that are thrown for those, at most.
const OPENING_THROWS: u64 = 1 << 24;

/// What a report of an expression leads with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Headline {
    /// The mean total.
    Mean,
    /// The chance of this total or more.
    AtLeast(i64),
    /// The chance of this total or less.
    AtMost(i64),
    /// The chance that a condition holds.
    Holds,
}

impl Headline {
    /// The figure, for one expression.
    pub fn of(self, summary: &RollSummary) -> Estimate {
        match self {
            Self::Mean => summary.mean(),
            Self::AtLeast(value) => summary.at_least(value),
            Self::AtMost(value) => summary.at_most(value),
            Self::Holds => summary.at_least(1),
        }
    }

    /// What one total adds to the figure, which is the mean of these.
    fn score(self, total: i64) -> i64 {
        match self {
            Self::Mean | Self::Holds => total,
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

/// The headline of the first expression, in runs like one already made.
pub(crate) struct RollExperiment<'a> {
    /// The expressions, as that run found them.
    summaries: &'a [RollSummary],
    /// The figure to follow.
    headline: Headline,
    /// The rounds in each run.
    rounds: u64,
    /// Why a run could not be finished. None is begun after that.
    fault: OnceLock<ProgramFault>,
}

impl<'a> RollExperiment<'a> {
    /// Follows a `headline` in runs like the one that gave the `summaries`.
    pub fn new(summaries: &'a [RollSummary], headline: Headline) -> Self {
        let rounds = summaries[0].rounds().unwrap_or_default();
        Self { summaries, headline, rounds, fault: OnceLock::new() }
    }

    /// Fails if any of its runs did, in which case its figures mean nothing.
    pub fn finish(self) -> Result<(), ProgramFault> {
        self.fault.into_inner().map_or(Ok(()), Err)
    }

    /// What a `run` gives, unless it or an earlier one has failed.
    fn attempt<T>(
        &self,
        run: impl FnOnce() -> Result<T, ProgramFault>,
    ) -> Option<T> {
        if self.fault.get().is_some() {
            return None;
        }
        run().map_err(|fault| self.fault.set(fault)).ok()
    }

    /// Every expression, since each takes its share of a seed's dice.
    fn expressions(&self) -> Vec<Expression> {
        self.summaries
            .iter()
            .map(|summary| summary.expression.clone())
            .collect()
    }
}

impl Experiment for RollExperiment<'_> {
    fn estimate(&self, simulation: &Simulation) -> Estimate {
        let expressions = self.expressions();
        let run = simulation.run(self.rounds);
        let counts = self.attempt(|| {
            if self.rounds < FEW_ROUNDS {
                count_reference(&expressions, &run, &mut |_| Ok(()))
            } else {
                count_fast(&expressions, &run, simulation.vectors)
            }
        });
        let first = &self.summaries[0];
        let Some(counts) = counts else { return self.headline.of(first) };
        let expression = first.expression.clone();
        let again =
            RollSummary::new(expression, first.odds.clone(), 0, Some(&counts));
        self.headline.of(&again)
    }

    fn running(&self, simulation: &Simulation) -> Milestones {
        let expressions = self.expressions();
        let throws: u64 = expressions.iter().map(|e| e.throws + 1).sum();
        let rounds = OPENING_ROUNDS.min(OPENING_THROWS / throws).max(1);
        let mut opening = Milestones::default();
        let mut sum = 0.0;
        let run = simulation.run(self.rounds.min(rounds));
        self.attempt(|| {
            count_reference(&expressions, &run, &mut |round: &Round| {
                sum += self.headline.score(round.totals[0]) as f64;
                opening.record(round.number, || sum / round.number as f64);
                Ok(())
            })
        });
        let mut later = Milestones::default();
        let run = simulation.run(self.rounds);
        let counts = self.attempt(|| {
            count_fast_by_block(
                &expressions,
                &run,
                simulation.vectors,
                |so_far| {
                    later.record(so_far.rounds, || {
                        self.headline.of_counts(so_far)
                    });
                },
            )
        });
        let Some(counts) = counts else { return opening };
        opening
            .continued(later, (counts.rounds, self.headline.of_counts(&counts)))
    }

    fn deviation(&self) -> Option<f64> {
        let odds = self.summaries[0].odds.as_ref().ok()?;
        (self.headline != Headline::Mean || odds.has_deviation())
            .then_some(())?;
        let chances = odds.chances().iter();
        let scores = chances.map(|&(total, chance)| {
            (self.headline.score(total) as f64, chance)
        });
        Some(Moments::of(scores).deviation())
    }
}
