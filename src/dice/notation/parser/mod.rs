//! Turns notation into a syntax tree. The operators and conditions come from
//! the shared grammar; the dice, names and functions are read here. It solves
//! and rolls nothing.
//!
//! ```text
//! text      = statement* value
//! statement = "let" NAME "=" (choice | value) ";"
//!           | "set" NAME "=" value ("," NAME "=" value)* ";"
//!           | "given" value ";"
//!           | "if" value "do" statement*
//!             ("else" "if" value "do" statement*)* ("else" statement*)? "end"
//!           | "while" value "do" statement* "end"
//!           | "for" NAME "in" domain "do" statement* "end"
//! choice    = "rival"? ("choose" "(" domain | "keep" "(" value) ")"
//!             ("where" value)?
//! domain    = value (".." value)?
//! value     = "let" NAME "=" value ";" value
//!           | "if" value "then" value "else" value
//!           | operands, with the operators of text/grammar.rs
//! operand   = (atom | atom? "d" sides modifier*) label*
//! atom      = NUMBER | NAME | "(" value ")"
//!           | "{" (domain ("," domain)*)? "}" modifier*
//!           | FUNCTION "(" value ("," value)* ")" modifier*
//! sides     = NUMBER | "%" | "f" | "{" faces "}" | "(" value ")"
//! ```
//!
//! It reads characters and not tokens, as spaces matter within an operand:
//! `d6!>=5` and `d6! >= 5` differ, and `nd6` is a name and a die.

mod ambiguity;
pub(super) mod anydice;
mod assignments;
mod braces;
mod faces;
mod foreign;
mod functions;
pub(super) mod label;
pub(super) mod lines;
mod members;
mod modifiers;
mod names;
mod pools;

mod rounding;
mod sequence;
mod statements;

use super::error::past_limit;
use super::{Branches, Die, Node, Pool};
use crate::dice::limits;
use crate::text::Result;
use crate::text::filter::FilterCase;
use crate::text::grammar::{self, Form, Language, is_in_name};
use crate::text::operators::{Connective, Operator};
use crate::text::scanner::Scanner;

use ambiguity::{Ambiguity, Meaning};
use braces::Item;
use functions::{FUNCTIONS, Function};
pub(super) use names::error_in_name;
use names::{Scope, starts_as_dice};
use pools::TypedPools;

const LARGEST_DIE: Die = Die::Numbered(limits::SIDES as u32);
const EMPTY_RANGE: &str = "this range is empty. Put the lower end first.";
const HALF_UP: Meaning = ("round a half up", "floor((d6 + 1)/2)");
const POOL: Meaning = ("make a pool", "{d4, d6}kh1");

pub(super) struct Parsed {
    pub tree: Node,
    pub notes: Vec<String>,
    pub given_used: Vec<String>,
}

/// Whether a text would be taken for a roll, and so for no name or label. A
/// slip such as `d66` would.
fn looks_like_roll(mut scanner: Scanner, parameters: &[(&str, i64)]) -> bool {
    parse(&mut scanner, parameters, false).is_ok()
}

/// Parses the whole text, first as a roll pasted from another tool, which only
/// adds refusals. Those do not apply if the text turns out to have a word of
/// our own, such as `let`, so a refused text is parsed again without them.
pub(super) fn parse(
    scanner: &mut Scanner,
    parameters: &[(&str, i64)],
    is_strict: bool,
) -> Result<Parsed> {
    scanner.part_values_in_tight_braces();
    let mut again = scanner.clone();
    let read = |scanner: &mut Scanner, is_pasted| {
        DiceParser {
            scanner,
            scope: Scope::new(parameters),
            notes: Vec::new(),
            pools: TypedPools::default(),
            is_pasted,
            is_strict,
            explicit_quotients: Vec::new(),
            range_members: 0,
            listed_sides: 0,
            statement_start: 0,
        }
        .whole()
    };
    read(scanner, true).or_else(|refusal| {
        let parsed = read(&mut again, false)?;
        if parsed.tree.has_own_words() { Ok(parsed) } else { Err(refusal) }
    })
}

struct DiceParser<'a> {
    scanner: &'a mut Scanner,
    scope: Scope,
    notes: Vec<String>,
    pools: TypedPools,
    /// Whether to refuse what other tools read differently, such as `4d6>=5`.
    is_pasted: bool,
    /// Whether `d66`, `p[1]` and keeps that leave no die are refused.
    is_strict: bool,
    /// The offsets of the quotients in `floor` and `ceil`.
    explicit_quotients: Vec<usize>,
    /// How many numbers the ranges in braces have had so far.
    range_members: u64,
    /// How many sides the dice with listed faces have had so far.
    listed_sides: usize,
    /// Where the statement or the result that is being read begins.
    statement_start: usize,
}

