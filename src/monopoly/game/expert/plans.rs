//! An expert's dealings with the bank: the plans that it considers for
//! building, lifting and raising cash, and its choice among them.

use super::features::TurnStage;
use super::judge::Judge;
use super::outlook::BoardOutlook;
use crate::monopoly::game::board::BEST_HOUSES;
use crate::monopoly::game::deals::Action;
use crate::monopoly::game::set::Set;
use crate::monopoly::game::table::{Building, HOTEL, Table};

/// It stops looking further along a plan after so many steps that do no better.
const PATIENCE: u32 = 2;

/// It lifts a mortgage that the next rent might make it take again only if the
/// land would repay the interest in so many rounds.
const ROUNDS_TO_REPAY: f32 = 2.0;

/// With fewer houses than this in the bank, they may run out.
const FEW_HOUSES: i64 = 8;

/// Some dealings, in order.
pub(crate) type Actions = Vec<Action>;

/// Does an action on a trial table, and notes it in a `plan`.
fn note(trial: &mut Table, seat: usize, action: Action, plan: &mut Actions) {
    trial.deal(seat, action, |_, _| {});
    plan.push(action);
}

/// The square among some `land` that earns least for its loan.
fn least_earning(
    table: &Table,
    outlook: &BoardOutlook,
    land: Set,
) -> Option<usize> {
    let earns = |square: usize| {
        let income = table.deeds[square].rent() as f32 * outlook.rates[square];
        income / table.board.land[square].loan.max(1) as f32
    };
    land.iter().min_by(|&a, &b| earns(a).total_cmp(&earns(b)))
}

/// A seat's unmortgaged streets in whole groups that have no building.
fn bare_streets(table: &Table, seat: usize) -> Set {
    let place = &table.seats[seat];
    let open = place.building_land.without(place.mortgaged).iter();
    open.filter(|&square| !table.is_built_up(square)).collect()
}

/// The next way to raise cash that gives up least: spare land, then anything
/// of a `first` group, then bare groups, and then the building that earns
/// least.
fn next_to_raise(
    table: &Table,
    outlook: &BoardOutlook,
    seat: usize,
    first: Option<usize>,
) -> Option<Action> {
    let place = &table.seats[seat];
    let mortgage =
        |land| least_earning(table, outlook, land).map(Action::Mortgage);
    let sale = |group| {
        let is_built = table.most_buildings(group) > 0;
        is_built.then(|| Action::Sell(table.most_built(group)))
    };
    let of_group = |group: usize| {
        let open = table.board.groups[group].set.without(place.mortgaged);
        sale(group).or_else(|| mortgage(open))
    };
    let loss = |&group: &usize| {
        let level = usize::from(table.most_buildings(group));
        table.board.groups[group].building_returns[level - 1]
    };
    let cheapest = || {
        let built = place.whole_groups.iter().filter(|&g| sale(g).is_some());
        built.min_by(|a, b| loss(a).total_cmp(&loss(b))).and_then(sale)
    };
    mortgage(place.spare_land())
        .or_else(|| first.and_then(of_group))
        .or_else(|| mortgage(bare_streets(table, seat)))
        .or_else(cheapest)
}

/// Makes a seat pay on a trial table, and raise what it then lacks.
pub(super) fn pay(
    trial: &mut Table,
    outlook: &BoardOutlook,
    (seat, to): (usize, Option<usize>),
    amount: i64,
) {
    let amount = amount.min(trial.can_raise(seat));
    while trial.seats[seat].cash() < amount
        && let Some(action) = next_to_raise(trial, outlook, seat, None)
    {
        trial.deal(seat, action, |_, _| {});
    }
    trial.transfer(Some(seat), to, amount);
}

impl<'a> Judge<'a> {
    /// The best way for a seat to come by an `amount` of cash, which it can.
    /// Each whole group is tried as the first to give up.
    pub fn raising_plan(
        &mut self,
        table: &Table<'a>,
        seat: usize,
        amount: i64,
    ) -> Actions {
        let place = &table.seats[seat];
        let mut best = self.raise_from(table, seat, amount, None);
        if place.funds() >= amount || place.whole_groups.iter().count() < 2 {
            return best;
        }
        let mut best_chance = self.trial_chances(TurnStage::Building)[seat];
        for group in place.whole_groups.iter() {
            let plan = self.raise_from(table, seat, amount, Some(group));
            if plan != best {
                let chance = self.trial_chances(TurnStage::Building)[seat];
                if chance > best_chance {
                    best_chance = chance;
                    best = plan;
                }
            }
        }
        best
    }

