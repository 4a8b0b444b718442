//! Dealings with the bank and trades between players: when each is allowed,
//! and what it does to the table.

use super::{Building, Event, HOTEL, Squares, Table, TradeItem};
use crate::monopoly::{Seat, Square};

/// A dealing with the bank over one square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Build(Square),
    Sell(Square),
    Mortgage(Square),
    Lift(Square),
}

impl Action {
    pub fn raises_cash(self) -> bool {
        matches!(self, Self::Sell(_) | Self::Mortgage(_))
    }
}

/// A trade, as its proposer sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Trade {
    pub proposer: Seat,
    pub partner: Seat,
    pub gives: Squares,
    pub gets: Squares,
    /// What the proposer pays; below 0 for cash received.
    pub cash: i64,
    /// The jail cards that the proposer hands over; below 0 to receive.
    pub jail_cards: i64,
}

impl Trade {
    pub fn reversed(&self) -> Self {
        Self {
            proposer: self.partner,
            partner: self.proposer,
            gives: self.gets,
            gets: self.gives,
            cash: self.cash.saturating_neg(),
            jail_cards: self.jail_cards.saturating_neg(),
        }
    }

    /// Who pays the cash, to whom, and how much.
    pub fn payment(&self) -> (Seat, Seat, i64) {
        let side = if self.cash < 0 { self.reversed() } else { *self };
        (side.proposer, side.partner, side.cash)
    }
}

impl Table<'_> {
    /// Whether the rules, the bank's stock and a seat's cash allow an action.
    #[inline(always)]
    pub fn allows(&self, seat: Seat, action: Action) -> bool {
        let (Action::Build(square)
        | Action::Sell(square)
        | Action::Mortgage(square)
        | Action::Lift(square)) = action;
        let deed = self.deeds.get(square);
        let Some(deed) = deed.filter(|deed| deed.owner() == Some(seat)) else {
            return false;
        };
        let land = &self.board.land[square];
        let cash = self.seats[seat].cash();
        match action {
            Action::Build(_) => {
                self.has_room(seat, square) && cash >= land.house_cost
            }
            Action::Sell(_) => {
                deed.buildings > 0
                    && deed.buildings == self.most_buildings(land.group)
            }
            Action::Mortgage(_) => !deed.mortgaged && !self.is_built_up(square),
            Action::Lift(_) => deed.mortgaged && cash >= land.lifting_cost(),
        }
    }

    /// Whether a seat may build on a square, if it can pay.
    #[inline(always)]
    pub fn has_room(&self, seat: Seat, square: Square) -> bool {
        let Some(deed) = self.deeds.get(square) else { return false };
        let group = self.board.land[square].group;
        self.seats[seat].building_land.contains(square)
            && !self.has_mortgage(group)
            && deed.buildings < HOTEL
            && deed.buildings == self.fewest_buildings(group)
            && self.stock(Building::after(deed.buildings)) > 0
    }

    /// Carries out a legal action, and calls `tell` after each step of it. If
    /// the bank has too few houses to replace a hotel, the whole group is sold
    /// down until it does.
    #[inline(always)]
    pub fn deal(
        &mut self,
        seat: Seat,
        mut action: Action,
        mut tell: impl FnMut(&Self, Event),
    ) {
        loop {
            let event = self.deal_once(seat, action);
            tell(self, event);
            let Action::Sell(square) = action else { return };
            if self.houses >= 0 {
                return;
            }
            let group = self.board.land[square].group;
            action = Action::Sell(self.most_built(group));
        }
    }

    pub fn deal_all(&mut self, seat: Seat, actions: &[Action]) {
        for &action in actions {
            self.deal(seat, action, |_, _| {});
        }
    }

    #[inline(always)]
    fn deal_once(&mut self, seat: Seat, action: Action) -> Event<'static> {
        let land = &self.board.land;
        match action {
            Action::Build(square) => {
                let amount = land[square].house_cost;
                self.add_building(square);
                self.transfer(Some(seat), None, amount);
                Event::Build { square, amount, auctioned: false }
            }
            Action::Sell(square) => {
                let amount = land[square].house_resale;
                self.set_buildings(square, self.deeds[square].buildings - 1);
                self.transfer(None, Some(seat), amount);
                Event::Sell { square, amount }
            }
            Action::Mortgage(square) => {
                let amount = land[square].loan;
                self.set_mortgaged(square, true);
                self.transfer(None, Some(seat), amount);
                Event::Mortgage { square, amount }
            }
            Action::Lift(square) => {
                let amount = land[square].lifting_cost();
                self.set_mortgaged(square, false);
                self.transfer(Some(seat), None, amount);
                Event::Lift { square, amount }
            }
        }
    }

    pub(super) fn add_building(&mut self, square: Square) {
        self.set_buildings(square, self.deeds[square].buildings + 1);
    }

    /// Whether a trade is legal: both sides are in the game and have what they
    /// give, no land in it has buildings in its group, and no refusal covers
    /// it.
    pub fn allows_trade(&self, trade: &Trade) -> bool {
        let is_refused = self.refusal.is_some_and(|refusal| {
            refusal.seats.contains(&trade.proposer)
                && refusal.seats.contains(&trade.partner)
                && !refusal.land.and(trade.gives.or(trade.gets)).is_empty()
        });
        let sides = [*trade, trade.reversed()];
        !self.board.rules.house.no_trades
            && !is_refused
            && trade.proposer != trade.partner
            && sides.iter().all(|side| self.can_give(side))
            && sides.iter().all(|side| self.can_pay(side))
    }

    #[inline(always)]
    fn can_give(&self, side: &Trade) -> bool {
        let Some(seat) = self.seats.get(side.proposer) else { return false };
        let cards =
            self.jail_cards.iter().filter(|c| c.holder == side.proposer);
        !seat.is_out
            && side.gives.without(seat.land).is_empty()
            && !side.gives.iter().any(|square| self.is_built_up(square))
            && (side.jail_cards <= 0 || side.jail_cards <= cards.count() as i64)
    }

    #[inline(always)]
    fn can_pay(&self, side: &Trade) -> bool {
        side.cash <= self.seats[side.proposer].cash()
            || side.cash <= self.most_to_pay(side)
    }

    /// The most that a proposer could raise once the land has changed hands.
    pub fn most_to_pay(&self, trade: &Trade) -> i64 {
        let loans = self.loans(trade.gets) - self.loans(trade.gives);
        self.can_raise(trade.proposer) + loans
    }

    /// Hands over both sides' land and cards, but no cash. Calls `tell` with
    /// each event and the seat that it is about.
    pub(super) fn exchange(
        &mut self,
        trade: &Trade,
        mut tell: impl FnMut(&Self, Seat, Event),
    ) {
        for side in [*trade, trade.reversed()] {
            let Trade { proposer: from, partner: to, .. } = side;
            let give = |item| Event::Give { to, item };
            for square in side.gives.iter() {
                self.hand_over(square, to, &mut tell);
                tell(self, from, give(TradeItem::Land(square)));
            }
            for _ in 0..side.jail_cards {
                if let Some(index) = self.first_jail_card(from) {
                    self.jail_cards[index].holder = to;
                    tell(self, from, give(TradeItem::JailCard));
                }
            }
        }
    }

    /// Gives a seat a property, and calls `tell` if that completes a group.
    pub(super) fn hand_over(
        &mut self,
        square: Square,
        seat: Seat,
        mut tell: impl FnMut(&Self, Seat, Event),
    ) {
        self.set_owner(square, Some(seat));
        let group = self.board.land[square].group;
        if self.owns_group(seat, group) {
            tell(self, seat, Event::Complete(group));
        }
    }
}
