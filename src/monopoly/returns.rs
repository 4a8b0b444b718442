//! What each property earns, and the best order in which to build.

use std::fmt;

use serde::{Serialize, Serializer};

use super::limits::{OPPONENTS, check_range};
use super::rules::{STREET_RENTS, SquareKind};
use super::walk::{LongRun, SquareLabel};
use super::{Group, RuleSet, Square};
use crate::sim::sort_by_figure;
use crate::text::Result;

/// How soon does each property, group and building pay for itself?
///
/// ```
/// use dicesim::monopoly::{ReturnsQuestion, RuleSet};
///
/// let rules = RuleSet::built_in("official")?;
/// let answer = ReturnsQuestion { rules, opponents: None }.answer()?;
/// assert_eq!(answer.ranked()[0].group, "orange");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ReturnsQuestion {
    /// The board and its rules.
    pub rules: RuleSet,
    /// With a number of opponents, paybacks are also given in rounds.
    pub opponents: Option<u64>,
}

impl ReturnsQuestion {
    /// Works out the exact returns.
    ///
    /// # Errors
    ///
    /// If the board takes no houses, or the opponents are not 1 to 20.
    pub fn answer(&self) -> Result<ReturnsAnswer> {
        let mut answer = ReturnsAnswer::of(&self.rules)?;
        if let Some(opponents) = self.opponents {
            check_range("opponents", opponents, 1..=OPPONENTS)?;
            answer.against(opponents);
        }
        Ok(answer)
    }
}

/// How far a property or a group is developed. JSON has it in words.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Development {
    /// A street without the rest of its group.
    Lone,
    /// A whole group of streets, with no buildings.
    Group,
    /// So many houses on each street.
    Houses(usize),
    /// A hotel on each street.
    Hotel,
    /// So many railroads or utilities with one owner.
    Owned(usize),
}

impl fmt::Display for Development {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lone => write!(out, "lone"),
            Self::Group => write!(out, "group"),
            Self::Houses(1) => write!(out, "1 house"),
            Self::Houses(houses) => write!(out, "{houses} houses"),
            Self::Hotel => write!(out, "hotel"),
            Self::Owned(owned) => write!(out, "own {owned}"),
        }
    }
}

impl Serialize for Development {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// An outlay and what it earns from one opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outlay {
    /// The level that the outlay reaches.
    pub level: Development,
    /// The money spent.
    pub cost: f64,
    /// The mean rent for each roll of an opponent.
    pub rent_per_roll: f64,
    /// The opponents' rolls until the outlay pays for itself; `None` if it
    /// never does.
    pub payback_rolls: Option<f64>,
    /// The same in rounds, if the number of opponents was given.
    pub payback_rounds: Option<f64>,
}

impl Outlay {
    fn new(level: Development, cost: f64, rent_per_roll: f64) -> Self {
        let payback_rolls = (rent_per_roll > 0.0).then(|| cost / rent_per_roll);
        Self { level, cost, rent_per_roll, payback_rolls, payback_rounds: None }
    }

    /// What this level adds to a `lower` one.
    fn over(&self, lower: &Self) -> Self {
        let rent = self.rent_per_roll - lower.rent_per_roll;
        Self::new(self.level, self.cost - lower.cost, rent)
    }

    /// The payback in rolls for sorting: infinite if there is none.
    pub(crate) fn payback(&self) -> f64 {
        self.payback_rolls.unwrap_or(f64::INFINITY)
    }
}

/// One property at every level.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PropertyReturns {
    /// The square.
    #[serde(flatten)]
    pub label: SquareLabel,
    /// The returns at each level, from the least outlay up.
    pub levels: Vec<Outlay>,
}

/// One group at every level.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupReturns {
    /// The group's name.
    pub group: String,
    /// The returns at each level, from the least outlay up.
    pub levels: Vec<Outlay>,
    /// The group's red, green and blue.
    #[serde(skip)]
    pub colour: [u8; 3],
    /// Whether the group can be built on.
    #[serde(skip)]
    pub has_streets: bool,
}

impl GroupReturns {
    /// The level that pays for itself soonest.
    pub fn best(&self) -> &Outlay {
        let best = self
            .levels
            .iter()
            .min_by(|a, b| a.payback().total_cmp(&b.payback()));
        best.unwrap_or(&self.levels[0])
    }
}

/// Building on a property or a group, up to a level: the extra cost and rent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BuildStep {
    /// The name of the property or the group.
    pub name: String,
    /// The level before the step.
    pub from: Development,
    /// The level after the step, with the extra cost and rent.
    #[serde(flatten)]
    pub extra: Outlay,
}

/// What everything on a board earns. All figures are exact.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReturnsAnswer {
    /// The number of opponents, if it was given.
    pub opponents: Option<u64>,
    /// The mean rolls in a turn.
    pub rolls_per_turn: f64,
    /// Each property, in board order.
    pub properties: Vec<PropertyReturns>,
    /// Each group, held whole.
    pub groups: Vec<GroupReturns>,
    /// Each single building, the quickest to pay for itself first.
    pub buildings: Vec<BuildStep>,
    /// Even building over whole groups, in the best order.
    pub build_order: Vec<BuildStep>,
}

