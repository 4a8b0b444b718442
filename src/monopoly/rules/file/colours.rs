//! The colour of each group in a rule-set file.

use super::RulesForm;
use crate::files::toml::Document;
use crate::text::Result;

/// Default colours for groups whose names contain these words.
const NAMED: [(&str, u32); 10] = [
    ("red", 0xed1b24),
    ("orange", 0xf7941d),
    ("yellow", 0xf2d600),
    ("green", 0x1fb25a),
    ("light blue", 0x8fd0f0),
    ("blue", 0x0072bb),
    ("purple", 0x7b3fa0),
    ("pink", 0xd93a96),
    ("brown", 0x955436),
    ("railroad", 0x77706a),
];
/// Default colours for other groups, used in turn.
const PALETTE: [u32; 12] = [
    0x4e79a7, 0xf28e2b, 0x59a14f, 0xe15759, 0x76b7b2, 0xedc948, 0xb07aa1,
    0x9c755f, 0xff9da7, 0x2f4b7c, 0xa0c15a, 0x8c1c3c,
];

/// The red, green and blue of the group with this name and index.
pub(super) fn of_group(
    document: &Document,
    form: &RulesForm,
    name: &str,
    index: usize,
) -> Result<[u8; 3]> {
    let name = name.to_lowercase();
    let padded = format!(" {name} ");
    let named =
        NAMED.iter().find(|(word, _)| padded.contains(&format!(" {word} ")));
    let colour = match form.colours.get(&name) {
        Some(text) => hexadecimal(text.get_ref()).ok_or_else(|| {
            let cause = "write a colour as \"#rrggbb\", such as \"#f7941d\"";
            document.error_at(text.span(), cause)
        })?,
        None => named.map_or(PALETTE[index % PALETTE.len()], |&(_, rgb)| rgb),
    };
    let [_, colour @ ..] = colour.to_be_bytes();
    Ok(colour)
}

/// Reads `#rrggbb`.
fn hexadecimal(text: &str) -> Option<u32> {
    const BASE: u32 = 16;
    let digits =
        text.strip_prefix('#').filter(|d| d.len() == "rrggbb".len())?;
    u32::from_str_radix(digits, BASE).ok()
}
