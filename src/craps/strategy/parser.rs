//! Reads a formula in the shared grammar, and notes the names that it uses.

use super::formula::Term;
use super::names::{
    HISTORY_NAMES, HistoryVariable, TABLE_NAMES, TableVariable,
};
use super::selection::BetSelection;
use super::{HistorySlot, VariablesRead};
use crate::text::grammar::{self, Form, Language};
use crate::text::operators::Comparison::Equal;
use crate::text::operators::{Connective, Operator};
use crate::text::scanner::Scanner;
use crate::text::{Diagnostic, Result, quoted, suggestion};

/// Where a formula stands, which decides what it may read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Bet,
    Odds,
    After,
    Leave,
}

/// The names of one strategy, and what its formulas have used so far.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub counters: Vec<String>,
    pub history: Vec<HistorySlot>,
    pub reads: VariablesRead,
    pub terms: usize,
    /// The bets in `stake(...)`, and those in `won(...)` or `lost(...)`.
    pub stakes: Vec<BetSelection>,
    pub results: Vec<BetSelection>,
}

impl Vocabulary {
    /// The index in memory of a counter, which hides any built-in name.
    pub fn counter(&self, name: &str) -> Option<usize> {
        self.counters.iter().position(|counter| counter == name)
    }

    /// Reads a formula. Odds may also be written `max` or `2x`.
    pub fn parse(&mut self, text: &str, line_kind: LineKind) -> Result<Term> {
        let short = text.trim().to_lowercase();
        if line_kind == LineKind::Odds {
            let multiple = short.strip_suffix(['x', '×']).map(str::trim);
            if let Some(Ok(multiple)) = multiple.map(str::parse) {
                let flat = Term::TableVariable(TableVariable::Flat);
                let sides = [Term::Number(multiple), flat];
                return Ok(Term::Binary(Operator::Multiply, sides.into()));
            } else if short == "max" && self.counter("max").is_none() {
                return Ok(Term::TableVariable(TableVariable::MaxOdds));
            }
        }
        let scanner = Scanner::new(text)?;
        let mut parser = FormulaParser { scanner, vocabulary: self, line_kind };
        let term = parser.expression()?;
        match parser.scanner.spaces().peek() {
            None => Ok(term),
            Some(_) => Err(parser.scanner.error(
                "this does not fit here. Join the parts with `and`, `or`, a \
                 comparison, or + - * /.",
            )),
        }
    }
}

struct FormulaParser<'a> {
    scanner: Scanner,
    vocabulary: &'a mut Vocabulary,
    line_kind: LineKind,
}

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

impl Language for FormulaParser<'_> {
    type Node = Term;

    fn scanner(&mut self) -> &mut Scanner {
        &mut self.scanner
    }

    fn defines(&self, name: &str) -> bool {
        self.vocabulary.counter(name).is_some()
    }

    fn operand(&mut self) -> Result<Term> {
        self.vocabulary.terms += 1;
        if self.scanner.take("(") {
            let term = self.nested(Self::expression)?;
            return self.scanner.close(")").map(|()| term);
        }
        if self.scanner.take("[") {
            return self.pick();
        }
        self.scanner.take("$");
        match self.scanner.number()? {
            Some(number) => Ok(Term::Number(number)),
            None => self.word(),
        }
    }

    fn build(&mut self, form: Form<Term>, offset: usize) -> Result<Term> {
        let refuse = |cause| Err(self.scanner.error_at(offset, cause));
        Ok(match form {
            Form::Binary(operator, [_, Term::Number(0)])
                if operator.divides() =>
            {
                return refuse("this divides by zero");
            }
            Form::Logic(Connective::Or, [_, Term::Number(2..)]) => {
                return refuse(
                    "a bare number always holds. For one of several, write a \
                     set, as in point in {6, 8}.",
                );
            }
            Form::Negative(term) => {
                self.vocabulary.terms += 1;
                Term::binary(Operator::Subtract, Term::Number(0), term)
            }
            Form::Binary(operator, sides) => {
                Term::Binary(operator, sides.into())
            }
            Form::Not(term) => {
                Term::binary(Operator::Compare(Equal), term, Term::Number(0))
            }
            Form::Logic(connective, sides) => {
                Term::Logic(connective, sides.into())
            }
            Form::In { value, filter, .. } => {
                Term::In(value.into(), filter.into())
            }
            Form::If { parts, .. } => Term::If(parts.into()),
        })
    }
}

