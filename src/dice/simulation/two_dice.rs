//! The fast path of `2d6`: a byte is a roll, and vectors count the totals.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Counts;
use crate::dice::lanes::{Generators, STREAMS};
use crate::dice::pair::{TOTALS, first_byte_above};
use crate::dice::seeded::WORD;

/// The rolls that a byte counter can count before it could overflow.
const BURST: usize = 255;
/// Bursts in a stream.
const BURSTS: usize = 128;
/// The bytes of a stream that are rolled, before the next stream takes over.
pub(super) const STREAM_BYTES: u64 = (BURST * BURSTS * WORD) as u64;
const TOTAL_COUNT: usize = 11;
/// The totals counted in one pass: as many as leave registers to spare.
const PASS: usize = 6;
/// Flipping this bit makes bytes compare as signed ones, which is quicker.
const SIGN: u8 = 0x80;

/// The totals rolled by the streams of one block.
pub(super) fn count_block(level: Level, seed: u64, block: u64) -> Counts {
    let mut at_most = [0; 2 * PASS];
    dispatch!(level, simd => count(simd, seed, block, &mut at_most));
    let mut counts = Counts::new(1);
    let mut below = 0;
    for (total, &at_most) in TOTALS.zip(&at_most[..TOTAL_COUNT]) {
        counts.add(&[total.into()], at_most - below);
        below = at_most;
    }
    counts
}

/// Counts the rolls of at most 2, at most 3, and so on.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    seed: u64,
    block: u64,
    at_most: &mut [u64; 2 * PASS],
) {
    let mut bounds = [S::i8s::splat(simd, i8::MIN); 2 * PASS];
    for (bound, total) in bounds.iter_mut().zip(TOTALS) {
        *bound = S::i8s::splat(simd, (first_byte_above(total) ^ SIGN) as i8);
    }
    let mut rolls = [S::i8s::splat(simd, 0); BURST];
    for first in (0..STREAMS).step_by(Generators::<S>::WIDTH) {
        let stream = block * STREAMS as u64 + first as u64;
        let mut generators = Generators::new(simd, seed, stream);
        for _ in 0..BURSTS {
            let mut low = [S::i8s::splat(simd, 0); PASS];
            for roll in &mut rolls {
                *roll = S::i8s::from_bytes(generators.bytes() ^ SIGN);
                count_below::<S>(*roll, &bounds[..PASS], &mut low);
            }
            let mut high = [S::i8s::splat(simd, 0); TOTAL_COUNT - PASS];
            for &roll in &rolls {
                count_below::<S>(roll, &bounds[PASS..], &mut high);
            }
            for (sum, counter) in
                at_most.iter_mut().zip(low.iter().chain(&high))
            {
                let lanes = counter.as_slice().iter();
                *sum +=
                    u64::from(lanes.map(|&n| u16::from(n as u8)).sum::<u16>());
            }
        }
    }
}

/// Adds 1 to each counter in the lanes where `roll` is below its bound.
/// This kernel is branch-free for speed: a true lane is -1, and is subtracted.
#[inline(always)]
fn count_below<S: Simd>(
    roll: S::i8s,
    bounds: &[S::i8s],
    counters: &mut [S::i8s],
) {
    for (counter, &bound) in counters.iter_mut().zip(bounds) {
        *counter -= roll.simd_lt(bound).to_vector();
    }
}
