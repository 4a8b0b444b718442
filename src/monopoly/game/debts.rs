//! Paying, raising the cash to pay, and going bankrupt.

use super::{
    Action, Debt, Event, Game, GameDice, Income, Listener, Player, Reason, Set,
};

impl<P: Player, D: GameDice, L: Listener> Game<'_, P, D, L> {
    /// Pays a player from the bank.
    pub(super) fn collect(&mut self, seat: usize, amount: i64, source: Income) {
        if amount > 0 {
            self.table.seats[seat].cash += amount;
            self.emit(seat, Event::Collect { amount, source });
        }
    }

    /// Makes a player pay a debt, or go bankrupt if it cannot be raised.
    #[inline(always)]
    pub(super) fn charge(&mut self, seat: usize, debt: Debt) {
        if debt.amount == 0 {
            return;
        }
        if self.table.seats[seat].cash < debt.amount
            && !self.raise(seat, debt.amount)
        {
            return self.go_bankrupt(seat, debt);
        }
        self.table.seats[seat].cash -= debt.amount;
        let has_jackpot = self.table.board.rules.house.jackpot;
        match (debt.creditor, debt.reason) {
            (Some(creditor), _) => {
                self.table.seats[creditor].cash += debt.amount
            }
            (None, Reason::Tax | Reason::Card | Reason::Fine)
                if has_jackpot =>
            {
                self.table.jackpot += debt.amount;
            }
            (None, _) => {}
        }
        self.emit(seat, Event::Pay(debt));
    }

    /// Has a player mortgage and sell until it has so much cash. False, with
    /// nothing done, if all that it owns would not be enough.
    #[cold]
    pub fn raise(&mut self, seat: usize, amount: i64) -> bool {
        if self.table.can_raise(seat) < amount {
            return false;
        }
        while self.table.seats[seat].cash < amount {
            let table = &self.table;
            let raises = |action: &Action| {
                matches!(action, Action::Mortgage(_) | Action::Sell(_))
                    && table.allows(seat, *action)
            };
            let any = || {
                let land = table.seats[seat].land.iter();
                land.flat_map(|s| [Action::Mortgage(s), Action::Sell(s)])
                    .find(raises)
            };
            let chosen = self.players[seat].raise_cash(table, seat);
            let action = chosen.filter(raises).or_else(any);
            self.perform(
                seat,
                action.expect("something is left to raise cash on"),
            );
        }
        true
    }

    /// Sells a player's buildings to the bank, and passes all else to the
    /// creditor. The bank auctions what it gets.
    #[cold]
    fn go_bankrupt(&mut self, seat: usize, debt: Debt) {
        self.emit(seat, Event::Bankrupt(debt));
        self.table.retire(seat);
        let land = self.table.seats[seat].land;
        let mut cash = std::mem::take(&mut self.table.seats[seat].cash);
        for square in land.iter() {
            let buildings = i64::from(self.table.deeds[square].buildings);
            cash += buildings * self.table.board.land[square].house_resale;
            self.table.set_buildings(square, 0);
        }
        let Some(creditor) = debt.creditor else {
            return self.return_to_bank(seat, land);
        };
        self.table.seats[creditor].cash += cash;
        for card in &mut self.table.jail_cards {
            if card.holder == seat {
                card.holder = creditor;
            }
        }
        for square in land.iter() {
            self.hand_over(square, creditor);
        }
        self.settle_mortgages(creditor, land);
    }

    /// Takes a bankrupt's cards and land back, and auctions the land.
    fn return_to_bank(&mut self, seat: usize, land: Set) {
        while self.return_jail_card(seat) {}
        for square in land.iter() {
            self.table.set_owner(square, None);
            self.table.set_mortgaged(square, false);
        }
        if !self.table.is_over() {
            for square in land.iter() {
                self.auction_land(square);
            }
        }
    }

    /// Has a player lift, or pay the interest on, the mortgaged land among
    /// what it has just `received`. One who has won owes nothing.
    pub(super) fn settle_mortgages(&mut self, seat: usize, received: Set) {
        let mortgaged = received.and(self.table.seats[seat].mortgaged);
        let Some(first) = mortgaged.iter().next() else { return };
        if !self.is_playing(seat) {
            return;
        }
        let land = &self.table.board.land;
        let interest = |square, amount| Debt {
            creditor: None,
            amount,
            reason: Reason::Interest { square },
        };
        let total = mortgaged.iter().map(|square| land[square].interest).sum();
        if self.table.can_raise(seat) < total {
            return self.go_bankrupt(seat, interest(first, total));
        }
        for square in mortgaged.iter() {
            let lifts =
                self.players[seat].lifts_at_once(&self.table, seat, square);
            if !(lifts && self.try_action(seat, Action::Lift(square))) {
                self.charge(seat, interest(square, land[square].interest));
            }
        }
    }
}
