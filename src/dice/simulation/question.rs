//! The question of what some expressions make, and its answer from a seed,
//! from recorded rolls or from a tally.

use super::counts::{Counts, RollObserver, Round};
use super::fairness::Examiner;
use super::simulate::{count_fast, count_reference};
use super::summary::RollSummary;
use crate::dice::ProgramFault;
use crate::dice::notation::Expression;
use crate::dice::notation::exact::{ExactOdds, TooLarge};
use crate::dice::notation::roller::{RollStep, Thrown};
use crate::dice::recorded::{RecordedRoll, Recording};
use crate::sim::run::{Run, Watcher};
use crate::sim::{Simulation, recorded_run};
use crate::text::Diagnostic;
use crate::text::operators::Comparison;

/// A run of up to this many rounds keeps their dice.
pub(crate) const FEW_ROUNDS: u64 = 20;

/// What do these expressions make, in so many rounds?
#[derive(Clone)]
pub(crate) struct RollQuestion {
    /// The first is the one that the others are compared with.
    pub expressions: Vec<Expression>,
    /// How many rounds to roll.
    pub rounds: u64,
}

/// Each expression's totals beside its exact odds.
#[non_exhaustive]
pub(crate) struct RollAnswer {
    /// One for each expression, in their order.
    pub summaries: Vec<RollSummary>,
    /// Every round, if there were few.
    pub rounds: Vec<KeptRound>,
}

/// The dice of the first expression in one round, and the total of each.
#[non_exhaustive]
pub(crate) struct KeptRound {
    /// The first expression's dice, in the order thrown.
    pub dice: Vec<Thrown>,
    /// The first expression's named rolls and branches.
    pub steps: Vec<RollStep>,
    /// The total of each expression.
    pub totals: Vec<i64>,
}

impl RollQuestion {
    /// Answers from a seed, or with exact odds alone. An `observer` sees
    /// every round, and can fail, as a round of a program can.
    pub fn answer<E: From<ProgramFault>>(
        &self,
        simulation: Option<&Simulation>,
        observer: Option<RollObserver<E>>,
    ) -> Result<RollAnswer, E> {
        let odds = ExactOdds::of_each(&self.expressions);
        let Some(simulation) = simulation else {
            return Ok(self.summarise(odds, None, Vec::new()));
        };
        let run = simulation.run(self.rounds);
        let mut kept = Vec::new();
        let counts = if observer.is_none() && self.rounds > FEW_ROUNDS {
            count_fast(&self.expressions, &run, simulation.vectors)?
        } else {
            let observer = &mut keeping(&mut kept, observer);
            count_reference(&self.expressions, &run, observer)?
        };
        Ok(self.summarise(odds, Some(&counts), kept))
    }

    /// Answers for the first expression from recorded rolls.
    pub fn answer_recorded<E: From<Diagnostic>>(
        &self,
        recording: &mut Recording,
        watcher: &dyn Watcher,
        observer: Option<RollObserver<E>>,
    ) -> Result<RollAnswer, E> {
        let odds = ExactOdds::of_each(&self.expressions);
        let is_possible = |total| match &odds[0] {
            Ok(odds) if !self.expressions[0].values.tight => {
                odds.chance(Comparison::Equal, total) > 0.0
            }
            _ => true,
        };
        let (_, sides) = self.expressions[0].plain().unwrap_or_default();
        let chances = match &odds[0] {
            Ok(odds) if !recording.is_tally() => odds.chances(),
            _ => &[],
        };
        let mut examiner = Examiner::new(sides, chances);
        let mut kept = Vec::new();
        let counts = count_recorded(
            recording,
            &mut examiner,
            is_possible,
            &recorded_run(watcher),
            &mut keeping(&mut kept, observer),
        )?;
        if recording.is_tally() {
            kept.clear();
        }
        let mut answer = self.summarise(odds, Some(&counts), kept);
        answer.summaries[0].judge(&examiner);
        Ok(answer)
    }

    /// Answers for the first expression from a `tally`, which has a count for
    /// each possible total, lowest first.
    pub fn answer_tally(
        &self,
        tally: &[u64],
    ) -> Result<RollAnswer, Diagnostic> {
        let odds = ExactOdds::of_each(&self.expressions);
        let expression = &self.expressions[0];
        let totals: Vec<i64> = match &odds[0] {
            _ if expression.values.tight => expression.values.iter().collect(),
            Ok(odds) if !expression.explodes() => {
                odds.chances().iter().map(|&(total, _)| total).collect()
            }
            _ => Vec::new(),
        };
        let counts = Counts::of_tally(expression.name(), &totals, tally)?;
        let mut examiner = Examiner::default();
        for (&total, &times) in totals.iter().zip(tally) {
            let roll = RecordedRoll { faces: &[], total, times, group: None };
            examiner.add(&roll).map_err(Diagnostic::new)?;
        }
        let mut answer = self.summarise(odds, Some(&counts), Vec::new());
        answer.summaries[0].judge(&examiner);
        Ok(answer)
    }

    /// Sets the counts, if any, beside the odds.
    fn summarise(
        &self,
        odds: Vec<Result<ExactOdds, TooLarge>>,
        counts: Option<&Counts>,
        mut rounds: Vec<KeptRound>,
    ) -> RollAnswer {
        if counts.is_some_and(|counts| counts.rounds > FEW_ROUNDS) {
            rounds.clear();
        }
        let summaries = odds.into_iter().enumerate().map(|(index, odds)| {
            let expression = self.expressions[index].clone();
            RollSummary::new(expression, odds, index, counts)
        });
        RollAnswer { summaries: summaries.collect(), rounds }
    }
}

/// An observer that keeps the first rounds, and passes all on to the `next`.
fn keeping<E>(
    kept: &mut Vec<KeptRound>,
    mut next: Option<RollObserver<E>>,
) -> impl FnMut(&Round) -> Result<(), E> {
    move |round| {
        if round.number <= FEW_ROUNDS {
            kept.push(KeptRound {
                dice: round.dice.to_vec(),
                steps: round.steps.to_vec(),
                totals: round.totals.to_vec(),
            });
        }
        next.as_mut().map_or(Ok(()), |next| next(round))
    }
}

/// Counts recorded rolls, and shows each to the `examiner`. `possible` says
/// whether a total can be made.
fn count_recorded<E: From<Diagnostic>>(
    recording: &mut Recording,
    examiner: &mut Examiner,
    possible: impl Fn(i64) -> bool,
    run: &Run,
    observer: RollObserver<E>,
) -> Result<Counts, E> {
    let mut counts = Counts::new(1);
    let mut dice = Vec::new();
    let mut rows = 0;
    while run.continues(rows)
        && let Some(roll) = recording.roll()?
    {
        rows += 1;
        let total = roll.total;
        let times = roll.times;
        dice.clear();
        dice.extend(roll.faces.iter().map(|&face| Thrown::showing(face)));
        let examined = examiner.add(&roll);
        examined.map_err(|cause| recording.error(cause))?;
        if !possible(total) {
            let cause =
                format!("these dice cannot total {total}, or next to never do");
            return Err(recording.error(cause).into());
        }
        counts.add(&[total], times);
        observer(&Round {
            number: counts.rounds,
            dice: &dice,
            steps: &[],
            totals: &[total],
        })?;
    }
    Ok(counts)
}
