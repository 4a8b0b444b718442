//! A simulation's settings, and playing any game's blocks on its threads, with
//! progress and interruption.
//!
//! A block depends on the seed and its own number alone, and blocks are
//! merged in order, so the number of threads cannot change a result.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::fmt;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use fearless_simd::Level;

/// Finished blocks that may wait for an earlier one, for each thread.
const BACKLOG: usize = 8;

/// The observer for a run that has no trace.
pub(crate) fn ignore<Event: ?Sized>(_: &Event) -> Result<(), Infallible> {
    Ok(())
}

/// Receives a run's progress, and may interrupt it.
pub(crate) trait Watcher: Sync {
    /// Called with the count that is finished so far.
    fn progress(&self, _done: u64) {}

    fn interrupted(&self) -> bool {
        false
    }
}

impl Watcher for () {}

/// Passes on another watcher's interruption, and hides progress from it.
pub(crate) struct InterruptOnly<'a>(pub &'a dyn Watcher);

impl Watcher for InterruptOnly<'_> {
    fn interrupted(&self) -> bool {
        self.0.interrupted()
    }
}

/// How to simulate: a seed, and the threads to use. Only the seed can change a
/// result.
#[derive(Clone, Copy)]
pub struct Simulation<'a> {
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    /// The instruction set of the fast paths.
    pub(crate) vectors: Level,
    pub(crate) watcher: &'a dyn Watcher,
}

impl fmt::Debug for Simulation<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Simulation")
            .field("seed", &self.seed)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl<'a> Simulation<'a> {
    /// A simulation from `seed` on every core, with the best instruction set.
    pub fn new(seed: u64) -> Self {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Self { seed, threads, vectors: Level::new(), watcher: &() }
    }

    /// The same simulation on at most `threads` threads.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    pub(crate) fn run(&self, count: u64) -> Run<'a> {
        let Self { seed, threads, watcher, .. } = *self;
        Run { seed, count, threads, watcher }
    }
}

/// A run that lasts as long as its recorded dice do.
pub(crate) fn recorded_run(watcher: &dyn Watcher) -> Run<'_> {
    Run { seed: 0, count: u64::MAX, threads: 1, watcher }
}

/// A request to simulate `count` rounds, games, laps or sessions.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub seed: u64,
    pub count: u64,
    pub threads: usize,
    pub watcher: &'a dyn Watcher,
}

impl Run<'_> {
    #[cfg(test)]
    pub(crate) fn unwatched(seed: u64, count: u64) -> Self {
        Self { seed, count, threads: 1, watcher: &() }
    }

    /// Reports progress, and says whether there is more to do. Only a run
    /// that has finished something can be interrupted.
    pub(crate) fn continues(&self, done: u64) -> bool {
        self.watcher.progress(done);
        done < self.count && !(done > 0 && self.watcher.interrupted())
    }

    /// The indices of the items in a `block` of `size` items, cut off at
    /// `count`.
    pub fn span(&self, block: u64, size: u64) -> Range<u64> {
        (block * size).min(self.count)..((block + 1) * size).min(self.count)
    }

    /// As `try_blocks`, where merging cannot fail.
    pub(crate) fn blocks<Block: Send, Play: FnMut(u64) -> Block>(
        &self,
        player: impl Fn() -> Play + Sync,
        mut merge: impl FnMut(u64, Block) -> u64 + Send,
    ) {
        let merge = |number, block| Ok::<_, Infallible>(merge(number, block));
        let Ok(()) = self.try_blocks(player, merge);
    }

    /// Plays blocks 0, 1, 2... and merges them in that order.
    ///
    /// `player` makes each thread's function from a block's number to its
    /// result. `merge` returns how much of the run is done. Blocks past the
    /// end may be played, but are never merged.
    pub fn try_blocks<Block: Send, E: Send, Play: FnMut(u64) -> Block>(
        &self,
        player: impl Fn() -> Play + Sync,
        mut merge: impl FnMut(u64, Block) -> Result<u64, E> + Send,
    ) -> Result<(), E> {
        // A run that fits in one block starts no threads.
        let mut play = player();
        if !self.continues(merge(0, play(0))?) {
            return Ok(());
        }
        let (waiting, merge) = (VecDeque::new(), &mut merge);
        let state =
            Mutex::new(QueueState { merged: 1, waiting, merge, end: None });
        let queue = Queue { run: self, state, changed: Condvar::new() };
        let others = || queue.work(&mut player());
        in_parallel(self.threads, &mut || queue.work(&mut play), &others);
        let state = queue.state.into_inner();
        state.unwrap_or_else(PoisonError::into_inner).end.unwrap_or(Ok(()))
    }
}

