//! Running profit: of the plain game, beside what is expected, or of a
//! strategy being replayed.

use super::Chart;
use super::axes::{Axis, Frame, Unit};
use super::chart::{Key, Point};
use super::style::{
    EXACT, HEIGHT, MUTED, PAPER, SIMULATED, THICK, THIN, WIDTH, blend,
};
use crate::craps::pass_line::rules::GameOdds;
use crate::craps::profit_path::ProfitPath;
use crate::sim::Z_95;
use crate::text::words::counted;

/// The points along each edge of the band.
const BAND_POINTS: u32 = 200;
/// How far the band's colour is faded.
const FADE: f64 = 0.86;

/// The profit over so many `games`: as played, if they were, and as expected.
pub(crate) fn of_games(
    path: Option<&ProfitPath>,
    games: u64,
    odds: &GameOdds,
) -> Chart {
    let played = path.map(points).unwrap_or_default();
    let [low, expected, high] =
        [-Z_95, 0.0, Z_95].map(|z| forecast(games, odds, z));
    let band = blend(EXACT, PAPER, FADE);
    let keys = [
        (Key::Line(SIMULATED), "Running profit"),
        (Key::Line(EXACT), "Expected"),
        (Key::Block(band), "95% band"),
    ];
    let title =
        format!("Profit over {} of craps at $1 each", counted(games, "game"));
    let keys = &keys[usize::from(path.is_none())..];
    let mut chart = Chart::titled((WIDTH, HEIGHT), &title, keys);
    let all = [&played[..], &low, &high].concat();
    let frame = axes(&mut chart, "Games played", &all);
    chart.band([frame.path(low), frame.path(high)], band);
    chart.line(&frame.path([(0.0, 0.0), (games as f64, 0.0)]), THIN, MUTED);
    chart.line(&frame.path(expected), THICK, EXACT);
    chart.line(&frame.path(played), THIN, SIMULATED);
    chart
}

/// The profit of the named strategy, roll by roll.
pub(crate) fn of_rolls(name: &str, path: &ProfitPath) -> Chart {
    let (played, rolls) = (points(path), path.whole().steps);
    let title = format!("Profit of {name} over {}", counted(rolls, "roll"));
    let mut chart = Chart::titled((WIDTH, HEIGHT), &title, &[]);
    let frame = axes(&mut chart, "Rolls", &played);
    chart.line(&frame.path([(0.0, 0.0), (rolls as f64, 0.0)]), THIN, MUTED);
    chart.line(&frame.path(played), THIN, SIMULATED);
    chart
}

/// A path as points.
fn points(path: &ProfitPath) -> Vec<Point> {
    let corners = path.corners().into_iter();
    corners.map(|(step, profit)| (step, profit as f64)).collect()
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

/// Draws axes that hold all the `points`.
fn axes<'a>(chart: &mut Chart, label: &'a str, points: &[Point]) -> Frame<'a> {
    let x = Axis::over(label, Unit::Whole, points.iter().map(|point| point.0));
    let profits = points.iter().map(|point| point.1).chain([-1.0, 1.0]);
    let y = Axis::over("Profit", Unit::Dollars, profits);
    Frame::filling(chart, x, y.padded())
}
