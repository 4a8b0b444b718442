//! The loop that plays one session, and the choice of the fastest engine that
//! can run it.

use super::cache::StepCache;
use super::engine::{Engine, EngineError, Reference, Result, Step};
use super::rules::Position;
use super::{Ending, Plan};
use crate::craps::limits;
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::Bettor;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::dice::SeededDice;
use crate::sim::run::Run;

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
    /// Why it ended.
    pub ending: Ending,
    /// The least bankroll that makes all its bets, if it `halts_when_short`.
    pub(super) need: i64,
    pub(super) shooters: u64,
    pub(super) peak: i64,
}

impl Session {
    /// Adds one roll, with the betting before it, to the figures.
    #[inline]
    pub(super) fn add_roll(&mut self, step: Step) {
        self.profit += step.gain;
        self.rolls += 1;
        self.wagered = self.wagered.saturating_add(step.wagered);
        self.expected_loss += step.expected_loss;
        self.shooters += u64::from(step.seven_out);
        self.peak = self.peak.max(self.profit);
        self.drawdown = self.drawdown.max(self.peak - self.profit);
    }
}

/// What the caller learns from a session while it is played.
pub(super) struct Monitor<'a> {
    /// The rolls between calls of `on_profit`.
    pub every: u64,
    /// Takes the profit so far, and returns whether to play on.
    pub on_profit: &'a mut dyn FnMut(i64) -> bool,
    /// Receives at least the notes that this engine has not made before.
    pub stake_notes: &'a mut StakeNotes,
}

/// Plays one session; `None` if the monitor stopped it. `play_ahead` may play
/// any rolls, up to a number that it is given, in which the rules only bet.
fn play<E: Engine, F>(
    engine: &mut E,
    plan: &Plan,
    mut dice: SeededDice,
    monitor: &mut Monitor,
    play_ahead: F,
) -> Result<Option<Session>>
where
    F: Fn(&mut E, &mut E::State, &mut Session, &mut SeededDice, u64),
{
    let mut session = Session::default();
    let mut at = Position::new(engine.start());
    let mut next_report = monitor.every;
    let mut idleness = Idleness { next_check: IDLE_ROLLS, wagered: 0 };
    loop {
        let mut time_is_up = None;
        if at.stopped.is_none() {
            let until = plan.cap_rolls(next_report.min(idleness.next_check));
            play_ahead(engine, &mut at.state, &mut session, &mut dice, until);
            time_is_up = plan.limit(session.rolls, session.shooters);
            if time_is_up.is_none() && session.rolls == next_report {
                next_report += monitor.every;
                if !(monitor.on_profit)(session.profit) {
                    return Ok(None);
                }
            }
            if time_is_up.is_none() && session.rolls == idleness.next_check {
                time_is_up = idleness.check(&session, engine.player())?;
            }
        }
        (at.profit, at.peak) = (session.profit, session.peak);
        let change =
            at.bet_or_stop(engine, plan, time_is_up, monitor.stake_notes)?;
        session.short |= change.short;
        if engine.player().halts_when_short && at.stopped.is_none() {
            session.need = session.need.max(change.needed - session.profit);
        }
        if let Some(ending) = at.ending(engine, plan)? {
            session.expected_loss += change.expected_loss;
            return Ok(Some(Session { profit: at.profit, ending, ..session }));
        }
        let step = engine.roll(&mut at.state, at.profit, &mut dice)?;
        session.add_roll(step.after(change));
    }
}

/// Watches for a session that would never end.
struct Idleness {
    next_check: u64,
    /// What had been wagered at the last check.
    wagered: i64,
}

impl Idleness {
    /// Ends a `session` in which no bet was decided since the last check, and
    /// refuses one that has reached the limit of rolls.
    fn check(
        &mut self,
        session: &Session,
        player: &Bettor,
    ) -> Result<Option<Ending>> {
        if session.rolls >= limits::SESSION_ROLLS {
            return Err(
                SessionError::Endless(player.strategy.name.clone()).into()
            );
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
/// Each gets this many, however many share: enough for three-point Molly.
const FEWEST_STATES: usize = 1500;

/// How a session is played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EngineKind {
    /// By the rules themselves.
    Reference,
    /// From the cache. After an error, the reference engine may yet succeed.
    Cached,
}

/// Plays one player's sessions from the cache, or else by the rules.
pub(super) struct SessionRunner<'a> {
    player: &'a Bettor<'a>,
    plan: &'a Plan,
    cache: StepCache<'a>,
}

impl<'a> SessionRunner<'a> {
    /// A runner on one of so many `threads`, for one of so many `strategies`.
    pub fn new(
        player: &'a Bettor<'a>,
        plan: &'a Plan,
        threads: usize,
        strategies: usize,
    ) -> Self {
        let sharers = threads * strategies.div_ceil(ROOMY_STRATEGIES);
        let room = (STATES / sharers).max(FEWEST_STATES);
        Self { player, plan, cache: StepCache::new(player, *plan, room) }
    }

    /// Plays one session on these dice.
    pub fn play_on(
        &mut self,
        dice: SeededDice,
        kind: EngineKind,
        monitor: &mut Monitor,
    ) -> Result<Option<Session>> {
        let Self { player, plan, cache } = self;
        match kind {
            EngineKind::Reference => {
                let engine = &mut Reference::new(player);
                play(engine, plan, dice, monitor, |_, _, _, _, _| {})
            }
            EngineKind::Cached => {
                play(cache, plan, dice, monitor, StepCache::play_funded_rolls)
            }
        }
    }

    /// Makes an `attempt` with the cache if the strategy allows it, and with
    /// the reference engine if it does not or the cache runs out of room.
    pub fn with_fastest_engine<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self, EngineKind) -> Result<T>,
    ) -> Result<T, SessionError> {
        if !self.player.strategy.after_reads_money {
            match attempt(self, EngineKind::Cached) {
                Ok(result) => return Ok(result),
                // The cache works out all rolls at once, so a formula may
                // have failed on one that this session never throws.
                Err(EngineError::TooLarge | EngineError::TooWide)
                | Err(EngineError::Session(SessionError::Strategy(_))) => {}
                Err(EngineError::Session(error)) => return Err(error),
            }
        }
        attempt(self, EngineKind::Reference).map_err(EngineError::of_reference)
    }

    /// Plays a session of a run; `None` if the run is interrupted first. The
    /// very first is always finished.
    pub fn session(
        &mut self,
        run: &Run,
        number: u64,
        stake_notes: &mut StakeNotes,
    ) -> Result<Option<Session>, SessionError> {
        let on_profit = &mut |_| number == 0 || !run.watcher.interrupted();
        let monitor =
            &mut Monitor { every: IDLE_ROLLS, on_profit, stake_notes };
        let dice = SeededDice::stream(run.seed, number);
        self.with_fastest_engine(|runner, kind| {
            runner.play_on(dice.clone(), kind, monitor)
        })
    }
}
