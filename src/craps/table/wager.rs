//! Chips on one bet, and what one roll does to them. The payouts that
//! differ between casinos come from `Pays`, and the rest are here.

use std::fmt;
use std::ops::RangeInclusive;

use super::bet::{CRAPS, HORN};
use super::pays::{FIRE_POINTS, repeats};
use super::{Bet, House, Payout, SEVEN};
use crate::dice::pair::{Pair, TOTALS, ways};

const EVEN_MONEY: Payout = Payout(1, 1);
const ELEVEN: u8 = 11;
/// The don't bets push on this total.
const BARRED: u8 = 12;
/// Place bets, by the number of ways to roll the number, from 1.
const PLACE: [Payout; 5] =
    [Payout(11, 2), Payout(11, 4), Payout(9, 5), Payout(7, 5), Payout(7, 6)];
/// The parts of a world bet: the horn and any 7.
pub(super) const WORLD: [Bet; 5] = [
    Bet::Total(2),
    Bet::Total(3),
    Bet::Total(ELEVEN),
    Bet::Total(12),
    Bet::AnySeven,
];
const SMALL: RangeInclusive<u8> = 2..=6;
const TALL: RangeInclusive<u8> = 8..=12;

/// The rolls on which a bet can win or lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Working {
    Always,
    /// Off on a come-out roll.
    WithPointOn,
    Never,
}

/// What a roll does to a bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Settlement {
    Wins(Payout),
    Loses,
    Pushes,
    Stands(Wager),
}

/// Chips on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wager {
    pub bet: Bet,
    /// The point of a line bet, odds or a fire bet. It is 0 until there is
    /// one, and for other bets, as it is in a strategy's formulas.
    pub number: u8,
    pub stake: i64,
    pub working: Working,
    /// A bit for each total that a side bet has collected, or the times
    /// that a repeater's number has come.
    marks: u16,
}

impl Wager {
    pub fn new(bet: Bet, number: u8, stake: i64) -> Self {
        Self { bet, number, stake, working: Working::Always, marks: 0 }
    }

    /// What a roll does to the wager while it is working.
    pub fn settle(self, roll: Pair, house: &House) -> Settlement {
        let against_seven =
            |number, payout| self.against_seven(roll, number, payout);
        let odds = Payout::true_odds;
        let listed = || house.pays.of(self.bet);
        match self.bet {
            Bet::Line(_) if self.number == 0 => {
                self.come_out(roll.total(), house)
            }
            Bet::Line(_) => against_seven(self.number, EVEN_MONEY),
            Bet::Odds(_) => against_seven(self.number, odds(self.number)),
            Bet::Place(n) => against_seven(n, PLACE[usize::from(ways(n)) - 1]),
            Bet::Buy(n) | Bet::Lay(n) => against_seven(n, odds(n)),
            Bet::Big(n) | Bet::Put(n) => against_seven(n, EVEN_MONEY),
            Bet::Hard(n) if roll.total() == n && !roll.is_double() => {
                Settlement::Loses
            }
            Bet::Hard(n) => against_seven(n, listed()),
            Bet::Fire => self.fire(roll.total(), house),
            Bet::AllSmall => self.collect(roll.total(), SMALL, listed()),
            Bet::AllTall => self.collect(roll.total(), TALL, listed()),
            Bet::MakeEmAll => self.collect(roll.total(), TOTALS, listed()),
            Bet::Repeater(n) => self.repeat(roll.total(), n, listed()),
            Bet::CAndE => {
                split(&[Bet::AnyCraps, Bet::Total(ELEVEN)], roll, house)
            }
            Bet::Horn => split(&HORN.map(Bet::Total), roll, house),
            Bet::World => split(&WORLD, roll, house),
            Bet::Field
            | Bet::AnySeven
            | Bet::AnyCraps
            | Bet::Total(_)
            | Bet::Hop(_) => split(&[self.bet], roll, house),
        }
    }

    /// The cash handed back, stake included, for this settlement.
    pub fn returned(self, settlement: Settlement, house: &House) -> i64 {
        match settlement {
            Settlement::Wins(payout) => {
                let paid = house.cost(self.bet, self.stake) - self.stake;
                let owed = House::commission(self.bet, self.stake) - paid;
                self.stake + payout.on(self.stake) - owed
            }
            Settlement::Pushes => self.stake,
            Settlement::Loses | Settlement::Stands(_) => 0,
        }
    }

