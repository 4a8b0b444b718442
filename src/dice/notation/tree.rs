//! The tree of a dice expression or program. A part is a number, or a pool if
//! it `is_pool`; as a number, a pool is its total.

use std::ops::Range;

use super::{
    Block, Clamp, Die, ExplosionKind, KeepOrDrop, Modifiers, Scoring,
    Statement, distinct, kept,
};
use crate::text::filter::Filter;
use crate::text::operators::{Connective, Operator};

/// A part of an expression. An `offset` is where it was typed, for errors.
#[derive(Clone, Debug)]
pub(super) enum Node {
    /// A literal, or the value of a parameter.
    Number(i64),
    /// The use of a name.
    Name(Name),
    /// Identical dice, as in `4d6kh3`.
    Dice(Box<Pool>),
    /// Braces, `repeat` or `join`.
    Group(Box<RollGroup>),
    /// Arithmetic or a comparison. `-x` is `0 - x`.
    Binary { operator: Operator, sides: Box<[Self; 2]>, offset: usize },
    /// `if`, and also `and`, `or` and `not`.
    If(Box<Branches>),
    /// A function of a pool's members, such as `count`.
    Query(Box<Query>),
    /// How many tries it takes for the roll not to be 0.
    Until { roll: Box<Self>, offset: usize },
    /// Any other function.
    Call { function: Builtin, arguments: Vec<Self>, offset: usize },
    /// Statements and then a result.
    Block(Box<Block>),
}

/// A function that is compiled to instructions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Builtin {
    Abs,
    /// The members of one pool, less one for each equal member of another.
    Without,
    /// The first argument says which of the rest is rolled.
    Pick,
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub offset: usize,
    pub text: String,
    /// The names of a text are numbered from 0, in the order they begin.
    pub slot: usize,
    pub is_pool: bool,
}

impl Node {
    pub fn binary(operator: Operator, sides: [Self; 2], offset: usize) -> Self {
        Self::Binary { operator, sides: Box::new(sides), offset }
    }

    pub fn group(members: Members, offset: usize) -> Self {
        let selections = Vec::new();
        let scoring = Scoring::default();
        Self::Group(RollGroup { offset, members, selections, scoring }.into())
    }

    /// A pool whose one member is the total of this part.
    pub fn in_braces(self, offset: usize) -> Self {
        Self::group(Members::Listed(vec![self]), offset)
    }

    /// `x in 7..9`, or `7 <= x <= 9` if `is_chain`, as a count of a pool of
    /// one.
    pub fn tested(self, test: Filter<Self>, is_chain: bool, at: usize) -> Self {
        let form = if is_chain { QueryForm::Chain } else { QueryForm::In };
        let (pool, measure) = (self.in_braces(at), PoolMeasure::Count(test));
        Self::Query(Query { offset: at, pool, measure, form }.into())
    }

    /// `not` of this part, as the `if` that it stands for.
    pub fn negated(self, offset: usize) -> Self {
        self.chooses([Self::Number(0), Self::Number(1)], offset)
    }

    /// `and` or `or`, as the `if` that it stands for.
    pub fn logic(word: Connective, sides: [Self; 2], offset: usize) -> Self {
        let [first, mut second] = sides;
        if !second.is_condition() {
            second = second.chooses([Self::Number(1), Self::Number(0)], offset);
        }
        match word {
            Connective::And => first.chooses([second, Self::Number(0)], offset),
            Connective::Or => first.chooses([Self::Number(1), second], offset),
        }
    }

    /// An `if` that was not typed, with this part as its condition.
    fn chooses(self, [then, otherwise]: [Self; 2], offset: usize) -> Self {
        let (typed, condition) = (None, self);
        Self::If(Branches { offset, typed, condition, then, otherwise }.into())
    }

    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The value, if this is only arithmetic on plain numbers.
    pub fn constant(&self) -> Option<i64> {
        let Self::Binary { operator, sides, .. } = self else {
            return self.number();
        };
        operator.apply(sides[0].constant()?, sides[1].constant()?)
    }

