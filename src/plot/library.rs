//! The charts of the library's own results: rolls, profits and landings.

use super::board::BoardPlot;
use super::histogram::{plain_bars, shaded};
use super::{Chart, Panels, profit};
use crate::craps::profit_path::{ProfitPath, ProfitSpan};
use crate::dice::{RollSummary, Rolls};
use crate::monopoly::walk::exact::LongRun;
use crate::monopoly::{Landings, RuleSet};
use crate::sim::{Estimate, Observed};
use crate::text::counted;

/// The histogram of the sums of two dice, with a bar for each from 2 to 12.
///
/// The count that fair dice would be expected to give is marked on each bar.
pub fn round_hist(rolls: &Rolls) -> Chart {
    shaded(&RollSummary::of_rolls(rolls), &[], "")
}

/// A histogram of the totals, with nothing but its bars.
pub fn round_bars(rolls: &Rolls) -> Chart {
    plain_bars(&RollSummary::of_rolls(rolls))
}

/// The profit after each game, as [`game_session`] gives it.
///
/// [`game_session`]: crate::craps::game_session
pub fn profit_plot(profits: &[i64]) -> Chart {
    let mut path = ProfitPath::default();
    let mut before = 0;
    for &profit in profits {
        // No game of craps comes near this, and sums of such steps fit.
        let profit = profit.clamp(i64::MIN / 4, i64::MAX / 4);
        path.extend(ProfitSpan::of_step(profit - before));
        before = profit;
    }
    let games = profits.len() as u64;
    let mut panel = profit::axes("Games played", games, None);
    panel.add(profit::line(&path));
    Chart::of_panels(Panels::single(profit::title(games), panel))
}

/// The board as a heat map of where a [`walk`] under these `rules` landed,
/// with the top properties beside their exact chances.
///
/// [`walk`]: crate::monopoly::walk()
pub fn board_plot(landings: &Landings, rules: &RuleSet) -> Chart {
    let exact = LongRun::of(rules).ok();
    let rolls = landings.rolls() as f64;
    let square = |square: usize| {
        // Without a roll, or on another board, the square has no share.
        let count = landings.counts().get(square).filter(|_| rolls > 0.0);
        let share = |&count| Observed::within(count as f64 / rolls, None);
        let exact = exact.as_ref().map(|exact| exact.per_roll[square]);
        Estimate::new(count.map(share), exact)
    };
    let laps = counted(landings.laps(), "lap");
    let title = format!("Monopoly: landings in {laps}");
    let measure = "Share of all landings".into();
    let shares = (0..rules.squares.len()).map(square);
    Chart::of_board(BoardPlot::of(rules, title, measure, shares))
}
