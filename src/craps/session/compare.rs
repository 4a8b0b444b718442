//! Many sessions of several strategies, session by session on the same dice.

use super::play::SessionRunner;
use super::summary::SessionTotals;
use super::{Plan, Session};
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::Bettor;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::sim::run::Run;

/// A block has about this many rolls, within the bounds below.
const BLOCK_ROLLS: u64 = 1 << 17;
const MIN_BLOCK_SESSIONS: u64 = 16;
const MAX_BLOCK_SESSIONS: u64 = 512;

/// A callback for every session: its number and each player's result.
pub(crate) type SessionObserver<'a, E> =
    &'a mut (dyn FnMut(u64, &[Session]) -> Result<(), E> + Send);

/// What a block of sessions produced.
struct Block {
    /// Each player's sessions.
    sessions: Vec<Vec<Session>>,
    /// Each player's new notes.
    stake_notes: Vec<StakeNotes>,
}

/// Plays a run, and gives each player's tally.
pub(crate) fn compare<E: From<SessionError> + Send>(
    players: &[Bettor],
    plan: &Plan,
    run: &Run,
    observer: SessionObserver<E>,
) -> Result<Vec<SessionTotals>, E> {
    let size = plan.rough_length().map_or(0, |rolls| BLOCK_ROLLS / rolls);
    let size = size.clamp(MIN_BLOCK_SESSIONS, MAX_BLOCK_SESSIONS);
    let new_worker = || {
        let runner = |player| {
            SessionRunner::new(player, plan, run.threads, players.len())
        };
        let mut runners: Vec<_> = players.iter().map(runner).collect();
        move |block| play_block(&mut runners, run, run.span(block, size))
    };
    let mut tallies = vec![SessionTotals::default(); players.len()];
    let mut done = 0;
    let mut results = Vec::new();
    run.try_blocks(new_worker, |_, played: Result<Block, SessionError>| {
        let played = played?;
        for (tally, notes) in tallies.iter_mut().zip(played.stake_notes) {
            tally.stake_notes.merge(&notes);
        }
        let finished = played.sessions.iter().map(Vec::len).min();
        for number in 0..finished.unwrap_or(0) {
            results.clear();
            results.extend(played.sessions.iter().map(|own| own[number]));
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

/// Every player's result for each of the `sessions`, up to an interruption,
/// and each player's new notes.
fn play_block(
    runners: &mut [SessionRunner],
    run: &Run,
    sessions: std::ops::Range<u64>,
) -> Result<Block, SessionError> {
    let mut results = vec![Vec::new(); runners.len()];
    let mut stake_notes = vec![StakeNotes::default(); runners.len()];
    // One player at a time keeps that player's steps in the processor's cache.
    for (index, runner) in runners.iter_mut().enumerate() {
        for number in sessions.clone() {
            match runner.session(run, number, &mut stake_notes[index])? {
                Some(session) => results[index].push(session),
                None => break,
            }
        }
    }
    Ok(Block { sessions: results, stake_notes })
}
