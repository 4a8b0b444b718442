//! Reads a formula, by recursive descent, and notes the names that it uses.

use super::formula::{EQUAL, Term};
use super::names::{HistoryVariable, Meaning, NAMES, TableVariable, WORDS};
use crate::craps::table::bet::Bet;
use crate::text::Result;
use crate::text::operators::{Comparison, Operator};
use crate::text::scanner::Scanner;
use crate::text::user_text::{quoted, suggestion};

/// Where a formula stands, which decides what it may read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Bet,
    Odds,
    After,
}

/// The names of one strategy, and what its formulas have used so far.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub counters: Vec<String>,
    pub facts: Vec<(HistoryVariable, bool)>,
    pub watches_money: bool,
    pub counts_money: bool,
    pub terms: usize,
    /// The bets in `stake(...)`, and those in `won(...)` or `lost(...)`.
    pub stakes: Vec<Bet>,
    pub results: Vec<Bet>,
}

impl Vocabulary {
    /// Reads a formula. Odds may also be written `max` or `2x`.
    pub fn parse(&mut self, text: &str, setting: Setting) -> Result<Term> {
        let short = text.trim().to_lowercase();
        let multiple =
            short.strip_suffix(['x', '×']).and_then(|n| n.trim().parse().ok());
        if let (Setting::Odds, Some(multiple)) = (setting, multiple) {
            let flat = Term::TableVariable(TableVariable::Flat);
            return Ok(Term::binary(
                Operator::Multiply,
                Term::Number(multiple),
                flat,
            ));
        } else if setting == Setting::Odds && short == "max" {
            return Ok(Term::TableVariable(TableVariable::MaxOdds));
        }
        let mut parser =
            Parser { scanner: Scanner::new(text)?, vocabulary: self, setting };
        let term = parser.either()?;
        match parser.scanner.spaces().peek() {
            None => Ok(term),
            Some(_) => Err(parser.scanner.error(
                "this does not fit here. Join the parts with `and`, `or`, a \
                 comparison, or + - * /.",
            )),
        }
    }
}

struct Parser<'a> {
    scanner: Scanner,
    vocabulary: &'a mut Vocabulary,
    setting: Setting,
}

/// Whether a character can be part of a name.
pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

