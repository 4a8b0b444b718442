//! The mean of independent observations, and an interval that allows for
//! results too rare to have shown.

use super::{MIN_OBSERVATIONS, Observed, Z_95};

/// Student's interval serves while the mean's own skewness is under this.
const MILD_SKEW: f64 = 0.25;
/// It also needs any one result to move the mean by less than this many
/// standard errors.
const MILD_SHIFT: f64 = 0.5;

/// The least and the greatest of some results. An end that is not known is
/// infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extremes {
    pub low: f64,
    pub high: f64,
}

impl Extremes {
    /// The most extreme results that a run of `draws` may miss: at each end,
    /// the mean of the rarest 1 / `draws` of the distribution. `chances` pairs
    /// each result with its probability, in ascending order.
    pub fn of_chances(chances: &[(f64, f64)], draws: f64) -> Self {
        let mean_of_first = |results: &mut dyn Iterator<Item = &(f64, f64)>| {
            let mut left = 1.0 / draws;
            let mut sum = 0.0;
            for &(result, chance) in results {
                sum += result * chance.min(left);
                left -= chance.min(left);
            }
            sum * draws
        };
        Self {
            low: mean_of_first(&mut chances.iter()),
            high: mean_of_first(&mut chances.iter().rev()),
        }
    }
}

/// Count, sum and central moments, updated one value at a time by Welford's
/// method, with Pébay's formula for the third moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    count: f64,
    sum: f64,
    squares: f64,
    cubes: f64,
    seen: Extremes,
}

impl Moments {
    /// The moments of `(value, weight)` pairs.
    pub fn of(values: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut moments = Self::default();
        for (value, weight) in values {
            moments.add(value, weight);
        }
        moments
    }

    pub fn add(&mut self, value: f64, weight: f64) {
        if weight == 0.0 {
            return;
        }
        let before = self.count;
        if before == 0.0 || value < self.seen.low {
            self.seen.low = value;
        }
        if before == 0.0 || value > self.seen.high {
            self.seen.high = value;
        }
        let gap = if before > 0.0 { value - self.mean() } else { 0.0 };
        self.count += weight;
        self.sum += value * weight;
        let step = gap * (weight / self.count);
        let spread = gap * step * before;
        self.cubes += spread * gap * (before - weight) / self.count
            - 3.0 * step * self.squares;
        self.squares += spread;
    }

    /// The mean. There must be an observation.
    pub fn mean(&self) -> f64 {
        self.sum / self.count
    }

    /// The standard deviation of the observations, with no Bessel's correction.
    pub fn deviation(&self) -> f64 {
        (self.squares / self.count).sqrt()
    }

    fn skewness(&self) -> f64 {
        let deviation = self.deviation();
        if deviation == 0.0 {
            return 0.0;
        }
        self.cubes / self.count / (deviation * deviation * deviation)
    }

    pub fn seen(&self) -> Extremes {
        self.seen
    }

    /// The mean with its 95% interval, which allows for unseen results as far
    /// out as `possible`. There is no interval from too few values, if an end
    /// is unknown, or if only one value is possible.
    pub(crate) fn observed(&self, possible: Extremes) -> Observed {
        let low = possible.low.min(self.seen.low);
        let high = possible.high.max(self.seen.high);
        let is_enough = self.count >= MIN_OBSERVATIONS as f64;
        if !is_enough || low == high || !(high - low).is_finite() {
            return Observed::within(self.mean(), None);
        } else if self.is_mild_with(low) && self.is_mild_with(high) {
            let student = student_95(self.count as u64 - 1);
            let margin = student * self.deviation() / (self.count - 1.0).sqrt();
            return Observed::within(self.mean(), Some(margin));
        }
        let lowest = self.with(low).reweighted_mean(-Z_95).max(low);
        let highest = self.with(high).reweighted_mean(Z_95).min(high);
        Observed { value: self.mean(), interval: Some((lowest, highest)) }
    }

    fn with(mut self, value: f64) -> Self {
        self.add(value, 1.0);
        self
    }

