//! Whether recorded dice show their faces evenly, each and all together.

use crate::dice::limits;
use crate::sim::tails::sidak_corrected;
use crate::sim::{ChiSquare, Seen};

/// How often each die of a roll showed each face.
pub(super) struct FaceCounts {
    /// By die, and then by face.
    counts: Vec<Vec<u64>>,
    rolls: u64,
    /// The rolls that were written lowest first, and highest first.
    sorted: [u64; 2],
}

impl FaceCounts {
    /// Empty counts; `None` for a single die, or for too many faces to test.
    pub fn new(dice: usize, sides: u32) -> Option<Self> {
        let sides = sides as usize;
        (dice > 1 && dice * sides <= limits::TESTED_FACES).then(|| Self {
            counts: vec![vec![0; sides]; dice],
            rolls: 0,
            sorted: [0; 2],
        })
    }

    pub fn add(&mut self, faces: &[i64], times: u64) {
        for (counts, &face) in self.counts.iter_mut().zip(faces) {
            counts[face as usize - 1] += times;
        }
        self.rolls += times;
        self.sorted[0] += times * u64::from(faces.is_sorted());
        self.sorted[1] += times * u64::from(faces.iter().rev().is_sorted());
    }

    /// The p-value of all the faces, whichever die showed them.
    pub fn together(&self) -> Option<f64> {
        let sides = 0..self.counts[0].len();
        let all = |side: usize| self.counts.iter().map(|die| die[side]).sum();
        evenness(&Vec::from_iter(sides.map(all)))
    }

    /// The least even die, counted from 1, and its p-value. `None` if the faces
    /// were written in order of size, as no column is then one die.
    pub fn worst_die(&self) -> Option<(usize, f64)> {
        let unsorted = self.rolls - self.sorted[0].max(self.sorted[1]);
        if unsorted <= limits::slips(self.rolls) {
            return None;
        }
        let dice = self.counts.iter().zip(1..);
        let tested = dice.filter_map(|(die, n)| Some((evenness(die)?, n)));
        let (p_value, worst) = tested.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((worst, sidak_corrected(p_value, self.counts.len() as f64)))
    }
}

fn evenness(counts: &[u64]) -> Option<f64> {
    let chance = 1.0 / counts.len() as f64;
    let faces = counts.iter().zip(1..);
    let seen = faces.map(|(&count, value)| Seen { value, count, chance });
    Some(ChiSquare::fine(&Vec::from_iter(seen))?.p_value())
}
