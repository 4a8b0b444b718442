//! The mean and the best pick of every state, and what can be read from them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::component::{Exit, Goal};
use super::{Follower, Key, Next, Result, State, StateTable};
use crate::dice::notation::code::{
    Code, Held, Machine, PoolArena, Register, Site,
};
use crate::sim::sort_by_figure;

/// Added to the pick of a state that has only one option.
const FORCED: u16 = 1 << 14;

#[derive(Default)]
pub(in crate::dice::notation) struct Policy {
    pub minimizes: bool,
    /// For each site, the numbers of its states.
    pub(super) numbers: Vec<StateTable>,
    /// By state: the mean of what is still to come.
    pub(super) means: Vec<f64>,
    /// By state: the index of the best option.
    pub(super) picks: Vec<u16>,
    /// The pools that the states' keys refer to.
    pub(super) pools: PoolArena,
}

impl Policy {
    pub(super) fn new(code: &Code, minimizes: bool) -> Self {
        let numbers = vec![StateTable::default(); code.sites.len()];
        Self { minimizes, numbers, ..Self::default() }
    }

    pub fn states(&self) -> usize {
        self.picks.len()
    }

    pub(super) fn goal(&self, site: &Site) -> Goal {
        if !site.is_choice() {
            Goal::Chance
        } else if site.is_rival() == self.minimizes {
            Goal::Highest
        } else {
            Goal::Lowest
        }
    }

    pub(super) fn settle(&mut self, number: u32, best: Exit) {
        let forced = if best.options == 1 { FORCED } else { 0 };
        self.means[number as usize] = best.mean;
        self.picks[number as usize] = best.pick + forced;
    }

    pub(super) fn is_forced(&self, number: usize) -> bool {
        self.picks[number] >= FORCED
    }

    pub(super) fn best(&self, number: usize) -> usize {
        (self.picks[number] % FORCED).into()
    }

    /// The index of the best option at a `site`, where the registers and pools
    /// are those of a `machine`. A state too unlikely to be known has none.
    #[inline]
    pub fn pick(
        &self,
        code: &Code,
        site: u32,
        machine: &Machine,
    ) -> Option<usize> {
        let value = |&register: &Register| {
            let value = machine.registers[register];
            if !code.role(register).is_pool {
                return value;
            }
            self.pools.find(machine.pools.members(value)).unwrap_or(-1)
        };
        let values = code.site(site).live.iter().map(value);
        let key = Key::packed(values.clone()).or_else(|| {
            self.pools.find(&Vec::from_iter(values)).map(Key::listed)
        })?;
        Some(self.best(self.number(State { site, key })?))
    }

    pub(super) fn number(&self, state: State) -> Option<usize> {
        let number = self.numbers[state.site as usize].get(state.key)?;
        Some(number as usize)
    }

    /// The options in a `state` that can end, each with its mean. The pick is
    /// first, and the rest go from best to worst.
    pub(super) fn options(
        &self,
        follower: &mut Follower<f64>,
        state: State,
    ) -> Result<Vec<(Held, f64)>> {
        let site = follower.code.site(state.site);
        let is_pool = follower.code.role(site.outputs[0]).is_pool;
        let pick = self.number(state).map(|number| self.best(number));
        let moves = follower.moves(state)?;
        let mut options = Vec::new();
        for (index, &value) in moves.values.iter().enumerate() {
            let mean = match follower.follow(&moves, index)? {
                Next::At(next) => self.number(next).map(|at| self.means[at]),
                Next::Ended(result) => Some(result as f64),
                _ => None,
            };
            let Some(mean) = mean.filter(|mean| !mean.is_nan()) else {
                continue;
            };
            let held = follower.machine.pools.held(value, is_pool);
            options.push((pick == Some(index), (held, follower.gain + mean)));
        }
        let sign = if self.goal(site) == Goal::Lowest { 1.0 } else { -1.0 };
        sort_by_figure(&mut options, |&(is_pick, (_, mean))| {
            if is_pick { f64::NEG_INFINITY } else { sign * mean }
        });
        Ok(options.into_iter().map(|(_, option)| option).collect())
    }

    /// The names in the states, each with about how many values it takes, the
    /// most first. Only a sample of the states is read.
    pub(super) fn widest_names<'a>(
        &self,
        follower: &Follower<'a, f64>,
    ) -> Vec<(&'a str, usize)> {
        const SAMPLE: usize = 100_000;
        let mut values = BTreeMap::<_, FxHashSet<_>>::new();
        let stride = self.states().div_ceil(SAMPLE).max(1) as u32;
        for (numbers, site) in self.numbers.iter().zip(0..) {
            let sample = numbers.iter().filter(|entry| entry.1 % stride == 0);
            for (key, _) in sample {
                for (name, held) in follower.held(State { site, key }) {
                    values.entry(name).or_default().insert(held);
                }
            }
        }
        let counts = values.into_iter().map(|(name, all)| (name, all.len()));
        let mut counts = Vec::from_iter(counts);
        counts.retain(|&(name, count)| !name.is_empty() && count > 1);
        sort_by_figure(&mut counts, |count| -(count.1 as f64));
        counts
    }
}
