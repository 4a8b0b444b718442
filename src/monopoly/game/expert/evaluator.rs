//! Gives the learned chances of a position, or of one that a move would make.

use std::sync::{Arc, LazyLock};

use fearless_simd::dispatch;

use super::features::{Encoder, TurnStage};
use super::network::{Inputs, Network, WinChances};
use super::stats::BoardStats;
use crate::monopoly::game::board::Board;
use crate::monopoly::game::table::Table;
use crate::text::Result;

/// The weights that training gave: for games to the end, and for timed ones.
pub(super) const TRAINED_WEIGHTS: [&str; 2] =
    [include_str!("weights.txt"), include_str!("timed_weights.txt")];

/// The networks with those weights.
static TRAINED: LazyLock<[Arc<Network>; 2]> = LazyLock::new(|| {
    TRAINED_WEIGHTS.map(|text| {
        let words = text.split_whitespace();
        Arc::new(Network::new(words.filter_map(|word| word.parse().ok())))
    })
});

/// What all experts on one board know.
pub(crate) struct ExpertModel {
    stats: BoardStats,
    pub network: Arc<Network>,
}

impl ExpertModel {
    /// The board's figures, with the trained network.
    pub fn of(board: &Board) -> Result<Self> {
        let network =
            TRAINED[usize::from(board.rules.house.richest_wins)].clone();
        Ok(Self { stats: BoardStats::of(board)?, network })
    }
}

/// Judges the positions of one game.
pub(crate) struct Evaluator<'a> {
    /// A copy of the table, on which to try moves.
    pub trial: Table<'a>,
    /// The last position judged, as the network saw it.
    pub inputs: Inputs,
    encoder: Encoder<'a>,
    network: &'a Network,
}

impl<'a> Evaluator<'a> {
    /// A judge for a game at this `table`.
    pub fn new(model: &'a ExpertModel, table: &Table<'a>) -> Self {
        Self {
            trial: table.clone(),
            inputs: Inputs::default(),
            encoder: Encoder::new(&model.stats),
            network: &model.network,
        }
    }

    /// The board's figures.
    pub(super) fn stats(&self) -> &'a BoardStats {
        self.encoder.stats
    }

    /// Each seat's chance at a `table`.
    pub fn chances(&mut self, table: &Table, stage: TurnStage) -> WinChances {
        let position = (table, stage);
        chances_at(&mut self.encoder, self.network, position, &mut self.inputs)
    }

    /// Each seat's chance at the trial table.
    pub fn trial_chances(&mut self, stage: TurnStage) -> WinChances {
        let position = (&self.trial, stage);
        chances_at(&mut self.encoder, self.network, position, &mut self.inputs)
    }

    /// Each seat's chance after a `change` to a copy of the `table`.
    pub fn after(
        &mut self,
        table: &Table<'a>,
        stage: TurnStage,
        change: impl FnOnce(&mut Table<'a>),
    ) -> WinChances {
        self.trial.clone_from(table);
        change(&mut self.trial);
        self.trial_chances(stage)
    }
}

/// The chances by worth alone, if a timed game has had its last turn's roll.
#[inline]
fn final_chances(table: &Table, stage: TurnStage) -> Option<WinChances> {
    let is_over = table.round == table.last_round
        && table.board.rules.house.richest_wins
        && stage != TurnStage::Rolling
        && table.seat_after(table.turn) <= table.turn;
    let most = is_over
        .then(|| table.players_left().map(|seat| table.worth(seat)).max())??;
    let richest =
        || table.players_left().filter(|&seat| table.worth(seat) == most);
    let (mut chances, share) =
        (WinChances::default(), 1.0 / richest().count() as f32);
    richest().for_each(|seat| chances[seat] = share);
    Some(chances)
}

/// Each seat's chance in a position, which a `encoder` leaves in the `inputs`.
/// It reads with the instruction set of a `network`, and every set gives the
/// same bits.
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
/// nearer end. It tries a `guess`, one a `step` away, and at most one more.
pub(super) fn secant_root(
    (low, high): (i64, i64),
    guess: i64,
    step: i64,
    mut figure: impl FnMut(i64) -> f32,
) -> i64 {
    /// The search ends within one part in so many of a step.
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
