//! The grammar that dice notation and craps formulas share, as a recursive
//! descent parser. From loosest to tightest: `if`, `or`, `and`, `not`,
//! comparisons and `in`, sums, products and signs. Each language adds its own
//! operands and builds its own tree.

use super::Result;
use super::filter::{Filter, FilterCase};
use super::operators::{Comparison, Connective, Operator};
use super::scanner::Scanner;

pub(crate) const KEYWORDS: [&str; 7] =
    ["if", "then", "else", "and", "or", "not", "in"];
/// The error for an `if` that stands where an operand belongs.
pub(crate) const IF_NEEDS_BRACKETS: &str = "put this `if` in brackets, to \
    show where it ends, as in 2 + (if a > 3 then 1 else 0)";

pub(crate) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// An operation whose operands are parsed, for `Language::build` to make a node
/// of.
pub(crate) enum Form<N> {
    Negative(N),
    Binary(Operator, [N; 2]),
    Not(N),
    Logic(Connective, [N; 2]),
    In {
        value: N,
        filter: Filter<N>,
        /// Whether the test was typed as `low <= value <= high`.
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
    type Node;

    /// The error for an `if` that has no `else`.
    const NO_ELSE: &'static str =
        "`else` is missing here. For nothing, add `else 0`.";

    fn scanner(&mut self) -> &mut Scanner;

    /// Reads what stands between operators, such as a number or a bracket.
    fn operand(&mut self) -> Result<Self::Node>;

    /// Makes a node of a `form` whose operator was typed at `offset`.
    fn build(
        &mut self,
        form: Form<Self::Node>,
        offset: usize,
    ) -> Result<Self::Node>;

    fn expression(&mut self) -> Result<Self::Node> {
        conditional(self)
    }

    fn keyword(&mut self, word: &str) -> bool {
        self.scanner().spaces().take_word(word, is_in_name)
    }

    /// Whether the user has defined `name`. Where an operand could stand, such
    /// a name hides the keyword that is spelled the same.
    fn defines(&self, _name: &str) -> bool {
        false
    }

    /// Parses a `part` one level deeper, within the limit on nesting.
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

type LevelParser<L> = fn(&mut L) -> Result<<L as Language>::Node>;

/// Parses an `if`, or anything tighter.
pub(crate) fn conditional<L: Language>(parser: &mut L) -> Result<L::Node> {
    let offset = parser.scanner().spaces().place();
    if parser.defines("if") || !parser.keyword("if") {
        return joined(parser, Connective::Or, |parser| {
            joined(parser, Connective::And, condition)
        });
    }
    let start = parser.scanner().spaces().place();
    let condition = parser.nested(L::expression)?;
    let typed = parser.scanner().typed_since(start);
    if !parser.keyword("then") {
        let cause = "`then` belongs here, as in if a > 3 then 1 else 0";
        return Err(parser.scanner().error(cause));
    }
    let then = parser.nested(L::expression)?;
    if !parser.keyword("else") {
        return Err(parser.scanner().error_before(L::NO_ELSE));
    }
    let parts = [condition, then, parser.nested(L::expression)?];
    parser.build(Form::If { parts, typed }, offset)
}

/// Parses `part`s joined by a left-associative `connective`.
fn joined<L: Language>(
    parser: &mut L,
    connective: Connective,
    part: LevelParser<L>,
) -> Result<L::Node> {
    let mut left = part(parser)?;
    loop {
        let offset = parser.scanner().spaces().place();
        if !parser.keyword(connective.word()) {
            return Ok(left);
        }
        let sides = [left, part(parser)?];
        left = parser.build(Form::Logic(connective, sides), offset)?;
    }
}

/// Parses a sum with an optional comparison or `in`, after any `not`s.
fn condition<L: Language>(parser: &mut L) -> Result<L::Node> {
    let offset = parser.scanner().spaces().place();
    if !parser.defines("not") && parser.keyword("not") {
        let inside = parser.nested(condition)?;
        return parser.build(Form::Not(inside), offset);
    }
    let value = sum(parser)?;
    let offset = parser.scanner().spaces().place();
    let negated = parser.keyword("not");
    if parser.keyword("in") {
        let filter = Filter { negated, ..set(parser)? };
        let form = Form::In { value, filter, is_chain: false };
        return parser.build(form, offset);
    } else if negated {
        let cause = "`not` goes before a condition, or before `in`";
        return Err(parser.scanner().error_at(offset, cause));
    }
    comparison(parser, value)
}

/// Parses the comparison, or chain of two, that follows `left`, if any does.
fn comparison<L: Language>(parser: &mut L, left: L::Node) -> Result<L::Node> {
    let offset = parser.scanner().place();
    if parser.scanner().take("!=") {
        let sides = [left, sum(parser)?];
        let operator = Operator::Compare(Comparison::Equal);
        let equal = parser.build(Form::Binary(operator, sides), offset)?;
        return parser.build(Form::Not(equal), offset);
    }
    let Some(first) = parser.scanner().take_one(&Comparison::SIGNS) else {
        return Ok(left);
    };
    let value = sum(parser)?;
    let second_offset = parser.scanner().spaces().place();
    let Some(second) = parser.scanner().take_one(&Comparison::SIGNS) else {
        let form = Form::Binary(Operator::Compare(first), [left, value]);
        return parser.build(form, offset);
    };
    if !first.points_as(second) {
        let cause = "two comparisons must make a range, as in 7 <= x <= 9. \
                     Join any others with `and`.";
        return Err(parser.scanner().error_at(second_offset, cause));
    }
    let filter = Filter {
        choices: vec![FilterCase::Both(first.flipped(), second)],
        limits: vec![left, sum(parser)?],
        negated: false,
    };
    parser.build(Form::In { value, filter, is_chain: true }, offset)
}

/// Parses what follows `in`: a range, or values and ranges in braces.
fn set<L: Language>(parser: &mut L) -> Result<Filter<L::Node>> {
    let mut filter =
        Filter { choices: Vec::new(), limits: Vec::new(), negated: false };
    let offset = parser.scanner().spaces().place();
    let has_braces = parser.scanner().take("{");
    loop {
        filter.limits.push(parser.nested(sum)?);
        if parser.scanner().spaces().take("..") {
            filter.limits.push(parser.nested(sum)?);
            filter.choices.push(FilterCase::RANGE);
        } else if has_braces {
            filter.choices.push(FilterCase::One(Comparison::Equal));
        } else {
            let cause = "`in` takes a range or a set, as in 7..9 or {6, 8}";
            return Err(parser.scanner().error_at(offset, cause));
        }
        if !has_braces {
            return Ok(filter);
        } else if !parser.scanner().spaces().take(",") {
            return parser.scanner().close("}").map(|()| filter);
        }
    }
}

fn sum<L: Language>(parser: &mut L) -> Result<L::Node> {
    chain(parser, &Operator::SUM, |parser| {
        chain(parser, &Operator::PRODUCT, signed)
    })
}

/// Parses `part`s joined by any of the left-associative `signs`.
fn chain<L: Language>(
    parser: &mut L,
    signs: &[(&str, Operator)],
    part: LevelParser<L>,
) -> Result<L::Node> {
    let mut left = part(parser)?;
    loop {
        let offset = parser.scanner().spaces().place();
        let Some(operator) = parser.scanner().take_one(signs) else {
            return Ok(left);
        };
        let sides = [left, part(parser)?];
        left = parser.build(Form::Binary(operator, sides), offset)?;
    }
}

fn signed<L: Language>(parser: &mut L) -> Result<L::Node> {
    let offset = parser.scanner().spaces().place();
    if !parser.scanner().take("-") {
        return parser.operand();
    }
    let inside = parser.nested(signed)?;
    parser.build(Form::Negative(inside), offset)
}
