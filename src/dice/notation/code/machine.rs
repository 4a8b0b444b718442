//! Carries out the instructions that roll nothing and choose nothing, for the
//! roller and the solver alike.

use std::ops::{Index, IndexMut, Range};

use rustc_hash::FxHashMap;

use super::pools::PoolArena;
use super::{Code, Op, Register, Tally};
use crate::dice::limits::{MEMBERS, PROGRAM_STEPS, REPEATS};
use crate::dice::source::ProgramFault;

/// Reading this many members of a pool counts as a step.
const MEMBERS_PER_STEP: usize = 8;
const JOINS: usize = 1 << 16;

type Result<T> = std::result::Result<T, ProgramFault>;

enum Subject {
    Pool(Register),
    Number(Register),
}

#[derive(Clone, Default)]
pub(in crate::dice::notation) struct Registers(pub Vec<i64>);

impl Index<Register> for Registers {
    type Output = i64;

    #[inline(always)]
    fn index(&self, register: Register) -> &i64 {
        &self.0[register as usize]
    }
}

impl IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut i64 {
        &mut self.0[register as usize]
    }
}

/// A member of an open list, with the indices of the dice that made it.
#[derive(Clone)]
pub(in crate::dice::notation) struct Member {
    pub total: i64,
    pub dice: Range<usize>,
}

/// A list of members that `Op::Open` began, and that has not yet ended.
#[derive(Clone, Copy)]
pub(in crate::dice::notation) struct OpenList {
    /// The index of its first member in `Machine::members`.
    pub start: usize,
    /// The index of the first die of its next member.
    pub next_die: usize,
}

#[derive(Default)]
pub(in crate::dice::notation) struct Machine {
    pub registers: Registers,
    pub pools: PoolArena,
    pub at: usize,
    pub steps_left: u64,
    /// The members of the open lists, the innermost last.
    pub members: Vec<Member>,
    pub lists: Vec<OpenList>,
    /// How many dice the roller has recorded.
    pub thrown: usize,
    /// The indices of the recorded dice that a group has dropped.
    pub dropped: Vec<Range<usize>>,
    /// A cache of joins, which needs the pools to be interned.
    joins: Option<FxHashMap<(i64, i64), i64>>,
    arguments: Vec<i64>,
}

impl Machine {
    /// A machine for the solver, in which equal pools have equal numbers.
    pub fn interned(code: &Code) -> Self {
        Self {
            registers: Registers(code.initial.clone()),
            pools: PoolArena::interned(),
            steps_left: PROGRAM_STEPS,
            joins: Some(FxHashMap::default()),
            ..Self::default()
        }
    }

    /// What a tally now adds to the result.
    #[inline(always)]
    pub fn worth(&self, tally: &Tally) -> f64 {
        self.registers[tally.register] as f64 * tally.factor as f64
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        let left = self.steps_left.checked_sub(steps);
        self.steps_left = left.ok_or(ProgramFault::TooLong)?;
        Ok(())
    }

    /// Runs from `at` until an instruction that is not `Op::is_shared`, and
    /// returns that. `at` is then just past it, or past the one that failed.
    #[inline(always)]
    pub fn run(&mut self, code: &Code, ops: &[Op]) -> Result<Op> {
        let mut at = self.at;
        let stopped = loop {
            let op = &ops[at];
            at += 1;
            match self.step(code, op, &mut at) {
                Ok(true) => {}
                Ok(false) => break Ok(*op),
                Err(fault) => break Err(fault),
            }
        };
        self.at = at;
        stopped
    }

