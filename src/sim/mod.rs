//! What every simulation needs: blocks and threads, estimates and their
//! intervals, the test of fit, and Markov chains.
//!
//! Sums run in a fixed order and `exp` and `ln` come from `libm`, so every
//! machine gets the same digits.

pub(crate) mod chain;
mod estimate;
pub(crate) mod experiment;
mod fit;
pub(crate) mod integers;
mod mean;
mod order;
mod power;
pub(crate) mod quantile;
mod ratio;
pub(crate) mod run;
mod share;
pub(crate) mod tails;

pub use estimate::Estimate;
pub(crate) use estimate::{Exact, Observed, fraction};
pub(crate) use fit::{Bias, ChiSquare, FEWEST_EXPECTED, Seen};
pub(crate) use mean::{Extremes, Moments};
pub(crate) use order::{sort_by_figure, tied_for_highest};
pub(crate) use ratio::Ratio;
pub use run::Simulation;
pub(crate) use run::recorded_run;
pub(crate) use share::Trials;

/// The share of the time that an interval may miss.
pub(crate) const ALPHA: f64 = 0.05;
/// Standard deviations each side that hold 95% of a normal curve.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// Fewer observations than this give no reliable interval for a mean.
pub(crate) const MIN_OBSERVATIONS: u64 = 30;

/// The least number in `low..high` for which `is_past` holds, by bisection.
fn bisect(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    const HALVINGS: u32 = 100;
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        if is_past(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    high
}
