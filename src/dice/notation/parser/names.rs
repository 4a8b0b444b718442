//! The names that are in scope, and the errors for a word or a character that
//! is not notation, each with a likely fix.

use super::functions::FUNCTIONS;
use super::{DiceParser, anydice, looks_like_roll};
use crate::dice::notation::{Name, Node};
use crate::text::grammar::{IF_NEEDS_BRACKETS, KEYWORDS, is_in_name};
use crate::text::scanner::Scanner;
use crate::text::{Diagnostic, Result, listed, quoted, suggestion};

/// The beginnings of English words that people type in place of notation.
const ENGLISH: [&str; 6] = ["adv", "dis", "drop", "keep", "vs", "with"];
pub(super) const PROGRAM_WORDS: [&str; 9] =
    ["let", "set", "while", "for", "do", "end", "given", "choose", "keep"];
const IN_WORDS: &str = "words are not notation. Advantage is 2d20kh1, \
    disadvantage 2d20kl1, drop the lowest 4d6dl1, and a check 1d20+5>=15.";
pub(super) const CHOICE_ALONE: &str = "a choice is a statement of its own, as \
    in let x = choose(0..3); or let k = keep(hand); Use its name after that.";
const STRAY_END: &str = "this `end` closes no `do`. Remove it.";
const MISSING: &str =
    "something is missing. A number or dice belong here, as in 2d6+3.";

#[derive(Default)]
pub(super) struct Scope {
    /// The names that statements have begun, the innermost last.
    pub stack: Vec<Name>,
    pub slots: usize,
    /// The slots of the names that `for` loops count with.
    counters: Vec<usize>,
    /// The slots of the names that the enclosing `while`s test.
    pub tested: Vec<usize>,
    /// Names for numbers from outside the text, as `Reading::given` has them.
    parameters: Vec<(String, i64)>,
    pub given_used: Vec<String>,
    last_parameter: Option<usize>,
    last_name: Option<usize>,
}

impl Scope {
    pub fn new(parameters: &[(&str, i64)]) -> Self {
        let lower = |&(name, value): &(&str, i64)| (name.to_lowercase(), value);
        let parameters = parameters.iter().map(lower).collect();
        Self { parameters, ..Self::default() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.names().any(|name| name == word)
    }

    /// The innermost name that statements have begun with this `text`.
    fn innermost(&self, text: &str) -> Option<&Name> {
        self.stack.iter().rfind(|name| name.text == text)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let rolls = self.stack.iter().rev().map(|name| name.text.as_str());
        rolls.chain(self.parameters.iter().map(|(name, _)| name.as_str()))
    }

    pub fn uses_parameter_since(&self, offset: usize) -> bool {
        self.last_parameter >= Some(offset)
    }

    pub fn uses_name_since(&self, offset: usize) -> bool {
        self.last_name >= Some(offset)
    }

    /// Brings a `name` into scope, in the next slot.
    pub fn enter(&mut self, name: Name, is_pool: bool) -> Name {
        let name = Name { slot: self.slots, is_pool, ..name };
        self.slots += 1;
        self.stack.push(name.clone());
        name
    }

    pub fn enter_counter(&mut self, name: Name) -> Name {
        self.counters.push(self.slots);
        self.enter(name, false)
    }

    /// The name in scope that a new `name` would hide, unless either is
    /// counted by a `for`.
    pub fn hidden_by(&self, name: &Name) -> Option<&Name> {
        let outer = self.innermost(&name.text)?;
        let counts = |name: &Name| self.counters.contains(&name.slot);
        (!counts(name) && !counts(outer)).then_some(outer)
    }

    /// The name in scope that a `set` means, unless it may not be changed.
    pub fn to_change(&self, scanner: &Scanner, typed: &Name) -> Result<Name> {
        let (word, offset) = (&typed.text, typed.offset);
        let shown = quoted(word);
        let cause = match self.innermost(word) {
            Some(name) if self.counters.contains(&name.slot) => format!(
                "{shown} is counted by its `for`, and cannot be set. Use \
                 `while` instead."
            ),
            Some(name) => return Ok(Name { offset, ..name.clone() }),
            None => {
                let begin = format!("Begin it earlier, as in let {word} = 0;");
                let known = self.stack.iter().map(|name| &name.text);
                let hint = suggestion(word, known, &begin);
                format!("there is no name {shown} to set. {hint}")
            }
        };
        Err(scanner.error_at(offset, cause))
    }

    /// Steps over a name if one starts the `word` that comes next: all of
    /// it, or the part that counts dice, as in `nd6`.
    pub fn read(&mut self, scanner: &mut Scanner, word: &str) -> Option<Node> {
        if word == "d" && (scanner.sees("d%") || scanner.sees("d{")) {
            return None;
        }
        let offset = scanner.place();
        let dice = word.match_indices('d').map(|(index, _)| index);
        let counts = dice.filter(|&index| starts_as_dice(&word[index..]));
        [word.len()].into_iter().chain(counts).find_map(|end| {
            let node = self.find(&word[..end], offset)?;
            self.last_name = Some(offset);
            scanner.skip(word[..end].chars().count());
            Some(node)
        })
    }

    fn find(&mut self, word: &str, offset: usize) -> Option<Node> {
        if let Some(name) = self.innermost(word) {
            return Some(Node::Name(Name { offset, ..name.clone() }));
        }
        let (_, value) =
            self.parameters.iter().find(|(name, _)| name == word)?;
        self.given_used.push(word.to_owned());
        self.last_parameter = Some(offset);
        Some(Node::Number(*value))
    }
}

/// Why a `word` cannot be a name, if it cannot.
pub(in crate::dice::notation) fn error_in_name(word: &str) -> Option<String> {
    let fault = if word.is_empty() {
        return Some("a name belongs here, as in let a = d20; a + a".into());
    } else if PROGRAM_WORDS.contains(&word) || KEYWORDS.contains(&word) {
        "is a word of the notation"
    } else if reads_as_dice(word) {
        "reads as dice"
    } else if word.starts_with(|letter: char| letter.is_ascii_digit()) {
        "starts with a digit"
    } else if !word.chars().all(is_in_name) {
        "has more than letters, digits and `_`"
    } else {
        return None;
    };
    Some(format!(
        "{} {fault}, so it cannot be a name. Choose another, such as `roll1`.",
        quoted(word)
    ))
}

fn reads_as_dice(word: &str) -> bool {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_roll = |scanner| looks_like_roll(scanner, &[]);
    starts_as_dice(rest) && Scanner::new(word).is_ok_and(is_roll)
}

pub(super) fn starts_as_dice(word: &str) -> bool {
    let is_sides = |letter: char| letter.is_ascii_digit() || letter == 'f';
    word.strip_prefix('d').is_some_and(|rest| rest.starts_with(is_sides))
}

/// The error for a `word` that stands where a number or dice belong.
pub(super) fn missing_term(parser: &DiceParser, word: &str) -> Diagnostic {
    let DiceParser { scanner, scope, .. } = parser;
    let is_called = scanner.peek_past_word(word) == Some('(');
    let is_english = ENGLISH.iter().any(|start| word.starts_with(start));
    scanner.error(match word {
        "" if scanner.sees("[") => anydice::CALL.to_owned(),
        "choose" | "keep" if is_called => CHOICE_ALONE.into(),
        "set" | "while" | "for" | "given" => format!(
            "`{word}` begins a statement, which cannot be inside a value. For \
             statements, write `do` in place of `then`, as in if d6 = 6 do \
             set n = n + 1; end;"
        ),
        "end" => STRAY_END.into(),
        "if" => IF_NEEDS_BRACKETS.into(),
        "let" | "not" => format!("put this `{word}` in brackets"),
        "" | "do" => MISSING.into(),
        _ if KEYWORDS.contains(&word) => MISSING.into(),
        _ if is_english && scope.names().next().is_none() => IN_WORDS.into(),
        _ => return unknown_name(scanner, word, scope),
    })
}

fn unknown_name(scanner: &Scanner, word: &str, scope: &Scope) -> Diagnostic {
    let known = scope.names().chain(FUNCTIONS.map(|(name, ..)| name));
    let name_it = "To name a roll, begin with `let`, as in let a = d20; a + a.";
    let parameters =
        || listed(scope.parameters.iter().map(|(name, _)| quoted(name)), "and");
    let otherwise = match scope.parameters.len() {
        0 => name_it,
        1 => &format!("Only {} is given values. {name_it}", parameters()),
        _ => &format!("Only {} are given values. {name_it}", parameters()),
    };
    let hint = suggestion(word, known, otherwise);
    let cause = format!("{} is not dice or a known name. {hint}", quoted(word));
    let error = scanner.error(cause);
    if scope.parameters.is_empty() { error.about_setting("for") } else { error }
}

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
        // Removing it elsewhere could join two numbers into one.
        None if scanner.place() + 1 == scanner.end() => {
            format!("{shown} means nothing here. Remove it.")
        }
        None => format!(
            "{shown} means nothing here. The operators are +, -, *, / and %."
        ),
    };
    scanner.error(cause)
}

