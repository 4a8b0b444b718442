//! What may be bet at each level of cash, and where each bet leads.
//!
//! Cash moves in steps of a dollar, or of more where every payout allows.
//! A level is cash counted in those steps, and stakes are counted in chips.

use std::ops::{Range, RangeInclusive};

use super::levels::LevelMoves;
use crate::craps::GoalQuestion;
use crate::craps::table::{Bet, House, Line, Payout, Settlement, Wager};
use crate::dice::pair::Pair;
use crate::sim::integers::common_step;

/// How a line bet's come-out ends. A push is as if it had not been rolled.
pub(super) struct LineChances {
    pub line: Line,
    pub wins: f64,
    pub loses: f64,
    pub points: Vec<PointChances>,
}

/// Points that play alike, such as the 4 and the 10.
pub(super) struct PointChances {
    pub numbers: Vec<u8>,
    /// The chances that the point is one of these numbers, and that the bet
    /// then wins or loses.
    pub wins: f64,
    pub loses: f64,
    pub payout: Payout,
}

/// The ways in which the next roll wins a wager, and in which it loses it.
fn ways_to_decide(wager: Wager, house: &House) -> [f64; 2] {
    let settlements = Pair::ALL.map(|roll| wager.settle(roll, house));
    let wins = settlements.iter().filter(|s| matches!(s, Settlement::Wins(_)));
    let losses = settlements.iter().filter(|s| **s == Settlement::Loses);
    [wins.count() as f64, losses.count() as f64]
}

impl LineChances {
    pub fn of(line: Line, house: &House) -> Self {
        let bet = Bet::Line(line);
        let [wins, loses] = ways_to_decide(Wager::new(bet, 0, 1), house);
        let mut numbers = Vec::from(Pair::ALL.map(Pair::total));
        numbers.retain(|&total| house.is_point(total));
        let ways = wins + loses + numbers.len() as f64;
        let mut chances = Self {
            line,
            wins: wins / ways,
            loses: loses / ways,
            points: Vec::new(),
        };
        for same in numbers.chunk_by(|a, b| a == b) {
            chances.add_point(same[0], same.len() as f64 / ways, house);
        }
        chances
    }

    /// Adds a point that the come-out sets with this `chance`.
    fn add_point(&mut self, number: u8, chance: f64, house: &House) {
        let wager = Wager::new(Bet::Line(self.line), number, 1);
        let [wins, loses] = ways_to_decide(wager, house);
        let each_way = chance / (wins + loses);
        let odds = Payout::true_odds(number);
        let payout = if self.line.is_dont() { odds.laid() } else { odds };
        let alike = self.points.iter().position(|point| point.payout == payout);
        let index = alike.unwrap_or_else(|| {
            let numbers = Vec::new();
            let point = PointChances { numbers, wins: 0.0, loses: 0.0, payout };
            self.points.push(point);
            self.points.len() - 1
        });
        let point = &mut self.points[index];
        point.numbers.push(number);
        point.wins += wins * each_way;
        point.loses += loses * each_way;
    }

    /// The levels to which a `flat` bet leads from a `level`, none past the
    /// `target`. `odds` gives the levels that the odds risk and win, for each
    /// kind of point.
    pub fn moves(
        &self,
        level: usize,
        flat: usize,
        odds: impl Iterator<Item = [usize; 2]>,
        target: usize,
    ) -> LevelMoves {
        let (up, down) = (level + flat, level - flat);
        let mut moves = vec![(up.min(target), self.wins), (down, self.loses)];
        for (point, [risked, won]) in self.points.iter().zip(odds) {
            moves.push(((up + won).min(target), point.wins));
            moves.push((down - risked, point.loses));
        }
        moves
    }

    /// The chance of winning `up` equal bets, net, before losing `down`.
    pub fn gamblers_ruin(&self, down: i64, up: i64) -> f64 {
        let on_points: f64 = self.points.iter().map(|point| point.wins).sum();
        let wins = self.wins + on_points;
        let rate = libm::log(wins / (1.0 - wins));
        libm::exp(rate * up as f64) * libm::expm1(rate * down as f64)
            / libm::expm1(rate * (down + up) as f64)
    }
}

/// The most kinds of point: a crapless table's.
const POINT_KINDS: usize = 5;

/// One game's bets, in chips: a flat bet, and its odds on each kind of point.
#[derive(Clone, Copy, Default)]
pub(super) struct GoalChoice {
    /// An index into `GoalChoices::sides`.
    pub side: usize,
    pub flat: usize,
    pub odds: [usize; POINT_KINDS],
}

/// The chances of pass or of don't pass, and its odds on each kind of point.
pub(super) struct LineBets {
    pub chances: LineChances,
    pub odds: Vec<OddsTable>,
}

pub(super) struct OddsTable {
    /// The levels won, by the chips staked.
    winnings: Vec<usize>,
    /// The most chips allowed, by the chips of the flat bet.
    most: Vec<usize>,
}

impl OddsTable {
    /// The levels won by each stake that a `flat` bet allows, from none up.
    pub fn allowed(&self, flat: usize) -> &[usize] {
        self.winnings.get(..=self.most[flat]).unwrap_or(&self.winnings)
    }
}

