//! The tree of a dice expression.
//!
//! A plain `Node` is the core, which is all that is checked, rolled or solved.
//! The parser makes a tree that may have sugar in it too.

use std::ops::Range;

use super::modifiers::{
    Clamp, Die, Explosion, ExplosionKind, KeepOrDrop, Reroll, Scoring, kept,
};
use crate::text::filter::Filter;
use crate::text::operators::Operator;

/// The forms that a tree may have besides those of the core.
pub(super) trait Dialect: Sized {
    /// The parts directly within such a form.
    fn children(&self) -> Vec<&Node<Self>>;
}

/// The dialect of the core, which has no other forms.
#[derive(Clone, Debug)]
pub(super) enum NoSugar {}

impl Dialect for NoSugar {
    fn children(&self) -> Vec<&Node> {
        match *self {}
    }
}

/// A part of an expression. A `place` is where it was typed, for errors.
#[derive(Clone, Debug)]
pub(super) enum Node<S = NoSugar> {
    Number(i64),
    Dice(Box<Pool<S>>),
    Group(Box<RollGroup<S>>),
    /// `-x` is `0 - x`.
    Binary {
        operator: Operator,
        sides: Box<[Self; 2]>,
        place: usize,
    },
    If(Box<Branches<S>>),
    Let(Box<Binding<S>>),
    Name(Name),
    Query(Box<Query<S>>),
    /// How many tries it takes for the roll not to be 0.
    Until {
        roll: Box<Self>,
        place: usize,
    },
    /// Statements and then a result. It is only ever a whole expression.
    Program(Box<Program<S>>),
    /// A list as a single value: the members of one pool, or of several pools
    /// of one. Only the solver of programs makes it, and numbers the lists.
    Record(Vec<Self>),
    Sugar(S),
}

impl<S: Dialect> Node<S> {
    /// Joins two parts with an operator.
    pub fn binary(operator: Operator, sides: [Self; 2], place: usize) -> Self {
        Self::Binary { operator, sides: Box::new(sides), place }
    }

    /// A group with no modifiers.
    pub fn group(members: Members<S>, place: usize) -> Self {
        let selections = Vec::new();
        let scoring = Scoring::default();
        Self::Group(RollGroup { place, members, selections, scoring }.into())
    }

    /// A pool whose one member is the total of this part.
    pub fn in_braces(self, place: usize) -> Self {
        Self::group(Members::Listed(vec![self]), place)
    }

    /// The value, if this is a plain number.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The slot of the name, if this is just a name.
    pub fn slot(&self) -> Option<usize> {
        match self {
            Self::Name(name) => Some(name.slot),
            _ => None,
        }
    }

    /// The part in the braces, if this is just one part in braces.
    pub fn only_member(&self) -> Option<&Self> {
        if let Self::Group(group) = self
            && let RollGroup { place: _, members, selections, scoring } =
                &**group
            && let Members::Listed(members) = members
            && let [member] = &members[..]
        {
            return (selections.is_empty() && !scoring.counts())
                .then_some(member);
        }
        None
    }

    /// Whether it has members. A count of successes is only a number.
    pub fn is_pool(&self) -> bool {
        match self {
            Self::Dice(pool) => !pool.scoring.counts(),
            Self::Group(group) => !group.scoring.counts(),
            Self::Name(name) => name.is_pool,
            _ => false,
        }
    }

    /// Whether it has only the dice and arithmetic that other tools share.
    pub fn is_arithmetic(&self) -> bool {
        self.nodes().into_iter().all(|node| match node {
            Self::Binary { operator, .. } => *operator != Operator::Remainder,
            _ => matches!(node, Self::Number(_) | Self::Dice(_)),
        })
    }

    /// Whether it is only arithmetic on numbers and names.
    pub fn is_formula(&self) -> bool {
        match self {
            Self::Binary { sides, .. } => sides.iter().all(Self::is_formula),
            _ => matches!(self, Self::Number(_) | Self::Name(_)),
        }
    }

