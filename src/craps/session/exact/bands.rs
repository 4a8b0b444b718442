//! The chance of each state and profit, as an array for each state. The
//! profits go in steps of their greatest common divisor.

use std::ops::Range;

use crate::craps::session::{EngineError, Result};
use crate::sim::chain::NEGLIGIBLE;
use crate::sim::integers::common_step;

/// The chances that all the rows may hold: 32 MB.
const CELLS: i64 = 4_000_000;

/// The chances of evenly spaced profits.
#[derive(Clone, Copy)]
pub(super) struct Band<'a> {
    /// The first profit, and the dollars from one to the next.
    pub low: i64,
    step: i64,
    pub chances: &'a [f64],
}

impl<'a> Band<'a> {
    pub fn single(profit: i64, chance: &'a f64) -> Self {
        Self { low: profit, step: 1, chances: std::slice::from_ref(chance) }
    }

    /// The parts of the band below, within and above some `profits`.
    pub fn split(self, profits: Range<i64>) -> [Self; 3] {
        let count = self.chances.len();
        let index = |profit: i64| {
            let above = profit.saturating_sub(self.low).max(0) as u64;
            count.min(above.div_ceil(self.step as u64) as usize)
        };
        let start = index(profits.start);
        let end = index(profits.end).max(start);
        [0..start, start..end, end..count].map(|part| Self {
            low: self.low + part.start as i64 * self.step,
            chances: &self.chances[part],
            ..self
        })
    }

    pub fn raised(self, dollars: i64) -> Self {
        Self { low: self.low + dollars, ..self }
    }

    /// Each profit whose chance is worth following.
    pub fn singles(self) -> impl Iterator<Item = Self> {
        let cells = self.chances.iter().zip(0..);
        let cells = cells.filter(|(chance, _)| **chance > NEGLIGIBLE);
        cells.map(move |(p, n)| Self::single(self.low + n * self.step, p))
    }

    /// The sum of the chances, in a fixed order that vectorises.
    pub fn total(self) -> f64 {
        const LANES: usize = 8;
        let (chunks, rest) = self.chances.as_chunks::<LANES>();
        let mut sums = [0.0; LANES];
        for chunk in chunks {
            for (sum, chance) in sums.iter_mut().zip(chunk) {
                *sum += chance;
            }
        }
        sums.iter().chain(rest).sum()
    }
}

#[derive(Clone, Default)]
struct BandRow {
    /// The level of the first cell.
    origin: i64,
    cells: Vec<f64>,
    /// Outside these cells, all are 0.
    used: Range<usize>,
}

impl BandRow {
    /// Makes room for some `levels`, and counts the cells `held`.
    fn widen(&mut self, levels: Range<i64>, held: &mut i64) -> Result<()> {
        /// Each side gets an eighth to spare, so that widening is rare.
        const SPARE_PARTS: i64 = 8;
        if self.used.is_empty() {
            self.origin = levels.start;
        }
        let used_low = self.origin + self.used.start as i64;
        let low = levels.start.min(used_low);
        let end = levels.end.max(self.origin + self.used.end as i64);
        let spare = (end - low) / SPARE_PARTS;
        let length = end - low + 2 * spare;
        *held += length - self.cells.len() as i64;
        if *held > CELLS {
            return Err(EngineError::TooWide);
        }
        self.origin = low - spare;
        let start = (used_low - self.origin) as usize;
        let used = start..start + self.used.len();
        let mut cells = vec![0.0; length as usize];
        cells[used.clone()].copy_from_slice(&self.cells[self.used.clone()]);
        self.cells = cells;
        self.used = used;
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct ProfitBands {
    rows: Vec<BandRow>,
    /// The dollars between levels; 0 while every profit has been 0.
    step: i64,
    held: i64,
}

impl ProfitBands {
    /// Adds a `share` of a band to a state.
    pub fn add(&mut self, state: u32, band: Band, share: f64) -> Result<()> {
        let spacing =
            if band.chances.len() > 1 { band.step } else { self.step };
        let fits = |dollars: i64| {
            dollars.checked_rem(self.step).unwrap_or(dollars) == 0
        };
        if !fits(band.low) || spacing != self.step && !fits(spacing) {
            self.refine(common_step([0, self.step, band.low, spacing]) as i64)?;
        }
        if state as usize >= self.rows.len() {
            self.rows.resize(state as usize + 1, BandRow::default());
        }
        let step = self.step.max(1);
        let stride =
            if spacing == step { 1 } else { (spacing / step).max(1) as usize };
        let low = band.low / step;
        let length = (band.chances.len() - 1) * stride + 1;
        let row = &mut self.rows[state as usize];
        let levels = low..low + length as i64;
        if low < row.origin || levels.end > row.origin + row.cells.len() as i64
        {
            row.widen(levels, &mut self.held)?;
        }
        let start = (low - row.origin) as usize;
        let end = start + length;
        let add = |(cell, chance): (&mut f64, &f64)| *cell += share * chance;
        // Without a stride the loop is vectorised.
        match row.cells[start..end].iter_mut() {
            cells if stride == 1 => cells.zip(band.chances).for_each(add),
            cells => cells.step_by(stride).zip(band.chances).for_each(add),
        }
        row.used = if row.used.is_empty() {
            start..end
        } else {
            row.used.start.min(start)..row.used.end.max(end)
        };
        Ok(())
    }

    fn refine(&mut self, step: i64) -> Result<()> {
        let mut finer = Self { step, ..Self::default() };
        self.drain(|state, band| finer.add(state, band, 1.0))?;
        *self = finer;
        Ok(())
    }

    /// Empties every row, and passes each state's band to `on_band`, less any
    /// ends that are too unlikely to follow.
    pub fn drain(
        &mut self,
        mut on_band: impl FnMut(u32, Band) -> Result<()>,
    ) -> Result<()> {
        let step = self.step.max(1);
        let counts = |chance: &f64| *chance > NEGLIGIBLE;
        for (state, row) in (0..).zip(&mut self.rows) {
            let used = std::mem::take(&mut row.used);
            let low = row.origin + used.start as i64;
            let cells = &mut row.cells[used];
            if let Some(first) = cells.iter().position(counts)
                && let Some(last) = cells.iter().rposition(counts)
            {
                let chances = &cells[first..=last];
                let low = (low + first as i64) * step;
                on_band(state, Band { low, step, chances })?;
            }
            cells.fill(0.0);
        }
        Ok(())
    }
}