/// Runs `own` on this thread and `others` on each of the remaining `threads`.
/// It takes `dyn` closures so that it is compiled only once.
fn in_parallel(
    threads: usize,
    own: &mut dyn FnMut(),
    others: &(dyn Fn() + Sync),
) {
    thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, others);
        }
        own();
    });
}

/// Hands out block numbers and takes the results back.
struct Queue<'a, Block, E> {
    run: &'a Run<'a>,
    state: Mutex<QueueState<'a, Block, E>>,
    changed: Condvar,
}

/// Ends the run if its thread panics, so that no other waits for its block.
struct PanicGuard<'q, 'a, Block, E>(&'q Queue<'a, Block, E>);

impl<Block, E> Drop for PanicGuard<'_, '_, Block, E> {
    fn drop(&mut self) {
        let Self(queue) = self;
        if let Ok(mut state) = queue.state.lock() {
            state.end.get_or_insert(Ok(()));
        }
        queue.changed.notify_all();
    }
}

struct QueueState<'a, Block, E> {
    merged: u64,
    /// The blocks that were handed out and are not yet merged, in order; `None`
    /// for one that is still being played.
    waiting: VecDeque<Option<Block>>,
    /// Takes a block's number and result, and gives the count done so far.
    merge: &'a mut (dyn FnMut(u64, Block) -> Result<u64, E> + Send),
    end: Option<Result<(), E>>,
}

impl<Block, E> Queue<'_, Block, E> {
    fn work(&self, play: &mut dyn FnMut(u64) -> Block) {
        let _guard = PanicGuard(self);
        let mut finished = None;
        while let Some(number) = self.exchange(finished) {
            finished = Some((number, play(number)));
        }
    }

    /// Takes a finished block, and gives the number of the next one to play.
    fn exchange(&self, finished: Option<(u64, Block)>) -> Option<u64> {
        let mut state = self.state.lock().ok()?;
        if let Some((number, block)) = finished {
            let index = (number - state.merged) as usize;
            state.waiting[index] = Some(block);
        }
        state.merge_ready(self.run);
        self.changed.notify_all();
        let backlog = BACKLOG * self.run.threads;
        let too_far_ahead = |state: &mut QueueState<Block, E>| {
            state.end.is_none() && state.waiting.len() > backlog
        };
        let mut state = self.changed.wait_while(state, too_far_ahead).ok()?;
        let number = state.merged + state.waiting.len() as u64;
        state.waiting.push_back(None);
        state.end.is_none().then_some(number)
    }
}

impl<Block, E> QueueState<'_, Block, E> {
    /// Merges the finished blocks at the front of the queue.
    fn merge_ready(&mut self, run: &Run) {
        while self.end.is_none()
            && let Some(block) = self.waiting.front_mut().and_then(Option::take)
        {
            self.waiting.pop_front();
            self.end = match (self.merge)(self.merged, block) {
                Ok(done) if run.continues(done) => None,
                end => Some(end.map(drop)),
            };
            self.merged += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_merge_in_order_on_any_number_of_threads() {
        for threads in [1, 2, 7] {
            let run = Run { threads, ..Run::unwatched(0, 500) };
            let mut seen = Vec::new();
            let merge = |_, square| {
                seen.push(square);
                seen.len() as u64
            };
            run.blocks(|| |block| block * block, merge);
            assert!(seen.into_iter().eq((0..500).map(|n| n * n)));
        }
    }

    #[test]
    #[should_panic]
    fn a_panic_in_one_block_leaves_no_thread_waiting() {
        let run = Run { threads: 3, ..Run::unwatched(0, 5000) };
        run.blocks(|| |block| assert!(block != 40), |block, ()| block);
    }

    #[test]
    fn the_first_error_ends_the_run() {
        let run = Run { threads: 3, ..Run::unwatched(0, 500) };
        let merge = |block, ()| {
            if block < 40 { Ok(block) } else { Err(block) }
        };
        assert_eq!(run.try_blocks(|| |_| (), merge), Err(40));
    }
}
