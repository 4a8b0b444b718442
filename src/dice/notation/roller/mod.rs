//! Runs the flat code of an expression with real dice.

mod dice;
mod progress;

use super::code::{Code, Machine, Op, Register, SiteKind, Throw, ThrowOutput};
use super::{Die, Expression, Pool};
use crate::dice::limits::{DICE, PROGRAM_STEPS, SIDES};
use crate::dice::source::{DiceError, DiceSource, ProgramFault};
use dice::Thrower;
pub(crate) use dice::{DieStatus, Thrown};
pub(crate) use progress::RollProgress;

const TRACED_STEPS: usize = 200;
/// Unused pools are collected once the arena holds about this many members.
const SPARE_MEMBERS: usize = 1 << 12;

/// Something that a roll did besides throwing dice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RollStep {
    /// A name got a value. The `members` ascend, and are listed only if read.
    Named { name: String, total: i64, members: Vec<i64> },
    /// An `if` chose its branch. The `condition` is as it was typed.
    Branch { condition: String, holds: bool },
}

/// Rolls expressions, and remembers the dice of the last roll.
#[derive(Default)]
pub(crate) struct Roller {
    machine: Machine,
    thrower: Thrower,
    steps: Vec<RollStep>,
    discarded: u64,
    /// The throws that the last roll finished.
    throws: u64,
    collect_at: usize,
}

impl Roller {
    /// A roller that throws the same dice, but need not remember them.
    pub fn totals_only() -> Self {
        let thrower = Thrower { totals_only: true, ..Thrower::default() };
        Self { thrower, ..Self::default() }
    }

    /// Rolls an expression once and gives the total. A program is run until a
    /// round is kept, and chooses as its best play does.
    #[inline]
    pub fn roll(
        &mut self,
        expression: &Expression,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        self.begin(&expression.code);
        self.finish(expression, dice)
    }

    pub fn thrown(&self) -> &[Thrown] {
        &self.thrower.thrown
    }

    pub fn steps(&self) -> &[RollStep] {
        &self.steps
    }

    pub fn discarded(&self) -> u64 {
        self.discarded
    }

    /// The work of the last roll, in steps of `PROGRAM_STEPS`.
    pub fn steps_taken(&self) -> u64 {
        PROGRAM_STEPS - self.machine.steps_left
    }

    #[inline]
    fn begin(&mut self, code: &Code) {
        self.machine.steps_left = PROGRAM_STEPS;
        (self.discarded, self.throws) = (0, 0);
        self.begin_round(code);
    }

    #[inline]
    fn begin_round(&mut self, code: &Code) {
        let machine = &mut self.machine;
        machine.registers.0.clone_from(&code.initial);
        machine.pools.clear();
        machine.members.clear();
        machine.lists.clear();
        machine.dropped.clear();
        (machine.at, machine.thrown) = (0, 0);
        self.thrower.thrown.clear();
        self.thrower.progress.0.clear();
        self.steps.clear();
        self.collect_at = SPARE_MEMBERS;
    }

    /// Runs an expression's code from where the machine is, to its result.
    #[inline]
    fn finish(
        &mut self,
        expression: &Expression,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        self.run(expression, dice).map_err(|error| match error {
            DiceError::Program(ProgramFault::TooLong) if self.discarded > 0 => {
                ProgramFault::RarelyKept.into()
            }
            _ => error,
        })
    }

    fn run(
        &mut self,
        expression: &Expression,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        let code = &*expression.code;
        let listing =
            if self.thrower.totals_only { &code.pruned } else { &code.traced };
        loop {
            match self.machine.run(code, &listing.ops)? {
                Op::Throw { to, count, throw } => {
                    self.throw(&code.throws[throw as usize], count, to, dice)?;
                }
                Op::Loop { target, steps, .. } => {
                    self.machine.spend(steps.into())?;
                    self.machine.at = target as usize;
                    if self.machine.pools.size() > self.collect_at {
                        self.collect_garbage(code);
                    }
                }
                Op::Offer(site) => self.choose(expression, site)?,
                Op::Result { value } => {
                    self.mark_dropped();
                    return Ok(self.machine.registers[value]);
                }
                Op::Discard => {
                    self.discarded += 1;
                    self.machine.spend(1)?;
                    self.begin_round(code);
                }
                Op::Site(_) => {}
                Op::Reject => return Err(ProgramFault::Unplanned.into()),
                op => self.trace(code, op),
            }
        }
    }

