//! Lists and matrices of rolls, as Python, NumPy, R and textbooks print
//! them. They are held whole, and given out as one roll a row.

use std::io::Read;

use super::columns::RollCells;
use super::grid::Rows;
use super::header::TableHead;
use super::{ExpectedDice, Request, cells};
use crate::dice::limits;
use crate::files::text::{read_at_most, unreadable};
use crate::files::{Row, cleaned};
use crate::text::{Diagnostic, Result, as_typed, commas, counted};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// Words that programs put around their numbers.
const WRAPPERS: [&str; 6] =
    ["array", "np.array", "numpy.array", "matrix", "c", "Counter"];
/// How NumPy 2 begins a lone number, as in `np.int64(4)`.
const SCALAR: &str = "np.int";
/// The error for a dictionary whose keys are words.
const JSON_OBJECTS: &str = "this holds JSON objects. Save the rolls as a plain \
    list, as in [5, 1, 6], or as CSV.";

/// Numbers, in their innermost lists.
#[derive(Default)]
pub(super) struct NumberLists {
    /// Each number, with its line.
    numbers: Vec<(i64, u64)>,
    /// How many numbers each innermost list has.
    lengths: Vec<usize>,
    /// The brackets around the first number, outermost first.
    brackets: String,
    /// How many numbers have a colon after them, as a dictionary's keys do.
    keys: usize,
}

/// The number of lines above the list in a text's `head`, if it has one
/// before any row of numbers.
pub(super) fn start(head: &str) -> Option<usize> {
    let is_row = |line: &str| {
        let mut words = line.split([',', ';', '\t', '|', ' ']);
        let last = words.clone().rfind(|word| !word.is_empty());
        let mut ends = words.next().into_iter().chain(last);
        !line.starts_with('#')
            && ends.any(|word| cells::is_number(&cleaned(word)))
    };
    let lines = head.lines().take(limits::TITLE_LINES).enumerate();
    let mut lines = lines.skip_while(|(_, l)| !opens_list(l) && !is_row(l));
    lines.next().filter(|(_, line)| opens_list(line)).map(|(above, _)| above)
}

/// Whether a line begins a list of numbers, perhaps after `name =`.
fn opens_list(line: &str) -> bool {
    let Some((lead, list)) = unassigned(line).split_once(OPENERS) else {
        return false;
    };
    let inside = list.trim_start_matches(['[', '(', '{', ' ']);
    let is_numeric = !inside.starts_with(char::is_alphabetic)
        || inside.starts_with("array")
        || inside.starts_with(SCALAR);
    let lead = lead.trim();
    is_numeric && (lead.is_empty() || WRAPPERS.contains(&lead))
}

/// A line without any `name =` or `name <-` before its first bracket.
fn unassigned(line: &str) -> &str {
    let lead = &line[..line.find(OPENERS).unwrap_or_default()];
    let sign = lead.rfind('=').or(lead.rfind("<-").map(|arrow| arrow + 1));
    sign.map_or(line, |sign| &line[sign + 1..])
}

fn too_long() -> String {
    format!(
        "a matrix or a list is limited to {} rolls and {} bytes. Write one \
         roll a row, which has no limit.",
        commas(limits::LIST_ROLLS),
        commas(limits::LIST_BYTES)
    )
}

impl NumberLists {
    /// Reads the lists in brackets that follow so many lines of `titles`.
    pub fn read(
        source: &mut dyn Read,
        titles: usize,
        name: &str,
    ) -> Result<Self> {
        let bytes = read_at_most(source, limits::LIST_BYTES as u64, name)?;
        let bytes = bytes.ok_or_else(|| unreadable(name, too_long()))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut scanner = ListScanner::default();
        for (line, number) in text.lines().zip(1..).skip(titles) {
            scanner.line = number;
            let scanned = scanner.scan(unassigned(line));
            scanned.map_err(|cause| Diagnostic::at(name, number, cause))?;
        }
        if !scanner.open.is_empty() {
            let cause = "a bracket is never closed. Is the end missing?";
            return Err(Diagnostic::at(name, scanner.line, cause));
        }
        Ok(scanner.lists)
    }

