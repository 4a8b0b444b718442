//! A session of so many rolls, with all the profits of a state moved at once.
//!
//! This stands beside the general chain since it is 7 to 14 times as fast on
//! the default sessions of `pass-odds`, `iron-cross` and `three-point-molly`.
//! The last takes 0.3 s here, and 4.3 s in a chain with no limit of work.

use std::mem::take;
use std::rc::Rc;

use super::bands::{Band, ProfitBands};
use super::forecast::WorkForecast;
use super::long_run::add_move;
use super::outcome::{ExactOutcome, SessionSolution, UNENDED};
use crate::craps::session::{Result, SessionPosition};
use crate::craps::{Bettor, Ending};
use crate::sim::chain::Budget;

/// The work of reaching an array, or of following one profit alone.
const VISIT_WORK: u64 = 60;
/// The passes over an array besides its moves: to sum it and to clear it.
const PASSES: usize = 2;

#[derive(Default)]
struct RollMoves {
    /// The next state, the gain, and their chance.
    each: Vec<(u32, i64, f64)>,
    wagered: f64,
}

/// Solves a session of so many `rolls` at most, for a strategy that never reads
/// its money.
pub(super) fn solve<'a>(
    player: &'a Bettor,
    rolls: u64,
    budget: &mut Budget,
) -> Result<SessionSolution<'a>> {
    let solution = SessionSolution::new(player);
    let (moves, leaving) = Default::default();
    let mut solver = ArraySolver { solution, moves, leaving, budget };
    solver.play(rolls)?;
    for stopped in Ending::ALL {
        solver.roll_out(stopped)?;
    }
    Ok(solver.solution)
}

/// Advances the chances of all the profits of a state at once.
struct ArraySolver<'a, 'b> {
    solution: SessionSolution<'a>,
    moves: Vec<Option<Rc<RollMoves>>>,
    /// The sessions that have yet to be rolled out, by why they stopped.
    leaving: [ProfitBands; Ending::ALL.len()],
    budget: &'b mut Budget,
}

impl ArraySolver<'_, '_> {
    fn play(&mut self, rolls: u64) -> Result<()> {
        let mut to_bet = ProfitBands::default();
        let mut to_roll = ProfitBands::default();
        to_bet.add(0, Band::single(0, &1.0), 1.0)?;
        let plan = self.solution.cache.player.plan;
        let mut forecast = WorkForecast::new(plan, self.budget);
        for rolls in 1..=rolls {
            let before = self.budget.left();
            let mut unended = 0.0;
            self.budget
                .spend(VISIT_WORK + self.solution.cache.states() as u64)?;
            to_bet.drain(|state, band| self.bet(state, band, &mut to_roll))?;
            to_roll.drain(|state, band| {
                unended += self.roll(state, band, &mut to_bet)?;
                Ok(())
            })?;
            if unended < UNENDED {
                break;
            }
            let roll_work = before - self.budget.left();
            forecast.check(rolls, unended, roll_work, self.budget)?;
        }
        to_bet.drain(|state, band| {
            let limit = Some(Ending::Limit);
            band.singles()
                .try_for_each(|one| self.step(state, one, limit, &mut to_roll))
        })
    }

    /// Makes a state's bets: at once for the profits that cover them and
    /// play on, and one by one for the rest.
    fn bet(
        &mut self,
        state: u32,
        band: Band,
        to_roll: &mut ProfitBands,
    ) -> Result<()> {
        let [below, funded, above] =
            band.split(self.solution.cache.funded_profits(state));
        let funded = Some(funded).filter(|band| !band.chances.is_empty());
        let mut alike =
            funded.into_iter().chain(below.singles()).chain(above.singles());
        alike.try_for_each(|band| self.step(state, band, None, to_roll))
    }

    /// Bets or stops with a `band` of profits that all do as the first does.
    fn step(
        &mut self,
        state: u32,
        band: Band,
        limit: Option<Ending>,
        to_roll: &mut ProfitBands,
    ) -> Result<()> {
        let mut at =
            SessionPosition { profit: band.low, ..SessionPosition::new(state) };
        let change = self.solution.bet_or_stop(&mut at, limit)?;
        let passes = (PASSES * band.chances.len()) as u64;
        let band = band.raised(change.gain);
        let Some(stopped) = at.stopped else {
            self.budget.spend(2 * VISIT_WORK + passes)?;
            return to_roll.add(at.state, band, 1.0);
        };
        self.budget.spend(VISIT_WORK)?;
        if change.short {
            self.solution.outcome.halted += band.total();
        }
        // The last profit tells the goals apart, so they are rolled out as one.
        let stopped =
            if stopped == Ending::Target { Ending::WinGoal } else { stopped };
        self.leaving[stopped as usize].add(at.state, band, 1.0)
    }

    /// Rolls a band into `next`, and gives its whole chance.
    fn roll(
        &mut self,
        state: u32,
        band: Band,
        next: &mut ProfitBands,
    ) -> Result<f64> {
        let moves = self.moves(state)?;
        let passes = (moves.each.len() + PASSES) as u64;
        self.budget.spend(passes * (VISIT_WORK + band.chances.len() as u64))?;
        for &(to, gain, chance) in &moves.each {
            next.add(to, band.raised(gain), chance)?;
        }
        let total = band.total();
        self.solution.outcome.rolls += total;
        self.solution.outcome.wagered += total * moves.wagered;
        Ok(total)
    }

    fn moves(&mut self, state: u32) -> Result<Rc<RollMoves>> {
        self.moves.resize(self.solution.cache.states(), None);
        if let Some(moves) = &self.moves[state as usize] {
            return Ok(moves.clone());
        }
        let row = self.solution.cache.standing(state, 0)?.to_vec();
        let mut moves = RollMoves::default();
        for (roll, &chance) in row.iter().zip(&self.solution.cache.chances) {
            moves.wagered += chance * roll.wagered as f64;
            add_move(&mut moves.each, roll.next, roll.gain, chance);
        }
        Ok(self.moves[state as usize].insert(moves.into()).clone())
    }

    /// Rolls the sessions that `stopped` for one reason until next to no bet
    /// is left, and adds up how they end.
    fn roll_out(&mut self, stopped: Ending) -> Result<()> {
        let mut now = take(&mut self.leaving[stopped as usize]);
        let stopped = Some(stopped);
        let at =
            |state, profit| SessionPosition { state, profit, peak: 0, stopped };
        let mut next = ProfitBands::default();
        let mut over = ProfitBands::default();
        let mut unended = 1.0;
        while unended > UNENDED {
            unended = 0.0;
            self.budget.spend(self.solution.cache.states() as u64)?;
            now.drain(|state, band| {
                if at(state, band.low).is_over(&self.solution.cache) {
                    return over.add(state, band, 1.0);
                }
                unended += self.roll(state, band, &mut next)?;
                Ok(())
            })?;
            std::mem::swap(&mut now, &mut next);
        }
        over.drain(|state, band| self.end(at(state, 0), band))
    }

    fn end(&mut self, mut at: SessionPosition<u32>, band: Band) -> Result<()> {
        // With its funded row, most profits need no betting to rule out ruin.
        self.solution.cache.funded_profits(at.state);
        let mut ended = ExactOutcome::default();
        for single in band.singles() {
            at.profit = single.low;
            if let Some(outcome) = self.solution.ended(at)? {
                ended.add(outcome, single.chances[0]);
            }
        }
        self.solution.outcome.add(ended, 1.0);
        Ok(())
    }
}
