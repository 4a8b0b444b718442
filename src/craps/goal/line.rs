//! The chances of a line bet with fair dice, counted from the table's rules.

use crate::craps::table::bet::{Bet, Line};
use crate::craps::table::house::House;
use crate::craps::table::payout::Payout;
use crate::craps::table::wager::{Verdict, Wager};
use crate::dice::pair::Pair;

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
    /// The chances that one of them is the point, and the bet then wins or
    /// loses.
    pub wins: f64,
    pub loses: f64,
    /// What the odds pay.
    pub payout: Payout,
}

/// The ways in which the next roll wins a wager, and in which it loses it.
fn ways_to_decide(wager: Wager, house: &House) -> [f64; 2] {
    let verdicts = Pair::ALL.map(|roll| wager.settle(roll, house));
    let wins = verdicts.iter().filter(|v| matches!(v, Verdict::Wins(_)));
    let losses = verdicts.iter().filter(|v| **v == Verdict::Loses);
    [wins.count() as f64, losses.count() as f64]
}

impl LineChances {
    /// The chances of a bet on this `line`.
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

    /// The chance of winning `up` equal bets, net, before losing `down`.
    pub fn gamblers_ruin(&self, down: i64, up: i64) -> f64 {
        let on_points: f64 = self.points.iter().map(|point| point.wins).sum();
        let wins = self.wins + on_points;
        let rate = libm::log(wins / (1.0 - wins));
        libm::exp(rate * up as f64) * libm::expm1(rate * down as f64)
            / libm::expm1(rate * (down + up) as f64)
    }
}
