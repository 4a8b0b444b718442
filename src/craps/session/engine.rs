//! What a session needs of a strategy at a table, and the reference engine,
//! which asks them anew at every roll.

use super::Session;
use crate::craps::strategy::{BettingRound, PlayerState};
use crate::craps::table::Settlement::Pushes;
use crate::craps::table::{Bet, Rolled, TakeDown};
use crate::craps::{Bettor, Ending, SessionError, StakeNotes};
use crate::dice::SeededDice;
use crate::dice::pair::Pair;
use crate::sim::chain::Unsolved;

#[derive(Clone, Debug)]
pub(super) enum EngineError {
    /// Out of room or of work. The strategy itself may be sound.
    TooLarge,
    /// The profits are too far apart to be held in arrays.
    TooWide,
    /// The strategy cannot be played by any engine.
    Session(SessionError),
}

impl<E: Into<SessionError>> From<E> for EngineError {
    fn from(error: E) -> Self {
        Self::Session(error.into())
    }
}

impl From<Unsolved> for EngineError {
    fn from(_: Unsolved) -> Self {
        Self::TooLarge
    }
}

pub(super) type Result<T, E = EngineError> = std::result::Result<T, E>;

impl EngineError {
    pub fn of_reference(self) -> SessionError {
        match self {
            Self::Session(error) => error,
            _ => unreachable!("the reference engine remembers nothing"),
        }
    }
}

/// What betting, or taking bets down, does to the figures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct BetEffect {
    /// The commission returned, less that paid.
    pub gain: i64,
    pub expected_loss: f64,
    /// The least cash and chips that would have made these bets.
    pub needed: i64,
    /// Whether the cash fell short of a bet, or of every bet.
    pub short: bool,
    pub halt: Option<Ending>,
}

/// What one roll does to the figures.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RollEffect {
    pub gain: i64,
    /// The stakes of the bets decided.
    pub wagered: i64,
    pub expected_loss: f64,
    pub seven_out: bool,
}

impl RollEffect {
    /// Adds the effect of the `betting` before the roll.
    pub fn after(self, betting: BetEffect) -> Self {
        Self {
            gain: betting.gain + self.gain,
            expected_loss: betting.expected_loss + self.expected_loss,
            ..self
        }
    }
}

/// One player's bets and rolls. A `profit` is cash plus chips, less the
/// bankroll.
pub(super) trait Engine {
    /// The chips on the table, and the strategy's memory.
    type State: Clone;

    fn player(&self) -> &Bettor<'_>;

    fn start(&self) -> Self::State;

    /// The chips and the memory that a `state` stands for.
    fn look_up<'s>(&'s self, state: &'s Self::State) -> &'s PlayerState;

    /// Plays any rolls, up to roll `until`, before which the rules would only
    /// bet. An engine with no quick way to do so plays none.
    fn play_ahead(
        &mut self,
        _: &mut Self::State,
        _: &mut Session,
        _: &mut SeededDice,
        _until: u64,
    ) {
    }

    fn bet(
        &mut self,
        state: &mut Self::State,
        profit: i64,
        notes: Option<&mut StakeNotes>,
    ) -> Result<BetEffect>;

    /// Whether the player could make no bet for want of cash.
    fn is_ruined(&mut self, state: &Self::State, profit: i64) -> Result<bool> {
        let betting = self.bet(&mut state.clone(), profit, None)?;
        Ok(betting.halt == Some(Ending::Ruined))
    }

    fn take_down(
        &mut self,
        state: &mut Self::State,
        which: TakeDown,
    ) -> Result<BetEffect>;

    fn roll(
        &mut self,
        state: &mut Self::State,
        profit: i64,
        dice: &mut SeededDice,
    ) -> Result<RollEffect>;

    #[inline]
    fn leaves(&self, at: &Self::State, profit: i64, peak: i64) -> Result<bool> {
        let player = self.player();
        Ok(player.strategy.may_leave()
            && player.leaves(self.look_up(at), profit, peak)?)
    }

    /// The dollars in bets that may not be taken down.
    fn tied_up(&self, state: &Self::State) -> i64 {
        self.look_up(state).layout.tied_up(self.player().house)
    }

    fn table_is_empty(&self, state: &Self::State) -> bool {
        self.look_up(state).layout.wagers.is_empty()
    }
}

/// The engine that applies the strategy and the table's rules at each roll.
pub(super) struct ReferenceEngine<'a> {
    player: &'a Bettor<'a>,
    pub betting: BettingRound,
}

impl<'a> ReferenceEngine<'a> {
    pub fn new(player: &'a Bettor<'a>) -> Self {
        Self { player, betting: BettingRound::default() }
    }

    pub fn settle(
        &self,
        state: &mut PlayerState,
        profit: i64,
        roll: Pair,
    ) -> Result<(RollEffect, Rolled), SessionError> {
        let mut cash = self.player.cash(state, profit);
        let rolled = self.player.roll(state, &mut cash, roll)?;
        // Odds that were off are handed back, and lose nothing after all.
        let pushed = rolled.decisions.iter().filter(|d| d.settlement == Pushes);
        let odds = pushed.map(|decision| &decision.wager);
        let odds = odds.filter(|wager| matches!(wager.bet, Bet::Odds(_)));
        let effect = RollEffect {
            gain: self.player.profit(state, cash) - profit,
            wagered: rolled.decisions.iter().map(|d| d.wager.stake).sum(),
            expected_loss: -self.player.expected_loss(odds),
            seven_out: rolled.seven_out,
        };
        Ok((effect, rolled))
    }
}

impl Engine for ReferenceEngine<'_> {
    type State = PlayerState;

    fn player(&self) -> &Bettor<'_> {
        self.player
    }

    fn start(&self) -> PlayerState {
        self.player.initial_state()
    }

    fn bet(
        &mut self,
        state: &mut PlayerState,
        profit: i64,
        notes: Option<&mut StakeNotes>,
    ) -> Result<BetEffect> {
        let player = self.player;
        let chips = state.layout.chips();
        let mut cash = player.bankroll + profit - chips;
        self.betting = player.bet(state, &mut cash, notes)?;
        let BettingRound { expected_loss, needed, short, halt, .. } =
            self.betting;
        Ok(BetEffect {
            gain: player.profit(state, cash) - profit,
            expected_loss,
            needed: needed + chips,
            short: halt.map_or(short.is_some(), |halt| halt == Ending::Ruined),
            halt,
        })
    }

    fn take_down(
        &mut self,
        state: &mut PlayerState,
        which: TakeDown,
    ) -> Result<BetEffect> {
        let down = state.layout.take_down(which);
        let house = self.player.house;
        let refunds = down.iter().map(|w| house.cost(w.bet, w.stake) - w.stake);
        let expected_loss = -self.player.expected_loss(down.iter());
        let gain = refunds.sum();
        Ok(BetEffect { gain, expected_loss, ..BetEffect::default() })
    }

    fn roll(
        &mut self,
        state: &mut PlayerState,
        profit: i64,
        dice: &mut SeededDice,
    ) -> Result<RollEffect> {
        let roll = self.player.house.dice.roll(dice);
        Ok(self.settle(state, profit, roll)?.0)
    }

    fn look_up<'s>(&self, state: &'s PlayerState) -> &'s PlayerState {
        state
    }
}
