//! The means and the best picks of states that can all lead to each other, by
//! policy iteration. Against a rival it is Hoffman and Karp's: each policy of
//! the player meets the rival's best reply. Only play that is sure to end is
//! considered.

use std::collections::VecDeque;
use std::ops::Range;

use crate::dice::notation::exact::OddsBudget;
use crate::sim::chain::{Budget, Chain, Solver, Unsolved};

/// Two means that differ by less than this share are equal but for rounding.
const ROUNDING: f64 = 1e-12;
/// With no more heads than this, every other mean is put in terms of theirs in
/// one pass, which is far quicker than a general solve.
const HEADS: usize = 4;
const LINK_COST: u64 = 10;

/// What is wanted of the mean at a state: nothing, if the dice decide.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Chance,
    Highest,
    Lowest,
}

impl Goal {
    /// Whether `mean` is better than `other` by more than rounding, in figures
    /// as large as `other` or `size`. Anything is better than NaN.
    #[inline]
    pub fn prefers(self, mean: f64, other: f64, size: f64) -> bool {
        let gain =
            if self == Self::Lowest { other - mean } else { mean - other };
        gain > ROUNDING * size.max(other.abs())
            || other.is_nan() && !mean.is_nan()
    }
}

/// A move from one state to another.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub to: u32,
    /// The index among the options, at a choice.
    pub option: u16,
    pub chance: f64,
    /// What the move adds to the result through tallies.
    pub gain: f64,
}

/// The moves from a state that leave its component, taken together. A mean of
/// NaN stands for play that may never end.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub goal: Goal,
    /// At a roll, the moves' share of the mean. At a choice, the best one's
    /// mean.
    pub mean: f64,
    pub chance: f64,
    /// The best of the moves; of equal ones, the first.
    pub pick: u16,
    /// How many moves the state has in all, up to 255.
    pub options: u8,
}

impl Exit {
    pub fn new(goal: Goal) -> Self {
        let mean = if goal == Goal::Chance { 0.0 } else { f64::NAN };
        Self { goal, mean, chance: 0.0, pick: 0, options: 0 }
    }

    #[inline]
    pub fn add(&mut self, link: Link, mean: f64) {
        let mean = link.gain + mean;
        if self.goal == Goal::Chance {
            self.mean += link.chance * mean;
            self.chance += link.chance;
        } else if self.goal.prefers(mean, self.mean, 0.0)
            || link.option < self.pick
                && !self.goal.prefers(self.mean, mean, 0.0)
        {
            (self.mean, self.chance, self.pick) = (mean, 1.0, link.option);
        }
    }
}

/// A state of a component, with its moves.
pub(super) struct Vertex {
    pub exit: Exit,
    pub is_rival: bool,
    /// A range of the links, which lead to vertices by their index.
    pub links: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    /// No play is sure to end from here.
    Stuck,
    /// The dice are rolled, or the best exit is taken.
    Exit,
    Link(usize),
}

struct Component<'a> {
    vertices: &'a [Vertex],
    links: &'a [Link],
    budget: &'a mut OddsBudget,
    actions: Vec<Action>,
    means: Vec<f64>,
    /// The targets of the links that lead back, which cut every cycle. The list
    /// stops at one more than `HEADS`.
    heads: Vec<u32>,
}

/// The mean and the pick of each vertex. The vertices must be in depth-first
/// postorder, so that most links lead to an earlier one. Fails with `Endless`
/// if play can gain without end.
pub(super) fn solve(
    vertices: &[Vertex],
    links: &[Link],
    budget: &mut OddsBudget,
) -> Result<Vec<(f64, u16)>, Unsolved> {
    let mut heads = Vec::new();
    for (vertex, index) in vertices.iter().zip(0..) {
        for &Link { to, .. } in &links[vertex.links.clone()] {
            if to >= index && heads.len() <= HEADS && !heads.contains(&to) {
                heads.push(to);
            }
        }
    }
    let (actions, means) = (Vec::new(), Vec::new());
    let mut all = Component { vertices, links, budget, actions, means, heads };
    let has_rival = vertices.iter().any(|vertex| vertex.is_rival);
    all.head_for_exits()?;
    all.evaluate()?;
    // Each round is a strict gain for one side, so no policy comes twice.
    while has_rival && all.improve(true) || all.improve(false) {
        all.evaluate()?;
    }
    let solved = vertices.iter().zip(all.actions).zip(all.means);
    Ok(Vec::from_iter(solved.map(|((vertex, action), mean)| match action {
        Action::Stuck => (f64::NAN, 0),
        Action::Exit => (mean, vertex.exit.pick),
        Action::Link(link) => (mean, links[link].option),
    })))
}