    pub fn slot(&self) -> Option<usize> {
        match self {
            Self::Name(name) => Some(name.slot),
            _ => None,
        }
    }

    pub fn offset(&self) -> Option<usize> {
        Some(match self {
            Self::Number(_) => return None,
            Self::Name(name) => name.offset,
            Self::Dice(pool) => pool.offset,
            Self::Group(group) => group.offset,
            Self::If(branches) => branches.offset,
            Self::Query(query) => query.offset,
            Self::Block(block) => block.offset,
            Self::Binary { offset, .. }
            | Self::Until { offset, .. }
            | Self::Call { offset, .. } => *offset,
        })
    }

    /// The one roll in braces that have no modifier.
    pub fn only_member(&self) -> Option<&Self> {
        let Self::Group(group) = self else { return None };
        let Members::Listed(members) = &group.members else { return None };
        let is_plain = group.selections.is_empty() && !group.scoring.counts();
        (is_plain && members.len() == 1).then(|| &members[0])
    }

    /// Whether the part has members. A count of successes is only a number.
    pub fn is_pool(&self) -> bool {
        match self {
            Self::Dice(pool) => !pool.modifiers.scoring.counts(),
            Self::Group(group) => !group.scoring.counts(),
            Self::Name(name) => name.is_pool,
            Self::If(fork) => fork.then.is_pool() && fork.otherwise.is_pool(),
            Self::Call { function, .. } => *function == Builtin::Without,
            _ => false,
        }
    }

    pub fn is_condition(&self) -> bool {
        match self {
            Self::Binary { operator, .. } => {
                matches!(operator, Operator::Compare(_))
            }
            Self::Query(query) => query.form != QueryForm::Call,
            Self::Block(block) => block.gives_condition(),
            Self::If(fork) => {
                fork.typed.is_none()
                    || fork.then.is_condition() && fork.otherwise.is_condition()
            }
            _ => false,
        }
    }

    /// Whether the part has a word that no other tool has, such as `let`.
    pub fn has_own_words(&self) -> bool {
        self.nodes().into_iter().any(|node| match node {
            Self::Number(_) | Self::Dice(_) | Self::Binary { .. } => false,
            Self::Call { function, .. } => *function != Builtin::Abs,
            Self::Group(group) => !matches!(group.members, Members::Listed(_)),
            _ => true,
        })
    }

    /// Whether the part has only the dice and arithmetic that other tools
    /// share.
    pub fn is_arithmetic(&self) -> bool {
        self.nodes().into_iter().all(|node| match node {
            Self::Binary { operator, .. } => *operator != Operator::Remainder,
            _ => matches!(node, Self::Number(_) | Self::Dice(_)),
        })
    }

    /// Whether this is a term: a part whose distribution follows from those of
    /// its children by convolution, order statistics or dealing. Any other part
    /// is solved by following its code.
    pub fn is_term(&self) -> bool {
        let is_thrown = |pool: &Self| match pool {
            Self::Dice(_) | Self::Group(_) => pool.is_term(),
            _ => matches!(pool, Self::Name(_)),
        };
        match self {
            Self::Block(_) | Self::Call { .. } => false,
            Self::Dice(pool) => pool.sides.is_none(),
            Self::Query(query)
                if let Self::Call { arguments, .. } = &query.pool =>
            {
                let from_lowest = matches!(
                    query.measure,
                    PoolMeasure::Ranked(RankFunction::Lowest, _)
                );
                !from_lowest && arguments.iter().all(is_thrown)
            }
            _ => self.pools_read().iter().all(is_thrown),
        }
    }

    pub fn has_dice(&self) -> bool {
        matches!(self, Self::Dice(_) | Self::Until { .. })
            || self.children().into_iter().any(Self::has_dice)
    }

    /// Whether there is no limit to the dice thrown, by explosions or `until`.
    pub fn explodes(&self) -> bool {
        self.nodes().into_iter().any(|node| match node {
            Self::Dice(pool) => pool.modifiers.explosion.is_some(),
            _ => matches!(node, Self::Until { .. }),
        })
    }

