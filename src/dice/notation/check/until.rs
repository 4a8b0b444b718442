//! Makes sure that an `until` ends, and soon enough, whatever its names are.

use std::collections::{BTreeMap, HashMap};

use super::names::uses_as_pool;
use super::{Checked, Checker, NEGLIGIBLE, Totals};
use super::{at, past_limit, require, within_limit};
use crate::dice::limits;
use crate::dice::notation::Values;
use crate::dice::notation::exact::Successes;
use crate::dice::notation::tree::{Binding, Group, Members, Name, Node};
use crate::text::words::listed;

const LIKELIER: &str = "Wait for something likelier.";
const TOO_LARGE: &str = "this `until` is too large to be sure that it ends. \
    Wait for a roll of fewer dice.";

/// The chances of success found so far.
#[derive(Default)]
pub(super) struct Chances {
    solver: Successes,
    /// By the place of the `until` and the values of its names.
    known: HashMap<(usize, Vec<i64>), f64>,
}

/// A name from outside an `until`, and its value.
type Given<'a> = (&'a Name, i64);

impl Checker {
    /// The numbers of tries that an `until` may take.
    pub(super) fn until(&mut self, roll: &Node, place: usize) -> Checked {
        let (totals, cost) = self.apart(|checker| checker.node(roll))?;
        let chance = self.chance(roll, &totals, place).map_err(at(place))?;
        self.spend(cost.tried(1.0 / chance))
            .map_err(|cause| format!("{cause}. {LIKELIER}"))
            .map_err(at(place))?;
        if !totals.can_be_zero() {
            return Ok(Totals::just(1));
        }
        let tries = libm::log(NEGLIGIBLE) / libm::log1p(-chance);
        let most = (tries.ceil() as i64).max(1);
        require(most as u64 <= limits::TOTALS, || {
            let cause = past_limit(limits::TOTALS, "distinct totals");
            format!("{cause}. {LIKELIER}")
        })
        .map_err(at(place))?;
        let values = Values::among(1..=most);
        within_limit(place, Ok(Totals::open_ended(values, chance < 1.0)))
    }

    /// The chance, above 0, that a try succeeds.
    fn chance(
        &mut self,
        roll: &Node,
        totals: &Totals,
        place: usize,
    ) -> Result<f64, String> {
        if !totals.can_be_zero() {
            return Ok(1.0);
        }
        let given = self.given(roll);
        require(totals.can_hold(), || {
            never_ends(roll, given.as_deref().unwrap_or_default())
        })?;
        let given = given?;
        let key = (place, given.iter().map(|&(_, value)| value).collect());
        if let Some(&chance) = self.chances.known.get(&key) {
            return Ok(chance);
        }
        let whole = given.iter().fold(roll.clone(), with_value);
        let chance = self.chances.solver.chance(&whole).or(Err(TOO_LARGE))?;
        require(chance > 0.0, || never_ends(roll, &given))?;
        self.chances.known.insert(key, chance);
        Ok(chance)
    }

    /// The names that a roll takes from outside. Each must be one number.
    fn given<'a>(&self, roll: &'a Node) -> Result<Vec<Given<'a>>, String> {
        let nodes = roll.nodes();
        let mut names = BTreeMap::new();
        // A `let` is listed after every use of its name.
        for node in &nodes {
            if let Node::Name(name) = node {
                names.insert(name.slot, name);
            } else if let Node::Let(binding) = node {
                names.remove(&binding.name.slot);
            }
        }
        let values = names.into_values().map(|name| {
            let hand = &self.names[&name.slot];
            let is_number = hand.count.single() == Some(1)
                || uses_as_pool(name.slot, &nodes) == 0;
            let value = hand.total.single().filter(|_| is_number);
            value.map(|value| (name, value)).ok_or_else(|| unsure(name))
        });
        values.collect()
    }
}

/// The `body` within a `let` that gives a name its value.
fn with_value(body: Node, given: &Given) -> Node {
    let &(name, value) = given;
    let mut roll = Node::Number(value);
    if name.is_pool {
        roll = Node::Group(Box::new(Group {
            place: name.place,
            members: Members::Listed(vec![roll]),
            selections: Vec::new(),
            success: None,
            failure: None,
        }));
    }
    Node::Let(Box::new(Binding::new(name.clone(), roll, body)))
}

/// The cause where no try can succeed.
fn never_ends(roll: &Node, given: &[Given]) -> String {
    if given.is_empty() {
        return "this `until` would never end: no roll meets it. Check its \
                numbers."
            .into();
    }
    let values =
        given.iter().map(|(name, n)| format!("`{}` is {n}", name.text));
    let values = listed(values, "and");
    let way = if roll.pools().is_empty() {
        "A name keeps its value from try to try; put the dice inside, as in \
         until(d6 = 6)."
    } else {
        "Leave that case out with `if`."
    };
    format!("this `until` would never end when {values}. {way}")
}

/// The cause where a name has too many cases to try.
fn unsure(name: &Name) -> String {
    format!(
        "this `until` may never end for some roll of `{}`. First name a \
         number with few values, as in let n = highest(p); until(d6 >= n).",
        name.text
    )
}