    #[inline]
    fn throw(
        &mut self,
        throw: &Throw,
        count: Register,
        to: Register,
        dice: &mut impl DiceSource,
    ) -> Result<(), DiceError> {
        let Self { machine, thrower, .. } = self;
        let count = machine.registers[count];
        if !(0..=DICE).contains(&count) {
            return Err(ProgramFault::Count(count).into());
        }
        machine.spend(count as u64 * throw.steps)?;
        let sized;
        let pool = match throw.sides.map(|sides| machine.registers[sides]) {
            None => &throw.pool,
            Some(sides @ 1..=SIDES) => {
                let die = Die::Numbered(sides as u32);
                sized = Pool { die, ..throw.pool.clone() };
                &sized
            }
            Some(sides) => return Err(ProgramFault::Sides(sides).into()),
        };
        match throw.output {
            ThrowOutput::Total => {
                machine.registers[to] = thrower.total(pool, count, dice)?
            }
            ThrowOutput::Hand => {
                thrower.hand(pool, count, dice, &mut machine.pools)?;
                machine.registers[to] = machine.pools.close();
            }
            ThrowOutput::Members => {
                thrower.members(pool, count, dice)?;
                machine.members.extend(thrower.standing_members());
            }
        }
        if !thrower.totals_only {
            machine.thrown = thrower.thrown.len();
        }
        self.throws += 1;
        Ok(())
    }

    fn choose(
        &mut self,
        expression: &Expression,
        site: u32,
    ) -> Result<(), ProgramFault> {
        let (code, machine) = (&*expression.code, &mut self.machine);
        let pick =
            expression.policy().and_then(|best| best.pick(code, site, machine));
        let site = code.site(site);
        let (SiteKind::Choice { options, .. }, Some(pick)) = (&site.kind, pick)
        else {
            return Err(ProgramFault::Unplanned);
        };
        let first = machine.registers[site.inputs[0]];
        machine.registers[site.outputs[0]] =
            machine.pools.option(*options, first, pick);
        Ok(())
    }

    /// Drops the pools that no register holds, by copying the others.
    #[cold]
    fn collect_garbage(&mut self, code: &Code) {
        let Machine { registers, pools, .. } = &mut self.machine;
        let old = std::mem::take(pools);
        for (value, role) in registers.0.iter_mut().zip(&code.roles) {
            if role.is_pool {
                *value = pools.list(old.members(*value));
            }
        }
        self.collect_at = SPARE_MEMBERS + code.roles.len() + 2 * pools.size();
    }

    fn trace(&mut self, code: &Code, op: Op) {
        let Machine { registers, pools, .. } = &self.machine;
        self.steps.push(match op {
            _ if self.steps.len() >= TRACED_STEPS => return,
            Op::TraceBranch { text, holds } => RollStep::Branch {
                condition: code.texts[text as usize].clone(),
                holds,
            },
            Op::TraceName { name } => {
                let (role, value) = (code.role(name), registers[name]);
                let (total, members) = if role.is_pool {
                    (pools.total(value), pools.members(value).to_vec())
                } else {
                    (value, Vec::new())
                };
                RollStep::Named { name: role.text.clone(), total, members }
            }
            _ => unreachable!("every other instruction was carried out"),
        });
    }

    #[inline]
    fn mark_dropped(&mut self) {
        for index in self.machine.dropped.drain(..).flatten() {
            let die = &mut self.thrower.thrown[index];
            if die.status == DieStatus::Kept {
                die.status = DieStatus::Dropped;
            }
        }
    }
}
