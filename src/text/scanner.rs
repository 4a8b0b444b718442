//! Reads a formula or a program a character at a time, and words errors that
//! point at a character. Dice notation and craps strategies both use it.

use std::ops::Range;
use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::{
    Diagnostic, Result, as_typed, commas, limits, printable, thousands,
};

/// Characters shown on each side of an error.
const CONTEXT: usize = 36;
/// The most characters that are searched ahead of or behind the position, so
/// that reading a long program stays linear.
const REACH: usize = 2 * limits::CHARACTERS;

/// The file and line at which a text begins.
#[derive(Clone)]
pub(crate) struct Origin {
    /// Empty if the text is not from a file.
    pub file: Rc<str>,
    pub first_line: u64,
}

/// A cursor over a formula. It reads in lower case, and takes typeset signs
/// such as `×` and `≥` for the ones on a keyboard. Offsets count characters of
/// the text as typed.
#[derive(Clone)]
pub(crate) struct Scanner {
    typed: Rc<[char]>,
    /// The normalised characters, each with the offset that it came from.
    plain: Rc<[(char, usize)]>,
    origin: Option<Origin>,
    /// The index in `plain` of the next character.
    at: usize,
    depth: usize,
    /// Whether the commas of `{1,100}` separate values.
    has_tight_lists: bool,
}

impl Scanner {
    /// Starts at the first character of a formula, unless it is too long.
    pub fn new(text: &str) -> Result<Self> {
        Self::within(limits::CHARACTERS, text, None)
    }

    /// Starts at the first character of a program, unless it is too long. With
    /// an `origin`, errors give their line.
    pub fn of_program(text: &str, origin: Option<Origin>) -> Result<Self> {
        Self::within(limits::PROGRAM_CHARACTERS, text, origin)
    }

    fn within(
        limit: usize,
        text: &str,
        origin: Option<Origin>,
    ) -> Result<Self> {
        let typed: Rc<[char]> = text.chars().collect();
        if typed.len() > limit {
            return Err(Diagnostic::new(format!(
                "this has {} characters, past the limit of {}",
                commas(typed.len()),
                commas(limit)
            )));
        }
        let mut plain = Vec::new();
        for (offset, &letter) in typed.iter().enumerate() {
            let signs: &[char] = match letter {
                '≥' | '⩾' => &['>', '='],
                '≤' | '⩽' => &['<', '='],
                '≠' => &['!', '='],
                _ => &[as_typed(letter).to_ascii_lowercase()],
            };
            plain.extend(signs.iter().map(|&sign| (sign, offset)));
        }
        Ok(Self {
            typed,
            plain: plain.into(),
            origin,
            at: 0,
            depth: 0,
            has_tight_lists: false,
        })
    }

    /// Makes commas separate values in braces that have no space after any
    /// comma. That suits the faces of dice, but not amounts of money.
    pub fn part_values_in_tight_braces(&mut self) {
        self.has_tight_lists = true;
    }

    /// The offset of the next character.
    pub fn place(&self) -> usize {
        self.plain.get(self.at).map_or(self.typed.len(), |&(_, offset)| offset)
    }

    pub fn end(&self) -> usize {
        self.typed.len()
    }

    /// The normalised characters that are left.
    fn ahead(&self) -> impl Iterator<Item = char> {
        self.plain[self.at..].iter().map(|&(letter, _)| letter)
    }

    pub fn peek(&self) -> Option<char> {
        self.ahead().next()
    }

    pub fn peek_past_spaces(&self) -> Option<char> {
        self.peek_past_word("")
    }

    /// The first character that is not a space, after a `word` that comes next.
    pub fn peek_past_word(&self, word: &str) -> Option<char> {
        self.ahead().skip(word.len()).find(|letter| !letter.is_whitespace())
    }

    pub fn peek_while(&self, test: fn(char) -> bool) -> String {
        self.ahead().take_while(|&letter| test(letter)).collect()
    }

    /// What was typed from `offset` up to the cursor, trimmed.
    pub fn typed_since(&self, offset: usize) -> String {
        self.typed(offset..self.place())
    }

    /// What was typed in a `span`, trimmed and on one line.
    pub fn typed(&self, span: Range<usize>) -> String {
        String::from_iter(&self.typed[span]).trim().replace('\n', " ")
    }

    /// The line that holds a `span`, with `text` written there instead.
    pub fn line_with(&self, span: Range<usize>, text: &str) -> String {
        let before = String::from_iter(&self.typed[..span.start]);
        let after = String::from_iter(&self.typed[span.end..]);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        printable(&[before, text, after].concat())
    }

    /// The normalised text that is left, up to `REACH` characters.
    pub fn rest(&self) -> String {
        self.ahead().take(REACH).collect()
    }

    pub fn skip(&mut self, characters: usize) {
        self.at = self.plain.len().min(self.at + characters);
    }

    /// Whether `text` comes next.
    pub fn sees(&self, text: &str) -> bool {
        self.ahead().take(text.len()).eq(text.chars())
    }

