//! The interval of a share: Wilson's, or Clopper and Pearson's exact one
//! where an event is rare and Wilson's would miss too often.

use std::sync::OnceLock;

use super::{ALPHA, Observed, Z_95, bisect};

// Together these make the interval exact whenever under 20 are expected.
/// Up to this many hits, the low end is the exact one.
pub(super) const RARE_LOW: usize = 30;
/// Up to this many hits, the high end is the exact one.
const RARE_HIGH: usize = 11;

/// A number of independent trials. It remembers the exact ends, which are
/// slow to find and recur across a wide table.
#[derive(Clone, Debug)]
pub(crate) struct Trials {
    count: u64,
    lows: [OnceLock<f64>; RARE_LOW + 1],
    highs: [OnceLock<f64>; RARE_HIGH + 1],
}

impl Trials {
    /// `count` must be at least 1.
    pub fn new(count: u64) -> Self {
        Self { count, lows: Default::default(), highs: Default::default() }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The share that `hits` are of the trials, with its interval.
    pub fn share(&self, hits: u64) -> Observed {
        let trials = self.count as f64;
        let value = hits as f64 / trials;
        let misses = self.count - hits;
        let (low, high) = wilson(value, trials, Z_95);
        let mirror = |end: Option<f64>| end.map(|end| 1.0 - end);
        let low = (self.exact_low(hits))
            .or_else(|| mirror(self.exact_high(misses)))
            .unwrap_or(low);
        let high = mirror(self.exact_low(misses))
            .or_else(|| self.exact_high(hits))
            .unwrap_or(high);
        Observed { value, interval: Some((low, high)) }
    }

    /// As `share`, where the trials went on until there were so many `hits`.
    /// The last trial was then sure to hit, so the high end leaves it out.
    pub fn share_until(&self, hits: u64) -> Observed {
        let mut share = self.share(hits);
        if (1..self.count).contains(&hits) {
            let earlier = Self::new(self.count - 1).share(hits - 1);
            let ends = share.interval.zip(earlier.interval);
            share.interval = ends.map(|((low, _), (_, high))| (low, high));
        }
        share
    }

    /// The exact low end, if `hits` are few enough to need it.
    fn exact_low(&self, hits: u64) -> Option<f64> {
        let find = || match hits {
            0 => 0.0,
            _ => self.chance_where(hits - 1, 1.0 - ALPHA / 2.0),
        };
        Some(*self.lows.get(usize::try_from(hits).ok()?)?.get_or_init(find))
    }

    /// The exact high end, if `hits` are few enough to need it.
    fn exact_high(&self, hits: u64) -> Option<f64> {
        let find = || self.chance_where(hits, ALPHA / 2.0);
        Some(*self.highs.get(usize::try_from(hits).ok()?)?.get_or_init(find))
    }

    /// The probability of a hit at which at most `hits` hits have probability
    /// `tail`.
    fn chance_where(&self, hits: u64, tail: f64) -> f64 {
        let trials = self.count as f64;
        bisect(0.0, 1.0, |chance| {
            let odds = libm::log(chance) - libm::log1p(-chance);
            let mut log_term = trials * libm::log1p(-chance);
            let mut at_most = libm::exp(log_term);
            for k in (0..hits).map(|k| k as f64) {
                log_term += odds + libm::log((trials - k) / (k + 1.0));
                at_most += libm::exp(log_term);
            }
            at_most < tail
        })
    }
}

/// Wilson's score interval, `z` standard errors wide on each side.
pub(super) fn wilson(share: f64, trials: f64, z: f64) -> (f64, f64) {
    let pull = z * z / trials;
    let centre = share + pull / 2.0;
    let margin = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
    ((centre - margin) / (1.0 + pull), (centre + margin) / (1.0 + pull))
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;

    #[test]
    fn intervals_match_the_textbook() {
        // No hits: 1 - 0.025^(1/10). Half of 100: Wilson's 0.4038 to 0.5962.
        let (low, high) = Trials::new(10).share(0).interval.unwrap();
        assert!(low == 0.0 && (high - 0.308_497).abs() < 1e-6);
        let (low, high) = Trials::new(100).share(50).interval.unwrap();
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
    }

    #[test]
    fn a_rare_event_is_covered_at_least_95_percent_of_the_time() {
        let trials = Trials::new(1000);
        for chance in (1..200).map(|step| f64::from(step) / 10_000.0) {
            let curve = Binomial::new(chance, 1000).unwrap();
            let covers = |&hits: &u64| {
                let (low, high) = trials.share(hits).interval.unwrap();
                (low..=high).contains(&chance)
            };
            let covered: f64 =
                (0..100).filter(covers).map(|hits| curve.pmf(hits)).sum();
            assert!(covered >= 0.95, "{covered} at {chance}");
        }
    }
}
