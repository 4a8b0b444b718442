//! The fast path of the plain game: each byte of a vector plays its own
//! consecutive games, without a branch.
//!
//! A lane is given its games up front. Counting games as lanes finish them
//! would favour short games, which are mostly wins.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16};

use super::rules::PassLineRules;
use super::totals::GameTotals;
use crate::craps::RoundOne;
use crate::craps::profit_path::ProfitSpan;
use crate::dice::lanes::{Generators, STREAMS};
use crate::dice::pair::{Pair, TOTALS, USABLE_BYTES};
use crate::dice::seeded::WORD;

/// The lanes in a block.
pub(super) const LANES: usize = STREAMS * WORD;
/// The games in a lane.
pub(super) const LANE_GAMES: u64 = 4096;
/// The rolls in a burst: as many as a signed byte can count.
const BURST: i8 = i8::MAX;
/// The entries of a table that a vector can look up: a nibble's values.
const TABLE: u8 = 16;
const NIBBLE_BITS: u32 = 4;

pub(super) fn play_block(
    level: Level,
    rules: &PassLineRules,
    seed: u64,
    block: u64,
) -> Vec<GameTotals> {
    let mut sums = LaneSums::default();
    dispatch!(level, simd => play(simd, rules, seed, block, &mut sums));
    let totals = |lane: usize| {
        let read = |column: &LaneCounts| i64::from(column.0[lane]);
        let decided = read(&sums.decided);
        let profit = read(&sums.profit);
        let span = ProfitSpan {
            steps: read(&sums.games) as u64,
            profit,
            lowest: read(&sums.lowest),
            highest: read(&sums.highest),
        };
        GameTotals {
            span,
            wins: (decided + profit) as u64 / 2,
            losses: (decided - profit) as u64 / 2,
            rolls: read(&sums.rolls) as u64,
        }
    };
    (0..LANES).map(totals).collect()
}

#[inline(always)]
fn play<S: Simd>(
    simd: S,
    rules: &PassLineRules,
    seed: u64,
    block: u64,
    sums: &mut LaneSums,
) {
    let tables = LookupTables::new(simd, rules);
    for stream in (0..STREAMS).step_by(Generators::<S>::WIDTH) {
        let first = stream * WORD;
        let stream = block * STREAMS as u64 + stream as u64;
        let mut generators = Generators::new(simd, seed, stream);
        let mut point = S::i8s::splat(simd, 0);
        let mut totals = [point; BURST as usize];
        while let Some(allowed) = sums.games_left::<S>(simd, first) {
            for total in &mut totals {
                *total = tables.total(generators.bytes());
            }
            let mut burst = Burst::new(simd, point, allowed);
            for &total in &totals {
                burst.roll(&tables, total);
            }
            point = burst.point;
            sums.add_burst(first, &burst, allowed);
        }
    }
}

struct LookupTables<S: Simd> {
    /// By high nibble: the total of its first byte, and the last low nibble
    /// with that total. The total rises at most once within a nibble.
    first_total: S::i8s,
    last_nibble: S::i8s,
    /// By total, on the come-out: the profit, and the point if any.
    profit: S::i8s,
    point: S::i8s,
    later_lose: S::i8s,
}

impl<S: Simd> LookupTables<S> {
    #[inline(always)]
    fn new(simd: S, rules: &PassLineRules) -> Self {
        let total =
            |byte: u8| Pair::from_byte(byte).map_or(u8::MAX, Pair::total);
        let same = |high: u8| {
            (1..TABLE).filter(move |low| {
                total(high * TABLE + low) == total(high * TABLE)
            })
        };
        let come_out =
            |t: u8| rules.come_out(t).filter(|_| TOTALS.contains(&t));
        Self {
            first_total: table(simd, &|high| total(high * TABLE) as i8),
            last_nibble: table(simd, &|high| same(high).count() as i8),
            profit: table(simd, &|total| match come_out(total) {
                Some(RoundOne::Win) => 1,
                Some(RoundOne::Lose) => -1,
                _ => 0,
            }),
            point: table(simd, &|total| match come_out(total) {
                Some(RoundOne::Point(point)) => point as i8,
                _ => 0,
            }),
            later_lose: S::i8s::splat(simd, rules.later_lose as i8),
        }
    }

    /// The total that each byte rolls; 0 for a byte to skip.
    #[inline(always)]
    fn total(&self, bytes: S::u8s) -> S::i8s {
        let high = bytes >> NIBBLE_BITS;
        let low = S::i8s::from_bytes(bytes & (TABLE - 1));
        let rises =
            low.simd_gt(self.last_nibble.swizzle_dyn_within_blocks(high));
        let total = self.first_total.swizzle_dyn_within_blocks(high)
            - rises.to_vector();
        total & bytes.simd_le(USABLE_BYTES - 1).to_vector()
    }
}

