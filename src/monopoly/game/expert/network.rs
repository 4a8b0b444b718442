//! A small neural network that gives each player's chance of winning.
//!
//! Two hidden layers turn a player's inputs, the sum of everyone's and the
//! table's into a score. A softmax runs over the scores and a 0 for "nobody
//! wins". Each sum is made in one order and without fused operations, so that
//! every CPU gives the same bits.

use std::fmt;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use crate::monopoly::Seat;
use crate::monopoly::game::MOST_PLAYERS;

/// The inputs of each player.
pub(crate) const SEAT_INPUTS: usize = 40;
/// The inputs of the bank and the rules.
pub(crate) const TABLE_INPUTS: usize = 12;
/// The sum of the players' inputs, the table's inputs, and a constant 1 for the
/// bias.
const SHARED_INPUTS: usize = SEAT_INPUTS + TABLE_INPUTS + 1;
/// What the sum of everyone's inputs is scaled by.
const SUM_SCALE: f32 = 0.25;
/// The floats in a SIMD vector.
const LANES: usize = 16;
/// The units of the first hidden layer.
const FIRST: usize = 2 * LANES;
/// The units of the second hidden layer.
const SECOND: usize = LANES;

/// The weights from a player's own inputs to the first layer, a row for each
/// input.
const OWN: Range<usize> = 0..SEAT_INPUTS * FIRST;
/// The weights from the shared inputs to the first layer.
const SHARED: Range<usize> = OWN.end..OWN.end + SHARED_INPUTS * FIRST;
/// The weights from the first layer to the second.
const MIDDLE: Range<usize> = SHARED.end..SHARED.end + FIRST * SECOND;
/// The second layer's biases.
const BIASES: Range<usize> = MIDDLE.end..MIDDLE.end + SECOND;
/// The weights from the second layer to the score.
const SCORE: Range<usize> = BIASES.end..BIASES.end + SECOND;
pub(crate) const WEIGHTS: usize = SCORE.end;

/// Each seat's chance of winning. The rest is the chance that nobody wins.
pub(crate) type WinChances = [f32; MOST_PLAYERS];

/// A position, as the network's inputs.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub table: [f32; TABLE_INPUTS],
    /// Each seat that is still in the game, in the order of turns.
    pub seats: Vec<(Seat, [f32; SEAT_INPUTS])>,
}

impl Inputs {
    #[inline(always)]
    fn shared(&self) -> [f32; SHARED_INPUTS] {
        let mut shared = [0.0; SHARED_INPUTS];
        for (_, inputs) in &self.seats {
            add_scaled(&mut shared[..SEAT_INPUTS], inputs, SUM_SCALE);
        }
        shared[SEAT_INPUTS..][..TABLE_INPUTS].copy_from_slice(&self.table);
        shared[SHARED_INPUTS - 1] = 1.0;
        shared
    }
}

/// One player's two hidden layers.
#[derive(Clone, Copy, Default)]
struct Hidden {
    first: [f32; FIRST],
    second: [f32; SECOND],
}

/// The weights, and the instruction set that runs them.
#[derive(Clone)]
pub(crate) struct Network {
    pub weights: Box<[f32; WEIGHTS]>,
    pub vectors: Level,
}

impl Network {
    /// Weights that are not `given` are 0.
    pub fn new(given: impl Iterator<Item = f32>) -> Self {
        let mut weights = Box::new([0.0; WEIGHTS]);
        for (weight, given) in weights.iter_mut().zip(given) {
            *weight = given;
        }
        Self { weights, vectors: Level::new() }
    }

    /// Reads the weights that `Display` writes.
    pub fn read(text: &str) -> Self {
        Self::new(text.split_whitespace().filter_map(|word| word.parse().ok()))
    }

    pub fn chances(&self, inputs: &Inputs) -> WinChances {
        dispatch!(self.vectors, simd => self.forward(simd, inputs, |_| {}))
    }

    /// The forward pass. It gives each player's hidden layers to `keep`, for
    /// backpropagation.
    #[inline(always)]
    fn forward<S: Simd>(
        &self,
        simd: S,
        inputs: &Inputs,
        mut keep: impl FnMut(Hidden),
    ) -> WinChances {
        let weights = &self.weights;
        let zero = f32x16::splat(simd, 0.0);
        let shared = layer(simd, [zero; 2], &inputs.shared(), &weights[SHARED]);
        let biases = [f32x16::from_slice(simd, &weights[BIASES])];
        let mut scores = [f32::NEG_INFINITY; MOST_PLAYERS];
        let mut layers = [Hidden::default(); MOST_PLAYERS];
        // A layer at a time, so that the CPU can overlap the players' sums.
        for ((_, own), hidden) in inputs.seats.iter().zip(&mut layers) {
            let [low, high] = layer(simd, shared, own, &weights[OWN]);
            low.max(zero).store_slice(&mut hidden.first[..LANES]);
            high.max(zero).store_slice(&mut hidden.first[LANES..]);
        }
        for ((seat, _), hidden) in inputs.seats.iter().zip(&mut layers) {
            let [second] = layer(simd, biases, &hidden.first, &weights[MIDDLE]);
            second.max(zero).store_slice(&mut hidden.second);
            scores[*seat] = dot(&hidden.second, &weights[SCORE]);
            keep(*hidden);
        }
        softmax(inputs, scores)
    }

