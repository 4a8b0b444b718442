//! Finds what comes after a state: the outcomes of its roll or its options,
//! and where the code goes with each. Each roll is solved once for each value
//! of its inputs.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::decks::Decks;
use super::{Key, Moves, Next, NoSolution, Policy, Result, State};
use crate::dice::limits::{OPTIONS, PROGRAM_STEPS, SIDES};
use crate::dice::notation::check::check;
use crate::dice::notation::code::{
    Code, Held, Machine, Op, Options, Register, RollOutput, Site, SiteKind,
    held_in_words,
};
use crate::dice::notation::error::{self, CheckError};
use crate::dice::notation::exact::{
    Detail, OddsBudget, PoolQuestion, TooLarge, Weight, in_classes, mixed,
    solve,
};
use crate::dice::notation::{Die, Members, Node, Pool, Scoring};
use crate::dice::source::ProgramFault;

/// The work of following one move, in multiply-adds of floats.
pub(super) const MOVE_COST: u64 = 100;
const STEP_COST: u64 = 25;
/// The work of checking and setting up one roll, in outcomes visited.
const ROLL_COST: usize = 200;
/// A `while` that loops this often with no roll or choice gets a state, so that
/// an endless one is noticed as a cycle of states.
const LAPS: u32 = 64;
/// The values that the cache of moves may hold.
const REMEMBERED: usize = 6_000_000;
/// The members of all the pools that may be held.
const POOL_MEMBERS: usize = 30_000_000;

/// The transition function of compiled code: gives the moves from a state, and
/// the state that each leads to.
pub(super) struct Follower<'a, W> {
    pub code: &'a Code,
    pub machine: Machine,
    pub budget: &'a mut OddsBudget,
    /// What the latest move added to the result, unless `keeps_tallies`.
    pub gain: f64,
    pub faults: Vec<CheckError>,
    /// For each site, the registers that make up its states.
    layouts: Vec<Vec<Register>>,
    keeps_tallies: bool,
    /// What is picked at each choice, when going forward.
    policy: Option<&'a Policy>,
    /// The site of the state being followed, whose values are `loaded`.
    site: usize,
    loaded: Vec<i64>,
    /// The cache of moves, by site and the values of its inputs.
    known: Vec<FxHashMap<Vec<i64>, Rc<Moves<W>>>>,
    remembered: usize,
    inputs: Vec<i64>,
    decks: Decks<W>,
}

impl<'a, W: Weight> Follower<'a, W> {
    /// A follower whose states have no tallies. What a move adds to them is its
    /// `gain`.
    pub fn new(code: &'a Code, budget: &'a mut OddsBudget) -> Self {
        Self {
            code,
            machine: Machine::interned(code),
            budget,
            gain: 0.0,
            faults: Vec::new(),
            layouts: code.sites.iter().map(|site| site.live.clone()).collect(),
            keeps_tallies: false,
            policy: None,
            site: 0,
            loaded: Vec::new(),
            known: code.sites.iter().map(|_| FxHashMap::default()).collect(),
            remembered: 0,
            inputs: Vec::new(),
            decks: Decks::default(),
        }
    }

    /// A follower that keeps the tallies in its states, and chooses by a
    /// `policy`.
    pub fn forward(
        code: &'a Code,
        policy: Option<&'a Policy>,
        budget: &'a mut OddsBudget,
    ) -> Self {
        let mut follower = Self::new(code, budget);
        for (layout, site) in follower.layouts.iter_mut().zip(&code.sites) {
            layout.extend(site.tallies.iter().map(|tally| tally.register));
        }
        Self { keeps_tallies: true, policy, ..follower }
    }

    pub fn start(&mut self) -> Result<Next> {
        self.machine.at = 0;
        self.run_out_of_line()
    }

    #[inline(always)]
    pub fn state(&mut self, site: u32) -> State {
        let Machine { registers, pools, .. } = &mut self.machine;
        let values =
            self.layouts[site as usize].iter().map(|&live| registers[live]);
        let key = Key::packed(values.clone()).unwrap_or_else(|| {
            Key::listed(pools.list(&Vec::from_iter(values)))
        });
        State { site, key }
    }

    pub fn held(&self, state: State) -> Vec<(&'a str, Held)> {
        let layout = &self.layouts[state.site as usize];
        let mut values = vec![0; layout.len()];
        state.key.unpack(&mut values, &self.machine.pools);
        let named = |(&register, value)| self.named(register, value);
        layout.iter().zip(values).map(named).collect()
    }

    fn named(&self, register: Register, value: i64) -> (&'a str, Held) {
        let role = self.code.role(register);
        (&role.text, self.machine.pools.held(value, role.is_pool))
    }

