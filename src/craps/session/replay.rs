//! Plays a strategy roll by roll, keeping a full account.

use super::engine::{Engine, EngineError, Reference};
use super::rules::Position;
use super::{Ending, Plan};
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::{Betting, Bettor, PlayerState};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::craps::table::layout::{Layout, Rolled};
use crate::craps::table::wager::Wager;
use crate::dice::pair::Pair;

/// The account of one roll.
#[non_exhaustive]
pub(crate) struct Turn {
    /// Counted from 1.
    pub number: u64,
    /// What was rolled.
    pub dice: Pair,
    /// The wagers that changed before the roll, each with its earlier stake.
    pub changes: Vec<(Wager, i64)>,
    /// The first bet that the cash fell short of.
    pub short: Option<Wager>,
    /// The first bet that the stop loss did not allow.
    pub barred: Option<Wager>,
    /// The wagers that stood as the dice were thrown.
    pub standing: Vec<Wager>,
    /// What the roll did.
    pub rolled: Rolled,
    /// The point after it; 0 when off.
    pub point: u8,
    /// The dollars in hand after it.
    pub cash: i64,
    /// The profit after it.
    pub profit: i64,
}

/// Why a player left the table, and with what profit.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub(crate) struct Departure {
    /// Why.
    pub ending: Ending,
    /// The profit once all bets are down.
    pub profit: i64,
}

/// A strategy being played until it is ruined or its plan stops it. Its
/// line bets are then rolled out, as in a session. With no plan and no
/// `leave_when` it stays for every roll, even when ruined.
pub(crate) struct Replay<'a> {
    player: &'a Bettor<'a>,
    /// One with no limit of rolls or shooters.
    plan: Option<Plan>,
    /// Where the last roll left it.
    at: Position<PlayerState>,
    /// What it will do if there is another roll. Only then is an error one.
    next: Result<Prepared, EngineError>,
    rolls: u64,
    has_bet: bool,
    /// The notes on the rolls so far, and those with the next bets too.
    stake_notes: StakeNotes,
    next_notes: StakeNotes,
}

/// The bets that are made, or taken down, before a roll.
struct Prepared {
    at: Position<PlayerState>,
    betting: Betting,
    /// How the session has ended instead, if it has.
    ending: Option<Ending>,
}

impl Prepared {
    /// What a `player` with this `plan` does `at` a position.
    fn new(
        player: &Bettor,
        plan: Option<Plan>,
        mut at: Position<PlayerState>,
        notes: &mut StakeNotes,
    ) -> Result<Self, EngineError> {
        let engine = &mut Reference::new(player);
        if let Some(plan) = &plan {
            at.bet_or_stop(engine, plan, None, notes)?;
        } else {
            at.profit +=
                engine.bet(&mut at.state, at.profit, Some(notes))?.gain;
        }
        let betting = engine.betting;
        let ending = at.ending(engine, &plan.unwrap_or_default())?;
        Ok(Self { at, betting, ending })
    }
}

impl<'a> Replay<'a> {
    /// Before the first roll.
    pub fn new(player: &'a Bettor<'a>, plan: Option<Plan>) -> Self {
        let plan = plan.or(player.strategy.may_leave().then(Plan::default));
        let at = Position::new(player.initial_state());
        let [stake_notes, mut next_notes] = Default::default();
        let next = Prepared::new(player, plan, at.clone(), &mut next_notes);
        Self {
            player,
            plan,
            at,
            next,
            rolls: 0,
            has_bet: false,
            stake_notes,
            next_notes,
        }
    }

    /// How the player leaves, once there is nothing more to roll for.
    pub fn departure(&self) -> Option<Departure> {
        let next = self.next.as_ref().ok()?;
        Some(Departure { ending: next.ending?, profit: next.at.profit })
    }

    /// Bets or takes bets down, and then rolls these dice.
    pub fn turn(&mut self, roll: Pair) -> Result<Turn, SessionError> {
        self.try_turn(roll).map_err(EngineError::of_reference)
    }

    fn try_turn(&mut self, roll: Pair) -> Result<Turn, EngineError> {
        let Prepared { at, betting, .. } =
            self.next.as_mut().map_err(|e| e.clone())?;
        self.stake_notes.merge(&self.next_notes);
        let changes = changes(&self.at.state.layout, &at.state.layout);
        let standing = at.state.layout.wagers.clone();
        self.has_bet |= !standing.is_empty();
        let engine = Reference::new(self.player);
        let (step, rolled) = engine.settle(&mut at.state, at.profit, roll)?;
        at.gain(step.gain);
        self.player.check_profit(at.profit)?;
        self.rolls += 1;
        let turn = Turn {
            number: self.rolls,
            dice: roll,
            changes,
            short: betting.short,
            barred: betting.barred,
            standing,
            rolled,
            point: at.state.layout.point,
            cash: self.player.cash(&at.state, at.profit),
            profit: at.profit,
        };
        std::mem::swap(&mut self.at, at);
        self.next = Prepared::new(
            self.player,
            self.plan,
            self.at.clone(),
            &mut self.next_notes,
        );
        Ok(turn)
    }

    /// The notes so far.
    pub fn notes(&self) -> Vec<String> {
        let source = &self.player.strategy.source;
        let mut notes = self.stake_notes.notes(source);
        if !self.has_bet {
            notes.push(format!(
                "{source} made no bet. Check each `when`, that odds have a \
                 flat bet, and the bankroll."
            ));
        }
        notes
    }
}

/// The wagers that differ between two layouts, each with its earlier stake.
fn changes(before: &Layout, after: &Layout) -> Vec<(Wager, i64)> {
    let down = (before.wagers.iter())
        .filter(|old| after.stake(old.bet, old.number) == 0)
        .map(|old| Wager::new(old.bet, old.number, 0));
    (down.chain(after.wagers.iter().copied()))
        .map(|wager| (wager, before.stake(wager.bet, wager.number)))
        .filter(|(wager, earlier)| wager.stake != *earlier)
        .collect()
}