    /// The rows of a table as lists, if the rolls run along them: one row of
    /// totals, or the two long rows of two dice. Each may start with a label.
    pub fn along_rows(
        head: &TableHead,
        Request { file, expected, selection }: &Request,
    ) -> Result<Option<Self>> {
        let rows = head.data_rows();
        let Some(first) = rows.clone().next() else { return Ok(None) };
        let is_labelled = !cells::is_number(first.cell(0))
            || head.names.first().is_some_and(String::is_empty);
        let labels = usize::from(is_labelled);
        let values =
            |row| Row::filled(row).filter(|&(column, _)| column >= labels);
        let is_long = match rows.clone().count() {
            1 => values(first).count() > 1,
            2 => values(first).count() > 2 && expected.count() == 2,
            _ => false,
        };
        let is_number = |name: &String| {
            cells::is_number(name.trim_start_matches(['V', 'X']))
        };
        if !is_long
            || selection.needs_columns()
            || selection.each
            || !head.names.iter().skip(labels).all(is_number)
            || !values(first).all(|(_, cell)| cells::is_number(cell))
        {
            return Ok(None);
        }
        let mut lists = Self::default();
        for row in rows {
            for (_, cell) in values(row) {
                let number = cells::number(cell)
                    .map_err(|cause| Diagnostic::at(file, row.line, cause))?;
                lists.numbers.push((number, row.line));
            }
            lists.lengths.push(values(row).count());
        }
        Ok(Some(lists))
    }

    /// Decides what form the numbers have, and gives its name and the cells to
    /// read. A matrix is transposed, so that its rolls are rows.
    pub fn interpret(
        &mut self,
        Request { file, expected, selection }: &Request,
    ) -> Result<(&'static str, RollCells)> {
        let first = self.lengths.first().copied().unwrap_or(1);
        let refusal = |index: usize, cause: String| {
            Err(Diagnostic::at(file, self.numbers[index].1, cause))
        };
        if self.keys > 0 && self.numbers.len() != 2 * self.keys {
            refusal(0, "a value here has no count.".into())
        } else if self.keys > 0 {
            let tally = RollCells { counts: Some(1), ..RollCells::of([0]) };
            Ok(("a tally", tally))
        } else if selection.each || self.is_one_list(expected) {
            Ok(("a list of totals", RollCells::of([0])))
        } else if let Some(odd) = self.lengths.iter().position(|&n| n != first)
        {
            let found = counted(self.lengths[odd] as u64, "number");
            let cause = format!("this row has {found}, and the first {first}.");
            refusal(odd * first, cause)
        } else if expected.count() == 2 && self.is_matrix() {
            let (top, bottom) = self.numbers.split_at(first);
            let pairs = top.iter().zip(bottom);
            self.numbers = pairs.flat_map(|(&a, &b)| [a, b]).collect();
            Ok(("the 2×N matrix", RollCells::of(0..2)))
        } else if first == expected.count() || first == 1 {
            Ok(("a list of rolls", RollCells::of(0..first)))
        } else {
            refusal(0, expected.mismatch(first))
        }
    }

    fn is_one_list(&self, expected: &ExpectedDice) -> bool {
        let is_one_roll = self.lengths == [expected.count()]
            && self.numbers.iter().all(|&(face, _)| expected.is_face(face));
        self.lengths.len() == 1 && !is_one_roll || self.brackets == "{"
    }

    /// Whether there is a list for each of two dice.
    fn is_matrix(&self) -> bool {
        let is_square = self.brackets.len() > 1 && self.brackets.ends_with('[');
        self.lengths.len() == 2 && (self.lengths[0] != 2 || is_square)
    }

