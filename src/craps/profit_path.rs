//! Running profit in bounded memory, thinned so that no peak or trough is
//! lost.

/// A path has at most this many pieces: two or more to a pixel.
const PIECES: usize = 4096;

/// Consecutive games or rolls. Profits are measured from the start of the span.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ProfitSpan {
    pub steps: u64,
    pub profit: i64,
    pub lowest: i64,
    pub highest: i64,
}

impl ProfitSpan {
    pub fn of_step(profit: i64) -> Self {
        Self { steps: 1, profit, lowest: profit.min(0), highest: profit.max(0) }
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            steps: self.steps + next.steps,
            profit: self.profit + next.profit,
            lowest: self.lowest.min(self.profit + next.lowest),
            highest: self.highest.max(self.profit + next.highest),
        }
    }
}

/// A run as a bounded number of spans.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProfitPath {
    pieces: Vec<ProfitSpan>,
    /// A piece with fewer steps than this takes in more.
    piece_steps: u64,
}

impl ProfitPath {
    pub fn extend(&mut self, next: ProfitSpan) {
        match self.pieces.last_mut() {
            Some(last) if last.steps < self.piece_steps => {
                *last = last.then(next);
            }
            _ => self.pieces.push(next),
        }
        if self.pieces.len() > PIECES {
            self.pieces = self.pieces.chunks(2).map(joined).collect();
            self.piece_steps = self.pieces[0].steps;
        }
    }

    /// The path in at most so many `pieces`.
    pub fn thinned(&self, pieces: usize) -> Self {
        let each = self.pieces.len().div_ceil(pieces).max(1);
        let pieces = self.pieces.chunks(each).map(joined).collect();
        Self { pieces, piece_steps: self.piece_steps }
    }

    pub fn whole(&self) -> ProfitSpan {
        joined(&self.pieces)
    }

    /// The steps and profits of a line that touches every piece's extremes.
    pub fn corners(&self) -> Vec<(f64, i64)> {
        let mut corners = vec![(0.0, 0)];
        let mut before = ProfitSpan::default();
        for &piece in &self.pieces {
            let mut profits = vec![piece.lowest, piece.highest, piece.profit];
            if piece.profit < 0 {
                profits.swap(0, 1);
            }
            if piece.steps == 1 {
                profits = vec![piece.profit];
            }
            let stride = piece.steps as f64 / profits.len() as f64;
            for (profit, index) in profits.into_iter().zip(1..) {
                let step = before.steps as f64 + stride * f64::from(index);
                corners.push((step, before.profit + profit));
            }
            before = before.then(piece);
        }
        corners
    }
}

fn joined(pieces: &[ProfitSpan]) -> ProfitSpan {
    pieces.iter().copied().fold(ProfitSpan::default(), ProfitSpan::then)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_peak_and_a_trough_that_last_one_step() {
        let mut path = ProfitPath::default();
        for step in 0..100_000 {
            path.extend(ProfitSpan::of_step(match step {
                12_345 | 77_778 => 500,
                12_346 | 77_777 => -500,
                _ => 0,
            }));
        }
        let corners = path.corners();
        let profits = || corners.iter().map(|corner| corner.1);
        assert!(path.pieces.len() <= PIECES);
        assert_eq!((profits().min(), profits().max()), (Some(-500), Some(500)));
        assert_eq!(corners.last(), Some(&(100_000.0, 0)));
    }
}
