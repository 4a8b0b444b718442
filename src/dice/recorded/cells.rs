//! Splits a line into cells, and reads a cell as a whole number.

use crate::text::user_text::{as_typed, quoted};

/// Floats hold every whole number up to this.
const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// How a spreadsheet's errors begin. They are bad rolls, not comments.
const CELL_ERRORS: [&str; 9] = [
    "#N/A", "#DIV/0", "#VALUE", "#REF", "#NAME", "#NUM", "#NULL", "#SPILL",
    "#ERROR",
];

/// What stands between the cells of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Separator {
    Mark(char),
    Spaces,
}

impl Separator {
    /// The one that a line uses. A comma may be a decimal comma, so the
    /// others come first.
    pub fn of(line: &str) -> Self {
        let line = before_strokes(line).unwrap_or(line.trim());
        let splits =
            |&mark: &char| Self::Mark(mark).cells(line).nth(1).is_some();
        [';', '\t', '|', ',']
            .into_iter()
            .find(splits)
            .map_or(Self::Spaces, Self::Mark)
    }

    /// The cells of a line, trimmed. Marks inside quotes do not split it.
    pub fn cells(self, line: &str) -> impl Iterator<Item = &str> {
        let mut in_quotes = false;
        let splits = move |letter: char| {
            in_quotes ^= letter == '"';
            !in_quotes
                && match self {
                    Self::Mark(mark) => letter == mark,
                    Self::Spaces => letter.is_whitespace(),
                }
        };
        let cells = line.split(splits).map(unquoted);
        cells.filter(move |cell| self != Self::Spaces || !cell.is_empty())
    }
}

/// A cell without its spaces and quotes, or a spreadsheet's `="5"`.
fn unquoted(cell: &str) -> &str {
    let wraps = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '=');
    cell.trim_matches(wraps)
}

/// What a cell that holds `text` is read as.
pub(super) fn as_read(text: &str) -> String {
    let mut text = text.to_owned();
    straighten(&mut text);
    unquoted(&text).to_owned()
}

/// Replaces typeset quotes, dashes and spaces with plain ones.
pub(super) fn straighten(line: &mut String) {
    if !line.is_ascii() {
        *line = line.chars().map(as_typed).collect();
    }
}

/// Whether a line is a comment, or has nothing in its cells.
pub(super) fn is_blank(line: &str) -> bool {
    let filler = |c: char| c.is_whitespace() || ",;|\"".contains(c);
    let rest = line.trim_start_matches(filler);
    let is_error = CELL_ERRORS.iter().any(|error| rest.starts_with(error));
    rest.is_empty() || line.trim_start().starts_with('#') && !is_error
}

/// Whether a line has a quote that a later line must close.
pub(super) fn ends_in_quotes(line: &str) -> bool {
    line.bytes().filter(|&byte| byte == b'"').count() % 2 == 1
}

/// The words of a line without a header, whatever stands between them.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let cells = Separator::of(line).cells(line).filter(|c| !is_strokes(c));
    cells.flat_map(str::split_whitespace).flat_map(|cell| {
        // Beside semicolons, "5,0" is five and "5,1" is two dice.
        let whole = !cell.contains(',') || is_number(cell);
        cell.split(move |c| c == ',' && !whole).filter(|w| !w.is_empty())
    })
}

/// Whether a cell is a whole number.
pub(super) fn is_number(cell: &str) -> bool {
    whole(cell).is_some()
}

/// Reads a cell, or says why it is no roll.
pub(super) fn number(cell: &str) -> Result<i64, String> {
    whole(cell).ok_or_else(|| match cell {
        "" => "a die is missing.".into(),
        "..." | "…" => "`...` stands for rolls that were not printed. Save \
                        them with numpy.savetxt or to_csv."
            .into(),
        _ => format!("{} is not a whole number.", quoted(cell)),
    })
}

/// Reads `5`, `5.0`, `5,0` and `5.000000e+00` alike.
fn whole(cell: &str) -> Option<i64> {
    let cell = cell.strip_suffix(':').unwrap_or(cell);
    cell.parse().ok().or_else(|| {
        let number: f64 = cell.replacen(',', ".", 1).parse().ok()?;
        let fits = number.fract() == 0.0 && number.abs() < LARGEST_EXACT;
        fits.then_some(number as i64)
    })
}

/// Whether a cell is a count in strokes, as in `||||`.
fn is_strokes(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|c| c == '|' || c == ' ')
}

/// The line up to its strokes, if it is a value and then strokes.
pub(super) fn before_strokes(line: &str) -> Option<&str> {
    let (value, strokes) = line.split_at(line.find('|')?);
    let is_apart = value.ends_with([' ', '\t', ',', ';']);
    (is_apart && is_strokes(strokes.trim_end())).then_some(value)
}

/// Reads how often a value came up. A blank is never.
pub(super) fn count(cell: &str) -> Result<u64, String> {
    const THOUSANDS: usize = 3;
    if cell.is_empty() || is_strokes(cell) {
        return Ok(cell.matches('|').count() as u64);
    }
    let is_grouped = |mark| {
        let mut groups = cell.split(mark).skip(1).peekable();
        groups.peek().is_some() && groups.all(|g| g.len() == THOUSANDS)
    };
    if is_grouped('.') {
        let cell = quoted(cell);
        return Err(format!("{cell} may mean thousands. Write it in digits."));
    }
    let count =
        match [',', ' ', '\''].into_iter().find(|&mark| is_grouped(mark)) {
            Some(mark) => whole(&cell.replace(mark, "")),
            None => whole(cell),
        };
    let count = count.and_then(|count| u64::try_from(count).ok());
    count.ok_or_else(|| format!("{} is not a count.", quoted(cell)))
}

/// Removes a comment that follows numbers, as in `5,1 # a good one`.
pub(super) fn drop_comment(line: &mut String) {
    let Some(start) = line.find('#') else { return };
    let before = &line[..start];
    if before.ends_with(' ')
        && before.trim_end().ends_with(|c: char| c.is_ascii_digit())
        && words(before).all(is_number)
    {
        line.truncate(start);
    }
}

/// Whether the numbers of a line are 0, 1, 2..., as pandas names columns.
pub(super) fn counts_from_zero(line: &str) -> bool {
    words(line).zip(0..).all(|(word, place)| word.parse() == Ok(place))
}
