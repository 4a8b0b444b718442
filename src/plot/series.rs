//! A series: marks of one shape and colour, placed by their values.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::font::{Font, NAME, SMALL};
use super::style::{Colour, DOT, GAP, INK, PAPER, THIN, rgb};
use super::{Backend, Drawn, Scale};

/// A value on each axis.
pub(crate) type Point = (f64, f64);
type Plot<'a> = DrawingArea<Backend<'a>, Cartesian2d<Scale, Scale>>;

/// The share of its span that a bar fills.
const BAR_FILL: f64 = 0.84;

#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// The entry in the legend, if any.
    pub(super) label: Option<String>,
    pub(super) colour: Colour,
    pub(super) shape: Shape,
    /// For bars and intervals, the two ends of each in turn.
    pub(super) points: Vec<Point>,
    /// For texts, the words at each point.
    pub(super) texts: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// Rectangles, by opposite corners.
    Bars,
    /// A filled outline.
    Band,
    Line {
        width: u32,
    },
    Dots {
        radius: u32,
    },
    /// Horizontal or vertical lines, with caps that reach `cap` to each side.
    Intervals {
        cap: u32,
    },
    /// Words, just right of each point.
    Texts,
    /// Words just above each point, where they have room.
    Values,
}

impl Series {
    pub fn line(
        points: impl IntoIterator<Item = Point>,
        width: u32,
        colour: Colour,
    ) -> Self {
        Self::new(Shape::Line { width }, points, colour)
    }

    pub fn dots(
        points: impl IntoIterator<Item = Point>,
        radius: u32,
        colour: Colour,
    ) -> Self {
        Self::new(Shape::Dots { radius }, points, colour)
    }

    /// The space between two lines that run the same way.
    pub fn band(low: Vec<Point>, high: Vec<Point>, colour: Colour) -> Self {
        let outline = low.into_iter().chain(high.into_iter().rev());
        Self::new(Shape::Band, outline, colour)
    }

    /// Vertical bars, each given by the span that it stands on and its height.
    pub fn columns(
        bars: impl IntoIterator<Item = ((f64, f64), f64)>,
        colour: Colour,
    ) -> Self {
        let corners = bars.into_iter().flat_map(|((from, to), height)| {
            let inset = (to - from) * (1.0 - BAR_FILL) / 2.0;
            [(from + inset, 0.0), (to - inset, height)]
        });
        Self::new(Shape::Bars, corners, colour)
    }

    /// A horizontal bar on a row of `Axis::rows`.
    pub(crate) fn row_bar(row: usize, length: f64, colour: Colour) -> Self {
        let middle = -(row as f64);
        let half = BAR_FILL / 2.0;
        let corners = [(0.0, middle - half), (length, middle + half)];
        Self::new(Shape::Bars, corners, colour)
    }

    /// 95% intervals, each by its two ends.
    pub fn intervals(ends: impl IntoIterator<Item = [Point; 2]>) -> Self {
        let shape = Shape::Intervals { cap: DOT };
        Self::new(shape, ends.into_iter().flatten(), INK)
    }

    /// Words, each just right of its point.
    pub fn texts(texts: impl IntoIterator<Item = (Point, String)>) -> Self {
        let (points, texts): (Vec<_>, _) = texts.into_iter().unzip();
        Self { texts, ..Self::new(Shape::Texts, points, INK) }
    }

    /// The values of vertical bars, each just above its point. If they do not
    /// all fit, only the bars that stand well above their neighbours get one.
    pub fn values(values: impl IntoIterator<Item = (Point, String)>) -> Self {
        Self { shape: Shape::Values, ..Self::texts(values) }
    }

    /// Whether the series would leave no mark, as a line through one point
    /// does.
    pub(super) fn is_blank(&self) -> bool {
        match self.shape {
            Shape::Line { .. } => self.points.windows(2).all(|p| p[0] == p[1]),
            _ => self.points.is_empty(),
        }
    }

