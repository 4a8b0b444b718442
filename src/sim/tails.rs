//! The tails of the distributions that tests of fairness need.

use std::f64::consts::SQRT_2;

/// The chance that a chi-square variable exceeds `value`, from the power
/// series of the incomplete gamma function below its mode and Legendre's
/// continued fraction above.
pub(super) fn chi_square_tail(value: f64, freedom: f64) -> f64 {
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

/// The chance that a standard normal variable exceeds `score`.
pub(crate) fn normal_tail(score: f64) -> f64 {
    libm::erfc(score / SQRT_2) / 2.0
}

/// A close upper bound on the probability that a Poisson variable with mean
/// `expected` is at least `count`.
pub(crate) fn poisson_tail(count: f64, expected: f64) -> f64 {
    if count <= expected {
        return 1.0;
    }
    let log = count * libm::log(expected) - expected;
    let exactly = libm::exp(log - libm::lgamma(count + 1.0));
    (exactly / (1.0 - expected / (count + 1.0))).min(1.0)
}

/// The mid-p value: the probability of more than `hits` in `trials`, plus half
/// that of exactly `hits`. `chance` must be strictly between 0 and 1.
pub(crate) fn binomial_tail(hits: f64, trials: f64, chance: f64) -> f64 {
    if hits + 1.0 < trials * chance {
        return 1.0 - binomial_tail(trials - hits, trials, 1.0 - chance);
    }
    let log_factorial = |count: f64| libm::lgamma(count + 1.0);
    let misses = trials - hits;
    let orders =
        log_factorial(trials) - log_factorial(hits) - log_factorial(misses);
    let each = hits * libm::log(chance) + misses * libm::log1p(-chance);
    let mut term = libm::exp(orders + each);
    let mut tail = term / 2.0;
    let mut count = hits;
    while term > tail * f64::EPSILON {
        term *= (trials - count) / (count + 1.0) * chance / (1.0 - chance);
        tail += term;
        count += 1.0;
    }
    tail.min(1.0)
}

/// Šidák's correction: the chance that any of so many independent `tests` gives
/// a `p_value` this small.
pub(crate) fn sidak_corrected(p_value: f64, tests: f64) -> f64 {
    -libm::expm1(tests * libm::log1p(-p_value))
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{
        Binomial, ChiSquared, ContinuousCDF, Discrete, DiscreteCDF, Poisson,
    };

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
    fn the_tails_of_counts_agree_with_statrs() {
        let binomial = Binomial::new(0.2, 50).unwrap();
        for hits in [0, 3, 10, 22, 50] {
            let expected = binomial.sf(hits) + binomial.pmf(hits) / 2.0;
            let found = binomial_tail(hits as f64, 50.0, 0.2);
            assert!((found / expected - 1.0).abs() < 1e-9, "{hits}");
        }
        let expected = Poisson::new(0.5).unwrap().sf(3);
        assert!((1.0..1.01).contains(&(poisson_tail(4.0, 0.5) / expected)));
    }
}
