//! The bankroll that a strategy needs to make every bet that it wants.
//!
//! Sessions are played with all the money there is, and each is measured by
//! the least that would have done as well.

mod alike;
mod exact;
mod simulate;

use serde::Serialize;

use super::Plan;
use super::exact::long_run::FundedChain;
use crate::craps::limits;
use crate::craps::strategy::player::Bettor;
use crate::craps::strategy::{SessionError, Strategy};
use crate::craps::table::house::House;
use crate::sim::{Estimate, Simulation, sort_by_figure};
use crate::text::Diagnostic;
pub(crate) use exact::Survival;
pub(crate) use simulate::Needs;

/// The shares of sessions that are reported besides the one asked for.
const SHARES: [f64; 5] = [0.5, 0.75, 0.9, 0.95, 0.99];

/// What bankroll lasts so many rolls in this share of sessions?
pub(crate) struct BankrollQuestion {
    /// The way of betting.
    pub strategy: Strategy,
    /// The table's rules.
    pub house: House,
    /// The rolls in a session.
    pub rolls: u64,
    /// Above 0 and below 1.
    pub survive: f64,
    /// How many sessions to simulate.
    pub sessions: u64,
}

/// The least bankroll for a share of sessions.
#[derive(Serialize)]
#[non_exhaustive]
pub(crate) struct Level {
    /// The share of sessions that make every bet.
    pub survive: f64,
    /// The dollars that this takes.
    pub bankroll: Estimate,
}

/// The bankroll for the share asked for, and for the usual shares.
#[non_exhaustive]
pub(crate) struct BankrollAnswer {
    /// The dollars for the share asked for.
    pub bankroll: Estimate,
    /// In ascending order, with the one asked for among them.
    pub levels: Vec<Level>,
    /// What each session needed, if any were played.
    pub simulated: Option<Needs>,
    /// The exact chances, if they are within reach.
    pub exact: Option<Survival>,
}

impl BankrollQuestion {
    /// Answers from a seed, or with exact figures alone. An `observer` sees
    /// each session's number and need.
    pub fn answer<E: From<SessionError> + Send>(
        &self,
        simulation: Option<&Simulation>,
        observer: &mut (dyn FnMut(u64, i64) -> Result<(), E> + Send),
    ) -> Result<BankrollAnswer, E> {
        let player = &self.player()?;
        let plan = Plan { rolls: Some(self.rolls), ..Plan::default() };
        let chain = FundedChain::of(player, &plan)?.ok();
        // The chain plays on where a `leave_when` would stop.
        let chain = chain.filter(|_| !self.strategy.may_leave());
        let mut shares = Vec::from(SHARES);
        shares.push(self.survive);
        sort_by_figure(&mut shares, |&share| share);
        shares.dedup();
        let highest = shares[shares.len() - 1];
        let states = chain.map(|chain| alike::joined(&chain.states));
        let exact =
            states.and_then(|all| Survival::of(&all, self.rolls, highest));
        let run = simulation.map(|simulation| simulation.run(self.sessions));
        let simulated = run.map(|run| Needs::of(player, &plan, &run, observer));
        let simulated = simulated.transpose()?;
        let estimate = |share: f64| {
            let mut estimate = (simulated.as_ref())
                .map_or_else(Estimate::default, |needs| needs.quantile(share));
            let least = exact.as_ref().and_then(|exact| exact.least(share));
            estimate.exact = least.map(|dollars| dollars as f64);
            estimate
        };
        let level = |survive| Level { survive, bankroll: estimate(survive) };
        let levels = shares.into_iter().map(level).collect();
        let bankroll = estimate(self.survive);
        Ok(BankrollAnswer { bankroll, levels, simulated, exact })
    }

    /// The strategy at the table with the largest bankroll, if its bets do
    /// not depend on that.
    fn player(&self) -> Result<Bettor<'_>, SessionError> {
        let Self { strategy, house, .. } = self;
        if strategy.reads_bankroll {
            let message = format!(
                "{} reads `cash` or `bankroll`, so it wants other bets with \
                 each bankroll. Compare its sessions at several instead.",
                strategy.source
            );
            return Err(Diagnostic::new(message).into());
        }
        Bettor::new(strategy, house, limits::BANKROLL, None)
    }
}
