//! A heat map drawn as the board itself.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::font::{Font, HEADING, LABEL, NAME, TICK, TITLE};
use super::style::{Colour, GAP, INK, MARGIN, PAPER, THIN, rgb, shade};
use super::{Area, Caption, Drawn, Pixel, fill};
use crate::monopoly::RuleSet;
use crate::monopoly::ids::Square;
use crate::sim::{Estimate, sort_by_figure};
use crate::text::{percent, percent_range};

/// The side of a square.
const CELL: i32 = 148;
const STRIPE: i32 = 20;
/// A board with this many squares is drawn as a ring around its key. With
/// fewer, the key goes above. With more, the squares also go in rows of `ROW`.
const RING: std::ops::RangeInclusive<usize> = 23..=64;
const ROW: usize = 14;
/// The least size of the key: the title, the scale and the top properties.
/// It grows to fill a ring.
const KEY_WIDTH: i32 = 716;
const KEY_HEIGHT: i32 = 500;
/// The properties that the key ranks.
const TOP: usize = 5;
const DECIMALS: usize = 2;
/// Shares that differ by less than this, the last digit that is shown, are
/// not stretched over the whole scale.
const FAINTEST: f64 = 1e-4;

/// A share of each square of a board. The figures, the shades and the ranking
/// are all simulated, or else all exact.
#[derive(Clone, Debug)]
pub(crate) struct BoardPlot {
    title: String,
    /// What the shares are of, and the rules in one line.
    measure: String,
    rules: String,
    /// From Go on.
    squares: Vec<SquareShare>,
}

#[derive(Clone, Debug)]
struct SquareShare {
    name: String,
    /// The colour of the group. Only a property has one.
    colour: Option<Colour>,
    share: Estimate,
}

impl SquareShare {
    /// Draws the square in its `cell`, shaded for a `heat` from 0 to 1.
    fn draw(&self, cell: &Area, heat: f64) -> Drawn {
        /// The vertical middles of the name and the share.
        const NAME_Y: i32 = 58;
        const SHARE_Y: i32 = 114;
        const SHARE: Font = Font { size: 32.0, ..HEADING };
        let (paper, colour) = shade(heat);
        let corners = [(0, 0), (CELL, CELL)];
        fill(cell, corners, paper)?;
        if let Some(stripe) = self.colour {
            fill(cell, [(0, 0), (CELL, STRIPE + THIN as i32)], PAPER)?;
            fill(cell, [(0, 0), (CELL, STRIPE)], stripe)?;
        }
        cell.draw(&Rectangle::new(corners, rgb(INK).stroke_width(THIN)))?;
        let room = CELL - GAP;
        let write = |text: &str, font: Font, y: i32| {
            let font = Font { colour, ..font };
            Caption { text, font, room }.centre(cell, (CELL / 2, y))
        };
        let lines = two_lines(&self.name, NAME, room);
        let top = NAME_Y - (lines.len() as i32 - 1) * NAME.leading() / 2;
        for (line, row) in lines.iter().zip(0..) {
            write(line, NAME, top + row * NAME.leading())?;
        }
        let Some(share) = self.share.simulated_or_exact() else {
            return Ok(());
        };
        write(&percent(share, DECIMALS), SHARE, SHARE_Y)
    }
}

impl BoardPlot {
    pub fn of(
        rules: &RuleSet,
        title: String,
        measure: String,
        shares: impl Iterator<Item = Estimate>,
    ) -> Self {
        let squares = shares.enumerate().map(|(square, share)| SquareShare {
            name: rules.name_of(Square(square)).to_owned(),
            colour: rules.group_of(Square(square)).map(|group| group.colour),
            share,
        });
        let squares = squares.collect();
        Self { title, measure, rules: rules.explained(), squares }
    }

    pub(super) fn size(&self) -> (i32, i32) {
        let (width, height) = self.grid_size();
        let above = if self.is_ring() { 0 } else { KEY_HEIGHT };
        (width.max(KEY_WIDTH) + 2 * MARGIN, above + height + 2 * MARGIN)
    }

