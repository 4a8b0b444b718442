//! Finds the square that a user means by a number or a name.

use super::{RuleSet, SquareKind, Token};
use crate::monopoly::Square;
use crate::text::{
    Diagnostic, Result, listed, plain_words, quoted, suggestion,
};

/// Whether a name is what was typed: the whole, a part, or a part if spaces
/// are left out. Each is tried only if the one before fits no square.
const MATCHES: [fn(&str, &str) -> bool; 3] = [
    |name, typed| name == typed,
    |name, typed| name.contains(typed),
    |name, typed| name.replace(' ', "").contains(&typed.replace(' ', "")),
];

impl RuleSet {
    /// The token that is meant by a square's number, its name, a part of that,
    /// or `in-jail`. A token said to be on Go To Jail is in Jail.
    ///
    /// # Errors
    ///
    /// If the text fits no square, or several.
    pub fn token_at(&self, typed: &str) -> Result<Token> {
        let has_jail = self.squares[self.jail].kind == SquareKind::Jail;
        let square = match plain_words(typed).as_str() {
            "in jail" if has_jail => return Ok(self.in_jail()),
            "just visiting" | "visiting" if has_jail => self.jail,
            _ => square_called(self, typed)?,
        };
        Ok(match self.squares[square].kind {
            SquareKind::GoToJail => self.in_jail(),
            _ => Token::on(square),
        })
    }

    /// The squares that have just this name in either edition, however it is
    /// punctuated.
    pub(super) fn squares_named(
        &self,
        name: &str,
    ) -> impl Iterator<Item = Square> {
        let wanted = plain_words(name);
        self.squares.keys().filter(move |&square| {
            self.squares[square].names.iter().any(|n| plain_words(n) == wanted)
        })
    }
}

/// The square with a number or a name, in either edition, or part of one.
pub(crate) fn square_called(rules: &RuleSet, typed: &str) -> Result<Square> {
    let size = rules.squares.len();
    if let Ok(number) = typed.trim().parse::<i128>() {
        if (0..size as i128).contains(&number) {
            return Ok(Square(number as usize));
        }
        let last = size - 1;
        let cause =
            format!("the squares run from 0 to {last}, not {}", quoted(typed));
        return Err(Diagnostic::new(cause));
    }
    let shown = rules.names as usize;
    for edition in [shown, 1 - shown] {
        if let Some(square) = find_in_edition(rules, typed, edition)? {
            return Ok(square);
        }
    }
    let names =
        rules.square_names().into_iter().flat_map(|n| n.split(' ').chain([n]));
    let hint = suggestion(typed, names, "Give a number, a name or `in-jail`.");
    Err(Diagnostic::new(format!(
        "no square is called {}. {hint}",
        quoted(typed)
    )))
}

/// The square whose name in one edition matches `typed`. It is an error if
/// several match equally well.
fn find_in_edition(
    rules: &RuleSet,
    typed: &str,
    edition: usize,
) -> Result<Option<Square>> {
    let wanted = plain_words(typed);
    if wanted.is_empty() {
        return Ok(None);
    }
    let name = |square: Square| &rules.squares[square].names[edition];
    for matches in MATCHES {
        let found: Vec<_> = rules
            .squares
            .keys()
            .filter(|&square| matches(&plain_words(name(square)), &wanted))
            .collect();
        if found.len() > 1 {
            let choices = found.iter().map(|&s| format!("{} ({s})", name(s)));
            return Err(Diagnostic::new(format!(
                "{} could be {}. Give the number.",
                quoted(typed),
                listed(choices, "or")
            )));
        }
        if let Some(&square) = found.first() {
            return Ok(Some(square));
        }
    }
    Ok(None)
}
