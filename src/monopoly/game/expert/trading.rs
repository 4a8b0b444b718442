//! The trades that an expert considers, the offers that it makes, and those
//! that it accepts. It knows of a partner only what that has accepted or
//! refused in this game.

use super::evaluator::secant_root;
use super::network::WinChances;
use super::plans::pay;
use super::{Evaluator, TurnStage};
use crate::monopoly::game::{MOST_OFFERS, Offer, Squares, Table, Trade};
use crate::monopoly::{Group, Seat};

/// The least gain in the chance of winning for which an expert trades.
const LEAST_GAIN: f32 = 0.002;
/// A deal is promising if each side can gain this much. Even at the highest
/// price offered, the expert gains as much.
const LEAST_SHARED_GAIN: f32 = 0.01;
/// An expert refuses a trade from which the proposer gains over so many times
/// as much.
const MOST_IMBALANCE: f32 = 2.0;
/// How far below the highest price each offer of a turn is, in the board's
/// units.
const DISCOUNTS: [f32; MOST_OFFERS] = [1.0, 0.5, 0.0];
/// Deals that the network sees no shared gain in are offered too, since a
/// partner may value them differently: so many at first, and so many more for
/// each one accepted.
const FIRST_TRIES: u32 = 3;
const TRIES_EARNED: u32 = 6;
/// A deal that was valued or refused is not looked at again for so many rounds.
const ROUNDS_OF_MEMORY: u64 = 8;

/// How promising a deal is. The greater is offered first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum DealValue {
    /// The deal was refused.
    Nothing,
    /// No shared gain, but the expert's chance moves by this much.
    Stakes(f32),
    /// Both sides can gain this much.
    Gain(f32),
}

struct KnownDeal {
    deal: Trade,
    value: DealValue,
    /// The round in which it is forgotten.
    until: u64,
}

/// What an expert remembers of deals in one game.
#[derive(Default)]
pub(super) struct Negotiator {
    known: Vec<KnownDeal>,
    /// How many deals were offered for their stakes alone, and how many of
    /// those were accepted.
    tried: u32,
    accepted: u32,
}

impl Negotiator {
    /// Offers the most promising deal, if any: first at prices that favour the
    /// seat, and last at a fair one.
    pub fn propose<'a>(
        &mut self,
        evaluator: &mut Evaluator<'a>,
        table: &Table<'a>,
        seat: Seat,
        offer: &mut Offer,
    ) {
        let may_try = self.tried < FIRST_TRIES + TRIES_EARNED * self.accepted;
        let deals = deals(table, seat, may_try);
        self.known.retain(|known| {
            known.until > table.round && deals.contains(&known.deal)
        });
        let until = table.round + ROUNDS_OF_MEMORY;
        let mut before = None;
        let mut before = |evaluator: &mut Evaluator<'a>| {
            *before.get_or_insert_with(|| {
                evaluator.chances(table, TurnStage::Building)
            })
        };
        for deal in deals {
            if self.known.iter().all(|known| known.deal != deal) {
                let before = before(evaluator);
                let value = value_of(evaluator, table, deal, &before);
                self.known.push(KnownDeal { deal, value, until });
            }
        }
        let least =
            if may_try { DealValue::Stakes(0.0) } else { DealValue::Gain(0.0) };
        let open = self.known.iter_mut().filter(|known| known.value >= least);
        let best = open.reduce(|a, b| if b.value > a.value { b } else { a });
        let Some(best) = best else { return };
        let before = before(evaluator);
        let is_made = haggle(evaluator, table, best.deal, &before, offer);
        if let DealValue::Stakes(_) = best.value {
            self.tried += 1;
            self.accepted += u32::from(is_made);
        }
        (best.value, best.until) = (DealValue::Nothing, until);
    }
}

/// Values a deal at the list price of its land.
fn value_of<'a>(
    evaluator: &mut Evaluator<'a>,
    table: &Table<'a>,
    deal: Trade,
    before: &WinChances,
) -> DealValue {
    let (least, most) = price_range(table, &deal);
    let cash = list_price(table, &deal).clamp(least, most);
    let [own, theirs] = evaluator.gains(table, &Trade { cash, ..deal }, before);
    match own.midpoint(theirs) {
        mean if mean > LEAST_SHARED_GAIN => DealValue::Gain(mean),
        _ => DealValue::Stakes(own.abs()),
    }
}

/// Offers one deal at rising prices, and returns whether one was accepted.
fn haggle<'a>(
    evaluator: &mut Evaluator<'a>,
    table: &Table<'a>,
    deal: Trade,
    before: &WinChances,
    offer: &mut Offer,
) -> bool {
    let range @ (least, _) = price_range(table, &deal);
    let unit = evaluator.stats().unit;
    let excess = |own: f32, theirs: f32| theirs.max(LEAST_SHARED_GAIN) - own;
    let last = evaluator.price_where(table, &deal, range, before, excess);
    let [own, _] =
        evaluator.gains(table, &Trade { cash: last, ..deal }, before);
    let mut prices = DISCOUNTS
        .map(|less| (last - (less * unit as f32) as i64).max(least))
        .to_vec();
    prices.dedup();
    own > LEAST_GAIN
        && prices.into_iter().any(|cash| offer(&Trade { cash, ..deal }))
}

