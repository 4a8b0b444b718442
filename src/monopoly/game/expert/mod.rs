//! The player who makes each decision by a learned chance of winning: it tries
//! the moves on a copy of the table, and a network judges where they lead.

mod evaluator;
mod features;
mod holdings;
pub(super) mod network;
mod plans;
mod stats;
#[cfg(test)]
mod tests;
mod trading;

use super::{
    Action, Building, Demand, HOTEL, JailChoice, Offer, Player, Table, Trade,
};
use crate::monopoly::rules::JailPolicy;
use crate::monopoly::{Group, Seat, Square, Style};
use evaluator::secant_root;
pub(crate) use evaluator::{Evaluator, ExpertModel};
pub(crate) use features::TurnStage;
use plans::pay;
pub(crate) use plans::{Goal, borrows, sacrifices};
use stats::BoardStats;
use trading::Negotiator;
pub(crate) use trading::{Appraiser, deals, price_range};

/// The highest bid, as a multiple of the list price.
const MOST_MARKUP: i64 = 5;

/// An expert's memory of one game.
pub(super) struct Expert<'a> {
    evaluator: Evaluator<'a>,
    seat: Seat,
    /// A rule for Jail that overrides the expert's own choice.
    leaves_jail: Option<JailPolicy>,
    /// The rest of the plan to build, as a stack, and the round in which it was
    /// made.
    building: (Vec<Action>, u64),
    /// The cash in hand when that plan was made.
    cash: i64,
    /// The rest of the plan to raise cash, as a stack.
    raising: Vec<Action>,
    negotiator: Negotiator,
}

impl<'a> Expert<'a> {
    pub fn new(evaluator: Evaluator<'a>, seat: Seat, style: &Style) -> Self {
        Self {
            evaluator,
            seat,
            leaves_jail: style.leaves_jail,
            building: (Vec::new(), 0),
            cash: 0,
            raising: Vec::new(),
            negotiator: Negotiator::default(),
        }
    }

    /// The expert's chance if a `buyer` pays the bank a `price` for a square.
    fn chance_if_sold(
        &mut self,
        table: &Table<'a>,
        square: Square,
        buyer: Seat,
        price: i64,
    ) -> f32 {
        self.evaluator.after(table, TurnStage::Building, |trial, stats| {
            let price = price.min(trial.seats[buyer].funds());
            pay(trial, stats, (buyer, None), price);
            trial.set_owner(square, Some(buyer));
        })[self.seat]
    }

    /// The expert's chance if a `rival` buys a square at its list price, or
    /// with `None` if the bank keeps it.
    fn chance_without(
        &mut self,
        table: &Table<'a>,
        square: Square,
        rival: Option<Seat>,
    ) -> f32 {
        let price = table.board.land[square].price;
        if let Some(rival) = rival {
            return self.chance_if_sold(table, square, rival, price);
        }
        self.evaluator.chances(table, TurnStage::Building)[self.seat]
    }

    /// The expert's chance after moving so many `steps`, and buying any land
    /// there.
    fn chance_if_moved(&mut self, table: &Table<'a>, steps: usize) -> f32 {
        let (rules, seat) = (table.board.rules, self.seat);
        let moved = rules.forward(table.seats[seat].token, steps);
        let square = moved.token.square;
        let landlord = table.landlord(square, seat);
        let rent = landlord.map_or(0, |_| table.deeds[square].rent());
        let owed = rent + table.tax_due(seat, square);
        let mut income = i64::from(moved.laps) * rules.amounts.salary;
        income +=
            if rules.free_parking == Some(square) { table.jackpot } else { 0 };
        if owed > table.can_raise(seat) + income {
            return -1.0;
        }
        let price = table.board.land[square].price;
        self.evaluator.after(table, TurnStage::Building, |trial, stats| {
            trial.seats[seat].token = moved.token;
            trial.transfer(None, Some(seat), income);
            pay(trial, stats, (seat, landlord), owed);
            if trial.is_for_sale(square) && trial.seats[seat].funds() >= price {
                pay(trial, stats, (seat, None), price);
                trial.set_owner(square, Some(seat));
            }
        })[seat]
    }
}

