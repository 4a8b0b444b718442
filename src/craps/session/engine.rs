//! What the session loop needs from an engine, and the reference engine, which
//! plays by the rules themselves with nothing remembered.

use super::Ending;
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::{Betting, Bettor, Halt, PlayerState};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::craps::table::layout::TakeDown;
use crate::dice::SeededDice;
use crate::dice::pair::Pair;
use crate::sim::chain::Unsolved;

/// Why an engine or a solver stopped short.
#[derive(Debug)]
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

/// What betting, or taking bets down, does to the figures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Change {
    /// The commission returned, less that paid.
    pub gain: i64,
    pub expected_loss: f64,
    /// Whether the cash fell short of a bet.
    pub short: bool,
}

/// What one roll, with the betting before it, does to the figures.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub gain: i64,
    /// The stakes of the bets decided.
    pub wagered: i64,
    pub expected_loss: f64,
    pub seven_out: bool,
    /// Whether the cash fell short of a bet.
    pub short: bool,
}

impl Step {
    /// A roll's step, together with the `betting` before it.
    pub fn after(self, betting: Change) -> Self {
        Self {
            gain: betting.gain + self.gain,
            expected_loss: betting.expected_loss + self.expected_loss,
            short: betting.short,
            ..self
        }
    }
}

/// One session, finished or under way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Session {
    /// Cash plus chips, less the bankroll.
    pub profit: i64,
    /// The rolls so far.
    pub rolls: u64,
    /// The stakes of all bets decided.
    pub wagered: i64,
    /// The largest fall from an earlier high.
    pub drawdown: i64,
    /// The sum of what each bet was expected to lose.
    pub expected_loss: f64,
    /// Whether the cash ever fell short of a bet.
    pub short: bool,
    /// Why it ended.
    pub ending: Ending,
    pub(super) shooters: u64,
    pub(super) peak: i64,
}

impl Session {
    /// Adds one roll to the figures.
    #[inline]
    pub(super) fn add_roll(&mut self, step: Step) {
        self.profit += step.gain;
        self.rolls += 1;
        self.wagered = self.wagered.saturating_add(step.wagered);
        self.expected_loss += step.expected_loss;
        self.short |= step.short;
        self.shooters += u64::from(step.seven_out);
        self.peak = self.peak.max(self.profit);
        self.drawdown = self.drawdown.max(self.peak - self.profit);
    }
}

/// One player's bets and rolls, as the session loop drives them.
pub(super) trait SessionEngine {
    /// Plays on while the steps are cached and the plan does not stop the
    /// session, up to roll `until` at most.
    fn play_cached_rolls(
        &mut self,
        _session: &mut Session,
        _dice: &mut SeededDice,
        _until: u64,
    ) {
    }
    /// Bets and rolls; or says, with no roll, why the player cannot bet.
    fn turn(
        &mut self,
        profit: i64,
        dice: &mut SeededDice,
        stake_notes: &mut StakeNotes,
    ) -> Result<Result<Step, Halt>>;
    /// Takes bets down on leaving.
    fn take_down(&mut self, which: TakeDown) -> Result<Change>;
    /// As `Bettor::leaves`.
    fn leaves(&self, profit: i64, peak: i64) -> Result<bool>;
    /// As `Layout::tied_up`.
    fn tied_up(&self) -> i64;
    /// The least cash and chips that would make the next bets as these do;
    /// `None` if these fall short.
    fn worth_needed(&mut self, profit: i64) -> Result<Option<i64>>;
    /// Whether nothing is on the table.
    fn table_is_empty(&self) -> bool;
    /// Rolls without betting.
    fn roll_out(&mut self, profit: i64, dice: &mut SeededDice) -> Result<Step>;
    /// Whether the player would be ruined if asked to bet.
    fn is_ruined(&mut self, profit: i64) -> Result<bool>;
}

/// The engine that applies the strategy and the table's rules at each roll.
#[derive(Clone)]
pub(super) struct ReferenceEngine<'a> {
    player: &'a Bettor<'a>,
    pub state: PlayerState,
    cash: i64,
}

impl<'a> ReferenceEngine<'a> {
    /// A player in any state, with that much `profit`.
    pub fn new(
        player: &'a Bettor<'a>,
        state: PlayerState,
        profit: i64,
    ) -> Self {
        let cash = player.bankroll + profit - state.layout.chips();
        Self { player, state, cash }
    }

    /// Cash plus chips, less the bankroll.
    pub fn profit(&self) -> i64 {
        self.player.profit(&self.state, self.cash)
    }

    /// Makes the strategy's bets. Notes on them go to `stake_notes`, if given.
    pub fn bet(
        &mut self,
        mut stake_notes: Option<&mut StakeNotes>,
    ) -> Result<Betting> {
        let house = self.player.house;
        Ok(self.player.bet(
            &mut self.state,
            &mut self.cash,
            &mut |request| {
                if let Some(stake_notes) = &mut stake_notes {
                    stake_notes.record(request, house);
                }
            },
        )?)
    }

    /// What a round of `betting` changed, from an earlier `profit`.
    pub fn change(&self, betting: &Betting, profit: i64) -> Change {
        Change {
            gain: self.profit() - profit,
            expected_loss: betting.expected_loss,
            short: betting.short.is_some(),
        }
    }

    /// Rolls these dice.
    pub fn roll(&mut self, roll: Pair) -> Result<Step> {
        let profit = self.profit();
        let rolled = self.player.roll(&mut self.state, &mut self.cash, roll)?;
        Ok(Step {
            gain: self.profit() - profit,
            wagered: rolled.decisions.iter().map(|d| d.wager.stake).sum(),
            expected_loss: -self.player.cancelled_loss(&rolled),
            seven_out: rolled.seven_out,
            short: false,
        })
    }
}

impl SessionEngine for ReferenceEngine<'_> {
    fn turn(
        &mut self,
        profit: i64,
        dice: &mut SeededDice,
        stake_notes: &mut StakeNotes,
    ) -> Result<Result<Step, Halt>> {
        let betting = self.bet(Some(stake_notes))?;
        if let Some(halt) = betting.halt {
            return Ok(Err(halt));
        }
        let change = self.change(&betting, profit);
        Ok(Ok(self.roll_out(self.profit(), dice)?.after(change)))
    }

    fn take_down(&mut self, which: TakeDown) -> Result<Change> {
        let before = self.profit();
        let layout = &mut self.state.layout;
        let cancelled = self.player.take_down(which, layout, &mut self.cash);
        let gain = self.profit() - before;
        Ok(Change { gain, expected_loss: -cancelled, short: false })
    }

    fn leaves(&self, profit: i64, peak: i64) -> Result<bool> {
        Ok(self.player.leaves(&self.state, profit, peak)?)
    }

    fn tied_up(&self) -> i64 {
        self.state.layout.tied_up(self.player.house)
    }

    fn worth_needed(&mut self, _profit: i64) -> Result<Option<i64>> {
        let betting = self.clone().bet(None)?;
        let is_funded = betting.short.is_none() && betting.halt.is_none();
        Ok(is_funded.then(|| betting.needed + self.state.layout.chips()))
    }

    fn table_is_empty(&self) -> bool {
        self.state.layout.wagers.is_empty()
    }

    fn roll_out(
        &mut self,
        _profit: i64,
        dice: &mut SeededDice,
    ) -> Result<Step> {
        self.roll(self.player.house.dice.roll(dice))
    }

    fn is_ruined(&mut self, _profit: i64) -> Result<bool> {
        Ok(self.clone().bet(None)?.halt == Some(Halt::Ruin))
    }
}
