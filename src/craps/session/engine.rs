//! What a session needs of a strategy at a table, and the reference engine,
//! which asks them anew at every roll.

use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::{
    Betting, Bettor, Halt, PlayerState, Request,
};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::craps::table::layout::{Rolled, TakeDown};
use crate::dice::SeededDice;
use crate::dice::pair::Pair;
use crate::sim::chain::Unsolved;

/// Why an engine or a solver stopped short.
#[derive(Clone, Debug)]
pub(super) enum EngineError {
    /// It ran out of room or of work. The strategy itself may be sound.
    TooLarge,
    /// Its profits are too far apart to be held in arrays.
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

/// The result of a step of an engine or a solver.
pub(super) type Result<T, E = EngineError> = std::result::Result<T, E>;

impl EngineError {
    /// The error of the reference engine, which has no room to run out of.
    pub fn of_reference(self) -> SessionError {
        match self {
            Self::Session(error) => error,
            _ => unreachable!("the reference engine remembers nothing"),
        }
    }
}

/// What betting, or taking bets down, does to the figures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Change {
    /// The commission returned, less that paid.
    pub gain: i64,
    pub expected_loss: f64,
    /// The least cash and chips that would have made these bets.
    pub needed: i64,
    /// Whether the cash fell short of a bet, or of every bet.
    pub short: bool,
    /// Why no bet could be made, if none could.
    pub halt: Option<Halt>,
}

/// What one roll does to the figures.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub gain: i64,
    /// The stakes of the bets decided.
    pub wagered: i64,
    pub expected_loss: f64,
    pub seven_out: bool,
}

impl Step {
    /// A roll's step, together with the `betting` before it.
    pub fn after(self, betting: Change) -> Self {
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

    /// The state before the first roll.
    fn start(&self) -> Self::State;

    /// Makes the strategy's bets, and adds to any `notes` on their stakes.
    fn bet(
        &mut self,
        state: &mut Self::State,
        profit: i64,
        notes: Option<&mut StakeNotes>,
    ) -> Result<Change>;

    /// Whether the player could make no bet for want of cash.
    fn is_ruined(&mut self, state: &Self::State, profit: i64) -> Result<bool> {
        Ok(self.bet(&mut state.clone(), profit, None)?.halt == Some(Halt::Ruin))
    }

    fn take_down(
        &mut self,
        state: &mut Self::State,
        which: TakeDown,
    ) -> Result<Change>;

    /// Rolls the dice, and settles the bets as they stand.
    fn roll(
        &mut self,
        state: &mut Self::State,
        profit: i64,
        dice: &mut SeededDice,
    ) -> Result<Step>;

    /// Whether the strategy's `leave_when` holds.
    fn leaves(
        &self,
        state: &Self::State,
        profit: i64,
        peak: i64,
    ) -> Result<bool>;

    /// The dollars in bets that may not be taken down.
    fn tied_up(&self, state: &Self::State) -> i64;

    fn table_is_empty(&self, state: &Self::State) -> bool;
}

/// The engine that applies the strategy and the table's rules at each roll.
pub(super) struct Reference<'a> {
    player: &'a Bettor<'a>,
    /// How the last round of betting went.
    pub betting: Betting,
}

impl<'a> Reference<'a> {
    pub fn new(player: &'a Bettor<'a>) -> Self {
        Self { player, betting: Betting::default() }
    }

    /// Settles the bets on one `roll`.
    pub fn settle(
        &self,
        state: &mut PlayerState,
        profit: i64,
        roll: Pair,
    ) -> Result<(Step, Rolled)> {
        let mut cash = self.player.cash(state, profit);
        let rolled = self.player.roll(state, &mut cash, roll)?;
        let step = Step {
            gain: self.player.profit(state, cash) - profit,
            wagered: rolled.decisions.iter().map(|d| d.wager.stake).sum(),
            expected_loss: -self.player.cancelled_loss(&rolled),
            seven_out: rolled.seven_out,
        };
        Ok((step, rolled))
    }
}

impl Engine for Reference<'_> {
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
        mut notes: Option<&mut StakeNotes>,
    ) -> Result<Change> {
        let player = self.player;
        let chips = state.layout.chips();
        let mut cash = player.bankroll + profit - chips;
        let note = &mut |request: Request| {
            if let Some(notes) = &mut notes {
                notes.record(request, player.house);
            }
        };
        self.betting = player.bet(state, &mut cash, note)?;
        let Betting { expected_loss, needed, short, halt, .. } = self.betting;
        Ok(Change {
            gain: player.profit(state, cash) - profit,
            expected_loss,
            needed: needed + chips,
            short: halt.map_or(short.is_some(), |halt| halt == Halt::Ruin),
            halt,
        })
    }

    fn take_down(
        &mut self,
        state: &mut PlayerState,
        which: TakeDown,
    ) -> Result<Change> {
        let mut cash = self.player.cash(state, 0);
        let cancelled =
            self.player.take_down(which, &mut state.layout, &mut cash);
        let gain = self.player.profit(state, cash);
        Ok(Change { gain, expected_loss: -cancelled, ..Change::default() })
    }

    fn roll(
        &mut self,
        state: &mut PlayerState,
        profit: i64,
        dice: &mut SeededDice,
    ) -> Result<Step> {
        let roll = self.player.house.dice.roll(dice);
        Ok(self.settle(state, profit, roll)?.0)
    }

    fn leaves(
        &self,
        state: &PlayerState,
        profit: i64,
        peak: i64,
    ) -> Result<bool> {
        Ok(self.player.leaves(state, profit, peak)?)
    }

    fn tied_up(&self, state: &PlayerState) -> i64 {
        state.layout.tied_up(self.player.house)
    }

    fn table_is_empty(&self, state: &PlayerState) -> bool {
        state.layout.wagers.is_empty()
    }
}
