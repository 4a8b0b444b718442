//! Finds the columns of dice or totals under a header.

use super::Expected;
use super::cells::{self, Separator};
use crate::text::user_text::{plain_words, quoted};

/// Names of a column that says how often something was rolled.
const COUNTS: [&str; 5] = ["count", "counts", "frequency", "freq", "tally"];
/// Names of a column of faces, before its number.
const DICE: [&str; 3] = ["die", "dice", "d"];
/// Names of a column of totals, best first.
const TOTALS: [&str; 3] = ["total", "totals", "sum"];
/// Names of a first column that only numbers the rows.
const INDEXES: [&str; 11] = [
    "", "index", "unnamed0", "round", "roll", "throw", "trial", "game", "n",
    "no", "id",
];

/// Where the rolls are in each row.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub text: String,
    separator: Separator,
    /// The number of named columns.
    width: usize,
    /// Whether each row starts with a label that the header does not name,
    /// as pandas and R print a table.
    labelled: bool,
    /// The columns to read, in the order of the dice.
    columns: Vec<usize>,
    pub faces: bool,
    /// The last row's number, where only that shows a column to be no die.
    index: Option<i64>,
}

impl Header {
    /// Reads a line as a header that names `die_1`, `die_2`... or `total`.
    pub fn named(
        line: &str,
        expected: &Expected,
    ) -> Result<Option<Self>, String> {
        let is_comment = line.starts_with('#');
        let line = line.trim_start_matches('#');
        let names = names(line);
        if is_comment && !names.iter().all(|name| is_known(name)) {
            return Ok(None);
        }
        let column = |name: &str| names.iter().position(|n| n == name);
        let die = |number: usize| {
            let spellings = DICE.map(|s| format!("{s}{number}"));
            spellings.iter().find_map(|name| column(name))
        };
        let dice: Vec<_> =
            (1..=crate::dice::limits::DICE as usize).map_while(die).collect();
        let total = TOTALS.iter().find_map(|name| column(name));
        let (columns, faces) = match total {
            _ if !dice.is_empty() && dice.len() == expected.count() => {
                (dice, true)
            }
            Some(total) if dice.is_empty() || expected.count() == 0 => {
                (vec![total], false)
            }
            _ if dice.is_empty() => return Ok(None),
            _ => return Err(mismatch(dice.len(), expected)),
        };
        let repeats = |&column: &usize| {
            names.iter().filter(|name| **name == names[column]).count() > 1
        };
        if let Some(column) = columns.iter().copied().find(repeats) {
            let name = quoted(&names[column]);
            return Err(format!("two columns are called {name}. Rename one."));
        }
        Ok(Some(Self::new(line, names.len(), columns, faces)))
    }

    /// Reads a line as a header of other names, if an index comes first and
    /// the rest is one roll. pandas prints its index under no name.
    pub fn indexed(
        line: &str,
        first: &str,
        expected: &Expected,
    ) -> Option<Self> {
        let names = names(line);
        let is_printed = names.first()? == "0"
            && cells::words(first).count() == names.len() + 1;
        let skipped = usize::from(!is_printed);
        let rest = names.len() - skipped;
        let faces = rest == expected.count();
        let has_index = is_printed || INDEXES.contains(&names[0].as_str());
        (has_index && rest > 0 && (faces || rest == 1)).then(|| Self {
            index: Some(i64::MIN),
            labelled: is_printed,
            ..Self::new(
                line,
                names.len(),
                (skipped..names.len()).collect(),
                faces,
            )
        })
    }

    /// Whether it stands over the columns of the `first` row. A title that
    /// merely mentions a total does not.
    pub fn heads(&self, first: &str, expected: &Expected) -> bool {
        if self.faces || self.width == 1 || self.separator != Separator::Spaces
        {
            return true;
        }
        let is_face =
            |word| cells::number(word).is_ok_and(|n| expected.is_face(n));
        let is_roll = cells::words(first).count() == expected.count()
            && cells::words(first).all(is_face);
        let cells = self.separator.cells(first).count();
        let is_plain = names(&self.text).iter().all(|name| is_known(name));
        (self.width..=self.width + 1).contains(&cells) && (is_plain || !is_roll)
    }

    /// A header that reads these `columns`.
    fn new(line: &str, width: usize, columns: Vec<usize>, faces: bool) -> Self {
        let (text, separator) = (line.to_owned(), Separator::of(line));
        Self {
            text,
            separator,
            width,
            labelled: false,
            columns,
            faces,
            index: None,
        }
    }