    /// A way to raise an `amount` that gives up a `first` group before the
    /// others. It leaves the trial table as it is once that is paid.
    pub fn raise_from(
        &mut self,
        table: &Table<'a>,
        seat: usize,
        amount: i64,
        first: Option<usize>,
    ) -> Actions {
        let outlook = self.outlook();
        let trial = &mut self.trial;
        trial.clone_from(table);
        let mut plan = Actions::new();
        while trial.seats[seat].cash() < amount
            && let Some(action) = next_to_raise(trial, outlook, seat, first)
        {
            note(trial, seat, action, &mut plan);
        }
        trial.transfer(Some(seat), None, amount);
        plan
    }

    /// The best building for a seat to end its turn with, and then the best
    /// lifting of mortgages. It is empty where holding on is best.
    pub fn building_plan(&mut self, table: &Table<'a>, seat: usize) -> Actions {
        let mut search =
            BuildingSearch { table, seat, plan: Actions::new(), chance: None };
        let mut groups = table.seats[seat].whole_groups;
        while !groups.is_empty() {
            let begun = search.plan.clone();
            let mut best = None;
            for group in groups.iter() {
                if self.try_building(&mut search, &begun, group) {
                    best = Some(group);
                }
            }
            let Some(group) = best else { break };
            groups.remove(group);
        }
        if !search.plan.iter().any(|action| action.raises_cash()) {
            self.try_lifting(&mut search);
        }
        search.plan
    }

    /// Sets the trial table to where a `plan` leads.
    fn begin(
        &mut self,
        search: &BuildingSearch<'_, 'a>,
        plan: &Actions,
    ) -> Actions {
        self.trial.clone_from(search.table);
        for &action in plan {
            self.trial.deal(search.seat, action, |_, _| {});
        }
        plan.clone()
    }

    /// Takes the `plan` that led to the trial table if it is the best so far.
    fn consider(
        &mut self,
        search: &mut BuildingSearch,
        plan: &Actions,
    ) -> bool {
        let BuildingSearch { table, seat, .. } = *search;
        // A hotel frees four houses. What that costs shows only many turns on,
        // and the network misses it.
        if self.trial.hotels < table.hotels && rivals_lack_houses(table, seat) {
            return false;
        }
        let holding = || self.chances(table, TurnStage::Done)[seat];
        let best = search.chance.get_or_insert_with(holding);
        let chance = self.trial_chances(TurnStage::Done)[seat];
        let is_best = chance > *best;
        if is_best {
            *best = chance;
            search.plan.clone_from(plan);
        }
        is_best
    }

    /// Follows a plan that has `begun` with more and more building on a group.
    /// Says whether any of that is the best so far.
    fn try_building(
        &mut self,
        search: &mut BuildingSearch<'_, 'a>,
        begun: &Actions,
        group: usize,
    ) -> bool {
        let seat = search.seat;
        if !can_build(search.table, seat, group) {
            return false;
        }
        let mut plan = self.begin(search, begun);
        let mut has_improved = false;
        let mut misses = 0;
        while misses < PATIENCE && self.build_once(seat, group, &mut plan) {
            let most = self.trial.most_buildings(group);
            // The first houses earn little, so they are judged by the level.
            if most >= BEST_HOUSES
                || most == self.trial.fewest_buildings(group)
                || !can_build(&self.trial, seat, group)
            {
                let is_best = self.consider(search, &plan);
                has_improved |= is_best;
                misses += u32::from(most >= BEST_HOUSES);
                misses = if is_best { 0 } else { misses };
            }
        }
        has_improved
    }

