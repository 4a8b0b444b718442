//! Chips on one bet, and what one roll does to them. Every payout is here.

use std::fmt;
use std::ops::RangeInclusive;

use super::bet::{Bet, CRAPS, HORN, SEVEN};
use super::house::House;
use super::payout::Payout;
use crate::dice::pair::{Pair, TOTALS, ways};

const EVEN_MONEY: Payout = Payout(1, 1);
const ELEVEN: u8 = 11;
/// The don't bets push on this total.
const BARRED: u8 = 12;
/// Place bets, by the number of ways to roll the number, from 1.
const PLACE: [Payout; 5] =
    [Payout(11, 2), Payout(11, 4), Payout(9, 5), Payout(7, 5), Payout(7, 6)];
/// Fire, by the number of different points made, from 0.
const FIRE: [i64; 7] = [0, 0, 0, 0, 24, 249, 999];
const SMALL: RangeInclusive<u8> = 2..=6;
const TALL: RangeInclusive<u8> = 8..=12;
// What these pay, to 1.
const ALL_SMALL_OR_TALL: i64 = 30;
const MAKE_EM_ALL: i64 = 150;
const HARD_4_OR_10: i64 = 7;
const HARD_6_OR_8: i64 = 9;
const ANY_SEVEN: i64 = 4;
const ANY_CRAPS: i64 = 7;
const EASY_HOP: i64 = 15;
const HARD_HOP: i64 = 30;

/// When a bet can be won or lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Working {
    Always,
    WithPointOn,
    Never,
}

/// What a roll does to a bet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Wins(Payout),
    Loses,
    Pushes,
    Stands(Wager),
}

/// Chips on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wager {
    pub bet: Bet,
    /// Its own point, for line bets, odds and fire; else, or before that, 0.
    pub number: u8,
    pub stake: i64,
    pub working: Working,
    /// A bit for each total that a side bet has collected.
    marks: u16,
}

impl Wager {
    /// A new bet that always works.
    pub fn new(bet: Bet, number: u8, stake: i64) -> Self {
        Self { bet, number, stake, working: Working::Always, marks: 0 }
    }

    /// What a roll does to it while it is working.
    pub fn settle(self, roll: Pair, house: &House) -> Verdict {
        let race = |number, payout| self.race(roll, number, payout);
        let odds = Payout::true_odds;
        match self.bet {
            Bet::Line(_) if self.number == 0 => {
                self.come_out(roll.total(), house)
            }
            Bet::Line(_) => race(self.number, EVEN_MONEY),
            Bet::Odds(_) => race(self.number, odds(self.number)),
            Bet::Place(n) => race(n, PLACE[usize::from(ways(n)) - 1]),
            Bet::Buy(n) | Bet::Lay(n) => race(n, odds(n)),
            Bet::Big(n) => race(n, EVEN_MONEY),
            Bet::Hard(n) if roll.total() == n && !roll.is_double() => {
                Verdict::Loses
            }
            Bet::Hard(n @ (6 | 8)) => race(n, Payout(HARD_6_OR_8, 1)),
            Bet::Hard(n) => race(n, Payout(HARD_4_OR_10, 1)),
            Bet::Fire => self.fire(roll.total(), house),
            Bet::AllSmall => {
                self.collect(roll.total(), SMALL, ALL_SMALL_OR_TALL)
            }
            Bet::AllTall => self.collect(roll.total(), TALL, ALL_SMALL_OR_TALL),
            Bet::MakeEmAll => self.collect(roll.total(), TOTALS, MAKE_EM_ALL),
            Bet::CAndE => {
                split(&[Bet::AnyCraps, Bet::Total(ELEVEN)], roll, house)
            }
            Bet::Horn => split(&HORN.map(Bet::Total), roll, house),
            Bet::World => {
                let [a, b, c, d] = HORN.map(Bet::Total);
                split(&[a, b, c, d, Bet::AnySeven], roll, house)
            }
            bet => split(&[bet], roll, house),
        }
    }

    /// The cash handed back, stake included, when it is decided so.
    pub fn returned(self, verdict: Verdict, house: &House) -> i64 {
        match verdict {
            Verdict::Wins(payout) => {
                let paid = house.cost(self.bet, self.stake) - self.stake;
                let owed = House::commission(self.bet, self.stake) - paid;
                self.stake + payout.on(self.stake) - owed
            }
            Verdict::Pushes => self.stake,
            Verdict::Loses | Verdict::Stands(_) => 0,
        }
    }

