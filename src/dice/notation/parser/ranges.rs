//! Reads the members of braces, where a range such as `1..13` stands for each
//! of its numbers.

use std::ops::RangeInclusive;

use super::pools::Item;
use super::{DiceParser, EMPTY_RANGE};
use crate::dice::notation::error::past_limit;
use crate::dice::notation::tree::Node;
use crate::text::Result;

/// The most numbers in all the ranges of a text. Each becomes a node.
const MOST_MEMBERS: u64 = 1000;

impl DiceParser<'_> {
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
        } else {
            let may_be_empty = self.scope.uses_parameter_since(start);
            self.require(may_be_empty, start, EMPTY_RANGE)?;
        }
        let cause = past_limit(MOST_MEMBERS, "numbers in ranges");
        self.require(self.range_members <= MOST_MEMBERS, start, &cause)?;
        Ok(low..=high)
    }
}
