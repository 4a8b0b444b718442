//! Pools whose dice get their faces one face at a time.
//!
//! A deck is a list: which dice it has, how many faces have been dealt, and
//! how many dice of each kind have none yet.

use super::Moves;
use crate::dice::notation::code::{EMPTY, PoolArena};
use crate::dice::notation::distinct;
use crate::dice::notation::exact::{
    MixedPool, OddsBudget, Solved, TooLarge, Weight, Weighted, WeightedLists,
    running_totals,
};

struct Faces<W> {
    faces: Vec<i64>,
    /// By kind and face: the weight of that face.
    weights: Vec<Vec<W>>,
    /// By kind and face: the weight of that face and all the later ones.
    onward: Vec<Vec<W>>,
}

#[derive(Default)]
pub(super) struct Decks<W>(Vec<Faces<W>>);

/// The number of a deck. One with no dice left is the empty pool.
fn deck(dice: i64, dealt: i64, open: &[i64], pools: &mut PoolArena) -> i64 {
    if open.iter().all(|&count| count == 0) {
        return EMPTY;
    }
    pools.list(&[&[dice, dealt], open].concat())
}

impl<W: Weight> Decks<W> {
    /// The decks that a pool may begin as. It must have no keeps or drops.
    pub fn begin(
        &mut self,
        mixed: MixedPool<W>,
        upwards: bool,
        pools: &mut PoolArena,
    ) -> Moves<W> {
        let mut faces = distinct(mixed.dice.iter().flat_map(Weighted::values));
        if !upwards {
            faces.reverse();
        }
        let weights = Vec::from_iter(mixed.dice.iter().map(|die| {
            let weight = |face| {
                let found = die.weights.binary_search_by_key(face, |own| own.0);
                found.map(|at| die.weights[at].1.clone()).unwrap_or_default()
            };
            Vec::from_iter(faces.iter().map(weight))
        }));
        let onward = weights.iter().map(|weights| {
            running_totals(weights.iter().rev()).into_iter().rev().collect()
        });
        let dice = self.0.len() as i64;
        self.0.push(Faces { faces, onward: onward.collect(), weights });
        Moves::of_lists(mixed.counts, |open, row| {
            row.push(deck(dice, 0, open, pools))
        })
    }

    /// What dealing the next face of a deck may give: the deck that is left,
    /// the face, and how many dice show it.
    pub fn deal(
        &self,
        number: i64,
        pools: &mut PoolArena,
        budget: &mut OddsBudget,
    ) -> Result<Moves<W>, TooLarge> {
        let list = pools.members(number).to_vec();
        let (dice, dealt, open) = (list[0], list[1], &list[2..]);
        let all = &self.0[dice as usize];
        let mut lists = WeightedLists::certain(Vec::new());
        for (kind, &count) in open.iter().enumerate() {
            let hit = &all.weights[kind][dealt as usize];
            let rest = &all.onward[kind][dealt as usize + 1];
            lists = lists
                .followed_by(&misses(count as usize, hit, rest)?, budget)?;
        }
        let face = all.faces[dealt as usize];
        let before: i64 = open.iter().sum();
        Ok(Moves::of_lists(lists, |left, row| {
            let showing = before - left.iter().sum::<i64>();
            row.extend([deck(dice, dealt + 1, left, pools), face, showing]);
        }))
    }
}

/// How many of the `dice` show one of the `rest`, and not a face of weight
/// `hit`: a binomial distribution.
fn misses<W: Weight>(dice: usize, hit: &W, rest: &W) -> Solved<W> {
    if hit.is_negligible() || dice == 0 {
        return Ok(Weighted::certain(dice as i64));
    } else if rest.is_negligible() {
        return Ok(Weighted::certain(0));
    }
    let mut either = hit.clone();
    either.add(rest);
    let total = either.power(dice)?;
    let (fewer, all) = W::hits(dice, dice, hit, rest);
    let mut weights = Vec::new();
    let factors = fewer.iter().chain([&all]).rev();
    for (missing, factor) in factors.enumerate() {
        weights.push((missing as i64, factor.times(&rest.power(missing)?)));
    }
    Ok(Weighted::new(weights, total))
}
