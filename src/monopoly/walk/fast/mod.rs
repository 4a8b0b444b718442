//! The fast path of the walk: many stints side by side.
//!
//! A burst has three passes, so that none waits for another. Vectors draw
//! random bytes, a `table` turns each byte into an event, and vectors
//! `tally` the events.

mod table;
mod tally;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::dice::lanes::Generators;
use crate::dice::seeded::WORD;
use crate::monopoly::{Landings, RuleSet};
pub(super) use table::Table;
use table::{Entry, NOTHING};
use tally::EventCounter;

/// A stint uses more than this many random bytes.
pub(super) const STINT_BYTES: u64 = 1 << 15;
/// The stints in a block: one for each byte of a vector.
pub(super) const WALKERS: usize = 32;
/// The walkers whose lookups overlap: as many as fit the registers.
const ABREAST: usize = 8;
/// The steps in a burst: a power of two, small enough for the fastest cache.
const BURST: usize = 128;

/// A burst's random bytes: by word, then by walker.
type Bytes = [[[u8; WORD]; WALKERS]; BURST / WORD];
/// A burst's events: by step, then by walker.
type Events = [[u8; WALKERS]; BURST];

/// Walks the stints from `first` on, none of which is the very first.
pub(super) fn walk_block(
    level: Level,
    (rules, table): (&RuleSet, &Table),
    seed: u64,
    first: u64,
) -> Vec<Landings> {
    dispatch!(level, simd => walk(simd, (rules, table), seed, first))
}

/// The same, with one instruction set.
#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    (rules, table): (&RuleSet, &Table),
    seed: u64,
    first: u64,
) -> Vec<Landings> {
    let mut dice = Vec::new();
    for walker in (0..WALKERS).step_by(Generators::<S>::WIDTH) {
        dice.push(Generators::new(simd, seed, first + walker as u64));
    }
    let mut bytes = [[[0; WORD]; WALKERS]; BURST / WORD];
    let mut events = [[NOTHING; WALKERS]; BURST];
    let mut entries = [Entry::START; WALKERS];
    let mut tally = EventCounter::new(simd, rules.squares.len());
    for _ in 0..STINT_BYTES / BURST as u64 {
        draw(&mut dice, &mut bytes);
        burst(table, &mut entries, &bytes, &mut events);
        tally.add(&events);
    }
    let mut unfinished = entries.map(Some);
    while unfinished.iter().any(Option::is_some) {
        draw(&mut dice, &mut bytes);
        finish(table, &mut unfinished, &bytes, &mut events);
        tally.add(&events);
    }
    tally.landings()
}

/// Draws the bytes of a burst.
#[inline(always)]
fn draw<S: Simd>(dice: &mut [Generators<S>], bytes: &mut Bytes) {
    for (place, dice) in dice.iter_mut().enumerate() {
        let mut own = dice.clone();
        for words in bytes.iter_mut() {
            let words = &mut words.as_flattened_mut()[place * S::u8s::LEN..];
            words[..S::u8s::LEN].copy_from_slice(own.bytes().as_slice());
        }
        *dice = own;
    }
}

/// Takes every walker through its bytes.
#[inline(never)]
fn burst(
    table: &Table,
    entries: &mut [Entry; WALKERS],
    bytes: &Bytes,
    events: &mut Events,
) {
    let groups = entries.as_chunks_mut::<ABREAST>().0;
    for (group, entries) in groups.iter_mut().enumerate() {
        let mut own = *entries;
        for (words, events) in
            bytes.iter().zip(events.as_chunks_mut::<WORD>().0)
        {
            let words = &words.as_chunks::<ABREAST>().0[group];
            for (step, events) in events.iter_mut().enumerate() {
                let events = &mut events.as_chunks_mut::<ABREAST>().0[group];
                for ((entry, word), event) in
                    own.iter_mut().zip(words).zip(events)
                {
                    *entry = table.after(*entry, word[step]);
                    *event = entry.event();
                }
            }
        }
        *entries = own;
    }
}

/// The same, but each walker stops for good once a lap ends on Go.
fn finish(
    table: &Table,
    entries: &mut [Option<Entry>; WALKERS],
    bytes: &Bytes,
    events: &mut Events,
) {
    for (step, events) in events.iter_mut().enumerate() {
        let words = &bytes[step / WORD];
        for ((entry, word), event) in entries.iter_mut().zip(words).zip(events)
        {
            let next = entry.map(|entry| table.after(entry, word[step % WORD]));
            *event = next.map_or(NOTHING, Entry::event);
            *entry = next.filter(|entry| !entry.is_fresh_start());
        }
    }
}
