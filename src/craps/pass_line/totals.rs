//! What consecutive games add up to, and their figures beside the exact ones.

use super::rules::GameOdds;
use crate::craps::Outcome;
use crate::craps::profit_path::{ProfitPath, ProfitSpan};
use crate::sim::{
    Estimate, Extremes, MIN_OBSERVATIONS, Moments, Observed, Trials, Z_95,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GameTotals {
    /// The number of games, and the course of their profit.
    pub span: ProfitSpan,
    pub wins: u64,
    pub losses: u64,
    pub rolls: u64,
}

impl GameTotals {
    pub fn of_game(outcome: Option<Outcome>, rolls: usize) -> Self {
        let wins = u64::from(outcome == Some(Outcome::Win));
        let losses = u64::from(outcome == Some(Outcome::Lose));
        let span = ProfitSpan::of_step(wins as i64 - losses as i64);
        Self { span, wins, losses, rolls: rolls as u64 }
    }

    pub fn games(&self) -> u64 {
        self.span.steps
    }

    pub fn void(&self) -> u64 {
        self.games() - self.wins - self.losses
    }

    fn win(&self) -> Observed {
        Trials::new(self.games()).share(self.wins)
    }

    /// The mean profit. Without void games it follows from the share won.
    fn profit_per_game(&self, odds: &GameOdds) -> Observed {
        let value = self.span.profit as f64 / self.games() as f64;
        let counts =
            [(-1.0, self.losses), (0.0, self.void()), (1.0, self.wins)];
        let observed = if odds.can_void() {
            Moments::of(counts.map(|(v, n)| (v, n as f64)))
                .observed(Extremes { low: -1.0, high: 1.0 })
        } else {
            self.win().map(|share| 2.0 * share - 1.0)
        };
        Observed { value, ..observed }
    }

    /// The mean length. The spread of lengths is taken from the rules, which
    /// spares the fast path from tracking it.
    fn rolls_per_game(&self, odds: &GameOdds) -> Observed {
        let games = self.games() as f64;
        let margin = Z_95 * odds.rolls_deviation() / games.sqrt();
        let margin = (self.games() >= MIN_OBSERVATIONS).then_some(margin);
        Observed::within(self.rolls as f64 / games, margin).map(|n| n.max(1.0))
    }
}

pub(crate) struct GameFigures {
    pub win: Estimate,
    pub profit_per_game: Estimate,
    pub rolls_per_game: Estimate,
}

impl GameFigures {
    pub fn new(totals: Option<&GameTotals>, odds: &GameOdds) -> Self {
        let totals = totals.filter(|totals| totals.games() > 0);
        let profit = totals.map(|totals| totals.profit_per_game(odds));
        let rolls = totals.map(|totals| totals.rolls_per_game(odds));
        let win = totals.map(GameTotals::win);
        Self {
            win: Estimate::new(win, Some(odds.win.clone())),
            profit_per_game: Estimate::new(profit, Some(odds.profit())),
            rolls_per_game: Estimate::new(rolls, Some(odds.rolls.clone())),
        }
    }
}

/// The totals of consecutive games, and their running profit.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameRecord {
    pub totals: GameTotals,
    pub path: ProfitPath,
}

impl GameRecord {
    pub fn extend(&mut self, next: &GameTotals) {
        self.path.extend(next.span);
        self.totals.span = self.totals.span.then(next.span);
        self.totals.wins += next.wins;
        self.totals.losses += next.losses;
        self.totals.rolls += next.rolls;
    }
}