    /// Carries out an instruction, or returns false if it is not shared.
    #[inline(always)]
    fn step(&mut self, code: &Code, op: &Op, at: &mut usize) -> Result<bool> {
        let all = &mut self.registers;
        match *op {
            Op::Copy { to, from } => all[to] = all[from],
            Op::Add { to, left, right } => {
                let sum = all[left].checked_add(all[right]);
                all[to] = sum.ok_or(ProgramFault::Undefined)?;
            }
            Op::Apply { to, operator, left, right } => {
                let value = operator.apply(all[left], all[right]);
                all[to] = value.ok_or(ProgramFault::Undefined)?;
            }
            Op::Compare { to, test, left, right } => {
                all[to] = test.hold(all[left], all[right]).into();
            }
            Op::Size { to, pool } => {
                all[to] = self.pools.members(all[pool]).len() as i64
            }
            Op::Join { to, left, right } => {
                self.registers[to] = self.join(left, right)?
            }
            Op::Jump { target } => *at = target as usize,
            Op::Branch { target, test, left, right } => {
                if test.hold(all[left], all[right]) {
                    *at = target as usize;
                }
            }
            Op::Switch { index, cases } => match all[index] {
                case @ 1.. if case <= cases.into() => *at += case as usize - 1,
                case => return Err(ProgramFault::Pick(case)),
            },
            _ if op.is_shared() => self.pool_step(code, op)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The members of the pool in a register. Reading them costs steps.
    #[inline(always)]
    fn look_at(&mut self, pool: Register) -> Result<&[i64]> {
        let pool = self.registers[pool];
        self.spend((self.pools.members(pool).len() / MEMBERS_PER_STEP) as u64)?;
        Ok(self.pools.members(pool))
    }

    #[inline]
    fn pool_step(&mut self, code: &Code, op: &Op) -> Result<()> {
        let sum = |sum: i64, more: i64| sum.saturating_add(more);
        let (to, value) = match *op {
            Op::Total { to, pool } => {
                (to, self.look_at(pool)?.iter().copied().fold(0, sum))
            }
            Op::Count { to, pool, test, limit } => {
                let limit = self.registers[limit];
                let all = self.look_at(pool)?.iter();
                let passing = all.filter(|&&member| test.hold(member, limit));
                (to, passing.count() as i64)
            }
            Op::Score { to, pool, group } => {
                let (_, scoring) = code.groups[group as usize];
                let all = self.look_at(pool)?.iter();
                (to, all.map(|&member| scoring.score(member)).fold(0, sum))
            }
            Op::Query { to, pool, query } => {
                self.look_at(pool)?;
                (to, self.measure(code, query, Subject::Pool(pool)))
            }
            Op::Test { to, value, query } => {
                (to, self.measure(code, query, Subject::Number(value)))
            }
            Op::Without { to, left, right } => {
                self.look_at(left)?;
                self.look_at(right)?;
                let all = &self.registers;
                (to, self.pools.without(all[left], all[right]))
            }
            _ => return self.list_step(code, op),
        };
        self.registers[to] = value;
        Ok(())
    }

    fn measure(&mut self, code: &Code, query: u32, subject: Subject) -> i64 {
        let (measure, arguments) = &code.queries[query as usize];
        let all = &self.registers;
        self.arguments.clear();
        self.arguments.extend(arguments.iter().map(|&argument| all[argument]));
        let members = match subject {
            Subject::Pool(pool) => self.pools.members(all[pool]),
            Subject::Number(value) => std::slice::from_ref(&all[value]),
        };
        measure.of(members, &self.arguments)
    }

    #[inline(always)]
    fn join(&mut self, left: Register, right: Register) -> Result<i64> {
        let pair = (self.registers[left], self.registers[right]);
        let known = self.joins.as_ref().and_then(|joins| joins.get(&pair));
        if let Some(&known) = known {
            return Ok(known);
        }
        self.join_anew(left, right)
    }

    fn join_anew(&mut self, left: Register, right: Register) -> Result<i64> {
        let pair = (self.registers[left], self.registers[right]);
        if self.look_at(left)?.len() + self.look_at(right)?.len() > MEMBERS {
            return Err(ProgramFault::Members);
        }
        let joined = self.pools.join(pair.0, pair.1);
        if let Some(joins) = &mut self.joins {
            if joins.len() >= JOINS {
                joins.clear();
            }
            joins.insert(pair, joined);
        }
        Ok(joined)
    }

    fn list_step(&mut self, code: &Code, op: &Op) -> Result<()> {
        match *op {
            Op::Repeats { count } => match self.registers[count] {
                0..=REPEATS => {}
                count => return Err(ProgramFault::Count(count)),
            },
            Op::AddScore { sum, value, group } => {
                let (_, scoring) = code.groups[group as usize];
                let score = scoring.score(self.registers[value]);
                self.registers[sum] = self.registers[sum].saturating_add(score);
            }
            Op::Open => {
                let (start, next_die) = (self.members.len(), self.thrown);
                self.lists.push(OpenList { start, next_die });
            }
            Op::Push { value } => self.push(self.registers[value]),
            Op::Spread { pool } => self.spread(pool)?,
            Op::Select { group } => self.select(code, group),
            Op::Merge => drop(self.lists.pop()),
            Op::Close { to } => {
                let start = self.lists.pop().map_or(0, |list| list.start);
                for member in self.members.drain(start..) {
                    self.pools.push(member.total);
                }
                self.registers[to] = self.pools.close();
            }
            Op::Deal { deck, face, count, upwards } => {
                self.look_at(deck)?;
                let all = &mut self.registers;
                (all[face], all[count], all[deck]) =
                    self.pools.deal(all[deck], upwards);
            }
            _ => unreachable!("every other instruction was carried out"),
        }
        Ok(())
    }

    /// Adds a member to the open list, with the dice thrown since the last.
    fn push(&mut self, total: i64) {
        let list = self.lists.last_mut().expect("a list is open");
        let first = std::mem::replace(&mut list.next_die, self.thrown);
        self.members.push(Member { total, dice: first..self.thrown });
    }

    fn spread(&mut self, pool: Register) -> Result<()> {
        if self.look_at(pool)?.len() + self.members.len() > MEMBERS {
            return Err(ProgramFault::Members);
        }
        let totals = self.pools.members(self.registers[pool]).iter();
        self.members.extend(totals.map(|&total| Member { total, dice: 0..0 }));
        Ok(())
    }

    fn select(&mut self, code: &Code, group: u32) {
        let start = self.lists.last().map_or(0, |list| list.start);
        self.members[start..].sort_by_key(|member| member.total);
        for selection in &code.groups[group as usize].0 {
            let ranks = selection.dropped(self.members.len() - start);
            let gone =
                self.members.drain(start + ranks.start..start + ranks.end);
            let dice = gone.map(|member| member.dice);
            self.dropped.extend(dice.filter(|dice| !dice.is_empty()));
        }
    }
}
