//! Ways to spare the solver work, none of which changes what is rolled.
//!
//! Within a loop, `let`s with several rolls are solved together, once for all
//! the states in which they have the same inputs.
//!
//! A pool that never changes need not be listed hand by hand.
//! If all the questions about it are known when it is rolled, they are
//! answered then, and only the answers are kept. If one loop goes through it
//! in order, it is a deck: the solver deals a face at a time, with a binomial
//! for how many dice show it.

use super::{Compiler, Label};
use crate::dice::notation::code::{
    Op, Orderings, Register, RollOutput, SiteKind,
};
use crate::dice::notation::{
    Block, Domain, Name, Node, PoolMeasure, Query, RankFunction, Statement,
};
use crate::text::filter::FilterCase;
use crate::text::operators::{Comparison, Operator};

/// The registers of a pool whose members are dealt in order of face.
#[derive(Clone, Copy)]
pub(super) struct Deck {
    rest: Register,
    face: Register,
    /// How many members with that face have not been used.
    count: Register,
    upwards: bool,
}

/// A deck that waits for its loop.
pub(super) struct PendingDeck {
    deck: Deck,
    counter: usize,
    /// Gets the answer to the query that the loop makes on each pass.
    answer: Register,
}

/// Replaces each alias, as in `let q = p;`, with the pool's first name, so that
/// all the queries of a pool are seen together. Only in a block of `let`s.
pub(super) fn drop_aliases(node: &mut Node) {
    let Node::Block(block) = node else { return };
    let is_alias = |statement: &Statement| match statement {
        Statement::Let(_, Node::Name(first)) => first.is_pool,
        _ => false,
    };
    while !block.is_program()
        && let Some(at) = block.statements.iter().position(is_alias)
        && let Statement::Let(alias, first) = block.statements.remove(at)
    {
        for value in block.values_mut() {
            value.rewrite(&mut |node| {
                if node.slot() == Some(alias.slot) {
                    node.clone_from(&first);
                }
            });
        }
    }
}

