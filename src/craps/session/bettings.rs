//! What a round of betting led to, remembered by state and profit.
//!
//! Nearby profits share a page, and mostly bet alike. That keeps the ones that
//! sessions often meet within the processor's caches.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::engine::Change;

/// The profits on a page.
const PAGE: usize = 16;

/// What a round of betting, or taking bets down, leads to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Placed {
    pub state: u32,
    pub change: Change,
}

/// What a round of betting starts from.
#[derive(Clone, Copy)]
pub(super) struct BettingKey {
    pub state: u32,
    pub profit: i64,
    /// Whether it records notes on the stakes.
    pub noted: bool,
}

impl BettingKey {
    /// Its page, and its place there.
    fn place(self) -> (PageKey, usize) {
        let page = self.profit.div_euclid(PAGE as i64);
        let place = self.profit.rem_euclid(PAGE as i64);
        ((self.state, self.noted, page), place as usize)
    }
}

/// A state, whether notes were recorded, and a profit in whole pages.
type PageKey = (u32, bool, i64);

/// The rounds of betting that are known.
#[derive(Default)]
pub(super) struct Bettings {
    /// For each profit, a place in `results`, counted from 1.
    pages: FxHashMap<PageKey, [Option<NonZeroU32>; PAGE]>,
    results: Vec<Placed>,
}

impl Bettings {
    /// What a round led to, if that is known.
    #[inline]
    pub fn get(&self, key: BettingKey) -> Option<Placed> {
        let (page, place) = key.place();
        let number = self.pages.get(&page)?[place]?;
        Some(self.results[number.get() as usize - 1])
    }

    /// Remembers a `result`. If there is no `room` for so many, it first
    /// forgets all the others.
    pub fn insert(&mut self, key: BettingKey, result: Placed, room: usize) {
        if self.results.len() >= room {
            self.pages.clear();
            self.results.clear();
        }
        let (page, place) = key.place();
        let page = self.pages.entry(page).or_default();
        let mut numbers = page.iter().flatten().copied();
        let alike = numbers
            .find(|number| self.results[number.get() as usize - 1] == result);
        page[place] = alike.or_else(|| {
            self.results.push(result);
            NonZeroU32::new(self.results.len() as u32)
        });
    }
}
