//! Plays `STREAMS` blocks at once on an automaton, counting the visits to
//! each edge. The blocks take turns, so that none waits for its own lookup.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::draws::{Draws, Row, to_ways};
use super::{Automaton, Edge, Strides};
use crate::dice::lanes::STREAMS;
use crate::dice::seeded::face_below;
use crate::dice::simulation::Counts;

/// The steps that each block takes from one batch of numbers.
const STEPS: usize = 128;

/// Where each block is.
struct Lanes<'a> {
    automaton: &'a Automaton,
    /// The edge that it took last.
    at: [Edge; STREAMS],
    rounds_left: Row,
    visits: Vec<u32>,
    stride_visits: Vec<u32>,
}

impl Automaton {
    /// Counts so many `rounds` of each block from `first` on; `None` if some
    /// round left the table.
    pub fn count(
        &self,
        level: Level,
        seed: u64,
        first: u64,
        rounds: Row,
    ) -> Option<Counts> {
        let start = Edge { next: 0, width: self.first_sides, rounds: 0 };
        let strides = self.strides.as_ref().map_or(0, |all| all.edges.len());
        let mut lanes = Lanes {
            automaton: self,
            at: [start; STREAMS],
            rounds_left: rounds,
            visits: vec![0; self.edges.len()],
            stride_visits: vec![0; strides],
        };
        dispatch!(level, simd => lanes.play(Draws::new(simd, seed, first)));
        lanes.add_strides();
        self.counts(&lanes.visits)
    }
}

impl Lanes<'_> {
    /// Plays until every block has had its rounds.
    #[inline(always)]
    fn play<S: Simd>(&mut self, mut draws: Draws<S>) {
        let strides = self.automaton.strides.as_ref();
        let dice = STEPS * strides.map_or(1, |strides| strides.dice);
        let mut rows = vec![[0; STREAMS]; dice];
        let mut ways = [[0; STREAMS]; STEPS];
        while self.rounds_left.iter().any(|&left| left > 0) {
            draws.fill(&mut rows);
            // A die finishes one round at most.
            if self.rounds_left.iter().any(|&left| (left as usize) < dice) {
                self.finish(&rows);
            } else if let Some(strides) = strides
                && to_ways(strides, &rows, &mut ways)
            {
                self.stride(strides, &ways);
            } else {
                self.step(&rows);
            }
        }
    }

    /// Takes a stride in each block for each row of `ways`.
    #[inline(never)]
    fn stride(&mut self, strides: &Strides, ways: &[Row; STEPS]) {
        let edges = &strides.edges[..];
        let visits = &mut self.stride_visits[..edges.len()];
        let mut at =
            self.at.map(|edge| edge.next / strides.sides * strides.ways);
        let mut left = self.rounds_left;
        for row in ways {
            for lane in 0..STREAMS {
                let index = (at[lane] + row[lane]) as usize;
                visits[index] += 1;
                at[lane] = edges[index].next;
                left[lane] -= u32::from(edges[index].rounds);
            }
        }
        self.rounds_left = left;
        for (edge, at) in self.at.iter_mut().zip(at) {
            edge.next = at / strides.ways * strides.sides;
        }
    }

    /// Throws a die in each block for each row. None may run out of rounds.
    #[inline(never)]
    fn step(&mut self, rows: &[Row]) {
        let edges = &self.automaton.edges[..];
        let visits = &mut self.visits[..edges.len()];
        let mut at = self.at;
        let mut left = self.rounds_left;
        for row in rows {
            for lane in 0..STREAMS {
                left[lane] -= throw(row[lane], &mut at[lane], edges, visits);
            }
        }
        self.at = at;
        self.rounds_left = left;
    }

    /// The same, where each block stops at its last round.
    #[inline(never)]
    fn finish(&mut self, rows: &[Row]) {
        let edges = &self.automaton.edges;
        for row in rows {
            let lanes = self.at.iter_mut().zip(&mut self.rounds_left).zip(row);
            for ((at, left), &number) in lanes {
                if *left > 0 {
                    *left -= throw(number, at, edges, &mut self.visits);
                }
            }
        }
    }

    /// Counts each stride as a visit to each of its edges.
    fn add_strides(&mut self) {
        let Some(strides) = &self.automaton.strides else { return };
        let taken = self.stride_visits.iter().enumerate();
        for (index, &times) in taken.filter(|&(_, &times)| times > 0) {
            for edge in strides.path(index, &self.automaton.edges) {
                self.visits[edge] += times;
            }
        }
    }
}

/// Throws the die after the edge `at` with a random `number`, unless the die
/// rejects that. Gives the rounds finished.
#[inline(always)]
fn throw(
    number: u32,
    at: &mut Edge,
    edges: &[Edge],
    visits: &mut [u32],
) -> u32 {
    let Some(face) = face_below(number, at.width.into()) else { return 0 };
    let index = (at.next + face) as usize;
    visits[index] += 1;
    *at = edges[index];
    at.rounds.into()
}
