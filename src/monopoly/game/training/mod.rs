//! Trains the expert's network from nothing, by temporal differences.
//!
//! In each round the players keep their weights and play many games, while a
//! copy of the network learns from positions drawn from the latest of them.
//! The first rounds are between traders. The result depends on the seed alone.

mod optimiser;
mod self_play;
mod variants;

use std::sync::Arc;

use super::expert::network::Network;
use super::{Board, Lineup, Random};
use crate::dice::SeededDice;
use crate::dice::lanes::chosen_instruction_set;
use crate::monopoly::Style;
use crate::sim::Simulation;
use crate::text::Result;
use optimiser::Optimiser;
use self_play::{STYLES, SelfPlay};

/// The rounds of training that take a few minutes on two cores.
pub const TRAINING_ROUNDS: u64 = 180;
/// The games in a round.
const GAMES: u64 = 2000;
/// The games that a thread plays at a time.
const BLOCK: u64 = 20;
/// The first rounds, in which traders play and only the winner counts.
const ROUNDS_OF_TRADERS: u64 = 5;
/// The learning rate at the start. It falls linearly to 0.
const FIRST_RATE: f32 = 0.002;

/// Trains the network for games that `are_timed`, or for the others, for so
/// many `rounds`. Calls `progress` with the rounds done. Returns the text of
/// the weights' file, and an expert who plays by them.
///
/// # Errors
///
/// If `DICESIM_SIMD` names an instruction set that the CPU lacks.
pub fn train_expert(
    seed: u64,
    are_timed: bool,
    rounds: u64,
    progress: impl FnMut(u64),
) -> Result<(String, Style)> {
    let vectors = chosen_instruction_set()?;
    let simulation = &Simulation { vectors, ..Simulation::new(seed) };
    let text = train(simulation, are_timed, rounds, progress)?.to_string();
    let weights = Some(text.as_str().into());
    Ok((text, Style { weights, ..Style::built_in("expert")? }))
}

fn train(
    simulation: &Simulation,
    are_timed: bool,
    rounds: u64,
    mut progress: impl FnMut(u64),
) -> Result<Network> {
    let mut random = Random(SeededDice::new(simulation.seed));
    let rule_sets = variants::rule_sets(&mut random, are_timed)?;
    let boards: Vec<_> =
        rule_sets.iter().map(Board::new).collect::<Result<_>>()?;
    let styles: Vec<_> =
        STYLES.into_iter().map(Style::built_in).collect::<Result<_>>()?;
    let lineup = |board| Lineup::new(board, styles.iter().collect());
    let mut lineups: Vec<_> =
        boards.iter().map(lineup).collect::<Result<_>>()?;
    let mut optimiser = Optimiser::new(random);
    optimiser.network.vectors = simulation.vectors;
    for round in 0..rounds {
        let network = Arc::new(optimiser.network.clone());
        for lineup in &mut lineups {
            lineup.set_network(&network);
        }
        let self_play = SelfPlay {
            boards: &boards,
            lineups: &lineups,
            seed: simulation.seed,
            has_experts: round >= ROUNDS_OF_TRADERS,
        };
        let rate = FIRST_RATE * (rounds - round) as f32 / rounds as f32;
        let run = simulation.run(GAMES);
        let play = |block| {
            let games = run.span(block, BLOCK).map(|n| round * GAMES + n);
            Vec::from_iter(games.flat_map(|game| self_play.play(game)))
        };
        run.blocks(
            || play,
            |block, samples| {
                optimiser.learn(samples, rate);
                run.span(block, BLOCK).end
            },
        );
        progress(round + 1);
    }
    Ok(optimiser.network)
}