    /// Whether it is worked out from names alone, with nothing rolled or named.
    pub fn is_fixed(&self) -> bool {
        match self {
            Self::Number(_) | Self::Name(_) => true,
            Self::Binary { .. } | Self::If(_) => {
                self.children().into_iter().all(Self::is_fixed)
            }
            Self::Query(query) => {
                let pool = query.pool.only_member().unwrap_or(&query.pool);
                pool.is_fixed() && query.arguments().iter().all(Self::is_fixed)
            }
            _ => false,
        }
    }

    /// The pools directly within it whose members it reads.
    pub fn pools_read(&self) -> &[Self] {
        match self {
            Self::Query(query) => std::slice::from_ref(&query.pool),
            Self::Record(pools) => pools,
            Self::Group(group) => match &group.members {
                Members::Joined(pools) => pools,
                _ => &[],
            },
            _ => &[],
        }
    }

    /// The parts directly within it.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Name(_) => Vec::new(),
            Self::Dice(pool) => vec![&pool.count],
            Self::Group(group) => match &group.members {
                Members::Listed(parts) | Members::Joined(parts) => {
                    parts.iter().collect()
                }
                Members::Repeated { count, roll } => vec![count, roll],
            },
            Self::Binary { sides, .. } => sides.iter().collect(),
            Self::Until { roll, .. } => vec![roll],
            Self::Sugar(sugar) => sugar.children(),
            Self::Record(pools) => pools.iter().collect(),
            Self::Program(program) => {
                let parts =
                    program.statements.iter().flat_map(Statement::parts);
                parts.chain([&program.result]).collect()
            }
            Self::If(branches) => {
                vec![&branches.condition, &branches.then, &branches.otherwise]
            }
            Self::Let(binding) => vec![&binding.roll, &binding.body],
            Self::Query(query) => {
                [&query.pool].into_iter().chain(query.arguments()).collect()
            }
        }
    }

    /// Every part within it and then itself, each after its own parts.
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

    /// Every pool of dice in it.
    pub fn pools(&self) -> Vec<&Pool<S>> {
        let pools = self.nodes().into_iter().filter_map(|node| match node {
            Self::Dice(pool) => Some(&**pool),
            _ => None,
        });
        pools.collect()
    }

    /// The names that it uses but does not define, by slot.
    pub fn free_names(&self) -> Vec<&Name> {
        let mut names: Vec<&Name> = Vec::new();
        // A `let` is listed after every use of its name.
        for node in self.nodes() {
            if let Self::Let(binding) = node {
                names.retain(|name| name.slot != binding.name.slot);
            } else if let Self::Name(name) = node
                && let Err(place) =
                    names.binary_search_by_key(&name.slot, |name| name.slot)
            {
                names.insert(place, name);
            }
        }
        names
    }
}

/// Identical dice and their modifiers, which apply in the order of the fields.
/// Each reader takes it apart in full, so that none can miss a new modifier.
#[derive(Clone, Debug)]
pub(super) struct Pool<S = NoSugar> {
    pub place: usize,
    pub count: Node<S>,
    pub die: Die,
    pub reroll: Option<Reroll>,
    pub explosion: Option<Explosion>,
    pub clamp: Clamp,
    pub selections: Vec<KeepOrDrop>,
    pub scoring: Scoring,
}

impl<S: Dialect> Pool<S> {
    /// Dice with no modifiers.
    pub fn new(place: usize, count: Node<S>, die: Die) -> Self {
        Self {
            place,
            count,
            die,
            reroll: None,
            explosion: None,
            clamp: Clamp::default(),
            selections: Vec::new(),
            scoring: Scoring::default(),
        }
    }

    /// The number of dice and their sides, if this is a plain `NdM`.
    pub fn plain(&self) -> Option<(usize, u32)> {
        let Self {
            place: _,
            count: Node::Number(count @ 1..),
            die: Die::Numbered(sides),
            reroll: None,
            explosion: None,
            clamp: Clamp { min: None, max: None },
            selections,
            scoring: Scoring { success: None, failure: None },
        } = self
        else {
            return None;
        };
        selections.is_empty().then_some((*count as usize, *sides))
    }

    /// Whether its dice explode into themselves.
    pub fn compounds(&self) -> bool {
        self.explodes_as(ExplosionKind::Compounding)
    }

    /// Whether its dice explode in this way.
    pub fn explodes_as(&self, kind: ExplosionKind) -> bool {
        self.explosion.is_some_and(|explosion| explosion.kind == kind)
    }

