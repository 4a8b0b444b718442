//! A simulated figure beside its 95% interval and its exact value.

use std::fmt;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use serde::Serialize;

use crate::text::rounded_outward;

/// The fraction in lowest terms. `denominator` must not be 0.
pub(crate) fn fraction(
    numerator: impl Into<IBig>,
    denominator: impl Into<UBig>,
) -> RBig {
    RBig::from_parts(numerator.into(), denominator.into())
}

/// A figure as a run measured it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Observed {
    pub value: f64,
    /// The 95% interval, where the run is long enough for a reliable one.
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

/// A calculated figure, with its fraction if that is known.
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

/// A simulated figure with its 95% interval, beside its exact value.
///
/// What was not simulated or could not be computed is `None`. It displays
/// with four decimals, unless the format asks for another precision.
///
/// ```
/// let mut chance = dicesim::Estimate::default();
/// chance.simulated = Some(0.49);
/// chance.low = Some(0.48);
/// chance.high = Some(0.5);
/// chance.exact = Some(244.0 / 495.0);
///
/// assert_eq!(chance.interval(), Some((0.48, 0.5)));
/// assert_eq!(chance.covers(244.0 / 495.0), Some(true));
/// assert_eq!(
///     format!("{chance:.3}"),
///     "0.490 (95% interval 0.480 to 0.500), exact 0.493"
/// );
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The value that the simulation gave.
    pub simulated: Option<f64>,
    /// The low end of the 95% interval, if the run was long enough for one.
    pub low: Option<f64>,
    /// The high end of that interval.
    pub high: Option<f64>,
    /// The value by calculation.
    pub exact: Option<f64>,
    /// The exact value in lowest terms, such as `244/495`.
    pub fraction: Option<String>,
}

impl Estimate {
    pub(crate) fn new(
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

    /// The exact value if there is one, else the simulated one.
    pub fn exact_or_simulated(&self) -> Option<f64> {
        self.exact.or(self.simulated)
    }

    /// The simulated value if there is one, else the exact one.
    pub fn simulated_or_exact(&self) -> Option<f64> {
        self.simulated.or(self.exact)
    }

    /// Half the width of the 95% interval, if there is one.
    pub fn half_width(&self) -> Option<f64> {
        self.interval().map(|(low, high)| (high - low) / 2.0)
    }

    /// Every figure times `factor`, which must not be negative.
    pub(crate) fn scaled(&self, factor: f64) -> Self {
        let [simulated, low, high, exact] =
            [self.simulated, self.low, self.high, self.exact]
                .map(|figure| Some(figure? * factor));
        Self { simulated, low, high, exact, fraction: None }
    }

    pub(crate) fn is_known(&self) -> bool {
        self.simulated.or(self.exact).is_some()
    }

    /// Both ends of the 95% interval, if there is one.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.low.zip(self.high)
    }

    /// Whether the interval holds `value`; `None` without an interval.
    pub fn covers(&self, value: f64) -> Option<bool> {
        self.interval().map(|(low, high)| (low..=high).contains(&value))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let decimals = out.precision().unwrap_or(4);
        let show = |figure: f64| format!("{figure:.decimals$}");
        let mut parts = Vec::new();
        if let Some(simulated) = self.simulated {
            let mut text = show(simulated);
            if let Some(interval) = self.interval() {
                let (low, high) = rounded_outward(interval, decimals);
                text +=
                    &format!(" (95% interval {} to {})", show(low), show(high));
            }
            parts.push(text);
        }
        if let Some(exact) = self.exact {
            parts.push(format!("exact {}", show(exact)));
        }
        if parts.is_empty() {
            return out.write_str("unknown");
        }
        out.write_str(&parts.join(", "))
    }
}
