//! Counts events in vectors, with a byte for each walker.
//!
//! The counters are bit-sliced. A landing sets one bit of a byte, in the plane
//! that covers its eight squares, and carry-save adders sum the bits. That
//! avoids a memory increment for each landing. This is a measured kernel, so
//! its arithmetic is branch-free on purpose.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::table::{ENDS_LAP, IN_JAIL, NOTHING};
use crate::monopoly::Landings;

/// The segments in a block: one for each byte of a vector.
pub(crate) const WALKERS: usize = 32;
/// The steps in a chunk: a power of two, small enough for the fastest cache.
pub(super) const CHUNK: usize = 128;
/// The squares in a plane.
const PLANE: usize = u8::BITS as usize;
/// The high digits of a count. No segment is nearly long enough to fill them.
const DIGITS: usize = 18;

/// How many steps are summed in registers, in the two low digits.
const UNROLL: usize = 4;

/// A chunk's events: by step, then by walker.
pub(super) type Events = [[u8; WALKERS]; CHUNK];
/// What each four steps of a chunk carries into the third digit.
type Carries<S> = [u8x32<S>; CHUNK / UNROLL];

/// Adds two sets of bits to a `digit`, and gives the carry.
#[inline(always)]
fn add_two<S: Simd>(
    digit: &mut u8x32<S>,
    a: u8x32<S>,
    b: u8x32<S>,
) -> u8x32<S> {
    let carry = (a & b) | (*digit & (a ^ b));
    *digit ^= a ^ b;
    carry
}

/// Adds four sets of bits to the two `low` digits, and gives the carry.
#[inline(always)]
fn add_four<S: Simd>(
    low: &mut [u8x32<S>; 2],
    bits: [u8x32<S>; UNROLL],
) -> u8x32<S> {
    let first = add_two(&mut low[0], bits[0], bits[1]);
    let second = add_two(&mut low[0], bits[2], bits[3]);
    add_two(&mut low[1], first, second)
}

/// For each bit of each byte, how often it was set: in binary, a vector for
/// each digit.
#[derive(Clone, Copy)]
struct BitCounter<S: Simd> {
    low: [u8x32<S>; 2],
    high: [u8x32<S>; DIGITS],
}

impl<S: Simd> BitCounter<S> {
    /// Takes the `low` digits after a chunk, and adds what they carried.
    #[inline(always)]
    fn update(&mut self, low: [u8x32<S>; 2], carries: &mut Carries<S>) {
        self.low = low;
        let mut length = carries.len();
        let (middle, top) = self.high.split_at_mut(length.ilog2() as usize);
        for digit in middle {
            length /= 2;
            let mut sum = *digit;
            for n in 0..length {
                carries[n] =
                    add_two(&mut sum, carries[2 * n], carries[2 * n + 1]);
            }
            *digit = sum;
        }
        let mut carry = carries[0];
        for digit in top {
            let next_carry = *digit & carry;
            *digit ^= carry;
            carry = next_carry;
        }
    }

    /// Each walker's count of the bit that a `mask` picks.
    #[inline(always)]
    fn read(&self, mask: u8) -> [u32; WALKERS] {
        let mut counts = [0; WALKERS];
        for digit in self.low.iter().chain(&self.high).rev() {
            for (count, byte) in counts.iter_mut().zip(digit.as_slice()) {
                *count = 2 * *count + u32::from(byte & mask != 0);
            }
        }
        counts
    }
}

/// Eight neighbouring squares.
#[derive(Clone, Copy)]
struct Plane<S: Simd> {
    /// The squares landed on in this lap.
    visited: u8x32<S>,
    landings: BitCounter<S>,
    /// The landings that were their lap's first on the square.
    firsts: BitCounter<S>,
}

/// One step of every walker, made ready for the planes.
#[derive(Clone, Copy)]
struct PlaneStep<S: Simd> {
    /// The first square of the plane that the step lands in.
    plane: u8x32<S>,
    /// The square's bit in that plane.
    bit: u8x32<S>,
    /// A mask for `visited`: zero if the step ends a lap, else all ones.
    kept: u8x32<S>,
}

