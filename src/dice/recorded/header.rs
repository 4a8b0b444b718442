//! Tells a header from a title, and knows what its names mean.

use super::cells::{self, Separator};
use super::{Expected, Selection};
use crate::dice::limits;
use crate::text::user_text::{plain_words, quoted};

/// Names of a column that says how often something was rolled.
pub(super) const COUNTS: &[&str] = &[
    "count",
    "counts",
    "n",
    "freq",
    "frequency",
    "observed",
    "times",
    "tally",
];
/// Names of a column of totals, best first.
pub(super) const TOTALS: &[&str] = &["total", "totals", "sum"];
/// Names of a column of what was rolled.
pub(super) const ROLLS: &[&str] = &["roll", "result", "face"];
/// Names of a first column that may only number the rows.
pub(super) const INDEXES: &[&str] = &[
    "", "index", "unnamed0", "round", "roll", "throw", "trial", "game", "n",
    "no", "id",
];
/// Names of a column of faces, before its number.
const DICE: &[&str] = &["die", "dice", "d"];
/// The columns that are named of a table that will be refused for its width.
const TOO_WIDE: usize = limits::COLUMNS + 1;
/// The columns that a message lists.
const COLUMNS_SHOWN: usize = 12;

/// The names of a table's columns.
pub(super) struct Header {
    /// The line as written; empty for a table that has none.
    pub text: String,
    pub separator: Separator,
    /// In lower case and without punctuation.
    pub names: Vec<String>,
}

impl Header {
    /// Nameless columns, as many as the widest of some `rows` has.
    pub fn blank(rows: &[String]) -> Self {
        let separator = Separator::of(&rows[0]);
        let width = rows.iter().map(|row| extent(separator, row)).max();
        let names =
            vec![String::new(); width.unwrap_or_default().min(TOO_WIDE)];
        Self { text: String::new(), separator, names }
    }

    /// Reads a `line` as the header over the `first` row, unless it is a
    /// title or a comment.
    pub fn over(
        line: &str,
        first: &str,
        expected: &Expected,
        selection: &Selection,
    ) -> Option<Self> {
        let text = line.trim_start_matches('#').to_owned();
        let mut header =
            Self { separator: Separator::of(&text), names: names(&text), text };
        if header.names.is_empty()
            || is_header(first)
            || line.starts_with('#') && !header.is_plain()
        {
            return None;
        }
        let mut wanted = selection.names().peekable();
        let is_wanted = wanted.peek().is_some()
            && wanted.all(|name| header.find(&[&key(name)]).is_some());
        let is_sure = is_wanted || !header.dice().is_empty();
        let width = header.names.len();
        if width == 1 && !cells::counts_from_zero(line) {
            return (is_sure || header.heads_one_column(first))
                .then_some(header);
        }
        if (is_sure || header.find(TOTALS).is_some())
            && header.separator.cells(first).nth(1).is_none()
        {
            header.separator = Separator::of(first);
        }
        let found = extent(header.separator, first);
        let is_spaced = header.separator == Separator::Spaces;
        let heads = is_sure
            || is_spaced && header.heads_spaced(first, expected, selection)
            || !is_spaced && header.heads_marked(first);
        // pandas and R print a label before each row, under no name.
        if is_spaced && found == width + 1 {
            header.names.insert(0, String::new());
        }
        heads.then_some(header)
    }

    /// Whether a lone name heads the `first` row.
    fn heads_one_column(&self, first: &str) -> bool {
        let is_lone = extent(Separator::of(first), first) == 1;
        let is_name = names(first).iter().all(|n| !n.is_empty() && is_known(n));
        self.find(TOTALS).is_some() || self.is_plain() && is_lone && !is_name
    }

    /// Whether words between spaces head the `first` row. Most are titles.
    fn heads_spaced(
        &self,
        first: &str,
        expected: &Expected,
        selection: &Selection,
    ) -> bool {
        let width = self.names.len();
        let found = extent(self.separator, first);
        if !(width..=width + 1).contains(&found)
            || !cells::words(first).any(cells::is_number)
        {
            return false;
        }
        let is_roll = found == expected.count()
            && cells::words(first).all(|word| expected.is_face_cell(word));
        let has_known = self.names.iter().any(|name| is_known(name));
        let is_printed = self.text.trim_start().starts_with('"')
            || cells::counts_from_zero(&self.text);
        self.is_plain()
            || is_printed
            || !is_roll && self.find(TOTALS).is_some()
            || found == width && (selection.chooses() || has_known && !is_roll)
    }

