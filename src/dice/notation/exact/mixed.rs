//! Any pool as kinds of independent dice, which is the form that `deal` needs.

use super::deal::{Detail, PoolQuestion, deal, in_classes};
use super::keep::kept_sum;
use super::matches::largest_set;
use super::pool::{SplitDie, rerolled_die};
use super::{OddsBudget, Result, Solved, Weight, Weighted, WeightedLists};
use crate::dice::notation::{
    KeepOrDrop, Modifiers, Pool, Scoring, distinct, kept_ranks,
};

/// The most dice for `largest_set`, whose floats could underflow with more.
const MOST_MATCHED: i64 = 120;

/// A pool as kinds of independent dice, with a random number of each. A member
/// of braces or `repeat` counts as a die.
pub(in crate::dice::notation) struct MixedPool<'a, W> {
    pub dice: Vec<Weighted<W>>,
    /// The joint distribution of how many there are of each kind.
    pub counts: WeightedLists<W>,
    selections: &'a [KeepOrDrop],
    /// How many of the last kinds cancel members, as in `without`.
    cancelling: usize,
}

impl<'a, W: Weight> MixedPool<'a, W> {
    pub fn identical(
        die: Weighted<W>,
        counts: &Weighted<W>,
        selections: &'a [KeepOrDrop],
        budget: &mut OddsBudget,
    ) -> Result<Self> {
        let counts =
            WeightedLists::certain(Vec::new()).followed_by(counts, budget)?;
        Ok(Self { dice: vec![die], counts, selections, cancelling: 0 })
    }

    /// One of each of the `members`. Equal distributions make one kind.
    pub fn listed(
        members: Vec<Weighted<W>>,
        selections: &'a [KeepOrDrop],
    ) -> Self {
        let mut dice = Vec::new();
        let mut counts = Vec::new();
        for member in members {
            if let Some(kind) = dice.iter().position(|die| *die == member) {
                counts[kind] += 1;
            } else {
                dice.push(member);
                counts.push(1);
            }
        }
        let counts = WeightedLists::certain(counts);
        Self { dice, counts, selections, cancelling: 0 }
    }

    /// A pool that is one of the `hands`, with a one-faced die for each value.
    pub fn of_hands(
        hands: WeightedLists<W>,
        budget: &mut OddsBudget,
    ) -> Result<Self> {
        // With a 0, even empty hands have a kind.
        let values = hands.weights.keys().flatten().copied().chain([0]);
        let values = distinct(values);
        let mut counts = WeightedLists::out_of(hands.total);
        for (hand, weight) in &hands.weights {
            let count =
                |value| hand.iter().filter(|&m| m == value).count() as i64;
            budget.visit(hand.len() * values.len())?;
            counts.add(values.iter().map(count).collect(), weight, budget)?;
        }
        let dice = values.into_iter().map(Weighted::certain).collect();
        Ok(Self { dice, counts, selections: &[], cancelling: 0 })
    }

    pub fn joined(
        mut self,
        mut other: Self,
        budget: &mut OddsBudget,
    ) -> Result<Self> {
        if !other.selections.is_empty() {
            other =
                Self::of_hands(other.answers(&Detail::Hand, budget)?, budget)?;
        }
        let WeightedLists { weights, total, .. } = &other.counts;
        let mut counts = WeightedLists::empty();
        for (own, share) in &self.counts.weights {
            let longer = weights.iter().map(|(more, weight)| {
                ([own.as_slice(), more].concat(), weight.clone())
            });
            counts.mix_in(longer, total, share, &self.counts.total, budget)?;
        }
        self.dice.extend(other.dice);
        Ok(Self { counts, ..self })
    }

    /// The members of this pool that an independent `other` does not cancel.
    /// The result cannot be joined, or asked for its lowest members.
    pub fn without(self, other: Self, budget: &mut OddsBudget) -> Result<Self> {
        let own = Self::listed(Vec::new(), &[]).joined(self, budget)?;
        let kinds = own.dice.len();
        let both = own.joined(other, budget)?;
        Ok(Self { cancelling: both.dice.len() - kinds, ..both })
    }

    /// The dice of `pool`, whose number at first follows `counts`. A member is
    /// a die's value, whatever that would score.
    pub fn of_dice(
        pool: &'a Pool,
        counts: Weighted<W>,
        budget: &mut OddsBudget,
    ) -> Result<Self> {
        let Modifiers { reroll, explosion, clamp, selections, scoring: _ } =
            &pool.modifiers;
        let die = rerolled_die::<W>(&pool.die, reroll.as_ref(), budget)?;
        let clamped = |die: Weighted<W>| die.map(|face| clamp.apply(face));
        let Some(explosion) = explosion else {
            return Self::identical(clamped(die), &counts, selections, budget);
        };
        let faces = SplitDie::of(W::into_floats(die)?, *explosion);
        if pool.compounds() {
            let die = W::from_floats(faces.chain(&|f| f, budget)?)?;
            return Self::identical(clamped(die), &counts, selections, budget);
        }
        let mut dice = Vec::new();
        for kind in faces.kinds() {
            dice.push(clamped(W::from_floats(kind)?));
        }
        let counts = faces.counts(&counts, budget)?;
        Ok(Self { dice, counts, selections, cancelling: 0 })
    }

    /// The joint distribution of all that the `detail` asks.
    pub fn answers(
        &self,
        detail: &Detail,
        budget: &mut OddsBudget,
    ) -> Result<WeightedLists<W>> {
        let is_ordered = !self.selections.is_empty();
        let dice = match self.cancelling {
            0 => in_classes(&self.dice, detail, is_ordered, budget)?,
            _ => self.dice.clone(),
        };
        let whole = &self.counts.total;
        let mut mixed = WeightedLists::empty();
        for (counts, share) in &self.counts.weights {
            let counts: Vec<_> = counts.iter().map(|&n| n as usize).collect();
            let members = counts.iter().rev().skip(self.cancelling).sum();
            let kept = (kept_ranks(self.selections, members), self.cancelling);
            let part = deal(&dice, &counts, kept, detail, budget)?;
            mixed.mix_in(part.weights, &part.total, share, whole, budget)?;
        }
        Ok(mixed)
    }

    pub fn answer(
        &self,
        question: PoolQuestion,
        budget: &mut OddsBudget,
    ) -> Solved<W> {
        let is_few = |counts: &Vec<i64>| counts[0] <= MOST_MATCHED;
        if let [die] = &self.dice[..]
            && self.selections.is_empty()
            && question.is_largest_set()
            && die.is_uniform()
            && self.counts.weights.keys().all(is_few)
        {
            return self.counts.then(budget, |counts, budget| {
                largest_set(die, counts[0] as usize, budget)
            });
        }
        if self.dice.len() > 1 || !question.picks_members() {
            let detail = Detail::Answers(vec![question]);
            return Ok(self.answers(&detail, budget)?.map(|list| list[0]));
        }
        self.counts.then(budget, |counts, budget| {
            let dice = counts[0] as usize;
            let kept = kept_ranks(self.selections, dice);
            let positions = question.positions(kept.len());
            let ranks = kept.end - positions.end..kept.end - positions.start;
            kept_sum(Scoring::default(), &self.dice[0], dice, ranks, budget)
        })
    }
}
