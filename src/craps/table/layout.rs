//! The puck and one player's chips: what may be bet when, and a roll's
//! effect on all of it.

use super::{Bet, House, Line, SEVEN, Settlement, Wager, Working};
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

/// A wager that a roll won, lost or pushed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub wager: Wager,
    pub settlement: Settlement,
    /// Cash handed back, less the stake.
    pub net: i64,
}

/// What a roll did.
#[derive(Clone, Debug)]
pub(crate) struct Rolled {
    pub total: u8,
    pub seven_out: bool,
    pub point_made: bool,
    pub decisions: Vec<Decision>,
}

/// The table as one player has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    /// 0 on the come-out, as it is in a strategy's formulas.
    pub point: u8,
    /// In order of bet and number.
    pub wagers: Vec<Wager>,
    pub phase: ShooterPhase,
}

impl Layout {
    /// The dollars staked on all bets.
    pub fn chips(&self) -> i64 {
        self.wagers.iter().map(|wager| wager.stake).sum()
    }

    pub fn wagers_on(&self, bet: Bet) -> impl Iterator<Item = &Wager> {
        self.wagers.iter().filter(move |wager| wager.bet == bet)
    }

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

    /// The numbers on which the rules let a bet be made or changed just now,
    /// as bits. A bet without a number of its own is on 0.
    pub fn open_numbers(&self, bet: Bet) -> u16 {
        let on_zero_if = |open: bool| u16::from(open);
        let numbers_of = |line| {
            let flats =
                self.wagers_on(Bet::Line(line)).filter(|w| w.number != 0);
            flats.fold(0, |bits, wager| bits | 1 << wager.number)
        };
        match bet {
            Bet::Odds(Line::Put) => {
                self.wagers.iter().fold(0, |bits, wager| match wager.bet {
                    Bet::Put(number) => bits | 1 << number,
                    _ => bits,
                })
            }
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

    /// Sets a wager, in place of any on the same bet and number, and gives the
    /// cash that this takes. If it lowers a line bet, odds past the new limit
    /// come down.
    pub fn put(&mut self, wager: Wager, house: &House) -> i64 {
        let Wager { bet, number, stake, .. } = wager;
        let mut cost =
            house.cost(bet, stake) - house.cost(bet, self.stake(bet, number));
        self.wagers.retain(|old| (old.bet, old.number) != (bet, number));
        if stake > 0 {
            let is_before = |old: &Wager| (old.bet, old.number) < (bet, number);
            let index = self.wagers.partition_point(is_before);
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

    /// The dollars in chips that leaving now would not bring back: the contract
    /// bets, less any commission that is returned on the rest.
    pub fn tied_up(&self, house: &House) -> i64 {
        let free = self.wagers.iter().filter(|wager| !wager.bet.is_contract());
        let returned = free.map(|wager| house.cost(wager.bet, wager.stake));
        self.chips() - returned.sum::<i64>()
    }

    pub fn take_down(&mut self, which: TakeDown) -> Vec<Wager> {
        let down = self.wagers.extract_if(.., |wager| match which {
            TakeDown::AllButTheLine => !wager.bet.is_rolled_out(),
            TakeDown::AllThatMay => !wager.bet.is_contract(),
        });
        down.collect()
    }

    /// Settles every wager, and moves the puck.
    pub fn roll(&mut self, roll: Pair, house: &House) -> Rolled {
        let total = roll.total();
        let point = self.point;
        let mut decisions = Vec::new();
        self.wagers.retain_mut(|wager| {
            let settlement = settlement(*wager, roll, point, house);
            if let Settlement::Stands(standing) = settlement {
                *wager = standing;
                return true;
            }
            let net = wager.returned(settlement, house) - wager.stake;
            decisions.push(Decision { wager: *wager, settlement, net });
            false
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
fn settlement(
    wager: Wager,
    roll: Pair,
    point: u8,
    house: &House,
) -> Settlement {
    let works = match wager.working {
        Working::Always => true,
        Working::WithPointOn => point != 0,
        Working::Never => false,
    };
    match wager.settle(roll, house) {
        settlement if works => settlement,
        Settlement::Wins(_) | Settlement::Loses
            if matches!(wager.bet, Bet::Odds(_)) =>
        {
            Settlement::Pushes
        }
        _ => Settlement::Stands(wager),
    }
}