    /// Whether names between marks head the `first` row.
    fn heads_marked(&self, first: &str) -> bool {
        let width = self.names.len();
        let fits = self.separator.cells(first).count() >= width
            && extent(self.separator, first) <= width;
        let is_slip = self.separator.cells(&self.text).any(cells::is_number)
            && !cells::counts_from_zero(&self.text);
        let has_number = self.separator.cells(first).any(cells::is_number);
        self.find(TOTALS).is_some()
            || fits && self.find(ROLLS).is_some()
            || fits && has_number && !is_slip
    }

    /// Whether every name has a meaning here.
    fn is_plain(&self) -> bool {
        self.names.iter().all(|name| is_known(name))
    }

    /// The column with the earliest of these `names`.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.names.iter().position(|n| n == name))
    }

    /// The columns `die_1`, `die_2`..., which may start from `die_0`.
    pub fn dice(&self) -> Vec<usize> {
        let die = |number: i64| {
            DICE.iter()
                .find_map(|stem| self.find(&[&format!("{stem}{number}")]))
        };
        die(0).into_iter().chain((1..=limits::DICE).map_while(die)).collect()
    }

    /// A column as a message names it.
    pub fn label(&self, column: usize) -> String {
        match self.names[column].as_str() {
            "" => format!("column {}", column + 1),
            name => format!("column {} ({})", column + 1, quoted(name)),
        }
    }

    /// A sentence that lists the columns.
    pub fn in_words(&self) -> String {
        let width = self.names.len();
        if self.text.is_empty() {
            return format!(
                "There is no header, and the last column is {width}."
            );
        }
        let shown = self.names.iter().zip(1..).take(COLUMNS_SHOWN);
        let shown =
            shown.map(|(name, place)| format!("{place} {}", quoted(name)));
        let end = if width > COLUMNS_SHOWN { "..." } else { "." };
        format!("The columns are {}{end}", Vec::from_iter(shown).join(", "))
    }
}

/// A name as it is compared: in lower case and without punctuation.
pub(super) fn key(name: &str) -> String {
    plain_words(name).replace(' ', "")
}

/// Whether a name is a stem of `DICE` and a number, as `d20` is.
pub(super) fn is_die(name: &str) -> bool {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem != name && DICE.contains(&stem)
}

/// Whether a line names rolls and holds none, so that any above is a title.
fn is_header(line: &str) -> bool {
    let names = names(line);
    names.iter().any(|name| is_roll_name(name))
        && !names.iter().any(|name| cells::is_number(name))
}

/// Whether a name is that of a die, a roll or a total.
fn is_roll_name(name: &str) -> bool {
    is_die(name) || TOTALS.contains(&name) || ROLLS.contains(&name)
}

/// Whether a name is that of a roll, a count or an index.
fn is_known(name: &str) -> bool {
    is_roll_name(name) || COUNTS.contains(&name) || INDEXES.contains(&name)
}

/// The number of cells in a line, less any empty ones at its end.
fn extent(separator: Separator, line: &str) -> usize {
    let cells = separator.cells(line).enumerate();
    let last = cells.filter(|(_, cell)| !cell.is_empty()).last();
    last.map_or(0, |(place, _)| place + 1)
}

/// The names in a line.
fn names(line: &str) -> Vec<String> {
    let separator = Separator::of(line);
    let width = extent(separator, line).min(TOO_WIDE);
    let mut names: Vec<String> = Vec::new();
    for cell in separator.cells(line).take(width) {
        match names.last_mut() {
            // "Die 1 Die 2" is two names.
            Some(last)
                if separator == Separator::Spaces
                    && matches!(last.as_str(), "die" | "dice")
                    && cells::is_number(cell) =>
            {
                last.push_str(cell);
            }
            _ => names.push(key(cell)),
        }
    }
    names
}
