//! Finds the totals that a term with no names can make, and refuses one that
//! could never end, divide by zero, overflow or pass a limit. What cannot be
//! reached is not checked.

mod bounds;
mod cost;
mod dice;
#[cfg(test)]
mod tests;
mod totals;

use super::error::{
    CheckError, NEGATIVE_REPEATS, OVERFLOW, at, past_limit, require,
};
use super::exact::{OddsBudget, solve};
use super::follow::{self, NoSolution};
use super::{
    Branches, Members, Node, Pool, PoolMeasure, Query, RollGroup, Values,
};
use crate::dice::limits;
use crate::text::commas;
use crate::text::filter::{Filter, FilterCase};
use crate::text::operators::Operator;
pub(super) use bounds::bounds;
use cost::RollCost;
use dice::DieStats;
use totals::{NEGLIGIBLE, PoolBounds, SetArithmetic, TotalSet, Totals, WORK};

const NEGATIVE_DICE: &str =
    "this may be a negative number of dice. Try max(0, x) as the count.";
const UNTIL_TOO_LARGE: &str = "this `until` is too large to be sure that it \
    ends. Wait for a roll of fewer dice.";
const NEVER_MET: &str =
    "this `until` would never end: no roll meets it. Check its numbers.";
const NO_DICE: &str = "this `until` would never end: no try differs from the \
    last, as a name keeps its value. Put the dice inside, as in until(d6 = 6).";

type Checked<T = TotalSet> = Result<T, CheckError>;

/// The totals of a `tree` with no name from outside, and the dice thrown in an
/// average roll. Parts that must be solved for that draw on the `budget`.
pub(super) fn check(
    tree: &Node,
    budget: &mut OddsBudget,
) -> Checked<(TotalSet, u64)> {
    let mut checker = Checker::new(tree, budget);
    let totals = checker.node(tree)?;
    Ok((totals, checker.cost.throws.ceil() as u64))
}

/// Refuses dice in a `tree` whose rerolls or explosions never happen, or never
/// end, whether or not they can be reached.
pub(super) fn check_dice(tree: &Node) -> Checked<()> {
    let check =
        |pool: &Pool| DieStats::of(pool).map(drop).map_err(at(pool.offset));
    tree.pools().into_iter().try_for_each(check)
}

/// The average throws for one die of a pool, rounded up. If they never end, it
/// is more than a round may take.
pub(super) fn throws_per_die(pool: &Pool) -> u64 {
    let throws = DieStats::of(pool).map(|die| die.throws(1).ceil() as u64);
    throws.unwrap_or(limits::PROGRAM_STEPS + 1)
}

struct Checker<'a> {
    sets: SetArithmetic,
    cost: RollCost,
    budget: &'a mut OddsBudget,
}

impl<'a> Checker<'a> {
    fn new(tree: &Node, budget: &'a mut OddsBudget) -> Self {
        let sets =
            SetArithmetic { work: WORK, is_arithmetic: tree.is_arithmetic() };
        Self { sets, cost: RollCost::default(), budget }
    }

    fn pay(&mut self, cost: RollCost, offset: usize) -> Checked<()> {
        self.cost.add(cost).map_err(at(offset))
    }

    fn node(&mut self, node: &Node) -> Checked {
        self.cost.steps += 1.0;
        match node {
            Node::Number(number) => Ok(TotalSet::just(*number)),
            Node::Dice(pool) if node.is_term() => Ok(self.dice(pool)?.total),
            Node::Group(pool) if node.is_term() => Ok(self.group(pool)?.total),
            Node::Query(query) if node.is_term() => self.query(query),
            Node::Binary { operator, sides, offset } => {
                let left = self.node(&sides[0])?;
                let right = self.node(&sides[1])?;
                let totals = self.sets.binary(&left, *operator, &right);
                within_limit(*offset, totals)
            }
            Node::If(branches) => self.branches(branches),
            Node::Until { roll, offset } => self.until(roll, *offset),
            _ => self.followed(node),
        }
    }

    /// The totals of a part that is not a term, found by solving its code.
    fn followed(&mut self, node: &Node) -> Checked {
        let offset = node.offset().unwrap_or_default();
        let dice = |pool: &Pool| pool.count.number().unwrap_or(1);
        let dice =
            node.pools().into_iter().map(dice).fold(0, i64::saturating_add);
        let cost = RollCost { throws: dice as f64, ..RollCost::default() };
        self.pay(cost, offset)?;
        let chances = match follow::distribution::<f64>(node, self.budget) {
            Ok(odds) => odds,
            Err(NoSolution::Refused(error)) => return Err(error),
            Err(_) => {
                return within_limit(offset, Ok(bounds(node, self.budget)));
            }
        };
        let explodes = node.explodes();
        let is_tail =
            |&(_, chance): &(i64, f64)| explodes && chance < NEGLIGIBLE;
        let totals = TotalSet {
            values: Values::of(chances.values()),
            below: chances.weights.first().is_some_and(is_tail),
            above: chances.weights.last().is_some_and(is_tail),
        };
        within_limit(offset, Ok(totals.tight_if(!explodes)))
    }

