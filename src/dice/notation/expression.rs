//! `Expression`: a text that has been parsed, compiled and checked, with the
//! library's ways to roll it and the facts that reports need about its form.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use rand::Rng;

use super::code::Code;
use super::error::CheckError;
use super::exact::OddsBudget;
use super::follow::{self, Policy, Solution};
use super::plan::BestPlay;
use super::reading::Source;
use super::roller::Roller;
use super::{Die, Node, Pool, Reading, Values, check, describe};
use crate::dice::limits::PROGRAM_STEPS;
use crate::dice::pair::SIDES;
use crate::dice::{DiceError, DiceSource, RngDice, SeededDice, checked_face};
use crate::sim::Exact;
use crate::text::operators::Operator;
use crate::text::{Diagnostic, Result};

/// Dice in the notation of `dicesim roll`, such as `4d6kh3` or `1d20+5>=15`.
///
/// It displays as it was typed, with single spaces.
///
/// ```
/// use dicesim::dice::{Expression, ScriptedDice};
///
/// let best_three: Expression = "4d6kh3".parse()?;
/// let mut dice = ScriptedDice::new([3, 1, 6, 5]);
/// assert_eq!(best_three.roll(&mut dice)?, 14);
/// assert_eq!(best_three.to_string(), "4d6kh3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Expression {
    /// The text on one line, with single spaces and no label or comments.
    pub(crate) text: String,
    /// The label before a colon, as in `axe: d12`.
    pub(crate) label: Option<String>,
    /// Remarks on keeps and drops that leave every die, or none.
    pub(crate) notes: Vec<String>,
    /// The possible totals, or only their bounds if the text is too large to
    /// solve.
    pub(crate) values: Values,
    /// Whether the totals may go on below `values`, and above them.
    pub(crate) endless: (bool, bool),
    /// The dice thrown in an average roll, or a little more.
    pub(crate) throws: u64,
    /// The names of `Reading::given` that the text uses, in lower case.
    pub(crate) given_used: Vec<String>,
    pub(super) tree: Arc<Node>,
    pub(super) code: Arc<Code>,
    /// `None` for a term, whose odds are found only when they are wanted.
    pub(super) solution: Option<Arc<Solution>>,
}

impl Expression {
    /// Reads dice notation.
    ///
    /// # Errors
    ///
    /// If the text is not notation, or if rolling it could never end, divide
    /// by zero, overflow or pass a limit on size.
    pub fn parse(text: &str) -> Result<Self, ParseExpressionError> {
        Self::parse_as(text, Reading::default()).map_err(ParseExpressionError)
    }

    /// Rolls once and gives the total. A comparison gives 1 or 0.
    ///
    /// A program is run until a round is kept, and makes its choices as the
    /// play with the highest mean does.
    ///
    /// Dice are rolled one at a time, from left to right. For `dF` and
    /// `d{..}`, the source picks a side, counted from 1 at the lowest face.
    ///
    /// # Errors
    ///
    /// If the source fails, or gives a side that the die does not have. With
    /// a program, also if a round cannot be finished: [`DiceError::Program`].
    pub fn roll(&self, dice: &mut impl DiceSource) -> Result<i64, DiceError> {
        thread_local! {
            /// Reused from roll to roll, so that a roll allocates nothing.
            static SPARE: Cell<Option<Box<Roller>>> = const { Cell::new(None) };
        }
        let mut roller =
            SPARE.take().unwrap_or_else(|| Roller::totals_only().into());
        let total = roller.roll(self, &mut CheckedDice(dice));
        SPARE.set(Some(roller));
        total
    }

    /// Parses and checks an expression or a program. A text with names is
    /// checked by solving it, as far as that is in reach.
    pub(crate) fn parse_as(text: &str, reading: Reading) -> Result<Self> {
        let source = Source::read(text, reading)?;
        let mut expression = Self {
            text: source.text.clone(),
            label: source.label.clone(),
            notes: source.notes.clone(),
            values: Values::of([0]),
            endless: (false, false),
            throws: 0,
            given_used: source.given_used.clone(),
            tree: source.tree.clone(),
            code: Code::of(&source.tree).into(),
            solution: None,
        };
        expression.check(reading).map_err(|error| source.refusal(error))?;
        Ok(expression)
    }

