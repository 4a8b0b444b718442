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
    /// The round and the seat of the turn in which an offer was last received,
    /// and the chances then. Nothing changes between the offers of one turn.
    heard: Option<((u64, Seat), WinChances)>,
}

impl Negotiator {
    /// Offers the most promising deal, if any: first at prices that favour the
    /// seat, and last at a fair one.
    pub fn propose(
        &mut self,
        mut appraiser: Appraiser,
        seat: Seat,
        offer: &mut Offer,
    ) {
        let table = appraiser.table;
        let may_try = self.tried < FIRST_TRIES + TRIES_EARNED * self.accepted;
        let deals = deals(table, seat, may_try);
        self.known.retain(|known| {
            known.until > table.round && deals.contains(&known.deal)
        });
        let until = table.round + ROUNDS_OF_MEMORY;
        for deal in deals {
            if self.known.iter().all(|known| known.deal != deal) {
                let value = appraiser.value_of(deal);
                self.known.push(KnownDeal { deal, value, until });
            }
        }
        let least =
            if may_try { DealValue::Stakes(0.0) } else { DealValue::Gain(0.0) };
        let open = self.known.iter_mut().filter(|known| known.value >= least);
        let best = open.reduce(|a, b| if b.value > a.value { b } else { a });
        let Some(best) = best else { return };
        let is_made = appraiser.haggle(best.deal, offer);
        if let DealValue::Stakes(_) = best.value {
            self.tried += 1;
            self.accepted += u32::from(is_made);
        }
        (best.value, best.until) = (DealValue::Nothing, until);
    }

    /// Whether the partner of a trade gains enough to accept it.
    pub fn accepts(&mut self, mut appraiser: Appraiser, trade: &Trade) -> bool {
        let turn = (appraiser.table.round, appraiser.table.turn);
        let heard = self.heard.filter(|&(when, _)| when == turn);
        appraiser.before = heard.map(|(_, before)| before);
        let [theirs, own] = appraiser.gains(trade);
        self.heard = appraiser.before.map(|before| (turn, before));
        own > LEAST_GAIN && own * MOST_IMBALANCE >= theirs
    }
}

/// Weighs and prices trades at one table.
pub(crate) struct Appraiser<'t, 'a> {
    evaluator: &'t mut Evaluator<'a>,
    table: &'t Table<'a>,
    /// The chances with no trade. Most turns weigh none, so they are found only
    /// when needed.
    before: Option<WinChances>,
}

impl<'t, 'a> Appraiser<'t, 'a> {
    pub fn new(evaluator: &'t mut Evaluator<'a>, table: &'t Table<'a>) -> Self {
        Self { evaluator, table, before: None }
    }

    /// What a trade and the interest on its mortgaged land add to the chances
    /// of the proposer and of the partner.
    pub fn gains(&mut self, trade: &Trade) -> [f32; 2] {
        let (table, stage) = (self.table, TurnStage::Building);
        let unchanged = || self.evaluator.chances(table, stage);
        let before = self.before.get_or_insert_with(unchanged);
        let after = self.evaluator.after(table, stage, |trial, stats| {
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

    /// The cash in a `range` at which the `excess` of a deal reaches 0. That is
    /// a function of the proposer's gain and the partner's, and must rise with
    /// what the proposer pays.
    pub fn price_where(
        &mut self,
        deal: &Trade,
        range: (i64, i64),
        excess: impl Fn(f32, f32) -> f32,
    ) -> i64 {
        let guess = list_price(self.table, deal);
        secant_root(range, guess, self.evaluator.stats().unit, |cash| {
            let [own, theirs] = self.gains(&Trade { cash, ..*deal });
            excess(own, theirs)
        })
    }

    /// The cash in a `range` with which both sides of a deal gain alike.
    pub fn even_price(&mut self, deal: &Trade, range: (i64, i64)) -> i64 {
        self.price_where(deal, range, |own, theirs| theirs - own)
    }

    /// Values a deal at the list price of its land.
    fn value_of(&mut self, deal: Trade) -> DealValue {
        let (least, most) = price_range(self.table, &deal);
        let cash = list_price(self.table, &deal).clamp(least, most);
        let [own, theirs] = self.gains(&Trade { cash, ..deal });
        match own.midpoint(theirs) {
            mean if mean > LEAST_SHARED_GAIN => DealValue::Gain(mean),
            _ => DealValue::Stakes(own.abs()),
        }
    }

    /// Offers one deal at rising prices, and returns whether one was accepted.
    fn haggle(&mut self, deal: Trade, offer: &mut Offer) -> bool {
        let range @ (least, _) = price_range(self.table, &deal);
        let unit = self.evaluator.stats().unit as f32;
        let excess = |own, theirs: f32| theirs.max(LEAST_SHARED_GAIN) - own;
        let last = self.price_where(&deal, range, excess);
        let [own, _] = self.gains(&Trade { cash: last, ..deal });
        let price = |less: f32| (last - (less * unit) as i64).max(least);
        let mut prices = DISCOUNTS.map(price).to_vec();
        prices.dedup();
        own > LEAST_GAIN
            && prices.into_iter().any(|cash| offer(&Trade { cash, ..deal }))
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
