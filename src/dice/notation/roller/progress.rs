//! How far a roll had got when its dice ran out, and going on from there.

use super::Roller;
use crate::dice::notation::Expression;
use crate::dice::notation::code::{Code, Member, Op, OpenList, Register};
use crate::dice::source::{DiceError, DiceSource};

/// All that decides the rest of a roll, other than the dice to come. Two rolls
/// of an expression with equal progress end alike on the same dice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct RollProgress {
    /// The instruction whose dice ran out.
    at: usize,
    /// As that instruction began: the live registers, and then the open lists.
    /// A pool or a list is its length and then its members.
    values: Vec<i64>,
    /// How far that instruction had got, as `ThrowProgress` has it.
    thrown: Vec<i64>,
}

/// The live registers of the throw `at`, each with whether it holds a pool.
fn live(code: &Code, at: usize) -> impl Iterator<Item = (Register, bool)> {
    let Op::Throw { throw, .. } = code.pruned.ops[at] else {
        unreachable!("only a throw can run out of dice");
    };
    let live = code.throws[throw as usize].live.iter();
    live.map(|&register| (register, code.role(register).is_pool))
}

/// Takes a length and then that many members from the front of some `values`.
fn take_list<'a>(values: &mut &'a [i64]) -> &'a [i64] {
    let list;
    (list, *values) = values[1..].split_at(values[0] as usize);
    list
}

/// These need a roller made by `totals_only`.
impl Roller {
    pub fn progress(&mut self, expression: &Expression) -> RollProgress {
        let machine = &self.machine;
        let (at, mut values) = (machine.at - 1, Vec::new());
        for (register, is_pool) in live(&expression.code, at) {
            let value = machine.registers[register];
            let members = is_pool.then(|| machine.pools.members(value));
            values.push(members.map_or(value, |all| all.len() as i64));
            values.extend(members.unwrap_or_default());
        }
        let ends = machine.lists.iter().skip(1).map(|list| list.start);
        let ends = ends.chain([machine.members.len()]);
        let mut members = &machine.members[..];
        for (list, end) in machine.lists.iter().zip(ends) {
            let own;
            (own, members) = members.split_at(end - list.start);
            values.push(own.len() as i64);
            let start = values.len();
            values.extend(own.iter().map(|member| member.total));
            values[start..].sort_unstable();
        }
        let thrown = std::mem::take(&mut self.thrower.progress.0);
        RollProgress { at, values, thrown }
    }

    /// Rolls on from the start of the throw in which a roll had this
    /// `progress`.
    pub fn resume(
        &mut self,
        expression: &Expression,
        progress: &RollProgress,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        self.begin(&expression.code);
        let (machine, mut values) = (&mut self.machine, &progress.values[..]);
        machine.at = progress.at;
        for (register, is_pool) in live(&expression.code, progress.at) {
            machine.registers[register] = if is_pool {
                machine.pools.list(take_list(&mut values))
            } else {
                *values.split_off_first().expect("each register has a value")
            };
        }
        while !values.is_empty() {
            let start = machine.members.len();
            machine.lists.push(OpenList { start, next_die: 0 });
            for &total in take_list(&mut values) {
                machine.members.push(Member { total, dice: 0..0 });
            }
        }
        self.finish(expression, dice)
    }

    /// Whether the last roll got past the throw at which it began.
    pub fn has_finished_a_throw(&self) -> bool {
        self.throws > 0
    }
}
