//! A die, and the modifiers that may follow it.

use std::ops::Range;

use crate::text::operators::Comparison;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Die {
    /// The faces from 1 to this number.
    Numbered(u32),
    /// These faces, in ascending order. A face may occur more than once.
    Listed(Vec<i64>),
}

impl Die {
    pub fn sides(&self) -> u32 {
        match self {
            Self::Numbered(sides) => *sides,
            Self::Listed(faces) => faces.len() as u32,
        }
    }

    /// What is written on a side, counted from 1.
    pub fn face(&self, side: u32) -> i64 {
        match self {
            Self::Numbered(_) => side.into(),
            Self::Listed(faces) => faces[side as usize - 1],
        }
    }

    /// The highest face.
    pub fn top(&self) -> i64 {
        self.face(self.sides())
    }

    pub fn sides_up_to(&self, face: i64) -> u32 {
        match self {
            Self::Numbered(sides) => face.clamp(0, (*sides).into()) as u32,
            Self::Listed(faces) => faces.partition_point(|&f| f <= face) as u32,
        }
    }

    pub fn faces(&self) -> impl Iterator<Item = i64> {
        (1..=self.sides()).map(|side| self.face(side))
    }
}

/// The modifiers of a pool, which apply in the order of the fields. Each reader
/// takes the struct apart in full, so that none can miss a new modifier.
#[derive(Clone, Debug, Default)]
pub(super) struct Modifiers {
    pub reroll: Option<Reroll>,
    pub explosion: Option<Explosion>,
    pub clamp: Clamp,
    pub selections: Vec<KeepOrDrop>,
    pub scoring: Scoring,
}

impl Modifiers {
    pub fn changes_dice(&self) -> bool {
        let Self { reroll, explosion, clamp, selections: _, scoring: _ } = self;
        reroll.is_some() || explosion.is_some() || *clamp != Clamp::default()
    }
}

/// A test of one die, such as `>=8`.
#[derive(Clone, Copy, Debug)]
pub(super) struct FaceTest {
    pub how: Comparison,
    pub number: i64,
}

impl FaceTest {
    pub fn equal_to(number: i64) -> Self {
        Self { how: Comparison::Equal, number }
    }

    pub fn passes(self, value: i64) -> bool {
        self.how.accepts(value.cmp(&self.number))
    }
}

/// `ro` or `rr`.
#[derive(Clone, Debug)]
pub(super) struct Reroll {
    pub once: bool,
    pub on: Vec<FaceTest>,
}

impl Reroll {
    pub fn takes(&self, face: i64) -> bool {
        self.on.iter().any(|test| test.passes(face))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Explosion {
    pub kind: ExplosionKind,
    pub on: FaceTest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ExplosionKind {
    /// `!`: each is a new die, which may explode too.
    Plain,
    /// `!!`: they are added to the die that exploded.
    Compounding,
    /// `!p`: as `!`, but each counts 1 less than its face.
    Penetrating,
    /// `xo`: each is a new die, which does not explode.
    Once,
}

impl ExplosionKind {
    /// Whether an extra die behaves differently from a first one.
    pub fn has_unlike_extras(self) -> bool {
        match self {
            Self::Plain | Self::Compounding => false,
            Self::Penetrating | Self::Once => true,
        }
    }

    /// What an extra die is worth, before `min` and `max`.
    pub fn extra_value(self, face: i64) -> i64 {
        match self {
            Self::Plain | Self::Compounding | Self::Once => face,
            Self::Penetrating => face.saturating_sub(1),
        }
    }
}

/// `min` and `max`, which bound each die's value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clamp {
    pub min: Option<i64>,
    pub max: Option<i64>,
}

impl Clamp {
    pub fn apply(self, value: i64) -> i64 {
        let Self { min, max } = self;
        value.max(min.unwrap_or(i64::MIN)).min(max.unwrap_or(i64::MAX))
    }
}

/// `kh`, `kl`, `dh` or `dl`, with its count.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeepOrDrop {
    pub keeps: bool,
    pub highest: bool,
    pub count: usize,
}

impl KeepOrDrop {
    pub fn leaves_highest(self) -> bool {
        self.keeps == self.highest
    }

    /// The ranks that are dropped among a number of `dice`, the lowest being 0.
    pub fn dropped(self, dice: usize) -> Range<usize> {
        let left = self.leaves(dice);
        if self.leaves_highest() { 0..dice - left } else { left..dice }
    }

    pub fn leaves(self, dice: usize) -> usize {
        if self.keeps {
            dice.min(self.count)
        } else {
            dice.saturating_sub(self.count)
        }
    }
}

/// The ranks of the `members` that the keeps and drops leave, the lowest
/// member being 0.
pub(super) fn kept_ranks(
    selections: &[KeepOrDrop],
    members: usize,
) -> Range<usize> {
    selections.iter().fold(0..members, |ranks, selection| {
        let left = selection.leaves(ranks.len());
        if selection.leaves_highest() {
            ranks.end - left..ranks.end
        } else {
            ranks.start..ranks.start + left
        }
    })
}

/// How many of so many `members` the keeps and drops leave.
pub(super) fn kept(selections: &[KeepOrDrop], members: usize) -> usize {
    kept_ranks(selections, members).len()
}

/// `cs` and `cf`. With neither, each member adds its value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scoring {
    pub success: Option<FaceTest>,
    pub failure: Option<FaceTest>,
}

impl Scoring {
    /// Whether members are counted, and not added up.
    pub fn counts(self) -> bool {
        self.success.is_some()
    }

    pub fn score(self, value: i64) -> i64 {
        let Self { success, failure } = self;
        let Some(success) = success else { return value };
        let fails = failure.is_some_and(|failure| failure.passes(value));
        i64::from(success.passes(value)) - i64::from(fails)
    }
}