    /// The least stake for which no payout of the next roll is rounded.
    pub fn unit(self, house: &House) -> i64 {
        let units = Pair::ALL.map(|roll| match self.settle(roll, house) {
            Settlement::Wins(payout) => payout.unit(),
            _ => 1,
        });
        let is_paid = |stake: &i64| units.iter().all(|unit| stake % unit == 0);
        (1..i64::MAX).find(is_paid).unwrap_or(1)
    }

    /// The stake that the table takes in place of one below its minimum: the
    /// least that it pays in full, unless that is past its maximum.
    pub fn raised_stake(bet: Bet, house: &House) -> i64 {
        let (least, most) = house.limits(bet);
        let unit = Self::new(bet, 0, least).unit(house);
        let full = (least + unit - 1) / unit * unit;
        if full <= most { full } else { least }
    }

    /// The number that a line bet or odds are on, once there is one.
    pub fn point(self) -> Option<u8> {
        let has_own = matches!(self.bet, Bet::Line(_) | Bet::Odds(_));
        (has_own && self.number != 0).then_some(self.number)
    }

    fn is_dont(self) -> bool {
        match self.bet {
            Bet::Line(line) | Bet::Odds(line) => line.is_dont(),
            bet => matches!(bet, Bet::Lay(_)),
        }
    }

    /// Settles a bet on whether `number` comes before a 7. `payout` is that
    /// of the side that backs the number.
    fn against_seven(
        self,
        roll: Pair,
        number: u8,
        payout: Payout,
    ) -> Settlement {
        let total = roll.total();
        if total != SEVEN && total != number {
            Settlement::Stands(self)
        } else if self.is_dont() != (total == SEVEN) {
            Settlement::Loses
        } else if self.is_dont() {
            Settlement::Wins(payout.laid())
        } else {
            Settlement::Wins(payout)
        }
    }

    fn come_out(self, total: u8, house: &House) -> Settlement {
        if house.is_point(total) {
            Settlement::Stands(Self { number: total, ..self })
        } else if self.is_dont() && total == BARRED {
            Settlement::Pushes
        } else if self.is_dont() == CRAPS.contains(&total) {
            Settlement::Wins(EVEN_MONEY)
        } else {
            Settlement::Loses
        }
    }

    fn fire(mut self, total: u8, house: &House) -> Settlement {
        let sevens_out = self.number != 0 && total == SEVEN;
        if self.number == 0 && house.is_point(total) {
            self.number = total;
        } else if total == self.number {
            self.number = 0;
            self.marks |= 1 << total;
        }
        let made = self.marks.count_ones() as usize;
        if !sevens_out && made < FIRE_POINTS {
            return Settlement::Stands(self);
        }
        match house.pays.fire[made] {
            0 => Settlement::Loses,
            pays => Settlement::Wins(Payout(pays.into(), 1)),
        }
    }

    fn repeat(mut self, total: u8, number: u8, payout: Payout) -> Settlement {
        self.marks += u16::from(total == number);
        if total == SEVEN {
            Settlement::Loses
        } else if self.marks == u16::from(repeats(number)) {
            Settlement::Wins(payout)
        } else {
            Settlement::Stands(self)
        }
    }

    /// Settles a side bet that needs each of the `totals` before a 7.
    fn collect(
        mut self,
        total: u8,
        mut totals: RangeInclusive<u8>,
        payout: Payout,
    ) -> Settlement {
        if total == SEVEN {
            return Settlement::Loses;
        }
        if totals.contains(&total) {
            self.marks |= 1 << total;
        }
        if totals.all(|total| total == SEVEN || self.marks & 1 << total != 0) {
            Settlement::Wins(payout)
        } else {
            Settlement::Stands(self)
        }
    }
}

impl fmt::Display for Wager {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.point() {
            Some(point) => write!(out, "{} on {point}", self.bet),
            None => self.bet.fmt(out),
        }
    }
}

/// A stake spread evenly over one-roll bets, of which at most one can win.
fn split(parts: &[Bet], roll: Pair, house: &House) -> Settlement {
    let shares = parts.len() as i64;
    let winner = parts.iter().find_map(|&part| one_roll(part, roll, house));
    let Some(Payout(won, staked)) = winner else { return Settlement::Loses };
    match won - staked * (shares - 1) {
        0 => Settlement::Pushes,
        net => Settlement::Wins(Payout(net, staked * shares)),
    }
}

