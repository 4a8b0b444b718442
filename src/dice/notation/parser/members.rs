//! Follows pools through the names of a text, so that dice whose members are
//! read never become one total unseen.

use rustc_hash::FxHashMap;

use super::DiceParser;
use crate::dice::notation::{Name, Node, Statement};
use crate::text::{Result, quoted};

impl DiceParser<'_> {
    /// Refuses a text that reads the members of a name, if a value of that name
    /// could mean either dice or their total.
    pub fn require_clear_members(&self, tree: &Node) -> Result<()> {
        let mut values = FxHashMap::<_, Vec<_>>::default();
        let mut read = Vec::new();
        for node in tree.nodes() {
            // The parser puts braces round a number that stands for a pool.
            read.extend(node.pools_read().iter().map(|pool| {
                let member = pool.only_member();
                member.filter(|member| !member.is_pool()).unwrap_or(pool)
            }));
            let Node::Block(block) = node else { continue };
            for statement in block.all() {
                read.extend(statement.pool_read());
                for (name, value) in statement.assignments() {
                    if name.is_pool || matches!(statement, Statement::Set(_)) {
                        let own = values.entry(name.slot).or_default();
                        own.push((name, value));
                    }
                }
            }
        }
        while let Some(pool) = read.pop() {
            let slots = pool.branches().into_iter().filter_map(Node::slot);
            let given = slots.filter_map(|slot| values.remove(&slot));
            for (name, value) in Vec::from_iter(given.flatten()) {
                self.require_members_kept(name, value)?;
                if name.is_pool {
                    self.require_plain_members(value)?;
                    read.push(value);
                }
            }
        }
        Ok(())
    }

    /// Refuses a number as the `value` of a pool, and several dice as that of a
    /// name for a number.
    fn require_members_kept(&self, name: &Name, value: &Node) -> Result<()> {
        let fault = if name.is_pool && !value.is_pool() {
            "this value is one number. To add dice, write join(p, 2d6); for a \
             pool of one, put the number in braces; for none, write {}."
        } else if !name.is_pool && self.may_have_several(value) {
            "these dice would become one total. For the total, add `+ 0`. For \
             the dice, begin the name as a pool, as in let p = {};"
        } else {
            return Ok(());
        };
        let shown = quoted(&name.text);
        let cause = format!("the members of {shown} are read, but {fault}");
        self.refuse(name.offset, cause)
    }

    /// Whether a part is a pool that may have more than one member.
    pub fn has_several(&self, node: &Node) -> bool {
        match node {
            _ if !node.is_pool() => false,
            Node::Dice(pool) => pool.most_kept() > 1,
            Node::Group(group) => group.most_kept() > 1,
            Node::Name(name) => self.pools.several.contains(&name.slot),
            Node::If(either) => {
                self.has_several(&either.then)
                    || self.has_several(&either.otherwise)
            }
            _ => true,
        }
    }

    /// As `has_several`, for any branch of a value, even within a `let`.
    pub fn may_have_several(&self, value: &Node) -> bool {
        value.branches().into_iter().any(|branch| match branch {
            Node::Block(block) => self.may_have_several(&block.result),
            _ => self.has_several(branch),
        })
    }
}
