//! How an expression's dice come from a seed: one random number throws a
//! handful of like dice. Changing anything here changes what seeds give.

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::dice::seeded::{face_below, generator};
use crate::dice::{DiceError, DiceSource};

/// The most ways in which a handful of several dice may fall. The automaton
/// has an edge for each, and should stay in a fast cache.
const MOST_WAYS: u32 = 2048;

/// The dice that one number throws.
#[derive(Clone, Copy, Default)]
pub(super) struct Handful {
    pub sides: u32,
    pub dice: u32,
    /// The ways in which they can fall. A way is a number in base `sides`,
    /// whose highest digit is the first die.
    pub ways: u32,
}

impl Handful {
    /// The handful of dice with so many `sides`, which is not 0.
    pub fn of(sides: u32) -> Self {
        let dice = MOST_WAYS.checked_ilog(sides).unwrap_or(1).max(1);
        Self { sides, dice, ways: sides.pow(dice) }
    }
}

/// The two random numbers in a generator's `word`, in the order of their use.
#[inline(always)]
pub(super) fn halves(word: u64) -> [u32; 2] {
    [word as u32, (word >> u32::BITS) as u32]
}

/// Seeded dice that are thrown by the handful, and read one at a time. Those
/// still unread are dropped when a round ends or other dice are asked for.
pub(super) struct HandfulDice {
    generator: Xoshiro256PlusPlus,
    /// The second half of the last word, until it is used.
    spare: Option<u32>,
    handful: Handful,
    unread: u32,
    /// A fraction of 2^32, whose next digits are the unread dice.
    digits: u32,
}

impl HandfulDice {
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self {
            generator: generator(seed, stream),
            spare: None,
            handful: Handful::default(),
            unread: 0,
            digits: 0,
        }
    }

    pub fn end_round(&mut self) {
        self.unread = 0;
    }

    #[inline]
    fn number(&mut self) -> u32 {
        self.spare.take().unwrap_or_else(|| {
            let [first, second] = halves(self.generator.next_u64());
            self.spare = Some(second);
            first
        })
    }

    /// Throws a new handful, with a number that favours no way.
    #[inline]
    fn throw_handful(&mut self, sides: u32) -> Result<(), DiceError> {
        if sides == 0 {
            return Err(DiceError::NoSuchFace { face: 1, sides });
        } else if sides != self.handful.sides {
            self.handful = Handful::of(sides);
        }
        self.digits = self.number();
        while face_below(self.digits, self.handful.ways).is_none() {
            self.digits = self.number();
        }
        self.unread = self.handful.dice;
        Ok(())
    }
}

impl DiceSource for HandfulDice {
    #[inline]
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        if self.unread == 0 || sides != self.handful.sides {
            self.throw_handful(sides)?;
        }
        self.unread -= 1;
        let shifted = u64::from(self.digits) * u64::from(sides);
        self.digits = shifted as u32;
        Ok((shifted >> u32::BITS) as u32 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Draws numbers below any bound, from the stream that the tests use.
    fn fair_numbers() -> impl FnMut(u32) -> u32 {
        let mut generator = generator(1, 2);
        let words = std::iter::repeat_with(move || generator.next_u64());
        let mut numbers = words.flat_map(halves);
        move |bound| numbers.find_map(|n| face_below(n, bound)).unwrap()
    }

    /// Each way is as likely as any other, so each face is too.
    #[test]
    fn the_dice_of_a_handful_are_the_digits_of_one_fair_number() {
        // The last die rejects a third of all numbers.
        let handfuls = [(1, 1), (2, 11), (6, 4), (45, 2), (2_863_311_531, 1)];
        for (sides, size) in handfuls {
            let mut dice = HandfulDice::stream(1, 2);
            let mut below = fair_numbers();
            for _ in 0..1000 {
                let faces = (0..size).map(|_| dice.roll(sides).unwrap());
                let way = faces.fold(0, |way, face| way * sides + face - 1);
                assert_eq!(way, below(sides.pow(size)));
            }
        }
    }

    #[test]
    fn other_dice_and_a_new_round_take_a_new_number() {
        let mut dice = HandfulDice::stream(1, 2);
        let mut below = fair_numbers();
        for _ in 0..100 {
            assert_eq!(dice.roll(6), Ok(below(1296) / 216 + 1));
            assert_eq!(dice.roll(20), Ok(below(400) / 20 + 1));
            dice.end_round();
            assert_eq!(dice.roll(20), Ok(below(400) / 20 + 1));
        }
    }
}
