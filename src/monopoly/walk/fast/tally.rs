//! Counts events in vectors, with a byte for each walker.
//!
//! A landing becomes one bit of a byte, in the plane of its eight squares.
//! Bits are then added up by logic alone, so no count waits for its address.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::table::{ENDS_LAP, IN_JAIL, NOTHING};
use super::{BURST, Events, WALKERS};
use crate::monopoly::Landings;

/// The squares in a plane.
const PLANE: usize = u8::BITS as usize;
/// The high digits of a count. No stint is nearly long enough to fill them.
const DIGITS: usize = 18;

/// Steps are added up in registers so many at a time: two digits' worth.
const QUARTET: usize = 4;

/// What each quartet of a burst carries into the third digit.
type Carries<S> = [u8x32<S>; BURST / QUARTET];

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
    [a, b, c, d]: [u8x32<S>; QUARTET],
) -> u8x32<S> {
    let (first, second) =
        (add_two(&mut low[0], a, b), add_two(&mut low[0], c, d));
    add_two(&mut low[1], first, second)
}

/// For each bit of each byte, how often it was set: in binary, a vector for
/// each digit.
#[derive(Clone, Copy)]
struct Counter<S: Simd> {
    low: [u8x32<S>; 2],
    high: [u8x32<S>; DIGITS],
}

impl<S: Simd> Counter<S> {
    /// Takes the `low` digits after a burst, and adds what they carried.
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
            (*digit, carry) = (*digit ^ carry, *digit & carry);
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
    /// Those landed on in this lap.
    visited: u8x32<S>,
    landings: Counter<S>,
    /// The landings that were their lap's first on the square.
    firsts: Counter<S>,
}

/// One step of every walker, made ready for the planes.
#[derive(Clone, Copy)]
struct Step<S: Simd> {
    /// The first square of the plane that it lands in.
    plane: u8x32<S>,
    /// The square's bit in that plane.
    bit: u8x32<S>,
    /// All bits, unless it ends a lap.
    kept: u8x32<S>,
}

impl<S: Simd> Plane<S> {
    /// Counts a burst's landings on the squares from `first`.
    #[inline(always)]
    fn add(
        &mut self,
        first: u8,
        steps: &[Step<S>; BURST],
        carries: &mut [Carries<S>; 2],
    ) {
        let mut visited = self.visited;
        let mut low = [self.landings.low, self.firsts.low];
        for (place, steps) in steps.as_chunks::<QUARTET>().0.iter().enumerate()
        {
            let mut bits = [[visited; QUARTET]; 2];
            for (n, step) in steps.iter().enumerate() {
                let here = step.plane.simd_eq(first).to_vector().to_bytes();
                let (bit, earlier) = (here & step.bit, visited & step.kept);
                (bits[0][n], bits[1][n]) = (bit, bit & !earlier);
                visited = earlier | bit;
            }
            carries[0][place] = add_four(&mut low[0], bits[0]);
            carries[1][place] = add_four(&mut low[1], bits[1]);
        }
        self.visited = visited;
        self.landings.update(low[0], &mut carries[0]);
        self.firsts.update(low[1], &mut carries[1]);
    }
}

/// The counts of a block of stints.
pub(super) struct EventCounter<S: Simd> {
    simd: S,
    squares: usize,
    planes: Vec<Plane<S>>,
    flags: Counter<S>,
    // Room to work in.
    steps: [Step<S>; BURST],
    carries: [Carries<S>; 2],
}

impl<S: Simd> EventCounter<S> {
    /// At the start of stints on a board of so many `squares`. The stint
    /// before has just landed on Go.
    #[inline(always)]
    pub fn new(simd: S, squares: usize) -> Self {
        let zero = u8x32::splat(simd, 0);
        let none = Counter { low: [zero; _], high: [zero; _] };
        let plane = Plane { visited: zero, landings: none, firsts: none };
        let mut planes = vec![plane; squares.div_ceil(PLANE)];
        planes[0].visited = u8x32::splat(simd, 1);
        let steps = [Step { plane: zero, bit: zero, kept: zero }; _];
        Self {
            simd,
            squares,
            planes,
            flags: none,
            steps,
            carries: [[zero; _]; _],
        }
    }

    /// Counts a burst.
    #[inline(always)]
    pub fn add(&mut self, events: &Events) {
        let Self { simd, steps, carries, .. } = self;
        let mut low = self.flags.low;
        for (place, events) in
            events.as_chunks::<QUARTET>().0.iter().enumerate()
        {
            let mut quartet = [low[0]; QUARTET];
            for (n, event) in quartet.iter_mut().enumerate() {
                *event = u8x32::from_slice(*simd, &events[n]);
                steps[place * QUARTET + n] = Step {
                    plane: *event & (NOTHING - (PLANE as u8 - 1)),
                    bit: square_bit(*simd, *event),
                    kept: (*event & ENDS_LAP).simd_eq(0).to_vector().to_bytes(),
                };
            }
            carries[0][place] = add_four(&mut low, quartet);
        }
        self.flags.update(low, &mut carries[0]);
        for (plane, first) in self.planes.iter_mut().zip((0..).step_by(PLANE)) {
            plane.add(first, steps, carries);
        }
    }

    /// Each stint's landings. Its last one, on Go, belongs to the next
    /// stint's first lap, and stands in for the one that began its own.
    #[inline(always)]
    pub fn landings(&self) -> Vec<Landings> {
        let mut all = vec![Landings::none(self.squares); WALKERS];
        for square in 0..self.squares {
            let (plane, mask) =
                (&self.planes[square / PLANE], 1 << (square % PLANE));
            let counts = plane
                .landings
                .read(mask)
                .into_iter()
                .zip(plane.firsts.read(mask));
            for (stint, (landings, firsts)) in all.iter_mut().zip(counts) {
                stint.rolls += u64::from(landings);
                stint.counts[square] = landings.into();
                stint.laps_with_landing[square] = firsts.into();
            }
        }
        let flags =
            self.flags.read(ENDS_LAP).into_iter().zip(self.flags.read(IN_JAIL));
        for (stint, (laps, in_jail)) in all.iter_mut().zip(flags) {
            (stint.laps, stint.in_jail) = (laps.into(), in_jail.into());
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