    /// Checks a part without adding its cost to that of the roll.
    fn totals_and_cost(
        &mut self,
        node: &Node,
    ) -> Checked<(TotalSet, RollCost)> {
        let before = std::mem::take(&mut self.cost);
        let totals = self.node(node)?;
        Ok((totals, std::mem::replace(&mut self.cost, before)))
    }

    /// The totals of the branches that can be taken. The dearer is paid for.
    fn branches(&mut self, branches: &Branches) -> Checked {
        let Branches { offset, condition, then, otherwise, .. } = branches;
        let answers = self.node(condition)?.truth().values;
        let (mut parts, mut dearest) = (Vec::new(), RollCost::default());
        for answer in answers.iter() {
            let branch = if answer == 0 { otherwise } else { then };
            let (totals, cost) = self.totals_and_cost(branch)?;
            parts.push(totals);
            dearest = dearest.max(cost);
        }
        self.pay(dearest, *offset)?;
        let totals = TotalSet::any_of(&parts).tight_if(answers.tight);
        within_limit(*offset, Ok(totals))
    }

    fn until(&mut self, roll: &Node, offset: usize) -> Checked {
        let refusal = |cause| {
            at(offset)(format!("{cause}. Wait for something likelier."))
        };
        let (totals, cost) = self.totals_and_cost(roll)?;
        if !totals.can_be_zero() {
            self.cost.add(cost).map_err(refusal)?;
            return Ok(TotalSet::just(1));
        }
        let cause = if roll.has_dice() { NEVER_MET } else { NO_DICE };
        require(totals.can_hold(), cause).map_err(at(offset))?;
        let chance = self.chance_to_hold(roll).map_err(at(offset))?;
        self.cost.add(cost.tried(1.0 / chance)).map_err(refusal)?;
        let tries = libm::log(NEGLIGIBLE) / libm::log1p(-chance);
        let most = (tries.ceil() as i64).max(1);
        if most as u64 > limits::TOTALS {
            return Err(refusal(past_limit(limits::TOTALS, "distinct totals")));
        }
        Ok(TotalSet::open_ended(Values::among(1..=most), chance < 1.0))
    }

    fn chance_to_hold(&mut self, roll: &Node) -> Result<f64, String> {
        let odds = solve::<f64>(roll, self.budget).or(Err(UNTIL_TOO_LARGE))?;
        let successes = odds.weights.iter().filter(|(total, _)| *total != 0);
        let chance = successes.map(|(_, chance)| chance).sum::<f64>().min(1.0);
        require(chance > 0.0, NEVER_MET).map(|()| chance)
    }

    fn dice(&mut self, pool: &Pool) -> Checked<PoolBounds> {
        let count = self.node(&pool.count)?;
        let here = at(pool.offset);
        require(!count.can_be_negative(), NEGATIVE_DICE).map_err(&here)?;
        let dice = count.values.high();
        self.pay(RollCost { dice, ..RollCost::default() }, pool.offset)?;
        let die = DieStats::of(pool).map_err(&here)?;
        let throws = die.throws(dice);
        self.pay(RollCost { throws, ..RollCost::default() }, pool.offset)?;
        let totals = die.totals(&count, &mut self.sets.work);
        let totals = totals.ok_or_else(|| OVERFLOW.into());
        Ok(die.hand(count, within_limit(pool.offset, totals)?))
    }

    /// Bounds the members of any part. A number is a pool of one.
    fn hand(&mut self, node: &Node) -> Checked<PoolBounds> {
        Ok(match node {
            Node::Dice(pool) if node.is_pool() => self.dice(pool)?,
            Node::Group(group) if node.is_pool() => self.group(group)?,
            Node::Call { arguments, .. } if node.is_pool() => {
                let mut hand = self.hand(&arguments[0])?;
                self.hand(&arguments[1])?;
                hand.count = hand.some_members(0);
                hand
            }
            _ => self.member(node)?,
        })
    }

    /// A part's total, as a pool of one.
    fn member(&mut self, node: &Node) -> Checked<PoolBounds> {
        let total = self.node(node)?;
        Ok(PoolBounds { each: total.clone(), total, count: TotalSet::just(1) })
    }

