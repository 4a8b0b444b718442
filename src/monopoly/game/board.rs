//! What a game looks up about its rule set, worked out once for all games.

use super::Squares;
use crate::monopoly::returns::{GroupReturns, ReturnsAnswer};
use crate::monopoly::rules::{STREET_RENTS, SquareKind};
use crate::monopoly::{ByGroup, BySquare, Group, RuleSet, Square};
use crate::sim::sort_by_figure;
use crate::text::Result;

const PERCENT: i64 = 100;
/// The houses on a street up to which building pays best.
pub(super) const BEST_HOUSES: u8 = 3;

/// A rule set, with its prices and its exact returns.
pub(crate) struct Board<'a> {
    pub rules: &'a RuleSet,
    /// All zero for a square that cannot be owned.
    pub land: BySquare<Land>,
    pub groups: ByGroup<GroupFigures>,
    pub dearest_first: Vec<Group>,
    /// The mean throw, rounded down.
    pub usual_throw: i64,
    /// The square whose tax may be paid as a share of worth, by a house rule.
    pub percent_tax: Option<Square>,
}

/// The amounts printed on a title deed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Land {
    pub group: Group,
    pub kind: SquareKind,
    pub price: i64,
    /// What a mortgage raises.
    pub loan: i64,
    pub interest: i64,
    pub house_cost: i64,
    /// What the bank pays for a building.
    pub house_resale: i64,
    /// A street's rents in a whole group, by its buildings.
    pub whole_rents: [i64; STREET_RENTS],
}

/// A group's members and its exact returns.
pub(crate) struct GroupFigures {
    /// In board order.
    pub squares: Vec<Square>,
    pub set: Squares,
    pub has_streets: bool,
    pub price: f64,
    /// The cost of one more building on each street.
    pub level_cost: f64,
    /// The mean rent from one opponent's roll. For streets it is by the
    /// buildings on each, and otherwise by the number owned, less one.
    pub income: Vec<f64>,
    /// By the houses now on each street: the extra rent per roll for each
    /// dollar of building further. The first two houses share in the return of
    /// the third, since they lead to it. It is 0 where nothing can be built.
    pub building_returns: [f64; STREET_RENTS],
}

impl<'a> Board<'a> {
    /// Refuses a board that takes no houses, or that traps a token.
    pub fn new(rules: &'a RuleSet) -> Result<Self> {
        let returns = ReturnsAnswer::of(rules)?;
        let group = |(group, returns)| GroupFigures::of(rules, group, returns);
        let groups: ByGroup<_> =
            rules.groups.keys().zip(&returns.groups).map(group).collect();
        let streets = groups.keys().rev().filter(|&g| groups[g].has_streets);
        let mut dearest_first: Vec<_> = streets.collect();
        sort_by_figure(&mut dearest_first, |&g| -groups[g].price);
        let land = rules.squares.keys().map(|s| Land::of(rules, s)).collect();
        let usual_throw = rules.dice as i64 * (i64::from(rules.sides) + 1) / 2;
        let percent_tax =
            rules.income_tax().filter(|_| rules.house.percent_tax);
        Ok(Self {
            rules,
            land,
            groups,
            dearest_first,
            usual_throw,
            percent_tax,
        })
    }

    pub fn is_property(&self, square: Square) -> bool {
        self.land.get(square).is_some_and(|land| land.kind.is_property())
    }

    pub fn group_of(&self, square: Square) -> &GroupFigures {
        &self.groups[self.land[square].group]
    }
}

impl GroupFigures {
    fn of(rules: &RuleSet, group: Group, returns: &GroupReturns) -> Self {
        let squares = rules.members(group);
        let members = || squares.iter().map(|&square| &rules.squares[square]);
        let price: i64 = members().map(|square| square.price).sum();
        let level_cost = members().map(|s| s.house_cost).sum::<i64>() as f64;
        let income: Vec<_> =
            returns.levels.iter().map(|level| level.rent_per_roll).collect();
        let building_return = |from: usize| {
            if from + 1 >= income.len() {
                return 0.0;
            }
            let to = usize::from(BEST_HOUSES).clamp(from + 1, income.len() - 1);
            (income[to] - income[from])
                / (level_cost * (to - from) as f64).max(1.0)
        };
        Self {
            set: squares.iter().copied().collect(),
            has_streets: returns.has_streets,
            price: price as f64 / squares.len() as f64,
            level_cost,
            building_returns: std::array::from_fn(building_return),
            income,
            squares,
        }
    }
}

impl Land {
    /// Loans and resales round down, and interest rounds up.
    fn of(rules: &RuleSet, square: Square) -> Self {
        let amounts = &rules.amounts;
        let square = &rules.squares[square];
        let loan = square.price * amounts.mortgage_percent / PERCENT;
        let mut whole_rents = [0; STREET_RENTS];
        if square.kind == SquareKind::Street {
            whole_rents.copy_from_slice(&square.rents);
            whole_rents[0] *= rules.group_rent;
        }
        Self {
            whole_rents,
            group: square.group.unwrap_or_default(),
            kind: square.kind,
            price: square.price,
            loan,
            interest: (loan * amounts.interest_percent + PERCENT - 1) / PERCENT,
            house_cost: square.house_cost,
            house_resale: square.house_cost * amounts.sell_back_percent
                / PERCENT,
        }
    }

    pub fn lifting_cost(&self) -> i64 {
        self.loan + self.interest
    }
}
