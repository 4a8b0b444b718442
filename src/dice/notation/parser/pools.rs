//! Refuses a pool that could mean either its single dice or its total.
//!
//! The members of braces are totals, where other tools take the dice. Roll20
//! takes a comparison with no space before it for a test of each die that
//! includes its number, and an explosion takes such a comparison for its own.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ambiguity::{Ambiguity, Edit, Meaning};
use super::faces::{read_test, refuse_strict_sign};
use super::names::starts_as_dice;
use crate::dice::notation::modifiers::FaceTest;
use crate::dice::notation::tree::{Members, Node, Pool, RollGroup};
use crate::text::Result;
use crate::text::operators::{Comparison, Operator};
use crate::text::scanner::Scanner;

const DICE: Meaning =
    Meaning::new("take the single dice", "join(2d6, d8)kh2 + 1");
const TOTALS: Meaning = Meaning::new("take totals", "matches({(3d6), (2d6)})");
const ON_HIGHEST: Meaning =
    Meaning::new("explode on the highest face", "count(4d6! >= 5)");
const ON_ALL: Meaning =
    Meaning::new("explode on all that pass", "count(4d6!>=5 >= 5)");
const COUNT_OR_TOTAL: &str = "with no space before the comparison, Roll20 \
    counts those that pass, and other tools test the total.";

/// A part of a list, and its span.
pub(super) type Item = (Node, Range<usize>);

/// A test with a sign, and its span.
pub(super) struct TypedTest {
    pub test: FaceTest,
    pub span: Range<usize>,
}

impl TypedTest {
    /// The comparison with a number that comes next, if Roll20 could have it,
    /// and the text after that.
    pub fn ahead(scanner: &Scanner) -> Option<(Self, String)> {
        let is_signed = matches!(scanner.peek()?, '<' | '>' | '=');
        if !is_signed || scanner.sees("==") {
            return None;
        }
        let mut after = scanner.clone();
        let test = read_test(&mut after).ok()??;
        let span = scanner.place()..after.place();
        let rest = after.rest();
        let is_dice = starts_as_dice(&rest)
            || ["d%", "d{", "d("].iter().any(|dice| rest.starts_with(dice));
        (!is_dice).then_some((Self { test, span }, rest))
    }

    /// The edit that counts, as Roll20 does.
    pub fn as_count(&self) -> Edit {
        (self.span.clone(), format!("cs{}", self.test.inclusive().tight()))
    }

    /// The edit that tests the total.
    fn as_total(&self) -> Edit {
        (self.span.clone(), format!(" {}", self.test.spaced()))
    }

    /// Refuses it as either a `count` or a test of the total.
    fn refuse_on_several(
        &self,
        scanner: &Scanner,
        count: Option<Edit>,
    ) -> Result<()> {
        Ambiguity::new(scanner, self.span.start, COUNT_OR_TOTAL)
            .offer(Meaning::COUNT, count)
            .offer(Meaning::TOTAL, self.as_total())
            .refuse()
    }

    /// Refuses it as a test of one value, where only `<` and `>` differ.
    fn refuse_on_one(&self, scanner: &Scanner) -> Result<()> {
        let spellings = [self.test.inclusive(), self.test]
            .map(|test| format!(" {}", test.spaced()));
        refuse_strict_sign(scanner, self.test, self.span.clone(), spellings)
    }

    /// Refuses it as the test of an explosion if it lies above every face, as
    /// in `4d6!!>=7`.
    pub fn refuse_beyond_faces(
        &self,
        scanner: &Scanner,
        pool: &Pool,
    ) -> Result<()> {
        if self.test.inclusive().how != Comparison::AtLeast
            || self.test.number <= pool.die.face(pool.die.sides())
        {
            return Ok(());
        }
        let cause = "this says which faces explode, and none is so high.";
        let mut ambiguity = Ambiguity::new(scanner, self.span.start, cause);
        if pool.compounds() && pool.most_kept() > 1 {
            ambiguity = ambiguity.offer(Meaning::COUNT, self.as_count());
        }
        ambiguity.offer(Meaning::TOTAL, self.as_total()).refuse()
    }

