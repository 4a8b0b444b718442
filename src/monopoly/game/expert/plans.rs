//! The candidate plans for building, lifting mortgages and raising cash, and
//! the expert's choice among them. Advice and training draw on the same lists.

use super::{BoardStats, Evaluator, TurnStage};
use crate::monopoly::game::{
    Action, BEST_HOUSES, Building, HOTEL, Squares, Table,
};
use crate::monopoly::{Group, Seat, Square};

/// The search gives up on a group after so many buildings in a row that do not
/// raise the chance of winning.
const MOST_MISSES: u32 = 2;
/// With fewer houses than this in the bank, they may run out.
const FEW_HOUSES: i64 = 8;

/// What a player could spend on. Each goal is reached in one or more steps, and
/// the actions up to any step are a candidate plan.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    /// Build on a whole group, mortgaging other land where the cash runs out.
    Build(Group),
    /// Lift mortgages one at a time, the best earner first.
    LiftEach,
    /// Lift all of these mortgages at once.
    Lift(Squares),
}

/// What a player who must raise cash gives up first. Each makes one candidate
/// plan.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sacrifice {
    /// Whatever earns least.
    Cheapest,
    /// One whole group, once the spare land is mortgaged.
    Group(Group),
    /// The buildings on one group, even before the spare land.
    Buildings(Group),
    /// One property.
    Mortgage(Square),
}

/// Every way in which a seat could begin to raise cash, the cheapest first.
pub(crate) fn sacrifices(table: &Table, seat: Seat) -> Vec<Sacrifice> {
    let player = &table.seats[seat];
    let mut all = vec![Sacrifice::Cheapest];
    for group in player.whole_groups.iter() {
        all.extend([Sacrifice::Group(group), Sacrifice::Buildings(group)]);
    }
    let open = player.spare_land().or(table.bare_streets(seat));
    all.extend(open.iter().map(Sacrifice::Mortgage));
    all
}

impl<'a> Evaluator<'a> {
    /// Every goal toward which a seat can afford a step: building, and then
    /// lifting.
    pub fn goals(&self, table: &Table, seat: Seat) -> Vec<Goal> {
        let player = &table.seats[seat];
        let mut goals = building_goals(table, seat);
        let lift = next_lift(table, self.stats(), seat);
        goals.extend(lift.map(|_| Goal::LiftEach));
        let groups = player.groups.iter().map(|g| table.board.groups[g].set);
        for land in groups.chain([player.mortgaged]) {
            let land = land.and(player.mortgaged);
            if land.iter().nth(1).is_some()
                && lifting_cost(table, land) <= player.cash()
                && !goals.contains(&Goal::Lift(land))
            {
                goals.push(Goal::Lift(land));
            }
        }
        goals
    }

    /// Takes the next step toward a goal on the trial table, and adds its
    /// actions to a `plan`. Returns false, with nothing done, if there is none.
    pub fn advance(
        &mut self,
        seat: Seat,
        goal: Goal,
        plan: &mut Vec<Action>,
    ) -> bool {
        let stats = self.stats();
        let trial = &mut self.trial;
        let steps = plan.len();
        match goal {
            Goal::Build(group) => {
                while can_build(trial, seat, group) {
                    build_once(trial, stats, seat, group, plan);
                    if is_worth_stopping(trial, seat, group, plan) {
                        break;
                    }
                }
            }
            Goal::LiftEach => {
                let next = next_lift(trial, stats, seat);
                lift(trial, seat, next.into_iter().collect(), plan);
            }
            Goal::Lift(land) => {
                if lifting_cost(trial, land) <= trial.seats[seat].cash() {
                    lift(trial, seat, land, plan);
                }
            }
        }
        plan.len() > steps
    }

    /// The plan that raises an `amount` by giving up one thing `first`. It
    /// leaves the trial table as it is once the amount is paid.
    pub fn raise(
        &mut self,
        table: &Table<'a>,
        seat: Seat,
        amount: i64,
        first: Sacrifice,
    ) -> Vec<Action> {
        let stats = self.stats();
        let trial = &mut self.trial;
        trial.clone_from(table);
        let mut plan = Vec::new();
        while trial.seats[seat].cash() < amount
            && let Some(action) = next_to_raise(trial, stats, seat, first)
        {
            add_action(trial, seat, action, &mut plan);
        }
        trial.transfer(Some(seat), None, amount);
        plan
    }

    /// The best way for a seat to raise an `amount` that is within its means.
    pub(super) fn best_raising(
        &mut self,
        table: &Table<'a>,
        seat: Seat,
        amount: i64,
    ) -> Vec<Action> {
        let mut best = self.raise(table, seat, amount, Sacrifice::Cheapest);
        // Which spare land to mortgage matters too little to be worth a search.
        if table.seats[seat].funds() >= amount {
            return best;
        }
        let mut best_chance = self.trial_chances(TurnStage::Building)[seat];
        for first in sacrifices(table, seat).into_iter().skip(1) {
            let plan = self.raise(table, seat, amount, first);
            if plan.iter().all(|action| best.contains(action))
                && plan.len() == best.len()
            {
                continue;
            }
            let chance = self.trial_chances(TurnStage::Building)[seat];
            if chance > best_chance {
                (best, best_chance) = (plan, chance);
            }
        }
        best
    }