    /// Steps over `text` if it comes next.
    pub fn take(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        if seen {
            self.at += text.len();
        }
        seen
    }

    /// Steps over `word` if it comes next, and no character that `continues`
    /// it follows.
    pub fn take_word(
        &mut self,
        word: &str,
        continues: fn(char) -> bool,
    ) -> bool {
        let after = self.plain.get(self.at + word.len());
        !after.is_some_and(|&(letter, _)| continues(letter)) && self.take(word)
    }

    /// Steps over the first of `choices` that comes next; gives its meaning.
    pub fn take_one<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let &(_, meaning) = choices.iter().find(|(text, _)| self.take(text))?;
        Some(meaning)
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> String {
        let taken = self.ahead().take_while(|&letter| test(letter));
        let taken = String::from_iter(taken);
        self.skip(taken.chars().count());
        taken
    }

    pub fn spaces(&mut self) -> &mut Self {
        self.take_while(char::is_whitespace);
        self
    }

    /// Steps over a whole number without a sign, if one comes next.
    pub fn number(&mut self) -> Result<Option<i64>> {
        let offset = self.place();
        let digits = self.take_while(|letter| letter.is_ascii_digit());
        if digits.is_empty() {
            return Ok(None);
        }
        if self.sees(".") && !self.sees("..") {
            return Err(self.error(
                "only whole numbers are allowed. For 1.5 times x, write x*3/2.",
            ));
        }
        if let Some(cause) = self.thousands_error() {
            return Err(self.error(cause));
        }
        let too_large = "this number is too large: it would overflow";
        digits.parse().map(Some).map_err(|_| self.error_at(offset, too_large))
    }

    /// Why the comma that comes next is refused, if it could be misread as a
    /// thousands mark.
    fn thousands_error(&self) -> Option<String> {
        let rest = self.sees(",").then(|| self.rest())?;
        let start = self.at.saturating_sub(REACH);
        let before =
            self.plain[start..self.at].iter().map(|&(letter, _)| letter);
        let before = String::from_iter(before);
        thousands::in_formula(&before, &rest[1..], self.has_tight_lists)
            .map(|mark| mark.cause())
    }

    /// Steps over a closing bracket that must come next.
    pub fn close(&mut self, bracket: &str) -> Result<()> {
        if self.spaces().take(bracket) {
            Ok(())
        } else {
            Err(self.error(format!("a `{bracket}` is missing here")))
        }
    }

    /// Goes one level of nesting deeper, if the limit allows.
    pub fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let limit = limits::NESTING;
            let cause =
                format!("this is past the limit of {limit} levels of nesting");
            return Err(self.error(cause));
        }
        Ok(())
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// An error that points at the next character.
    pub fn error(&self, cause: impl AsRef<str>) -> Diagnostic {
        self.error_at(self.place(), cause)
    }

    /// An error about something that is missing before the next character. It
    /// points at the end of an earlier line, if only spaces lie between.
    pub fn error_before(&self, cause: impl AsRef<str>) -> Diagnostic {
        let before = &self.typed[..self.place()];
        let breaks = before.iter().rev().take_while(|&&c| c == '\n').count();
        self.error_at(before.len() - breaks, cause)
    }

    pub fn error_at(
        &self,
        offset: usize,
        cause: impl AsRef<str>,
    ) -> Diagnostic {
        self.point_at(offset, Diagnostic::new(cause.as_ref()))
    }

    /// Adds to `error` the formula or its line, with a caret at `offset`.
    pub fn point_at(&self, offset: usize, error: Diagnostic) -> Diagnostic {
        let Some(Origin { file, first_line }) = &self.origin else {
            return error.with_excerpt(excerpt(&self.typed, offset, CONTEXT));
        };
        let is_break = |letter: &char| *letter == '\n';
        let mut before = self.typed[..offset].split(is_break);
        let index = before.clone().count() - 1;
        let column = before.next_back().map_or(0, <[char]>::len);
        let line = self.typed.split(is_break).nth(index).unwrap_or_default();
        let fits = line.len() <= 2 * CONTEXT;
        let context = if fits { line.len() } else { CONTEXT };
        error
            .located(&printable(file), first_line + index as u64)
            .with_excerpt(excerpt(line, column, context))
    }
}

/// Up to `context` characters on each side of `offset` in a `line`, with a
/// caret under that offset.
fn excerpt(line: &[char], offset: usize, context: usize) -> String {
    let start = offset.saturating_sub(context);
    let end = (offset + context).min(line.len());
    let show = |part: &[char]| printable(&String::from_iter(part));
    let cut = |is_cut| if is_cut { "…" } else { "" };
    let before = cut(start > 0).to_owned() + &show(&line[start..offset]);
    let after = show(&line[offset..end]) + cut(end < line.len());
    let indent = " ".repeat(before.width());
    format!("    {before}{after}\n    {indent}^")
}
