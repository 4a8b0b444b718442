//! The table's two dice, fair or loaded: the one source of every chance.

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};

use super::bet::{HORN, SEVEN};
use crate::craps::limits::RAREST_ROLL;
use crate::dice::SeededDice;
use crate::dice::pair::{Pair, SIDES, WAYS, ways};
use crate::sim::fraction;

/// The faces of a die.
pub(crate) const FACES: usize = SIDES as usize;

/// Why dice cannot be loaded so.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub(crate) enum LoadError {
    /// Sevens would be too rare.
    #[error(
        "a 7 must come at least once in {RAREST_ROLL} rolls, or a hand might \
         never end"
    )]
    FewSevens,
    /// Points would be too rare.
    #[error(
        "a 4, 5, 6, 8, 9 or 10 must come at least once in {RAREST_ROLL} \
         rolls, or a hand might never end"
    )]
    FewPoints,
    /// The weights have no small common denominator.
    #[error("these chances are too fine to roll exactly")]
    TooFine,
}

/// A whole-number weight for each way in `Pair::ALL`, in lowest terms. Sevens
/// and points both come often enough for every hand and bet to end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TableDice {
    /// The sum of the weights up to and including each way.
    ends: [u32; WAYS],
    /// The weight of each face, where the dice were loaded by face.
    faces: Option<[u32; FACES]>,
    /// Kept apart from `ends`, since every roll asks.
    is_loaded: bool,
}

impl TableDice {
    /// Every way is as likely as any other.
    pub const FAIR: Self = {
        let mut ends = [0; WAYS];
        let mut way = 0;
        while way < WAYS {
            ends[way] = way as u32 + 1;
            way += 1;
        }
        Self { ends, faces: None, is_loaded: false }
    };

    /// Dice that roll a 7 once in so many `rolls`. The ways to make 7 are
    /// equally likely, and so are the others.
    pub fn with_seven_in(rolls: &RBig) -> Result<Self, LoadError> {
        if *rolls <= RBig::ONE {
            return Err(LoadError::FewPoints);
        }
        let sevens = usize::from(ways(SEVEN));
        let seven = fraction(1, sevens);
        let other = (rolls - RBig::ONE) * fraction(1, WAYS - sevens);
        Self::new(Pair::ALL.map(|pair| {
            if pair.total() == SEVEN { seven.clone() } else { other.clone() }
        }))
    }

    /// Two dice whose faces, from 1, have these weights. None is negative.
    pub fn with_faces(weights: &[RBig; FACES]) -> Result<Self, LoadError> {
        let weight = |face: u8| &weights[usize::from(face) - 1];
        let each = Pair::ALL.map(|Pair([a, b])| weight(a) * weight(b));
        let dice = Self::new(each)?;
        let faces = dice.is_loaded().then_some(lowest_terms(weights)?);
        Ok(Self { faces, ..dice })
    }

    /// Dice with a weight for each way, unless play might never end.
    fn new(weights: [RBig; WAYS]) -> Result<Self, LoadError> {
        if weights.iter().all(RBig::is_zero) {
            return Err(LoadError::FewSevens);
        }
        let mut ends = lowest_terms(&weights)?;
        for way in 1..WAYS {
            ends[way] += ends[way - 1];
        }
        let is_loaded = ends != Self::FAIR.ends;
        let dice = Self { ends, faces: None, is_loaded };
        let least = dice.total_weight().div_ceil(RAREST_ROLL);
        let is_point =
            |pair: Pair| pair.total() != SEVEN && !HORN.contains(&pair.total());
        if dice.weight_of_sevens() < least {
            Err(LoadError::FewSevens)
        } else if dice.weight_where(is_point) < least {
            Err(LoadError::FewPoints)
        } else {
            Ok(dice)
        }
    }

    /// Whether some way is likelier than another.
    #[inline]
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// The weight of each face, where the dice were loaded by face.
    pub fn faces(&self) -> Option<[u32; FACES]> {
        self.faces
    }

    /// The weight of a way, by its place in `Pair::ALL`.
    pub(crate) fn weight(&self, way: usize) -> u32 {
        self.ends[way] - way.checked_sub(1).map_or(0, |last| self.ends[last])
    }

    /// The weight of all the ways that pass a `test`.
    pub(crate) fn weight_where(&self, test: impl Fn(Pair) -> bool) -> u32 {
        let passing = (0..WAYS).filter(|&way| test(Pair::ALL[way]));
        passing.map(|way| self.weight(way)).sum()
    }

    /// The weight of the ways to make 7.
    fn weight_of_sevens(&self) -> u32 {
        self.weight_where(|pair| pair.total() == SEVEN)
    }

    /// The weight of all the ways: 36 for fair dice.
    #[inline]
    pub(crate) fn total_weight(&self) -> u32 {
        self.ends[WAYS - 1]
    }

    /// The chance of a way.
    pub fn chance(&self, way: usize) -> RBig {
        fraction(self.weight(way), self.total_weight())
    }

    /// Every way, with its chance as a float.
    pub fn rolls(&self) -> impl Iterator<Item = (Pair, f64)> {
        let total = f64::from(self.total_weight());
        let chance = move |way| f64::from(self.weight(way)) / total;
        Pair::ALL.into_iter().zip((0..WAYS).map(chance))
    }

    /// The mean number of rolls for each 7.
    pub fn rolls_per_seven(&self) -> f64 {
        f64::from(self.total_weight()) / f64::from(self.weight_of_sevens())
    }

    /// Rolls a place in `Pair::ALL`. Fair dice take a byte a roll.
    #[inline]
    pub fn way(&self, random: &mut SeededDice) -> usize {
        if self.is_loaded { self.loaded_way(random) } else { random.way() }
    }

    /// Rolls a place in `Pair::ALL`, from one uniform whole number.
    #[inline]
    fn loaded_way(&self, random: &mut SeededDice) -> usize {
        let drawn = random.below(self.total_weight());
        self.ends.iter().filter(|&&end| end <= drawn).count()
    }

    /// Rolls the two dice.
    #[inline]
    pub fn roll(&self, random: &mut SeededDice) -> Pair {
        Pair::ALL[self.way(random)]
    }
}

/// As a report's JSON names the dice.
impl Serialize for TableDice {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Named {
            loaded: bool,
            srr: f64,
            weights: Option<[u32; FACES]>,
        }
        let srr = self.rolls_per_seven();
        Named { loaded: self.is_loaded, srr, weights: self.faces }
            .serialize(out)
    }
}

/// The least whole numbers in the same proportion as the `weights`, which are
/// not all 0. Their sum fits a `u32` too.
fn lowest_terms<const COUNT: usize>(
    weights: &[RBig; COUNT],
) -> Result<[u32; COUNT], LoadError> {
    let sum = weights.iter().fold(RBig::ZERO, |sum, weight| sum + weight);
    let mut scale = RBig::ONE / &sum;
    for weight in weights {
        scale *= RBig::from((weight * &scale).denominator().clone());
    }
    let whole = |weight: &RBig| {
        let scaled = weight * &scale;
        u32::try_from(scaled.numerator()).map_err(|_| LoadError::TooFine)
    };
    whole(&sum)?;
    let mut least = [0; COUNT];
    for (number, weight) in least.iter_mut().zip(weights) {
        *number = whole(weight)?;
    }
    Ok(least)
}
