//! How a text uses each of its names: whether the members of a pool matter,
//! and which names are tallies.

use super::Tally;
use crate::dice::notation::{Block, Name, Node, Query, Statement};
use crate::text::operators::Operator;

#[derive(Clone, Default)]
pub(super) struct NameUse<'a> {
    pub name: Option<&'a Name>,
    /// The value of the `let`, and then that of each `set`.
    pub values: Vec<&'a Node>,
    pub is_set: bool,
    pub mentions: usize,
    /// How many of the mentions read the members, and not just the total.
    pub member_reads: usize,
    /// The queries whose pool is just this name.
    pub queries: Vec<&'a Query>,
}

#[derive(Default)]
pub(super) struct NameUses<'a>(pub Vec<NameUse<'a>>);

impl<'a> NameUses<'a> {
    pub fn of(tree: &'a Node) -> Self {
        let mut uses = Self::default();
        let mut read = Vec::new();
        for node in tree.nodes() {
            read.extend(node.pools_read().iter().flat_map(names_of));
            match node {
                Node::Name(name) => uses.entry(name.slot).mentions += 1,
                Node::Query(query) if let Some(slot) = query.pool.slot() => {
                    uses.entry(slot).queries.push(query);
                }
                Node::Block(block) => {
                    for statement in block.all() {
                        uses.add(statement, &mut read);
                    }
                }
                _ => {}
            }
        }
        // The members of a name come from those of its values.
        while let Some(slot) = read.pop() {
            let used = &mut uses.0[slot];
            used.member_reads += 1;
            if used.member_reads == 1 {
                let pools = used.values.iter().filter(|value| value.is_pool());
                read.extend(pools.flat_map(|pool| names_of(pool)));
            }
        }
        uses
    }

    fn entry(&mut self, slot: usize) -> &mut NameUse<'a> {
        self.0.resize(self.0.len().max(slot + 1), NameUse::default());
        &mut self.0[slot]
    }

    /// Records the names that a statement begins or changes, and adds to `read`
    /// those whose members it reads.
    fn add(&mut self, statement: &'a Statement, read: &mut Vec<usize>) {
        read.extend(statement.pool_read().into_iter().flat_map(names_of));
        if let Statement::Choose(choice) = statement {
            read.extend(choice.name.is_pool.then_some(choice.name.slot));
        }
        if let Some(name) = statement.name() {
            self.entry(name.slot).name = Some(name);
        }
        for (name, value) in statement.assignments() {
            let used = self.entry(name.slot);
            used.values.push(value);
            used.is_set |= matches!(statement, Statement::Set(_));
        }
    }

    /// The names that are terms of the result, and are otherwise only added to.
    pub fn tallies(&self, program: &Block) -> Vec<Tally> {
        let mut terms = Vec::new();
        add_terms(&program.result, 1, &mut terms);
        let lets = program.statements.iter().filter_map(|each| match each {
            Statement::Let(name, _) => Some(name.slot),
            _ => None,
        });
        let outermost = Vec::from_iter(lets);
        terms.retain(|term| {
            let slot = term.register as usize;
            let used = &self.0[slot];
            let changes = used.values.iter().skip(1);
            let own = changes.map(|value| additions(value, slot));
            used.is_set
                && used.member_reads == 0
                && outermost.contains(&slot)
                && own.sum::<Option<usize>>() == Some(used.mentions - 1)
        });
        terms
    }
}

fn names_of(pool: &Node) -> impl Iterator<Item = usize> {
    pool.branches().into_iter().filter_map(Node::slot)
}

/// Adds the names that a `sum` adds up, each with what it is multiplied by.
fn add_terms(sum: &Node, factor: i64, terms: &mut Vec<Tally>) {
    if let Node::Name(name) = sum {
        terms.push(Tally { register: name.register(), factor });
    }
    let Node::Binary { operator, sides, .. } = sum else { return };
    let [left, right] = &**sides;
    let factors = match operator {
        Operator::Add => [Some(1), Some(1)],
        Operator::Subtract => [Some(1), Some(-1)],
        Operator::Multiply => [right.number(), left.number()],
        _ => return,
    };
    for (side, own) in sides.iter().zip(factors) {
        if let Some(factor) = own.and_then(|own| own.checked_mul(factor)) {
            add_terms(side, factor, terms);
        }
    }
}

/// How many times a `value` mentions the name in `slot`, provided that every
/// branch adds that name exactly once.
fn additions(value: &Node, slot: usize) -> Option<usize> {
    match value {
        Node::Binary { operator: Operator::Add, sides, .. } => {
            additions(&sides[0], slot).xor(additions(&sides[1], slot))
        }
        Node::Binary { operator: Operator::Subtract, sides, .. } => {
            additions(&sides[0], slot)
        }
        Node::If(fork) => {
            let then = additions(&fork.then, slot)?;
            Some(then + additions(&fork.otherwise, slot)?)
        }
        _ => (value.slot() == Some(slot)).then_some(1),
    }
}

/// Whether a statement is a `while` that changes a name by its own value, and
/// does not test that name.
pub(super) fn has_counter(statement: &Statement) -> bool {
    let Statement::While { condition, .. } = statement else { return false };
    let all = statement.all();
    let tested = condition.free_names();
    let inner = Vec::from_iter(all.iter().filter_map(|each| each.name()));
    all.iter().flat_map(|each| each.assignments()).any(|(name, value)| {
        value.free_names().contains(&name.slot)
            && !tested.contains(&name.slot)
            && inner.iter().all(|begun| begun.slot != name.slot)
    })
}
