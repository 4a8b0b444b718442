//! Two experiments on any estimate: repeating its whole run, and following
//! it as the run goes on.

use super::run::Watcher;
use super::{Estimate, Simulation};

/// A run with one headline figure, which is a mean or a share.
pub(crate) trait Experiment: Sync {
    /// The figure that a whole run gives.
    fn estimate(&self, simulation: &Simulation) -> Estimate;

    /// The figure so far, all through a run.
    fn running(&self, simulation: &Simulation) -> Milestones;

    /// The standard deviation of a single observation, if that is known.
    fn deviation(&self) -> Option<f64>;
}

/// The figure after so many observations, at counts that are evenly spaced
/// on a log axis. Even the longest run has only a few thousand.
#[derive(Default)]
pub(crate) struct Milestones(Vec<(u64, f64)>);

impl Milestones {
    /// Keeps the `figure` after `count` observations, if it is time to.
    pub fn record(&mut self, count: u64, figure: impl FnOnce() -> f64) {
        /// Each is at least one part in so many later than the one before.
        const SPACING: u64 = 100;
        let last = self.0.last().map_or(0, |&(count, _)| count);
        if count > last + last / SPACING {
            self.0.push((count, figure()));
        }
    }

    /// Adds those of a `longer` run of the same seed that come after these,
    /// and then the `end` of that run.
    pub(crate) fn continued(mut self, longer: Self, end: (u64, f64)) -> Self {
        let last = self.0.last().map_or(0, |&(count, _)| count);
        self.0.extend(longer.0.into_iter().filter(|&(count, _)| count > last));
        let (rounds, _) = end;
        self.0.retain(|&(count, _)| count < rounds);
        self.0.push(end);
        self
    }

    /// Each count with its figure.
    pub fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().map(|&(count, figure)| (count as f64, figure))
    }
}

/// Passes on an interruption, and keeps its progress to itself.
struct Silent<'a>(&'a dyn Watcher);

impl Watcher for Silent<'_> {
    fn interrupted(&self) -> bool {
        self.0.interrupted()
    }
}

/// What a `run` gives with each of so many seeds, of which the first is the
/// simulation's own. After an interruption, only those that were finished.
pub(crate) fn repeat<T: Send>(
    simulation: &Simulation,
    times: u64,
    run: impl Fn(&Simulation) -> T + Sync,
) -> Vec<T> {
    /// Odd, and so irregular that no two seeds that people type share a run.
    const SEED_STRIDE: u64 = 0xd1b5_4a32_d192_ed03;
    let watcher = &Silent(simulation.watcher);
    let play = |index: u64| {
        let seed = simulation.seed ^ index.wrapping_mul(SEED_STRIDE);
        let own = Simulation { seed, threads: 1, watcher, ..*simulation };
        (index < times).then(|| run(&own)).filter(|_| !watcher.interrupted())
    };
    let mut results = Vec::new();
    simulation.run(times).blocks(
        || play,
        |_, result| {
            let Some(result) = result else { return times };
            results.push(result);
            results.len() as u64
        },
    );
    results
}
