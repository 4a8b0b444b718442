//! Reads lists in brackets or braces, as Python, NumPy and textbooks print
//! them.

use super::cells;
use super::lists::{Lists, too_long};
use super::source::Source;
use crate::dice::limits;
use crate::text::Result;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// Words that NumPy puts around its numbers.
const WRAPPERS: [&str; 4] = ["array", "np.array", "numpy.array", "matrix"];

/// How NumPy 2 begins a lone number, as in `np.int64(4)`.
const SCALAR: &str = "np.int";

/// The part of a line from its list on, if the line begins one.
pub(super) fn list_in(line: &str) -> Option<&str> {
    let start = line.find(OPENERS)?;
    let lead = line[..start].rsplit('=').next()?.trim();
    let list = &line[start..];
    let inside =
        list.trim_start_matches(|c: char| OPENERS.contains(&c) || c == ' ');
    let numeric = !inside.starts_with(char::is_alphabetic)
        || inside.starts_with("array")
        || inside.starts_with(SCALAR);
    (numeric && (lead.is_empty() || WRAPPERS.contains(&lead))).then_some(list)
}

/// Reads lists from `first` to the end of the file.
pub(super) fn read(first: &str, source: &mut Source) -> Result<Lists> {
    let mut reader = Reader::default();
    let mut line = first.to_owned();
    let mut bytes = 0;
    loop {
        bytes += line.len() + 1;
        if bytes > limits::LIST_BYTES {
            return Err(source.error(too_long()));
        }
        let read = reader.line(&line, source.number());
        read.map_err(|cause| source.error(cause))?;
        if !source.next_line(&mut line)? {
            break;
        }
    }
    if !reader.open.is_empty() {
        let cause = "a bracket is never closed. Is the end missing?";
        return Err(source.error(cause));
    }
    Ok(reader.lists)
}

/// Gathers the numbers of lists, a line at a time.
#[derive(Default)]
struct Reader {
    lists: Lists,
    /// The brackets not yet closed.
    open: Vec<char>,
    /// The numbers in the list being read.
    length: usize,
}

impl Reader {
    /// Takes in one line, less any comment.
    fn line(&mut self, line: &str, number: u64) -> Result<(), String> {
        let line = unwrap_scalars(line.split('#').next().unwrap_or_default());
        let is_bracket = |c| OPENERS.contains(&c) || CLOSERS.contains(&c);
        for piece in line.split_inclusive(is_bracket) {
            let words = piece.trim_end_matches(is_bracket);
            let gap = |c: char| c.is_whitespace() || ",;\"'".contains(c);
            for word in words.split(gap).filter(|word| !word.is_empty()) {
                self.word(word, number)?;
            }
            if let Some(bracket) = piece[words.len()..].chars().next() {
                self.bracket(bracket)?;
            }
        }
        Ok(())
    }

    /// Takes in a number.
    fn word(&mut self, word: &str, line: u64) -> Result<(), String> {
        if WRAPPERS.contains(&word) || word.starts_with("dtype=") {
            return Ok(());
        }
        self.lists.numbers.push(cells::number(word)?);
        self.lists.lines.push(line);
        self.length += 1;
        if self.lists.numbers.len() > 2 * limits::LIST_ROLLS {
            return Err(too_long());
        }
        if self.lists.opener.is_none() {
            self.lists.opener = self.open.last().copied();
            self.lists.nested = self.open.len() > 1;
        }
        if self.open.is_empty() {
            Err("this number is outside the brackets".into())
        } else {
            Ok(())
        }
    }

    /// Opens or closes a list.
    fn bracket(&mut self, bracket: char) -> Result<(), String> {
        let Some(kind) = CLOSERS.iter().position(|&c| c == bracket) else {
            self.open.push(bracket);
            return if self.length == 0
                && self.open.len() <= crate::text::limits::NESTING
            {
                Ok(())
            } else {
                Err("a list opens in the middle of a row".into())
            };
        };
        if self.open.pop() != Some(OPENERS[kind]) {
            return Err(format!("this `{bracket}` closes nothing"));
        }
        if self.length > 0 {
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
