//! Turns notation into a syntax tree, by recursive descent.

use super::modifiers::{read_modifiers, signed_number};
use super::tree::{Die, Node, Pool};
use super::{notes, pasted};
use crate::dice::limits;
use crate::text::operators::{Comparison, Operator};
use crate::text::scanner::Scanner;
use crate::text::user_text::{quoted, suggestion};
use crate::text::words::commas;
use crate::text::{Diagnostic, Result};

/// How words begin that people type in place of notation.
const WORDS: [&str; 6] = ["adv", "dis", "drop", "keep", "vs", "with"];
const IN_WORDS: &str = "words are not notation. Advantage is 2d20kh1, \
    disadvantage 2d20kl1, drop the lowest 4d6dl1, and a check 1d20+5>=15.";
const PERCENTILE_SIDES: u32 = 100;
const FUNCTIONS: [(&str, Operator); 4] = [
    ("min", Operator::Min),
    ("max", Operator::Max),
    ("floor", Operator::DivideDown),
    ("ceil", Operator::DivideUp),
];

/// Reads the whole text, adding `notes` where other tools would differ.
pub(super) fn parse(
    scanner: &mut Scanner,
    notes: &mut Vec<String>,
) -> Result<Node> {
    let mut parser = Parser { scanner, notes, rounded: Vec::new() };
    let tree = parser.comparison()?;
    parser.notes.extend(notes::on_rounding(&tree, &parser.rounded));
    match parser.scanner.spaces().peek() {
        None => Ok(tree),
        Some(letter) => Err(parser.unexpected(letter)),
    }
}

/// The text being read, and the notes gathered on the way.
struct Parser<'a> {
    scanner: &'a mut Scanner,
    notes: &'a mut Vec<String>,
    /// The places of the quotients in `floor` and `ceil`.
    rounded: Vec<usize>,
}

