//! What a round of betting led to, remembered by state and profit.
//!
//! Nearby profits share a page, and mostly bet alike. That keeps the ones that
//! sessions often meet within the processor's caches.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::BetEffect;

const PAGE_PROFITS: usize = 16;

/// What a round of betting, or taking bets down, leads to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct CachedBets {
    pub state: u32,
    pub change: BetEffect,
}

#[derive(Clone, Copy)]
pub(super) struct BettingKey {
    pub state: u32,
    pub profit: i64,
    /// Whether notes on the stakes are recorded.
    pub noted: bool,
}

impl BettingKey {
    fn location(self) -> (PageKey, usize) {
        let page = self.profit.div_euclid(PAGE_PROFITS as i64);
        let index = self.profit.rem_euclid(PAGE_PROFITS as i64);
        ((self.state, self.noted, page), index as usize)
    }
}

/// A state, whether notes were recorded, and a profit in whole pages.
type PageKey = (u32, bool, i64);

#[derive(Default)]
pub(super) struct BettingMemo {
    /// For each profit, an index into `results`, counted from 1.
    pages: FxHashMap<PageKey, [Option<NonZeroU32>; PAGE_PROFITS]>,
    results: Vec<CachedBets>,
}

impl BettingMemo {
    #[inline]
    pub fn get(&self, key: BettingKey) -> Option<CachedBets> {
        let (page, index) = key.location();
        let number = self.pages.get(&page)?[index]?;
        Some(self.results[number.get() as usize - 1])
    }

    /// Remembers a `result`, after forgetting all others if they fill the
    /// `room`.
    pub fn insert(&mut self, key: BettingKey, result: CachedBets, room: usize) {
        if self.results.len() >= room {
            self.pages.clear();
            self.results.clear();
        }
        let (page, index) = key.location();
        let page = self.pages.entry(page).or_default();
        let mut numbers = page.iter().flatten().copied();
        let alike = numbers
            .find(|number| self.results[number.get() as usize - 1] == result);
        page[index] = alike.or_else(|| {
            self.results.push(result);
            NonZeroU32::new(self.results.len() as u32)
        });
    }
}
