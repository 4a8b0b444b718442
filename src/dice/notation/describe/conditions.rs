//! Reads conditions back as statements.

use super::{binding_in_words, in_words, operand, precedence};
use crate::dice::notation::tree::{Measure, Membership, Node};
use crate::text::filter::{Choice, Filter};
use crate::text::operators::{Comparison, Connective, Operator};
use crate::text::words::listed;

/// The statement that a part holds.
pub(super) fn clause(node: &Node) -> String {
    match node {
        Node::Binary { operator: Operator::Compare(how), sides, .. } => {
            compared(sides, "is", *how)
        }
        Node::Logic(connective, sides) => {
            let [a, b] = sides.each_ref().map(|side| joined(side, *connective));
            let word =
                if *connective == Connective::And { "and" } else { "or" };
            format!("{a} {word} {b}")
        }
        Node::Not(inside) => denial(inside),
        Node::In(test) => membership(test, test.filter.negated),
        Node::Let(binding) => {
            format!("({})", binding_in_words(binding, clause))
        }
        _ => format!("{} is not 0", side(node)),
    }
}

/// The statement that a part does not hold.
fn denial(node: &Node) -> String {
    match node {
        Node::Binary { operator: Operator::Compare(how), sides, .. } => {
            compared(sides, "is not", *how)
        }
        Node::In(test) => membership(test, !test.filter.negated),
        Node::Not(inside) => joined(inside, Connective::And),
        Node::Logic(..) => format!("it is not so that ({})", clause(node)),
        _ => format!("{} is 0", side(node)),
    }
}

/// One side of `and` or `or`, in brackets if it has the other.
fn joined(node: &Node, connective: Connective) -> String {
    match node {
        Node::Logic(own, _) if *own != connective => {
            format!("({})", clause(node))
        }
        _ => clause(node),
    }
}

/// A comparison, with a `verb` between its sides.
pub(super) fn compared(
    [left, right]: &[Node; 2],
    verb: &str,
    how: Comparison,
) -> String {
    let how = comparison_in_words(how);
    format!("{} {verb} {how} {}", side(left), side(right))
}

/// One side of a comparison.
fn side(node: &Node) -> String {
    match node {
        Node::Query(query) if !matches!(query.measure, Measure::Count(_)) => {
            in_words(node)
        }
        _ => operand(node, precedence(Operator::Add)),
    }
}

/// A test against a range or a set.
fn membership(test: &Membership, negated: bool) -> String {
    let choices = filter_in_words(&test.filter, negated);
    format!("{} is {choices}", side(&test.value))
}

/// The values that meet a filter's choices, or if `negated` the others.
pub(super) fn filter_in_words(filter: &Filter<Node>, negated: bool) -> String {
    let mut limits = filter.limits.iter().map(side);
    let mut limit = || limits.next().unwrap_or_default();
    let choices = filter.choices.iter().map(|&choice| match choice {
        Choice::One(Comparison::Equal) => limit(),
        Choice::One(how) => format!("{} {}", comparison_in_words(how), limit()),
        Choice::RANGE => format!("from {} to {}", limit(), limit()),
        Choice::Both(first, second) => {
            let [first, second] = [first, second].map(comparison_in_words);
            format!("{first} {} and {second} {}", limit(), limit())
        }
    });
    let choices = listed(choices, "or");
    if !negated {
        choices
    } else if filter.choices.is_empty() {
        "anything".into()
    } else {
        format!("not {choices}")
    }
}

/// A comparison, to stand between two values.
pub(super) fn comparison_in_words(how: Comparison) -> &'static str {
    match how {
        Comparison::Below => "below",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::AtLeast => "at least",
        Comparison::Above => "above",
    }
}
