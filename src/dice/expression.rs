//! Dice notation as the library offers it: parse, roll, and exact odds.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;

use super::notation::exact::{ExactOdds, TooLarge};
use super::notation::roller::Roller;
use super::notation::{Expression, Reading};
use super::source::{DiceError, DiceSource, checked_face};
use crate::text::Diagnostic;
use crate::text::operators::Comparison;

impl Expression {
    /// Reads dice notation.
    ///
    /// # Errors
    ///
    /// If the text is not notation, or if rolling it could never end, divide
    /// by zero, overflow or pass a limit on size.
    pub fn parse(text: &str) -> Result<Self, ParseExpressionError> {
        Self::parse_as(text, Reading::default()).map_err(ParseExpressionError)
    }

    /// Rolls once and gives the total. A comparison gives 1 or 0.
    ///
    /// A program is run until a round is kept, and makes its choices as the
    /// play with the highest mean does.
    ///
    /// Dice are rolled one at a time, from left to right. For `dF` and
    /// `d{..}`, the source picks a side, counted from 1 at the lowest face.
    ///
    /// # Errors
    ///
    /// If the source fails, or gives a side that the die does not have. With
    /// a program, also if a round cannot be finished: [`DiceError::Program`].
    pub fn roll(&self, dice: &mut impl DiceSource) -> Result<i64, DiceError> {
        thread_local! {
            /// Kept from roll to roll, so that its memory is not sought anew.
            static SPARE: Cell<Option<Box<Roller>>> = const { Cell::new(None) };
        }
        let mut roller =
            SPARE.take().unwrap_or_else(|| Roller::totals_only().into());
        let total = roller.roll(self, &mut CheckedDice(dice));
        SPARE.set(Some(roller));
        total
    }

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

impl FromStr for Expression {
    type Err = ParseExpressionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.text)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Expression").field(&self.text).finish()
    }
}

/// A caller's source, with every face checked, as the roller trusts its dice.
struct CheckedDice<Dice>(Dice);

impl<Dice: DiceSource> DiceSource for CheckedDice<Dice> {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        checked_face(self.0.roll(sides)?, sides)
    }
}

/// The chance of each total of an [`Expression`].
///
/// ```
/// use dicesim::dice::Expression;
///
/// let two_dice = Expression::parse("2d6")?.distribution()?;
/// assert_eq!(two_dice.probability(7), 1.0 / 6.0);
/// assert_eq!(two_dice.at_least(11), 1.0 / 12.0);
/// assert_eq!(two_dice.mean(), 7.0);
/// assert_eq!(two_dice.iter().next(), Some((2, 1.0 / 36.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Chances are right to nine digits. Only where a tail without end is too long
/// to follow may one below 1e-7 have fewer.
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

    fn chance(&self, how: Comparison, total: i64) -> f64 {
        let exact = self.0.exact(how, total).map(|exact| exact.value);
        exact.unwrap_or_else(|| self.0.chance(how, total))
    }

    /// The mean total.
    pub fn mean(&self) -> f64 {
        self.0.mean().value
    }

    /// Each total with its chance, lowest total first.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> {
        let chances = self.0.chances().iter();
        chances.map(|&(total, _)| (total, self.probability(total)))
    }
}

impl fmt::Debug for Distribution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

/// Why text is not an [`Expression`]. Its message points at the mistake.
///
/// ```
/// let error = dicesim::dice::Expression::parse("2d0").unwrap_err();
/// assert!(error.to_string().starts_with("this die has no sides"));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub struct ParseExpressionError(Diagnostic);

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

#[cfg(test)]
mod tests {
    use super::*;

    /// A faulty source, which always gives side 0.
    struct Zeros;

    impl DiceSource for Zeros {
        fn roll(&mut self, _sides: u32) -> Result<u32, DiceError> {
            Ok(0)
        }
    }

    #[test]
    fn a_side_that_the_die_lacks_is_an_error() {
        let total = Expression::parse("4dF").unwrap().roll(&mut Zeros);
        assert_eq!(total, Err(DiceError::NoSuchFace { face: 0, sides: 3 }));
    }
}
