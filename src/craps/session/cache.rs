//! The fast path of sessions: a cache of the steps of `ReferenceEngine`.
//!
//! Most strategies bet the same whatever the cash, so long as it covers the
//! bets. Each state therefore has one row of what each roll leads to, and the
//! least profit at which that row holds. Below it, the betting is looked up
//! by state and profit. So is the betting of a state in which a formula
//! reads the money; the same strategy's other states still have rows.
//!
//! When it runs out of room, the session must be played by the reference
//! engine.

use std::ops::Range;

use super::bettings::{BettingKey, Bettings, Placed};
use super::engine::{
    Change, EngineError, ReferenceEngine, Result, SessionEngine, Step,
};
use super::{Plan, Session};
use crate::craps::limits;
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::{Bettor, Halt, PlayerState};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::craps::table::dice::TableDice;
use crate::craps::table::layout::TakeDown;
use crate::dice::SeededDice;
use crate::dice::pair::{Pair, WAYS, way_of_byte};
use crate::dice::seeded::BYTE_VALUES;
use crate::sim::chain::Numbering;

/// The states that an exact session may visit.
pub(super) const SOLVED_STATES: usize = 8000;
/// Bettings remembered for each state that there is room for.
const BETTINGS_PER_STATE: usize = 4;
/// Marks a byte that rolls no dice, or a way that never comes.
const SKIP: u8 = u8::MAX;

/// What one kind of roll leads to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Transition {
    pub gain: i64,
    pub wagered: i64,
    pub expected_loss: f64,
    pub next: u32,
    pub seven_out: bool,
}

impl Transition {
    /// Its effect on the figures.
    #[inline]
    fn step(&self) -> Step {
        let Self { gain, wagered, expected_loss, seven_out, .. } = *self;
        Step { gain, wagered, expected_loss, seven_out, short: false }
    }
}

/// Why a state has no funded row: one that holds whenever the cash covers
/// all the bets.
#[derive(Clone, Debug)]
pub(super) enum NoFundedRow {
    /// The strategy's formulas read its cash or profit.
    ReadsMoney,
    /// The cache is full.
    TooManyStates,
    /// A bet is past the limit of dollars.
    BetsGrow,
    /// A formula has no value on some roll.
    StrategyFails(Box<SessionError>),
}

impl From<EngineError> for NoFundedRow {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::TooLarge | EngineError::TooWide => Self::TooManyStates,
            EngineError::Session(error) => Self::StrategyFails(error.into()),
        }
    }
}

/// What is cached for one state.
#[derive(Clone, Default)]
struct CachedState {
    /// Whether it has a funded row; `None` until that is tried.
    funded: Option<Result<(), NoFundedRow>>,
    /// Its row when it is rolled as it stands.
    standing: Option<Box<[Transition]>>,
    /// By `TakeDown`.
    taken_down: [Option<Placed>; 2],
    tied_up: i64,
    table_is_empty: bool,
}

/// The steps of one player under one plan. States go by number, from 0.
pub(super) struct StepCache<'a> {
    player: &'a Bettor<'a>,
    plan: Plan,
    room: usize,
    /// The rolls that the strategy can tell apart, and the chance of each.
    rolls: Vec<Pair>,
    pub chances: Vec<f64>,
    roll_of_way: [u8; WAYS],
    /// For fair dice only.
    roll_of_byte: [u8; BYTE_VALUES],
    states: Numbering<PlayerState>,
    known: Vec<CachedState>,
    /// By state: its funded row.
    rows: Vec<Transition>,
    /// By state: the profits at which its funded row may be used. With no
    /// row they start at `i64::MAX`, which saves the measured loop a test.
    profits: Vec<Range<i64>>,
    bettings: Bettings,
    /// Whether any betting fell short of a bet, and yet played on.
    pub played_short: bool,
    /// Where the current session is.
    pub at: u32,
}

