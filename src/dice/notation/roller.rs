//! Evaluates an expression by rolling real dice.

use super::Expression;
use super::tree::{Node, Pool};
use crate::dice::{DiceError, DiceSource};

/// One die as it fell, and what became of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Thrown {
    pub face: i64,
    /// The face after compounding, `min` and `max`.
    pub value: i64,
    /// What it adds, where the pool counts successes.
    pub successes: i8,
    pub exploded: bool,
    pub status: DieStatus,
    /// Whether it is the first die of its pool.
    pub leads: bool,
}

/// Whether a die counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum DieStatus {
    #[default]
    Kept,
    Dropped,
    Rerolled,
    /// Added to the die that exploded, by `!!`.
    Compounded,
}

impl Thrown {
    /// A die that stands as it fell.
    pub fn showing(face: i64) -> Self {
        Self { face, value: face, ..Self::default() }
    }
}

/// Rolls expressions, and remembers the dice of the last roll.
#[derive(Default)]
pub(crate) struct Roller {
    thrown: Vec<Thrown>,
    /// The places in `thrown` of the current pool's dice.
    standing: Vec<usize>,
    /// Whether the caller will not ask for single dice.
    totals_only: bool,
}

impl Roller {
    /// A roller that throws the same dice, but need not remember them.
    pub fn totals_only() -> Self {
        Self { totals_only: true, ..Self::default() }
    }

    /// Rolls once and gives the total.
    pub fn roll(
        &mut self,
        expression: &Expression,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        self.thrown.clear();
        self.node(&expression.tree, dice)
    }

    /// Every die of the last roll, in the order thrown.
    pub fn thrown(&self) -> &[Thrown] {
        &self.thrown
    }

    /// The value of any part.
    fn node(
        &mut self,
        node: &Node,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Dice(pool) => self.pool(pool, dice),
            Node::Binary { operator, sides, .. } => {
                let left = self.node(&sides[0], dice)?;
                let right = self.node(&sides[1], dice)?;
                // Only a run of explosions too long to be seen can overflow.
                Ok(operator.apply(left, right).unwrap_or(i64::MAX))
            }
        }
    }

    /// Throws a pool and adds up what it keeps.
    fn pool(
        &mut self,
        pool: &Pool,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        let count = self.node(&pool.count, dice)?;
        if self.totals_only && pool.is_fixed() && pool.selections.is_empty() {
            let mut total = 0;
            for _ in 0..count {
                let face = pool.die.face(dice.roll(pool.die.sides())?);
                total = pool.score(pool.bounded(face)).saturating_add(total);
            }
            return Ok(total);
        }
        let first = self.thrown.len();
        self.standing.clear();
        for _ in 0..count {
            self.die(pool, dice)?;
        }
        if let Some(die) = self.thrown.get_mut(first) {
            die.leads = true;
        }
        for &place in &self.standing {
            self.thrown[place].value = pool.bounded(self.thrown[place].value);
        }
        self.select(pool);
        let mut total: i64 = 0;
        for &place in &self.standing {
            let die = &mut self.thrown[place];
            let score = pool.score(die.value);
            die.successes =
                if pool.success.is_some() { score as i8 } else { 0 };
            total = total.saturating_add(score);
        }
        Ok(total)
    }

    /// Throws one die, and all that it explodes into.
    fn die(
        &mut self,
        pool: &Pool,
        dice: &mut impl DiceSource,
    ) -> Result<(), DiceError> {
        let compounds = pool.compounds();
        let mut parent: Option<usize> = None;
        loop {
            let face = self.standing_face(pool, dice)?;
            let exploded = pool.explodes_on(face);
            let mut die = Thrown { exploded, ..Thrown::showing(face) };
            if let Some(parent) = parent.map(|place| &mut self.thrown[place]) {
                parent.value = parent.value.saturating_add(face);
                die.status = DieStatus::Compounded;
            } else {
                parent = compounds.then_some(self.thrown.len());
                self.standing.push(self.thrown.len());
            }
            self.thrown.push(die);
            if !exploded {
                return Ok(());
            }
        }
    }

    /// Throws a die until no reroll takes it.
    fn standing_face(
        &mut self,
        pool: &Pool,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        let mut reroll = pool.reroll.as_ref();
        loop {
            let face = pool.die.face(dice.roll(pool.die.sides())?);
            if !reroll.is_some_and(|reroll| reroll.takes(face)) {
                return Ok(face);
            }
            let status = DieStatus::Rerolled;
            self.thrown.push(Thrown { status, ..Thrown::showing(face) });
            reroll = reroll.filter(|reroll| !reroll.once);
        }
    }

    /// Applies the keeps and drops, from left to right.
    fn select(&mut self, pool: &Pool) {
        let Self { thrown, standing, .. } = self;
        if !pool.selections.is_empty() {
            standing.sort_by_key(|&place| thrown[place].value);
        }
        for selection in &pool.selections {
            let left = selection.leaves(standing.len());
            let dropped = if selection.leaves_highest() {
                0..standing.len() - left
            } else {
                left..standing.len()
            };
            for place in standing.drain(dropped) {
                thrown[place].status = DieStatus::Dropped;
            }
        }
    }
}
