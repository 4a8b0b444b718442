//! The player whose rules of thumb a `Style` describes.

mod building;
mod memory;
mod trading;
mod value;

use super::deals::{Action, Trade};
use super::player::{Demand, JailChoice, Offer, Player};
use super::table::{Building, Table};
use crate::monopoly::ids::{Seat, Square};
use crate::monopoly::rules::JailPolicy;
use memory::PERCENT;
pub(super) use memory::Trader;

/// A scarce building is worth so many times its cost.
const SCARCITY: f64 = 1.5;

impl<'a> Player<'a> for Trader<'_> {
    fn buys(&mut self, table: &Table, seat: Seat, square: Square) -> bool {
        let price = table.board.land[square].price;
        let cash = table.seats[seat].cash();
        let would_bid = |rival: Seat| {
            let rival = &table.seats[rival];
            rival.cash() >= price.min(cash) && !rival.sat_out_auction
        };
        let auctions =
            self.style.bid > 0 && !table.board.rules.house.no_auctions;
        // Land that no rival would bid up to its price is cheaper at auction.
        if !self.wants(table, square)
            || auctions && !table.rivals(seat).any(would_bid)
        {
            false
        } else if self.style.mortgages {
            table.seats[seat].funds() >= price
        } else {
            self.spare_cash(table, seat) >= price
        }
    }

    fn bid(&mut self, table: &Table, seat: Seat, square: Square) -> i64 {
        if self.style.bid == 0 || !self.wants(table, square) {
            return 0;
        }
        let worth = value::at_auction(table, seat, square);
        let limit = (worth * self.style.bid as f64 / PERCENT) as i64;
        if self.style.mortgages {
            // It mortgages to bid only up to the loan, which it can have back.
            let player = &table.seats[seat];
            let loan = table.board.land[square].loan.min(player.funds());
            limit.min(player.cash().max(loan))
        } else {
            limit.min(self.spare_cash(table, seat))
        }
    }

    fn jail_choice(&mut self, table: &Table, seat: Seat) -> JailChoice {
        let houses: i64 =
            table.rivals(seat).map(|rival| table.seats[rival].buildings).sum();
        let stays = match self.style.leaves_jail {
            Some(leaving) => leaving == JailPolicy::Stay,
            None => self.style.stay_in_jail.is_some_and(|from| houses >= from),
        };
        let fine = table.board.rules.amounts.jail_fine;
        if stays {
            JailChoice::Stay
        } else if table.first_jail_card(seat).is_some() {
            JailChoice::Card
        } else if table.seats[seat].cash() >= fine {
            JailChoice::Pay
        } else {
            JailChoice::Stay
        }
    }

    fn choose_move(
        &mut self,
        table: &Table,
        seat: Seat,
        distances: &[usize],
    ) -> usize {
        let gain = |steps: &&usize| value::of_moving(table, seat, **steps);
        distances.iter().max_by_key(gain).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn next_action(&mut self, table: &Table, seat: Seat) -> Option<Action> {
        if self.idle.lasts(&table.seats[seat]) {
            None
        } else if self.style.textbook {
            self.textbook_action(table, seat)
        } else {
            self.best_action(table, seat)
        }
    }

    fn raise_cash(
        &mut self,
        table: &Table,
        seat: Seat,
        _: i64,
    ) -> Option<Action> {
        if self.style.textbook {
            building::textbook_cash(table, seat)
        } else {
            building::cheapest_cash(table, seat)
        }
    }

    fn lifts_at_once(
        &mut self,
        table: &Table,
        seat: Seat,
        square: Square,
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
        seat: Seat,
        building: Building,
    ) -> Option<Demand> {
        self.buildings_wanted(table, seat, building)
    }

    fn bid_for_building(
        &mut self,
        table: &Table,
        seat: Seat,
        square: Square,
        _: Square,
    ) -> i64 {
        let cost = table.board.land[square].house_cost;
        let limit = SCARCITY * cost as f64 * self.style.bid as f64 / PERCENT;
        (limit as i64).min(self.spare_cash(table, seat))
    }

    #[inline(always)]
    fn propose(&mut self, table: &Table, seat: Seat, offer: &mut Offer) {
        if self.style.trade > 0
            && !table.split_groups.is_empty()
            && self.is_time_to_trade(table, seat)
        {
            self.make_offers(table, seat, offer);
        }
    }

    fn accepts(&mut self, table: &Table, trade: &Trade) -> bool {
        self.is_worth_accepting(table, trade)
    }
}
