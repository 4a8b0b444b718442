//! The embedded font, DejaVu Sans: measuring text and rasterising it.
//!
//! Plotters' own rasteriser ignores side bearings and spaces letters
//! unevenly, so glyphs are placed here.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, Glyph, GlyphId, PxScale, ScaleFont, point};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontStyle, TextStyle};

use super::style::{Colour, INK, MUTED, rgb};

/// In an SVG: the embedded font first, then one with much the same widths.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// Plotters' font sizes are this many times the size of an em.
pub(super) const SIZE_PER_EM: f64 = 1.24;
/// How far the baseline is below the middle of a line, in ems.
const BASELINE: f64 = 0.35;
/// Text shrinks to this share of its size before it is cut.
const SMALLEST: f64 = 0.7;

/// Regular, then bold.
static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()].map(|bytes| {
        FontRef::try_from_slice(bytes).expect("the embedded font is valid")
    })
});

#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    /// The pixels in an em.
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
}

pub(super) const LABEL: Font = Font { size: 28.0, colour: INK, bold: false };
pub(super) const HEADING: Font = Font { bold: true, ..LABEL };
pub(super) const TITLE: Font = Font { size: 38.0, ..HEADING };
pub(super) const TICK: Font = Font { size: 23.0, colour: MUTED, ..LABEL };
pub(super) const NAME: Font = Font { size: 20.0, ..LABEL };
pub(super) const SMALL: Font = Font { size: 17.0, ..LABEL };

impl Font {
    /// The font as plotters takes it, centred on its line.
    pub fn style(self, align: HPos) -> TextStyle<'static> {
        let weight =
            if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        let font =
            FontDesc::new(FAMILY.into(), self.size * SIZE_PER_EM, weight);
        font.color(&rgb(self.colour)).pos(Pos::new(align, VPos::Center))
    }

    /// The pixels from one line to the next.
    pub fn leading(self) -> i32 {
        const SPACING: f64 = 1.2;
        (self.size * SPACING).round() as i32
    }

    pub fn width(self, text: &str) -> i32 {
        let (_, end) = self.lay_out(text);
        end.ceil() as i32
    }

    pub fn widest(self, texts: impl IntoIterator<Item: AsRef<str>>) -> i32 {
        let widths = texts.into_iter().map(|text| self.width(text.as_ref()));
        widths.max().unwrap_or(0)
    }

    /// The font and the text, made smaller and then cut to fit the `room`.
    pub fn fit(self, text: &str, room: i32) -> (Self, String) {
        let scale = f64::from(room) / f64::from(self.width(text).max(1));
        let size = (self.size * scale.clamp(SMALLEST, 1.0)).floor();
        let font = Self { size, ..self };
        (font, font.clip(text, room))
    }

    /// The text, cut with an ellipsis if it is wider than the `room`.
    pub fn clip(self, text: &str, room: i32) -> String {
        let (glyphs, end) = self.lay_out(text);
        if end <= room as f32 {
            return text.to_owned();
        }
        let room = (room - self.width("…")) as f32;
        let kept = glyphs.iter().skip(1).filter(|g| g.position.x <= room);
        text.chars().take(kept.count()).chain(['…']).collect()
    }

    /// Whether the font has no glyph for a `letter`, and draws a box instead.
    pub fn lacks(self, letter: char) -> bool {
        const BOX: GlyphId = GlyphId(0);
        FACES[usize::from(self.bold)].glyph_id(letter) == BOX
    }

    /// Calls `paint` with each pixel of a `text`, measured from the middle of
    /// its left edge, and the share of that pixel that is covered.
    pub fn rasterise(self, text: &str, mut paint: impl FnMut(i32, i32, f32)) {
        let face = &FACES[usize::from(self.bold)];
        let (glyphs, _) = self.lay_out(text);
        let outlines = glyphs.into_iter().filter_map(|g| face.outline_glyph(g));
        for outline in outlines {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let x = corner.x as i32 + x as i32;
                let y = corner.y as i32 + y as i32;
                paint(x, y, coverage);
            });
        }
    }

    /// The glyphs of a text that starts at 0, and where it ends.
    fn lay_out(self, text: &str) -> (Vec<Glyph>, f32) {
        let face = &FACES[usize::from(self.bold)];
        let ems = face.height_unscaled() / face.units_per_em().unwrap_or(1.0);
        let face = face.as_scaled(PxScale::from(self.size as f32 * ems));
        let baseline = (self.size * BASELINE).round() as f32;
        let mut glyphs: Vec<Glyph> = Vec::new();
        let mut end = 0.0;
        for letter in text.chars() {
            let mut glyph = face.scaled_glyph(letter);
            if let Some(previous) = glyphs.last() {
                end += face.kern(previous.id, glyph.id);
            }
            glyph.position = point(end, baseline);
            end += face.h_advance(glyph.id);
            glyphs.push(glyph);
        }
        (glyphs, end)
    }
}
