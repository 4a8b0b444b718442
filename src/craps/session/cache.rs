//! The fast path of sessions: a cache of the reference engine's steps.
//!
//! Most strategies bet the same whatever the cash, so long as it covers the
//! bets. Each state therefore has a *funded row*: what each roll leads to when
//! all its bets are made. The row holds from some least profit up. Below that,
//! and in a state whose formulas read the money, the betting is looked up by
//! state and profit.
//!
//! A session that finds the cache full is played by the reference engine.

use std::ops::Range;

use super::betting_memo::{BettingKey, BettingMemo, CachedBets};
use super::engine::RollEffect;
use super::{BetEffect, Engine, EngineError, ReferenceEngine, Result, Session};
use crate::craps::strategy::PlayerState;
use crate::craps::table::{TableDice, TakeDown};
use crate::craps::{Bettor, Ending, SessionError, StakeNotes, limits};
use crate::dice::SeededDice;
use crate::dice::pair::{Pair, WAYS, way_of_byte};
use crate::dice::seeded::BYTE_VALUES;
use crate::sim::chain::Numbering;

/// The states that an exact session may visit.
pub(super) const SOLVED_STATES: usize = 8000;
/// Rounds of betting remembered for each state that there is room for.
const BETTINGS_PER_STATE: usize = 4;
/// Marks a byte that rolls no dice, or a way that never comes.
const SKIP: u8 = u8::MAX;

/// A cached roll: its effect on the money, and the next state's number.
/// Holding a whole `RollEffect` would pad it from 32 bytes to 40.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Transition {
    pub gain: i64,
    pub wagered: i64,
    pub expected_loss: f64,
    pub next: u32,
    pub seven_out: bool,
}

impl Transition {
    #[inline]
    fn effect(&self) -> RollEffect {
        let Self { gain, wagered, expected_loss, seven_out, .. } = *self;
        RollEffect { gain, wagered, expected_loss, seven_out }
    }
}

/// Why a state has no funded row, as a clause about the strategy.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum NoFundedRow {
    #[error("it looks at its cash or profit")]
    ReadsMoney,
    #[error("its bets and counters make too many states to follow")]
    TooManyStates,
    #[error("its bets grow without limit")]
    BetsGrow,
    #[error(
        "with unlimited cash and time it fails at {}",
        .0.to_string().trim_end_matches('.')
    )]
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

#[derive(Clone, Default)]
struct CachedState {
    /// Whether the state has a funded row; `None` until that is tried.
    funded: Option<Result<(), NoFundedRow>>,
    /// The state's bets, once they have been made in full without reading the
    /// money. They are the same at any profit that covers them.
    covered: Option<CachedBets>,
    /// What each roll leads to when no further bet is made.
    standing: Option<Box<[Transition]>>,
    /// By `TakeDown`.
    taken_down: [Option<CachedBets>; 2],
    tied_up: i64,
    table_is_empty: bool,
}

/// The steps of one player. States go by number, from 0.
pub(super) struct StepCache<'a> {
    pub player: &'a Bettor<'a>,
    room: usize,
    /// The rolls that the strategy can tell apart, and the chance of each.
    rolls: Vec<Pair>,
    pub chances: Vec<f64>,
    roll_of_way: [u8; WAYS],
    /// For fair dice only.
    roll_of_byte: [u8; BYTE_VALUES],
    states: Numbering<PlayerState>,
    known: Vec<CachedState>,
    /// The funded rows, one after another.
    rows: Vec<Transition>,
    /// By state: the profits at which its funded row may be used. With no row
    /// they start at `i64::MAX`, which saves the hot loop a test.
    profits: Vec<Range<i64>>,
    bettings: BettingMemo,
    /// Whether any betting fell short of a bet, and yet played on.
    pub played_short: bool,
}

