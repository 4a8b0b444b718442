//! The functions, such as `max` and `count`, and what a call of each makes.

use crate::dice::notation::{
    Builtin, Members, Node, PoolMeasure, Query, QueryForm, RankFunction,
};
use crate::text::filter::Filter;
use crate::text::operators::Operator;

#[derive(Clone, Copy)]
pub(super) enum Function {
    Extreme(Operator),
    Rounded(Operator),
    Builtin(Builtin),
    Repeat,
    Join,
    Until,
    Count,
    Ranked(RankFunction),
    Straight,
}

pub(super) const FUNCTIONS: [(&str, Function, &str); 16] = [
    ("min", Function::Extreme(Operator::Min), "min(1d20, 10)"),
    ("max", Function::Extreme(Operator::Max), "max(1d20, 10)"),
    ("floor", Function::Rounded(Operator::DivideDown), "floor(1d6/2)"),
    ("ceil", Function::Rounded(Operator::DivideUp), "ceil(1d6/2)"),
    ("abs", Function::Builtin(Builtin::Abs), "abs(d6 - d6)"),
    ("pick", Function::Builtin(Builtin::Pick), "pick(d3, 10, 20, 50)"),
    ("without", Function::Builtin(Builtin::Without), "without(5d6, {1, 2})"),
    ("repeat", Function::Repeat, "repeat(6, 4d6kh3)"),
    ("join", Function::Join, "join(3d6, 2d8)"),
    ("until", Function::Until, "until(d6 = 6)"),
    ("count", Function::Count, "count(5d6 >= 5)"),
    ("highest", Function::Ranked(RankFunction::Highest), "highest(5d6, 2)"),
    ("lowest", Function::Ranked(RankFunction::Lowest), "lowest(5d6, 2)"),
    ("nth", Function::Ranked(RankFunction::Nth), "nth(5d6, 2)"),
    ("matches", Function::Ranked(RankFunction::Matches), "matches(5d6)"),
    ("straight", Function::Straight, "straight(5d6)"),
];

impl Function {
    pub fn takes(self) -> &'static str {
        match self {
            Self::Extreme(_) => "two values or more",
            Self::Rounded(_) => "a quotient and nothing else",
            Self::Builtin(Builtin::Abs) => "one value",
            Self::Builtin(Builtin::Pick) => {
                "a number, and the values to pick from"
            }
            Self::Builtin(Builtin::Without) => {
                "a pool, and what to take out of it"
            }
            Self::Repeat => "a count and a roll",
            Self::Join => "pools",
            Self::Until => "one condition",
            Self::Count => "a pool and one test of its members",
            Self::Ranked(_) => "a pool, and perhaps a number",
            Self::Straight => "a pool",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Extreme(_) => " For the highest die, write 2d20kh1.",
            Self::Count => {
                " For several faces, write count(5d6 in {1, 5}). A pool is \
                 dice with no `cs`, braces, a `repeat`, a `join`, or a name \
                 for one."
            }
            Self::Ranked(_)
            | Self::Straight
            | Self::Builtin(Builtin::Without) => {
                " A pool is dice with no `cs`, braces such as {d6, d8+1}, a \
                 `repeat`, a `join`, or a name for one."
            }
            _ => "",
        }
    }

    /// The node of a call, unless the arguments do not suit the function.
    pub fn apply(self, arguments: Vec<Node>, offset: usize) -> Option<Node> {
        let mut rest = arguments.into_iter().peekable();
        let first = rest.next()?;
        let node = match self {
            Self::Extreme(operator) => {
                rest.peek()?;
                let join = |a, b| Node::binary(operator, [a, b], offset);
                rest.by_ref().fold(first, join)
            }
            Self::Rounded(operator) => rounded(first, operator)?,
            Self::Builtin(function) => {
                let all = [first].into_iter().chain(rest.by_ref());
                builtin(function, all.collect(), offset)?
            }
            Self::Until => Node::Until { roll: first.into(), offset },
            Self::Repeat => {
                let roll = rest.next()?;
                Node::group(Members::Repeated { count: first, roll }, offset)
            }
            Self::Join => {
                let parts = [first].into_iter().chain(rest.by_ref());
                let pools = parts.map(|part| as_pool(part, offset));
                Node::group(Members::Joined(pools.collect()), offset)
            }
            Self::Count => {
                let (pool, filter) = pool_and_filter(first)?;
                query(pool, PoolMeasure::Count(filter), offset)?
            }
            Self::Ranked(ranking) => {
                let rank = rest.next().unwrap_or(Node::Number(1));
                query(first, PoolMeasure::Ranked(ranking, rank), offset)?
            }
            Self::Straight => query(first, PoolMeasure::Straight, offset)?,
        };
        rest.next().is_none().then_some(node)
    }
}

fn as_pool(part: Node, offset: usize) -> Node {
    if part.is_pool() { part } else { part.in_braces(offset) }
}

fn builtin(
    function: Builtin,
    mut arguments: Vec<Node>,
    offset: usize,
) -> Option<Node> {
    if let (Builtin::Without, [_, other]) = (function, &mut arguments[..]) {
        *other = as_pool(other.clone(), offset);
    }
    let suits = match (function, &arguments[..]) {
        (Builtin::Abs, [_]) | (Builtin::Pick, [_, _, ..]) => true,
        (Builtin::Without, [pool, _]) => pool.is_pool(),
        _ => false,
    };
    suits.then_some(Node::Call { function, arguments, offset })
}

/// A quotient with the `operator` that rounds it as asked.
fn rounded(quotient: Node, operator: Operator) -> Option<Node> {
    match quotient {
        Node::Binary { operator: Operator::DivideDown, sides, offset } => {
            Some(Node::Binary { operator, sides, offset })
        }
        _ => None,
    }
}

/// A query of `pool`, if that is a pool. Of a `let`, the body is queried.
fn query(pool: Node, measure: PoolMeasure, offset: usize) -> Option<Node> {
    if let Node::Block(mut block) = pool {
        block.result = query(block.result, measure, offset)?;
        return Some(Node::Block(block));
    }
    let query = Query { offset, pool, measure, form: QueryForm::Call };
    query.pool.is_pool().then(|| Node::Query(query.into()))
}

/// Takes the argument of `count` apart. A bare pool counts every member.
fn pool_and_filter(node: Node) -> Option<(Node, Filter<Node>)> {
    match node {
        Node::Binary { operator: Operator::Compare(how), sides, .. } => {
            let [left, right] = *sides;
            Some(if left.is_pool() || left.number().is_none() {
                (left, Filter::compared(how, right))
            } else {
                (right, Filter::compared(how.flipped(), left))
            })
        }
        Node::Query(test) if test.form != QueryForm::Call => {
            let PoolMeasure::Count(filter) = test.measure else { return None };
            Some((test.pool.only_member()?.clone(), filter))
        }
        Node::If(not) if not.is_negation() && !not.condition.is_pool() => {
            let (pool, filter) = pool_and_filter(not.condition)?;
            Some((pool, Filter { negated: !filter.negated, ..filter }))
        }
        pool => pool.is_pool().then(|| (pool, Filter::anything())),
    }
}
