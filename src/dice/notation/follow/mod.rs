//! Solves a text by following its compiled code from state to state.
//!
//! A state is a site with the values of its live registers, and `follower`
//! finds what comes after one. `backward` finds each state's mean and the best
//! play, with the tallies left out of the states. `forward` finds the chance of
//! each result.

mod backward;
mod component;
mod decks;
mod follower;
mod forward;
pub(super) mod plan;
mod policy;
mod state;
#[cfg(test)]
mod tests;

use super::code::Code;
use super::error::CheckError;
use super::exact::{Odds, OddsBudget, TooLarge, Weight, Weighted};
use super::{Node, Reading};
use crate::dice::limits::STATES;
use backward::Means;
pub(super) use backward::options_at;
use follower::Follower;
pub(super) use forward::odds_down_to;
pub(super) use policy::Policy;
use state::{Key, Moves, Next, State, StateTable};

/// With more states than this, two results get their chances from the mean.
const FEW_STATES: usize = 1000;
/// A chance below this would lose digits if it were found by subtracting.
const SLIM: f64 = 1e-5;

pub(super) enum NoSolution {
    /// The text may still be simulated.
    TooLarge(TooLarge),
    /// The text cannot be run at all.
    Refused(CheckError),
}

impl From<TooLarge> for NoSolution {
    fn from(cause: TooLarge) -> Self {
        Self::TooLarge(cause)
    }
}

impl NoSolution {
    fn refused(offset: usize, cause: impl ToString) -> Self {
        Self::Refused(CheckError::new(offset, cause))
    }
}

/// Raises a refusal, and leaves what is only too large for the caller to weigh.
fn unless_refused<T>(
    solved: Result<T>,
) -> Result<Result<T, TooLarge>, CheckError> {
    match solved {
        Ok(solved) => Ok(Ok(solved)),
        Err(NoSolution::TooLarge(cause)) => Ok(Err(cause)),
        Err(NoSolution::Refused(error)) => Err(error),
    }
}

type Result<T, E = NoSolution> = std::result::Result<T, E>;

pub(super) struct Solution {
    pub odds: Result<Odds, TooLarge>,
    /// Of a program with tallies or choices. It may be known without the odds.
    pub mean: Option<f64>,
    pub policy: Option<Policy>,
}

/// Solves compiled code, under the best play that `reading` asks for. The code
/// is refused if it has a fault, may never end, or has choices and is too
/// large.
pub(super) fn solve(
    code: &Code,
    reading: Reading,
) -> Result<Solution, CheckError> {
    let has_mean = !code.tallies.is_empty() && code.given.is_none();
    let find_means =
        || unless_refused(Means::of(code, reading)).map(Result::ok);
    // A loop with a tally may have no end of states going forward, so its mean
    // is found first. Without a loop, that is only a fallback.
    let needs_means = code.has_choices() || has_mean && code.has_while;
    let mut means = if needs_means { find_means()? } else { None };
    let played = means.as_ref().filter(|_| code.has_choices());
    let policy = played.map(|means| &means.policy);
    let odds = match means.as_ref().and_then(odds_from_means) {
        Some(odds) => odds,
        None => unless_refused(forward::odds(code, policy))?,
    };
    if odds.is_err() && has_mean && means.is_none() && !code.has_while {
        means = find_means()?;
    }
    let mean = means.as_ref().map(|means| means.mean);
    let policy = means.filter(|_| code.has_choices()).map(|means| means.policy);
    Ok(Solution { odds, mean, policy })
}

/// The odds, or the lack of them, if the means have settled that already.
fn odds_from_means(means: &Means) -> Option<Result<Odds, TooLarge>> {
    if means.states_with_tallies > STATES as f64 {
        return Some(Err(TooLarge::States));
    }
    let [a, b] = means.results[..] else { return None };
    let (low, high) = (a.min(b), a.max(b));
    let share = (means.mean - low as f64) / (high as f64 - low as f64);
    let is_precise =
        (SLIM..1.0 - SLIM).contains(&share) || low == 0 && share < SLIM;
    let chances = Weighted::new([(low, 1.0 - share), (high, share)], 1.0);
    (is_precise && means.policy.states() > FEW_STATES)
        .then(|| Ok(Odds::whole(chances, 0.0)))
}

/// The distribution of a value that is no term, and has no name from outside.
pub(super) fn distribution<W: Weight>(
    value: &Node,
    budget: &mut OddsBudget,
) -> Result<Weighted<W>> {
    const PART_COST: usize = 100;
    budget.visit(PART_COST * value.nodes().len())?;
    let code = Code::of(value);
    Ok(Follower::forward(&code, None, budget).sweep()?.results)
}
