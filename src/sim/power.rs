//! The power of the chi-square test: how often it catches dice that favour one
//! cell.
//!
//! That cell's count is binomial. Given the count, the statistic is a known
//! term for that cell, plus a scaled chi-square for the other cells.

use super::bisect;
use super::tails::normal_tail;

/// A bias counts as found if the test would catch it this often.
const POWER: f64 = 0.8;
/// The counts that matter lie within this many standard deviations.
const REACH: f64 = 6.0;
/// The most counts that are summed over.
const POINTS: f64 = 200.0;

/// A chi-square test, seen from the one cell that biased dice favour.
pub(super) struct CellTest {
    pub rolls: f64,
    /// The cell's probability with fair dice.
    pub share: f64,
    pub freedom: f64,
    /// The statistic above which dice are caught.
    pub critical: f64,
}

impl CellTest {
    /// The least true probability of the cell that is caught with `POWER`, if
    /// any is.
    pub fn least_share(&self) -> Option<f64> {
        let is_found = |share| share >= 1.0 || self.power(share) >= POWER;
        (self.caught_with(self.rolls) >= POWER)
            .then(|| bisect(self.share, 1.0, is_found))
    }

    /// The probability of catching dice that give the cell this `share`.
    fn power(&self, share: f64) -> f64 {
        let mean = self.rolls * share;
        let variance = mean * (1.0 - share);
        let reach = REACH * variance.sqrt() + 1.0;
        let step = (2.0 * reach / POINTS).ceil();
        let mut count = (mean - reach).floor().max(0.0);
        let mut weight = 1.0;
        let mut all = 0.0;
        let mut caught = 0.0;
        while count <= (mean + reach).min(self.rolls) {
            if step > 1.0 {
                // A binomial this wide is as good as normal.
                let gap = count - mean;
                weight = libm::exp(-gap * gap / (2.0 * variance));
            }
            all += weight;
            caught += weight * self.caught_with(count);
            weight *=
                (self.rolls - count) / (count + 1.0) * share / (1.0 - share);
            count += step;
        }
        caught / all
    }

    /// The probability that the dice are caught, given the cell's `count`.
    fn caught_with(&self, count: f64) -> f64 {
        let excess = count - self.rolls * self.share;
        let others = self.rolls * (1.0 - self.share);
        let lacking = self.critical - excess * excess / (self.share * others);
        let freedom = self.freedom - 1.0;
        if lacking < 0.0 {
            1.0
        } else if freedom == 0.0 || count >= self.rolls {
            0.0
        } else {
            rough_tail(lacking * others / (self.rolls - count), freedom)
        }
    }
}

/// The chance that a chi-square exceeds `value`, by Wilson and Hilferty's
/// cube root.
fn rough_tail(value: f64, freedom: f64) -> f64 {
    let variance = 2.0 / (9.0 * freedom);
    let score =
        (libm::cbrt(value / freedom) - 1.0 + variance) / variance.sqrt();
    normal_tail(score)
}
