//! The question of what some expressions make, and its answer from a seed,
//! from recorded rolls or from a tally.

use super::fairness::FairnessTester;
use super::simulate::{count_fast, count_reference};
use super::{Counts, RollObserver, Round};
use crate::dice::limits::TALLY_ROLLS;
use crate::dice::notation::exact::{ExactOdds, TooLarge};
use crate::dice::notation::roller::{RollStep, Thrown};
use crate::dice::recorded::{RecordedRoll, Recording};
use crate::dice::{Expression, ProgramFault, RollSummary};
use crate::sim::run::Watcher;
use crate::sim::{Estimate, Simulation, recorded_run};
use crate::text::operators::Comparison;
use crate::text::{Diagnostic, commas, counted};

/// A run of up to this many rounds keeps their dice.
const FEW_ROUNDS: u64 = 20;

/// What totals do these expressions make, exactly and in so many rounds?
///
/// ```
/// use dicesim::Simulation;
/// use dicesim::dice::RollQuestion;
///
/// let expressions = vec!["2d6".parse()?, "d12".parse()?];
/// let question = RollQuestion { expressions, rounds: 10_000 };
/// let answer = question.answer(Some(&Simulation::new(1)))?;
///
/// let seven = answer.summaries[0].between(7, 7);
/// assert_eq!(seven.fraction.as_deref(), Some("1/6"));
/// assert!((0.15..0.18).contains(&seven.simulated.unwrap()));
/// // On average 2d6 has six of the twelve faces below it.
/// assert!((answer.beats(0, 1).unwrap().exact.unwrap() - 0.5).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RollQuestion {
    /// What to roll in each round, each with dice of its own.
    pub expressions: Vec<Expression>,
    /// How many rounds to simulate, from 1 to 10^15.
    pub rounds: u64,
}

/// The answer to a [`RollQuestion`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RollAnswer {
    /// The figures of each expression, in the question's order.
    pub summaries: Vec<RollSummary>,
    /// Every round, if there were few.
    pub(crate) rounds: Vec<KeptRound>,
}

impl RollAnswer {
    /// The chance that the expression at index `first` totals more than the
    /// one at `second`; `None` unless those are two different expressions.
    pub fn beats(&self, first: usize, second: usize) -> Option<Estimate> {
        let rival = self.summaries.get(second).filter(|_| first != second)?;
        Some(self.summaries.get(first)?.against(rival).beats)
    }
}

/// Why a [`RollQuestion`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RollError {
    /// The question has no expression.
    #[error("there is no expression to roll")]
    NoExpression,
    /// This many rounds are too few or too many to simulate.
    #[error("{0} rounds cannot be simulated. Use 1 to 10^15.")]
    Rounds(u64),
    /// A round of a dice program could not be finished.
    #[error(transparent)]
    Program(#[from] ProgramFault),
}

/// An owned copy of a `Round`, for the report of a short run.
#[derive(Clone, Debug)]
pub(crate) struct KeptRound {
    pub dice: Vec<Thrown>,
    pub steps: Vec<RollStep>,
    pub totals: Vec<i64>,
}

