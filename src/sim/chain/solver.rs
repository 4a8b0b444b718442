//! Solves a whole chain by sparse Gaussian elimination.
//!
//! The states are split into blocks, the strongly connected components. Only a
//! block needs eliminating, so a chain that never returns costs one pass. As in
//! Grassmann, Taksar and Heyman's method nothing is subtracted, so a tiny
//! probability keeps its digits.
//!
//! A *position* is a state's index in the order of elimination.

use std::mem::take;
use std::ops::Range;

use super::{Budget, Chain, Chance, Unsolved};

/// One state's equation after the earlier states of its block are eliminated: a
/// row of the LU factorisation. The ranges index `Solver::terms`.
struct Equation<C> {
    /// The mean number of passes through each earlier state of the block.
    earlier: Range<usize>,
    /// The probability of going on to each later state of the block.
    later: Range<usize>,
    /// The probability of leaving the block or ending.
    exits: C,
    /// The probability of anything but a return to this state: the pivot. It is
    /// summed from `exits` and `later`, and not subtracted from 1.
    leaves: C,
}

/// A factorised chain, which answers each question in one pass. No block leads
/// to a later block.
pub(crate) struct Solver<'a, C = f64> {
    chain: &'a Chain<C>,
    /// The state at each position, and the position of each state.
    order: Vec<u32>,
    positions: Vec<u32>,
    blocks: Vec<Range<usize>>,
    equations: Vec<Equation<C>>,
    /// Positions, each with its coefficient.
    terms: Vec<(u32, C)>,
}

impl<'a, C: Chance> Solver<'a, C> {
    /// Factorises a `chain` whose size the rules bound.
    pub fn of(chain: &'a Chain<C>) -> Self {
        let solver = Self::new(chain, &|_| 0, &mut Budget::unlimited());
        solver.expect("the budget has no limit")
    }

    /// Factorises a `chain`. Within a block, states are eliminated in order of
    /// `rank` and then of number. The work is least if moves join states that
    /// are near in that order, as the matrix is then banded.
    pub fn new(
        chain: &'a Chain<C>,
        rank: &dyn Fn(usize) -> i64,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let (mut order, blocks) = Tarjan::blocks(chain);
        for block in &blocks {
            order[block.clone()]
                .sort_unstable_by_key(|&s| (rank(s as usize), s));
        }
        let mut positions = vec![0; order.len()];
        for (position, &state) in (0..).zip(&order) {
            positions[state as usize] = position;
        }
        let mut row = vec![C::default(); order.len()];
        let mut solver = Self {
            chain,
            order,
            positions,
            blocks: Vec::new(),
            equations: Vec::with_capacity(row.len()),
            terms: Vec::new(),
        };
        for block in &blocks {
            solver.eliminate_block(block, &mut row, budget)?;
        }
        Ok(Self { blocks, ..solver })
    }

    /// Adds the equations of a `block`. Fails early if the work so far,
    /// extrapolated to the whole block, would pass the `budget`.
    fn eliminate_block(
        &mut self,
        block: &Range<usize>,
        row: &mut [C],
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        /// Extrapolation begins after 1 / `SAMPLE_PARTS` of the budget.
        const SAMPLE_PARTS: u64 = 16;
        let allowed = budget.left();
        for (done, position) in (1..).zip(block.clone()) {
            budget.spend(self.eliminate(position, block.start, row)?)?;
            let work = allowed - budget.left();
            if work > allowed / SAMPLE_PARTS {
                budget.foresee(work / done * (block.len() as u64 - done))?;
            }
        }
        Ok(())
    }

