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
use crate::monopoly::game::table::Table;

/// It trades only to gain at least this much chance of winning.
const LEAST_GAIN: f32 = 0.002;
/// A deal is worth haggling over if the two sides gain this much each. At
/// its highest price it still gains as much.
const LEAST_HOPE: f32 = 0.01;
/// A partner may gain so many times as much as it does.
const MOST_IMBALANCE: f32 = 2.0;
/// Its offers are so many of the board's units below its highest price.
const DISCOUNTS: [f32; MOST_OFFERS] = [1.0, 0.5, 0.0];
/// The deals that it offers only in case a partner misjudges them: so many at
/// first, and so many more for each that is accepted.
const FIRST_TRIES: u32 = 3;
const TRIES_EARNED: u32 = 6;
/// A deal that was judged or refused is left for so many rounds.
const ROUNDS_OF_MEMORY: u64 = 8;

/// What a deal promises. The greater is offered first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Promise {
    /// It has been refused.
    Nothing,
    /// It moves its chance by this much, so a partner might misjudge it.
    Stakes(f32),
    /// Both sides can gain this much.
    Gain(f32),
}

/// A deal that has been judged.
struct KnownDeal {
    deal: Trade,
    promise: Promise,
    /// The round in which it is forgotten.
    until: u64,
}

/// What an expert remembers of deals in one game.
#[derive(Default)]
pub(super) struct Haggling {
    known: Vec<KnownDeal>,
    /// Of the deals offered for their stakes: all, and those accepted.
    tried: u32,
    accepted: u32,
}

impl Haggling {
    /// Offers the most promising deal, if there is any, first at prices that
    /// favour a seat and last at a fair one.
    pub fn propose<'a>(
        &mut self,
        judge: &mut Judge<'a>,
        table: &Table<'a>,
        seat: usize,
        offer: &mut Offer,
    ) {
        let may_try = self.tried < FIRST_TRIES + TRIES_EARNED * self.accepted;
        let deals = deals(table, seat, may_try);
        self.known
            .retain(|it| it.until > table.round && deals.contains(&it.deal));
        let until = table.round + ROUNDS_OF_MEMORY;
        let mut before = None;
        let mut before = |judge: &mut Judge<'a>| {
            *before.get_or_insert_with(|| {
                judge.chances(table, TurnStage::Building)
            })
        };
        for deal in deals {
            if self.known.iter().all(|it| it.deal != deal) {
                let before = before(judge);
                let promise = promise(judge, table, deal, &before);
                self.known.push(KnownDeal { deal, promise, until });
            }
        }
        let least =
            if may_try { Promise::Stakes(0.0) } else { Promise::Gain(0.0) };
        let open = self.known.iter_mut().filter(|it| it.promise >= least);
        let best =
            open.reduce(|a, b| if b.promise > a.promise { b } else { a });
        let Some(best) = best else { return };
        let before = before(judge);
        let is_made = haggle(judge, table, best.deal, &before, offer);
        if let Promise::Stakes(_) = best.promise {
            self.tried += 1;
            self.accepted += u32::from(is_made);
        }
        (best.promise, best.until) = (Promise::Nothing, until);
    }
}

/// What a deal promises, at the list price of its land.
fn promise<'a>(
    judge: &mut Judge<'a>,
    table: &Table<'a>,
    deal: Trade,
    before: &WinChances,
) -> Promise {
    let (least, most) = price_range(table, &deal);
    let cash = list_price(table, &deal).clamp(least, most);
    let [own, theirs] = judge.gains(table, &Trade { cash, ..deal }, before);
    match own.midpoint(theirs) {
        hope if hope > LEAST_HOPE => Promise::Gain(hope),
        _ => Promise::Stakes(own.abs()),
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
    let range @ (least, _) = price_range(table, &deal);
    let unit = judge.outlook().unit;
    let excess = |own: f32, theirs: f32| theirs.max(LEAST_HOPE) - own;
    let last = judge.price_where(table, &deal, range, before, excess);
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
        crossing(range, list_price(table, deal), self.outlook().unit, |cash| {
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
        let place = &table.seats[side.proposer];
        place.funds() - table.loans(side.gives.and(place.spare_land()))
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
/// all that it has of a group that the two share, and completes that group or
/// adds a railroad or a utility. If it `buys_any` part, that need do neither.
pub(crate) fn deals(table: &Table, seat: usize, buys_any: bool) -> Vec<Trade> {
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
        let bought = shared.iter().filter(|it| buys_any || is_useful(it));
        deals.extend(
            bought.map(|it| Trade { gets: part(it, theirs.land), ..nothing }),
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
