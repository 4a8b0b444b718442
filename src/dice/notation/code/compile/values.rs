//! Compiles the parts of an expression, as numbers, pools and conditions.

use super::{Compiler, Label};
use crate::dice::notation::check::throws_per_die;
use crate::dice::notation::code::{
    Op, Orderings, Register, RollOutput, Throw, ThrowOutput,
};
use crate::dice::notation::{
    Branches, Builtin, Members, Node, Pool, PoolMeasure, Query, QueryForm,
    RollGroup,
};
use crate::text::filter::FilterCase;
use crate::text::operators::Operator;

impl Compiler<'_> {
    /// Compiles a part, and gives the register that then holds its number.
    pub fn number(&mut self, node: &Node) -> Register {
        match node {
            Node::Number(number) => return self.constant(*number),
            Node::Name(name) if self.left_out.contains(&name.register()) => {
                return self.constant(0);
            }
            Node::Name(name) if !self.is_pool(name.register()) => {
                return name.register();
            }
            Node::Query(query)
                if let Some(&answer) = self.answers.get(&query.offset) =>
            {
                return answer;
            }
            _ => {}
        }
        let to = self.register(false);
        self.value(node, to);
        to
    }

    /// Compiles a part, and gives the register that then holds its members.
    pub fn pool(&mut self, node: &Node) -> Register {
        let slot = node.slot().map(|slot| slot as Register);
        slot.filter(|&name| self.is_pool(name)).unwrap_or_else(|| {
            let to = self.register(true);
            self.value(node, to);
            to
        })
    }

    /// Compiles a part into the register `to`, as a pool or a number according
    /// to the register. Only the last instruction writes `to`, so the part may
    /// read it.
    pub fn value(&mut self, node: &Node, to: Register) {
        let outer = self.offset;
        self.offset = node.offset().unwrap_or(outer);
        let is_pool = self.is_pool(to);
        if is_pool && !node.is_pool() {
            self.value(&node.clone().in_braces(self.offset), to);
        } else if self.is_in_roll || !is_solved_whole(node, is_pool) {
            self.by_parts(node, to);
        } else {
            let wanted =
                if is_pool { RollOutput::Hand } else { RollOutput::Total };
            self.roll(node, wanted, &[to], |this| this.by_parts(node, to));
        }
        self.offset = outer;
    }

    /// As `value`, but one instruction at a time, and not as a single roll.
    fn by_parts(&mut self, node: &Node, to: Register) {
        match node {
            Node::Name(name) if self.is_pool(name.register()) => {
                self.copy(name.register(), to);
            }
            Node::Query(query) if !self.answers.contains_key(&query.offset) => {
                self.query(query, to);
            }
            Node::Number(_) | Node::Name(_) | Node::Query(_) => {
                let from = self.number(node);
                self.copy(from, to);
            }
            Node::Dice(pool) => self.dice(pool, to),
            Node::Group(group) => self.group(group, node.has_dice(), to),
            Node::Binary { operator, sides, .. } => {
                self.binary(*operator, sides, to);
            }
            Node::If(branches) => self.branches(branches, to),
            Node::Until { roll, .. } => self.until(roll, to),
            Node::Call { function, arguments, .. } => {
                self.call(*function, arguments, to);
            }
            Node::Block(block) => {
                self.statements(&block.statements);
                self.value(&block.result, to);
            }
        }
    }

    /// Copies a value. A pool that goes where a number belongs is added up.
    pub fn copy(&mut self, from: Register, to: Register) {
        if self.is_pool(from) && !self.is_pool(to) {
            self.emit(Op::Total { to, pool: from });
        } else if from != to {
            self.emit(Op::Copy { to, from });
        }
    }

    /// Evaluates the count and the sides first, so that the solver can reuse
    /// its answer wherever they are equal.
    fn dice(&mut self, pool: &Pool, to: Register) {
        let sizes = self.sizes(pool);
        let mut term = pool.clone();
        term.count = self.name_of(sizes.0);
        term.sides = sizes.1.map(|sides| self.name_of(sides));
        let (wanted, output) = if self.is_pool(to) {
            (RollOutput::Hand, ThrowOutput::Hand)
        } else {
            (RollOutput::Total, ThrowOutput::Total)
        };
        self.roll(&Node::Dice(term.into()), wanted, &[to], |this| {
            this.throw(pool, sizes, output, to);
        });
    }

    /// The registers of a pool's count, and of any computed sides.
    fn sizes(&mut self, pool: &Pool) -> (Register, Option<Register>) {
        let count = self.number(&pool.count);
        (count, pool.sides.as_ref().map(|sides| self.number(sides)))
    }

    fn throw(
        &mut self,
        pool: &Pool,
        (count, sides): (Register, Option<Register>),
        output: ThrowOutput,
        to: Register,
    ) {
        let throw = self.code.throws.len() as u32;
        let steps = throws_per_die(pool);
        let pool = Pool { count: Node::Number(0), sides: None, ..pool.clone() };
        let live = Vec::new();
        self.code.throws.push(Throw { pool, sides, output, steps, live });
        self.emit(Op::Throw { to, count, throw });
    }

    fn binary(&mut self, operator: Operator, sides: &[Node; 2], to: Register) {
        if !self.is_in_roll
            && let Some(sum) = with_rolls_together(operator, sides, self.offset)
        {
            return self.value(&sum, to);
        }
        let sides = sides.each_ref().map(|side| self.number(side));
        self.apply(to, operator, sides);
    }

    fn branches(&mut self, branches: &Branches, to: Register) {
        let Branches { typed, condition, then, otherwise, .. } = branches;
        self.either(condition, typed.as_deref(), |this, holds| {
            this.value(if holds { then } else { otherwise }, to);
        });
    }

    /// Compiles a `condition` and its two branches. If the condition was
    /// `typed`, the trace records which branch was taken.
    pub fn either(
        &mut self,
        condition: &Node,
        typed: Option<&str>,
        mut branch: impl FnMut(&mut Self, bool),
    ) {
        let [otherwise, end] = [self.label(), self.label()];
        let text = self.code.texts.len() as u32;
        self.code.texts.extend(typed.map(str::to_owned));
        self.jump_when(condition, false, otherwise);
        for holds in [true, false] {
            if typed.is_some() {
                self.emit(Op::TraceBranch { text, holds });
            }
            branch(self, holds);
            if holds {
                self.jump(end);
                self.mark(otherwise);
            }
        }
        self.mark(end);
    }

    /// Jumps `to` a label if the truth of a `condition` equals `holds`.
    pub fn jump_when(&mut self, condition: &Node, holds: bool, to: Label) {
        let is_whole = !self.is_in_roll && is_solved_whole(condition, false);
        let (sides, test) = match condition {
            Node::If(logic) if logic.typed.is_none() && !is_whole => {
                return self.jump_by_logic(logic, holds, to);
            }
            Node::Binary { operator, sides, .. }
                if let Operator::Compare(how) = *operator
                    && !is_whole =>
            {
                let sides = sides.each_ref().map(|side| self.number(side));
                (sides, Orderings::of(how))
            }
            _ => {
                let sides = [self.number(condition), self.constant(0)];
                (sides, Orderings::EQUAL.opposite())
            }
        };
        self.jump_if(sides, if holds { test } else { test.opposite() }, to);
    }

    /// As `jump_when`, for `and`, `or` and `not`, with no value in between.
    fn jump_by_logic(&mut self, logic: &Branches, holds: bool, to: Label) {
        let Branches { condition, then, otherwise, .. } = logic;
        let end = self.label();
        let (settles, answer, rest) = match then.number() {
            Some(answer) => (true, answer != 0, otherwise),
            None => (false, false, then),
        };
        if rest.number().is_some() {
            return self.jump_when(condition, answer == holds, to);
        }
        let settled = if answer == holds { to } else { end };
        self.jump_when(condition, settles, settled);
        self.jump_when(rest, holds, to);
        self.mark(end);
    }

    fn until(&mut self, roll: &Node, to: Register) {
        let (tries, end) = (self.register(false), self.label());
        self.set_to(tries, 1);
        let head = self.label_here();
        self.jump_when(roll, true, end);
        self.increase(tries, 1);
        self.jump_back(head, None);
        self.mark(end);
        self.copy(tries, to);
    }

    fn call(&mut self, function: Builtin, arguments: &[Node], to: Register) {
        match function {
            Builtin::Abs => {
                let value = self.number(&arguments[0]);
                let (zero, minus) = (self.constant(0), self.register(false));
                self.apply(minus, Operator::Subtract, [zero, value]);
                self.apply(to, Operator::Max, [minus, value]);
            }
            Builtin::Without => {
                let [left, right] = [0, 1].map(|at| self.pool(&arguments[at]));
                let rest = self.pool_for(to);
                self.emit(Op::Without { to: rest, left, right });
                self.copy(rest, to);
            }
            Builtin::Pick => self.pick(&arguments[0], &arguments[1..], to),
        }
    }

    /// A register for a pool on its way `to` another: that one, if it can be.
    fn pool_for(&mut self, to: Register) -> Register {
        if self.is_pool(to) { to } else { self.register(true) }
    }

    fn pick(&mut self, index: &Node, cases: &[Node], to: Register) {
        let index = self.number(index);
        self.emit(Op::Switch { index, cases: cases.len() as u32 });
        let labels = Vec::from_iter(cases.iter().map(|_| self.label()));
        labels.iter().for_each(|&label| self.jump(label));
        let end = self.label();
        for (case, label) in cases.iter().zip(labels) {
            self.mark(label);
            self.value(case, to);
            self.jump(end);
        }
        self.mark(end);
    }

    fn query(&mut self, query: &Query, to: Register) {
        let mut parts = query.measure.arguments().iter();
        let mut arguments = Vec::new();
        if query.form == QueryForm::Chain {
            arguments.extend(parts.next().map(|first| self.number(first)));
        }
        let subject = match query.pool.only_member() {
            Some(member) => self.number(member),
            None => self.pool(&query.pool),
        };
        arguments.extend(parts.map(|part| self.number(part)));
        let number = self.add_query(&query.measure, arguments);
        self.measure(number, subject, to);
    }

    pub fn add_query(
        &mut self,
        measure: &PoolMeasure,
        arguments: Vec<Register>,
    ) -> usize {
        self.code.queries.push((measure.clone(), arguments));
        self.code.queries.len() - 1
    }

    /// Answers a query of a `subject`, which holds a pool or its one member.
    pub fn measure(&mut self, query: usize, subject: Register, to: Register) {
        let (measure, arguments) = &self.code.queries[query];
        let (query, pool) = (query as u32, subject);
        self.emit(match measure {
            _ if !self.is_pool(pool) => Op::Test { to, value: subject, query },
            PoolMeasure::Count(filter) => match filter.choices[..] {
                [] if filter.negated => Op::Size { to, pool },
                [FilterCase::One(how)] if !filter.negated => {
                    let (test, limit) = (Orderings::of(how), arguments[0]);
                    Op::Count { to, pool, test, limit }
                }
                _ => Op::Query { to, pool, query },
            },
            _ => Op::Query { to, pool, query },
        });
    }

    fn group(&mut self, group: &RollGroup, has_dice: bool, to: Register) {
        let RollGroup { offset: _, members, selections, scoring } = group;
        let is_joined = matches!(members, Members::Joined(_));
        let number = self.add_group(group);
        if selections.is_empty()
            && !self.is_pool(to)
            && !(is_joined && scoring.counts())
        {
            let sum = self.register(false);
            self.set_to(sum, 0);
            self.each_part(members, &mut |this, part| {
                let value = this.number(part);
                this.emit(Op::AddScore { sum, value, group: number });
            });
            return self.copy(sum, to);
        }
        let pool = self.pool_for(to);
        // The solver cannot stop while a list is open.
        let may_stop = !self.is_in_roll && has_dice;
        if may_stop || is_joined && selections.is_empty() {
            self.joined(group, pool);
        } else {
            self.gather(group);
            self.emit(Op::Close { to: pool });
        }
        if pool != to {
            self.emit(Op::Score { to, pool, group: number });
        }
    }

    fn add_group(&mut self, group: &RollGroup) -> u32 {
        self.code.groups.push((group.selections.clone(), group.scoring));
        self.code.groups.len() as u32 - 1
    }

    /// Compiles `each` part of a group. For a `repeat`, that is one part in a
    /// loop.
    fn each_part(
        &mut self,
        members: &Members,
        each: &mut dyn FnMut(&mut Self, &Node),
    ) {
        let (count, roll) = match members {
            Members::Repeated { count, roll } => (count, roll),
            Members::Listed(parts) | Members::Joined(parts) => {
                return parts.iter().for_each(|part| each(self, part));
            }
        };
        let (left, end) = (self.register(false), self.label());
        self.value(count, left);
        self.emit(Op::Repeats { count: left });
        let head = self.label_here();
        self.jump_if_zero(left, end);
        each(self, roll);
        self.increase(left, -1);
        self.jump_back(head, None);
        self.mark(end);
    }

    /// Makes the pool of a group by joining its parts, with no open list.
    fn joined(&mut self, group: &RollGroup, to: Register) {
        let is_joined = matches!(group.members, Members::Joined(_));
        let mut all = None;
        self.each_part(&group.members, &mut |this, part| {
            let right = if is_joined {
                this.pool(part)
            } else {
                let value = this.number(part);
                this.pool(&this.name_of(value).in_braces(group.offset))
            };
            all = Some(all.map_or(right, |left| {
                let to = this.register(true);
                this.emit(Op::Join { to, left, right });
                to
            }));
        });
        let all = all.expect("a group has a part, and a `repeat` is a term");
        if group.selections.is_empty() {
            return self.copy(all, to);
        }
        let members = Members::Joined(vec![self.name_of(all)]);
        self.gather(&RollGroup { members, ..group.clone() });
        self.emit(Op::Close { to });
    }

    /// Opens a list, and leaves it open with the members that a group keeps.
    fn gather(&mut self, group: &RollGroup) {
        let is_joined = matches!(group.members, Members::Joined(_));
        self.emit(Op::Open);
        self.each_part(&group.members, &mut |this, part| match part {
            _ if !is_joined => {
                let value = this.number(part);
                this.emit(Op::Push { value });
            }
            Node::Dice(pool) => {
                let sizes = this.sizes(pool);
                this.throw(pool, sizes, ThrowOutput::Members, sizes.0);
            }
            Node::Group(inner) => {
                this.gather(inner);
                this.emit(Op::Merge);
            }
            _ => {
                let pool = this.pool(part);
                this.emit(Op::Spread { pool });
            }
        });
        if !group.selections.is_empty() {
            let group = self.add_group(group);
            self.emit(Op::Select { group });
        }
    }
}

