//! Intervals for a strategy's mean profit and expected loss, however rare its
//! largest results.
//!
//! Where bets have a limit, an unseen session lies within a few rolls' swing
//! of those seen. On fair dice, unless a payout favours the player, two more
//! things hold: no session loses more than the bankroll, and none has an
//! expected loss below 0. The two figures have one mean, so each bounds the
//! other from one side.

use super::cache::Transition;
use crate::craps::strategy::BetLine;
use crate::craps::table::{Bet, Wager};
use crate::craps::{Bettor, limits};
use crate::sim::{Extremes, Moments, Observed};

/// Bounds on one roll, with the betting before it. They are infinite if the
/// bets have no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swings {
    pub win: f64,
    pub loss: f64,
    /// The bound on the expected loss, of either sign.
    pub expected: f64,
}

impl Swings {
    pub(super) fn widen_for(&mut self, roll: &Transition) {
        self.win = self.win.max(roll.gain as f64);
        self.loss = self.loss.max(-roll.gain as f64);
        self.expected = self.expected.max(roll.expected_loss.abs());
    }

    /// The bounds if all of a player's bets were decided at once, each at the
    /// most that its formula, the table and the money allow.
    pub(super) fn of_amounts(player: &Bettor) -> Self {
        let mut swings = Self::default();
        for line in &player.strategy.bets {
            let Some(wagers) = largest_wagers(player, line) else {
                let [win, loss, expected] = [f64::INFINITY; 3];
                return Self { win, loss, expected };
            };
            for wager in wagers {
                let expected =
                    player.outcomes.expected_loss(wager, player.house);
                swings.win += player.outcomes.top_prize(wager);
                swings.loss += wager.stake as f64;
                swings.expected += expected.abs();
            }
        }
        swings
    }
}

fn largest_wagers(player: &Bettor, line: &BetLine) -> Option<Vec<Wager>> {
    let house = player.house;
    let (Bet::Line(side) | Bet::Odds(side)) = line.bet else {
        let stake = largest_stake(player, line)?;
        return Some(vec![Wager::new(line.bet, 0, stake)]);
    };
    let mut flat = 0;
    for other in &player.strategy.bets {
        if other.bet == Bet::Line(side) || matches!(other.bet, Bet::Put(_)) {
            flat = flat.max(largest_stake(player, other)?);
        }
    }
    let stake = |point| match line.bet {
        Bet::Odds(_) => house.max_odds(side, point, flat),
        _ => flat,
    };
    let wagers =
        house.points().map(|point| Wager::new(line.bet, point, stake(point)));
    Some(wagers.take(if side.is_come() { usize::MAX } else { 1 }).collect())
}

fn largest_stake(player: &Bettor, line: &BetLine) -> Option<i64> {
    let (least, limit) = player.house.limits(line.bet);
    let asked = line.upper_bound(player.strategy.unit, player.house) as i64;
    let money = player
        .plan
        .goal_profit()
        .map_or(i64::MAX, |goal| player.bankroll + goal);
    Some(asked.max(least).min(limit).min(money))
        .filter(|&n| n <= limits::BANKROLL)
}

/// The largest swings that an unseen session may add. Bets that double add up
/// to twice the last.
const UNSEEN_SWINGS: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SessionMeans {
    pub profit: Observed,
    pub expected_loss: Observed,
    swings: Swings,
    is_fair: bool,
}

impl SessionMeans {
    pub fn new(
        player: &Bettor,
        profits: &Moments,
        losses: &Moments,
        swings: Swings,
    ) -> Self {
        let worst = (player.reserve - player.bankroll) as f64;
        let mut possible = beyond(profits, swings.loss, swings.win);
        possible.low = possible.low.max(worst);
        let mut profit = profits.observed(possible);
        let mut expected_loss =
            losses.observed(beyond(losses, swings.expected, swings.expected));
        let is_fair = !player.house.dice.is_loaded()
            && !player.outcomes.favour_the_player(player.house);
        if is_fair {
            let seen = Extremes { low: possible.low, ..profits.seen() };
            let seen_loss = Extremes { low: 0.0, ..losses.seen() };
            if let Some((low, high)) = profits.observed(seen).interval
                && let Some((least_loss, most_loss)) =
                    losses.observed(seen_loss).interval
            {
                narrow(&mut profit, low, high.max(-least_loss));
                narrow(&mut expected_loss, least_loss, most_loss.max(-low));
            }
            expected_loss = expected_loss.map(|loss| loss.max(0.0));
        }
        Self { profit, expected_loss, swings, is_fair }
    }

    /// The mean of the `differences` between this strategy's profit and the
    /// `first`'s.
    pub fn versus(&self, first: &Self, differences: &Moments) -> Observed {
        let fall = self.swings.loss + first.swings.win;
        let rise = self.swings.win + first.swings.loss;
        let mut observed =
            differences.observed(beyond(differences, fall, rise));
        let seen = differences.observed(differences.seen()).interval;
        if self.is_fair
            && let Some((low, high)) = seen
            && let Some(own) = self.expected_loss.interval
            && let Some(firsts) = first.expected_loss.interval
        {
            let low = low.min(firsts.0 - own.1);
            narrow(&mut observed, low, high.max(firsts.1 - own.0));
        }
        observed
    }
}

/// The results seen in some `moments`, and those that one roll's largest
/// `fall` and `rise` may hide beyond them.
fn beyond(moments: &Moments, fall: f64, rise: f64) -> Extremes {
    let Extremes { low, high } = moments.seen();
    Extremes {
        low: low - UNSEEN_SWINGS * fall,
        high: high + UNSEEN_SWINGS * rise,
    }
}

/// Gives a mean the interval from `low` to `high`, or narrows its own to it.
fn narrow(mean: &mut Observed, low: f64, high: f64) {
    let (own_low, own_high) = mean.interval.unwrap_or((low, high));
    mean.interval = Some((own_low.max(low), own_high.min(high)));
}
