//! The mean of independent observations, and its Student-t interval.

use super::{MIN_OBSERVATIONS, Observed, Z_95};

/// Count, sum and central moments, updated one value at a time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    count: f64,
    sum: f64,
    squares: f64,
    cubes: f64,
}

impl Moments {
    /// The moments of values that each occur with some weight.
    pub fn of(values: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut moments = Self::default();
        for (value, weight) in values {
            moments.add(value, weight);
        }
        moments
    }

    /// Adds `weight` observations of `value`.
    pub fn add(&mut self, value: f64, weight: f64) {
        if weight == 0.0 {
            return;
        }
        let before = self.count;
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

    /// The standard deviation of the values themselves.
    pub fn deviation(&self) -> f64 {
        (self.squares / self.count).sqrt()
    }

    /// How lopsided the values are: 0 if they are symmetric.
    pub fn skewness(&self) -> f64 {
        let deviation = self.deviation();
        if deviation == 0.0 {
            return 0.0;
        }
        self.cubes / self.count / (deviation * deviation * deviation)
    }

    /// The mean with its interval. Too few values, or values that are all
    /// alike, say nothing reliable about the spread and give none.
    pub fn observed(&self) -> Observed {
        let count = self.count as u64;
        let margin =
            (count >= MIN_OBSERVATIONS && self.squares > 0.0).then(|| {
                student_95(count - 1) * self.deviation()
                    / (self.count - 1.0).sqrt()
            });
        Observed::within(self.mean(), margin)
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
    use statrs::distribution::{ContinuousCDF, StudentsT};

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
    fn moments_match_those_of_a_biased_coin() {
        let moments = Moments::of([(0.0, 50.0), (1.0, 10.0), (0.0, 40.0)]);
        assert_eq!(moments.mean(), 0.1);
        assert!((moments.deviation() - 0.3).abs() < 1e-12);
        assert!((moments.skewness() - 0.8 / 0.3).abs() < 1e-12);
    }
}
