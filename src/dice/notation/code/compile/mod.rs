//! Turns a tree into flat code. Dice are thrown in the order typed.
//!
//! This file has the registers, jumps and sites; `values` compiles the parts
//! of an expression, `statements` the statements, and `shortcuts` spares the
//! solver from listing every hand of a named pool, or every state between
//! rolls.

mod shortcuts;
mod statements;
mod values;

use rustc_hash::FxHashMap;

use super::names::{NameUses, has_counter};
use super::{Code, Op, Orderings, Register, Role, RollOutput, Site, SiteKind};
use crate::dice::notation::{Name, Node};
use crate::text::operators::Operator;
use shortcuts::{PendingDeck, drop_aliases};

#[derive(Clone, Copy)]
struct Label(u32);

#[derive(Default)]
struct Compiler<'a> {
    code: Code,
    uses: NameUses<'a>,
    labels: Vec<u32>,
    constants: FxHashMap<i64, Register>,
    offset: usize,
    /// Where the innermost enclosing `while` was typed.
    loop_offset: Option<usize>,
    is_in_loop: bool,
    /// Whether the current part lies within a roll that the solver takes whole.
    is_in_roll: bool,
    /// Whether a player sees the pools, so that every hand must be listed.
    shows_hands: bool,
    /// The tallies that count as 0 here, since they are added afterwards.
    left_out: Vec<Register>,
    /// The registers that already answer queries, by each query's offset.
    answers: FxHashMap<usize, Register>,
    /// The pools whose faces are dealt by a loop that is still to come.
    pending_decks: Vec<PendingDeck>,
}

impl Code {
    /// Compiles a tree that uses no name from outside.
    pub fn of(tree: &Node) -> Self {
        let mut tree = tree.clone();
        tree.rewrite(&mut drop_aliases);
        let tree = &tree;
        let mut compiler = Compiler::new(tree);
        let value = match tree {
            Node::Block(block) => {
                compiler.statements(&block.statements);
                compiler.result(block)
            }
            _ => compiler.number(tree),
        };
        compiler.emit(Op::Result { value });
        let Compiler { mut code, labels, .. } = compiler;
        for target in code.traced.ops.iter_mut().filter_map(Op::target) {
            *target = labels[*target as usize];
        }
        code.prune();
        code
    }
}

impl<'a> Compiler<'a> {
    fn new(tree: &'a Node) -> Self {
        let mut compiler = Self { uses: NameUses::of(tree), ..Self::default() };
        let code = &mut compiler.code;
        code.explodes = tree.explodes();
        for used in &compiler.uses.0 {
            let role = used.name.map(|name| Role {
                text: name.text.clone(),
                is_pool: used.member_reads > 0,
                is_constant: false,
            });
            code.roles.push(role.unwrap_or_default());
            code.initial.push(0);
        }
        if let Node::Block(block) = tree {
            compiler.shows_hands = block.has_choices();
            code.has_counter = block.all().into_iter().any(has_counter);
            code.tallies = compiler.uses.tallies(block);
        }
        compiler
    }

    fn emit(&mut self, op: Op) {
        self.code.traced.ops.push(op);
        self.code.traced.offsets.push(self.offset);
    }

    fn here(&self) -> u32 {
        self.code.traced.ops.len() as u32
    }

    fn add_register(&mut self, role: Role, first: i64) -> Register {
        self.code.roles.push(role);
        self.code.initial.push(first);
        self.code.roles.len() as Register - 1
    }

    fn register(&mut self, is_pool: bool) -> Register {
        self.add_register(Role { is_pool, ..Role::default() }, 0)
    }

    fn constant(&mut self, number: i64) -> Register {
        if let Some(&known) = self.constants.get(&number) {
            return known;
        }
        let role = Role { is_constant: true, ..Role::default() };
        let register = self.add_register(role, number);
        self.constants.insert(number, register);
        register
    }

    fn is_pool(&self, register: Register) -> bool {
        self.code.role(register).is_pool
    }

