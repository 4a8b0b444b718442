//! Exact answers for a strategy, from the same steps that play it: its
//! long-run profit, and the outcome of a whole session.

use super::Plan;
use super::dense::DenseSolver;
use super::engine::EngineError;
use super::forward::ForwardSolver;
use super::long_run::{NoLongRun, chain, require_a_bet};
use super::outcome::Outcome;
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::Player;
use crate::craps::strategy::stake_notes::StakeNotes;

/// Why a session has no exact outcome.
const TOO_LARGE: &str =
    "its states and bankrolls are too many to follow in about a second";

/// Each exact answer, or the reason for having none.
pub(crate) struct ExactFigures {
    pub long_run: Result<f64, String>,
    pub session: Result<Outcome, &'static str>,
    /// Notes on the stakes that the solver met.
    pub stake_notes: StakeNotes,
}

impl ExactFigures {
    /// Solves what fits within the limits on work. Refuses a strategy that
    /// is shown never to bet.
    pub fn of(player: Player, plan: &Plan) -> Result<Self, SessionError> {
        let chain = chain(player, plan);
        require_a_bet(player, &chain)?;
        let mut solver = ForwardSolver::new(player, plan);
        let outcome = solver.outcome();
        let mut stake_notes = solver.into_notes();
        let session = match outcome {
            Ok(outcome) => Ok(outcome),
            Err(EngineError::TooLarge) => {
                larger_outcome(player, plan, &mut stake_notes).ok_or(TOO_LARGE)
            }
            // Winnings this large may be too remote for any run to meet.
            Err(EngineError::Session(SessionError::Overflow(_))) => {
                Err(TOO_LARGE)
            }
            Err(EngineError::Session(error)) => return Err(error),
        };
        Ok(Self {
            long_run: chain
                .and_then(|chain| chain.profit_per_roll())
                .map_err(NoLongRun::reason),
            session,
            stake_notes,
        })
    }
}

/// The outcome of a session that is too large to follow position by
/// position. A formula that fails this far out may never do so in a run, so
/// any failure only means that there is no figure.
fn larger_outcome(
    player: Player,
    plan: &Plan,
    stake_notes: &mut StakeNotes,
) -> Option<Outcome> {
    let Some(rolls) = plan.rolls else {
        let mut solver = ForwardSolver::new(player, plan);
        let outcome = solver.outcome_without_limit().ok()?;
        stake_notes.merge(solver.into_notes());
        return Some(outcome);
    };
    let mut solver = DenseSolver::new(player, plan);
    let outcome = solver.outcome(rolls).ok()?;
    stake_notes.merge(solver.stake_notes);
    Some(outcome)
}
