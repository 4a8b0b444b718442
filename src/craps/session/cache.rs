//! The fast path of sessions: every step of a `ReferenceEngine` seat, remembered.
//!
//! Most strategies bet the same whatever the cash, so long as it covers the
//! bets. Each seat therefore has one row of what each roll leads to, and the
//! least profit at which that row holds. Below it, the betting is looked up
//! by seat and profit.
//!
//! When it runs out of room, the session must be played by the reference
//! engine.

use rustc_hash::FxHashMap;

use super::reference::ReferenceEngine;
use super::{EngineError, Result};
use super::{Plan, Session, SessionEngine, Step};
use crate::craps::limits;
use crate::craps::strategy::player::{Player, PlayerState};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::dice::SeededDice;
use crate::dice::pair::Pair;
use crate::dice::seeded::BYTE_VALUES;
use crate::sim::markov::Numbering;

/// Bettings remembered for each seat that there is room for.
const BETTINGS_PER_SEAT: usize = 8;
/// Marks a byte that rolls no dice.
const SKIP: u8 = u8::MAX;

/// What one kind of roll leads to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub gain: i64,
    wagered: i64,
    pub next: u32,
    pub seven_out: bool,
}

impl Edge {
    /// Its effect on the figures, after so much `commission` was paid.
    #[inline]
    fn step(&self, commission: i64) -> Step {
        Step {
            gain: self.gain - commission,
            wagered: self.wagered,
            seven_out: self.seven_out,
        }
    }
}

/// What a round of betting leads to.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    pub seat: u32,
    pub commission: i64,
    /// Whether the cash fell short of some bet.
    pub short: bool,
}

/// What is known of one seat.
#[derive(Clone, Default)]
struct Known {
    /// Whether its row for ample cash has been tried, and if so, holds.
    ample: Option<bool>,
    /// Its row when it is rolled as it stands.
    standing: Option<Box<[Edge]>>,
    /// The seat once bets are taken down, and the commission returned.
    taken_down: Option<(u32, i64)>,
    bare: bool,
}

/// The steps of one player under one plan. Seats go by number, from 0.
pub(super) struct StepCache<'a> {
    player: Player<'a>,
    plan: Plan,
    room: usize,
    /// The rolls that the strategy can tell apart, and the ways of each.
    pub rolls: Vec<(Pair, u32)>,
    roll_of_byte: [u8; BYTE_VALUES],
    seats: Numbering<PlayerState>,
    known: Vec<Known>,
    /// By seat: its row for ample cash, and the least profit for a play_cached_rolls.
    rows: Vec<Edge>,
    floors: Vec<i64>,
    /// By seat, profit, and whether it is for real. `None` is ruin.
    bettings: FxHashMap<(u32, i64, bool), Option<Placed>>,
    /// Where the current session is.
    pub at: u32,
}

impl<'a> StepCache<'a> {
    /// An empty cache, with `room` for so many seats.
    pub fn new(player: Player<'a>, plan: Plan, room: usize) -> Self {
        let (rolls, roll_of_byte) =
            distinct_rolls(player.strategy.bet_needing_faces().is_some());
        let mut cache = Self {
            player,
            plan,
            room,
            rolls,
            roll_of_byte,
            seats: Numbering::of([]),
            known: Vec::new(),
            rows: Vec::new(),
            floors: Vec::new(),
            bettings: FxHashMap::default(),
            at: 0,
        };
        cache.number(player.sit());
        cache
    }

    /// How many seats it has met.
    pub fn seats(&self) -> usize {
        self.known.len()
    }

    /// A seat's number.
    fn number(&mut self, seat: PlayerState) -> u32 {
        let bare = seat.layout.wagers.is_empty();
        let number = self.seats.number(seat);
        if number == self.known.len() {
            self.known.push(Known { bare, ..Known::default() });
            self.floors.push(i64::MAX);
            self.rows
                .resize(self.known.len() * self.rolls.len(), Edge::default());
        }
        number as u32
    }