pub(super) struct GoalChoices {
    /// The dollars from one level to the next.
    pub step: i64,
    /// The levels in a chip.
    pub chip: usize,
    /// The first level that has the target.
    pub target: usize,
    /// The least and the most chips in a flat bet.
    pub least: usize,
    most: usize,
    pub sides: Vec<LineBets>,
}

/// The largest sum that divides every stake and every payout.
fn step(question: &GoalQuestion, lines: &[LineChances]) -> i64 {
    let chip = question.chip;
    if question.house.odds == Some(0) {
        return chip;
    }
    let points = lines.iter().flat_map(|line| &line.points);
    let paid = points.map(|point| {
        if chip % point.payout.unit() == 0 { point.payout.on(chip) } else { 1 }
    });
    common_step([0, chip].into_iter().chain(paid)) as i64
}

impl LineBets {
    fn new(
        chances: LineChances,
        question: &GoalQuestion,
        step: i64,
        chips: i64,
    ) -> Self {
        let GoalQuestion { house, chip, .. } = *question;
        let stakes = || (0..=chips).map(|chips| chips * chip);
        let odds = chances.points.iter().map(|point| {
            let won = |stake| (point.payout.on(stake) / step) as usize;
            let most = |flat| {
                let most = house.max_odds(chances.line, point.numbers[0], flat);
                (most / chip) as usize
            };
            OddsTable {
                winnings: stakes().map(won).collect(),
                most: stakes().map(most).collect(),
            }
        });
        Self { odds: odds.collect(), chances }
    }
}

impl GoalChoices {
    /// The choices, unless there are more than so many `levels`.
    pub fn of(question: &GoalQuestion, levels: usize) -> Option<Self> {
        let GoalQuestion { house, chip, bankroll, .. } = *question;
        let lines = [Line::Pass, Line::DontPass].into_iter();
        let lines = lines.filter(|&line| house.offers(Bet::Line(line)));
        let lines = Vec::from_iter(lines.map(|l| LineChances::of(l, &house)));
        let step = step(question, &lines);
        let target = question.target_level(step, bankroll);
        if target > levels as i64 {
            return None;
        }
        let chips = question.target / chip;
        let side = |chances| LineBets::new(chances, question, step, chips);
        Some(Self {
            step,
            chip: (chip / step) as usize,
            target: target as usize,
            least: (question.least_bet() / chip) as usize,
            most: house.max.map_or(chips, |max| max / chip) as usize,
            sides: lines.into_iter().map(side).collect(),
        })
    }

    /// The levels at which a player can bet and still needs to.
    pub fn levels(&self) -> Range<usize> {
        self.least * self.chip..self.target
    }

    /// The flat bets worth making: none past the first that wins the target.
    pub fn flats(&self, level: usize) -> RangeInclusive<usize> {
        let enough = (self.target - level).div_ceil(self.chip).max(self.least);
        self.least..=enough.min(self.most).min(level / self.chip)
    }

    pub fn all_flats(&self) -> impl Iterator<Item = usize> {
        let flats = self.least..=self.most;
        flats.take_while(|&flat| !self.levels_for(flat).is_empty())
    }

    /// The levels at which this `flat` bet is worth making.
    pub fn levels_for(&self, flat: usize) -> Range<usize> {
        let less = if flat > self.least { flat - 1 } else { 0 };
        flat * self.chip..self.target.saturating_sub(less * self.chip)
    }

    /// The levels that the odds win, for each stake worth making from none up.
    pub fn winnings<'a>(
        &self,
        odds: &'a OddsTable,
        level: usize,
        flat: usize,
    ) -> &'a [usize] {
        let most = odds.most[flat].min(level / self.chip - flat);
        let needed = self.target.saturating_sub(level + flat * self.chip);
        let short = odds.winnings[..most].partition_point(|&won| won < needed);
        &odds.winnings[..=short]
    }

    /// The largest bet worth making, with the largest odds.
    pub fn boldest(&self, level: usize) -> GoalChoice {
        let flat = *self.flats(level).end();
        let mut choice = GoalChoice { flat, ..GoalChoice::default() };
        for (chips, odds) in choice.odds.iter_mut().zip(&self.sides[0].odds) {
            *chips = self.winnings(odds, level, flat).len() - 1;
        }
        choice
    }

    /// The levels to which a choice leads, and the chance of each.
    pub fn moves(&self, level: usize, choice: &GoalChoice) -> LevelMoves {
        let LineBets { chances, odds } = &self.sides[choice.side];
        let odds = odds.iter().zip(choice.odds);
        let odds = odds.map(|(odds, n)| [n * self.chip, odds.winnings[n]]);
        chances.moves(level, choice.flat * self.chip, odds, self.target)
    }
}

impl GoalQuestion {
    /// The first level that has the target, where levels are `step` dollars
    /// apart. The part of the `cash` that is short of a step never changes.
    pub(super) fn target_level(&self, step: i64, cash: i64) -> i64 {
        (self.target - cash % step + step - 1) / step
    }

    /// The chance from some cash for a player who always makes the least bet
    /// on pass, with no odds.
    pub(crate) fn flat_chance(&self) -> impl Fn(i64) -> f64 {
        let pass = LineChances::of(Line::Pass, &self.house);
        let bet = self.least_bet();
        let target = self.target;
        move |cash| {
            pass.gamblers_ruin(cash / bet, (target - cash + bet - 1) / bet)
        }
    }
}
