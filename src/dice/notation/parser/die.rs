//! Reads what follows the `d`: the sides of a die, or a list of its faces.

use std::iter::repeat_n;

use super::Parser;
use super::modifiers::signed_number;
use crate::dice::limits;
use crate::dice::notation::tree::Die;
use crate::text::words::commas;
use crate::text::{Diagnostic, Result};

const PERCENTILE_SIDES: u32 = 100;
const EXAMPLE: &str = "d{1..5, 6:3}";

impl Parser<'_> {
    /// The die after a `d`.
    pub(super) fn die(&mut self) -> Result<Die> {
        let place = self.scanner.place();
        if self.scanner.take("%") {
            return Ok(Die::Numbered(PERCENTILE_SIDES));
        } else if self.scanner.take("f") {
            return Ok(Die::Listed(vec![-1, 0, 1]));
        } else if self.scanner.take("{") {
            return self.listed_die();
        }
        let sides = if self.scanner.take("(") {
            self.bracketed()?.number()
        } else {
            self.scanner.number()?
        };
        let cause = match sides {
            Some(sides @ 1..=limits::SIDES) => {
                return Ok(Die::Numbered(sides as u32));
            }
            Some(..1) => "this die has no sides. Give it at least 1.",
            Some(_) => return Err(self.too_many_sides(place)),
            None => "the sides belong here, as in d6, d%, dF or d{1,2,2}",
        };
        Err(self.scanner.error_at(place, cause))
    }

    /// The faces in braces.
    fn listed_die(&mut self) -> Result<Die> {
        let place = self.scanner.place();
        let mut faces = Vec::new();
        self.add_faces(&mut faces)?;
        while self.scanner.spaces().take(",") {
            self.add_faces(&mut faces)?;
        }
        self.scanner.close("}")?;
        if faces.is_empty() {
            let cause = "every weight is 0. Give a face at least 1.";
            return Err(self.scanner.error_at(place, cause));
        }
        faces.sort_unstable();
        Ok(Die::Listed(faces))
    }

    /// Adds a face or a range of them, as many times as its weight.
    fn add_faces(&mut self, faces: &mut Vec<i64>) -> Result<()> {
        let place = self.scanner.spaces().place();
        let low = signed_number(self.scanner, EXAMPLE)?;
        let high = self.number_after("..")?.unwrap_or(low);
        let weight = self.number_after(":")?.unwrap_or(1);
        if high < low {
            let cause = format!("this range runs down. Write {high}..{low}.");
            return Err(self.scanner.error_at(place, cause));
        }
        let Ok(weight) = usize::try_from(weight) else {
            return Err(self.scanner.error_at(place, "this weight is below 0"));
        };
        let sides = (high.abs_diff(low) as usize).saturating_add(1);
        self.listed_sides = (sides.saturating_mul(weight.max(1)))
            .saturating_add(self.listed_sides);
        if self.listed_sides > limits::SIDES as usize {
            return Err(self.too_many_sides(place));
        }
        faces.extend((low..=high).flat_map(|face| repeat_n(face, weight)));
        Ok(())
    }

    /// The number after `sign`, if that comes next.
    fn number_after(&mut self, sign: &str) -> Result<Option<i64>> {
        if !self.scanner.spaces().take(sign) {
            return Ok(None);
        }
        signed_number(self.scanner.spaces(), EXAMPLE).map(Some)
    }

    /// The error for sides past the limit.
    fn too_many_sides(&self, place: usize) -> Diagnostic {
        let limit = commas(limits::SIDES);
        self.scanner
            .error_at(place, format!("this is past the limit of {limit} sides"))
    }
}
