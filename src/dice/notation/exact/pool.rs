//! The distribution of identical dice, with their modifiers, and of `until`.
//!
//! A die that explodes throws some exploding faces and then one stopping face,
//! which does not explode. So a pool of N dice is N stopping dice and a
//! negative binomial number of exploding ones. With `xo` and `!p` the extra
//! dice are unlike the first, so those are told apart too. Only floats can
//! handle what may go on without end.

use super::keep::kept_sum;
use super::{
    OddsBudget, Result, Solved, TooLarge, Weight, Weighted, WeightedLists,
};
use crate::dice::notation::{
    Die, Explosion, ExplosionKind, KeepOrDrop, Modifiers, Pool, Reroll,
    Scoring, kept_ranks,
};

type FloatOdds = Weighted<f64>;

/// The total of a pool whose first number of dice follows `counts`. With `xo`
/// or `!p`, the pool must have no keeps or drops.
pub(super) fn total<W: Weight>(
    pool: &Pool,
    counts: Weighted<W>,
    budget: &mut OddsBudget,
) -> Solved<W> {
    let Modifiers { reroll, explosion, clamp, selections, scoring } =
        &pool.modifiers;
    let die = rerolled_die::<W>(&pool.die, reroll.as_ref(), budget)?;
    let Some(explosion) = explosion else {
        let die = die.map(|face| clamp.apply(face));
        return identical_dice(selections, *scoring, die, &counts, budget);
    };
    let faces = SplitDie::of(W::into_floats(die)?, *explosion);
    let counts = W::into_floats(counts)?;
    let total = if pool.compounds() {
        let die = faces.chain(&|face| face, budget)?;
        let die = die.map(|sum| clamp.apply(sum));
        identical_dice(selections, *scoring, die, &counts, budget)
    } else if selections.is_empty() {
        let score = |value| scoring.score(clamp.apply(value));
        sums(&faces.with_extras(&score, budget)?, &counts, budget)
    } else {
        let bands = FaceBands::new(pool, &faces);
        counts.then(budget, |dice, budget| {
            let extra = explosions(dice as usize, faces.chance, budget)?;
            extra.then(budget, |extra, budget| {
                bands.sum(dice as usize, extra as usize, budget)
            })
        })
    };
    W::from_floats(total?)
}

/// The face that stands on one die, after any `reroll`.
pub(super) fn rerolled_die<W: Weight>(
    die: &Die,
    reroll: Option<&Reroll>,
    budget: &mut OddsBudget,
) -> Solved<W> {
    budget.visit(die.sides() as usize)?;
    let sides = u64::from(die.sides());
    let takes = |face| reroll.is_some_and(|r| r.takes(face));
    let taken = die.faces().filter(|&face| takes(face)).count() as u64;
    let once = reroll.is_some_and(|Reroll { once, on: _ }| *once);
    let of = if once { sides * sides } else { sides - taken };
    // The ways to end on a face that the reroll takes, and on another.
    let ways_if_taken = if once { taken } else { 0 };
    let ways_otherwise = if once { sides + taken } else { 1 };
    let weight = |face| {
        let ways = if takes(face) { ways_if_taken } else { ways_otherwise };
        W::share(ways, of)
    };
    let weights = die.faces().map(|face| (face, weight(face)));
    Ok(Weighted::new(weights, W::share(of, of)))
}

/// The total score of the dice that are kept, of a random number like `die`.
pub(super) fn identical_dice<W: Weight>(
    selections: &[KeepOrDrop],
    scoring: Scoring,
    die: Weighted<W>,
    counts: &Weighted<W>,
    budget: &mut OddsBudget,
) -> Solved<W> {
    if selections.is_empty() {
        return sums(&die.map(|value| scoring.score(value)), counts, budget);
    }
    counts.then(budget, |dice, budget| {
        let dice = dice as usize;
        kept_sum(scoring, &die, dice, kept_ranks(selections, dice), budget)
    })
}

/// The sum of a random number of `scores`. Each sum is built on the one before.
fn sums<W: Weight>(
    scores: &Weighted<W>,
    counts: &Weighted<W>,
    budget: &mut OddsBudget,
) -> Solved<W> {
    let mut sum = Weighted::certain(0);
    let mut added = 0;
    counts.then(budget, |dice, budget| {
        let more = scores.times((dice - added) as usize, budget)?;
        sum = sum.plus(&more, budget)?;
        added = dice;
        Ok(sum.clone())
    })
}

