//! A strategy with unlimited cash, as a Markov chain: its profit per roll in
//! the long run, and the most that one roll can swing.

use crate::craps::session::cache::NoFundedRow;
use crate::craps::session::means::Swings;
use crate::craps::session::{Engine, StepCache};
use crate::craps::{Bettor, SessionError};
use crate::sim::chain::{Budget, Chain, Solver, Unsolved};
use crate::text::Diagnostic;

const MOST_STATES: usize = 1500;

/// A state of a strategy whose cash covers all its bets.
pub(crate) struct FundedState {
    /// The cash and chips that the state's bets take.
    pub need: i64,
    /// Each next state, with the gain and their chance.
    pub moves: Vec<(usize, i64, f64)>,
}

#[derive(Default)]
pub(crate) struct FundedChain {
    pub states: Vec<FundedState>,
    pub swings: Swings,
    bets: bool,
}

impl FundedChain {
    /// Finds the states, or says why they cannot all be found. Refuses a
    /// strategy that is shown never to bet.
    pub fn of(player: &Bettor) -> Result<Result<Self, String>, SessionError> {
        let chain = Self::explore(player);
        if chain.as_ref().is_ok_and(|chain| !chain.bets) {
            let message = format!(
                "{} never bets: no line with an amount ever applies. Check \
                 each `when`, and that odds have a flat bet.",
                player.strategy.source
            );
            return Err(Diagnostic::new(message).into());
        }
        Ok(chain.map_err(|reason| reason.to_string()))
    }

    fn explore(player: &Bettor) -> Result<Self, NoFundedRow> {
        let room = player.strategy.affordable(MOST_STATES);
        let mut cache = StepCache::new(player, room);
        let chances = cache.chances.clone();
        let mut chain = Self::default();
        while chain.states.len() < cache.states() {
            let state = chain.states.len() as u32;
            chain.bets |= !cache.table_is_empty(&state);
            let mut moves = Vec::new();
            for (roll, &chance) in cache.funded_row(state)?.iter().zip(&chances)
            {
                chain.bets |= roll.gain != 0;
                chain.swings.widen_for(roll);
                add_move(&mut moves, roll.next as usize, roll.gain, chance);
            }
            let need = cache.funded_worth(state);
            chain.states.push(FundedState { need, moves });
        }
        Ok(chain)
    }

    pub fn profit_per_roll(&self) -> Result<f64, String> {
        let rows = self.states.iter().map(|state| &state.moves);
        let chain = Chain::of(rows.clone().map(|moves| {
            moves.iter().map(|&(to, _, chance)| (Some(to), chance))
        }));
        // The states that were found last have the fewest ways in.
        let solver =
            Solver::new(&chain, &|at| -(at as i64), &mut Budget::new());
        let shares = solver.and_then(|solver| solver.long_run());
        let shares = shares.map_err(|unsolved| match unsolved {
            Unsolved::Endless => "that depends on its first rolls".into(),
            Unsolved::TooLarge => NoFundedRow::TooManyStates.to_string(),
        })?;
        let gains = rows.zip(shares).flat_map(|(moves, share)| {
            moves.iter().map(move |&(_, gain, p)| share * p * gain as f64)
        });
        // Adding zero turns -0.0 into 0.0.
        Ok(gains.sum::<f64>() + 0.0)
    }
}

/// Adds a move `to` a state, as part of any that does the same.
pub(crate) fn add_move<State: PartialEq>(
    moves: &mut Vec<(State, i64, f64)>,
    to: State,
    gain: i64,
    chance: f64,
) {
    match moves.iter_mut().find(|known| known.0 == to && known.1 == gain) {
        Some(known) => known.2 += chance,
        None => moves.push((to, gain, chance)),
    }
}
