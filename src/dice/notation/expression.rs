//! An expression that has been read, lowered and checked, and what reports
//! ask about its form.

use std::collections::HashSet;
use std::sync::Arc;

use super::check::CheckError;
use super::exact::program::{NoSolution, ProgramSolution, solve};
use super::modifiers::Die;
use super::parser::{anydice, label, lines};
use super::plan::BestPlay;
use super::roller::Roller;
use super::sugar::{self, Syntax};
use super::tree::{Node, Pool, Statement};
use super::values::Values;
use super::{check, describe, parser};
use crate::dice::limits::PROGRAM_STEPS;
use crate::dice::pair::SIDES;
use crate::dice::seeded::SeededDice;
use crate::dice::source::{DiceError, DiceSource};
use crate::sim::Exact;
use crate::text::operators::Operator;
use crate::text::scanner::{Origin, Scanner};
use crate::text::{Diagnostic, Result};

/// An expression that is known to end, to fit the limits and to be defined
/// for every roll.
#[derive(Clone, Debug)]
pub struct CheckedExpression {
    /// As it was typed, on one line with single spaces and no comments.
    pub text: String,
    /// What it was called before a colon, which `text` leaves out.
    pub label: Option<String>,
    /// On keeps and drops that leave every die, or none.
    pub notes: Vec<String>,
    /// The totals that it can make.
    pub values: Values,
    /// Whether explosions can go on below those totals, and above them.
    pub endless: (bool, bool),
    /// The dice in an average roll, or a little more.
    pub throws: u64,
    /// Those of the names that it was given that it uses, in lower case.
    pub given_used: Vec<String>,
    /// The tree as it was typed.
    syntax: Syntax,
    /// The tree lowered to the core.
    pub(super) tree: Node,
    /// Of a program only: its solution, unless it is too large to have one.
    pub(super) solution: Option<Option<Arc<ProgramSolution>>>,
    best_play: Option<Arc<BestPlay>>,
}

/// How to read an expression.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Reading<'a> {
    /// Names that stand for numbers.
    pub given: &'a [(&'a str, i64)],
    /// Whether a program's choices make its mean lowest, and not highest.
    pub minimizes: bool,
    /// The name of the file that the text came from, for errors.
    pub source: Option<&'a str>,
}