/// Whether the solver takes a part as a whole, where its members are wanted if
/// `as_pool` and otherwise its number. Other parts are followed step by step.
fn is_solved_whole(node: &Node, as_pool: bool) -> bool {
    if !node.is_term() || !node.has_dice() {
        return false;
    }
    let is_closed = || node.free_names().is_empty();
    match node {
        Node::Until { .. } => true,
        Node::Dice(_) => is_closed(),
        Node::Group(group) => {
            !group.selections.is_empty()
                || matches!(group.members, Members::Repeated { .. })
                || !as_pool && is_closed()
        }
        Node::Query(query) => {
            query.pool.has_dice() && query.pool.only_member().is_none()
                || is_closed()
        }
        _ => !as_pool && is_closed(),
    }
}

/// `x + a + b` as `x + (a + b)`, where `a` and `b` use no name. One convolution
/// then adds them, and not a state for each sum so far.
fn with_rolls_together(
    second: Operator,
    [left, b]: &[Node; 2],
    offset: usize,
) -> Option<Node> {
    use Operator::{Add, Subtract};
    let Node::Binary { operator: first @ (Add | Subtract), sides, .. } = left
    else {
        return None;
    };
    let [x, a] = &**sides;
    let is_closed = |node: &Node| node.free_names().is_empty();
    let is_sum = matches!(second, Add | Subtract);
    (is_sum && b.has_dice() && is_closed(a) && is_closed(b)).then(|| {
        let between = if *first == second { Add } else { Subtract };
        let rolls = Node::binary(between, [a.clone(), b.clone()], offset);
        Node::binary(*first, [x.clone(), rolls], offset)
    })
}
