//! Whole games in pictures: who wins, which groups win, how long games last,
//! and each player's worth through one game.

use clap::ValueEnum;

use super::text::setting;
use crate::monopoly::{GroupWins, PlayAnswer, PlayQuestion, Story};
use crate::plot::bars::NamedBar;
use crate::plot::style::{SIMULATED, THICK, pale, palette};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit, bars};
use crate::sim::Trials;
use crate::text::percent;

/// The most groups that are drawn.
const GROUPS: usize = 12;
/// The most points on the curve of games still running.
const POINTS: usize = 500;
/// That curve stops once fewer than this share of all games are yet to end.
const FLAT: f64 = 0.002;

/// A kind of chart.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum PlayChart {
    /// Wins by player
    Players,
    /// Wins by seat
    Seats,
    /// Wins by the first owner of each group
    Groups,
    /// The share of games still running
    Running,
    /// Each player's worth, with --games 1
    Worth,
}

/// Draws one `kind` of panel, or else all that say something.
pub(super) fn games(
    question: &PlayQuestion,
    summary: &PlayAnswer,
    kind: Option<PlayChart>,
) -> Chart {
    let title = setting(question, summary.games);
    let panels = match kind {
        Some(PlayChart::Players) => vec![players(question, summary)],
        Some(PlayChart::Seats) => vec![seats(summary)],
        Some(PlayChart::Groups) => vec![groups(summary)],
        Some(PlayChart::Running) => vec![running(summary)],
        Some(PlayChart::Worth) | None => {
            let who = if question.rotates {
                players(question, summary)
            } else {
                seats(summary)
            };
            vec![who, groups(summary), running(summary)]
        }
    };
    let rows = summary.groups.len().clamp(summary.seats.len(), GROUPS);
    let row_height = (panels.len() > 1).then(|| Panels::height_for_rows(rows));
    Chart::of_panels(Panels { title, panels, columns: 1, row_height })
}

/// Draws a line for each player's worth through one game.
pub(super) fn worth(question: &PlayQuestion, story: &Story) -> Chart {
    let unit = if question.rules.currency == "$" {
        Unit::Dollars
    } else {
        Unit::Whole
    };
    let y = Axis::new("Cash, land and buildings", unit).holding([0.0]);
    let mut panel = Panel::new(Axis::new("Round", Unit::Whole), y.padded());
    let names = question.labels();
    for (seat, worths) in story.worths.iter().enumerate() {
        let point =
            |(round, &worth): (usize, &i64)| (round as f64, worth as f64);
        let points = worths.iter().enumerate().map(point);
        let line = Series::line(points, THICK, palette(seat));
        panel.add(line.labelled(&names[seat]));
    }
    let title = "What each player is worth, round by round".to_owned();
    Chart::of_panels(Panels::single(title, panel))
}

fn players(question: &PlayQuestion, summary: &PlayAnswer) -> Panel {
    let mut bars = Vec::new();
    for (player, name) in question.labels().into_iter().enumerate() {
        let length = &summary.players[player].wins;
        bars.push(NamedBar { name, colour: palette(player), length });
    }
    shares("Share of games won", &bars).headed("Wins by player")
}

fn seats(summary: &PlayAnswer) -> Panel {
    let bars = summary.seats.iter().map(|seat| NamedBar {
        name: format!("seat {}", seat.seat),
        colour: SIMULATED,
        length: &seat.wins,
    });
    shares("Share of games won", &Vec::from_iter(bars)).headed("Wins by seat")
}

fn groups<'a>(summary: &'a PlayAnswer) -> Panel {
    let bar = |group: &'a GroupWins| NamedBar {
        name: group.group.clone(),
        colour: group.colour,
        length: &group.wins,
    };
    let bars = summary.best_groups().into_iter().take(GROUPS).map(bar);
    shares("Share of those games won", &Vec::from_iter(bars))
        .headed("Wins by the first to own a group, before any bankruptcy")
}

fn shares(measure: &str, bars: &[NamedBar]) -> Panel {
    let x = Axis::new(measure, Unit::Percent);
    bars::panel(x, bars, 1, |share| {
        String::from_iter(share.simulated.map(|share| percent(share, 1)))
    })
}

/// The share of games not over, in its 95% band, until it levels off.
fn running(summary: &PlayAnswer) -> Panel {
    let shares = &summary.running;
    let last = shares[shares.len() - 1];
    let level = shares.iter().position(|share| share - last < FLAT);
    let rounds = level.filter(|&at| at > 0).map_or(shares.len(), |at| at + 1);
    let trials = Trials::new(summary.games);
    let mut line = vec![(0.0, 1.0)];
    let mut lows = line.clone();
    let mut highs = line.clone();
    for round in (1..=rounds).step_by(rounds.div_ceil(POINTS)) {
        let share = shares[round - 1];
        let games = (share * summary.games as f64).round() as u64;
        line.push((round as f64, share));
        if let Some((low, high)) = trials.share(games).interval {
            lows.push((round as f64, low));
            highs.push((round as f64, high));
        }
    }
    let y = Axis::new("Share of games", Unit::Percent).holding([0.0]);
    let mut panel = Panel::new(Axis::new("Round", Unit::Whole), y);
    let band = Series::band(lows, highs, pale(SIMULATED));
    panel.add(band.labelled("95% band"));
    panel.add(Series::line(line, THICK, SIMULATED));
    panel.headed("Games still running")
}
