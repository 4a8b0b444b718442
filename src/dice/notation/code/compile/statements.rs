//! Compiles the statements of a program.

use super::Compiler;
use crate::dice::notation::code::{
    Op, Options, Orderings, Register, SiteKind, Tally,
};
use crate::dice::notation::{
    Block, Choice, Domain, Name, Node, PoolMeasure, RankFunction, Snippet,
    Statement,
};
use crate::text::operators::Operator;

impl Compiler<'_> {
    pub fn statements(&mut self, statements: &[Statement]) {
        let (outer, mut rest) = (self.offset, statements);
        while let [statement, after @ ..] = rest {
            self.offset = statement.name().map_or(outer, |name| name.offset);
            rest = self.lets_as_one_roll(rest).unwrap_or_else(|| {
                self.statement(statement, after);
                after
            });
        }
        self.offset = outer;
    }

    pub fn statement(&mut self, statement: &Statement, after: &[Statement]) {
        let was_in_loop = self.is_in_loop;
        match statement {
            Statement::Let(name, roll) => {
                if !self.name_by_shortcut(name, roll, after) {
                    self.value(roll, name.register());
                    self.emit(Op::TraceName { name: name.register() });
                }
            }
            Statement::Set(changes) => self.set(changes),
            Statement::If { condition, then, otherwise } => {
                let Snippet { node, text } = condition;
                self.either(node, Some(text), |this, holds| {
                    this.statements(if holds { then } else { otherwise });
                });
            }
            Statement::While { offset, condition, body } => {
                self.while_loop(*offset, condition, body);
            }
            Statement::For { name, domain, body } => {
                (self.code.has_loops, self.is_in_loop) = (true, true);
                match domain {
                    Domain::Range(ends) => self.range_loop(name, ends, body),
                    Domain::Pool(pool) => self.pool_loop(name, pool, body),
                }
            }
            Statement::Given { offset, condition } => {
                self.code.given = Some(*offset);
                self.require(condition, Op::Discard);
            }
            Statement::Choose(choice) => self.choice(choice),
        }
        self.is_in_loop = was_in_loop;
    }

    /// The register of a program's result. The tallies are added last.
    pub fn result(&mut self, program: &Block) -> Register {
        self.offset = program.offset;
        let tallies = self.code.tallies.clone();
        self.left_out.extend(tallies.iter().map(|tally| tally.register));
        let mut sum = self.number(&program.result);
        for Tally { register: left, factor } in tallies {
            let (to, right) = (self.register(false), self.constant(factor));
            self.apply(to, Operator::Multiply, [left, right]);
            self.emit(Op::Add { to, left: to, right: sum });
            sum = to;
        }
        sum
    }

    fn require(&mut self, condition: &Node, failure: Op) {
        let onward = self.label();
        self.jump_when(condition, true, onward);
        self.emit(failure);
        self.mark(onward);
    }

    /// `set`. A name that a later value reads is changed last.
    fn set(&mut self, changes: &[(Name, Node)]) {
        let mut waiting = Vec::new();
        for (at, (name, value)) in changes.iter().enumerate() {
            let to = name.register();
            let later = changes[at + 1..].iter();
            let mut read_later =
                later.flat_map(|(_, value)| value.free_names());
            self.offset = name.offset;
            if self.code.tallies.iter().any(|tally| tally.register == to) {
                // No other register may hold a tally, or it would be in a
                // state.
                self.left_out.push(to);
                let right = self.number(value);
                self.left_out.pop();
                self.emit(Op::Add { to, left: to, right });
            } else if read_later.any(|slot| slot == name.slot) {
                let from = self.register(self.is_pool(to));
                self.value(value, from);
                waiting.push((from, to));
            } else {
                self.value(value, to);
            }
        }
        waiting.into_iter().for_each(|(from, to)| self.copy(from, to));
        for (name, _) in changes {
            self.emit(Op::TraceName { name: name.register() });
        }
    }

    fn while_loop(&mut self, offset: usize, test: &Node, body: &[Statement]) {
        (self.code.has_loops, self.code.has_while) = (true, true);
        self.is_in_loop = true;
        self.offset = offset;
        let outer = self.loop_offset.replace(offset);
        let (head, end) = (self.label_here(), self.label());
        let pause = self.add_site(SiteKind::Pause);
        self.jump_when(test, false, end);
        self.statements(body);
        self.jump_back(head, Some(pause as u16));
        self.mark(end);
        self.loop_offset = outer;
    }

    /// Evaluates a part into a new register, which plans call by the part's
    /// text.
    fn held(&mut self, part: &Snippet, as_pool: bool) -> Register {
        let to = self.register(as_pool);
        self.code.roles[to as usize].text.clone_from(&part.text);
        self.value(&part.node, to);
        to
    }

    /// `for` over a range. The upper end is evaluated only once.
    fn range_loop(
        &mut self,
        name: &Name,
        ends: &[Snippet; 2],
        body: &[Statement],
    ) {
        let counter = name.register();
        self.value(&ends[0].node, counter);
        let changes = body.iter().flat_map(Statement::all);
        let mut changed =
            changes.flat_map(Statement::assignments).map(|(name, _)| name.slot);
        let last = match &ends[1].node {
            Node::Number(last) => self.constant(*last),
            Node::Name(last) if !changed.any(|slot| slot == last.slot) => {
                self.number(&ends[1].node)
            }
            _ => self.held(&ends[1], false),
        };
        if self.code.role(last).text.is_empty() {
            self.code.roles[last as usize].text.clone_from(&ends[1].text);
        }
        let decks = self.take_decks(name);
        let (head, end) = (self.label_here(), self.label());
        self.jump_if([counter, last], Orderings::ABOVE, end);
        self.emit(Op::TraceName { name: counter });
        decks.iter().for_each(|dealt| self.deal_for_counter(dealt));
        self.statements(body);
        self.increase(counter, 1);
        self.jump_back(head, None);
        self.mark(end);
    }

    fn pool_loop(&mut self, name: &Name, pool: &Snippet, body: &[Statement]) {
        let member = name.register();
        let end = self.label();
        let head;
        if let Some(deck) = self.deck_for_loop(name, &pool.node) {
            head = self.label_here();
            self.draw(deck, member, end);
        } else {
            let text = format!("rest of {}", pool.text);
            let left = self.held(&Snippet { text, ..pool.clone() }, true);
            head = self.label_here();
            self.jump_if_zero(left, end);
            let first = PoolMeasure::Ranked(RankFunction::Nth, Node::Number(1));
            let rank = vec![self.constant(1)];
            let first = self.add_query(&first, rank);
            self.measure(first, left, member);
            let right = self.pool(&self.name_of(member));
            self.emit(Op::Without { to: left, left, right });
        }
        self.emit(Op::TraceName { name: member });
        self.statements(body);
        self.jump_back(head, None);
        self.mark(end);
    }

    /// `choose` or `keep`. Any dice in the options are rolled before the site,
    /// and the rest is evaluated after, so that the site's states hold the
    /// user's names.
    fn choice(&mut self, choice: &Choice) {
        let Choice { name, domain, condition, is_rival } = choice;
        let options = match domain {
            Domain::Range(_) => Options::Range,
            Domain::Pool(_) if name.is_pool => Options::Subset,
            Domain::Pool(_) => Options::Member,
        };
        let as_pool = options != Options::Range;
        let rolled = Vec::from_iter(domain.parts().iter().map(|part| {
            part.node.has_dice().then(|| self.held(part, as_pool))
        }));
        let site =
            self.begin_site(SiteKind::Choice { options, is_rival: *is_rival });
        let mut inputs = Vec::new();
        for (part, rolled) in domain.parts().iter().zip(rolled) {
            let evaluate = if as_pool { Self::pool } else { Self::number };
            inputs.push(rolled.unwrap_or_else(|| evaluate(self, &part.node)));
        }
        self.emit(Op::Offer(site as u32));
        self.end_site(site, &inputs, &[name.register()]);
        if let Some(condition) = condition {
            self.require(condition, Op::Reject);
        }
        self.emit(Op::TraceName { name: name.register() });
    }
}
