//! Rolls expressions from a seed. The reference path goes a round at a time,
//! and the fast path a block at a time. Both see the same dice.

use fearless_simd::Level;

use super::automaton::Automaton;
use super::counts::{Counts, RollObserver, Round};
use super::handful::HandfulDice;
use super::two_dice::{self, STREAM_BYTES};
use crate::dice::lanes::STREAMS;
use crate::dice::notation::Expression;
use crate::dice::notation::roller::{RollStep, Roller, Thrown};
use crate::dice::pair::Pair;
use crate::dice::seeded::{NEVER_FAIL, SeededDice};
use crate::dice::source::{DiceError, ProgramFault};
use crate::sim::run::Run;

/// The dice thrown in a block of any expression but `2d6`.
const BLOCK_THROWS: u64 = 1 << 18;
/// So many rounds of `2d6` are rolled one by one in less time than the vectors
/// take over a whole block.
const FEW_PAIRS: u64 = 20_000;

/// How random numbers become dice. It is part of what a seed means.
#[derive(Clone, Copy)]
enum Sampling {
    /// `2d6`: a byte for both dice.
    Pair,
    /// A number for each handful, and so many rounds in a block.
    Handfuls(u64),
}

impl Sampling {
    fn of(expressions: &[Expression]) -> Self {
        if matches!(expressions, [only] if only.is_pair()) {
            return Self::Pair;
        }
        let throws: u64 = expressions.iter().map(|e| e.throws + 1).sum();
        Self::Handfuls((BLOCK_THROWS / throws).max(1))
    }
}

/// Counts a run by the quickest path, and shows `after_block` the counts so far
/// as they grow.
pub(super) fn count_fast(
    expressions: &[Expression],
    run: &Run,
    level: Level,
    mut after_block: Option<&mut (dyn FnMut(&Counts) + Send)>,
) -> Result<Counts, ProgramFault> {
    let sampling = Sampling::of(expressions);
    let roller =
        BlockRoller { expressions, sampling, run, records_dice: false };
    let automaton = roller.automaton(run.count);
    let play = |block| match (sampling, &automaton) {
        (Sampling::Pair, _) if run.count <= FEW_PAIRS => {
            roller.count(block, run.count)
        }
        (Sampling::Pair, _) => {
            Ok(two_dice::count_block(level, run.seed, block))
        }
        (Sampling::Handfuls(size), Some(automaton)) => {
            roller.count_side_by_side(automaton, level, block, size)
        }
        (Sampling::Handfuls(size), None) => {
            let span = run.span(block, size);
            roller.count(block, span.end - span.start)
        }
    };
    let mut counts = Counts::new(expressions.len());
    run.try_blocks(
        || play,
        |block, whole: Result<Counts, ProgramFault>| {
            let mut whole = whole?;
            let wanted = run.count - counts.rounds;
            if whole.rounds > wanted {
                // A block of `2d6` has no set size, and this one overshot.
                whole = roller.count(block, wanted)?;
            }
            counts.merge(whole);
            if let Some(show) = &mut after_block {
                show(&counts);
            }
            Ok(counts.rounds)
        },
    )?;
    Ok(counts)
}

/// Counts a run with the roller, and shows `observer` every round.
pub(crate) fn count_reference<E: From<ProgramFault>>(
    expressions: &[Expression],
    run: &Run,
    observer: RollObserver<E>,
) -> Result<Counts, E> {
    let roller = BlockRoller {
        expressions,
        sampling: Sampling::of(expressions),
        run,
        records_dice: true,
    };
    let mut counts = Counts::new(expressions.len());
    let mut block = 0;
    while run.continues(counts.rounds) {
        let discarded = roller.roll(
            block,
            run.count - counts.rounds,
            |dice, steps, totals| {
                counts.add(totals, 1);
                observer(&Round { number: counts.rounds, dice, steps, totals })
            },
        )?;
        counts.add_discarded(&discarded);
        block += 1;
    }
    Ok(counts)
}

struct BlockRoller<'a> {
    expressions: &'a [Expression],
    sampling: Sampling,
    run: &'a Run<'a>,
    /// Whether the single dice of each round are needed.
    records_dice: bool,
}