impl<'a> StepCache<'a> {
    pub fn new(player: &'a Bettor<'a>, room: usize) -> Self {
        let faces = player.strategy.bet_needing_faces().is_some();
        let (rolls, roll_of_way) = distinct_rolls(&player.house.dice, faces);
        let total = f64::from(player.house.dice.total_weight());
        let chances = rolls.iter().map(|roll| f64::from(roll.1) / total);
        let roll_of_byte = std::array::from_fn(|byte| {
            way_of_byte(byte as u8).map_or(SKIP, |way| roll_of_way[way])
        });
        let mut cache = Self {
            player,
            room,
            chances: chances.collect(),
            rolls: rolls.iter().map(|roll| roll.0).collect(),
            roll_of_way,
            roll_of_byte,
            states: Numbering::of([]),
            known: Vec::new(),
            rows: Vec::new(),
            profits: Vec::new(),
            bettings: BettingMemo::default(),
            played_short: false,
        };
        cache.add(player.initial_state());
        cache
    }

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

    fn add(&mut self, state: PlayerState) -> u32 {
        let table_is_empty = state.layout.wagers.is_empty();
        let tied_up = state.layout.tied_up(self.player.house);
        let number = self.states.number(state);
        if number == self.known.len() {
            let unknown = CachedState::default();
            self.known.push(CachedState { table_is_empty, tied_up, ..unknown });
            self.profits.push(i64::MAX..self.ceiling(tied_up));
            self.rows.extend(self.rolls.iter().map(|_| Transition::default()));
        }
        number as u32
    }

    /// The least profit that ends play in a state with so much `tied_up`.
    fn ceiling(&self, tied_up: i64) -> i64 {
        let most = limits::DOLLARS - self.player.bankroll;
        let goal = self.player.plan.goal_profit();
        goal.map_or(most, |goal| most.min(goal + tied_up))
    }

    /// What each roll leads to `from` a state at some `profit`, together with
    /// the `betting` that led there.
    fn row(
        &mut self,
        from: &PlayerState,
        profit: i64,
        betting: BetEffect,
    ) -> Result<Box<[Transition]>> {
        let reference = ReferenceEngine::new(self.player);
        let indices = 0..self.rolls.len();
        let transition = |index: usize| {
            let mut state = from.clone();
            let (effect, _) =
                reference.settle(&mut state, profit, self.rolls[index])?;
            let RollEffect { gain, wagered, expected_loss, seven_out } =
                effect.after(betting);
            let next = self.number(state)?;
            Ok(Transition { gain, wagered, expected_loss, seven_out, next })
        };
        indices.map(transition).collect()
    }

    /// A state's transitions when the cash covers all its bets, for a
    /// strategy that never reads its money.
    pub fn funded_row(
        &mut self,
        state: u32,
    ) -> Result<&[Transition], NoFundedRow> {
        if self.player.strategy.reads.money {
            return Err(NoFundedRow::ReadsMoney);
        }
        let width = self.rolls.len();
        self.ensure_funded_row(state).clone()?;
        Ok(&self.rows[state as usize * width..][..width])
    }

    /// The profits at which a state makes the same bets and play goes on.
    pub fn funded_profits(&mut self, state: u32) -> Range<i64> {
        self.ensure_funded_row(state);
        self.profits[state as usize].clone()
    }

    fn ensure_funded_row(&mut self, state: u32) -> &Result<(), NoFundedRow> {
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
        if self.player.strategy.reads.money_after_roll {
            return Err(NoFundedRow::ReadsMoney);
        }
        let index = state as usize;
        let width = self.rolls.len();
        let profit = limits::DOLLARS - self.player.bankroll;
        let mut reference = ReferenceEngine::new(self.player);
        let mut after = self.look_up(&state).clone();
        let change = reference.bet(&mut after, profit, None)?;
        if reference.betting.read_money {
            return Err(NoFundedRow::ReadsMoney);
        } else if !reference.betting.is_in_full() {
            return Err(NoFundedRow::BetsGrow);
        }
        let row = self.row(&after, profit + change.gain, change)?;
        self.rows[index * width..][..width].copy_from_slice(&row);
        self.profits[index].start = self.least_covering_profit(change);
        Ok(())
    }

