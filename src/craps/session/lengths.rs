//! How many rolls sessions lasted, counted in bounded memory.

use std::collections::BTreeMap;

use super::Session;
use crate::craps::Ending;
use crate::sim::quantile;

/// Lengths below this are counted exactly.
const EXACT_BELOW: u64 = 100_000;
/// The leading digits that are kept of a longer length.
const DIGITS: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct SessionLengths {
    /// The number of sessions, by their rolls.
    counts: BTreeMap<u64, u64>,
    /// The shortest session that a limit of rolls or shooters ended.
    shortest_at_limit: Option<u64>,
}

impl SessionLengths {
    pub(super) fn add(&mut self, session: &Session) {
        let rolls = rounded_down(session.rolls);
        *self.counts.entry(rolls).or_default() += 1;
        if session.ending == Ending::Limit {
            let shortest = self.shortest_at_limit.get_or_insert(rolls);
            *shortest = rolls.min(*shortest);
        }
    }

    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        self.counts.iter().map(|(&rolls, &sessions)| (rolls, sessions))
    }

    fn sessions(&self) -> u64 {
        self.counts.values().sum()
    }

    pub fn percentile(&self, percent: u64) -> Option<u64> {
        quantile::percentile(self.ascending(), percent)
    }

    /// A percentile, unless a limit of rolls or shooters may have lowered it.
    pub fn uncut_percentile(&self, percent: u64) -> Option<u64> {
        self.uncut(self.percentile(percent)?)
    }

    /// The median's 95% interval, unless the sessions are too few for one or
    /// it reaches the limit.
    pub fn median_interval(&self) -> Option<(u64, u64)> {
        let (low, high) = quantile::interval_ranks(0.5, self.sessions());
        let at = |rank| quantile::at_rank(self.ascending(), rank);
        at(low).zip(self.uncut(at(high)?)).filter(|_| low > 0)
    }

    /// These `rolls`, if no session had met the limit by then.
    fn uncut(&self, rolls: u64) -> Option<u64> {
        self.shortest_at_limit.is_none_or(|cut| rolls < cut).then_some(rolls)
    }

    /// The share of sessions that lasted at least so many `rolls`.
    pub fn share_lasting(&self, rolls: u64) -> f64 {
        let lasting = self.counts.range(rounded_down(rolls)..);
        let lasting: u64 = lasting.map(|(_, sessions)| sessions).sum();
        lasting as f64 / self.sessions() as f64
    }
}

fn rounded_down(rolls: u64) -> u64 {
    if rolls < EXACT_BELOW {
        return rolls;
    }
    rolls - rolls % 10_u64.pow(rolls.ilog10() + 1 - DIGITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tables give ranks 40 and 61 for the median of 100.
    #[test]
    fn the_median_has_the_binomial_interval() {
        let counts = (1..=100).map(|rolls| (rolls, 1)).collect();
        let mut lengths = SessionLengths { counts, shortest_at_limit: None };
        assert_eq!(lengths.median_interval(), Some((40, 61)));
        lengths.shortest_at_limit = Some(55);
        assert_eq!(lengths.median_interval(), None);
    }

    #[test]
    fn only_very_long_sessions_are_rounded() {
        let lengths = [0, 99_999, 123_456, 99_999_999].map(rounded_down);
        assert_eq!(lengths, [0, 99_999, 123_400, 99_990_000]);
    }
}
