//! The one source from which a sentence or a ranking takes all its figures.

use crate::craps::SessionSummary;
use crate::sim::Estimate;
use crate::text::money;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FigureSource {
    Exact,
    ThisRun,
}

impl FigureSource {
    /// `Exact`, unless any of these strategies has only simulated figures.
    pub fn of<'a>(
        summaries: impl IntoIterator<Item = &'a SessionSummary>,
    ) -> Self {
        let is_only_simulated = |summary: &SessionSummary| {
            summary.profit.exact.is_none() && summary.profit.is_known()
        };
        let any = summaries.into_iter().any(is_only_simulated);
        if any { Self::ThisRun } else { Self::Exact }
    }

    /// An estimate with only what this source gives.
    pub fn only(self, estimate: &Estimate) -> Estimate {
        match self {
            Self::Exact => Estimate::new(None, estimate.exact),
            Self::ThisRun => Estimate { exact: None, ..estimate.clone() },
        }
    }

    pub fn figure(self, estimate: &Estimate) -> Option<f64> {
        match self {
            Self::Exact => estimate.exact,
            Self::ThisRun => estimate.simulated,
        }
    }

    /// The mean cash of a ruined player, if that is a dollar or more.
    pub fn cash_at_ruin(self, summary: &SessionSummary) -> Option<f64> {
        self.figure(&summary.cash_when_ruined).filter(|&cash| cash >= 1.0)
    }

    /// That cash as a clause to follow the chance of ruin, or else nothing.
    pub fn cash_left(self, summary: &SessionSummary) -> String {
        let clause = |cash| format!(", with a mean of {} left", money(cash, 0));
        self.cash_at_ruin(summary).map(clause).unwrap_or_default()
    }
}