    /// A seat brought to life, to learn something new about it.
    fn live(&self, seat: u32, profit: i64) -> Result<ReferenceEngine<'a>> {
        if self.seats() >= self.room {
            return Err(EngineError::TooLarge);
        }
        Ok(ReferenceEngine::new(
            self.player,
            self.seats.states()[seat as usize].clone(),
            profit,
        ))
    }

    /// What each roll leads to from `live`, measured from `profit`.
    fn row(
        &mut self,
        live: &ReferenceEngine,
        profit: i64,
    ) -> Result<Box<[Edge]>> {
        let places = 0..self.rolls.len();
        let edge = |place: usize| {
            let mut live = live.clone();
            let Step { gain, wagered, seven_out } =
                live.roll(profit, self.rolls[place].0)?;
            Ok(Edge { gain, wagered, seven_out, next: self.number(live.seat) })
        };
        places.map(edge).collect()
    }

    /// A seat's row when cash is ample, if it has one that does not depend
    /// on how ample.
    pub fn ample(&mut self, seat: u32) -> Option<&[Edge]> {
        let (place, width) = (seat as usize, self.rolls.len());
        if self.known[place].ample.is_none() {
            let learnt = !self.player.strategy.watches_money
                && self.learn_ample(seat).is_ok();
            self.known[place].ample = Some(learnt);
        }
        (self.known[place].ample == Some(true))
            .then(|| &self.rows[place * width..][..width])
    }

    /// Plays a seat with all the money there can be.
    fn learn_ample(&mut self, seat: u32) -> Result<()> {
        let (place, width) = (seat as usize, self.rolls.len());
        let profit = limits::DOLLARS - self.player.bankroll;
        let mut live = self.live(seat, profit)?;
        let chips = live.seat.layout.chips();
        let betting = live.bet(None)?;
        if betting.short.is_some() {
            return Err(EngineError::TooLarge);
        }
        let row = self.row(&live, profit)?;
        self.rows[place * width..][..width].copy_from_slice(&row);
        let covered = betting.needed + chips - self.player.bankroll;
        self.floors[place] = covered.max(self.plan.floor + 1);
        Ok(())
    }

    /// A seat's row when no bet is made. Where the strategy watches its
    /// money after a roll, that depends on the `profit` and is not kept.
    pub fn standing(&mut self, seat: u32, profit: i64) -> Result<&[Edge]> {
        let place = seat as usize;
        if self.known[place].standing.is_none()
            || self.player.strategy.counts_money
        {
            let live = self.live(seat, profit)?;
            self.known[place].standing = Some(self.row(&live, profit)?);
        }
        Ok(self.known[place].standing.as_deref().unwrap_or_default())
    }

    /// Bets, as `ReferenceEngine::bet` does the first time; `None` for ruin.
    pub fn bet(
        &mut self,
        seat: u32,
        profit: i64,
        stake_notes: Option<&mut StakeNotes>,
    ) -> Result<Option<Placed>> {
        let key = (seat, profit, stake_notes.is_some());
        if let Some(&known) = self.bettings.get(&key) {
            return Ok(known);
        }
        if self.bettings.len() >= BETTINGS_PER_SEAT * self.room {
            self.bettings.clear();
        }
        let mut live = self.live(seat, profit)?;
        let betting = live.bet(stake_notes)?;
        let placed = (!betting.ruined).then(|| Placed {
            commission: profit - live.profit(),
            short: betting.short.is_some(),
            seat: self.number(live.seat),
        });
        self.bettings.insert(key, placed);
        Ok(placed)
    }

    /// Rolls, and moves along a standing row.
    fn follow(
        &mut self,
        profit: i64,
        dice: &mut SeededDice,
        commission: i64,
    ) -> Result<Step> {
        let column = loop {
            match self.roll_of_byte[usize::from(dice.byte())] {
                SKIP => {}
                roll => break usize::from(roll),
            }
        };
        let edge = self.standing(self.at, profit - commission)?[column];
        self.at = edge.next;
        Ok(edge.step(commission))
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
        let ceiling =
            self.plan.goal.min(limits::DOLLARS - self.player.bankroll);
        let (width, shooters) = (self.rolls.len(), self.plan.shooters);
        let (mut now, mut at, mut own_dice) =
            (*session, self.at as usize, dice.clone());
        while (self.floors[at]..ceiling).contains(&now.profit)
            && now.rolls < until
            && now.shooters < shooters
        {
            let roll = self.roll_of_byte[usize::from(own_dice.byte())];
            if roll != SKIP {
                let edge = &self.rows[at * width + usize::from(roll)];
                now.take(edge.step(0));
                at = edge.next as usize;
            }
        }
        (*session, self.at, *dice) = (now, at as u32, own_dice);
    }

    fn turn(
        &mut self,
        profit: i64,
        dice: &mut SeededDice,
        stake_notes: &mut StakeNotes,
    ) -> Result<Option<Step>> {
        let Some(placed) = self.bet(self.at, profit, Some(stake_notes))? else {
            return Ok(None);
        };
        // A play_cached_rolls makes no stake_notes, so its bets must have been made before.
        if !placed.short {
            self.ample(self.at);
        }
        self.at = placed.seat;
        self.follow(profit, dice, placed.commission).map(Some)
    }

    fn take_down(&mut self) -> Result<i64> {
        let place = self.at as usize;
        let (seat, returned) = match self.known[place].taken_down {
            Some(known) => known,
            None => {
                let mut live = self.live(self.at, 0)?;
                let returned = live.take_down()?;
                (self.number(live.seat), returned)
            }
        };
        (self.known[place].taken_down, self.at) =
            (Some((seat, returned)), seat);
        Ok(returned)
    }

    fn is_bare(&self) -> bool {
        self.known[self.at as usize].bare
    }

    fn roll_out(&mut self, profit: i64, dice: &mut SeededDice) -> Result<Step> {
        self.follow(profit, dice, 0)
    }

    fn is_ruined(&mut self, profit: i64) -> Result<bool> {
        Ok(profit < self.floors[self.at as usize]
            && self.bet(self.at, profit, None)?.is_none())
    }
}

/// The rolls that differ in their total, or in their `faces` if those
/// matter, and which of them each byte rolls.
fn distinct_rolls(faces: bool) -> (Vec<(Pair, u32)>, [u8; BYTE_VALUES]) {
    let like = |pair: Pair| {
        if faces { Some(pair.sorted()) } else { Pair::making(pair.total()) }
    };
    let mut rolls: Vec<(Pair, u32)> = Vec::new();
    for pair in Pair::ALL.into_iter().filter(|&pair| like(pair) == Some(pair)) {
        let ways = Pair::ALL.iter().filter(|&&other| like(other) == Some(pair));
        rolls.push((pair, ways.count() as u32));
    }
    let roll_of_byte = std::array::from_fn(|byte| {
        let pair = Pair::from_byte(byte as u8).and_then(like);
        rolls
            .iter()
            .position(|roll| Some(roll.0) == pair)
            .map_or(SKIP, |n| n as u8)
    });
    (rolls, roll_of_byte)
}
