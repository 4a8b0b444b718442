//! A slow interpreter of the tree, which says what a text means. Every value is
//! a list of members, and a number is a list of one.

use std::collections::BTreeMap;

use crate::dice::notation::{
    Builtin, Choice, Die, Domain, ExplosionKind, KeepOrDrop, Members,
    Modifiers, Name, Node, Pool, Query, QueryForm, RollGroup, Scoring,
    Statement,
};

type Result<T> = std::result::Result<T, Stop>;

/// Why a round gave no result.
pub(super) enum Stop {
    /// A division by zero, a negative count, or the like.
    Fault,
    /// A `given` did not hold.
    Discarded,
    /// The script has no side for this die.
    Die(u32),
    /// The script has no option for this choice.
    Choice(Offer),
}

/// A choice that waits for a player.
pub(super) struct Offer {
    pub name: String,
    pub is_rival: bool,
    /// Each ascends, and no two are the same.
    pub options: Vec<Vec<i64>>,
    /// What each name holds at the choice.
    pub seen: BTreeMap<String, Vec<i64>>,
}

/// Says which of `n` sides or options comes next, counted from 1.
pub(super) type Script<'a> = &'a mut dyn FnMut(u32) -> Option<u32>;

/// Plays one round, with dice and choices from a `script`.
pub(super) fn run(tree: &Node, script: Script) -> Result<i64> {
    Round { names: BTreeMap::new(), script }.number(tree)
}

struct Round<'a> {
    /// By slot, each name's text and its members, ascending.
    names: BTreeMap<usize, (String, Vec<i64>)>,
    script: Script<'a>,
}

