//! Exact answers for a strategy, from the same steps that play it: its
//! long-run profit, and the outcome of a whole session.

mod arrays;
mod bands;
mod forecast;
pub(super) mod long_run;
pub(super) mod outcome;
mod positions;
#[cfg(test)]
mod tests;

use super::means::Swings;
use super::{EngineError, Result};
use crate::craps::{Bettor, SessionError, StakeNotes};
use crate::sim::chain::Budget;
use long_run::FundedChain;
use outcome::{ExactOutcome, SessionSolution};

pub(crate) struct ExactFigures {
    pub long_run: Result<f64, String>,
    /// `None` if the session is too large to solve.
    pub session: Option<ExactOutcome>,
    /// The chance that the cash falls short of some bet.
    pub short: Option<f64>,
    pub swings: Swings,
    pub stake_notes: StakeNotes,
}

impl ExactFigures {
    /// Solves what fits within the limits on work. Refuses a strategy that
    /// is shown never to bet, or whose formulas fail.
    pub fn of(player: &Bettor) -> Result<Self, SessionError> {
        let chain = FundedChain::of(player)?;
        let solved = match solve(player) {
            // Winnings this large may be too remote for any run to meet.
            Err(EngineError::Session(SessionError::Overflow(_))) => None,
            Err(EngineError::Session(error)) => return Err(error),
            solved => solved.ok(),
        };
        let swings = chain.as_ref().map(|chain| chain.swings);
        Ok(Self {
            swings: swings.unwrap_or_else(|_| Swings::of_amounts(player)),
            long_run: if player.strategy.may_leave() {
                Err("it has a `leave_when`".into())
            } else {
                chain.and_then(|chain| chain.profit_per_roll())
            },
            session: solved.as_ref().map(|solved| solved.outcome.capped()),
            short: solved.as_ref().and_then(|whole| short(player, whole)),
            stake_notes: solved.map(|s| s.stake_notes).unwrap_or_default(),
        })
    }
}

fn solve<'a>(player: &'a Bettor) -> Result<SessionSolution<'a>> {
    let strategy = player.strategy;
    let budget = &mut Budget::slowed(strategy.slowness());
    let reads_money = strategy.reads.money || strategy.reads.money_to_leave;
    match (player.plan.rolls, player.plan.shooters) {
        (Some(rolls), None) if !reads_money => {
            match arrays::solve(player, rolls, budget) {
                Err(EngineError::TooWide) => positions::forward(player, budget),
                solved => solved,
            }
        }
        (None, None) if !strategy.counts_without_end() => {
            positions::whole(player, budget)
        }
        _ => positions::forward(player, budget),
    }
}

/// The chance to run short. Unless that always ends the `whole` session, it is
/// worked out again for a player who then leaves.
fn short(player: &Bettor, whole: &SessionSolution) -> Option<f64> {
    if !whole.cache.played_short {
        return Some(whole.outcome.capped().halted);
    }
    let player = Bettor { halts_when_short: true, ..player.clone() };
    Some(solve(&player).ok()?.outcome.capped().halted)
}
