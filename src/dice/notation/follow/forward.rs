//! The chance of each result, by carrying chances forward from the start.
//!
//! Code with no `while` is swept site by site, and keeps only the states that
//! are waiting. Code with one is a Markov chain, explored as far as it matters.

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::follower::MOVE_COST;
use super::{Follower, Key, Next, NoSolution, Policy, Result, State};
use crate::dice::limits::{SHRINK, STATES};
use crate::dice::notation::code::{Code, Op, SiteKind};
use crate::dice::notation::exact::{
    LOST_PER_CUTOFF, Odds, OddsBudget, TooLarge, Weight, Weighted,
};
use crate::sim::chain::{
    Budget, Chance, Explorer, Numbering, Solver, Successors, Unsolved, Visited,
};
use crate::sim::fraction;

/// This many states of a chain are explored, however unlikely they are.
const SURE_STATES: usize = 100_000;
/// The same for code that `has_counter`, whose states may have no end.
const SURE_COUNTED_STATES: usize = 2000;
/// A chain is left unsolved if its unexplored states have more chance than
/// this.
const MOST_LOST: f64 = 1e-16;
/// A loop with no more states than this is solved in fractions too. With more,
/// they are slow to find and too long to read.
const FRACTION_STATES: usize = 250;
/// The states that may wait at one site of a sweep.
const WAITING: usize = 4_000_000 / SHRINK as usize;
/// After this many of a site's states, a sweep gives up if it could not afford
/// even half of the others.
const SAMPLED_STATES: u64 = 256;
/// A round that fails with less chance than this, as by passing a limit, is
/// left out of the odds and does not refuse the text.
const REMOTE: f64 = 1e-15;

/// The ways that a round ends, with their weights.
pub(super) struct Ends<W> {
    /// The results of the rounds that are kept, as shares of all rounds.
    pub results: Weighted<W>,
    /// The chance of the rounds that were not followed to an end.
    lost: f64,
    states: usize,
}

/// The odds of some code, whose choices follow a `policy`. Unlikely rolls are
/// followed as far as the mean needs.
pub(super) fn odds(code: &Code, policy: Option<&Policy>) -> Result<Odds> {
    let usual = odds_down_to(code, policy, OddsBudget::CUTOFF)?;
    let odds = usual
        .with_precise_mean(|cutoff| odds_down_to(code, policy, cutoff).ok());
    match (odds, code.given) {
        (Ok(odds), Some(offset)) if odds.chances.weights.is_empty() => {
            let cause = "no round would be kept: what is `given` can never \
                hold. Check its numbers.";
            Err(NoSolution::refused(offset, cause))
        }
        (odds, _) => Ok(odds?),
    }
}

/// As `odds`, without the rolls that are less likely than a `cutoff`.
pub(in crate::dice::notation) fn odds_down_to(
    code: &Code,
    policy: Option<&Policy>,
    cutoff: f64,
) -> Result<Odds> {
    let budget =
        |share| OddsBudget { remaining: OddsBudget::ATTEMPT / share, cutoff };
    let in_fractions = || {
        let budget = &mut budget(4);
        let mut follower = Follower::forward(code, policy, budget);
        if code.has_while {
            follower.chain_in_fractions()
        } else {
            Some(follower.sweep().ok()?.results)
        }
    };
    if !code.has_loops
        && !code.explodes
        && let Some(ways) = in_fractions()
    {
        return Ok(Odds::of_ways(ways));
    }
    let Ends { results, mut lost, states } = if code.has_while {
        Follower::forward(code, policy, &mut budget(2)).chain()?
    } else {
        Follower::forward(code, policy, &mut budget(1)).sweep()?
    };
    lost += if code.explodes { cutoff * LOST_PER_CUTOFF } else { 0.0 };
    // Loops go in floats first, which shows whether fractions are in reach.
    let is_small = code.has_loops && states <= FRACTION_STATES && lost == 0.0;
    Ok(match is_small.then(in_fractions).flatten() {
        Some(ways) => Odds::of_ways(ways),
        None => Odds::of(results, lost),
    })
}

/// The states at one site whose moves are still to be followed.
#[derive(Default)]
struct Waiting<W> {
    keys: Numbering<Key>,
    weights: Vec<W>,
}

/// A forward pass through code with no `while`, which merges equal states.
struct Sweep<'a, 'f, W> {
    follower: &'a mut Follower<'f, W>,
    waiting: Vec<Waiting<W>>,
    results: FxHashMap<i64, W>,
    total: W,
    lost: f64,
    /// The text is refused if `lost`, the chance of failing, exceeds this.
    most_lost: f64,
    states: usize,
}

