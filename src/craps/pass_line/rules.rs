//! One choice of winning and losing totals, and its exact odds.

use dashu_ratio::RBig;

use crate::craps::game::{check_overlap, judge_later_round, judge_round_one};
use crate::craps::{CrapsError, LaterRound, RoundOne};
use crate::dice::pair::{Pair, WAYS};
use crate::sim::fraction;

/// Winning and losing totals that do not overlap.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(super) win: Vec<u8>,
    pub(super) lose: Vec<u8>,
    pub(super) later_lose: u8,
}

/// The exact figures of one game.
#[derive(Default)]
pub(crate) struct GameOdds {
    /// The chance to win.
    pub win: RBig,
    /// The chance to lose.
    pub lose: RBig,
    /// The mean number of rolls.
    pub rolls: RBig,
    /// The mean of the square of the number of rolls.
    rolls_squared: RBig,
}

impl Rules {
    /// Refuses a total that both wins and loses.
    pub fn new(
        win: &[u8],
        lose: &[u8],
        later_lose: u8,
    ) -> Result<Self, CrapsError> {
        check_overlap(win, lose)?;
        Ok(Self { win: win.to_vec(), lose: lose.to_vec(), later_lose })
    }

    /// What a total does in the first round; `None` if it voids the game.
    pub(super) fn come_out(&self, total: u8) -> Option<RoundOne> {
        Some(judge_round_one(total, &self.win, &self.lose))
            .filter(|&round| round != RoundOne::Point(self.later_lose))
    }

    /// Whether a first roll of this total sets a point.
    pub fn is_point(&self, total: u8) -> bool {
        matches!(self.come_out(total), Some(RoundOne::Point(_)))
    }

    /// The exact odds, from each way that the first roll can fall.
    pub fn odds(&self) -> GameOdds {
        let each = fraction(1, WAYS);
        let mut odds = GameOdds::default();
        for first in Pair::ALL {
            let mut rolls = RBig::ONE;
            let mut variance = RBig::ZERO;
            match self.come_out(first.total()) {
                Some(RoundOne::Win) => odds.win += &each,
                Some(RoundOne::Lose) => odds.lose += &each,
                Some(RoundOne::Point(point)) => {
                    let win = self.chance_of(LaterRound::Win, point);
                    let lose = self.chance_of(LaterRound::Lose, point);
                    // The wait for either is geometric.
                    let wait = RBig::ONE / (&win + &lose);
                    odds.win += &each * win * &wait;
                    odds.lose += &each * lose * &wait;
                    variance = &wait * &wait - &wait;
                    rolls += wait;
                }
                None => {}
            }
            odds.rolls_squared += &each * (variance + &rolls * &rolls);
            odds.rolls += &each * rolls;
        }
        odds
    }

    /// The chance that one roll for the `point` has this `result`.
    pub(super) fn chance_of(&self, result: LaterRound, point: u8) -> RBig {
        let judge = |pair: Pair| {
            judge_later_round(pair.total(), point, self.later_lose)
        };
        let results = Pair::ALL.map(judge);
        fraction(results.iter().filter(|&&r| r == result).count(), WAYS)
    }
}

impl GameOdds {
    /// The mean profit of a game.
    pub fn profit(&self) -> RBig {
        &self.win - &self.lose
    }

    /// The standard deviation of a game's profit.
    pub(crate) fn profit_deviation(&self) -> f64 {
        let variance = &self.win + &self.lose - self.profit() * self.profit();
        variance.to_f64().value().sqrt()
    }

    /// The standard deviation of a game's length.
    pub(crate) fn rolls_deviation(&self) -> f64 {
        let variance = &self.rolls_squared - &self.rolls * &self.rolls;
        variance.to_f64().value().sqrt()
    }

    /// Whether a game can be void.
    pub(crate) fn can_void(&self) -> bool {
        &self.win + &self.lose != RBig::ONE
    }
}
