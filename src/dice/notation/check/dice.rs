//! The totals and the members of a pool of dice.

use super::totals::{NEGLIGIBLE, PoolBounds, TotalSet, keeps_growing};
use crate::dice::notation::error::require;
use crate::dice::notation::{
    Clamp, Die, ExplosionKind, FaceRange, Modifiers, Pool, Reroll, Scoring,
    Values, kept,
};
use crate::sim::integers::extent;

const ALL_REROLLED: &str =
    "every face is rerolled, so it would never end. Spare one face.";
const ALL_EXPLODE: &str =
    "every face explodes, so it would never end. Spare one face.";

/// What the modifiers of a pool make of one die.
pub(super) struct DieStats<'a> {
    pool: &'a Pool,
    /// The faces that can stand after rerolls, ascending.
    standing: Vec<FaceRange>,
    /// The average throws until a face stands.
    throws: f64,
    /// The chance that the face which stands explodes.
    explodes: f64,
}

impl<'a> DieStats<'a> {
    /// Works out the figures for a pool. Refuses a reroll or explosion that
    /// never happens, or never ends.
    pub fn of(pool: &'a Pool) -> Result<Self, String> {
        let mut standing = pool.face_ranges();
        let (once, tests) = match &pool.modifiers.reroll {
            Some(Reroll { once, on }) => (*once, &on[..]),
            None => (false, &[][..]),
        };
        let met =
            tests.iter().all(|t| standing.iter().any(|s| t.passes(s.low)));
        require(met, "no face meets this reroll. Check its number.")?;
        let rerolls = |face| tests.iter().any(|test| test.passes(face));
        let explodes_on =
            |face| pool.modifiers.explosion.is_some_and(|e| e.on.passes(face));
        standing.retain(|range| once || !rerolls(range.low));
        let sides_that = |test: &dyn Fn(i64) -> bool| {
            let passing = standing.iter().filter(|range| test(range.low));
            passing.map(|range| range.sides.len()).sum::<usize>() as f64
        };
        let faces = sides_that(&|_| true);
        require(faces > 0.0, ALL_REROLLED)?;
        let exploding = sides_that(&explodes_on);
        let ends = exploding < faces || pool.explodes_as(ExplosionKind::Once);
        require(ends, ALL_EXPLODE)?;
        let met = exploding > 0.0 || pool.modifiers.explosion.is_none();
        require(met, "no face meets this explosion. Check its number.")?;
        let sides = f64::from(pool.die.sides());
        let mut explodes = exploding / faces;
        let mut throws = sides / faces;
        if once {
            let again = sides_that(&rerolls) / sides;
            let first = sides_that(&|face| !rerolls(face) && explodes_on(face));
            explodes = first / sides + again * explodes;
            throws = 1.0 + again;
        }
        Ok(Self { pool, standing, throws, explodes })
    }

    pub fn throws(&self, dice: i64) -> f64 {
        // A chain of explosions has a geometric length.
        let chain = if self.pool.explodes_as(ExplosionKind::Once) {
            1.0 + self.explodes
        } else {
            1.0 / (1.0 - self.explodes)
        };
        dice as f64 * self.throws * chain
    }

    /// The totals of `count` dice; `None` if one overflows.
    pub fn totals(&self, count: &TotalSet, work: &mut u64) -> Option<TotalSet> {
        // `standing` has taken the die and its rerolls into account.
        let Modifiers { reroll: _, explosion, clamp, selections, scoring } =
            &self.pool.modifiers;
        if let Some(explosion) = explosion {
            return self.exploding_totals(explosion.kind, count);
        }
        let mut scores = if scoring.counts() {
            let faces = self.standing.iter().map(|range| range.low);
            Values::of(faces.map(|face| scoring.score(clamp.apply(face))))
        } else {
            self.values()
        };
        scores.tight = count.values.tight;
        let left = |dice| kept(selections, dice as usize) as i64;
        let mut counts = Vec::from_iter(count.values.iter().map(left));
        counts.dedup();
        let endless = count.above && keeps_growing(selections);
        Some(TotalSet::open_ended(scores.sums(&counts, work)?, endless))
    }

    /// A range that holds all but the remotest totals of `count` dice that
    /// explode.
    fn exploding_totals(
        &self,
        kind: ExplosionKind,
        count: &TotalSet,
    ) -> Option<TotalSet> {
        use ExplosionKind::{Compounding, Once, Penetrating, Plain};
        let selections = &self.pool.modifiers.selections;
        let left = |dice| kept(selections, dice as usize) as i64;
        let most = count.values.high();
        let extra = self.most_extra(most);
        let grows = keeps_growing(selections);
        let (dice, endless) = match kind {
            Plain | Penetrating => (left(most + extra), grows),
            Once => (left(most + extra), grows && count.above),
            Compounding if self.pool.modifiers.scoring.counts() => {
                (left(most), count.above)
            }
            Compounding => (left(most) + extra, true),
        };
        let (low, high) = self.score_range();
        let fewest = left(count.values.low());
        let least = [low.checked_mul(fewest)?, low.checked_mul(dice)?];
        let most = [high.checked_mul(fewest)?, high.checked_mul(dice)?];
        let ends = least.into_iter().chain(most);
        Some(TotalSet::open_ended(Values::among(extent(ends)), endless))
    }

