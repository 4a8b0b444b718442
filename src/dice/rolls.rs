//! The 2×N matrix of rolls: a row for each die, a column for each round.

use std::fmt;

use super::pair::SIDES;
use super::{DiceError, DiceSource, checked_face};
use crate::text::joined;

/// Rounds of two six-sided dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolls {
    columns: Vec<[u8; 2]>,
}

/// Rolls two fair dice `num_round` times.
///
/// ```
/// use dicesim::dice::{SeededDice, roll_dice};
///
/// let rolls = roll_dice(10, &mut SeededDice::new(1))?;
/// let [first_die, second_die] = rolls.rows();
/// assert_eq!((first_die.len(), second_die.len()), (10, 10));
/// # Ok::<(), dicesim::dice::DiceError>(())
/// ```
///
/// # Errors
///
/// Only if the source fails, as scripted dice do when they run out.
#[inline]
pub fn roll_dice(
    num_round: usize,
    dice: &mut impl DiceSource,
) -> Result<Rolls, DiceError> {
    // Scripted dice may run out early, so a huge count is not reserved whole.
    const RESERVED: usize = 1 << 20;
    let mut columns = Vec::with_capacity(num_round.min(RESERVED));
    for _ in 0..num_round {
        let mut faces = [0; 2];
        dice.throw(SIDES.into(), &mut faces)?;
        columns.push(column(faces)?);
    }
    Ok(Rolls { columns })
}

#[inline]
fn column([first, second]: [u32; 2]) -> Result<[u8; 2], DiceError> {
    let checked = |face| checked_face(face, SIDES.into()).map(|f| f as u8);
    Ok([checked(first)?, checked(second)?])
}

impl Rolls {
    /// The matrix with these rows.
    ///
    /// # Errors
    ///
    /// If the rows differ in length, or a face is not from 1 to 6.
    pub fn from_rows(rows: [impl AsRef<[u8]>; 2]) -> Result<Self, DiceError> {
        let first = rows[0].as_ref();
        let second = rows[1].as_ref();
        if first.len() != second.len() {
            return Err(DiceError::UnevenRows);
        }
        let pairs = first.iter().zip(second);
        let columns = pairs.map(|(&a, &b)| column([a.into(), b.into()]));
        Ok(Self { columns: columns.collect::<Result<_, _>>()? })
    }

    /// The number of rounds: the N of 2×N.
    pub fn rounds(&self) -> usize {
        self.columns.len()
    }

    /// The faces of each die, round by round.
    pub fn rows(&self) -> [Vec<u8>; 2] {
        [0, 1].map(|die| self.columns.iter().map(|faces| faces[die]).collect())
    }

    /// The sum of the two dice in each round.
    pub fn totals(&self) -> Vec<u8> {
        (0..self.rounds()).map(|round| self.total(round)).collect()
    }

    /// The sum in one round, counted from 0.
    #[inline]
    pub(crate) fn total(&self, round: usize) -> u8 {
        self.columns[round].iter().sum()
    }
}

/// Shows the matrix as `[[5, 6], [1, 5]]`.
impl fmt::Display for Rolls {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [first, second] = self.rows().map(|row| joined(row, ", "));
        write!(out, "[[{first}], [{second}]]")
    }
}