    pub(super) fn draw(&self, area: &Area) -> Drawn {
        let (page_width, page_height) = self.size();
        let (width, height) = self.grid_size();
        let (cold, hot) = self.heat_range();
        for (number, square) in self.squares.iter().enumerate() {
            let (column, row) = cell_of(number, self.squares.len());
            let left = (page_width - width) / 2 + column as i32 * CELL;
            let top = page_height - MARGIN - height + row as i32 * CELL;
            let cell = area.margin(top, 0, left, 0);
            let heat = |share| (share - cold) / (hot - cold).max(FAINTEST);
            // An unknown share leaves its square blank.
            let heat = square.share.simulated_or_exact().map_or(0.0, heat);
            square.draw(&cell, heat)?;
        }
        let mut zoom = 1.0;
        let mut top = MARGIN;
        if self.is_ring() {
            let inside = |outside: i32| f64::from(outside - 2 * (CELL + GAP));
            zoom = f64::min(
                inside(width) / f64::from(KEY_WIDTH),
                inside(height) / f64::from(KEY_HEIGHT),
            );
            top += (height - (zoom * f64::from(KEY_HEIGHT)) as i32) / 2;
        }
        let left = (page_width - (zoom * f64::from(KEY_WIDTH)) as i32) / 2;
        self.draw_key(&Key { area: area.margin(top, 0, left, 0), zoom })
    }

    fn is_ring(&self) -> bool {
        RING.contains(&self.squares.len())
    }

    fn grid_size(&self) -> (i32, i32) {
        let (columns, rows) = grid(self.squares.len());
        (columns as i32 * CELL, rows as i32 * CELL)
    }

    /// The squares that can be owned, and whose share is known.
    fn properties(&self) -> Vec<&SquareShare> {
        let known = self.squares.iter().filter(|s| s.share.is_known());
        known.filter(|square| square.colour.is_some()).collect()
    }

    /// The coldest and the hottest share. They span the properties alone, so
    /// that Jail does not wash the rest out.
    fn heat_range(&self) -> (f64, f64) {
        let mut squares = self.properties();
        if squares.len() < 2 {
            squares = self.squares.iter().collect();
        }
        let shares =
            || squares.iter().filter_map(|s| s.share.simulated_or_exact());
        (shares().fold(1.0, f64::min), shares().fold(0.0, f64::max))
    }

    fn draw_key(&self, key: &Key) -> Drawn {
        const RULES: Font = Font { size: 16.0, ..TICK };
        let mut y = 2 * GAP;
        key.centre(&self.title, TITLE, y)?;
        y += TITLE.leading();
        key.centre(&self.measure, LABEL, y)?;
        y += LABEL.leading();
        for line in two_lines(&self.rules, RULES, KEY_WIDTH) {
            key.centre(line, RULES, y)?;
            y += RULES.leading();
        }
        y += LABEL.leading();
        key.scale(self.heat_range(), y)?;

        let mut top = self.properties();
        sort_by_figure(&mut top, |square| {
            square.share.simulated_or_exact().map_or(f64::MAX, |share| -share)
        });
        top.truncate(TOP);
        let Some(first) = top.first() else { return Ok(()) };
        y += 2 * LABEL.leading();
        let [simulated, interval, exact] = figures(&first.share);
        let headings = [
            simulated.map(|_| "This run".into()),
            interval.map(|_| "95% interval".into()),
            exact.map(|_| "Exact".into()),
        ];
        key.row("Top properties", headings, Font { bold: true, ..NAME }, y)?;
        for square in top {
            y += LABEL.leading() + GAP / 2;
            let swatch = [(GAP, y - GAP), (3 * GAP, y + GAP)];
            key.fill(swatch, square.colour.unwrap_or(PAPER))?;
            key.row(&square.name, figures(&square.share), NAME, y)?;
        }
        Ok(())
    }
}

fn figures(share: &Estimate) -> [Option<String>; 3] {
    [
        share.simulated.map(|share| percent(share, DECIMALS)),
        share.interval().map(|range| percent_range(range, DECIMALS)),
        share.exact.map(|share| percent(share, DECIMALS)),
    ]
}

/// The area of the key. Its methods take pixels of a key of the least size, and
/// scale them by `zoom`.
struct Key<'a> {
    area: Area<'a>,
    zoom: f64,
}

