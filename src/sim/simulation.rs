//! How a question is to be simulated, whatever the game.

use fearless_simd::Level;

use super::run::{Run, Watcher};

/// The seed and the machine's resources. Only the seed can change a result.
#[derive(Clone, Copy)]
pub struct Simulation<'a> {
    /// The seed of the dice.
    pub(crate) seed: u64,
    /// The most threads to use.
    pub(crate) threads: usize,
    /// The instruction set of the fast paths.
    pub(crate) vectors: Level,
    /// What follows the progress, and may interrupt it.
    pub(crate) watcher: &'a dyn Watcher,
}

/// The watcher of a run that nobody follows or interrupts.
struct Unwatched;

impl Watcher for Unwatched {}

impl<'a> Simulation<'a> {
    /// A simulation on every core, with the best instruction set.
    pub fn new(seed: u64) -> Self {
        let threads =
            std::thread::available_parallelism().map_or(1, usize::from);
        Self { seed, threads, vectors: Level::new(), watcher: &Unwatched }
    }

    /// The same simulation on at most `threads` threads.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// A run of so many rounds, games, laps or sessions.
    pub(crate) fn run(&self, count: u64) -> Run<'a> {
        let Self { seed, threads, watcher, .. } = *self;
        Run { seed, count, threads, watcher }
    }
}

/// A run that lasts as long as its recorded dice do.
pub(crate) fn recorded_run(watcher: &dyn Watcher) -> Run<'_> {
    Run { seed: 0, count: u64::MAX, threads: 1, watcher }
}
