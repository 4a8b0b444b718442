//! The mean and the best pick of every state, and what can be read from them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::NoSolution;
use super::component::Aim;
use super::follower::{Follower, Next};
use super::state::{Key, State, StateTable};
use crate::dice::notation::code::machine::Machine;
use crate::dice::notation::code::pools::Pools;
use crate::dice::notation::code::{Code, Options, Register, Site, SiteKind};
use crate::dice::notation::exact::weight::OddsBudget;
use crate::dice::notation::plan::{ChoicePoint, Held, Pick, Position};
use crate::sim::sort_by_figure;

/// Is added to the pick of a state that has no other option.
const FORCED: u16 = 1 << 14;
/// With more cases than this, choices that are just as good are not sought.
const TIED_CASES: usize = 5000;

/// A solved game.
#[derive(Default)]
pub(in crate::dice::notation) struct Policy {
    pub minimizes: bool,
    /// By site and key: the number of a state.
    pub(super) numbers: Vec<StateTable>,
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
        let numbers = vec![StateTable::default(); code.sites.len()];
        Self { minimizes, numbers, ..Self::default() }
    }

    /// How many states it has.
    pub fn states(&self) -> usize {
        self.picks.len()
    }

    /// How many of those are choices.
    pub fn cases(&self, code: &Code) -> usize {
        let sites = code.sites.iter().zip(&self.numbers);
        sites.filter(|it| it.0.is_choice()).map(|it| it.1.count()).sum()
    }

    /// What is wanted of the mean at a site.
    pub(super) fn aim(&self, site: &Site) -> Aim {
        match site.is_rival() != self.minimizes {
            _ if !site.is_choice() => Aim::Chance,
            is_lowest if is_lowest => Aim::Lowest,
            _ => Aim::Highest,
        }
    }

    /// Notes the mean of the state with a `number`, and its pick among so many
    /// `options`.
    pub(super) fn settle(
        &mut self,
        number: u32,
        mean: f64,
        pick: u16,
        options: u8,
    ) {
        self.means[number as usize] = mean;
        self.picks[number as usize] =
            if options == 1 { pick + FORCED } else { pick };
    }

    /// The index of the best option in the state with a `number`.
    fn best(&self, number: usize) -> usize {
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
            if !code.roles[register as usize].is_pool {
                return value;
            }
            self.pools.find(machine.pools.members(value)).unwrap_or(-1)
        };
        let values = code.sites[site as usize].live.iter().map(value);
        let key = Key::packed(values.clone()).or_else(|| {
            self.pools.find(&Vec::from_iter(values)).map(Key::listed)
        })?;
        Some(self.best(self.number(State { site, key })?))
    }

    fn number(&self, state: State) -> Option<usize> {
        let number = self.numbers[state.site as usize].get(state.key)?;
        Some(number as usize)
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
        let pick = self.number(state).map(|it| self.best(it));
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
            for (key, _) in numbers.iter().filter(|it| it.1 % stride == 0) {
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
            let sites = (0..code.sites.len()).filter(|&site| {
                code.sites[site].is_choice() && self.numbers[site].count() > 0
            });
            sites.map(|site| self.choice(follower, site, &is_reached)).collect()
        });
        choices.expect("every state has been followed before")
    }

    /// What to do in every state of the choice at a `site`.
    fn choice(
        &self,
        follower: &mut Follower<f64>,
        site: usize,
        is_reached: &[bool],
    ) -> Result<ChoicePoint, NoSolution> {
        let (code, table) = (follower.code, &self.numbers[site]);
        let (at, has_ties) = (&code.sites[site], table.count() <= TIED_CASES);
        let mut picks = Vec::new();
        for (key, number) in table.iter() {
            let (state, number) =
                (State { site: site as u32, key }, number as usize);
            let mean = self.means[number];
            if mean.is_nan() {
                continue;
            }
            let pick = Pick {
                choice: self.chosen(follower, state, number)?,
                ties: self.ties(follower, state, mean, has_ties)?,
                mean,
                is_forced: self.picks[number] >= FORCED,
                is_reached: is_reached[number],
            };
            picks.push((
                follower.held(state).into_iter().map(|it| it.1).collect(),
                pick,
            ));
        }
        let text = |&it: &Register| code.roles[it as usize].text.clone();
        Ok(ChoicePoint {
            name: text(&at.outputs[0]),
            is_rival: at.is_rival(),
            names: at.live.iter().map(text).collect(),
            picks: picks.into_iter().collect(),
        })
    }

    /// The other options in a `state` that have its `mean`, if they are wanted.
    fn ties(
        &self,
        follower: &mut Follower<f64>,
        state: State,
        mean: f64,
        are_wanted: bool,
    ) -> Result<Vec<Held>, NoSolution> {
        if !are_wanted {
            return Ok(Vec::new());
        }
        let aim = self.aim(&follower.code.sites[state.site as usize]);
        let others = self.options(follower, state)?.into_iter().skip(1);
        let ties = others.take_while(|it| !aim.prefers(mean, it.1, 0.0));
        Ok(ties.map(|(option, _)| option).collect())
    }

    /// What is best to choose in a `state`, which has this `number`.
    fn chosen(
        &self,
        follower: &mut Follower<f64>,
        state: State,
        number: usize,
    ) -> Result<Held, NoSolution> {
        let SiteKind::Choice { options, .. } =
            follower.code.sites[state.site as usize].kind
        else {
            unreachable!("only a choice has options");
        };
        let first = follower.load(state)?[0];
        let pools = &mut follower.machine.pools;
        let value = pools.option(options, first, self.best(number));
        Ok(Held::of(value, options == Options::Subset, pools))
    }

    /// By state: whether it can come about with this policy. With a rival, who
    /// may play otherwise, every state can.
    fn reached(
        &self,
        follower: &mut Follower<f64>,
    ) -> Result<Vec<bool>, NoSolution> {
        let has_rival = follower.code.sites.iter().any(Site::is_rival);
        let mut is_reached = vec![has_rival; self.states()];
        let mut waiting = vec![follower.start()?];
        while let Some(next) = waiting.pop() {
            if let Next::At(state) = next
                && let Some(number) = self.number(state)
                && !std::mem::replace(&mut is_reached[number], true)
            {
                let moves = follower.moves(state)?;
                let is_choice =
                    follower.code.sites[state.site as usize].is_choice();
                let best = self.best(number);
                for index in if is_choice {
                    best..best + 1
                } else {
                    0..moves.weights.len()
                } {
                    waiting.push(follower.follow(&moves, index)?);
                }
            }
        }
        Ok(is_reached)
    }

    /// A position of the player's to ask about: the last with several options
    /// in a round of middling dice, so that it is quick to solve.
    pub fn example(&self, code: &Code) -> Option<Position> {
        const MOST_MOVES: usize = 1000;
        /// The outcomes that are taken in turn, as shares of the way through.
        const MIDDLING: [f64; 5] = [0.6, 0.1, 0.9, 0.4, 0.75];
        self.with_follower(code, |follower| {
            let (mut next, mut example) = (follower.start()?, None);
            let mut middling = MIDDLING.iter().cycle();
            for _ in 0..MOST_MOVES {
                let Next::At(state) = next else { break };
                let Some(number) = self.number(state) else { break };
                let (site, moves) =
                    (&code.sites[state.site as usize], follower.moves(state)?);
                let index = if site.is_choice() {
                    self.best(number)
                } else {
                    (moves.weights.len() as f64
                        * middling.next().unwrap_or(&0.0))
                        as usize
                };
                if site.is_choice()
                    && !site.is_rival()
                    && self.picks[number] < FORCED
                {
                    example = Some(state);
                }
                next = follower.follow(&moves, index)?;
            }
            let state = example.or_else(|| self.first_open_choice(code));
            Ok(state.map(|it| {
                Position::at(code, it.site as usize, follower.held(it))
            }))
        })?
    }

    /// The first state that was met in which there are several options.
    fn first_open_choice(&self, code: &Code) -> Option<State> {
        let sites = (0..)
            .zip(&self.numbers)
            .filter(|it| code.sites[it.0 as usize].is_choice());
        let states = sites.flat_map(|(site, table)| {
            table.iter().map(move |(key, number)| {
                (number as usize, State { site, key })
            })
        });
        let open = states.filter(|&(at, _)| {
            self.picks[at] < FORCED && !self.means[at].is_nan()
        });
        open.min_by_key(|it| it.0).map(|it| it.1)
    }
}
