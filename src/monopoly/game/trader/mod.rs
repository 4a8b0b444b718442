//! The player whose rules of thumb a `Style` describes.

mod building;
mod trading;
mod value;

use super::{
    Action, Board, Building, Demand, Groups, JailChoice, Offer, Player,
    PlayerState, Table, Trade,
};
use crate::monopoly::rules::JailPolicy;
use crate::monopoly::{Group, Seat, Square, Style};

/// A scarce building is worth so many times its cost.
const SCARCITY: f64 = 1.5;
const PERCENT: f64 = 100.0;

/// A player who follows the settings of a `Style`. Each seat of each game
/// needs a fresh copy.
#[derive(Clone, Copy)]
pub(super) struct Trader<'a> {
    pub style: &'a Style,
    seat: Seat,
    /// The groups that the style never buys or builds on.
    skipped: Groups,
    /// `Table::market_changes` at the last search for a trade, and the turns
    /// since.
    changes_seen: u64,
    turns_waited: u8,
    /// The spare cash below which there is no offer to make, until the market
    /// changes.
    least_to_trade: f64,
    /// Set when there was last nothing to build or lift.
    idle: Idle,
}

impl<'a> Trader<'a> {
    pub fn new(style: &'a Style, board: &Board) -> Self {
        let is_skipped =
            |&group: &Group| style.skips(&board.rules.groups[group].name);
        let skipped = board.groups.keys().filter(is_skipped).collect();
        Self {
            style,
            seat: Seat(0),
            skipped,
            changes_seen: 0,
            turns_waited: 0,
            least_to_trade: f64::NEG_INFINITY,
            idle: Idle::default(),
        }
    }

    /// A copy of this trader, to play in a seat.
    pub fn seated(&self, seat: Seat) -> Box<Self> {
        Box::new(Self { seat, ..*self })
    }

    /// A seat's cash beyond this style's reserve; below 0 if it is short.
    fn spare_cash(&self, table: &Table, seat: Seat) -> i64 {
        let highest_rent = table.highest_rent_for(seat);
        let cover =
            highest_rent.saturating_mul(self.style.cover_rent) / PERCENT as i64;
        table.seats[seat].cash() - cover.max(self.style.reserve)
    }

    fn wants(&self, table: &Table, square: Square) -> bool {
        !self.skipped.contains(table.board.land[square].group)
    }
}

/// A trader with nothing to do stays so until the land changes or the cash
/// reaches a sum. Most turns end on this one test.
#[derive(Clone, Copy, Default)]
struct Idle {
    land_changes: u32,
    for_cash: i64,
}

impl Idle {
    fn lasts(&self, seat: &PlayerState) -> bool {
        (seat.land_changes == self.land_changes) & (seat.cash() < self.for_cash)
    }
}

impl Player<'_> for Trader<'_> {
    fn buys(&mut self, table: &Table, square: Square) -> bool {
        let price = table.board.land[square].price;
        let cash = table.seats[self.seat].cash();
        let would_bid = |rival: Seat| {
            let rival = &table.seats[rival];
            rival.cash() >= price.min(cash) && !rival.sat_out_auction
        };
        let auctions =
            self.style.bid > 0 && !table.board.rules.house.no_auctions;
        // Land that no rival would bid up to its price is cheaper at auction.
        if !self.wants(table, square)
            || auctions && !table.rivals(self.seat).any(would_bid)
        {
            false
        } else if self.style.mortgages {
            table.seats[self.seat].funds() >= price
        } else {
            self.spare_cash(table, self.seat) >= price
        }
    }

    fn bid(&mut self, table: &Table, square: Square) -> i64 {
        if self.style.bid == 0 || !self.wants(table, square) {
            return 0;
        }
        let worth = value::at_auction(table, self.seat, square);
        let limit = (worth * self.style.bid as f64 / PERCENT) as i64;
        if self.style.mortgages {
            // It mortgages to bid only up to the loan, which it can have back.
            let player = &table.seats[self.seat];
            let loan = table.board.land[square].loan.min(player.funds());
            limit.min(player.cash().max(loan))
        } else {
            limit.min(self.spare_cash(table, self.seat))
        }
    }

    fn jail_choice(&mut self, table: &Table) -> JailChoice {
        let seat = self.seat;
        let houses: i64 =
            table.rivals(seat).map(|rival| table.seats[rival].buildings).sum();
        let stays = match self.style.leaves_jail {
            Some(leaving) => leaving == JailPolicy::Stay,
            None => self.style.stay_in_jail.is_some_and(|from| houses >= from),
        };
        let fine = table.board.rules.amounts.jail_fine;
        if stays {
            JailChoice::Stay
        } else if table.first_jail_card(seat).is_some() {
            JailChoice::Card
        } else if table.seats[seat].cash() >= fine {
            JailChoice::Pay
        } else {
            JailChoice::Stay
        }
    }

    fn choose_move(&mut self, table: &Table, distances: &[usize]) -> usize {
        let gain = |steps: &&usize| value::of_moving(table, self.seat, **steps);
        distances.iter().max_by_key(gain).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn next_action(&mut self, table: &Table) -> Option<Action> {
        if self.idle.lasts(&table.seats[self.seat]) {
            None
        } else if self.style.textbook {
            self.textbook_action(table)
        } else {
            self.best_action(table)
        }
    }

    fn raise_cash(&mut self, table: &Table, _: i64) -> Option<Action> {
        if self.style.textbook {
            building::textbook_cash(table, self.seat)
        } else {
            building::cheapest_cash(table, self.seat)
        }
    }

    fn lifts_at_once(&mut self, table: &Table, square: Square) -> bool {
        let land = &table.board.land[square];
        let is_useful =
            self.style.textbook || table.owns_group(self.seat, land.group);
        is_useful && self.spare_cash(table, self.seat) >= land.lifting_cost()
    }

    #[inline]
    fn demand(&mut self, table: &Table, kind: Building) -> Option<Demand> {
        self.buildings_wanted(table, kind)
    }

    fn bid_for_building(
        &mut self,
        table: &Table,
        square: Square,
        _: Square,
    ) -> i64 {
        let cost = table.board.land[square].house_cost;
        let limit = SCARCITY * cost as f64 * self.style.bid as f64 / PERCENT;
        (limit as i64).min(self.spare_cash(table, self.seat))
    }

    #[inline(always)]
    fn propose(&mut self, table: &Table, offer: &mut Offer) {
        if self.style.trade > 0
            && !table.split_groups.is_empty()
            && self.is_time_to_trade(table)
        {
            self.make_offers(table, offer);
        }
    }

    fn accepts(&mut self, table: &Table, trade: &Trade) -> bool {
        self.is_worth_accepting(table, trade)
    }
}
