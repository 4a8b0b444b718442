//! A ratio of two counts whose observations are correlated. Its interval is by
//! the method of batch means, from batches long enough to be nearly
//! independent.

use super::mean::student_95;
use super::share::{RARE_LOW, wilson};
use super::{MIN_OBSERVATIONS, Observed, Trials};

/// Running sums over batches, each of which has a part and a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ratio {
    batches: u64,
    part: u64,
    whole: u64,
    part_squares: u128,
    products: u128,
    whole_squares: u128,
}

impl Ratio {
    pub fn add(&mut self, part: u64, whole: u64) {
        self.batches += 1;
        self.part += part;
        self.whole += whole;
        let part = u128::from(part);
        let whole = u128::from(whole);
        self.part_squares += part * part;
        self.products += part * whole;
        self.whole_squares += whole * whole;
    }

    pub fn part(&self) -> u64 {
        self.part
    }

    pub fn whole(&self) -> u64 {
        self.whole
    }

    /// The ratio, where it is a rate such as rolls per lap.
    pub fn rate(&self) -> Observed {
        let margin = |v: f64| student_95(self.batches - 1) * v.sqrt();
        Observed::within(self.value(), self.variance().map(margin))
    }

    /// The ratio, where the part is a share of the whole. The interval is
    /// that of as many independent trials as would vary as much.
    pub fn share(&self) -> Observed {
        let value = self.value();
        let whole = self.whole as f64;
        let interval = self.variance().and_then(|variance| {
            let effective_trials = value * (1.0 - value) / variance;
            let rarer = self.part.min(self.whole - self.part);
            if rarer > RARE_LOW as u64 && effective_trials.is_finite() {
                let student = student_95(self.batches - 1);
                return Some(wilson(value, effective_trials, student));
            }
            let trials = effective_trials.min(whole).ceil();
            let hits = (value * trials).round();
            Trials::new(trials as u64).share(hits as u64).interval
        });
        Observed { value, interval }
    }

    fn value(&self) -> f64 {
        self.part as f64 / self.whole as f64
    }

    /// The variance of the ratio by the delta method, given enough batches.
    fn variance(&self) -> Option<f64> {
        let ratio = self.value();
        let batches = self.batches as f64;
        let residue = self.part_squares as f64
            - 2.0 * ratio * self.products as f64
            + ratio * ratio * self.whole_squares as f64;
        let whole = self.whole as f64;
        (self.batches >= MIN_OBSERVATIONS).then(|| {
            residue.max(0.0) * batches / (batches - 1.0) / (whole * whole)
        })
    }
}
