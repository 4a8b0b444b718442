//! A heat map drawn as the board itself.

use super::Chart;
use super::bars::Shares;
use super::chart::Point;
use super::heat::shade;
use super::style::{
    Align, GAP, HAIR, INK, LABEL, MARGIN, NEUTRAL, PAPER, Pen, SMALL, THIN,
    TICK, TITLE,
};
use crate::sim::Estimate;
use crate::text::words::{decimal, percent};

/// The side of a square.
const CELL: f64 = 148.0;
/// The height of the stripe in a group's colour.
const STRIPE: f64 = 16.0;
/// A board with this many squares is drawn as a ring around its title. With
/// fewer the title goes above; with more the squares go in rows as well.
const RING: std::ops::RangeInclusive<usize> = 23..=64;
/// The squares in one such row.
const ROW: usize = 14;
/// The height of the title, the scale and the leaders.
const CAPTION: f64 = 480.0;
/// The least width of those.
const CAPTION_WIDTH: f64 = 700.0;
/// The properties named in the caption.
const LEADERS: usize = 5;

/// Draws every square, shaded by its share.
pub(crate) fn board(shares: &Shares) -> Chart {
    let size = shares.rules.squares.len();
    let (columns, rows) = grid(size);
    let (width, height) = (columns as f64 * CELL, rows as f64 * CELL);
    let inside = RING.contains(&size);
    let above = if inside { 0.0 } else { CAPTION };
    let page = width.max(CAPTION_WIDTH) + 2.0 * MARGIN;
    let mut chart = Chart::blank((page, above + height + 2.0 * MARGIN));
    let scale = Scale::of(shares);
    for &(square, share) in &shares.squares {
        let (column, row) = place(square, size);
        let left = (page - width) / 2.0 + column as f64 * CELL;
        let corner = (left, MARGIN + above + row as f64 * CELL);
        draw_square(&mut chart, corner, shares, (square, share), &scale);
    }
    let (top, room) = if inside {
        (MARGIN + (height - CAPTION) / 2.0, width - 2.0 * (CELL + GAP))
    } else {
        (MARGIN, page - 2.0 * MARGIN)
    };
    draw_caption(&mut chart, (top, room), shares, &scale);
    chart
}

/// The columns and rows that a board takes. An odd ring has one gap.
fn grid(size: usize) -> (usize, usize) {
    if size > *RING.end() {
        return (ROW, size.div_ceil(ROW));
    }
    let half = size.div_ceil(2);
    (half.div_ceil(2) + 1, half / 2 + 1)
}

/// A square's column and row: clockwise from Go at the bottom right.
fn place(square: usize, size: usize) -> (usize, usize) {
    if size > *RING.end() {
        return (square % ROW, square / ROW);
    }
    let (columns, rows) = grid(size);
    let (across, up) = (columns - 1, rows - 1);
    match square {
        n if n <= across => (across - n, up),
        n if n <= across + up => (0, across + up - n),
        n if n <= 2 * across + up => (n - across - up, 0),
        n => (across, n - 2 * across - up),
    }
}

/// The shares that are coldest and hottest.
struct Scale(f64, f64);

impl Scale {
    /// Spans the properties, so that Jail does not wash the rest out.
    fn of(shares: &Shares) -> Self {
        let mut owned = properties(shares);
        if owned.len() < 2 {
            owned.clone_from(&shares.squares);
        }
        let seen = || owned.iter().map(|(_, share)| share.seen());
        Self(seen().fold(1.0, f64::min), seen().fold(0.0, f64::max))
    }
}

/// The squares that can be owned.
fn properties<'a>(shares: &Shares<'a>) -> Vec<(usize, &'a Estimate)> {
    let squares = shares.squares.iter().copied();
    squares.filter(|s| shares.rules.group_of(s.0).is_some()).collect()
}

/// Draws one square from its top left `corner`.
fn draw_square(
    chart: &mut Chart,
    corner: Point,
    shares: &Shares,
    (square, share): (usize, &Estimate),
    Scale(cold, hot): &Scale,
) {
    /// The middles of the name, the share and the small print, from the top.
    const LINES: [f64; 3] = [43.0, 86.0, 113.0];
    const FINE: f64 = 15.0;
    const BIG: f64 = 27.0;
    let ((left, top), room) = (corner, CELL - GAP);
    let (paper, colour) = shade((share.seen() - cold) / (hot - cold));
    let (right, bottom) = (left + CELL, top + CELL);
    chart.block(corner, (right, bottom), paper);
    if let Some(group) = shares.rules.group_of(square) {
        chart.block(corner, (right, top + STRIPE + THIN), PAPER);
        chart.block(corner, (right, top + STRIPE), group.colour);
    }
    let outline =
        [corner, (right, top), (right, bottom), (left, bottom), corner];
    chart.line(&outline, THIN, INK);
    let (middle, pen) = (left + CELL / 2.0, Pen { colour, ..SMALL });
    let name = format!("{square} {}", shares.rules.name_of(square));
    let name = two_lines(&name, room);
    let first = top + LINES[0] - (name.len() - 1) as f64 * pen.leading() / 2.0;
    for (line, place) in name.iter().zip(0..) {
        chart.text(
            line,
            (middle, first + f64::from(place) * pen.leading()),
            pen,
            room,
        );
    }
    let big = Pen { size: BIG, bold: true, ..pen };
    chart.text(&percent(share.seen(), 2), (middle, top + LINES[1]), big, room);
    let pen = Pen { size: FINE, ..pen };
    for (line, place) in small_print(share).iter().zip(0..) {
        let y = top + LINES[2] + f64::from(place) * pen.leading();
        chart.text(line, (middle, y), pen, room);
    }
}

