//! The one style of every chart: sizes in pixels, and colours.

use plotters::style::RGBColor;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

pub(crate) const WIDTH: i32 = 1600;
pub(crate) const HEIGHT: i32 = 1000;
/// The clear border of a picture.
pub(super) const MARGIN: i32 = 40;
/// The space between neighbours.
pub(super) const GAP: i32 = 12;
/// The widths of lines.
pub(crate) const HAIR: u32 = 1;
pub(crate) const THIN: u32 = 2;
pub(crate) const THICK: u32 = 4;
/// The radius of a marker.
pub(crate) const DOT: u32 = 7;

pub(crate) const PAPER: Colour = [0xff, 0xff, 0xff];
pub(crate) const INK: Colour = [0x1f, 0x24, 0x2b];
/// Secondary text and lines.
pub(crate) const MUTED: Colour = [0x5c, 0x65, 0x70];
pub(super) const GRID: Colour = [0xd6, 0xda, 0xdf];
/// A square in no group.
pub(crate) const NEUTRAL: Colour = [0xc3, 0xc9, 0xd1];
pub(crate) const SIMULATED: Colour = [0x3b, 0x7d, 0xc4];
pub(crate) const EXACT: Colour = [0xd9, 0x5f, 0x02];
/// Things side by side, in colours that colour-blind readers can tell apart.
const PALETTE: [Colour; 7] = [
    SIMULATED,
    EXACT,
    [0x00, 0x9e, 0x73],
    [0xcc, 0x79, 0xa7],
    [0xe6, 0x9f, 0x00],
    [0x56, 0xb4, 0xe9],
    MUTED,
];
/// The shades of a heat map, from cold to hot.
const HEAT: [Colour; 4] = [
    [0xff, 0xfb, 0xe6],
    [0xfe, 0xd9, 0x8e],
    [0xfb, 0x92, 0x4a],
    [0xb3, 0x1b, 0x1b],
];

/// The colour of the `index`th thing side by side. Repeats grow darker.
pub(crate) fn palette(index: usize) -> Colour {
    const DARKER: f64 = 0.35;
    let repeats = (index / PALETTE.len()) as f64;
    blend(PALETTE[index % PALETTE.len()], INK, DARKER * repeats)
}

/// The colour that is a `share` of the way `from` one `to` another.
pub(crate) fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|channel| {
        let start = f64::from(from[channel]);
        let end = f64::from(to[channel]);
        (start + (end - start) * share).round() as u8
    })
}

/// A colour made pale enough for a band behind other marks.
pub(crate) fn pale(colour: Colour) -> Colour {
    const FADE: f64 = 0.84;
    blend(colour, PAPER, FADE)
}

/// The shade for a `heat` from 0 to 1, and the colour of text on it.
pub(super) fn shade(heat: f64) -> (Colour, Colour) {
    /// Hotter than this, text must be light to be read.
    const DARK: f64 = 0.8;
    let heat = if heat.is_nan() { 0.0 } else { heat.clamp(0.0, 1.0) };
    let position = heat * (HEAT.len() - 1) as f64;
    let stop = (position as usize).min(HEAT.len() - 2);
    let shade = blend(HEAT[stop], HEAT[stop + 1], position - stop as f64);
    (shade, if heat > DARK { PAPER } else { INK })
}

pub(super) fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}
