//! The states of a chain and the moves between them: finding them, and
//! following them one step at a time.

use std::hash::Hash;
use std::ops::{AddAssign, Range};

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::{Budget, Unsolved};

/// A state less likely than this is not followed further. All such states
/// together stay below 1e-15.
pub(crate) const NEGLIGIBLE: f64 = 1e-24;

/// The number type of a chain's probabilities: `f64`, or `RBig` for exact
/// fractions. `Default` must give zero.
pub(crate) trait Chance:
    Clone + Default + PartialEq + AddAssign
{
    const ONE: Self;

    fn times(&self, other: &Self) -> Self;

    /// The quotient by `other`, which must not be zero.
    fn over(&self, other: &Self) -> Self;

    fn is_zero(&self) -> bool {
        *self == Self::default()
    }
}

impl Chance for f64 {
    const ONE: Self = 1.0;

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self / other
    }
}

impl Chance for RBig {
    const ONE: Self = Self::ONE;

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self / other
    }
}

/// Gives each distinct state a number, in the order they are met.
#[derive(Clone, Debug)]
pub(crate) struct Numbering<State> {
    states: Vec<State>,
    numbers: FxHashMap<State, usize>,
}

impl<State> Default for Numbering<State> {
    fn default() -> Self {
        Self { states: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<State: Clone + Eq + Hash> Numbering<State> {
    pub fn of(first: impl IntoIterator<Item = State>) -> Self {
        let mut numbering = Self::default();
        for state in first {
            numbering.number(state);
        }
        numbering
    }

    /// The number of `state`, which is assigned if the state is new.
    pub fn number(&mut self, state: State) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    pub fn has(&self, state: &State) -> bool {
        self.numbers.contains_key(state)
    }

    pub fn states(&self) -> &[State] {
        &self.states
    }
}

/// Where one state leads: a range of `Chain::moves`, or the end of the chain.
#[derive(Clone)]
struct Exits<C> {
    moves: Range<u32>,
    end_chance: C,
}

/// A Markov chain as a sparse matrix: numbered states, each with the
/// probabilities of the states that may follow it.
#[derive(Clone, Default)]
pub(crate) struct Chain<C = f64> {
    /// Indexed by state; `None` until the state is explored.
    exits: Vec<Option<Exits<C>>>,
    moves: Vec<(u32, C)>,
}

impl<C: Chance> Chain<C> {
    /// Builds a chain from one row for each state. A row lists the successors
    /// with their probabilities, where `None` is the end of the chain. An empty
    /// row is sure to end.
    pub fn of<Row>(rows: impl IntoIterator<Item = Row>) -> Self
    where
        Row: IntoIterator<Item = (Option<usize>, C)>,
    {
        let mut chain = Self::default();
        for (state, row) in rows.into_iter().enumerate() {
            chain.set_row(state, row.into_iter().collect());
        }
        chain
    }

    /// Stores the `row` of a `state`, merging moves that have the same target.
    fn set_row(&mut self, state: usize, row: Vec<(Option<usize>, C)>) {
        let start = self.moves.len();
        let mut ends = if row.is_empty() { C::ONE } else { C::default() };
        for (to, chance) in row.into_iter().filter(|(_, c)| !c.is_zero()) {
            let Some(to) = to.map(|to| to as u32) else {
                ends += chance;
                continue;
            };
            match self.moves[start..].binary_search_by_key(&to, |m| m.0) {
                Ok(index) => self.moves[start + index].1 += chance,
                Err(index) => self.moves.insert(start + index, (to, chance)),
            }
        }
        self.exits.resize(self.exits.len().max(state + 1), None);
        let moves = start as u32..self.moves.len() as u32;
        self.exits[state] = Some(Exits { moves, end_chance: ends });
    }

    pub fn states(&self) -> usize {
        self.exits.len()
    }

    pub fn is_explored(&self, state: usize) -> bool {
        self.exits[state].is_some()
    }

    /// The states from which no end can be reached, nor any unexplored state.
    pub fn stuck(&self) -> Vec<usize> {
        let states = 0..self.states();
        let ends = states.clone().filter(|&state| !self.ends(state).is_zero());
        let leads = self.leading_to(ends.collect());
        states.filter(|&state| !leads[state]).collect()
    }

    pub fn moves(&self, state: usize) -> &[(u32, C)] {
        let Some(exits) = &self.exits[state] else { return &[] };
        &self.moves[exits.moves.start as usize..exits.moves.end as usize]
    }

    /// The probability that the chain ends at `state`. An unexplored state
    /// counts as an end.
    pub fn ends(&self, state: usize) -> C {
        let exits = self.exits[state].as_ref();
        exits.map_or(C::ONE, |exits| exits.end_chance.clone())
    }

    /// Marks the states from which one of the `targets` can be reached.
    pub fn leading_to(&self, mut targets: Vec<usize>) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.states()];
        for from in 0..self.states() {
            for &(to, _) in self.moves(from) {
                sources[to as usize].push(from);
            }
        }
        let mut leads = vec![false; self.states()];
        while let Some(state) = targets.pop() {
            if !std::mem::replace(&mut leads[state], true) {
                targets.extend(&sources[state]);
            }
        }
        leads
    }
}

impl Chain {
    /// The distribution over states one step after `chances`. States no
    /// likelier than `floor` are dropped.
    pub fn advance(&self, chances: &[f64], floor: f64) -> Vec<f64> {
        let mut next = vec![0.0; self.states()];
        for (state, &before) in chances.iter().enumerate() {
            if before > floor {
                for &(to, chance) in self.moves(state) {
                    next[to as usize] += before * chance;
                }
            }
        }
        next
    }

