//! Plays a strategy roll by roll, keeping a full account.

use super::{Engine, EngineError, ReferenceEngine, SessionPosition};
use crate::craps::strategy::{BettingRound, PlayerState};
use crate::craps::table::{Layout, Rolled, Wager};
use crate::craps::{Bettor, Ending, SessionError, StakeNotes};
use crate::dice::pair::Pair;

pub(crate) struct ReplayedRoll {
    /// Counted from 1.
    pub number: u64,
    pub dice: Pair,
    /// The wagers that changed before the roll, each with its earlier stake.
    pub changes: Vec<(Wager, i64)>,
    pub short: Option<Wager>,
    pub barred: Option<Wager>,
    /// The wagers that stood as the dice were thrown.
    pub standing: Vec<Wager>,
    pub rolled: Rolled,
    /// The point, the cash and the profit are those after the roll. Off is 0.
    pub point: u8,
    pub cash: i64,
    pub profit: i64,
}

/// Why the player left the table, and with what profit.
#[derive(Clone, Copy)]
pub(crate) struct Departure {
    pub ending: Ending,
    pub profit: i64,
}

/// A strategy being played until ruin or its plan stops it, and its line bets
/// are rolled out. The plan has no limit of rolls or shooters.
pub(crate) struct Replay<'a> {
    player: &'a Bettor<'a>,
    /// Whether the player may stop. One who may not plays on even in ruin.
    may_stop: bool,
    /// Where the last roll left the session.
    at: SessionPosition<PlayerState>,
    /// The bets for the next roll. An error here counts only if that roll
    /// comes.
    next: Result<NextBets, EngineError>,
    rolls: u64,
    has_bet: bool,
    /// The notes on the rolls so far. `next_notes` also has those on `next`.
    stake_notes: StakeNotes,
    next_notes: StakeNotes,
}

/// The bets that are made, or taken down, before a roll.
struct NextBets {
    at: SessionPosition<PlayerState>,
    betting: BettingRound,
    /// How the session has ended instead, if it has.
    ending: Option<Ending>,
}

impl NextBets {
    fn new(
        player: &Bettor,
        may_stop: bool,
        mut at: SessionPosition<PlayerState>,
        notes: &mut StakeNotes,
    ) -> Result<Self, EngineError> {
        let engine = &mut ReferenceEngine::new(player);
        if may_stop {
            at.bet_or_stop(engine, None, notes)?;
        } else {
            at.profit +=
                engine.bet(&mut at.state, at.profit, Some(notes))?.gain;
        }
        let betting = engine.betting;
        let ending = at.ending(engine)?;
        Ok(Self { at, betting, ending })
    }
}

impl<'a> Replay<'a> {
    pub fn new(player: &'a Bettor<'a>, may_stop: bool) -> Self {
        let at = SessionPosition::new(player.initial_state());
        let [stake_notes, mut next_notes] = Default::default();
        let next = NextBets::new(player, may_stop, at.clone(), &mut next_notes);
        Self {
            player,
            may_stop,
            at,
            next,
            rolls: 0,
            has_bet: false,
            stake_notes,
            next_notes,
        }
    }

    pub fn departure(&self) -> Option<Departure> {
        let next = self.next.as_ref().ok()?;
        Some(Departure { ending: next.ending?, profit: next.at.profit })
    }

    pub fn turn(&mut self, roll: Pair) -> Result<ReplayedRoll, SessionError> {
        let NextBets { at, betting, .. } =
            self.next.as_mut().map_err(|error| error.clone().of_reference())?;
        self.stake_notes.merge(&self.next_notes);
        let changes = changes(&self.at.state.layout, &at.state.layout);
        let standing = at.state.layout.wagers.clone();
        self.has_bet |= !standing.is_empty();
        let engine = ReferenceEngine::new(self.player);
        let (effect, rolled) = engine.settle(&mut at.state, at.profit, roll)?;
        at.gain(effect.gain);
        self.player.check_profit(at.profit)?;
        self.rolls += 1;
        let turn = ReplayedRoll {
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
        let (at, notes) = (self.at.clone(), &mut self.next_notes);
        self.next = NextBets::new(self.player, self.may_stop, at, notes);
        Ok(turn)
    }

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

fn changes(before: &Layout, after: &Layout) -> Vec<(Wager, i64)> {
    let down = (before.wagers.iter())
        .filter(|old| after.stake(old.bet, old.number) == 0)
        .map(|old| Wager::new(old.bet, old.number, 0));
    (down.chain(after.wagers.iter().copied()))
        .map(|wager| (wager, before.stake(wager.bet, wager.number)))
        .filter(|(wager, earlier)| wager.stake != *earlier)
        .collect()
}
