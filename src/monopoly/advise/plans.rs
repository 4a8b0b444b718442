//! Picks which of the expert's candidate plans are worth playing out.

use super::{Scenario, Situation, TurnPlan};
use crate::monopoly::Seat;
use crate::monopoly::game::expert::{Goal, TurnStage, borrows, sacrifices};
use crate::monopoly::game::{Action, JailChoice, Table};
use crate::sim::sort_by_figure;

/// A plan whose learned chance is this far below the best is not played out.
const HOPELESS: f32 = 0.06;

/// What plans that differ only in degree have in common.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    /// The plan that an expert would follow, which may have several goals.
    Expert,
    /// Steps toward one goal, paid from the cash in hand or by borrowing.
    Spend { goal: Goal, borrows: bool },
    /// Raising a debt, by mortgages alone or by selling buildings too.
    Raise { sells: bool },
}

/// Some actions, with the learned chance of winning after them.
struct Candidate {
    family: Family,
    actions: Vec<Action>,
    chance: f32,
}

/// The plans to play out. Without a debt they are each choice in Jail alone,
/// and then `most` with dealings; a choice in Jail that an expert would not
/// make gets only one of those.
pub(super) fn shortlist(position: &Situation, most: usize) -> Vec<TurnPlan> {
    let Situation { table, seat, .. } = position;
    if let Some(debt) = position.debt {
        let ways = best(table, *seat, raising(position, debt), most);
        return ways.map(|actions| TurnPlan { jail: None, actions }).collect();
    }
    let choices = jail_choices(position);
    let bare = |jail| TurnPlan { jail, actions: Vec::new() };
    let mut plans = Vec::from_iter(choices.iter().copied().map(bare));
    let favourite = choices[0].map(|_| position.expert().jail_choice(table));
    for jail in choices {
        let most = if jail == favourite { most } else { usize::from(most > 1) };
        let begun = position.begin(&Scenario::Plan(bare(jail)), (0, 0), ());
        let table = begun.game.table();
        let ways = best(table, *seat, spending(position, table), most);
        plans.extend(ways.map(|actions| TurnPlan { jail, actions }));
    }
    plans
}

/// The ways to begin a turn in Jail, or else only `None`.
fn jail_choices(position: &Situation) -> Vec<Option<JailChoice>> {
    let Situation { table, seat, .. } = position;
    if position.token().jailed.is_none() || !position.is_on_turn() {
        return vec![None];
    }
    let mut choices = vec![Some(JailChoice::Stay)];
    if table.may_pay_fine(*seat) {
        choices.push(Some(JailChoice::Pay));
    }
    if table.first_jail_card(*seat).is_some() {
        choices.push(Some(JailChoice::Card));
    }
    choices
}

/// Where the turn stands once the advised player has done all that they will.
fn stage(position: &Situation) -> TurnStage {
    if position.is_on_turn() { TurnStage::Done } else { TurnStage::Rolling }
}

/// Every step toward every goal at a `table`, and the expert's own plan.
fn spending<'a>(position: &'a Situation, table: &Table<'a>) -> Vec<Candidate> {
    let (seat, stage) = (position.seat, stage(position));
    let mut evaluator = position.evaluator();
    let mut candidates = Vec::new();
    for goal in evaluator.goals(table, seat) {
        let mut actions = Vec::new();
        evaluator.trial.clone_from(table);
        while evaluator.advance(seat, goal, &mut actions) {
            candidates.push(Candidate {
                family: Family::Spend { goal, borrows: borrows(&actions) },
                actions: actions.clone(),
                chance: evaluator.trial_chances(stage)[seat],
            });
        }
    }
    let actions = evaluator.best_spending(table, seat, true);
    if !actions.is_empty() {
        let chance =
            evaluator.chances(&dealt(table, seat, &actions), stage)[seat];
        candidates.push(Candidate { family: Family::Expert, actions, chance });
    }
    candidates
}

/// Every way to raise a `debt`.
fn raising(position: &Situation, debt: i64) -> Vec<Candidate> {
    let Situation { table, seat, .. } = position;
    let mut evaluator = position.evaluator();
    let candidate = |first| {
        let actions = evaluator.raise(table, *seat, debt, first);
        let chance = evaluator.trial_chances(stage(position))[*seat];
        let sells = actions.iter().any(|a| matches!(a, Action::Sell(_)));
        Candidate { family: Family::Raise { sells }, actions, chance }
    };
    sacrifices(table, *seat).into_iter().map(candidate).collect()
}

/// At `most` so many `candidates` that end differently: the best of each
/// family, and then the best of the rest that are not hopeless.
fn best(
    table: &Table,
    seat: Seat,
    mut candidates: Vec<Candidate>,
    most: usize,
) -> impl Iterator<Item = Vec<Action>> + use<> {
    sort_by_figure(&mut candidates, |plan| -f64::from(plan.chance));
    let least = candidates.first().map_or(0.0, |best| best.chance - HOPELESS);
    let (mut families, mut leaders, mut others) = (vec![], vec![], vec![]);
    for Candidate { family, actions, chance } in candidates {
        if !families.contains(&family) {
            families.push(family);
            leaders.push(actions);
        } else if chance >= least {
            others.push(actions);
        }
    }
    leaders.append(&mut others);
    let mut endings = Vec::new();
    leaders.retain(|actions| {
        let deeds = dealt(table, seat, actions).deeds;
        let is_new = !endings.contains(&deeds);
        endings.push(deeds);
        is_new
    });
    leaders.into_iter().take(most)
}

/// A copy of a table, after a seat's `actions`.
pub(super) fn dealt<'a>(
    table: &Table<'a>,
    seat: Seat,
    actions: &[Action],
) -> Table<'a> {
    let mut table = table.clone();
    table.deal_all(seat, actions);
    table
}
