//! Solves the parts that have members: braces, `repeat` and queries.

use super::TooLarge;
use super::budget::Budget;
use super::distribution::Distribution;
use super::lot::Lot;
use super::names::Known;
use super::pool::{Solved, identical_dice};
use super::question::Question;
use super::solver::Solver;
use super::table::mix;
use super::weight::Weight;
use crate::dice::notation::tree::{Group, Members, Node, Query};

impl<'a, W: Weight> Solver<'a, W> {
    /// The total of braces or a `repeat`.
    pub fn group(
        &mut self,
        group: &'a Group,
        budget: &mut Budget,
    ) -> Solved<W> {
        let score = |value| group.score(value);
        match &group.members {
            Members::Repeated { count, roll } => {
                let counts = self.solve(count, budget)?;
                let die = self.repeated(roll, &counts, budget)?;
                identical_dice(&group.selections, score, die, &counts, budget)
            }
            Members::Listed(members) if group.selections.is_empty() => {
                let mut sum = Distribution::certain(0);
                for member in members {
                    sum =
                        sum.plus(&self.mapped(member, score, budget)?, budget)?;
                }
                Ok(sum)
            }
            Members::Listed(_) => {
                let lot = self.group_lot(group, budget)?;
                lot.answer(Question::Score(group), budget)
            }
        }
    }

    /// One member of a `repeat`. If it is never rolled, it is not solved.
    fn repeated(
        &mut self,
        roll: &'a Node,
        counts: &Distribution<W>,
        budget: &mut Budget,
    ) -> Solved<W> {
        if counts.values().all(|count| count == 0) {
            return Ok(Distribution::certain(0));
        }
        self.solve(roll, budget)
    }

    /// The answer to a query.
    pub fn query(
        &mut self,
        query: &'a Query,
        budget: &mut Budget,
    ) -> Solved<W> {
        if let Some(answer) = self.names.answer(query) {
            return Ok(Distribution::certain(answer));
        }
        let arguments = self.together(query.arguments(), budget)?;
        if let Some(Known::Hand(members)) = self.names.known(&query.pool) {
            budget.visit(arguments.weights.len() * members.len())?;
            return Ok(arguments.map(|list| query.measure.of(members, list)));
        }
        let lot = self.lot(&query.pool, budget)?;
        mix(&arguments.weights, &arguments.total, budget, |list, budget| {
            lot.answer(Question::Measure(&query.measure, list.clone()), budget)
        })
    }

    /// What a pool that is not just a name throws.
    pub fn lot(
        &mut self,
        pool: &'a Node,
        budget: &mut Budget,
    ) -> Result<Lot<'a, W>, TooLarge> {
        match pool {
            Node::Dice(dice) => {
                Lot::of_dice(dice, self.solve(&dice.count, budget)?, budget)
            }
            Node::Group(group) => self.group_lot(group, budget),
            _ => unreachable!("only dice and groups have members of their own"),
        }
    }

    /// What braces or a `repeat` throw.
    fn group_lot(
        &mut self,
        group: &'a Group,
        budget: &mut Budget,
    ) -> Result<Lot<'a, W>, TooLarge> {
        match &group.members {
            Members::Repeated { count, roll } => {
                let counts = self.solve(count, budget)?;
                let die = self.repeated(roll, &counts, budget)?;
                Lot::identical(die, &counts, &group.selections, budget)
            }
            Members::Listed(members) => {
                let mut dice = Vec::new();
                let mut held = 0;
                for member in members {
                    let die = self.solve(member, budget)?;
                    held += die.weights.len() as u64;
                    Budget::check_size(held)?;
                    dice.push(die);
                }
                Ok(Lot::listed(dice, &group.selections))
            }
        }
    }
}
