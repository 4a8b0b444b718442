//! The joint distribution of the answers to several questions about a pool,
//! without listing its hands.
//!
//! This is dynamic programming over the faces, as in icepool. They are dealt to
//! the dice from the highest down, with a binomial for how many dice show each.
//! A state is the dice of each kind that have no face yet, and what the
//! questions remember.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    OddsBudget, Result, TableKey, Weight, Weighted, WeightedKeys,
    WeightedLists, running_totals,
};
use crate::dice::notation::{PoolMeasure, RankFunction, Scoring};

pub(in crate::dice::notation) enum PoolQuestion<'a> {
    /// The sum of the members' scores.
    Score(Scoring),
    /// A query's measure, with the values of its arguments.
    Measure(&'a PoolMeasure, Vec<i64>),
}

/// The members of a pool that show one face.
struct FaceGroup {
    face: i64,
    /// Whether the previous face was exactly one higher.
    follows: bool,
    /// The positions of these members in the pool, the highest being 0.
    positions: Range<usize>,
    /// How many members the whole pool has.
    members: usize,
}

impl PoolQuestion<'_> {
    /// Whether a member that shows `face` is counted, if this is a count.
    fn counts(&self, face: i64) -> Option<bool> {
        let Self::Measure(PoolMeasure::Count(filter), limits) = self else {
            return None;
        };
        Some(filter.passes(face, limits))
    }

    fn ranking(&self) -> Option<(RankFunction, usize)> {
        let Self::Measure(PoolMeasure::Ranked(ranking, _), rank) = self else {
            return None;
        };
        Some((*ranking, usize::try_from(rank[0]).unwrap_or(0)))
    }

    /// Whether the answer is just the sum of the members at its `positions`.
    pub fn picks_members(&self) -> bool {
        self.ranking()
            .is_some_and(|(ranking, _)| ranking != RankFunction::Matches)
    }

    pub fn is_largest_set(&self) -> bool {
        self.ranking() == Some((RankFunction::Matches, 1))
    }

    /// The positions that the question reads in a pool, the highest being 0.
    pub fn positions(&self, members: usize) -> Range<usize> {
        match self.ranking() {
            Some((_, 0)) => 0..0,
            Some((RankFunction::Highest, rank)) => 0..rank.min(members),
            Some((RankFunction::Lowest, rank)) => {
                members.saturating_sub(rank)..members
            }
            Some((_, rank)) if rank > members => 0..0,
            Some((RankFunction::Nth, rank)) => rank - 1..rank,
            _ => 0..members,
        }
    }

    /// How many numbers the question must remember between faces. They start at
    /// 0, and the last ends as the answer.
    fn width(&self, members: usize) -> usize {
        match (self, self.ranking()) {
            (Self::Measure(PoolMeasure::Straight, _), _) => 2,
            (_, Some((RankFunction::Matches, rank))) if rank <= members => {
                rank.max(1)
            }
            _ => 1,
        }
    }

    fn record(&self, memory: &mut [i64], showing: &FaceGroup) {
        let positions = self.positions(showing.members);
        let end = positions.end.min(showing.positions.end);
        let start = positions.start.max(showing.positions.start);
        let seen = end.saturating_sub(start) as i64;
        let each = match self {
            Self::Measure(PoolMeasure::Straight, _) => {
                let before = if showing.follows { memory[0] } else { 0 };
                memory[0] = if seen > 0 { before + 1 } else { 0 };
                memory[1] = memory[1].max(memory[0]);
                return;
            }
            Self::Measure(PoolMeasure::Ranked(RankFunction::Matches, _), _) => {
                return keep_largest(memory, seen);
            }
            Self::Score(scoring) => scoring.score(showing.face),
            _ => self.counts(showing.face).map_or(showing.face, i64::from),
        };
        memory[0] = memory[0].saturating_add(each.saturating_mul(seen));
    }
}

/// Puts `size` among the `largest`, which descend, if it belongs there.
fn keep_largest(largest: &mut [i64], mut size: i64) {
    for held in largest {
        if size > *held {
            std::mem::swap(held, &mut size);
        }
    }
}

/// How finely a pool must be known.
pub(in crate::dice::notation) enum Detail<'a> {
    Answers(Vec<PoolQuestion<'a>>),
    Hand,
}

