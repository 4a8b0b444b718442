//! How a trader builds, lifts mortgages and raises cash.

use std::hint::select_unpredictable;

use super::{Idle, Trader};
use crate::monopoly::game::{
    Action, BEST_HOUSES, Building, Demand, HOTEL, PlayerState, Squares, Table,
};
use crate::monopoly::limits::SQUARES;
use crate::monopoly::{Group, Seat, Square};

impl Trader<'_> {
    /// Goes idle until the cash is an `amount` above the least reserve.
    fn wait_for(&mut self, seat: &PlayerState, amount: i64) -> Option<Action> {
        let for_cash = self.style.reserve.saturating_add(amount);
        self.idle = Idle { land_changes: seat.land_changes, for_cash };
        None
    }

    /// Lifts the first affordable mortgage, or goes idle until there is one.
    fn lift_or_wait(&mut self, table: &Table) -> Option<Action> {
        let player = &table.seats[self.seat];
        let spare = self.spare_cash(table, self.seat);
        let mut cheapest = i64::MAX;
        for square in player.mortgaged.iter() {
            let cost = table.board.land[square].lifting_cost();
            if cost <= spare {
                return Some(Action::Lift(square));
            }
            cheapest = cheapest.min(cost);
        }
        if !player.whole_groups.is_empty()
            && table.houses.min(table.hotels) == 0
        {
            // The bank may have a building for it at any time.
            cheapest = 0;
        }
        self.wait_for(player, cheapest)
    }

    /// Lifts mortgages in board order and then builds, dearest group first,
    /// as far as the reserve allows.
    #[inline(never)]
    pub(super) fn textbook_action(&mut self, table: &Table) -> Option<Action> {
        let player = &table.seats[self.seat];
        if player.whole_groups.is_empty() {
            return self.lift_or_wait(table);
        }
        let spare = self.spare_cash(table, self.seat);
        let board = table.board;
        let mut mortgaged = player.mortgaged.iter();
        let lift = mortgaged.find(|&s| board.land[s].lifting_cost() <= spare);
        lift.map(Action::Lift).or_else(|| {
            let groups = board.dearest_first.iter().copied();
            let whole = groups.filter(|&g| player.whole_groups.contains(g));
            let wanted = whole.filter(|&group| self.would_build(table, group));
            let mut sites = wanted.map(|group| table.least_built(group));
            let can_build = |&square: &Square| {
                board.land[square].house_cost <= spare
                    && table.allows(self.seat, Action::Build(square))
            };
            sites.find(can_build).map(Action::Build)
        })
    }

    /// Works on the group whose next building pays best, and lifts other
    /// mortgages only when there is nothing to build.
    #[inline(never)]
    pub(super) fn best_action(&mut self, table: &Table) -> Option<Action> {
        let player = &table.seats[self.seat];
        let Some(site) = self.best_site(table) else {
            return self.lift_or_wait(table);
        };
        let spare = self.spare_cash(table, self.seat);
        let land = &table.board.land;
        let (action, cost) = match first_mortgage(table, land[site].group) {
            Some(square) => (Action::Lift(square), land[square].lifting_cost()),
            None => (Action::Build(site), land[site].house_cost),
        };
        if cost <= spare {
            return Some(action);
        }
        let is_urgent =
            self.style.mortgages && table.deeds[site].buildings < BEST_HOUSES;
        let loans = if is_urgent { player.spare_loans } else { 0 };
        if spare + loans >= cost {
            return least_useful(table, self.seat, player.spare_land());
        }
        // A shortage may make it turn to a cheaper building.
        let is_scarce = table.houses.min(table.hotels) == 0;
        self.wait_for(player, if is_scarce { 0 } else { cost - loans })
    }

    /// How many buildings of a `kind` the spare cash would buy.
    #[inline(always)]
    pub(super) fn buildings_wanted(
        &self,
        table: &Table,
        kind: Building,
    ) -> Option<Demand> {
        if self.idle.lasts(&table.seats[self.seat]) {
            return None;
        }
        let spare = self.spare_cash(table, self.seat);
        if spare <= 0 {
            return None;
        }
        let square = self.best_site(table)?;
        let cost = table.board.land[square].house_cost;
        let most = match kind {
            Building::House => (self.style.build_to as u8).min(HOTEL - 1),
            Building::Hotel => HOTEL,
        };
        let streets = table.board.group_of(square).squares.iter();
        let room =
            streets.map(|&s| most.saturating_sub(table.deeds[s].buildings));
        let count = room.map(i64::from).sum::<i64>().min(spare / cost.max(1));
        Some(Demand { count, square })
    }

    /// Whether a whole group's next building is wanted and in stock.
    /// Uses `&`, not `&&`, as the dice make such branches unpredictable.
    #[inline(always)]
    fn would_build(&self, table: &Table, group: Group) -> bool {
        let buildings = table.fewest_buildings(group);
        (i64::from(buildings) < self.style.build_to)
            & !self.skipped.contains(group)
            & (table.stock(Building::after(buildings)) > 0)
    }

    /// The site whose next building pays best.
    #[inline(always)]
    fn best_site(&self, table: &Table) -> Option<Square> {
        let mut best = Group(0);
        let mut best_return = f64::NEG_INFINITY;
        for group in table.seats[self.seat].whole_groups.iter() {
            let houses = usize::from(table.fewest_buildings(group));
            let extra = table.board.groups[group].building_returns[houses];
            let is_best =
                self.would_build(table, group) & (extra > best_return);
            best = select_unpredictable(is_best, group, best);
            best_return = select_unpredictable(is_best, extra, best_return);
        }
        (best_return > f64::NEG_INFINITY).then(|| table.least_built(best))
    }
}

fn first_mortgage(table: &Table, group: Group) -> Option<Square> {
    if !table.has_mortgage(group) {
        return None;
    }
    let mut squares = table.board.groups[group].squares.iter().copied();
    squares.find(|&square| table.deeds[square].mortgaged)
}

/// The mortgage, among some `land`, that gives up the least. Lone streets
/// earn less for their loan than railroads and utilities do.
fn least_useful(table: &Table, seat: Seat, land: Squares) -> Option<Action> {
    let usefulness = |&square: &Square| {
        let group = table.board.land[square].group;
        let is_street = table.board.groups[group].has_streets;
        table.held(seat, group) + if is_street { 0 } else { SQUARES }
    };
    land.iter().min_by_key(usefulness).map(Action::Mortgage)
}

/// Mortgages in board order, and then sells buildings, cheapest group first.
pub(super) fn textbook_cash(table: &Table, seat: Seat) -> Option<Action> {
    let player = &table.seats[seat];
    let mut free = player.land.without(player.mortgaged).iter();
    if let Some(square) = free.find(|&square| !table.is_built_up(square)) {
        return Some(Action::Mortgage(square));
    }
    let cheapest_first = table.board.dearest_first.iter().rev();
    let whole = cheapest_first.filter(|&&g| player.whole_groups.contains(g));
    let mut streets = whole.map(|&group| table.most_built(group));
    streets.find(|&s| table.deeds[s].buildings > 0).map(Action::Sell)
}

/// Mortgages spare land, then bare groups, and then sells the building that
/// earns least.
pub(super) fn cheapest_cash(table: &Table, seat: Seat) -> Option<Action> {
    least_useful(table, seat, table.seats[seat].spare_land())
        .or_else(|| {
            table.bare_streets(seat).iter().next().map(Action::Mortgage)
        })
        .or_else(|| table.least_earning_building(seat).map(Action::Sell))
}
