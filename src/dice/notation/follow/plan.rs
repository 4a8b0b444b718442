//! Reads a solved `Policy` out as a plan: what to choose in each state.

use std::collections::BTreeMap;

use super::{Follower, Next, Policy, Result, State, StateTable};
use crate::dice::limits::PLAN_CASES;
use crate::dice::notation::code::{Code, Held, Site};
use crate::dice::notation::exact::OddsBudget;
use crate::dice::notation::position::Position;

/// With more cases than this, choices that are just as good are not sought.
const TIED_CASES: usize = 5000;

/// The play that makes the mean of a program's result highest, or lowest,
/// against any rival's best.
#[derive(Clone, Copy)]
pub(crate) struct BestPlay<'a> {
    pub(in crate::dice::notation) code: &'a Code,
    pub(in crate::dice::notation) policy: &'a Policy,
}

#[derive(Clone, Debug)]
pub(crate) struct ChoicePoint {
    pub name: String,
    pub is_rival: bool,
    /// The names that still matter at the choice, in the order they begin.
    pub names: Vec<String>,
    /// The best choice for each list of those names' values.
    pub picks: BTreeMap<Vec<Held>, Pick>,
}

/// The best choice in one state.
#[derive(Clone, Debug)]
pub(crate) struct Pick {
    pub choice: Held,
    /// The other options that are just as good. Not sought past `TIED_CASES`.
    pub ties: Vec<Held>,
    /// The mean result from there on with the best play, where any tallies
    /// start again from 0.
    pub mean: f64,
    pub is_forced: bool,
    /// Whether the state can come about with the best play.
    pub is_reached: bool,
}

impl<'a> BestPlay<'a> {
    pub fn minimizes(self) -> bool {
        self.policy.minimizes
    }

    pub fn has_rival(self) -> bool {
        self.code.sites.iter().any(Site::is_rival)
    }

    pub fn states(self) -> usize {
        self.policy.states()
    }

    /// The states in which something is chosen.
    pub fn cases(self) -> usize {
        self.choice_sites().map(|(_, table)| table.count()).sum()
    }

    /// Each `choose` and `keep` that can be reached, in order, unless they have
    /// more than `PLAN_CASES` cases in all.
    pub fn choices(self) -> Option<Vec<ChoicePoint>> {
        (self.cases() <= PLAN_CASES).then_some(())?;
        self.with_follower(|follower| {
            let is_reached = self.reached(follower)?;
            let met = self.choice_sites().filter(|site| site.1.count() > 0);
            met.map(|site| self.choice(follower, site.0, &is_reached)).collect()
        })
    }

    /// A position of the player's to ask about: the last with several options
    /// in a round of middling dice, so that it is quick to solve.
    pub fn example(self) -> Option<Position> {
        const MOST_MOVES: usize = 1000;
        /// The outcomes that are taken in turn, as shares of the way through.
        const MIDDLING: [f64; 5] = [0.6, 0.1, 0.9, 0.4, 0.75];
        self.with_follower(|follower| {
            let (mut next, mut example) = (follower.start()?, None);
            let mut rolls = 0;
            for _ in 0..MOST_MOVES {
                let Next::At(state) = next else { break };
                let Some(number) = self.policy.number(state) else { break };
                let site = self.code.site(state.site);
                let moves = follower.moves(state)?;
                let mut index = self.policy.best(number);
                if !site.is_choice() {
                    let share = MIDDLING[rolls % MIDDLING.len()];
                    index = (moves.weights.len() as f64 * share) as usize;
                    rolls += 1;
                } else if !site.is_rival() && !self.policy.is_forced(number) {
                    example = Some(state);
                }
                next = follower.follow(&moves, index)?;
            }
            let position = |state: State| {
                Position::at(self.code, state.site, follower.held(state))
            };
            Ok(example.or_else(|| self.first_open_choice()).map(position))
        })?
    }

    fn choice_sites(self) -> impl Iterator<Item = (u32, &'a StateTable)> {
        let sites = (0..).zip(&self.policy.numbers);
        sites.filter(move |&(site, _)| self.code.site(site).is_choice())
    }

    fn with_follower<T>(
        self,
        work: impl FnOnce(&mut Follower<f64>) -> Result<T>,
    ) -> Option<T> {
        let mut budget = OddsBudget::of(u64::MAX);
        let mut follower = Follower::new(self.code, &mut budget);
        follower.machine.pools = self.policy.pools.clone();
        work(&mut follower).ok()
    }

    fn choice(
        self,
        follower: &mut Follower<f64>,
        site: u32,
        is_reached: &[bool],
    ) -> Result<ChoicePoint> {
        let table = &self.policy.numbers[site as usize];
        let has_ties = table.count() <= TIED_CASES;
        let mut picks = Vec::new();
        for (key, number) in table.iter() {
            let (state, number) = (State { site, key }, number as usize);
            let mean = self.policy.means[number];
            if mean.is_nan() {
                continue;
            }
            let choice = follower.option(state, self.policy.best(number))?;
            let mut ties = Vec::new();
            if has_ties {
                let goal = self.policy.goal(self.code.site(site));
                let options = self.policy.options(follower, state)?;
                let is_tie =
                    |option: &(Held, f64)| !goal.prefers(mean, option.1, 0.0);
                let tied = options.into_iter().skip(1).take_while(is_tie);
                ties.extend(tied.map(|(option, _)| option));
            }
            let is_forced = self.policy.is_forced(number);
            let is_reached = is_reached[number];
            let values = follower.held(state).into_iter().map(|(_, held)| held);
            let pick = Pick { choice, ties, mean, is_forced, is_reached };
            picks.push((values.collect(), pick));
        }
        let site = self.code.site(site);
        let text = |&register| self.code.role(register).text.clone();
        Ok(ChoicePoint {
            name: text(&site.outputs[0]),
            is_rival: site.is_rival(),
            names: site.live.iter().map(text).collect(),
            picks: picks.into_iter().collect(),
        })
    }

    /// For each state, whether the best play can lead to it. A rival may play
    /// otherwise, so with one every state counts as reached.
    fn reached(self, follower: &mut Follower<f64>) -> Result<Vec<bool>> {
        let mut is_reached = vec![self.has_rival(); self.states()];
        let mut waiting = vec![follower.start()?];
        while let Some(next) = waiting.pop() {
            if let Next::At(state) = next
                && let Some(number) = self.policy.number(state)
                && !std::mem::replace(&mut is_reached[number], true)
            {
                let moves = follower.moves(state)?;
                let best = self.policy.best(number);
                let all = 0..moves.weights.len();
                let is_choice = self.code.site(state.site).is_choice();
                for index in if is_choice { best..best + 1 } else { all } {
                    waiting.push(follower.follow(&moves, index)?);
                }
            }
        }
        Ok(is_reached)
    }

    fn first_open_choice(self) -> Option<State> {
        let states = self.choice_sites().flat_map(|(site, table)| {
            table.iter().map(move |(key, n)| (n as usize, State { site, key }))
        });
        let open = states.filter(|&(number, _)| {
            !self.policy.is_forced(number)
                && !self.policy.means[number].is_nan()
        });
        open.min_by_key(|&(number, _)| number).map(|(_, state)| state)
    }
}
