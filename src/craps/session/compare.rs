//! Many sessions of several strategies, session by session on the same dice.

use super::play::{IDLE_ROLLS, SessionMonitor};
use super::summary::SessionTotals;
use super::{Session, StepCache};
use crate::craps::{Bettor, SessionError, StakeNotes};
use crate::dice::SeededDice;
use crate::sim::run::Run;

/// A block has about this many rolls, within the bounds below.
const BLOCK_ROLLS: u64 = 1 << 17;
const MIN_BLOCK_SESSIONS: u64 = 16;
const MAX_BLOCK_SESSIONS: u64 = 512;

/// A callback for every session: its number and each player's result.
pub(crate) type SessionObserver<'a, E> =
    &'a mut (dyn FnMut(u64, &[Session]) -> Result<(), E> + Send);

/// One player's part of a block: the sessions, and the new notes on stakes.
type PlayerBlock = (Vec<Session>, StakeNotes);

/// Plays a run of `players` who share a plan, and gives each one's totals.
pub(crate) fn compare<E: From<SessionError> + Send>(
    players: &[Bettor],
    run: &Run,
    observer: SessionObserver<E>,
) -> Result<Vec<SessionTotals>, E> {
    let length = players[0].plan.rough_length();
    let size = length.map_or(0, |rolls| BLOCK_ROLLS / rolls);
    let size = size.clamp(MIN_BLOCK_SESSIONS, MAX_BLOCK_SESSIONS);
    let new_worker = || {
        let cache = |each| StepCache::sharing(each, run.threads, players.len());
        let mut caches: Vec<_> = players.iter().map(cache).collect();
        // One player at a time keeps its steps in the processor's cache.
        move |block| -> Result<Vec<PlayerBlock>, SessionError> {
            let play = |cache| play_block(cache, run, run.span(block, size));
            caches.iter_mut().map(play).collect()
        }
    };
    let mut tallies = vec![SessionTotals::default(); players.len()];
    let mut done = 0;
    let mut results = Vec::new();
    run.try_blocks(new_worker, |_, played| {
        let played = played?;
        for (tally, (_, notes)) in tallies.iter_mut().zip(&played) {
            tally.stake_notes.merge(notes);
        }
        let finished = played.iter().map(|(sessions, _)| sessions.len()).min();
        for number in 0..finished.unwrap_or(0) {
            results.clear();
            results.extend(played.iter().map(|(sessions, _)| sessions[number]));
            for (index, tally) in tallies.iter_mut().enumerate() {
                let first = (index > 0).then_some(&results[0]);
                tally.add(&results[index], first);
            }
            done += 1;
            observer(done, &results)?;
        }
        Ok::<_, E>(done)
    })?;
    Ok(tallies)
}

/// Plays the sessions of these `numbers`, up to an interruption. The first
/// session of a run is always finished.
fn play_block(
    cache: &mut StepCache,
    run: &Run,
    numbers: std::ops::Range<u64>,
) -> Result<PlayerBlock, SessionError> {
    let (mut sessions, mut notes) = PlayerBlock::default();
    for number in numbers {
        let monitor = &mut SessionMonitor {
            every: IDLE_ROLLS,
            on_profit: &mut |_, _| number == 0 || !run.watcher.interrupted(),
            stake_notes: &mut notes,
        };
        match cache.play(SeededDice::stream(run.seed, number), monitor)? {
            Some(session) => sessions.push(session),
            None => break,
        }
    }
    Ok((sessions, notes))
}
