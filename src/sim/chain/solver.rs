//! Solves a whole chain by taking out one state at a time.
//!
//! States are put in blocks, within which each can lead to every other. Only
//! a block needs eliminating, so a chain that never returns costs one pass.
//! As in Grassmann, Taksar and Heyman's method nothing is subtracted, so a
//! slim chance keeps its digits.

use std::ops::Range;

use super::budget::{Budget, Unsolved};
use super::graph::{Chain, Chance};

/// One state's equation, once those before it in its block are taken out.
struct Equation<C> {
    /// Its terms for those earlier states: how often it passes through each.
    earlier: Range<usize>,
    /// Its terms for later states of its block: the chance of each.
    later: Range<usize>,
    /// The chance to leave the block, or end.
    exits: C,
    /// That and the chance of any later state: all but a return to itself.
    leaves: C,
}

/// A chain with its states eliminated, which answers any question in one pass.
/// States stand in an order in which no block leads to a later one.
pub(crate) struct Solver<'a, C = f64> {
    chain: &'a Chain<C>,
    /// The state in each place, and the place of each state.
    order: Vec<u32>,
    places: Vec<u32>,
    blocks: Vec<Range<usize>>,
    /// By place.
    equations: Vec<Equation<C>>,
    /// Places, each with its factor.
    terms: Vec<(u32, C)>,
}

impl<'a, C: Chance> Solver<'a, C> {
    /// Solves a `chain` whose size the rules bound.
    pub fn of(chain: &'a Chain<C>) -> Self {
        let solver = Self::new(chain, &|_| 0, &mut Budget::unlimited());
        solver.expect("the budget has no limit")
    }

    /// Solves a `chain`. Within a block, states go in the order of their
    /// `rank`, and then of their number. The work is least if moves join
    /// states that are near in that order.
    pub fn new(
        chain: &'a Chain<C>,
        rank: &dyn Fn(usize) -> i64,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let (mut order, blocks) = Search::blocks(chain);
        for block in &blocks {
            order[block.clone()]
                .sort_unstable_by_key(|&s| (rank(s as usize), s));
        }
        let mut places = vec![0; order.len()];
        for (place, &state) in (0..).zip(&order) {
            places[state as usize] = place;
        }
        let mut row = vec![C::default(); order.len()];
        let mut solver = Self {
            chain,
            order,
            places,
            blocks: Vec::new(),
            equations: Vec::with_capacity(row.len()),
            terms: Vec::new(),
        };
        for block in &blocks {
            solver.eliminate_block(block, &mut row, budget)?;
        }
        Ok(Self { blocks, ..solver })
    }

    /// Adds the equations of a `block`. It gives up as soon as a fair sample
    /// of them shows that the rest will not fit the `budget`.
    fn eliminate_block(
        &mut self,
        block: &Range<usize>,
        row: &mut [C],
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        /// A sample is fair once it has taken one such part of the budget.
        const SAMPLE_PARTS: u64 = 16;
        let allowed = budget.left();
        for (done, place) in (1..).zip(block.clone()) {
            budget.spend(self.eliminate(place, block.start, row)?)?;
            let work = allowed - budget.left();
            if work > allowed / SAMPLE_PARTS {
                budget.foresee(work / done * (block.len() as u64 - done))?;
            }
        }
        Ok(())
    }

    /// Adds the equation for a `place` in a block that begins at `start`, and
    /// gives the work done. `row` is all zero before and after.
    fn eliminate(
        &mut self,
        place: usize,
        start: usize,
        row: &mut [C],
    ) -> Result<u64, Unsolved> {
        let state = self.order[place] as usize;
        let mut exits = self.chain.ends(state);
        let mut used = place..place + 1;
        for (to, chance) in self.chain.moves(state) {
            let to = self.places[*to as usize] as usize;
            if to < start {
                exits += chance.clone();
            } else {
                row[to] += chance.clone();
                used = used.start.min(to)..used.end.max(to + 1);
            }
        }
        let first = self.terms.len();
        let mut added = 0;
        for earlier in used.start..place {
            if !row[earlier].is_nil() {
                added +=
                    self.reroute(earlier, row, &mut exits, &mut used.end)?;
            }
        }
        row[place] = C::default();
        let earlier = first..self.terms.len();
        let leaves = self.gather(place + 1..used.end, row, exits.clone());
        let later = earlier.end..self.terms.len();
        let kept = (later.end - first) as u64;
        self.equations.push(Equation { earlier, later, exits, leaves });
        Ok(Budget::MOVE * (added + used.len()) as u64 / 2 + Budget::TERM * kept)
    }

