//! The settings of a simulation, whatever the game.

use std::fmt;

use fearless_simd::Level;

use super::run::{Run, Watcher};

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
        let threads =
            std::thread::available_parallelism().map_or(1, usize::from);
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
