//! Compiles expressions into an automaton.
//!
//! The roller is given too few dice, and asked where it stopped. Each such
//! point is a state, with an edge for each face of the next die. Runs of like
//! dice are then joined into handfuls.

use super::{Automaton, LaneRow, Table, TableState, UNKNOWN};
use crate::dice::notation::roller::{RollProgress, Roller};
use crate::dice::simulation::handful::Handful;
use crate::dice::{DiceError, DiceSource, Expression};
use crate::sim::chain::Numbering;

/// The state before the first die of a round.
const START: usize = 0;
/// The most edges for single dice. Finding each takes a call of the roller.
const MAX_DIE_EDGES: usize = 1 << 21;
/// The most edges for handfuls: 16 MB.
const MAX_HANDFUL_EDGES: usize = 1 << 23;
/// A state reached with less than this chance is not followed, which ends the
/// search where dice explode. A run that does reach it uses the roller.
const UNLIKELY: f64 = 1e-13;
/// The work of finding an edge, besides replaying the earlier dice of its
/// throw. The unit of work is the time in which the roller rolls one die.
const EDGE_WORK: u64 = 20;
/// The edges for handfuls that are written in one unit of work.
const EDGES_PER_WORK: u64 = 2;
/// The edges along which a chance is carried in one unit of work.
const CARRIED_PER_WORK: usize = 6;

/// Dice that show some faces and then run out.
struct FaceScript<'a> {
    faces: std::slice::Iter<'a, u32>,
    /// The sides of the die that was asked for last.
    sides: u32,
}

impl DiceSource for FaceScript<'_> {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        self.sides = sides;
        self.faces.next().copied().ok_or(DiceError::RanOut)
    }
}

/// Where a face leads: to a state, or to the totals that end a round.
#[derive(Clone, Copy)]
enum FaceTarget {
    State(usize),
    Totals(usize),
}

/// A point between two dice.
struct RollState {
    /// Some faces that lead to this state from the start of its throw.
    faces: Vec<u32>,
    /// The sides of the next die.
    sides: u32,
    /// Where each face leads; empty until the state has been followed.
    targets: Vec<FaceTarget>,
}

struct AutomatonCompiler<'a> {
    expressions: &'a [Expression],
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
    /// Compiles expressions that are rolled one after another. `None` if that
    /// takes longer than rolling `work` dice, or the table would be too large.
    pub fn of(expressions: &[Expression], work: u64) -> Option<Self> {
        let mut compiler = AutomatonCompiler {
            expressions,
            roller: Roller::totals_only(),
            numbers: Numbering::of([]),
            states: Vec::new(),
            totals: Numbering::of([]),
            edges: 0,
            work_left: work,
        };
        let FaceTarget::State(START) = compiler.target(None, Vec::new())?
        else {
            return None;
        };
        compiler.explore()?;
        let table =
            compiler.handful_table().unwrap_or_else(|| compiler.die_table());
        Some(Self { table, totals: compiler.totals.states().to_vec() })
    }
}

