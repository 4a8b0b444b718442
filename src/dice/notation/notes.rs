//! Notes on notation that is valid here, but that other tools read otherwise.

use super::fresh;
use super::tree::{Members, Node, Pool, Test};
use crate::text::operators::{Comparison, Operator};

/// For `8d4kh4!`.
pub(super) const ORDER: &str = "Here every die is rerolled or exploded \
    first, as in 8d4!kh4, whatever the order typed. Foundry and Avrae go from \
    left to right; for that, name the kept dice, as in let p = 8d4kh4; p + \
    repeat(count(p = 4), d4!).";
/// For `4d6k>3`.
pub(super) const KEEP_BY_FACE: &str = "`k` with no number keeps the highest \
    die, which is then compared. Avrae keeps the dice that pass; to add up \
    those, make the other faces 0, as in 4d{0,0,0,4,5,6}.";
/// For `1d20cs20+5`.
pub(super) const CRITICAL: &str = "`cs` turns this die into a count of \
    successes. Roll20 only marks criticals with `cs` and `cf`; for that, \
    leave them out.";
/// For `2d6cs>=10`.
const NO_SUCCESS: &str = "`cs` tests each die, and no face passes. To test \
    the total, leave out `cs`, as in 2d6>=10.";
/// For `2d6cs6cf0`.
const NO_FAILURE: &str = "No face counts as a failure. Check its number.";
/// For `10d10>=8`.
const TOTAL: &str = "This compares the total of the dice. To count the dice \
    that pass, as Roll20 does, use `cs`, as in 10d10cs>=8.";
/// For `3/2*1d6`.
const ROUNDING: &str = "`/` rounds down at once, where Roll20 and Foundry \
    keep the fraction. To round once, divide last, as in 3*1d6/2.";

/// For `{4d6}kh3`.
const ONE_MEMBER: &str = "These braces hold one member, the total of the \
    dice. To keep or count single dice, leave the braces out, as in 4d6kh3.";
/// Part of the note on `<` or `>`.
const INCLUDED: &str = "Roll20 includes it";

/// Completes the notes from the finished tree. What has a `given` name, or
/// more than dice and arithmetic, was not written for Roll20.
pub(super) fn review(tree: &Node, has_given: bool, notes: &mut Vec<String>) {
    if has_given || !tree.is_arithmetic() {
        notes.retain(|note| note != TOTAL && !note.contains(INCLUDED));
    }
    if tree.nodes().into_iter().any(is_one_member) {
        notes.push(ONE_MEMBER.into());
    }
    notes.extend(fresh::note(tree));
}

/// Whether these are braces that keep or count among a single total.
fn is_one_member(node: &Node) -> bool {
    let Node::Group(group) = node else { return false };
    let Members::Listed(members) = &group.members else { return false };
    let is_modified = !group.selections.is_empty() || group.success.is_some();
    is_modified && members.len() == 1
}

/// The note on `<` or `>` before a number.
pub(super) fn strict(how: Comparison, number: i64) -> Option<String> {
    let sign = match how {
        Comparison::Below => '<',
        Comparison::Above => '>',
        _ => return None,
    };
    Some(format!(
        "`{sign}{number}` leaves out {number} itself. {INCLUDED}; for that, \
         write `{sign}={number}`."
    ))
}

/// The notes on comparing a roll with a number.
pub(super) fn on_comparison(
    roll: &Node,
    how: Comparison,
    number: i64,
) -> Vec<String> {
    let pools = roll.pools();
    if pools.is_empty() || pools.iter().any(|pool| pool.success.is_some()) {
        return Vec::new();
    }
    let mut notes = Vec::new();
    if let Node::Dice(pool) = roll
        && pool.count.number() != Some(1)
        && pool.selections.is_empty()
        && (pool.compounds() || number <= pool.die.face(pool.die.sides()))
    {
        notes.push(TOTAL.into());
    }
    notes.extend(strict(how, number));
    notes
}

/// The note on a count of successes, in a pool that keeps so many `dice`.
pub(super) fn on_count(pool: &Pool, dice: Option<usize>) -> Option<String> {
    let success = pool.success?;
    let is_met = |test: Test| {
        pool.compounds()
            || pool.stretches().iter().any(|s| test.passes(pool.bounded(s.low)))
    };
    let note = if !is_met(success) {
        NO_SUCCESS
    } else if dice == Some(1) {
        CRITICAL
    } else if !pool.failure.is_none_or(is_met) {
        NO_FAILURE
    } else {
        return None;
    };
    Some(note.into())
}

/// The note on a quotient whose rounding changes what is done with it. Those
/// at the `explicit` places stand in `floor` or `ceil`.
pub(super) fn on_rounding(tree: &Node, explicit: &[usize]) -> Option<String> {
    (rounding(tree, explicit) == Rounding::Midway).then(|| ROUNDING.into())
}

/// How a part differs from one that keeps its fractions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rounding {
    Never,
    /// Only as if it were rounded down at the end.
    Last,
    Midway,
}

/// How the bare quotients of any part are rounded.
fn rounding(node: &Node, explicit: &[usize]) -> Rounding {
    match node {
        Node::Dice(_) => Rounding::Never,
        Node::Binary { operator, sides, place }
            if *operator != Operator::Remainder =>
        {
            rounding_of_binary(*operator, sides, *place, explicit)
        }
        Node::If(branches) => rounding(&branches.then, explicit)
            .max(rounding(&branches.otherwise, explicit))
            .max(settled(&branches.condition, explicit)),
        Node::Let(binding) => rounding(&binding.body, explicit)
            .max(settled(&binding.roll, explicit)),
        _ => {
            let parts = node.children().into_iter();
            let parts = parts.map(|part| settled(part, explicit));
            parts.max().unwrap_or(Rounding::Never)
        }
    }
}

/// The same for a part that is meant as a whole number.
fn settled(node: &Node, explicit: &[usize]) -> Rounding {
    match rounding(node, explicit) {
        Rounding::Midway => Rounding::Midway,
        _ => Rounding::Never,
    }
}

/// The same for the operator at `place`.
fn rounding_of_binary(
    operator: Operator,
    sides: &[Node; 2],
    place: usize,
    explicit: &[usize],
) -> Rounding {
    let left = rounding(&sides[0], explicit);
    let right = rounding(&sides[1], explicit);
    let is_harmless = match operator {
        Operator::Min | Operator::Max => true,
        Operator::Add => left.min(right) == Rounding::Never,
        Operator::Subtract
        | Operator::DivideDown
        | Operator::Compare(Comparison::AtLeast | Comparison::Below) => {
            right == Rounding::Never
        }
        _ => left.max(right) == Rounding::Never,
    };
    if !is_harmless || left.max(right) == Rounding::Midway {
        return Rounding::Midway;
    }
    match operator {
        Operator::Compare(_) => Rounding::Never,
        Operator::DivideDown if explicit.contains(&place) => Rounding::Never,
        Operator::DivideDown if !divides_evenly(sides) => Rounding::Last,
        _ => left.max(right),
    }
}

/// Whether these are plain numbers, and the first a multiple of the second.
fn divides_evenly([above, below]: &[Node; 2]) -> bool {
    let numbers = above.number().zip(below.number());
    numbers.is_some_and(|(above, below)| above.checked_rem(below) == Some(0))
}
