//! The bankroll that a strategy needs to make every bet that it wants.
//!
//! Sessions are played with all the money there is, and each is measured by
//! the least that would have done as well.

mod exact;
mod lumping;
mod simulate;

use super::exact::long_run::FundedChain;
use super::question::check_ranges;
use crate::craps::{
    Bettor, House, Plan, SessionError, Strategy, TableError, check, limits,
};
use crate::sim::{Estimate, Simulation, sort_by_figure};
use crate::text::Diagnostic;
use exact::SurvivalBounds;
use simulate::NeededBankrolls;

const SHARES: [f64; 5] = [0.5, 0.75, 0.9, 0.95, 0.99];

/// How much does a strategy need, to make all its bets for so many rolls?
///
/// ```
/// use dicesim::craps::{BankrollQuestion, House, Strategy};
///
/// let question = BankrollQuestion {
///     strategy: Strategy::from_bets("field=10")?,
///     house: House::default(),
///     rolls: 3,
///     survive: 0.9,
///     sessions: 10_000,
/// };
/// // The first two rolls both lose in 31% of sessions, leaving $10 of $30.
/// assert_eq!(question.answer(None)?.bankroll.exact, Some(30.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BankrollQuestion {
    /// The way of betting. It must not read `cash` or `bankroll`.
    pub strategy: Strategy,
    /// The table's rules.
    pub house: House,
    /// The rolls in a session.
    pub rolls: u64,
    /// The share of sessions that must make every bet: above 0 and below 1.
    pub survive: f64,
    /// How many sessions to simulate.
    pub sessions: u64,
}

/// The least bankroll for a share of sessions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BankrollLevel {
    /// The share of sessions that make every bet.
    pub survive: f64,
    /// The dollars that this takes.
    pub bankroll: Estimate,
}

/// The bankroll for the share that was asked for, and for the usual shares.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BankrollAnswer {
    /// The dollars for the share that was asked for.
    pub bankroll: Estimate,
    /// That share and 50%, 75%, 90%, 95% and 99%, in ascending order.
    pub levels: Vec<BankrollLevel>,
    pub(crate) simulated: Option<NeededBankrolls>,
    pub(crate) exact: Option<SurvivalBounds>,
}

impl BankrollQuestion {
    /// Finds the exact bankroll if that takes about a second at most, and
    /// plays the sessions if given a `simulation`.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or the strategy reads its cash or cannot
    /// be played.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<BankrollAnswer, TableError> {
        let plan = Plan::of_rolls(self.rolls);
        check_ranges(&self.strategy, &self.house, limits::BANKROLL, &plan)?;
        let is_share = limits::SURVIVAL.contains(&self.survive);
        check::require(is_share, "survive", "from 0.000001 to 0.999999")?;
        check::require(self.sessions > 0, "sessions", "at least 1")?;
        let ignore = &mut |_, _| Ok::<_, SessionError>(());
        Ok(self.answer_observed(simulation, ignore)?)
    }

    /// Answers a question that is in range. The `observer` is given each
    /// session's number, and the bankroll that it needed.
    pub(crate) fn answer_observed<E: From<SessionError> + Send>(
        &self,
        simulation: Option<&Simulation>,
        observer: &mut (dyn FnMut(u64, i64) -> Result<(), E> + Send),
    ) -> Result<BankrollAnswer, E> {
        let player = &self.player()?;
        let chain = FundedChain::of(player)?.ok();
        // The chain plays on where a `leave_when` would stop.
        let chain = chain.filter(|_| !self.strategy.may_leave());
        let mut shares = Vec::from(SHARES);
        shares.push(self.survive);
        sort_by_figure(&mut shares, |&share| share);
        shares.dedup();
        let highest = shares[shares.len() - 1];
        let states = chain.map(|chain| lumping::lumped(&chain.states));
        let exact = states
            .and_then(|all| SurvivalBounds::of(&all, self.rolls, highest));
        let run = simulation.map(|simulation| simulation.run(self.sessions));
        let simulated =
            run.map(|run| NeededBankrolls::of(player, &run, observer));
        let simulated = simulated.transpose()?;
        let estimate = |share: f64| {
            let mut estimate = (simulated.as_ref())
                .map_or_else(Estimate::default, |needs| needs.quantile(share));
            let least = exact.as_ref().and_then(|exact| exact.least(share));
            estimate.exact = least.map(|dollars| dollars as f64);
            estimate
        };
        let level =
            |survive| BankrollLevel { survive, bankroll: estimate(survive) };
        let levels = shares.into_iter().map(level).collect();
        let bankroll = estimate(self.survive);
        Ok(BankrollAnswer { bankroll, levels, simulated, exact })
    }

    fn player(&self) -> Result<Bettor<'_>, SessionError> {
        let Self { strategy, house, .. } = self;
        if strategy.reads.bankroll {
            let message = format!(
                "{} reads `cash` or `bankroll`, so it wants other bets with \
                 each bankroll. Compare its sessions at several instead.",
                strategy.source
            );
            return Err(Diagnostic::new(message).into());
        }
        Bettor::new(
            strategy,
            house,
            limits::BANKROLL,
            Plan::of_rolls(self.rolls),
        )
    }
}