impl Language for DiceParser<'_> {
    type Node = Node;

    const NO_ELSE: &'static str = "`else` is missing here. For nothing, add \
        `else 0`. To count only the rounds that pass, use `given`, as in let a \
        = d6; given a > 2; a";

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
        self.skip_second_plus();
        let offset = self.scanner.place();
        let node = self.dice_or_value()?;
        let is_bracketed = match &node {
            Node::Dice(pool) => pool.offset > offset,
            Node::Group(group) => group.offset > offset,
            _ => false,
        };
        if self.is_pasted && !is_bracketed {
            self.refuse_tight_comparison(&node)?;
        }
        if self.is_strict && self.is_name(&node, offset) {
            label::refuse_index(self.scanner, &self.scope)?;
        }
        label::skip_labels(self.scanner)?;
        self.require_short_statement()?;
        Ok(node)
    }

    fn build(&mut self, form: Form<Node>, offset: usize) -> Result<Node> {
        Ok(match form {
            Form::Negative(of) => {
                Node::binary(Operator::Subtract, [Node::Number(0), of], offset)
            }
            Form::Binary(how, sides) => Node::binary(how, sides, offset),
            Form::Not(inside) => {
                self.require_comparison(&inside)?;
                inside.negated(offset)
            }
            Form::Logic(connective, sides) => {
                self.require_comparison(&sides[0])?;
                self.require_comparison(&sides[1])?;
                if connective == Connective::Or {
                    self.refuse_bare_number(&sides, offset)?;
                }
                Node::logic(connective, sides, offset)
            }
            Form::In { value, filter, is_chain } => {
                if filter.choices == [FilterCase::RANGE]
                    && !self.scope.uses_parameter_since(offset)
                    && let Some(low) = filter.limits[0].number()
                    && let Some(high) = filter.limits[1].number()
                {
                    self.require(low <= high, offset, EMPTY_RANGE)?;
                }
                value.tested(filter, is_chain, offset)
            }
            Form::If { parts: [condition, then, otherwise], typed } => {
                self.require_comparison(&condition)?;
                let typed = Some(typed);
                let branches =
                    Branches { offset, typed, condition, then, otherwise };
                Node::If(branches.into())
            }
        })
    }
}