impl Detail<'_> {
    /// How many of the highest `members` are enough to settle every answer.
    fn depth(&self, members: usize) -> usize {
        let Self::Answers(questions) = self else { return members };
        let ends = questions.iter().map(|q| q.positions(members).end);
        ends.max().unwrap_or(0)
    }

    /// Which of the counts take `face`, if all the questions are counts.
    fn class(&self, face: i64) -> Option<Vec<bool>> {
        let Self::Answers(questions) = self else { return None };
        questions.iter().map(|question| question.counts(face)).collect()
    }

    fn cost(&self) -> usize {
        let Self::Answers(questions) = self else { return 1 };
        let cost = |question: &PoolQuestion| match question {
            PoolQuestion::Measure(_, arguments) => 1 + arguments.len() / 2,
            _ => 1,
        };
        questions.iter().map(cost).sum()
    }

    fn start(&self, members: usize) -> Vec<i64> {
        let Self::Answers(questions) = self else { return Vec::new() };
        vec![0; questions.iter().map(|q| q.width(members)).sum()]
    }

    fn record(&self, memory: &mut Vec<i64>, showing: &FaceGroup) {
        let Self::Answers(questions) = self else {
            return memory.resize(showing.positions.end, showing.face);
        };
        let mut start = 0;
        for question in questions {
            let end = start + question.width(showing.members);
            question.record(&mut memory[start..end], showing);
            start = end;
        }
    }

    fn finish(&self, memory: &[i64], members: usize) -> Vec<i64> {
        let Self::Answers(questions) = self else {
            return memory.iter().rev().copied().collect();
        };
        let mut end = 0;
        let answers = questions.iter().map(|question| {
            end += question.width(members);
            memory[end - 1]
        });
        answers.collect()
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct DealState {
    /// The dice of each kind that have no face yet.
    open: Vec<usize>,
    memory: Vec<i64>,
    /// The dice that show the face being dealt, less those that cancel them.
    showing: isize,
    /// The members so far, where dice cancel. Elsewhere that follows from
    /// `open`.
    met: usize,
}

impl TableKey for DealState {
    fn size(&self) -> usize {
        const ENTRY: usize = 20;
        ENTRY + (self.open.len() + self.memory.len()) / 2
    }
}

struct DieKind<'a, W> {
    faces: &'a [(i64, W)],
    /// The weight of the lowest 0, 1, 2... faces.
    lowest: Vec<W>,
}

impl<'a, W: Weight> DieKind<'a, W> {
    fn rest(&self) -> &W {
        &self.lowest[self.faces.len()]
    }

    /// Takes `face` out and gives its weight, if it is the highest left.
    fn take(&mut self, face: i64) -> Option<&'a W> {
        let ((highest, weight), lower) = self.faces.split_last()?;
        (*highest == face).then(|| {
            self.faces = lower;
            weight
        })
    }

    /// Each number of `open` dice that may show the face just taken, whose
    /// weight is `hit`, and the factor for that many.
    fn hits(&self, open: usize, hit: &W) -> Result<Vec<(usize, W)>> {
        if self.faces.is_empty() {
            return Ok(vec![(open, hit.power(open)?)]);
        }
        let (fewer, all) = W::hits(open, open, hit, self.rest());
        let factors = fewer.into_iter().chain([all]).enumerate();
        Ok(factors.filter(|(_, factor)| !factor.is_negligible()).collect())
    }
}

/// The weight of each list of answers, for `counts` of each of these `dice`.
/// The members are those with the `kept` ranks, the lowest die being 0.
///
/// Each die of the last `cancelling` kinds takes out a member with its
/// face instead. Then all must be kept, and nothing asked from the lowest up.
pub(super) fn deal<W: Weight>(
    dice: &[Weighted<W>],
    counts: &[usize],
    (kept, cancelling): (Range<usize>, usize),
    detail: &Detail,
    budget: &mut OddsBudget,
) -> Result<WeightedLists<W>> {
    let mut total = W::one();
    for (die, &count) in dice.iter().zip(counts) {
        budget.visit(die.weights.len())?;
        total = total.times(&die.total.power(count)?).within_digits()?;
    }
    let memory = detail.start(kept.len());
    let start = DealState { open: counts.to_vec(), memory, showing: 0, met: 0 };
    let kinds = dice.iter().map(|die| DieKind {
        faces: &die.weights,
        lowest: running_totals(die.weights.iter().map(|(_, weight)| weight)),
    });
    let mut dealing = Dealing {
        kinds: kinds.collect(),
        kept,
        cancelling,
        detail,
        budget,
        states: WeightedKeys::certain(start),
        settled: WeightedKeys::out_of(total),
    };
    let mut last = None;
    while let Some(face) = dealing.next_face() {
        for kind in 0..dice.len() {
            dealing.spread(kind, face)?;
        }
        let follows = last.is_some_and(|last| face + 1 == last);
        dealing.record(face, follows)?;
        last = Some(face);
    }
    Ok(dealing.settled)
}

