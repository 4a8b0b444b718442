//! The puck and one player's chips: what may be bet when, and a roll's
//! effect on all of it.

use super::bet::{Bet, Line, SEVEN};
use super::house::House;
use super::wager::{Verdict, Wager, Working};
use crate::dice::pair::Pair;

/// Where the shooter's hand stands, which decides what side bets are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum ShooterPhase {
    #[default]
    NewShooter,
    AfterSeven,
    MidRun,
}

/// The bets that a player takes down on leaving. The rest are rolled out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TakeDown {
    /// Line bets, their odds and side bets stay.
    AllButTheLine,
    /// Only contract bets stay.
    AllThatMay,
}

/// A bet that a roll decided.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    /// The chips as they stood.
    pub wager: Wager,
    /// Whether they won, lost or pushed.
    pub verdict: Verdict,
    /// Cash handed back, less the stake.
    pub net: i64,
}

/// What a roll did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub(crate) struct Rolled {
    /// The sum of the dice.
    pub total: u8,
    /// Whether it ended the shooter's hand.
    pub seven_out: bool,
    /// Whether it was the point.
    pub point_made: bool,
    /// The bets that it decided.
    pub decisions: Vec<Decision>,
}

/// The table as one player has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    /// 0 on the come-out, as it is in a strategy's formulas.
    pub point: u8,
    /// In order of bet and number.
    pub wagers: Vec<Wager>,
    pub(crate) phase: ShooterPhase,
}

impl Layout {
    /// All the chips on the table.
    pub(crate) fn chips(&self) -> i64 {
        self.wagers.iter().map(|wager| wager.stake).sum()
    }

    /// The wagers of one kind, lowest number first.
    pub(crate) fn wagers_on(&self, bet: Bet) -> impl Iterator<Item = &Wager> {
        self.wagers.iter().filter(move |wager| wager.bet == bet)
    }

    /// The chips on a bet with this number.
    pub fn stake(&self, bet: Bet, number: u8) -> i64 {
        let wager = self.wagers_on(bet).find(|wager| wager.number == number);
        wager.map_or(0, |wager| wager.stake)
    }

    /// The flat bet that odds on a number stand behind.
    pub fn flat(&self, line: Line, number: u8) -> i64 {
        match line {
            Line::Put => self.stake(Bet::Put(number), 0),
            _ => self.stake(Bet::Line(line), number),
        }
    }

    /// The numbers that have a put bet, as bits.
    fn put_numbers(&self) -> u16 {
        self.wagers.iter().fold(0, |bits, wager| match wager.bet {
            Bet::Put(number) => bits | 1 << number,
            _ => bits,
        })
    }

    /// The numbers on which the rules let a bet be made or changed just now,
    /// as bits. A bet without a number of its own is on 0.
    pub(crate) fn open_numbers(&self, bet: Bet) -> u16 {
        let on_zero_if = |open: bool| u16::from(open);
        let numbers_of = |line| {
            let flats =
                self.wagers_on(Bet::Line(line)).filter(|w| w.number != 0);
            flats.fold(0, |bits, wager| bits | 1 << wager.number)
        };
        match bet {
            Bet::Odds(Line::Put) => self.put_numbers(),
            Bet::Put(_) => on_zero_if(self.point != 0),
            Bet::Odds(line) => numbers_of(line),
            Bet::Line(Line::DontPass) if self.point != 0 => {
                numbers_of(Line::DontPass)
            }
            Bet::Line(line) => on_zero_if(line.is_come() == (self.point != 0)),
            Bet::Fire => on_zero_if(self.phase == ShooterPhase::NewShooter),
            _ => {
                on_zero_if(!bet.is_side() || self.phase != ShooterPhase::MidRun)
            }
        }
    }

    /// The bit of a `number`, if a `bet` stands on it.
    pub(crate) fn standing_on(&self, bet: Bet, number: u8) -> u16 {
        u16::from(self.stake(bet, number) > 0) << number
    }

    /// Makes a wager stand in place of any like it, and gives the cash that
    /// this takes. Odds past the limit of a lowered bet come down.
    pub(crate) fn put(&mut self, wager: Wager, house: &House) -> i64 {
        let Wager { bet, number, stake, .. } = wager;
        let mut cost =
            house.cost(bet, stake) - house.cost(bet, self.stake(bet, number));
        self.wagers.retain(|old| (old.bet, old.number) != (bet, number));
        if stake > 0 {
            let index = self
                .wagers
                .partition_point(|w| (w.bet, w.number) < (bet, number));
            self.wagers.insert(index, wager);
        }
        if let Bet::Line(line) = bet
            && number != 0
        {
            let limit = house.max_odds(line, number, stake);
            if self.stake(Bet::Odds(line), number) > limit {
                cost +=
                    self.put(Wager::new(Bet::Odds(line), number, limit), house);
            }
        }
        cost
    }

    /// How far the cash that the chips would bring back just now falls short
    /// of them: the contract bets, less any commission that is returned.
    pub(crate) fn tied_up(&self, house: &House) -> i64 {
        let free = self.wagers.iter().filter(|wager| !wager.bet.is_contract());
        let returned = free.map(|wager| house.cost(wager.bet, wager.stake));
        self.chips() - returned.sum::<i64>()
    }

    /// Takes bets down on leaving, and gives them.
    pub(crate) fn take_down(&mut self, which: TakeDown) -> Vec<Wager> {
        let down = self.wagers.extract_if(.., |wager| match which {
            TakeDown::AllButTheLine => !wager.bet.is_rolled_out(),
            TakeDown::AllThatMay => !wager.bet.is_contract(),
        });
        down.collect()
    }

    /// Settles every wager and moves the puck.
    pub fn roll(&mut self, roll: Pair, house: &House) -> Rolled {
        let total = roll.total();
        let point = self.point;
        let mut decisions = Vec::new();
        self.wagers.retain_mut(|wager| {
            match verdict(*wager, roll, point, house) {
                Verdict::Stands(standing) => {
                    *wager = standing;
                    true
                }
                verdict => {
                    let net = wager.returned(verdict, house) - wager.stake;
                    decisions.push(Decision { wager: *wager, verdict, net });
                    false
                }
            }
        });
        self.wagers.sort_unstable_by_key(|wager| (wager.bet, wager.number));
        let seven_out = point != 0 && total == SEVEN;
        let point_made = total == point;
        if seven_out || point_made {
            self.point = 0;
        } else if point == 0 && house.is_point(total) {
            self.point = total;
        }
        self.phase = if seven_out {
            ShooterPhase::NewShooter
        } else if total == SEVEN {
            ShooterPhase::AfterSeven
        } else {
            ShooterPhase::MidRun
        };
        Rolled { total, seven_out, point_made, decisions }
    }
}

/// What a roll does to a wager that may be off. Odds that are off are handed
/// back when their flat bet is decided.
fn verdict(wager: Wager, roll: Pair, point: u8, house: &House) -> Verdict {
    let works = match wager.working {
        Working::Always => true,
        Working::WithPointOn => point != 0,
        Working::Never => false,
    };
    match wager.settle(roll, house) {
        verdict if works => verdict,
        Verdict::Wins(_) | Verdict::Loses
            if matches!(wager.bet, Bet::Odds(_)) =>
        {
            Verdict::Pushes
        }
        _ => Verdict::Stands(wager),
    }
}
