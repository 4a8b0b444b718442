//! The fast path of any expression: the roller, compiled once into a table
//! from a state and a face to the next state.
//!
//! The table is filled in by the roller itself, and is played with the very
//! random numbers that the roller would draw. So it changes no result, and
//! whatever it cannot do is left to the roller.

mod compile;
mod draws;
mod play;
#[cfg(test)]
mod tests;

use super::Counts;

/// The state before the first die of a round.
const START: usize = 0;

/// Where one face leads.
#[derive(Clone, Copy)]
struct Edge {
    /// The place of the next state's first edge.
    next: u32,
    /// The edges of that state.
    width: u16,
    /// The rounds that it finishes.
    rounds: u16,
}

/// Expressions, as states between one die and the next.
pub(super) struct Automaton {
    /// State by state, an edge for each face of the die that comes next.
    edges: Vec<Edge>,
    /// The sides of the first die.
    first_sides: u16,
    /// By edge: the round that it finishes.
    endings: Vec<Ending>,
    /// The totals of each way that a round can end.
    totals: Vec<Vec<i64>>,
    /// Edges for several dice at once, if all dice have the same sides.
    strides: Option<Strides>,
}

/// What an edge does to a round.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    GoesOn,
    /// With the totals at this index.
    With(u32),
    /// It leads to a state too unlikely to have been compiled.
    Unknown,
}

/// State by state, an edge for each way that a few dice in a row can fall.
/// The first of them is the highest digit of the way.
struct Strides {
    dice: usize,
    sides: u32,
    ways: u32,
    edges: Vec<Edge>,
}

impl Strides {
    /// The single edges, of these `edges`, that the stride at `index` takes.
    fn path(
        &self,
        index: usize,
        edges: &[Edge],
    ) -> impl Iterator<Item = usize> {
        let sides = self.sides as usize;
        let mut unit = self.ways as usize;
        let mut row = index / unit * sides;
        (0..self.dice).map(move |_| {
            unit /= sides;
            let edge = row + index / unit % sides;
            row = edges[edge].next as usize;
            edge
        })
    }
}

impl Automaton {
    /// The rounds that so many `visits` to each edge finished; `None` if
    /// some round left the table.
    fn counts(&self, visits: &[u32]) -> Option<Counts> {
        let mut rounds = vec![0; self.totals.len()];
        for (&ending, &times) in self.endings.iter().zip(visits) {
            match ending {
                Ending::With(index) => {
                    rounds[index as usize] += u64::from(times)
                }
                Ending::Unknown if times > 0 => return None,
                _ => {}
            }
        }
        let mut counts = Counts::new(self.totals[0].len());
        for (totals, rounds) in self.totals.iter().zip(rounds) {
            if rounds > 0 {
                counts.add(totals, rounds);
            }
        }
        Some(counts)
    }
}
