//! Refuses a question about the casino table whose numbers make no sense.

use std::ops::RangeInclusive;

use super::{GoalError, House, SessionError, limits};
use crate::text::commas;

/// Why a question about the casino table has no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// A field of the question is outside its range.
    #[error("`{field}` must be {allowed}.")]
    OutOfRange {
        /// The name of the field.
        field: &'static str,
        /// Its range in words, such as "from 1 to 1,000".
        allowed: String,
    },
    /// A strategy cannot be played.
    #[error(transparent)]
    Session(#[from] SessionError),
    /// No plan can be found for a target.
    #[error(transparent)]
    Goal(#[from] GoalError),
}

pub(super) const MONEY: RangeInclusive<i64> = 1..=limits::BANKROLL;

pub(super) fn require(
    holds: bool,
    field: &'static str,
    allowed: &str,
) -> Result<(), TableError> {
    let error = || TableError::OutOfRange { field, allowed: allowed.into() };
    holds.then_some(()).ok_or_else(error)
}

/// Refuses a `value` outside the `range`. An absent value passes.
pub(super) fn within(
    field: &'static str,
    value: Option<i64>,
    range: RangeInclusive<i64>,
) -> Result<(), TableError> {
    let (least, most) = (commas(range.start()), commas(range.end()));
    let holds = value.is_none_or(|value| range.contains(&value));
    require(holds, field, &format!("from {least} to {most}"))
}

/// Refuses rules under which a payout could be negative or overflow.
pub(super) fn house(house: &House) -> Result<(), TableError> {
    within("odds", house.odds, 0..=limits::ODDS)?;
    within("field_12", Some(house.field_12), 1..=limits::PAYOUT.into())?;
    within("min", Some(house.min), MONEY)?;
    within("max", house.max, house.min..=limits::BANKROLL)?;
    require(house.rolls_per_hour > 0, "rolls_per_hour", "at least 1")
}
