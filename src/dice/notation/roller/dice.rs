//! Throws identical dice and applies their modifiers. If the source runs out of
//! dice, the thrower records how far it had got.

use crate::dice::notation::code::{Member, PoolArena};
use crate::dice::notation::{
    Clamp, Die, Explosion, ExplosionKind, KeepOrDrop, Modifiers, Pool, Reroll,
};
use crate::dice::source::{DiceError, DiceSource};

type Result<T> = std::result::Result<T, DiceError>;

/// One thrown die, and what the modifiers made of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Thrown {
    pub face: i64,
    /// The face after `!!`, `!p`, `min` and `max`.
    pub value: i64,
    /// What the die adds, where the pool counts successes.
    pub successes: i8,
    pub exploded: bool,
    pub status: DieStatus,
    /// Whether this is the first die of its pool.
    pub leads: bool,
}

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
    pub fn showing(face: i64) -> Self {
        Self { face, value: face, ..Self::default() }
    }
}

/// The state of a throw that was cut short because the dice ran out. As the
/// error unwinds, each loop that was under way adds the values that it would
/// need to go on. Equal progress means equal futures, which the automaton uses.
#[derive(Default)]
pub(super) struct ThrowProgress(pub Vec<i64>);

impl ThrowProgress {
    #[cold]
    fn add(&mut self, values: &[i64]) {
        self.0.extend(values);
        self.0.push(values.len() as i64);
    }

    /// Passes on a `result`, and adds these `values` if the dice ran out.
    #[inline(always)]
    fn holding<T>(&mut self, values: &[i64], result: Result<T>) -> Result<T> {
        result.inspect_err(|_| self.add(values))
    }
}

#[derive(Default)]
pub(super) struct Thrower {
    pub thrown: Vec<Thrown>,
    /// The indices in `thrown` of the current pool's dice that still count.
    pub standing: Vec<usize>,
    pub progress: ThrowProgress,
    /// Whether the caller needs only totals, and no record of single dice.
    pub totals_only: bool,
}

impl Thrower {
    /// Whether each die of a pool stands as it falls, and none is remembered.
    #[inline]
    fn is_plain(&self, pool: &Pool) -> bool {
        let Modifiers { reroll, explosion, clamp: _, selections, scoring: _ } =
            &pool.modifiers;
        self.totals_only
            && reroll.is_none()
            && explosion.is_none()
            && selections.is_empty()
    }

    #[inline]
    pub fn total(
        &mut self,
        pool: &Pool,
        count: i64,
        dice: &mut impl DiceSource,
    ) -> Result<i64> {
        if !self.is_plain(pool) {
            let total = self.throw(pool, count, dice);
            return total.inspect_err(|_| self.add_standing(pool, false));
        }
        let Modifiers { clamp, scoring, .. } = pool.modifiers;
        let sides = pool.die.sides();
        let is_bare = clamp == Clamp::default() && !scoring.counts();
        if is_bare && matches!(pool.die, Die::Numbered(_)) {
            return self.add_up(count, sides, dice, i64::from);
        }
        self.add_up(count, sides, dice, |side| {
            scoring.score(clamp.apply(pool.die.face(side)))
        })
    }

    /// Throws `count` dice, and adds up the `score` of each side that comes up.
    #[inline]
    fn add_up(
        &mut self,
        count: i64,
        sides: u32,
        dice: &mut impl DiceSource,
        score: impl Fn(u32) -> i64,
    ) -> Result<i64> {
        let mut total = 0;
        for left in (0..count).rev() {
            let side = dice.roll(sides);
            let side = self.progress.holding(&[left, total], side)?;
            total = score(side).saturating_add(total);
        }
        Ok(total)
    }

    /// Throws `count` dice of a pool, and pushes the kept ones to `pools`.
    #[inline]
    pub fn hand(
        &mut self,
        pool: &Pool,
        count: i64,
        dice: &mut impl DiceSource,
        pools: &mut PoolArena,
    ) -> Result<()> {
        if !self.is_plain(pool) {
            self.members(pool, count, dice)?;
            for &at in &self.standing {
                pools.push(self.thrown[at].value);
            }
            return Ok(());
        }
        for _ in 0..count {
            let side = dice.roll(pool.die.sides());
            let side =
                side.inspect_err(|_| self.progress.add(pools.pushed()))?;
            pools.push(pool.modifiers.clamp.apply(pool.die.face(side)));
        }
        Ok(())
    }

    /// Throws `count` dice of a pool, and leaves the kept ones in `standing`.
    pub fn members(
        &mut self,
        pool: &Pool,
        count: i64,
        dice: &mut impl DiceSource,
    ) -> Result<()> {
        let total = self.throw(pool, count, dice);
        total.map(drop).inspect_err(|_| self.add_standing(pool, true))
    }

    pub fn standing_members(&self) -> impl Iterator<Item = Member> {
        self.standing.iter().map(|&at| Member {
            total: self.thrown[at].value,
            dice: at..at + usize::from(!self.totals_only),
        })
    }