    /// What a die that an explosion adds is worth, before `min` and `max`.
    pub fn extra_value(&self, face: i64) -> i64 {
        self.explosion.map_or(face, |extra| extra.kind.extra_value(face))
    }

    /// The most dice that it can keep; very many if that is rolled.
    pub fn most_kept(&self) -> usize {
        let is_fixed = self.explosion.is_none() || self.compounds();
        let dice = self.count.number().filter(|_| is_fixed);
        kept(&self.selections, dice.map_or(usize::MAX, |dice| dice as usize))
    }

    /// Whether `number` lies among the values of a single die.
    pub fn spans(&self, number: i64) -> bool {
        let top = self.die.face(self.die.sides());
        let highest = if self.compounds() { i64::MAX } else { top };
        (self.clamp.apply(self.die.face(1))..=self.clamp.apply(highest))
            .contains(&number)
    }

    /// The die's sides in ascending stretches, cut at each number that a
    /// modifier names. Every test treats all the faces of a stretch alike.
    pub fn stretches(&self) -> Vec<Stretch> {
        let Self {
            place: _,
            count: _,
            die: _,
            reroll,
            explosion,
            clamp: Clamp { min, max },
            selections: _,
            scoring: Scoring { success, failure },
        } = self;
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
        cuts.sort_unstable();
        cuts.dedup();
        let stretches = cuts.windows(2).map(|ends| Stretch {
            low: self.die.face(ends[0] + 1),
            high: self.die.face(ends[1]),
            sides: ends[0] + 1..ends[1] + 1,
        });
        stretches.collect()
    }
}

/// Neighbouring sides of a die, and their lowest and highest face.
pub(super) struct Stretch {
    pub sides: Range<u32>,
    pub low: i64,
    pub high: i64,
}

/// A pool made by braces, `repeat` or `join`, and its modifiers.
#[derive(Clone, Debug)]
pub(super) struct RollGroup<S = NoSugar> {
    pub place: usize,
    pub members: Members<S>,
    pub selections: Vec<KeepOrDrop>,
    pub scoring: Scoring,
}

impl<S: Dialect> RollGroup<S> {
    /// The most members that it can keep; very many if that is not plain.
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

/// Where a group's members come from.
#[derive(Clone, Debug)]
pub(super) enum Members<S = NoSugar> {
    /// The total of each roll.
    Listed(Vec<Node<S>>),
    Repeated {
        count: Node<S>,
        roll: Node<S>,
    },
    /// All the members of these parts, each of which `is_pool`.
    Joined(Vec<Node<S>>),
}

impl Members {
    /// The roll at an `index`.
    pub fn roll(&self, index: i64) -> &Node {
        match self {
            Self::Listed(rolls) | Self::Joined(rolls) => &rolls[index as usize],
            Self::Repeated { roll, .. } => roll,
        }
    }
}

/// `if`. Only the chosen branch is rolled.
#[derive(Clone, Debug)]
pub(super) struct Branches<S = NoSugar> {
    pub place: usize,
    /// The condition as it was typed; `None` where this stands for sugar.
    pub typed: Option<String>,
    pub condition: Node<S>,
    pub then: Node<S>,
    pub otherwise: Node<S>,
}

/// `let`: a roll made once, and the part that may use it.
#[derive(Clone, Debug)]
pub(super) struct Binding<S = NoSugar> {
    pub name: Name,
    pub roll: Node<S>,
    pub body: Node<S>,
    /// Whether the body reads the roll's members, and not only its total.
    pub reads_members: bool,
}

impl<S: Dialect> Binding<S> {
    /// Names a roll for a body.
    pub fn new(name: Name, roll: Node<S>, body: Node<S>) -> Self {
        let is_it = |node: &Node<S>| node.slot() == Some(name.slot);
        let reads_members = body.nodes().into_iter().any(|node| match node {
            Node::Let(alias) => alias.reads_members && is_it(&alias.roll),
            _ => node.pools_read().iter().any(is_it),
        });
        Self { name, roll, body, reads_members }
    }
}

/// The name of a roll.
#[derive(Clone, Debug)]
pub(super) struct Name {
    pub place: usize,
    /// Empty where the `let` stands for sugar.
    pub text: String,
    /// The `let`s of an expression are numbered from 0, each with its own.
    pub slot: usize,
    pub is_pool: bool,
}

/// Statements, and then the expression that is their result.
#[derive(Clone, Debug)]
pub(super) struct Program<S = NoSugar> {
    pub statements: Vec<Statement<S>>,
    pub result: Node<S>,
    /// Where the result was typed.
    pub place: usize,
    /// How many slots its names take.
    pub slots: usize,
}

/// One statement of a program. A `for` is read as a `let` and a `while`.
#[derive(Clone, Debug)]
pub(super) enum Statement<S = NoSugar> {
    Let(Name, Node<S>),
    /// All the values are worked out before any name changes.
    Set(Vec<(Name, Node<S>)>),
    While {
        place: usize,
        condition: Node<S>,
        body: Vec<Self>,
    },
    /// The round is thrown away unless the condition holds.
    Given {
        place: usize,
        condition: Node<S>,
    },
    /// The player picks a number between two ends, each of which `is_fixed`.
    Choose(Name, [Node<S>; 2]),
    /// The player picks any members of a pool, which is a `Node::Name`.
    Keep(Name, Node<S>),
}

impl<S> Statement<S> {
    /// The expressions directly within it, or within its statements.
    pub fn parts(&self) -> Vec<&Node<S>> {
        match self {
            Self::Let(_, part)
            | Self::Keep(_, part)
            | Self::Given { condition: part, .. } => vec![part],
            Self::Set(changes) => {
                changes.iter().map(|(_, part)| part).collect()
            }
            Self::Choose(_, ends) => ends.iter().collect(),
            Self::While { condition, body, .. } => {
                let within = body.iter().flat_map(Self::parts);
                [condition].into_iter().chain(within).collect()
            }
        }
    }

