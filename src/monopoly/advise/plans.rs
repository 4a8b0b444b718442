//! The whole plans that the advised player could follow now. The expert's
//! judge picks those that are worth playing out.

use super::Position;
use super::playout::{Start, TurnPlan, WayOut};
use crate::monopoly::game::expert::{Judge, TurnStage};
use crate::monopoly::game::{Action, JailChoice, Set, Table};
use crate::sim::sort_by_figure;

/// A plan that the judge puts this far below the best is hopeless.
const HOPELESS: f32 = 0.06;

/// What plans that differ only in degree have in common.
#[derive(Clone, Copy, PartialEq)]
enum PlanFamily {
    /// What an expert would do.
    Expert,
    /// Building on a group, with cash or by borrowing.
    Build {
        group: usize,
        borrows: bool,
    },
    /// Lifting one mortgage, those of a group, or all.
    Lift,
    LiftGroup,
    LiftAll,
    /// Raising cash, with or without selling buildings.
    Raise {
        sells: bool,
    },
}

/// Some dealings, with the judge's chance after them.
struct Candidate {
    family: PlanFamily,
    actions: Vec<Action>,
    chance: f32,
}

/// The plans to play out, with at `most` so many dealings for each way out of
/// Jail. Unless there is a debt to raise, those without any come first.
pub(super) fn shortlist(position: &Position, most: usize) -> Vec<TurnPlan> {
    if let Some(debt) = position.debt {
        let ways = PlanSearch::at(position, None).ways_to_raise(debt, most);
        let plan = |actions| TurnPlan { jail: None, actions };
        return ways.into_iter().map(plan).collect();
    }
    let ways = ways_out(position);
    let bare = |&jail| TurnPlan { jail, actions: Vec::new() };
    let mut plans = Vec::from_iter(ways.iter().map(bare));
    let favourite = ways[0].map(|_| favourite_way_out(position));
    for jail in ways {
        let most = if jail == favourite { most } else { usize::from(most > 1) };
        let dealings = PlanSearch::at(position, jail).dealings(most);
        plans.extend(
            dealings.into_iter().map(|actions| TurnPlan { jail, actions }),
        );
    }
    plans
}

/// The ways to begin a turn in Jail, or else only `None`.
fn ways_out(position: &Position) -> Vec<Option<WayOut>> {
    let Position { table, seat, .. } = position;
    if position.token().jailed.is_none() || !position.is_on_turn() {
        return vec![None];
    }
    let mut ways = vec![Some(WayOut::Stay)];
    if table.may_pay_fine(*seat) {
        ways.push(Some(WayOut::Pay));
    }
    if table.first_jail_card(*seat).is_some() {
        ways.push(Some(WayOut::Card));
    }
    ways
}

/// The way out of Jail that an expert would take.
fn favourite_way_out(position: &Position) -> WayOut {
    match position.expert().jail_choice(&position.table, position.seat) {
        JailChoice::Throw => WayOut::Stay,
        JailChoice::Pay => WayOut::Pay,
        JailChoice::UseCard => WayOut::Card,
    }
}

/// A copy of a table, after a seat's dealings.
pub(super) fn dealt<'a>(
    table: &Table<'a>,
    seat: usize,
    actions: &[Action],
) -> Table<'a> {
    let mut table = table.clone();
    for &action in actions {
        table.deal(seat, action, |_, _| {});
    }
    table
}

/// The search for a seat's dealings at a table.
struct PlanSearch<'a> {
    table: Table<'a>,
    seat: usize,
    judge: Judge<'a>,
    /// Where the turn stands once the seat has done all that it will in it.
    stage: TurnStage,
    found: Vec<Candidate>,
}

impl<'a> PlanSearch<'a> {
    /// A search from where a way out of `jail` leaves the position.
    fn at(position: &'a Position, jail: Option<WayOut>) -> Self {
        let mut table = position.table.clone();
        if jail.is_some() {
            let start = Start::Plan(TurnPlan { jail, actions: Vec::new() });
            table.clone_from(position.begin(&start, (0, 0), ()).game.table());
        }
        let is_on_turn = position.is_on_turn();
        Self {
            table,
            seat: position.seat,
            judge: position.judge(),
            stage: if is_on_turn {
                TurnStage::Done
            } else {
                TurnStage::Rolling
            },
            found: Vec::new(),
        }
    }

    /// The `most` promising ways to build or to lift mortgages.
    fn dealings(mut self, most: usize) -> Vec<Vec<Action>> {
        let place = self.table.seats[self.seat];
        for group in place.whole_groups.iter() {
            self.add_building(group);
        }
        for square in place.mortgaged.iter() {
            self.add_lifting(PlanFamily::Lift, [square].into_iter().collect());
        }
        for group in place.groups.iter() {
            let land = self.table.board.groups[group].set.and(place.mortgaged);
            self.add_lifting(PlanFamily::LiftGroup, land);
        }
        self.add_lifting(PlanFamily::LiftAll, place.mortgaged);
        let actions = self.judge.building_plan(&self.table, self.seat);
        if !actions.is_empty() {
            self.add(PlanFamily::Expert, actions);
        }
        self.best(most)
    }