    /// Adds a building to a group on the trial table, after the mortgaging and
    /// lifting that it takes. False, with nothing done, if that cannot be.
    pub fn build_once(
        &mut self,
        seat: usize,
        group: usize,
        plan: &mut Actions,
    ) -> bool {
        let outlook = self.outlook();
        let trial = &mut self.trial;
        if !can_build(trial, seat, group) {
            return false;
        }
        let streets = trial.board.groups[group].set;
        let cost = next_cost(trial, seat, group);
        while trial.seats[seat].cash() < cost {
            let spare =
                least_earning(trial, outlook, trial.seats[seat].spare_land());
            let others = || bare_streets(trial, seat).without(streets);
            let square =
                spare.or_else(|| least_earning(trial, outlook, others()));
            let square = square.expect("the loans were counted");
            note(trial, seat, Action::Mortgage(square), plan);
        }
        for square in streets.and(trial.seats[seat].mortgaged).iter() {
            note(trial, seat, Action::Lift(square), plan);
        }
        note(trial, seat, Action::Build(trial.least_built(group)), plan);
        true
    }

    /// Follows the best plan with lifting mortgages, while each is a gain.
    fn try_lifting(&mut self, search: &mut BuildingSearch<'_, 'a>) {
        let seat = search.seat;
        if next_lift(search.table, self.outlook(), seat).is_none() {
            return;
        }
        let mut plan = self.begin(search, &search.plan);
        while let Some(square) = next_lift(&self.trial, self.outlook(), seat) {
            note(&mut self.trial, seat, Action::Lift(square), &mut plan);
            if !self.consider(search, &plan) {
                return;
            }
        }
    }
}

/// The search for a seat's best plan at a table.
struct BuildingSearch<'t, 'a> {
    table: &'t Table<'a>,
    seat: usize,
    /// The best so far.
    plan: Actions,
    /// The seat's chance after that, once it has been judged.
    chance: Option<f32>,
}

/// Whether a seat's rivals have room for more houses than the bank has.
fn rivals_lack_houses(table: &Table, seat: usize) -> bool {
    let streets =
        table.rivals(seat).flat_map(|r| table.seats[r].building_land.iter());
    let room =
        streets.map(|s| (HOTEL - 1).saturating_sub(table.deeds[s].buildings));
    table.houses < FEW_HOUSES && room.map(i64::from).sum::<i64>() > table.houses
}

/// What the next building on a whole group costs, with lifting its mortgages.
fn next_cost(table: &Table, seat: usize, group: usize) -> i64 {
    let land = &table.board.land;
    let mortgaged =
        table.board.groups[group].set.and(table.seats[seat].mortgaged);
    let lifting: i64 = mortgaged.iter().map(|s| land[s].lifting_cost()).sum();
    lifting + land[table.least_built(group)].house_cost
}

/// Whether the bank has a whole group's next building, and a seat could pay
/// for it by mortgaging other land.
pub(super) fn can_build(table: &Table, seat: usize, group: usize) -> bool {
    let level = table.fewest_buildings(group);
    if level == HOTEL || table.stock(Building::after(level)) == 0 {
        return false;
    }
    let lacking = next_cost(table, seat, group) - table.seats[seat].funds();
    let loans = || -> i64 {
        let streets = table.board.groups[group].set;
        let others = bare_streets(table, seat).without(streets);
        others.iter().map(|square| table.board.land[square].loan).sum()
    };
    lacking <= 0 || lacking <= loans()
}

/// The mortgage that a seat has the cash to lift, and that would earn most for
/// its cost.
fn next_lift(
    table: &Table,
    outlook: &BoardOutlook,
    seat: usize,
) -> Option<usize> {
    let place = &table.seats[seat];
    let cost = |square: usize| table.board.land[square].lifting_cost();
    let earns = |square: usize| {
        let rent = table.open_rent(seat, square) as f32;
        rent * outlook.rates[square] / cost(square).max(1) as f32
    };
    let visits = (table.count_left() - 1) as f32 * ROUNDS_TO_REPAY;
    let is_sound = |&square: &usize| {
        let left = place.cash() - cost(square);
        let interest =
            table.board.land[square].interest as f32 * outlook.dollar;
        let repays = || earns(square) * cost(square) as f32 * visits > interest;
        left >= 0 && (left >= table.highest_rent_for(seat) || repays())
    };
    let afforded = place.mortgaged.iter().filter(is_sound);
    afforded.max_by(|&a, &b| earns(a).total_cmp(&earns(b)))
}
