//! The loop that plays one session, and the choice of the fastest engine that
//! can run it.

use super::engine::RollEffect;
use super::{
    Engine, EngineError, ReferenceEngine, Result, SessionPosition, StepCache,
};
use crate::craps::{Bettor, Ending, SessionError, StakeNotes, limits};
use crate::dice::SeededDice;

/// Every so many rolls, a session ends as idle if no bet was decided since
/// the last time. Interruptions are noticed as often.
pub(super) const IDLE_ROLLS: u64 = 50_000;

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
    /// Why the session ended.
    pub ending: Ending,
    /// The least bankroll that makes every bet. It is measured only for a
    /// player who `halts_when_short`.
    pub(super) need: i64,
    pub(super) shooters: u64,
    pub(super) peak: i64,
}

impl Session {
    #[inline]
    pub(super) fn add_roll(&mut self, roll: RollEffect) {
        self.profit += roll.gain;
        self.rolls += 1;
        self.wagered = self.wagered.saturating_add(roll.wagered);
        self.expected_loss += roll.expected_loss;
        self.shooters += u64::from(roll.seven_out);
        self.peak = self.peak.max(self.profit);
        self.drawdown = self.drawdown.max(self.peak - self.profit);
    }
}

/// What a session reports to while it is played, and which may stop it.
pub(super) struct SessionMonitor<'a> {
    pub every: u64,
    /// Takes the rolls and the profit so far, and returns whether to play on.
    /// If the cache gives up on a session, the calls start again from its first
    /// roll.
    pub on_profit: &'a mut dyn FnMut(u64, i64) -> bool,
    /// Receives at least the notes that this engine has not made before.
    pub stake_notes: &'a mut StakeNotes,
}

/// Plays one session; `None` if the monitor stopped it.
pub(super) fn play(
    engine: &mut impl Engine,
    mut dice: SeededDice,
    monitor: &mut SessionMonitor,
) -> Result<Option<Session>> {
    let plan = engine.player().plan;
    let mut session = Session::default();
    let mut at = SessionPosition::new(engine.start());
    let mut next_report = monitor.every;
    let mut idleness = IdleCheck { next_check: IDLE_ROLLS, wagered: 0 };
    loop {
        let mut time_is_up = None;
        if at.stopped.is_none() {
            let until = plan.cap_rolls(next_report.min(idleness.next_check));
            engine.play_ahead(&mut at.state, &mut session, &mut dice, until);
            time_is_up = plan.limit_reached(session.rolls, session.shooters);
            if time_is_up.is_none() && session.rolls == next_report {
                next_report += monitor.every;
                if !(monitor.on_profit)(session.rolls, session.profit) {
                    return Ok(None);
                }
            }
            if time_is_up.is_none() && session.rolls == idleness.next_check {
                time_is_up = idleness.check(&session, engine.player())?;
            }
        }
        (at.profit, at.peak) = (session.profit, session.peak);
        let change = at.bet_or_stop(engine, time_is_up, monitor.stake_notes)?;
        session.short |= change.short;
        if engine.player().halts_when_short && at.stopped.is_none() {
            session.need = session.need.max(change.needed - session.profit);
        }
        if let Some(ending) = at.ending(engine)? {
            session.expected_loss += change.expected_loss;
            return Ok(Some(Session { profit: at.profit, ending, ..session }));
        }
        let roll = engine.roll(&mut at.state, at.profit, &mut dice)?;
        session.add_roll(roll.after(change));
    }
}

/// Watches for a session that would never end.
struct IdleCheck {
    next_check: u64,
    wagered: i64,
}

impl IdleCheck {
    /// Ends a `session` in which no bet was decided since the last check, and
    /// refuses one that has reached the limit of rolls.
    fn check(
        &mut self,
        session: &Session,
        player: &Bettor,
    ) -> Result<Option<Ending>> {
        if session.rolls >= limits::SESSION_ROLLS {
            let name = player.strategy.name.clone();
            return Err(SessionError::Endless(name).into());
        }
        self.next_check += IDLE_ROLLS;
        let before = std::mem::replace(&mut self.wagered, session.wagered);
        // A total that has saturated cannot show whether bets are decided.
        Ok((before == self.wagered && before < i64::MAX)
            .then_some(Ending::Idle))
    }
}

/// States that all threads together may remember of one strategy: about 40 MB.
const STATES: usize = 40_000;
/// Up to this many strategies side by side each get all of that room.
const ROOMY_STRATEGIES: usize = 8;
/// The least room for a strategy on one thread: enough for three-point Molly.
const FEWEST_STATES: usize = 1500;

impl<'a> StepCache<'a> {
    /// A cache with its share of the room, where so many `threads` each play
    /// so many `strategies`.
    pub fn sharing(
        player: &'a Bettor,
        threads: usize,
        strategies: usize,
    ) -> Self {
        let sharers = threads * strategies.div_ceil(ROOMY_STRATEGIES);
        Self::new(player, (STATES / sharers).max(FEWEST_STATES))
    }

    /// Plays a session from the cache if the strategy allows that, and by the
    /// reference engine if it does not or the cache runs out of room.
    pub fn play(
        &mut self,
        dice: SeededDice,
        monitor: &mut SessionMonitor,
    ) -> Result<Option<Session>, SessionError> {
        if !self.player.strategy.reads.money_after_roll {
            match play(self, dice.clone(), monitor) {
                Ok(session) => return Ok(session),
                // The cache works out all rolls at once, so a formula may
                // have failed on one that this session never throws.
                Err(EngineError::TooLarge | EngineError::TooWide)
                | Err(EngineError::Session(SessionError::Strategy(_))) => {}
                Err(EngineError::Session(error)) => return Err(error),
            }
        }
        play(&mut ReferenceEngine::new(self.player), dice, monitor)
            .map_err(EngineError::of_reference)
    }
}