    /// Throws `count` dice of a pool, adds up those that it keeps, and leaves
    /// those in `standing`.
    fn throw(
        &mut self,
        pool: &Pool,
        count: i64,
        dice: &mut impl DiceSource,
    ) -> Result<i64> {
        // `die` applies the rerolls and the explosions.
        let Modifiers { reroll: _, explosion: _, clamp, selections, scoring } =
            &pool.modifiers;
        if self.totals_only {
            self.thrown.clear();
        }
        let first = self.thrown.len();
        self.standing.clear();
        for left in (0..count).rev() {
            let thrown = self.die(pool, dice);
            self.progress.holding(&[left], thrown)?;
        }
        if let Some(die) = self.thrown.get_mut(first) {
            die.leads = true;
        }
        for &index in &self.standing {
            self.thrown[index].value = clamp.apply(self.thrown[index].value);
        }
        self.select(selections);
        let mut total: i64 = 0;
        for &index in &self.standing {
            let die = &mut self.thrown[index];
            let score = scoring.score(die.value);
            die.successes = if scoring.counts() { score as i8 } else { 0 };
            total = total.saturating_add(score);
        }
        Ok(total)
    }

    /// Throws one die of a pool, and any that it explodes into.
    fn die(&mut self, pool: &Pool, dice: &mut impl DiceSource) -> Result<()> {
        use ExplosionKind::{Compounding, Once, Penetrating, Plain};
        let (explosion, mut added_by) = (pool.modifiers.explosion, None);
        loop {
            let face = self.face(pool, dice);
            let face = face.inspect_err(|_| self.add_explosion(added_by))?;
            let mut thrown = Thrown::showing(face);
            thrown.exploded = explosion.is_some_and(|e| e.on.passes(face));
            match added_by {
                None | Some(Plain) => {}
                Some(Once) => thrown.exploded = false,
                Some(Penetrating) => thrown.value = face.saturating_sub(1),
                Some(Compounding) => {
                    let parent = self.last_standing();
                    parent.value = parent.value.saturating_add(face);
                    thrown.status = DieStatus::Compounded;
                }
            }
            if thrown.status == DieStatus::Kept {
                self.standing.push(self.thrown.len());
            }
            self.thrown.push(thrown);
            if !thrown.exploded {
                return Ok(());
            }
            added_by = explosion.map(|Explosion { kind, on: _ }| kind);
        }
    }

    fn last_standing(&mut self) -> &mut Thrown {
        &mut self.thrown[self.standing[self.standing.len() - 1]]
    }

    /// Throws a die until a face stands, after any rerolls.
    fn face(&mut self, pool: &Pool, dice: &mut impl DiceSource) -> Result<i64> {
        let (die, mut reroll) = (&pool.die, pool.modifiers.reroll.as_ref());
        loop {
            let side = dice.roll(die.sides());
            let may_reroll = [reroll.is_some().into()];
            let face = die.face(self.progress.holding(&may_reroll, side)?);
            if !reroll.is_some_and(|reroll| reroll.takes(face)) {
                return Ok(face);
            }
            let status = DieStatus::Rerolled;
            self.thrown.push(Thrown { status, ..Thrown::showing(face) });
            reroll = reroll.filter(|Reroll { once, on: _ }| !once);
        }
    }

    fn select(&mut self, selections: &[KeepOrDrop]) {
        let Self { thrown, standing, .. } = self;
        for selection in selections {
            let dropped = selection.dropped(standing.len());
            // Quickselect parts the dice without sorting them. Of equal dice,
            // the earlier counts as the lower.
            let cut =
                if dropped.start > 0 { dropped.start } else { dropped.end };
            if cut < standing.len() {
                standing.select_nth_unstable_by_key(cut, |&index| {
                    (thrown[index].value, index)
                });
            }
            for index in standing.drain(dropped) {
                thrown[index].status = DieStatus::Dropped;
            }
        }
    }

    #[cold]
    fn add_explosion(&mut self, added_by: Option<ExplosionKind>) {
        let state = match added_by {
            None | Some(ExplosionKind::Plain) => None,
            Some(ExplosionKind::Once | ExplosionKind::Penetrating) => Some(1),
            Some(ExplosionKind::Compounding) => {
                Some(self.last_standing().value)
            }
        };
        self.progress.add(state.as_slice());
    }

    /// Adds to the progress what matters of the dice that stand in a pool:
    /// their sum, unless some may be dropped or the `members` are needed.
    #[cold]
    fn add_standing(&mut self, pool: &Pool, members: bool) {
        let Modifiers { clamp, selections, scoring, .. } = &pool.modifiers;
        let value = |&index: &usize| clamp.apply(self.thrown[index].value);
        let mut values = Vec::from_iter(self.standing.iter().map(value));
        values.sort_unstable();
        match selections.first() {
            None if !members => {
                let scores = values.iter().map(|&value| scoring.score(value));
                values = vec![scores.fold(0, i64::saturating_add)];
            }
            // A die that still compounds may yet change places with any.
            Some(first) if first.keeps && !pool.compounds() => {
                values.drain(first.dropped(values.len()));
            }
            _ => {}
        }
        self.progress.add(&values);
    }
}
