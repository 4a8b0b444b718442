//! Buying land from the bank, and the auctions of land and of scarce
//! buildings.

use super::{
    Action, Building, Demand, Event, Game, GameDice, Listener, MOST_PLAYERS,
    Player,
};

/// Each seat's limit; 0 for no bid.
type Limits = [i64; MOST_PLAYERS];

impl<P: Player, D: GameDice, L: Listener> Game<'_, P, D, L> {
    /// Lets a player buy the unowned land that it stands on, or else
    /// auctions it.
    #[inline(never)]
    pub(super) fn offer_land(&mut self, seat: usize, square: usize) {
        if !self.may_buy(seat) {
            return;
        }
        let amount = self.table.board.land[square].price;
        let wants = self.players[seat].buys(&self.table, seat, square);
        if wants
            && (self.table.seats[seat].cash >= amount
                || self.raise(seat, amount))
        {
            self.table.seats[seat].cash -= amount;
            self.hand_over(square, seat);
            self.emit(seat, Event::Buy { square, amount });
        } else {
            self.auction_land(square);
        }
    }

    /// Sells land to the highest bidder. With no bid the bank keeps it.
    pub(super) fn auction_land(&mut self, square: usize) {
        if self.table.board.rules.house.no_auctions {
            return;
        }
        let mut limits = Limits::default();
        let seats = limits.iter_mut().take(self.players.len());
        for (seat, limit) in seats.enumerate() {
            if self.is_playing(seat) && self.may_buy(seat) {
                let bid = self.players[seat].bid(&self.table, seat, square);
                *limit = bid.clamp(0, self.table.seats[seat].cash);
                self.table.seats[seat].sat_out_auction = bid <= 0;
            }
        }
        if let Some((seat, amount)) = self.highest_bid(&limits) {
            self.table.seats[seat].cash -= amount;
            self.hand_over(square, seat);
            self.emit(seat, Event::Auction { square, amount });
        }
    }

    /// Whether a house rule lets a seat have land yet.
    fn may_buy(&self, seat: usize) -> bool {
        self.table.seats[seat].has_passed_go
            || !self.table.board.rules.house.no_buying_first_lap
    }

    /// The winner of an auction, drawn by lot among equals, and its price:
    /// one more than the second limit, or its own if that is less.
    fn highest_bid(&mut self, limits: &Limits) -> Option<(usize, i64)> {
        let highest =
            limits.iter().copied().max().filter(|&limit| limit > 0)?;
        let mut leaders = (0..MOST_PLAYERS).filter(|&s| limits[s] == highest);
        let tied = leaders.clone().count();
        if tied > 1 {
            return Some((leaders.nth(self.dice.draw(tied))?, highest));
        }
        let second =
            limits.iter().copied().filter(|&limit| limit < highest).max();
        Some((leaders.next()?, second.unwrap_or(0) + 1))
    }

    /// Sells a player the building that it may put on a `square`. If the
    /// players want more than the bank has, it is auctioned instead.
    pub(super) fn order_building(&mut self, seat: usize, square: usize) {
        let cost = self.table.board.land[square].house_cost;
        let building = Building::after(self.table.deeds[square].buildings);
        if self.uncontested == Some(building)
            || !self.auction_building(seat, square, building)
        {
            self.build(seat, square, cost, false);
        }
    }

    /// Auctions a building that a player has ordered, if there are too few to
    /// go round. False if there are enough.
    #[inline(never)]
    fn auction_building(
        &mut self,
        seat: usize,
        square: usize,
        building: Building,
    ) -> bool {
        let land = &self.table.board.land;
        let cost = land[square].house_cost;
        let mut limits = Limits::default();
        let mut sites = [square; MOST_PLAYERS];
        let mut wanted: i64 = 0;
        for rival in (0..self.players.len()).filter(|&other| other != seat) {
            if let Some(demand) = self.rival_demand(rival, building) {
                limits[rival] = demand.limit;
                sites[rival] = demand.square;
                wanted = wanted.saturating_add(demand.count);
            }
        }
        if wanted == 0 {
            self.uncontested = Some(building);
            return false;
        }
        let own = self.players[seat].demand(&self.table, seat, building);
        let own_count = own.map_or(1, |demand| demand.count.max(1));
        if wanted.saturating_add(own_count) <= self.table.stock(building) {
            return false;
        }
        let own_limit = own.map_or(cost, |demand| demand.limit);
        limits[seat] = own_limit.clamp(cost, self.table.seats[seat].cash);
        let (winner, price) = self.highest_bid(&limits).unwrap_or((seat, cost));
        let site = sites[winner];
        self.build(winner, site, price.max(land[site].house_cost), true);
        true
    }

    /// A rival's wish for buildings, if it may build one where it says and
    /// would pay at least its cost.
    fn rival_demand(
        &mut self,
        rival: usize,
        building: Building,
    ) -> Option<Demand> {
        let table = &self.table;
        if table.seats[rival].whole_groups.is_empty() {
            return None;
        }
        let demand = self.players[rival].demand(table, rival, building)?;
        let limit = demand.limit.min(table.seats[rival].cash);
        let is_sound = demand.count > 0
            && table.allows(rival, Action::Build(demand.square))
            && Building::after(table.deeds[demand.square].buildings)
                == building
            && limit >= table.board.land[demand.square].house_cost;
        is_sound.then_some(Demand { limit, ..demand })
    }
}
