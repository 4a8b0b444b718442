//! Policy improvement: the search for a better bet at every level.
//!
//! Each bet is tried at all levels at once, which vectorises. The odds are then
//! looked up only for the winner at each level.

use super::choices::{GoalChoice, GoalChoices, LineBets};
use super::levels::{self, LevelMoves, NEGLIGIBLE};
use super::solve::GoalPolicy;

/// A bet is better only if it adds this share to the chance. Less may be an
/// error of rounding.
const BETTER: f64 = 1e-12;

impl GoalPolicy<'_> {
    /// Takes the best bet at each level, and says whether any was better than
    /// the one that makes these `moves`.
    pub fn improve(&mut self, moves: &[LevelMoves]) -> bool {
        let choices = self.choices;
        let held = moves.iter().map(|row| levels::average(row, &self.chances));
        let mut beat = Vec::from_iter(held);
        let mut better = vec![None; choices.target];
        for (side_index, side) in choices.sides.iter().enumerate() {
            for flat in choices.all_flats() {
                let chances = self.with_best_odds(side, flat);
                for (level, chance) in choices.levels_for(flat).zip(chances) {
                    let best = &mut beat[level];
                    if chance > *best + BETTER * *best + NEGLIGIBLE {
                        *best = chance;
                        better[level] = Some((side_index, flat));
                    }
                }
            }
        }
        for (level, &bet) in better.iter().enumerate() {
            if let Some((side, flat)) = bet {
                self.plan[level] = Some(self.best_odds(level, side, flat));
            }
        }
        self.chances[..choices.target].copy_from_slice(&beat);
        better.iter().any(Option::is_some)
    }

    /// The chance with a `flat` bet and its best odds, at each level where
    /// that is worth making.
    fn with_best_odds(&self, side: &LineBets, flat: usize) -> Vec<f64> {
        let GoalChoices { chip, target, .. } = *self.choices;
        let levels = self.choices.levels_for(flat);
        let stake = flat * chip;
        let mut chances = vec![0.0; levels.len()];
        let come_out = [side.chances.wins, side.chances.loses];
        self.try_bet(&mut chances, 2 * stake, come_out);
        for (point, odds) in side.chances.points.iter().zip(&side.odds) {
            let mut best = vec![0.0; levels.len()];
            // More odds are worth trying only where fewer miss the target.
            let mut end = levels.len();
            for (chips, &won) in odds.allowed(flat).iter().enumerate() {
                let risked = chips * chip;
                let Some(part) = best.get_mut(risked..end) else { break };
                let swing = 2 * stake + risked + won;
                self.try_bet(part, swing, [point.wins, point.loses]);
                end = target.saturating_sub(2 * stake + won);
            }
            for (sum, more) in chances.iter_mut().zip(best) {
                *sum += more;
            }
        }
        chances
    }

    /// Raises the `best` chances to a bet's, wherever those are higher. They
    /// begin at the level where a loss leaves nothing. A win is `swing` levels
    /// above a loss.
    fn try_bet(&self, best: &mut [f64], swing: usize, shares: [f64; 2]) {
        let [wins, loses] = shares;
        let raise = |best: &mut f64, above: f64, below: f64| {
            let chance = wins * above + loses * below;
            // Unlike `max`, this is one vector instruction.
            *best = if *best > chance { *best } else { chance };
        };
        let above = self.chances.get(swing..).unwrap_or_default();
        let (short, past) = best.split_at_mut(above.len().min(best.len()));
        let ends = above.iter().zip(&self.chances);
        for (best, (&up, &down)) in short.iter_mut().zip(ends) {
            raise(best, up, down);
        }
        for (best, &down) in past.iter_mut().zip(&self.chances[short.len()..]) {
            raise(best, 1.0, down);
        }
    }

    /// A `flat` bet on a `side`, with the least of its best odds.
    fn best_odds(&self, level: usize, side: usize, flat: usize) -> GoalChoice {
        let choices = self.choices;
        let mut choice = GoalChoice { side, flat, ..GoalChoice::default() };
        let LineBets { chances, odds } = &choices.sides[side];
        let stake = flat * choices.chip;
        for (kind, point) in chances.points.iter().enumerate() {
            let mut best = -1.0;
            let winnings = choices.winnings(&odds[kind], level, flat);
            for (chips, &won) in winnings.iter().enumerate() {
                let above = self.chances.get(level + stake + won);
                let below = self.chances[level - stake - chips * choices.chip];
                let chance =
                    point.wins * above.unwrap_or(&1.0) + point.loses * below;
                if chance > best {
                    best = chance;
                    choice.odds[kind] = chips;
                }
            }
        }
        choice
    }
}