    /// Rows of `width` numbers each, made as they are asked for.
    pub fn into_rows(self, width: usize, file: &str) -> Result<Rows> {
        let numbers = self.numbers;
        if numbers.len() / width > limits::LIST_ROLLS {
            return Err(unreadable(file, too_long()));
        }
        Ok(Box::new((0..numbers.len()).step_by(width).map(move |start| {
            let roll = &numbers[start..start + width];
            let mut row = Row::new(roll[0].1);
            for (column, (number, _)) in roll.iter().enumerate() {
                row.push(column, &number.to_string());
            }
            Ok(row)
        })))
    }
}

/// Gathers the numbers of lists in brackets, a line at a time.
#[derive(Default)]
struct ListScanner {
    lists: NumberLists,
    line: u64,
    /// The brackets not yet closed.
    open: String,
    /// The numbers in the list being read.
    length: usize,
}

impl ListScanner {
    /// Scans one line, ignoring any comment or Markdown fence.
    fn scan(&mut self, line: &str) -> Result<(), String> {
        let line = line.split(['#', '`']).next().unwrap_or_default();
        let line =
            unwrap_scalars(&String::from_iter(line.chars().map(as_typed)));
        if let Some(numbers) = self.after_position(&line) {
            self.open.push('{');
            self.scan_words(numbers)?;
            return self.bracket('}');
        }
        let is_bracket = |c| OPENERS.contains(&c) || CLOSERS.contains(&c);
        for piece in line.split_inclusive(is_bracket) {
            let words = piece.trim_end_matches(is_bracket);
            self.scan_words(words)?;
            if let Some(bracket) = piece[words.len()..].chars().next() {
                self.bracket(bracket)?;
            }
        }
        Ok(())
    }

    /// What follows the `[31]` with which R starts a line of a vector.
    fn after_position<'a>(&self, line: &'a str) -> Option<&'a str> {
        let position = format!("[{}] ", self.lists.numbers.len() + 1);
        let numbers = line.trim_start().strip_prefix(&position)?;
        (self.open.is_empty() && cells::has_digit(numbers)).then_some(numbers)
    }

    fn scan_words(&mut self, words: &str) -> Result<(), String> {
        let is_gap = |c: char| c.is_whitespace() || ",;:\"'\x1a".contains(c);
        self.lists.keys += words.matches(':').count();
        for word in words.split(is_gap).filter(|word| !word.is_empty()) {
            if WRAPPERS.contains(&word) || word.starts_with("dtype=") {
                continue;
            } else if words.contains("\":") && !cells::is_number(word) {
                return Err(JSON_OBJECTS.into());
            }
            self.lists.numbers.push((cells::number(word)?, self.line));
            self.length += 1;
            if self.open.is_empty() {
                return Err("this number is outside the brackets".into());
            } else if self.lists.numbers.len() > 2 * limits::LIST_ROLLS {
                return Err(too_long());
            } else if self.lists.brackets.is_empty() {
                self.lists.brackets.clone_from(&self.open);
            }
        }
        Ok(())
    }

    fn bracket(&mut self, bracket: char) -> Result<(), String> {
        let Some(kind) = CLOSERS.iter().position(|&c| c == bracket) else {
            self.open.push(bracket);
            return match self.length {
                0 => Ok(()),
                _ => Err("a list opens in the middle of a row".into()),
            };
        };
        if self.open.pop() != Some(OPENERS[kind]) {
            return Err(format!("this `{bracket}` closes nothing"));
        } else if self.length > 0 {
            self.lists.lengths.push(std::mem::take(&mut self.length));
        }
        Ok(())
    }
}

/// A line with `4` for each `np.int64(4)`.
fn unwrap_scalars(line: &str) -> String {
    let mut pieces = line.split(SCALAR);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.trim_start_matches(char::is_numeric).strip_prefix('(') {
            Some(rest) => plain += &rest.replacen(')', "", 1),
            None => plain.extend([SCALAR, piece]),
        }
    }
    plain
}
