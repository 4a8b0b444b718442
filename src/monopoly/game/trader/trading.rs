//! Which trades a trader proposes, and which it accepts.

use std::hint::select_unpredictable;

use super::value::Gain;
use super::{PERCENT, Trader};
use crate::monopoly::Group;
use crate::monopoly::game::{Offer, Table, Trade};

/// Cash changes what players can afford, so a trader looks for a trade this
/// often even while no land changes hands.
const TURNS_BETWEEN_SEARCHES: u8 = 4;
/// The steps of the bisection that finds a price.
const HALVINGS: u32 = 8;
/// Bisection may leave a price a little high, so a proposer counts its own gain
/// this much higher. Two players who each want an even trade can then agree.
const LEEWAY: f64 = 1.05;
/// The spare cash, in multiples of a street's price, below which a trader does
/// not ask for a street that completes a group, and for any other street.
const LEAST_FOR_A_GROUP: f64 = 3.0;
const LEAST_FOR_A_STREET: f64 = 2.0;

impl Trader<'_> {
    /// Whether the market has changed, or enough turns have passed, since the
    /// last search for a trade.
    #[inline(always)]
    pub(super) fn is_time_to_trade(&mut self, table: &Table) -> bool {
        if self.changes_seen != table.market_changes {
            self.changes_seen = table.market_changes;
            self.turns_waited = 0;
            return true;
        }
        self.turns_waited = (self.turns_waited + 1) % TURNS_BETWEEN_SEARCHES;
        (self.turns_waited == 0)
            & (self.spare_cash(table, self.seat) as f64 >= self.least_to_trade)
    }

    /// Offers each deal that is good at an even price, until one is accepted.
    #[inline(never)]
    pub(super) fn make_offers(&mut self, table: &Table, offer: &mut Offer) {
        for deal in self.offers(table) {
            if table.allows_trade(&deal)
                && let Some(cash) = self.even_price(table, &deal)
                && self.is_good_trade(table, &Trade { cash, ..deal })
                && offer(&Trade { cash, ..deal })
            {
                return;
            }
        }
    }

    /// A deal for the missing streets of each split group, with no cash yet. A
    /// swap that completes a group for both sides comes before a purchase.
    fn offers(&mut self, table: &Table) -> Vec<Trade> {
        let mut offers = Vec::new();
        let (board, seat) = (table.board, self.seat);
        let land = table.seats[seat].land;
        let spare = self.spare_cash(table, seat) as f64;
        let shared = table.split_groups.and(table.seats[seat].groups);
        self.least_to_trade = f64::INFINITY;
        for group in shared.without(self.skipped).iter() {
            let figures = &board.groups[group];
            let lacking = figures.set.without(land).iter().next();
            let Some(partner) = lacking.and_then(|s| table.deeds[s].owner())
            else {
                continue;
            };
            let gets = figures.set.and(table.seats[partner].land);
            let purchase =
                Trade { proposer: seat, partner, gets, ..Trade::default() };
            let completes =
                |group: Group| shares_whole(table, &purchase, group);
            let mut multiple = LEAST_FOR_A_STREET;
            if completes(group) {
                multiple = LEAST_FOR_A_GROUP;
                for other in shared.and(table.seats[partner].groups).iter() {
                    if other != group && completes(other) {
                        let gives = board.groups[other].set.and(land);
                        offers.insert(0, Trade { gives, ..purchase });
                        self.least_to_trade = f64::NEG_INFINITY;
                    }
                }
            }
            let least = multiple * figures.price;
            self.least_to_trade = self.least_to_trade.min(least);
            if spare >= least {
                offers.push(purchase);
            }
        }
        offers
    }

    /// Whether the partner of a trade can afford it, and gains enough beside
    /// the proposer.
    pub(super) fn is_worth_accepting(
        &self,
        table: &Table,
        trade: &Trade,
    ) -> bool {
        let cash = trade.cash as f64;
        self.style.trade > 0
            && trade.gives.iter().all(|square| self.wants(table, square))
            && trade.cash >= -self.spare_cash(table, trade.partner).max(0)
            && self.suits(
                Gain::of(table, &trade.reversed()).with(cash),
                Gain::of(table, trade).with(-cash),
            )
    }

    /// The least cash with which the partner gains as much as the proposer, by
    /// this trader's values and within what either could pay.
    fn even_price(&self, table: &Table, offer: &Trade) -> Option<i64> {
        let is_even = |own: f64, theirs: f64| (own > 0.0) & (own >= theirs);
        let theirs = Gain::of(table, offer);
        let own = Gain::of(table, &offer.reversed());
        // The price changes what each side can build, so halving finds it.
        let mut low = -self.spare_cash(table, offer.partner).max(0) as f64;
        let mut high = table.seats[offer.proposer].cash() as f64;
        if !is_even(own.with(high), theirs.with(-high)) {
            return None;
        }
        for _ in 0..HALVINGS {
            let middle = low.midpoint(high);
            let is_enough = is_even(own.with(middle), theirs.with(-middle));
            high = select_unpredictable(is_enough, middle, high);
            low = select_unpredictable(is_enough, low, middle);
        }
        Some(high.ceil() as i64)
    }

    /// Whether the trader's `own` gain is enough beside the rival's, by the
    /// style's `trade`.
    fn suits(&self, own: f64, theirs: f64) -> bool {
        (own > 0.0) & (theirs * PERCENT <= own * self.style.trade as f64)
    }

    /// Whether the proposer can afford a trade, and gains enough beside the
    /// partner.
    fn is_good_trade(&self, table: &Table, trade: &Trade) -> bool {
        if trade.cash > self.spare_cash(table, trade.proposer).max(0)
            || rescues_partner(table, trade)
        {
            return false;
        }
        let cash = trade.cash as f64;
        let own = Gain::of(table, trade).with(-cash);
        let theirs = || Gain::of(table, &trade.reversed()).with(cash);
        own > 0.0 && self.suits(own * LEEWAY, theirs())
    }
}

/// Whether a trade pays the partner more than all that they could raise. A
/// player who is that far ahead does better to wait.
fn rescues_partner(table: &Table, trade: &Trade) -> bool {
    trade.cash > table.can_raise(trade.partner)
}

/// Whether the two sides of a trade own all of a group between them.
fn shares_whole(table: &Table, trade: &Trade, group: Group) -> bool {
    let held =
        table.held(trade.proposer, group) + table.held(trade.partner, group);
    held == table.board.groups[group].squares.len()
}