impl FormulaParser<'_> {
    fn word(&mut self) -> Result<Term> {
        let start = self.scanner.place();
        let name = self.scanner.take_while(is_in_name);
        let is_call = self.scanner.spaces().sees("(");
        if !is_call && let Some(index) = self.vocabulary.counter(&name) {
            return Ok(Term::Memory(index));
        }
        match name.as_str() {
            "" => Err(self.scanner.error("a number or a name belongs here")),
            "min" => self.min_or_max(Operator::Min),
            "max" => self.min_or_max(Operator::Max),
            "stake" => {
                let bet = self.bet()?;
                self.vocabulary.stakes.push(bet);
                Ok(Term::TableVariable(TableVariable::Stake(bet)))
            }
            "last_stake" => self
                .decided_bet()
                .map(|bet| self.history_term(HistoryVariable::Decided(bet))),
            "payable" => self.payable(start),
            "won" | "lost" if is_call => {
                let bet = self.decided_bet()?;
                self.vocabulary.results.push(bet);
                Ok(self.history_term(match name.as_str() {
                    "won" => HistoryVariable::Won(Some(bet)),
                    _ => HistoryVariable::Lost(Some(bet)),
                }))
            }
            _ if is_call => Err(self.no_function(&name, start)),
            _ => self
                .variable(&name)
                .map_err(|cause| self.scanner.error_at(start, cause)),
        }
    }

    fn no_function(&self, name: &str, start: usize) -> Diagnostic {
        if name == "if" {
            return self.scanner.error_at(start, grammar::IF_NEEDS_BRACKETS);
        }
        let known =
            ["min", "max", "stake", "last_stake", "payable", "won", "lost"];
        let hint = suggestion(name, known, "To multiply, write *.");
        let cause = format!("there is no function {}. {hint}", quoted(name));
        self.scanner.error_at(start, cause)
    }

    /// Reads a `bracket`, or else refuses with this `cause`.
    fn open(&mut self, bracket: &str, cause: &str) -> Result<()> {
        let is_there = self.scanner.spaces().take(bracket);
        if is_there { Ok(()) } else { Err(self.scanner.error(cause)) }
    }

    /// Reads one or more values with commas between, and the `closing` bracket.
    fn list(&mut self, closing: &str) -> Result<Vec<Term>> {
        let mut list = vec![self.nested(Self::expression)?];
        while self.scanner.spaces().take(",") {
            list.push(self.nested(Self::expression)?);
        }
        self.scanner.close(closing).map(|()| list)
    }

    /// Reads what follows the `[` of `[10, 20, 15][step]`.
    fn pick(&mut self) -> Result<Term> {
        let list = self.list("]")?;
        let cause = "say which of the list to take, as in [10, 20, 15][step]";
        self.open("[", cause)?;
        let index = self.nested(Self::expression)?;
        self.scanner.close("]").map(|()| Term::Pick(index.into(), list))
    }

    fn payable(&mut self, start: usize) -> Result<Term> {
        if matches!(self.line_kind, LineKind::After | LineKind::Leave) {
            let cause = "`payable` needs a bet, so use it in a [[bet]]";
            return Err(self.scanner.error_at(start, cause));
        }
        self.open("(", "this takes a stake in brackets, as in payable(unit)")?;
        let stake = self.nested(Self::expression)?;
        self.scanner.close(")").map(|()| Term::Payable(stake.into()))
    }

    /// Reads the name, in brackets, of a bet that the last roll may have
    /// decided.
    fn decided_bet(&mut self) -> Result<BetSelection> {
        let start = self.scanner.place();
        let bets = self.bet()?;
        if let BetSelection::OnPoint(family) = bets {
            let cause = format!(
                "the roll that decides this ends the point. Write `{family}` \
                 for all such bets, or give a number."
            );
            return Err(self.scanner.error_at(start, cause));
        }
        Ok(bets)
    }

    fn min_or_max(&mut self, operator: Operator) -> Result<Term> {
        let cause = "this takes values in brackets, as in max(10, cash / 20). \
                     Only odds can be \"max\" alone.";
        self.open("(", cause)?;
        let terms = self.list(")")?.into_iter();
        let term = terms.reduce(|a, b| Term::binary(operator, a, b));
        Ok(term.expect("a list has a value"))
    }

    fn bet(&mut self) -> Result<BetSelection> {
        self.open("(", "name a bet, as in stake(place 6)")?;
        let start = self.scanner.place();
        let name = self.scanner.take_while(|letter| letter != ')');
        self.scanner.close(")")?;
        BetSelection::named(&name)
            .map_err(|error| self.scanner.point_at(start, error))
    }

    fn variable(&mut self, name: &str) -> Result<Term, String> {
        if let Some(known) = HISTORY_NAMES.iter().find(|row| row.0 == name) {
            return Ok(self.history_term(known.1));
        } else if let Some(known) = TABLE_NAMES.iter().find(|row| row.0 == name)
        {
            return self.table_term(name, known.1);
        } else if name == "if" {
            return Err(grammar::IF_NEEDS_BRACKETS.into());
        } else if ["on", "off"].contains(&name) {
            let how =
                "the point is off when point == 0, and on when point != 0";
            return Err(how.into());
        }
        let counters = self.vocabulary.counters.iter().map(String::as_str);
        let known = counters
            .chain(TABLE_NAMES.map(|(name, _)| name))
            .chain(HISTORY_NAMES.map(|(name, _)| name));
        let hint = suggestion(name, known, "Start it under [counters].");
        Err(format!("unknown name {}. {hint}", quoted(name)))
    }

    /// The term for a table variable, unless this kind of line may not read it.
    fn table_term(
        &mut self,
        name: &str,
        variable: TableVariable,
    ) -> Result<Term, String> {
        use TableVariable::*;
        let reads = &mut self.vocabulary.reads;
        match (variable, self.line_kind) {
            (Number | Flat | MaxOdds, kind) if kind != LineKind::Odds => {
                return Err(format!(
                    "`{name}` has a meaning only in a line of odds"
                ));
            }
            (Cash | Profit | PeakProfit, LineKind::Leave) => {
                reads.money_to_leave = true;
            }
            (PeakProfit, _) => {
                return Err(format!(
                    "`{name}` has a meaning only in `leave_when`. Here, keep \
                     the peak in a counter."
                ));
            }
            (Cash | Profit, kind) => {
                reads.money = true;
                reads.money_after_roll |= kind == LineKind::After;
            }
            _ => {}
        }
        reads.bankroll |= matches!(variable, Cash | Bankroll);
        reads.peak |= variable == PeakProfit;
        reads.unit |= variable == Unit;
        Ok(Term::TableVariable(variable))
    }

    /// The term for a history variable, which gets a slot in memory on first
    /// use.
    fn history_term(&mut self, variable: HistoryVariable) -> Term {
        let slots = &mut self.vocabulary.history;
        let known = slots.iter().position(|slot| slot.variable == variable);
        let index = known.unwrap_or(slots.len());
        if known.is_none() {
            let kept = variable.accumulates();
            slots.push(HistorySlot { variable, kept, ceiling: i64::MAX });
        }
        if self.line_kind != LineKind::After {
            slots[index].kept = true;
        }
        Term::Memory(self.vocabulary.counters.len() + index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::craps::table::Layout;
    use crate::craps::{Bettor, House, Plan, Strategy};

    /// A formula's value with $900 of $1,000 left, and $10 flat on the 6.
    fn value(text: &str, line_kind: LineKind) -> i64 {
        let term = Vocabulary::default().parse(text, line_kind).unwrap();
        let strategy = &Strategy::built_in("pass").unwrap();
        let (house, layout) = (&House::default(), &Layout::default());
        let player =
            Bettor::new(strategy, house, 1000, Plan::default()).unwrap();
        let mut context = player.context(layout, 900);
        (context.number, context.flat, context.max_odds) = (6, 10, 50);
        term.value(&context, &[]).unwrap()
    }

    #[test]
    fn formulas_follow_the_usual_precedence() {
        for (text, expected) in [
            ("2 + 3 * 4", 14),
            ("(2 + 3) * 4", 20),
            ("10 - 3 - 2", 5),
            ("7 / 2", 3),
            ("-profit + $5", 105),
            ("max(10, cash / 20, 3)", 45),
            ("1 or 0 and 0", 1),
            ("not 1 == 2", 1),
            ("if point = 0 then 5 else 60 / point", 5),
            ("cash in {1, 800..900} and 7 not in 1..6", 1),
            ("800 < cash < 900", 0),
            ("profit % 7", 5),
            ("point != 0 and 1 / point", 0),
        ] {
            assert_eq!(value(text, LineKind::Bet), expected, "{text}");
        }
    }

    #[test]
    fn odds_have_short_forms() {
        assert_eq!(value("2x", LineKind::Odds), 20);
        assert_eq!(value("max", LineKind::Odds), 50);
    }

    #[test]
    fn mistakes_are_explained() {
        for (text, expected) in [
            ("1 / 0", "divides by zero"),
            ("point == 6 or 8", "a bare number"),
            ("flat", "only in a line of odds"),
            ("min(1,000, cash)", "as 1000"),
            ("[500,1,500][0]", "`1500` for one"),
            ("mxa(1, 2)", "Did you mean `max`?"),
            ("csah", "unknown name"),
            ("stake(nothing)", "there is no bet"),
            ("1 +", "a number or a name"),
        ] {
            let error =
                Vocabulary::default().parse(text, LineKind::Bet).unwrap_err();
            assert!(error.to_string().contains(expected), "{error}");
        }
    }

    #[test]
    fn only_history_that_a_bet_reads_is_kept() {
        let mut vocabulary = Vocabulary::default();
        vocabulary.parse("won + lost", LineKind::After).unwrap();
        vocabulary.parse("lost", LineKind::Bet).unwrap();
        let kept = vocabulary.history.iter().map(|slot| slot.kept);
        assert!(kept.eq([false, true]));
    }
}
