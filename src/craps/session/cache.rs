//! The fast path of sessions: a cache of the steps of the `Reference`.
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
use super::engine::{Change, Engine, EngineError, Reference, Result, Step};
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
        Step { gain, wagered, expected_loss, seven_out }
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
    /// Its bets, once they have been made in full without reading the money.
    /// They are the same at any profit that covers them.
    covered: Option<Placed>,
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

    /// The state of this number, for the reference engine to move on.
    fn copy_of(&self, state: u32) -> PlayerState {
        self.states.states()[state as usize].clone()
    }

    /// What each roll leads to `from` a state at some `profit`, together with
    /// the `betting` that led there.
    fn row(
        &mut self,
        from: &PlayerState,
        profit: i64,
        betting: Change,
    ) -> Result<Box<[Transition]>> {
        let reference = Reference::new(self.player);
        let indices = 0..self.rolls.len();
        let edge = |index: usize| {
            let mut state = from.clone();
            let (step, _) =
                reference.settle(&mut state, profit, self.rolls[index])?;
            let Step { gain, wagered, expected_loss, seven_out } =
                step.after(betting);
            let next = self.number(state)?;
            Ok(Transition { gain, wagered, expected_loss, seven_out, next })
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
        let mut reference = Reference::new(self.player);
        let mut after = self.copy_of(state);
        let change = reference.bet(&mut after, profit, None)?;
        if reference.betting.read_money {
            return Err(NoFundedRow::ReadsMoney);
        } else if !reference.betting.is_in_full() {
            return Err(NoFundedRow::BetsGrow);
        }
        let row = self.row(&after, profit + change.gain, change)?;
        self.rows[index * width..][..width].copy_from_slice(&row);
        self.profits[index].start = self.least_profit(change);
        Ok(())
    }

    /// The least profit that covers a round of `betting`.
    fn least_profit(&self, betting: Change) -> i64 {
        betting.needed + self.player.reserve - self.player.bankroll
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
            let row = self.row(&self.copy_of(state), profit, Change::default());
            self.known[index].standing = Some(row?);
        }
        Ok(self.known[index].standing.as_deref().unwrap_or_default())
    }

    /// Makes bets by the reference engine, and remembers what they led to.
    fn bet_anew(
        &mut self,
        key: BettingKey,
        notes: Option<&mut StakeNotes>,
    ) -> Result<Placed> {
        let mut reference = Reference::new(self.player);
        let mut after = self.copy_of(key.state);
        let change = reference.bet(&mut after, key.profit, notes)?;
        let plays_on = change.halt.is_none();
        let state = if plays_on { self.number(after)? } else { key.state };
        let placed = Placed { state, change };
        self.played_short |= plays_on && change.short;
        let betting = reference.betting;
        if key.noted && betting.is_in_full() && !betting.read_money {
            self.known[key.state as usize].covered = Some(placed);
        } else {
            self.bettings.insert(key, placed, BETTINGS_PER_STATE * self.room);
        }
        Ok(placed)
    }

    /// Rolls the table's dice, and gives the place in `rolls`.
    #[inline]
    fn draw(&self, dice: &mut SeededDice) -> u8 {
        self.roll_of_way[self.player.house.dice.way(dice)]
    }

    /// Follows funded rows for as long as they hold, up to roll `until`. A
    /// `PLAIN` session has fair dice, and its need is not measured.
    #[inline]
    fn play_rows<const PLAIN: bool>(
        &self,
        state: &mut u32,
        session: &mut Session,
        dice: &mut SeededDice,
        until: u64,
    ) {
        // This loop is the measured kernel. It works on local copies, with
        // the limits as plain numbers, so that all stay in registers.
        let shooters = self.plan.shooters.unwrap_or(u64::MAX);
        let width = self.rolls.len();
        let mut now = *session;
        let mut at = *state as usize;
        let mut own_dice = dice.clone();
        while self.profits[at].contains(&now.profit)
            && now.rolls < until
            && now.shooters < shooters
        {
            if !PLAIN && self.player.halts_when_short {
                let worth = self.funded_worth(at as u32) - self.player.reserve;
                now.need = now.need.max(worth - now.profit);
            }
            let roll = if PLAIN {
                self.roll_of_byte[usize::from(own_dice.byte())]
            } else {
                self.draw(&mut own_dice)
            };
            if roll != SKIP {
                let edge = &self.rows[at * width + usize::from(roll)];
                now.add_roll(edge.step());
                at = edge.next as usize;
            }
        }
        *session = now;
        *state = at as u32;
        *dice = own_dice;
    }

    /// Plays on, up to roll `until` at most, while the cash covers every bet
    /// and the rules would not stop the session.
    #[inline]
    pub fn play_funded_rolls(
        &mut self,
        state: &mut u32,
        session: &mut Session,
        dice: &mut SeededDice,
        until: u64,
    ) {
        loop {
            self.follow_rows(state, session, dice, until);
            // A row records no notes, so it waits until its bets are made.
            let known = &self.known[*state as usize];
            if known.funded.is_some() || known.covered.is_none() {
                return;
            }
            self.fund(*state);
        }
    }

    /// As `play_rows`, with the loop that suits the strategy and the dice.
    #[inline]
    fn follow_rows(
        &self,
        state: &mut u32,
        session: &mut Session,
        dice: &mut SeededDice,
        until: u64,
    ) {
        let Bettor { strategy, house, halts_when_short, .. } = *self.player;
        if strategy.may_leave() {
            // One roll at a time keeps the formula out of the measured loop.
            while session.rolls < until
                && matches!(
                    self.leaves(state, session.profit, session.peak),
                    Ok(false)
                )
            {
                let next = session.rolls + 1;
                self.play_rows::<false>(state, session, dice, next);
                if session.rolls < next {
                    break;
                }
            }
        } else if house.dice.is_loaded() || halts_when_short {
            self.play_rows::<false>(state, session, dice, until);
        } else {
            self.play_rows::<true>(state, session, dice, until);
        }
    }
}