/// How many tries it takes until `truth` is 1: the geometric distribution.
pub(super) fn tries(truth: FloatOdds, budget: &mut OddsBudget) -> Solved<f64> {
    let (_, success) = given(&truth, |value| value == 1);
    let (_, failure) = given(&truth, |value| value == 0);
    if success <= 0.0 {
        return Err(TooLarge::Work);
    }
    // The logarithm is taken from the smaller chance, which is more precise.
    let log_failure = if success < failure {
        libm::log1p(-success)
    } else {
        libm::log(failure)
    };
    let most = (libm::log(budget.cutoff) / log_failure).ceil() as u64;
    budget.visit(OddsBudget::check_size(most)?)?;
    let chance =
        |failures: i64| success * libm::exp(failures as f64 * log_failure);
    let later = (1..=most as i64).map(|n| (n + 1, chance(n)));
    Ok(FloatOdds::new([(1, success)].into_iter().chain(later), 1.0))
}

/// A die that may explode, given that it does, and given that it stops.
pub(super) struct SplitDie {
    kind: ExplosionKind,
    die: FloatOdds,
    exploding: FloatOdds,
    stopping: FloatOdds,
    /// The chances that the die explodes, and that it stops.
    chance: f64,
    stops: f64,
}

impl SplitDie {
    pub fn of(die: FloatOdds, Explosion { kind, on }: Explosion) -> Self {
        let (exploding, chance) = given(&die, |face| on.passes(face));
        let (stopping, stops) = given(&die, |face| !on.passes(face));
        Self { kind, die, exploding, stopping, chance, stops }
    }

    /// The total `score` of one die's throws, up to the first that stops.
    pub fn chain(
        &self,
        score: &dyn Fn(i64) -> i64,
        budget: &mut OddsBudget,
    ) -> Solved<f64> {
        let exploding = self.exploding.clone().map(score);
        let stopping = self.stopping.clone().map(score);
        sums(&exploding, &explosions(1, self.chance, budget)?, budget)?
            .plus(&stopping, budget)
    }

    /// The total `score` of one die and all the dice that it explodes into.
    fn with_extras(
        &self,
        score: &dyn Fn(i64) -> i64,
        budget: &mut OddsBudget,
    ) -> Solved<f64> {
        let extra = match self.kind {
            ExplosionKind::Plain | ExplosionKind::Compounding => {
                return self.chain(score, budget);
            }
            ExplosionKind::Once => self.die.clone().map(score),
            ExplosionKind::Penetrating => {
                self.chain(&|face| score(self.kind.extra_value(face)), budget)?
            }
        };
        let stopped = self.stopping.clone().map(score);
        let exploded =
            self.exploding.clone().map(score).plus(&extra, budget)?;
        let outcomes = [stopped, exploded];
        binomial(1, self.chance, self.stops)
            .then(budget, |explodes, _| Ok(outcomes[explodes as usize].clone()))
    }

    /// The kinds of die in a pool that does not compound: those that stop and
    /// those that explode, and then any extra dice that are unlike those.
    pub fn kinds(&self) -> Vec<FloatOdds> {
        let mut kinds = vec![self.stopping.clone(), self.exploding.clone()];
        let extra =
            |die: FloatOdds| die.map(|face| self.kind.extra_value(face));
        match self.kind {
            ExplosionKind::Plain | ExplosionKind::Compounding => {}
            ExplosionKind::Once => kinds.push(self.die.clone()),
            ExplosionKind::Penetrating => {
                kinds.extend(kinds.clone().into_iter().map(extra));
            }
        }
        kinds
    }

    /// How many dice there are of each of the `kinds`, where the number before
    /// any explodes follows `first`.
    pub fn counts<W: Weight>(
        &self,
        first: &Weighted<W>,
        budget: &mut OddsBudget,
    ) -> Result<WeightedLists<W>> {
        let mut mixed = WeightedLists::empty();
        for (dice, share) in &first.weights {
            let (lists, chances): (Vec<_>, Vec<_>) =
                self.cases(*dice, budget)?.into_iter().unzip();
            let by_index = FloatOdds::new((0..).zip(chances), 1.0);
            let weights = W::from_floats(by_index)?.weights.into_iter();
            let lists = weights.map(|(i, w)| (lists[i as usize].clone(), w));
            mixed.mix_in(lists, &W::one(), share, &first.total, budget)?;
        }
        Ok(mixed)
    }