impl<'a> Player<'a> for Expert<'a> {
    fn buys(&mut self, table: &Table<'a>, square: Square) -> bool {
        let seat = self.seat;
        let price = table.board.land[square].price;
        if table.seats[seat].funds() < price {
            return false;
        }
        let decides_a_group = decides_a_group(table, square);
        let has_auctions = !table.board.rules.house.no_auctions;
        // Land that no rival would bid up to its price is cheaper at auction.
        // Rivals seldom mortgage to bid, unless a group is at stake.
        let would_bid = |rival: Seat| {
            let rival = &table.seats[rival];
            price <= if decides_a_group { rival.funds() } else { rival.cash() }
        };
        if has_auctions && !bidders(table, seat).any(would_bid) {
            return false;
        }
        let rival =
            likeliest_bidder(table, seat, square).filter(|_| has_auctions);
        decides_a_group
            || self.chance_without(table, square, rival)
                <= self.chance_if_sold(table, square, seat, price)
    }

    fn bid(&mut self, table: &Table<'a>, square: Square) -> i64 {
        let price = table.board.land[square].price;
        let most = table.seats[self.seat].funds().min(MOST_MARKUP * price);
        // The winner pays only the second bid, so a limit below the list price
        // mostly hands a rival a bargain.
        if most <= price {
            return most;
        }
        let rival = likeliest_bidder(table, self.seat, square);
        let without = self.chance_without(table, square, rival);
        secant_root((price, most), price, price, |price| {
            without - self.chance_if_sold(table, square, self.seat, price)
        })
    }

    fn jail_choice(&mut self, table: &Table<'a>) -> JailChoice {
        let seat = self.seat;
        let has_card = table.first_jail_card(seat).is_some();
        let way_out = if has_card { JailChoice::Card } else { JailChoice::Pay };
        let fine = table.board.rules.amounts.jail_fine;
        let can_pay =
            table.may_pay_fine(seat) && table.seats[seat].funds() >= fine;
        if self.leaves_jail == Some(JailPolicy::Stay) || !(has_card || can_pay)
        {
            return JailChoice::Stay;
        } else if self.leaves_jail.is_some() {
            return way_out;
        }
        let stage = TurnStage::Rolling;
        let staying = self.evaluator.chances(table, stage)[seat];
        let leaving = self.evaluator.after(table, stage, |trial, stats| {
            trial.seats[seat].token.jailed = None;
            match trial.first_jail_card(seat) {
                Some(card) => drop(trial.jail_cards.remove(card)),
                None => pay(trial, stats, (seat, None), fine),
            }
        })[seat];
        if leaving > staying { way_out } else { JailChoice::Stay }
    }

    fn choose_move(&mut self, table: &Table<'a>, distances: &[usize]) -> usize {
        let judged = distances
            .iter()
            .map(|&steps| (self.chance_if_moved(table, steps), steps));
        judged.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, steps)| steps)
    }

    fn next_action(&mut self, table: &Table<'a>) -> Option<Action> {
        let seat = self.seat;
        let (plan, round) = &mut self.building;
        let is_illegal =
            plan.last().is_some_and(|&next| !table.allows(seat, next));
        if *round != table.round || is_illegal {
            // Weighing a lift on every turn would take a fifth of the time, so
            // it waits for a turn that has brought in cash.
            let cash = table.seats[seat].cash();
            let has_gained = cash > std::mem::replace(&mut self.cash, cash);
            *plan = self.evaluator.best_spending(table, seat, has_gained);
            plan.reverse();
            *round = table.round;
        }
        plan.pop()
    }

    fn raise_cash(&mut self, table: &Table<'a>, amount: i64) -> Option<Action> {
        let seat = self.seat;
        if self.raising.last().is_none_or(|&next| !table.allows(seat, next)) {
            self.raising = self.evaluator.best_raising(table, seat, amount);
            self.raising.reverse();
        }
        self.raising.pop()
    }

    fn lifts_at_once(&mut self, table: &Table<'a>, square: Square) -> bool {
        let seat = self.seat;
        if !table.allows(seat, Action::Lift(square)) {
            return false;
        }
        let interest = table.board.land[square].interest;
        let stage = TurnStage::Building;
        let lifted = self.evaluator.after(table, stage, |trial, _| {
            trial.deal_all(seat, &[Action::Lift(square)]);
        })[seat];
        let kept = self.evaluator.after(table, stage, |trial, _| {
            trial.transfer(Some(seat), None, interest);
        })[seat];
        lifted > kept
    }

    fn demand(&mut self, table: &Table<'a>, kind: Building) -> Option<Demand> {
        let player = &table.seats[self.seat];
        let has_room = |&group: &Group| {
            player.whole_groups.contains(group)
                && table.has_room(self.seat, table.least_built(group))
                && Building::after(table.fewest_buildings(group)) == kind
        };
        let best_first = self.evaluator.stats().best_first.iter().copied();
        let mut groups = best_first.filter(has_room).peekable();
        let square = table.least_built(*groups.peek()?);
        let most = if kind == Building::House { HOTEL - 1 } else { HOTEL };
        let streets = groups.flat_map(|g| &table.board.groups[g].squares);
        let room = streets.map(|&s| i64::from(most - table.deeds[s].buildings));
        let afforded =
            player.funds() / table.board.land[square].house_cost.max(1);
        Some(Demand { count: afforded.min(room.sum()), square })
    }

    fn bid_for_building(
        &mut self,
        table: &Table<'a>,
        square: Square,
        other: Square,
    ) -> i64 {
        let seat = self.seat;
        let mut chance_if_built = |site: Square, price: i64| {
            self.evaluator.after(table, TurnStage::Done, |trial, stats| {
                let builder = trial.deeds[site].owner().unwrap_or(seat);
                trial.add_building(site);
                pay(trial, stats, (builder, None), price);
            })[seat]
        };
        let cost = table.board.land[square].house_cost;
        let without =
            chance_if_built(other, table.board.land[other].house_cost);
        let most = table.seats[seat].funds().min(MOST_MARKUP * cost);
        secant_root((0, most), cost, cost, |price| {
            without - chance_if_built(square, price)
        })
    }

    fn propose(&mut self, table: &Table<'a>, offer: &mut Offer) {
        let appraiser = Appraiser::new(&mut self.evaluator, table);
        self.negotiator.propose(appraiser, self.seat, offer);
    }

    fn accepts(&mut self, table: &Table<'a>, trade: &Trade) -> bool {
        let appraiser = Appraiser::new(&mut self.evaluator, table);
        self.negotiator.accepts(appraiser, trade)
    }
}

/// Whether the bank's `square` is the last that some player lacks of a group.
fn decides_a_group(table: &Table, square: Square) -> bool {
    let group = table.board.land[square].group;
    let size = table.board.groups[group].squares.len();
    table.players_left().any(|seat| table.held(seat, group) + 1 == size)
}

/// A seat's rivals who may buy land, and who bid at the last auction.
fn bidders(table: &Table, seat: Seat) -> impl Iterator<Item = Seat> {
    table.rivals(seat).filter(|&rival| {
        table.may_buy(rival) && !table.seats[rival].sat_out_auction
    })
}

fn likeliest_bidder(table: &Table, seat: Seat, square: Square) -> Option<Seat> {
    let land = &table.board.land[square];
    bidders(table, seat).max_by_key(|&rival| {
        let funds = table.seats[rival].funds();
        (funds >= land.price, table.held(rival, land.group), funds)
    })
}