    pub fn refusal(&self, fault: usize) -> NoSolution {
        NoSolution::Refused(self.faults[fault].clone())
    }

    #[inline(always)]
    fn restore(&mut self) {
        let registers = &mut self.machine.registers;
        for tally in &self.code.sites[self.site].tallies {
            registers[tally.register] = 0;
        }
        let layout = &self.layouts[self.site];
        for (&register, &value) in layout.iter().zip(&self.loaded) {
            registers[register] = value;
        }
    }

    /// Makes a `state` the one being followed, and finds its site's `inputs`.
    #[inline]
    fn load(&mut self, state: State) -> Result<()> {
        self.site = state.site as usize;
        self.loaded.resize(self.layouts[self.site].len(), 0);
        state.key.unpack(&mut self.loaded, &self.machine.pools);
        self.restore();
        let site = &self.code.sites[self.site];
        if site.is_choice() && site.resume > site.start + 1 {
            self.machine.at = site.start as usize;
            if let Next::Failed(fault) = self.run_out_of_line()? {
                return Err(self.refusal(fault));
            }
        }
        self.inputs.clear();
        let value = |&input| self.machine.registers[input];
        self.inputs.extend(site.inputs.iter().map(value));
        Ok(())
    }

    /// The option with this `index` in a `state` at a choice.
    pub fn option(&mut self, state: State, index: usize) -> Result<Held> {
        let SiteKind::Choice { options, .. } = self.code.site(state.site).kind
        else {
            unreachable!("only a choice has options");
        };
        self.load(state)?;
        let pools = &mut self.machine.pools;
        let value = pools.option(options, self.inputs[0], index);
        Ok(pools.held(value, options == Options::Subset))
    }

    /// The moves from a `state`, which is then the one being followed.
    pub fn moves(&mut self, state: State) -> Result<Rc<Moves<W>>> {
        self.load(state)?;
        let moves = match self.known[self.site].get(&self.inputs) {
            Some(moves) => moves.clone(),
            None => self.find_moves(state)?,
        };
        if self.machine.pools.size() > POOL_MEMBERS {
            return Err(TooLarge::Memory.into());
        }
        Ok(moves)
    }

    /// The indices of the `moves` that may be taken from the state being
    /// followed: all of a roll's, or the one that the policy picks.
    pub fn taken(&self, moves: &Moves<W>) -> Result<Range<usize>, TooLarge> {
        if !self.code.sites[self.site].is_choice() {
            return Ok(0..moves.weights.len());
        }
        let policy = self.policy.ok_or(TooLarge::States)?;
        let pick = policy.pick(self.code, self.site as u32, &self.machine);
        pick.map(|pick| pick..pick + 1).ok_or(TooLarge::States)
    }

    /// Where one of the `moves` leads from the state that is being followed.
    #[inline(always)]
    pub fn follow(&mut self, moves: &Moves<W>, index: usize) -> Result<Next> {
        if let Some(failure) = moves.failure {
            return Ok(failure);
        }
        self.restore();
        let site = &self.code.sites[self.site];
        let values = &moves.values[index * site.outputs.len()..];
        for (&register, &value) in site.outputs.iter().zip(values) {
            self.machine.registers[register] = value;
        }
        self.machine.at = site.resume as usize;
        self.run()
    }

    /// As `run`, which is too long to copy into callers that are not hot.
    #[inline(never)]
    fn run_out_of_line(&mut self) -> Result<Next> {
        self.run()
    }

    #[inline(always)]
    fn run(&mut self) -> Result<Next> {
        self.machine.steps_left = PROGRAM_STEPS;
        self.gain = 0.0;
        let next = self.run_to_site();
        let steps = PROGRAM_STEPS - self.machine.steps_left;
        self.budget.multiply::<f64>(MOVE_COST + STEP_COST * steps)?;
        next.or_else(|fault| self.failure(fault))
    }

    #[inline(always)]
    fn run_to_site(&mut self) -> Result<Next, ProgramFault> {
        let mut laps = 0;
        let site = loop {
            match self.machine.run(self.code, &self.code.pruned.ops)? {
                Op::Site(site) => break site,
                Op::Loop { target, steps, pause } => {
                    self.machine.spend(steps.into())?;
                    self.machine.at = target as usize;
                    laps += u32::from(pause.is_some());
                    if let Some(site) = pause.filter(|_| laps >= LAPS) {
                        break site.into();
                    }
                }
                Op::Result { value } => {
                    return Ok(Next::Ended(self.machine.registers[value]));
                }
                Op::Discard => return Ok(Next::Discarded),
                // An offer ends the working out of what there is to pick from.
                Op::Reject | Op::Offer(_) => return Ok(Next::Rejected),
                _ => unreachable!("dice are thrown only within a site"),
            }
        };
        if !self.keeps_tallies {
            for tally in &self.code.site(site).tallies {
                self.gain += self.machine.worth(tally);
            }
        }
        Ok(Next::At(self.state(site)))
    }

