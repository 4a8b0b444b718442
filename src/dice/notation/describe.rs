//! Reads a roll back in words, to show how one that was pasted from another
//! tool has been understood.

use super::{
    Clamp, Die, Explosion, ExplosionKind, FaceTest, KeepOrDrop, Members,
    Modifiers, Node, Pool, Reroll, RollGroup, Scoring,
};
use crate::text::operators::{Comparison, Operator};
use crate::text::{commas, joined, listed};

/// An expression in words, without a capital or a full stop. It must have no
/// word of our own, such as `let`.
pub(super) fn in_words(node: &Node) -> String {
    match node {
        Node::Number(number) => commas(number),
        Node::Dice(pool) => pool_in_words(pool),
        Node::Group(group) => group_in_words(group),
        Node::Binary { operator, sides, .. } => {
            binary_in_words(*operator, sides)
        }
        Node::Call { arguments, .. } => abs_in_words(&arguments[0]),
        _ => unreachable!("every other form has a word of our own"),
    }
}

fn binary_in_words(operator: Operator, sides: &[Node; 2]) -> String {
    let [left, right] = sides;
    if let Operator::Compare(how) = operator {
        return compared(sides, how);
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

fn abs_in_words(inside: &Node) -> String {
    if let Node::Binary { operator: Operator::Subtract, sides, .. } = inside {
        let [a, b] = sides.each_ref().map(enclosed);
        return format!("the gap between {a} and {b}");
    }
    format!("{} without its sign", enclosed(inside))
}

fn precedence(operator: Operator) -> u8 {
    match operator {
        Operator::Compare(_) => 1,
        Operator::Add | Operator::Subtract => 2,
        _ => 3,
    }
}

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
        _ => true,
    };
    if bracketed { format!("({words})") } else { words }
}

fn enclosed(node: &Node) -> String {
    operand(node, u8::MAX)
}

/// Says "the total of" between two pools, as other tools may pair off the dice.
fn compared(sides: &[Node; 2], how: Comparison) -> String {
    let are_pools = sides.iter().all(Node::is_pool);
    let total = if are_pools { "the total of " } else { "" };
    let strength = precedence(Operator::Add);
    let [left, right] = sides.each_ref().map(|side| operand(side, strength));
    let how = comparison_in_words(how);
    format!("whether {total}{left} is {how} {total}{right}")
}

fn comparison_in_words(how: Comparison) -> &'static str {
    match how {
        Comparison::Below => "below",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::AtLeast => "at least",
        Comparison::Above => "above",
    }
}

fn pool_in_words(pool: &Pool) -> String {
    let Modifiers { reroll, explosion, clamp, selections, scoring } =
        &pool.modifiers;
    let mut parts = vec![dice_in_words(&pool.count, &pool.die)];
    if let Some(Reroll { once, on }) = reroll {
        let faces = listed(on.iter().copied().map(test_in_words), "or");
        let times = if *once { "once" } else { "every time" };
        parts.push(format!("rerolling {faces} {times}"));
    }
    parts.extend(explosion.map(explosion_in_words));
    let Clamp { min, max } = clamp;
    parts.extend(min.map(|min| format!("raising each to at least {min}")));
    parts.extend(max.map(|max| format!("lowering each to at most {max}")));
    parts.extend(kept_in_words(selections, *scoring));
    parts.join(", ")
}

fn explosion_in_words(Explosion { kind, on }: Explosion) -> String {
    let how = match kind {
        ExplosionKind::Plain => "into a new die",
        ExplosionKind::Compounding => "into the same die",
        ExplosionKind::Penetrating => "into a new die that counts 1 less",
        ExplosionKind::Once => "once into a new die",
    };
    format!("exploding {how} on {}", test_in_words(on))
}

fn group_in_words(group: &RollGroup) -> String {
    const FEW_NUMBERS: usize = 6;
    let RollGroup { offset: _, members, selections, scoring } = group;
    let Members::Listed(members) = members else {
        unreachable!("`repeat` and `join` are words of our own")
    };
    let numbers: Option<Vec<_>> = members.iter().map(Node::number).collect();
    let members = match numbers {
        Some(numbers)
            if numbers.len() > FEW_NUMBERS
                && numbers.is_sorted_by(|a, b| a < b) =>
        {
            faces_in_words(&numbers)
        }
        _ => listed(members.iter().map(enclosed), "and"),
    };
    let mut parts = vec![format!("a pool of {members}")];
    parts.extend(kept_in_words(selections, *scoring));
    parts.join(", ")
}

fn kept_in_words(selections: &[KeepOrDrop], scoring: Scoring) -> Vec<String> {
    let Scoring { success, failure } = scoring;
    let mut parts = Vec::from_iter(selections.iter().map(selection_in_words));
    if let Some(test) = success {
        parts.push(format!("counting a success for {}", test_in_words(test)));
    }
    if let Some(test) = failure {
        parts.push(format!("less one for {}", test_in_words(test)));
    }
    parts
}

/// Listed faces, with long runs and repeats written once.
fn faces_in_words(faces: &[i64]) -> String {
    const SHORT_RUN: usize = 3;
    const FEW_SIDES: usize = 2;
    let sets: Vec<_> = faces.chunk_by(|a, b| a == b).collect();
    let runs = sets.chunk_by(|a, b| a.len() == b.len() && a[0] + 1 == b[0]);
    let parts = runs.map(|run| {
        let sides = run[0].len();
        let range = format!("{} to {}", run[0][0], run[run.len() - 1][0]);
        if run.len() <= SHORT_RUN && sides <= FEW_SIDES {
            joined(run.concat(), ", ")
        } else if sides == 1 {
            range
        } else if run.len() == 1 {
            format!("{} on {sides} sides", run[0][0])
        } else {
            format!("{range} on {sides} sides each")
        }
    });
    joined(parts, ", ")
}

fn dice_in_words(dice: &Node, die: &Die) -> String {
    const SMALL: [&str; 11] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight",
        "nine", "ten",
    ];
    let small = dice.number().and_then(|n| SMALL.get(n as usize));
    let count = small.map_or_else(|| enclosed(dice), |&n| n.into());
    let noun = if dice.number() == Some(1) { "die" } else { "dice" };
    match (die, dice) {
        (die, Node::Dice(_)) if !count.starts_with('(') => {
            let each = dice_in_words(&Node::Number(1), die);
            format!("{each} for each pip on {count}")
        }
        (Die::Numbered(sides), _) => {
            format!("{count} {}-sided {noun}", commas(sides))
        }
        (Die::Listed(faces), _) => {
            format!("{count} {noun} marked {{{}}}", faces_in_words(faces))
        }
    }
}

fn test_in_words(FaceTest { how, number }: FaceTest) -> String {
    match how {
        Comparison::Equal => format!("any {number}"),
        Comparison::AtMost => format!("{number} or less"),
        Comparison::AtLeast => format!("{number} or more"),
        _ => format!("anything {} {number}", comparison_in_words(how)),
    }
}

fn selection_in_words(selection: &KeepOrDrop) -> String {
    let KeepOrDrop { keeps, highest, count } = *selection;
    let verb = if keeps { "keeping" } else { "dropping" };
    let end = if highest { "highest" } else { "lowest" };
    match count {
        1 => format!("{verb} the {end}"),
        count => format!("{verb} the {end} {}", commas(count)),
    }
}