/// A simulated share's interval and exact value.
fn small_print(share: &Estimate) -> Vec<String> {
    let interval = share.interval().map(|(low, high)| {
        format!("{} to {}", decimal(100.0 * low, 2), decimal(100.0 * high, 2))
    });
    let exact = share.simulated.and(share.exact);
    let exact = exact.map(|exact| format!("exact {}", percent(exact, 2)));
    interval.into_iter().chain(exact).collect()
}

/// A name on one line if it fits the `room`, else on two that are most even.
fn two_lines(name: &str, room: f64) -> Vec<&str> {
    let splits =
        name.match_indices(' ').map(|(at, _)| [&name[..at], &name[at + 1..]]);
    let best = splits.min_by_key(|lines| SMALL.widest(lines) as u64);
    best.filter(|_| SMALL.width(name) > room).map_or(vec![name], Vec::from)
}

/// Draws the title, the scale and the leading properties, down from `top`.
fn draw_caption(
    chart: &mut Chart,
    (top, room): (f64, f64),
    shares: &Shares,
    scale: &Scale,
) {
    let (middle, mut y) = (chart.size.0 / 2.0, top + GAP);
    chart.text(&shares.title, (middle, y), TITLE, room);
    y += TITLE.leading() + GAP;
    chart.text(shares.measure, (middle, y), LABEL, room);
    if shares.squares.iter().any(|(_, share)| share.simulated.is_some()) {
        let key = "Simulated, with its 95% interval and the exact value";
        chart.text(key, (middle, y + LABEL.leading()), TICK, room);
    }
    y += 2.0 * LABEL.leading() + GAP;
    draw_scale(chart, (middle, y), scale);
    y += LABEL.leading() + TITLE.leading();
    let mut leaders = properties(shares);
    leaders.sort_by(|a, b| b.1.best().total_cmp(&a.1.best()));
    let half = CAPTION_WIDTH / 2.0 - MARGIN;
    if let Some((_, best)) = leaders.first() {
        let kind = if best.exact.is_some() { "exact" } else { "simulated" };
        let heading = Pen { bold: true, ..LABEL };
        chart.text(
            &format!("Top properties, by {kind} chance"),
            (middle, y),
            heading,
            room,
        );
    }
    for &(square, share) in leaders.iter().take(LEADERS) {
        y += LABEL.leading() + GAP / 2.0;
        let (left, name) = (middle - half, shares.rules.name_of(square));
        let colour =
            shares.rules.group_of(square).map_or(NEUTRAL, |g| g.colour);
        chart.block((left, y - GAP), (left + 2.0 * GAP, y + GAP), colour);
        let room = 2.0 * half - CELL - MARGIN;
        chart.text(name, (left + MARGIN, y), LABEL.aligned(Align::Start), room);
        let pen = LABEL.aligned(Align::End);
        chart.text(&percent(share.best(), 2), (middle + half, y), pen, CELL);
    }
}

/// Draws the colour scale, centred on a point.
fn draw_scale(chart: &mut Chart, (middle, y): Point, Scale(cold, hot): &Scale) {
    const STEPS: u32 = 50;
    const STEP: f64 = 7.0;
    let half = f64::from(STEPS) * STEP / 2.0;
    for step in (0..STEPS).map(f64::from) {
        let (x, heat) =
            (middle - half + step * STEP, step / f64::from(STEPS - 1));
        chart.block((x, y - GAP), (x + STEP + HAIR, y + GAP), shade(heat).0);
    }
    let ends = [(-1.0, Align::End, "≤", cold), (1.0, Align::Start, "≥", hot)];
    for (side, align, sign, share) in ends {
        let at = (middle + side * (half + GAP), y);
        let text = format!("{sign} {}%", decimal(100.0 * share, 1));
        chart.text(&text, at, TICK.aligned(align), CELL);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::monopoly::limits;

    #[test]
    fn every_square_of_any_board_has_a_place_of_its_own() {
        for size in limits::FEWEST_SQUARES..=limits::SQUARES {
            let (columns, rows) = grid(size);
            let places: BTreeSet<_> =
                (0..size).map(|n| place(n, size)).collect();
            assert_eq!(places.len(), size);
            assert!(places.iter().all(|&(c, r)| c < columns && r < rows));
        }
        let corners = [0, 10, 20, 30].map(|square| place(square, 40));
        assert_eq!(corners, [(10, 10), (0, 10), (0, 0), (10, 0)]);
    }
}
