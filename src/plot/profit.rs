//! Running profit, and for plain craps the band that it is expected in.

use super::series::Point;
use super::style::{EXACT, MUTED, SIMULATED, THICK, THIN, pale};
use super::{Axis, Panel, Series, Unit};
use crate::craps::pass_line::rules::GameOdds;
use crate::craps::profit_path::ProfitPath;
use crate::sim::Z_95;
use crate::text::{counted, money};

const BAND_POINTS: u32 = 100;

pub(crate) fn title(games: u64) -> String {
    format!("Profit over {} of craps at $1 each", counted(games, "game"))
}

/// Axes for the profit over a number of `steps`. With `odds`, the steps are
/// games, and their expected profit is drawn with its 95% band.
pub(crate) fn axes(label: &str, steps: u64, odds: Option<&GameOdds>) -> Panel {
    let y = Axis::new("Profit", Unit::Dollars).holding([-1.0, 1.0]);
    let mut panel = Panel::new(Axis::new(label, Unit::Whole), y.padded());
    if let Some(odds) = odds {
        let low = forecast(steps, odds, -Z_95);
        let high = forecast(steps, odds, Z_95);
        panel.add(Series::band(low, high, pale(EXACT)).labelled("95% band"));
        panel.add(expected(steps, odds));
    }
    panel.add(Series::line([(0.0, 0.0), (steps as f64, 0.0)], THIN, MUTED));
    panel
}

/// The line of expected profit over so many `games`.
pub(crate) fn expected(games: u64, odds: &GameOdds) -> Series {
    let profit = odds.profit().to_f64().value() * games as f64;
    Series::line([(0.0, 0.0), (games as f64, profit)], THICK, EXACT)
        .labelled(format!("Expected: {} at the end", money(profit, 2)))
}

/// The line of a simulated running profit.
pub(crate) fn line(path: &ProfitPath) -> Series {
    Series::line(points(path), THIN, SIMULATED)
}

pub(crate) fn points(path: &ProfitPath) -> impl Iterator<Item = Point> {
    path.corners().into_iter().map(|(step, profit)| (step, profit as f64))
}

/// The profit `z` standard deviations above the mean, game by game. It keeps
/// within a dollar a game, as any real profit does.
fn forecast(games: u64, odds: &GameOdds, z: f64) -> Vec<Point> {
    let mean = odds.profit().to_f64().value();
    let deviation = odds.profit_deviation();
    let point = |point| {
        // The points crowd where the band bends most.
        let share = f64::from(point) / f64::from(BAND_POINTS);
        let games = games as f64 * share * share;
        let profit = mean * games + z * deviation * games.sqrt();
        (games, profit.clamp(-games, games))
    };
    (0..=BAND_POINTS).map(point).collect()
}