impl RollQuestion {
    /// Computes the exact odds where they are in reach, and with a `simulation`
    /// also rolls the rounds.
    ///
    /// # Errors
    ///
    /// If there is no expression, the rounds to simulate are out of range, or
    /// a round of a program cannot be finished.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<RollAnswer, RollError> {
        if self.expressions.is_empty() {
            return Err(RollError::NoExpression);
        }
        if simulation.is_some() && !(1..=TALLY_ROLLS).contains(&self.rounds) {
            return Err(RollError::Rounds(self.rounds));
        }
        self.answer_observed(simulation, None)
    }

    /// Answers a valid question, and shows any `observer` every round.
    pub(crate) fn answer_observed<E: From<ProgramFault>>(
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
            count_fast(&self.expressions, &run, simulation.vectors, None)?
        } else {
            let observer = &mut keeping(&mut kept, observer);
            count_reference(&self.expressions, &run, observer)?
        };
        Ok(self.summarise(odds, Some(&counts), kept))
    }

    /// Answers for the first expression from recorded rolls.
    pub(crate) fn answer_recorded<E: From<Diagnostic>>(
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
        let mut tester = FairnessTester::new(sides, chances);
        let mut kept = Vec::new();
        let counts = count_recorded(
            recording,
            &mut tester,
            is_possible,
            watcher,
            &mut keeping(&mut kept, observer),
        )?;
        if recording.is_tally() {
            kept.clear();
        }
        let mut answer = self.summarise(odds, Some(&counts), kept);
        answer.summaries[0].judge(&tester);
        Ok(answer)
    }

    /// Answers for the first expression from a `tally`, which has a count for
    /// each possible total, lowest first.
    pub(crate) fn answer_tally(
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
        check_tally(expression.name(), &totals, tally)?;
        let mut counts = Counts::new(1);
        let mut tester = FairnessTester::default();
        for (&total, &times) in totals.iter().zip(tally) {
            let roll = RecordedRoll { faces: &[], total, times, group: None };
            tester.add(&roll).map_err(Diagnostic::new)?;
            counts.add(&[total], times);
        }
        let mut answer = self.summarise(odds, Some(&counts), Vec::new());
        answer.summaries[0].judge(&tester);
        Ok(answer)
    }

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

/// Checks that a `tally` has a count for each of the `totals` of some `dice`.
/// There are no totals if they cannot be listed.
fn check_tally(
    dice: &str,
    totals: &[i64],
    tally: &[u64],
) -> Result<(), Diagnostic> {
    let rolls = tally.iter().copied().fold(0, u64::saturating_add);
    let cause = match totals.first().zip(totals.last()) {
        None => format!(
            "the totals of {dice} cannot all be listed. Write the tally in a \
             file, under the header total,count."
        ),
        Some((low, high)) if tally.len() != totals.len() => format!(
            "{dice} needs {}, one for each total from {low} to {high}, not \
             {}. Write 0 for one that never came up.",
            counted(totals.len() as u64, "count"),
            tally.len()
        ),
        _ if (1..=TALLY_ROLLS).contains(&rolls) => return Ok(()),
        _ => format!(
            "a tally must have from 1 to {} rolls.",
            commas(TALLY_ROLLS)
        ),
    };
    Err(Diagnostic::new(cause))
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

/// Counts recorded rolls, and shows each to the `tester`. `possible` says
/// whether a total can be made.
fn count_recorded<E: From<Diagnostic>>(
    recording: &mut Recording,
    tester: &mut FairnessTester,
    possible: impl Fn(i64) -> bool,
    watcher: &dyn Watcher,
    observer: RollObserver<E>,
) -> Result<Counts, E> {
    let mut counts = Counts::new(1);
    let run = recorded_run(watcher);
    let mut dice = Vec::new();
    let mut rows = 0;
    while run.continues(rows)
        && let Some(roll) = recording.roll()?
    {
        rows += 1;
        let RecordedRoll { total, times, .. } = roll;
        dice.clear();
        dice.extend(roll.faces.iter().map(|&face| Thrown::showing(face)));
        let added = tester.add(&roll);
        added.map_err(|cause| recording.error(cause))?;
        if !possible(total) {
            let cause =
                format!("these dice cannot total {total}, or next to never do");
            return Err(recording.error(cause).into());
        }
        counts.add(&[total], times);
        let (number, totals) = (counts.rounds, &[total]);
        observer(&Round { number, dice: &dice, steps: &[], totals })?;
    }
    Ok(counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nonsense_gives_an_error_or_no_figure() {
        let simulation = Some(&Simulation::new(1));
        let mut question = RollQuestion { expressions: Vec::new(), rounds: 0 };
        assert_eq!(question.answer(None).err(), Some(RollError::NoExpression));
        question.expressions.push(Expression::pair());
        let error = question.answer(simulation).err();
        assert_eq!(error, Some(RollError::Rounds(0)));
        question.rounds = 100;
        let answer = question.answer(simulation).unwrap();
        assert_eq!((answer.beats(0, 0), answer.beats(0, 1)), (None, None));
        assert_eq!(answer.summaries[0].between(9, 4).exact, Some(0.0));
    }
}
