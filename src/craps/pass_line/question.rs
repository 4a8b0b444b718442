//! The question about many plain games, and its answer.

use super::rules::{GameOdds, PassLineRules};
use super::simulate::{FEW_GAMES, play_seeded};
use super::totals::{GameFigures, GameRecord};
use crate::craps::CrapsError;
use crate::sim::{Estimate, Simulation};

/// How do so many plain games go, at $1 each?
///
/// ```
/// use dicesim::craps::PassLineQuestion;
///
/// let question = PassLineQuestion::new(1000, &[7, 11], &[2, 3, 12], 7)?;
/// let rolls = question.answer(None)?.rolls_per_game;
/// assert_eq!(rolls.fraction.as_deref(), Some("557/165"));
/// # Ok::<(), dicesim::craps::CrapsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PassLineQuestion {
    pub(crate) rules: PassLineRules,
    pub(crate) games: u64,
}

/// The figures of one plain game, simulated and exact.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PassLineAnswer {
    /// The dollars won in all the games, if they were simulated.
    pub profit: Option<i64>,
    /// The chance to win a game.
    pub win: Estimate,
    /// The mean profit of a game.
    pub profit_per_game: Estimate,
    /// The mean number of rolls in a game.
    pub rolls_per_game: Estimate,
    pub(crate) odds: GameOdds,
    pub(crate) record: Option<GameRecord>,
}

impl PassLineQuestion {
    /// Asks about so many `games`, with totals as for
    /// [`play_game`](crate::craps::play_game).
    ///
    /// # Errors
    ///
    /// If `win` and `lose` overlap.
    pub fn new(
        games: u64,
        win: &[u8],
        lose: &[u8],
        later_lose: u8,
    ) -> Result<Self, CrapsError> {
        Ok(Self { rules: PassLineRules::new(win, lose, later_lose)?, games })
    }

    /// Finds the exact figures, and plays the games if given a `simulation`.
    ///
    /// # Errors
    ///
    /// Never, since [`new`](Self::new) has checked the totals.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<PassLineAnswer, CrapsError> {
        let play = |each| play_seeded(&self.rules, each, self.games, FEW_GAMES);
        Ok(self.summarise(simulation.map(play)))
    }

    /// Sets the games that were played, if any, beside the exact odds.
    pub(crate) fn summarise(
        &self,
        record: Option<GameRecord>,
    ) -> PassLineAnswer {
        let odds = self.rules.odds();
        let totals = record.as_ref().map(|record| &record.totals);
        let figures = GameFigures::new(totals, &odds);
        PassLineAnswer {
            profit: totals.map(|totals| totals.span.profit),
            win: figures.win,
            profit_per_game: figures.profit_per_game,
            rolls_per_game: figures.rolls_per_game,
            odds,
            record,
        }
    }
}

/// What many games of craps came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Simulated {
    /// The dollars won, at $1 a game.
    pub profit: i64,
    /// The chance to win a game.
    pub win: Estimate,
    /// The mean profit of a game.
    pub profit_per_game: Estimate,
    /// The mean number of rolls in a game.
    pub rolls_per_game: Estimate,
}

/// Plays `num_game` games on every core, at about a billion a second.
///
/// They are the games that the program plays with the same seed.
///
/// ```
/// use dicesim::craps::simulate;
///
/// let games = simulate(1_000_000, &[7, 11], &[2, 3, 12], 7, 1)?;
/// assert_eq!(games.win.fraction.as_deref(), Some("244/495"));
/// assert_eq!(games.win.covers(244.0 / 495.0), Some(true));
/// # Ok::<(), dicesim::craps::CrapsError>(())
/// ```
///
/// # Errors
///
/// If `round_one_win` and `round_one_lose` overlap.
pub fn simulate(
    num_game: u64,
    round_one_win: &[u8],
    round_one_lose: &[u8],
    later_round_lose: u8,
    seed: u64,
) -> Result<Simulated, CrapsError> {
    let (win, lose) = (round_one_win, round_one_lose);
    let question =
        PassLineQuestion::new(num_game, win, lose, later_round_lose)?;
    let PassLineAnswer { profit, win, profit_per_game, rolls_per_game, .. } =
        question.answer(Some(&Simulation::new(seed)))?;
    let profit = profit.expect("the games were simulated");
    Ok(Simulated { profit, win, profit_per_game, rolls_per_game })
}