struct Dealing<'a, W> {
    kinds: Vec<DieKind<'a, W>>,
    kept: Range<usize>,
    cancelling: usize,
    detail: &'a Detail<'a>,
    budget: &'a mut OddsBudget,
    states: WeightedKeys<DealState, W>,
    /// The answers that no lower face can change.
    settled: WeightedLists<W>,
}

impl<W: Weight> Dealing<'_, W> {
    fn next_face(&self) -> Option<i64> {
        let tops = self.kinds.iter().filter_map(|kind| kind.faces.last());
        let highest = tops.map(|&(face, _)| face).max();
        highest.filter(|_| !self.states.weights.is_empty())
    }

    /// Gives `face` to any number of the open dice of one kind.
    fn spread(&mut self, index: usize, face: i64) -> Result<()> {
        const FACTOR_COST: usize = 4;
        self.budget.visit(1)?;
        let sign =
            if index + self.cancelling < self.kinds.len() { 1 } else { -1 };
        let kind = &mut self.kinds[index];
        let Some(hit) = kind.take(face) else { return Ok(()) };
        let states = std::mem::replace(&mut self.states, WeightedKeys::empty());
        // States are in order, so those that share their factors are together.
        let mut factors = Vec::new();
        let mut factors_for = None;
        for (state, weight) in states.weights {
            let open = state.open[index];
            if factors_for.replace(open) != Some(open) {
                factors = kind.hits(open, hit)?;
                let worked = if kind.faces.is_empty() { 1 } else { open };
                self.budget.visit(worked * FACTOR_COST)?;
            }
            for (hits, factor) in &factors {
                let mut next = state.clone();
                next.open[index] -= hits;
                next.showing += sign * *hits as isize;
                self.states.add(next, &weight.times(factor), self.budget)?;
            }
        }
        Ok(())
    }

    /// Takes the members with the current face out of a `state`. Gives their
    /// positions, and whether there may be more members.
    fn positions(&self, state: &mut DealState) -> (Range<usize>, bool) {
        let showing = std::mem::take(&mut state.showing).max(0) as usize;
        let open: usize = state.open.iter().rev().skip(self.cancelling).sum();
        if self.cancelling > 0 {
            state.met += showing;
            return (state.met - showing..state.met, open > 0);
        }
        let met =
            |open| self.kept.end.saturating_sub(open).min(self.kept.len());
        (met(open + showing)..met(open), true)
    }

    /// Updates the questions with the members that show `face`, and sets aside
    /// the states that this settles.
    fn record(&mut self, face: i64, follows: bool) -> Result<()> {
        let members = self.kept.len();
        let depth = self.detail.depth(members);
        let states = std::mem::replace(&mut self.states, WeightedKeys::empty());
        self.budget.visit(states.weights.len() * self.detail.cost())?;
        for (mut state, mut weight) in states.weights {
            let (positions, has_more) = self.positions(&mut state);
            let showing = FaceGroup { face, follows, positions, members };
            self.detail.record(&mut state.memory, &showing);
            if showing.positions.end < depth && has_more {
                self.states.add(state, &weight, self.budget)?;
                continue;
            }
            for (kind, &open) in self.kinds.iter().zip(&state.open) {
                if open > 0 {
                    weight = weight.times(&kind.rest().power(open)?);
                }
            }
            let answers = self.detail.finish(&state.memory, members);
            self.settled.add(answers, &weight, self.budget)?;
        }
        Ok(())
    }
}

/// The `dice` with one face standing for each class of faces that no count
/// tells apart. If the order matters, only neighbours make a class.
pub(in crate::dice::notation) fn in_classes<W: Weight>(
    dice: &[Weighted<W>],
    detail: &Detail,
    is_ordered: bool,
    budget: &mut OddsBudget,
) -> Result<Vec<Weighted<W>>> {
    let mut faces: Vec<_> = dice.iter().flat_map(|die| die.values()).collect();
    budget.visit(faces.len() * (2 + detail.cost()))?;
    faces.sort_unstable();
    let mut classes = FxHashMap::default();
    let mut stand_ins = Vec::new();
    for &face in &faces {
        let Some(class) = detail.class(face) else { return Ok(dice.to_vec()) };
        if is_ordered && !classes.contains_key(&class) {
            classes.clear();
        }
        stand_ins.push(*classes.entry(class).or_insert(face));
    }
    let stand_in = |face| stand_ins[faces.partition_point(|&f| f < face)];
    Ok(dice.iter().map(|die| die.clone().map(stand_in)).collect())
}
