//! The trades that an expert considers, the offers that it makes, and those
//! that it accepts. It knows of a partner only what that has accepted or
//! refused in this game.

use super::features::TurnStage;
use super::judge::{Judge, crossing};
use super::network::WinChances;
use super::plans::pay;
use crate::monopoly::game::deals::Trade;
use crate::monopoly::game::player::{MOST_OFFERS, Offer};
use crate::monopoly::game::set::Set;
use crate::monopoly::game::table::{MOST_PLAYERS, Table};

/// It trades only to gain at least this much chance of winning.
const LEAST_GAIN: f32 = 0.002;
/// A deal is worth haggling over if the two sides gain this much each.
const LEAST_HOPE: f32 = 0.006;
/// A partner may gain so many times as much as it does.
const MOST_IMBALANCE: f32 = 2.0;
/// At its highest price it still gains this much.
const LEAST_GAIN_AS_PROPOSER: f32 = 0.035;
/// Its offers are so many of the board's units below its highest price.
const DISCOUNTS: [f32; MOST_OFFERS] = [1.0, 0.5, 0.0];
/// After so many refusals in a row from one partner, it offers that partner
/// only deals from which both gain.
const MOST_REFUSALS: u32 = 8;
/// A deal that was refused is not offered again for so many rounds.
const ROUNDS_OF_REFUSAL: u64 = 4;

/// What an expert remembers of its offers in one game.
#[derive(Default)]
pub(super) struct Haggling {
    /// The deals that were refused at every price, each with the round from
    /// which it may be offered again.
    refused: Vec<(Trade, u64)>,
    /// By partner: the deals refused since the last that was accepted.
    refusals: [u32; MOST_PLAYERS],
}

impl Haggling {
    /// Offers the most promising deal, first at prices that favour a seat and
    /// last at a fair one. Says whether there was any deal to offer.
    pub fn propose<'a>(
        &mut self,
        judge: &mut Judge<'a>,
        table: &Table<'a>,
        seat: usize,
        offer: &mut Offer,
    ) -> bool {
        self.refused.retain(|&(_, round)| round > table.round);
        let mut deals = deals(table, seat);
        deals.retain(|deal| self.refused.iter().all(|(it, _)| it != deal));
        if deals.is_empty() {
            return false;
        }
        let before = judge.chances(table, TurnStage::Building);
        let promising = deals.into_iter().filter_map(|deal| {
            Some((self.promise(judge, table, deal, &before)?, deal))
        });
        let Some((_, deal)) = promising.max_by(|a, b| a.0.total_cmp(&b.0))
        else {
            return false;
        };
        let is_made = haggle(judge, table, deal, &before, offer);
        if is_made {
            self.refusals[deal.partner] = 0;
        } else {
            self.refusals[deal.partner] += 1;
            self.refused.push((deal, table.round + ROUNDS_OF_REFUSAL));
        }
        true
    }

    /// How much a deal promises, if it is worth offering. Those from which both
    /// can gain come first. Others are tried in case the partner misjudges them.
    fn promise<'a>(
        &self,
        judge: &mut Judge<'a>,
        table: &Table<'a>,
        deal: Trade,
        before: &WinChances,
    ) -> Option<f32> {
        let (least, most) = price_range(table, &deal);
        let cash = list_price(table, &deal).clamp(least, most);
        let [own, theirs] = judge.gains(table, &Trade { cash, ..deal }, before);
        let hope = own.midpoint(theirs);
        if hope > LEAST_HOPE {
            return Some(1.0 + hope);
        }
        (self.refusals[deal.partner] < MOST_REFUSALS).then_some(own.abs())
    }
}