    /// Gives a series of intervals another colour and other caps.
    pub fn restyled(self, cap: u32, colour: Colour) -> Self {
        Self { shape: Shape::Intervals { cap }, colour, ..self }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    fn new(
        shape: Shape,
        points: impl IntoIterator<Item = Point>,
        colour: Colour,
    ) -> Self {
        let points = points.into_iter().collect();
        Self { label: None, colour, shape, points, texts: Vec::new() }
    }

    pub(super) fn draw(&self, plot: &Plot) -> Drawn {
        let colour = rgb(self.colour);
        let mut pairs = self.points.as_chunks::<2>().0.iter();
        match self.shape {
            Shape::Line { width } => {
                let stroke = colour.stroke_width(width);
                plot.draw(&PathElement::new(self.points.clone(), stroke))
            }
            Shape::Band => {
                plot.draw(&Polygon::new(self.points.clone(), colour.filled()))
            }
            Shape::Bars => {
                pairs.try_for_each(|&ends| draw_bar(plot, ends, colour))
            }
            Shape::Dots { radius } => self.points.iter().try_for_each(|&at| {
                // A rim sets each off from what is behind it.
                plot.draw(&Circle::new(at, radius + 1, rgb(PAPER).filled()))?;
                plot.draw(&Circle::new(at, radius, colour.filled()))
            }),
            Shape::Intervals { cap } => pairs
                .try_for_each(|&ends| draw_interval(plot, ends, cap, colour)),
            Shape::Texts => self.draw_texts(plot),
            Shape::Values => self.draw_values(plot),
        }
    }

    fn draw_texts(&self, plot: &Plot) -> Drawn {
        let style = Font { colour: self.colour, ..NAME }.style(HPos::Left);
        for (&point, text) in self.points.iter().zip(&self.texts) {
            let text = Text::new(text.clone(), (GAP, 0), style.clone());
            plot.draw(&(EmptyElement::at(point) + text))?;
        }
        Ok(())
    }

    /// Writes the values that have room, clear of the vertical axis.
    fn draw_values(&self, plot: &Plot) -> Drawn {
        let pixels = self.points.iter().map(|at| plot.map_coordinate(at).0);
        let pixels = Vec::from_iter(pixels);
        let gaps = pixels.windows(2).map(|pair| pair[1] - pair[0]);
        let room = gaps.min().unwrap_or(i32::MAX);
        let width_in = |font: Font| font.widest(&self.texts) + GAP / 2;
        let fitting = [NAME, SMALL].into_iter().find(|&f| width_in(f) <= room);
        let font = fitting.unwrap_or(NAME);
        let width = width_in(font);
        let (across, _) = plot.get_pixel_range();
        for (index, text) in self.texts.iter().enumerate() {
            let is_near =
                |other: usize| (pixels[other] - pixels[index]).abs() < width;
            if fitting.is_some() || self.stands_out(index, is_near) {
                let left = pixels[index] - (font.width(text) + GAP) / 2;
                let at = ((across.start - left).max(0), -2 * GAP);
                let text =
                    Text::new(text.clone(), at, font.style(HPos::Center));
                plot.draw(&(EmptyElement::at(self.points[index]) + text))?;
            }
        }
        Ok(())
    }

    /// Whether a point is high, and well above all that are near it.
    fn stands_out(
        &self,
        index: usize,
        is_near: impl Fn(usize) -> bool,
    ) -> bool {
        /// The greatest height of a near point, and of any other, as multiples
        /// of this point's.
        const NEAR: f64 = 0.5;
        const FAR: f64 = 10.0;
        let (_, own) = self.points[index];
        self.points.iter().enumerate().all(|(other, &(_, height))| {
            let most = if is_near(other) { NEAR } else { FAR };
            other == index || height <= most * own
        })
    }
}

/// Draws a bar. One that is too thin to see is drawn as a line.
fn draw_bar(plot: &Plot, corners: [Point; 2], colour: RGBColor) -> Drawn {
    let [(left, bottom), (right, top)] =
        corners.map(|corner| plot.map_coordinate(&corner));
    if left.abs_diff(right) < THIN && bottom.abs_diff(top) > THIN {
        let [(x, low), (_, high)] = corners;
        let stroke = colour.stroke_width(THIN);
        return plot.draw(&PathElement::new([(x, low), (x, high)], stroke));
    }
    plot.draw(&Rectangle::new(corners, colour.filled()))
}

fn draw_interval(
    plot: &Plot,
    ends: [Point; 2],
    cap: u32,
    colour: RGBColor,
) -> Drawn {
    let stroke = colour.stroke_width(THIN);
    plot.draw(&PathElement::new(ends, stroke))?;
    let [(from_x, _), (to_x, _)] = ends;
    let cap = cap as i32;
    let (x, y) = if from_x == to_x { (cap, 0) } else { (0, cap) };
    for end in ends {
        let bar = PathElement::new([(-x, -y), (x, y)], stroke);
        plot.draw(&(EmptyElement::at(end) + bar))?;
    }
    Ok(())
}