    fn check(&mut self, reading: Reading) -> Result<(), CheckError> {
        let budget = &mut OddsBudget::of(OddsBudget::ATTEMPT);
        if self.tree.is_term() {
            let (totals, throws) = check::check(&self.tree, budget)?;
            self.throws = throws;
            self.endless = (totals.below, totals.above);
            self.values = totals.values;
            return Ok(());
        }
        let solution = Arc::new(follow::solve(&self.code, reading)?);
        self.solution = Some(solution.clone());
        let tried = self.try_rounds();
        if let Ok(odds) = &solution.odds {
            // A round that is too long to simulate still has exact odds.
            self.adopt(&odds.chances.weights, odds.lost > 0.0);
            return Ok(());
        }
        check::check_dice(&self.tree)?;
        let bounds = check::bounds(&self.tree, budget);
        self.endless = (bounds.below, bounds.above);
        self.values = Values::of([bounds.values.low(), bounds.values.high()]);
        self.values.tight = false;
        let (Err(fault), None) = (tried, solution.mean) else { return Ok(()) };
        let first_loop =
            self.code.sites.iter().find_map(|site| site.loop_offset);
        let offset = first_loop.or(self.tree.offset()).unwrap_or_default();
        Err(CheckError::new(offset, fault))
    }

    /// Takes the totals from the chances of the `results`, which lack the
    /// rarest ones if `is_cut`.
    fn adopt(&mut self, results: &[(i64, f64)], is_cut: bool) {
        /// A result this rare at an end of those found is part of a tail.
        const TAIL: f64 = 1e-12;
        self.values = Values::of(results.iter().map(|&(result, _)| result));
        let is_rare =
            |end: Option<&(i64, f64)>| end.is_some_and(|end| end.1 < TAIL);
        if is_cut {
            self.values.tight = false;
            self.endless = (is_rare(results.first()), is_rare(results.last()));
        }
    }

    /// Estimates `throws` by rolling a few rounds with a fixed seed.
    fn try_rounds(&mut self) -> Result<(), DiceError> {
        const ROUNDS: u64 = 20;
        const ENOUGH_STEPS: u64 = 1000;
        let mut dice = SeededDice::new(0);
        let mut roller = Roller::totals_only();
        let (mut rounds, mut steps) = (0, 0);
        self.throws = PROGRAM_STEPS;
        while rounds < ROUNDS && steps < ENOUGH_STEPS {
            roller.roll(self, &mut dice)?;
            (rounds, steps) = (rounds + 1, steps + roller.steps_taken());
        }
        self.throws = steps.div_ceil(rounds);
        Ok(())
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(&*self.tree, Node::Block(block) if block.is_program())
    }

    pub(crate) fn discards(&self) -> bool {
        self.code.given.is_some()
    }

    /// The exact share of rounds that a solved program keeps.
    pub(crate) fn kept(&self) -> Option<&Exact> {
        Some(&self.solution.as_ref()?.odds.as_ref().ok()?.kept)
    }

    /// The exact mean of a program with tallies or choices, which may be known
    /// even where the chance of each total is out of reach.
    pub(crate) fn solved_mean(&self) -> Option<f64> {
        self.solution.as_ref()?.mean
    }

    pub(super) fn policy(&self) -> Option<&Policy> {
        self.solution.as_ref()?.policy.as_ref()
    }