    /// Refuses the `<=3` of `d6rr2<=3`, whose 2 Foundry takes for a limit.
    pub fn refuse_after_limit(scanner: &Scanner, pool: &Pool) -> Result<()> {
        let Some((typed, _)) = Self::ahead(scanner) else { return Ok(()) };
        if pool.most_kept() != 1 || !pool.spans(typed.test.number) {
            return Ok(());
        }
        let cause = "Foundry takes the number before this for a limit on \
                     throws, which dicesim does not have.";
        Ambiguity::new(scanner, typed.span.start, cause)
            .offer(Meaning::TOTAL, typed.as_total())
            .refuse()
    }
}

/// What the tree does not say about how the pools so far were typed. Dice and
/// braces are listed by the offsets at which they begin.
#[derive(Default)]
pub(super) struct TypedPools {
    /// The offset of each explosion's test that was typed with a sign.
    pub explosion_tests: FxHashMap<usize, usize>,
    /// The slots of the names whose pools may have several members.
    pub several: FxHashSet<usize>,
    /// The braces that hold just one total in round brackets.
    bracketed: FxHashSet<usize>,
    /// The ends of the braces in which several dice stand as one member.
    ends_of_unclear: FxHashMap<usize, usize>,
}

impl TypedPools {
    /// Takes in braces that have just been read, with any modifiers after
    /// their `span`.
    pub fn add_braces(
        &mut self,
        scanner: &Scanner,
        items: &[Item],
        span: Range<usize>,
    ) -> Result<()> {
        let is_modified = scanner.place() > span.end;
        let is_unclear = |item: &Item| {
            self.has_several(&item.0) && !is_bracketed(scanner, item)
        };
        match items {
            [item] if is_bracketed(scanner, item) => {
                self.bracketed.insert(span.start);
            }
            [item] if is_modified => {
                return self.refuse_one_member(scanner, item, span);
            }
            _ if !is_modified && items.iter().any(is_unclear) => {
                self.ends_of_unclear.insert(span.start, span.end);
            }
            _ => {}
        }
        Ok(())
    }

    /// Refuses braces whose members are read, if those could be single dice,
    /// as in `matches({3d6, 2d6})`.
    pub fn require_plain_members(
        &self,
        scanner: &Scanner,
        pool: &Node,
    ) -> Result<()> {
        if let Node::If(branches) = pool {
            self.require_plain_members(scanner, &branches.then)?;
            return self.require_plain_members(scanner, &branches.otherwise);
        }
        let Node::Group(group) = pool else { return Ok(()) };
        let start = group.place;
        let Some(&end) = self.ends_of_unclear.get(&start) else {
            return Ok(());
        };
        let join = format!("join({})", scanner.typed(start + 1..end - 1));
        let is_all_pools = pool
            .children()
            .iter()
            .all(|member| member.is_pool() || member.pools().is_empty());
        Ambiguity::new(
            scanner,
            start,
            "these braces could hold dice or totals.",
        )
        .offer(DICE, is_all_pools.then_some((start..end, join)))
        .example(TOTALS)
        .refuse()
    }

    /// Whether it is a pool that may have more than one member.
    pub fn has_several(&self, node: &Node) -> bool {
        node.is_pool()
            && match node {
                Node::Dice(pool) => pool.most_kept() > 1,
                Node::Group(group) => group.most_kept() > 1,
                Node::Name(name) => self.several.contains(&name.slot),
                Node::If(_) => {
                    node.branches().into_iter().any(|it| self.has_several(it))
                }
                _ => true,
            }
    }