    /// Whether the mean would still be nearly normal after one more observation
    /// of `value`.
    fn is_mild_with(&self, value: f64) -> bool {
        let root = self.count.sqrt();
        (value - self.mean()).abs() < MILD_SHIFT * self.deviation() * root
            && self.with(value).skewness().abs() < MILD_SKEW * root
    }

    /// Gaffke's bound: the quantile, at a normal `score`, of the mean under
    /// uniformly random weights. That distribution is approximated by the gamma
    /// with the same three moments, through Wilson and Hilferty's cube root.
    fn reweighted_mean(&self, score: f64) -> f64 {
        let root = (self.count + 1.0).sqrt();
        let skew = 2.0 * self.skewness() * root / (self.count + 2.0);
        let slope = score / 6.0 - skew / 36.0;
        let excess = skew * slope;
        let quantile = 2.0 * slope * (3.0 + 3.0 * excess + excess * excess);
        self.mean() + quantile * self.deviation() / root
    }
}

/// Student's two-sided 95% point, by Fisher's series in 1/`freedom`. Good to
/// seven digits from 29 degrees of freedom up.
pub(super) fn student_95(freedom: u64) -> f64 {
    /// Each term's divisor, and its polynomial in z², highest power first.
    const SERIES: [(f64, &[f64]); 4] = [
        (4.0, &[1.0, 1.0]),
        (96.0, &[5.0, 16.0, 3.0]),
        (384.0, &[3.0, 19.0, 17.0, -15.0]),
        (92_160.0, &[79.0, 776.0, 1482.0, -1920.0, -945.0]),
    ];
    let correction = SERIES.iter().rev().fold(0.0, |rest, (divisor, poly)| {
        let term = poly.iter().fold(0.0, |sum, c| sum * Z_95 * Z_95 + c);
        (rest + term / divisor) / freedom as f64
    });
    Z_95 * (1.0 + correction)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, ContinuousCDF, Discrete, StudentsT};

    use super::*;

    #[test]
    fn students_point_agrees_with_statrs() {
        for freedom in [29, 100, 9999] {
            let curve = StudentsT::new(0.0, 1.0, freedom as f64).unwrap();
            let expected = curve.inverse_cdf(0.975);
            assert!((student_95(freedom) - expected).abs() < 1e-6);
        }
    }

    #[test]
    fn a_result_that_never_showed_gets_clopper_and_pearsons_allowance() {
        let possible = Extremes { low: 0.0, high: 1.0 };
        let observed = Moments::of([(0.0, 1000.0)]).observed(possible);
        let (low, high) = observed.interval.unwrap();
        let expected = 1.0 - 0.025_f64.powf(1.0 / 1000.0);
        assert!(low == 0.0 && (high / expected - 1.0).abs() < 0.01, "{high}");
    }

    /// Every count of the rare result is tried, by its binomial chance.
    #[test]
    fn a_rare_large_result_is_covered_whatever_its_chance() {
        const DRAWS: u64 = 1000;
        for (step, prize) in (1..200).zip([-500.0, 500.0].into_iter().cycle()) {
            let chance = f64::from(step) / 4000.0;
            let mut chances = [(0.0, 1.0 - chance), (prize, chance)];
            chances.sort_by(|a: &(f64, f64), b| a.0.total_cmp(&b.0));
            let possible = Extremes::of_chances(&chances, DRAWS as f64);
            let covers = |&hits: &u64| {
                let counts =
                    [(0.0, (DRAWS - hits) as f64), (prize, hits as f64)];
                let interval = Moments::of(counts).observed(possible).interval;
                interval
                    .is_some_and(|(a, b)| (a..=b).contains(&(prize * chance)))
            };
            let curve = Binomial::new(chance, DRAWS).unwrap();
            let covered: f64 =
                (0..200).filter(covers).map(|n| curve.pmf(n)).sum();
            assert!(covered > 0.93, "{covered} at {chance}");
        }
    }

    #[test]
    fn moments_match_those_of_a_biased_coin() {
        let moments = Moments::of([(0.0, 50.0), (1.0, 10.0), (0.0, 40.0)]);
        assert_eq!(moments.mean(), 0.1);
        assert!((moments.deviation() - 0.3).abs() < 1e-12);
        assert!((moments.skewness() - 0.8 / 0.3).abs() < 1e-12);
    }
}
