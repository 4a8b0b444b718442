//! Paying, waiting for the cash to be raised, and going bankrupt.

use super::{
    Bill, Debt, Event, Exit, Game, GameDice, Income, Listener, Phase, Purchase,
    Reason, Squares, Task, TradeItem,
};
use crate::monopoly::{Seat, Square};

impl<D: GameDice, L: Listener> Game<'_, D, L> {
    #[inline(always)]
    pub(super) fn collect(&mut self, seat: Seat, amount: i64, source: Income) {
        if amount > 0 {
            self.table.transfer(None, Some(seat), amount);
            self.emit(seat, Event::Collect { amount, source });
        }
    }

    #[inline(always)]
    pub(super) fn charge(&mut self, seat: Seat, debt: Debt) {
        if debt.amount > 0 {
            self.present(Bill::Debt { seat, debt });
        }
    }

    /// Takes payment of a bill, or waits for the cash to be raised. A debt that
    /// cannot be raised is a bankruptcy. Any other bill must be within the
    /// payer's means.
    #[inline(always)]
    pub(super) fn present(&mut self, bill: Bill) {
        let (seat, amount) = bill.due();
        if self.table.seats[seat].cash() >= amount {
            self.pay(bill);
        } else if let Bill::Debt { debt, .. } = bill
            && self.table.can_raise(seat) < amount
        {
            self.go_bankrupt(seat, debt);
        } else {
            self.waiting = Some(Phase::Raise(bill));
        }
    }

    /// Pays a bill that the cash covers, and hands over what it is for.
    #[inline(always)]
    pub(super) fn pay(&mut self, bill: Bill) {
        match bill {
            Bill::Debt { seat, debt } => self.pay_debt(seat, debt),
            Bill::Land { seat, square, amount, auctioned } => {
                self.table.transfer(Some(seat), None, amount);
                self.hand_over(square, seat);
                let purchase = Purchase { square, amount, auctioned };
                self.emit(seat, Event::Buy(purchase));
            }
            // Raising the price may have left no room for the building.
            Bill::Building { seat, square, amount } => {
                if self.table.has_room(seat, square) {
                    self.table.transfer(Some(seat), None, amount);
                    self.table.add_building(square);
                    let auctioned = true;
                    self.emit(seat, Event::Build { square, amount, auctioned });
                }
            }
            Bill::Trade { seat, to, amount } => {
                self.table.transfer(Some(seat), Some(to), amount);
                let item = TradeItem::Cash(amount);
                self.emit(seat, Event::Give { to, item });
            }
        }
    }

    #[inline(always)]
    fn pay_debt(&mut self, seat: Seat, debt: Debt) {
        self.table.transfer(Some(seat), debt.creditor, debt.amount);
        let is_interest = matches!(debt.reason, Reason::Interest { .. });
        if debt.creditor.is_none()
            && !is_interest
            && self.table.board.rules.house.has_jackpot()
        {
            self.table.jackpot += debt.amount;
        }
        self.emit(seat, Event::Pay(debt));
        if debt.reason == Reason::Fine {
            self.release(seat, Exit::Fine);
        }
    }

    /// Sells a player's buildings to the bank, and passes all else to the
    /// creditor. The bank auctions what it gets.
    #[cold]
    fn go_bankrupt(&mut self, seat: Seat, debt: Debt) {
        self.emit(seat, Event::Bankrupt(debt));
        self.table.retire(seat);
        let land = self.table.seats[seat].land;
        for square in land.iter() {
            let buildings = i64::from(self.table.deeds[square].buildings);
            let resale = buildings * self.table.board.land[square].house_resale;
            self.table.transfer(None, Some(seat), resale);
            self.table.set_buildings(square, 0);
        }
        let cash = self.table.seats[seat].cash();
        self.table.transfer(Some(seat), debt.creditor, cash);
        let Some(creditor) = debt.creditor else {
            return self.return_to_bank(seat, land);
        };
        for card in &mut self.table.jail_cards {
            if card.holder == seat {
                card.holder = creditor;
            }
        }
        for square in land.iter() {
            self.hand_over(square, creditor);
        }
        self.receive(creditor, land);
    }

    /// Takes a bankrupt's cards and land back, and has the land auctioned.
    fn return_to_bank(&mut self, seat: Seat, land: Squares) {
        while self.return_jail_card(seat) {}
        let earlier = self.tasks.len();
        for square in land.iter() {
            self.table.set_owner(square, None);
            self.table.set_mortgaged(square, false);
            self.tasks.insert(earlier, Task::Auction { square });
        }
    }

    /// Queues the choice that the rules give whoever receives mortgaged `land`.
    pub(super) fn receive(&mut self, seat: Seat, land: Squares) {
        let mortgaged = land.and(self.table.seats[seat].mortgaged);
        if !mortgaged.is_empty() {
            self.tasks.push(Task::Receive { seat, mortgaged });
        }
    }

    /// Queues a choice for each square received `mortgaged`: to lift it or to
    /// pay the interest. A seat that cannot raise all the interest is bankrupt.
    pub(super) fn check_interest(&mut self, seat: Seat, mortgaged: Squares) {
        let land = &self.table.board.land;
        let amount = mortgaged.iter().map(|square| land[square].interest).sum();
        if self.table.can_raise(seat) < amount
            && let Some(square) = mortgaged.iter().next()
        {
            return self.go_bankrupt(seat, interest(square, amount));
        }
        let earlier = self.tasks.len();
        for square in mortgaged.iter() {
            self.tasks.insert(earlier, Task::Inherit { seat, square });
        }
    }

    pub(super) fn charge_interest(&mut self, seat: Seat, square: Square) {
        let amount = self.table.board.land[square].interest;
        self.charge(seat, interest(square, amount));
    }
}

fn interest(square: Square, amount: i64) -> Debt {
    Debt { creditor: None, amount, reason: Reason::Interest { square } }
}