impl ReturnsAnswer {
    /// Works out the returns. Refuses a board without houses, and one on which
    /// a token could get stuck.
    pub(crate) fn of(rules: &RuleSet) -> Result<Self> {
        if let Some(refusal) = &rules.no_houses {
            return Err(refusal.clone());
        }
        let long_run = LongRun::of(rules)?;
        let (mut properties, mut buildings) = (Vec::new(), Vec::new());
        for (square, spec) in rules.squares.iter_enumerated() {
            if spec.kind.is_property() {
                let label = SquareLabel::of(rules, square);
                let levels = levels(rules, &long_run, square);
                if spec.kind == SquareKind::Street {
                    let step =
                        |[from, to]: &[_; 2]| building(&label.name, from, to);
                    buildings.extend(levels[1..].array_windows().map(step));
                }
                properties.push(PropertyReturns { label, levels });
            }
        }
        let group = |group| group_returns(rules, &properties, group);
        let groups = Vec::from_iter(rules.groups.keys().map(group));
        let streets = groups.iter().filter(|group| group.has_streets);
        let mut build_order = Vec::from_iter(streets.flat_map(stages));
        for list in [&mut buildings, &mut build_order] {
            sort_by_figure(list, |step| step.extra.payback());
        }
        Ok(Self {
            opponents: None,
            rolls_per_turn: long_run.rolls_per_turn,
            properties,
            groups,
            buildings,
            build_order,
        })
    }

    /// Gives each payback in rounds too: a turn for each of the `opponents`.
    fn against(&mut self, opponents: u64) {
        self.opponents = Some(opponents);
        let rolls = opponents as f64 * self.rolls_per_turn;
        let buildings = self.buildings.iter_mut().chain(&mut self.build_order);
        let levels = (self.properties.iter_mut().flat_map(|p| &mut p.levels))
            .chain(self.groups.iter_mut().flat_map(|g| &mut g.levels))
            .chain(buildings.map(|building| &mut building.extra));
        for level in levels {
            level.payback_rounds = level.payback_rolls.map(|n| n / rolls);
        }
    }

    /// The groups, the quickest to pay for itself first.
    pub fn ranked(&self) -> Vec<&GroupReturns> {
        let mut ranked: Vec<_> = self.groups.iter().collect();
        sort_by_figure(&mut ranked, |row| row.best().payback());
        ranked
    }
}

/// A property's own cost and rent at each level.
fn levels(rules: &RuleSet, long_run: &LongRun, number: Square) -> Vec<Outlay> {
    let square = &rules.squares[number];
    let arrivals = long_run.arrivals[number.0];
    let rate = if square.kind == SquareKind::Utility {
        arrivals.dice_totals
    } else {
        arrivals.rents
    };
    let level = |name: Development, houses: usize, rent: i64| {
        let cost = square.price + square.house_cost * houses as i64;
        Outlay::new(name, cost as f64, rent as f64 * rate + arrivals.charges)
    };
    if square.kind != SquareKind::Street {
        let members =
            square.group.map_or(0, |group| rules.members(group).len());
        let rents = square.rents.iter().take(members).zip(1..);
        return rents
            .map(|(&rent, owned)| level(Development::Owned(owned), 0, rent))
            .collect();
    }
    let bare = square.rents[0];
    let mut levels = vec![
        level(Development::Lone, 0, bare),
        level(Development::Group, 0, bare * rules.group_rent),
    ];
    let hotel = STREET_RENTS - 1;
    for houses in 1..hotel {
        levels.push(level(
            Development::Houses(houses),
            houses,
            square.rents[houses],
        ));
    }
    levels.push(level(Development::Hotel, hotel, square.rents[hotel]));
    levels
}

/// A group's levels: all its streets together, or so many average railroads
/// or utilities.
fn group_returns(
    rules: &RuleSet,
    properties: &[PropertyReturns],
    group: Group,
) -> GroupReturns {
    let squares = rules.members(group);
    let has_streets = rules.has_streets(group);
    let is_member =
        |p: &&PropertyReturns| squares.contains(&Square(p.label.square));
    let members = properties.iter().filter(is_member);
    let members = Vec::from_iter(members.map(|property| &property.levels));
    let level = |index: usize| {
        let held = if has_streets { members.len() } else { index + 1 };
        let total = |of: fn(&Outlay) -> f64| {
            let sum: f64 =
                members.iter().map(|levels| of(&levels[index])).sum();
            sum * held as f64 / members.len() as f64
        };
        let (cost, rent) = (total(|l| l.cost), total(|l| l.rent_per_roll));
        Outlay::new(members[0][index].level, cost, rent)
    };
    // A whole group of streets skips the "lone" level.
    let first = if has_streets { 1 } else { 0 };
    let levels = (first..members[0].len()).map(level).collect();
    let group = &rules.groups[group];
    GroupReturns {
        group: group.name.clone(),
        levels,
        colour: group.colour,
        has_streets,
    }
}

fn building(name: &str, from: &Outlay, to: &Outlay) -> BuildStep {
    BuildStep { name: name.to_owned(), from: from.level, extra: to.over(from) }
}

/// Cuts a group's levels into stages, each of which pays back more slowly than
/// the last: the upper convex hull of rent against cost. A house that pays
/// poorly then shares a stage with a later one that pays well.
fn stages(group: &GroupReturns) -> Vec<BuildStep> {
    let mut stages = Vec::new();
    let mut levels = &group.levels[..];
    while levels.len() > 1 {
        let payback = |level: usize| levels[level].over(&levels[0]).payback();
        let best = (1..levels.len())
            .min_by(|&a, &b| payback(a).total_cmp(&payback(b)))
            .expect("there is a higher level");
        stages.push(building(&group.group, &levels[0], &levels[best]));
        levels = &levels[best..];
    }
    stages
}
