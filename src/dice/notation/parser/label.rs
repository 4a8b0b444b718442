//! The text around a roll that does not change it: a label before it, as in
//! `greatsword: 2d6+3`, a chat's `/roll`, and labels such as `[fire]`.

use super::names::{PROGRAM_WORDS, Scope};
use crate::text::grammar::is_in_name;
use crate::text::scanner::{Origin, Scanner};
use crate::text::{Result, limits, printable, quoted};

const COMMANDS: [&str; 2] = ["/roll", "/r"];

/// Splits `text` into its label, made safe to print, and the rest. The label
/// ends at the first colon outside brackets, unless that is within a program.
pub(in crate::dice::notation) fn split(
    text: &str,
    origin: Option<Origin>,
) -> Result<(Option<String>, &str)> {
    let Some(colon) = open_colon(text) else { return Ok((None, text)) };
    let label = text[..colon].trim();
    let rest = text[colon + 1..].trim();
    let cause = if label.is_empty() || rest.is_empty() {
        "a colon goes between a label and its dice, as in `axe: 1d12+3`".into()
    } else if is_condition(label) {
        format!(
            "{} before a colon would be only a label. For a choice, write \
             `if d20 >= 11 then 2d6 else 0`.",
            quoted(label)
        )
    } else if has_statement(label) || rest.starts_with('=') {
        return Ok((None, text));
    } else if label.chars().count() > limits::LABEL {
        format!("this label is past the limit of {} characters", limits::LABEL)
    } else {
        return Ok((Some(printable(label)), rest));
    };
    let offset = text[..colon].chars().count();
    Err(Scanner::of_program(text, origin)?.error_at(offset, cause))
}

/// Whether what stands before a colon is part of a program, and so no label.
pub(super) fn has_statement(label: &str) -> bool {
    let first = label.split(' ').next().unwrap_or_default().to_lowercase();
    label.contains('\n')
        || PROGRAM_WORDS.contains(&first.as_str()) && label.contains(';')
}

/// The byte offset of the first colon outside braces and square brackets.
pub(super) fn open_colon(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (offset, letter) in text.char_indices() {
        match letter {
            '{' | '[' => depth += 1,
            '}' | ']' => depth = depth.saturating_sub(1),
            ':' if depth == 0 => return Some(offset),
            _ => {}
        }
    }
    None
}

/// Whether a `label` begins another language's choice: `a ? b : c`, `if a: b`.
fn is_condition(label: &str) -> bool {
    let asks = label.split_once('?').is_some_and(|(_, then)| {
        then.contains(|letter: char| letter.is_ascii_digit())
    });
    let compares = label.contains(['<', '>', '=']);
    let has = |word| {
        label.split([' ', ';', '(']).any(|w| w.eq_ignore_ascii_case(word))
    };
    asks || has("if") && (compares || has("then"))
}

pub(in crate::dice::notation) fn without_command(text: &str) -> &str {
    let rest = COMMANDS.iter().find_map(|command| {
        let (start, rest) = text.split_at_checked(command.len())?;
        let ends = !rest.starts_with(char::is_alphabetic);
        (ends && start.eq_ignore_ascii_case(command)).then_some(rest)
    });
    rest.unwrap_or(text).trim_start()
}

/// Refuses a label that comes next after a name and looks like an index: it
/// has only numbers and the names in `scope`, as in `p[1]` or `p[i + 1]`.
pub(super) fn refuse_index(scanner: &Scanner, scope: &Scope) -> Result<()> {
    let mut ahead = scanner.clone();
    let offset = ahead.spaces().place();
    if !ahead.take("[") {
        return Ok(());
    }
    let label = ahead.peek_while(|letter| letter != ']');
    let is_value = |word: &str| {
        word.chars().all(|letter| letter.is_ascii_digit()) || scope.has(word)
    };
    if label.contains(is_in_name)
        && label.split(|c| !is_in_name(c)).all(is_value)
    {
        let cause = "square brackets hold a label, and pick no member. For the \
                     second highest member, write nth(p, 2).";
        return Err(scanner.error_at(offset, cause));
    }
    Ok(())
}

pub(super) fn skip_labels(scanner: &mut Scanner) -> Result<()> {
    while scanner.peek_past_spaces() == Some('[') {
        let offset = scanner.spaces().place();
        scanner.take("[");
        let label = scanner.take_while(|letter| !"[]".contains(letter));
        if printable(&label) != label {
            let cause = "this label has a character that cannot be shown. \
                         Remove it.";
            return Err(scanner.error_at(offset, cause));
        }
        scanner.close("]")?;
    }
    Ok(())
}
