//! A part of a picture, and the text and rectangles that are drawn on it by
//! pixel.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::Backend;
use super::font::{Font, TITLE};
use super::style::{Colour, GAP, MARGIN, rgb};

pub(super) type Area<'a> = DrawingArea<Backend<'a>, Shift>;
/// Pixels from the left and from the top.
pub(super) type Pixel = (i32, i32);
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

pub(super) const TITLE_HEIGHT: i32 = 84;

/// A text that is shrunk, and then cut, to fit its `room`.
pub(super) struct Caption<'a> {
    pub text: &'a str,
    pub font: Font,
    pub room: i32,
}

impl Caption<'_> {
    pub fn centre(&self, area: &Area, at: Pixel) -> Drawn {
        self.write(area, at, HPos::Center)
    }

    /// Writes the text with its left end, middle or right end at a pixel.
    pub fn write(&self, area: &Area, at: Pixel, align: HPos) -> Drawn {
        let (font, text) = self.font.fit(self.text, self.room);
        area.draw_text(&text, &font.style(align), at)
    }
}

pub(super) fn fill(area: &Area, corners: [Pixel; 2], colour: Colour) -> Drawn {
    area.draw(&Rectangle::new(corners, rgb(colour).filled()))
}

pub(super) fn write_title(area: &Area, text: &str) -> Drawn {
    let width = area.dim_in_pixel().0 as i32;
    let title = Caption { text, font: TITLE, room: width - 2 * MARGIN };
    title.centre(area, (width / 2, MARGIN + GAP))
}