    /// The children whose members this part reads, and not just their totals.
    pub fn pools_read(&self) -> &[Self] {
        match self {
            Self::Query(query) => std::slice::from_ref(&query.pool),
            Self::Call { function: Builtin::Without, arguments, .. } => {
                arguments
            }
            Self::Group(group) => match &group.members {
                Members::Joined(pools) => pools,
                _ => &[],
            },
            _ => &[],
        }
    }

    /// The parts that this may turn out to be: an `if`'s branches, or itself.
    pub fn branches(&self) -> Vec<&Self> {
        match self {
            Self::If(fork) => {
                [fork.then.branches(), fork.otherwise.branches()].concat()
            }
            _ => vec![self],
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Name(_) => Vec::new(),
            Self::Dice(pool) => {
                [&pool.count].into_iter().chain(&pool.sides).collect()
            }
            Self::Group(group) => match &group.members {
                Members::Listed(parts) | Members::Joined(parts) => {
                    parts.iter().collect()
                }
                Members::Repeated { count, roll } => vec![count, roll],
            },
            Self::Binary { sides, .. } => sides.iter().collect(),
            Self::Until { roll, .. } => vec![roll],
            Self::Call { arguments, .. } => arguments.iter().collect(),
            Self::Block(block) => block.parts(),
            Self::If(fork) => {
                vec![&fork.condition, &fork.then, &fork.otherwise]
            }
            Self::Query(query) => [&query.pool]
                .into_iter()
                .chain(query.measure.arguments())
                .collect(),
        }
    }

    /// As `children`, but of a block only its own `let`s and its result.
    fn children_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Number(_) | Self::Name(_) => Vec::new(),
            Self::Dice(pool) => {
                [&mut pool.count].into_iter().chain(&mut pool.sides).collect()
            }
            Self::Group(group) => match &mut group.members {
                Members::Listed(parts) | Members::Joined(parts) => {
                    parts.iter_mut().collect()
                }
                Members::Repeated { count, roll } => vec![count, roll],
            },
            Self::Binary { sides, .. } => sides.iter_mut().collect(),
            Self::Until { roll, .. } => vec![roll],
            Self::Call { arguments, .. } => arguments.iter_mut().collect(),
            Self::Block(block) => block.values_mut(),
            Self::If(fork) => {
                vec![&mut fork.condition, &mut fork.then, &mut fork.otherwise]
            }
            Self::Query(query) => {
                let limits = match &mut query.measure {
                    PoolMeasure::Count(filter) => &mut filter.limits[..],
                    PoolMeasure::Ranked(_, rank) => std::slice::from_mut(rank),
                    PoolMeasure::Straight => &mut [],
                };
                [&mut query.pool].into_iter().chain(limits).collect()
            }
        }
    }

    /// Makes a `change` to every part of a value, each after its own parts.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Self)) {
        for child in self.children_mut() {
            child.rewrite(change);
        }
        change(self);
    }

    /// This part and all those within it, in postorder.
    pub fn nodes(&self) -> Vec<&Self> {
        let mut nodes = Vec::new();
        let mut waiting = vec![self];
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            waiting.extend(node.children());
        }
        nodes.reverse();
        nodes
    }

    pub fn pools(&self) -> Vec<&Pool> {
        let pools = self.nodes().into_iter().filter_map(|node| match node {
            Self::Dice(pool) => Some(&**pool),
            _ => None,
        });
        pools.collect()
    }

    /// The slots of the names that the part uses but does not begin, ascending.
    pub fn free_names(&self) -> Vec<usize> {
        let nodes = self.nodes();
        let mut slots = distinct(nodes.iter().filter_map(|node| node.slot()));
        for node in nodes {
            if let Self::Block(block) = node {
                let names = block.all().into_iter().filter_map(Statement::name);
                names.for_each(|name| slots.retain(|&slot| slot != name.slot));
            }
        }
        slots
    }
}

