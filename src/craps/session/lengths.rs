//! How many rolls sessions lasted, counted in bounded memory.

use std::collections::BTreeMap;

use super::{Ending, Session};
use crate::sim::Z_95;

/// Lengths below this are counted exactly.
const EXACT_BELOW: u64 = 100_000;
/// The leading digits that are kept of a longer one.
const DIGITS: u32 = 4;

/// The lengths of one strategy's sessions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lengths {
    /// The number of sessions of each length.
    counts: BTreeMap<u64, u64>,
    /// The shortest session that a limit of rolls or shooters ended.
    shortest_at_limit: Option<u64>,
}

impl Lengths {
    /// Counts a session.
    pub(super) fn add(&mut self, session: &Session) {
        let rolls = rounded_down(session.rolls);
        *self.counts.entry(rolls).or_default() += 1;
        if session.ending == Ending::Limit {
            let shortest = self.shortest_at_limit.get_or_insert(rolls);
            *shortest = rolls.min(*shortest);
        }
    }

    /// The nearest-rank percentile of the rolls; 0 with no sessions.
    pub fn percentile(&self, percent: u64) -> u64 {
        self.ranked(nearest_rank(percent, self.sessions()))
    }

    /// How many sessions were counted.
    fn sessions(&self) -> u64 {
        self.counts.values().sum()
    }

    /// The rolls at a rank, counted from 1; 0 past the last.
    fn ranked(&self, rank: u64) -> u64 {
        ranked(self.counts.iter().map(|(&rolls, &n)| (rolls, n)), rank)
            .unwrap_or(0)
    }

    /// A percentile, unless the limit may have made it shorter.
    pub fn uncut_percentile(&self, percent: u64) -> Option<u64> {
        self.uncut(self.percentile(percent))
    }

    /// The median's 95% interval, from the ranks that the binomial covers.
    /// There is none from too few sessions, or if it reaches the limit.
    pub fn median_interval(&self) -> Option<(u64, u64)> {
        let sessions = self.sessions();
        let margin = Z_95 * (sessions as f64).sqrt();
        let low = ((sessions as f64 - margin) / 2.0) as u64;
        let high = self.uncut(self.ranked(sessions + 1 - low))?;
        (low > 0).then(|| (self.ranked(low), high))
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

/// The length under which so many `rolls` are counted.
fn rounded_down(rolls: u64) -> u64 {
    if rolls < EXACT_BELOW {
        return rolls;
    }
    rolls - rolls % 10_u64.pow(rolls.ilog10() + 1 - DIGITS)
}

/// The rank, from 1, of a percentile among so many values.
pub(super) fn nearest_rank(percent: u64, values: u64) -> u64 {
    (percent * values).div_ceil(100).max(1)
}

/// The value at a `rank`, from 1, given the `counts` of ascending values.
pub(super) fn ranked<T>(
    counts: impl IntoIterator<Item = (T, u64)>,
    rank: u64,
) -> Option<T> {
    let mut seen = 0;
    counts.into_iter().find_map(|(value, count)| {
        seen += count;
        (seen >= rank).then_some(value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tables give ranks 40 and 61 for the median of 100.
    #[test]
    fn the_median_has_the_binomial_interval() {
        let counts = (1..=100).map(|rolls| (rolls, 1)).collect();
        let mut lengths = Lengths { counts, shortest_at_limit: None };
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
