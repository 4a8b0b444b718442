//! A part of a picture, and the two marks that are placed on it by pixel.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::font::{Font, TITLE};
use super::style::{Colour, GAP, MARGIN, rgb};

/// A part of a picture.
pub(super) type Area<Backend> = DrawingArea<Backend, Shift>;
/// Pixels from the left and from the top.
pub(super) type Pixel = (i32, i32);
/// The result of drawing with a back end.
pub(super) type Drawn<Backend> =
    Result<(), DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;

/// The height of the strip that holds a title.
pub(super) const TITLE_HEIGHT: i32 = 84;

/// A text that is shrunk, and then cut, to fit its `room`.
pub(super) struct Caption<'a> {
    pub text: &'a str,
    pub font: Font,
    pub room: i32,
}

impl Caption<'_> {
    /// Writes it with its middle at a pixel.
    pub fn centre<B: DrawingBackend>(
        &self,
        area: &Area<B>,
        at: Pixel,
    ) -> Drawn<B> {
        self.write(area, at, HPos::Center)
    }

    /// Writes it with its left end, its middle or its right end at a pixel.
    pub fn write<B: DrawingBackend>(
        &self,
        area: &Area<B>,
        at: Pixel,
        align: HPos,
    ) -> Drawn<B> {
        let (font, text) = self.font.fit(self.text, self.room);
        area.draw_text(&text, &font.style(align), at)
    }
}

/// Fills the rectangle between two corners.
pub(super) fn fill<B: DrawingBackend>(
    area: &Area<B>,
    corners: [Pixel; 2],
    colour: Colour,
) -> Drawn<B> {
    area.draw(&Rectangle::new(corners, rgb(colour).filled()))
}

/// Writes a title at the top of a picture.
pub(super) fn write_title<B: DrawingBackend>(
    area: &Area<B>,
    text: &str,
) -> Drawn<B> {
    let width = area.dim_in_pixel().0 as i32;
    let title = Caption { text, font: TITLE, room: width - 2 * MARGIN };
    title.centre(area, (width / 2, MARGIN + GAP))
}
