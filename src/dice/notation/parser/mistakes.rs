//! Words the errors for text that is not notation, each with a likely fix.

use super::functions::FUNCTIONS;
use super::names::Scope;
use crate::text::Diagnostic;
use crate::text::grammar::{IF_NEEDS_BRACKETS, KEYWORDS};
use crate::text::scanner::Scanner;
use crate::text::user_text::{quoted, suggestion};

/// How words begin that people type in place of notation.
const WORDS: [&str; 6] = ["adv", "dis", "drop", "keep", "vs", "with"];
const IN_WORDS: &str = "words are not notation. Advantage is 2d20kh1, \
    disadvantage 2d20kl1, drop the lowest 4d6dl1, and a check 1d20+5>=15.";
const MISSING: &str =
    "something is missing. A number or dice belong here, as in 2d6+3.";

/// The error for a `word`, perhaps empty, where a value belongs.
pub(super) fn missing_term(
    scanner: &Scanner,
    word: &str,
    scope: &Scope,
) -> Diagnostic {
    match word {
        "if" => return scanner.error(IF_NEEDS_BRACKETS),
        "let" | "not" => {
            return scanner.error(format!("put this `{word}` in brackets"));
        }
        _ if word.is_empty() || KEYWORDS.contains(&word) => {
            return scanner.error(MISSING);
        }
        _ if WORDS.iter().any(|start| word.starts_with(start))
            && scope.names().next().is_none() =>
        {
            return scanner.error(IN_WORDS);
        }
        _ => {}
    }
    let known = scope.names().chain(FUNCTIONS.map(|(name, ..)| name));
    let name_it = "To name a roll, begin with `let`, as in let a = d20; a + a.";
    let otherwise = match &scope.given {
        Some((name, _)) => {
            &format!("Only {} is given values. {name_it}", quoted(name))
        }
        None => name_it,
    };
    let hint = suggestion(word, known, otherwise);
    let cause = format!("{} is not dice or a known name. {hint}", quoted(word));
    let error = scanner.error(cause);
    if scope.given.is_some() { error } else { error.about_setting("for") }
}

/// The error for a `let` of `name` that does not end in `;`.
pub(super) fn missing_semicolon(scanner: &Scanner, name: &str) -> Diagnostic {
    scanner.error(format!(
        "a `;` belongs here, and then what to do with {}, as in let a = d20; \
         a + a",
        quoted(name)
    ))
}

/// The error for a character that cannot follow what came before.
pub(super) fn unexpected(scanner: &Scanner, letter: char) -> Diagnostic {
    if letter.is_ascii_digit() || letter == '(' {
        let cause = "an operator is missing before this, such as + or *.";
        return scanner.error(cause).about_setting("versus");
    }
    let shown = quoted(&letter.to_string());
    let cause = match advice(scanner, letter) {
        Some(advice) => advice.to_owned(),
        None if letter.is_alphabetic() => {
            format!("{shown} means nothing here. Dice are written as in 3d6.")
        }
        None => format!("{shown} means nothing here. Remove it."),
    };
    scanner.error(cause)
}

/// What was probably meant by an unexpected `letter` that comes next.
fn advice(scanner: &Scanner, letter: char) -> Option<&'static str> {
    let sees_any = |texts: &[&str]| texts.iter().any(|text| scanner.sees(text));
    Some(match letter {
        _ if sees_any(&WORDS) => IN_WORDS,
        _ if sees_any(&["then", "else", "if", "?"]) => {
            "a choice is written as in if d20 >= 15 then 2d6 else 0"
        }
        _ if sees_any(&["!=", "<", ">", "="]) => {
            "this is one comparison too many. Join them with `and`, or put \
             one in brackets."
        }
        'd' => "remove the space before this `d`, or add a +",
        'x' => {
            "to multiply, write `*`. To explode, put `!` right after the die."
        }
        'k' | 'r' | 'c' | 'm' | '!' => {
            "a modifier goes right after its dice, with no space or bracket \
             between, as in 4d6kh3. Of a name, write highest(p, 3)."
        }
        '&' | '|' => "join conditions with `and` or `or`",
        '.' => "a range goes after `in`, as in 2d6 in 7..9",
        ';' => "a `;` only ends a `let`, as in let a = d20; a + a",
        ')' | '}' => "this bracket closes nothing",
        ',' => {
            "a comma belongs only in a function or in braces, as in max(a, b)"
        }
        _ => return None,
    })
}
