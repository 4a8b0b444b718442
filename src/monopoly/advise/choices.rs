//! Names the plans that were played out, and ranks them.

use std::cmp::Reverse;

use serde::Serialize;

use super::plans::dealt;
use super::position::level_in_words;
use super::{Outcomes, Scenario, Situation, TurnPlan, is_clear_loss};
use crate::monopoly::game::{Action, HOTEL, JailChoice, Squares, Table};
use crate::monopoly::{Group, Seat, Square};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::{counted, joined, listed};

/// The houses that fill a street.
const FULL: u8 = HOTEL - 1;
const HOLD: &str = "hold at four houses";

/// What a choice does, apart from leaving Jail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChoiceKind {
    /// No dealings with the bank.
    Nothing,
    /// Stay at four houses, or build up to that, while houses are short.
    Hold,
    /// Build, after any mortgaging and lifting that this takes.
    Build,
    /// Only lift mortgages.
    Lift,
    /// Mortgage or sell, to pay a debt.
    Raise,
}

/// How one choice fared.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The choice in words.
    pub choice: String,
    /// What the choice does.
    pub kind: ChoiceKind,
    /// How it begins a turn in Jail, if the player is there.
    pub jail: Option<JailChoice>,
    /// Its dealings with the bank in words, in order.
    #[serde(skip)]
    pub dealings: Vec<String>,
    /// All the money that it spends.
    pub cost: i64,
    /// The chance to win after it.
    pub wins: Estimate,
    /// Its wins less those of the best choice, on the same dice.
    pub versus_best: Estimate,
}

/// The scenario that won most, and the `plans` as choices, in the order to
/// advise them.
///
/// Plans that the games cannot tell from the best come first, in an order that
/// no seed changes: the cheaper first, but leaving Jail while much land is
/// unsold. The others follow by their wins.
pub(super) fn ranked(
    position: &Situation,
    plans: &[TurnPlan],
    outcomes: &Outcomes,
) -> (Scenario, Vec<Choice>) {
    let scenario = |plan: &TurnPlan| Scenario::Plan(plan.clone());
    let most_wins = |plan: &&TurnPlan| {
        Reverse(outcomes.won(&scenario(plan), position.seat))
    };
    let best = plans.iter().min_by_key(most_wins);
    let best = scenario(best.expect("there is always a plan"));
    let choice =
        |plan| Choice::of(position, plan, (&best, plans.len()), outcomes);
    let (mut worse, mut ranked): (Vec<_>, Vec<_>) =
        plans.iter().map(choice).partition(|c| is_clear_loss(&c.versus_best));
    let is_early = has_much_unsold(&position.table);
    ranked.sort_by_key(|c| {
        (is_early && c.jail == Some(JailChoice::Stay), c.cost)
    });
    sort_by_figure(&mut worse, |c| -c.wins.simulated.unwrap_or_default());
    ranked.append(&mut worse);
    (best, ranked)
}

/// Whether the bank has at least a third of the land.
fn has_much_unsold(table: &Table) -> bool {
    let squares = || table.deeds.keys();
    let unsold = squares().filter(|&s| table.is_for_sale(s)).count();
    3 * unsold >= squares().filter(|&s| table.board.is_property(s)).count()
}

impl Choice {
    /// How a plan fared beside the `best` scenario, which was picked from so
    /// many.
    fn of(
        position: &Situation,
        plan: &TurnPlan,
        best: (&Scenario, usize),
        outcomes: &Outcomes,
    ) -> Self {
        let Situation { table, seat, .. } = position;
        let after = dealt(table, *seat, &plan.actions);
        let change = PlanChange { before: table, after, seat: *seat };
        let mut kind = change.kind();
        let mut dealings = change.in_words();
        let is_bare = plan.jail.is_some() && plan.actions.is_empty();
        if position.debt.is_none() && !is_bare && change.holds() {
            kind = ChoiceKind::Hold;
            dealings.push(HOLD.to_owned());
        }
        let scenario = Scenario::Plan(plan.clone());
        Self {
            choice: name(&dealings, plan.jail),
            kind,
            jail: plan.jail,
            dealings,
            cost: cost(position, plan),
            wins: outcomes.wins(&scenario, *seat),
            versus_best: outcomes.gain_over_best(&scenario, best, *seat),
        }
    }
}

fn name(dealings: &[String], jail: Option<JailChoice>) -> String {
    let way = jail.map(|way| match way {
        JailChoice::Stay => "stay",
        JailChoice::Pay => "pay",
        JailChoice::Card => "card",
    });
    let name = joined(dealings.iter().map(String::as_str).chain(way), ", ");
    if name.is_empty() { "nothing".to_owned() } else { name }
}

