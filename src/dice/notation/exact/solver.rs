//! Solves a term with no names. Its parts are independent, so each has a
//! distribution of its own.

use super::deal::PoolQuestion;
use super::mixed::MixedPool;
use super::pool::{self, identical_dice};
use super::{
    OddsBudget, Result, Solved, TooLarge, Weight, Weighted, WeightedLists,
};
use crate::dice::notation::follow::{self, NoSolution};
use crate::dice::notation::{
    Members, Modifiers, Node, Pool, Query, RollGroup, Scoring,
};

/// The distribution of a `tree` with no name from outside. Each face of its
/// dice is charged for first, so that too many are refused before any work.
pub(in crate::dice::notation) fn solve<W: Weight>(
    tree: &Node,
    budget: &mut OddsBudget,
) -> Solved<W> {
    /// About the work that each face of a die leads to, in multiply-adds.
    const FACE_COST: u64 = 400;
    let faces = tree.pools().into_iter().filter(|pool| pool.sides.is_none());
    let faces = faces.map(|pool| u64::from(pool.die.sides()));
    let least = faces.sum::<u64>() * FACE_COST;
    budget.check_affordable::<f64>(least)?;
    let most_left = budget.remaining - least;
    let solved = part(tree, budget);
    budget.remaining = budget.remaining.min(most_left);
    solved
}

fn part<W: Weight>(node: &Node, budget: &mut OddsBudget) -> Solved<W> {
    match node {
        Node::Number(number) => Ok(Weighted::certain(*number)),
        Node::Dice(pool) if node.is_term() => dice(pool, budget),
        Node::Group(pool) if node.is_term() => group(pool, budget),
        Node::Query(asked) if node.is_term() => query(asked, budget),
        Node::Binary { operator, sides, .. } => {
            let left = part::<W>(&sides[0], budget)?;
            left.combined(*operator, part(&sides[1], budget)?, budget)
        }
        Node::If(branches) => {
            let sides = [&branches.otherwise, &branches.then];
            truth::<W>(&branches.condition, budget)?
                .then(budget, |is, budget| part(sides[is as usize], budget))
        }
        Node::Until { roll, .. } => {
            let truth = W::into_floats(truth(roll, budget)?)?;
            W::from_floats(pool::tries(truth, budget)?)
        }
        // The checker has met any fault in it already.
        _ => match follow::distribution(node, budget) {
            Err(NoSolution::TooLarge(cause)) => Err(cause),
            solved => solved.or(Err(TooLarge::Work)),
        },
    }
}

fn dice<W: Weight>(dice: &Pool, budget: &mut OddsBudget) -> Solved<W> {
    let counts = part::<W>(&dice.count, budget)?;
    let Modifiers { explosion, selections, scoring, .. } = &dice.modifiers;
    let is_mixed = explosion.is_some_and(|e| e.kind.has_unlike_extras());
    if is_mixed && !selections.is_empty() {
        let mixed = MixedPool::of_dice(dice, counts, budget)?;
        return mixed.answer(PoolQuestion::Score(*scoring), budget);
    }
    pool::total(dice, counts, budget)
}

fn truth<W: Weight>(node: &Node, budget: &mut OddsBudget) -> Solved<W> {
    let solved = part::<W>(node, budget)?;
    budget.visit(solved.weights.len())?;
    Ok(solved.map(|value| (value != 0).into()))
}

fn group<W: Weight>(group: &RollGroup, budget: &mut OddsBudget) -> Solved<W> {
    let RollGroup { offset: _, members, selections, scoring } = group;
    let keeps_all = selections.is_empty();
    match members {
        Members::Repeated { count, roll } => {
            let [counts, die] = repeated::<W>(count, roll, budget)?;
            identical_dice(selections, *scoring, die, &counts, budget)
        }
        Members::Listed(rolls) if keeps_all => sum(rolls, *scoring, budget),
        Members::Joined(pools) if keeps_all && !scoring.counts() => {
            sum(pools, *scoring, budget)
        }
        Members::Listed(_) | Members::Joined(_) => {
            let mixed = mixed_group::<W>(group, budget)?;
            mixed.answer(PoolQuestion::Score(*scoring), budget)
        }
    }
}

fn sum<W: Weight>(
    parts: &[Node],
    scoring: Scoring,
    budget: &mut OddsBudget,
) -> Solved<W> {
    let mut sum = Weighted::<W>::certain(0);
    for each in parts {
        let each = part::<W>(each, budget)?;
        budget.visit(each.weights.len())?;
        sum = sum.plus(&each.map(|value| scoring.score(value)), budget)?;
    }
    Ok(sum)
}

/// The distributions of a `repeat`'s `count` and of its `roll`, which is not
/// solved if it is never rolled.
fn repeated<W: Weight>(
    count: &Node,
    roll: &Node,
    budget: &mut OddsBudget,
) -> Result<[Weighted<W>; 2]> {
    let counts = part::<W>(count, budget)?;
    let is_rolled = counts.values().any(|count| count != 0);
    let die =
        if is_rolled { part(roll, budget)? } else { Weighted::certain(0) };
    Ok([counts, die])
}

fn query<W: Weight>(query: &Query, budget: &mut OddsBudget) -> Solved<W> {
    let measure = &query.measure;
    let mut arguments = WeightedLists::<W>::certain(Vec::new());
    for node in measure.arguments() {
        let next = part(node, budget)?;
        arguments = arguments.followed_by(&next, budget)?;
    }
    if let Some(member) = query.pool.only_member() {
        let member = part::<W>(member, budget)?;
        return arguments.then(budget, |list, budget| {
            budget.visit(member.weights.len() * (1 + list.len() / 2))?;
            budget.multiply::<W>(member.weights.len() as u64)?;
            Ok(member.clone().map(|value| measure.of(&[value], list)))
        });
    }
    let mixed = mixed::<W>(&query.pool, budget)?;
    arguments.then(budget, |list, budget| {
        mixed.answer(PoolQuestion::Measure(measure, list.to_vec()), budget)
    })
}

/// Any pool of a term, as kinds of independent dice.
pub(in crate::dice::notation) fn mixed<'a, W: Weight>(
    pool: &'a Node,
    budget: &mut OddsBudget,
) -> Result<MixedPool<'a, W>> {
    match pool {
        Node::Dice(dice) => {
            MixedPool::of_dice(dice, part(&dice.count, budget)?, budget)
        }
        Node::Group(group) => mixed_group(group, budget),
        Node::Call { arguments, .. } => mixed::<W>(&arguments[0], budget)?
            .without(mixed(&arguments[1], budget)?, budget),
        _ => unreachable!("the pools of a term are dice, groups or `without`"),
    }
}

fn mixed_group<'a, W: Weight>(
    group: &'a RollGroup,
    budget: &mut OddsBudget,
) -> Result<MixedPool<'a, W>> {
    match &group.members {
        Members::Repeated { count, roll } => {
            let [counts, die] = repeated::<W>(count, roll, budget)?;
            MixedPool::identical(die, &counts, &group.selections, budget)
        }
        Members::Joined(pools) => {
            let mut all = MixedPool::listed(Vec::new(), &group.selections);
            for pool in pools {
                all = all.joined(mixed(pool, budget)?, budget)?;
            }
            Ok(all)
        }
        Members::Listed(members) => {
            let mut dice = Vec::new();
            let mut held = 0;
            for member in members {
                let die = part::<W>(member, budget)?;
                held += die.weights.len() as u64;
                OddsBudget::check_size(held)?;
                dice.push(die);
            }
            Ok(MixedPool::listed(dice, &group.selections))
        }
    }
}
