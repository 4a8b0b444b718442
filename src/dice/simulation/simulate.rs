//! Rolls expressions from a seed: readably, a round at a time, and fast, a
//! block at a time. Both see the same dice.

use std::convert::Infallible;

use fearless_simd::Level;

use super::two_dice::{self, STREAM_BYTES};
use super::{Counts, Observer, Round};
use crate::dice::lanes::STREAMS;
use crate::dice::notation::Expression;
use crate::dice::notation::roller::{Roller, Thrown};
use crate::dice::pair::Pair;
use crate::dice::seeded::NEVER_FAIL;
use crate::dice::{DiceError, DiceSource, SeededDice};
use crate::sim::run::Run;

/// Dice with no more ways to fall than this are thrown by one number.
const FEW_WAYS: u32 = 1 << 16;
/// The rounds in a block of such dice.
const HANDFUL_ROUNDS: u64 = 1 << 20;
/// The dice thrown in a block of any others.
const BLOCK_THROWS: u64 = 1 << 18;

/// How random numbers become dice. It is part of what a seed means.
#[derive(Clone, Copy)]
enum Throwing {
    /// `2d6`: a byte for both dice.
    Pair,
    /// One number, below so many ways, for all the dice.
    Handful(u32),
    /// A number for each die, and so many rounds in a block.
    Singly(u64),
}

impl Throwing {
    /// The way that suits these expressions.
    fn of(expressions: &[Expression]) -> Self {
        if let [only] = expressions {
            if only.is_pair() {
                return Self::Pair;
            } else if let Some(ways @ ..=FEW_WAYS) = only.ways() {
                return Self::Handful(ways);
            }
        }
        let throws: u64 = expressions.iter().map(|e| e.throws + 1).sum();
        Self::Singly((BLOCK_THROWS / throws).max(1))
    }
}

/// Counts a run by the quickest path.
pub(crate) fn count_fast(
    expressions: &[Expression],
    run: &Run,
    level: Level,
) -> Counts {
    let throwing = Throwing::of(expressions);
    let table = match throwing {
        Throwing::Handful(ways) => totals_by_way(&expressions[0], ways),
        _ => Vec::new(),
    };
    let job = Job { expressions, throwing, seed: run.seed, watched: false };
    let play = |block| match throwing {
        Throwing::Pair => two_dice::count_block(level, run.seed, block),
        Throwing::Handful(_) => count_handfuls(&table, run, block),
        Throwing::Singly(size) => {
            let span = run.span(block, size);
            job.count(block, span.end - span.start)
        }
    };
    let mut counts = Counts::new(expressions.len());
    run.blocks(
        || play,
        |block, whole: Counts| {
            let wanted = run.count - counts.rounds;
            let fits = whole.rounds <= wanted;
            counts.absorb(if fits { whole } else { job.count(block, wanted) });
            counts.rounds
        },
    );
    counts
}

/// Counts a run with the roller, and shows `observer` every round.
pub(crate) fn count_reference<E>(
    expressions: &[Expression],
    run: &Run,
    observer: Observer<E>,
) -> Result<Counts, E> {
    let job = Job {
        expressions,
        throwing: Throwing::of(expressions),
        seed: run.seed,
        watched: true,
    };
    let (mut counts, mut block) = (Counts::new(expressions.len()), 0);
    while run.continues(counts.rounds) {
        job.roll(block, run.count - counts.rounds, |dice, totals| {
            counts.add(totals, 1);
            observer(&Round { number: counts.rounds, dice, totals })
        })?;
        block += 1;
    }
    Ok(counts)
}

/// Expressions and the dice that they are rolled with.
struct Job<'a> {
    expressions: &'a [Expression],
    throwing: Throwing,
    seed: u64,
    /// Whether anyone looks at single dice.
    watched: bool,
}

impl Job<'_> {
    /// Counts a block, or its first `most` rounds.
    fn count(&self, block: u64, most: u64) -> Counts {
        let mut counts = Counts::new(self.expressions.len());
        let Ok(()) = self.roll(block, most, |_, totals| {
            counts.add(totals, 1);
            Ok::<_, Infallible>(())
        });
        counts
    }

    /// Rolls a block, or its first `most` rounds, for `each` to see.
    fn roll<E>(
        &self,
        block: u64,
        most: u64,
        mut each: impl FnMut(&[Thrown], &[i64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (rounds, ways) = match self.throwing {
            Throwing::Pair => {
                return pairs(self.seed, block)
                    .take(most as usize)
                    .try_for_each(|pair| {
                        let dice =
                            pair.0.map(|face| Thrown::showing(face.into()));
                        each(&dice, &[pair.total().into()])
                    });
            }
            Throwing::Handful(ways) => (HANDFUL_ROUNDS, Some(ways)),
            Throwing::Singly(rounds) => (rounds, None),
        };
        let mut dice = SeededDice::stream(self.seed, block);
        let mut roller =
            if self.watched { Roller::default() } else { Roller::forgetful() };
        let mut rival = Roller::forgetful();
        let mut totals = vec![0; self.expressions.len()];
        for _ in 0..rounds.min(most) {
            let first = &self.expressions[0];
            totals[0] = match ways {
                Some(ways) => {
                    roller.roll(first, &mut Handful(dice.below(ways)))
                }
                None => roller.roll(first, &mut dice),
            }
            .expect(NEVER_FAIL);
            for (total, other) in
                totals.iter_mut().zip(self.expressions).skip(1)
            {
                *total = rival.roll(other, &mut dice).expect(NEVER_FAIL);
            }
            each(roller.thrown(), &totals)?;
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

/// Dice that have fallen in the way with this number: each is one digit.
struct Handful(u32);

impl DiceSource for Handful {
    fn roll(&mut self, sides: u32) -> Result<u32, DiceError> {
        let face = self.0 % sides + 1;
        self.0 /= sides;
        Ok(face)
    }
}

/// What the roller makes of each way that the dice can fall.
fn totals_by_way(expression: &Expression, ways: u32) -> Vec<i64> {
    let mut roller = Roller::default();
    let total =
        |way| roller.roll(expression, &mut Handful(way)).expect(NEVER_FAIL);
    (0..ways).map(total).collect()
}

/// Throws a block of handfuls, and looks their totals up afterwards.
fn count_handfuls(totals: &[i64], run: &Run, block: u64) -> Counts {
    let mut dice = SeededDice::stream(run.seed, block);
    let mut seen = vec![0_u32; totals.len()];
    for _ in run.span(block, HANDFUL_ROUNDS) {
        seen[dice.below(totals.len() as u32) as usize] += 1;
    }
    let mut counts = Counts::new(1);
    for (&total, times) in totals.iter().zip(seen) {
        counts.add(&[total], times.into());
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::lanes::instruction_sets;

    #[test]
    fn every_fast_path_counts_what_the_roller_rolls() {
        let runs = [
            ("2d6", 4_200_000),
            ("4d6kh3", 1_100_000),
            ("3d6! + 8d6min2 - (1d4)d8cs>=5", 50_000),
        ];
        for (text, rounds) in runs {
            let expressions = [Expression::parse(text).unwrap()];
            let run = Run { threads: 3, ..Run::quiet(7, rounds) };
            let readable = count_reference(&expressions, &run, &mut |event| {
                crate::sim::run::ignore(event)
            });
            let readable = readable.unwrap();
            assert_eq!(readable.rounds, rounds);
            for (name, level) in instruction_sets() {
                let fast = count_fast(&expressions, &run, level);
                assert_eq!(fast, readable, "{text} with {name}");
            }
        }
    }
}
