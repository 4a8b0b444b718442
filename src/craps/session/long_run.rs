//! A strategy's exact profit per roll in the long run, with unlimited cash.

use super::cache::StepCache;
use super::{Plan, SessionEngine};
use crate::craps::strategy::player::Player;
use crate::dice::pair::WAYS;
use crate::sim::markov::stationary;

/// The seats that the long-run chain may have: its solver is cubic.
const CHAIN_SEATS: usize = 1500;

/// A strategy with unlimited cash, as a Markov chain.
#[derive(Default)]
pub(super) struct Chain {
    steps: Vec<Vec<(usize, f64)>>,
    gains: Vec<f64>,
    /// Whether it ever bets.
    pub bets: bool,
}

/// Finds every seat that a strategy reaches with unlimited cash.
pub(super) fn chain(
    player: Player,
    plan: &Plan,
) -> Result<Chain, &'static str> {
    if player.strategy.watches_money {
        return Err("it looks at its cash or profit");
    }
    let mut cache =
        StepCache::new(player, *plan, player.strategy.affordable(CHAIN_SEATS));
    let chances =
        cache.rolls.iter().map(|roll| f64::from(roll.1) / WAYS as f64);
    let chances: Vec<_> = chances.collect();
    let mut chain = Chain::default();
    while chain.steps.len() < cache.seats() {
        cache.at = chain.steps.len() as u32;
        chain.bets |= !cache.is_bare();
        let row = cache
            .ample(cache.at)
            .ok_or("its bets or its states keep growing")?;
        let edges = || row.iter().zip(&chances);
        chain.bets |= row.iter().any(|edge| edge.gain != 0);
        chain.gains.push(edges().map(|(edge, p)| edge.gain as f64 * p).sum());
        chain
            .steps
            .push(edges().map(|(edge, &p)| (edge.next as usize, p)).collect());
    }
    Ok(chain)
}

impl Chain {
    /// The mean gain of a roll, in the long run.
    pub fn profit_per_roll(&self) -> Result<f64, &'static str> {
        let shares =
            stationary(&self.steps).ok_or("that depends on its first rolls")?;
        let gains = shares.iter().zip(&self.gains).map(|(p, gain)| p * gain);
        // Adding zero turns -0.0 into 0.0.
        Ok(gains.sum::<f64>() + 0.0)
    }
}