    fn name_of(&self, register: Register) -> Node {
        Node::Name(Name {
            offset: self.offset,
            text: self.code.role(register).text.clone(),
            slot: register as usize,
            is_pool: self.is_pool(register),
        })
    }

    fn set_to(&mut self, to: Register, number: i64) {
        let from = self.constant(number);
        self.emit(Op::Copy { to, from });
    }

    fn apply(
        &mut self,
        to: Register,
        operator: Operator,
        sides: [Register; 2],
    ) {
        let [left, right] = sides;
        self.emit(match operator {
            Operator::Add => Op::Add { to, left, right },
            Operator::Compare(how) => {
                Op::Compare { to, test: Orderings::of(how), left, right }
            }
            _ => Op::Apply { to, operator, left, right },
        });
    }

    fn increase(&mut self, to: Register, number: i64) {
        let right = self.constant(number);
        self.emit(Op::Add { to, left: to, right });
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    fn mark(&mut self, label: Label) -> Label {
        self.labels[label.0 as usize] = self.here();
        label
    }

    fn label_here(&mut self) -> Label {
        let label = self.label();
        self.mark(label)
    }

    fn jump(&mut self, Label(target): Label) {
        self.emit(Op::Jump { target });
    }

    fn jump_if(&mut self, sides: [Register; 2], test: Orderings, to: Label) {
        let ([left, right], Label(target)) = (sides, to);
        self.emit(Op::Branch { target, test, left, right });
    }

    /// Jumps if a register holds 0, or the empty pool.
    fn jump_if_zero(&mut self, value: Register, to: Label) {
        let zero = self.constant(0);
        self.jump_if([value, zero], Orderings::EQUAL, to);
    }

    /// Jumps back to the `head` of a loop, at which the solver may `pause`.
    fn jump_back(&mut self, head: Label, pause: Option<u16>) {
        /// About this many instructions make a statement, which is a step.
        const OPS_PER_STEP: u32 = 4;
        let length = self.here() - self.labels[head.0 as usize];
        let steps = length.div_ceil(OPS_PER_STEP);
        self.emit(Op::Loop { target: head.0, steps, pause });
    }

    fn add_site(&mut self, kind: SiteKind) -> usize {
        self.code.sites.push(Site {
            kind,
            offset: self.offset,
            inputs: Vec::new(),
            outputs: Vec::new(),
            start: self.here(),
            resume: self.here(),
            live: Vec::new(),
            is_used: true,
            tallies: Vec::new(),
            loop_offset: self.loop_offset,
        });
        self.code.sites.len() - 1
    }

    fn begin_site(&mut self, kind: SiteKind) -> usize {
        self.emit(Op::Site(self.code.sites.len() as u32));
        self.add_site(kind)
    }

    fn end_site(&mut self, site: usize, inputs: &[Register], to: &[Register]) {
        let resume = self.here();
        let site = &mut self.code.sites[site];
        site.inputs = inputs.to_vec();
        site.outputs = to.to_vec();
        site.resume = resume;
    }

    /// Compiles a `term` that the solver takes whole, as one site. The solver
    /// puts what is `wanted` in the `outputs`; `throw` emits the instructions
    /// with which the roller does the same.
    fn roll(
        &mut self,
        term: &Node,
        wanted: RollOutput,
        outputs: &[Register],
        throw: impl FnOnce(&mut Self),
    ) {
        if self.is_in_roll {
            return throw(self);
        }
        let mut term = term.clone();
        term.rewrite(&mut |node| {
            if let Node::Query(query) = node
                && let Some(&answer) = self.answers.get(&query.offset)
            {
                *node = self.name_of(answer);
            }
        });
        let names = term.free_names().into_iter().map(|slot| slot as Register);
        let mut inputs = Vec::from_iter(names);
        if let RollOutput::Answers(queries) = &wanted {
            for &query in queries {
                inputs.extend(&self.code.queries[query].1);
            }
        }
        let site = self.begin_site(SiteKind::Roll(term, wanted));
        self.is_in_roll = true;
        throw(self);
        self.is_in_roll = false;
        self.end_site(site, &inputs, outputs);
    }
}
