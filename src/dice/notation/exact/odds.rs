//! A distribution that may lack its least likely rolls, and which of its
//! figures can be trusted. An exact figure is right to nine digits, or absent.

use dashu_int::UBig;

use super::{Result, TooLarge, Weight, Weighted};
use crate::sim::{Exact, fraction};

/// The relative error that an exact figure may have.
const PRECISION: f64 = 1e-9;
/// A bound on the chance that is lost with the explosions below a cutoff, as a
/// multiple of that cutoff. Each of a roll's dice may lose about one.
pub(in crate::dice::notation) const LOST_PER_CUTOFF: f64 = 1e4;
/// The cutoffs to try, in order, where the usual one is too high.
pub(super) const DEEP_CUTOFFS: [f64; 3] = [1e-45, 1e-100, 1e-290];
/// Once no more than this is lost, a result never met counts as impossible.
const VANISHING: f64 = 1e-250;

/// The distribution of the results of the rounds that are kept.
#[derive(Clone)]
pub(in crate::dice::notation) struct Odds {
    pub chances: Weighted<f64>,
    pub ways: Option<Weighted<UBig>>,
    pub kept: Exact,
    /// The most by which a chance may be wrong.
    pub lost: f64,
}

/// Whether a `figure` is right to nine digits, where it may be off by `error`.
pub(super) fn is_precise(figure: f64, error: f64) -> bool {
    error <= PRECISION * figure || figure == 0.0 && error < VANISHING
}

impl Odds {
    /// Conditions on the round being kept, given the chances of the `results`
    /// among all rounds and the chance that was `lost`.
    pub fn of(results: Weighted<f64>, lost: f64) -> Self {
        let kept: f64 = results.weights.iter().map(|(_, chance)| chance).sum();
        let shares = results.weights.into_iter().map(|(v, p)| (v, p / kept));
        let lost = if kept > 0.0 { lost / kept } else { lost };
        let chances = Weighted::new(shares, 1.0);
        Self { chances, ways: None, kept: kept.min(1.0).into(), lost }
    }

    pub fn whole(chances: Weighted<f64>, lost: f64) -> Self {
        Self { chances, ways: None, kept: 1.0.into(), lost }
    }

    pub fn of_ways(mut ways: Weighted<UBig>) -> Self {
        let kept: UBig = ways.weights.iter().map(|(_, ways)| ways).sum();
        let all = std::mem::replace(&mut ways.total, kept.clone());
        let shares = ways.weights.iter().map(|(v, w)| (*v, w.chance(&kept)));
        let chances = Weighted::new(shares, 1.0);
        let kept = fraction(kept, all).into();
        Self { chances, ways: Some(ways), kept, lost: 0.0 }
    }

    /// Whether the mean of a `power` of the results is right in spite of what
    /// was lost. It is not if the rarest results met add much to it, as in the
    /// St. Petersburg game.
    pub fn has_moment(&self, power: i32) -> bool {
        /// A result is among the rarest if its chance is under this times the
        /// loss.
        const NEAR: f64 = 100.0;
        if self.lost == 0.0 {
            return true;
        }
        let [mut whole, mut rarest, mut largest] = [0.0, 0.0, 1.0];
        for &(result, chance) in &self.chances.weights {
            let size = (result as f64).abs().powi(power);
            whole += size * chance;
            rarest +=
                if chance < self.lost * NEAR { size * chance } else { 0.0 };
            largest = size.max(largest);
        }
        is_precise(whole, (self.lost * largest).max(rarest))
    }

    /// These odds if their mean can be trusted, or else those from a deeper
    /// cutoff, which `solve` may have.
    pub fn with_precise_mean(
        self,
        solve: impl FnMut(f64) -> Option<Self>,
    ) -> Result<Self> {
        let mut all =
            [self].into_iter().chain(DEEP_CUTOFFS.into_iter().map_while(solve));
        all.find(|odds| odds.has_moment(1)).ok_or(TooLarge::Tail)
    }
}
