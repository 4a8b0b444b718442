//! Two experiments on any estimate: repeating its whole run, and following
//! it as the run goes on.

use super::run::{InterruptOnly, Watcher};
use super::{Estimate, Simulation};

/// A run with one headline figure, which is a mean or a share.
pub(crate) trait Experiment: Sync {
    /// The figure that a whole run gives.
    fn estimate(&self, simulation: &Simulation) -> Estimate;

    /// The running value of the figure through one run.
    fn running(&self, simulation: &Simulation) -> Milestones;

    /// The standard deviation of a single observation, if that is known.
    fn deviation(&self) -> Option<f64>;
}

/// The running value of a figure, at counts of observations that are evenly
/// spaced on a log axis. Even the longest run has only a few thousand.
#[derive(Default)]
pub(crate) struct Milestones(Vec<(u64, f64)>);

impl Milestones {
    /// Records the `figure` after `count` observations, if that count is at
    /// least 1% past the last one recorded.
    pub fn record(&mut self, count: u64, figure: impl FnOnce() -> f64) {
        let last = self.0.last().map_or(0, |&(count, _)| count);
        if count > last + last / 100 {
            self.0.push((count, figure()));
        }
    }

    /// Appends the later milestones of a `longer` run of the same seed, and
    /// then the `end` of that run.
    pub(crate) fn continued(mut self, longer: Self, end: (u64, f64)) -> Self {
        let last = self.0.last().map_or(0, |&(count, _)| count);
        self.0.extend(longer.0.into_iter().filter(|&(count, _)| count > last));
        let (rounds, _) = end;
        self.0.retain(|&(count, _)| count < rounds);
        self.0.push(end);
        self
    }

    pub fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().map(|&(count, figure)| (count as f64, figure))
    }
}

/// The results of `run` for `times` seeds, of which the first is the
/// simulation's own. After an interruption, only the finished results.
pub(crate) fn repeat<T: Send>(
    simulation: &Simulation,
    times: u64,
    run: impl Fn(&Simulation) -> T + Sync,
) -> Vec<T> {
    /// Odd, and so irregular that no two seeds that people type share a run.
    const SEED_STRIDE: u64 = 0xd1b5_4a32_d192_ed03;
    let watcher = &InterruptOnly(simulation.watcher);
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