impl<'a> StepCache<'a> {
    /// An empty cache, with `room` for so many states.
    pub fn new(player: &'a Bettor<'a>, plan: Plan, room: usize) -> Self {
        let faces = player.strategy.bet_needing_faces().is_some();
        let (rolls, roll_of_way) = distinct_rolls(&player.house.dice, faces);
        let total = f64::from(player.house.dice.total_weight());
        let chances = rolls.iter().map(|roll| f64::from(roll.1) / total);
        let roll_of_byte = std::array::from_fn(|byte| {
            way_of_byte(byte as u8).map_or(SKIP, |way| roll_of_way[way])
        });
        let mut cache = Self {
            player,
            plan,
            room,
            chances: chances.collect(),
            rolls: rolls.iter().map(|roll| roll.0).collect(),
            roll_of_way,
            roll_of_byte,
            states: Numbering::of([]),
            known: Vec::new(),
            rows: Vec::new(),
            profits: Vec::new(),
            bettings: Bettings::default(),
            played_short: false,
            at: 0,
        };
        cache.add(player.initial_state());
        cache
    }

    /// How many states it has met.
    pub fn states(&self) -> usize {
        self.known.len()
    }

    /// A state's number, unless it is new and there is no room. The row that
    /// fills the cache may still be finished.
    fn number(&mut self, state: PlayerState) -> Result<u32> {
        if self.states() >= self.room + WAYS && !self.states.has(&state) {
            return Err(EngineError::TooLarge);
        }
        Ok(self.add(state))
    }

    /// A state's number, a new one if need be.
    fn add(&mut self, state: PlayerState) -> u32 {
        let table_is_empty = state.layout.wagers.is_empty();
        let tied_up = state.layout.tied_up(self.player.house);
        let number = self.states.number(state);
        if number == self.known.len() {
            self.known.push(CachedState {
                table_is_empty,
                tied_up,
                ..CachedState::default()
            });
            self.profits.push(i64::MAX..self.ceiling(tied_up));
            self.rows.resize(
                self.known.len() * self.rolls.len(),
                Transition::default(),
            );
        }
        number as u32
    }

    /// The least profit that ends play in a state with so much `tied_up`.
    fn ceiling(&self, tied_up: i64) -> i64 {
        let most = limits::DOLLARS - self.player.bankroll;
        self.plan.enough().map_or(most, |enough| most.min(enough + tied_up))
    }

