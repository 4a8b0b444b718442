//! The grammar that dice notation and craps formulas share. From loosest to
//! tightest: `if`, `or`, `and`, `not`, comparisons and `in`, sums, products
//! and signs. Each language adds its own operands and builds its own tree.

use super::Result;
use super::filter::{Filter, FilterCase};
use super::operators::{Comparison, Connective, Operator};
use super::scanner::Scanner;

/// The words of the grammar.
pub(crate) const KEYWORDS: [&str; 7] =
    ["if", "then", "else", "and", "or", "not", "in"];
/// What to say of an `if` that stands where an operand belongs.
pub(crate) const IF_NEEDS_BRACKETS: &str = "put this `if` in brackets, to \
    show where it ends, as in 2 + (if a > 3 then 1 else 0)";

/// Whether a character can be part of a name.
pub(crate) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// A part of a formula whose own parts have been read.
pub(crate) enum Form<N> {
    Negative(N),
    Binary(Operator, [N; 2]),
    Not(N),
    Logic(Connective, [N; 2]),
    In {
        value: N,
        filter: Filter<N>,
        /// Whether it was typed as `low <= value <= high`.
        is_chain: bool,
    },
    If {
        /// The condition and the two branches.
        parts: [N; 3],
        /// The condition as it was typed.
        typed: String,
    },
}

/// What a language adds to the grammar.
pub(crate) trait Language: Sized {
    /// A part of its tree.
    type Node;

    /// What to say of an `if` that has no `else`.
    const NO_ELSE: &'static str =
        "`else` is missing here. For nothing, add `else 0`.";

    /// The text being read.
    fn scanner(&mut self) -> &mut Scanner;

    /// Reads what stands between operators, such as a number or a bracket.
    fn operand(&mut self) -> Result<Self::Node>;

    /// Makes a node of a form whose sign or word was typed at `place`.
    fn build(
        &mut self,
        form: Form<Self::Node>,
        place: usize,
    ) -> Result<Self::Node>;

    /// Reads a whole expression.
    fn expression(&mut self) -> Result<Self::Node> {
        conditional(self)
    }

    /// Steps over a whole word if it comes next.
    fn keyword(&mut self, word: &str) -> bool {
        self.scanner().spaces().take_word(word, is_in_name)
    }

    /// Whether the user has given a `name` a meaning of their own. Where an
    /// operand could stand, that hides a word of the grammar.
    fn defines(&self, _name: &str) -> bool {
        false
    }

    /// Reads a part one level of nesting down.
    fn nested<T>(
        &mut self,
        part: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.scanner().descend()?;
        let inside = part(self);
        self.scanner().ascend();
        inside
    }
}

/// Reads one level of the grammar.
type LevelReader<L> = fn(&mut L) -> Result<<L as Language>::Node>;

/// An `if`, or anything tighter.
pub(crate) fn conditional<L: Language>(reader: &mut L) -> Result<L::Node> {
    let place = reader.scanner().spaces().place();
    if reader.defines("if") || !reader.keyword("if") {
        return without_if(reader);
    }
    let start = reader.scanner().spaces().place();
    let condition = reader.nested(L::expression)?;
    let typed = reader.scanner().typed_since(start);
    if !reader.keyword("then") {
        let cause = "`then` belongs here, as in if a > 3 then 1 else 0";
        return Err(reader.scanner().error(cause));
    }
    let then = reader.nested(L::expression)?;
    if !reader.keyword("else") {
        return Err(reader.scanner().error_before(L::NO_ELSE));
    }
    let parts = [condition, then, reader.nested(L::expression)?];
    reader.build(Form::If { parts, typed }, place)
}

/// Conditions joined by `or`, or anything tighter.
fn without_if<L: Language>(reader: &mut L) -> Result<L::Node> {
    joined(reader, Connective::Or, |reader| {
        joined(reader, Connective::And, condition)
    })
}

/// Parts joined from left to right by a connective.
fn joined<L: Language>(
    reader: &mut L,
    connective: Connective,
    part: LevelReader<L>,
) -> Result<L::Node> {
    let mut left = part(reader)?;
    loop {
        let place = reader.scanner().spaces().place();
        if !reader.keyword(connective.word()) {
            return Ok(left);
        }
        let sides = [left, part(reader)?];
        left = reader.build(Form::Logic(connective, sides), place)?;
    }
}

