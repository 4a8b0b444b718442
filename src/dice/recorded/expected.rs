//! What a file of rolls should hold, and why a number does not belong.

use super::cells;
use crate::dice::notation::Values;
use crate::dice::pair;
use crate::text::words::{commas, counted};

/// What the file should hold.
#[derive(Clone)]
pub(crate) struct Expected {
    /// The number of dice and their sides, if faces will do.
    pub dice: Option<(usize, u32)>,
    /// The possible totals, if they are known.
    pub totals: Option<Values>,
}

impl Expected {
    /// Two six-sided dice.
    pub fn pair() -> Self {
        let totals = Values::of(pair::TOTALS.map(i64::from));
        Self { dice: Some((2, pair::SIDES.into())), totals: Some(totals) }
    }

    /// The number of faces in a roll; 0 where only totals will do.
    pub(super) fn count(&self) -> usize {
        self.dice.map_or(0, |(count, _)| count)
    }

    /// Whether one of the dice can show `number`.
    pub(super) fn is_face(&self, number: i64) -> bool {
        self.dice.is_some_and(|(_, sides)| (1..=sides.into()).contains(&number))
    }

    /// Whether a cell holds such a face.
    pub(super) fn is_face_cell(&self, cell: &str) -> bool {
        cells::number(cell).is_ok_and(|number| self.is_face(number))
    }

    /// Whether the dice may total `number`.
    pub(super) fn can_total(&self, number: i64) -> bool {
        self.totals.as_ref().is_none_or(|totals| totals.contains(number))
    }

    /// Refuses a face, or else a total, that cannot be rolled.
    pub(super) fn check(
        &self,
        number: i64,
        is_face: bool,
    ) -> Result<(), String> {
        if is_face {
            if let Some((_, sides)) = self.dice
                && !self.is_face(number)
            {
                return Err(format!(
                    "a {sides}-sided die cannot show {number}."
                ));
            }
        } else if let Some(totals) = &self.totals
            && !totals.contains(number)
        {
            return Err(format!(
                "these dice cannot total {number}. The file reads as totals, \
                 which run from {} to {}.",
                commas(totals.low()),
                commas(totals.high())
            ));
        }
        Ok(())
    }

    /// Why so many numbers a roll are too many or too few.
    pub(super) fn mismatch(&self, found: usize) -> String {
        let wanted = match self.count() {
            0 => "this expression takes one total".to_owned(),
            1 => "one die takes one".to_owned(),
            count => format!("it needs {count} faces or one total"),
        };
        let found = counted(found as u64, "number");
        format!("a roll here has {found}, but {wanted}.")
    }
}
