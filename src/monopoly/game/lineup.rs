//! Turns styles of play into players who can sit down to a game.

use std::sync::Arc;

use super::expert::network::Network;
use super::expert::{Evaluator, Expert, ExpertModel};
use super::trader::Trader;
use super::{Banker, Board, Game, GameDice, Listener, Player, Players, Table};
use crate::monopoly::{Seat, Style};
use crate::text::Result;

/// Some styles of play on one board, with the figures that their players look
/// up.
pub(crate) struct Lineup<'a> {
    /// One for each style, ready to be copied into a seat.
    traders: Vec<Trader<'a>>,
    /// Only if there is an expert, since it takes a while to work out.
    model: Option<ExpertModel>,
}

impl<'a> Lineup<'a> {
    pub fn new(board: &Board, styles: Vec<&'a Style>) -> Result<Self> {
        let has_expert = styles.iter().any(|style| style.is_expert);
        let model = has_expert.then(|| ExpertModel::of(board)).transpose()?;
        let traders = styles.iter().map(|style| Trader::new(style, board));
        let weights = styles.iter().find_map(|style| style.weights.as_deref());
        let mut lineup = Self { traders: traders.collect(), model };
        if let Some(text) = weights {
            lineup.set_network(&Network::read(text).into());
        }
        Ok(lineup)
    }

    pub(super) fn set_network(&mut self, network: &Arc<Network>) {
        if let Some(model) = &mut self.model {
            model.network = network.clone();
        }
    }

    /// `None` unless the lineup has an expert.
    pub fn evaluator<'g>(&'g self, table: &Table<'g>) -> Option<Evaluator<'g>> {
        Some(Evaluator::new(self.model.as_ref()?, table))
    }

    /// Plays a game to its end with fresh players, and returns it. `style_in`
    /// gives the index of each seat's style.
    pub fn play<'g, D: GameDice, L: Listener>(
        &'g self,
        game: Game<'g, D, L>,
        style_in: impl Fn(Seat) -> usize,
    ) -> Game<'g, D, L> {
        if self.model.is_some() {
            let players = self.seat(game.table(), style_in);
            let mut banker = Banker { game, players };
            banker.play();
            return banker.game;
        }
        // Traders decide so quickly that calls through a pointer would show.
        let trader = |seat| self.traders[style_in(seat)].seated(seat);
        let players = game.table().seats.keys().map(trader).collect();
        let mut banker = Banker { game, players };
        banker.play();
        banker.game
    }

    /// Fresh players for one game. `style_in` gives the index of each seat's
    /// style.
    pub fn seat<'g>(
        &'g self,
        table: &Table<'g>,
        style_in: impl Fn(Seat) -> usize,
    ) -> Players<'g> {
        let player = |seat: Seat| -> Box<dyn Player<'g> + 'g> {
            let trader = &self.traders[style_in(seat)];
            if trader.style.is_expert
                && let Some(evaluator) = self.evaluator(table)
            {
                return Box::new(Expert::new(evaluator, seat, trader.style));
            }
            trader.seated(seat)
        };
        table.seats.keys().map(player).collect()
    }
}
