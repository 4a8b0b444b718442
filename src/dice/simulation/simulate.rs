//! Rolls expressions from a seed. The reference path goes a round at a time,
//! and the fast path a block at a time. Both see the same dice.

use fearless_simd::Level;

use super::automaton::Automaton;
use super::handful::HandfulDice;
use super::two_dice::{self, STREAM_BYTES};
use super::{Counts, RollObserver, Round};
use crate::dice::lanes::STREAMS;
use crate::dice::notation::roller::{Roller, Thrown};
use crate::dice::pair::Pair;
use crate::dice::seeded::NEVER_FAIL;
use crate::dice::{DiceError, Expression, ProgramFault, SeededDice};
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

/// Counts a run by the quickest path, and shows `after_block` the counts so far
/// as they grow.
pub(super) fn count_fast(
    expressions: &[Expression],
    run: &Run,
    level: Level,
    mut after_block: Option<&mut (dyn FnMut(&Counts) + Send)>,
) -> Result<Counts, ProgramFault> {
    let roller = BlockRoller::new(expressions, run, false);
    let automaton = roller.automaton();
    let play = |block| match (roller.sampling, &automaton) {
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
    let roller = BlockRoller::new(expressions, run, true);
    let mut counts = Counts::new(expressions.len());
    let mut block = 0;
    while run.continues(counts.rounds) {
        let left = run.count - counts.rounds;
        roller.roll(block, left, &mut counts, &mut *observer)?;
        block += 1;
    }
    Ok(counts)
}

/// Rolls the blocks of one run.
struct BlockRoller<'a> {
    expressions: &'a [Expression],
    sampling: Sampling,
    run: &'a Run<'a>,
    /// Whether the single dice of each round are needed.
    records_dice: bool,
}

impl<'a> BlockRoller<'a> {
    fn new(
        expressions: &'a [Expression],
        run: &'a Run,
        records_dice: bool,
    ) -> Self {
        let throws: u64 = expressions.iter().map(|e| e.throws + 1).sum();
        let sampling = match expressions {
            [only] if only.is_pair() => Sampling::Pair,
            _ => Sampling::Handfuls((BLOCK_THROWS / throws).max(1)),
        };
        Self { expressions, sampling, run, records_dice }
    }

    /// The expressions compiled, if that pays for so long a run. The table
    /// cannot count the rounds that a `given` throws away.
    fn automaton(&self) -> Option<Automaton> {
        /// Compiling may take an eighth of the time that the roller would.
        const SHARE: u64 = 8;
        /// Nor may it take longer than rolling this many dice: under a second.
        const WORK: u64 = 30_000_000;
        let Sampling::Handfuls(size) = self.sampling else { return None };
        if self.expressions.iter().any(Expression::discards) {
            return None;
        }
        let dice = (self.run.count / size).saturating_mul(BLOCK_THROWS);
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
        self.roll(block, most, &mut counts, |_| Ok::<_, ProgramFault>(()))?;
        Ok(counts)
    }

    /// Adds a block, or its first `most` rounds, to the `counts`, and shows the
    /// `observer` each round. A block of programs may take far longer than was
    /// foreseen, so an interruption ends it early.
    fn roll<E: From<ProgramFault>>(
        &self,
        block: u64,
        most: u64,
        counts: &mut Counts,
        mut observer: impl FnMut(&Round) -> Result<(), E>,
    ) -> Result<(), E> {
        let Sampling::Handfuls(size) = self.sampling else {
            for pair in pairs(self.run.seed, block).take(most as usize) {
                let dice = &pair.0.map(|face| Thrown::showing(face.into()));
                observer(&counts.add_round(dice, &[], &[pair.total().into()]))?;
            }
            return Ok(());
        };
        let mut dice = HandfulDice::stream(self.run.seed, block);
        let mut rollers = [Roller::totals_only(), Roller::totals_only()];
        if self.records_dice {
            rollers[0] = Roller::default();
        }
        let mut totals = vec![0; self.expressions.len()];
        let mut steps = 0;
        for _ in 0..size.min(most) {
            for (index, expression) in self.expressions.iter().enumerate() {
                let roller = &mut rollers[index.min(1)];
                totals[index] = match roller.roll(expression, &mut dice) {
                    Err(DiceError::Program(fault)) => return Err(fault.into()),
                    total => total.expect(NEVER_FAIL),
                };
                counts.tallies[index].discarded += roller.discarded();
                steps += roller.steps_taken();
            }
            dice.end_round();
            let [first, _] = &rollers;
            observer(&counts.add_round(
                first.thrown(),
                first.steps(),
                &totals,
            ))?;
            if steps > BLOCK_THROWS && self.run.watcher.interrupted() {
                break;
            }
        }
        Ok(())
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
        let attack =
            "let a = d20; if a = 20 then 4d6 else if a > 9 then 2d6 else 0";
        let runs = [
            ("2d6", 4_200_000),
            ("4d6kh3", 1_100_000),
            ("8d6", 300_000),
            ("let a = d6; given a + d6 > 4; a", 100_000),
            ("3d6!", 600_000),
            (attack, 500_000),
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
