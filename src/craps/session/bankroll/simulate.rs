//! Plays sessions, and counts the bankroll that each needed.

use std::collections::BTreeMap;

use crate::craps::limits;
use crate::craps::session::compare::compare;
use crate::craps::session::lengths::ranked;
use crate::craps::session::{Plan, Session};
use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::Bettor;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::sim::run::Run;
use crate::sim::{Estimate, Z_95};

/// How many sessions needed each bankroll.
#[derive(Default)]
pub(crate) struct Needs {
    pub sessions: u64,
    /// A need past the limit of a bankroll is only known to be so.
    counts: BTreeMap<i64, u64>,
    pub stake_notes: StakeNotes,
}

impl Needs {
    /// Plays a run, on the dice that its sessions have in any other question.
    pub(super) fn of<E: From<SessionError> + Send>(
        player: &Bettor,
        plan: &Plan,
        run: &Run,
        observer: &mut (dyn FnMut(u64, i64) -> Result<(), E> + Send),
    ) -> Result<Self, E> {
        const TOO_MUCH: i64 = limits::BANKROLL + 1;
        let player = Bettor { halts_when_short: true, ..player.clone() };
        // Winnings this large cover any bet, and more could overflow.
        let plan = Plan { win_goal: Some(limits::DOLLARS / 2), ..*plan };
        let mut all = Self::default();
        let mut totals =
            compare(&[player], &plan, run, &mut |number, played| {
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

    /// The least bankroll that was enough for this `share` of sessions. Its
    /// interval lies between the ranks that the binomial's 95% covers, and
    /// needs some sessions on each side.
    pub(super) fn quantile(&self, share: f64) -> Estimate {
        const FEWEST_ON_A_SIDE: f64 = 10.0;
        /// Keeps a whole rank from being rounded up past itself.
        const ROUNDING: f64 = 1e-6;
        let at = |rank: f64| {
            let rank = (rank - ROUNDING).ceil() as u64;
            let counts = self.counts.range(..=limits::BANKROLL);
            ranked(counts.map(|(&need, &n)| (need as f64, n)), rank)
        };
        let below = share * self.sessions as f64;
        let above = self.sessions as f64 - below;
        let margin = Z_95 * (below * (1.0 - share)).sqrt();
        let has_interval = below.min(above) >= FEWEST_ON_A_SIDE - ROUNDING;
        let high = at(below + margin + 1.0).filter(|_| has_interval);
        let low = high.and(at((below - margin).floor()));
        Estimate { simulated: at(below), low, high, ..Estimate::default() }
    }
}