/// Identical dice and their modifiers, as in `4d6kh3`.
#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub offset: usize,
    pub count: Node,
    pub die: Die,
    /// The sides, if they are computed as in `d(n)`. They then replace `die`'s.
    pub sides: Option<Node>,
    pub modifiers: Modifiers,
}

impl Pool {
    pub fn new(offset: usize, count: Node, die: Die) -> Self {
        let modifiers = Modifiers::default();
        Self { offset, count, die, sides: None, modifiers }
    }

    /// The number of dice and their sides, if this is a bare `NdM`.
    pub fn plain(&self) -> Option<(usize, u32)> {
        let Die::Numbered(sides) = self.die else { return None };
        let count = self.count.number().filter(|&count| count > 0)?;
        let is_plain = self.sides.is_none()
            && !self.modifiers.changes_dice()
            && self.modifiers.selections.is_empty()
            && !self.modifiers.scoring.counts();
        is_plain.then_some((count as usize, sides))
    }

    pub fn compounds(&self) -> bool {
        self.explodes_as(ExplosionKind::Compounding)
    }

    pub fn explodes_as(&self, kind: ExplosionKind) -> bool {
        self.modifiers.explosion.is_some_and(|explosion| explosion.kind == kind)
    }

    pub fn extra_value(&self, face: i64) -> i64 {
        let explosion = self.modifiers.explosion;
        explosion.map_or(face, |explosion| explosion.kind.extra_value(face))
    }

    /// The most dice that can be kept; very many if their number is rolled.
    pub fn most_kept(&self) -> usize {
        let is_fixed = self.modifiers.explosion.is_none() || self.compounds();
        let dice = self.count.number().filter(|_| is_fixed);
        let dice = dice.map_or(usize::MAX, |dice| dice as usize);
        kept(&self.modifiers.selections, dice)
    }

    /// Whether `number` lies between the lowest and highest value of one die.
    pub fn spans(&self, number: i64) -> bool {
        let (clamp, top) = (self.modifiers.clamp, self.die.top());
        let highest = if self.compounds() { i64::MAX } else { top };
        (clamp.apply(self.die.face(1))..=clamp.apply(highest)).contains(&number)
    }

    /// The die's sides in ascending ranges, cut at each number that a modifier
    /// names. Every test treats all the faces of a range alike, so that large
    /// dice can be checked without listing their faces.
    pub fn face_ranges(&self) -> Vec<FaceRange> {
        let Modifiers { reroll, explosion, clamp, selections: _, scoring } =
            &self.modifiers;
        let (Clamp { min, max }, Scoring { success, failure }) =
            (clamp, scoring);
        let rerolls = reroll.iter().flat_map(|reroll| reroll.on.clone());
        let explosion = explosion.map(|explosion| explosion.on);
        let others = [explosion, *success, *failure];
        let tests = rerolls.chain(others.into_iter().flatten());
        let numbers = tests.map(|test| test.number);
        let mut cuts = vec![0, self.die.sides()];
        for number in numbers.chain(*min).chain(*max) {
            cuts.push(self.die.sides_up_to(number.saturating_sub(1)));
            cuts.push(self.die.sides_up_to(number));
        }
        let cuts = distinct(cuts);
        let ranges = cuts.windows(2).map(|ends| FaceRange {
            low: self.die.face(ends[0] + 1),
            high: self.die.face(ends[1]),
            sides: ends[0] + 1..ends[1] + 1,
        });
        ranges.collect()
    }
}

/// Some neighbouring sides of a die, and their lowest and highest face.
pub(super) struct FaceRange {
    pub sides: Range<u32>,
    pub low: i64,
    pub high: i64,
}

/// A pool made by braces, `repeat` or `join`, and its modifiers.
#[derive(Clone, Debug)]
pub(super) struct RollGroup {
    pub offset: usize,
    pub members: Members,
    pub selections: Vec<KeepOrDrop>,
    pub scoring: Scoring,
}

