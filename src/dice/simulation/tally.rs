//! Sets a list of counts against the totals that an expression can make.

use super::Counts;
use crate::dice::limits::TALLY_ROLLS;
use crate::text::words::{commas, counted};
use crate::text::{Diagnostic, Result};

/// Gives each of the `totals` of some `dice` its count in the `tally`. There
/// are no totals if they cannot be listed.
pub(super) fn counts(
    dice: &str,
    totals: &[i64],
    tally: &[u64],
) -> Result<Counts> {
    let (Some(low), Some(high)) = (totals.first(), totals.last()) else {
        return Err(Diagnostic::new(format!(
            "the totals of {dice} cannot all be listed. Write the tally in a \
             file, under the header total,count."
        )));
    };
    if tally.len() != totals.len() {
        return Err(Diagnostic::new(format!(
            "{dice} needs {}, one for each total from {low} to {high}, not \
             {}. Write 0 for one that never came up.",
            counted(totals.len() as u64, "count"),
            tally.len()
        )));
    }
    let rolls = tally.iter().copied().fold(0, u64::saturating_add);
    if !(1..=TALLY_ROLLS).contains(&rolls) {
        let limit = commas(TALLY_ROLLS);
        let cause = format!("a tally must have from 1 to {limit} rolls.");
        return Err(Diagnostic::new(cause));
    }
    let mut counts = Counts::new(1);
    for (&total, &times) in totals.iter().zip(tally) {
        counts.add(&[total], times);
    }
    Ok(counts)
}