impl<S: Simd> Plane<S> {
    /// Counts a chunk's landings on the squares from `first`.
    #[inline(always)]
    fn add(
        &mut self,
        first: u8,
        steps: &[PlaneStep<S>; CHUNK],
        carries: &mut [Carries<S>; 2],
    ) {
        let mut visited = self.visited;
        // In each pair, index 0 is for `landings` and index 1 for `firsts`.
        let mut low = [self.landings.low, self.firsts.low];
        for (index, steps) in steps.as_chunks::<UNROLL>().0.iter().enumerate() {
            let mut bits = [[visited; UNROLL]; 2];
            for (n, step) in steps.iter().enumerate() {
                let here = step.plane.simd_eq(first).to_vector().to_bytes();
                let bit = here & step.bit;
                let earlier = visited & step.kept;
                bits[0][n] = bit;
                bits[1][n] = bit & !earlier;
                visited = earlier | bit;
            }
            carries[0][index] = add_four(&mut low[0], bits[0]);
            carries[1][index] = add_four(&mut low[1], bits[1]);
        }
        self.visited = visited;
        self.landings.update(low[0], &mut carries[0]);
        self.firsts.update(low[1], &mut carries[1]);
    }
}

/// The counts of a block of segments.
pub(super) struct EventCounter<S: Simd> {
    simd: S,
    squares: usize,
    planes: Vec<Plane<S>>,
    flags: BitCounter<S>,
    // Scratch space, reused for each chunk.
    steps: [PlaneStep<S>; CHUNK],
    carries: [Carries<S>; 2],
}

impl<S: Simd> EventCounter<S> {
    /// Zero counts for a board of this many `squares`. Go starts as visited,
    /// because the previous segment ended there.
    #[inline(always)]
    pub fn new(simd: S, squares: usize) -> Self {
        let zero = u8x32::splat(simd, 0);
        let none = BitCounter { low: [zero; _], high: [zero; _] };
        let plane = Plane { visited: zero, landings: none, firsts: none };
        let mut planes = vec![plane; squares.div_ceil(PLANE)];
        planes[0].visited = u8x32::splat(simd, 1);
        let steps = [PlaneStep { plane: zero, bit: zero, kept: zero }; _];
        Self {
            simd,
            squares,
            planes,
            flags: none,
            steps,
            carries: [[zero; _]; _],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, events: &Events) {
        let Self { simd, steps, carries, .. } = self;
        let mut low = self.flags.low;
        for (index, events) in events.as_chunks::<UNROLL>().0.iter().enumerate()
        {
            let mut four_events = [low[0]; UNROLL];
            for (n, event) in four_events.iter_mut().enumerate() {
                *event = u8x32::from_slice(*simd, &events[n]);
                steps[index * UNROLL + n] = PlaneStep {
                    plane: *event & (NOTHING - (PLANE as u8 - 1)),
                    bit: square_bit(*simd, *event),
                    kept: (*event & ENDS_LAP).simd_eq(0).to_vector().to_bytes(),
                };
            }
            carries[0][index] = add_four(&mut low, four_events);
        }
        self.flags.update(low, &mut carries[0]);
        for (plane, first) in self.planes.iter_mut().zip((0..).step_by(PLANE)) {
            plane.add(first, steps, carries);
        }
    }

    /// Each segment's landings. Its last landing, on Go, belongs to the next
    /// segment's first lap, and is counted in place of the one that began
    /// its own first lap.
    #[inline(always)]
    pub fn landings(&self) -> Vec<Landings> {
        let mut all = vec![Landings::new(self.squares); WALKERS];
        for square in 0..self.squares {
            let plane = &self.planes[square / PLANE];
            let mask = 1 << (square % PLANE);
            let counts = plane
                .landings
                .read(mask)
                .into_iter()
                .zip(plane.firsts.read(mask));
            for (segment, (landings, firsts)) in all.iter_mut().zip(counts) {
                segment.rolls += u64::from(landings);
                segment.counts[square] = landings.into();
                segment.laps_with_landing[square] = firsts.into();
            }
        }
        let flags =
            self.flags.read(ENDS_LAP).into_iter().zip(self.flags.read(IN_JAIL));
        for (segment, (laps, in_jail)) in all.iter_mut().zip(flags) {
            segment.laps = laps.into();
            segment.in_jail = in_jail.into();
        }
        all
    }
}

/// The bit of each event's square within its plane. It is made without a
/// shuffle, which older CPUs lack.
#[inline(always)]
fn square_bit<S: Simd>(simd: S, event: u8x32<S>) -> u8x32<S> {
    let mut bit = u8x32::splat(simd, 1) + (event & 1);
    for shift in [2_u8, 4] {
        bit = (event & shift).simd_eq(0).select(bit, bit << u32::from(shift));
    }
    bit
}
