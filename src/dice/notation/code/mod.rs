//! The flat code of an expression or a program: instructions on registers,
//! which the roller runs and the solver follows.
//!
//! A register holds a number, or the number of a pool in `Pools`. The first
//! registers are the names, by slot. Every roll and choice begins with a
//! `Site`. The roller steps over it and throws real dice, while the solver
//! stops there, and goes on behind it once for each outcome.

mod compile;
mod live;
pub(super) mod machine;
mod names;
pub(super) mod pools;

use std::cmp::Ordering;

use super::modifiers::{KeepOrDrop, Scoring};
use super::tree::{Node, Pool, PoolMeasure};
use crate::text::operators::{Comparison, Operator};

/// The number of a register.
pub(super) type Register = u32;

/// The ways in which one number may stand to another, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orders(u8);

impl Orders {
    pub const EQUAL: Self = Self(0b010);
    pub const ABOVE: Self = Self(0b100);
    const ANY: Self = Self(0b111);

    /// Those that a comparison accepts.
    pub fn of(how: Comparison) -> Self {
        let orders = [Ordering::Greater, Ordering::Equal, Ordering::Less];
        let add = |bits, order| bits << 1 | u8::from(how.accepts(order));
        Self(orders.into_iter().fold(0, add))
    }

    /// All the others.
    pub fn opposite(self) -> Self {
        Self(Self::ANY.0 - self.0)
    }

    /// Whether `left` stands to `right` in one of them.
    #[inline(always)]
    pub fn hold(self, left: i64, right: i64) -> bool {
        self.0 >> (left.cmp(&right) as i8 + 1) & 1 == 1
    }
}

/// An instruction. It reads its registers before it writes `to`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Copy {
        to: Register,
        from: Register,
    },
    Add {
        to: Register,
        left: Register,
        right: Register,
    },
    Apply {
        to: Register,
        operator: Operator,
        left: Register,
        right: Register,
    },
    Compare {
        to: Register,
        orders: Orders,
        left: Register,
        right: Register,
    },
    Jump {
        target: u32,
    },
    /// Jumps if the orders hold.
    Branch {
        target: u32,
        orders: Orders,
        left: Register,
        right: Register,
    },
    /// Jumps back, for so many `steps`. The solver may stop at the `pause`.
    Loop {
        target: u32,
        steps: u32,
        pause: Option<u16>,
    },
    /// Takes one of the so many jumps that follow, counted from 1.
    Switch {
        index: Register,
        cases: u32,
    },
    /// Fails unless a `repeat` may have this count.
    Repeats {
        count: Register,
    },
    Total {
        to: Register,
        pool: Register,
    },
    Size {
        to: Register,
        pool: Register,
    },
    /// How many members stand to a limit in one of the orders.
    Count {
        to: Register,
        pool: Register,
        orders: Orders,
        limit: Register,
    },
    /// Any of the `queries`, of a pool.
    Query {
        to: Register,
        pool: Register,
        query: u32,
    },
    /// Any of the `queries`, of one number.
    Test {
        to: Register,
        value: Register,
        query: u32,
    },
    Join {
        to: Register,
        left: Register,
        right: Register,
    },
    Without {
        to: Register,
        left: Register,
        right: Register,
    },
    /// Adds what a value scores in one of the `groups`.
    AddScore {
        sum: Register,
        value: Register,
        group: u32,
    },
    /// What the members of a pool score in one of the `groups`.
    Score {
        to: Register,
        pool: Register,
        group: u32,
    },
    /// Begins a list of members, within any that is open.
    Open,
    Push {
        value: Register,
    },
    /// Pushes each member of a pool.
    Spread {
        pool: Register,
    },
    /// Applies the keeps and drops of one of the `groups` to the open list.
    Select {
        group: u32,
    },
    /// Leaves the members of the open list to the list round it.
    Merge,
    /// Makes a pool of the open list.
    Close {
        to: Register,
    },
    /// Takes the members that show the next face out of a pool.
    Deal {
        deck: Register,
        face: Register,
        count: Register,
        upwards: bool,
    },
    /// Throws one of the `throws`.
    Throw {
        to: Register,
        count: Register,
        throw: u32,
    },
    /// One of the `sites` begins.
    Site(u32),
    /// The choice at one of the `sites` is made.
    Offer(u32),
    /// The option just taken does not meet its `where`.
    Bar,
    /// A `given` does not hold.
    Discard,
    Result {
        value: Register,
    },
    /// Tells of a name's new value.
    TellName {
        name: Register,
    },
    /// Tells of the condition that is one of the `texts`.
    TellBranch {
        text: u32,
        holds: bool,
    },
}

/// Instructions, and where each was typed.
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    pub ops: Vec<Op>,
    pub places: Vec<usize>,
}

/// What a register is for.
#[derive(Clone, Debug, Default)]
pub(super) struct Role {
    /// A name, or the text that gave the value. Empty for what no report of a
    /// choice can need.
    pub text: String,
    pub is_pool: bool,
    /// Whether it keeps its first value.
    pub is_constant: bool,
}

/// Dice to throw.
#[derive(Clone, Debug)]
pub(super) struct Throw {
    pub pool: Pool,
    /// Holds the sides, where they are worked out.
    pub sides: Option<Register>,
    pub gives: Thrown,
    /// The throws that one die takes on average, rounded up.
    pub steps: u64,
    /// The registers that matter as it begins.
    pub live: Vec<Register>,
}

