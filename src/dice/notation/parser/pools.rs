//! Refuses a pool that could mean either its single dice or its total.
//!
//! The members of braces are totals, where other tools take the dice. Roll20
//! takes a comparison with no space before it for a test of each die that
//! includes its number, and an explosion takes such a comparison for its own.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::DiceParser;
use super::ambiguity::{COUNT, Edit, Meaning, TOTAL};
use super::faces::read_test;
use super::names::starts_as_dice;
use crate::dice::notation::modifiers::FaceTest;
use crate::dice::notation::tree::{Members, Node, Pool, RollGroup};
use crate::text::Result;
use crate::text::operators::{Comparison, Operator};
use crate::text::scanner::Scanner;

const DICE: Meaning = ("take the single dice", "join(2d6, d8)kh2 + 1");
const TOTALS: Meaning = ("take totals", "matches({(3d6), (2d6)})");
const ON_HIGHEST: Meaning = ("explode on the highest face", "count(4d6! >= 5)");
const ON_ALL: Meaning = ("explode on all that pass", "count(4d6!>=5 >= 5)");
const COUNT_OR_TOTAL: &str = "with no space before the comparison, Roll20 \
    counts those that pass, and other tools test the total.";

pub(super) type Item = (Node, Range<usize>);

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

    pub fn as_count(&self) -> Edit {
        (self.span.clone(), format!("cs{}", self.test.inclusive().tight()))
    }

    fn as_total(&self) -> Edit {
        (self.span.clone(), format!(" {}", self.test.spaced()))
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

impl DiceParser<'_> {
    /// Refuses the `<=3` of `d6rr2<=3`, whose 2 Foundry takes for a limit.
    pub(super) fn refuse_after_limit(&self, pool: &Pool) -> Result<()> {
        let Some((typed, _)) = TypedTest::ahead(self.scanner) else {
            return Ok(());
        };
        if pool.most_kept() != 1 || !pool.spans(typed.test.number) {
            return Ok(());
        }
        let cause = "Foundry takes the number before this for a limit on \
                     throws, which dicesim does not have.";
        self.ambiguity(typed.span.start, cause)
            .offer(TOTAL, typed.as_total())
            .refuse()
    }

    /// Refuses a test of an explosion if no face is so high, as in
    /// `4d6!!>=7`.
    pub(super) fn refuse_beyond_faces(
        &self,
        typed: &TypedTest,
        pool: &Pool,
    ) -> Result<()> {
        if typed.test.inclusive().how != Comparison::AtLeast
            || typed.test.number <= pool.die.face(pool.die.sides())
        {
            return Ok(());
        }
        let cause = "this says which faces explode, and none is so high.";
        let mut ambiguity = self.ambiguity(typed.span.start, cause);
        if pool.compounds() && pool.most_kept() > 1 {
            ambiguity = ambiguity.offer(COUNT, typed.as_count());
        }
        ambiguity.offer(TOTAL, typed.as_total()).refuse()
    }

    /// Refuses a test of one value, if tools differ on its `<` or `>`.
    fn refuse_on_one(&self, typed: &TypedTest) -> Result<()> {
        let spellings = [typed.test.inclusive(), typed.test]
            .map(|test| format!(" {}", test.spaced()));
        self.refuse_strict_sign(typed.test, typed.span.clone(), spellings)
    }

    fn refuse_on_several(
        &self,
        typed: &TypedTest,
        count: Option<Edit>,
    ) -> Result<()> {
        self.ambiguity(typed.span.start, COUNT_OR_TOTAL)
            .offer(COUNT, count)
            .offer(TOTAL, typed.as_total())
            .refuse()
    }

    /// Records braces that have just been read, with any modifiers after
    /// `span`.
    pub(super) fn add_braces(
        &mut self,
        items: &[Item],
        span: Range<usize>,
    ) -> Result<()> {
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
    pub(super) fn require_plain_members(&self, pool: &Node) -> Result<()> {
        if let Node::If(branches) = pool {
            self.require_plain_members(&branches.then)?;
            return self.require_plain_members(&branches.otherwise);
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

    pub(super) fn has_several(&self, node: &Node) -> bool {
        match node {
            _ if !node.is_pool() => false,
            Node::Dice(pool) => pool.most_kept() > 1,
            Node::Group(group) => group.most_kept() > 1,
            Node::Name(name) => self.pools.several.contains(&name.slot),
            Node::If(either) => {
                self.has_several(&either.then)
                    || self.has_several(&either.otherwise)
            }
            _ => true,
        }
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

    /// Refuses a comparison that comes right after a pool, if Roll20 reads it
    /// otherwise.
    pub(super) fn refuse_tight_comparison(&self, node: &Node) -> Result<()> {
        let Some((typed, _)) = TypedTest::ahead(self.scanner) else {
            return Ok(());
        };
        match node {
            _ if !node.is_pool() => Ok(()),
            Node::Dice(pool) if !pool.spans(typed.test.number) => Ok(()),
            _ if self.has_several(node) => {
                self.refuse_on_several(&typed, Some(typed.as_count()))
            }
            Node::Group(group) if self.tests_each_die(group, typed.test) => {
                self.refuse_on_several(&typed, None)
            }
            _ => self.refuse_on_one(&typed),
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
            && !self.pools.bracketed.contains(&group.offset)
            && number_added(member).is_none_or(is_face)
    }

    /// Refuses what stands for a condition, if an explosion has taken its only
    /// comparison, as in `count(4d6!>=5)`.
    pub(super) fn require_comparison(&self, node: &Node) -> Result<()> {
        let pool = match node {
            Node::Binary { sides, .. } if !node.is_condition() => {
                return self.require_comparison(&sides[1]);
            }
            Node::Dice(pool) if !pool.modifiers.scoring.counts() => pool,
            _ => return Ok(()),
        };
        let Some(&offset) = self.pools.explosion_tests.get(&pool.offset) else {
            return Ok(());
        };
        let cause = "this comparison says which faces explode, so nothing is \
                     tested.";
        self.ambiguity(offset, cause)
            .example(ON_HIGHEST)
            .example(ON_ALL)
            .refuse()
    }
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
