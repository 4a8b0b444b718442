//! Reads the functions, such as `max` and `count`, and pools in braces.

use super::Parser;
use super::modifiers::read_group_modifiers;
use crate::dice::notation::tree::{
    Group, Measure, Members, Node, Query, Ranking,
};
use crate::text::Result;
use crate::text::filter::Filter;
use crate::text::grammar::Language;
use crate::text::operators::Operator;

/// What a name in `FUNCTIONS` means.
#[derive(Clone, Copy)]
pub(super) enum Function {
    Extreme(Operator),
    Rounded(Operator),
    Abs,
    Repeat,
    Until,
    Count,
    Ranked(Ranking),
    Straight,
}

/// Each function, and a call of it.
pub(super) const FUNCTIONS: [(&str, Function, &str); 13] = [
    ("min", Function::Extreme(Operator::Min), "min(1d20, 10)"),
    ("max", Function::Extreme(Operator::Max), "max(1d20, 10)"),
    ("floor", Function::Rounded(Operator::DivideDown), "floor(1d6/2)"),
    ("ceil", Function::Rounded(Operator::DivideUp), "ceil(1d6/2)"),
    ("abs", Function::Abs, "abs(d6 - d6)"),
    ("repeat", Function::Repeat, "repeat(6, 4d6kh3)"),
    ("until", Function::Until, "until(d6 = 6)"),
    ("count", Function::Count, "count(5d6 >= 5)"),
    ("highest", Function::Ranked(Ranking::Highest), "highest(5d6, 2)"),
    ("lowest", Function::Ranked(Ranking::Lowest), "lowest(5d6, 2)"),
    ("nth", Function::Ranked(Ranking::Nth), "nth(5d6, 2)"),
    ("matches", Function::Ranked(Ranking::Matches), "matches(5d6)"),
    ("straight", Function::Straight, "straight(5d6)"),
];

impl Function {
    /// What it takes, in words.
    fn takes(self) -> &'static str {
        match self {
            Self::Extreme(_) => "two values or more",
            Self::Rounded(_) => "a quotient and nothing else",
            Self::Abs => "one value",
            Self::Repeat => "a count and a roll",
            Self::Until => "one condition",
            Self::Count => "a pool and one test of its members",
            Self::Ranked(_) => "a pool, and perhaps a number",
            Self::Straight => "a pool",
        }
    }

    /// What else may help after a wrong call.
    fn advice(self) -> &'static str {
        match self {
            Self::Extreme(_) => " For the highest die, write 2d20kh1.",
            Self::Count => {
                " For several faces, write count(5d6 in {1, 5}). A pool is \
                 dice with no `cs`, braces, a `repeat`, or a name for one."
            }
            Self::Ranked(_) | Self::Straight => {
                " A pool is dice with no `cs`, braces such as {d6, d8+1}, a \
                 `repeat`, or a name for one."
            }
            _ => "",
        }
    }
}

impl Parser<'_> {
    /// Reads a call if the `word` that comes next begins one.
    pub(super) fn call(&mut self, word: &str) -> Result<Option<Node>> {
        let found = FUNCTIONS.iter().find(|(name, ..)| *name == word);
        let Some(&(name, function, example)) = found else { return Ok(None) };
        let is_called = self.scanner.peek_past_word(name) == Some('(');
        if !is_called && self.scope.names().any(|known| known == name) {
            return Ok(None);
        }
        let place = self.scanner.place();
        self.scanner.take(name);
        if !self.scanner.spaces().take("(") {
            let cause = format!("a `(` is missing here, as in {example}");
            return Err(self.scanner.error(cause));
        }
        let arguments = self.list()?;
        self.close(')')?;
        let Some(node) = self.apply(function, arguments, place) else {
            let takes = function.takes();
            let advice = function.advice();
            let cause =
                format!("`{name}` takes {takes}, as in {example}.{advice}");
            return Err(self.scanner.error_at(place, cause));
        };
        self.with_modifiers(node).map(Some)
    }

    /// The pool whose `{` at `place` has been read.
    pub(super) fn braces(&mut self, place: usize) -> Result<Node> {
        let members = Members::Listed(self.list()?);
        self.close('}')?;
        self.with_modifiers(group(members, place))
    }

    /// Expressions between commas.
    fn list(&mut self) -> Result<Vec<Node>> {
        let mut nodes = vec![self.nested(Self::expression)?];
        while self.scanner.spaces().take(",") {
            nodes.push(self.nested(Self::expression)?);
        }
        Ok(nodes)
    }

    /// Adds the modifiers that come next, if the node takes any.
    fn with_modifiers(&mut self, mut node: Node) -> Result<Node> {
        if let Node::Group(group) = &mut node {
            read_group_modifiers(self.scanner, group)?;
        }
        Ok(node)
    }

    /// The node of a call, unless the arguments do not suit the function.
    fn apply(
        &mut self,
        function: Function,
        arguments: Vec<Node>,
        place: usize,
    ) -> Option<Node> {
        let mut rest = arguments.into_iter().peekable();
        let first = rest.next()?;
        let node = match function {
            Function::Extreme(operator) => {
                rest.peek()?;
                let join = |a, b| Node::binary(operator, [a, b], place);
                rest.by_ref().fold(first, join)
            }
            Function::Rounded(operator) => self.rounded(first, operator)?,
            Function::Abs => Node::Abs { inside: first.into(), place },
            Function::Until => Node::Until { roll: first.into(), place },
            Function::Repeat => {
                let roll = rest.next()?;
                group(Members::Repeated { count: first, roll }, place)
            }
            Function::Count => {
                let (pool, filter) = pool_and_filter(first)?;
                query(pool, Measure::Count(filter), place)?
            }
            Function::Ranked(ranking) => {
                let rank = rest.next().unwrap_or(Node::Number(1));
                query(first, Measure::Ranked(ranking, rank), place)?
            }
            Function::Straight => query(first, Measure::Straight, place)?,
        };
        rest.next().is_none().then_some(node)
    }

    /// A quotient rounded as `operator` says; `None` if it is no quotient.
    fn rounded(&mut self, node: Node, operator: Operator) -> Option<Node> {
        let Node::Binary { operator: Operator::DivideDown, sides, place } =
            node
        else {
            return None;
        };
        self.rounded.push(place);
        Some(Node::Binary { operator, sides, place })
    }
}

/// A group with no modifiers.
fn group(members: Members, place: usize) -> Node {
    let selections = Vec::new();
    let group =
        Group { place, members, selections, success: None, failure: None };
    Node::Group(group.into())
}

/// A query, unless `pool` is none.
fn query(pool: Node, measure: Measure, place: usize) -> Option<Node> {
    pool.is_pool().then(|| Node::Query(Query { place, pool, measure }.into()))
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
        Node::In(test) => Some((test.value, test.filter)),
        Node::Not(inside) if !inside.is_pool() => {
            let (pool, filter) = pool_and_filter(*inside)?;
            Some((pool, Filter { negated: !filter.negated, ..filter }))
        }
        pool => pool.is_pool().then(|| (pool, Filter::anything())),
    }
}