impl<W: Weight> Follower<'_, W> {
    /// Solves code with no `while`.
    pub fn sweep(&mut self) -> Result<Ends<W>> {
        let start = self.start()?;
        let sweep = Sweep::run(self, start, REMOTE)?;
        let results = Weighted::new(sweep.results, sweep.total);
        Ok(Ends { results, lost: sweep.lost, states: sweep.states })
    }

    /// Sweeps some `let`s from `start` to their `end` site. Gives the states
    /// there, their weights, and the total of those.
    pub fn states_at(
        &mut self,
        start: Next,
        end: usize,
    ) -> Result<(Vec<Key>, Vec<W>, W)> {
        let mut sweep = Sweep::run(self, start, 0.0)?;
        let Waiting { keys, weights } = sweep.waiting.swap_remove(end);
        Ok((keys.states().to_vec(), weights, sweep.total))
    }

    /// What follows a state of a chain, each chance as a `share` of a total.
    fn successors<C: Chance>(
        &mut self,
        from: Next,
        share: impl Fn(&W, &W) -> C,
    ) -> Result<Successors<Next, C>> {
        let Next::At(state) = from else { return Ok(Vec::new()) };
        let moves = self.moves(state)?;
        let successors = self.taken(&moves)?.map(|index| {
            let chance = share(&moves.weights[index], &moves.total);
            Ok((Some(self.follow(&moves, index)?), chance))
        });
        successors.collect()
    }
}

impl<'a, 'f, W: Weight> Sweep<'a, 'f, W> {
    fn run(
        follower: &'a mut Follower<'f, W>,
        start: Next,
        most_lost: f64,
    ) -> Result<Self> {
        let sites = follower.code.sites.iter();
        let mut sweep = Self {
            waiting: sites.map(|_| Waiting::default()).collect(),
            follower,
            results: FxHashMap::default(),
            total: W::one(),
            lost: 0.0,
            most_lost,
            states: 0,
        };
        sweep.add(start, W::one())?;
        // The sites of a loop are taken in turn, so that equal states on the
        // same pass are merged before any is followed.
        let mut site = 0;
        while let Some(next) = sweep.site_after(site) {
            sweep.advance(next)?;
            site = next;
        }
        Ok(sweep)
    }

    /// The site to take after `last`: the next at which states wait, unless a
    /// loop must first go round again.
    fn site_after(&self, last: usize) -> Option<usize> {
        let sites = &self.follower.code.sites;
        let waits = |&site: &usize| {
            !self.waiting[site].weights.is_empty()
                && !matches!(sites[site].kind, SiteKind::End)
        };
        let earliest = (0..sites.len()).find(waits)?;
        let later =
            (last + 1..sites.len()).find(waits).filter(|_| earliest <= last);
        let ops = &self.follower.code.pruned.ops;
        let in_same_loop = |&later: &usize| {
            let mut rest = ops[sites[later].start as usize..].iter();
            let start = sites[earliest].start;
            rest.any(
                |op| matches!(*op, Op::Loop { target: to, .. } if to < start),
            )
        };
        Some(later.filter(in_same_loop).unwrap_or(earliest))
    }

    /// Follows every move from the states that wait at a `site`.
    fn advance(&mut self, site: usize) -> Result<()> {
        let Waiting { keys, weights } = std::mem::take(&mut self.waiting[site]);
        let states =
            keys.states().iter().map(|&key| State { site: site as u32, key });
        let mut common = W::one();
        // Counts of ways need a common denominator; floats do not.
        if W::COST > 1 {
            common = self.common_total(states.clone())?;
        }
        self.states += weights.len();
        let (count, mut followed) = (weights.len() as u64, 0);
        for (done, (state, weight)) in (0..).zip(states.zip(weights)) {
            if done == SAMPLED_STATES {
                let foreseen = followed * (count - done) / done * MOVE_COST;
                self.follower.budget.check_affordable::<f64>(foreseen / 2)?;
            }
            let moves = self.follower.moves(state)?;
            let weight = weight.times(&moves.total.balance(&common).0);
            let taken = self.follower.taken(&moves)?;
            followed += taken.len() as u64;
            self.follower.budget.multiply::<W>(2 * taken.len() as u64)?;
            for index in taken {
                let next = self.follower.follow(&moves, index)?;
                self.add(next, weight.times(&moves.weights[index]))?;
            }
            if self.waiting.iter().any(|site| site.weights.len() > WAITING)
                || self.results.len() > WAITING
            {
                return Err(TooLarge::Memory.into());
            }
        }
        if W::COST > 1 { self.reduce() } else { Ok(()) }
    }

    fn reduce(&mut self) -> Result<()> {
        let waiting =
            self.waiting.iter_mut().flat_map(|site| &mut site.weights);
        let weights = waiting.chain(self.results.values_mut()).collect();
        W::reduce(&mut self.total, weights);
        self.total.within_digits()?;
        Ok(())
    }

