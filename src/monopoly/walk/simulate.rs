//! Simulates a walk from a seed, by the reference walker or the fast path.
//!
//! The walk is cut into segments, each with its own stream of dice. A segment
//! ends only when a lap ends on Go with no doubles pending, which is the state
//! in which the next begins. So segments can be simulated in any order and
//! still join into one walk. If the rules rarely reach that state, or do not
//! fit the fast path's table, the whole walk is one segment.

use std::convert::Infallible;

use fearless_simd::Level;

use super::answer::Batches;
use super::fast::{ByteTable, SEGMENT_BYTES, WALKERS, walk_block};
use super::{LongRun, Walker};
use crate::dice::SeededDice;
use crate::dice::seeded::NEVER_FAIL;
use crate::monopoly::rules::Token;
use crate::monopoly::{Landings, RuleSet};
use crate::sim::run::Run;

/// The first segments, this many, are cut into short batches, so that a short
/// walk has enough batches for an interval. Each later segment is one batch.
const OPENING_SEGMENTS: u64 = 24;
/// In a walk that is one segment, batches are long after this many laps.
const OPENING_LAPS: u64 = 100_000;
/// The laps in a short batch.
const SHORT_BATCH_LAPS: u64 = 5;
/// The laps in a long batch.
const LONG_BATCH_LAPS: u64 = 1000;
/// A walk is cut into segments if at least this share of rolls could end one.
const MIN_FRESH_STARTS: f64 = 0.002;

/// Sees each roll: its number, the walker, and the laps ended so far.
pub(crate) type WalkObserver<'a, E> =
    &'a mut dyn FnMut(u64, &Walker, u64) -> Result<(), E>;

/// Walks by the fast path where the rules allow it.
pub(crate) fn walk_fast(
    rules: &RuleSet,
    long_run: &LongRun,
    run: &Run,
    level: Level,
) -> Batches {
    let table = table(rules, long_run);
    let mut walk = Walk::new(rules, run, table.is_some());
    let Some(table) = table else {
        walk.walk_unobserved(0);
        return walk.batches;
    };
    for segment in 0..OPENING_SEGMENTS {
        if !walk.walk_unobserved(segment) {
            return walk.batches;
        }
    }
    let first = |block| OPENING_SEGMENTS + block * WALKERS as u64;
    let play = |block| walk_block(level, rules, &table, run.seed, first(block));
    run.blocks(
        || play,
        |block, segments| {
            for (segment, landings) in (first(block)..).zip(segments) {
                if walk.batches.laps() + landings.laps >= run.count {
                    walk.walk_unobserved(segment);
                    break;
                }
                walk.batches.add(&landings);
            }
            walk.batches.laps()
        },
    );
    walk.batches
}

/// Walks with the reference walker, and shows `observer` every roll.
pub(crate) fn walk_reference<E>(
    rules: &RuleSet,
    long_run: &LongRun,
    run: &Run,
    observer: WalkObserver<E>,
) -> Result<Batches, E> {
    let mut walk = Walk::new(rules, run, table(rules, long_run).is_some());
    let mut segment = 0;
    while walk.walk_segment(segment, observer)? {
        segment += 1;
    }
    Ok(walk.batches)
}

/// The fast path's table, if the rules suit a walk in segments.
fn table(rules: &RuleSet, long_run: &LongRun) -> Option<ByteTable> {
    ByteTable::new(rules).filter(|_| long_run.fresh_starts >= MIN_FRESH_STARTS)
}

struct Walk<'a> {
    rules: &'a RuleSet,
    run: &'a Run<'a>,
    in_segments: bool,
    batches: Batches,
}

impl<'a> Walk<'a> {
    fn new(rules: &'a RuleSet, run: &'a Run, in_segments: bool) -> Self {
        Self { rules, run, in_segments, batches: Batches::new(rules) }
    }

    /// The laps that fill the current batch of an opening segment.
    fn batch_laps(&self) -> u64 {
        if !self.in_segments && self.batches.laps() >= OPENING_LAPS {
            LONG_BATCH_LAPS
        } else {
            SHORT_BATCH_LAPS
        }
    }

    fn walk_unobserved(&mut self, segment: u64) -> bool {
        let Ok(continues) =
            self.walk_segment(segment, &mut |_, _, _| Ok::<_, Infallible>(()));
        continues
    }

    /// Walks one segment roll by roll. Returns whether the run continues.
    fn walk_segment<E>(
        &mut self,
        segment: u64,
        observer: WalkObserver<E>,
    ) -> Result<bool, E> {
        let mut dice = SeededDice::stream(self.run.seed, segment);
        let mut walker = Walker::new(self.rules, Token::default());
        if segment > 0 {
            // The previous segment ended with a landing on Go.
            walker.visited.push(0);
        }
        let mut batch = Landings::new(self.rules.squares.len());
        loop {
            walker.roll(&mut dice).expect(NEVER_FAIL);
            walker.count(&mut batch);
            let rolls = self.batches.rolls();
            let laps = self.batches.laps();
            observer(rolls + batch.rolls, &walker, laps + batch.laps)?;
            if walker.laps == 0 {
                continue;
            }
            batch.laps = batch.laps.min(self.run.count - laps);
            let is_over = self.in_segments
                && walker.token == Token::default()
                && dice.bytes_used() > SEGMENT_BYTES;
            let is_full =
                segment < OPENING_SEGMENTS && batch.laps >= self.batch_laps();
            if is_over || is_full || laps + batch.laps == self.run.count {
                self.batches.add(&batch);
                batch.clear();
                let continues = self.run.continues(self.batches.laps());
                if is_over || !continues {
                    return Ok(continues);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::lanes::instruction_sets;
    use crate::monopoly::rules::JailPolicy;

    #[test]
    #[ignore = "slow"]
    fn the_table_walks_where_the_reference_walker_does() {
        let variants = [
            ("basic", JailPolicy::Pay, 6),
            ("extended", JailPolicy::Pay, 6),
            ("official", JailPolicy::Stay, 6),
            ("official", JailPolicy::Pay, 4),
            ("uk-classic", JailPolicy::Stay, 12),
        ];
        for (name, leaving, sides) in variants {
            let rules =
                RuleSet { leaving, sides, ..RuleSet::built_in(name).unwrap() };
            let long_run = LongRun::of(&rules).unwrap();
            let run = Run { threads: 3, ..Run::unwatched(5, 400_000) };
            assert!(table(&rules, &long_run).is_some(), "{name}");
            let reference =
                walk_reference(&rules, &long_run, &run, &mut |_, _, _| {
                    Ok::<_, Infallible>(())
                });
            let reference = reference.unwrap();
            for (set, level) in instruction_sets() {
                let fast = walk_fast(&rules, &long_run, &run, level);
                assert_eq!(fast, reference, "{name} with {set}");
            }
        }
    }
}