fn advice(scanner: &Scanner, letter: char) -> Option<&'static str> {
    let sees_any = |texts: &[&str]| texts.iter().any(|text| scanner.sees(text));
    Some(match letter {
        _ if sees_any(&ENGLISH) => IN_WORDS,
        _ if sees_any(&["then", "else", "if", "?"]) => {
            "a choice is written as in if d20 >= 15 then 2d6 else 0"
        }
        _ if sees_any(&["!=", "<", ">", "="]) => {
            "this is one comparison too many. Join them with `and`, or put \
             one in brackets."
        }
        _ if scanner.peek_while(is_in_name) == "end" => STRAY_END,
        _ if PROGRAM_WORDS.contains(&&*scanner.peek_while(is_in_name)) => {
            "statements come before the result, and each ends in `;`"
        }
        _ => return advice_for_character(letter),
    })
}

fn advice_for_character(letter: char) -> Option<&'static str> {
    Some(match letter {
        '#' => {
            "`#` here may mean \"times\". To roll several times, write \
             repeat(3, d20). A comment needs a space before its `#`, and more \
             than a number."
        }
        'd' => "remove the space before this `d`, or add a +",
        'x' => {
            "to multiply, write `*`. To explode, put `!` right after the die."
        }
        'k' | 'r' | 'c' | 'm' | '!' => {
            "a modifier goes right after its dice, with no space or bracket \
             between, as in 4d6kh3. Of a name, write highest(p, 3)."
        }
        '^' => {
            "there is no `^`. To keep the highest dice, use `kh`, as in \
             4d6kh3. For a power, name the roll, as in let a = d6; a*a"
        }
        '&' | '|' => "join conditions with `and` or `or`",
        '.' => "a range goes after `in`, as in 2d6 in 7..9",
        ';' => {
            "a `;` only ends a `let` or another statement, as in let a = d20; \
             a + a"
        }
        ')' | '}' => "this bracket closes nothing",
        ',' => {
            "a comma belongs only in a function or in braces, as in max(a, b)"
        }
        _ => return None,
    })
}
