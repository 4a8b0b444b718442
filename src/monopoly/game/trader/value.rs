//! What land is worth to a player, from the board's exact returns.

use crate::monopoly::game::{
    BEST_HOUSES, GroupFigures, Groups, HOTEL, Table, Trade,
};
use crate::monopoly::{Seat, Square};

/// Land is worth the rent from so many rolls of opponents.
const ROLLS: f64 = 60.0;
/// A player can count on so many salaries to build with, besides its cash.
const SALARIES: f64 = 1.5;
/// The share of a building's cost that is sunk, as the rest can be had back.
const SUNK: f64 = 0.5;
/// Each further street of an unfinished group adds this share to them all.
const NEARNESS: f64 = 0.3;
/// The share of what land would give a rival that it is worth to prevent.
const BLOCKING: f64 = 0.4;

/// What a player gains by swapping land. A group that this completes is
/// worth more with more cash to build on it.
pub(super) struct Gain<'a> {
    /// The gain apart from the `completed` group.
    fixed: f64,
    completed: Option<&'a GroupFigures>,
    budget: f64,
}

impl<'a> Gain<'a> {
    /// The gain of a trade's proposer, apart from the cash in it.
    pub fn of(table: &Table<'a>, trade: &Trade) -> Self {
        let Trade { proposer: seat, gives, gets, .. } = *trade;
        let board = table.board;
        let budget = building_budget(table, seat);
        let mut gain = Self { fixed: 0.0, completed: None, budget };
        let after = table.seats[seat].land.or(gets).without(gives);
        let mut counted = Groups::default();
        for square in gives.or(gets).iter() {
            let land = &board.land[square];
            if table.deeds[square].mortgaged {
                let debt = land.lifting_cost() as f64;
                gain.fixed += if gets.contains(square) { -debt } else { debt };
            }
            if !counted.contains(land.group) {
                counted.insert(land.group);
                let group = &board.groups[land.group];
                let kept = group.squares.iter().filter(|&&s| after.contains(s));
                gain.add(group, table.held(seat, land.group), kept.count());
            }
        }
        gain
    }

    fn add(&mut self, group: &'a GroupFigures, before: usize, after: usize) {
        self.fixed -= of_holding(group, before, || self.budget);
        if after == group.squares.len() && self.completed.is_none() {
            self.completed = Some(group);
        } else {
            self.fixed += of_holding(group, after, || self.budget);
        }
    }

    /// The whole gain, if the player also receives so much `cash`.
    #[inline(always)]
    pub fn with(&self, cash: f64) -> f64 {
        let Some(group) = self.completed else { return self.fixed + cash };
        let whole =
            of_holding(group, group.squares.len(), || self.budget + cash);
        self.fixed + cash + whole
    }
}

/// What the bank's land is worth to a player: to have, and to keep from the
/// rival whom it would help most.
pub(super) fn at_auction(table: &Table, seat: Seat, square: Square) -> f64 {
    let land = &table.board.land[square];
    let group = &table.board.groups[land.group];
    let gain = |seat: Seat| {
        let held = table.held(seat, land.group);
        let budget = || building_budget(table, seat);
        of_holding(group, held + 1, budget) - of_holding(group, held, budget)
    };
    let is_near = |&rival: &Seat| {
        rival != seat
            && table.held(rival, land.group) + 1 == group.squares.len()
    };
    let threat =
        table.seats.keys().filter(is_near).map(gain).fold(0.0, f64::max);
    gain(seat).max(group.price + BLOCKING * (threat - group.price))
}

/// What a player could spend on a new group, once it has built up those that it
/// has.
fn building_budget(table: &Table, seat: Seat) -> f64 {
    let salary = table.board.rules.amounts.salary as f64;
    let player = &table.seats[seat];
    let mut budget = player.cash() as f64 + SALARIES * salary;
    for group in player.whole_groups.iter() {
        let houses = table.fewest_buildings(group);
        let levels = BEST_HOUSES.saturating_sub(houses);
        budget -= f64::from(levels) * table.board.groups[group].level_cost;
    }
    budget.max(SALARIES * salary)
}

/// What so many squares of a group are worth, with a `budget` to build on it.
#[inline(always)]
fn of_holding(
    group: &GroupFigures,
    count: usize,
    budget: impl Fn() -> f64,
) -> f64 {
    let price = group.price * count as f64;
    if count == 0 {
        0.0
    } else if !group.has_streets {
        price.max(ROLLS * group.income[count - 1])
    } else if count < group.squares.len() {
        price * (1.0 + NEARNESS * (count - 1) as f64)
    } else {
        let levels =
            (budget() / group.level_cost.max(1.0)).clamp(0.0, HOTEL.into());
        let lower = usize::from((levels as u8).min(HOTEL - 1));
        let step = group.income[lower + 1] - group.income[lower];
        let income = group.income[lower] + step * (levels - lower as f64);
        let profit = ROLLS * income - SUNK * levels * group.level_cost;
        price + profit.max(price * NEARNESS * count as f64)
    }
}

/// What a seat gains at once by moving so many `steps`: any salary, and the
/// worth of land for sale, less any rent or tax.
pub(super) fn of_moving(table: &Table, seat: Seat, steps: usize) -> i64 {
    let rules = table.board.rules;
    let moved = rules.forward(table.seats[seat].token, steps);
    let square = moved.token.square;
    let mut gain = i64::from(moved.laps) * rules.amounts.salary;
    if moved.token.jailed.is_some() {
        gain -= rules.amounts.jail_fine;
    } else if table.is_for_sale(square) {
        gain += at_auction(table, seat, square) as i64;
    } else if table.landlord(square, seat).is_some() {
        gain -= table.deeds[square].rent();
    }
    gain - table.tax_due(seat, square)
}
