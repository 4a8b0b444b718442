//! A session as a chain of positions, each a state of the strategy and a
//! profit. Its outcome is the sum of what every visit to a position adds.

use super::forecast::WorkForecast;
use super::outcome::{ExactOutcome, SessionSolution, UNENDED};
use crate::craps::session::cache::Transition;
use crate::craps::session::{Result, SessionPosition};
use crate::craps::{Bettor, Ending};
use crate::sim::chain::{Budget, Explorer, NEGLIGIBLE, Solver, Successors};

/// Where a session can be, apart from the number of rolls.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct ChainState {
    /// The peak is followed only while `leave_when` reads it.
    at: SessionPosition<u32>,
    /// Counted only where they are limited.
    shooters: u32,
}

/// Follows a session roll by roll, until next to none is unended. Its
/// positions may be endlessly many.
pub(super) fn forward<'a>(
    player: &'a Bettor,
    budget: &mut Budget,
) -> Result<SessionSolution<'a>> {
    let mut rules = SessionChain::new(player);
    let mut session = Explorer::new([ChainState::default()]);
    let mut visits = Vec::new();
    let mut chances = vec![1.0];
    let mut unended = 1.0;
    let mut rolls = 0;
    let mut forecast = WorkForecast::new(player.plan, budget);
    while unended > UNENDED {
        if player.plan.rolls == Some(rolls) {
            chances = rules.stop_all(&mut session, &chances)?;
        }
        visits.resize(chances.len(), 0.0);
        visits.iter_mut().zip(&chances).for_each(|(sum, more)| *sum += more);
        let step = |number, at: &_| rules.step(number, *at);
        chances = session.advance(&chances, budget, step)?;
        unended = chances.iter().sum();
        rolls += 1;
        let roll_work = session.step_work();
        forecast.check(rolls, unended, roll_work, budget)?;
    }
    Ok(rules.solved(&visits))
}

/// Solves at once a session that ends only for money, and so has finitely
/// many positions.
pub(super) fn whole<'a>(
    player: &'a Bettor,
    budget: &mut Budget,
) -> Result<SessionSolution<'a>> {
    let mut rules = SessionChain::new(player);
    let mut session = Explorer::new([ChainState::default()]);
    session.explore(budget, |number, at| rules.step(number, *at))?;
    // A roll changes the profit little, so this order keeps equations short.
    let rank = |number: usize| session.states()[number].at.profit;
    let visits = Solver::new(&session.chain, &rank, budget)?.visits(0)?;
    Ok(rules.solved(&visits))
}

/// The step from one position to the next, as the session loop would play it.
struct SessionChain<'a> {
    solution: SessionSolution<'a>,
    /// By position: what one visit adds to the outcome.
    parts: Vec<ExactOutcome>,
}

impl<'a> SessionChain<'a> {
    fn new(player: &'a Bettor<'a>) -> Self {
        Self { solution: SessionSolution::new(player), parts: Vec::new() }
    }

    fn solved(mut self, visits: &[f64]) -> SessionSolution<'a> {
        for (&part, &visits) in self.parts.iter().zip(visits) {
            self.solution.outcome.add(part, visits);
        }
        self.solution
    }

    fn step(
        &mut self,
        number: usize,
        from: ChainState,
    ) -> Result<Successors<ChainState>> {
        let known = self.parts.len().max(number + 1);
        self.parts.resize(known, ExactOutcome::default());
        let ChainState { mut at, shooters } = from;
        let limit =
            self.solution.cache.player.plan.limit_reached(0, shooters.into());
        let change = self.solution.bet_or_stop(&mut at, limit)?;
        if at.stopped != from.at.stopped {
            self.parts[number].halted = change.short.into();
            return Ok(vec![(Some(stopped(at)), 1.0)]);
        } else if let Some(outcome) = self.solution.ended(at)? {
            self.parts[number] = outcome;
            return Ok(Vec::new());
        }
        self.roll(number, ChainState { at, shooters })
    }

    fn roll(
        &mut self,
        number: usize,
        ChainState { at, shooters }: ChainState,
    ) -> Result<Successors<ChainState>> {
        let cache = &mut self.solution.cache;
        let plays_on = at.stopped.is_none();
        let is_counted = plays_on && cache.player.plan.shooters.is_some();
        let has_peak = plays_on && cache.player.strategy.reads.peak;
        let part = &mut self.parts[number];
        part.rolls = 1.0;
        let row = cache.standing(at.state, at.profit)?.to_vec();
        let successor = |(roll, &chance): (&Transition, &f64)| {
            part.wagered += roll.wagered as f64 * chance;
            let mut at = SessionPosition { state: roll.next, ..at };
            at.gain(roll.gain);
            at.peak = if has_peak { at.peak } else { 0 };
            let shooters = shooters + u32::from(is_counted && roll.seven_out);
            (Some(ChainState { at, shooters }), chance)
        };
        Ok(row.iter().zip(&cache.chances).map(successor).collect())
    }

    /// The `chances` once every `session` has reached its limit of rolls.
    fn stop_all(
        &mut self,
        session: &mut Explorer<ChainState>,
        chances: &[f64],
    ) -> Result<Vec<f64>> {
        let mut after = vec![0.0; chances.len()];
        for from in (0..chances.len()).filter(|&at| chances[at] > NEGLIGIBLE) {
            let mut at = session.states()[from].at;
            self.solution.bet_or_stop(&mut at, Some(Ending::Limit))?;
            let to = session.number(stopped(at));
            after.resize(session.states().len(), 0.0);
            after[to] += chances[from];
        }
        Ok(after)
    }
}

/// A position that has stopped, less what no longer tells it from others.
fn stopped(at: SessionPosition<u32>) -> ChainState {
    ChainState { at: SessionPosition { peak: 0, ..at }, shooters: 0 }
}
