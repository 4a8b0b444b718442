//! Makes sure that an `until` ends, and soon enough.

use super::cost::{past_limit, require};
use super::totals::{NEGLIGIBLE, TotalSet};
use crate::dice::limits;
use crate::dice::notation::exact::solver::chance_to_hold;
use crate::dice::notation::exact::weight::OddsBudget;
use crate::dice::notation::tree::Node;
use crate::dice::notation::values::Values;

pub(super) const LIKELIER: &str = "Wait for something likelier.";
const TOO_LARGE: &str = "this `until` is too large to be sure that it ends. \
    Wait for a roll of fewer dice.";
const NEVER_ENDS: &str =
    "this `until` would never end: no roll meets it. Check its numbers.";
const NO_DICE: &str = "this `until` would never end: no try differs from the \
    last, as a name keeps its value. Put the dice inside, as in until(d6 = 6).";

/// The chance, above 0, that a try succeeds. Its `roll` can make these
/// `totals`.
pub(super) fn chance(
    roll: &Node,
    totals: &TotalSet,
    budget: &mut OddsBudget,
) -> Result<f64, String> {
    if !totals.can_be_zero() {
        return Ok(1.0);
    }
    require(
        totals.can_hold(),
        if roll.has_dice() { NEVER_ENDS } else { NO_DICE },
    )?;
    let chance = chance_to_hold(roll, budget).or(Err(TOO_LARGE))?;
    require(chance > 0.0, NEVER_ENDS).map(|()| chance)
}

/// The numbers of tries that it may take, where each has this `chance`.
pub(super) fn tries(chance: f64) -> Result<TotalSet, String> {
    let tries = libm::log(NEGLIGIBLE) / libm::log1p(-chance);
    let most = (tries.ceil() as i64).max(1);
    if most as u64 > limits::TOTALS {
        let cause = past_limit(limits::TOTALS, "distinct totals");
        return Err(format!("{cause}. {LIKELIER}"));
    }
    Ok(TotalSet::open_ended(Values::among(1..=most), chance < 1.0))
}
