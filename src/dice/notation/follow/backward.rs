//! The mean result from every state, and the best choice in each.
//!
//! Tarjan's search solves each strongly connected component as it closes, and
//! drops its moves, so only a mean and a pick stay for each state. A tally is
//! in no state: what a move adds to it is a gain of that move.

use std::ops::Range;

use super::component::{self, Exit, Link, Vertex};
use super::{Follower, Next, NoSolution, Policy, Result, State};
use crate::dice::limits::{PLAYED_STATES, SHRINK, STATES};
use crate::dice::notation::Reading;
use crate::dice::notation::code::{Code, Held, Register};
use crate::dice::notation::exact::{OddsBudget, TooLarge};
use crate::sim::chain::Unsolved;
use crate::text::{commas, listed, quoted};

/// The pick of a state that has been met, but not searched.
const UNSEEN: u16 = u16::MAX;
/// The pick of a state whose component has not closed. To save memory, its mean
/// then holds its index in `Search::open`.
const OPEN: u16 = u16::MAX - 1;
/// The open states and their moves that may be held at once.
const ROOM: usize = 6_000_000 / SHRINK as usize;
const PROGRESS_STATES: usize = 1 << 14;
/// The work for the best play, as a multiple of `OddsBudget::ATTEMPT`.
const ATTEMPTS: u64 = 10;

/// What the backward solver finds.
pub(super) struct Means {
    /// The mean result of a whole round.
    pub mean: f64,
    pub policy: Policy,
    /// A rough lower bound on the states, if the tallies were part of them.
    pub states_with_tallies: f64,
    /// The first three different results, if the code has no tallies.
    pub results: Vec<i64>,
}

/// A move to a state that was unsolved when found. `link.to` is its number.
#[derive(Clone, Copy)]
struct Edge {
    state: State,
    link: Link,
}

struct OpenState {
    state: State,
    number: u32,
    /// Tarjan's low link: the lowest index in `open` that this state reaches.
    lowest: u32,
    /// The moves to solved states, taken together.
    exit: Exit,
    /// The other moves, as a range of `Search::edges`.
    edges: Range<u32>,
    next_edge: u32,
}

/// Tarjan's search. `open` is its stack of states.
struct Search<'a> {
    follower: Follower<'a, f64>,
    reading: Reading<'a>,
    most_states: usize,
    policy: Policy,
    states_with_tallies: f64,
    results: Vec<i64>,
    open: Vec<OpenState>,
    edges: Vec<Edge>,
    /// The depth-first path, as indices in `open`.
    path: Vec<u32>,
    finished: Vec<u32>,
    /// A state from which no play is sure to end.
    stuck: Option<State>,
}

impl Means {
    /// Solves every state that the code can reach. If there are too many, code
    /// with choices is refused.
    pub fn of(code: &Code, reading: Reading) -> Result<Self> {
        let mut budget = budget_for(code);
        let mut search = Search::new(code, reading, &mut budget);
        let start = search.follower.start()?;
        let mean = search.follower.gain + search.mean_of(start)?;
        if let Some(state) = search.stuck.filter(|_| mean.is_nan()) {
            return Err(search.follower.never_ends(state));
        }
        let Search { mut policy, states_with_tallies, results, .. } = search;
        policy.pools = search.follower.machine.pools;
        Ok(Self { mean, policy, states_with_tallies, results })
    }
}

/// The options of the choice at a `site`, where some registers hold these
/// `values`, each with the mean result if the best play follows it. The best
/// play's own option comes first. Options that cannot end are left out.
pub(in crate::dice::notation) fn options_at(
    code: &Code,
    reading: Reading,
    site: u32,
    values: &[(Register, Held)],
) -> Result<Vec<(Held, f64)>> {
    let mut budget = budget_for(code);
    let mut search = Search::new(code, reading, &mut budget);
    let machine = &mut search.follower.machine;
    let tallies = &code.site(site).tallies;
    for tally in tallies {
        machine.registers[tally.register] = 0;
    }
    for (register, held) in values {
        machine.registers[*register] = machine.pools.value(held);
    }
    let so_far: f64 = tallies.iter().map(|tally| machine.worth(tally)).sum();
    let state = search.follower.state(site);
    if search.mean_of(Next::At(state))?.is_nan() {
        return Err(search.follower.never_ends(search.stuck.unwrap_or(state)));
    }
    let mut options = search.policy.options(&mut search.follower, state)?;
    options.iter_mut().for_each(|(_, mean)| *mean += so_far);
    Ok(options)
}