impl Engine for StepCache<'_> {
    type State = u32;

    fn player(&self) -> &Bettor<'_> {
        self.player
    }

    fn start(&self) -> u32 {
        0
    }

    #[inline]
    fn bet(
        &mut self,
        state: &mut u32,
        profit: i64,
        notes: Option<&mut StakeNotes>,
    ) -> Result<Change> {
        let key = BettingKey { state: *state, profit, noted: notes.is_some() };
        let covered = self.known[*state as usize].covered;
        let covered =
            covered.filter(|it| profit >= self.least_profit(it.change));
        let placed = match covered.or_else(|| self.bettings.get(key)) {
            Some(known) => known,
            None => self.bet_anew(key, notes)?,
        };
        *state = placed.state;
        Ok(placed.change)
    }

    fn is_ruined(&mut self, state: &u32, profit: i64) -> Result<bool> {
        Ok(profit < self.profits[*state as usize].start
            && self.bet(&mut { *state }, profit, None)?.halt
                == Some(Halt::Ruin))
    }

    fn take_down(
        &mut self,
        state: &mut u32,
        which: TakeDown,
    ) -> Result<Change> {
        let index = *state as usize;
        let placed = match self.known[index].taken_down[which as usize] {
            Some(known) => known,
            None => {
                let mut after = self.copy_of(*state);
                let change =
                    Reference::new(self.player).take_down(&mut after, which)?;
                Placed { state: self.number(after)?, change }
            }
        };
        self.known[index].taken_down[which as usize] = Some(placed);
        *state = placed.state;
        Ok(placed.change)
    }

    #[inline]
    fn roll(
        &mut self,
        state: &mut u32,
        profit: i64,
        dice: &mut SeededDice,
    ) -> Result<Step> {
        let column = usize::from(self.draw(dice));
        let edge = self.standing(*state, profit)?[column];
        *state = edge.next;
        Ok(edge.step())
    }

    #[inline]
    fn leaves(&self, state: &u32, profit: i64, peak: i64) -> Result<bool> {
        let state = &self.states.states()[*state as usize];
        Ok(self.player.strategy.may_leave()
            && self.player.leaves(state, profit, peak)?)
    }

    fn tied_up(&self, state: &u32) -> i64 {
        self.known[*state as usize].tied_up
    }

    fn table_is_empty(&self, state: &u32) -> bool {
        self.known[*state as usize].table_is_empty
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