/// A rough lower bound on the states of a `solved` component with no choices,
/// if its gains were part of each state. It is 0 unless gains cannot cancel and
/// play stays for far more moves than the component has states.
pub(super) fn states_with_gains(
    vertices: &[Vertex],
    links: &[Link],
    solved: &[(f64, u16)],
) -> f64 {
    const FAR_LONGER: f64 = 10.0;
    /// A long stay is often this many times the mean stay.
    const SPREAD: f64 = 2.0;
    let largest = |all: &mut dyn Iterator<Item = f64>| all.fold(0.0, f64::max);
    let up = largest(&mut links.iter().map(|link| link.gain));
    let down = largest(&mut links.iter().map(|link| -link.gain));
    if (up > 0.0) == (down > 0.0) {
        return 0.0;
    }
    let mut exits = vertices
        .iter()
        .map(|vertex| vertex.exit.mean.abs() / vertex.exit.chance);
    let mean = largest(&mut solved.iter().map(|best| best.0.abs()));
    let (size, stay) =
        (vertices.len() as f64, (mean - largest(&mut exits)) / (up + down));
    if stay > FAR_LONGER * size { size * stay * SPREAD } else { 0.0 }
}

impl Component<'_> {
    #[inline]
    fn links_of(&self, at: usize) -> &[Link] {
        &self.links[self.vertices[at].links.clone()]
    }

    /// Charges for one pass over the component.
    fn pay(&mut self) -> Result<(), Unsolved> {
        let work = LINK_COST * (self.links.len() + self.vertices.len()) as u64;
        self.budget.multiply::<f64>(work).or(Err(Unsolved::TooLarge))
    }

    /// Finds a first policy that is sure to end, wherever one exists. A roll
    /// that may lead to a stuck vertex is stuck too, so the search is repeated
    /// until the stuck vertices stay the same.
    fn head_for_exits(&mut self) -> Result<(), Unsolved> {
        let count = self.vertices.len();
        let mut is_stuck = vec![false; count];
        loop {
            self.actions = vec![Action::Stuck; count];
            let mut has_grown = true;
            while std::mem::take(&mut has_grown)
                && self.actions.contains(&Action::Stuck)
            {
                self.pay()?;
                for at in (0..count).chain((0..count).rev()) {
                    if self.actions[at] == Action::Stuck && !is_stuck[at] {
                        self.actions[at] =
                            self.way_out(&self.vertices[at], &is_stuck);
                        has_grown |= self.actions[at] != Action::Stuck;
                    }
                }
            }
            let actions = self.actions.iter();
            let now = actions.map(|&action| action == Action::Stuck).collect();
            if std::mem::replace(&mut is_stuck, now) == is_stuck {
                return Ok(());
            }
        }
    }

    /// An action that may lead a `vertex` to an exit, given the actions so far.
    fn way_out(&self, vertex: &Vertex, is_stuck: &[bool]) -> Action {
        let Vertex { exit, links, .. } = vertex;
        let to = |link: usize| self.links[link].to as usize;
        let onward =
            links.clone().find(|&link| self.actions[to(link)] != Action::Stuck);
        let is_unsafe = || {
            exit.mean.is_nan() || links.clone().any(|link| is_stuck[to(link)])
        };
        if exit.goal == Goal::Chance {
            let is_shut_in = exit.chance == 0.0 && onward.is_none();
            if is_unsafe() || is_shut_in { Action::Stuck } else { Action::Exit }
        } else if exit.mean.is_nan() {
            onward.map_or(Action::Stuck, Action::Link)
        } else {
            Action::Exit
        }
    }

    /// Under the policy: a vertex's immediate gain, its chance to leave the
    /// component, and the links that it may take.
    #[inline]
    fn row(&self, at: usize) -> (f64, f64, &[Link]) {
        let exit = &self.vertices[at].exit;
        let (mean, chance, links) = match self.actions[at] {
            Action::Stuck => return (0.0, 1.0, &[]),
            Action::Link(link) => (0.0, 0.0, &self.links[link..=link]),
            Action::Exit if exit.goal != Goal::Chance => {
                return (exit.mean, 1.0, &[]);
            }
            Action::Exit => (exit.mean, exit.chance, self.links_of(at)),
        };
        let gains = links.iter().map(|link| link.chance * link.gain);
        (mean + gains.sum::<f64>(), chance, links)
    }

    /// Policy evaluation: finds the means under the present actions.
    fn evaluate(&mut self) -> Result<(), Unsolved> {
        self.pay()?;
        if self.heads.len() <= HEADS {
            return self.evaluate_by_heads();
        }
        let rows =
            Vec::from_iter((0..self.vertices.len()).map(|at| self.row(at)));
        let chain = Chain::of(rows.iter().map(|&(_, leaves, links)| {
            let moves =
                links.iter().map(|link| (Some(link.to as usize), link.chance));
            moves.chain([(None, leaves)])
        }));
        let gains = Vec::from_iter(rows.iter().map(|row| row.0));
        let (depths, mut budget) = (self.depths(), Budget::new());
        self.means = Solver::new(&chain, &|at| depths[at], &mut budget)?
            .values(&gains)?;
        let work = Budget::new().left() - budget.left();
        self.budget.multiply::<f64>(work).or(Err(Unsolved::TooLarge))
    }

    /// The fewest links from the last vertex to each, by breadth-first search.
    /// Eliminating in that order keeps the equations short.
    fn depths(&self) -> Vec<i64> {
        let mut depths = vec![i64::MAX; self.vertices.len()];
        let mut queue = VecDeque::from([(self.vertices.len() - 1, 0)]);
        while let Some((at, depth)) = queue.pop_front() {
            if depth < depths[at] {
                depths[at] = depth;
                let links = self.links_of(at).iter();
                queue.extend(links.map(|link| (link.to as usize, depth + 1)));
            }
        }
        depths
    }

    /// Writes each mean as a linear form in the heads' means, and solves the
    /// small chain of just the heads.
    fn evaluate_by_heads(&mut self) -> Result<(), Unsolved> {
        // Until a head is met: the chance of each, of leaving, and the gain.
        const LEAVES: usize = HEADS;
        const GAIN: usize = HEADS + 1;
        let mut forms: Vec<[f64; HEADS + 2]> =
            Vec::with_capacity(self.vertices.len());
        for at in 0..self.vertices.len() {
            let mut form = [0.0; HEADS + 2];
            let links;
            (form[GAIN], form[LEAVES], links) = self.row(at);
            for &Link { to, chance, .. } in links {
                if let Some(head) =
                    self.heads.iter().position(|&head| head == to)
                {
                    form[head] += chance;
                    continue;
                }
                for (sum, more) in form.iter_mut().zip(forms[to as usize]) {
                    *sum += chance * more;
                }
            }
            forms.push(form);
        }
        let heads = self.heads.iter().map(|&head| forms[head as usize]);
        let chain = Chain::of(heads.clone().map(|form| {
            let moves =
                (0..self.heads.len()).map(move |to| (Some(to), form[to]));
            moves.chain([(None, form[LEAVES])])
        }));
        let gains = Vec::from_iter(heads.map(|form| form[GAIN]));
        let at_heads =
            Solver::new(&chain, &|_| 0, &mut Budget::new())?.values(&gains)?;
        let mean = |form: &[f64; HEADS + 2]| {
            form[GAIN]
                + form.iter().zip(&at_heads).map(|(p, v)| p * v).sum::<f64>()
        };
        self.means.clear();
        self.means.extend(forms.iter().map(mean));
        Ok(())
    }

    /// Policy improvement, for the rival or for the player. Says whether any
    /// action changed. Only a strict gain is taken, so the policy is still sure
    /// to end. Means are updated on the way (Gauss-Seidel), so one pass goes
    /// far.
    fn improve(&mut self, is_rival: bool) -> bool {
        let means = self.means.iter();
        let [low, high] =
            means.fold([0.0; 2], |[a, b], &mean| [mean.min(a), mean.max(b)]);
        // Only where gains and losses cancel can a small mean be all rounding.
        let size = f64::min(-low, high);
        let mut has_changed = false;
        for (at, vertex) in self.vertices.iter().enumerate() {
            let is_own = vertex.is_rival == is_rival;
            if self.actions[at] == Action::Stuck {
                continue;
            } else if vertex.exit.goal != Goal::Chance
                && (is_own || vertex.is_rival)
            {
                let (action, mean) = self.best_action(at, size);
                self.means[at] = mean;
                if is_own && self.actions[at] != action {
                    (self.actions[at], has_changed) = (action, true);
                }
            } else if has_changed {
                self.means[at] = self.mean(at);
            }
        }
        has_changed
    }

    #[inline]
    fn mean(&self, at: usize) -> f64 {
        let (gain, _, links) = self.row(at);
        let onward =
            links.iter().map(|link| link.chance * self.means[link.to as usize]);
        gain + onward.sum::<f64>()
    }

    /// The best action at a choice, and its mean. The present one wins a tie.
    #[inline]
    fn best_action(&self, at: usize, size: f64) -> (Action, f64) {
        let Vertex { exit, links, .. } = &self.vertices[at];
        let onward = links.clone().filter_map(|link| {
            let Link { to, gain, .. } = self.links[link];
            let can_end = self.actions[to as usize] != Action::Stuck;
            can_end
                .then(|| (Action::Link(link), gain + self.means[to as usize]))
        });
        let better = |best: (Action, f64), other: (Action, f64)| {
            if exit.goal.prefers(other.1, best.1, size) { other } else { best }
        };
        onward
            .chain([(Action::Exit, exit.mean)])
            .fold((self.actions[at], self.mean(at)), better)
    }
}
