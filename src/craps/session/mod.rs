//! Sessions at the table: how one is played and how it ends.
//!
//! One driver, `play`, runs on either a `ReferenceEngine` seat, which follows the rules
//! step by step, or a `StepCache` of those steps, which is the fast path.

mod cache;
pub(crate) mod compare;
pub(crate) mod exact;
pub(crate) mod fan;
mod forward;
mod long_run;
mod reference;
pub(crate) mod replay;
pub(crate) mod summary;
pub(crate) mod tape;
#[cfg(test)]
mod tests;

use crate::craps::limits;
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::Player;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::dice::SeededDice;

/// Every so many rolls, a session ends as idle if no bet was decided since
/// the last time. Interruptions are noticed as often.
pub(crate) const IDLE_ROLLS: u64 = 50_000;

/// The rolls of an average shooter, rounded up.
const SHOOTER_ROLLS: u64 = 9;

/// Why an engine or a solver stopped short.
#[derive(Debug)]
enum EngineError {
    /// It ran out of room or of work. The strategy itself may be sound.
    TooLarge,
    /// The strategy cannot be played by any engine.
    Session(SessionError),
}

impl<E: Into<SessionError>> From<E> for EngineError {
    fn from(error: E) -> Self {
        Self::Session(error.into())
    }
}

/// The result of a step of an engine or a solver.
type Result<T, E = EngineError> = std::result::Result<T, E>;

/// When a session stops. What is not limited is at its type's extreme.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub rolls: u64,
    pub shooters: u64,
    /// It stops at this profit or below.
    pub floor: i64,
    /// It stops at this profit or above.
    pub goal: i64,
}

impl Plan {
    /// Why a session in this position stops, if it does.
    fn stop(&self, profit: i64, rolls: u64, shooters: u64) -> Option<Ending> {
        if profit >= self.goal {
            Some(Ending::WinGoal)
        } else if profit <= self.floor {
            Some(Ending::StopLoss)
        } else {
            (rolls >= self.rolls || shooters >= self.shooters)
                .then_some(Ending::Limit)
        }
    }
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ending {
    #[default]
    Limit,
    WinGoal,
    StopLoss,
    Idle,
    Ruined,
}

impl Ending {
    pub const ALL: [Self; 5] =
        [Self::Limit, Self::WinGoal, Self::StopLoss, Self::Idle, Self::Ruined];

    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
        ["limit", "win_goal", "stop_loss", "idle", "ruined"][self as usize]
    }
}

/// What one roll, with the betting before it, does to the figures.
#[derive(Clone, Copy, Debug, Default)]
struct Step {
    gain: i64,
    /// The stakes of the bets decided.
    wagered: i64,
    seven_out: bool,
}

/// One session, finished or under way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Session {
    pub profit: i64,
    pub rolls: u64,
    pub wagered: i64,
    /// The largest fall from an earlier high.
    pub drawdown: i64,
    pub ending: Ending,
    shooters: u64,
    peak: i64,
}

impl Session {
    /// Takes in one roll.
    #[inline]
    fn take(&mut self, step: Step) {
        self.profit += step.gain;
        self.rolls += 1;
        self.wagered = self.wagered.saturating_add(step.wagered);
        self.shooters += u64::from(step.seven_out);
        self.peak = self.peak.max(self.profit);
        self.drawdown = self.drawdown.max(self.peak - self.profit);
    }
}

/// A place at the table, as the driver sees it.
trait SessionEngine {
    /// Plays rolls that need no thought, up to roll `until` at most.
    fn play_cached_rolls(
        &mut self,
        _session: &mut Session,
        _dice: &mut SeededDice,
        _until: u64,
    ) {
    }
    /// Bets and rolls; or gives `None`, with no roll, if the player is ruined.
    fn turn(
        &mut self,
        profit: i64,
        dice: &mut SeededDice,
        stake_notes: &mut StakeNotes,
    ) -> Result<Option<Step>>;
    /// Takes down what need not be rolled out; gives the commission returned.
    fn take_down(&mut self) -> Result<i64>;
    /// Whether nothing is on the table.
    fn is_bare(&self) -> bool;
    /// Rolls without betting.
    fn roll_out(&mut self, profit: i64, dice: &mut SeededDice) -> Result<Step>;
    /// Whether the player would be ruined if asked to bet.
    fn is_ruined(&mut self, profit: i64) -> Result<bool>;
}

/// Hears the profit every so many rolls, and says whether to play on.
struct Watch<'a> {
    every: u64,
    hear: &'a mut dyn FnMut(i64) -> bool,
    /// Gains at least the stake_notes that this place has not made before.
    stake_notes: &'a mut StakeNotes,
}

/// Plays one session; `None` if the watch gave it up.
fn play(
    place: &mut impl SessionEngine,
    (player, plan): (&Player, &Plan),
    mut dice: SeededDice,
    watch: &mut Watch,
) -> Result<Option<Session>> {
    let mut session = Session::default();
    let (mut next_watch, mut next_check, mut wagered) =
        (watch.every, IDLE_ROLLS, 0);
    session.ending = loop {
        place.play_cached_rolls(
            &mut session,
            &mut dice,
            plan.rolls.min(next_watch).min(next_check),
        );
        player.check_profit(session.profit)?;
        if let Some(ending) =
            plan.stop(session.profit, session.rolls, session.shooters)
        {
            break ending;
        }
        if session.rolls == next_watch {
            next_watch += watch.every;
            if !(watch.hear)(session.profit) {
                return Ok(None);
            }
        }
        if session.rolls == next_check {
            if session.rolls >= limits::SESSION_ROLLS {
                return Err(SessionError::Endless(
                    player.strategy.name.clone(),
                )
                .into());
            }
            if wagered == session.wagered && wagered < i64::MAX {
                break Ending::Idle;
            }
            (next_check, wagered) = (next_check + IDLE_ROLLS, session.wagered);
        }
        match place.turn(session.profit, &mut dice, watch.stake_notes)? {
            Some(step) => session.take(step),
            None => break Ending::Ruined,
        }
    };
    leave(place, player, session, dice).map(Some)
}

/// Takes bets down, rolls the rest out, and tests for ruin once more.
fn leave(
    place: &mut impl SessionEngine,
    player: &Player,
    mut session: Session,
    mut dice: SeededDice,
) -> Result<Session> {
    session.profit += place.take_down()?;
    while !place.is_bare() {
        session.take(place.roll_out(session.profit, &mut dice)?);
    }
    player.check_profit(session.profit)?;
    if place.is_ruined(session.profit)? {
        session.ending = Ending::Ruined;
    }
    Ok(session)
}