/// What a throw gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Thrown {
    Total,
    Hand,
    /// Its dice are pushed onto the open list.
    Members,
}

/// A point at which the solver has states.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub kind: SiteKind,
    pub place: usize,
    /// The registers on which its outcomes depend.
    pub inputs: Vec<Register>,
    /// The registers that an outcome sets.
    pub outputs: Vec<Register>,
    /// The instruction after its `Op::Site`.
    pub start: u32,
    /// The instruction that follows an outcome.
    pub resume: u32,
    /// The registers that matter there, ascending, without the tallies.
    pub live: Vec<Register>,
    /// The tallies that have begun, each with its factor in the result.
    pub tallies: Vec<(Register, i64)>,
    /// Where the innermost `while` round it was typed.
    pub loop_place: Option<usize>,
}

/// What happens at a site.
#[derive(Clone, Debug)]
pub(super) enum SiteKind {
    /// A term is rolled. Its names stand for the inputs.
    Roll(Node, Wanted),
    /// The next face of a deck is dealt. The outputs are as in `Op::Deal`.
    Deal,
    /// A `while` has gone round often with nothing to roll or choose.
    Pause,
    Choice {
        options: Options,
        is_rival: bool,
    },
}

/// How much of a roll the solver must know.
#[derive(Clone, Debug)]
pub(super) enum Wanted {
    Total,
    Hand,
    /// The answer to each of these, and then the total if there is an output
    /// for it.
    Answers(Vec<PoolMeasure>),
    /// Nothing yet: its faces are dealt as they are asked for.
    Deck {
        upwards: bool,
    },
}

/// What a player picks from. The inputs are the ends, or the pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Options {
    Range,
    Member,
    Subset,
}

/// An expression or a program, compiled.
#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    /// With every name worked out and told of.
    pub told: Listing,
    /// With only what the result needs. Sites and throws refer to this.
    pub lean: Listing,
    /// By register: its first value.
    pub initial: Vec<i64>,
    pub roles: Vec<Role>,
    pub sites: Vec<Site>,
    pub throws: Vec<Throw>,
    /// Each with the registers of its arguments.
    pub queries: Vec<(PoolMeasure, Vec<Register>)>,
    pub groups: Vec<(Vec<KeepOrDrop>, Scoring)>,
    pub texts: Vec<String>,
    /// The names that are only added to, each with its factor in the result.
    pub tallies: Vec<(Register, i64)>,
    /// Where its last `given` was typed.
    pub given: Option<usize>,
    pub has_loops: bool,
    pub has_while: bool,
    /// Whether a `while` adds to a name that it does not test, so that the
    /// states may have no end.
    pub has_counter: bool,
    /// Whether any dice explode or are rolled `until` they pass.
    pub explodes: bool,
}

impl Code {
    /// Whether a player or a rival picks anything.
    pub fn has_choices(&self) -> bool {
        self.sites.iter().any(|site| site.is_choice())
    }

    /// The counts that are made of pools, each with its limits, if those are
    /// plain numbers and nothing else is ever asked of a pool.
    pub fn only_counts(&self) -> Option<Vec<(&PoolMeasure, Vec<i64>)>> {
        let is_count = |op: &Op| {
            !matches!(
                op,
                Op::Total { .. }
                    | Op::Without { .. }
                    | Op::Score { .. }
                    | Op::Spread { .. }
                    | Op::Deal { .. }
                    | Op::Offer(_)
            )
        };
        let rolls = self
            .sites
            .iter()
            .filter(|it| matches!(it.kind, SiteKind::Roll(..)));
        let reads_pool = rolls
            .flat_map(|it| &it.inputs)
            .any(|&it| self.roles[it as usize].is_pool);
        (!reads_pool && self.lean.ops.iter().all(is_count)).then_some(())?;
        let counts = self.queries.iter().map(|(measure, limits)| {
            let limit = |&it: &Register| {
                self.roles[it as usize]
                    .is_constant
                    .then(|| self.initial[it as usize])
            };
            matches!(measure, PoolMeasure::Count(_)).then_some(())?;
            Some((measure, limits.iter().map(limit).collect::<Option<_>>()?))
        });
        counts.collect()
    }
}

impl Op {
    /// Whether the roller and the solver carry it out alike.
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        !matches!(
            self,
            Self::Loop { .. }
                | Self::Throw { .. }
                | Self::Site(_)
                | Self::Offer(_)
                | Self::Bar
                | Self::Discard
                | Self::Result { .. }
                | Self::TellName { .. }
                | Self::TellBranch { .. }
        )
    }

    /// Whether it jumps back to before the instruction `at`.
    pub fn loops_back_to(&self, at: u32) -> bool {
        matches!(*self, Self::Loop { target, .. } if target < at)
    }
}

impl Site {
    /// Whether a player or a rival picks there.
    pub fn is_choice(&self) -> bool {
        matches!(self.kind, SiteKind::Choice { .. })
    }

    /// Whether a rival picks there.
    pub fn is_rival(&self) -> bool {
        matches!(self.kind, SiteKind::Choice { is_rival: true, .. })
    }
}
