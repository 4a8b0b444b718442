//! Gives the learned chances of a position, or of one that a move would make.

use std::sync::{Arc, LazyLock};

use fearless_simd::dispatch;

use super::features::Encoder;
use super::network::{Inputs, Network, WinChances};
use super::{BoardStats, TurnStage};
use crate::monopoly::game::{Board, Table};
use crate::text::Result;

/// The trained weights: for games played to the end, and for timed games.
pub(super) const TRAINED_WEIGHTS: [&str; 2] =
    [include_str!("weights.txt"), include_str!("timed_weights.txt")];

static TRAINED: LazyLock<[Arc<Network>; 2]> =
    LazyLock::new(|| TRAINED_WEIGHTS.map(|text| Network::read(text).into()));

/// The board's statistics and the network, which all experts on one board
/// share.
pub(crate) struct ExpertModel {
    stats: BoardStats,
    pub network: Arc<Network>,
}

impl ExpertModel {
    pub fn of(board: &Board) -> Result<Self> {
        let network =
            TRAINED[usize::from(board.rules.house.richest_wins)].clone();
        Ok(Self { stats: BoardStats::of(board)?, network })
    }
}

/// Estimates each seat's chance of winning, in the positions of one game.
pub(crate) struct Evaluator<'a> {
    /// A scratch copy of the table, on which to try moves.
    pub trial: Table<'a>,
    /// The network's inputs for the last position.
    pub inputs: Inputs,
    encoder: Encoder<'a>,
    network: &'a Network,
}

impl<'a> Evaluator<'a> {
    pub fn new(model: &'a ExpertModel, table: &Table<'a>) -> Self {
        Self {
            trial: table.clone(),
            inputs: Inputs::default(),
            encoder: Encoder::new(&model.stats),
            network: &model.network,
        }
    }

    pub(super) fn stats(&self) -> &'a BoardStats {
        self.encoder.stats
    }

    pub fn chances(&mut self, table: &Table, stage: TurnStage) -> WinChances {
        let position = (table, stage);
        chances_at(&mut self.encoder, self.network, position, &mut self.inputs)
    }

    pub fn trial_chances(&mut self, stage: TurnStage) -> WinChances {
        let position = (&self.trial, stage);
        chances_at(&mut self.encoder, self.network, position, &mut self.inputs)
    }

    /// Each seat's chance after a `change` to a copy of the `table`.
    pub(super) fn after(
        &mut self,
        table: &Table<'a>,
        stage: TurnStage,
        change: impl FnOnce(&mut Table<'a>, &BoardStats),
    ) -> WinChances {
        self.trial.clone_from(table);
        change(&mut self.trial, self.encoder.stats);
        self.trial_chances(stage)
    }
}

/// The exact chances, if a timed game has had its last roll: the richest wins.
#[inline]
fn final_chances(table: &Table, stage: TurnStage) -> Option<WinChances> {
    let is_over = table.round == table.last_round
        && table.board.rules.house.richest_wins
        && stage != TurnStage::Rolling
        && table.seat_after(table.turn) <= table.turn;
    let richest = is_over.then(|| table.richest())?;
    let mut chances = WinChances::default();
    for &seat in &richest {
        chances[seat] = 1.0 / richest.len() as f32;
    }
    Some(chances)
}

/// Encodes a position into the `inputs`, and runs the network on them. Every
/// instruction set gives the same bits.
#[inline(never)]
fn chances_at(
    encoder: &mut Encoder,
    network: &Network,
    (table, stage): (&Table, TurnStage),
    inputs: &mut Inputs,
) -> WinChances {
    dispatch!(network.vectors, _simd => encoder.read(table, stage, inputs));
    final_chances(table, stage).unwrap_or_else(|| network.chances(inputs))
}

/// The amount in a range at which a rising `figure` reaches 0, or else the
/// nearer end, by the secant method. Each value costs a run of the network, so
/// it tries only a `guess`, a point one `step` away, and at most one more.
pub(super) fn secant_root(
    (low, high): (i64, i64),
    guess: i64,
    step: i64,
    mut figure: impl FnMut(i64) -> f32,
) -> i64 {
    /// The search ends within this fraction of a step.
    const CLOSE: i64 = 8;
    let mut last = guess.clamp(low, high);
    let mut at_last = figure(last);
    let mut next = if at_last < 0.0 { last + step } else { last - step };
    for _ in 0..2 {
        next = next.clamp(low, high);
        if (next - last).abs() <= step / CLOSE {
            break;
        }
        let at_next = figure(next);
        let slope = (at_next - at_last) / (next - last) as f32;
        last = next;
        at_last = at_next;
        if slope > 0.0 {
            next = next.saturating_sub((at_next / slope) as i64);
        }
    }
    next.clamp(low, high)
}