impl Round<'_> {
    fn number(&mut self, node: &Node) -> Result<i64> {
        Ok(self.members(node)?.iter().sum())
    }

    fn members(&mut self, node: &Node) -> Result<Vec<i64>> {
        let mut members = self.value(node)?;
        members.sort_unstable();
        Ok(if node.is_pool() { members } else { vec![members.iter().sum()] })
    }

    fn value(&mut self, node: &Node) -> Result<Vec<i64>> {
        Ok(match node {
            Node::Number(number) => vec![*number],
            Node::Name(name) => self.names[&name.slot].1.clone(),
            Node::Dice(pool) => self.dice(pool)?,
            Node::Group(group) => self.group(group)?,
            Node::Binary { operator, sides, .. } => {
                let left = self.number(&sides[0])?;
                let right = self.number(&sides[1])?;
                vec![operator.apply(left, right).ok_or(Stop::Fault)?]
            }
            Node::If(fork) => match self.number(&fork.condition)? {
                0 => self.members(&fork.otherwise)?,
                _ => self.members(&fork.then)?,
            },
            Node::Query(query) => vec![self.query(query)?],
            Node::Until { roll, .. } => {
                let mut tries = 1;
                while self.number(roll)? == 0 {
                    tries += 1;
                }
                vec![tries]
            }
            Node::Call { function, arguments, .. } => {
                self.call(*function, arguments)?
            }
            Node::Block(block) => {
                self.statements(&block.statements)?;
                self.members(&block.result)?
            }
        })
    }

    fn count(&mut self, count: &Node) -> Result<usize> {
        usize::try_from(self.number(count)?).or(Err(Stop::Fault))
    }

    fn dice(&mut self, pool: &Pool) -> Result<Vec<i64>> {
        let count = self.count(&pool.count)?;
        let die = match &pool.sides {
            None => pool.die.clone(),
            Some(sides) => match self.count(sides)? {
                0 => return Err(Stop::Fault),
                sides => Die::Numbered(sides as u32),
            },
        };
        let Modifiers { clamp, selections, scoring, .. } = &pool.modifiers;
        let mut members = Vec::new();
        for _ in 0..count {
            let values = self.exploded(pool, &die)?.into_iter();
            members.extend(values.map(|value| clamp.apply(value)));
        }
        Ok(scored(members, selections, *scoring))
    }

    fn exploded(&mut self, pool: &Pool, die: &Die) -> Result<Vec<i64>> {
        let mut face = self.rerolled(pool, die)?;
        let mut members = vec![face];
        while let Some(extra) =
            pool.modifiers.explosion.filter(|extra| extra.on.passes(face))
        {
            face = self.rerolled(pool, die)?;
            match extra.kind {
                ExplosionKind::Plain => members.push(face),
                ExplosionKind::Compounding => members[0] += face,
                ExplosionKind::Penetrating => members.push(face - 1),
                ExplosionKind::Once => return Ok(vec![members[0], face]),
            }
        }
        Ok(members)
    }

    fn rerolled(&mut self, pool: &Pool, die: &Die) -> Result<i64> {
        let mut throw = || {
            let side = (self.script)(die.sides());
            side.map(|side| die.face(side)).ok_or(Stop::Die(die.sides()))
        };
        let mut face = throw()?;
        while let Some(reroll) =
            pool.modifiers.reroll.as_ref().filter(|r| r.takes(face))
        {
            face = throw()?;
            if reroll.once {
                break;
            }
        }
        Ok(face)
    }

    fn group(&mut self, group: &RollGroup) -> Result<Vec<i64>> {
        let mut members = Vec::new();
        match &group.members {
            Members::Listed(parts) => {
                for part in parts {
                    members.push(self.number(part)?);
                }
            }
            Members::Repeated { count, roll } => {
                for _ in 0..self.count(count)? {
                    members.push(self.number(roll)?);
                }
            }
            Members::Joined(pools) => {
                for pool in pools {
                    members.extend(self.members(pool)?);
                }
            }
        }
        Ok(scored(members, &group.selections, group.scoring))
    }

    fn query(&mut self, query: &Query) -> Result<i64> {
        let mut parts = query.measure.arguments().iter();
        let mut arguments = Vec::new();
        if query.form == QueryForm::Chain {
            arguments.push(self.number(parts.next().unwrap())?);
        }
        let members = self.members(&query.pool)?;
        for part in parts {
            arguments.push(self.number(part)?);
        }
        Ok(query.measure.of(&members, &arguments))
    }

    fn call(&mut self, name: Builtin, parts: &[Node]) -> Result<Vec<i64>> {
        match name {
            Builtin::Abs => Ok(vec![self.number(&parts[0])?.abs()]),
            Builtin::Pick => match self.count(&parts[0])? {
                0 => Err(Stop::Fault),
                index => self.members(parts.get(index).ok_or(Stop::Fault)?),
            },
            Builtin::Without => {
                let mut left = self.members(&parts[0])?;
                for member in self.members(&parts[1])? {
                    if let Ok(at) = left.binary_search(&member) {
                        left.remove(at);
                    }
                }
                Ok(left)
            }
        }
    }

    fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        statements.iter().try_for_each(|each| self.statement(each))
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Let(..) | Statement::Set(_) => {
                let mut values = Vec::new();
                for (name, value) in statement.assignments() {
                    values.push((name, self.members(value)?));
                }
                for (name, value) in values {
                    self.give(name, value);
                }
            }
            Statement::If { condition, then, otherwise } => {
                let holds = self.number(&condition.node)? != 0;
                self.statements(if holds { then } else { otherwise })?;
            }
            Statement::While { condition, body, .. } => {
                while self.number(condition)? != 0 {
                    self.statements(body)?;
                }
            }
            Statement::For { name, domain, body } => {
                for value in self.domain(domain)? {
                    self.give(name, vec![value]);
                    self.statements(body)?;
                }
            }
            Statement::Given { condition, .. } => {
                if self.number(condition)? == 0 {
                    return Err(Stop::Discarded);
                }
            }
            Statement::Choose(choice) => self.choose(choice)?,
        }
        Ok(())
    }

    fn give(&mut self, name: &Name, members: Vec<i64>) {
        let total = members.iter().sum();
        let held = if name.is_pool { members } else { vec![total] };
        self.names.insert(name.slot, (name.text.clone(), held));
    }

    /// The values of a range upwards, or the members of a pool downwards.
    fn domain(&mut self, domain: &Domain) -> Result<Vec<i64>> {
        Ok(match domain {
            Domain::Range(ends) => {
                let first = self.number(&ends[0].node)?;
                (first..=self.number(&ends[1].node)?).collect()
            }
            Domain::Pool(pool) => {
                self.members(&pool.node)?.into_iter().rev().collect()
            }
        })
    }

    fn choose(&mut self, choice: &Choice) -> Result<()> {
        let Choice { name, domain, condition, is_rival } = choice;
        let mut options = Vec::new();
        for option in options_of(self.domain(domain)?, name.is_pool) {
            self.give(name, option.clone());
            let rule = condition.as_ref().unwrap_or(&Node::Number(1));
            if self.number(rule)? != 0 {
                options.push(option);
            }
        }
        if options.is_empty() {
            return Err(Stop::Fault);
        }
        let Some(pick) = (self.script)(options.len() as u32) else {
            let (name, is_rival) = (name.text.clone(), *is_rival);
            let seen = self.names.values().cloned().collect();
            return Err(Stop::Choice(Offer { name, is_rival, options, seen }));
        };
        self.give(name, options.swap_remove(pick as usize - 1));
        Ok(())
    }
}

/// Each of the `values`, or each set of them if the player `keeps` some.
fn options_of(mut values: Vec<i64>, keeps: bool) -> Vec<Vec<i64>> {
    values.sort_unstable();
    let mut options = if keeps { vec![vec![]] } else { vec![] };
    for value in values {
        let starts = if keeps { options.clone() } else { vec![vec![]] };
        options.extend(
            starts.into_iter().map(|start| [start, vec![value]].concat()),
        );
    }
    options.sort();
    options.dedup();
    options
}

/// The score of each member that the keeps and drops leave.
fn scored(
    mut members: Vec<i64>,
    keeps: &[KeepOrDrop],
    by: Scoring,
) -> Vec<i64> {
    members.sort_unstable();
    for keep in keeps {
        members.drain(keep.dropped(members.len()));
    }
    members.into_iter().map(|member| by.score(member)).collect()
}