    /// Each list of counts that a number of `dice` may become, and its chance.
    fn cases(
        &self,
        dice: i64,
        budget: &mut OddsBudget,
    ) -> Result<Vec<(Vec<i64>, f64)>> {
        if !self.kind.has_unlike_extras() {
            let extra = explosions(dice as usize, self.chance, budget)?.weights;
            return Ok(extra
                .iter()
                .map(|&(n, p)| (vec![dice, n], p))
                .collect());
        }
        budget.visit(dice as usize)?;
        let mut cases = Vec::new();
        let firsts = binomial(dice as usize, self.chance, self.stops);
        for (first, share) in firsts.weights {
            if self.kind == ExplosionKind::Once {
                cases.push((vec![dice - first, first, first], share));
                continue;
            }
            for (n, p) in
                explosions(first as usize, self.chance, budget)?.weights
            {
                cases.push((vec![dice - first, first, first, n], share * p));
            }
            OddsBudget::check_size(cases.len() as u64)?;
        }
        Ok(cases)
    }
}

fn binomial(dice: usize, hit: f64, miss: f64) -> FloatOdds {
    if hit == 0.0 {
        return FloatOdds::certain(0);
    }
    let (fewer, all) = f64::hits(dice, dice, &hit, &miss);
    FloatOdds::new((0..).zip(fewer.into_iter().chain([all])), 1.0)
}

/// The die given that its face passes `test`, and the chance that it does.
fn given(die: &FloatOdds, test: impl Fn(i64) -> bool) -> (FloatOdds, f64) {
    let passing = || die.weights.iter().filter(|(face, _)| test(*face));
    let chance: f64 = passing().map(|(_, chance)| chance).sum();
    (FloatOdds::new(passing().map(|&(v, p)| (v, p / chance)), 1.0), chance)
}

/// How many explosions some `dice` make, if each throw explodes with this
/// `chance`: the negative binomial distribution, down to the cutoff.
fn explosions(
    dice: usize,
    chance: f64,
    budget: &mut OddsBudget,
) -> Solved<f64> {
    let dice = dice as f64;
    let mean = dice * chance / (1.0 - chance);
    let mut log_term = dice * libm::log1p(-chance);
    let mut weights = Vec::new();
    for extra in 0.. {
        budget.visit(1)?;
        let term = libm::exp(log_term);
        let count = extra as f64;
        if term >= budget.cutoff * (1.0 - chance) {
            weights.push((extra, term));
        } else if count > mean {
            break;
        }
        log_term += libm::log(chance * (dice + count) / (count + 1.0));
    }
    Ok(FloatOdds::new(weights, 1.0))
}

/// The faces in three bands, lowest first: stopping faces below the exploding
/// ones, the exploding ones, and stopping faces above. Dice of different bands
/// never swap ranks, so what is kept can be found band by band.
struct FaceBands<'a> {
    pool: &'a Pool,
    dice: [FloatOdds; 3],
    /// The chance that a stopping die is below the exploding faces.
    below: f64,
    above: f64,
}

impl<'a> FaceBands<'a> {
    fn new(pool: &'a Pool, faces: &SplitDie) -> Self {
        let (edge, _) = faces.exploding.weights[0];
        let (low, below) = given(&faces.stopping, |face| face < edge);
        let (high, above) = given(&faces.stopping, |face| face > edge);
        let dice = [low, faces.exploding.clone(), high]
            .map(|die| die.map(|face| pool.modifiers.clamp.apply(face)));
        Self { pool, dice, below, above }
    }

    /// The total that is kept of so many stopping and exploding dice.
    fn sum(
        &self,
        stopping: usize,
        exploding: usize,
        budget: &mut OddsBudget,
    ) -> Solved<f64> {
        budget.visit(stopping)?;
        let Modifiers { selections, scoring, .. } = &self.pool.modifiers;
        let kept = kept_ranks(selections, stopping + exploding);
        let below = binomial(stopping, self.below, self.above);
        below.then(budget, |low, budget| {
            let counts = [low as usize, exploding, stopping - low as usize];
            let mut sum = FloatOdds::certain(0);
            let mut first = 0;
            for (die, dice) in self.dice.iter().zip(counts) {
                let within = |rank: usize| rank.saturating_sub(first).min(dice);
                let ranks = within(kept.start)..within(kept.end);
                let part = kept_sum(*scoring, die, dice, ranks, budget)?;
                sum = sum.plus(&part, budget)?;
                first += dice;
            }
            Ok(sum)
        })
    }
}
