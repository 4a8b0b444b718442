//! Named level bars, each with its interval and its exact value.

use super::Chart;
use super::axes::{Axis, FOOTER, Frame, Unit};
use super::chart::Key;
use super::style::{
    Align, Colour, DOT, EXACT, GAP, HEADER, INK, MARGIN, NEUTRAL, Pen,
    SIMULATED, TICK, WIDTH,
};
use crate::craps::table::edges::Edge;
use crate::monopoly::RuleSet;
use crate::sim::Estimate;

/// The height of a bar and the gap under it.
const ROW: f64 = 28.0;
/// The widest that a name may be.
const NAMES: f64 = 460.0;
const NAME: Pen = Pen { size: 20.0, colour: INK, align: Align::End, ..TICK };

/// A share of each of some squares, in the order given, to draw as bars or
/// as the board.
pub(crate) struct Shares<'a> {
    pub rules: &'a RuleSet,
    pub title: String,
    /// What the shares are of.
    pub measure: &'a str,
    pub squares: Vec<(usize, &'a Estimate)>,
}

/// A bar for each square, in its group's colour.
pub(crate) fn of_squares(shares: &Shares) -> Chart {
    let rules = shares.rules;
    let row = |&(square, share)| {
        let colour = rules.group_of(square).map_or(NEUTRAL, |g| g.colour);
        (format!("{} ({square})", rules.name_of(square)), colour, share)
    };
    let rows: Vec<_> = shares.squares.iter().map(row).collect();
    bars(&shares.title, shares.measure, &rows)
}

/// A bar for each bet's house edge.
pub(crate) fn of_edges(edges: &[Edge]) -> Chart {
    let rows = edges.iter().map(|e| (e.bet.clone(), SIMULATED, &e.edge));
    let title = "The house edge of each bet at craps";
    bars(title, "Mean loss per dollar put up", &Vec::from_iter(rows))
}

/// Draws rows of a name, a colour and a share.
fn bars(
    title: &str,
    measure: &str,
    rows: &[(String, Colour, &Estimate)],
) -> Chart {
    let top = HEADER - ROW;
    let bottom = top + ROW * rows.len() as f64;
    let keys = [
        (Key::Block(NEUTRAL), "Simulated"),
        (Key::Whisker, "95% interval"),
        (Key::Dot(EXACT), "Exact"),
    ];
    let simulated = rows.iter().any(|row| row.2.simulated.is_some());
    let keys: &[_] = if simulated { &keys } else { &[] };
    let mut chart =
        Chart::titled((WIDTH, bottom + FOOTER + MARGIN), title, keys);
    let names = NAME.widest(rows.iter().map(|row| &row.0)).min(NAMES).ceil();
    let ends = rows.iter().flat_map(|row| [row.2.greatest(), row.2.seen()]);
    let frame = Frame {
        top_left: (MARGIN + names + GAP, top),
        bottom_right: (WIDTH - 2.0 * MARGIN, bottom),
        x: Axis::over(measure, Unit::Percent, ends.chain([0.0])).padded(),
        y: Axis::over("", Unit::Whole, []),
    };
    frame.draw_x_axis(&mut chart, true);
    for ((name, colour, share), place) in rows.iter().zip(0..) {
        let y = top + ROW * f64::from(place) + ROW / 2.0;
        chart.text(name, (MARGIN + names, y), NAME, names);
        draw_bar(&mut chart, &frame, y, (*colour, share));
    }
    chart
}

/// Draws one bar, centred on the line at `y`.
fn draw_bar(
    chart: &mut Chart,
    frame: &Frame,
    y: f64,
    (colour, share): (Colour, &Estimate),
) {
    const HALF: f64 = 11.0;
    let x = |value| frame.at(value, 0.0).0;
    chart.block((x(0.0), y - HALF), (x(share.seen()), y + HALF), colour);
    if let Some((low, high)) = share.interval() {
        chart.whisker((x(low), y), (x(high), y), (0.0, DOT));
    }
    if let Some(exact) = share.exact.filter(|_| share.simulated.is_some()) {
        chart.dot((x(exact), y), DOT, EXACT);
    }
}
