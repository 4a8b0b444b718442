//! The rows of a file, with a look at those that are coming.

use std::collections::VecDeque;
use std::fmt::Display;

use super::cells;
use crate::dice::limits;
use crate::files::text::Lines;
use crate::text::{Diagnostic, Result};

/// The rows that are looked at to tell what the columns hold.
const SAMPLE_ROWS: usize = 128;

/// A file's lines, each joined to any that a quoted cell runs on to.
pub(super) struct Source {
    lines: Lines,
    /// Rows that were looked at and are not yet taken, with their lines.
    ahead: VecDeque<(u64, String)>,
    number: u64,
}

impl Source {
    /// Starts at the top of a file.
    pub fn new(lines: Lines) -> Self {
        Self { lines, ahead: VecDeque::new(), number: 0 }
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        self.lines.name()
    }

    /// The number of the line last taken.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// An error about the line last taken.
    pub fn error(&self, cause: impl Display) -> Diagnostic {
        Diagnostic::at(self.name(), self.number, cause)
    }

    /// Takes the next line. False at the end.
    pub fn next_line(&mut self, line: &mut String) -> Result<bool> {
        if let Some((number, text)) = self.ahead.pop_front() {
            self.number = number;
            *line = text;
            return Ok(true);
        }
        let found = self.read(line)?;
        self.number = self.lines.number();
        Ok(found)
    }

    /// Takes the next line that is not blank. False at the end.
    pub fn next_row(&mut self, line: &mut String) -> Result<bool> {
        while self.next_line(line)? {
            if !cells::is_blank(line) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives back the line last taken, to be taken again.
    pub fn put_back(&mut self, line: String) {
        self.ahead.push_front((self.number, line));
    }

    /// The coming rows, as many as show what the columns hold.
    pub fn sample(&mut self) -> Result<Vec<String>> {
        self.peek(SAMPLE_ROWS)
    }

    /// Up to so many coming `rows`, without taking them.
    pub fn peek(&mut self, rows: usize) -> Result<Vec<String>> {
        let mut bytes: usize = self.ahead.iter().map(|(_, t)| t.len()).sum();
        let mut line = String::new();
        while self.ahead.len() < rows
            && bytes < limits::LIST_BYTES
            && self.read(&mut line)?
        {
            if !cells::is_blank(&line) {
                bytes += line.len();
                self.ahead.push_back((self.lines.number(), line.clone()));
            }
        }
        let coming = self.ahead.iter().take(rows);
        Ok(coming.map(|(_, text)| text.clone()).collect())
    }

    /// Reads a line from the file, in plain characters. False at the end.
    fn read(&mut self, line: &mut String) -> Result<bool> {
        if !self.lines.read(line)? {
            return Ok(false);
        }
        cells::straighten(line);
        cells::drop_comment(line);
        let start = self.lines.number();
        let mut more = String::new();
        let mut open = !line.starts_with('#') && cells::ends_in_quotes(line);
        while open {
            let span = self.lines.number() - start;
            let too_far = span >= limits::TITLE_LINES as u64
                || line.len() > limits::LIST_BYTES;
            if too_far || !self.lines.read(&mut more)? {
                let cause = "a quote is never closed";
                return Err(Diagnostic::at(self.name(), start, cause));
            }
            open ^= cells::ends_in_quotes(&more);
            line.extend([" ", &more]);
        }
        Ok(true)
    }
}
