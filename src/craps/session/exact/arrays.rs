//! A session of so many rolls, with all the profits of a state moved at once.
//! They go in steps of their common divisor, as one array.
//!
//! This stands beside the general chain since it is 7 to 14 times as fast on
//! the default sessions of `pass-odds`, `iron-cross` and `three-point-molly`.
//! The last takes 0.3 s here, and 4.3 s in a chain with no limit of work.

use std::mem::take;
use std::rc::Rc;

use super::bands::{Band, ProfitBands};
use super::foresight::{Foresight, Progress};
use super::outcome::{ExactOutcome, SolvedSession, UNENDED};
use crate::craps::session::Plan;
use crate::craps::session::cache::{SOLVED_STATES, StepCache};
use crate::craps::session::engine::{EngineError, Result, SessionEngine};
use crate::craps::strategy::player::{Bettor, Halt};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::sim::chain::Budget;

/// The work of reaching an array, or of following one profit alone.
const VISIT_WORK: u64 = 60;
/// The passes over an array besides its moves: to sum it and to clear it.
const PASSES: usize = 2;

/// Where the rolls lead from a state whose bets are made.
#[derive(Default)]
struct RollMoves {
    /// The next state, the gain, and their chance.
    each: Vec<(u32, i64, f64)>,
    /// The mean stakes that are decided.
    wagered: f64,
}

/// Advances the chances of all the profits of a state at once.
pub(super) struct ArraySolver<'a> {
    player: &'a Bettor<'a>,
    plan: &'a Plan,
    cache: StepCache<'a>,
    /// By state.
    moves: Vec<Option<Rc<RollMoves>>>,
    /// The dollars between levels: the greatest common divisor of the gains
    /// met so far, or 0 before any.
    step: i64,
    /// The sessions that have stopped, and have yet to be rolled out.
    leaving: ProfitBands,
    outcome: ExactOutcome,
    stake_notes: StakeNotes,
    budget: &'a mut Budget,
}

impl<'a> ArraySolver<'a> {
    /// Before the first roll.
    pub fn new(
        player: &'a Bettor<'a>,
        plan: &'a Plan,
        budget: &'a mut Budget,
    ) -> Self {
        let room = player.strategy.affordable(SOLVED_STATES);
        Self {
            player,
            plan,
            cache: StepCache::new(player, *plan, room),
            moves: Vec::new(),
            step: 0,
            leaving: ProfitBands::default(),
            outcome: ExactOutcome::default(),
            stake_notes: StakeNotes::default(),
            budget,
        }
    }

    /// Solves a session of so many `rolls` at most, for a strategy that never
    /// reads its money. It starts again whenever a gain calls for a finer step.
    pub fn solve(mut self, rolls: u64) -> Result<SolvedSession> {
        loop {
            let step = self.step;
            self.leaving = ProfitBands::default();
            self.outcome = ExactOutcome::default();
            match self.play(rolls).and_then(|()| self.roll_out()) {
                Err(EngineError::TooLarge) if self.step != step => {}
                result => break result?,
            }
        }
        Ok(SolvedSession {
            outcome: self.outcome.capped(),
            played_short: self.cache.played_short,
            stake_notes: self.stake_notes,
        })
    }

