//! Finds the totals that an expression can make, and refuses one that could
//! never end, divide by zero, overflow or pass a limit.

mod conditions;
mod cost;
mod dice;
mod members;
mod names;
mod operators;
#[cfg(test)]
mod tests;
mod totals;
mod until;

use std::collections::HashMap;

use super::tree::Node;
use crate::dice::limits;
use crate::text::words::commas;
use cost::Cost;
use members::Hand;
use names::Care;
use totals::Totals;
use until::Chances;

/// Pairs of values tried before settling for ranges; a fraction of a second.
const WORK: u64 = 5_000_000 / limits::SHRINK;
/// Runs less likely than this are not counted against the limits.
const NEGLIGIBLE: f64 = 1e-13;
const OVERFLOW: &str = "this may overflow: totals must stay within ±9.2e18";

/// Why an expression cannot be rolled, and where.
pub(super) struct CheckError {
    pub place: usize,
    pub cause: String,
}

/// The result of checking a part.
type Checked<T = Totals> = Result<T, CheckError>;

/// The totals of an expression, and the dice thrown in an average roll.
///
/// Ranges forget that two uses of a name agree, so what they refuse gets a
/// closer look.
pub(super) fn check(tree: &Node) -> Checked<(Totals, u64)> {
    let mut checker = Checker::new(tree, Care::USUAL, Chances::default());
    let mut totals = checker.node(tree);
    if totals.is_err() && checker.could_look_closer {
        checker = Checker::new(tree, Care::CLOSE, checker.chances);
        totals = checker.node(tree).or(totals);
    }
    Ok((totals?, checker.cost.throws.ceil() as u64))
}

/// What is left of the work, and what is known of the roll so far.
struct Checker {
    work: u64,
    care: Care,
    /// Whether a name went by ranges that more care would take one by one.
    could_look_closer: bool,
    /// The parts visited so far. A large one counts as many.
    effort: u64,
    /// How often the current part is visited, for the values of its names.
    passes: u64,
    /// Whether the whole expression is only dice and arithmetic.
    is_arithmetic: bool,
    cost: Cost,
    /// What each name may stand for here, by slot.
    names: HashMap<usize, Hand>,
    chances: Chances,
}

impl Checker {
    /// A checker at the start of a `tree`.
    fn new(tree: &Node, care: Care, chances: Chances) -> Self {
        Self {
            work: WORK,
            care,
            could_look_closer: false,
            effort: 0,
            passes: 1,
            is_arithmetic: tree.is_arithmetic(),
            cost: Cost::default(),
            names: HashMap::new(),
            chances,
        }
    }

    /// The totals of any part.
    fn node(&mut self, node: &Node) -> Checked {
        let totals = match node {
            Node::Number(number) => Totals::just(*number),
            Node::Dice(pool) => {
                let count = self.node(&pool.count)?;
                within_limit(pool.place, self.pool(pool, &count))?
            }
            Node::Group(group) => self.group(group)?.total,
            Node::Binary { operator, sides, place } => {
                let left = self.node(&sides[0])?;
                let right = self.node(&sides[1])?;
                within_limit(*place, self.binary(&left, *operator, &right))?
            }
            Node::Logic(connective, sides) => self.logic(*connective, sides)?,
            Node::Not(inside) => self.node(inside)?.negation(),
            Node::Abs { inside, place } => {
                within_limit(*place, self.node(inside)?.abs())?
            }
            Node::In(test) => self.membership(test)?,
            Node::If(branches) => self.branches(branches)?,
            Node::Let(binding) => self.binding(binding)?,
            Node::Name(name) => self.names[&name.slot].total.clone(),
            Node::Query(query) => self.query(query)?,
            Node::Until { roll, place } => self.until(roll, *place)?,
        };
        self.cost.steps += 1.0;
        self.effort += totals.values.span_count();
        Ok(totals)
    }
}

/// The totals of the part at `place`, unless it failed or has too many.
fn within_limit(place: usize, totals: Result<Totals, String>) -> Checked {
    let totals = totals.map_err(at(place))?;
    let fits = totals.values.count() <= limits::TOTALS;
    let is = if totals.values.tight { "is" } else { "may be" };
    require(fits, || {
        let limit = commas(limits::TOTALS);
        format!("this {is} past the limit of {limit} distinct totals")
    })
    .map_err(at(place))?;
    Ok(totals)
}

/// Puts a cause at a place.
fn at(place: usize) -> impl Fn(String) -> CheckError {
    move |cause| CheckError { place, cause }
}

/// Refuses unless `holds`.
fn require(holds: bool, cause: impl Fn() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

/// The cause of a refusal at a limit.
fn past_limit(limit: impl ToString, of: &str) -> String {
    format!("this is past the limit of {} {of}", commas(limit))
}
