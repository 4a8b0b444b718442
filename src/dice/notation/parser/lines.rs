//! Takes the comments and spare spaces out of a text, and keeps its lines.

use super::label::{has_statement, open_colon, without_command};
use super::looks_like_roll;
use crate::text::scanner::Scanner;
use crate::text::{Diagnostic, Result};

/// The text with no comments, and single spaces within each of its lines.
pub(in crate::dice::notation) fn without_comments(
    text: &str,
    parameters: &[(&str, i64)],
) -> Result<String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines =
        Vec::from_iter(text.trim_end().split(['\n', '\r']).map(one_line));
    if let [line] = &lines[..]
        && has_hash_in_label(line, parameters)?
    {
        let (label, rest) = line.split_at(open_colon(line).unwrap_or(0));
        return Ok(label.to_owned() + before_comment(rest, true));
    }
    let mut is_first = true;
    let lines = lines.iter().map(|line| {
        let code = before_comment(line, is_first);
        is_first &= code.is_empty();
        code
    });
    Ok(Vec::from_iter(lines).join("\n").trim_end().to_owned())
}

pub(in crate::dice::notation) fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// A `line` up to its comment. A `#` that may mean "times" is left for the
/// parser to refuse: that of `1d4#d20`, or of `3 # d20` if the line `is_first`.
fn before_comment(line: &str, is_first: bool) -> &str {
    let Some(hash) = open_hash(line) else { return line };
    let before = &line[..hash];
    let roll = before.rsplit(':').next().unwrap_or_default();
    let is_count = without_command(roll.trim()).parse::<u64>().is_ok();
    let is_tight = before.ends_with(|c: char| c.is_ascii_digit() || c == ')');
    let has_dice = line[hash + 1..]
        .starts_with(|c: char| c.is_ascii_digit() || "dD({".contains(c));
    if is_first && is_count || is_tight && has_dice {
        line
    } else {
        before.trim_end()
    }
}

/// The byte offset of the first `#` that is not in a label like `[sword #2]`.
fn open_hash(line: &str) -> Option<usize> {
    let mut is_in_label = false;
    line.find(|letter| {
        is_in_label = letter == '[' || is_in_label && letter != ']';
        letter == '#' && !is_in_label
    })
}

/// Whether the first `#` of a `line` is in its label, as in `axe #2: d12`.
/// Refuses a line in which it could as well begin a comment.
fn has_hash_in_label(line: &str, parameters: &[(&str, i64)]) -> Result<bool> {
    let (Some(hash), Some(colon)) = (open_hash(line), open_colon(line)) else {
        return Ok(false);
    };
    let is_roll = |text: &str| {
        Scanner::of_program(without_command(text.trim()), None)
            .is_ok_and(|scanner| looks_like_roll(scanner, parameters))
    };
    if colon < hash || has_statement(&line[..hash]) {
        Ok(false)
    } else if !is_roll(&line[..hash]) {
        Ok(true)
    } else if is_roll(&line[colon + 1..]) {
        Err(Diagnostic::new(
            "this `#` could begin a comment or be part of a label. For a \
             comment, remove the colon. For a label, remove the `#`.",
        ))
    } else {
        Ok(false)
    }
}
