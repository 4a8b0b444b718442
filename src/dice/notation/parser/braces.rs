//! Reads braces, where a range such as `1..13` stands for each of its numbers.
//! Their members are totals, so they are refused where other tools would take
//! the single dice.

use std::ops::{Range, RangeInclusive};

use super::ambiguity::Meaning;
use super::{DiceParser, EMPTY_RANGE};
use crate::dice::notation::error::past_limit;
use crate::dice::notation::{Members, Node, Pool};
use crate::text::Result;

/// The most numbers in all the ranges of a text. Each becomes a node.
const MOST_MEMBERS: u64 = 1000;
const DICE: Meaning = ("take the single dice", "join(2d6, d8)kh2 + 1");
const TOTALS: Meaning = ("take totals", "matches({(3d6), (2d6)})");

/// A member or an argument, and where it was typed.
pub(super) type Item = (Node, Range<usize>);

impl DiceParser<'_> {
    pub fn braces(&mut self, offset: usize) -> Result<Node> {
        let items = self.items_and_ranges()?;
        self.close('}')?;
        let span = offset..self.scanner.place();
        let members = if items.is_empty() {
            let [count, roll] = [0, 0].map(Node::Number);
            Members::Repeated { count, roll }
        } else {
            let nodes = items.iter().map(|(node, _)| node.clone());
            Members::Listed(nodes.collect())
        };
        let node = self.with_modifiers(Node::group(members, offset))?;
        self.add_braces(&items, span)?;
        Ok(node)
    }

    fn items_and_ranges(&mut self) -> Result<Vec<Item>> {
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
            return self.refuse(start, cause);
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

    /// Records braces that have just been read, with any modifiers after
    /// `span`.
    fn add_braces(&mut self, items: &[Item], span: Range<usize>) -> Result<()> {
        let is_modified = self.scanner.place() > span.end;
        let is_unclear =
            |item: &Item| self.has_several(&item.0) && !self.is_bracketed(item);
        match items {
            [item] if self.is_bracketed(item) => {
                self.pools.bracketed.insert(span.start);
            }
            [item] if is_modified => {
                return self.refuse_one_member(item, span);
            }
            _ if !is_modified && items.iter().any(is_unclear) => {
                self.pools.ends_of_unclear.insert(span.start, span.end);
            }
            _ => {}
        }
        Ok(())
    }

    /// Refuses braces whose members are read, if those could be single dice,
    /// as in `matches({3d6, 2d6})`.
    pub fn require_plain_members(&self, pool: &Node) -> Result<()> {
        if let Node::If(fork) = pool {
            self.require_plain_members(&fork.then)?;
            return self.require_plain_members(&fork.otherwise);
        }
        let Node::Group(group) = pool else { return Ok(()) };
        let start = group.offset;
        let Some(&end) = self.pools.ends_of_unclear.get(&start) else {
            return Ok(());
        };
        let join = format!("join({})", self.scanner.typed(start + 1..end - 1));
        let can_join = |part: &Node| part.is_pool() || part.pools().is_empty();
        let is_all_pools = pool.children().into_iter().all(can_join);
        self.ambiguity(start, "these braces could hold dice or totals.")
            .offer(DICE, is_all_pools.then_some((start..end, join)))
            .example(TOTALS)
            .refuse()
    }

    fn is_bracketed(&self, (_, span): &Item) -> bool {
        let text = self.scanner.typed(span.clone());
        text.starts_with('(') && text.ends_with(')')
    }

    /// Refuses `{4d6}kh2`, whose `braces` hold several dice as one member.
    fn refuse_one_member(
        &self,
        (member, span): &Item,
        braces: Range<usize>,
    ) -> Result<()> {
        let dice = member.pools().into_iter().map(Pool::most_kept);
        let has_dice =
            !member.is_pool() && dice.fold(0, usize::saturating_add) > 1;
        if !has_dice && !self.has_several(member) {
            return Ok(());
        }
        let text = self.scanner.typed(span.clone());
        let dice = match member {
            Node::Dice(pool) if pool.plain().is_some() => Some(text.clone()),
            _ => member.is_pool().then(|| format!("join({text})")),
        };
        let cause = "these braces hold one total, but Roll20 takes their dice.";
        self.ambiguity(braces.start, cause)
            .offer(DICE, dice.map(|dice| (braces, dice)))
            .offer(TOTALS, (span.clone(), format!("({text})")))
            .refuse()
    }
}