impl BlockRoller<'_> {
    /// The expressions compiled, if that pays for so many `rounds`. The table
    /// cannot count the rounds that a `given` throws away.
    fn automaton(&self, rounds: u64) -> Option<Automaton> {
        /// Compiling may take an eighth of the time that the roller would.
        const SHARE: u64 = 8;
        /// Nor may it take longer than rolling this many dice: under a second.
        const WORK: u64 = 30_000_000;
        let Sampling::Handfuls(size) = self.sampling else { return None };
        if self.expressions.iter().any(Expression::discards) {
            return None;
        }
        let dice = (rounds / size).saturating_mul(BLOCK_THROWS);
        Automaton::of(self.expressions, WORK.min(dice / SHARE))
    }

    /// Counts the batch of `STREAMS` blocks of `size` rounds that has this
    /// `number`. Any batch that the automaton cannot finish is rolled.
    fn count_side_by_side(
        &self,
        automaton: &Automaton,
        level: Level,
        number: u64,
        size: u64,
    ) -> Result<Counts, ProgramFault> {
        let run = self.run;
        let first = number * STREAMS as u64;
        let rounds = std::array::from_fn(|lane| {
            run.span(first + lane as u64, size).count() as u32
        });
        if let Some(counts) = automaton.count(level, run.seed, first, rounds) {
            return Ok(counts);
        }
        let mut counts = Counts::new(self.expressions.len());
        for (block, rounds) in (first..).zip(rounds) {
            counts.merge(self.count(block, rounds.into())?);
        }
        Ok(counts)
    }

    /// Counts a block, or its first `most` rounds.
    fn count(&self, block: u64, most: u64) -> Result<Counts, ProgramFault> {
        let mut counts = Counts::new(self.expressions.len());
        let discarded = self.roll(block, most, |_, _, totals| {
            counts.add(totals, 1);
            Ok::<_, ProgramFault>(())
        })?;
        counts.add_discarded(&discarded);
        Ok(counts)
    }

    /// Rolls a block, or its first `most` rounds, and calls `each` on every
    /// round. Gives how many rounds each expression discarded.
    fn roll<E: From<ProgramFault>>(
        &self,
        block: u64,
        most: u64,
        mut each: impl FnMut(&[Thrown], &[RollStep], &[i64]) -> Result<(), E>,
    ) -> Result<Vec<u64>, E> {
        if let Sampling::Handfuls(rounds) = self.sampling {
            return self.roll_rounds(block, rounds.min(most), each);
        }
        for pair in pairs(self.run.seed, block).take(most as usize) {
            let Pair(faces) = pair;
            let dice = faces.map(|face| Thrown::showing(face.into()));
            each(&dice, &[], &[pair.total().into()])?;
        }
        Ok(Vec::new())
    }

    /// Like `roll`, for so many `rounds` of the roller. A block of programs may
    /// take far longer than was foreseen, so an interruption ends it early.
    fn roll_rounds<E: From<ProgramFault>>(
        &self,
        block: u64,
        rounds: u64,
        mut each: impl FnMut(&[Thrown], &[RollStep], &[i64]) -> Result<(), E>,
    ) -> Result<Vec<u64>, E> {
        let mut dice = HandfulDice::stream(self.run.seed, block);
        let mut rollers = [Roller::totals_only(), Roller::totals_only()];
        if self.records_dice {
            rollers[0] = Roller::default();
        }
        let mut totals = vec![0; self.expressions.len()];
        let mut discarded = vec![0; self.expressions.len()];
        let mut steps = 0;
        for _ in 0..rounds {
            for (index, expression) in self.expressions.iter().enumerate() {
                let roller = &mut rollers[index.min(1)];
                totals[index] = match roller.roll(expression, &mut dice) {
                    Err(DiceError::Program(fault)) => return Err(fault.into()),
                    total => total.expect(NEVER_FAIL),
                };
                discarded[index] += roller.discarded();
                steps += roller.steps_taken();
            }
            dice.end_round();
            each(rollers[0].thrown(), rollers[0].steps(), &totals)?;
            if steps > BLOCK_THROWS && self.run.watcher.interrupted() {
                break;
            }
        }
        Ok(discarded)
    }
}

/// The pairs of dice in a block of `2d6`, in order.
fn pairs(seed: u64, block: u64) -> impl Iterator<Item = Pair> {
    let streams = block * STREAMS as u64..(block + 1) * STREAMS as u64;
    streams.flat_map(move |stream| {
        let mut dice = SeededDice::stream(seed, stream);
        (0..STREAM_BYTES).filter_map(move |_| Pair::from_byte(dice.byte()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::lanes::instruction_sets;

    #[test]
    #[ignore = "slow"]
    fn every_fast_path_counts_what_the_roller_rolls() {
        let runs = [
            ("2d6", 4_200_000),
            ("4d6kh3", 1_100_000),
            ("8d6", 300_000),
            ("let a = d6; given a + d6 > 4; a", 100_000),
            ("3d6!", 600_000),
            (
                "let a = d20; if a = 20 then 4d6 else if a > 9 then 2d6 else 0",
                500_000,
            ),
            ("3d6! + 8d6min2 - (1d4)d8cs>=5", 50_000),
        ];
        for (text, rounds) in runs {
            let expressions = [Expression::parse(text).unwrap()];
            let run = Run { threads: 3, ..Run::unwatched(7, rounds) };
            let reference = count_reference(&expressions, &run, &mut |_| {
                Ok::<_, ProgramFault>(())
            });
            let reference = reference.unwrap();
            assert_eq!(reference.rounds, rounds);
            for (name, level) in instruction_sets() {
                let fast = count_fast(&expressions, &run, level, None).unwrap();
                assert_eq!(fast, reference, "{text} with {name}");
            }
        }
    }
}
