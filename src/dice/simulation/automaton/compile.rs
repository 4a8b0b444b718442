//! Finds an automaton's states by giving the roller too few dice, and asking
//! it where it stopped. Then joins those single dice into handfuls.

use std::collections::BTreeMap;

use super::{Automaton, LaneRow, TableState, UNKNOWN};
use crate::dice::notation::CheckedExpression;
use crate::dice::notation::roller::{RollProgress, Roller};
use crate::dice::simulation::handful::Handful;
use crate::dice::source::{DiceError, DiceSource};
use crate::sim::chain::Numbering;

/// The state before the first die of a round.
const START: usize = 0;
/// The most edges for single dice, each of which the roller must find.
const EDGES: usize = 1 << 18;
/// The most edges for handfuls: 16 MB.
const HANDFUL_EDGES: usize = 1 << 23;
/// A state that is reached less often than this at some die of a round is
/// not followed from there.
const UNLIKELY: f64 = 1e-13;
/// Finding an edge takes about as long as rolling so many dice, besides the
/// dice that lead to it.
const EDGE_WORK: u64 = 20;
/// So many edges for handfuls take as long to write as a die takes to roll.
const EDGES_PER_WORK: u64 = 2;

/// Dice that show some faces and then run out.
struct Script<'a> {
    faces: std::slice::Iter<'a, u32>,
    /// The sides of the die that was asked for last.
    sides: u32,
}

impl DiceSource for Script<'_> {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        self.sides = sides;
        self.faces.next().copied().ok_or(DiceError::RanOut)
    }
}

/// Where some faces lead.
#[derive(Clone, Copy)]
enum FaceTarget {
    State(usize),
    Totals(usize),
}

/// A point between two dice.
struct RollState {
    /// Some faces that lead to it.
    faces: Vec<u32>,
    /// Of the next die.
    sides: u32,
    /// By face; empty until the state has been followed.
    targets: Vec<FaceTarget>,
}

/// The states and the totals found so far.
struct Compiler<'a> {
    expressions: &'a [CheckedExpression],
    roller: Roller,
    /// Each state's totals of earlier expressions, and the roller's progress.
    numbers: Numbering<(Vec<i64>, RollProgress)>,
    states: Vec<RollState>,
    totals: Numbering<Vec<i64>>,
    /// The edges of all the states, followed or not.
    edges: usize,
    work_left: u64,
}

impl Automaton {
    /// Compiles expressions that are rolled one after another, unless that
    /// takes longer than rolling `work` dice or the table would be too large.
    pub fn of(expressions: &[CheckedExpression], work: u64) -> Option<Self> {
        let mut compiler = Compiler {
            expressions,
            roller: Roller::totals_only(),
            numbers: Numbering::of([]),
            states: Vec::new(),
            totals: Numbering::of([]),
            edges: 0,
            work_left: work,
        };
        let FaceTarget::State(START) = compiler.target(Vec::new())? else {
            return None;
        };
        compiler.explore()?;
        compiler.table()
    }
}

impl Compiler<'_> {
    /// Follows every state that is not unlikely, a die at a time.
    fn explore(&mut self) -> Option<()> {
        let mut chances = BTreeMap::from([(START, 1.0)]);
        while !chances.is_empty() {
            let mut next = BTreeMap::new();
            for (state, chance) in chances {
                self.follow(state)?;
                let targets = &self.states[state].targets;
                self.work_left =
                    self.work_left.checked_sub(targets.len() as u64)?;
                for target in targets {
                    if let FaceTarget::State(to) = *target {
                        *next.entry(to).or_default() +=
                            chance / targets.len() as f64;
                    }
                }
            }
            next.retain(|_, chance| *chance >= UNLIKELY);
            chances = next;
        }
        Some(())
    }

    /// Finds where each face leads from a state, unless that is known.
    fn follow(&mut self, state: usize) -> Option<()> {
        let known = self.states[state].targets.len() as u32;
        for face in known + 1..=self.states[state].sides {
            let faces = [&self.states[state].faces[..], &[face]].concat();
            let target = self.target(faces)?;
            self.states[state].targets.push(target);
        }
        Some(())
    }

    /// Rolls a round with just these `faces`, and says where that ends.
    fn target(&mut self, faces: Vec<u32>) -> Option<FaceTarget> {
        let work = EDGE_WORK + faces.len() as u64;
        self.work_left = self.work_left.checked_sub(work)?;
        let mut script = Script { faces: faces.iter(), sides: 0 };
        let roll = |expression| self.roller.roll(expression, &mut script).ok();
        let totals = Vec::from_iter(self.expressions.iter().map_while(roll));
        if totals.len() == self.expressions.len() {
            return Some(FaceTarget::Totals(self.totals.number(totals)));
        }
        let sides = script.sides;
        let number = self.numbers.number((totals, self.roller.progress()));
        if number == self.states.len() {
            self.states.push(RollState { faces, sides, targets: Vec::new() });
            self.edges += sides as usize;
        }
        (self.edges <= EDGES).then_some(FaceTarget::State(number))
    }

    /// The table of handfuls, from the states at which one can begin.
    fn table(&self) -> Option<Automaton> {
        let totals = self.totals.states().to_vec();
        let mut table = TableWriter {
            states: &self.states,
            ends: 1 + totals.len(),
            starts: Numbering::of([START]),
            edges: Vec::new(),
        };
        let affordable = self.work_left.saturating_mul(EDGES_PER_WORK);
        let room = affordable.min(HANDFUL_EDGES as u64) as usize;
        let mut within = Vec::new();
        while let Some(&state) = table.starts.states().get(within.len()) {
            let handful = Handful::of(self.states[state].sides);
            let first_edge = table.edges.len() as u32;
            table.write(FaceTarget::State(state), handful)?;
            if table.edges.len() > room {
                return None;
            }
            let visits = LaneRow::default();
            within.push(TableState { first_edge, ways: handful.ways, visits });
        }
        let states = [vec![within[START]; table.ends], within].concat();
        Some(Automaton { states, edges: table.edges, totals })
    }
}

/// The edges for handfuls that are written so far.
struct TableWriter<'a> {
    states: &'a [RollState],
    /// How many of the table's states end a round.
    ends: usize,
    /// The states at which a handful begins.
    starts: Numbering<usize>,
    edges: Vec<u16>,
}

impl TableWriter<'_> {
    /// Writes an edge for each way that the `rest` of a handful can fall, once
    /// its first dice have led to a `target`. `None` if the states are too
    /// many.
    fn write(&mut self, target: FaceTarget, rest: Handful) -> Option<()> {
        let Handful { sides, dice, ways } = rest;
        let next = match target {
            FaceTarget::Totals(index) => 1 + index,
            FaceTarget::State(number) => match &self.states[number] {
                state if state.targets.is_empty() => UNKNOWN,
                state if state.sides == sides && dice > 0 => {
                    let ways = ways / sides;
                    let rest = Handful { sides, dice: dice - 1, ways };
                    let mut targets = state.targets.iter();
                    return targets.try_for_each(|&to| self.write(to, rest));
                }
                _ => self.ends + self.starts.number(number),
            },
        };
        let next = u16::try_from(next).ok()?;
        self.edges.extend(std::iter::repeat_n(next, ways as usize));
        Some(())
    }
}
