//! The trades that an expert considers, and the price that it puts on one.

use super::features::TurnStage;
use super::judge::{Judge, crossing};
use super::network::WinChances;
use super::plans::pay;
use crate::monopoly::game::deals::Trade;
use crate::monopoly::game::player::Quote;
use crate::monopoly::game::set::Set;
use crate::monopoly::game::table::Table;
use crate::sim::sort_by_figure;

/// It trades only to gain at least this much chance of winning.
const LEAST_GAIN: f32 = 0.002;
/// It asks another expert's price only if it hopes to gain this much.
const LEAST_HOPE: f32 = 0.006;
/// A partner that cannot pay for an even trade may gain so many times as much.
const MOST_IMBALANCE: f32 = 2.0;

impl<'a> Judge<'a> {
    /// Each seat's chance after a trade, and the interest that it brings.
    pub fn after_trade(
        &mut self,
        table: &Table<'a>,
        trade: &Trade,
    ) -> WinChances {
        let outlook = self.outlook();
        self.after(table, TurnStage::Building, |trial| {
            trial.exchange(trade, |_, _, _| {});
            let payer = if trade.cash < 0 { trade.reversed() } else { *trade };
            pay(
                trial,
                outlook,
                (payer.proposer, Some(payer.partner)),
                payer.cash,
            );
            for square in trade.gives.or(trade.gets).iter() {
                let deed = trial.deeds[square];
                if let Some(owner) = deed.owner().filter(|_| deed.mortgaged) {
                    let interest = trial.board.land[square].interest;
                    pay(trial, outlook, (owner, None), interest);
                }
            }
        })
    }

    /// The cash with which both sides of an offer gain alike, as far as either
    /// could pay. `None` unless the partner then gains enough.
    pub fn fair_price(
        &mut self,
        table: &Table<'a>,
        offer: &Trade,
    ) -> Option<i64> {
        let Trade { proposer, partner, .. } = *offer;
        let before = self.chances(table, TurnStage::Building);
        let step = self.outlook().unit;
        let mut gains = |cash| {
            let after = self.after_trade(table, &Trade { cash, ..*offer });
            [proposer, partner].map(|seat| after[seat] - before[seat])
        };
        let range = price_range(table, offer);
        let cash = crossing(range, list_price(table, offer), step, |cash| {
            let [theirs, own] = gains(cash);
            own - theirs
        });
        let [theirs, own] = gains(cash);
        (own > LEAST_GAIN && own * MOST_IMBALANCE >= theirs).then_some(cash)
    }

    /// The trade that gains a seat most at the price quoted, if any gains.
    pub(super) fn best_trade(
        &mut self,
        table: &Table<'a>,
        seat: usize,
        quote: &mut Quote,
    ) -> Option<Trade> {
        let mut offers = Vec::new();
        for partner in table.rivals(seat) {
            list_offers(
                table,
                seat,
                partner,
                !self.is_expert(partner),
                &mut offers,
            );
        }
        offers.retain(|offer| table.allows_trade(offer));
        if offers.is_empty() {
            return None;
        }
        let before = self.chances(table, TurnStage::Building);
        let hope = |offer| (self.hope(table, offer, &before), offer);
        let mut ranked = Vec::from_iter(offers.iter().map(hope));
        sort_by_figure(&mut ranked, |&(hope, _)| -f64::from(hope));
        let mut best = None;
        let mut best_gain = LEAST_GAIN;
        for (hope, offer) in ranked {
            let (least, most) = price_range(table, offer);
            let is_hopeful = hope > best_gain.max(LEAST_HOPE);
            let price = is_hopeful.then(|| quote(offer)).flatten();
            if let Some(cash) =
                price.filter(|cash| (least..=most).contains(cash))
            {
                let trade = Trade { cash, ..*offer };
                let gain = self.after_trade(table, &trade)[seat] - before[seat];
                if gain > best_gain {
                    best_gain = gain;
                    best = Some(trade);
                }
            }
        }
        best
    }

    /// About the most that its proposer could gain by an offer. An expert asks
    /// for half of what the two gain in all, and any other may ask for nothing.
    fn hope(
        &mut self,
        table: &Table<'a>,
        offer: &Trade,
        before: &WinChances,
    ) -> f32 {
        if !self.is_expert(offer.partner) {
            return 1.0;
        }
        let (least, most) = price_range(table, offer);
        let cash = list_price(table, offer).clamp(least, most);
        let after = self.after_trade(table, &Trade { cash, ..*offer });
        let gain = |seat: usize| after[seat] - before[seat];
        gain(offer.proposer).midpoint(gain(offer.partner))
    }
}

/// The least and the most cash that a proposer could add to an offer, with
/// neither side selling a building for it.
fn price_range(table: &Table, offer: &Trade) -> (i64, i64) {
    let funds = |side: &Trade| {
        let place = &table.seats[side.proposer];
        let given = side.gives.and(place.spare_land()).iter();
        place.funds() - given.map(|s| table.board.land[s].loan).sum::<i64>()
    };
    (-funds(&offer.reversed()), funds(offer))
}

/// What the land that a proposer gets would cost, less that which it gives.
fn list_price(table: &Table, offer: &Trade) -> i64 {
    let cost = |land: Set| -> i64 {
        land.iter().map(|square| table.board.land[square].price).sum()
    };
    cost(offer.gets) - cost(offer.gives)
}

/// Adds a seat's offers to a `partner`, with no cash. Each side's part is all
/// that it has of one group. It buys in the groups that the two share, and
/// swaps where that completes one. A `wide` list also has every other
/// purchase, sale and swap, which a partner who is no expert never proposes.
pub(crate) fn list_offers(
    table: &Table,
    seat: usize,
    partner: usize,
    wide: bool,
    offers: &mut Vec<Trade>,
) {
    let own = &table.seats[seat];
    let theirs = &table.seats[partner];
    let shared = own.groups.and(theirs.groups);
    let members = |group: usize| table.board.groups[group].set;
    let completes =
        |group| members(group).without(own.land.or(theirs.land)).is_empty();
    let is_useful = |g| completes(g) || !table.board.groups[g].has_streets;
    let nothing = Trade { proposer: seat, partner, ..Trade::default() };
    for wanted in if wide { theirs.groups } else { shared }.iter() {
        let purchase =
            Trade { gets: members(wanted).and(theirs.land), ..nothing };
        offers.push(purchase);
        if shared.contains(wanted) && (wide || is_useful(wanted)) {
            let given = if wide { own.groups } else { shared };
            for other in given.iter().filter(|&other| other != wanted) {
                if is_useful(other) || wide && is_useful(wanted) {
                    let gives = members(other).and(own.land);
                    offers.push(Trade { gives, ..purchase });
                }
            }
        }
    }
    if wide {
        let sale = |g| Trade { gives: members(g).and(own.land), ..nothing };
        offers.extend(own.groups.iter().map(sale));
    }
}
