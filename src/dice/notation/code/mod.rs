//! The flat code of an expression or a program: instructions on registers,
//! which the roller runs and the solver follows.
//!
//! A register holds a number, or the number of a pool in `PoolArena`. The first
//! registers are the names, by slot. Every roll and choice begins with a
//! `Site`. The roller steps over it and throws real dice, while the solver
//! stops there, and goes on after it once for each outcome.

mod compile;
mod live;
mod machine;
mod names;
mod pools;

use std::cmp::Ordering;

use super::{KeepOrDrop, Name, Node, Pool, PoolMeasure, Scoring};
use crate::text::operators::{Comparison, Operator};
pub(super) use machine::{Machine, Member, OpenList};
pub(crate) use pools::Held;
pub(super) use pools::{EMPTY, PoolArena, held_in_words};

pub(super) type Register = u32;

/// The ways in which one number may stand to another, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orderings(u8);

impl Orderings {
    pub const EQUAL: Self = Self(0b010);
    pub const ABOVE: Self = Self(0b100);
    const ANY: Self = Self(0b111);

    pub fn of(how: Comparison) -> Self {
        let orders = [Ordering::Greater, Ordering::Equal, Ordering::Less];
        let add = |bits, order| bits << 1 | u8::from(how.accepts(order));
        Self(orders.into_iter().fold(0, add))
    }

    pub fn opposite(self) -> Self {
        Self(Self::ANY.0 - self.0)
    }

    #[inline(always)]
    pub fn hold(self, left: i64, right: i64) -> bool {
        // Bits 0, 1 and 2 are less, equal and greater. No branch is needed.
        self.0 >> (left.cmp(&right) as i8 + 1) & 1 == 1
    }
}

/// An instruction. It reads its registers before it writes `to`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    /// Copies a number, or the number of a pool.
    Copy { to: Register, from: Register },
    /// `Apply` for the commonest operator, without a second dispatch.
    Add { to: Register, left: Register, right: Register },
    /// Arithmetic. It fails on overflow or a division by zero.
    Apply { to: Register, operator: Operator, left: Register, right: Register },
    /// Gives 1 if the comparison holds, and otherwise 0.
    Compare { to: Register, test: Orderings, left: Register, right: Register },
    /// Jumps forwards.
    Jump { target: u32 },
    /// Jumps forwards if the comparison holds.
    Branch { target: u32, test: Orderings, left: Register, right: Register },
    /// Jumps back, and pays `steps`. The solver may stop at the site `pause`.
    Loop { target: u32, steps: u32, pause: Option<u16> },
    /// Takes one of the `cases` jumps that follow, counted from 1.
    Switch { index: Register, cases: u32 },
    /// Fails unless a `repeat` may have this count.
    Repeats { count: Register },
    /// Adds up the members of a pool.
    Total { to: Register, pool: Register },
    /// Counts all the members of a pool.
    Size { to: Register, pool: Register },
    /// Counts the members that pass a comparison with `limit`.
    Count { to: Register, pool: Register, test: Orderings, limit: Register },
    /// Answers one of `Code::queries` for a pool.
    Query { to: Register, pool: Register, query: u32 },
    /// Answers one of `Code::queries` for a single number.
    Test { to: Register, value: Register, query: u32 },
    /// Makes a pool of all the members of two.
    Join { to: Register, left: Register, right: Register },
    /// Makes a pool of the members of `left` that `right` does not cancel.
    Without { to: Register, left: Register, right: Register },
    /// Adds what a value scores in one of `Code::groups`.
    AddScore { sum: Register, value: Register, group: u32 },
    /// Gives what the members of a pool score in one of `Code::groups`.
    Score { to: Register, pool: Register, group: u32 },
    /// Begins a list of members, within any that is open.
    Open,
    /// Adds a member to the open list.
    Push { value: Register },
    /// Adds each member of a pool to the open list.
    Spread { pool: Register },
    /// Applies the keeps and drops of one of `Code::groups` to the open list.
    Select { group: u32 },
    /// Ends the open list, and leaves its members to the enclosing one.
    Merge,
    /// Ends the open list, and makes a pool of it.
    Close { to: Register },
    /// Takes the members that show the next face out of a pool.
    Deal { deck: Register, face: Register, count: Register, upwards: bool },
    /// Throws `count` dice of one of `Code::throws`.
    Throw { to: Register, count: Register, throw: u32 },
    /// Begins one of `Code::sites`.
    Site(u32),
    /// Makes the choice at one of `Code::sites`.
    Offer(u32),
    /// Rejects the option just taken, which does not meet its `where`.
    Reject,
    /// Throws the round away, because a `given` does not hold.
    Discard,
    /// Ends the round.
    Result { value: Register },
    /// Records a name's new value in the trace.
    TraceName { name: Register },
    /// Records whether a condition, one of `Code::texts`, held.
    TraceBranch { text: u32, holds: bool },
}

/// A sequence of instructions.
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    pub ops: Vec<Op>,
    /// For each instruction, where in the text it comes from.
    pub offsets: Vec<usize>,
}

/// What a register holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Role {
    /// A name, or the text that gave the value. Empty for a temporary.
    pub text: String,
    pub is_pool: bool,
    pub is_constant: bool,
}

/// The dice of an `Op::Throw`.
#[derive(Clone, Debug)]
pub(super) struct Throw {
    pub pool: Pool,
    /// The register with the sides, if they are computed as in `d(n)`.
    pub sides: Option<Register>,
    pub output: ThrowOutput,
    /// The throws that one die takes on average, rounded up.
    pub steps: u64,
    /// The live registers before the throw, ascending.
    pub live: Vec<Register>,
}