/// A sum, perhaps tested, and perhaps after `not`.
fn condition<L: Language>(reader: &mut L) -> Result<L::Node> {
    let place = reader.scanner().spaces().place();
    if !reader.defines("not") && reader.keyword("not") {
        let inside = reader.nested(condition)?;
        return reader.build(Form::Not(inside), place);
    }
    let value = sum(reader)?;
    let place = reader.scanner().spaces().place();
    let negated = reader.keyword("not");
    if reader.keyword("in") {
        let filter = Filter { negated, ..set(reader)? };
        return reader
            .build(Form::In { value, filter, is_chain: false }, place);
    } else if negated {
        let cause = "`not` goes before a condition, or before `in`";
        return Err(reader.scanner().error_at(place, cause));
    }
    comparison(reader, value)
}

/// What follows `left`, if that is a comparison or a chain of two.
fn comparison<L: Language>(reader: &mut L, left: L::Node) -> Result<L::Node> {
    let place = reader.scanner().place();
    if reader.scanner().take("!=") {
        let sides = [left, sum(reader)?];
        let operator = Operator::Compare(Comparison::Equal);
        let equal = reader.build(Form::Binary(operator, sides), place)?;
        return reader.build(Form::Not(equal), place);
    }
    let Some(first) = reader.scanner().take_one(&Comparison::SIGNS) else {
        return Ok(left);
    };
    let value = sum(reader)?;
    let second_place = reader.scanner().spaces().place();
    let Some(second) = reader.scanner().take_one(&Comparison::SIGNS) else {
        let form = Form::Binary(Operator::Compare(first), [left, value]);
        return reader.build(form, place);
    };
    if !first.points_as(second) {
        let cause = "two comparisons must make a range, as in 7 <= x <= 9. \
                     Join any others with `and`.";
        return Err(reader.scanner().error_at(second_place, cause));
    }
    let filter = Filter {
        choices: vec![FilterCase::Both(first.flipped(), second)],
        limits: vec![left, sum(reader)?],
        negated: false,
    };
    reader.build(Form::In { value, filter, is_chain: true }, place)
}

/// What follows `in`: a range, or values and ranges in braces.
fn set<L: Language>(reader: &mut L) -> Result<Filter<L::Node>> {
    let mut filter =
        Filter { choices: Vec::new(), limits: Vec::new(), negated: false };
    let place = reader.scanner().spaces().place();
    let has_braces = reader.scanner().take("{");
    loop {
        filter.limits.push(reader.nested(sum)?);
        if reader.scanner().spaces().take("..") {
            filter.limits.push(reader.nested(sum)?);
            filter.choices.push(FilterCase::RANGE);
        } else if has_braces {
            filter.choices.push(FilterCase::One(Comparison::Equal));
        } else {
            let cause = "`in` takes a range or a set, as in 7..9 or {6, 8}";
            return Err(reader.scanner().error_at(place, cause));
        }
        if !has_braces {
            return Ok(filter);
        } else if !reader.scanner().spaces().take(",") {
            return reader.scanner().close("}").map(|()| filter);
        }
    }
}

/// Products added and subtracted.
fn sum<L: Language>(reader: &mut L) -> Result<L::Node> {
    chain(reader, &Operator::SUM, |reader| {
        chain(reader, &Operator::PRODUCT, signed)
    })
}

/// Parts joined from left to right by any of `signs`.
fn chain<L: Language>(
    reader: &mut L,
    signs: &[(&str, Operator)],
    part: LevelReader<L>,
) -> Result<L::Node> {
    let mut left = part(reader)?;
    loop {
        let place = reader.scanner().spaces().place();
        let Some(operator) = reader.scanner().take_one(signs) else {
            return Ok(left);
        };
        let sides = [left, part(reader)?];
        left = reader.build(Form::Binary(operator, sides), place)?;
    }
}

/// An operand, perhaps with a minus sign.
fn signed<L: Language>(reader: &mut L) -> Result<L::Node> {
    let place = reader.scanner().spaces().place();
    if !reader.scanner().take("-") {
        return reader.operand();
    }
    let inside = reader.nested(signed)?;
    reader.build(Form::Negative(inside), place)
}