    /// Sends a `row`'s chance of an `earlier` place on to where that leads,
    /// which may be to its `exits` or past its `end`. Gives the terms added.
    fn reroute(
        &mut self,
        earlier: usize,
        row: &mut [C],
        exits: &mut C,
        end: &mut usize,
    ) -> Result<usize, Unsolved> {
        let equation = &self.equations[earlier];
        if equation.leaves.is_nil() {
            return Err(Unsolved::TooLarge);
        }
        let passes = std::mem::take(&mut row[earlier]).over(&equation.leaves);
        let onward = &self.terms[equation.later.clone()];
        for (to, chance) in onward {
            row[*to as usize] += passes.times(chance);
        }
        *exits += passes.times(&equation.exits);
        *end =
            onward.last().map_or(*end, |last| (last.0 as usize + 1).max(*end));
        let added = onward.len();
        self.terms.push((earlier as u32, passes));
        Ok(added)
    }

    /// Moves some `places` of a `row` into the terms, and adds them to a `sum`.
    fn gather(&mut self, places: Range<usize>, row: &mut [C], mut sum: C) -> C {
        for place in places {
            if !row[place].is_nil() {
                sum += row[place].clone();
                self.terms
                    .push((place as u32, std::mem::take(&mut row[place])));
            }
        }
        sum
    }

    /// The sum of some `terms` times the `figures` in their places.
    fn weigh(&self, terms: &Range<usize>, figures: &[C]) -> C {
        let mut sum = C::default();
        for (place, factor) in &self.terms[terms.clone()] {
            sum += factor.times(&figures[*place as usize]);
        }
        sum
    }

    /// Adds a `figure` times some `terms` to the `figures` in their places.
    fn spread(&self, terms: &Range<usize>, figure: &C, figures: &mut [C]) {
        for (place, factor) in &self.terms[terms.clone()] {
            figures[*place as usize] += factor.times(figure);
        }
    }

    /// A `figure` for one stay at a `place`, over all the returns to it.
    fn with_returns(&self, place: usize, figure: C) -> Result<C, Unsolved> {
        let leaves = &self.equations[place].leaves;
        if figure.is_nil() {
            return Ok(figure);
        } else if leaves.is_nil() {
            return Err(Unsolved::Endless);
        }
        Ok(figure.over(leaves))
    }

    /// `figures` by place, put in the order of the states.
    fn by_state(&self, mut figures: Vec<C>) -> Vec<C> {
        let take = |&place: &u32| std::mem::take(&mut figures[place as usize]);
        self.places.iter().map(take).collect()
    }

    /// From each state, the mean sum of the `rewards` of the states that are
    /// visited until the end, itself included.
    pub fn values(&self, rewards: &[C]) -> Result<Vec<C>, Unsolved> {
        let mut values = vec![C::default(); self.order.len()];
        for block in &self.blocks {
            for place in block.clone() {
                let state = self.order[place] as usize;
                let mut value = rewards[state].clone();
                for (to, chance) in self.chain.moves(state) {
                    let to = self.places[*to as usize] as usize;
                    if to < block.start {
                        value += chance.times(&values[to]);
                    }
                }
                value += self.weigh(&self.equations[place].earlier, &values);
                values[place] = value;
            }
            for place in block.clone().rev() {
                let mut value =
                    self.weigh(&self.equations[place].later, &values);
                value += values[place].clone();
                values[place] = self.with_returns(place, value)?;
            }
        }
        Ok(self.by_state(values))
    }

