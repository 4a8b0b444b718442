//! Dice notation, such as `4d6kh3`: one parser and two evaluators.
//!
//! `roller` rolls real dice and `exact` computes the distribution. They
//! share only the syntax tree, so each checks the other.

mod check;
mod describe;
pub(crate) mod exact;
mod modifiers;
mod notes;
mod parser;
mod pasted;
pub(crate) mod roller;
#[cfg(test)]
mod tests;
mod tree;
mod values;

use std::collections::HashSet;

use crate::text::Result;
use crate::text::operators::Operator;
use crate::text::scanner::Scanner;
use tree::{Node, Pool};
pub(crate) use values::Values;

/// An expression that is known to end, to fit the limits and to be defined
/// for every roll.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    /// As it was typed, with single spaces.
    pub text: String,
    /// Where other tools would read it differently.
    pub notes: Vec<String>,
    /// The totals that it can make.
    pub values: Values,
    /// Whether explosions can go on below those totals, and above them.
    pub endless: (bool, bool),
    /// The dice in an average roll, or a little more.
    pub throws: u64,
    tree: Node,
}

impl Expression {
    /// Reads and checks an expression.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = pasted::without_command(&text).to_owned();
        let mut scanner = Scanner::new(&text)?;
        let mut notes = Vec::new();
        let tree = parser::parse(&mut scanner, &mut notes)?;
        let (totals, throws) = check::check(&tree)
            .map_err(|error| scanner.error_at(error.place, error.cause))?;
        let mut seen = HashSet::new();
        notes.retain(|note| seen.insert(note.clone()));
        let endless = (totals.below, totals.above);
        let values = totals.values;
        Ok(Self { text, notes, values, endless, throws, tree })
    }

    /// Two six-sided dice.
    pub fn pair() -> Self {
        Self::parse("2d6").expect("2d6 is notation")
    }

    /// Whether it is just two six-sided dice.
    pub fn is_pair(&self) -> bool {
        self.plain() == Some((2, super::pair::SIDES.into()))
    }

    /// The expression read back in words.
    pub fn in_words(&self) -> String {
        describe::in_words(&self.tree)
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
        matches!(self.tree, Node::Binary { operator: Operator::Compare(_), .. })
    }

    /// Whether it rolls any dice at all.
    pub fn has_dice(&self) -> bool {
        !self.tree.pools().is_empty()
    }

    /// Whether any of its dice explode.
    pub fn explodes(&self) -> bool {
        self.tree.pools().iter().any(|pool| pool.explosion.is_some())
    }

    /// The ways its dice can fall, if it always throws the same dice and
    /// the ways fit a `u32`.
    pub fn ways(&self) -> Option<u32> {
        self.tree.pools().iter().try_fold(1_u32, |ways, pool: &&Pool| {
            let count = pool.count.number().filter(|_| pool.is_fixed())?;
            ways.checked_mul(pool.die.sides().checked_pow(count as u32)?)
        })
    }
}
