//! Reads a syntax tree back in words.

mod conditions;
mod pools;

use super::tree::{Binding, Branches, Node};
use crate::text::operators::Operator;
use crate::text::words::commas;
use conditions::clause;
use pools::{group_in_words, pool_in_words, query_in_words};

/// The expression in words, without a capital or a full stop.
pub(super) fn in_words(node: &Node) -> String {
    match node {
        Node::Number(number) => commas(number),
        Node::Dice(pool) => pool_in_words(pool),
        Node::Group(group) => group_in_words(group),
        Node::Binary { operator, sides, .. } => {
            binary_in_words(*operator, sides)
        }
        Node::Logic(..) | Node::Not(_) | Node::In(_) => {
            format!("whether {}", clause(node))
        }
        Node::Abs { inside, .. } => abs_in_words(inside),
        Node::If(branches) => branches_in_words(branches),
        Node::Let(binding) => binding_in_words(binding, in_words),
        Node::Name(name) => format!("`{}`", name.text),
        Node::Query(query) => query_in_words(query),
        Node::Until { roll, .. } => {
            format!("the number of tries until {}", clause(roll))
        }
    }
}

/// An operator and its operands.
fn binary_in_words(operator: Operator, sides: &[Node; 2]) -> String {
    let [left, right] = sides;
    if let Operator::Compare(how) = operator {
        return format!("whether {}", conditions::compared(sides, "is", how));
    }
    let strength = precedence(operator);
    let a = operand(left, strength);
    let b = operand(right, strength + 1);
    match operator {
        Operator::Subtract if left.number() == Some(0) => format!("minus {b}"),
        Operator::Add => format!("{a} plus {b}"),
        Operator::Subtract => format!("{a} minus {b}"),
        Operator::Multiply => format!("{a} times {b}"),
        Operator::DivideDown => format!("{a} divided by {b}, rounded down"),
        Operator::DivideUp => format!("{a} divided by {b}, rounded up"),
        Operator::Remainder => format!("the remainder of {a} divided by {b}"),
        Operator::Min => format!("the lower of {a} and {b}"),
        _ => format!("the higher of {a} and {b}"),
    }
}

/// A value without its sign.
fn abs_in_words(inside: &Node) -> String {
    if let Node::Binary { operator: Operator::Subtract, sides, .. } = inside {
        let [a, b] = sides.each_ref().map(enclosed);
        return format!("the gap between {a} and {b}");
    }
    format!("{} without its sign", enclosed(inside))
}

/// An `if`. One that follows `else` needs no brackets.
fn branches_in_words(branches: &Branches) -> String {
    let branch = |node: &Node| match node {
        Node::If(_) | Node::Let(_) => enclosed(node),
        _ => in_words(node),
    };
    let otherwise = match &branches.otherwise {
        chained @ Node::If(_) => in_words(chained),
        last => branch(last),
    };
    format!(
        "if {}, then {}; otherwise {otherwise}",
        clause(&branches.condition),
        branch(&branches.then)
    )
}

/// A `let`, with its body as `read` gives it.
fn binding_in_words(binding: &Binding, read: fn(&Node) -> String) -> String {
    let roll = match &binding.roll {
        roll @ (Node::If(_) | Node::Let(_)) => enclosed(roll),
        roll => in_words(roll),
    };
    format!("let `{}` be {roll}; {}", binding.name.text, read(&binding.body))
}

/// How tightly an operator holds its operands.
fn precedence(operator: Operator) -> u8 {
    match operator {
        Operator::Compare(_) => 1,
        Operator::Add | Operator::Subtract => 2,
        _ => 3,
    }
}

/// An operand, in brackets if it could run into its neighbours.
fn operand(node: &Node, strength: u8) -> String {
    let words = in_words(node);
    let bracketed = match node {
        Node::Number(_) | Node::Name(_) => false,
        Node::Dice(pool) => pool.plain().is_none(),
        Node::Binary { operator, .. } => {
            use Operator::{Add, Multiply, Subtract};
            precedence(*operator) < strength
                || !matches!(operator, Add | Subtract | Multiply)
        }
        _ => true,
    };
    if bracketed { format!("({words})") } else { words }
}

/// A part, in brackets unless it is a number, a name or plain dice.
fn enclosed(node: &Node) -> String {
    operand(node, u8::MAX)
}