impl Parser<'_> {
    /// Conditions joined by `or`.
    fn either(&mut self) -> Result<Term> {
        let mut term = self.both()?;
        while self.keyword("or") {
            let place = self.scanner.spaces().place();
            let other = self.both()?;
            if let Term::Number(2..) = other {
                let cause = "a bare number always holds. Compare it too, as \
                             in point == 6 or point == 8.";
                return Err(self.scanner.error_at(place, cause));
            }
            term = Term::Or(Box::new([term, other]));
        }
        Ok(term)
    }

    /// Conditions joined by `and`.
    fn both(&mut self) -> Result<Term> {
        let mut term = self.condition()?;
        while self.keyword("and") {
            term = Term::And(Box::new([term, self.condition()?]));
        }
        Ok(term)
    }

    /// A sum or a comparison, perhaps after `not`.
    fn condition(&mut self) -> Result<Term> {
        if self.keyword("not") {
            return self.nested(Self::condition).map(Term::negated);
        }
        let left = self.sum()?;
        if self.scanner.spaces().take("!=") {
            return Ok(Term::binary(EQUAL, left, self.sum()?).negated());
        }
        Ok(match self.scanner.take_one(&Comparison::SIGNS) {
            Some(how) => {
                Term::binary(Operator::Compare(how), left, self.sum()?)
            }
            None => left,
        })
    }

    /// Products added and subtracted.
    fn sum(&mut self) -> Result<Term> {
        let mut term = self.product()?;
        while let Some(operator) =
            self.scanner.spaces().take_one(&Operator::SUM)
        {
            term = Term::binary(operator, term, self.product()?);
        }
        Ok(term)
    }

    /// Values multiplied and divided.
    fn product(&mut self) -> Result<Term> {
        let mut term = self.single()?;
        while let Some(operator) =
            self.scanner.spaces().take_one(&Operator::PRODUCT)
        {
            let place = self.scanner.spaces().place();
            let right = self.single()?;
            if let (Operator::DivideDown, Term::Number(0)) = (operator, &right)
            {
                return Err(self
                    .scanner
                    .error_at(place, "this divides by zero"));
            }
            term = Term::binary(operator, term, right);
        }
        Ok(term)
    }

    /// A number, a name, a call or a bracket, perhaps with a minus sign.
    fn single(&mut self) -> Result<Term> {
        self.vocabulary.terms += 1;
        if self.scanner.spaces().take("-") {
            let term = self.nested(Self::single)?;
            return Ok(Term::binary(Operator::Subtract, Term::Number(0), term));
        } else if self.scanner.take("(") {
            let term = self.nested(Self::either)?;
            return self.scanner.close(")").map(|()| term);
        }
        self.scanner.take("$");
        if let Some(number) = self.scanner.number()? {
            return Ok(Term::Number(number));
        }
        let place = self.scanner.place();
        let name = self.scanner.take_while(is_in_name);
        match name.as_str() {
            "" => Err(self.scanner.error("a number or a name belongs here")),
            "min" => self.extreme(Operator::Min),
            "max" => self.extreme(Operator::Max),
            "stake" => {
                let bet = self.bet()?;
                self.vocabulary.stakes.push(bet);
                Ok(Term::TableVariable(TableVariable::Stake(bet)))
            }
            "last_stake" => {
                self.bet().map(|bet| self.recall(HistoryVariable::Decided(bet)))
            }
            "won" | "lost" if self.scanner.spaces().sees("(") => {
                let fact = if name == "won" {
                    HistoryVariable::Won
                } else {
                    HistoryVariable::Lost
                };
                let bet = self.bet()?;
                self.vocabulary.results.push(bet);
                Ok(self.recall(fact(Some(bet))))
            }
            _ => self
                .name(&name)
                .map_err(|cause| self.scanner.error_at(place, cause)),
        }
    }

    /// The values after `min` or `max`.
    fn extreme(&mut self, operator: Operator) -> Result<Term> {
        if !self.scanner.spaces().take("(") {
            return Err(self.scanner.error(
                "this takes values in brackets, as in max(10, cash / 20). \
                 Only odds can be \"max\" alone.",
            ));
        }
        let mut term = self.nested(Self::either)?;
        while self.scanner.spaces().take(",") {
            term = Term::binary(operator, term, self.nested(Self::either)?);
        }
        self.scanner.close(")").map(|()| term)
    }

    /// A bet's name in brackets.
    fn bet(&mut self) -> Result<Bet> {
        if !self.scanner.spaces().take("(") {
            return Err(self.scanner.error("name a bet, as in stake(place 6)"));
        }
        let place = self.scanner.place();
        let name = self.scanner.take_while(|letter| letter != ')');
        self.scanner.close(")")?;
        Bet::named(&name).map_err(|cause| self.scanner.error_at(place, cause))
    }

    /// A counter, or one of the built-in names.
    fn name(&mut self, name: &str) -> Result<Term, String> {
        let counters = &self.vocabulary.counters;
        if let Some(place) = counters.iter().position(|counter| counter == name)
        {
            return Ok(Term::Memory(place));
        }
        match NAMES.iter().find(|(known, _)| *known == name).map(|n| n.1) {
            Some(Meaning::HistoryVariable(fact)) => Ok(self.recall(fact)),
            Some(Meaning::TableVariable(
                TableVariable::Number
                | TableVariable::Flat
                | TableVariable::MaxOdds,
            )) if self.setting != Setting::Odds => {
                Err(format!("`{name}` has a meaning only in a line of odds"))
            }
            Some(Meaning::TableVariable(variable)) => {
                if matches!(
                    variable,
                    TableVariable::Cash | TableVariable::Profit
                ) {
                    self.vocabulary.watches_money = true;
                    self.vocabulary.counts_money |=
                        self.setting == Setting::After;
                }
                Ok(Term::TableVariable(variable))
            }
            None if ["on", "off"].contains(&name) => {
                Err("the point is off when point == 0, and on when point != 0"
                    .into())
            }
            None => {
                let own = counters.iter().map(String::as_str);
                let known = own.chain(NAMES.map(|n| n.0)).chain(WORDS);
                let hint =
                    suggestion(name, known, "Start it under [counters].");
                Err(format!("unknown name {}. {hint}", quoted(name)))
            }
        }
    }

    /// Gives a fact its place in memory.
    fn recall(&mut self, fact: HistoryVariable) -> Term {
        let Vocabulary { counters, facts, .. } = self.vocabulary;
        let place = facts
            .iter()
            .position(|known| known.0 == fact)
            .unwrap_or_else(|| {
                facts.push((fact, fact.accumulates()));
                facts.len() - 1
            });
        facts[place].1 |= self.setting != Setting::After;
        Term::Memory(counters.len() + place)
    }

    /// Steps over a whole word if it comes next.
    fn keyword(&mut self, word: &str) -> bool {
        self.scanner.spaces().take_word(word, is_in_name)
    }

    /// Reads a part one level of nesting down.
    fn nested(&mut self, part: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        self.scanner.descend()?;
        let inside = part(self);
        self.scanner.ascend();
        inside
    }
}