impl Key<'_> {
    fn zoomed(&self, pixels: i32) -> i32 {
        (f64::from(pixels) * self.zoom).round() as i32
    }

    fn write(&self, caption: Caption, (x, y): Pixel, align: HPos) -> Drawn {
        let font = Font { size: caption.font.size * self.zoom, ..caption.font };
        let room = self.zoomed(caption.room);
        let at = (self.zoomed(x), self.zoomed(y));
        Caption { font, room, ..caption }.write(&self.area, at, align)
    }

    fn centre(&self, text: &str, font: Font, y: i32) -> Drawn {
        let caption = Caption { text, font, room: KEY_WIDTH - 2 * GAP };
        self.write(caption, (KEY_WIDTH / 2, y), HPos::Center)
    }

    fn fill(&self, corners: [Pixel; 2], colour: Colour) -> Drawn {
        let corners = corners.map(|(x, y)| (self.zoomed(x), self.zoomed(y)));
        fill(&self.area, corners, colour)
    }

    /// Draws the colour scale between its coldest and its hottest share.
    fn scale(&self, (cold, hot): (f64, f64), y: i32) -> Drawn {
        const STEPS: i32 = 50;
        const STEP: i32 = 7;
        let left = (KEY_WIDTH - STEPS * STEP) / 2;
        for step in 0..STEPS {
            let x = left + step * STEP;
            let (colour, _) = shade(f64::from(step) / f64::from(STEPS - 1));
            self.fill([(x, y - GAP), (x + STEP + 1, y + GAP)], colour)?;
        }
        let write = |sign: &str, share: f64, x: i32, align: HPos| {
            let text = &format!("{sign} {}", percent(share, DECIMALS));
            self.write(Caption { text, font: NAME, room: CELL }, (x, y), align)
        };
        write("≤", cold, left - GAP, HPos::Right)?;
        write("≥", hot, KEY_WIDTH - left + GAP, HPos::Left)
    }

    /// Writes a row of the ranking, with its `figures` set from the right.
    fn row(
        &self,
        name: &str,
        figures: [Option<String>; 3],
        font: Font,
        y: i32,
    ) -> Drawn {
        const WIDTHS: [i32; 3] = [110, 210, 96];
        let mut x = KEY_WIDTH - GAP;
        for (text, room) in figures.iter().zip(WIDTHS).rev() {
            if let Some(text) = text {
                self.write(Caption { text, font, room }, (x, y), HPos::Right)?;
                x -= room;
            }
        }
        let left = 4 * GAP;
        let name = Caption { text: name, font, room: x - left };
        self.write(name, (left, y), HPos::Left)
    }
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
fn cell_of(square: usize, size: usize) -> (usize, usize) {
    if size > *RING.end() {
        return (square % ROW, square / ROW);
    }
    let (columns, rows) = grid(size);
    let across = columns - 1;
    let up = rows - 1;
    match square {
        n if n <= across => (across - n, up),
        n if n <= across + up => (0, across + up - n),
        n if n <= 2 * across + up => (n - across - up, 0),
        n => (across, n - 2 * across - up),
    }
}

/// A text on one line if it fits the `room`, else on two that are most even.
fn two_lines(text: &str, font: Font, room: i32) -> Vec<&str> {
    let splits =
        text.match_indices(' ').map(|(at, _)| [&text[..at], &text[at + 1..]]);
    match splits.min_by_key(|lines| font.widest(lines)) {
        Some(lines) if font.width(text) > room => lines.to_vec(),
        _ => vec![text],
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::monopoly::limits;

    #[test]
    fn every_square_of_any_board_has_a_cell_of_its_own() {
        for size in limits::FEWEST_SQUARES..=limits::SQUARES {
            let (columns, rows) = grid(size);
            let cells =
                BTreeSet::from_iter((0..size).map(|n| cell_of(n, size)));
            assert_eq!(cells.len(), size);
            assert!(cells.iter().all(|&(c, r)| c < columns && r < rows));
        }
        let corners = [0, 10, 20, 30].map(|square| cell_of(square, 40));
        assert_eq!(corners, [(10, 10), (0, 10), (0, 0), (10, 0)]);
    }
}
