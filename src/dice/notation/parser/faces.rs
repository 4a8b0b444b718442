//! Reads a die's list of faces and the tests of a face, and writes those tests
//! for the spellings that refusals offer.

use std::iter::repeat_n;
use std::ops::Range;

use super::DiceParser;
use super::ambiguity::Meaning;
use crate::dice::limits;
use crate::dice::notation::error::past_limit;
use crate::dice::notation::{Die, FaceTest};
use crate::text::Result;
use crate::text::operators::Comparison;
use crate::text::scanner::Scanner;

const EXAMPLE: &str = "d{1..5, 6:3}";
const INCLUDE: Meaning = ("include the number", "2d6ro<=2");
const EXCLUDE: Meaning = ("leave the number out", "2d6ro<=1");
const DIGITS: Meaning = ("read digits from d6s", "10*d6 + d6");
const THREE_DIGITS: Meaning = ("read digits from d6s", "100*d6 + 10*d6 + d6");
const MANY_SIDES: Meaning = ("roll so many sides", "d(66)");

pub(super) fn signed_number(
    scanner: &mut Scanner,
    example: &str,
) -> Result<i64> {
    let sign = if scanner.take("-") { -1 } else { 1 };
    let number = scanner.number()?.map(|number| sign * number);
    number.ok_or_else(|| {
        scanner.error(format!("a number belongs right here, as in {example}"))
    })
}

pub(super) fn read_test(scanner: &mut Scanner) -> Result<Option<FaceTest>> {
    let Some(how) = scanner.take_one(&Comparison::SIGNS) else {
        return Ok(scanner.number()?.map(FaceTest::equal_to));
    };
    if scanner.peek().is_some_and(char::is_alphabetic) {
        return Err(scanner.error(
            "a modifier takes a plain number. To count against a name or a \
             roll, write count(10d10 >= t).",
        ));
    }
    Ok(Some(FaceTest { how, number: signed_number(scanner, "1d10!>=9")? }))
}

impl FaceTest {
    /// The test as it is written after a total: `>= 5`.
    pub(super) fn spaced(self) -> String {
        format!("{} {}", self.sign(), self.number)
    }

    /// The test as it is written after a modifier: `>=5`, or just `5`.
    pub(super) fn tight(self) -> String {
        let is_bare = self.how == Comparison::Equal && self.number >= 0;
        format!("{}{}", if is_bare { "" } else { self.sign() }, self.number)
    }

    fn sign(self) -> &'static str {
        let mut signs = Comparison::SIGNS.iter().rev();
        signs.find(|(_, how)| *how == self.how).map_or("", |&(sign, _)| sign)
    }

    /// The test as Roll20 reads it, where `<` and `>` include their number.
    pub(super) fn inclusive(self) -> Self {
        let how = match self.how {
            Comparison::Below => Comparison::AtMost,
            Comparison::Above => Comparison::AtLeast,
            how => how,
        };
        Self { how, ..self }
    }

    /// The test that passes the same faces, without `<` or `>`.
    pub(super) fn unambiguous(self) -> Self {
        let number = match self.how {
            Comparison::Below => self.number.saturating_sub(1),
            Comparison::Above => self.number.saturating_add(1),
            _ => self.number,
        };
        Self { number, ..self.inclusive() }
    }
}

impl DiceParser<'_> {
    pub fn listed_die(&mut self) -> Result<Die> {
        let offset = self.scanner.place();
        let mut faces = self.weighted_faces()?;
        while self.scanner.spaces().take(",") {
            faces.extend(self.weighted_faces()?);
        }
        self.scanner.close("}")?;
        if faces.is_empty() {
            let cause = "every weight is 0. Give a face at least 1.";
            return self.refuse(offset, cause);
        }
        faces.sort_unstable();
        Ok(Die::Listed(faces))
    }

    /// Reads a face or a range, as in `1..5:2`, and repeats each by its weight.
    fn weighted_faces(&mut self) -> Result<Vec<i64>> {
        let offset = self.scanner.spaces().place();
        let low = signed_number(self.scanner, EXAMPLE)?;
        let high = self.number_after("..")?.unwrap_or(low);
        let weight = self.number_after(":")?.unwrap_or(1);
        if high < low {
            let cause = format!("this range runs down. Write {high}..{low}.");
            return self.refuse(offset, cause);
        }
        let Ok(weight) = usize::try_from(weight) else {
            return self.refuse(offset, "this weight is below 0");
        };
        let sides = (high.abs_diff(low) as usize).saturating_add(1);
        let sides = sides.saturating_mul(weight.max(1));
        self.listed_sides = self.listed_sides.saturating_add(sides);
        if self.listed_sides > limits::SIDES as usize {
            return self.refuse(offset, past_limit(limits::SIDES, "sides"));
        }
        Ok((low..=high).flat_map(|face| repeat_n(face, weight)).collect())
    }

    fn number_after(&mut self, sign: &str) -> Result<Option<i64>> {
        if !self.scanner.spaces().take(sign) {
            return Ok(None);
        }
        signed_number(self.scanner.spaces(), EXAMPLE).map(Some)
    }

    /// Refuses a `test` with `<` or `>`, and offers two spellings for its
    /// `span`: one that includes its number, and one that leaves it out.
    pub fn refuse_strict_sign(
        &self,
        test: FaceTest,
        span: Range<usize>,
        [inclusive, strict]: [String; 2],
    ) -> Result<()> {
        if test.passes(test.number) {
            return Ok(());
        }
        let cause = "Roll20 includes the number after `<` or `>`, and other \
                     tools leave it out.";
        self.ambiguity(span.start, cause)
            .offer(INCLUDE, (span.clone(), inclusive))
            .offer(EXCLUDE, (span, strict))
            .refuse()
    }

    pub fn refuse_digit_dice(&self, start: usize) -> Result<()> {
        let sides = self.scanner.typed_since(start);
        let digits = match sides.as_str() {
            "66" => DIGITS,
            "666" => THREE_DIGITS,
            _ => return Ok(()),
        };
        let cause = format!(
            "`d{sides}` may be a d6 for each digit, or one die with {sides} \
             sides."
        );
        let edit = (start..self.scanner.place(), format!("({sides})"));
        let ambiguity = self.ambiguity(start, &cause);
        ambiguity.example(digits).offer(MANY_SIDES, edit).refuse()
    }
}
