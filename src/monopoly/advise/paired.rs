//! The difference between two ways of playing the same games.

use crate::sim::{Observed, Z_95};

#[derive(Clone, Copy, Default)]
pub(super) struct Paired {
    games: u64,
    sum: i64,
    squares: i64,
    /// The largest difference, either way.
    largest: i64,
}

impl Paired {
    pub fn add(&mut self, difference: i64, games: u64) {
        self.games += games;
        self.sum += difference * games as i64;
        self.squares += difference * difference * games as i64;
        if games > 0 {
            self.largest = self.largest.max(difference.abs());
        }
    }

    /// The mean difference. Its interval is Bonett and Price's, which adds a
    /// game that went each way, and so holds where few games differ.
    pub fn observed(&self) -> Observed {
        const ADDED: f64 = 2.0;
        let games = self.games as f64 + ADDED;
        let centre = self.sum as f64 / games;
        let variance = (self.squares as f64 + ADDED) / games - centre * centre;
        let margin = Z_95 * (variance / games).sqrt();
        let reach = self.largest.max(1) as f64;
        let low = (centre - margin).max(-reach);
        let high = (centre + margin).min(reach);
        Observed {
            value: self.sum as f64 / self.games as f64,
            interval: Some((low, high)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_game_gains_at_most_a_whole_win() {
        let mut paired = Paired::default();
        paired.add(1, 1);
        assert_eq!(paired.observed().interval.unwrap().1, 1.0);
    }

    #[test]
    fn four_games_in_a_thousand_prove_nothing() {
        let mut paired = Paired::default();
        paired.add(1, 4);
        paired.add(0, 996);
        // By hand: (4 ± 1.96 × √(6 - 16/1002)) / 1002.
        let (low, high) = paired.observed().interval.unwrap();
        assert!((low + 0.000_793).abs() < 1e-6, "{low}");
        assert!((high - 0.008_777).abs() < 1e-6, "{high}");
    }
}
