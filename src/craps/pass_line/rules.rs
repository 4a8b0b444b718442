//! One choice of winning and losing totals, and its exact odds.

use dashu_ratio::RBig;

use crate::craps::game::{check_overlap, judge_later_round, judge_round_one};
use crate::craps::{CrapsError, LaterRound, RoundOne};
use crate::dice::pair::{Pair, TOTALS, WAYS, ways};
use crate::sim::fraction;

#[derive(Clone, Debug)]
pub(crate) struct PassLineRules {
    pub(super) win: Vec<u8>,
    pub(super) lose: Vec<u8>,
    pub(super) later_lose: u8,
}

/// The exact figures of one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameOdds {
    pub win: RBig,
    pub lose: RBig,
    pub rolls: RBig,
    rolls_squared: RBig,
}

/// The exact figures of the games that begin with one total.
#[derive(Default)]
pub(super) struct FirstRoll {
    pub chance: RBig,
    /// The chances to win and to lose, given that total.
    pub win: RBig,
    lose: RBig,
    /// If the total sets a point, the chance that each later roll ends the
    /// game.
    ending: Option<RBig>,
}

impl FirstRoll {
    /// The chance that such a game takes so many `rolls`, `or_more`.
    pub fn lasts(&self, rolls: usize, or_more: bool) -> RBig {
        match (&self.ending, rolls) {
            (None, _) => u8::from(rolls == 1).into(),
            (Some(_), 1) => u8::from(or_more).into(),
            (Some(ending), _) => {
                let reached = (RBig::ONE - ending).pow(rolls as isize - 2);
                if or_more { reached } else { reached * ending }
            }
        }
    }
}

impl PassLineRules {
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

    pub fn is_point(&self, total: u8) -> bool {
        matches!(self.come_out(total), Some(RoundOne::Point(_)))
    }

    pub(super) fn first_roll(&self, total: u8) -> FirstRoll {
        let chance = fraction(ways(total), WAYS);
        let mut first = FirstRoll { chance, ..FirstRoll::default() };
        match self.come_out(total) {
            Some(RoundOne::Win) => first.win = RBig::ONE,
            Some(RoundOne::Lose) => first.lose = RBig::ONE,
            Some(RoundOne::Point(point)) => {
                let win = self.chance_of(LaterRound::Win, point);
                let ending = &win + self.chance_of(LaterRound::Lose, point);
                first.win = win / &ending;
                first.lose = RBig::ONE - &first.win;
                first.ending = Some(ending);
            }
            None => {}
        }
        first
    }

    pub fn odds(&self) -> GameOdds {
        let mut odds = GameOdds::default();
        for first in TOTALS.map(|total| self.first_roll(total)) {
            // The number of rolls after the first has a geometric distribution.
            let later = first.ending.map_or(RBig::ZERO, |end| RBig::ONE / end);
            let variance = &later * &later - &later;
            let rolls = later + RBig::ONE;
            odds.win += &first.chance * first.win;
            odds.lose += &first.chance * first.lose;
            odds.rolls_squared += &first.chance * (variance + &rolls * &rolls);
            odds.rolls += first.chance * rolls;
        }
        odds
    }

    /// The chance that one roll for the `point` has this `result`.
    fn chance_of(&self, result: LaterRound, point: u8) -> RBig {
        let judge = |pair: Pair| {
            judge_later_round(pair.total(), point, self.later_lose)
        };
        let results = Pair::ALL.map(judge);
        fraction(results.iter().filter(|&&r| r == result).count(), WAYS)
    }
}

impl GameOdds {
    pub fn profit(&self) -> RBig {
        &self.win - &self.lose
    }

    pub fn profit_deviation(&self) -> f64 {
        let variance = &self.win + &self.lose - self.profit() * self.profit();
        variance.to_f64().value().sqrt()
    }

    pub fn rolls_deviation(&self) -> f64 {
        let variance = &self.rolls_squared - &self.rolls * &self.rolls;
        variance.to_f64().value().sqrt()
    }

    pub fn can_void(&self) -> bool {
        &self.win + &self.lose != RBig::ONE
    }
}
