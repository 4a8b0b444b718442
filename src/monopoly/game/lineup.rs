//! Turns styles of play into players who can sit down to a game.

use std::sync::Arc;

use super::banker::{Banker, Players};
use super::board::Board;
use super::dice::GameDice;
use super::events::Listener;
use super::expert::network::Network;
use super::expert::{Evaluator, Expert, ExpertModel};
use super::player::Player;
use super::state::Game;
use super::table::Table;
use super::trader::Trader;
use crate::monopoly::ids::Seat;
use crate::monopoly::players::Style;
use crate::text::Result;

/// Some styles of play on one board, with the figures that their players look
/// up.
pub(crate) struct Lineup<'a> {
    styles: Vec<&'a Style>,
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
        let mut lineup = Self { traders: traders.collect(), styles, model };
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

    /// Plays a game to its end with fresh players, and returns it with its
    /// winner. `style_in` gives the index of each seat's style.
    pub fn play<'g, D: GameDice, L: Listener>(
        &'g self,
        game: Game<'g, D, L>,
        style_in: impl Fn(Seat) -> usize,
    ) -> (Game<'g, D, L>, Option<Seat>) {
        if self.model.is_some() {
            let players = self.seat(game.table(), style_in);
            let mut banker = Banker { game, players };
            let winner = banker.play();
            return (banker.game, winner);
        }
        // Traders decide so quickly that calls through a pointer would show.
        let trader = |seat| Box::new(self.traders[style_in(seat)]);
        let players = game.table().seats.keys().map(trader).collect();
        let mut banker = Banker { game, players };
        let winner = banker.play();
        (banker.game, winner)
    }

    /// Fresh players for one game. `style_in` gives the index of each seat's
    /// style.
    pub fn seat<'g>(
        &'g self,
        table: &Table<'g>,
        style_in: impl Fn(Seat) -> usize,
    ) -> Players<'g> {
        let player = |seat: Seat| -> Box<dyn Player<'g> + 'g> {
            let style = self.styles[style_in(seat)];
            if style.is_expert
                && let Some(evaluator) = self.evaluator(table)
            {
                return Box::new(Expert::new(evaluator, style.leaves_jail));
            }
            Box::new(self.traders[style_in(seat)])
        };
        table.seats.keys().map(player).collect()
    }
}
