//! Remembers the parts of an expression that have been solved, so that one
//! within a `let` is solved once for each value of just the names it uses.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::distribution::Distribution;
use super::names::{Uses, slot_of};
use super::table::Key;
use crate::dice::notation::tree::{Binding, Node};

/// The outcomes that may be remembered at once.
const ROOM: usize = 1_000_000;

/// What a part depends on.
pub(super) struct Outline {
    /// The slots of the names that it uses but does not define.
    pub free: Vec<usize>,
    /// How many parts it has, itself included.
    pub size: usize,
    pub has_dice: bool,
}

impl Outline {
    /// Looks through a part.
    fn of(node: &Node) -> Self {
        let nodes = node.nodes();
        let mut free: Vec<_> =
            nodes.iter().copied().filter_map(slot_of).collect();
        free.sort_unstable();
        free.dedup();
        for node in &nodes {
            if let Node::Let(binding) = node {
                free.retain(|&slot| slot != binding.name.slot);
            }
        }
        let has_dice = nodes.iter().any(|node| matches!(node, Node::Dice(_)));
        Self { free, size: nodes.len(), has_dice }
    }
}

/// A part, by its address, and what is known of its free names.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Case {
    pub node: *const Node,
    pub names: Vec<i64>,
}

/// What has been found so far.
#[derive(Default)]
pub(super) struct Memo<'a, W> {
    outlines: FxHashMap<*const Node, Rc<Outline>>,
    uses: FxHashMap<usize, Rc<Uses<'a>>>,
    solved: FxHashMap<Case, Distribution<W>>,
    held: usize,
}

impl<'a, W: Clone> Memo<'a, W> {
    /// What a part depends on.
    pub fn outline(&mut self, node: &Node) -> Rc<Outline> {
        let outline = self.outlines.entry(node);
        outline.or_insert_with(|| Outline::of(node).into()).clone()
    }

    /// How a name is used.
    pub fn uses(&mut self, binding: &'a Binding) -> Rc<Uses<'a>> {
        let uses = self.uses.entry(binding.name.slot);
        uses.or_insert_with(|| Uses::of(binding).into()).clone()
    }

    /// The distribution found for this case before.
    pub fn recall(&self, case: &Case) -> Option<Distribution<W>> {
        self.solved.get(case).cloned()
    }

    /// Remembers a distribution. Without room, it forgets the others first.
    pub fn remember(&mut self, case: Case, distribution: &Distribution<W>) {
        let size = case.names.size() + distribution.weights.len();
        if self.held + size > ROOM {
            self.solved.clear();
            self.held = 0;
        }
        self.held += size;
        self.solved.insert(case, distribution.clone());
    }
}
