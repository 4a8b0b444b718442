//! Reads the members of braces, where a range such as `1..13` stands for each
//! of its numbers.

use std::ops::RangeInclusive;

use super::DiceParser;
use super::pools::Item;
use crate::dice::notation::tree::Node;
use crate::text::Result;
use crate::text::words::commas;

/// The most numbers in all the ranges of a text. Each becomes a node.
const MOST_MEMBERS: u64 = 1000;

impl DiceParser<'_> {
    /// Expressions and ranges between commas.
    pub(super) fn items_and_ranges(&mut self) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        if self.scanner.spaces().sees("}") {
            return Ok(items);
        }
        loop {
            let (first, span) = self.item()?;
            if self.scanner.spaces().take("..") {
                let numbers = self.range_from(&first, span.start)?;
                items.extend(numbers.map(|n| (Node::Number(n), span.clone())));
            } else {
                items.push((first, span));
            }
            if !self.scanner.spaces().take(",") {
                return Ok(items);
            }
        }
    }

    /// Reads the upper end of a range whose lower end was typed at `start`.
    fn range_from(
        &mut self,
        low: &Node,
        start: usize,
    ) -> Result<RangeInclusive<i64>> {
        let (high, _) = self.item()?;
        let Some((low, high)) = low.constant().zip(high.constant()) else {
            let cause = "a range in braces takes plain numbers, as in {1..13}";
            return Err(self.scanner.error_at(start, cause));
        };
        if low <= high {
            let members = high.abs_diff(low).saturating_add(1);
            self.range_members = self.range_members.saturating_add(members);
        } else if !self.scope.uses_given_since(start) {
            let cause = "this range is empty. Put the lower end first.";
            return Err(self.scanner.error_at(start, cause));
        }
        if self.range_members > MOST_MEMBERS {
            let limit = commas(MOST_MEMBERS);
            let cause =
                format!("this is past the limit of {limit} numbers in ranges");
            return Err(self.scanner.error_at(start, cause));
        }
        Ok(low..=high)
    }
}