    fn least_covering_profit(&self, betting: BetEffect) -> i64 {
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
            || self.player.strategy.reads.money_after_roll
        {
            let from = self.look_up(&state).clone();
            let row = self.row(&from, profit, BetEffect::default());
            self.known[index].standing = Some(row?);
        }
        Ok(self.known[index].standing.as_deref().unwrap_or_default())
    }

    /// Makes bets by the reference engine, and remembers what they led to.
    fn bet_anew(
        &mut self,
        key: BettingKey,
        notes: Option<&mut StakeNotes>,
    ) -> Result<CachedBets> {
        let mut reference = ReferenceEngine::new(self.player);
        let mut after = self.look_up(&key.state).clone();
        let change = reference.bet(&mut after, key.profit, notes)?;
        let plays_on = change.halt.is_none();
        let state = if plays_on { self.number(after)? } else { key.state };
        let cached = CachedBets { state, change };
        self.played_short |= plays_on && change.short;
        let betting = reference.betting;
        if key.noted && betting.is_in_full() && !betting.read_money {
            self.known[key.state as usize].covered = Some(cached);
        } else {
            self.bettings.insert(key, cached, BETTINGS_PER_STATE * self.room);
        }
        Ok(cached)
    }

    #[inline]
    fn draw_roll_index(&self, dice: &mut SeededDice) -> u8 {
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
        // The hot loop works on local copies, with the limits as plain numbers,
        // so that all stay in registers.
        let shooters = self.player.plan.shooters.unwrap_or(u64::MAX);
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
                self.draw_roll_index(&mut own_dice)
            };
            if roll != SKIP {
                let transition = &self.rows[at * width + usize::from(roll)];
                now.add_roll(transition.effect());
                at = transition.next as usize;
            }
        }
        *session = now;
        *state = at as u32;
        *dice = own_dice;
    }

    /// Calls `play_rows`, with the loop that suits the strategy and the dice.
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
            // One roll at a time keeps the formula out of the hot loop.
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
    ) -> Result<BetEffect> {
        let key = BettingKey { state: *state, profit, noted: notes.is_some() };
        let covered = self.known[*state as usize].covered;
        let covered = covered
            .filter(|bets| profit >= self.least_covering_profit(bets.change));
        let cached = match covered.or_else(|| self.bettings.get(key)) {
            Some(known) => known,
            None => self.bet_anew(key, notes)?,
        };
        *state = cached.state;
        Ok(cached.change)
    }

    fn is_ruined(&mut self, state: &u32, profit: i64) -> Result<bool> {
        Ok(profit < self.profits[*state as usize].start
            && self.bet(&mut { *state }, profit, None)?.halt
                == Some(Ending::Ruined))
    }

    fn take_down(
        &mut self,
        state: &mut u32,
        which: TakeDown,
    ) -> Result<BetEffect> {
        let index = *state as usize;
        let cached = match self.known[index].taken_down[which as usize] {
            Some(known) => known,
            None => {
                let mut after = self.look_up(state).clone();
                let change = ReferenceEngine::new(self.player)
                    .take_down(&mut after, which)?;
                CachedBets { state: self.number(after)?, change }
            }
        };
        self.known[index].taken_down[which as usize] = Some(cached);
        *state = cached.state;
        Ok(cached.change)
    }

    #[inline]
    fn roll(
        &mut self,
        state: &mut u32,
        profit: i64,
        dice: &mut SeededDice,
    ) -> Result<RollEffect> {
        let column = usize::from(self.draw_roll_index(dice));
        let transition = self.standing(*state, profit)?[column];
        *state = transition.next;
        Ok(transition.effect())
    }

    #[inline]
    fn look_up(&self, state: &u32) -> &PlayerState {
        &self.states.states()[*state as usize]
    }

    /// Plays on, up to roll `until` at most, while the cash covers every bet
    /// and the rules would not stop the session.
    #[inline]
    fn play_ahead(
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
            self.ensure_funded_row(*state);
        }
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
        let index = rolls.iter().position(|roll| Some(roll.0) == like(pair));
        index.map_or(SKIP, |index| index as u8)
    });
    (rolls, roll_of_way)
}