    fn group(&mut self, group: &RollGroup) -> Checked<PoolBounds> {
        let RollGroup { offset, members, selections, scoring } = group;
        let mut hand = match members {
            Members::Listed(rolls) => {
                self.together(rolls, *offset, Self::member)?
            }
            Members::Joined(pools) => {
                let hand = self.together(pools, *offset, Self::hand)?;
                self.pay(RollCost::of_reading(&hand, 1), *offset)?;
                hand
            }
            Members::Repeated { count, roll } => {
                self.repeated(count, roll, *offset)?
            }
        };
        if selections.is_empty() && !scoring.counts() {
            return Ok(hand);
        }
        hand.count = hand.count.kept(selections);
        if scoring.counts() {
            let least = -i64::from(scoring.failure.is_some());
            hand.each = TotalSet::among(least..=1);
        }
        let total = self.sets.sum_of(&hand.each, &hand.count);
        hand.total = within_limit(*offset, total)?.tight_if(false);
        Ok(hand)
    }

    /// The pool of the `members` of all these `parts`.
    fn together(
        &mut self,
        parts: &[Node],
        offset: usize,
        members: fn(&mut Self, &Node) -> Checked<PoolBounds>,
    ) -> Checked<PoolBounds> {
        let mut total = TotalSet::just(0);
        let mut count = TotalSet::just(0);
        let mut each = Vec::new();
        for part in parts {
            let hand = members(self, part)?;
            let sum = self.sets.binary(&total, Operator::Add, &hand.total);
            total = within_limit(offset, sum)?;
            let sum = self.sets.binary(&count, Operator::Add, &hand.count);
            count = within_limit(offset, sum)?;
            each.push(hand.each);
        }
        Ok(PoolBounds { total, each: TotalSet::any_of(&each), count })
    }

    fn repeated(
        &mut self,
        count: &Node,
        roll: &Node,
        offset: usize,
    ) -> Checked<PoolBounds> {
        let count = self.node(count)?;
        let most = count.values.high();
        require(!count.can_be_negative(), NEGATIVE_REPEATS)
            .map_err(at(offset))?;
        if most > limits::REPEATS {
            let cause = past_limit(limits::REPEATS, "rolls in a `repeat`");
            return Err(CheckError { offset, cause });
        }
        if !count.can_be_positive() {
            let total = TotalSet::just(0);
            return Ok(PoolBounds { each: total.clone(), total, count });
        }
        let (each, cost) = self.totals_and_cost(roll)?;
        let advise =
            |cause| at(offset)(format!("{cause}. Repeat it fewer times."));
        self.cost.add(cost.repeated(most)).map_err(advise)?;
        let total = within_limit(offset, self.sets.sum_of(&each, &count))?;
        Ok(PoolBounds { total, each, count })
    }

    fn query(&mut self, query: &Query) -> Checked {
        let hand = self.hand(&query.pool)?;
        let passes = query.measure.arguments().len().max(1);
        self.pay(RollCost::of_reading(&hand, passes), query.offset)?;
        let totals = match &query.measure {
            PoolMeasure::Count(filter) => {
                match self.passes(&hand.each, filter)? {
                    Some(false) => Ok(TotalSet::just(0)),
                    Some(true) => Ok(hand.count),
                    None => Ok(hand.some_members(0)),
                }
            }
            PoolMeasure::Ranked(ranking, rank) => {
                let rank = self.node(rank)?;
                self.sets.ranked(&hand, *ranking, &rank)
            }
            PoolMeasure::Straight => Ok(hand.some_members(1)),
        };
        Ok(within_limit(query.offset, totals)?.tight_if(false))
    }

    /// Whether a `value` passes a filter, if that is the same for every roll.
    fn passes(
        &mut self,
        value: &TotalSet,
        filter: &Filter<Node>,
    ) -> Checked<Option<bool>> {
        let mut limits = filter.limits.iter();
        let mut must_pass = false;
        let mut may_pass = false;
        for &case in &filter.choices {
            let comparisons = match case {
                FilterCase::One(how) => vec![how],
                FilterCase::Both(first, second) => vec![first, second],
            };
            let mut must_meet = true;
            let mut may_meet = true;
            for (how, limit) in comparisons.into_iter().zip(&mut limits) {
                let limit = self.node(limit)?;
                let answers = self.sets.compare(value, how, &limit);
                must_meet &= !answers.can_be_zero();
                may_meet &= answers.can_hold();
            }
            must_pass |= must_meet;
            may_pass |= may_meet;
        }
        Ok((must_pass == may_pass).then_some(must_pass != filter.negated))
    }
}

fn within_limit(offset: usize, totals: Totals) -> Checked {
    let totals = totals.map_err(at(offset))?;
    if totals.values.count() <= limits::TOTALS {
        return Ok(totals);
    }
    let is = if totals.values.tight { "is" } else { "may be" };
    let limit = commas(limits::TOTALS);
    let cause = format!("this {is} past the limit of {limit} distinct totals");
    Err(CheckError { offset, cause })
}
