//! Turns notation into a syntax tree. The operators and conditions come from
//! the shared grammar; the dice, names and functions are read here.

mod die;
mod functions;
mod mistakes;
mod modifiers;
mod names;

use super::tree::{Branches, Membership, Node, Pool};
use super::{notes, pasted};
use crate::text::Result;
use crate::text::filter::{Choice, Filter};
use crate::text::grammar::{self, Form, Language, is_in_name};
use crate::text::operators::{Connective, Operator};
use crate::text::scanner::Scanner;
use modifiers::read_modifiers;
use names::Scope;
pub(super) use names::error_in_name;

/// An expression as it was read.
pub(super) struct Parsed {
    pub tree: Node,
    /// Where other tools would read it differently.
    pub notes: Vec<String>,
    pub uses_given: bool,
}

/// Reads the whole text, in which a `given` name stands for its number.
pub(super) fn parse(
    scanner: &mut Scanner,
    given: Option<(&str, i64)>,
) -> Result<Parsed> {
    let mut scope = Scope::default();
    scope.given = given.map(|(name, value)| (name.to_lowercase(), value));
    let mut parser = Parser {
        scanner,
        scope,
        notes: Vec::new(),
        rounded: Vec::new(),
        listed_sides: 0,
    };
    let tree = parser.expression()?;
    if let Some(letter) = parser.scanner.spaces().peek() {
        return Err(mistakes::unexpected(parser.scanner, letter));
    }
    let mut notes = parser.notes;
    notes.extend(notes::on_rounding(&tree, &parser.rounded));
    Ok(Parsed { tree, notes, uses_given: parser.scope.uses_given })
}

/// The text being read, and what is gathered on the way.
struct Parser<'a> {
    scanner: &'a mut Scanner,
    scope: Scope,
    notes: Vec<String>,
    /// The places of the quotients in `floor` and `ceil`.
    rounded: Vec<usize>,
    /// The sides of all the dice with listed faces.
    listed_sides: usize,
}

impl Language for Parser<'_> {
    type Node = Node;

    fn scanner(&mut self) -> &mut Scanner {
        self.scanner
    }

    fn expression(&mut self) -> Result<Node> {
        if self.keyword("let") {
            self.nested(Self::binding)
        } else {
            grammar::conditional(self)
        }
    }

    fn operand(&mut self) -> Result<Node> {
        let place = self.scanner.place();
        let mut node = self.value()?;
        if self.scanner.take("d") {
            let mut pool = Pool::new(place, node, self.die()?);
            let mut notes = Vec::new();
            read_modifiers(self.scanner, &mut pool, &mut notes)?;
            if self.scope.uses_given {
                // A given count may be 1 at just one of its values.
                notes.retain(|note| note != notes::CRITICAL);
            }
            self.notes.extend(notes);
            node = Node::Dice(Box::new(pool));
        }
        pasted::skip_labels(self.scanner)?;
        Ok(node)
    }

    fn build(&mut self, form: Form<Node>, place: usize) -> Result<Node> {
        Ok(match form {
            Form::Negative(inside) => Node::binary(
                Operator::Subtract,
                [Node::Number(0), inside],
                place,
            ),
            Form::Binary(operator, sides) => {
                self.note_comparison(operator, &sides);
                Node::binary(operator, sides, place)
            }
            Form::Not(inside) => Node::Not(inside.into()),
            Form::Logic(connective, sides) => {
                self.refuse_bare_number(connective, &sides, place)?;
                Node::Logic(connective, sides.into())
            }
            Form::In { value, filter, is_chain } => {
                self.refuse_empty_range(&filter, place)?;
                Node::In(Membership { value, filter, is_chain }.into())
            }
            Form::If { parts: [condition, then, otherwise], typed } => {
                let branches =
                    Branches { place, typed, condition, then, otherwise };
                Node::If(branches.into())
            }
        })
    }
}

impl Parser<'_> {
    /// A number, a bracket, a name or a call, any of which may count dice.
    /// Dice with no count before them give 1.
    fn value(&mut self) -> Result<Node> {
        let place = self.scanner.place();
        if let Some(number) = self.scanner.number()? {
            return Ok(Node::Number(number));
        } else if self.scanner.take("(") {
            return self.bracketed();
        } else if self.scanner.take("{") {
            return self.braces(place);
        }
        let word = self.scanner.peek_while(is_in_name).to_lowercase();
        if let Some(node) = self.call(&word)?.or_else(|| self.name(&word)) {
            Ok(node)
        } else if word == "d" || names::starts_as_dice(&word) {
            Ok(Node::Number(1))
        } else {
            Err(mistakes::missing_term(self.scanner, &word, &self.scope))
        }
    }

    /// What follows a `(`.
    fn bracketed(&mut self) -> Result<Node> {
        let inside = self.nested(Self::expression)?;
        self.close(')').map(|()| inside)
    }

    /// Steps over the bracket that must come next.
    fn close(&mut self, bracket: char) -> Result<()> {
        match self.scanner.spaces().peek() {
            Some(')' | '}') | None => self.scanner.close(&bracket.to_string()),
            Some(letter) => Err(mistakes::unexpected(self.scanner, letter)),
        }
    }

    /// Adds the notes on a roll that is compared with a number.
    fn note_comparison(&mut self, operator: Operator, sides: &[Node; 2]) {
        let is_explained =
            self.notes.last().is_some_and(|note| note == notes::KEEP_BY_FACE);
        if let Operator::Compare(how) = operator
            && let Some(number) = sides[1].number()
            && !is_explained
        {
            self.notes.extend(notes::on_comparison(&sides[0], how, number));
        }
    }

    /// Refuses `2d6 = 7 or 11`, which would always hold.
    fn refuse_bare_number(
        &self,
        connective: Connective,
        sides: &[Node; 2],
        place: usize,
    ) -> Result<()> {
        let is_typed = !self.scope.uses_given;
        let is_bare = sides[1].number().is_some_and(|number| number > 0);
        let is_rolled =
            |node: &&Node| matches!(node, Node::Dice(_) | Node::Name(_));
        let is_test =
            sides[0].is_condition() && sides[0].nodes().iter().any(is_rolled);
        if connective == Connective::Or && is_typed && is_bare && is_test {
            let cause = "a bare number after `or` always holds. For one of \
                         several values, write a set, as in 2d6 in {7, 11}.";
            return Err(self.scanner.error_at(place, cause));
        }
        Ok(())
    }

    /// Refuses `in 9..7`, which nothing is.
    fn refuse_empty_range(
        &self,
        filter: &Filter<Node>,
        place: usize,
    ) -> Result<()> {
        if filter.choices == [Choice::RANGE]
            && !self.scope.uses_given
            && let Some(low) = filter.limits[0].number()
            && let Some(high) = filter.limits[1].number()
            && low > high
        {
            let cause = "this range is empty. Put the lower end first.";
            return Err(self.scanner.error_at(place, cause));
        }
        Ok(())
    }
}
