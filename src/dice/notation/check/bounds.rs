//! Bounds on the result of a text that is too large to solve, by interval
//! arithmetic. They keep a simulated mean's interval honest.

use rustc_hash::FxHashMap;

use super::Checker;
use super::totals::TotalSet;
use crate::dice::limits::TOTALS;
use crate::dice::notation::exact::OddsBudget;
use crate::dice::notation::tree::RankFunction::{Highest, Lowest, Nth};
use crate::dice::notation::{
    Block, Builtin, Domain, Node, PoolMeasure, Values,
};
use crate::text::interval::{ANY, Interval, binary, hull};
use crate::text::operators::Operator;

/// What is known of a part. A number is a pool of one.
#[derive(Clone, Copy)]
struct Bounds {
    total: Interval,
    each: Interval,
    most_members: f64,
}

const UNKNOWN: Bounds = Bounds { total: ANY, each: ANY, most_members: ANY[1] };

/// A range that holds the totals of a `tree`. An end that is too far off is cut
/// to the limit of totals, and marked as endless.
pub(in crate::dice::notation) fn bounds(
    tree: &Node,
    budget: &mut OddsBudget,
) -> TotalSet {
    let names = FxHashMap::default();
    let [low, high] = Bounder { names, budget }.of(tree).total;
    let reach = (TOTALS / 2 - 1) as f64;
    let least = low.max(high.min(0.0) - reach);
    let most = high.min(least.max(0.0) + reach);
    let values = Values::among(least as i64..=most as i64);
    TotalSet { values, below: low < least, above: high > most }
}

struct Bounder<'a> {
    names: FxHashMap<usize, Bounds>,
    budget: &'a mut OddsBudget,
}

impl Bounder<'_> {
    fn of(&mut self, node: &Node) -> Bounds {
        let total = match node {
            Node::Name(name) => {
                return self.names.get(&name.slot).copied().unwrap_or(UNKNOWN);
            }
            Node::Block(block) => return self.block(block),
            Node::If(fork) => {
                return self.of(&fork.then).or(self.of(&fork.otherwise));
            }
            Node::Binary { operator, sides, .. } => {
                let [left, right] =
                    sides.each_ref().map(|side| self.of(side).total);
                binary(left, *operator, right)
            }
            Node::Call { function: Builtin::Pick, arguments, .. } => {
                let cases =
                    arguments[1..].iter().map(|case| self.of(case).total);
                cases.reduce(hull).unwrap_or(ANY)
            }
            Node::Query(query) => {
                let pool = self.of(&query.pool);
                let each = hull(pool.each, [0.0; 2]);
                match &query.measure {
                    PoolMeasure::Ranked(Nth, _) => each,
                    PoolMeasure::Ranked(Highest | Lowest, rank) => {
                        let most =
                            self.of(rank).total[1].min(pool.most_members);
                        binary(each, Operator::Multiply, [0.0, most])
                    }
                    _ => [0.0, pool.most_members],
                }
            }
            _ => return self.term(node).unwrap_or(UNKNOWN),
        };
        Bounds { total, each: total, most_members: 1.0 }
    }

    fn term(&mut self, node: &Node) -> Option<Bounds> {
        let is_plain = |part: &Node| part.is_term() && part.slot().is_none();
        node.nodes().into_iter().all(is_plain).then_some(())?;
        let hand = Checker::new(node, self.budget).hand(node).ok()?;
        let interval = |set: &TotalSet| {
            let low = if set.below { ANY[0] } else { set.values.low() as f64 };
            [low, if set.above { ANY[1] } else { set.values.high() as f64 }]
        };
        Some(Bounds {
            total: interval(&hand.total),
            each: interval(&hand.each),
            most_members: interval(&hand.count)[1],
        })
    }

    /// The bounds of a block's result. A name gets the union of all its values,
    /// and is unbounded where its own value depends on it.
    fn block(&mut self, block: &Block) -> Bounds {
        for statement in block.all() {
            let Some(name) = statement.name() else { continue };
            let values = block.values_of(name.slot).into_iter();
            let mut bounds = Vec::from_iter(values.map(|value| self.of(value)));
            bounds.extend(statement.domain().map(|domain| {
                let each = match domain {
                    Domain::Pool(pool) => self.of(&pool.node).each,
                    Domain::Range(ends) => {
                        [0, 1].map(|end| self.of(&ends[end].node).total[end])
                    }
                };
                let one = Bounds { total: each, each, most_members: 1.0 };
                if name.is_pool { UNKNOWN } else { one }
            }));
            let bounds = bounds.into_iter().reduce(Bounds::or);
            self.names.insert(name.slot, bounds.unwrap_or(UNKNOWN));
        }
        self.of(&block.result)
    }
}

impl Bounds {
    fn or(self, other: Self) -> Self {
        Self {
            total: hull(self.total, other.total),
            each: hull(self.each, other.each),
            most_members: self.most_members.max(other.most_members),
        }
    }
}
