//! The exact odds of an expression, as the library offers them.

use std::fmt;

use super::Expression;
use super::notation::exact::{ExactOdds, TooLarge};
use crate::text::operators::Comparison;

impl Expression {
    /// Computes the chance of every total, without rolling.
    ///
    /// # Errors
    ///
    /// If that would take more than a few seconds, or too much memory. The
    /// expression can still be rolled.
    pub fn distribution(&self) -> Result<Distribution, DistributionError> {
        ExactOdds::of(self).map(Distribution).map_err(DistributionError)
    }
}

/// The chance of each total of an [`Expression`]. Cloning is cheap.
///
/// ```
/// use dicesim::dice::Expression;
///
/// let two_dice = Expression::parse("2d6")?.distribution()?;
/// assert_eq!(two_dice.probability(7), 1.0 / 6.0);
/// assert_eq!(two_dice.at_least(11), 1.0 / 12.0);
/// assert_eq!(two_dice.at_most(4), 1.0 / 6.0);
/// assert_eq!(two_dice.mean(), 7.0);
/// assert_eq!(two_dice.iter().next(), Some((2, 1.0 / 36.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Chances are right to nine digits. Only where a tail without end is too long
/// to follow may one below 1e-7 have fewer.
#[derive(Clone)]
pub struct Distribution(ExactOdds);

impl Distribution {
    /// The chance of exactly `total`, from 0 to 1.
    pub fn probability(&self, total: i64) -> f64 {
        self.chance(Comparison::Equal, total)
    }

    /// The chance of `total` or more, from 0 to 1.
    pub fn at_least(&self, total: i64) -> f64 {
        self.chance(Comparison::AtLeast, total)
    }

    /// The chance of `total` or less, from 0 to 1.
    pub fn at_most(&self, total: i64) -> f64 {
        self.chance(Comparison::AtMost, total)
    }

    /// The mean total.
    pub fn mean(&self) -> f64 {
        self.0.mean().value
    }

    /// The variance of the total. It is `None` where totals too rare to follow
    /// could change it, or make it infinite.
    ///
    /// ```
    /// use dicesim::dice::Expression;
    ///
    /// let two_dice = Expression::parse("2d6")?.distribution()?;
    /// assert_eq!(two_dice.variance(), Some(35.0 / 6.0));
    ///
    /// let doubling = "let x = 1; while d3 = 1 do set x = x * 2; end; x";
    /// let doubling = Expression::parse(doubling)?.distribution()?;
    /// assert_eq!(doubling.variance(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variance(&self) -> Option<f64> {
        self.0.variance()
    }

    /// The chance of exactly `total` as a fraction in lowest terms.
    ///
    /// A distribution has no fractions if its dice explode, if they would pass
    /// about 100 digits, or if it comes from a large program.
    ///
    /// ```
    /// use dicesim::dice::Expression;
    ///
    /// let two_dice = Expression::parse("2d6")?.distribution()?;
    /// assert_eq!(two_dice.fraction(7).unwrap(), "1/6");
    /// assert_eq!(two_dice.fraction_at_least(11).unwrap(), "1/12");
    /// assert_eq!(two_dice.fraction_at_most(5).unwrap(), "5/18");
    /// assert_eq!(two_dice.mean_fraction().unwrap(), "7");
    /// assert_eq!(Expression::parse("d6!")?.distribution()?.fraction(1), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fraction(&self, total: i64) -> Option<String> {
        Some(self.0.fraction(Comparison::Equal, total)?.to_string())
    }

    /// The chance of `total` or more, as a [fraction](Self::fraction).
    pub fn fraction_at_least(&self, total: i64) -> Option<String> {
        Some(self.0.fraction(Comparison::AtLeast, total)?.to_string())
    }

    /// The chance of `total` or less, as a [fraction](Self::fraction).
    pub fn fraction_at_most(&self, total: i64) -> Option<String> {
        Some(self.0.fraction(Comparison::AtMost, total)?.to_string())
    }

    /// The mean total, as a [fraction](Self::fraction).
    pub fn mean_fraction(&self) -> Option<String> {
        Some(self.0.mean().fraction?.to_string())
    }

    /// Each total with its chance, lowest total first.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> {
        let chances = self.0.chances().iter();
        chances.map(|&(total, _)| (total, self.probability(total)))
    }

    fn chance(&self, how: Comparison, total: i64) -> f64 {
        let exact = self.0.exact(how, total).map(|exact| exact.value);
        exact.unwrap_or_else(|| self.0.chance(how, total))
    }
}

impl fmt::Debug for Distribution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

/// Why an [`Expression`] is too large for its [`Distribution`] to be computed.
///
/// ```
/// let huge = dicesim::dice::Expression::parse("10000d100")?;
/// assert!(huge.distribution().is_err());
/// # Ok::<(), dicesim::dice::ParseExpressionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("there is no exact distribution: {0}")]
pub struct DistributionError(TooLarge);
