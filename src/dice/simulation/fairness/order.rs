//! Tests whether rolls came in a random order, whatever their counts: for
//! repeats, for cycles, and for serial correlation. Only a few sums are kept,
//! so there may be any number of rolls.

use rustc_hash::FxHashMap;

use crate::sim::tails::{binomial_tail, normal_tail, sidak_corrected};

/// The most pairs of rolls whose successor is remembered.
const PAIRS_KEPT: usize = 4096;
/// The correlation is far from normal with fewer rolls than this, or if two
/// rolls are alike more often than `MOST_ALIKE`.
const FEWEST_CORRELATED: f64 = 20.0;
const MOST_ALIKE: f64 = 0.4;

#[derive(Default)]
pub(super) struct RollOrder {
    rolls: f64,
    /// The last two totals, the latest last.
    recent: [Option<i64>; 2],
    /// The rolls that equalled the one before.
    repeats: f64,
    /// What last followed each pair of totals.
    successors: FxHashMap<[Option<i64>; 2], i64>,
    /// How often a successor was known, and how often it came again.
    guesses: f64,
    right_guesses: f64,
    /// The sums of the ranks, their squares, and the squares of their steps.
    ranks: f64,
    squares: f64,
    steps: f64,
    last_rank: Option<f64>,
}

impl RollOrder {
    /// Adds a roll. Its `rank` is the share of fair rolls below it.
    pub fn add(&mut self, total: i64, rank: f64) {
        self.rolls += 1.0;
        self.repeats += f64::from(self.recent[1] == Some(total));
        if let Some(successor) = self.successors.get_mut(&self.recent) {
            self.guesses += 1.0;
            self.right_guesses += f64::from(*successor == total);
            *successor = total;
        } else if self.successors.len() < PAIRS_KEPT {
            self.successors.insert(self.recent, total);
        }
        self.recent = [self.recent[1], Some(total)];
        let step = rank - self.last_rank.replace(rank).unwrap_or(rank);
        self.ranks += rank;
        self.squares += rank * rank;
        self.steps += step * step;
    }

    /// The chance that a shuffle of the same rolls, which have these
    /// `counts`, looks as orderly. There is none if all shuffles look alike.
    pub fn p_value(&self, counts: impl Iterator<Item = u64>) -> Option<f64> {
        let pairs = |count: f64| count * (count - 1.0);
        let alike: f64 = counts.map(|count| pairs(count as f64)).sum();
        let alike = alike / pairs(self.rolls);
        let mut p_values = Vec::from_iter(self.trend(alike));
        if alike > 0.0 && alike < 1.0 {
            let trials = self.rolls - 1.0;
            let above = binomial_tail(self.repeats, trials, alike);
            p_values.push(2.0 * above.min(1.0 - above));
            let right = self.right_guesses;
            p_values.push(binomial_tail(right, self.guesses, alike));
        }
        let least = p_values.iter().copied().reduce(f64::min)?;
        Some(sidak_corrected(least, p_values.len() as f64))
    }

    /// The p-value of von Neumann's ratio, which is far from 2 if each roll
    /// stays near the last, or swings away from it.
    fn trend(&self, alike: f64) -> Option<f64> {
        let rolls = self.rolls;
        if rolls < FEWEST_CORRELATED || alike > MOST_ALIKE {
            return None;
        }
        let spread = self.squares - self.ranks * self.ranks / rolls;
        let correlation = 1.0 - self.steps / (2.0 * spread);
        let variance = (rolls - 2.0) / (rolls * rolls - 1.0);
        let score = correlation.abs() / variance.sqrt();
        score.is_finite().then(|| 2.0 * normal_tail(score))
    }
}