impl CheckedExpression {
    /// Reads and checks an expression.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_as(text, Reading::default())
    }

    /// Reads and checks an expression or a program, which is solved too.
    pub fn parse_as(text: &str, reading: Reading) -> Result<Self> {
        let mut names =
            reading.given.iter().map(|(name, _)| name.to_lowercase());
        if let Some(cause) = names.find_map(|name| parser::error_in_name(&name))
        {
            return Err(Diagnostic::new(cause));
        }
        let code = lines::code(text, reading.given)?;
        Self::from_code(&code, reading).map_err(|refusal| {
            let origin = origin(&code, &code, reading);
            anydice::foreign_line(&code, origin).unwrap_or(refusal)
        })
    }

    /// Reads and checks a text that has no comments.
    fn from_code(code: &str, reading: Reading) -> Result<Self> {
        let text = label::without_command(code.trim_start());
        let label::Labelled { label, rest } =
            label::split(text, origin(code, text, reading))?;
        let text = label::without_command(rest);
        let origin = origin(code, text, reading);
        let scanner = Scanner::of_program(text, origin)?;
        let expression = Self::unlabelled(scanner, reading)?;
        Ok(Self { label, text: lines::one_line(text), ..expression })
    }

    /// Reads and checks what follows any label or command. It leaves `text`
    /// and `label` empty.
    fn unlabelled(mut scanner: Scanner, reading: Reading) -> Result<Self> {
        let parser::Parsed { syntax, mut notes, given_used } =
            parser::parse(&mut scanner, reading.given)?;
        let mut seen = HashSet::new();
        notes.retain(|note| seen.insert(note.clone()));
        let mut expression = Self {
            text: String::new(),
            label: None,
            notes,
            values: Values::of([0]),
            endless: (false, false),
            throws: 0,
            given_used,
            tree: sugar::lower(&syntax),
            syntax,
            solution: None,
            best_play: None,
        };
        expression
            .check(reading.minimizes)
            .map_err(|error| scanner.error_at(error.place, error.cause))?;
        Ok(expression)
    }

    /// Finds the totals that it can make, and what a roll costs.
    fn check(&mut self, minimizes: bool) -> Result<(), CheckError> {
        let Node::Program(program) = &self.tree else {
            let (totals, throws) = check::check(&self.tree)?;
            self.endless = (totals.below, totals.above);
            self.values = totals.values;
            self.throws = throws;
            return Ok(());
        };
        let place = program
            .statements
            .iter()
            .find_map(loop_place)
            .unwrap_or(program.place);
        match solve(program, minimizes) {
            Ok((solution, best_play)) => {
                self.best_play = best_play.map(Arc::new);
                // A round that is too long to simulate still has exact odds.
                let _ = self.try_rounds();
                self.adopt(solution);
                Ok(())
            }
            Err(NoSolution::Refused(error)) => Err(error),
            Err(NoSolution::TooLarge) => {
                self.solution = Some(None);
                self.endless = (true, true);
                self.try_rounds().map_err(|fault| CheckError {
                    place,
                    cause: fault.to_string(),
                })
            }
        }
    }

    /// Takes the totals of a program from its `solution`.
    fn adopt(&mut self, solution: ProgramSolution) {
        /// A result this rare at an end of those found is part of a tail.
        const TAIL: f64 = 1e-12;
        let results = solution.results();
        self.values = Values::of(results.iter().map(|&(result, _)| result));
        let is_rare = |end: Option<&(i64, f64)>| {
            end.is_some_and(|&(_, chance)| chance < TAIL)
        };
        let ends = (is_rare(results.first()), is_rare(results.last()));
        self.solution = Some(Some(solution.into()));
        if self.explodes() {
            self.values.tight = false;
            self.endless = ends;
        }
    }

    /// Rolls a few rounds of a program, for their cost and some of its totals.
    fn try_rounds(&mut self) -> Result<(), DiceError> {
        const ROUNDS: usize = 20;
        const ENOUGH_STEPS: u64 = 1000;
        let mut dice = SeededDice::new(0);
        let mut roller = Roller::totals_only();
        let mut totals = Vec::new();
        let mut steps = 0;
        self.throws = PROGRAM_STEPS;
        while totals.len() < ROUNDS && steps < ENOUGH_STEPS {
            totals.push(roller.roll(self, &mut dice)?);
            steps += roller.steps_taken();
        }
        self.throws = steps / totals.len() as u64;
        self.values = Values::of(totals);
        self.values.tight = false;
        Ok(())
    }

    /// Whether it has statements other than `let`.
    pub fn is_program(&self) -> bool {
        matches!(self.tree, Node::Program(_))
    }

    /// Whether it has a `given`, and so may throw rounds away.
    pub fn discards(&self) -> bool {
        let Node::Program(program) = &self.tree else { return false };
        program.statements.iter().any(|s| matches!(s, Statement::Given { .. }))
    }

    /// The exact share of rounds that a solved program keeps.
    pub fn kept(&self) -> Option<&Exact> {
        Some(&self.solution.as_ref()?.as_ref()?.kept)
    }

    /// The best play, if it is a program with choices.
    pub fn best_play(&self) -> Option<&BestPlay> {
        self.best_play.as_deref()
    }

    /// What reports call it: its label, or else its text.
    pub fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.text)
    }

    /// Two six-sided dice.
    pub fn pair() -> Self {
        Self::parse("2d6").expect("2d6 is notation")
    }

    /// Whether it is just two six-sided dice.
    pub fn is_pair(&self) -> bool {
        self.plain() == Some((2, SIDES.into()))
    }

    /// The expression read back in words, if it could have been pasted from
    /// another tool. One with a word such as `let` or `count` has none.
    pub fn in_words(&self) -> Option<String> {
        describe::in_words(&self.syntax)
    }

    /// The number of dice and their sides, if this is a plain `NdM`.
    pub fn plain(&self) -> Option<(usize, u32)> {
        match &self.tree {
            Node::Dice(pool) => pool.plain(),
            _ => None,
        }
    }

    /// Whether it asks a question, with 1 for yes and 0 for no.
    pub fn is_comparison(&self) -> bool {
        self.syntax.is_condition()
    }

    /// The faces that it holds in lists, as `d{1..9}` has nine.
    pub fn listed_faces(&self) -> u64 {
        let faces = |pool: &Pool| match &pool.die {
            Die::Numbered(_) => 0,
            Die::Listed(faces) => faces.len() as u64,
        };
        self.tree.pools().into_iter().map(faces).sum()
    }

    /// Whether it only adds, subtracts and multiplies numbered dice.
    pub fn is_sum(&self) -> bool {
        use Operator::{Add, Multiply, Subtract};
        self.tree.nodes().iter().all(|node| match node {
            Node::Binary { operator: Add | Subtract | Multiply, .. } => true,
            Node::Dice(pool) => {
                !pool.scoring.counts() && matches!(pool.die, Die::Numbered(_))
            }
            _ => matches!(node, Node::Number(_)),
        })
    }

    /// Whether any of its dice has a face more than once, as `d{1..6,6}` has.
    pub fn is_loaded(&self) -> bool {
        self.tree.pools().iter().any(|pool| match &pool.die {
            Die::Numbered(_) => false,
            Die::Listed(faces) => !faces.is_sorted_by(|a, b| a < b),
        })
    }

    /// Whether it may make totals beyond those listed: its dice explode or are
    /// rolled `until` they pass, or not every state of a program was followed.
    pub fn explodes(&self) -> bool {
        let is_open = |solved: &Option<Arc<ProgramSolution>>| {
            solved.as_ref().is_none_or(|s| s.is_cut)
        };
        self.solution.as_ref().is_some_and(is_open)
            || self.tree.nodes().iter().any(|node| match node {
                Node::Dice(pool) => pool.explosion.is_some(),
                _ => matches!(node, Node::Until { .. }),
            })
    }
}

/// Where the `rest` of some `code` stands, if that is a file or has several
/// lines.
fn origin(code: &str, rest: &str, reading: Reading) -> Option<Origin> {
    let breaks = |text: &str| text.matches('\n').count() as u64;
    (reading.source.is_some() || code.contains('\n')).then(|| Origin {
        file: reading.source.unwrap_or_default().into(),
        first_line: 1 + breaks(code) - breaks(rest),
    })
}

/// Where a statement was typed, if it is a loop.
fn loop_place(statement: &Statement) -> Option<usize> {
    match statement {
        Statement::While { place, .. } => Some(*place),
        _ => None,
    }
}

impl Roller {
    /// Rolls an expression once and gives the total.
    #[inline]
    pub fn roll(
        &mut self,
        expression: &CheckedExpression,
        dice: &mut impl DiceSource,
    ) -> Result<i64, DiceError> {
        self.roll_tree(&expression.tree, expression.best_play(), dice)
    }
}