    /// Adds the equation of a `position` in the block that begins at `start`,
    /// and returns the work done. `row` is scratch space, all zero before and
    /// after.
    fn eliminate(
        &mut self,
        position: usize,
        start: usize,
        row: &mut [C],
    ) -> Result<u64, Unsolved> {
        let state = self.order[position] as usize;
        let mut exits = self.chain.ends(state);
        let mut used = position..position + 1;
        for (to, chance) in self.moves(position) {
            if to < start {
                exits += chance.clone();
            } else {
                row[to] += chance.clone();
                used = used.start.min(to)..used.end.max(to + 1);
            }
        }
        let first = self.terms.len();
        let mut added = 0;
        for earlier in used.start..position {
            if !row[earlier].is_zero() {
                added +=
                    self.substitute(earlier, row, &mut exits, &mut used.end)?;
            }
        }
        row[position] = C::default();
        let earlier = first..self.terms.len();
        let leaves = self.gather(position + 1..used.end, row, exits.clone());
        let later = earlier.end..self.terms.len();
        let kept = (later.end - first) as u64;
        self.equations.push(Equation { earlier, later, exits, leaves });
        Ok(Budget::MOVE * (added + used.len()) as u64 / 2 + Budget::TERM * kept)
    }

    /// Substitutes the equation of an `earlier` position into `row`. That adds
    /// to `exits`, and may move the `end` of the row's nonzero part. Returns
    /// the number of terms added.
    fn substitute(
        &mut self,
        earlier: usize,
        row: &mut [C],
        exits: &mut C,
        end: &mut usize,
    ) -> Result<usize, Unsolved> {
        let equation = &self.equations[earlier];
        if equation.leaves.is_zero() {
            return Err(Unsolved::TooLarge);
        }
        let passes = take(&mut row[earlier]).over(&equation.leaves);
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

    /// Moves a range of `row` into `terms`, and returns `sum` plus its entries.
    fn gather(
        &mut self,
        positions: Range<usize>,
        row: &mut [C],
        mut sum: C,
    ) -> C {
        for position in positions {
            if !row[position].is_zero() {
                sum += row[position].clone();
                self.terms.push((position as u32, take(&mut row[position])));
            }
        }
        sum
    }

    /// The chain's moves from a `position`, each with the position it leads to.
    fn moves(&self, position: usize) -> impl Iterator<Item = (usize, &C)> {
        let moves = self.chain.moves(self.order[position] as usize).iter();
        moves
            .map(|(to, chance)| (self.positions[*to as usize] as usize, chance))
    }

    fn dot(&self, terms: &Range<usize>, figures: &[C]) -> C {
        let mut sum = C::default();
        for (position, factor) in &self.terms[terms.clone()] {
            sum += factor.times(&figures[*position as usize]);
        }
        sum
    }

    /// Adds `figure` times a range of `terms` to `figures`.
    fn add_scaled(&self, terms: &Range<usize>, figure: &C, figures: &mut [C]) {
        for (position, factor) in &self.terms[terms.clone()] {
            figures[*position as usize] += factor.times(figure);
        }
    }

    /// Divides `figure` by the pivot of `position`, which sums the geometric
    /// series of returns to that state.
    fn with_returns(&self, position: usize, figure: C) -> Result<C, Unsolved> {
        let leaves = &self.equations[position].leaves;
        if figure.is_zero() {
            return Ok(figure);
        } else if leaves.is_zero() {
            return Err(Unsolved::Endless);
        }
        Ok(figure.over(leaves))
    }

    /// Reorders `figures` from positions to states.
    fn by_state(&self, mut figures: Vec<C>) -> Vec<C> {
        self.positions
            .iter()
            .map(|&at| take(&mut figures[at as usize]))
            .collect()
    }

    /// For each state, the expected sum of `rewards` over the states visited
    /// from there until the end, itself included.
    pub fn values(&self, rewards: &[C]) -> Result<Vec<C>, Unsolved> {
        let mut values = vec![C::default(); self.order.len()];
        for block in &self.blocks {
            // Forward substitution, with earlier blocks already solved.
            for position in block.clone() {
                let state = self.order[position] as usize;
                let mut value = rewards[state].clone();
                for (to, chance) in self.moves(position) {
                    if to < block.start {
                        value += chance.times(&values[to]);
                    }
                }
                value += self.dot(&self.equations[position].earlier, &values);
                values[position] = value;
            }
            // Back substitution.
            for position in block.clone().rev() {
                let mut value =
                    self.dot(&self.equations[position].later, &values);
                value += values[position].clone();
                values[position] = self.with_returns(position, value)?;
            }
        }
        Ok(self.by_state(values))
    }

    /// The mean number of visits to each state from a `start`, until the end.
    /// For a state that is sure to end the chain, it is the chance to end
    /// there.
    pub fn visits(&self, start: usize) -> Result<Vec<C>, Unsolved> {
        let mut visits = vec![C::default(); self.order.len()];
        visits[self.positions[start] as usize] = C::ONE;
        for block in self.blocks.iter().rev() {
            for position in block.clone() {
                let here =
                    self.with_returns(position, visits[position].clone())?;
                let later = &self.equations[position].later;
                self.add_scaled(later, &here, &mut visits);
                visits[position] = here;
            }
            self.pass_back(block, &mut visits);
        }
        Ok(self.by_state(visits))
    }

    /// Completes the `visits` to a `block` by back substitution, and passes
    /// them on to the blocks that it leads to.
    fn pass_back(&self, block: &Range<usize>, visits: &mut [C]) {
        for position in block.clone().rev() {
            let here = visits[position].clone();
            self.add_scaled(&self.equations[position].earlier, &here, visits);
            for (to, chance) in self.moves(position) {
                if to < block.start {
                    visits[to] += chance.times(&here);
                }
            }
        }
    }
}

impl Solver<'_> {
    /// The stationary distribution: the long-run share of steps in each state.
    /// Fails unless exactly one block is closed.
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

/// Tarjan's algorithm for strongly connected components, without recursion.
#[derive(Default)]
struct Tarjan {
    /// Each state's lowlink: the lowest stack height that it is known to reach.
    /// It is 0 before the state is met, and `DONE` once the state is in a
    /// block.
    lowlink: Vec<u32>,
    /// The states that are met, and in no block yet.
    stack: Vec<u32>,
    /// The depth-first path: each state with its height on the stack, and how
    /// many of its moves have been followed.
    path: Vec<(usize, u32, usize)>,
    order: Vec<u32>,
    blocks: Vec<Range<usize>>,
}

impl Tarjan {
    const DONE: u32 = u32::MAX;

