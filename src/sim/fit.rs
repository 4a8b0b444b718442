//! Pearson's chi-square test of counts against exact chances.

use serde::Serialize;

use super::{ALPHA, bisect};

/// Neighbouring values are pooled until this many are expected.
pub(crate) const FEWEST_EXPECTED: f64 = 5.0;
/// A bias counts as found if the test would catch it this often.
const POWER: f64 = 0.8;

/// How well counts fit their chances.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Fit {
    pub chi_square: f64,
    pub degrees_of_freedom: u64,
    pub p_value: f64,
}

impl Fit {
    /// Tests pairs of observed and expected counts, in order of value.
    /// Gives `None` if pooling leaves under two of them.
    pub fn test(counts: impl Iterator<Item = (f64, f64)>) -> Option<Self> {
        let mut pools: Vec<(f64, f64)> = Vec::new();
        let mut observed = 0.0;
        let mut expected = 0.0;
        for (more_observed, more_expected) in counts {
            observed += more_observed;
            expected += more_expected;
            if expected >= FEWEST_EXPECTED {
                pools.push((observed, expected));
                observed = 0.0;
                expected = 0.0;
            }
        }
        // What is left over joins the last pool.
        let (last_observed, last_expected) = pools.last_mut()?;
        *last_observed += observed;
        *last_expected += expected;
        let chi_square = pools.iter().map(|(o, e)| (o - e) * (o - e) / e).sum();
        let freedom = pools.len() as u64 - 1;
        (freedom > 0).then(|| Self {
            chi_square,
            degrees_of_freedom: freedom,
            p_value: chi_square_tail(chi_square, freedom as f64),
        })
    }

    /// How high one value's `chance` must truly be for this test, on so many
    /// `rolls`, to notice four times in five. Uses Patnaik's approximation.
    pub fn noticeable(&self, chance: f64, rolls: u64) -> f64 {
        /// Past this many times its freedom, a chi-square has no tail left.
        const FAR: f64 = 50.0;
        let freedom = self.degrees_of_freedom as f64;
        let critical =
            bisect(0.0, FAR * freedom, |x| chi_square_tail(x, freedom) < ALPHA);
        let shift = bisect(0.0, FAR * freedom, |shift| {
            let scale = (freedom + 2.0 * shift) / (freedom + shift);
            chi_square_tail(critical / scale, (freedom + shift) / scale) > POWER
        });
        // A rare value is tested only as part of its pool.
        let pool = chance.max(1.0 / (freedom + 1.0));
        let excess = (shift * pool * (1.0 - pool) / rolls as f64).sqrt();
        (chance + excess).min(1.0)
    }
}

/// The chance that a chi-square variable exceeds `value`, from the power
/// series of the incomplete gamma function below its mode and Legendre's
/// continued fraction above.
fn chi_square_tail(value: f64, freedom: f64) -> f64 {
    let shape = freedom / 2.0;
    let x = value / 2.0;
    if x <= 0.0 {
        return 1.0;
    }
    let front = libm::exp(shape * libm::log(x) - x - libm::lgamma(shape));
    // Both converge within a few multiples of the root of the shape.
    let terms = (200.0 + 10.0 * shape.sqrt()) as u32;
    let steps = (1..terms).rev().map(f64::from);
    if x < shape + 1.0 {
        let series = steps.fold(1.0, |rest, n| 1.0 + rest * x / (shape + n));
        return (1.0 - front * series / shape).max(0.0);
    }
    let rest = steps.fold(0.0, |rest, n| {
        n * (shape - n) / (x + 2.0 * n + 1.0 - shape + rest)
    });
    front / (x + 1.0 - shape + rest)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ChiSquared, ContinuousCDF};

    use super::*;

    #[test]
    fn the_tail_agrees_with_statrs() {
        for freedom in [1.0, 2.0, 10.0, 19.0, 5000.0] {
            for times in [0.1, 0.97, 1.0, 1.05, 3.0, 9.0] {
                let value = freedom * times;
                let expected = ChiSquared::new(freedom).unwrap().sf(value);
                let error = chi_square_tail(value, freedom) - expected;
                assert!(error.abs() < 1e-9, "{value} on {freedom}");
            }
        }
    }

    #[test]
    fn a_hand_worked_die_gives_its_statistic_and_its_blind_spot() {
        let counts = [5.0, 8.0, 9.0, 8.0, 10.0, 20.0].map(|seen| (seen, 10.0));
        let fit = Fit::test(counts.into_iter()).unwrap();
        assert!((fit.chi_square - 13.4).abs() < 1e-12);
        assert_eq!(fit.degrees_of_freedom, 5);
        // Power tables give a shift of 12.83 for five degrees of freedom.
        let expected = 1.0 / 6.0 + (12.83_f64 * 5.0 / 36.0 / 60.0).sqrt();
        assert!((fit.noticeable(1.0 / 6.0, 60) - expected).abs() < 0.003);
    }
}