impl RollGroup {
    /// The most members that can be kept; very many if their number is not
    /// plain.
    pub fn most_kept(&self) -> usize {
        let members = match &self.members {
            Members::Listed(rolls) => Some(rolls.len()),
            Members::Repeated { count, .. } => {
                count.number().map(|count| count as usize)
            }
            Members::Joined(_) => None,
        };
        kept(&self.selections, members.unwrap_or(usize::MAX))
    }
}

/// Where the members of a group come from.
#[derive(Clone, Debug)]
pub(super) enum Members {
    /// The total of each roll.
    Listed(Vec<Node>),
    /// The totals of `count` fresh rolls.
    Repeated { count: Node, roll: Node },
    /// All the members of these parts, each of which `is_pool`.
    Joined(Vec<Node>),
}

/// `if`. Only the chosen branch is rolled.
#[derive(Clone, Debug)]
pub(super) struct Branches {
    pub offset: usize,
    /// The condition as it was typed; `None` for `and`, `or` and `not`.
    pub typed: Option<String>,
    pub condition: Node,
    pub then: Node,
    pub otherwise: Node,
}

impl Branches {
    pub fn is_negation(&self) -> bool {
        self.typed.is_none() && self.then.number() == Some(0)
    }
}

/// A function of a pool's members. The pool is rolled first.
#[derive(Clone, Debug)]
pub(super) struct Query {
    /// Unique among queries, so the compiler uses it as their identity.
    pub offset: usize,
    pub pool: Node,
    pub measure: PoolMeasure,
    pub form: QueryForm,
}

/// How a query was typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum QueryForm {
    Call,
    /// `x in 7..9`, which counts a pool of one.
    In,
    /// `7 <= x <= 9`, whose first limit is rolled before the pool.
    Chain,
}

/// The number that a query asks of a pool.
#[derive(Clone, Debug)]
pub(super) enum PoolMeasure {
    Count(Filter<Node>),
    /// A function with its second argument, which is 1 unless typed.
    Ranked(RankFunction, Node),
    Straight,
}

/// The functions of a pool and a number. For a number below 1, each gives 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RankFunction {
    Highest,
    Lowest,
    Nth,
    Matches,
}

impl PoolMeasure {
    pub fn arguments(&self) -> &[Node] {
        match self {
            Self::Count(filter) => &filter.limits,
            Self::Ranked(_, rank) => std::slice::from_ref(rank),
            Self::Straight => &[],
        }
    }

    /// The answer for `members`, which ascend, given the values of the
    /// `arguments`.
    pub fn of(&self, members: &[i64], arguments: &[i64]) -> i64 {
        match self {
            Self::Count(filter) => {
                let passes = |m: &&i64| filter.passes(**m, arguments);
                members.iter().filter(passes).count() as i64
            }
            Self::Ranked(ranking, _) => match usize::try_from(arguments[0]) {
                Ok(rank @ 1..) => ranking.of(members, rank),
                _ => 0,
            },
            Self::Straight => {
                let is_run = |a: &i64, b: &i64| a.abs_diff(*b) <= 1;
                let runs = members.chunk_by(is_run);
                let lengths = runs.map(|run| run[run.len() - 1] - run[0] + 1);
                lengths.max().unwrap_or(0)
            }
        }
    }
}

impl RankFunction {
    /// The answer for `members`, which ascend, and a `rank` of at least 1.
    fn of(self, members: &[i64], rank: usize) -> i64 {
        let add = |sum: i64, member: &i64| sum.saturating_add(*member);
        match self {
            Self::Highest => members.iter().rev().take(rank).fold(0, add),
            Self::Lowest => members.iter().take(rank).fold(0, add),
            Self::Nth => members.iter().rev().nth(rank - 1).map_or(0, |&m| m),
            Self::Matches => {
                let sets = || members.chunk_by(i64::eq).map(<[i64]>::len);
                let has_enough = |&size: &usize| {
                    sets().filter(|&other| other >= size).count() >= rank
                };
                let largest = sets().max().unwrap_or(0);
                (1..=largest).rfind(has_enough).unwrap_or(0) as i64
            }
        }
    }
}