fn one_roll(bet: Bet, roll: Pair, house: &House) -> Option<Payout> {
    let total = roll.total();
    let wins = match bet {
        Bet::Field => {
            let listed = house.pays.field.get(usize::from(total));
            let pays = listed.map_or(house.field_12, |&pays| pays.into());
            return (pays > 0).then_some(Payout(pays, 1));
        }
        Bet::AnySeven => total == SEVEN,
        Bet::AnyCraps => CRAPS.contains(&total),
        Bet::Total(wanted) => total == wanted,
        Bet::Hop(faces) => faces == roll.sorted().0,
        _ => unreachable!("{bet} has no rule for one roll"),
    };
    wins.then(|| house.pays.of(bet))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::craps::table::bet::Line;

    /// The net gain of a bet after these rolls, or `None` if it still stands.
    fn net(bet: Bet, number: u8, stake: i64, rolls: &[[u8; 2]]) -> Option<i64> {
        let house = House::default();
        let mut wager = Wager::new(bet, number, stake);
        for &faces in rolls {
            match wager.settle(Pair(faces), &house) {
                Settlement::Stands(next) => wager = next,
                settlement => {
                    let returned = wager.returned(settlement, &house);
                    return Some(returned - house.cost(bet, stake));
                }
            }
        }
        None
    }

    #[test]
    fn line_bets_follow_the_come_out_and_the_point() {
        let cases: [(&[[u8; 2]], _, _); 6] = [
            (&[[5, 6]], Some(10), Some(-10)),
            (&[[1, 2]], Some(-10), Some(10)),
            (&[[6, 6]], Some(-10), Some(0)),
            (&[[2, 2], [5, 6]], None, None),
            (&[[2, 2], [1, 3]], Some(10), Some(-10)),
            (&[[2, 2], [3, 4]], Some(-10), Some(10)),
        ];
        for (rolls, pass, dont) in cases {
            assert_eq!(net(Bet::Line(Line::Pass), 0, 10, rolls), pass);
            assert_eq!(net(Bet::Line(Line::DontPass), 0, 10, rolls), dont);
        }
    }

    #[test]
    fn number_bets_pay_their_odds_rounded_down() {
        assert_eq!(net(Bet::Odds(Line::Pass), 5, 10, &[[2, 3]]), Some(15));
        assert_eq!(net(Bet::Odds(Line::DontPass), 4, 10, &[[3, 4]]), Some(5));
        assert_eq!(net(Bet::Place(6), 0, 12, &[[1, 5]]), Some(14));
        assert_eq!(net(Bet::Place(6), 0, 5, &[[1, 5]]), Some(5));
        assert_eq!(net(Bet::Hard(8), 0, 1, &[[4, 4]]), Some(9));
        assert_eq!(net(Bet::Hard(8), 0, 1, &[[3, 5]]), Some(-1));
    }

    #[test]
    fn buy_and_lay_bets_cost_a_commission() {
        assert_eq!(net(Bet::Buy(4), 0, 20, &[[1, 3]]), Some(39));
        assert_eq!(net(Bet::Buy(4), 0, 20, &[[3, 4]]), Some(-21));
        assert_eq!(net(Bet::Lay(4), 0, 40, &[[3, 4]]), Some(19));
    }

    #[test]
    fn a_split_bet_loses_its_other_parts() {
        assert_eq!(net(Bet::Horn, 0, 4, &[[6, 6]]), Some(27));
        assert_eq!(net(Bet::CAndE, 0, 2, &[[5, 6]]), Some(14));
        assert_eq!(net(Bet::World, 0, 5, &[[1, 2]]), Some(11));
        assert_eq!(net(Bet::World, 0, 5, &[[3, 4]]), Some(0));
    }

    #[test]
    fn side_bets_collect_numbers() {
        let small = [[1, 1], [1, 2], [1, 3], [1, 4], [1, 5]];
        assert_eq!(net(Bet::AllSmall, 0, 1, &small[..4]), None);
        assert_eq!(net(Bet::AllSmall, 0, 1, &small), Some(30));
        let mut rolls =
            [[2, 2], [2, 3], [3, 3], [4, 4]].map(|point| [point; 2]).concat();
        rolls.extend([[5, 5], [3, 4]]);
        assert_eq!(net(Bet::Fire, 0, 1, &rolls), Some(24));
        assert_eq!(net(Bet::Fire, 0, 1, &rolls[2..]), Some(-1));
    }
}