fn budget_for(code: &Code) -> OddsBudget {
    let work = OddsBudget::ATTEMPT;
    OddsBudget::of(if code.has_choices() { work * ATTEMPTS } else { work / 2 })
}

impl<'a> Search<'a> {
    fn new(
        code: &'a Code,
        reading: Reading<'a>,
        budget: &'a mut OddsBudget,
    ) -> Self {
        let most_states =
            if code.has_choices() { PLAYED_STATES } else { STATES };
        Self {
            follower: Follower::new(code, budget),
            reading,
            most_states,
            policy: Policy::new(code, reading.minimizes),
            states_with_tallies: 0.0,
            results: Vec::new(),
            open: Vec::new(),
            edges: Vec::new(),
            path: Vec::new(),
            finished: Vec::new(),
            stuck: None,
        }
    }

    /// The mean result from where a move has led, or NaN if no play is sure to
    /// end.
    fn mean_of(&mut self, next: Next) -> Result<f64> {
        let Next::At(state) = next else { return self.result(next) };
        let number = self.number(state);
        let has_choices = self.follower.code.has_choices();
        self.search(state, number).map_err(|failure| match failure {
            NoSolution::TooLarge(_) if has_choices => self.too_large(),
            _ => failure,
        })?;
        Ok(self.policy.means[number as usize])
    }

    /// The result at an `end` of the round.
    fn result(&mut self, end: Next) -> Result<f64> {
        let code = self.follower.code;
        match end {
            Next::Ended(result) => {
                let seen = &mut self.results;
                let is_wanted = code.tallies.is_empty() && seen.len() <= 2;
                if is_wanted && !seen.contains(&result) {
                    seen.push(result);
                }
                Ok(result as f64)
            }
            Next::Failed(fault) if code.has_choices() => {
                Err(self.follower.refusal(fault))
            }
            // Only the chances can tell whether it is too remote to matter.
            _ => Err(TooLarge::States.into()),
        }
    }

    #[inline(always)]
    fn number(&mut self, state: State) -> u32 {
        let Policy { numbers, means, picks, .. } = &mut self.policy;
        numbers[state.site as usize].number(state.key, || {
            means.push(0.0);
            picks.push(UNSEEN);
            picks.len() as u32 - 1
        })
    }

    /// Solves a state and all that it leads to, without recursion.
    fn search(&mut self, state: State, number: u32) -> Result<()> {
        self.enter(state, number)?;
        while let Some(&index) = self.path.last() {
            let open = &mut self.open[index as usize];
            if open.next_edge == open.edges.end {
                self.leave()?;
                continue;
            }
            let Edge { state, link } = self.edges[open.next_edge as usize];
            let Policy { means, picks, .. } = &self.policy;
            let to = link.to as usize;
            if picks[to] == UNSEEN {
                self.enter(state, link.to)?;
                continue;
            }
            open.next_edge += 1;
            if picks[to] == OPEN {
                open.lowest = open.lowest.min(means[to] as u32);
            }
        }
        Ok(())
    }

    fn enter(&mut self, state: State, number: u32) -> Result<()> {
        let (index, first) = (self.open.len() as u32, self.edges.len() as u32);
        let policy = &mut self.policy;
        policy.picks[number as usize] = OPEN;
        policy.means[number as usize] = index.into();
        let states = policy.states();
        if states > self.most_states
            || self.open.len() + self.edges.len() > ROOM
        {
            return Err(TooLarge::States.into());
        }
        if (number as usize).is_multiple_of(PROGRESS_STATES) {
            self.reading.progress.inspect(|report| report(states as u64));
        }
        let exit = self.find_moves(state)?;
        let edges = first..self.edges.len() as u32;
        if edges.is_empty() {
            self.policy.settle(number, exit);
            return Ok(());
        }
        let (lowest, next_edge) = (index, first);
        let open = OpenState { state, number, lowest, exit, edges, next_edge };
        self.open.push(open);
        self.path.push(index);
        Ok(())
    }

    /// Adds the moves from a `state` that lead to unsolved states to the edges,
    /// and gives the others taken together.
    fn find_moves(&mut self, state: State) -> Result<Exit> {
        let site = self.follower.code.site(state.site);
        let mut exit = Exit::new(self.policy.goal(site));
        let moves = self.follower.moves(state)?;
        for (index, &chance) in moves.weights.iter().enumerate() {
            let next = self.follower.follow(&moves, index)?;
            let gain = self.follower.gain;
            let mut link = Link { to: 0, option: index as u16, chance, gain };
            match next {
                Next::Rejected => continue,
                Next::At(state) => {
                    link.to = self.number(state);
                    match self.solved(link.to) {
                        Some(mean) => exit.add(link, mean),
                        None => self.edges.push(Edge { state, link }),
                    }
                }
                end => exit.add(link, self.result(end)?),
            }
            exit.options = exit.options.saturating_add(1);
        }
        if exit.options == 0 {
            return Err(self.follower.no_option(state));
        }
        Ok(exit)
    }

