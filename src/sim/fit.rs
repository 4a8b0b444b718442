//! Pearson's chi-square test of counts against exact chances.

use serde::Serialize;

use super::power::Test;
use super::{ALPHA, bisect};

/// Neighbouring values are pooled until this many are expected.
pub(crate) const FEWEST_EXPECTED: f64 = 5.0;
/// Below this p-value the dice are called unfair, and not just suspicious.
pub(crate) const UNFAIR_BELOW: f64 = 0.01;
/// Past this many times its freedom, a chi-square has no tail left.
const FAR: f64 = 50.0;

/// How well counts fit their chances.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Fit {
    pub chi_square: f64,
    pub degrees_of_freedom: u64,
    pub p_value: f64,
    /// The least bias that is caught four times in five. There is none once
    /// the dice are found unfair.
    pub could_miss: Option<Bias>,
}

/// A value that comes up too often, at the expense of all others alike.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Bias {
    pub value: i64,
    pub probability: f64,
}

/// How often a value came up, and its chance with fair dice.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub value: i64,
    pub count: u64,
    pub chance: f64,
}

/// Neighbouring values that are tested as one.
#[derive(Clone, Copy, Default)]
struct Pool {
    observed: f64,
    expected: f64,
}

impl Fit {
    /// Tests the counts of so many `rolls`, in order of value. Gives `None`
    /// if pooling leaves under two of them.
    pub fn test(
        rolls: u64,
        counts: impl Iterator<Item = Seen>,
    ) -> Option<Self> {
        let rolls = rolls as f64;
        let mut pools = Vec::new();
        let mut open = Pool::default();
        let mut likeliest: Option<(Seen, usize)> = None;
        for seen in counts {
            if likeliest.is_none_or(|(best, _)| seen.chance >= best.chance) {
                likeliest = Some((seen, pools.len()));
            }
            open.observed += seen.count as f64;
            open.expected += rolls * seen.chance;
            if open.expected >= FEWEST_EXPECTED {
                pools.push(std::mem::take(&mut open));
            }
        }
        // What is left over joins the last pool.
        let last = pools.last_mut()?;
        last.observed += open.observed;
        last.expected += open.expected;
        let freedom = Some(pools.len() - 1).filter(|&freedom| freedom > 0)?;
        let chi_square = pools.iter().map(Pool::misfit).sum();
        let p_value = chi_square_tail(chi_square, freedom as f64);
        let could_miss = likeliest
            .filter(|_| p_value >= UNFAIR_BELOW)
            .and_then(|(seen, pool)| {
                let share = pools[pool.min(freedom)].expected / rolls;
                least_bias(seen, share, rolls, freedom as f64)
            });
        Some(Self {
            chi_square,
            degrees_of_freedom: freedom as u64,
            p_value,
            could_miss,
        })
    }
}

impl Pool {
    /// Its part of the statistic.
    fn misfit(&self) -> f64 {
        let excess = self.observed - self.expected;
        excess * excess / self.expected
    }
}

/// The least bias toward a value that is caught four times in five, where
/// fair dice give its pool this `share` of the `rolls`.
fn least_bias(
    seen: Seen,
    share: f64,
    rolls: f64,
    freedom: f64,
) -> Option<Bias> {
    let critical =
        bisect(0.0, FAR * freedom, |x| chi_square_tail(x, freedom) < ALPHA);
    let caught = Test { rolls, share, freedom, critical }.least_share()?;
    let probability =
        1.0 - (1.0 - seen.chance) * (1.0 - caught) / (1.0 - share);
    Some(Bias { value: seen.value, probability })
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
    fn a_hand_worked_die_gives_its_statistic() {
        let counts = [5, 8, 9, 8, 10, 20].into_iter().zip(1..);
        let seen = counts.map(|(count, value)| Seen {
            value,
            count,
            chance: 1.0 / 6.0,
        });
        let fit = Fit::test(60, seen).unwrap();
        assert!((fit.chi_square - 13.4).abs() < 1e-12);
        assert_eq!(fit.degrees_of_freedom, 5);
    }

    /// Tests the `counts` of a die's faces.
    fn fit(counts: &[u64]) -> Fit {
        let chance = 1.0 / counts.len() as f64;
        let seen = counts.iter().zip(0..).map(|(&count, value)| Seen {
            value,
            count,
            chance,
        });
        Fit::test(counts.iter().sum(), seen).unwrap()
    }

    /// Rolls a die whose last face has this `chance`, with Knuth's generator.
    fn loaded(
        sides: usize,
        rolls: u64,
        chance: f64,
        state: &mut u64,
    ) -> Vec<u64> {
        let mut counts = vec![0; sides];
        for _ in 0..rolls {
            *state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            let draw = *state as f64 / u64::MAX as f64;
            let face = (draw / (1.0 - chance) * (sides - 1) as f64) as usize;
            counts[face.min(sides - 1)] += 1;
        }
        counts
    }

    #[test]
    fn the_named_bias_is_caught_four_times_in_five() {
        const TESTS: usize = 1500;
        let mut state = 1;
        for (sides, each) in
            [(20, 1), (20, 2), (20, 5), (6, 2), (6, 5), (6, 400), (2, 8)]
        {
            let bias = fit(&vec![each; sides]).could_miss.unwrap();
            assert_eq!(bias.value, sides as i64 - 1);
            let rolls = each * sides as u64;
            let caught = (0..TESTS).filter(|_| {
                let counts = loaded(sides, rolls, bias.probability, &mut state);
                fit(&counts).p_value < ALPHA
            });
            let share = caught.count() as f64 / TESTS as f64;
            assert!((share - 0.8).abs() < 0.04, "{rolls} of d{sides}: {share}");
        }
    }
}