#[inline(always)]
fn table<S: Simd>(simd: S, entry: &dyn Fn(u8) -> i8) -> S::i8s {
    let entries: [i8; TABLE as usize] = std::array::from_fn(|n| entry(n as u8));
    S::i8s::block_splat(i8x16::from_slice(simd, &entries))
}

/// The lanes during a few rolls. A true mask is -1, so it counts by being
/// subtracted.
struct Burst<S: Simd> {
    /// 0 on the come-out.
    point: S::i8s,
    games_left: S::i8s,
    decided: S::i8s,
    idle: S::i8s,
    profit: S::i8s,
    lowest: S::i8s,
    highest: S::i8s,
}

impl<S: Simd> Burst<S> {
    #[inline(always)]
    fn new(simd: S, point: S::i8s, games_left: S::i8s) -> Self {
        let zero = S::i8s::splat(simd, 0);
        Self {
            point,
            games_left,
            decided: zero,
            idle: zero,
            profit: zero,
            lowest: zero,
            highest: zero,
        }
    }

    /// One roll in each lane. A total of 0 changes nothing.
    ///
    /// Masks take the place of branches, so this repeats the rule of
    /// `judge_later_round`. A test compares the two.
    #[inline(always)]
    fn roll(&mut self, tables: &LookupTables<S>, total: S::i8s) {
        let idle = (self.games_left.simd_eq(0) | total.simd_eq(0)).to_vector();
        let comes_out = !idle & self.point.simd_eq(0).to_vector();
        let later = !idle ^ comes_out;
        let made = later & total.simd_eq(self.point).to_vector();
        let missed = later & total.simd_eq(tables.later_lose).to_vector();
        let first_roll = (total & comes_out).to_bytes();
        let change =
            tables.profit.swizzle_dyn_within_blocks(first_roll) + missed - made;
        self.point = (self.point & !(made | missed))
            | tables.point.swizzle_dyn_within_blocks(first_roll);
        self.games_left += !idle & self.point.simd_eq(0).to_vector();
        self.decided += change & 1;
        self.idle -= idle;
        self.profit += change;
        self.lowest = self.lowest.min(self.profit);
        self.highest = self.highest.max(self.profit);
    }
}

struct LaneCounts([i32; LANES]);

impl Default for LaneCounts {
    fn default() -> Self {
        Self([0; LANES])
    }
}

/// The lanes' tallies, by column so that they too add up in vectors.
#[derive(Default)]
struct LaneSums {
    games: LaneCounts,
    decided: LaneCounts,
    rolls: LaneCounts,
    profit: LaneCounts,
    lowest: LaneCounts,
    highest: LaneCounts,
}

impl LaneSums {
    /// The games that the lanes from `first` may play in a burst, if any.
    #[inline(always)]
    fn games_left<S: Simd>(&self, simd: S, first: usize) -> Option<S::i8s> {
        let mut left = [0; LANES];
        for (left, games) in
            left.iter_mut().zip(&self.games.0[first..][..S::i8s::LEN])
        {
            *left = (LANE_GAMES as i32 - games).min(BURST.into()) as i8;
        }
        let left = S::i8s::from_slice(simd, &left[..S::i8s::LEN]);
        left.simd_gt(0).any_true().then_some(left)
    }

    #[inline(always)]
    fn add_burst<S: Simd>(
        &mut self,
        first: usize,
        burst: &Burst<S>,
        allowed: S::i8s,
    ) {
        let lanes = first..first + S::i8s::LEN;
        let profit = &self.profit.0[lanes.clone()];
        let lows = self.lowest.0[lanes.clone()]
            .iter_mut()
            .zip(burst.lowest.as_slice());
        for ((lowest, &low), before) in lows.zip(profit) {
            *lowest = (before + i32::from(low)).min(*lowest);
        }
        let highs = self.highest.0[lanes.clone()]
            .iter_mut()
            .zip(burst.highest.as_slice());
        for ((highest, &high), before) in highs.zip(profit) {
            *highest = (before + i32::from(high)).max(*highest);
        }
        add(
            &mut self.games.0[lanes.clone()],
            (allowed - burst.games_left).as_slice(),
        );
        add(&mut self.decided.0[lanes.clone()], burst.decided.as_slice());
        add(&mut self.rolls.0[lanes.clone()], (-burst.idle + BURST).as_slice());
        add(&mut self.profit.0[lanes], burst.profit.as_slice());
    }
}

#[inline(always)]
fn add(sums: &mut [i32], bytes: &[i8]) {
    for (sum, &byte) in sums.iter_mut().zip(bytes) {
        *sum += i32::from(byte);
    }
}