/// Offers one deal at rising prices, and says whether one was accepted.
fn haggle<'a>(
    judge: &mut Judge<'a>,
    table: &Table<'a>,
    deal: Trade,
    before: &WinChances,
    offer: &mut Offer,
) -> bool {
    let (least, most) = price_range(table, &deal);
    let unit = judge.outlook().unit;
    let last =
        crossing((least, most), list_price(table, &deal), unit, |cash| {
            let [own, theirs] =
                judge.gains(table, &Trade { cash, ..deal }, before);
            theirs.max(LEAST_GAIN_AS_PROPOSER) - own
        });
    let [own, _] = judge.gains(table, &Trade { cash: last, ..deal }, before);
    let mut prices = DISCOUNTS
        .map(|less| (last - (less * unit as f32) as i64).max(least))
        .to_vec();
    prices.dedup();
    own > LEAST_GAIN
        && prices.into_iter().any(|cash| offer(&Trade { cash, ..deal }))
}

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
            let seats = (payer.proposer, Some(payer.partner));
            pay(trial, outlook, seats, payer.cash);
            for square in trade.gives.or(trade.gets).iter() {
                let deed = trial.deeds[square];
                if let Some(owner) = deed.owner().filter(|_| deed.mortgaged) {
                    let interest = trial.board.land[square].interest;
                    pay(trial, outlook, (owner, None), interest);
                }
            }
        })
    }

    /// What a trade adds to the chances `before` it: its proposer's, and its
    /// partner's.
    pub fn gains(
        &mut self,
        table: &Table<'a>,
        trade: &Trade,
        before: &WinChances,
    ) -> [f32; 2] {
        let after = self.after_trade(table, trade);
        [trade.proposer, trade.partner].map(|seat| after[seat] - before[seat])
    }

    /// Whether the partner of a trade gains enough to accept it.
    pub(super) fn suits_partner(
        &mut self,
        table: &Table<'a>,
        trade: &Trade,
    ) -> bool {
        let before = self.chances(table, TurnStage::Building);
        let [theirs, own] = self.gains(table, trade, &before);
        own > LEAST_GAIN && own * MOST_IMBALANCE >= theirs
    }

    /// The cash in a `range` with which the proposer of a deal gains so much of
    /// a `lead` more than its partner.
    pub fn price_for_lead(
        &mut self,
        table: &Table<'a>,
        deal: &Trade,
        range: (i64, i64),
        lead: f32,
    ) -> i64 {
        let before = self.chances(table, TurnStage::Building);
        crossing(range, list_price(table, deal), self.outlook().unit, |cash| {
            let [own, theirs] =
                self.gains(table, &Trade { cash, ..*deal }, &before);
            theirs + lead - own
        })
    }
}

/// The least and the most cash that a proposer could add to a deal, with
/// neither side selling a building for it.
pub(crate) fn price_range(table: &Table, deal: &Trade) -> (i64, i64) {
    let funds = |side: &Trade| {
        let place = &table.seats[side.proposer];
        let given = side.gives.and(place.spare_land()).iter();
        place.funds() - given.map(|s| table.board.land[s].loan).sum::<i64>()
    };
    (-funds(&deal.reversed()), funds(deal))
}

/// What the land that a proposer gets would cost, less that which it gives.
fn list_price(table: &Table, deal: &Trade) -> i64 {
    let cost = |land: Set| -> i64 {
        land.iter().map(|square| table.board.land[square].price).sum()
    };
    cost(deal.gets) - cost(deal.gives)
}

/// The deals that a seat could propose, with no cash yet. Each side's part is
/// all that it has of a group that the two share. The seat may buy any such
/// part, and sell or swap one that completes a group or adds a railroad or a
/// utility.
pub(crate) fn deals(table: &Table, seat: usize) -> Vec<Trade> {
    let (own, mut deals) = (&table.seats[seat], Vec::new());
    let members = |group: usize| table.board.groups[group].set;
    for partner in table.rivals(seat) {
        let theirs = &table.seats[partner];
        let shared = own.groups.and(theirs.groups);
        let is_useful = |&group: &usize| {
            members(group).without(own.land.or(theirs.land)).is_empty()
                || !table.board.groups[group].has_streets
        };
        let nothing = Trade { proposer: seat, partner, ..Trade::default() };
        let part = |group, land| members(group).and(land);
        deals.extend(
            shared
                .iter()
                .map(|it| Trade { gets: part(it, theirs.land), ..nothing }),
        );
        for given in shared.iter().filter(is_useful) {
            let sale = Trade { gives: part(given, own.land), ..nothing };
            let wanted =
                shared.iter().filter(|it| *it != given && is_useful(it));
            deals.push(sale);
            deals.extend(
                wanted.map(|it| Trade { gets: part(it, theirs.land), ..sale }),
            );
        }
    }
    deals.retain(|deal| table.allows_trade(deal));
    deals
}