    /// Whether the player chooses in it.
    pub fn has_choice(&self) -> bool {
        match self {
            Self::While { body, .. } => body.iter().any(Self::has_choice),
            _ => matches!(self, Self::Choose(..) | Self::Keep(..)),
        }
    }
}

/// A function of a pool's members. The pool is rolled first.
#[derive(Clone, Debug)]
pub(super) struct Query<S = NoSugar> {
    pub place: usize,
    /// A part that `is_pool`.
    pub pool: Node<S>,
    pub measure: PoolMeasure<S>,
}

impl<S> Query<S> {
    /// What is rolled besides the pool, each once.
    pub fn arguments(&self) -> &[Node<S>] {
        match &self.measure {
            PoolMeasure::Count(filter) => &filter.limits,
            PoolMeasure::Ranked(_, rank) => std::slice::from_ref(rank),
            PoolMeasure::Straight => &[],
        }
    }
}

/// What a query finds.
#[derive(Clone, Debug)]
pub(super) enum PoolMeasure<S = NoSugar> {
    Count(Filter<Node<S>>),
    /// With its second argument, which is 1 unless typed.
    Ranked(RankFunction, Node<S>),
    Straight,
}

/// The functions that take a pool and a number. Below 1 each gives 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RankFunction {
    Highest,
    Lowest,
    Nth,
    Matches,
}

impl PoolMeasure {
    /// Its value for `members`, which ascend, and the values of the query's
    /// arguments.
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
                runs.map(|run| run[run.len() - 1] - run[0] + 1)
                    .max()
                    .unwrap_or(0)
            }
        }
    }
}

impl RankFunction {
    /// Its value for `members`, which ascend, and a `rank` of at least 1.
    fn of(self, members: &[i64], rank: usize) -> i64 {
        let add = |sum: i64, member: &i64| sum.saturating_add(*member);
        match self {
            Self::Highest => members.iter().rev().take(rank).fold(0, add),
            Self::Lowest => members.iter().take(rank).fold(0, add),
            Self::Nth => members.iter().rev().nth(rank - 1).map_or(0, |&m| m),
            Self::Matches => {
                let sets = members.chunk_by(|a, b| a == b).map(<[i64]>::len);
                let mut sizes: Vec<_> = sets.collect();
                sizes.sort_unstable();
                sizes.iter().rev().nth(rank - 1).map_or(0, |&size| size as i64)
            }
        }
    }
}