    /// The best plan for a seat to end its turn with; empty if that is to keep
    /// its cash. It builds first. Then, if it `may_lift` and has not had to
    /// borrow, it lifts mortgages one at a time.
    pub fn best_spending(
        &mut self,
        table: &Table<'a>,
        seat: Seat,
        may_lift: bool,
    ) -> Vec<Action> {
        let mut search = Search {
            evaluator: self,
            table,
            seat,
            plan: Vec::new(),
            chance: None,
        };
        search.choose_among(building_goals(table, seat));
        let has_mortgage = !table.seats[seat].mortgaged.is_empty();
        if may_lift && has_mortgage && !borrows(&search.plan) {
            search.try_goal(search.plan.clone(), Goal::LiftEach);
        }
        search.plan
    }
}

/// The search for what a seat should spend on, with the best plan so far.
struct Search<'t, 'a> {
    evaluator: &'t mut Evaluator<'a>,
    table: &'t Table<'a>,
    seat: Seat,
    plan: Vec<Action>,
    /// The seat's chance after the plan. Most turns have no plan to compare it
    /// with, so it is found only when needed.
    chance: Option<f32>,
}

impl Search<'_, '_> {
    /// Greedy search: extends the best plan toward whichever goal raises the
    /// chance most, and repeats with the other goals until none does.
    fn choose_among(&mut self, mut goals: Vec<Goal>) {
        while !goals.is_empty() {
            let begun = self.plan.clone();
            let mut best = None;
            for (index, &goal) in goals.iter().enumerate() {
                if self.try_goal(begun.clone(), goal) {
                    best = Some(index);
                }
            }
            let Some(best) = best else { return };
            goals.remove(best);
        }
    }

    /// Extends a `plan` step by step toward a goal. Returns whether any step
    /// gave the best plan so far.
    fn try_goal(&mut self, mut plan: Vec<Action>, goal: Goal) -> bool {
        self.evaluator.trial.clone_from(self.table);
        self.evaluator.trial.deal_all(self.seat, &plan);
        let (mut has_improved, mut misses) = (false, 0);
        while misses < MOST_MISSES
            && self.evaluator.advance(self.seat, goal, &mut plan)
        {
            if self.keep_if_best(&plan) {
                has_improved = true;
                misses = 0;
            } else if let Goal::Build(group) = goal {
                // The first houses earn little, but lead to those that do.
                let level = self.evaluator.trial.most_buildings(group);
                misses += u32::from(level >= BEST_HOUSES);
            } else {
                break;
            }
        }
        has_improved
    }

    /// Keeps the `plan` that led to the trial table if it is the best so far.
    fn keep_if_best(&mut self, plan: &[Action]) -> bool {
        let Self { table, seat, .. } = *self;
        // A hotel frees four houses. What that costs shows only many turns on,
        // and the network misses it.
        if self.evaluator.trial.hotels < table.hotels
            && table.houses < FEW_HOUSES
            && table.rivals_lack_houses(seat)
        {
            return false;
        }
        let unchanged = || self.evaluator.chances(table, TurnStage::Done)[seat];
        let best = self.chance.get_or_insert_with(unchanged);
        let chance = self.evaluator.trial_chances(TurnStage::Done)[seat];
        let is_best = chance > *best;
        if is_best {
            *best = chance;
            plan.clone_into(&mut self.plan);
        }
        is_best
    }
}

fn building_goals(table: &Table, seat: Seat) -> Vec<Goal> {
    let groups = table.seats[seat].whole_groups.iter();
    let sites = groups.filter(|&group| can_build(table, seat, group));
    sites.map(Goal::Build).collect()
}

/// Whether a plan mortgages or sells anything.
pub(crate) fn borrows(plan: &[Action]) -> bool {
    plan.iter().any(|action| action.raises_cash())
}

/// Makes a seat pay on a trial table, raising what it lacks most cheaply.
pub(super) fn pay(
    trial: &mut Table,
    stats: &BoardStats,
    (seat, to): (Seat, Option<Seat>),
    amount: i64,
) {
    let amount = amount.min(trial.can_raise(seat));
    while trial.seats[seat].cash() < amount
        && let Some(action) =
            next_to_raise(trial, stats, seat, Sacrifice::Cheapest)
    {
        trial.deal_all(seat, &[action]);
    }
    trial.transfer(Some(seat), to, amount);
}

fn add_action(
    trial: &mut Table,
    seat: Seat,
    action: Action,
    plan: &mut Vec<Action>,
) {
    trial.deal_all(seat, &[action]);
    plan.push(action);
}

