//! The question that `craps session` asks, and its answer.

use super::Plan;
use super::compare::{SessionObserver, compare};
use super::exact::ExactFigures;
use super::fan::{Slice, fan, horizon};
use super::summary::SessionSummary;
use crate::craps::strategy::player::Bettor;
use crate::craps::strategy::{SessionError, Strategy};
use crate::craps::table::house::House;
use crate::sim::Simulation;

/// What do these strategies do to a bankroll, on the same dice?
#[derive(Clone)]
pub(crate) struct SessionQuestion {
    /// The ways of betting. The others are compared with the first.
    pub strategies: Vec<Strategy>,
    /// The table's rules.
    pub house: House,
    /// The dollars to start with.
    pub bankroll: i64,
    /// When to leave.
    pub plan: Plan,
    /// How many sessions to simulate.
    pub sessions: u64,
    /// Whether to follow the bankroll over time as well.
    pub fans: bool,
}

/// Each strategy's figures, in the question's order.
#[non_exhaustive]
pub(crate) struct SessionAnswer {
    /// How many sessions were played, if any.
    pub sessions: Option<u64>,
    /// The simulated figures, beside the exact ones.
    pub summaries: Vec<SessionSummary>,
    /// What could be worked out, and why the rest could not.
    pub exact: Vec<ExactFigures>,
    /// Empty unless they were asked for.
    pub fans: Vec<Vec<Slice>>,
}

impl SessionQuestion {
    /// Answers from a seed, or with exact figures alone. An `observer` sees
    /// every session.
    pub fn answer<E: From<SessionError> + Send>(
        &self,
        simulation: Option<&Simulation>,
        observer: SessionObserver<E>,
    ) -> Result<SessionAnswer, E> {
        let players = self.players()?;
        let exact = players.iter().map(|p| ExactFigures::of(p, &self.plan));
        let exact: Vec<_> = exact.collect::<Result<_, _>>()?;
        let mut totals = Vec::new();
        if let Some(simulation) = simulation {
            let run = simulation.run(self.sessions);
            totals = compare(&players, &self.plan, &run, observer)?;
        }
        let mut summaries: Vec<SessionSummary> = Vec::new();
        for (index, player) in players.iter().enumerate() {
            let first = summaries.first();
            let totals = totals.get(index);
            let summary = SessionSummary::new(
                player,
                &self.plan,
                totals,
                &exact[index],
                first,
            );
            summaries.push(summary);
        }
        let sessions = totals.first().map(|totals| totals.sessions);
        let mut fans = Vec::new();
        if self.fans
            && let Some(simulation) = simulation
        {
            let horizon = horizon(&self.plan, &summaries);
            let played = simulation.run(sessions.unwrap_or_default());
            for player in &players {
                fans.push(fan(player, &self.plan, &played, horizon)?);
            }
        }
        Ok(SessionAnswer { sessions, summaries, exact, fans })
    }

    /// Each strategy at the table, if that takes all its bets.
    fn players(&self) -> Result<Vec<Bettor<'_>>, SessionError> {
        let Self { house, bankroll, plan, .. } = self;
        let seat = |each| Bettor::new(each, house, *bankroll, plan.stop_loss);
        self.strategies.iter().map(seat).collect()
    }
}