    pub fn hand(&self, mut count: TotalSet, total: TotalSet) -> PoolBounds {
        use ExplosionKind::{Compounding, Once, Penetrating, Plain};
        let pool = self.pool;
        let mut each = TotalSet::closed(self.values());
        match pool.modifiers.explosion.map(|explosion| explosion.kind) {
            None => {}
            Some(Compounding) => each = self.compounded(),
            Some(kind @ (Plain | Once | Penetrating)) => {
                let most = count.values.high();
                let most = most + self.most_extra(most);
                let values = Values::among(count.values.low()..=most);
                count =
                    TotalSet::open_ended(values, count.above || kind != Once);
                if kind == Penetrating {
                    let highest = each.values.high();
                    each = TotalSet::among(self.lowest_extra()..=highest);
                }
            }
        }
        let count = count.kept(&pool.modifiers.selections);
        PoolBounds { total, each, count }
    }

    /// A range that holds all but the remotest values of a die with `!!`.
    fn compounded(&self) -> TotalSet {
        let clamp @ Clamp { min, max } = self.pool.modifiers.clamp;
        let throws = 1 + likely_explosions(1.0, self.explodes);
        let lowest = self.standing[0].low;
        let highest = self.standing[self.standing.len() - 1].high;
        let sums = [lowest, highest].map(|face| face.saturating_mul(throws));
        let values = [lowest, highest].into_iter().chain(sums);
        TotalSet {
            values: Values::among(extent(values.map(|sum| clamp.apply(sum)))),
            below: lowest < 0 && min.is_none(),
            above: highest > 0 && max.is_none(),
        }
    }

    /// A bound on the explosions among `dice`, but for a negligible chance.
    fn most_extra(&self, dice: i64) -> i64 {
        if self.pool.explodes_as(ExplosionKind::Once) {
            return dice;
        }
        likely_explosions(dice as f64, self.explodes)
    }

    fn lowest_extra(&self) -> i64 {
        let extra = self.pool.extra_value(self.standing[0].low);
        self.pool.modifiers.clamp.apply(extra)
    }

    fn score_range(&self) -> (i64, i64) {
        let pool = self.pool;
        let scoring @ Scoring { success, failure } = pool.modifiers.scoring;
        let penetrates = pool.explodes_as(ExplosionKind::Penetrating);
        if success.is_some() && (pool.compounds() || penetrates) {
            return (-i64::from(failure.is_some()), 1);
        }
        let faces = self.standing.iter().flat_map(|s| [s.low, s.high]);
        let scores =
            faces.map(|face| scoring.score(pool.modifiers.clamp.apply(face)));
        let (low, high) = extent(scores).into_inner();
        let extra = self.lowest_extra();
        // An extra die lowers a total only by a minus, or in place of another.
        let lowers = extra < 0 || !pool.modifiers.selections.is_empty();
        (if penetrates && lowers { extra } else { low }, high)
    }

    fn values(&self) -> Values {
        let pool = self.pool;
        let clamp = pool.modifiers.clamp;
        let values = |range: &FaceRange| {
            if let Die::Numbered(_) = pool.die {
                let high = clamp.apply(range.high);
                return Values::all(clamp.apply(range.low)..=high);
            }
            let faces = range.sides.clone().map(|side| pool.die.face(side));
            Values::of(faces.map(|face| clamp.apply(face)))
        };
        Values::union(&Vec::from_iter(self.standing.iter().map(values)))
    }
}

/// The number of explosions that `dice` pass only with a negligible chance, by
/// Chernoff's bound on the negative binomial.
fn likely_explosions(dice: f64, chance: f64) -> i64 {
    let exponent = |extra: f64| {
        let thrown = dice + extra;
        extra * libm::log(extra / thrown / chance)
            + dice * libm::log(dice / thrown / (1.0 - chance))
    };
    let is_likely =
        |extra| dice > 0.0 && exponent(extra) < -libm::log(NEGLIGIBLE);
    let mut extra = (dice * chance / (1.0 - chance)).ceil();
    // Strides double for as long as they stay among the likely.
    while is_likely(extra) {
        let mut stride = 1.0;
        while is_likely(extra + stride + stride) {
            stride += stride;
        }
        extra += stride;
    }
    extra as i64
}
