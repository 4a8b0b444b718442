//! The money of a rule set: its amounts, its house rules and what cards pay.

use super::RuleSet;
use crate::monopoly::Square;
use crate::monopoly::limits::{AMOUNT, BUILDINGS, check_range};
use crate::text::{
    Diagnostic, Result, listed, plain_words, quoted, suggestion,
};

/// What the bank puts on Free Parking under `jackpot-500`.
const JACKPOT_SEED: i64 = 500;
/// What the Speed Die adds to everyone's starting cash.
const SPEED_DIE_CASH: i64 = 1000;

/// What the bank pays, charges and holds in a whole game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Amounts {
    pub start_cash: i64,
    /// Paid for reaching or passing Go.
    pub salary: i64,
    pub jail_fine: i64,
    pub houses: i64,
    pub hotels: i64,
    /// The share of the price that a mortgage raises.
    pub mortgage_percent: i64,
    /// The share of the loan that lifting a mortgage adds.
    pub interest_percent: i64,
    /// The share of its cost that the bank pays for a building.
    pub sell_back_percent: i64,
}

impl Default for Amounts {
    fn default() -> Self {
        Self {
            start_cash: 1500,
            salary: 200,
            jail_fine: 50,
            houses: 32,
            hotels: 12,
            mortgage_percent: 50,
            interest_percent: 10,
            sell_back_percent: 50,
        }
    }
}

impl Amounts {
    /// Each amount, with its key in a rule set and the most that it may be.
    pub fn each(&mut self) -> [(&'static str, i64, &mut i64); 8] {
        const ALL_PERCENT: i64 = 100;
        [
            ("start_cash", AMOUNT, &mut self.start_cash),
            ("salary", AMOUNT, &mut self.salary),
            ("jail_fine", AMOUNT, &mut self.jail_fine),
            ("houses", BUILDINGS, &mut self.houses),
            ("hotels", BUILDINGS, &mut self.hotels),
            ("mortgage_percent", ALL_PERCENT, &mut self.mortgage_percent),
            ("interest_percent", ALL_PERCENT, &mut self.interest_percent),
            ("sell_back_percent", ALL_PERCENT, &mut self.sell_back_percent),
        ]
    }

    /// Sets the amount with this `key`, and says whether there is one.
    ///
    /// # Errors
    ///
    /// If the value is outside what a rule set may give.
    pub fn set(&mut self, key: &str, value: i64) -> Result<bool> {
        let found = self.each().into_iter().find(|(name, ..)| *name == key);
        let Some((_, most, amount)) = found else { return Ok(false) };
        check_range(key, value, 0..=most)?;
        *amount = value;
        Ok(true)
    }
}

/// Common departures from the official rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HouseRules {
    /// Taxes, fines and card payments go to who next lands on Free Parking.
    pub jackpot: bool,
    /// Landing on Go pays the salary twice.
    pub double_go: bool,
    /// An owner in Jail collects no rent.
    pub no_rent_in_jail: bool,
    /// Nobody buys land before first passing Go.
    pub no_buying_first_lap: bool,
    /// Land that is not bought stays with the bank.
    pub no_auctions: bool,
    /// Players never trade.
    pub no_trades: bool,
    /// The bank never runs out of buildings.
    pub unlimited_houses: bool,
    /// At the round limit, the player with the greatest worth wins.
    pub richest_wins: bool,
    /// Income Tax is a tenth of the player's worth, if that is less.
    pub percent_tax: bool,
    /// As `jackpot`, and the bank puts in 500 at the start and after each win.
    pub jackpot_500: bool,
    /// Players start richer, and throw the Speed Die once they have passed Go.
    pub speed_die: bool,
}

impl HouseRules {
    /// Each rule's name and switch.
    fn switches(&mut self) -> Vec<(&'static str, &mut bool)> {
        vec![
            ("jackpot", &mut self.jackpot),
            ("double-go", &mut self.double_go),
            ("no-rent-in-jail", &mut self.no_rent_in_jail),
            ("no-buying-first-lap", &mut self.no_buying_first_lap),
            ("no-auctions", &mut self.no_auctions),
            ("no-trades", &mut self.no_trades),
            ("unlimited-houses", &mut self.unlimited_houses),
            ("richest-wins", &mut self.richest_wins),
            ("percent-tax", &mut self.percent_tax),
            ("jackpot-500", &mut self.jackpot_500),
            ("speed-die", &mut self.speed_die),
        ]
    }

    /// The name of every rule.
    pub fn names() -> Vec<&'static str> {
        Self::default().switches().into_iter().map(|(name, _)| name).collect()
    }

    pub(crate) fn has_jackpot(self) -> bool {
        self.jackpot || self.jackpot_500
    }

    /// What the bank puts on Free Parking, at the start and after each win.
    pub(crate) fn jackpot_seed(self) -> i64 {
        if self.jackpot_500 { JACKPOT_SEED } else { 0 }
    }

    /// Turns on the rule with a name such as `double-go`.
    ///
    /// # Errors
    ///
    /// If no rule has that name.
    pub fn turn_on(&mut self, name: &str) -> Result<()> {
        let mut switches = self.switches().into_iter();
        let found =
            switches.find(|(known, _)| plain_words(known) == plain_words(name));
        let Some((_, is_on)) = found else {
            let all = format!("Use {}.", listed(Self::names(), "or"));
            return Err(Diagnostic::new(format!(
                "there is no house rule {}. {}",
                quoted(name),
                suggestion(name, Self::names(), &all)
            )));
        };
        *is_on = true;
        Ok(())
    }

    /// The names of the rules that are on.
    pub fn names_on(mut self) -> Vec<&'static str> {
        let rules = self.switches().into_iter();
        rules.filter_map(|(name, is_on)| is_on.then_some(name)).collect()
    }
}

/// What a card that makes no move does in a whole game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum CardMoney {
    #[default]
    None,
    Collect(i64),
    Pay(i64),
    PayEach(i64),
    CollectFromEach(i64),
    /// So much for each house, and so much for each hotel.
    Repairs {
        house: i64,
        hotel: i64,
    },
    JailCard,
}

impl RuleSet {
    /// A note on what a whole game usually has and these rules lack, if
    /// anything.
    pub(crate) fn lacks(&self) -> Option<String> {
        let mut missing = Vec::new();
        if self.squares.iter().all(|square| square.tax == 0) {
            missing.push("no taxes");
        }
        if self.cards().all(|card| card.money == CardMoney::None) {
            missing.push("no cards that pay or cost money");
        }
        if self.house.percent_tax && self.income_tax().is_none() {
            missing.push("no tax called Income Tax to pay as a percent");
        }
        if self.house.has_jackpot() && self.free_parking.is_none() {
            missing.push("no Free Parking to pay the jackpot");
        }
        let source = quoted(&self.source);
        (!missing.is_empty()).then(|| {
            format!("The rule set {source} has {}.", listed(missing, "and"))
        })
    }

    /// What each player starts with, under the house rules.
    pub fn start_cash(&self) -> i64 {
        let extra = if self.house.speed_die { SPEED_DIE_CASH } else { 0 };
        self.amounts.start_cash + extra
    }

    pub(crate) fn income_tax(&self) -> Option<Square> {
        self.squares_named("income tax").find(|&s| self.squares[s].tax > 0)
    }
}

#[cfg(test)]
mod tests;