    /// Backpropagation: adds the gradient of the cross-entropy loss against the
    /// `target` to `gradients`.
    pub fn add_gradients(
        &self,
        inputs: &Inputs,
        target: &WinChances,
        gradients: &mut [f32; WEIGHTS],
    ) {
        let mut layers = Vec::with_capacity(MOST_PLAYERS);
        let keep = |hidden| layers.push(hidden);
        let chances =
            dispatch!(self.vectors, simd => self.forward(simd, inputs, keep));
        let mut shared_errors = [0.0; FIRST];
        for ((seat, own), hidden) in inputs.seats.iter().zip(&layers) {
            let error = chances[*seat] - target[*seat];
            let errors = self.back_to_first(hidden, error, gradients);
            add_outer(&mut gradients[OWN], own, &errors);
            add_scaled(&mut shared_errors, &errors, 1.0);
        }
        add_outer(&mut gradients[SHARED], &inputs.shared(), &shared_errors);
    }

    /// Carries the `error` of one score back to the first layer, adding the
    /// `gradients` of the weights on the way.
    fn back_to_first(
        &self,
        hidden: &Hidden,
        error: f32,
        gradients: &mut [f32; WEIGHTS],
    ) -> [f32; FIRST] {
        let if_active = |unit: f32, error| if unit > 0.0 { error } else { 0.0 };
        add_scaled(&mut gradients[SCORE], &hidden.second, error);
        let errors: [f32; SECOND] = std::array::from_fn(|unit| {
            if_active(hidden.second[unit], error * self.weights[SCORE][unit])
        });
        add_scaled(&mut gradients[BIASES], &errors, 1.0);
        add_outer(&mut gradients[MIDDLE], &hidden.first, &errors);
        let (rows, _) = self.weights[MIDDLE].as_chunks::<SECOND>();
        std::array::from_fn(|unit| {
            if_active(hidden.first[unit], dot(&errors, &rows[unit]))
        })
    }
}

impl fmt::Display for Network {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for line in self.weights.chunks(LANES) {
            let words = line.iter().map(|weight| format!("{weight:.4}"));
            writeln!(out, "{}", Vec::from_iter(words).join(" "))?;
        }
        Ok(())
    }
}

/// A dense layer before its activation: adds each input times its row of
/// `weights` to the `sums`.
#[inline(always)]
fn layer<S: Simd, const VECTORS: usize>(
    simd: S,
    mut sums: [f32x16<S>; VECTORS],
    inputs: &[f32],
    weights: &[f32],
) -> [f32x16<S>; VECTORS] {
    let (vectors, _) = weights.as_chunks::<LANES>();
    let (rows, _) = vectors.as_chunks::<VECTORS>();
    for (&input, row) in inputs.iter().zip(rows) {
        let input = f32x16::splat(simd, input);
        for index in 0..VECTORS {
            sums[index] += f32x16::load_array_ref(simd, &row[index]) * input;
        }
    }
    sums
}

/// Subtracting the highest score first keeps `exp` from overflowing.
#[inline(always)]
fn softmax(inputs: &Inputs, scores: WinChances) -> WinChances {
    let highest = scores.into_iter().fold(0.0, f32::max);
    let mut odds = WinChances::default();
    let mut total = libm::expf(-highest);
    for &(seat, _) in &inputs.seats {
        odds[seat] = libm::expf(scores[seat] - highest);
        total += odds[seat];
    }
    odds.map(|odds| odds / total)
}

#[inline(always)]
fn dot(units: &[f32; SECOND], weights: &[f32]) -> f32 {
    const PARTS: usize = 4;
    let mut sums = [0.0; PARTS];
    for (index, (unit, weight)) in units.iter().zip(weights).enumerate() {
        sums[index % PARTS] += unit * weight;
    }
    sums.iter().sum()
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], row: &[f32], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value * factor;
    }
}

/// Adds the outer product of the `inputs` and the `errors` to some `rows`.
#[inline(always)]
fn add_outer<const UNITS: usize>(
    rows: &mut [f32],
    inputs: &[f32],
    errors: &[f32; UNITS],
) {
    for (row, &input) in rows.as_chunks_mut::<UNITS>().0.iter_mut().zip(inputs)
    {
        add_scaled(row, errors, input);
    }
}
