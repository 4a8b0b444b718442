//! The question that `monopoly` asks. Its answer is a `Survey`.

use super::exact::LongRun;
use super::simulate::{WalkObserver, walk_fast, walk_reference};
use super::survey::Survey;
use crate::monopoly::RuleSet;
use crate::sim::Simulation;
use crate::text::Diagnostic;

/// Where does a token land, in so many laps?
pub(crate) struct WalkQuestion {
    /// The board and its rules.
    pub rules: RuleSet,
    /// How many laps to walk.
    pub laps: u64,
}

impl WalkQuestion {
    /// Answers from a seed, or with exact figures alone. An `observer` sees
    /// every roll. Refuses rules under which a walk might not end.
    pub fn answer<E: From<Diagnostic>>(
        &self,
        simulation: Option<&Simulation>,
        observer: Option<WalkObserver<E>>,
    ) -> Result<Survey, E> {
        let rules = &self.rules;
        let exact = LongRun::of(rules)?;
        let Some(simulation) = simulation else {
            return Ok(Survey::new(rules, &exact, None));
        };
        let run = simulation.run(self.laps);
        let walk = match observer {
            Some(observer) => walk_reference(rules, &exact, &run, observer)?,
            None => walk_fast(rules, &exact, &run, simulation.vectors),
        };
        Ok(Survey::new(rules, &exact, Some(&walk)))
    }
}
