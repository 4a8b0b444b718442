//! The player that a `Style` describes.

mod building;
mod trading;
mod value;

use super::{
    Action, Board, Building, Demand, JailChoice, Player, Set, Table, Trade,
};
use crate::monopoly::players::Style;

const PERCENT: f64 = 100.0;

/// A style of play on one board. Each game needs a fresh copy.
#[derive(Clone, Copy)]
pub(crate) struct Bot<'a> {
    style: &'a Style,
    /// The groups that it never buys or builds.
    skipped: Set,
    /// When it last looked for a trade: the changes by then, and the turns
    /// since.
    changes_seen: u64,
    turns_waited: u8,
    /// The spare cash below which it has no offer, until the market changes.
    least_to_trade: f64,
    /// Why it last had nothing to build or lift.
    waiting: building::Waiting,
}

impl<'a> Bot<'a> {
    /// A player that has yet to take a turn.
    pub fn new(style: &'a Style, board: &Board) -> Self {
        let is_skipped =
            |&group: &usize| style.skips(&board.rules.groups[group].name);
        let skipped = (0..board.groups.len()).filter(is_skipped).collect();
        Self {
            style,
            skipped,
            changes_seen: 0,
            turns_waited: 0,
            least_to_trade: f64::NEG_INFINITY,
            waiting: building::Waiting::default(),
        }
    }

    /// The cash that it has beyond its reserve; below 0 if it is short.
    fn spare_cash(&self, table: &Table, seat: usize) -> i64 {
        let highest_rent = table.highest_rent_for(seat);
        let cover =
            highest_rent.saturating_mul(self.style.cover_rent) / PERCENT as i64;
        table.seats[seat].cash - cover.max(self.style.reserve)
    }

    /// Whether it has any use for a property.
    fn wants(&self, table: &Table, square: usize) -> bool {
        !self.skipped.contains(table.board.land[square].group)
    }
}

impl Player for Bot<'_> {
    fn buys(&mut self, table: &Table, seat: usize, square: usize) -> bool {
        let price = table.board.land[square].price;
        let cash = table.seats[seat].cash;
        let would_bid = |rival: usize| {
            let rival = &table.seats[rival];
            rival.cash >= price.min(cash) && !rival.sat_out_auction
        };
        let auctions =
            self.style.bid > 0 && !table.board.rules.house.no_auctions;
        // Land that no rival would bid up to its price is cheaper at auction.
        if !self.wants(table, square)
            || auctions && !table.rivals(seat).any(would_bid)
        {
            false
        } else if self.style.mortgages {
            cash + table.seats[seat].spare_loans >= price
        } else {
            self.spare_cash(table, seat) >= price
        }
    }

    fn bid(&mut self, table: &Table, seat: usize, square: usize) -> i64 {
        if self.style.bid == 0 || !self.wants(table, square) {
            return 0;
        }
        let worth = value::at_auction(table, seat, square);
        let limit = (worth * self.style.bid as f64 / PERCENT) as i64;
        if self.style.mortgages {
            limit.min(table.seats[seat].cash)
        } else {
            limit.min(self.spare_cash(table, seat))
        }
    }

    fn jail_choice(&mut self, table: &Table, seat: usize) -> JailChoice {
        let houses: i64 =
            table.rivals(seat).map(|rival| table.seats[rival].buildings).sum();
        if self.style.stay_in_jail.is_some_and(|from| houses >= from) {
            JailChoice::Throw
        } else if table.first_jail_card(seat).is_some() {
            JailChoice::UseCard
        } else {
            JailChoice::Pay
        }
    }

    #[inline(always)]
    fn next_action(&mut self, table: &Table, seat: usize) -> Option<Action> {
        if self.waiting.goes_on(&table.seats[seat]) {
            None
        } else if self.style.textbook {
            self.textbook_action(table, seat)
        } else {
            self.best_action(table, seat)
        }
    }

    fn raise_cash(&mut self, table: &Table, seat: usize) -> Option<Action> {
        if self.style.textbook {
            building::textbook_cash(table, seat)
        } else {
            building::cheapest_cash(table, seat)
        }
    }

    fn lifts_at_once(
        &mut self,
        table: &Table,
        seat: usize,
        square: usize,
    ) -> bool {
        let land = &table.board.land[square];
        let is_useful =
            self.style.textbook || table.owns_group(seat, land.group);
        is_useful && self.spare_cash(table, seat) >= land.lifting_cost()
    }

    #[inline]
    fn demand(
        &mut self,
        table: &Table,
        seat: usize,
        building: Building,
    ) -> Option<Demand> {
        self.buildings_wanted(table, seat, building)
    }

    #[inline]
    fn propose(&mut self, table: &Table, seat: usize, offers: &mut Vec<Trade>) {
        if self.style.trade > 0
            && !table.split_groups.is_empty()
            && self.is_time_to_trade(table, seat)
        {
            self.list_offers(table, seat, offers);
        }
    }

    fn name_price(&mut self, table: &Table, offer: &Trade) -> Option<i64> {
        self.price_of(table, offer)
    }

    fn accepts(&mut self, table: &Table, trade: &Trade) -> bool {
        self.is_good_trade(table, trade)
    }
}