    /// The least stake that no payout of the next roll short-changes.
    pub fn unit(self, house: &House) -> i64 {
        let units = Pair::ALL.map(|roll| match self.settle(roll, house) {
            Verdict::Wins(payout) => payout.unit(),
            _ => 1,
        });
        units.into_iter().max().unwrap_or(1)
    }

    /// The number that a line bet or odds are on, once there is one.
    pub fn point(self) -> Option<u8> {
        let has_own = matches!(self.bet, Bet::Line(_) | Bet::Odds(_));
        (has_own && self.number != 0).then_some(self.number)
    }

    /// Whether it wants the 7.
    fn is_dont(self) -> bool {
        match self.bet {
            Bet::Line(line) | Bet::Odds(line) => line.is_dont(),
            bet => matches!(bet, Bet::Lay(_)),
        }
    }

    /// A `number` against the 7. `payout` is that of the side that wants it.
    fn race(self, roll: Pair, number: u8, payout: Payout) -> Verdict {
        match (roll.total(), self.is_dont()) {
            (SEVEN, true) => Verdict::Wins(payout.laid()),
            (SEVEN, false) => Verdict::Loses,
            (total, true) if total == number => Verdict::Loses,
            (total, false) if total == number => Verdict::Wins(payout),
            _ => Verdict::Stands(self),
        }
    }

    /// A line bet's first roll.
    fn come_out(self, total: u8, house: &House) -> Verdict {
        if house.is_point(total) {
            Verdict::Stands(Self { number: total, ..self })
        } else if self.is_dont() && total == BARRED {
            Verdict::Pushes
        } else if self.is_dont() == CRAPS.contains(&total) {
            Verdict::Wins(EVEN_MONEY)
        } else {
            Verdict::Loses
        }
    }

    /// The fire bet, which follows the shooter's points.
    fn fire(mut self, total: u8, house: &House) -> Verdict {
        let sevens_out = self.number != 0 && total == SEVEN;
        if self.number == 0 && house.is_point(total) {
            self.number = total;
        } else if total == self.number {
            (self.number, self.marks) = (0, self.marks | 1 << total);
        }
        let made = self.marks.count_ones() as usize;
        match FIRE[made] {
            _ if !sevens_out && made < FIRE.len() - 1 => Verdict::Stands(self),
            0 => Verdict::Loses,
            pays => Verdict::Wins(Payout(pays, 1)),
        }
    }

    /// A side bet that needs each of `totals` before a 7.
    fn collect(
        mut self,
        total: u8,
        mut totals: RangeInclusive<u8>,
        pays: i64,
    ) -> Verdict {
        if total == SEVEN {
            return Verdict::Loses;
        }
        self.marks |= u16::from(totals.contains(&total)) << total;
        if totals.all(|total| total == SEVEN || self.marks & 1 << total != 0) {
            Verdict::Wins(Payout(pays, 1))
        } else {
            Verdict::Stands(self)
        }
    }
}

/// Its name, with the number that a line bet or odds are on.
impl fmt::Display for Wager {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.point() {
            Some(point) => write!(out, "{} on {point}", self.bet),
            None => self.bet.fmt(out),
        }
    }
}

/// A stake spread evenly over one-roll bets, of which at most one can win.
fn split(parts: &[Bet], roll: Pair, house: &House) -> Verdict {
    let shares = parts.len() as i64;
    match parts.iter().find_map(|&part| one_roll(part, roll, house)) {
        Some(pays) if pays + 1 == shares => Verdict::Pushes,
        Some(pays) => Verdict::Wins(Payout(pays + 1 - shares, shares)),
        None => Verdict::Loses,
    }
}

/// What a simple one-roll bet pays to 1, if it wins.
fn one_roll(bet: Bet, roll: Pair, house: &House) -> Option<i64> {
    let hop = if roll.is_double() { HARD_HOP } else { EASY_HOP };
    match (bet, roll.total()) {
        (Bet::Field, 2) => Some(2),
        (Bet::Field, 12) => Some(house.field_12),
        (Bet::Field, 3 | 4 | 9 | 10 | 11) => Some(1),
        (Bet::AnySeven, SEVEN) => Some(ANY_SEVEN),
        (Bet::AnyCraps, total) if CRAPS.contains(&total) => Some(ANY_CRAPS),
        (Bet::Total(wanted), total) if wanted == total => Some(hop),
        (Bet::Hop(faces), _) if faces == roll.sorted().0 => Some(hop),
        _ => None,
    }
}
