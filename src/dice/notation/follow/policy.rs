//! The mean and the best pick of every state, and what can be read from them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::NoSolution;
use super::component::Aim;
use super::follower::{Follower, Next};
use super::state::{Key, State};
use crate::dice::notation::code::machine::Machine;
use crate::dice::notation::code::pools::Pools;
use crate::dice::notation::code::{Code, Register, Site};
use crate::dice::notation::exact::weight::OddsBudget;
use crate::dice::notation::plan::{ChoicePoint, Held, Pick, Position};
use crate::sim::sort_by_figure;

/// A solved game.
#[derive(Default)]
pub(in crate::dice::notation) struct Policy {
    pub minimizes: bool,
    /// By site and key: the number of a state.
    pub(super) numbers: Vec<FxHashMap<Key, u32>>,
    /// By state: the mean of what is still to come.
    pub(super) means: Vec<f64>,
    /// By state: the index of the best option.
    pub(super) picks: Vec<u16>,
    /// Those that the keys refer to.
    pub(super) pools: Pools,
}

impl Policy {
    /// One that knows no state of some `code` yet.
    pub(super) fn new(code: &Code, minimizes: bool) -> Self {
        let numbers = vec![FxHashMap::default(); code.sites.len()];
        Self { minimizes, numbers, ..Self::default() }
    }

    /// How many states it has.
    pub fn states(&self) -> usize {
        self.picks.len()
    }

    /// How many of those are choices.
    pub fn cases(&self, code: &Code) -> usize {
        let sites = code.sites.iter().zip(&self.numbers);
        sites.filter(|it| it.0.is_choice()).map(|it| it.1.len()).sum()
    }

    /// What is wanted of the mean at a site.
    pub(super) fn aim(&self, site: &Site) -> Aim {
        match site.is_rival() != self.minimizes {
            _ if !site.is_choice() => Aim::Chance,
            is_lowest if is_lowest => Aim::Lowest,
            _ => Aim::Highest,
        }
    }

