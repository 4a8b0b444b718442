//! Fair dice from a seed. Changing anything here changes what seeds give.

use std::hash::{BuildHasher, RandomState};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::pair::{self, Pair};
use super::{DiceError, DiceSource};

/// Bytes in each number that a generator gives.
pub(crate) const WORD: usize = 8;
/// The message for unwrapping a roll of seeded dice, which fails only for a die
/// with no sides.
pub(crate) const NEVER_FAIL: &str = "seeded dice never fail";
pub(crate) const BYTE_VALUES: usize = 256;

/// Fair dice that always fall the same way for the same seed.
///
/// The generator is xoshiro256++. Its numbers become faces by rejection, so
/// no face is favoured, on any machine. It is not for cryptography.
///
/// The program splits a seed into many streams, so its `--seed` need not give
/// the dice that the same number gives here.
#[derive(Clone, Debug)]
pub struct SeededDice {
    generator: Xoshiro256PlusPlus,
    word: u64,
    bytes_used: u64,
}

impl SeededDice {
    /// The dice of a seed.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// Dice that need no seed, and fall differently every time.
    ///
    /// ```
    /// use dicesim::dice::{SeededDice, roll_dice};
    ///
    /// let rolls = roll_dice(3, &mut SeededDice::random())?;
    /// assert_eq!(rolls.rounds(), 3);
    /// # Ok::<(), dicesim::dice::DiceError>(())
    /// ```
    pub fn random() -> Self {
        Self::new(fresh_seed())
    }

    /// One of a seed's many independent streams of dice.
    pub(crate) fn stream(seed: u64, stream: u64) -> Self {
        Self { generator: generator(seed, stream), word: 0, bytes_used: 0 }
    }

    /// How many bytes `byte` has given.
    pub(crate) fn bytes_used(&self) -> u64 {
        self.bytes_used
    }

    /// The next random byte; each word is used from its low end.
    #[inline]
    pub(crate) fn byte(&mut self) -> u8 {
        if self.bytes_used.is_multiple_of(WORD as u64) {
            self.word = self.generator.next_u64();
        }
        self.bytes_used += 1;
        let byte = self.word as u8;
        self.word >>= u8::BITS;
        byte
    }

    /// Rolls two six-sided dice, and gives their index in `Pair::ALL`.
    #[inline]
    pub(crate) fn way(&mut self) -> usize {
        loop {
            if let Some(way) = pair::way_of_byte(self.byte()) {
                return way;
            }
        }
    }

    #[inline]
    pub(crate) fn pair(&mut self) -> Pair {
        Pair::ALL[self.way()]
    }

    /// A uniform number below `bound`, which must not be 0.
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        loop {
            let random = self.generator.next_u64() >> u32::BITS;
            if let Some(face) = face_below(random as u32, bound) {
                return face;
            }
        }
    }
}

impl DiceSource for SeededDice {
    #[inline]
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        if sides == 0 {
            return Err(DiceError::NoSuchFace { face: 1, sides });
        }
        Ok(self.below(sides) + 1)
    }

    #[inline]
    fn throw(
        &mut self,
        sides: u32,
        faces: &mut [u32],
    ) -> Result<(), DiceError> {
        if fits_a_byte(sides, faces.len()) {
            while !throw_byte(self.byte(), sides, faces) {}
            return Ok(());
        }
        for face in faces {
            *face = self.roll(sides)?;
        }
        Ok(())
    }
}

/// A number below `bound` from a `random` one, by Lemire's multiply-and-shift
/// method. It is `None` for the few random numbers that would bias the result,
/// and the caller then draws again.
#[inline(always)]
pub(crate) fn face_below(random: u32, bound: u32) -> Option<u32> {
    let product = u64::from(random) * u64::from(bound);
    let low = product as u32;
    if low < bound {
        std::hint::cold_path();
        if low < bound.wrapping_neg() % bound {
            return None;
        }
    }
    Some((product >> u32::BITS) as u32)
}

/// An unpredictable seed. It is below 2^53, so that a JSON reader that keeps
/// numbers as floats gets it back exactly.
pub(crate) fn fresh_seed() -> u64 {
    // Each `RandomState` has its own keys, which start from the system's
    // source of randomness.
    RandomState::new().hash_one(0_u8) >> (u64::BITS - f64::MANTISSA_DIGITS)
}

/// Whether one byte can throw so many dice at once.
#[inline]
pub(crate) fn fits_a_byte(sides: u32, dice: usize) -> bool {
    let ways = u32::try_from(dice).ok().and_then(|n| sides.checked_pow(n));
    ways.is_some_and(|ways| (1..=BYTE_VALUES as u32).contains(&ways))
}

/// Sets the faces that a byte throws; false if it is a byte to skip. The
/// dice must fit a byte.
#[inline]
pub(crate) fn throw_byte(byte: u8, sides: u32, faces: &mut [u32]) -> bool {
    if sides == u32::from(pair::SIDES) && faces.len() == 2 {
        let Some(Pair(pair)) = Pair::from_byte(byte) else { return false };
        faces.copy_from_slice(&pair.map(u32::from));
        return true;
    }
    let ways = sides.pow(faces.len() as u32);
    let mut way = u32::from(byte) / (BYTE_VALUES as u32 / ways);
    let usable = way < ways;
    for face in faces {
        *face = way % sides + 1;
        way /= sides;
    }
    usable
}

pub(crate) fn generator(seed: u64, stream: u64) -> Xoshiro256PlusPlus {
    let words = starting_state(seed, stream).map(u64::to_le_bytes);
    Xoshiro256PlusPlus::from_seed(std::array::from_fn(|byte| {
        words[byte / WORD][byte % WORD]
    }))
}

/// A stream's first state. Feistel rounds make it differ for every seed and
/// stream, and it is never all zero.
pub(super) fn starting_state(seed: u64, stream: u64) -> [u64; 4] {
    let mut older = scramble(seed);
    let mut newer = stream;
    let mut round = || {
        let next = older ^ scramble(newer);
        older = newer;
        newer = next;
        newer
    };
    round();
    [round(), round(), round(), round()]
}

/// One step of SplitMix64, a bijection that spreads every bit.
fn scramble(word: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    const ROUNDS: [(u32, u64); 3] =
        [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
    let mut word = word.wrapping_add(GOLDEN_RATIO);
    for (shift, multiplier) in ROUNDS {
        word = (word ^ (word >> shift)).wrapping_mul(multiplier);
    }
    word
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn every_throw_gets_the_same_number_of_bytes() {
        for (sides, dice) in [(6, 2), (4, 2), (16, 1), (17, 1), (6, 3)] {
            let mut bytes_of = BTreeMap::new();
            for byte in 0..=u8::MAX {
                let mut faces = vec![0; dice];
                if throw_byte(byte, sides, &mut faces) {
                    assert!(faces.iter().all(|f| (1..=sides).contains(f)));
                    *bytes_of.entry(faces).or_insert(0) += 1;
                }
            }
            let ways = sides.pow(dice as u32);
            assert_eq!(bytes_of.len(), ways as usize);
            assert!(bytes_of.values().all(|&bytes| bytes == 256 / ways));
        }
    }

    #[test]
    fn fresh_seeds_differ_and_fit_a_float() {
        let seeds = BTreeSet::from_iter((0..100).map(|_| fresh_seed()));
        assert_eq!(seeds.len(), 100);
        assert!(seeds.iter().all(|&seed| seed < 1 << 53));
    }

    #[test]
    fn the_scrambler_is_splitmix64() {
        assert_eq!(scramble(0), 0xe220_a839_7b1d_cdaf);
    }
}
