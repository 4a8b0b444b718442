//! The fast path of any expression: the roller, compiled once into a finite
//! automaton, which is a table from a state and a handful of dice to the next.
//!
//! The table is filled in by the roller itself, and is played with the same
//! random numbers that the roller would draw. So it changes no result, and
//! whatever it cannot do is left to the roller.
//!
//! It plays `STREAMS` blocks at once, and counts the visits to each state. The
//! blocks take turns, so that the processor can overlap their lookups.

mod compile;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Counts;
use super::handful::{HandfulDice, halves};
use crate::dice::DiceSource;
use crate::dice::lanes::{Generators, STREAMS};
use crate::dice::seeded::{NEVER_FAIL, face_below};

/// The words that each block takes from its generator at a time.
const WORDS: usize = 64;
/// The handfuls that `WORDS` words can throw.
const HANDFULS: u32 = 2 * WORDS as u32;
/// The state that stands for all those too unlikely to have been compiled.
const UNKNOWN: usize = 0;

/// One number for each block.
type LaneRow = [u32; STREAMS];

/// One word of each block's generator.
type WordRow = [u64; STREAMS];

/// A point between two handfuls, with an edge for each way that the next
/// handful can fall.
#[derive(Clone, Copy)]
struct TableState {
    first_edge: u32,
    ways: u32,
    /// How often each block has thrown a handful from here.
    visits: LaneRow,
}

pub(super) struct Automaton {
    /// Its first states end a round: `UNKNOWN`, and one for each of the
    /// `totals`. The start follows.
    table: Table,
    /// The totals of each way that a round can end.
    totals: Vec<Vec<i64>>,
}

enum Table {
    /// The states between one handful and the next, and the state to which each
    /// edge leads. An end has the start's edges, so that the next round begins
    /// without a branch.
    Handfuls { states: Vec<TableState>, edges: Vec<u16> },
    /// The states between one die and the next, where a table of handfuls would
    /// be too large. A state is an index. Its cell holds the sides of its die,
    /// and the next cells hold the state to which each face leads.
    Dice(Vec<u32>),
}

impl Automaton {
    /// Counts so many `rounds` of each block from `first` on; `None` if some
    /// round left the table.
    pub fn count(
        &self,
        level: Level,
        seed: u64,
        first: u64,
        rounds: LaneRow,
    ) -> Option<Counts> {
        let ends = 1 + self.totals.len();
        let finished = match &self.table {
            Table::Handfuls { states, edges } => {
                let (states, at) = (states.clone(), [ends; STREAMS]);
                let mut lanes = LanePlayer { edges, states, ends, at };
                dispatch!(level, simd => lanes.play(simd, seed, first, rounds));
                lanes.finished_by_end()
            }
            Table::Dice(cells) => play_dice(cells, ends, seed, first, rounds),
        };
        if finished[UNKNOWN] > 0 {
            return None;
        }
        let mut counts = Counts::new(self.totals[0].len());
        for (totals, &times) in self.totals.iter().zip(&finished[1..]) {
            counts.add(totals, times);
        }
        Some(counts)
    }
}

/// Plays so many `rounds` of each block from `first` on, in the `cells` of a
/// `Table::Dice`. Gives how many finished in each state before the `start`.
fn play_dice(
    cells: &[u32],
    start: usize,
    seed: u64,
    first: u64,
    rounds: LaneRow,
) -> Vec<u64> {
    let mut finished = vec![0; start];
    for (block, rounds) in (first..).zip(rounds) {
        let mut dice = HandfulDice::stream(seed, block);
        for _ in 0..rounds {
            let mut at = start;
            while at >= start {
                let face = dice.roll(cells[at]).expect(NEVER_FAIL);
                at = cells[at + face as usize] as usize;
            }
            finished[at] += 1;
            dice.end_round();
        }
    }
    finished
}

/// The current state of each block, and its visits to every state.
struct LanePlayer<'a> {
    edges: &'a [u16],
    states: Vec<TableState>,
    /// How many of the `states` end a round.
    ends: usize,
    at: [usize; STREAMS],
}

