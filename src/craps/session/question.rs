//! What strategies do to a bankroll: over many sessions, or in one.

use super::Session;
use super::compare::{SessionObserver, compare};
use super::exact::ExactFigures;
use crate::craps::check::MONEY;
use crate::craps::{
    Bettor, House, Plan, SessionError, SessionSummary, Strategy, TableError,
    check,
};
use crate::sim::Simulation;

/// What do these strategies do to a bankroll, on the same dice?
///
/// ```
/// use dicesim::craps::{House, Plan, SessionQuestion, Strategy};
///
/// let question = SessionQuestion {
///     strategies: vec![Strategy::from_bets("field=18")?],
///     house: House::default(),
///     bankroll: 1000,
///     plan: Plan::of_rolls(10),
///     sessions: 10_000,
/// };
/// // The field loses $1 in $18 on each roll.
/// let profit = &question.answer(None)?.summaries[0].profit;
/// assert!((profit.exact.unwrap() + 10.0).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SessionQuestion {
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
}

/// What each strategy's sessions came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SessionAnswer {
    /// How many sessions were simulated, if any.
    pub sessions: Option<u64>,
    /// Each strategy's figures, in the question's order.
    pub summaries: Vec<SessionSummary>,
}

impl SessionQuestion {
    /// Finds the exact figures that take a second or two at most, and plays
    /// the sessions if given a `simulation`.
    ///
    /// # Errors
    ///
    /// As for [`play_session`], and if a strategy can never bet.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<SessionAnswer, TableError> {
        check::require(self.sessions > 0, "sessions", "at least 1")?;
        check::require(!self.strategies.is_empty(), "strategies", "given")?;
        for strategy in &self.strategies {
            check_ranges(strategy, &self.house, self.bankroll, &self.plan)?;
        }
        let ignore = &mut |_, _: &[Session]| Ok::<_, SessionError>(());
        Ok(self.answer_observed(simulation, ignore)?)
    }

    /// Answers a question that is in range. The `observer` sees every session.
    pub(crate) fn answer_observed<E: From<SessionError> + Send>(
        &self,
        simulation: Option<&Simulation>,
        observer: SessionObserver<E>,
    ) -> Result<SessionAnswer, E> {
        let players = self.players()?;
        let exact = players.iter().map(ExactFigures::of);
        let exact: Vec<_> = exact.collect::<Result<_, _>>()?;
        let mut totals = Vec::new();
        if let Some(simulation) = simulation {
            let run = simulation.run(self.sessions);
            totals = compare(&players, &run, observer)?;
        }
        let mut summaries = Vec::new();
        for (index, (player, exact)) in players.iter().zip(&exact).enumerate() {
            let (own, first) = (totals.get(index), summaries.first());
            summaries.push(SessionSummary::new(player, own, exact, first));
        }
        let sessions = totals.first().map(|totals| totals.sessions);
        Ok(SessionAnswer { sessions, summaries })
    }

    pub(super) fn players(&self) -> Result<Vec<Bettor<'_>>, SessionError> {
        let Self { house, bankroll, plan, .. } = self;
        let seat = |each| Bettor::new(each, house, *bankroll, *plan);
        self.strategies.iter().map(seat).collect()
    }
}

/// Plays one session of a `strategy`, from a `bankroll` in dollars, until the
/// `plan` or ruin ends it. It is the first session that this `seed` gives.
///
/// ```
/// use dicesim::craps::{House, Plan, Strategy, play_session};
///
/// let strategy = Strategy::from_bets("pass=15, pass odds=2x")?;
/// let table = House::default();
/// let plan = Plan { stop_loss: Some(200), ..Plan::of_rolls(300) };
/// let session = play_session(&strategy, &table, 1000, plan, 7)?;
/// assert!(session.profit >= -200);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a number is out of range, the table does not take one of the bets, a
/// formula has no value, or the session passes the limit on its length or its
/// winnings.
pub fn play_session(
    strategy: &Strategy,
    house: &House,
    bankroll: i64,
    plan: Plan,
    seed: u64,
) -> Result<Session, TableError> {
    check_ranges(strategy, house, bankroll, &plan)?;
    let player = Bettor::new(strategy, house, bankroll, plan)?;
    let run = Simulation::new(seed).with_threads(1).run(1);
    let mut played = Session::default();
    compare::<SessionError>(&[player], &run, &mut |_, sessions| {
        played = sessions[0];
        Ok(())
    })?;
    Ok(played)
}

pub(super) fn check_ranges(
    strategy: &Strategy,
    house: &House,
    bankroll: i64,
    plan: &Plan,
) -> Result<(), TableError> {
    check::house(house)?;
    check::within("unit", Some(strategy.unit), MONEY)?;
    check::within("bankroll", Some(bankroll), MONEY)?;
    check::within("stop_loss", plan.stop_loss, MONEY)?;
    check::within("win_goal", plan.win_goal, MONEY)?;
    check::within("target_profit", plan.target_profit, MONEY)?;
    check::require(plan.rolls != Some(0), "rolls", "at least 1")?;
    check::require(plan.shooters != Some(0), "shooters", "at least 1")
}
