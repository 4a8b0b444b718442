//! The random numbers of several blocks, drawn side by side in vectors.

use fearless_simd::prelude::*;

use super::Strides;
use crate::dice::lanes::{Generators, STREAMS};

/// One number for each block.
pub(super) type Row = [u32; STREAMS];

/// The generators of `STREAMS` blocks in a row.
pub(super) struct Draws<S: Simd>(Vec<Generators<S>>);

impl<S: Simd> Draws<S> {
    /// Those of the blocks from `first` on.
    #[inline(always)]
    pub fn new(simd: S, seed: u64, first: u64) -> Self {
        let mut all = Vec::new();
        for lane in (0..STREAMS).step_by(Generators::<S>::WIDTH) {
            all.push(Generators::new(simd, seed, first + lane as u64));
        }
        Self(all)
    }

    /// Fills the rows with the numbers that `SeededDice::below` would draw.
    #[inline(always)]
    pub fn fill(&mut self, rows: &mut [Row]) {
        let width = Generators::<S>::WIDTH;
        for (vector, kept) in self.0.iter_mut().enumerate() {
            // A local copy stays in registers.
            let mut generators = kept.clone();
            for row in rows.iter_mut() {
                let words = generators.words() >> u32::BITS;
                let numbers = &mut row[vector * width..][..width];
                for (number, &word) in numbers.iter_mut().zip(words.as_slice())
                {
                    *number = word as u32;
                }
            }
            *kept = generators;
        }
    }
}

/// Turns the numbers of each stride into the way that its dice fall. False
/// if some number may be one that a die rejects.
#[inline(always)]
pub(super) fn to_ways(
    strides: &Strides,
    rows: &[Row],
    ways: &mut [Row],
) -> bool {
    let sides = strides.sides;
    let mut least = [u32::MAX; STREAMS];
    for (stride, out) in rows.chunks_exact(strides.dice).zip(ways) {
        let mut way = [0_u32; STREAMS];
        for row in stride {
            for lane in 0..STREAMS {
                let product = u64::from(row[lane]) * u64::from(sides);
                let face = (product >> u32::BITS) as u32;
                way[lane] = way[lane].wrapping_mul(sides).wrapping_add(face);
                least[lane] = least[lane].min(row[lane].wrapping_mul(sides));
            }
        }
        *out = way;
    }
    least.iter().all(|&low| low >= sides)
}
