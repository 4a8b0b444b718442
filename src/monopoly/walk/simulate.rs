//! A walk from a seed, readably or fast.
//!
//! The walk is cut into stints, each with its own stream of dice. A stint
//! ends only when a lap ends on Go with no doubles pending, which is where
//! the next begins. So stints can be walked in any order and still join into
//! one true walk. Rules that do not suit that are walked as one long stint.

use std::convert::Infallible;

use fearless_simd::Level;

use super::exact::LongRun;
use super::fast::{STINT_BYTES, Table, WALKERS, walk_block};
use super::survey::Batches;
use super::walker::Walker;
use crate::dice::SeededDice;
use crate::dice::seeded::NEVER_FAIL;
use crate::monopoly::rules::step::Token;
use crate::monopoly::{Landings, RuleSet};
use crate::sim::run::Run;

/// These first stints are cut into short batches, so that a short walk has
/// enough for an interval. Each later stint is one batch.
const OPENING_STINTS: u64 = 24;
/// In a walk that is one stint, batches grow after so many laps.
const OPENING_LAPS: u64 = 100_000;
/// The laps in a short batch, and in one that has grown.
const BATCH_LAPS: [u64; 2] = [5, 1000];
/// Stints need at least this share of rolls to be a place to end.
const FRESH_STARTS: f64 = 0.002;

/// Sees each roll: its number, the walker, and the laps ended so far.
pub(crate) type Observer<'a, E> =
    &'a mut dyn FnMut(u64, &Walker, u64) -> Result<(), E>;

/// Walks by the quickest path.
pub(crate) fn walk_fast(
    rules: &RuleSet,
    odds: &LongRun,
    run: &Run,
    level: Level,
) -> Batches {
    let table = table(rules, odds);
    let mut walk = Walk::new(rules, run, table.is_some());
    let Some(table) = table else {
        walk.unobserved_stint(0);
        return walk.batches;
    };
    for stint in 0..OPENING_STINTS {
        if !walk.unobserved_stint(stint) {
            return walk.batches;
        }
    }
    let first = |block| OPENING_STINTS + block * WALKERS as u64;
    let play =
        |block| walk_block(level, (rules, &table), run.seed, first(block));
    run.blocks(
        || play,
        |block, stints| {
            for (stint, landings) in (first(block)..).zip(stints) {
                if walk.batches.laps() + landings.laps >= run.count {
                    walk.unobserved_stint(stint);
                    break;
                }
                walk.batches.add(&landings);
            }
            walk.batches.laps()
        },
    );
    walk.batches
}

/// Walks with the readable walker, and shows `observer` every roll.
pub(crate) fn walk_reference<E>(
    rules: &RuleSet,
    odds: &LongRun,
    run: &Run,
    observer: Observer<E>,
) -> Result<Batches, E> {
    let mut walk = Walk::new(rules, run, table(rules, odds).is_some());
    let mut stint = 0;
    while walk.stint(stint, observer)? {
        stint += 1;
    }
    Ok(walk.batches)
}

/// The fast path's table, if the rules suit a walk in stints.
fn table(rules: &RuleSet, odds: &LongRun) -> Option<Table> {
    Table::new(rules).filter(|_| odds.fresh_starts >= FRESH_STARTS)
}

/// A walk in progress.
struct Walk<'a> {
    rules: &'a RuleSet,
    run: &'a Run<'a>,
    in_stints: bool,
    batches: Batches,
}

impl<'a> Walk<'a> {
    /// Before the first roll.
    fn new(rules: &'a RuleSet, run: &'a Run, in_stints: bool) -> Self {
        Self { rules, run, in_stints, batches: Batches::none(rules) }
    }

    /// As `stint`, with nobody to see the rolls.
    fn unobserved_stint(&mut self, stint: u64) -> bool {
        let Ok(continues) =
            self.stint(stint, &mut |_, _, _| Ok::<_, Infallible>(()));
        continues
    }

    /// Walks one stint readably, and says whether the run goes on.
    fn stint<E>(
        &mut self,
        stint: u64,
        observer: Observer<E>,
    ) -> Result<bool, E> {
        let mut dice = SeededDice::stream(self.run.seed, stint);
        let mut walker = Walker::new(self.rules, Token::default());
        // The stint before ended with a landing on Go.
        walker.visited.extend((stint > 0).then_some(0));
        let mut batch = Landings::none(self.rules.squares.len());
        loop {
            walker.roll(&mut dice).expect(NEVER_FAIL);
            walker.count(&mut batch);
            let (rolls, laps) = (self.batches.rolls(), self.batches.laps());
            observer(rolls + batch.rolls, &walker, laps + batch.laps)?;
            if walker.laps == 0 {
                continue;
            }
            batch.laps = batch.laps.min(self.run.count - laps);
            let is_over = self.in_stints
                && walker.token == Token::default()
                && dice.bytes_used() > STINT_BYTES;
            let is_long = !self.in_stints && laps >= OPENING_LAPS;
            let is_full = stint < OPENING_STINTS
                && batch.laps >= BATCH_LAPS[usize::from(is_long)];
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
    use crate::monopoly::rules::Leaving;

    #[test]
    fn the_table_walks_where_the_readable_walker_does() {
        let variants = [
            ("basic", Leaving::Pay, 6),
            ("extended", Leaving::Pay, 6),
            ("official", Leaving::Stay, 6),
            ("official", Leaving::Pay, 4),
            ("uk-classic", Leaving::Stay, 12),
        ];
        for (name, leaving, sides) in variants {
            let rules =
                RuleSet { leaving, sides, ..RuleSet::built_in(name).unwrap() };
            let odds = LongRun::of(&rules).unwrap();
            let run = Run { threads: 3, ..Run::quiet(5, 400_000) };
            assert!(table(&rules, &odds).is_some(), "{name}");
            let readable =
                walk_reference(&rules, &odds, &run, &mut |_, _, _| {
                    Ok::<_, Infallible>(())
                });
            let readable = readable.unwrap();
            for (set, level) in instruction_sets() {
                let fast = walk_fast(&rules, &odds, &run, level);
                assert_eq!(fast, readable, "{name} with {set}");
            }
        }
    }
}