impl Compiler<'_> {
    /// Compiles the `let`s at the start of `statements` as one roll, if that
    /// may save work, and gives the remaining statements.
    pub(super) fn lets_as_one_roll<'s>(
        &mut self,
        statements: &'s [Statement],
    ) -> Option<&'s [Statement]> {
        (self.is_in_loop && !self.is_in_roll).then_some(())?;
        let is_let = |each: &&Statement| matches!(each, Statement::Let(..));
        let (lets, rest) =
            statements.split_at(statements.iter().take_while(is_let).count());
        let result = Node::Number(0);
        let block =
            Block { statements: lets.to_vec(), result, offset: self.offset };
        let mut lets = Node::Block(block.into());
        (lets.pools().len() > 1 && !lets.explodes()).then_some(())?;
        self.work_out_beforehand(&mut lets);
        let Node::Block(block) = lets else { return None };
        let first = self.begin_site(SiteKind::End);
        self.is_in_loop = false;
        for (at, statement) in block.statements.iter().enumerate() {
            self.statement(statement, &statements[at + 1..]);
        }
        self.is_in_loop = true;
        self.code.sites[first].kind =
            SiteKind::Lets(self.begin_site(SiteKind::End));
        self.end_site(first, &[], &[]);
        Some(rest)
    }

    /// Puts registers in place of the sums, limits and comparisons of outer
    /// names in some `lets`. Those have fewer values than the names: `min(a,
    /// 3)` has three.
    fn work_out_beforehand(&mut self, lets: &mut Node) {
        let (outer, names) = (lets.free_names(), self.uses.0.len());
        let is_known = |side: &Node| match side.slot() {
            Some(slot) => slot >= names || outer.contains(&slot),
            None => side.number().is_some(),
        };
        lets.rewrite(&mut |node| {
            if let Node::Binary { operator, sides, .. } = node
                && !operator.divides()
                && *operator != Operator::Multiply
                && sides.iter().all(is_known)
                && sides.iter().any(|side| side.slot().is_some())
            {
                let value = self.number(node);
                *node = self.name_of(value);
            }
        });
    }

    fn has_shortcuts(&self, pool: &Node) -> bool {
        matches!(pool, Node::Dice(_) | Node::Group(_))
            && pool.is_term()
            && pool.has_dice()
            && !self.is_in_roll
            && !self.shows_hands
    }

    /// Compiles a `let` by a shortcut, and says whether one applied. `after`
    /// has the statements that follow, which may loop over the pool.
    pub fn name_by_shortcut(
        &mut self,
        name: &Name,
        roll: &Node,
        after: &[Statement],
    ) -> bool {
        let used = &self.uses.0[name.slot];
        if used.is_set || used.member_reads == 0 || !self.has_shortcuts(roll) {
            return false;
        }
        let is_known = |query: &&Query| {
            let arguments = query.measure.arguments();
            arguments.iter().all(|part| self.is_known(part, name))
        };
        if used.member_reads == used.queries.len()
            && used.queries.iter().all(is_known)
        {
            self.name_answers(name, roll);
            return true;
        }
        let mut loops =
            after.iter().filter_map(|later| self.dealing(name, later));
        let Some((counter, upwards)) = loops.next().filter(|_| keeps_all(roll))
        else {
            return false;
        };
        let answer = self.register(false);
        let queries = self.uses.0[name.slot].queries.clone();
        let deck = self.deck(roll, name.register(), upwards);
        self.emit(Op::TraceName { name: deck.rest });
        self.answers.extend(queries.iter().map(|query| (query.offset, answer)));
        self.pending_decks.push(PendingDeck { deck, counter, answer });
        true
    }

    /// Whether an `argument` has its value, and cannot fail, when a name
    /// begins.
    fn is_known(&self, argument: &Node, name: &Name) -> bool {
        argument.nodes().into_iter().all(|node| match node {
            Node::Name(other) => {
                other.slot < name.slot && !self.uses.0[other.slot].is_set
            }
            Node::Binary { operator, .. } => !operator.divides(),
            Node::Group(_) => node.only_member().is_some(),
            _ => matches!(node, Node::Number(_) | Node::Query(_) | Node::If(_)),
        })
    }

    /// Rolls a pool and answers all its queries at once. From then on the name
    /// holds only the total.
    fn name_answers(&mut self, name: &Name, roll: &Node) {
        let used = self.uses.0[name.slot].clone();
        let queries = Vec::from_iter(used.queries.iter().map(|query| {
            let arguments = query.measure.arguments().iter();
            let arguments = arguments.map(|part| self.number(part)).collect();
            self.add_query(&query.measure, arguments)
        }));
        let mut outputs =
            Vec::from_iter(queries.iter().map(|_| self.register(false)));
        let total = name.register();
        outputs.extend((used.mentions > used.member_reads).then_some(total));
        let hand = self.add_register(self.code.roles[name.slot].clone(), 0);
        self.code.roles[name.slot].is_pool = false;
        let wanted = RollOutput::Answers(queries.clone());
        self.roll(roll, wanted, &outputs, |this| {
            this.value(roll, hand);
            this.emit(Op::TraceName { name: hand });
            for (&query, &to) in queries.iter().zip(&outputs) {
                this.measure(query, hand, to);
            }
            this.copy(hand, total);
        });
        let offsets = used.queries.iter().map(|query| query.offset);
        self.answers.extend(offsets.zip(outputs));
    }

    /// If `each` is a loop that is the only reader of `pool`, and reads it in
    /// order: the slot of its counter, and whether it goes through the faces
    /// upwards.
    fn dealing(&self, pool: &Name, each: &Statement) -> Option<(usize, bool)> {
        let Statement::For { name, domain, .. } = each else { return None };
        let used = &self.uses.0[pool.slot];
        let first = match domain {
            Domain::Range(ends) => ends[0].node.number()?,
            Domain::Pool(members) => {
                let is_same = members.node.slot() == Some(pool.slot);
                return (is_same && used.mentions == 1)
                    .then_some((name.slot, false));
            }
        };
        let mut ways = used.queries.iter().map(|query| {
            let [argument] = query.measure.arguments() else { return None };
            let upwards = match &query.measure {
                PoolMeasure::Ranked(RankFunction::Nth, _) => {
                    (first == 1).then_some(false)?
                }
                PoolMeasure::Count(filter) if !filter.negated => {
                    let equal = FilterCase::One(Comparison::Equal);
                    (filter.choices == [equal]).then_some(true)?
                }
                _ => return None,
            };
            (argument.slot() == Some(name.slot)).then_some(upwards)
        });
        let upwards = ways.next()??;
        let is_alone = used.mentions == used.queries.len();
        (is_alone && ways.all(|way| way == Some(upwards)))
            .then_some((name.slot, upwards))
    }

    fn deck(&mut self, roll: &Node, rest: Register, upwards: bool) -> Deck {
        let wanted = RollOutput::Deck { upwards };
        self.roll(roll, wanted, &[rest], |this| this.value(roll, rest));
        let [face, count] = [0; 2].map(|_| self.register(false));
        self.set_to(face, i64::MIN);
        self.set_to(count, 0);
        Deck { rest, face, count, upwards }
    }

    pub fn take_decks(&mut self, name: &Name) -> Vec<PendingDeck> {
        self.pending_decks
            .extract_if(.., |next| next.counter == name.slot)
            .collect()
    }

    pub fn deck_for_loop(&mut self, name: &Name, pool: &Node) -> Option<Deck> {
        let named = self.take_decks(name).pop().map(|next| next.deck);
        named.or_else(|| {
            (self.has_shortcuts(pool) && keeps_all(pool)).then(|| {
                let rest = self.register(true);
                self.deck(pool, rest, false)
            })
        })
    }

    /// Deals the next face, of which the solver may find none, and goes back to
    /// the `head`. With nothing left it jumps to the `end`.
    fn deal(&mut self, deck: Deck, head: Label, end: Label) {
        let Deck { rest, face, count, upwards } = deck;
        self.jump_if_zero(rest, end);
        let site = self.begin_site(SiteKind::Deal);
        self.emit(Op::Deal { deck: rest, face, count, upwards });
        self.end_site(site, &[rest], &[rest, face, count]);
        self.jump_back(head, None);
    }

    /// Takes the highest member left `to` a register, or jumps to the `end`.
    pub fn draw(&mut self, deck: Deck, to: Register, end: Label) {
        let (head, ready) = (self.label_here(), self.label());
        let zero = self.constant(0);
        self.jump_if([deck.count, zero], Orderings::ABOVE, ready);
        self.deal(deck, head, end);
        self.mark(ready);
        self.increase(deck.count, -1);
        self.copy(deck.face, to);
    }

    /// Answers `count(p = f)` or `nth(p, i)` for the present value of a loop.
    pub fn deal_for_counter(&mut self, dealt: &PendingDeck) {
        let &PendingDeck { deck, counter, answer } = dealt;
        let sides = [deck.face, counter as Register];
        let [deal, none, end] = [0; 3].map(|_| self.label());
        if deck.upwards {
            let head = self.label_here();
            self.jump_if_zero(deck.count, deal);
            self.jump_if(sides, Orderings::ABOVE, none);
            self.copy(deck.count, answer);
            self.set_to(deck.count, 0);
            self.jump_if(sides, Orderings::EQUAL, end);
            self.mark(deal);
            self.jump_if(sides, Orderings::of(Comparison::AtLeast), none);
            self.deal(deck, head, none);
        } else {
            self.draw(deck, answer, none);
            self.jump(end);
        }
        self.mark(none);
        self.set_to(answer, 0);
        self.mark(end);
    }
}

fn keeps_all(pool: &Node) -> bool {
    match pool {
        Node::Dice(pool) => pool.modifiers.selections.is_empty(),
        Node::Group(group) => group.selections.is_empty(),
        _ => false,
    }
}