    /// Adds lifting the mortgages on some `land`, if there is the cash for it.
    fn add_lifting(&mut self, family: PlanFamily, land: Set) {
        let costs =
            land.iter().map(|it| self.table.board.land[it].lifting_cost());
        if !land.is_empty()
            && costs.sum::<i64>() <= self.table.seats[self.seat].cash()
        {
            self.add(family, land.iter().map(Action::Lift).collect());
        }
    }

    /// Adds building on a group: one building, each level, all that the cash
    /// allows, and all that mortgages do.
    fn add_building(&mut self, group: usize) {
        let mut steps = Vec::new();
        let mut actions = Vec::new();
        self.judge.trial.clone_from(&self.table);
        while self.judge.build_once(self.seat, group, &mut actions) {
            let trial = &self.judge.trial;
            let is_level =
                trial.fewest_buildings(group) == trial.most_buildings(group);
            let borrows = actions.iter().any(|action| action.raises_cash());
            steps.push((actions.clone(), is_level, borrows));
        }
        for (step, (actions, is_level, borrows)) in steps.iter().enumerate() {
            let next = steps.get(step + 1);
            let is_last = next.is_none_or(|(.., next)| next != borrows);
            if step == 0 || *is_level || is_last {
                let family = PlanFamily::Build { group, borrows: *borrows };
                self.add(family, actions.clone());
            }
        }
    }

    /// Judges some dealings, and adds them.
    fn add(&mut self, family: PlanFamily, actions: Vec<Action>) {
        let table = dealt(&self.table, self.seat, &actions);
        let chance = self.judge.chances(&table, self.stage)[self.seat];
        self.found.push(Candidate { family, actions, chance });
    }

    /// The `most` promising ways to raise a debt. Each begins with nothing,
    /// with one mortgage or with one group's buildings.
    fn ways_to_raise(mut self, debt: i64, most: usize) -> Vec<Vec<Action>> {
        let place = self.table.seats[self.seat];
        if place.cash() >= debt {
            return vec![Vec::new()];
        }
        self.add_raising(debt, Vec::new(), None);
        for action in place.land.iter().map(Action::Mortgage) {
            if self.table.allows(self.seat, action) {
                self.add_raising(debt, vec![action], None);
            }
        }
        for group in place.whole_groups.iter() {
            self.add_raising(debt, Vec::new(), Some(group));
            self.add_raising(debt, self.sales_on(group, debt), None);
        }
        self.best(most)
    }

    /// The sales of a group's buildings that go toward a debt.
    fn sales_on(&self, group: usize, debt: i64) -> Vec<Action> {
        let mut table = self.table.clone();
        let mut sales = Vec::new();
        while table.seats[self.seat].cash() < debt
            && table.most_buildings(group) > 0
        {
            let sale = Action::Sell(table.most_built(group));
            table.deal(self.seat, sale, |_, _| {});
            sales.push(sale);
        }
        sales
    }

    /// Adds a way to raise a debt that begins with some `actions`, and gives
    /// up a `first` group before the others.
    fn add_raising(
        &mut self,
        debt: i64,
        mut actions: Vec<Action>,
        first: Option<usize>,
    ) {
        let begun = dealt(&self.table, self.seat, &actions);
        actions.extend(self.judge.raise_from(&begun, self.seat, debt, first));
        let chance = self.judge.trial_chances(self.stage)[self.seat];
        let sells = actions.iter().any(|a| matches!(a, Action::Sell(_)));
        let family = PlanFamily::Raise { sells };
        self.found.push(Candidate { family, actions, chance });
    }

    /// The mortgages and the buildings that some dealings leave.
    fn result_of(&self, actions: &[Action]) -> (Set, Vec<u8>) {
        let table = dealt(&self.table, self.seat, actions);
        let buildings = table.deeds.iter().map(|deed| deed.buildings);
        (table.seats[self.seat].mortgaged, buildings.collect())
    }

    /// At `most` so many that differ: the best of each family, and then the
    /// best of the rest that are not hopeless.
    fn best(mut self, most: usize) -> Vec<Vec<Action>> {
        sort_by_figure(&mut self.found, |plan| -f64::from(plan.chance));
        let mut families = Vec::new();
        let mut leaders = Vec::new();
        let mut others = Vec::new();
        for candidate in &self.found {
            if !families.contains(&candidate.family) {
                families.push(candidate.family);
                leaders.push(&candidate.actions);
            } else if candidate.chance + HOPELESS >= self.found[0].chance {
                others.push(&candidate.actions);
            }
        }
        let mut results = Vec::new();
        let mut chosen = Vec::new();
        for actions in leaders.into_iter().chain(others) {
            let result = self.result_of(actions);
            if chosen.len() < most && !results.contains(&result) {
                results.push(result);
                chosen.push(actions.clone());
            }
        }
        chosen
    }
}