    /// Settles how rows are split by looking at the `first`.
    pub fn fit(&mut self, first: &str) {
        if self.width > 1 && self.separator.cells(first).nth(1).is_none() {
            self.separator = Separator::of(first);
        }
        self.labelled |= self.width > 1
            && self.separator == Separator::Spaces
            && self.separator.cells(first).count() == self.width + 1;
    }

    /// Adds a row's roll, or its list of totals, to `numbers`.
    pub fn read(
        &mut self,
        line: &str,
        numbers: &mut Vec<i64>,
    ) -> Result<(), String> {
        self.check_index(line)?;
        if self.width == 1 && !self.labelled {
            return cells::words(line).try_for_each(|word| push(word, numbers));
        }
        let mut cells = self.separator.cells(line).skip(self.labelled.into());
        let row: Vec<_> = cells.by_ref().take(self.width).collect();
        let short =
            self.separator == Separator::Spaces && row.len() < self.width;
        if short || cells.any(|cell| !cell.is_empty()) {
            return Err(format!(
                "this row does not have the {} columns that the header names",
                self.width
            ));
        }
        for &column in &self.columns {
            match row.get(column).copied().unwrap_or_default() {
                cell if self.faces || cell.is_empty() => push(cell, numbers)?,
                cell => cell
                    .split_whitespace()
                    .try_for_each(|t| push(t, numbers))?,
            }
        }
        Ok(())
    }

    /// Refuses an index that falls, since it may really be a die.
    fn check_index(&mut self, line: &str) -> Result<(), String> {
        let Some(last) = &mut self.index else { return Ok(()) };
        let cell = self.separator.cells(line).next().unwrap_or_default();
        let index = cells::number(cell).unwrap_or(*last);
        if std::mem::replace(last, index) <= index {
            Ok(())
        } else {
            Err("the first column was taken to number the rows, but it falls \
             here. Call the columns die_1, die_2 or total."
                .into())
        }
    }
}

/// Whether a name is that of a die, a total or an index.
fn is_known(name: &str) -> bool {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem != name && DICE.contains(&stem)
        || TOTALS.contains(&name)
        || INDEXES.contains(&name)
}

/// Whether a header has a column of how often something was rolled.
pub(super) fn is_tally(line: &str) -> bool {
    names(line).iter().any(|name| COUNTS.contains(&name.as_str()))
}

/// Reads a cell into `numbers`, which a list may not overfill.
pub(super) fn push(cell: &str, numbers: &mut Vec<i64>) -> Result<(), String> {
    if numbers.len() >= crate::dice::limits::LIST_ROLLS {
        return Err(too_long());
    }
    numbers.push(cells::number(cell)?);
    Ok(())
}

/// Why a matrix or a list is refused for its size.
pub(super) fn too_long() -> String {
    format!(
        "a matrix or a list is limited to {} rolls and {} bytes. Write one \
         roll a row, which has no limit.",
        crate::text::words::commas(crate::dice::limits::LIST_ROLLS),
        crate::text::words::commas(crate::dice::limits::LIST_BYTES)
    )
}

/// Why so many dice a roll are the wrong number.
pub(super) fn mismatch(found: usize, expected: &Expected) -> String {
    let wanted = match expected.count() {
        0 => "This expression takes one total a row".to_owned(),
        1 => "One die takes one number a row, or a list in {braces}".to_owned(),
        count => format!("A row needs {count} faces or one total"),
    };
    format!(
        "a roll here has {}. {wanted}; other columns need a header such as \
         die_1,die_2 or total.",
        crate::text::words::counted(found as u64, "number")
    )
}

/// The names in a header, in lower case and without punctuation.
fn names(line: &str) -> Vec<String> {
    let separator = Separator::of(line);
    let mut names: Vec<String> = Vec::new();
    for cell in separator.cells(line).take(crate::dice::limits::TITLE_BYTES) {
        let name = plain_words(cell).replace(' ', "");
        match names.last_mut() {
            // "Die 1 Die 2" is two names.
            Some(last)
                if separator == Separator::Spaces
                    && matches!(last.as_str(), "die" | "dice")
                    && cells::is_number(cell) =>
            {
                last.push_str(&name);
            }
            _ => names.push(name),
        }
    }
    names
}
