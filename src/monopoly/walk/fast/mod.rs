//! The fast path of the walk: many segments side by side.
//!
//! Each walker simulates one segment. The work is done in chunks of steps,
//! with three passes over each so that no pass stalls on another: draw random
//! bytes, look up each byte's event in the `table`, and count the events with
//! the `counter`.

mod counter;
mod table;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::dice::lanes::Generators;
use crate::dice::seeded::WORD;
use crate::monopoly::{Landings, RuleSet};
pub(super) use counter::WALKERS;
use counter::{CHUNK, EventCounter, Events};
pub(super) use table::ByteTable;
use table::{NOTHING, RollEvent};

/// A segment uses more than this many random bytes.
pub(super) const SEGMENT_BYTES: u64 = 1 << 15;
/// The walkers whose lookups overlap: as many as fit the registers.
const INTERLEAVED: usize = 8;

/// A chunk's random bytes: by word, then by walker.
type Bytes = [[[u8; WORD]; WALKERS]; CHUNK / WORD];

/// Walks the segments numbered from `first`, which must not be 0.
pub(super) fn walk_block(
    level: Level,
    rules: &RuleSet,
    table: &ByteTable,
    seed: u64,
    first: u64,
) -> Vec<Landings> {
    dispatch!(level, simd => walk(simd, rules, table, seed, first))
}

/// The body of `walk_block`, compiled once for each instruction set.
#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    rules: &RuleSet,
    table: &ByteTable,
    seed: u64,
    first: u64,
) -> Vec<Landings> {
    let mut dice = Vec::new();
    for walker in (0..WALKERS).step_by(Generators::<S>::WIDTH) {
        dice.push(Generators::new(simd, seed, first + walker as u64));
    }
    let mut bytes = [[[0; WORD]; WALKERS]; CHUNK / WORD];
    let mut events = [[NOTHING; WALKERS]; CHUNK];
    let mut entries = [RollEvent::START; WALKERS];
    let mut counter = EventCounter::new(simd, rules.squares.len());
    let mut whole_chunks = SEGMENT_BYTES / CHUNK as u64;
    let mut unfinished = entries.map(Some);
    // One loop for both phases halves the vector code that must be compiled.
    while unfinished.iter().any(Option::is_some) {
        draw(&mut dice, &mut bytes);
        if whole_chunks == 0 {
            finish(table, &mut unfinished, &bytes, &mut events);
        } else {
            advance(table, &mut entries, &bytes, &mut events);
            whole_chunks -= 1;
            if whole_chunks == 0 {
                unfinished = entries.map(Some);
            }
        }
        counter.add(&events);
    }
    counter.landings()
}

#[inline(always)]
fn draw<S: Simd>(dice: &mut [Generators<S>], bytes: &mut Bytes) {
    for (index, dice) in dice.iter_mut().enumerate() {
        let mut local = dice.clone();
        for words in bytes.iter_mut() {
            let words = &mut words.as_flattened_mut()[index * S::u8s::LEN..];
            words[..S::u8s::LEN].copy_from_slice(local.bytes().as_slice());
        }
        *dice = local;
    }
}

/// Advances every walker by one chunk of bytes, and records the events.
#[inline(never)]
fn advance(
    table: &ByteTable,
    entries: &mut [RollEvent; WALKERS],
    bytes: &Bytes,
    events: &mut Events,
) {
    let groups = entries.as_chunks_mut::<INTERLEAVED>().0;
    for (group, entries) in groups.iter_mut().enumerate() {
        let mut local = *entries;
        for (words, events) in
            bytes.iter().zip(events.as_chunks_mut::<WORD>().0)
        {
            let words = &words.as_chunks::<INTERLEAVED>().0[group];
            for (step, events) in events.iter_mut().enumerate() {
                let events =
                    &mut events.as_chunks_mut::<INTERLEAVED>().0[group];
                for ((entry, word), event) in
                    local.iter_mut().zip(words).zip(events)
                {
                    *entry = table.after(*entry, word[step]);
                    *event = entry.event();
                }
            }
        }
        *entries = local;
    }
}

/// Advances each walker by one chunk of bytes, or until a lap ends on Go.
fn finish(
    table: &ByteTable,
    entries: &mut [Option<RollEvent>; WALKERS],
    bytes: &Bytes,
    events: &mut Events,
) {
    for (step, events) in events.iter_mut().enumerate() {
        let words = &bytes[step / WORD];
        for ((entry, word), event) in entries.iter_mut().zip(words).zip(events)
        {
            let next = entry.map(|entry| table.after(entry, word[step % WORD]));
            *event = next.map_or(NOTHING, RollEvent::event);
            *entry = next.filter(|entry| !entry.is_fresh_start());
        }
    }
}