impl AutomatonCompiler<'_> {
    /// Follows every state that is not unlikely, breadth first.
    fn explore(&mut self) -> Option<()> {
        let mut chances = vec![(START, 1.0)];
        let mut next = Vec::new();
        while !chances.is_empty() {
            let mut reached = Vec::new();
            for (state, chance) in chances {
                self.follow(state)?;
                next.resize(self.states.len(), 0.0);
                let targets = &self.states[state].targets;
                let work = targets.len().div_ceil(CARRIED_PER_WORK);
                self.work_left = self.work_left.checked_sub(work as u64)?;
                for target in targets {
                    if let FaceTarget::State(to) = *target {
                        reached.extend((next[to] == 0.0).then_some(to));
                        next[to] += chance / targets.len() as f64;
                    }
                }
            }
            let take = |state: usize| (state, std::mem::take(&mut next[state]));
            chances = reached.into_iter().map(take).collect();
            chances.retain(|&(_, chance)| chance >= UNLIKELY);
        }
        Some(())
    }

    /// Finds where each face leads from a state, unless that is known.
    fn follow(&mut self, state: usize) -> Option<()> {
        let known = self.states[state].targets.len() as u32;
        for face in known + 1..=self.states[state].sides {
            let faces = [&self.states[state].faces[..], &[face]].concat();
            let target = self.target(Some(state), faces)?;
            self.states[state].targets.push(target);
        }
        Some(())
    }

    /// Rolls just these `faces`, from the start of a round or of the throw of a
    /// `state`, and says where they lead. `None` on a fault or past a limit.
    fn target(
        &mut self,
        state: Option<usize>,
        mut faces: Vec<u32>,
    ) -> Option<FaceTarget> {
        let work = EDGE_WORK + faces.len() as u64;
        self.work_left = self.work_left.checked_sub(work)?;
        let mut script = FaceScript { faces: faces.iter(), sides: 0 };
        let from = state.map(|state| &self.numbers.states()[state]);
        let mut totals =
            from.map(|(totals, _)| totals.clone()).unwrap_or_default();
        let mut progress = from.map(|(_, progress)| progress);
        let key = loop {
            let Some(expression) = self.expressions.get(totals.len()) else {
                return Some(FaceTarget::Totals(self.totals.number(totals)));
            };
            let total = match progress {
                Some(at) => self.roller.resume(expression, at, &mut script),
                None => self.roller.roll(expression, &mut script),
            };
            let work = self.roller.steps_taken() / EDGE_WORK;
            self.work_left = self.work_left.checked_sub(work)?;
            match total {
                Ok(total) => totals.push(total),
                Err(DiceError::RanOut) => {
                    break (totals, self.roller.progress(expression));
                }
                Err(_) => return None,
            }
            progress = None;
        };
        let sides = script.sides;
        if progress.is_none() || self.roller.has_finished_a_throw() {
            faces.clear();
        }
        let number = self.numbers.number(key);
        if number == self.states.len() {
            self.states.push(RollState { faces, sides, targets: Vec::new() });
            self.edges += sides as usize;
        }
        (self.edges <= MAX_DIE_EDGES).then_some(FaceTarget::State(number))
    }

    fn die_table(&self) -> Table {
        let ends = 1 + self.totals.states().len();
        let mut end = ends;
        let starts = Vec::from_iter(self.states.iter().map(|state| {
            let start = end;
            end += 1 + state.targets.len();
            if state.targets.is_empty() { UNKNOWN } else { start }
        }));
        let mut cells = vec![0; ends];
        for RollState { sides, targets, .. } in &self.states {
            cells.push(*sides);
            cells.extend(targets.iter().map(|target| match *target {
                FaceTarget::State(state) => starts[state] as u32,
                FaceTarget::Totals(index) => 1 + index as u32,
            }));
        }
        Table::Dice(cells)
    }

    /// The table of handfuls, from the states at which one can begin.
    fn handful_table(&self) -> Option<Table> {
        let mut table = TableWriter {
            states: &self.states,
            ends: 1 + self.totals.states().len(),
            starts: Numbering::of([START]),
            edges: Vec::new(),
        };
        let affordable = self.work_left.saturating_mul(EDGES_PER_WORK);
        let room = affordable.min(MAX_HANDFUL_EDGES as u64) as usize;
        let mut mid_round = Vec::new();
        while let Some(&state) = table.starts.states().get(mid_round.len()) {
            let handful = Handful::of(self.states[state].sides);
            let first_edge = table.edges.len() as u32;
            table.write(FaceTarget::State(state), handful)?;
            if table.edges.len() > room {
                return None;
            }
            let (ways, visits) = (handful.ways, LaneRow::default());
            mid_round.push(TableState { first_edge, ways, visits });
        }
        let states = [vec![mid_round[START]; table.ends], mid_round].concat();
        Some(Table::Handfuls { states, edges: table.edges })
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