    /// A reference engine in this state, to work out what is not yet cached.
    fn engine_at(&self, state: u32, profit: i64) -> ReferenceEngine<'a> {
        let state = self.states.states()[state as usize].clone();
        ReferenceEngine::new(self.player, state, profit)
    }

    /// What each roll leads to from `engine`, with the `betting` before it.
    fn row(
        &mut self,
        engine: &ReferenceEngine,
        betting: Change,
    ) -> Result<Box<[Transition]>> {
        let indices = 0..self.rolls.len();
        let edge = |index: usize| {
            let mut engine = engine.clone();
            let Step { gain, wagered, expected_loss, seven_out, .. } =
                engine.roll(self.rolls[index])?.after(betting);
            Ok(Transition {
                gain,
                wagered,
                expected_loss,
                seven_out,
                next: self.number(engine.state)?,
            })
        };
        indices.map(edge).collect()
    }

    /// A state's transitions when the cash covers all its bets, for a
    /// strategy that never reads its money.
    pub fn funded_row(
        &mut self,
        state: u32,
    ) -> Result<&[Transition], NoFundedRow> {
        if self.player.strategy.reads_money {
            return Err(NoFundedRow::ReadsMoney);
        }
        let width = self.rolls.len();
        self.fund(state).clone()?;
        Ok(&self.rows[state as usize * width..][..width])
    }

    /// The profits at which a state makes the same bets and play goes on.
    pub fn funded_profits(&mut self, state: u32) -> Range<i64> {
        self.fund(state);
        self.profits[state as usize].clone()
    }

    /// Builds a state's funded row, unless that has been tried.
    fn fund(&mut self, state: u32) -> &Result<(), NoFundedRow> {
        let funded = match self.known[state as usize].funded.take() {
            Some(funded) => funded,
            None => self.build_funded_row(state),
        };
        self.known[state as usize].funded.insert(funded)
    }

    /// The least cash and chips at which a state's funded row is used, once
    /// it has one.
    pub fn funded_worth(&self, state: u32) -> i64 {
        self.profits[state as usize].start + self.player.bankroll
    }

    /// Fills in a state's funded row, by playing it with the most cash allowed.
    fn build_funded_row(&mut self, state: u32) -> Result<(), NoFundedRow> {
        if self.player.strategy.after_reads_money {
            return Err(NoFundedRow::ReadsMoney);
        }
        let index = state as usize;
        let width = self.rolls.len();
        let profit = limits::DOLLARS - self.player.bankroll;
        let mut engine = self.engine_at(state, profit);
        let chips = engine.state.layout.chips();
        let betting = engine.bet(None)?;
        if betting.read_money {
            return Err(NoFundedRow::ReadsMoney);
        } else if betting.short.or(betting.barred).is_some() {
            return Err(NoFundedRow::BetsGrow);
        }
        let row = self.row(&engine, engine.change(&betting, profit))?;
        self.rows[index * width..][..width].copy_from_slice(&row);
        let worth = betting.needed + chips + self.player.reserve;
        self.profits[index].start = worth - self.player.bankroll;
        Ok(())
    }

    /// A state's row when no bet is made. Where the strategy reads its
    /// money after a roll, that depends on the `profit` and is not kept.
    pub fn standing(
        &mut self,
        state: u32,
        profit: i64,
    ) -> Result<&[Transition]> {
        let index = state as usize;
        if self.known[index].standing.is_none()
            || self.player.strategy.after_reads_money
        {
            let engine = self.engine_at(state, profit);
            self.known[index].standing =
                Some(self.row(&engine, Change::default())?);
        }
        Ok(self.known[index].standing.as_deref().unwrap_or_default())
    }

    /// Bets, as `ReferenceEngine::bet` does the first time.
    pub fn bet(
        &mut self,
        state: u32,
        profit: i64,
        stake_notes: Option<&mut StakeNotes>,
    ) -> Result<Result<Placed, Halt>> {
        let key = BettingKey { state, profit, noted: stake_notes.is_some() };
        if let Some(known) = self.bettings.get(key) {
            return Ok(known);
        }
        let mut engine = self.engine_at(state, profit);
        let betting = engine.bet(stake_notes)?;
        let change = engine.change(&betting, profit);
        let placed = match betting.halt {
            Some(halt) => Err(halt),
            None => Ok(Placed { state: self.number(engine.state)?, change }),
        };
        self.played_short |= placed.is_ok() && change.short;
        self.bettings.insert(key, placed, BETTINGS_PER_STATE * self.room);
        Ok(placed)
    }

    /// Tries for the current state's funded row, and tells whether it holds
    /// at this `profit`. Cached rolls record no notes, so the row is built
    /// only once its bets have been made in full.
    fn fund_if_covered(
        &mut self,
        profit: i64,
        stake_notes: &mut StakeNotes,
    ) -> Result<bool> {
        let key = BettingKey { state: self.at, profit, noted: true };
        if self.bettings.get(key).is_some() {
            return Ok(false);
        }
        let betting = self.engine_at(self.at, profit).bet(Some(stake_notes))?;
        Ok(betting.short.or(betting.barred).is_none()
            && self.funded_profits(self.at).contains(&profit))
    }

    /// Rolls the table's dice, and gives the place in `rolls`.
    #[inline]
    fn draw(&self, dice: &mut SeededDice) -> u8 {
        self.roll_of_way[self.player.house.dice.way(dice)]
    }

    /// Rolls fair dice from one byte, for a place in `rolls`. It may give
    /// `SKIP`.
    #[inline]
    fn draw_fair(&self, dice: &mut SeededDice) -> u8 {
        self.roll_of_byte[usize::from(dice.byte())]
    }

    /// Follows funded rows for as long as they hold, up to roll `until`.
    #[inline]
    fn play_rows(
        &mut self,
        session: &mut Session,
        dice: &mut SeededDice,
        until: u64,
        draw: impl Fn(&Self, &mut SeededDice) -> u8,
    ) {
        // This loop is the measured kernel. It works on local copies, with
        // the limits as plain numbers, so that all stay in registers.
        let shooters = self.plan.shooters.unwrap_or(u64::MAX);
        let width = self.rolls.len();
        let mut now = *session;
        let mut at = self.at as usize;
        let mut own_dice = dice.clone();
        while self.profits[at].contains(&now.profit)
            && now.rolls < until
            && now.shooters < shooters
        {
            let roll = draw(self, &mut own_dice);
            if roll != SKIP {
                let edge = &self.rows[at * width + usize::from(roll)];
                now.add_roll(edge.step());
                at = edge.next as usize;
            }
        }
        *session = now;
        self.at = at as u32;
        *dice = own_dice;
    }
}

