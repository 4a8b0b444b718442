//! Plays sessions, and counts the bankroll that each needed.

use std::collections::BTreeMap;

use crate::craps::session::compare::compare;
use crate::craps::{Bettor, Session, SessionError, StakeNotes, limits};
use crate::sim::run::Run;
use crate::sim::{Estimate, quantile};

#[derive(Clone, Debug, Default)]
pub(crate) struct NeededBankrolls {
    pub sessions: u64,
    /// A need past the limit on a bankroll is counted as one dollar past it.
    counts: BTreeMap<i64, u64>,
    pub stake_notes: StakeNotes,
}

impl NeededBankrolls {
    pub(super) fn of<E: From<SessionError> + Send>(
        player: &Bettor,
        run: &Run,
        observer: &mut (dyn FnMut(u64, i64) -> Result<(), E> + Send),
    ) -> Result<Self, E> {
        const TOO_MUCH: i64 = limits::BANKROLL + 1;
        let mut player = Bettor { halts_when_short: true, ..player.clone() };
        // Winnings this large cover any bet, and more could overflow.
        player.plan.win_goal = Some(limits::DOLLARS / 2);
        let mut all = Self::default();
        let mut totals = compare(&[player], run, &mut |number, played| {
            let Session { short, need, .. } = played[0];
            let need = if short { TOO_MUCH } else { need };
            *all.counts.entry(need).or_default() += 1;
            all.sessions = number;
            observer(number, need)
        })?;
        all.stake_notes = totals.swap_remove(0).stake_notes;
        Ok(all)
    }

    /// Each bankroll that some session needed, ascending, and how many
    /// sessions it was enough for.
    pub fn enough(&self) -> impl Iterator<Item = (i64, u64)> {
        let counts = self.counts.range(..=limits::BANKROLL);
        counts.scan(0, |sessions, (&need, count)| {
            *sessions += count;
            Some((need, *sessions))
        })
    }

    /// The least bankroll that was enough for this `share` of sessions.
    pub(super) fn quantile(&self, share: f64) -> Estimate {
        const FEWEST_ON_A_SIDE: f64 = 10.0 - 1e-6;
        let at = |rank| {
            let counts = self.counts.range(..=limits::BANKROLL);
            quantile::at_rank(counts.map(|(&need, &n)| (need as f64, n)), rank)
        };
        let on_a_side = share.min(1.0 - share) * self.sessions as f64;
        let (low, high) = quantile::interval_ranks(share, self.sessions);
        let high = at(high).filter(|_| on_a_side >= FEWEST_ON_A_SIDE);
        let simulated = at(quantile::rank(share, self.sessions));
        let low = high.and(at(low));
        Estimate { simulated, low, high, ..Estimate::default() }
    }
}