    /// Refuses `{4d6}kh2`, whose `braces` hold several dice as one member.
    fn refuse_one_member(
        &self,
        scanner: &Scanner,
        (member, span): &Item,
        braces: Range<usize>,
    ) -> Result<()> {
        let dice = member.pools().into_iter().map(Pool::most_kept);
        let has_dice =
            !member.is_pool() && dice.fold(0, usize::saturating_add) > 1;
        if !has_dice && !self.has_several(member) {
            return Ok(());
        }
        let text = scanner.typed(span.clone());
        let dice = match member {
            Node::Dice(pool) if pool.plain().is_some() => Some(text.clone()),
            _ => member.is_pool().then(|| format!("join({text})")),
        };
        let cause = "these braces hold one total, but Roll20 takes their dice.";
        Ambiguity::new(scanner, braces.start, cause)
            .offer(DICE, dice.map(|dice| (braces, dice)))
            .offer(TOTALS, (span.clone(), format!("({text})")))
            .refuse()
    }

    /// Refuses a comparison that comes right after a pool, if Roll20 reads it
    /// otherwise.
    pub fn refuse_tight_comparison(
        &self,
        scanner: &Scanner,
        node: &Node,
    ) -> Result<()> {
        let Some((typed, _)) = TypedTest::ahead(scanner) else { return Ok(()) };
        match node {
            _ if !node.is_pool() => Ok(()),
            Node::Dice(pool) if !pool.spans(typed.test.number) => Ok(()),
            _ if self.has_several(node) => {
                typed.refuse_on_several(scanner, Some(typed.as_count()))
            }
            Node::Group(group) if self.tests_each_die(group, typed.test) => {
                typed.refuse_on_several(scanner, None)
            }
            _ => typed.refuse_on_one(scanner),
        }
    }

    /// Whether Roll20 would apply a `test` to each die in the braces, as it
    /// does in `{3d20+5}>21` after adding 5.
    fn tests_each_die(&self, group: &RollGroup, test: FaceTest) -> bool {
        let Members::Listed(members) = &group.members else { return false };
        let [member] = &members[..] else { return false };
        let [pool] = member.pools()[..] else { return false };
        let is_face = |added| {
            test.number.checked_sub(added).is_some_and(|face| pool.spans(face))
        };
        pool.most_kept() > 1
            && !self.bracketed.contains(&group.place)
            && number_added(member).is_none_or(is_face)
    }

    /// Refuses what stands for a condition, if an explosion has taken its only
    /// comparison, as in `count(4d6!>=5)`.
    pub fn require_comparison(
        &self,
        scanner: &Scanner,
        node: &Node,
    ) -> Result<()> {
        let pool = match node {
            Node::Binary { sides, .. } if !node.is_condition() => {
                return self.require_comparison(scanner, &sides[1]);
            }
            Node::Dice(pool) if !pool.scoring.counts() => pool,
            _ => return Ok(()),
        };
        let Some(&offset) = self.explosion_tests.get(&pool.place) else {
            return Ok(());
        };
        let cause = "this comparison says which faces explode, so nothing is \
                     tested.";
        Ambiguity::new(scanner, offset, cause)
            .example(ON_HIGHEST)
            .example(ON_ALL)
            .refuse()
    }
}

/// Whether an item stands in round brackets, and so is a total.
fn is_bracketed(scanner: &Scanner, (_, span): &Item) -> bool {
    let text = scanner.typed(span.clone());
    text.starts_with('(') && text.ends_with(')')
}

/// What a sum adds to its dice, if it has only dice and numbers.
fn number_added(node: &Node) -> Option<i64> {
    match node {
        Node::Number(number) => Some(*number),
        Node::Dice(_) if node.is_pool() => Some(0),
        Node::Binary { operator, sides, .. } => {
            let [left, right] = &**sides;
            let is_sum = *operator == Operator::Add
                || *operator == Operator::Subtract && right.pools().is_empty();
            let added =
                operator.apply(number_added(left)?, number_added(right)?);
            added.filter(|_| is_sum)
        }
        _ => None,
    }
}
