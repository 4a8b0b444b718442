//! Reads one cell: as a whole number, as the faces of a roll, or as a count.

use crate::files::sheets::NO_VALUE;
use crate::text::quoted;

/// Floats hold every whole number up to this.
const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
/// The error for `NO_VALUE`, with its remedy.
pub(super) const UNCALCULATED: &str = "a formula has no stored value. Open the \
    file in a spreadsheet program, and save it again.";

/// Reads `5`, `5.0`, `5,0`, `5:` and `5.000000e+00` alike.
pub(super) fn whole(cell: &str) -> Option<i64> {
    let cell = cell.strip_suffix(':').unwrap_or(cell);
    cell.parse().ok().or_else(|| {
        let number: f64 = cell.replacen(',', ".", 1).parse().ok()?;
        let fits = number.fract() == 0.0 && number.abs() < LARGEST_EXACT;
        fits.then_some(number as i64)
    })
}

pub(super) fn is_number(cell: &str) -> bool {
    whole(cell).is_some()
}

/// Whether a cell is a spreadsheet's error, such as `#N/A` or `#DIV/0!`.
pub(super) fn is_error(cell: &str) -> bool {
    let Some(name) = cell.strip_prefix('#') else { return false };
    name.starts_with(|c: char| c.is_uppercase() || "¡¿".contains(c))
        && !name.contains(|c: char| c.is_lowercase() || c == ' ')
}

/// Whether a cell has a digit, other than in an error such as `#DIV/0!`.
pub(super) fn has_digit(cell: &str) -> bool {
    !is_error(cell) && cell.contains(|c: char| c.is_ascii_digit())
}

/// Describes a cell that has digits but is no whole number, for a message.
pub(super) fn kind(cell: &str) -> Option<&'static str> {
    let parts = cell.split(['-', '/', '.', ':', ' ', 'T']);
    if !has_digit(cell) {
        None
    } else if cell.replacen(',', ".", 1).parse::<f64>().is_ok() {
        Some("decimals")
    } else {
        (parts.filter(|part| is_number(part)).count() > 1)
            .then_some("dates or times")
    }
}

/// Reads a whole number, or says why the cell is none.
pub(super) fn number(cell: &str) -> Result<i64, String> {
    whole(cell).ok_or_else(|| match cell {
        "" => "a die is missing.".into(),
        NO_VALUE => UNCALCULATED.into(),
        "..." | "…" => "`...` stands for rolls that were not printed. Save \
                        them with numpy.savetxt or to_csv."
            .into(),
        _ => format!("{} is not a whole number.", quoted(cell)),
    })
}

/// Reads the faces of so many `dice` in one cell, as in `5-1` or `(5, 1)`.
pub(super) fn faces(cell: &str, dice: usize) -> Option<Vec<i64>> {
    let inside = cell.trim_matches(['(', ')', '[', ']']);
    let faces =
        parts(inside, &['-', '+', ',', ' ']).filter(|_| !is_number(cell));
    faces.filter(|faces| dice > 1 && faces.len() == dice)
}

/// Whether a cell is a number, or the faces of any dice joined as in `5-1`.
pub(super) fn is_number_or_faces(cell: &str) -> bool {
    is_number(cell) || parts(cell, &['-', '+']).is_some()
}

/// The numbers between some `marks`, unless they are a date.
fn parts(cell: &str, marks: &[char]) -> Option<Vec<i64>> {
    const YEAR_DIGITS: usize = 4;
    if !cell.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let parts = cell.split(marks).filter(|part| !part.is_empty());
    parts.map(|part| whole(part).filter(|_| part.len() < YEAR_DIGITS)).collect()
}

/// Reads a cell in which `mark` separates thousands, as in `1,400`.
pub(super) fn in_thousands(cell: &str, mark: char) -> Option<i64> {
    let (_, groups) = cell.split_once(mark)?;
    let is_grouped = groups.split(mark).all(|group| group.len() == 3);
    is_grouped.then(|| whole(&cell.replace(mark, "")))?
}

/// The message for a `cell` that may have a separator of thousands.
pub(super) fn may_be_thousands(cell: &str) -> String {
    format!("{} may mean thousands. Write it in digits alone.", quoted(cell))
}

/// Whether a cell is a count in strokes, as in `||||/ ||`.
pub(super) fn is_strokes(cell: &str) -> bool {
    cell.starts_with('|') && cell.chars().all(|c| "|/ ".contains(c))
}

/// Reads how often a value came up. A blank cell counts as 0.
pub(super) fn count(cell: &str) -> Result<u64, String> {
    if cell.is_empty() || is_strokes(cell) {
        return Ok(cell.matches(['|', '/']).count() as u64);
    } else if in_thousands(cell, '.').is_some() {
        return Err(may_be_thousands(cell));
    }
    let mut marks = [',', ' ', '\''].into_iter();
    let count = marks.find_map(|mark| in_thousands(cell, mark)).or(whole(cell));
    let count = count.and_then(|count| u64::try_from(count).ok());
    count.ok_or_else(|| format!("{} is not a count.", quoted(cell)))
}
