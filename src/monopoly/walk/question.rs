//! The question that `monopoly` asks. Its answer is a `WalkAnswer`.

use super::simulate::{WalkObserver, walk_fast, walk_reference};
use super::{LongRun, WalkAnswer};
use crate::monopoly::limits::check_range;
use crate::monopoly::{RuleSet, limits};
use crate::sim::Simulation;
use crate::text::{Diagnostic, Result};

/// Where does a token land, in so many laps?
///
/// ```
/// use dicesim::Simulation;
/// use dicesim::monopoly::{RuleSet, WalkQuestion};
///
/// let rules = RuleSet::built_in("official")?;
/// let question = WalkQuestion { rules, laps: 10_000 };
/// let answer = question.answer(Some(&Simulation::new(1)))?;
/// // Illinois Avenue has about 3.2% of all landings.
/// assert_eq!(answer.squares[24].per_roll.covers(0.032), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WalkQuestion {
    /// The board and its rules.
    pub rules: RuleSet,
    /// How many laps to walk.
    pub laps: u64,
}

impl WalkQuestion {
    /// Gives the exact figures, beside simulated ones if there is a
    /// `simulation`.
    ///
    /// # Errors
    ///
    /// If there are no laps to simulate, or more than 10^15.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<WalkAnswer> {
        check_range("laps", self.laps, 1..=limits::COUNT)?;
        self.answer_observed(simulation, None)
    }

    /// As `answer`, and shows an `observer` every roll. Refuses rules under
    /// which a walk might not end.
    pub(crate) fn answer_observed<E: From<Diagnostic>>(
        &self,
        simulation: Option<&Simulation>,
        observer: Option<WalkObserver<E>>,
    ) -> Result<WalkAnswer, E> {
        let rules = &self.rules;
        let exact = LongRun::of(rules)?;
        let Some(simulation) = simulation else {
            return Ok(WalkAnswer::new(rules, &exact, None));
        };
        let run = simulation.run(self.laps);
        let walk = match observer {
            Some(observer) => walk_reference(rules, &exact, &run, observer)?,
            None => walk_fast(rules, &exact, &run, simulation.vectors),
        };
        Ok(WalkAnswer::new(rules, &exact, Some(&walk)))
    }
}