impl SessionEngine for StepCache<'_> {
    #[inline]
    fn play_cached_rolls(
        &mut self,
        session: &mut Session,
        dice: &mut SeededDice,
        until: u64,
    ) {
        if self.player.strategy.may_leave() {
            // One roll at a time keeps the formula out of the measured loop.
            while session.rolls < until
                && matches!(
                    self.leaves(session.profit, session.peak),
                    Ok(false)
                )
            {
                let next = session.rolls + 1;
                self.play_rows(session, dice, next, Self::draw);
                if session.rolls < next {
                    break;
                }
            }
        } else if self.player.house.dice.is_loaded() {
            self.play_rows(session, dice, until, Self::draw);
        } else {
            self.play_rows(session, dice, until, Self::draw_fair);
        }
    }

    fn turn(
        &mut self,
        profit: i64,
        dice: &mut SeededDice,
        stake_notes: &mut StakeNotes,
    ) -> Result<Result<Step, Halt>> {
        let at = self.at as usize;
        if self.profits[at].contains(&profit)
            || self.known[at].funded.is_none()
                && self.fund_if_covered(profit, stake_notes)?
        {
            let column = usize::from(self.draw(dice));
            let edge = self.rows[at * self.rolls.len() + column];
            self.at = edge.next;
            return Ok(Ok(edge.step()));
        }
        let placed = self.bet(self.at, profit, Some(stake_notes))?;
        let Placed { state, change } = match placed {
            Ok(placed) => placed,
            Err(halt) => return Ok(Err(halt)),
        };
        self.at = state;
        Ok(Ok(self.roll_out(profit + change.gain, dice)?.after(change)))
    }

    fn take_down(&mut self, which: TakeDown) -> Result<Change> {
        let index = self.at as usize;
        let placed = match self.known[index].taken_down[which as usize] {
            Some(known) => known,
            None => {
                let mut engine = self.engine_at(self.at, 0);
                let change = engine.take_down(which)?;
                Placed { state: self.number(engine.state)?, change }
            }
        };
        self.known[index].taken_down[which as usize] = Some(placed);
        self.at = placed.state;
        Ok(placed.change)
    }

    fn leaves(&self, profit: i64, peak: i64) -> Result<bool> {
        let state = &self.states.states()[self.at as usize];
        Ok(self.player.leaves(state, profit, peak)?)
    }

    fn tied_up(&self) -> i64 {
        self.known[self.at as usize].tied_up
    }

    fn worth_needed(&mut self, profit: i64) -> Result<Option<i64>> {
        if profit >= self.profits[self.at as usize].start {
            return Ok(Some(self.funded_worth(self.at)));
        }
        self.engine_at(self.at, profit).worth_needed(profit)
    }

    fn table_is_empty(&self) -> bool {
        self.known[self.at as usize].table_is_empty
    }

    fn roll_out(&mut self, profit: i64, dice: &mut SeededDice) -> Result<Step> {
        let column = usize::from(self.draw(dice));
        let edge = self.standing(self.at, profit)?[column];
        self.at = edge.next;
        Ok(edge.step())
    }

    fn is_ruined(&mut self, profit: i64) -> Result<bool> {
        Ok(profit < self.profits[self.at as usize].start
            && self.bet(self.at, profit, None)?.err() == Some(Halt::Ruin))
    }
}

/// The possible rolls that differ in their total, or in their `faces` if those
/// matter, and which of them each way is.
fn distinct_rolls(
    dice: &TableDice,
    faces: bool,
) -> (Vec<(Pair, u32)>, [u8; WAYS]) {
    let like = |pair: Pair| {
        if faces { Some(pair.sorted()) } else { Pair::making(pair.total()) }
    };
    let mut rolls: Vec<(Pair, u32)> = Vec::new();
    for pair in Pair::ALL {
        let weight = dice.weight_where(|other| like(other) == Some(pair));
        if weight > 0 {
            rolls.push((pair, weight));
        }
    }
    let roll_of_way = Pair::ALL.map(|pair| {
        let place = rolls.iter().position(|roll| Some(roll.0) == like(pair));
        place.map_or(SKIP, |place| place as u8)
    });
    (rolls, roll_of_way)
}
