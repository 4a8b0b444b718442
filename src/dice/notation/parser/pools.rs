//! Refuses a comparison that could test either a pool's dice or its total.
//!
//! Roll20 takes a comparison with no space before it for a test of each die
//! that includes its number, and an explosion takes such a one for its own.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::DiceParser;
use super::ambiguity::{COUNT, Edit, Meaning, TOTAL};
use super::faces::read_test;
use super::names::starts_as_dice;
use crate::dice::notation::{FaceTest, Members, Node, Pool, RollGroup};
use crate::text::Result;
use crate::text::operators::{Comparison, Operator};
use crate::text::scanner::Scanner;

const ON_HIGHEST: Meaning = ("explode on the highest face", "count(4d6! >= 5)");
const ON_ALL: Meaning = ("explode on all that pass", "count(4d6!>=5 >= 5)");
const COUNT_OR_TOTAL: &str = "with no space before the comparison, Roll20 \
    counts those that pass, and other tools test the total.";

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
    pub bracketed: FxHashSet<usize>,
    /// The ends of the braces in which several dice stand as one member.
    pub ends_of_unclear: FxHashMap<usize, usize>,
}

impl DiceParser<'_> {
    /// Refuses the `<=3` of `d6rr2<=3`, whose 2 Foundry takes for a limit.
    pub fn refuse_after_limit(&self, pool: &Pool) -> Result<()> {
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
    pub fn refuse_beyond_faces(
        &self,
        typed: &TypedTest,
        pool: &Pool,
    ) -> Result<()> {
        if typed.test.inclusive().how != Comparison::AtLeast
            || typed.test.number <= pool.die.top()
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

    /// Refuses a comparison that comes right after a pool, if Roll20 reads it
    /// otherwise.
    pub fn refuse_tight_comparison(&self, node: &Node) -> Result<()> {
        let Some((typed, _)) = TypedTest::ahead(self.scanner) else {
            return Ok(());
        };
        let count = match node {
            _ if !node.is_pool() => return Ok(()),
            Node::Dice(pool) if !pool.spans(typed.test.number) => return Ok(()),
            _ if self.has_several(node) => Some(typed.as_count()),
            Node::Group(group) if self.tests_each_die(group, typed.test) => {
                None
            }
            // Of one value, tools differ only on `<` and `>`.
            _ => {
                let tests = [typed.test.inclusive(), typed.test];
                let texts = tests.map(|test| format!(" {}", test.spaced()));
                return self.refuse_strict_sign(typed.test, typed.span, texts);
            }
        };
        self.ambiguity(typed.span.start, COUNT_OR_TOTAL)
            .offer(COUNT, count)
            .offer(TOTAL, typed.as_total())
            .refuse()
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
    pub fn require_comparison(&self, node: &Node) -> Result<()> {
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
