//! What a source of dice is, and the simplest one: a script.

use std::collections::VecDeque;

use super::limits::{DICE, MEMBERS, PROGRAM_STEPS, SIDES};
use super::pair::Pair;
use crate::text::commas;

/// Why dice could not be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// A script has no more dice.
    #[error("the dice ran out")]
    RanOut,
    /// A face that the die does not have.
    #[error("a die with {sides} sides cannot show {face}")]
    NoSuchFace {
        /// The face that was given.
        face: u32,
        /// The sides of the die.
        sides: u32,
    },
    /// A total that two six-sided dice cannot make.
    #[error("two dice cannot total {0}")]
    NoSuchTotal(u8),
    /// The two rows of a matrix differ in length.
    #[error("the two dice were not rolled equally often")]
    UnevenRows,
    /// A source of your own failed, for this reason.
    #[error("{0}")]
    Failed(String),
    /// A round of a dice program could not be finished.
    #[error(transparent)]
    Program(#[from] ProgramFault),
}

/// Why a round of a dice program could not be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramFault {
    /// It ran past the limit of steps.
    #[error(
        "a round ran past the limit of {} steps. Give its loop a limit that it \
         is sure to reach.",
        commas(PROGRAM_STEPS)
    )]
    TooLong,
    /// So many rounds were thrown away that it ran past the limit of steps.
    #[error(
        "no round was kept within the limit of {} steps: what is `given` holds \
         too rarely to simulate",
        commas(PROGRAM_STEPS)
    )]
    RarelyKept,
    /// Its arithmetic has no result.
    #[error(
        "a round overflowed or divided by zero. Try max(1, x) below the line, \
         or a limit on what grows."
    )]
    Undefined,
    /// It asked for this many dice or repeats.
    #[error("a round asked for {} dice or repeats, which is not 0 to {}. Try \
        max(0, x) as the count.", commas(.0), commas(DICE))]
    Count(i64),
    /// It asked for a die with this many sides.
    #[error("a round asks for a die with {} sides, which is not 1 to {}. Try \
        max(1, x) as the sides.", commas(.0), commas(SIDES))]
    Sides(i64),
    /// It asked `pick` for the value with this number, and there is none.
    #[error("a round asks `pick` for value number {}, which it does not have. \
        They are counted from 1.", commas(.0))]
    Pick(i64),
    /// It joined a pool past the limit of members.
    #[error(
        "a round makes a pool that is past the limit of {} members. Keep \
        only those that matter, as in join(p, d6)kh10.",
        commas(MEMBERS)
    )]
    Members,
    /// It came to a state so unlikely that the best play leaves it out.
    #[error("a round came to a state too unlikely to have been planned for")]
    Unplanned,
}

/// Anything that can roll dice.
pub trait DiceSource {
    /// Rolls one die, and gives a face from 1 to `sides`.
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError>;

    /// Rolls one die for each of `faces`, all at once.
    ///
    /// The games throw their dice and draw their cards this way, a deck being
    /// one die with a side for each card. A source may fall differently than
    /// it would one die at a time, so a wrapper should pass this call on too.
    fn throw(
        &mut self,
        sides: u32,
        faces: &mut [u32],
    ) -> Result<(), DiceError> {
        for face in faces {
            *face = self.roll(sides)?;
        }
        Ok(())
    }
}

impl<Dice: DiceSource + ?Sized> DiceSource for &mut Dice {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        (**self).roll(sides)
    }

    fn throw(
        &mut self,
        sides: u32,
        faces: &mut [u32],
    ) -> Result<(), DiceError> {
        (**self).throw(sides, faces)
    }
}

/// Dice that show the faces you give them, in order, and then run out.
///
/// ```
/// use dicesim::dice::{ScriptedDice, roll_dice};
///
/// let mut dice = ScriptedDice::new([5, 1, 6, 5]);
/// assert_eq!(roll_dice(2, &mut dice)?.totals(), [6, 11]);
/// assert!(roll_dice(1, &mut dice).is_err());
/// # Ok::<(), dicesim::dice::DiceError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScriptedDice {
    faces: VecDeque<u32>,
}

impl ScriptedDice {
    /// Dice that will show these faces.
    pub fn new(faces: impl IntoIterator<Item = u32>) -> Self {
        Self { faces: faces.into_iter().collect() }
    }

    /// Pairs of six-sided dice that will make these totals.
    pub fn from_totals(
        totals: impl IntoIterator<Item = u8>,
    ) -> Result<Self, DiceError> {
        let mut faces = VecDeque::new();
        for total in totals {
            let Pair(pair) =
                Pair::making(total).ok_or(DiceError::NoSuchTotal(total))?;
            faces.extend(pair.map(u32::from));
        }
        Ok(Self { faces })
    }
}

impl DiceSource for ScriptedDice {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        checked_face(self.faces.pop_front().ok_or(DiceError::RanOut)?, sides)
    }
}

/// The face, if a die with so many sides has it.
#[inline]
pub(crate) fn checked_face(face: u32, sides: u32) -> Result<u32, DiceError> {
    if (1..=sides).contains(&face) {
        Ok(face)
    } else {
        Err(DiceError::NoSuchFace { face, sides })
    }
}
