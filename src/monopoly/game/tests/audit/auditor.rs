//! Follows every dollar by the events alone, and holds the table to that.

use std::collections::BTreeSet;

use super::holdings;
use crate::monopoly::game::{
    Debt, Event, HOTEL, Income, Listener, Purchase, Reason, Table, TradeItem,
};
use crate::monopoly::{BySeat, Seat};

/// Each of these must happen at least once in the random games, or the audit
/// has not tested it.
pub(super) const RARE: [&str; 8] = [
    "a hotel",
    "an auctioned building",
    "a sale in a shortage",
    "a traded jail card",
    "a jackpot",
    "bankrupt to a player",
    "bankrupt to the bank",
    "bankrupt on interest",
];

/// Keeps its own account of everyone's cash, from the events alone.
#[derive(Clone)]
pub(super) struct Auditor {
    cash: BySeat<i64>,
    jackpot: i64,
    /// The bank's houses and hotels at the start.
    stock: [i64; 2],
    /// Those of `RARE` that have happened.
    pub seen: BTreeSet<&'static str>,
}

impl Auditor {
    pub fn new(table: &Table) -> Self {
        Self {
            cash: table.seats.iter().map(|seat| seat.cash()).collect(),
            jackpot: table.jackpot,
            stock: [table.houses, table.hotels],
            seen: BTreeSet::new(),
        }
    }

    /// Moves the money that an event moves.
    fn enter(&mut self, table: &Table, seat: Seat, event: Event) {
        match event {
            Event::Collect { amount, source } => {
                self.cash[seat] += amount;
                if source == Income::Jackpot {
                    assert_eq!(amount, self.jackpot);
                    let is_seeded = table.board.rules.house.jackpot_500;
                    self.jackpot = if is_seeded { 500 } else { 0 };
                }
            }
            Event::Sell { amount, .. } | Event::Mortgage { amount, .. } => {
                self.cash[seat] += amount;
            }
            Event::Buy(Purchase { amount, .. })
            | Event::Build { amount, .. }
            | Event::Lift { amount, .. } => self.cash[seat] -= amount,
            Event::Give { to, item: TradeItem::Cash(amount) } => {
                self.cash[seat] -= amount;
                self.cash[to] += amount;
            }
            Event::Pay(debt) => self.pay(table, seat, debt),
            _ => {}
        }
    }

    fn pay(&mut self, table: &Table, seat: Seat, debt: Debt) {
        assert!(debt.amount > 0);
        self.cash[seat] -= debt.amount;
        let is_interest = matches!(debt.reason, Reason::Interest { .. });
        if let Some(creditor) = debt.creditor {
            self.cash[creditor] += debt.amount;
        } else if table.board.rules.house.has_jackpot() && !is_interest {
            self.jackpot += debt.amount;
        }
    }

    /// Checks that a bankrupt could not have paid, and passes on its cash and
    /// the price of its buildings.
    fn wind_up(&mut self, table: &Table, seat: Seat, debt: Debt) {
        let rules = table.board.rules;
        let mut estate = std::mem::take(&mut self.cash[seat]);
        let mut loans = 0;
        for (deed, square) in table.deeds.iter().zip(rules.squares.iter()) {
            if deed.owner() == Some(seat) && !deed.mortgaged {
                let each =
                    square.house_cost * rules.amounts.sell_back_percent / 100;
                estate += i64::from(deed.buildings) * each;
                loans += square.price * rules.amounts.mortgage_percent / 100;
            }
        }
        assert!(estate + loans < debt.amount, "{debt:?} could be paid");
        if let Some(creditor) = debt.creditor {
            self.cash[creditor] += estate;
        }
    }

    fn check_cash(&self, table: &Table) {
        for (seat, &cash) in table.seats.iter().zip(self.cash.iter()) {
            assert_eq!(seat.cash(), cash, "money is not conserved");
            assert!(cash >= 0, "cash is negative");
        }
        assert_eq!(table.jackpot, self.jackpot);
    }
}

fn rarity(table: &Table, event: Event) -> Option<&'static str> {
    Some(match event {
        Event::Build { auctioned: true, .. } => "an auctioned building",
        Event::Build { square, .. }
            if table.deeds[square].buildings == HOTEL =>
        {
            "a hotel"
        }
        Event::Sell { .. } if table.houses < 0 => "a sale in a shortage",
        Event::Give { item: TradeItem::JailCard, .. } => "a traded jail card",
        Event::Collect { source: Income::Jackpot, .. } => "a jackpot",
        Event::Bankrupt(Debt { creditor: Some(_), .. }) => {
            "bankrupt to a player"
        }
        Event::Bankrupt(Debt { reason: Reason::Interest { .. }, .. }) => {
            "bankrupt on interest"
        }
        Event::Bankrupt(_) => "bankrupt to the bank",
        _ => return None,
    })
}

impl Listener for Auditor {
    fn on_event(&mut self, table: &Table, seat: Seat, event: Event) {
        // This one comes in the middle of a sale or a bankruptcy.
        if let Event::Complete(_) = event {
            return;
        }
        assert!(!table.seats[seat].is_out, "a bankrupt plays on: {event:?}");
        self.seen.extend(rarity(table, event));
        self.enter(table, seat, event);
        self.check_cash(table);
        match event {
            Event::Bankrupt(debt) => self.wind_up(table, seat, debt),
            Event::Roll(..) | Event::Build { .. } => {
                holdings::check(table, self.stock)
            }
            Event::Give { .. } => assert!(!table.board.rules.house.no_trades),
            Event::Buy(Purchase { auctioned: true, .. }) => {
                assert!(!table.board.rules.house.no_auctions)
            }
            _ => {}
        }
    }

    fn on_round_end(&mut self, table: &Table) {
        self.check_cash(table);
        holdings::check(table, self.stock);
    }

    fn on_game_end(&mut self, table: &Table, winner: Option<Seat>) {
        let left = Vec::from_iter(table.players_left());
        assert!(left.len() == 1 || table.round == table.last_round);
        let has_winner =
            left.len() == 1 || table.board.rules.house.richest_wins;
        assert_eq!(winner.is_some_and(|seat| left.contains(&seat)), has_winner);
    }
}
