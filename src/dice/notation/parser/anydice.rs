//! Knows a program that was written for AnyDice, and says how to write it here.

use crate::text::Diagnostic;
use crate::text::scanner::{Origin, Scanner};

pub(super) const CALL: &str = "a call in square brackets is AnyDice's. For \
    [highest 3 of 4d6] write 4d6kh3, for [explode d6] write d6!, and for \
    [count 6 in 5d6] write count(5d6 = 6).";
const OUTPUT: &str = "`output` is AnyDice's. Here the result stands alone, at \
    the end: for output [highest 3 of 4d6], write 4d6kh3.";
const LOOP: &str = "`loop` is AnyDice's. To repeat within a round, write \
    `for n in 1..10 do … end;`. Or write just the roll, as in nd6.";
const FUNCTION: &str = "`function:` is AnyDice's. Here a roll is named and \
    then used, as in let r = d20; if r = 20 then 4d6 else 2d6";

/// The error for the first line of a refused `text` that only AnyDice has.
pub(in crate::dice::notation) fn foreign_line(
    text: &str,
    origin: Option<Origin>,
) -> Option<Diagnostic> {
    let mut scanner = Scanner::of_program(text, origin).ok()?;
    let names_output = text.to_lowercase().contains("let output");
    while scanner.spaces().peek().is_some() {
        let line = scanner.peek_while(|letter| letter != '\n');
        match Vec::from_iter(line.split([' ', '[']))[..] {
            ["output", _, ..] if !names_output => {
                return Some(scanner.error(OUTPUT));
            }
            ["loop", _, "over", ..] => {
                return Some(scanner.error(LOOP).about_setting("for"));
            }
            ["function:", ..] if text.contains("result:") => {
                return Some(scanner.error(FUNCTION));
            }
            _ => scanner.skip(line.chars().count()),
        }
    }
    None
}
