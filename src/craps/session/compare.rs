//! Many sessions of several strategies, session by session on the same dice.

use super::cache::StepCache;
use super::reference::ReferenceEngine;
use super::summary::SessionTotals;
use super::{EngineError, Result};
use super::{IDLE_ROLLS, Plan, Session, Watch, play};
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::Player;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::dice::SeededDice;
use crate::sim::run::Run;

/// Seats remembered by all threads and strategies together: about 40 MB.
const SEATS: usize = 40_000;
/// Each gets this many, however many share: enough for three-point Molly.
const FEWEST_SEATS: usize = 1500;
/// A block has about this many rolls, within the bounds below.
const BLOCK_ROLLS: u64 = 1 << 17;
const BLOCK_SESSIONS: (u64, u64) = (16, 512);

/// Whoever wants to see every session: its number and each player's result.
pub(crate) type Observer<'a, E> =
    &'a mut (dyn FnMut(u64, &[Session]) -> Result<(), E> + Send);

/// How a session is played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    /// By the rules themselves.
    Reference,
    /// From the cache. An error may mean only that it must be played live.
    Cached,
}

/// Plays one player's sessions by the quickest path that works.
pub(super) struct SessionRunner<'a> {
    player: Player<'a>,
    plan: &'a Plan,
    cache: StepCache<'a>,
}

impl<'a> SessionRunner<'a> {
    /// A dealer who shares the memory with so many `others`, itself included.
    pub fn new(player: Player<'a>, plan: &'a Plan, others: usize) -> Self {
        let room = (SEATS / others).max(FEWEST_SEATS);
        Self { player, plan, cache: StepCache::new(player, *plan, room) }
    }

    /// Plays one session on these dice.
    pub fn deal(
        &mut self,
        dice: SeededDice,
        way: Way,
        watch: &mut Watch,
    ) -> Result<Option<Session>> {
        if way == Way::Reference {
            let mut live =
                ReferenceEngine::new(self.player, self.player.sit(), 0);
            return play(&mut live, (&self.player, self.plan), dice, watch);
        }
        self.cache.at = 0;
        play(&mut self.cache, (&self.player, self.plan), dice, watch)
    }

    /// Makes an `attempt` with the cache if the strategy allows it, and with
    /// the reference engine if it does not or the cache runs out of room.
    pub fn quickest<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self, Way) -> Result<T>,
    ) -> Result<T, SessionError> {
        if !self.player.strategy.counts_money {
            match attempt(self, Way::Cached) {
                Ok(result) => return Ok(result),
                // The cache works out all rolls at once, so a formula may
                // have failed on one that this session never throws.
                Err(EngineError::TooLarge)
                | Err(EngineError::Session(SessionError::Strategy(_))) => {}
                Err(EngineError::Session(error)) => return Err(error),
            }
        }
        attempt(self, Way::Reference).map_err(|error| match error {
            EngineError::Session(error) => error,
            EngineError::TooLarge => unreachable!("it remembers nothing"),
        })
    }

    /// Plays a session of a run; `None` if the run is interrupted first. The
    /// very first is always finished.
    fn session(
        &mut self,
        run: &Run,
        number: u64,
        stake_notes: &mut StakeNotes,
    ) -> Result<Option<Session>, SessionError> {
        let hear = &mut |_| number == 0 || !run.watcher.interrupted();
        let watch = &mut Watch { every: IDLE_ROLLS, hear, stake_notes };
        let dice = SeededDice::stream(run.seed, number);
        self.quickest(|dealer, way| dealer.deal(dice.clone(), way, watch))
    }
}

/// Plays a run, and gives each player's tally.
pub(crate) fn compare<E: From<SessionError> + Send>(
    players: &[Player],
    plan: &Plan,
    run: &Run,
    observer: Observer<E>,
) -> Result<Vec<SessionTotals>, E> {
    let longest =
        plan.rolls.min(plan.shooters.saturating_mul(super::SHOOTER_ROLLS));
    let size =
        (BLOCK_ROLLS / longest).clamp(BLOCK_SESSIONS.0, BLOCK_SESSIONS.1);
    let player = || {
        let dealer = |&player| {
            SessionRunner::new(player, plan, players.len() * run.threads)
        };
        let mut dealers: Vec<_> = players.iter().map(dealer).collect();
        move |block| play_block(&mut dealers, run, run.span(block, size))
    };
    let (mut tallies, mut done) =
        (vec![SessionTotals::default(); players.len()], 0);
    run.try_blocks(
        player,
        |block, played: Result<(Vec<Session>, Vec<StakeNotes>), SessionError>| {
            let (sessions, stake_notes) = played?;
            for (tally, stake_notes) in tallies.iter_mut().zip(stake_notes) {
                tally.stake_notes.absorb(stake_notes);
            }
            for results in sessions.chunks_exact(players.len()) {
                for (tally, session) in tallies.iter_mut().zip(results) {
                    tally.add(session, &results[0]);
                }
                done += 1;
                observer(done, results)?;
            }
            // A block that was cut short ends the run.
            Ok::<_, E>(if done < run.span(block, size).end { u64::MAX } else { done })
        },
    )?;
    Ok(tallies)
}

/// Every player's result for each of the `sessions`, up to an interruption,
/// and each player's new stake_notes.
fn play_block(
    dealers: &mut [SessionRunner],
    run: &Run,
    sessions: std::ops::Range<u64>,
) -> Result<(Vec<Session>, Vec<StakeNotes>), SessionError> {
    let mut results = Vec::new();
    let mut stake_notes = vec![StakeNotes::default(); dealers.len()];
    'sessions: for number in sessions {
        for (dealer, stake_notes) in dealers.iter_mut().zip(&mut stake_notes) {
            match dealer.session(run, number, stake_notes)? {
                Some(session) => results.push(session),
                None => break 'sessions,
            }
        }
    }
    Ok((results, stake_notes))
}
