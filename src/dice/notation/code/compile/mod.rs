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
use crate::dice::notation::tree::{Name, Node};
use crate::text::operators::Operator;
use shortcuts::{PendingDeck, drop_aliases};

/// A point to jump to, which may not have been reached yet.
#[derive(Clone, Copy)]
struct Label(u32);

/// The code so far, and what is known of the rest.
#[derive(Default)]
struct Compiler<'a> {
    code: Code,
    uses: NameUses<'a>,
    /// By label: its instruction.
    labels: Vec<u32>,
    constants: FxHashMap<i64, Register>,
    /// Where the part that is being compiled was typed.
    offset: usize,
    /// Where the innermost `while` round it was typed.
    loop_offset: Option<usize>,
    /// Whether it lies within any loop.
    is_in_loop: bool,
    /// Whether it lies within a roll that the solver takes as a whole.
    is_in_roll: bool,
    /// Whether the solver must know every hand, for a player to see it.
    shows_hands: bool,
    /// The tallies that count as 0 in it, since they are added afterwards.
    left_out: Vec<usize>,
    /// By the place of a query: the register that already has its answer.
    answers: FxHashMap<usize, Register>,
    /// The pools whose faces are dealt by a loop that is still to come.
    dealt: Vec<PendingDeck>,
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
    /// A compiler that has looked through a `tree`, and given each name its
    /// register.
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
            let tallies = compiler.uses.tallies(block).into_iter();
            code.tallies.extend(tallies.map(|(at, n)| (at as Register, n)));
        }
        compiler
    }

    /// Adds an instruction.
    fn emit(&mut self, op: Op) {
        self.code.traced.ops.push(op);
        self.code.traced.offsets.push(self.offset);
    }

    /// The number of the next instruction.
    fn here(&self) -> u32 {
        self.code.traced.ops.len() as u32
    }

    /// A new register with a role and a first value.
    fn add_register(&mut self, role: Role, first: i64) -> Register {
        self.code.roles.push(role);
        self.code.initial.push(first);
        self.code.roles.len() as Register - 1
    }

    /// A new register, for a pool or a number.
    fn register(&mut self, is_pool: bool) -> Register {
        self.add_register(Role { is_pool, ..Role::default() }, 0)
    }

    /// The register that always holds a `number`.
    fn constant(&mut self, number: i64) -> Register {
        if let Some(&known) = self.constants.get(&number) {
            return known;
        }
        let role = Role { is_constant: true, ..Role::default() };
        let register = self.add_register(role, number);
        self.constants.insert(number, register);
        register
    }

    /// Whether a register holds a pool.
    fn is_pool(&self, register: Register) -> bool {
        self.code.role(register).is_pool
    }

    /// A name for a register, to stand in a tree.
    fn name_of(&self, register: Register) -> Node {
        Node::Name(Name {
            offset: self.offset,
            text: self.code.role(register).text.clone(),
            slot: register as usize,
            is_pool: self.is_pool(register),
        })
    }

    /// Gives a register a `number`.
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
                Op::Compare { to, orders: Orderings::of(how), left, right }
            }
            _ => Op::Apply { to, operator, left, right },
        });
    }

    /// Adds a `number` to a register.
    fn increase(&mut self, to: Register, number: i64) {
        let right = self.constant(number);
        self.emit(Op::Add { to, left: to, right });
    }

    /// A label for a point that is still to come.
    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    /// Puts a label at the next instruction.
    fn mark(&mut self, label: Label) -> Label {
        self.labels[label.0 as usize] = self.here();
        label
    }

    /// A label for the next instruction.
    fn label_here(&mut self) -> Label {
        let label = self.label();
        self.mark(label)
    }

    fn jump(&mut self, Label(target): Label) {
        self.emit(Op::Jump { target });
    }

    /// Jumps if one register stands to another in one of the `orders`.
    fn jump_if(&mut self, sides: [Register; 2], orders: Orderings, to: Label) {
        let ([left, right], Label(target)) = (sides, to);
        self.emit(Op::Branch { target, orders, left, right });
    }

    /// Jumps if a register holds 0, or the empty pool.
    fn jump_if_zero(&mut self, value: Register, to: Label) {
        let zero = self.constant(0);
        self.jump_if([value, zero], Orderings::EQUAL, to);
    }

    /// Jumps back to the `head` of a loop, at which the solver may `pause`.
    fn jump_back(&mut self, head: Label, pause: Option<u16>) {
        /// About so many instructions make a statement, which is a step.
        const OPS_PER_STEP: u32 = 4;
        let length = self.here() - self.labels[head.0 as usize];
        let steps = length.div_ceil(OPS_PER_STEP);
        self.emit(Op::Loop { target: head.0, steps, pause });
    }

    /// Adds a site that starts at the next instruction, and gives its number.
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

    /// Adds the instruction that begins a site, and gives the site's number.
    fn begin_site(&mut self, kind: SiteKind) -> usize {
        self.emit(Op::Site(self.code.sites.len() as u32));
        self.add_site(kind)
    }

    /// Ends a site. The solver resumes at the next instruction.
    fn end_site(&mut self, site: usize, inputs: &[Register], to: &[Register]) {
        let resume = self.here();
        let site = &mut self.code.sites[site];
        site.inputs = inputs.to_vec();
        site.outputs = to.to_vec();
        site.resume = resume;
    }

    /// Compiles a `term` that the solver takes as a whole. What is `wanted` of
    /// it goes to the `outputs`, where `throw` has the roller put it too.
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
