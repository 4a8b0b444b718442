//! The errors for what was probably meant as a `set`, such as `n += 1`.

use super::names::{Scope, starts_as_dice};
use crate::dice::notation::statements::Statement;
use crate::dice::notation::tree::Node;
use crate::text::grammar::is_in_name;
use crate::text::scanner::Scanner;
use crate::text::user_text::quoted;
use crate::text::{Diagnostic, Result};

/// The sign that comes next, if other languages have it in place of our `=`.
pub(super) fn foreign_sign(scanner: &Scanner) -> Option<&'static str> {
    let signs = [":=", "+=", "-=", "*=", "/=", "++", "=="];
    let mut after = scanner.clone();
    let adds_signed_number =
        after.take("++") && after.peek().is_some_and(|c| c.is_ascii_digit());
    signs.into_iter().find(|sign| scanner.sees(sign) && !adds_signed_number)
}

fn leading_name(scanner: &Scanner) -> Option<(String, Scanner)> {
    let mut after = scanner.clone();
    let word = after.take_while(is_in_name).to_lowercase();
    after.spaces();
    let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '_');
    (is_name && !starts_as_dice(&word)).then_some((word, after))
}

fn assigned_name(scanner: &Scanner) -> Option<String> {
    let (name, after) = leading_name(scanner)?;
    (after.sees("=") && !after.sees("==")).then_some(name)
}

/// The error for a statement that comes next and is written as in another
/// language: `n += 1`, or `n = 0;` for a new name.
pub(super) fn foreign_change(
    scanner: &Scanner,
    scope: &Scope,
) -> Option<Diagnostic> {
    let (name, after) = leading_name(scanner)?;
    let has_sign = foreign_sign(&after).is_some_and(|sign| sign != "==");
    if scope.names().any(|known| known == name) {
        return has_sign.then(|| missing_set(scanner, &name));
    }
    let is_statement = after.sees("=") && after.rest().contains(';');
    (has_sign || is_statement).then(|| {
        scanner.error(format!(
            "{} is not a known name. Begin it with `let` and `=`, as in {}.",
            quoted(&name),
            quoted(&format!("let {name} = 0;"))
        ))
    })
}

fn missing_set(scanner: &Scanner, name: &str) -> Diagnostic {
    scanner.error(format!(
        "a name is changed with `set` and `=`, as in {}. Without `set`, `=` \
         only compares.",
        quoted(&format!("set {name} = {name} + 1;"))
    ))
}

/// The error for a value at `start` that stands where a statement belongs.
pub(super) fn unused_value(start: &Scanner) -> Diagnostic {
    match assigned_name(start) {
        Some(name) => missing_set(start, &name),
        None => start.error(
            "nothing is done with this value. A statement begins with `let`, \
             `set`, `if`, `while`, `for` or `given`, and the one result comes \
             last, after every `end;`.",
        ),
    }
}

/// Whether a `value` that was typed at `start` has the form `n = n + 1`.
pub(super) fn is_update(start: &Scanner, value: &Node) -> bool {
    let Node::Binary { sides, .. } = value else { return false };
    let [name, new] = &**sides;
    assigned_name(start).is_some()
        && name.slot().is_some_and(|slot| new.free_names().contains(&slot))
}

/// Refuses a `let` in a loop's `body` that hides a name of the `scope` outside,
/// if a loop tests that name, the `let` builds on it, or the new one is unused.
pub(super) fn require_no_hiding(
    scanner: &Scanner,
    scope: &Scope,
    body: &[Statement],
) -> Result<()> {
    let all = body.iter().flat_map(Statement::all);
    let used = slots_in(all.flat_map(Statement::parts));
    for statement in body {
        let Some(name) = statement.name() else { continue };
        let Some(outer) = scope.hidden_by(name) else { continue };
        if scope.tested.contains(&outer.slot)
            || slots_in(statement.parts()).contains(&outer.slot)
            || !used.contains(&name.slot)
        {
            let cause = format!(
                "this `let` makes a second {}, and leaves the one outside the \
                 `do` as it was. To change that one, use `set`. For a new \
                 value, choose another name.",
                quoted(&name.text)
            );
            return Err(scanner.error_at(name.offset, cause));
        }
    }
    Ok(())
}

fn slots_in<'a>(parts: impl IntoIterator<Item = &'a Node>) -> Vec<usize> {
    parts.into_iter().flat_map(Node::nodes).filter_map(Node::slot).collect()
}