/// What a throw leaves for the next instructions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ThrowOutput {
    Total,
    Hand,
    /// Each kept die is pushed onto the open list.
    Members,
}

/// A name that is only added to, and that only the result reads. The solver can
/// leave it out of the states, and count what a move adds to it as a gain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub register: Register,
    /// What the result multiplies it by.
    pub factor: i64,
}

/// A point at which the solver has states.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub kind: SiteKind,
    pub offset: usize,
    pub inputs: Vec<Register>,
    pub outputs: Vec<Register>,
    /// The instruction after the site's `Op::Site`.
    pub start: u32,
    /// The instruction that follows an outcome.
    pub resume: u32,
    /// The live registers, ascending, without the tallies. They make up a
    /// state.
    pub live: Vec<Register>,
    /// Whether any of the outputs is read afterwards.
    pub is_used: bool,
    pub tallies: Vec<Tally>,
    /// Where the innermost enclosing `while` was typed.
    pub loop_offset: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum SiteKind {
    /// A term is rolled. Its names stand for the inputs.
    Roll(Node, RollOutput),
    /// Several `let`s are taken as one roll, and solved once for each value of
    /// the inputs. The number is that of their `End` site.
    Lets(usize),
    /// The end of such `let`s, whose states are their outcomes.
    End,
    /// The next face of a deck is dealt. The outputs are as in `Op::Deal`.
    Deal,
    /// A `while` has gone round often with nothing to roll or choose.
    Pause,
    /// The player or the rival picks an option.
    Choice { options: Options, is_rival: bool },
}

/// How much of a roll the solver must know.
#[derive(Clone, Debug)]
pub(super) enum RollOutput {
    /// Only the total.
    Total,
    /// Every member.
    Hand,
    /// The answer to each of these `queries`, and then the total if there is an
    /// output for it.
    Answers(Vec<usize>),
    /// Nothing yet: the faces are dealt as a loop asks for them.
    Deck { upwards: bool },
}

/// What a player picks from. The inputs are the ends, or the pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Options {
    Range,
    Member,
    Subset,
}

/// A compiled text: its instructions, and the tables that they index.
#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    /// Every instruction, for a roll that reports its names and branches.
    pub traced: Listing,
    /// Only what the result needs. Sites and throws refer to this listing.
    pub pruned: Listing,
    /// The first value of each register.
    pub initial: Vec<i64>,
    pub roles: Vec<Role>,
    pub sites: Vec<Site>,
    pub throws: Vec<Throw>,
    pub queries: Vec<(PoolMeasure, Vec<Register>)>,
    pub groups: Vec<(Vec<KeepOrDrop>, Scoring)>,
    pub texts: Vec<String>,
    pub tallies: Vec<Tally>,
    /// Where the last `given` was typed.
    pub given: Option<usize>,
    pub has_loops: bool,
    pub has_while: bool,
    /// Whether a `while` adds to a name that it does not test, so that the
    /// states may have no end.
    pub has_counter: bool,
    /// Whether explosions or `until` may throw any number of dice.
    pub explodes: bool,
}

impl Code {
    #[inline]
    pub fn role(&self, register: Register) -> &Role {
        &self.roles[register as usize]
    }

    #[inline]
    pub fn site(&self, number: u32) -> &Site {
        &self.sites[number as usize]
    }

    pub fn has_choices(&self) -> bool {
        self.sites.iter().any(|site| site.is_choice())
    }

    /// Every count of a pool with its limits, provided that the limits are
    /// constants and that nothing else is ever asked of a pool.
    pub fn only_counts(&self) -> Option<Vec<(&PoolMeasure, Vec<i64>)>> {
        use Op::{Deal, Offer, Score, Spread, Total, Without};
        let reads_faces = |op: &Op| {
            matches!(op, Total { .. } | Score { .. } | Without { .. })
                || matches!(op, Spread { .. } | Deal { .. } | Offer(_))
        };
        let rolls_from_pool = |site: &Site| {
            matches!(site.kind, SiteKind::Roll(..))
                && site.inputs.iter().any(|&input| self.role(input).is_pool)
        };
        if self.pruned.ops.iter().any(reads_faces)
            || self.sites.iter().any(rolls_from_pool)
        {
            return None;
        }
        let constant = |&limit: &Register| {
            self.role(limit).is_constant.then(|| self.initial[limit as usize])
        };
        let counts = self.queries.iter().map(|(measure, limits)| {
            matches!(measure, PoolMeasure::Count(_)).then_some(())?;
            Some((measure, limits.iter().map(constant).collect::<Option<_>>()?))
        });
        counts.collect()
    }
}

impl Name {
    fn register(&self) -> Register {
        self.slot as Register
    }
}

impl Op {
    fn target(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { target }
            | Self::Branch { target, .. }
            | Self::Loop { target, .. } => Some(target),
            _ => None,
        }
    }

    /// Whether the roller and the solver carry out this instruction alike.
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        !matches!(
            self,
            Self::Loop { .. }
                | Self::Throw { .. }
                | Self::Site(_)
                | Self::Offer(_)
                | Self::Reject
                | Self::Discard
                | Self::Result { .. }
                | Self::TraceName { .. }
                | Self::TraceBranch { .. }
        )
    }
}

impl Site {
    pub fn is_choice(&self) -> bool {
        matches!(self.kind, SiteKind::Choice { .. })
    }

    pub fn is_rival(&self) -> bool {
        matches!(self.kind, SiteKind::Choice { is_rival: true, .. })
    }
}
