//! What each bet is expected to lose, if it is left to work until decided.

use rustc_hash::FxHashMap;

use super::payout::UNROUNDED_STAKE;
use super::{Bet, House, Settlement, Wager};
use crate::sim::chain::{Explorer, Solver};

/// A mean gain of fewer dollars than this is that of a fair bet.
const FLOAT_ERROR: f64 = 1e-9;

/// How some bets end at one table: each settlement with its chance, by bet and
/// by the number that it is on.
#[derive(Clone, Default)]
pub(crate) struct BetOutcomes(FxHashMap<(Bet, u8), Vec<(Settlement, f64)>>);

impl BetOutcomes {
    pub fn of(bets: impl Iterator<Item = Bet>, house: &House) -> Self {
        let mut outcomes = FxHashMap::default();
        for bet in bets {
            let numbers: Vec<u8> = match bet {
                Bet::Line(_) => house.points().chain([0]).collect(),
                Bet::Odds(_) => house.points().collect(),
                _ => vec![0],
            };
            for number in numbers {
                let entry = outcomes.entry((bet, number));
                entry.or_insert_with(|| settlements(bet, number, house));
            }
        }
        Self(outcomes)
    }

    /// The mean loss of a `wager`, with its commission. A side bet is taken
    /// to be new.
    pub fn expected_loss(&self, wager: Wager, house: &House) -> f64 {
        let cost = house.cost(wager.bet, wager.stake);
        let loss = |&(settlement, chance): &(Settlement, f64)| {
            chance * (cost - wager.returned(settlement, house)) as f64
        };
        self.of_wager(wager).iter().map(loss).sum()
    }

    /// Whether any of the bets wins on average, by its payout or the dice.
    pub fn favour_the_player(&self, house: &House) -> bool {
        self.0.keys().any(|&(bet, number)| {
            let wager = Wager::new(bet, number, UNROUNDED_STAKE);
            self.expected_loss(wager, house) < -FLOAT_ERROR
        })
    }

    pub fn top_prize(&self, wager: Wager) -> f64 {
        let prize = |&(settlement, _): &(Settlement, f64)| match settlement {
            Settlement::Wins(payout) => payout.on(wager.stake) as f64,
            _ => 0.0,
        };
        self.of_wager(wager).iter().map(prize).fold(0.0, f64::max)
    }

    fn of_wager(&self, wager: Wager) -> &[(Settlement, f64)] {
        let key = (wager.bet, wager.point().unwrap_or_default());
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }
}

fn settlements(bet: Bet, number: u8, house: &House) -> Vec<(Settlement, f64)> {
    let step = |state: &Settlement| {
        let &Settlement::Stands(wager) = state else { return Vec::new() };
        let rolls = house.dice.rolls();
        rolls.map(|(roll, p)| (Some(wager.settle(roll, house)), p)).collect()
    };
    // A decided bet ends the chain, so the mean visits to each such state are
    // its chance.
    let start = Settlement::Stands(Wager::new(bet, number, 1));
    let explored = Explorer::whole([start], step);
    let visits = Solver::of(&explored.chain).visits(0).expect("a 7 ends a bet");
    let ends = explored.states().iter().copied().zip(visits);
    ends.filter(|(settlement, _)| !matches!(settlement, Settlement::Stands(_)))
        .collect()
}
