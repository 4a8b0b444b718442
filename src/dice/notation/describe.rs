//! Reads a syntax tree back in words.

use super::tree::{Die, Node, Pool, Selection, Test};
use crate::text::operators::{Comparison, Operator};
use crate::text::words::{commas, joined, listed};

/// The expression in words, without a capital or a full stop.
pub(super) fn in_words(node: &Node) -> String {
    let (operator, [left, right]) = match node {
        Node::Number(number) => return commas(number),
        Node::Dice(pool) => return pool_in_words(pool),
        Node::Binary { operator, sides, .. } => (*operator, &**sides),
        _ => todo!(),
    };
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
        Operator::Remainder => todo!(),
        Operator::Min => format!("the lower of {a} and {b}"),
        Operator::Max => format!("the higher of {a} and {b}"),
        Operator::Compare(how) => {
            format!("whether {a} is {} {b}", comparison_in_words(how))
        }
    }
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
        Node::Number(_) => false,
        Node::Dice(pool) => pool.plain().is_none(),
        Node::Binary { operator, .. } => {
            use Operator::{Add, Multiply, Subtract};
            precedence(*operator) < strength
                || !matches!(operator, Add | Subtract | Multiply)
        }
        _ => todo!(),
    };
    if bracketed { format!("({words})") } else { words }
}

/// A comparison, to stand between two values.
fn comparison_in_words(how: Comparison) -> &'static str {
    match how {
        Comparison::Below => "below",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::AtLeast => "at least",
        Comparison::Above => "above",
    }
}

/// The dice, then each modifier in the order that it applies.
fn pool_in_words(pool: &Pool) -> String {
    let mut parts = vec![dice_in_words(pool)];
    if let Some(reroll) = &pool.reroll {
        let faces = listed(reroll.on.iter().copied().map(test_in_words), "or");
        let times = if reroll.once { "once" } else { "every time" };
        parts.push(format!("rerolling {faces} {times}"));
    }
    if let Some(explosion) = pool.explosion {
        let into = if explosion.compounds { "the same" } else { "a new" };
        let faces = test_in_words(explosion.on);
        parts.push(format!("exploding into {into} die on {faces}"));
    }
    if let Some(min) = pool.min {
        parts.push(format!("raising each to at least {min}"));
    }
    if let Some(max) = pool.max {
        parts.push(format!("lowering each to at most {max}"));
    }
    parts.extend(pool.selections.iter().copied().map(selection_in_words));
    if let Some(test) = pool.success {
        parts.push(format!("counting a success for {}", test_in_words(test)));
    }
    if let Some(test) = pool.failure {
        parts.push(format!("less one for {}", test_in_words(test)));
    }
    parts.join(", ")
}

/// How many dice, and of what kind.
fn dice_in_words(pool: &Pool) -> String {
    const SMALL: [&str; 11] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight",
        "nine", "ten",
    ];
    let small = pool.count.number().and_then(|n| SMALL.get(n as usize));
    let count =
        small.map_or_else(|| operand(&pool.count, u8::MAX), |&n| n.into());
    let noun = if pool.count.number() == Some(1) { "die" } else { "dice" };
    match (&pool.die, &pool.count) {
        (die, Node::Dice(_)) if !count.starts_with('(') => {
            let each = Pool::new(0, Node::Number(1), die.clone());
            format!("{} for each pip on {count}", dice_in_words(&each))
        }
        (Die::Numbered(sides), _) => {
            format!("{count} {}-sided {noun}", commas(sides))
        }
        (Die::Listed(faces), _) => {
            format!("{count} {noun} marked {{{}}}", joined(faces, ", "))
        }
    }
}

/// The faces that pass a test.
fn test_in_words(Test { how, number }: Test) -> String {
    match how {
        Comparison::Equal => format!("any {number}"),
        Comparison::AtMost => format!("{number} or less"),
        Comparison::AtLeast => format!("{number} or more"),
        _ => format!("anything {} {number}", comparison_in_words(how)),
    }
}

/// A keep or a drop.
fn selection_in_words(selection: Selection) -> String {
    let verb = if selection.keeps { "keeping" } else { "dropping" };
    let end = if selection.highest { "highest" } else { "lowest" };
    match selection.count {
        1 => format!("{verb} the {end}"),
        count => format!("{verb} the {end} {}", commas(count)),
    }
}