impl LanePlayer<'_> {
    /// Plays until every block from `first` on has had its `rounds`.
    #[inline(always)]
    fn play<S: Simd>(
        &mut self,
        simd: S,
        seed: u64,
        first: u64,
        rounds: LaneRow,
    ) {
        let mut vectors = Vec::new();
        for lane in (0..STREAMS).step_by(Generators::<S>::WIDTH) {
            vectors.push(Generators::new(simd, seed, first + lane as u64));
        }
        let mut rows = [[0; STREAMS]; WORDS];
        let mut left = rounds;
        // A handful ends one round at most, so no block can overshoot here.
        while let Some(fewest @ HANDFULS..) = left.into_iter().min() {
            for _ in 0..fewest / HANDFULS {
                fill(&mut rows, &mut vectors);
                self.step(&rows);
            }
            left = self.left_of(rounds);
        }
        while left.iter().any(|&left| left > 0) {
            fill(&mut rows, &mut vectors);
            self.finish(&rows, &mut left);
        }
    }

    /// Throws two handfuls in each block for each row. This is the hot loop.
    #[inline(never)]
    fn step(&mut self, rows: &[WordRow; WORDS]) {
        let Self { edges, mut at, .. } = *self;
        let states = &mut self.states[..];
        let mut throw = |at: usize, number, lane| {
            states[at].throw(number, lane, edges).unwrap_or(at)
        };
        for row in rows {
            for lane in 0..STREAMS {
                let [first, _] = halves(row[lane]);
                at[lane] = throw(at[lane], first, lane);
            }
            for lane in 0..STREAMS {
                let [_, second] = halves(row[lane]);
                at[lane] = throw(at[lane], second, lane);
            }
        }
        self.at = at;
    }

    /// Like `step`, but each block stops once it has no rounds `left`.
    #[inline(never)]
    fn finish(&mut self, rows: &[WordRow], left: &mut LaneRow) {
        for (lane, (at, left)) in self.at.iter_mut().zip(left).enumerate() {
            let mut numbers = rows.iter().flat_map(|row| halves(row[lane]));
            while *left > 0
                && let Some(number) = numbers.next()
            {
                let next = self.states[*at].throw(number, lane, self.edges);
                *at = next.unwrap_or(*at);
                *left -= u32::from(next.is_some() && *at < self.ends);
            }
        }
    }

    fn left_of(&self, mut rounds: LaneRow) -> LaneRow {
        for end in &self.states[..self.ends] {
            for (left, visits) in rounds.iter_mut().zip(end.visits) {
                *left -= visits;
            }
        }
        for (left, at) in rounds.iter_mut().zip(self.at) {
            *left -= u32::from(at < self.ends);
        }
        rounds
    }

    /// The rounds, of all blocks together, that finished in each end state.
    fn finished_by_end(&self) -> Vec<u64> {
        let ends = self.states[..self.ends].iter();
        let sum = |end: &TableState| end.visits.map(u64::from).iter().sum();
        let mut finished = Vec::from_iter(ends.map(sum));
        for at in self.at.into_iter().filter(|&at| at < self.ends) {
            finished[at] += 1;
        }
        finished
    }
}

impl TableState {
    /// Throws a `lane`'s handful with a random `number`, and gives the next
    /// state; `None` if the number would favour some way.
    #[inline(always)]
    fn throw(
        &mut self,
        number: u32,
        lane: usize,
        edges: &[u16],
    ) -> Option<usize> {
        let way = face_below(number, self.ways)?;
        self.visits[lane] += 1;
        Some(edges[(self.first_edge + way) as usize].into())
    }
}

/// Fills the `rows` with the words that `HandfulDice` would draw, from the
/// `vectors` that hold the generators of `STREAMS` consecutive blocks.
#[inline(always)]
fn fill<S: Simd>(rows: &mut [WordRow], vectors: &mut [Generators<S>]) {
    let width = Generators::<S>::WIDTH;
    for (vector, kept) in vectors.iter_mut().enumerate() {
        // A local copy stays in registers.
        let mut generators = kept.clone();
        for row in rows.iter_mut() {
            let words = &mut row[vector * width..][..width];
            words.copy_from_slice(generators.words().as_slice());
        }
        *kept = generators;
    }
}