    /// Improves a guess at `Solver::values` by symmetric Gauss-Seidel sweeps,
    /// until no value moves by more than its last digits or `floor`. This beats
    /// elimination where the chain is wide and ends soon.
    pub fn settle(&self, rewards: &[f64], values: &mut [f64], floor: f64) {
        const SETTLED: f64 = 1e-14;
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for state in (0..self.states()).rev().chain(0..self.states()) {
                let moves = self.moves(state).iter();
                let onward = moves.fold(0.0, |sum, &(to, chance)| {
                    sum + chance * values[to as usize]
                });
                let value = rewards[state] + onward;
                let change = (value - values[state]).abs();
                is_settled &= change <= SETTLED * value.abs() + floor;
                values[state] = value;
            }
        }
    }
}

/// The states that may follow one state, with their probabilities. `None` is
/// the end of the chain, and an empty list is sure to end.
pub(crate) type Successors<State, C = f64> = Vec<(Option<State>, C)>;

/// A chain whose states are found as they are reached.
pub(crate) struct Explorer<State, C = f64> {
    pub numbering: Numbering<State>,
    pub chain: Chain<C>,
}

impl<State: Clone + Eq + Hash, C: Chance> Explorer<State, C> {
    /// A chain of which only the `starts` are known. They are states 0, 1...
    pub fn new(starts: impl IntoIterator<Item = State>) -> Self {
        let numbering = Numbering::of(starts);
        let exits = vec![None; numbering.states.len()];
        Self { numbering, chain: Chain { exits, moves: Vec::new() } }
    }

    /// Finds every state that `step` reaches from `starts`, with no limit on
    /// work: the rules must bound their number. `step` is called once for each
    /// state, in the order of their numbers.
    pub fn whole(
        starts: impl IntoIterator<Item = State>,
        mut step: impl FnMut(&State) -> Successors<State, C>,
    ) -> Self {
        let mut explorer = Self::new(starts);
        let step = |_, state: &State| Ok::<_, Unsolved>(step(state));
        let explored = explorer.explore(&mut Budget::unlimited(), step);
        explored.expect("the budget has no limit");
        explorer
    }

    pub fn states(&self) -> &[State] {
        self.numbering.states()
    }

    pub fn number(&mut self, state: State) -> usize {
        let number = self.numbering.number(state);
        self.chain.exits.resize(self.states().len(), None);
        number
    }

    /// Finds every state, breadth first. `step` is given each state's number
    /// too.
    pub fn explore<E: From<Unsolved>>(
        &mut self,
        budget: &mut Budget,
        mut step: impl FnMut(usize, &State) -> Result<Successors<State, C>, E>,
    ) -> Result<(), E> {
        let mut state = 0;
        while state < self.states().len() {
            self.expand(state, budget, &mut step)?;
            state += 1;
        }
        Ok(())
    }

    /// Finds what follows a `state`, unless that is known.
    pub(super) fn expand<E: From<Unsolved>>(
        &mut self,
        state: usize,
        budget: &mut Budget,
        mut step: impl FnMut(usize, &State) -> Result<Successors<State, C>, E>,
    ) -> Result<(), E> {
        if self.chain.is_explored(state) {
            return Ok(());
        }
        let known = self.states().len();
        let successors = step(state, &self.states()[state])?.into_iter();
        let possible = successors.filter(|(_, chance)| !chance.is_zero());
        let row = possible.map(|(to, c)| (to.map(|to| self.number(to)), c));
        let row = Vec::from_iter(row);
        self.chain.set_row(state, row);
        let found = (self.states().len() - known) as u64;
        let terms = self.chain.moves(state).len() as u64;
        Ok(budget.spend(Budget::STATE * found + Budget::TERM * terms)?)
    }
}

impl<State: Clone + Eq + Hash> Explorer<State> {
    /// The distribution one step after `chances`. Only states likelier than
    /// `NEGLIGIBLE` are explored, so the chain may be infinite.
    pub fn advance<E: From<Unsolved>>(
        &mut self,
        chances: &[f64],
        budget: &mut Budget,
        mut step: impl FnMut(usize, &State) -> Result<Successors<State>, E>,
    ) -> Result<Vec<f64>, E> {
        for state in (0..chances.len()).filter(|&s| chances[s] > NEGLIGIBLE) {
            self.expand(state, budget, &mut step)?;
        }
        budget.spend(self.step_work())?;
        Ok(self.chain.advance(chances, NEGLIGIBLE))
    }

    /// The work of one step forward, over the states found so far.
    pub fn step_work(&self) -> u64 {
        /// The work of a step at which nothing moves, in moves.
        const OVERHEAD: usize = 100;
        let moves = OVERHEAD + self.states().len() + self.chain.moves.len() / 2;
        Budget::MOVE * moves as u64
    }
}
