//! Buying land from the bank, and the auctions of land and of scarce
//! buildings.

use super::{Bill, Building, BuildingBids, Game, GameDice, Listener, Phase};
use crate::monopoly::{Seat, Square};

impl<D: GameDice, L: Listener> Game<'_, D, L> {
    pub(super) fn buy(&mut self, square: Square) {
        let seat = self.table.turn;
        let amount = self.table.board.land[square].price;
        self.present(Bill::Land { seat, square, amount, auctioned: false });
    }

    pub(super) fn open_auction(&mut self, square: Square) {
        if !self.table.board.rules.house.no_auctions {
            self.limits = [0; _];
            self.call_for_bids(0, square);
        }
    }

    pub(super) fn take_bid(&mut self, seat: Seat, square: Square, limit: i64) {
        self.limits[seat] = limit;
        self.table.seats[seat].sat_out_auction = limit == 0;
        self.call_for_bids(seat.0 + 1, square);
    }

    /// Waits for the next bid from the `first` seat on. After the last, the
    /// highest bidder buys. With no bid the bank keeps the square.
    fn call_for_bids(&mut self, first: usize, square: Square) {
        let may_bid = |&s: &Seat| self.is_playing(s) && self.table.may_buy(s);
        if let Some(seat) = self.table.seats.keys().skip(first).find(may_bid) {
            self.waiting = Some(Phase::Bid { seat, square });
        } else if let Some((seat, amount)) = self.highest_bid() {
            self.present(Bill::Land { seat, square, amount, auctioned: true });
        }
    }

    /// The winner of an auction and the price. This is a second-price auction,
    /// which ends as open bidding up to the same limits would: one above the
    /// second limit. Equal limits are drawn by lot, and pay in full.
    fn highest_bid(&mut self) -> Option<(Seat, i64)> {
        let limits = self.limits;
        let highest = limits.into_iter().max().filter(|&limit| limit > 0)?;
        let mut leaders =
            self.table.seats.keys().filter(|&s| limits[s] == highest);
        let tied = leaders.clone().count();
        if tied > 1 {
            return Some((leaders.nth(self.dice.draw(tied))?, highest));
        }
        let second = limits.into_iter().filter(|&limit| limit < highest).max();
        Some((leaders.next()?, second.unwrap_or(0) + 1))
    }

    /// Whether the `bids` are all for one kind of building, each from a seat
    /// that has room for it, offers at least its cost and could raise that
    /// much.
    pub(super) fn allows_bids(&self, bids: &BuildingBids) -> bool {
        let table = &self.table;
        let mut kinds = Vec::new();
        for (seat, bid) in (0..).map(Seat).zip(bids) {
            let Some((square, limit)) = *bid else { continue };
            if seat.0 >= table.seats.len() || !table.has_room(seat, square) {
                return false;
            }
            let cost = table.board.land[square].house_cost;
            if !(cost.max(1)..=table.can_raise(seat)).contains(&limit) {
                return false;
            }
            kinds.push(Building::after(table.deeds[square].buildings));
        }
        kinds.first().is_some_and(|first| kinds.iter().all(|k| k == first))
    }

    /// Sells one scarce building to the highest bidder, for at least its cost.
    pub(super) fn auction_building(&mut self, bids: &BuildingBids) {
        self.limits = bids.map(|bid| bid.map_or(0, |(_, limit)| limit));
        if let Some((seat, price)) = self.highest_bid()
            && let Some((square, _)) = bids[seat]
        {
            let amount = price.max(self.table.board.land[square].house_cost);
            self.present(Bill::Building { seat, square, amount });
        }
    }
}
