//! The count of work that decides when an exact answer is too costly.

use super::TooLarge;
use super::weight::Weight;
use crate::dice::limits::SHRINK;

/// The work left, in multiply-adds of floats. A count, not a clock, so that
/// every machine gives the same answer.
pub(super) struct Budget {
    remaining: u64,
    /// The faces that may still be listed, over all dice.
    faces: u64,
}

impl Budget {
    /// The cost of sorting, hashing or copying one outcome.
    const VISIT_COST: u64 = 40;
    /// The outcomes that may be held at once.
    const MAX_OUTCOMES: u64 = 6_000_000;

    /// The budget for working in floats: about two seconds.
    pub fn for_floats() -> Self {
        Self { remaining: 5_000_000_000 / SHRINK, faces: 12_000_000 }
    }

    /// The budget for working in fractions: about one second.
    pub fn for_fractions() -> Self {
        Self { remaining: 2_500_000_000 / SHRINK, faces: 6_000_000 }
    }

    /// Leaves enough for a small expression, whatever came before it.
    pub fn top_up(&mut self) {
        const WORK: u64 = 100_000_000 / SHRINK;
        const FACES: u64 = 100_000;
        self.remaining = self.remaining.max(WORK);
        self.faces = self.faces.max(FACES);
    }

    /// Pays in advance for listing so many faces.
    pub fn list_faces(&mut self, faces: u64) -> Result<(), TooLarge> {
        self.faces = self.faces.checked_sub(faces).ok_or(TooLarge::Work)?;
        Ok(())
    }

    /// Pays for so many multiply-adds.
    pub fn multiply<W: Weight>(&mut self, times: u64) -> Result<(), TooLarge> {
        self.check_affordable::<W>(times)?;
        self.remaining -= times * W::COST;
        Ok(())
    }

    /// Gives up now if so many multiply-adds are sure to come.
    pub fn check_affordable<W: Weight>(
        &self,
        times: u64,
    ) -> Result<(), TooLarge> {
        let cost = times.saturating_mul(W::COST);
        if cost <= self.remaining { Ok(()) } else { Err(TooLarge::Work) }
    }

    /// Pays for handling so many outcomes.
    pub fn visit(&mut self, outcomes: usize) -> Result<(), TooLarge> {
        self.multiply::<f64>((outcomes as u64).saturating_mul(Self::VISIT_COST))
    }

    /// The length of a table, if there is room for it.
    pub fn check_size(length: u64) -> Result<usize, TooLarge> {
        if length > Self::MAX_OUTCOMES {
            return Err(TooLarge::Memory);
        }
        Ok(length as usize)
    }
}