    /// The states of `chain` block by block, and each block's range among them.
    /// No block leads to a later one.
    fn blocks<C: Chance>(chain: &Chain<C>) -> (Vec<u32>, Vec<Range<usize>>) {
        let mut search =
            Self { lowlink: vec![0; chain.states()], ..Self::default() };
        for root in 0..chain.states() {
            if search.lowlink[root] == 0 {
                search.enter(root);
            }
            while let Some((state, _, followed)) = search.path.last_mut() {
                let from = *state;
                match chain.moves(from).get(*followed) {
                    None => search.leave(),
                    Some(&(to, _)) if search.lowlink[to as usize] == 0 => {
                        search.enter(to as usize);
                    }
                    Some(&(to, _)) => {
                        *followed += 1;
                        let reached = search.lowlink[to as usize];
                        search.lowlink[from] =
                            search.lowlink[from].min(reached);
                    }
                }
            }
        }
        (search.order, search.blocks)
    }

    fn enter(&mut self, state: usize) {
        self.stack.push(state as u32);
        self.lowlink[state] = self.stack.len() as u32;
        self.path.push((state, self.lowlink[state], 0));
    }

    /// Finishes the last state of the path. If that reaches nothing below
    /// itself on the stack, it and the states above it form a block.
    fn leave(&mut self) {
        let Some((state, height, _)) = self.path.pop() else { return };
        if self.lowlink[state] == height {
            let start = self.order.len();
            for member in self.stack.drain(height as usize - 1..) {
                self.lowlink[member as usize] = Self::DONE;
                self.order.push(member);
            }
            self.blocks.push(start..self.order.len());
        }
    }
}
