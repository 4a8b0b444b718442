//! What plotters draws on: its own SVG writer, or a tiny-skia pixmap, which
//! gives a PNG smooth lines and round joins.

use std::collections::BTreeSet;
use std::io;

use plotters::prelude::SVGBackend;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend,
    DrawingErrorKind, FontStyle, FontTransform,
};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect,
    Stroke, Transform,
};

use super::font::{Font, SIZE_PER_EM};

type Painted<T = ()> = Result<T, DrawingErrorKind<io::Error>>;

/// One type for both formats, so that plotters' generic code is compiled once.
pub(super) enum Backend<'a> {
    Svg(SVGBackend<'a>),
    Png(&'a mut Raster),
}

/// The opaque pixels of a PNG.
pub(super) struct Raster {
    pub pixmap: Pixmap,
    /// The letters that were drawn as boxes, since the font lacks them.
    pub missing: BTreeSet<char>,
}

impl Raster {
    /// Covers a `share` of one pixel with a colour, if it is in the picture.
    fn blend(&mut self, (x, y): BackendCoord, ink: BackendColor, share: f64) {
        const CHANNELS: usize = 4;
        let width = self.pixmap.width() as i32;
        let height = self.pixmap.height() as i32;
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return;
        }
        let covered = ink.alpha * share.min(1.0);
        let start = (y * width + x) as usize * CHANNELS;
        let pixel = &mut self.pixmap.data_mut()[start..];
        for (channel, ink) in pixel.iter_mut().zip(<[u8; 3]>::from(ink.rgb)) {
            let change = f64::from(ink) - f64::from(*channel);
            *channel = (f64::from(*channel) + change * covered).round() as u8;
        }
    }

    fn fill(&mut self, path: Option<Path>, colour: BackendColor) {
        let Some(path) = path else { return };
        let (rule, unmoved) = (FillRule::Winding, Transform::identity());
        self.pixmap.fill_path(&path, &paint(colour), rule, unmoved, None);
    }

    fn stroke(&mut self, path: Option<Path>, colour: BackendColor, width: u32) {
        let Some(path) = path.filter(|_| width > 0) else { return };
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        // A line of odd width is crisp only through the centres of pixels.
        let shift = if width.is_multiple_of(2) { 0.0 } else { 0.5 };
        let shift = Transform::from_translate(shift, shift);
        self.pixmap.stroke_path(&path, &paint(colour), &stroke, shift, None);
    }
}

impl DrawingBackend for Backend<'_> {
    type ErrorType = io::Error;

    fn get_size(&self) -> (u32, u32) {
        match self {
            Self::Svg(svg) => svg.get_size(),
            Self::Png(png) => (png.pixmap.width(), png.pixmap.height()),
        }
    }

    fn ensure_prepared(&mut self) -> Painted {
        Ok(())
    }

    fn present(&mut self) -> Painted {
        if let Self::Svg(svg) = self { svg.present() } else { Ok(()) }
    }

    fn draw_pixel(&mut self, at: BackendCoord, ink: BackendColor) -> Painted {
        match self {
            Self::Svg(svg) => svg.draw_pixel(at, ink)?,
            Self::Png(png) => png.blend(at, ink, 1.0),
        }
        Ok(())
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Painted {
        match self {
            Self::Svg(svg) => svg.draw_line(from, to, style),
            Self::Png(_) => self.draw_path([from, to], style),
        }
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from @ (left, top): BackendCoord,
        to @ (right, bottom): BackendCoord,
        style: &S,
        filled: bool,
    ) -> Painted {
        let png = match self {
            Self::Svg(svg) => return svg.draw_rect(from, to, style, filled),
            Self::Png(png) => png,
        };
        if !filled {
            let corners = [from, (right, top), to, (left, bottom), from];
            return self.draw_path(corners, style);
        }
        let [left, top, right, bottom] =
            [left, top, right, bottom].map(|edge| edge as f32);
        if let Some(rect) = Rect::from_ltrb(left, top, right, bottom) {
            let crisp = Paint { anti_alias: false, ..paint(style.color()) };
            png.pixmap.fill_rect(rect, &crisp, Transform::identity(), None);
        }
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Painted {
        let width = style.stroke_width();
        match self {
            Self::Svg(svg) => svg.draw_path(points, style)?,
            Self::Png(png) => {
                png.stroke(polyline(points), style.color(), width)
            }
        }
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        at @ (x, y): BackendCoord,
        radius: u32,
        style: &S,
        filled: bool,
    ) -> Painted {
        let disc = PathBuilder::from_circle(x as f32, y as f32, radius as f32);
        match self {
            Self::Svg(svg) => svg.draw_circle(at, radius, style, filled)?,
            Self::Png(png) => png.fill(disc, style.color()),
        }
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Painted {
        match self {
            Self::Svg(svg) => svg.fill_polygon(corners, style)?,
            Self::Png(png) => png.fill(polyline(corners), style.color()),
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        anchor: BackendCoord,
    ) -> Painted {
        let png = match self {
            Self::Svg(svg) => return svg.draw_text(text, style, anchor),
            Self::Png(png) => png,
        };
        let font = Font {
            size: style.size() / SIZE_PER_EM,
            colour: style.color().rgb.into(),
            bold: matches!(style.style(), FontStyle::Bold),
        };
        png.missing.extend(text.chars().filter(|&letter| font.lacks(letter)));
        let left = match style.anchor().h_pos {
            HPos::Left => 0,
            HPos::Center => -font.width(text) / 2,
            HPos::Right => -font.width(text),
        };
        let middle = match style.anchor().v_pos {
            VPos::Top => font.size as i32 / 2,
            VPos::Center => 0,
            VPos::Bottom => -(font.size as i32) / 2,
        };
        let upward = matches!(style.transform(), FontTransform::Rotate270);
        font.rasterise(text, |x, y, coverage| {
            let (along, down) = (left + x, middle + y);
            let (x, y) = if upward { (down, -along) } else { (along, down) };
            let at = (anchor.0 + x, anchor.1 + y);
            png.blend(at, style.color(), coverage.into());
        });
        Ok(())
    }
}

fn paint(colour: BackendColor) -> Paint<'static> {
    let (red, green, blue) = colour.rgb;
    let alpha = (colour.alpha * f64::from(u8::MAX)).round() as u8;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// The path through `points`; `None` if there are too few.
fn polyline(points: impl IntoIterator<Item = BackendCoord>) -> Option<Path> {
    let mut points = points.into_iter();
    let (x, y) = points.next()?;
    let mut path = PathBuilder::new();
    path.move_to(x as f32, y as f32);
    for (x, y) in points {
        path.line_to(x as f32, y as f32);
    }
    path.finish()
}