    #[inline]
    fn solved(&self, number: u32) -> Option<f64> {
        let Policy { means, picks, .. } = &self.policy;
        (picks[number as usize] < OPEN).then(|| means[number as usize])
    }

    /// Finishes the last state of the path. If that reaches no earlier open
    /// state, it and all the later open states are a component.
    fn leave(&mut self) -> Result<()> {
        let index = self.path.pop().expect("a state is being searched");
        let open = &self.open[index as usize];
        let OpenState { mut exit, lowest, number, .. } = *open;
        let Range { start, end } = open.edges;
        let mut kept = start;
        for at in start..end {
            let edge = self.edges[at as usize];
            if let Some(mean) = self.solved(edge.link.to) {
                exit.add(edge.link, mean);
            } else {
                self.edges[kept as usize] = edge;
                kept += 1;
            }
        }
        let open = &mut self.open[index as usize];
        (open.exit, open.edges) = (exit, start..kept);
        if lowest < index {
            let parent = self.path[self.path.len() - 1] as usize;
            self.open[parent].lowest = self.open[parent].lowest.min(lowest);
            self.finished.push(index);
            return Ok(());
        } else if kept == start {
            self.policy.settle(number, exit);
        } else {
            self.finished.push(index);
            self.close(index as usize)?;
        }
        self.open.truncate(index as usize);
        self.edges.truncate(start as usize);
        Ok(())
    }

    /// Solves the component of the open states from `root` on.
    fn close(&mut self, root: usize) -> Result<()> {
        let first = self.finished.len() - (self.open.len() - root);
        let finished = self.finished.drain(first..);
        let states = Vec::from_iter(finished.map(|at| &self.open[at as usize]));
        let (code, policy) = (self.follower.code, &mut self.policy);
        for (index, open) in states.iter().enumerate() {
            policy.means[open.number as usize] = index as f64;
        }
        let mut links = Vec::new();
        let vertices = Vec::from_iter(states.iter().map(|open| {
            let first = links.len();
            let edges =
                &self.edges[open.edges.start as usize..open.edges.end as usize];
            links.extend(edges.iter().map(|&Edge { link, .. }| Link {
                to: policy.means[link.to as usize] as u32,
                ..link
            }));
            let is_rival = code.site(open.state.site).is_rival();
            Vertex { exit: open.exit, is_rival, links: first..links.len() }
        }));
        let solved = component::solve(&vertices, &links, self.follower.budget);
        let solved =
            solved.map_err(|cause| unsolved(cause, code, states[0].state))?;
        for (open, &(mean, pick)) in states.iter().zip(&solved) {
            policy.settle(open.number, Exit { mean, pick, ..open.exit });
            self.stuck = self.stuck.or(mean.is_nan().then_some(open.state));
        }
        if !code.has_choices() {
            let states =
                component::states_with_gains(&vertices, &links, &solved);
            self.states_with_tallies = self.states_with_tallies.max(states);
        }
        Ok(())
    }

    fn too_large(&self) -> NoSolution {
        const NAMES: usize = 3;
        let code = self.follower.code;
        let widest = self.policy.widest_names(&self.follower);
        let names = widest.iter().take(NAMES).map(|(name, values)| {
            format!("{} (at least {})", quoted(name), commas(values))
        });
        let mut names = listed(names, "and");
        if !names.is_empty() {
            names = format!(" The most values are those of {names}.");
        }
        let cause = format!(
            "the best play is past the limit of {} states, 1 GB or about 20 \
             seconds.{names} Give each name that can grow a limit, as in \
             `while points < 100`, or use fewer dice.",
            commas(PLAYED_STATES)
        );
        let choice = code.sites.iter().find(|site| site.is_choice());
        NoSolution::refused(choice.map_or(0, |site| site.offset), cause)
    }
}

fn unsolved(cause: Unsolved, code: &Code, state: State) -> NoSolution {
    if cause == Unsolved::TooLarge {
        return TooLarge::Work.into();
    }
    let site = code.site(state.site);
    let cause = "there is no best play: staying in this loop gains more each \
        time round, without end. Give the loop a limit.";
    NoSolution::refused(site.loop_offset.unwrap_or(site.offset), cause)
}