fn cost(position: &Situation, plan: &TurnPlan) -> i64 {
    let land = &position.table.board.land;
    let spent = plan.actions.iter().map(|&action| match action {
        Action::Build(square) => land[square].house_cost,
        Action::Lift(square) => land[square].lifting_cost(),
        Action::Sell(_) | Action::Mortgage(_) => 0,
    });
    let pays = plan.jail == Some(JailChoice::Pay);
    let fine = pays.then_some(position.rules().amounts.jail_fine);
    spent.chain(fine).chain(position.debt).sum()
}

/// The difference that a plan makes to a table.
struct PlanChange<'t, 'a> {
    before: &'t Table<'a>,
    after: Table<'a>,
    seat: Seat,
}

impl PlanChange<'_, '_> {
    /// The squares that the plan mortgages, and those that it lifts.
    fn mortgages(&self) -> (Squares, Squares) {
        let before = self.before.seats[self.seat].mortgaged;
        let after = self.after.seats[self.seat].mortgaged;
        (after.without(before), before.without(after))
    }

    /// The buildings that the plan adds to a group; below 0 if it sells.
    fn added(&self, group: Group) -> i64 {
        let on = |table: &Table, s: Square| i64::from(table.deeds[s].buildings);
        let squares = self.before.board.groups[group].squares.iter();
        squares.map(|&s| on(&self.after, s) - on(self.before, s)).sum()
    }

    fn groups(&self) -> impl Iterator<Item = Group> {
        self.before.seats[self.seat].whole_groups.iter()
    }

    /// The kind of choice, but never `Hold`.
    fn kind(&self) -> ChoiceKind {
        let (mortgaged, lifted) = self.mortgages();
        let added: i64 = self.groups().map(|group| self.added(group)).sum();
        if added > 0 {
            ChoiceKind::Build
        } else if added < 0 || !mortgaged.is_empty() {
            ChoiceKind::Raise
        } else if !lifted.is_empty() {
            ChoiceKind::Lift
        } else {
            ChoiceKind::Nothing
        }
    }

    /// Whether the plan keeps a shortage going: it stops at four houses a
    /// street, and leaves the bank fewer houses than the rivals have room for.
    fn holds(&self) -> bool {
        let table = &self.after;
        let is_full = |group| {
            table.fewest_buildings(group) == FULL
                && table.most_buildings(group) == FULL
        };
        let stops = match self.kind() {
            ChoiceKind::Nothing => self.groups().any(is_full),
            ChoiceKind::Build => {
                self.groups().filter(|&g| self.added(g) > 0).all(is_full)
            }
            _ => false,
        };
        stops && table.rivals_lack_houses(self.seat)
    }

    /// The plan's steps, in an order in which they can be taken.
    fn in_words(&self) -> Vec<String> {
        let rules = self.before.board.rules;
        let names = |land: Squares| {
            listed(land.iter().map(|square| rules.name_of(square)), "and")
        };
        let (mortgaged, lifted) = self.mortgages();
        let sold = self.groups().filter(|&group| self.added(group) < 0);
        let mut steps = Vec::from_iter(sold.map(|group| self.selling(group)));
        if !mortgaged.is_empty() {
            steps.push(format!("mortgage {}", names(mortgaged)));
        }
        if !lifted.is_empty() {
            let is_all = self.after.seats[self.seat].mortgaged.is_empty();
            let count = lifted.iter().count();
            steps.push(if is_all && count > 2 {
                format!("lift all {count} mortgages")
            } else {
                format!("lift {}", names(lifted))
            });
        }
        let built = self.groups().filter(|&group| self.added(group) > 0);
        steps.extend(built.map(|group| self.building(group)));
        steps
    }

    fn selling(&self, group: Group) -> String {
        let name = &self.before.board.rules.groups[group].name;
        let had_hotel = self.before.most_buildings(group) == HOTEL;
        let kind = if had_hotel { "building" } else { "house" };
        let sold = counted(self.added(group).unsigned_abs(), kind);
        format!("sell {sold} on {name}")
    }

    fn building(&self, group: Group) -> String {
        let table = &self.after;
        let rules = table.board.rules;
        let name = &rules.groups[group].name;
        let level = table.most_buildings(group);
        let squares = table.board.groups[group].squares.iter().copied();
        let on = |table: &Table, square: Square| table.deeds[square].buildings;
        let added = self.added(group);
        let site = squares.clone().find(|&s| on(table, s) > on(self.before, s));
        if let Some(square) = site.filter(|_| added == 1) {
            let kind = if level == HOTEL { "hotel" } else { "house" };
            return format!("build a {kind} on {}", rules.name_of(square));
        }
        match (level, level == table.fewest_buildings(group)) {
            (HOTEL, true) => format!("build {name} to hotels"),
            (HOTEL, false) => {
                let hotels = squares.filter(|&s| on(table, s) == HOTEL).count();
                format!("build {name} to {}", counted(hotels as u64, "hotel"))
            }
            (_, true) => {
                format!("build {name} to {} each", level_in_words(level))
            }
            (_, false) => format!("build {added} houses on {name}"),
        }
    }
}
