//! Payback by group and level, as a shaded table.

use super::Chart;
use super::chart::Point;
use super::heat::shade;
use super::style::{
    Align, GAP, HEADER, LABEL, MARGIN, Pen, SMALL, THIN, TICK, WIDTH,
};
use crate::monopoly::returns::{Holding, Level, Returns};
use crate::text::words::{counted, decimal};

/// The best groups that are drawn, and the top levels of each.
const GROUPS: usize = 40;
const LEVELS: usize = 6;
/// The height of a group's row.
const ROW: f64 = 80.0;
/// The room for a group's colour and name.
const NAMES: f64 = 290.0;
const CELL: f64 = (WIDTH - 2.0 * MARGIN - NAMES) / LEVELS as f64;
/// A payback this many times the best one is the coldest.
const COLDEST: f64 = 8.0;

/// Draws a row for each group, the best first.
pub(crate) fn payback(returns: &Returns, rules: &str) -> Chart {
    let mut groups = returns.ranked();
    groups.truncate(GROUPS);
    let top = HEADER - GAP;
    let height = top + ROW * groups.len() as f64 + MARGIN;
    let which = if returns.groups.len() > GROUPS {
        format!("of the best {GROUPS} groups")
    } else {
        "group".to_owned()
    };
    let title =
        format!("How soon each {which} pays for itself ({rules} rules)");
    let mut chart = Chart::titled((WIDTH, height), &title, &[]);
    let unit = match returns.opponents {
        Some(opponents) => {
            format!("Rounds against {}", counted(opponents, "opponent"))
        }
        None => "Opponents' rolls".to_owned(),
    };
    let key = format!(
        "{unit} until rent covers land and buildings. Darker is sooner."
    );
    chart.text(&key, (WIDTH / 2.0, top - MARGIN - GAP), TICK, WIDTH);
    let best = groups.first().map_or(1.0, |group| group.best().wait());
    for (group, row) in groups.iter().zip(0..) {
        draw_group(&mut chart, top + ROW * f64::from(row), group, best);
    }
    chart
}

/// Draws one group's row, down from `top`.
fn draw_group(chart: &mut Chart, top: f64, group: &Holding, best: f64) {
    let swatch = (MARGIN + 2.0 * GAP, top + ROW - GAP);
    chart.block((MARGIN, top + GAP), swatch, group.colour);
    let (at, pen) =
        ((swatch.0 + GAP, top + ROW / 2.0), LABEL.aligned(Align::Start));
    chart.text(&group.group, at, pen, NAMES - MARGIN - GAP);
    let levels = &group.levels[group.levels.len().saturating_sub(LEVELS)..];
    for (level, column) in levels.iter().zip(0..) {
        let left = MARGIN + NAMES + CELL * f64::from(column);
        draw_level(chart, (left, top), level, best);
    }
}

/// Draws one level from its top left corner.
fn draw_level(chart: &mut Chart, (left, top): Point, level: &Level, best: f64) {
    let slowness = libm::log(level.wait() / best) / libm::log(COLDEST);
    let (paper, colour) = shade(1.0 - slowness);
    let end = (left + CELL - THIN, top + ROW - THIN);
    chart.block((left + THIN, top + THIN), end, paper);
    let wait = level.payback_rounds.or(level.payback_rolls);
    let wait = wait.map_or("never".to_owned(), |wait| decimal(wait, 1));
    let (x, y, room) = (left + CELL / 2.0, top + ROW / 2.0, CELL - GAP);
    chart.text(&wait, (x, y - GAP), Pen { colour, bold: true, ..LABEL }, room);
    chart.text(
        &level.level,
        (x, y + SMALL.leading()),
        Pen { colour, ..SMALL },
        room,
    );
}
