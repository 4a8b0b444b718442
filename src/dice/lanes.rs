//! Several streams of dice side by side in a vector, and the choice of the
//! instruction set that runs them.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::seeded::starting_state;
use crate::text::{Diagnostic, Result, listed, quoted};

/// The streams in a block: as many as the widest vector holds.
pub(crate) const STREAMS: usize = 8;
/// The environment variable that picks an instruction set.
const ENV_VARIABLE: &str = "DICESIM_SIMD";

/// The instruction sets that this CPU offers, slowest first.
pub(crate) fn instruction_sets() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let sets = [
        ("portable", Some(Level::fallback())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse2", best.as_sse2().map(Level::Sse2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", best.as_avx2().map(Level::Avx2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", best.as_avx512().map(Level::Avx512)),
        #[cfg(target_arch = "aarch64")]
        ("neon", best.as_neon().map(Level::Neon)),
    ];
    sets.into_iter().filter_map(|(name, set)| Some((name, set?))).collect()
}

/// The instruction set that the environment names, or else the best one.
pub(crate) fn chosen_instruction_set() -> Result<Level> {
    let wanted = std::env::var(ENV_VARIABLE).unwrap_or_default();
    let sets = instruction_sets();
    match sets.iter().find(|(name, _)| wanted.eq_ignore_ascii_case(name)) {
        Some(&(_, set)) => Ok(set),
        None if wanted.is_empty() => Ok(Level::new()),
        None => Err(Diagnostic::new(format!(
            "{ENV_VARIABLE} is {}, but this CPU offers {}",
            quoted(&wanted),
            listed(sets.iter().map(|(name, _)| name), "and")
        ))),
    }
}

/// As many xoshiro256++ generators as a vector holds.
#[derive(Clone)]
pub(crate) struct Generators<S: Simd>([S::u64s; 4]);

impl<S: Simd> Generators<S> {
    /// The number of generators in a vector.
    pub const WIDTH: usize = S::u64s::LEN;

    /// The generators of the streams from `first` on.
    #[inline(always)]
    pub fn new(simd: S, seed: u64, first: u64) -> Self {
        let mut words = [[0; STREAMS]; 4];
        for lane in 0..Self::WIDTH {
            let state = starting_state(seed, first + lane as u64);
            for (row, word) in words.iter_mut().zip(state) {
                row[lane] = word;
            }
        }
        let mut state = [S::u64s::splat(simd, 0); 4];
        for (vector, row) in state.iter_mut().zip(&words) {
            *vector = S::u64s::from_slice(simd, &row[..Self::WIDTH]);
        }
        Self(state)
    }

    /// The next word of each stream.
    #[inline(always)]
    pub fn words(&mut self) -> S::u64s {
        const OUTPUT_ROTATION: u32 = 23;
        const SHIFT: u32 = 17;
        const STATE_ROTATION: u32 = 45;
        let [a, b, c, d] = self.0;
        let words = Self::rotate_left(a + d, OUTPUT_ROTATION) + a;
        let c = c ^ a;
        let d = d ^ b;
        self.0 = [
            a ^ d,
            b ^ c,
            c ^ (b << SHIFT),
            Self::rotate_left(d, STATE_ROTATION),
        ];
        words
    }

    /// The next word of each stream as bytes, the low one of each first.
    #[inline(always)]
    pub fn bytes(&mut self) -> S::u8s {
        let words = self.words();
        if cfg!(target_endian = "big") {
            words.swap_bytes().to_bytes()
        } else {
            words.to_bytes()
        }
    }

    #[inline(always)]
    fn rotate_left(words: S::u64s, bits: u32) -> S::u64s {
        (words << bits) | (words >> (u64::BITS - bits))
    }
}
