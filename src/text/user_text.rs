//! Text that users wrote: keeping it harmless, and guessing what it meant.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Columns of a user's text that a message quotes.
const QUOTED_COLUMNS: usize = 40;
/// The least similarity, from 0 to 1, at which a name is suggested.
const ALIKE: f64 = 0.5;

/// The text with control characters spelled out, so that it cannot steer a
/// terminal or break an SVG.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let steers = matches!(letter,
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' // direction
            | '\u{fffe}' | '\u{ffff}'); // not allowed in XML
        if letter.is_control() || steers {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// The text, cut with an ellipsis if it is wider than `columns`.
pub(crate) fn clipped(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(1);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// The text as a message shows it: short, printable and in backticks.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", printable(&clipped(text, QUOTED_COLUMNS)))
}

/// The text's words in lower case with single spaces. Apostrophes vanish, and
/// other punctuation separates words.
pub(crate) fn plain_words(text: &str) -> String {
    const APOSTROPHES: [char; 6] = ['\'', '’', '‘', 'ʼ', '`', '´'];
    let text = String::from_iter(text.chars().map(as_typed));
    let text = text.to_lowercase().replace(APOSTROPHES, "");
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The keyboard character for one that word processors substitute for it.
pub(crate) fn as_typed(letter: char) -> char {
    match letter {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '×' | '✕' | '·' | '⋅' | '∗' => '*',
        '÷' | '∕' => '/',
        // The full-width forms of ASCII, in its order.
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        '\u{200b}' | '\u{feff}' => ' ',
        _ if letter.is_whitespace() && !letter.is_ascii() => ' ',
        _ => letter,
    }
}

/// The hint for a misspelling: the nearest of the `known` names, or else
/// `otherwise`.
pub(crate) fn suggestion<Name: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = Name>,
    otherwise: &str,
) -> String {
    let typed = clipped(typed, QUOTED_COLUMNS).to_lowercase();
    let mut nearest = None;
    let mut best = ALIKE;
    for name in known {
        let spelling = name.as_ref().to_lowercase();
        let likeness =
            strsim::normalized_damerau_levenshtein(&typed, &spelling);
        if likeness > best || likeness == ALIKE && nearest.is_none() {
            best = likeness;
            nearest = Some(name);
        }
    }
    match nearest {
        Some(name) => format!("Did you mean {}?", quoted(name.as_ref())),
        None => otherwise.to_owned(),
    }
}