    /// The least total that the moves from all of some `states` are shares of.
    /// The weights that wait elsewhere are scaled to it.
    fn common_total(
        &mut self,
        states: impl Iterator<Item = State>,
    ) -> Result<W> {
        let (mut common, mut count) = (W::one(), 0);
        for state in states {
            let moves = self.follower.moves(state)?;
            common = common.common_multiple(&moves.total)?;
            count += moves.weights.len() as u64;
        }
        let budget = &mut *self.follower.budget;
        budget.check_affordable::<f64>(count * (MOVE_COST + 2 * W::COST))?;
        let waiting = self.waiting.iter_mut().flat_map(|at| &mut at.weights);
        let others = self.results.values_mut().chain([&mut self.total]);
        for weight in waiting.chain(others) {
            budget.multiply::<W>(2)?;
            *weight = weight.times(&common);
        }
        Ok(common)
    }

    #[inline]
    fn add(&mut self, next: Next, weight: W) -> Result<()> {
        match next {
            _ if weight.is_negligible() => {}
            Next::At(State { site, key }) => {
                let Waiting { keys, weights } =
                    &mut self.waiting[site as usize];
                match weights.get_mut(keys.number(key)) {
                    Some(sum) => sum.add(&weight),
                    None => weights.push(weight),
                }
            }
            Next::Ended(result) => {
                self.results.entry(result).or_default().add(&weight)
            }
            Next::Failed(fault) => {
                self.lost += weight.chance(&self.total);
                if self.lost > self.most_lost {
                    return Err(self.follower.refusal(fault));
                }
            }
            Next::Discarded | Next::Rejected => {}
        }
        Ok(())
    }
}

impl Follower<'_, f64> {
    /// Solves code with a `while`, as an absorbing Markov chain.
    fn chain(&mut self) -> Result<Ends<f64>> {
        let wanted = self.budget.cutoff * LOST_PER_CUTOFF;
        let mut explorer = Explorer::new([self.start()?]);
        let is_counted = self.code.has_counter;
        let sure = if is_counted { SURE_COUNTED_STATES } else { SURE_STATES };
        let mut last_failure = None;
        let mut step = |number, &from: &Next| {
            if number >= STATES {
                return Err(Unsolved::TooLarge);
            }
            self.successors(from, f64::chance).map_err(|failure| {
                last_failure = Some(failure);
                Unsolved::TooLarge
            })
        };
        let mut explore = |most_lost| {
            let budget = &mut Budget::new();
            explorer.visits_as_needed(sure, most_lost, budget, &mut step)
        };
        let visited = explore(wanted).or_else(|_| explore(MOST_LOST));
        let states = explorer.states();
        match (visited, last_failure) {
            (_, Some(refusal @ NoSolution::Refused(_))) => Err(refusal),
            (Ok(visited), _) => self.ends(states, &visited),
            (Err(Unsolved::Endless), _)
                if let Some(&stuck) = explorer.chain.stuck().last()
                    && let Next::At(state) = states[stuck] =>
            {
                Err(self.never_ends(state))
            }
            (Err(_), _) => Err(TooLarge::States.into()),
        }
    }

    fn ends(&self, states: &[Next], visited: &Visited) -> Result<Ends<f64>> {
        let mut results = Vec::new();
        let mut lost = visited.lost;
        for (state, &chance) in states.iter().zip(&visited.visits) {
            match *state {
                Next::Ended(result) => results.push((result, chance)),
                Next::Failed(fault) if chance > REMOTE => {
                    return Err(self.refusal(fault));
                }
                Next::Failed(_) => lost += chance,
                _ => {}
            }
        }
        let results = Weighted::new(results, 1.0);
        Ok(Ends { results, lost, states: states.len() })
    }
}

impl Follower<'_, UBig> {
    /// The ways to each result of code with a `while`, if fractions of a
    /// readable size can give them.
    fn chain_in_fractions(&mut self) -> Option<Weighted<UBig>> {
        let mut explorer = Explorer::new([self.start().ok()?]);
        let share =
            |ways: &UBig, all: &UBig| fraction(ways.clone(), all.clone());
        let step = |_, &from: &Next| {
            self.successors(from, share).or(Err(Unsolved::TooLarge))
        };
        explorer.explore(&mut Budget::new(), step).ok()?;
        let visits: Vec<RBig> = Solver::of(&explorer.chain).visits(0).ok()?;
        let mut results = Vec::new();
        let mut common = UBig::ONE;
        for (state, chance) in explorer.states().iter().zip(visits) {
            if let Next::Ended(result) = *state {
                common = common.common_multiple(chance.denominator()).ok()?;
                results.push((result, chance));
            }
        }
        let ways = results.into_iter().map(|(result, chance)| {
            let scale = &common / chance.denominator();
            (result, chance.numerator().unsigned_abs() * scale)
        });
        Some(Weighted::new(Vec::from_iter(ways), common))
    }
}