    /// Bets and rolls until every session has stopped.
    fn play(&mut self, rolls: u64) -> Result<()> {
        let mut to_bet = ProfitBands::default();
        let mut to_roll = ProfitBands::default();
        to_bet.add_cell(0, 0, 1.0)?;
        let mut foresight = Foresight::new(self.plan, self.budget);
        for rolls in 1..=rolls {
            let before = self.budget.left();
            let mut going = 0.0;
            self.budget.spend(VISIT_WORK + self.cache.states() as u64)?;
            to_bet.drain(|state, band| self.bet(state, band, &mut to_roll))?;
            to_roll.drain(|state, band| {
                going += self.roll(state, band, &mut to_bet)?;
                Ok(())
            })?;
            if going < UNENDED {
                break;
            }
            let roll_work = before - self.budget.left();
            foresight
                .check(Progress { rolls, going, roll_work }, self.budget)?;
        }
        to_bet.drain(|state, band| {
            for (level, chance) in band.cells() {
                self.stop(state, level, chance)?;
            }
            Ok(())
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
        self.cache.at = state;
        // Here `leave_when` reads no money, so one profit stands for all.
        if self.cache.leaves(0, 0)? {
            let mut cells = band.cells();
            return cells
                .try_for_each(|(at, chance)| self.stop(state, at, chance));
        }
        let profits = self.cache.funded_profits(state);
        let step = self.step.max(1);
        let level_from = |profit: i64| -(-profit).div_euclid(step);
        let [below, funded, above] =
            band.split(level_from(profits.start)..level_from(profits.end));
        if !funded.chances.is_empty() {
            self.place(state, profits.start, funded, to_roll)?;
        }
        for (level, chance) in below.cells().chain(above.cells()) {
            let profit = level * step;
            self.player.check_profit(profit)?;
            self.cache.at = state;
            let alone = Band { low: level, chances: &[chance] };
            let stops = self.plan.stop(profit, self.cache.tied_up(), 0, 0);
            if stops.is_some() || !self.place(state, profit, alone, to_roll)? {
                self.stop(state, level, chance)?;
            }
        }
        Ok(())
    }

    /// Moves a band by the bets made at this `profit`; false if none can be.
    fn place(
        &mut self,
        state: u32,
        profit: i64,
        band: Band,
        to_roll: &mut ProfitBands,
    ) -> Result<bool> {
        self.budget
            .spend(2 * VISIT_WORK + (PASSES * band.chances.len()) as u64)?;
        let notes = Some(&mut self.stake_notes);
        let placed = self.cache.bet(state, profit, notes)?;
        if placed.err() == Some(Halt::Ruin) {
            self.outcome.halted += band.total();
        }
        let Ok(placed) = placed else { return Ok(false) };
        let gain = self.levels(placed.change.gain)?;
        to_roll.add(placed.state, band.raised(gain), 1.0)?;
        Ok(true)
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
            next.add(to, band.raised(self.levels(gain)?), chance)?;
        }
        let total = band.total();
        self.outcome.rolls += total;
        self.outcome.wagered += total * moves.wagered;
        Ok(total)
    }

    /// A state's moves, with rolls that do the same put together.
    fn moves(&mut self, state: u32) -> Result<Rc<RollMoves>> {
        self.moves.resize(self.cache.states(), None);
        if let Some(moves) = &self.moves[state as usize] {
            return Ok(moves.clone());
        }
        let row = self.cache.standing(state, 0)?.to_vec();
        let mut moves = RollMoves::default();
        for (edge, &chance) in row.iter().zip(&self.cache.chances) {
            moves.wagered += chance * edge.wagered as f64;
            let mut each = moves.each.iter_mut();
            match each.find(|m| m.0 == edge.next && m.1 == edge.gain) {
                Some(known) => known.2 += chance,
                None => moves.each.push((edge.next, edge.gain, chance)),
            }
        }
        Ok(self.moves[state as usize].insert(moves.into()).clone())
    }

    /// Takes down the bets of a session that stops.
    fn stop(&mut self, state: u32, level: i64, chance: f64) -> Result<()> {
        self.budget.spend(VISIT_WORK)?;
        self.cache.at = state;
        let ending =
            self.plan.stop(level * self.step, self.cache.tied_up(), 0, 0);
        let returned =
            self.cache.take_down(ending.unwrap_or_default().takes_down())?;
        let level = level + self.levels(returned.gain)?;
        self.leaving.add_cell(self.cache.at, level, chance)
    }

    /// Rolls until next to no bet is left, and adds up how sessions end.
    fn roll_out(&mut self) -> Result<()> {
        let mut now = take(&mut self.leaving);
        let mut next = ProfitBands::default();
        let mut over = ProfitBands::default();
        let mut going = 1.0;
        while going > UNENDED {
            going = 0.0;
            self.budget.spend(self.cache.states() as u64)?;
            now.drain(|state, band| {
                self.cache.at = state;
                if self.cache.table_is_empty() {
                    return over.add(state, band, 1.0);
                }
                going += self.roll(state, band, &mut next)?;
                Ok(())
            })?;
            std::mem::swap(&mut now, &mut next);
        }
        over.drain(|state, band| self.end(state, band))
    }

    /// Adds to the outcome some sessions with nothing left on the table.
    fn end(&mut self, state: u32, band: Band) -> Result<()> {
        // With its funded row, most profits need no betting to rule out ruin.
        self.cache.funded_profits(state);
        self.cache.at = state;
        let mut ended = ExactOutcome::default();
        for (level, chance) in band.cells() {
            let profit = level * self.step;
            self.player.check_profit(profit)?;
            let ruined =
                !self.plan.is_enough(profit) && self.cache.is_ruined(profit)?;
            ended.add(ExactOutcome::ended(self.plan, profit, ruined), chance);
        }
        self.outcome.add(ended, 1.0);
        Ok(())
    }

    /// So many `dollars` in levels. If they are no whole number of those, it
    /// makes the step finer and fails.
    fn levels(&mut self, dollars: i64) -> Result<i64> {
        if dollars == 0 {
            return Ok(0);
        } else if dollars.checked_rem(self.step) == Some(0) {
            return Ok(dollars / self.step);
        }
        let mut rest = dollars.abs();
        while rest != 0 {
            let divisor = rest;
            rest = self.step % divisor;
            self.step = divisor;
        }
        Err(EngineError::TooLarge)
    }
}