impl<'a> Evaluator<'a> {
    /// What a trade and the interest on its mortgaged land add to the chances
    /// `before` it, for the proposer and for the partner.
    pub fn gains(
        &mut self,
        table: &Table<'a>,
        trade: &Trade,
        before: &WinChances,
    ) -> [f32; 2] {
        let stats = self.stats();
        let after = self.after(table, TurnStage::Building, |trial| {
            trial.exchange(trade, |_, _, _| {});
            let (payer, payee, cash) = trade.payment();
            pay(trial, stats, (payer, Some(payee)), cash);
            for square in trade.gives.or(trade.gets).iter() {
                let deed = trial.deeds[square];
                if let Some(owner) = deed.owner().filter(|_| deed.mortgaged) {
                    let interest = trial.board.land[square].interest;
                    pay(trial, stats, (owner, None), interest);
                }
            }
        });
        [trade.proposer, trade.partner].map(|seat| after[seat] - before[seat])
    }

    /// Whether the partner of a trade gains enough to accept it.
    pub(super) fn suits_partner(
        &mut self,
        table: &Table<'a>,
        trade: &Trade,
        before: &WinChances,
    ) -> bool {
        let [theirs, own] = self.gains(table, trade, before);
        own > LEAST_GAIN && own * MOST_IMBALANCE >= theirs
    }

    /// The cash in a `range` at which the `excess` of a deal reaches 0. That is
    /// a function of the proposer's gain and the partner's over the chances
    /// `before` the deal, and must rise with what the proposer pays.
    pub fn price_where(
        &mut self,
        table: &Table<'a>,
        deal: &Trade,
        range: (i64, i64),
        before: &WinChances,
        excess: impl Fn(f32, f32) -> f32,
    ) -> i64 {
        secant_root(range, list_price(table, deal), self.stats().unit, |cash| {
            let [own, theirs] =
                self.gains(table, &Trade { cash, ..*deal }, before);
            excess(own, theirs)
        })
    }

    /// The cash in a `range` with which the proposer of a deal gains a `lead`
    /// more than the partner does.
    pub fn price_for_lead(
        &mut self,
        table: &Table<'a>,
        deal: &Trade,
        range: (i64, i64),
        lead: f32,
    ) -> i64 {
        let before = self.chances(table, TurnStage::Building);
        let excess = |own, theirs| theirs + lead - own;
        self.price_where(table, deal, range, &before, excess)
    }
}

/// The least and the most cash that a proposer could add to a deal, with
/// neither side selling a building for it.
pub(crate) fn price_range(table: &Table, deal: &Trade) -> (i64, i64) {
    let funds = |side: &Trade| {
        let player = &table.seats[side.proposer];
        player.funds() - table.loans(side.gives.and(player.spare_land()))
    };
    (-funds(&deal.reversed()), funds(deal))
}

/// The list price of the land that the proposer gets, less that of the land
/// given.
fn list_price(table: &Table, deal: &Trade) -> i64 {
    let cost = |land: Squares| -> i64 {
        land.iter().map(|square| table.board.land[square].price).sum()
    };
    cost(deal.gets) - cost(deal.gives)
}

/// The deals that a seat could propose, with no cash yet. Each side gives all
/// that it has of a group that the two share, where that completes the group or
/// adds a railroad or a utility. With `buys_any`, the seat may also buy a part
/// that does neither.
pub(crate) fn deals(table: &Table, seat: Seat, buys_any: bool) -> Vec<Trade> {
    let (own, mut deals) = (&table.seats[seat], Vec::new());
    let members = |group: Group| table.board.groups[group].set;
    for partner in table.rivals(seat) {
        let theirs = &table.seats[partner];
        let shared = own.groups.and(theirs.groups);
        let is_useful = |&group: &Group| {
            members(group).without(own.land.or(theirs.land)).is_empty()
                || !table.board.groups[group].has_streets
        };
        let nothing = Trade { proposer: seat, partner, ..Trade::default() };
        let buying = |group, deal| Trade {
            gets: members(group).and(theirs.land),
            ..deal
        };
        let bought = shared.iter().filter(|group| buys_any || is_useful(group));
        deals.extend(bought.map(|group| buying(group, nothing)));
        let useful = || shared.iter().filter(is_useful);
        for given in useful() {
            let sale = Trade { gives: members(given).and(own.land), ..nothing };
            let wanted = useful().filter(|&group| group != given);
            deals.push(sale);
            deals.extend(wanted.map(|group| buying(group, sale)));
        }
    }
    deals.retain(|deal| table.allows_trade(deal));
    deals
}
