//! A simulated figure beside its 95% interval and its exact value.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use serde::Serialize;

/// The fraction in lowest terms. `denominator` must not be 0.
pub(crate) fn fraction(
    numerator: impl Into<IBig>,
    denominator: impl Into<UBig>,
) -> RBig {
    RBig::from_parts(numerator.into(), denominator.into())
}

/// What a simulation gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Observed {
    pub value: f64,
    /// The 95% interval, where the run is long enough for an honest one.
    pub interval: Option<(f64, f64)>,
}

impl Observed {
    /// A value with the same margin on each side.
    pub fn within(value: f64, margin: Option<f64>) -> Self {
        Self { value, interval: margin.map(|m| (value - m, value + m)) }
    }

    /// The figure on another scale. `rescale` must keep the order.
    pub fn map(self, rescale: impl Fn(f64) -> f64) -> Self {
        Self {
            value: rescale(self.value),
            interval: self.interval.map(|(a, b)| (rescale(a), rescale(b))),
        }
    }
}

/// What a calculation gave.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Exact {
    pub value: f64,
    pub fraction: Option<RBig>,
}

impl From<f64> for Exact {
    fn from(value: f64) -> Self {
        // Adding zero turns -0.0, the sum of nothing, into 0.0.
        Self { value: value + 0.0, fraction: None }
    }
}

impl From<RBig> for Exact {
    fn from(fraction: RBig) -> Self {
        Self { value: fraction.to_f64().value(), fraction: Some(fraction) }
    }
}

/// The two together, as JSON gives them. What does not apply is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub simulated: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub exact: Option<f64>,
    pub fraction: Option<String>,
}

impl Estimate {
    /// Sets a simulated figure beside an exact one.
    pub fn new(
        observed: Option<Observed>,
        exact: Option<impl Into<Exact>>,
    ) -> Self {
        let interval = observed.and_then(|observed| observed.interval);
        let exact: Option<Exact> = exact.map(Into::into);
        Self {
            simulated: observed.map(|observed| observed.value),
            low: interval.map(|(low, _)| low),
            high: interval.map(|(_, high)| high),
            exact: exact.as_ref().map(|exact| exact.value),
            fraction: exact.and_then(|e| e.fraction).map(|f| f.to_string()),
        }
    }

    /// The exact value if there is one, else the simulated one, else 0.
    pub fn best(&self) -> f64 {
        self.exact.or(self.simulated).unwrap_or_default()
    }

    /// The simulated value if there is one, else the exact one, else 0.
    pub fn seen(&self) -> f64 {
        self.simulated.or(self.exact).unwrap_or_default()
    }

    /// The greatest of its figures, or 0.
    pub fn greatest(&self) -> f64 {
        let figures = [self.simulated, self.high, self.exact];
        figures.into_iter().flatten().fold(0.0, f64::max)
    }

    /// Its figures times a `factor` that is not negative.
    pub fn scaled(&self, factor: f64) -> Self {
        let [simulated, low, high, exact] =
            [self.simulated, self.low, self.high, self.exact]
                .map(|figure| Some(figure? * factor));
        Self { simulated, low, high, exact, fraction: None }
    }

    /// Whether it has a figure of either kind.
    pub fn is_known(&self) -> bool {
        self.simulated.or(self.exact).is_some()
    }

    /// Half the width of the interval; 0 without one.
    pub fn margin(&self) -> f64 {
        self.interval().map_or(0.0, |(low, high)| (high - low) / 2.0)
    }

    /// Both ends of the interval.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.low.zip(self.high)
    }

    /// Whether the interval holds `value`; `None` without an interval.
    pub fn covers(&self, value: f64) -> Option<bool> {
        self.interval().map(|(low, high)| (low..=high).contains(&value))
    }
}
