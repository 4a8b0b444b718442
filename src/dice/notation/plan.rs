//! The best play of a program with choices: what to choose in each state.

use std::collections::BTreeMap;
use std::fmt;

use super::code::Code;
use super::code::pools::Pools;
use super::follow::policy::Policy;
pub(crate) use super::position::{Position, PositionAnswer};
use crate::dice::limits::PLAN_CASES;
use crate::text::user_text::quoted;
use crate::text::words::{joined, listed};

/// What a name holds, or what is chosen. It displays as it is typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Held {
    /// A number, or the total of a pool whose members do not matter.
    Number(i64),
    /// The members of a pool, ascending.
    Members(Vec<i64>),
}

impl Held {
    /// What a register's `value` stands for.
    pub(super) fn of(value: i64, is_pool: bool, pools: &Pools) -> Self {
        if is_pool {
            Self::Members(pools.members(value).to_vec())
        } else {
            Self::Number(value)
        }
    }

    /// The value of a register that holds it.
    pub(super) fn value(&self, pools: &mut Pools) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Members(members) => pools.list(members),
        }
    }
}

impl fmt::Display for Held {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Members(all) => write!(out, "{{{}}}", joined(all, ",")),
        }
    }
}

/// What some names hold, after an `opening`; nothing if none has a name.
pub(super) fn held_in_words(opening: &str, held: Vec<(&str, Held)>) -> String {
    let named = held.into_iter().filter(|(name, _)| !name.is_empty());
    match listed(
        named.map(|(name, it)| format!("{} is {it}", quoted(name))),
        "and",
    ) {
        words if words.is_empty() => words,
        words => format!("{opening}{words}"),
    }
}

/// The play that makes the mean of a program's result highest, or lowest,
/// against any rival's best.
#[derive(Clone, Copy)]
pub(crate) struct BestPlay<'a> {
    pub(super) code: &'a Code,
    pub(super) policy: &'a Policy,
}

impl BestPlay<'_> {
    /// Whether it makes the mean lowest.
    pub fn minimizes(self) -> bool {
        self.policy.minimizes
    }

    /// Whether a rival chooses too.
    pub fn has_rival(self) -> bool {
        self.code.sites.iter().any(|site| site.is_rival())
    }

    /// The states in which something is chosen.
    pub fn cases(self) -> usize {
        self.policy.cases(self.code)
    }

    /// Each `choose` and `keep` that can be reached, in order, unless they have
    /// more than 500,000 cases in all.
    pub fn choices(self) -> Option<Vec<ChoicePoint>> {
        (self.cases() <= PLAN_CASES).then(|| self.policy.choices(self.code))
    }

    /// A position to ask about, if any has several options.
    pub fn example(self) -> Option<Position> {
        self.policy.example(self.code)
    }

    /// The states that were solved for it, which it keeps in memory.
    pub fn states(self) -> usize {
        self.policy.states()
    }
}

/// What to do at one `choose` or `keep`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub(crate) struct ChoicePoint {
    /// The name that is given the choice.
    pub name: String,
    /// Whether it is the rival's.
    pub is_rival: bool,
    /// The names that still matter there, in the order in which they begin.
    pub names: Vec<String>,
    /// For each list of their values that any play could lead to.
    pub picks: BTreeMap<Vec<Held>, Pick>,
}

/// The best choice in one state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub(crate) struct Pick {
    /// The number to choose, or the members to keep.
    pub choice: Held,
    /// The other choices that are just as good, if they too lead to an end and
    /// the choice has few states.
    pub ties: Vec<Held>,
    /// The mean result from there on with the best play, where any tallies
    /// start again from 0.
    pub mean: f64,
    /// Whether there is no other option.
    pub is_forced: bool,
    /// Whether the state can come about with the best play.
    pub is_reached: bool,
}
