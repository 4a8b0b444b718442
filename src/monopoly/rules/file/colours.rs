//! The colour of each group in a rule-set file.

use std::collections::BTreeMap;

use toml::Spanned;

use crate::files::toml::Document;
use crate::text::Result;

/// Default colours for groups whose names contain these words.
const NAMED: &[(&str, u32)] = &[
    ("light blue", 0x8fd0f0),
    ("sky", 0x8fd0f0),
    ("red", 0xed1b24),
    ("orange", 0xf7941d),
    ("yellow", 0xf2d600),
    ("green", 0x1fb25a),
    ("blue", 0x0072bb),
    ("purple", 0x7b3fa0),
    ("pink", 0xd93a96),
    ("brown", 0x955436),
    ("gold", 0xd4af37),
    ("silver", 0xb4b8bc),
    ("bronze", 0xb0793a),
    ("copper", 0xb87333),
    ("black", 0x222222),
    ("white", 0xf4f4f4),
    ("grey", 0x8c8c8c),
    ("gray", 0x8c8c8c),
    ("cyan", 0x22c3d6),
    ("aqua", 0x22c3d6),
    ("turquoise", 0x30c9bd),
    ("teal", 0x00807f),
    ("navy", 0x1b2f70),
    ("indigo", 0x4b2a8f),
    ("violet", 0x8f4fd1),
    ("lavender", 0xb9a3e3),
    ("magenta", 0xd6219c),
    ("maroon", 0x800f20),
    ("crimson", 0xc8143c),
    ("lime", 0x8ed12b),
    ("olive", 0x7f8020),
    ("beige", 0xdccfa8),
    ("tan", 0xcda877),
    ("railroad", 0x77706a),
];
/// Default colours for other groups, used in turn.
const PALETTE: [u32; 12] = [
    0x4e79a7, 0xf28e2b, 0x59a14f, 0xe15759, 0x76b7b2, 0xedc948, 0xb07aa1,
    0x9c755f, 0xff9da7, 0x2f4b7c, 0xa0c15a, 0x8c1c3c,
];

/// The red, green and blue of the group with this name and index. A colour
/// that is `written` under the name wins over the default.
pub(super) fn of_group(
    document: &Document,
    written: &BTreeMap<String, Spanned<String>>,
    name: &str,
    index: usize,
) -> Result<[u8; 3]> {
    let name = name.to_lowercase();
    let padded = format!(" {name} ");
    let named =
        NAMED.iter().find(|(word, _)| padded.contains(&format!(" {word} ")));
    let colour = match written.get(&name) {
        Some(text) => hexadecimal(text.get_ref()).ok_or_else(|| {
            let cause = "write a colour as \"#rrggbb\", such as \"#f7941d\"";
            document.error_at(text.span(), cause)
        })?,
        None => match named {
            Some(&(word, rgb)) => shaded(rgb, &padded.replace(word, "")),
            None => PALETTE[index % PALETTE.len()],
        },
    };
    let [_, colour @ ..] = colour.to_be_bytes();
    Ok(colour)
}

/// A colour made lighter or darker, if the other `words` of its name say so.
fn shaded(colour: u32, words: &str) -> u32 {
    let toward = if words.contains(" light ") {
        u8::MAX
    } else if words.contains(" dark ") {
        0
    } else {
        return colour;
    };
    // A third of the way to white or to black.
    let shade = |channel: u8| channel - channel / 3 + toward / 3;
    u32::from_be_bytes(colour.to_be_bytes().map(shade))
}

fn hexadecimal(text: &str) -> Option<u32> {
    const BASE: u32 = 16;
    let digits =
        text.strip_prefix('#').filter(|d| d.len() == "rrggbb".len())?;
    u32::from_str_radix(digits, BASE).ok()
}
