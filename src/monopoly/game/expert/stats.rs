//! What an expert knows of a board before play: how often each square is
//! landed on, in the long run and from each place, and what each group earns.
//! Money is counted in mean prices of land, so that any board reads alike.

use crate::monopoly::game::{BEST_HOUSES, Board};
use crate::monopoly::rules::{JailPolicy, STREET_RENTS, Token};
use crate::monopoly::walk::{LongRun, RollChain};
use crate::monopoly::{ByGroup, BySquare, Group, RuleSet, Square};
use crate::sim::sort_by_figure;
use crate::text::Result;

/// The rolls of a turn that are followed. More are too rare to matter.
const MOST_ROLLS: usize = 3;
/// The turns after the next one that count as "soon".
const LATER_TURNS: usize = 2;

/// A board's exact figures, in the form that an expert uses.
pub(super) struct BoardStats {
    /// The mean price of land, which is the unit of money.
    pub unit: i64,
    /// One dollar, in that unit.
    pub dollar: f32,
    /// What each dollar of a square's rent earns from one turn of a rival.
    pub rates: BySquare<f32>,
    pub groups: ByGroup<Earnings>,
    /// The groups of streets, those where building pays best first.
    pub best_first: Vec<Group>,
    /// The mean salary in a turn.
    pub salary: f32,
    pub properties: usize,
    /// For a token on each square, and then for one in Jail after each miss.
    reaches: Vec<Reach>,
}

/// What a whole group of streets earns from a rival's turn.
pub(super) struct Earnings {
    /// By the buildings on each street.
    pub income: [f32; STREET_RENTS],
    /// The cost of one more building on each street.
    pub level_cost: f32,
    pub size: f32,
}

/// Where a token is likely to land.
pub(super) struct Reach {
    /// The mean landings in the next turn, and in the turns soon after.
    pub landings: BySquare<[f32; 2]>,
    /// The mean salary in the next two turns.
    pub salary: f32,
}

impl BoardStats {
    pub fn of(board: &Board) -> Result<Self> {
        let rules = board.rules;
        let long_run = LongRun::of(rules)?;
        let squares = board.land.keys();
        let properties = squares.filter(|&s| board.is_property(s)).count();
        let prices: i64 = board.land.iter().map(|land| land.price).sum();
        let unit = (prices / properties.max(1) as i64).max(1);
        let dollar = 1.0 / unit as f32;
        let per_turn = long_run.rolls_per_turn as f32 * dollar;
        let arrivals = long_run.arrivals.iter();
        let rates =
            BySquare::from_iter(arrivals.map(|a| a.rents as f32 * per_turn));
        let earnings = |group| Earnings::of(board, group, &rates, dollar);
        let groups = ByGroup::from_iter(board.groups.keys().map(earnings));
        let mut best_first = board.dearest_first.clone();
        sort_by_figure(&mut best_first, |&g| groups[g].payback().into());
        let salary = rules.amounts.salary as f32;
        Ok(Self {
            salary: salary * per_turn / long_run.rolls_per_lap as f32,
            reaches: reaches(rules, salary * dollar)?,
            unit,
            dollar,
            rates,
            groups,
            best_first,
            properties,
        })
    }

    /// Where a token is likely to land, if it stays in Jail while it may.
    pub fn reach(&self, token: Token) -> &Reach {
        let in_jail = |missed: u8| self.rates.len() + usize::from(missed);
        &self.reaches[token.jailed.map_or(token.square.0, in_jail)]
    }
}

impl Earnings {
    fn of(
        board: &Board,
        group: Group,
        rates: &BySquare<f32>,
        dollar: f32,
    ) -> Self {
        let figures = &board.groups[group];
        let income = |level: usize| {
            let earns = |&s: &Square| {
                board.land[s].whole_rents[level] as f32 * rates[s]
            };
            figures.squares.iter().map(earns).sum()
        };
        Self {
            income: std::array::from_fn(income),
            level_cost: figures.level_cost.max(1.0) as f32 * dollar,
            size: figures.squares.len() as f32,
        }
    }

    /// The income at the level where building pays best.
    pub fn strength(&self) -> f32 {
        self.income[usize::from(BEST_HOUSES)]
    }

    /// Ranks groups for building: the lower, the sooner it pays for itself.
    pub fn payback(&self) -> f32 {
        self.level_cost / self.strength()
    }

    /// The income at a `level` from 0 to 5, interpolated between whole levels.
    pub fn income_at(&self, level: f32) -> f32 {
        let lower = (level as usize).min(STREET_RENTS - 2);
        let step = self.income[lower + 1] - self.income[lower];
        self.income[lower] + step * (level - lower as f32)
    }
}

/// The reach of a token on each square, and then in Jail after each miss.
fn reaches(rules: &RuleSet, salary: f32) -> Result<Vec<Reach>> {
    let rules = &RuleSet { leaving: JailPolicy::Stay, ..rules.clone() };
    let jailed = |missed| Token { jailed: Some(missed), ..rules.in_jail() };
    let in_jail = (0..rules.tries.max(1)).map(jailed);
    let starts =
        Vec::from_iter(rules.squares.keys().map(Token::on).chain(in_jail));
    let chain = RollChain::new(rules, &starts)?;
    let reach = |start: usize| {
        let mut reach = Reach {
            landings: vec![[0.0; 2]; rules.squares.len()].into(),
            salary: 0.0,
        };
        let mut states = vec![0.0; chain.transitions.len()];
        states[start] = 1.0;
        for turn in 0..=LATER_TURNS {
            states = after_turn(&chain, states, |square, ends_lap, chance| {
                reach.landings[square][turn.min(1)] += chance;
                if ends_lap && turn < LATER_TURNS {
                    reach.salary += chance * salary;
                }
            });
        }
        reach
    };
    Ok((0..starts.len()).map(reach).collect())
}

/// Advances a distribution over the chain's states by one turn. Calls `land`
/// with each landing's square, whether it ends a lap, and its chance.
fn after_turn(
    chain: &RollChain,
    mut rolling: Vec<f32>,
    mut land: impl FnMut(Square, bool, f32),
) -> Vec<f32> {
    let mut ended = vec![0.0; rolling.len()];
    for _ in 0..MOST_ROLLS {
        let mut again = vec![0.0; rolling.len()];
        let states = chain.transitions.iter().zip(rolling);
        for (transitions, before) in states.filter(|&(_, chance)| chance > 0.0)
        {
            for transition in transitions {
                let chance = before * transition.chance as f32;
                let square = chain.token(transition.to).square;
                land(square, transition.ends_lap, chance);
                let next =
                    if transition.ends_turn { &mut ended } else { &mut again };
                next[transition.to] += chance;
            }
        }
        rolling = again;
    }
    ended
}