    #[cold]
    fn failure(&mut self, fault: ProgramFault) -> Result<Next> {
        let at = self.machine.at - 1;
        let message = fault.to_string();
        let (cause, is_limit) = match (fault, self.code.pruned.ops[at]) {
            (_, Op::Apply { operator, right, .. })
                if operator.divides() && self.machine.registers[right] == 0 =>
            {
                (error::by_zero(operator), false)
            }
            (ProgramFault::Undefined, _) => (error::OVERFLOW, true),
            (ProgramFault::Count(..0), _) => (error::NEGATIVE_REPEATS, false),
            (ProgramFault::Pick(_), _) => (&*message, false),
            _ => (&*message, true),
        };
        self.machine.members.clear();
        self.machine.lists.clear();
        let offset = self.code.pruned.offsets[at];
        self.fail(CheckError::new(offset, cause), is_limit)
    }

    /// Refuses the text for an `error`, unless that is a limit which an endless
    /// roll or loop may pass only very rarely.
    fn fail(&mut self, error: CheckError, is_limit: bool) -> Result<Next> {
        if !is_limit || !(self.code.explodes || self.code.has_while) {
            return Err(NoSolution::Refused(error));
        }
        let known =
            self.faults.iter().position(|old| old.offset == error.offset);
        Ok(Next::Failed(known.unwrap_or_else(|| {
            self.faults.push(error);
            self.faults.len() - 1
        })))
    }

    pub fn never_ends(&self, state: State) -> NoSolution {
        let site = self.code.site(state.site);
        let cause = format!(
            "this loop would never end{}. Use `set` inside it to change what \
             its condition tests.",
            held_in_words(" once ", self.held(state))
        );
        NoSolution::refused(site.loop_offset.unwrap_or(site.offset), cause)
    }

    pub fn no_option(&self, state: State) -> NoSolution {
        let cause = format!(
            "there is nothing to choose here{}. Leave that case out with `if`, \
             or allow a pass.",
            held_in_words(" when ", self.held(state))
        );
        NoSolution::refused(self.code.site(state.site).offset, cause)
    }

    #[cold]
    fn find_moves(&mut self, state: State) -> Result<Rc<Moves<W>>> {
        let moves = Rc::new(match &self.code.sites[self.site].kind {
            SiteKind::Pause | SiteKind::End => Moves::certain(1, Vec::new()),
            SiteKind::Lets(end) => self.lets(*end, state)?,
            SiteKind::Roll(term, wanted) => self.roll(term, wanted)?,
            SiteKind::Choice { options, .. } => {
                self.options(*options, state)?
            }
            SiteKind::Deal => {
                let pools = &mut self.machine.pools;
                self.decks.deal(self.inputs[0], pools, self.budget)?
            }
        });
        /// The memory of a cache entry besides its values, counted in values.
        const ENTRY: usize = 20;
        self.remembered += moves.values.len() + ENTRY;
        if self.remembered > REMEMBERED {
            self.known.iter_mut().for_each(FxHashMap::clear);
            self.remembered = 0;
        }
        self.known[self.site].insert(self.inputs.clone(), moves.clone());
        Ok(moves)
    }

    fn options(&mut self, options: Options, state: State) -> Result<Moves<W>> {
        let pools = &mut self.machine.pools;
        let count = pools.count_options(options, &self.inputs);
        if count == 0 {
            return Err(self.no_option(state));
        } else if count > OPTIONS {
            let offset = self.code.sites[self.site].offset;
            let cause = error::past_limit(OPTIONS, "options in a choice");
            return Err(NoSolution::refused(offset, cause));
        }
        let option = |index| pools.option(options, self.inputs[0], index);
        let values = Vec::from_iter((0..count as usize).map(option));
        Ok(Moves::certain(values.len(), values))
    }

    /// The outcomes of the `let`s that begin in a `state`, and `end` at a site.
    fn lets(&mut self, end: usize, state: State) -> Result<Moves<W>> {
        self.machine.at = self.code.sites[self.site].start as usize;
        let start = self.run_out_of_line();
        let swept = start.and_then(|start| self.states_at(start, end));
        self.load(state)?;
        let (keys, weights, total) = match swept {
            Err(NoSolution::Refused(error)) => return self.failed(error),
            swept => swept?,
        };
        let width = self.layouts[end].len();
        let mut values = vec![0; keys.len() * width];
        for (at, key) in keys.iter().enumerate() {
            key.unpack(&mut values[at * width..][..width], &self.machine.pools);
        }
        Ok(Moves { values, weights, total, failure: None })
    }

