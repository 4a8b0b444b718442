//! Which trades a bot proposes, and what it asks for those that it is offered.

use super::{Bot, PERCENT, value};
use crate::monopoly::game::{Table, Trade};

/// With no land changing hands, it still looks for a trade every so many
/// turns, since cash changes what players can afford.
const PATIENCE: u8 = 4;

impl Bot<'_> {
    /// Whether enough has changed since it last looked for a trade.
    pub(super) fn is_time_to_trade(&mut self, table: &Table) -> bool {
        self.turns_waited += 1;
        let is_time = self.transfers_seen != table.transfers()
            || self.turns_waited == PATIENCE;
        if is_time {
            self.transfers_seen = table.transfers();
            self.turns_waited = 0;
        }
        is_time
    }

    /// Asks for the streets that it lacks of each group that is all sold.
    /// A swap that completes a group for both sides comes before a purchase.
    pub(super) fn list_offers(
        &self,
        table: &Table,
        seat: usize,
        offers: &mut Vec<Trade>,
    ) {
        let board = table.board;
        let land = table.seats[seat].land;
        for &group in &board.dearest_first {
            let figures = &board.groups[group];
            let held = table.held(seat, group);
            if held == 0
                || held == figures.squares.len()
                || self.skipped.contains(group)
            {
                continue;
            }
            let Some(partner) = seller(table, seat, group) else { continue };
            let gets = figures.set.and(table.seats[partner].land);
            let purchase =
                Trade { proposer: seat, partner, gets, ..Trade::default() };
            let shares = |&other: &usize| {
                let theirs = table.held(partner, other);
                let mine = table.held(seat, other);
                other != group
                    && theirs > 0
                    && mine > 0
                    && theirs + mine == board.groups[other].squares.len()
            };
            if shares_whole(table, &purchase, group) {
                for other in board.dearest_first.iter().copied().filter(shares)
                {
                    let gives = board.groups[other].set.and(land);
                    offers.insert(0, Trade { gives, ..purchase });
                }
            }
            offers.push(purchase);
        }
    }

    /// The least cash for which an offer suits it, as far as it could pay.
    pub(super) fn price_of(&self, table: &Table, offer: &Trade) -> Option<i64> {
        let is_unwanted = |square| !self.wants(table, square);
        if self.style.trade == 0 || offer.gives.iter().any(is_unwanted) {
            return None;
        }
        let ratio = self.style.trade as f64 / PERCENT;
        let price_at = |cash: i64| {
            let trade = Trade { cash, ..*offer };
            let theirs = land_gain(table, &trade);
            let own = land_gain(table, &trade.reversed());
            ((theirs - ratio * own) / (1.0 + ratio)) as i64
        };
        // The price changes what each side can build, and so the price. The
        // mean of a first guess and its correction is near enough.
        let guess = price_at(0);
        let price = guess.midpoint(price_at(guess));
        Some(price.max(-self.spare_cash(table, offer.partner).max(0)))
    }

    /// Whether it can afford a trade, and gains enough beside its partner.
    pub(super) fn is_good_trade(&self, table: &Table, trade: &Trade) -> bool {
        if trade.cash > self.spare_cash(table, trade.proposer).max(0) {
            return false;
        }
        let own = land_gain(table, trade) - trade.cash as f64;
        let theirs = land_gain(table, &trade.reversed()) + trade.cash as f64;
        own > 0.0 && theirs * PERCENT <= own * self.style.trade as f64
    }
}

/// The rival to ask for streets of a group, once the bank has none of it.
fn seller(table: &Table, seat: usize, group: usize) -> Option<usize> {
    let mut seller = None;
    for &square in &table.board.groups[group].squares {
        let owner = table.deeds[square].owner?;
        if owner != seat {
            seller = Some(owner);
        }
    }
    seller
}

/// Whether the two sides of a trade own all of a group between them.
fn shares_whole(table: &Table, trade: &Trade, group: usize) -> bool {
    let held =
        table.held(trade.proposer, group) + table.held(trade.partner, group);
    held == table.board.groups[group].squares.len()
}

/// What the land in a trade is worth to its proposer.
fn land_gain(table: &Table, trade: &Trade) -> f64 {
    let Trade { proposer, gives, gets, cash, .. } = *trade;
    let left = table.seats[proposer].cash.saturating_sub(cash);
    value::of_swap(table, proposer, gives, gets, left)
}