impl DiceParser<'_> {
    fn require(&self, holds: bool, offset: usize, cause: &str) -> Result<()> {
        if holds { Ok(()) } else { self.refuse(offset, cause) }
    }

    fn refuse<T>(&self, offset: usize, cause: impl AsRef<str>) -> Result<T> {
        Err(self.scanner.error_at(offset, cause))
    }

    fn ambiguity(&self, offset: usize, cause: &str) -> Ambiguity<'_> {
        Ambiguity::new(self.scanner, offset, cause)
    }

    fn whole(mut self) -> Result<Parsed> {
        let tree = self.program()?;
        if let Some(letter) = self.scanner.spaces().peek() {
            return Err(names::unexpected(self.scanner, letter));
        }
        self.require_clear_members(&tree)?;
        self.fraction_in(&tree)?;
        let given_used = self.scope.given_used;
        Ok(Parsed { tree, notes: self.notes, given_used })
    }

    /// Steps over the sign of the `+3` in `d20 + +3`, which character sheets
    /// write when they fill in a bonus.
    fn skip_second_plus(&mut self) {
        let mut after = self.scanner.clone();
        if after.take("+")
            && after.peek().is_some_and(|next| next.is_ascii_digit())
            && self.scanner.typed_since(0).ends_with('+')
        {
            self.scanner.take("+");
        }
    }

    /// Whether the operand that was read from `start` is just a name. A
    /// parameter has become a number by now.
    fn is_name(&self, node: &Node, start: usize) -> bool {
        match node {
            Node::Number(_) => self.scope.uses_parameter_since(start),
            _ => matches!(node, Node::Name(_)),
        }
    }

    fn dice_or_value(&mut self) -> Result<Node> {
        let start = self.scanner.place();
        let count = self.value()?;
        if !self.scanner.take("d") {
            return Ok(count);
        }
        let (die, sides) = self.die()?;
        let mut pool = Pool { sides, ..Pool::new(start, count, die) };
        self.dice_modifiers(&mut pool)?;
        Ok(Node::Dice(Box::new(pool)))
    }

    /// Reads the die after a `d`. If its sides are computed, as in `d(n)`, they
    /// are returned too, and the die stands in the tree as the largest allowed.
    fn die(&mut self) -> Result<(Die, Option<Node>)> {
        let offset = self.scanner.place();
        if self.scanner.take("%") {
            return Ok((Die::Numbered(100), None));
        } else if self.scanner.take("f") {
            return Ok((Die::Listed(vec![-1, 0, 1]), None));
        } else if self.scanner.take("{") {
            return Ok((self.listed_die()?, None));
        }
        let sides = if self.scanner.take("(") {
            match self.bracketed()? {
                Node::Number(sides) => Some(sides),
                sides => return Ok((LARGEST_DIE, Some(sides))),
            }
        } else {
            self.scanner.number()?
        };
        if self.is_strict {
            self.refuse_digit_dice(offset)?;
        }
        let cause = match sides {
            Some(sides @ 1..=limits::SIDES) => {
                return Ok((Die::Numbered(sides as u32), None));
            }
            Some(..1) => "this die has no sides. Give it at least 1.",
            Some(_) => &past_limit(limits::SIDES, "sides"),
            None => "the sides belong here, as in d6, d%, dF or d{1,2,2}",
        };
        self.refuse(offset, cause)
    }

    /// A number, a bracket, a name or a call, any of which may count dice.
    /// Dice with no count before them give 1.
    fn value(&mut self) -> Result<Node> {
        let offset = self.scanner.place();
        if let Some(number) = self.scanner.number()? {
            return Ok(Node::Number(number));
        } else if self.scanner.take("(") {
            return self.bracketed();
        } else if self.scanner.take("{") {
            return self.braces(offset);
        }
        let word = self.scanner.peek_while(is_in_name).to_lowercase();
        if let Some(call) = self.call(&word)? {
            Ok(call)
        } else if let Some(node) = self.scope.read(self.scanner, &word) {
            Ok(node)
        } else if word == "d" || starts_as_dice(&word) {
            Ok(Node::Number(1))
        } else {
            Err(names::missing_term(self, &word))
        }
    }

    fn bracketed(&mut self) -> Result<Node> {
        let start = self.scanner.place() - 1;
        let inside = self.nested(Self::expression)?;
        if self.scanner.spaces().sees(",") {
            let cause = "a comma belongs only in a function or in braces.";
            return self.ambiguity(start, cause).example(POOL).refuse();
        }
        self.close(')').map(|()| inside)
    }

    fn call(&mut self, word: &str) -> Result<Option<Node>> {
        let offset = self.scanner.place();
        if word == "round" && self.scanner.peek_past_word(word) == Some('(') {
            let cause = "there is no `round`, only `floor` and `ceil`.";
            return self.ambiguity(offset, cause).example(HALF_UP).refuse();
        }
        let found = FUNCTIONS.iter().find(|(name, ..)| *name == word);
        let Some(&(name, function, example)) = found else { return Ok(None) };
        let is_called = self.scanner.peek_past_word(name) == Some('(');
        if !is_called && self.scope.has(name) {
            return Ok(None);
        }
        self.scanner.take(name);
        if !self.scanner.spaces().take("(") {
            let cause = format!("a `(` is missing here, as in {example}");
            return Err(self.scanner.error(cause));
        }
        let arguments = self.arguments(function)?;
        let Some(node) = function.apply(arguments, offset) else {
            let (takes, advice) = (function.takes(), function.advice());
            let cause =
                format!("`{name}` takes {takes}, as in {example}.{advice}");
            return self.refuse(offset, cause);
        };
        for pool in node.pools_read() {
            self.require_plain_members(pool)?;
        }
        self.with_modifiers(node).map(Some)
    }

    fn arguments(&mut self, function: Function) -> Result<Vec<Node>> {
        let mut items = vec![self.item()?];
        while self.scanner.spaces().take(",") {
            items.push(self.item()?);
        }
        self.close(')')?;
        match (function, &items[..]) {
            (Function::Rounded(_), [(Node::Binary { offset, .. }, _)]) => {
                self.explicit_quotients.push(*offset);
            }
            (Function::Count | Function::Until, [(test, _)]) => {
                self.require_comparison(test)?;
            }
            _ => {}
        }
        Ok(items.into_iter().map(|(node, _)| node).collect())
    }

    fn item(&mut self) -> Result<Item> {
        let start = self.scanner.spaces().place();
        let node = self.nested(Self::expression)?;
        let length = self.scanner.typed_since(start).chars().count();
        Ok((node, start..start + length))
    }

    /// Reads the modifiers after a `node`, if it is a group.
    fn with_modifiers(&mut self, mut node: Node) -> Result<Node> {
        if let Node::Group(group) = &mut node {
            self.group_modifiers(group)?;
        }
        Ok(node)
    }

    fn close(&mut self, bracket: char) -> Result<()> {
        match self.scanner.spaces().peek() {
            Some(')' | '}') | None => self.scanner.close(&bracket.to_string()),
            Some(letter) => Err(names::unexpected(self.scanner, letter)),
        }
    }

    /// Refuses `2d6 = 7 or 11`, which would always hold.
    fn refuse_bare_number(
        &self,
        sides: &[Node; 2],
        offset: usize,
    ) -> Result<()> {
        let is_typed = !self.scope.uses_parameter_since(offset);
        let is_bare = sides[1].number().is_some_and(|number| number > 0);
        let is_rolled =
            |node: &&Node| matches!(node, Node::Dice(_) | Node::Name(_));
        let is_test =
            sides[0].is_condition() && sides[0].nodes().iter().any(is_rolled);
        let cause = "a bare number after `or` always holds. For one of several \
                     values, write a set, as in 2d6 in {7, 11}.";
        self.require(!(is_typed && is_bare && is_test), offset, cause)
    }
}