    /// The one move of a roll that cannot be made, unless that refuses the
    /// text.
    fn failed(&mut self, error: CheckError) -> Result<Moves<W>> {
        let is_limit = error.is_limit();
        let failure = Some(self.fail(error, is_limit)?);
        Ok(Moves { failure, ..Moves::certain(1, Vec::new()) })
    }

    /// A `part` with the value of each input in place of its name.
    fn closed(&self, part: &Node) -> Node {
        let inputs = &self.code.sites[self.site].inputs;
        let mut part = part.clone();
        part.rewrite(&mut |node| match node {
            Node::Name(name) if inputs.contains(&(name.slot as Register)) => {
                let value = self.machine.registers[name.slot as Register];
                *node = if self.code.roles[name.slot].is_pool {
                    pool_of(self.machine.pools.members(value), name.offset)
                } else {
                    Node::Number(value)
                };
            }
            Node::Dice(pool)
                if let Some(Node::Number(sides @ 1..=SIDES)) = pool.sides =>
            {
                (pool.die, pool.sides) = (Die::Numbered(sides as u32), None);
            }
            _ => {}
        });
        part
    }

    fn roll(&mut self, term: &Node, wanted: &RollOutput) -> Result<Moves<W>> {
        self.budget.visit(ROLL_COST)?;
        let term = self.closed(term);
        let checked = match &term {
            Node::Dice(pool) if let Some(Node::Number(sides)) = pool.sides => {
                Err(CheckError::new(pool.offset, ProgramFault::Sides(sides)))
            }
            _ => check(&term, self.budget),
        };
        let site = &self.code.sites[self.site];
        if let Err(mut error) = checked {
            error.cause = self.with_inputs(error.cause, site);
            return self.failed(error);
        }
        Ok(match wanted {
            _ if !site.is_used => {
                Moves::certain(1, vec![0; site.outputs.len()])
            }
            RollOutput::Total => {
                let totals = solve::<W>(&term, self.budget)?;
                let (values, weights) = totals.weights.into_iter().unzip();
                Moves { values, weights, total: totals.total, failure: None }
            }
            RollOutput::Hand => self.hands(&term)?,
            RollOutput::Answers(queries) => self.answers(&term, queries)?,
            RollOutput::Deck { upwards } => {
                let mixed = mixed(&term, self.budget)?;
                self.decks.begin(mixed, *upwards, &mut self.machine.pools)
            }
        })
    }

    /// Puts the values of a `site`'s inputs after the first clause of a
    /// `cause`.
    fn with_inputs(&self, mut cause: String, site: &Site) -> String {
        let named = |&input| self.named(input, self.machine.registers[input]);
        let inputs = site.inputs.iter().map(named).collect();
        let end = cause.find([':', '.']).unwrap_or(cause.len());
        cause.insert_str(end, &held_in_words(" when ", inputs));
        cause
    }

    /// The hands of a `pool`. Faces that no question tells apart are one face.
    fn hands(&mut self, pool: &Node) -> Result<Moves<W>> {
        let mut mixed = mixed::<W>(pool, self.budget)?;
        if let Some(counts) = self.code.only_counts() {
            let question =
                |(measure, limits)| PoolQuestion::Measure(measure, limits);
            let detail =
                Detail::Answers(counts.into_iter().map(question).collect());
            mixed.dice = in_classes(&mixed.dice, &detail, true, self.budget)?;
        }
        let hands = mixed.answers(&Detail::Hand, self.budget)?;
        let pools = &mut self.machine.pools;
        Ok(Moves::of_lists(hands, |hand, row| row.push(pools.list(hand))))
    }

    /// The answers to some `queries` of a `pool`, and its total if the site has
    /// an output for that.
    fn answers(&mut self, pool: &Node, queries: &[usize]) -> Result<Moves<W>> {
        let mut questions = Vec::from_iter(queries.iter().map(|&query| {
            let (measure, arguments) = &self.code.queries[query];
            let values = arguments.iter().map(|&at| self.machine.registers[at]);
            PoolQuestion::Measure(measure, values.collect())
        }));
        if self.code.sites[self.site].outputs.len() > queries.len() {
            questions.push(PoolQuestion::Score(Scoring::default()));
        }
        let mixed = mixed::<W>(pool, self.budget)?;
        let lists = mixed.answers(&Detail::Answers(questions), self.budget)?;
        Ok(Moves::of_lists(lists, |list, row| row.extend(list)))
    }
}

fn pool_of(members: &[i64], offset: usize) -> Node {
    if members.is_empty() {
        let no_dice = Pool::new(offset, Node::Number(0), Die::Numbered(1));
        return Node::Dice(no_dice.into());
    }
    let members = members.iter().copied().map(Node::Number).collect();
    Node::group(Members::Listed(members), offset)
}