/// The next thing to give up after the `first`: spare land, then bare groups,
/// and then the building that earns least.
fn next_to_raise(
    table: &Table,
    stats: &BoardStats,
    seat: Seat,
    first: Sacrifice,
) -> Option<Action> {
    let player = &table.seats[seat];
    let mortgage =
        |land| least_earning(table, stats, land).map(Action::Mortgage);
    let sale = |group| {
        let is_built = table.most_buildings(group) > 0;
        is_built.then(|| Action::Sell(table.most_built(group)))
    };
    let spare = || mortgage(player.spare_land());
    let preferred = match first {
        Sacrifice::Cheapest => None,
        Sacrifice::Group(group) => {
            let open = table.board.groups[group].set.without(player.mortgaged);
            spare().or_else(|| sale(group)).or_else(|| mortgage(open))
        }
        Sacrifice::Buildings(group) => sale(group),
        Sacrifice::Mortgage(square) => {
            (!table.deeds[square].mortgaged).then_some(Action::Mortgage(square))
        }
    };
    preferred
        .or_else(spare)
        .or_else(|| mortgage(table.bare_streets(seat)))
        .or_else(|| table.least_earning_building(seat).map(Action::Sell))
}

/// The square among some `land` that earns least for its loan.
fn least_earning(
    table: &Table,
    stats: &BoardStats,
    land: Squares,
) -> Option<Square> {
    let earns = |square: Square| {
        let income = table.deeds[square].rent() as f32 * stats.rates[square];
        income / table.board.land[square].loan.max(1) as f32
    };
    land.iter().min_by(|&a, &b| earns(a).total_cmp(&earns(b)))
}

/// Whether the bank has a whole group's next building, and a seat could pay
/// for it by mortgaging other land.
fn can_build(table: &Table, seat: Seat, group: Group) -> bool {
    let level = table.fewest_buildings(group);
    if level == HOTEL || table.stock(Building::after(level)) == 0 {
        return false;
    }
    let lacking = next_cost(table, group) - table.seats[seat].funds();
    let streets = table.board.groups[group].set;
    lacking <= 0
        || lacking <= table.loans(table.bare_streets(seat).without(streets))
}

/// What the next building on a whole group costs, with lifting its mortgages.
fn next_cost(table: &Table, group: Group) -> i64 {
    let house = table.board.land[table.least_built(group)].house_cost;
    house + lifting_cost(table, table.board.groups[group].set)
}

/// Adds a building to a group for which `can_build` holds, after the mortgaging
/// and lifting that it takes.
fn build_once(
    trial: &mut Table,
    stats: &BoardStats,
    seat: Seat,
    group: Group,
    plan: &mut Vec<Action>,
) {
    let streets = trial.board.groups[group].set;
    let cost = next_cost(trial, group);
    while trial.seats[seat].cash() < cost {
        let others = || trial.bare_streets(seat).without(streets);
        let square =
            least_earning(trial, stats, trial.seats[seat].spare_land())
                .or_else(|| least_earning(trial, stats, others()))
                .expect("`can_build` counted the loans");
        add_action(trial, seat, Action::Mortgage(square), plan);
    }
    lift(trial, seat, streets, plan);
    add_action(trial, seat, Action::Build(trial.least_built(group)), plan);
}

/// Whether a `plan` that has built so far on a group is a candidate. Single
/// houses earn little at first, so those are judged only where the streets are
/// level, or where the cash in hand runs out.
fn is_worth_stopping(
    trial: &Table,
    seat: Seat,
    group: Group,
    plan: &[Action],
) -> bool {
    let most = trial.most_buildings(group);
    most >= BEST_HOUSES
        || most == trial.fewest_buildings(group)
        || trial.seats[seat].cash() < next_cost(trial, group) && !borrows(plan)
}

/// What lifting every mortgage on some `land` costs.
fn lifting_cost(table: &Table, land: Squares) -> i64 {
    let mortgaged = land.iter().filter(|&s| table.deeds[s].mortgaged);
    mortgaged.map(|square| table.board.land[square].lifting_cost()).sum()
}

/// Lifts every mortgage on some `land`, for which the seat has the cash.
fn lift(trial: &mut Table, seat: Seat, land: Squares, plan: &mut Vec<Action>) {
    for square in land.and(trial.seats[seat].mortgaged).iter() {
        add_action(trial, seat, Action::Lift(square), plan);
    }
}

/// The mortgage that a seat has the cash to lift, and that would earn most for
/// its cost.
fn next_lift(table: &Table, stats: &BoardStats, seat: Seat) -> Option<Square> {
    let player = &table.seats[seat];
    let cost = |square: Square| table.board.land[square].lifting_cost();
    let earns = |square: Square| {
        let rent = table.open_rent(seat, square) as f32;
        rent * stats.rates[square] / cost(square).max(1) as f32
    };
    let afforded =
        player.mortgaged.iter().filter(|&square| cost(square) <= player.cash());
    afforded.max_by(|&a, &b| earns(a).total_cmp(&earns(b)))
}
