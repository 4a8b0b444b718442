//! Estimates as text, with as many digits as their intervals warrant.

use crate::plot::Unit;
use crate::sim::Estimate;
use crate::text::{
    decimal, decimals_for, money, percent, percent_range, rounded_outward,
    significant,
};

/// The characters of the longest fraction in the text. JSON has them all.
const FRACTION: usize = 23;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FigureUnit {
    Percent,
    Dollars,
    Plain,
}

/// One estimate of a report.
#[derive(Clone)]
pub(crate) struct Figure {
    /// The name in JSON and CSV, if any.
    pub key: Option<&'static str>,
    /// What is measured, such as "wins". Each has a panel in a sweep's plot.
    pub label: String,
    /// Whose figure it is in a sweep: an expression, a strategy or a player.
    /// It is empty for a figure of the whole run.
    pub subject: String,
    pub unit: FigureUnit,
    pub estimate: Estimate,
}

impl Figure {
    /// A figure of the whole run, with no key.
    pub fn new(label: &str, unit: FigureUnit, estimate: &Estimate) -> Self {
        Self {
            key: None,
            label: label.into(),
            subject: String::new(),
            unit,
            estimate: estimate.clone(),
        }
    }

    pub fn key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn of(self, subject: &str) -> Self {
        Self { subject: subject.into(), ..self }
    }
}

impl FigureUnit {
    pub fn show(self, figure: f64, decimals: usize) -> String {
        match self {
            Self::Percent => percent(figure, decimals),
            Self::Dollars => money(figure, decimals),
            Self::Plain => decimal(figure, decimals),
        }
    }

    pub fn range(self, range: (f64, f64), decimals: usize) -> String {
        if self == Self::Percent {
            return percent_range(range, decimals);
        }
        let (low, high) = rounded_outward(range, decimals);
        format!("{} to {}", self.show(low, decimals), self.show(high, decimals))
    }

    /// The decimals that show two digits of an interval's half-width. Without
    /// an interval, one for a percentage and otherwise two.
    pub fn decimals(self, estimate: &Estimate) -> usize {
        /// Dollars with a wider margin than this need no cents.
        const ROUGH_DOLLARS: f64 = 100.0;
        match (self, estimate.half_width()) {
            (Self::Percent, None) => 1,
            (_, None) => 2,
            (Self::Percent, Some(margin)) => decimals_for(100.0 * margin, 1),
            (Self::Dollars, Some(margin)) if margin > ROUGH_DOLLARS => 0,
            (_, Some(margin)) => decimals_for(margin, 2),
        }
    }

    /// The decimals that suit the widest margin in a column of `estimates`.
    pub fn shared_decimals<'a>(
        self,
        estimates: impl IntoIterator<Item = &'a Estimate>,
    ) -> usize {
        // The widest interval asks for the fewest decimals, but an estimate
        // with no interval has no say.
        let width = |e: &Estimate| e.half_width().unwrap_or(f64::MIN);
        let all = estimates.into_iter();
        let widest = all.max_by(|a, b| width(a).total_cmp(&width(b)));
        widest.map_or(0, |widest| self.decimals(widest))
    }

    pub fn on_axis(self) -> Unit {
        match self {
            Self::Percent => Unit::Percent,
            Self::Dollars => Unit::Dollars,
            Self::Plain => Unit::Decimal,
        }
    }

    /// An estimate for a sentence, with each source named:
    /// `5.78% in this run (95% interval 5.44% to 6.14%), and exactly 5.850%`.
    pub fn in_words(self, estimate: &Estimate) -> String {
        let [seen, interval, exact] =
            self.cells(estimate, self.decimals(estimate));
        let mut parts = Vec::new();
        if !interval.is_empty() {
            parts.push(format!("{seen} in this run (95% interval {interval})"));
        } else if !seen.is_empty() {
            parts.push(format!("{seen} in this run"));
        }
        parts.extend((!exact.is_empty()).then(|| format!("exactly {exact}")));
        parts.join(", and ")
    }

    /// The simulated figure, its interval and the exact figure, which has
    /// more decimals. What is missing is empty.
    pub fn cells(self, estimate: &Estimate, decimals: usize) -> [String; 3] {
        /// The least decimals of an exact figure, beside an interval and alone.
        const BESIDE: usize = 3;
        const ALONE: usize = 4;
        let show = |figure| self.show(figure, decimals);
        let alone = estimate.interval().is_none() && self != Self::Percent;
        let finer = (decimals + 1).max(if alone { ALONE } else { BESIDE });
        let exact = |exact: f64| match self {
            Self::Dollars if decimals == 0 => {
                money(exact, if exact.fract() == 0.0 { 0 } else { 2 })
            }
            Self::Plain => significant(exact, finer),
            _ => self.show(exact, finer),
        };
        [
            estimate.simulated.map(show),
            estimate.interval().map(|range| self.range(range, decimals)),
            estimate.exact.map(exact),
        ]
        .map(Option::unwrap_or_default)
    }
}

/// An estimate's fraction, if it is short and no whole number.
pub(crate) fn fraction(estimate: &Estimate) -> String {
    let is_short = |text: &String| text.len() <= FRACTION && text.contains('/');
    estimate.fraction.clone().filter(is_short).unwrap_or_default()
}
