//! The errors for what was probably meant as a `set`, such as `n += 1`.

use super::DiceParser;
use super::names::starts_as_dice;
use crate::dice::notation::{Node, Statement};
use crate::text::grammar::is_in_name;
use crate::text::scanner::Scanner;
use crate::text::{Diagnostic, Result, quoted};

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

impl DiceParser<'_> {
    /// Refuses a statement that comes next and is written as in another
    /// language: `n += 1`, or `n = 0;` for a new name.
    pub fn refuse_foreign_change(&self) -> Result<()> {
        let Some((name, after)) = leading_name(self.scanner) else {
            return Ok(());
        };
        let has_sign = foreign_sign(&after).is_some_and(|sign| sign != "==");
        let is_statement = after.sees("=") && after.rest().contains(';');
        let is_known = self.scope.has(&name);
        if is_known && has_sign {
            return Err(missing_set(self.scanner, &name));
        } else if is_known || !has_sign && !is_statement {
            return Ok(());
        }
        Err(self.scanner.error(format!(
            "{} is not a known name. Begin it with `let` and `=`, as in {}.",
            quoted(&name),
            quoted(&format!("let {name} = 0;"))
        )))
    }

    /// Refuses a `let` in a `body` that hides a name from outside, if a loop
    /// tests that name, the `let` builds on it, or the new one is unused.
    pub fn require_no_hiding(&self, body: &[Statement]) -> Result<()> {
        let all = body.iter().flat_map(Statement::all);
        let used = slots_in(all.flat_map(Statement::parts));
        for statement in body {
            let Some(name) = statement.name() else { continue };
            let Some(outer) = self.scope.hidden_by(name) else { continue };
            if self.scope.tested.contains(&outer.slot)
                || slots_in(statement.parts()).contains(&outer.slot)
                || !used.contains(&name.slot)
            {
                let cause = format!(
                    "this `let` makes a second {}, and leaves the one outside \
                     the `do` as it was. To change that one, use `set`. For a \
                     new value, choose another name.",
                    quoted(&name.text)
                );
                return self.refuse(name.offset, cause);
            }
        }
        Ok(())
    }
}

fn slots_in<'a>(parts: impl IntoIterator<Item = &'a Node>) -> Vec<usize> {
    parts.into_iter().flat_map(Node::nodes).filter_map(Node::slot).collect()
}