    pub(crate) fn best_play(&self) -> Option<BestPlay<'_>> {
        Some(BestPlay { code: &self.code, policy: self.policy()? })
    }

    pub(crate) fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.text)
    }

    pub(crate) fn pair() -> Self {
        Self::parse("2d6").expect("2d6 is notation")
    }

    pub(crate) fn is_pair(&self) -> bool {
        self.plain() == Some((2, SIDES.into()))
    }

    /// The expression read back in words, if it could have been pasted from
    /// another tool. One with a word such as `let` or `count` has none.
    pub(crate) fn in_words(&self) -> Option<String> {
        (!self.tree.has_own_words()).then(|| describe::in_words(&self.tree))
    }

    /// The number of dice and their sides, if this is a plain `NdM`.
    pub(crate) fn plain(&self) -> Option<(usize, u32)> {
        match &*self.tree {
            Node::Dice(pool) => pool.plain(),
            _ => None,
        }
    }

    /// Whether the result is 1 for yes and 0 for no.
    pub(crate) fn is_comparison(&self) -> bool {
        self.tree.is_condition()
    }

    /// The number of faces in braces: `d{1..9}` has nine.
    pub(crate) fn listed_faces(&self) -> u64 {
        let faces = |pool: &Pool| match &pool.die {
            Die::Numbered(_) => 0,
            Die::Listed(faces) => faces.len() as u64,
        };
        self.tree.pools().into_iter().map(faces).sum()
    }

    /// Whether the text only adds, subtracts and multiplies numbered dice.
    pub(crate) fn is_sum(&self) -> bool {
        use Operator::{Add, Multiply, Subtract};
        self.tree.nodes().iter().all(|node| match node {
            Node::Binary { operator: Add | Subtract | Multiply, .. } => true,
            Node::Dice(pool) => {
                !pool.modifiers.scoring.counts()
                    && pool.sides.is_none()
                    && matches!(pool.die, Die::Numbered(_))
            }
            _ => matches!(node, Node::Number(_)),
        })
    }

    /// Whether any die has a face more than once, as `d{1..6,6}` has.
    pub(crate) fn is_loaded(&self) -> bool {
        self.tree.pools().iter().any(|pool| match &pool.die {
            Die::Numbered(_) => false,
            Die::Listed(faces) => !faces.is_sorted_by(|a, b| a < b),
        })
    }

    /// Whether totals beyond `values` are possible: dice explode or are rolled
    /// `until` they pass, or not every state of a program was followed.
    pub(crate) fn explodes(&self) -> bool {
        let is_cut = |solution: &Arc<Solution>| {
            solution.odds.as_ref().map_or(true, |odds| odds.lost > 0.0)
        };
        self.code.explodes || self.solution.as_ref().is_some_and(is_cut)
    }
}

/// Rolls with any generator of the `rand` crate, as [`Expression::roll`] does
/// with [`RngDice`].
///
/// A sample is a `Result` because a round of a program can fail, for example
/// by running past the limit of steps.
///
/// ```
/// use dicesim::dice::{DiceError, Expression};
/// use rand::SeedableRng;
/// use rand::distr::Distribution;
/// use rand::rngs::StdRng;
///
/// let ability = Expression::parse("4d6kh3")?;
/// let scores = ability.sample_iter(StdRng::seed_from_u64(1)).take(6);
/// let scores = scores.collect::<Result<Vec<i64>, DiceError>>()?;
/// assert!(scores.iter().all(|score| (3..=18).contains(score)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl rand::distr::Distribution<Result<i64, DiceError>> for Expression {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<i64, DiceError> {
        self.roll(&mut RngDice(rng))
    }
}

impl FromStr for Expression {
    type Err = ParseExpressionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.text)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Expression").field(&self.text).finish()
    }
}

/// A caller's source, with every face checked, as the roller trusts its dice.
struct CheckedDice<Dice>(Dice);

impl<Dice: DiceSource> DiceSource for CheckedDice<Dice> {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        checked_face(self.0.roll(sides)?, sides)
    }
}

/// Why text is not an [`Expression`]. Its message points at the mistake.
///
/// ```
/// let error = dicesim::dice::Expression::parse("2d0").unwrap_err();
/// assert!(error.to_string().starts_with("this die has no sides"));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub struct ParseExpressionError(Diagnostic);

#[cfg(test)]
mod tests {
    use super::*;

    struct Zeros;

    impl DiceSource for Zeros {
        fn roll(&mut self, _sides: u32) -> Result<u32, DiceError> {
            Ok(0)
        }
    }

    #[test]
    fn a_side_that_the_die_lacks_is_an_error() {
        let total = Expression::parse("4dF").unwrap().roll(&mut Zeros);
        assert_eq!(total, Err(DiceError::NoSuchFace { face: 0, sides: 3 }));
    }
}
