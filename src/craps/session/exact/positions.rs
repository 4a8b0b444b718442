//! A session as a chain of positions, each a state of the strategy and a
//! profit. Its outcome is the sum of what every visit to a position adds.

use super::foresight::{Foresight, Progress};
use super::outcome::{ExactOutcome, SolvedSession, UNENDED};
use crate::craps::session::bettings::Placed;
use crate::craps::session::cache::{SOLVED_STATES, StepCache};
use crate::craps::session::engine::{Result, SessionEngine};
use crate::craps::session::{Ending, Plan};
use crate::craps::strategy::player::{Bettor, Halt};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::sim::chain::{Budget, Explorer, NEGLIGIBLE, Solver, Successors};

/// Where a session can be, apart from the number of rolls.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct SessionPosition {
    state: u32,
    profit: i64,
    /// The highest profit so far, followed only while `leave_when` reads it.
    peak: i64,
    /// Counted only where they are limited.
    shooters: u32,
    /// Whether it has stopped, and is rolling out.
    leaving: bool,
}

/// Follows a session roll by roll, until next to none is unended. Its
/// positions may be endlessly many.
pub(super) fn forward(
    player: &Bettor,
    plan: &Plan,
    budget: &mut Budget,
) -> Result<SolvedSession> {
    let mut rules = PositionRules::new(player, plan);
    let mut session = Explorer::new([SessionPosition::default()]);
    let mut visits = Vec::new();
    let mut chances = vec![1.0];
    let mut going = 1.0;
    let mut rolls = 0;
    let mut foresight = Foresight::new(plan, budget);
    while going > UNENDED {
        if plan.rolls == Some(rolls) {
            chances = rules.stop_all(&mut session, &chances)?;
        }
        visits.resize(chances.len(), 0.0);
        visits.iter_mut().zip(&chances).for_each(|(sum, more)| *sum += more);
        let step = |number, at: &_| rules.step(number, *at);
        chances = session.advance(&chances, budget, step)?;
        going = chances.iter().sum();
        rolls += 1;
        let roll_work = session.step_work();
        foresight.check(Progress { rolls, going, roll_work }, budget)?;
    }
    Ok(rules.solved(&visits))
}

/// Solves at once a session that ends only for money, and so has finitely
/// many positions.
pub(super) fn whole(
    player: &Bettor,
    plan: &Plan,
    budget: &mut Budget,
) -> Result<SolvedSession> {
    let mut rules = PositionRules::new(player, plan);
    let mut session = Explorer::new([SessionPosition::default()]);
    session.explore(budget, |number, at| rules.step(number, *at))?;
    // A roll changes the profit little, so this order keeps equations short.
    let rank = |number: usize| session.states()[number].profit;
    let visits = Solver::new(&session.chain, &rank, budget)?.visits(0)?;
    Ok(rules.solved(&visits))
}

/// The step from one position to the next, as the session loop would play it.
struct PositionRules<'a> {
    player: &'a Bettor<'a>,
    plan: &'a Plan,
    cache: StepCache<'a>,
    /// By position: what one visit adds to the outcome.
    parts: Vec<ExactOutcome>,
    stake_notes: StakeNotes,
}

impl<'a> PositionRules<'a> {
    /// The rules for a `player` with a `plan`.
    fn new(player: &'a Bettor<'a>, plan: &'a Plan) -> Self {
        let room = player.strategy.affordable(SOLVED_STATES);
        Self {
            player,
            plan,
            cache: StepCache::new(player, *plan, room),
            parts: Vec::new(),
            stake_notes: StakeNotes::default(),
        }
    }

    /// The outcome of so many `visits` to each position.
    fn solved(self, visits: &[f64]) -> SolvedSession {
        let mut outcome = ExactOutcome::default();
        for (&part, &visits) in self.parts.iter().zip(visits) {
            outcome.add(part, visits);
        }
        SolvedSession {
            outcome: outcome.capped(),
            played_short: self.cache.played_short,
            stake_notes: self.stake_notes,
        }
    }

    /// What follows a position, which has this `number`.
    fn step(
        &mut self,
        number: usize,
        from: SessionPosition,
    ) -> Result<Successors<SessionPosition, f64>> {
        self.parts
            .resize(self.parts.len().max(number + 1), ExactOutcome::default());
        self.player.check_profit(from.profit)?;
        self.cache.at = from.state;
        if from.leaving && self.cache.table_is_empty() {
            let ruined = !self.plan.is_enough(from.profit)
                && self.cache.is_ruined(from.profit)?;
            self.parts[number] =
                ExactOutcome::ended(self.plan, from.profit, ruined);
            return Ok(Vec::new());
        } else if from.leaving {
            return self.roll(number, from);
        } else if self.ending(from).is_none()
            && !self.cache.leaves(from.profit, from.peak)?
        {
            let notes = Some(&mut self.stake_notes);
            match self.cache.bet(from.state, from.profit, notes)? {
                Ok(Placed { state, change }) => {
                    let profit = from.profit + change.gain;
                    return self.roll(
                        number,
                        SessionPosition { state, profit, ..from },
                    );
                }
                Err(Halt::Ruin) => self.parts[number].halted = 1.0,
                Err(Halt::StopLoss) => {}
            }
        }
        Ok(vec![(Some(self.stop(from)?), 1.0)])
    }

    /// What follows the position of this `number`, once its bets are made.
    fn roll(
        &mut self,
        number: usize,
        from: SessionPosition,
    ) -> Result<Successors<SessionPosition, f64>> {
        let is_counted = !from.leaving && self.plan.shooters.is_some();
        let has_peak = !from.leaving && self.player.strategy.reads_peak;
        let part = &mut self.parts[number];
        part.rolls = 1.0;
        let row = self.cache.standing(from.state, from.profit)?.to_vec();
        let successors =
            row.iter().zip(&self.cache.chances).map(|(edge, &chance)| {
                part.wagered += edge.wagered as f64 * chance;
                let profit = from.profit + edge.gain;
                let to = SessionPosition {
                    state: edge.next,
                    profit,
                    peak: if has_peak { from.peak.max(profit) } else { 0 },
                    shooters: from.shooters
                        + u32::from(is_counted && edge.seven_out),
                    leaving: from.leaving,
                };
                (Some(to), chance)
            });
        Ok(successors.collect())
    }

    /// Why a session stops at the position that the cache is at, if it does
    /// so whatever its rolls.
    fn ending(&self, at: SessionPosition) -> Option<Ending> {
        let tied_up = self.cache.tied_up();
        let ending = self.plan.stop(at.profit, tied_up, 0, at.shooters.into());
        ending.filter(|_| !at.leaving)
    }

    /// The position once bets are taken down.
    fn stop(&mut self, from: SessionPosition) -> Result<SessionPosition> {
        self.cache.at = from.state;
        let which = self.ending(from).unwrap_or_default().takes_down();
        let profit = from.profit + self.cache.take_down(which)?.gain;
        let state = self.cache.at;
        Ok(SessionPosition {
            state,
            profit,
            peak: 0,
            shooters: 0,
            leaving: true,
        })
    }

    /// The `chances` once every `session` has reached its limit of rolls.
    fn stop_all(
        &mut self,
        session: &mut Explorer<SessionPosition>,
        chances: &[f64],
    ) -> Result<Vec<f64>> {
        let mut stopped = vec![0.0; chances.len()];
        for from in (0..chances.len()).filter(|&at| chances[at] > NEGLIGIBLE) {
            let to = session.number(self.stop(session.states()[from])?);
            stopped.resize(session.states().len(), 0.0);
            stopped[to] += chances[from];
        }
        Ok(stopped)
    }
}