    /// Notes the mean and the pick of the state with a `number`.
    pub(super) fn settle(&mut self, number: u32, mean: f64, pick: u16) {
        self.means[number as usize] = mean;
        self.picks[number as usize] = pick;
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
            if !code.roles[register as usize].is_pool {
                return value;
            }
            self.pools.find(machine.pools.members(value)).unwrap_or(-1)
        };
        let values = code.sites[site as usize].live.iter().map(value);
        let key = Key::packed(values.clone()).or_else(|| {
            self.pools.find(&Vec::from_iter(values)).map(Key::listed)
        })?;
        Some(self.picks[self.number(State { site, key })?].into())
    }

    fn number(&self, state: State) -> Option<usize> {
        let number = self.numbers[state.site as usize].get(&state.key)?;
        Some(*number as usize)
    }

    /// The options in a `state` that can end, each with its mean. The pick is
    /// first, and the rest go from best to worst.
    pub(super) fn options(
        &self,
        follower: &mut Follower<f64>,
        state: State,
    ) -> Result<Vec<(Held, f64)>, NoSolution> {
        let site = &follower.code.sites[state.site as usize];
        let is_pool = follower.code.roles[site.outputs[0] as usize].is_pool;
        let pick = self.number(state).map(|it| usize::from(self.picks[it]));
        let moves = follower.moves(state)?;
        let mut options = Vec::new();
        for (index, &value) in moves.values.iter().enumerate() {
            let mean = match follower.follow(&moves, index)? {
                Next::At(next) => self.number(next).map(|it| self.means[it]),
                Next::Ended(result) => Some(result as f64),
                _ => None,
            };
            let Some(mean) = mean.filter(|mean| !mean.is_nan()) else {
                continue;
            };
            let held = Held::of(value, is_pool, &follower.machine.pools);
            options.push((pick == Some(index), (held, follower.gain + mean)));
        }
        let sign = if self.aim(site) == Aim::Lowest { 1.0 } else { -1.0 };
        sort_by_figure(&mut options, |&(is_pick, (_, mean))| {
            if is_pick { f64::NEG_INFINITY } else { sign * mean }
        });
        Ok(options.into_iter().map(|(_, option)| option).collect())
    }

    /// The names of its states with about how many values each takes, the most
    /// first. It looks at a sample of the states.
    pub(super) fn widest_names<'a>(
        &self,
        follower: &Follower<'a, f64>,
    ) -> Vec<(&'a str, usize)> {
        const SAMPLE: usize = 100_000;
        let mut values = BTreeMap::<_, FxHashSet<_>>::new();
        let stride = self.states().div_ceil(SAMPLE).max(1) as u32;
        for (numbers, site) in self.numbers.iter().zip(0..) {
            for (&key, _) in numbers.iter().filter(|it| it.1 % stride == 0) {
                for (name, held) in follower.held(State { site, key }) {
                    values.entry(name).or_default().insert(held);
                }
            }
        }
        let counts = values.into_iter().map(|(name, all)| (name, all.len()));
        let mut counts =
            Vec::from_iter(counts.filter(|it| !it.0.is_empty() && it.1 > 1));
        sort_by_figure(&mut counts, |it| -(it.1 as f64));
        counts
    }

    /// Gives `work` a follower that knows the pools of the states.
    fn with_follower<T>(
        &self,
        code: &Code,
        work: impl FnOnce(&mut Follower<f64>) -> Result<T, NoSolution>,
    ) -> Option<T> {
        let mut budget = OddsBudget::of(u64::MAX);
        work(&mut Follower::new(code, false, self.pools.clone(), &mut budget))
            .ok()
    }

    /// What to do in every state of each choice that can be reached.
    pub fn choices(&self, code: &Code) -> Vec<ChoicePoint> {
        let choices = self.with_follower(code, |follower| {
            let is_reached = self.reached(follower)?;
            let mut choices = Vec::new();
            for (site, number) in code.sites.iter().zip(0..) {
                if site.is_choice() && !self.numbers[number as usize].is_empty()
                {
                    choices.push(self.choice(follower, number, &is_reached)?);
                }
            }
            Ok(choices)
        });
        choices.expect("every state has been followed before")
    }

    /// What to do in every state of the choice at a `site`.
    fn choice(
        &self,
        follower: &mut Follower<f64>,
        site: u32,
        is_reached: &[bool],
    ) -> Result<ChoicePoint, NoSolution> {
        let code = follower.code;
        let at = &code.sites[site as usize];
        let mut picks = Vec::new();
        for (&key, &number) in &self.numbers[site as usize] {
            let state = State { site, key };
            let mut options = self.options(follower, state)?.into_iter();
            let is_forced = options.len() == 1;
            let Some((choice, mean)) = options.next() else { continue };
            let ties =
                options.take_while(|it| !self.aim(at).prefers(mean, it.1, 0.0));
            let ties = ties.map(|it| it.0).collect();
            let is_reached = is_reached[number as usize];
            let values = follower.held(state).into_iter().map(|it| it.1);
            picks.push((
                values.collect(),
                Pick { choice, ties, mean, is_forced, is_reached },
            ));
        }
        let text =
            |&register: &Register| code.roles[register as usize].text.clone();
        Ok(ChoicePoint {
            name: text(&at.outputs[0]),
            is_rival: at.is_rival(),
            names: at.live.iter().map(text).collect(),
            picks: picks.into_iter().collect(),
        })
    }

    /// By state: whether it can come about while the player follows the policy,
    /// whatever a rival does.
    fn reached(
        &self,
        follower: &mut Follower<f64>,
    ) -> Result<Vec<bool>, NoSolution> {
        let mut is_reached = vec![false; self.states()];
        let has_rival = follower.code.sites.iter().any(Site::is_rival);
        let mut waiting = vec![follower.start()?];
        if has_rival {
            return Ok(vec![true; self.states()]);
        }
        while let Some(next) = waiting.pop() {
            if let Next::At(state) = next
                && let Some(number) = self.number(state)
                && !std::mem::replace(&mut is_reached[number], true)
            {
                let moves = follower.moves(state)?;
                let pick = usize::from(self.picks[number]);
                let is_choice =
                    follower.code.sites[state.site as usize].is_choice();
                for index in (0..moves.weights.len())
                    .filter(|&it| !is_choice || it == pick)
                {
                    waiting.push(follower.follow(&moves, index)?);
                }
            }
        }
        Ok(is_reached)
    }

    /// A position to ask about at the choice with a `name`: the last with a
    /// real choice in a round of middling dice, so that it is quick to solve.
    pub fn example(&self, code: &Code, name: Option<&str>) -> Option<Position> {
        const MOST_MOVES: usize = 200;
        self.with_follower(code, |follower| {
            let (mut next, mut example) = (follower.start()?, None);
            for turn in 0..MOST_MOVES {
                let Next::At(state) = next else { break };
                let Some(number) = self.number(state) else { break };
                let site = &code.sites[state.site as usize];
                let text = &code.roles
                    [*site.outputs.first().unwrap_or(&0) as usize]
                    .text;
                if site.is_choice()
                    && name.is_none_or(|name| name == text)
                    && self.options(follower, state)?.len() > 1
                {
                    example = Some(Position::at(
                        code,
                        state.site as usize,
                        follower.held(state),
                    ));
                }
                let moves = follower.moves(state)?;
                let middling = (moves.weights.len() * (2 + turn % 3) / 5)
                    .min(moves.weights.len() - 1);
                let pick = if site.is_choice() {
                    self.picks[number].into()
                } else {
                    middling
                };
                next = follower.follow(&moves, pick)?;
            }
            Ok(example)
        })?
    }
}