    /// The mean number of visits to each state from a `start`, until the end.
    /// For a state that is sure to end the chain, it is the chance to end
    /// there.
    pub fn visits(&self, start: usize) -> Result<Vec<C>, Unsolved> {
        let mut visits = vec![C::default(); self.order.len()];
        visits[self.places[start] as usize] = C::ONE;
        for block in self.blocks.iter().rev() {
            for place in block.clone() {
                let here = self.with_returns(place, visits[place].clone())?;
                self.spread(&self.equations[place].later, &here, &mut visits);
                visits[place] = here;
            }
            self.pass_back(block, &mut visits);
        }
        Ok(self.by_state(visits))
    }

    /// Completes the `visits` to a `block` with those that pass through earlier
    /// states, and hands them on to the blocks that it leads to.
    fn pass_back(&self, block: &Range<usize>, visits: &mut [C]) {
        for place in block.clone().rev() {
            let here = visits[place].clone();
            self.spread(&self.equations[place].earlier, &here, visits);
            for (to, chance) in self.chain.moves(self.order[place] as usize) {
                let to = self.places[*to as usize] as usize;
                if to < block.start {
                    visits[to] += chance.times(&here);
                }
            }
        }
    }
}

impl Solver<'_> {
    /// The long-run share of steps spent in each state, unless that depends on
    /// luck at the start.
    pub fn long_run(&self) -> Result<Vec<f64>, Unsolved> {
        let is_closed =
            |block: &&Range<usize>| self.equations[block.end - 1].leaves == 0.0;
        let [closed] = Vec::from_iter(self.blocks.iter().filter(is_closed))[..]
        else {
            return Err(Unsolved::Endless);
        };
        let mut shares = vec![0.0; self.order.len()];
        shares[closed.end - 1] = 1.0;
        self.pass_back(closed, &mut shares);
        let total: f64 = shares.iter().sum();
        if !total.is_finite() {
            return Err(Unsolved::TooLarge);
        }
        Ok(self.by_state(shares.iter().map(|share| share / total).collect()))
    }
}

/// Tarjan's search for the blocks of a chain, without recursion.
#[derive(Default)]
struct Search {
    /// By state: the lowest place on the `stack` that it is known to reach,
    /// counted from 1. It is 0 before it is met, and `DONE` in a block.
    lowest: Vec<u32>,
    /// The states that are met, and in no block yet.
    stack: Vec<u32>,
    /// The states being searched, each with its place on the stack and the
    /// number of its moves that were followed.
    path: Vec<(usize, u32, usize)>,
    order: Vec<u32>,
    blocks: Vec<Range<usize>>,
}

impl Search {
    const DONE: u32 = u32::MAX;

    /// The states of a `chain` block by block, and where each block stands
    /// among them. No block leads to a later one.
    fn blocks<C: Chance>(chain: &Chain<C>) -> (Vec<u32>, Vec<Range<usize>>) {
        let mut search =
            Self { lowest: vec![0; chain.states()], ..Self::default() };
        for root in 0..chain.states() {
            if search.lowest[root] == 0 {
                search.enter(root);
            }
            while let Some((state, _, followed)) = search.path.last_mut() {
                let from = *state;
                match chain.moves(from).get(*followed) {
                    None => search.leave(),
                    Some(&(to, _)) if search.lowest[to as usize] == 0 => {
                        search.enter(to as usize);
                    }
                    Some(&(to, _)) => {
                        *followed += 1;
                        let reached = search.lowest[to as usize];
                        search.lowest[from] = search.lowest[from].min(reached);
                    }
                }
            }
        }
        (search.order, search.blocks)
    }

    /// Starts on a `state` that was not met before.
    fn enter(&mut self, state: usize) {
        self.stack.push(state as u32);
        self.lowest[state] = self.stack.len() as u32;
        self.path.push((state, self.lowest[state], 0));
    }

    /// Finishes the latest state. If it reaches nothing below itself on the
    /// stack, it and those above it are a block.
    fn leave(&mut self) {
        let Some((state, place, _)) = self.path.pop() else { return };
        if self.lowest[state] == place {
            let start = self.order.len();
            for member in self.stack.drain(place as usize - 1..) {
                self.lowest[member as usize] = Self::DONE;
                self.order.push(member);
            }
            self.blocks.push(start..self.order.len());
        }
    }
}