impl Parser<'_> {
    /// A sum, or two sums compared.
    fn comparison(&mut self) -> Result<Node> {
        let left = self.sum()?;
        let place = self.scanner.spaces().place();
        let Some(how) = self.scanner.take_one(&Comparison::SIGNS) else {
            return Ok(left);
        };
        let right = self.sum()?;
        let is_explained =
            self.notes.last().is_some_and(|note| note == notes::KEEP_BY_FACE);
        if let Some(number) = right.number().filter(|_| !is_explained) {
            self.notes.extend(notes::on_comparison(&left, how, number));
        }
        Ok(Node::binary(Operator::Compare(how), [left, right], place))
    }

    /// Products added and subtracted.
    fn sum(&mut self) -> Result<Node> {
        self.chain(&Operator::SUM, |parser| {
            parser.chain(&Operator::PRODUCT, Self::signed)
        })
    }

    /// Parts joined from left to right by any of `signs`.
    fn chain(
        &mut self,
        signs: &[(&str, Operator)],
        part: fn(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let mut left = part(self)?;
        loop {
            let place = self.scanner.spaces().place();
            let Some(operator) = self.scanner.take_one(signs) else {
                return Ok(left);
            };
            left = Node::binary(operator, [left, part(self)?], place);
        }
    }

    /// A term, perhaps with a minus sign and labels.
    fn signed(&mut self) -> Result<Node> {
        let place = self.scanner.spaces().place();
        if !self.scanner.take("-") {
            let term = self.term()?;
            pasted::skip_labels(self.scanner)?;
            return Ok(term);
        }
        let sides = [Node::Number(0), self.nested(Self::signed)?];
        Ok(Node::binary(Operator::Subtract, sides, place))
    }

    /// A number, a bracket or a function, any of which may count dice.
    fn term(&mut self) -> Result<Node> {
        let place = self.scanner.place();
        let count = if let Some(number) = self.scanner.number()? {
            Node::Number(number)
        } else if self.scanner.take("(") {
            let inside = self.nested(Self::comparison)?;
            self.close()?;
            inside
        } else if let Some(operator) = self.scanner.take_one(&FUNCTIONS) {
            self.function(operator, place)?
        } else if self.scanner.sees("d") {
            Node::Number(1)
        } else {
            return Err(self.missing_term());
        };
        if !self.scanner.take("d") {
            return Ok(count);
        }
        let mut pool = Pool::new(place, count, self.die()?);
        read_modifiers(self.scanner, &mut pool, self.notes)?;
        Ok(Node::Dice(Box::new(pool)))
    }

    /// The brackets after `min`, `max`, `floor` or `ceil`.
    fn function(&mut self, operator: Operator, place: usize) -> Result<Node> {
        if !self.scanner.spaces().take("(") {
            return Err(self.scanner.error("a `(` is missing here"));
        }
        let mut result = self.nested(Self::comparison)?;
        if matches!(operator, Operator::Min | Operator::Max) {
            if !self.scanner.spaces().sees(",") {
                let cause = "this takes two values, as in max(1d20, 10). For \
                             the highest die, write 2d20kh1.";
                return Err(self.scanner.error(cause));
            }
            while self.scanner.spaces().take(",") {
                let next = self.nested(Self::comparison)?;
                result = Node::binary(operator, [result, next], place);
            }
        } else if let Node::Binary {
            operator: division @ Operator::DivideDown,
            place,
            ..
        } = &mut result
        {
            *division = operator;
            self.rounded.push(*place);
        } else {
            let cause = "`floor` and `ceil` take a quotient and nothing else, \
                         as in ceil(1d6/2)";
            return Err(self.scanner.error_at(place, cause));
        }
        self.close()?;
        Ok(result)
    }

    /// What follows the `d`.
    fn die(&mut self) -> Result<Die> {
        let place = self.scanner.place();
        if self.scanner.take("%") {
            return Ok(Die::Numbered(PERCENTILE_SIDES));
        } else if self.scanner.take("f") {
            return Ok(Die::Listed(vec![-1, 0, 1]));
        } else if self.scanner.take("{") {
            return self.listed_die();
        }
        let cause = match self.scanner.number()? {
            Some(sides @ 1..=limits::SIDES) => {
                return Ok(Die::Numbered(sides as u32));
            }
            Some(0) => "this die has no sides. Give it at least 1.".into(),
            Some(_) => format!(
                "this die is past the limit of {} sides",
                commas(limits::SIDES)
            ),
            None => {
                "the sides belong here, as in d6, d%, dF or d{1,2,2}".into()
            }
        };
        Err(self.scanner.error_at(place, cause))
    }

    /// The faces in braces.
    fn listed_die(&mut self) -> Result<Die> {
        let mut faces = vec![signed_number(self.scanner.spaces(), "d{1,2,2}")?];
        while self.scanner.spaces().take(",") {
            faces.push(signed_number(self.scanner.spaces(), "d{1,2,2}")?);
        }
        self.scanner.close("}")?;
        faces.sort_unstable();
        Ok(Die::Listed(faces))
    }

    /// Reads a part one level of nesting down.
    fn nested(&mut self, part: fn(&mut Self) -> Result<Node>) -> Result<Node> {
        self.scanner.descend()?;
        let inside = part(self);
        self.scanner.ascend();
        inside
    }

    /// Steps over the `)` that must come next.
    fn close(&mut self) -> Result<()> {
        match self.scanner.spaces().peek() {
            Some(')') | None => self.scanner.close(")"),
            Some(letter) => Err(self.unexpected(letter)),
        }
    }

    /// The error for something that is no number, die or bracket.
    fn missing_term(&mut self) -> Diagnostic {
        const EXPECTED: &str = "A number or dice belong here, as in 2d6+3.";
        let place = self.scanner.place();
        let word = self.scanner.take_while(char::is_alphabetic);
        let cause = if self.scanner.sees("{") && word.is_empty() {
            "for the higher of two rolls, write max(a, b)".to_owned()
        } else if word.is_empty() {
            format!("something is missing. {EXPECTED}")
        } else {
            let known = FUNCTIONS.map(|(name, _)| name);
            let hint = suggestion(&word, known, EXPECTED);
            format!("{} is not dice notation. {hint}", quoted(&word))
        };
        self.scanner.error_at(place, cause)
    }

    /// The error for a character that cannot follow what came before.
    fn unexpected(&self, letter: char) -> Diagnostic {
        let shown = quoted(&letter.to_string());
        if letter.is_ascii_digit() || letter == '(' {
            let cause = "an operator is missing before this, such as + or *.";
            return self.scanner.error(cause).about_setting("versus");
        }
        self.scanner.error(match letter {
            _ if WORDS.iter().any(|word| self.scanner.sees(word)) => {
                IN_WORDS.into()
            }
            'd' => "remove the space before this `d`, or add a +".into(),
            'x' => "to multiply, write `*`. To explode, put `!` right after \
                    the die."
                .into(),
            '!' if self.scanner.sees("!=") => {
                super::modifiers::NOT_EQUAL.into()
            }
            'k' | 'r' | 'c' | 'm' | '!' => {
                "a modifier goes right after its dice, with no space or \
                 bracket between, as in 4d6kh3"
                    .into()
            }
            '<' | '>' | '=' => {
                "only one comparison fits here. For a range, add up its rows \
                 in the table of the bare dice."
                    .into()
            }
            ')' => "this `)` closes nothing".into(),
            ',' => {
                "a comma belongs only in min(a,b), max(a,b) or d{1,2}".into()
            }
            _ if letter.is_alphabetic() => format!(
                "{shown} means nothing here. Dice are written as in 3d6."
            ),
            _ => format!("{shown} means nothing here. Remove it."),
        })
    }
}
