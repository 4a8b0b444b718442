//! The table's two dice, fair or loaded: the one source of every chance.

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};

use super::SEVEN;
use super::bet::HORN;
use crate::craps::limits::RAREST_ROLL;
use crate::dice::SeededDice;
use crate::dice::pair::{Pair, SIDES, WAYS, ways};
use crate::sim::fraction;

pub(crate) const FACES: usize = SIDES as usize;

/// Why dice cannot be loaded as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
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

/// A table's two dice: [`FAIR`](Self::FAIR), or loaded. Sevens and points
/// always come often enough for every hand and bet to end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableDice {
    /// The running sums of the weights of the ways in `Pair::ALL`, which are
    /// whole numbers in lowest terms.
    ends: [u32; WAYS],
    /// The weight of each face, where the dice were loaded by face.
    pub(crate) faces: Option<[u32; FACES]>,
    /// Follows from `ends`, but is stored since every roll reads it.
    is_loaded: bool,
}

impl TableDice {
    /// Ordinary dice.
    pub const FAIR: Self = {
        let mut ends = [0; WAYS];
        let mut way = 0;
        while way < WAYS {
            ends[way] = way as u32 + 1;
            way += 1;
        }
        Self { ends, faces: None, is_loaded: false }
    };

    /// Two dice whose faces, from 1 to 6, have these `weights`.
    ///
    /// # Errors
    ///
    /// If a 7 or a point would be too rare, or the weights are too large.
    pub fn weighted(weights: [u32; FACES]) -> Result<Self, LoadError> {
        Self::with_faces(&weights.map(RBig::from))
    }

    /// Dice that roll a 7 once in so many `rolls`. The ways to make 7 are
    /// equally likely, and so are the others.
    pub(crate) fn with_seven_in(rolls: &RBig) -> Result<Self, LoadError> {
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
    pub(crate) fn with_faces(
        weights: &[RBig; FACES],
    ) -> Result<Self, LoadError> {
        let weight = |face: u8| &weights[usize::from(face) - 1];
        let each = Pair::ALL.map(|Pair([a, b])| weight(a) * weight(b));
        let dice = Self::new(each)?;
        let faces = dice.is_loaded().then_some(lowest_terms(weights)?);
        Ok(Self { faces, ..dice })
    }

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

    #[inline]
    pub(crate) fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// The weight of a way, by its index in `Pair::ALL`.
    pub(crate) fn weight(&self, way: usize) -> u32 {
        self.ends[way] - way.checked_sub(1).map_or(0, |last| self.ends[last])
    }

    pub(crate) fn weight_where(&self, test: impl Fn(Pair) -> bool) -> u32 {
        let passing = (0..WAYS).filter(|&way| test(Pair::ALL[way]));
        passing.map(|way| self.weight(way)).sum()
    }

    fn weight_of_sevens(&self) -> u32 {
        self.weight_where(|pair| pair.total() == SEVEN)
    }

    #[inline]
    pub(crate) fn total_weight(&self) -> u32 {
        self.ends[WAYS - 1]
    }

    pub(crate) fn chance(&self, way: usize) -> RBig {
        fraction(self.weight(way), self.total_weight())
    }

    /// Each way that the dice can fall, with its chance.
    pub(crate) fn rolls(&self) -> impl Iterator<Item = (Pair, f64)> {
        let total = f64::from(self.total_weight());
        let chance = move |way| f64::from(self.weight(way)) / total;
        Pair::ALL.into_iter().zip((0..WAYS).map(chance))
    }

    pub(crate) fn rolls_per_seven(&self) -> f64 {
        f64::from(self.total_weight()) / f64::from(self.weight_of_sevens())
    }

    /// Rolls the dice, and gives the index of the result in `Pair::ALL`.
    #[inline(always)]
    pub(crate) fn way(&self, rng: &mut SeededDice) -> usize {
        if self.is_loaded { self.loaded_way(rng) } else { rng.way() }
    }

    /// Samples by inversion of the cumulative weights.
    #[inline]
    fn loaded_way(&self, rng: &mut SeededDice) -> usize {
        let drawn = rng.below(self.total_weight());
        self.ends.iter().filter(|&&end| end <= drawn).count()
    }

    #[inline]
    pub(crate) fn roll(&self, rng: &mut SeededDice) -> Pair {
        Pair::ALL[self.way(rng)]
    }
}

impl Serialize for TableDice {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct DiceJson {
            loaded: bool,
            srr: f64,
            weights: Option<[u32; FACES]>,
        }
        let srr = self.rolls_per_seven();
        DiceJson { loaded: self.is_loaded, srr, weights: self.faces }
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
