//! The question that `craps` asks, and its answer.

use std::convert::Infallible;

use super::rules::{GameOdds, Rules};
use super::simulate::{self, COARSE_GAMES, GameObserver, Played};
use super::totals::{Figures, Record};
use crate::craps::{CrapsError, Outcome};
use crate::dice::recorded::Recording;
use crate::sim::run::Watcher;
use crate::sim::{Estimate, Simulation, recorded_run};
use crate::text::Diagnostic;

/// A run of up to this many games keeps their rolls.
const FEW_GAMES: u64 = 20;

/// How do so many games go, at $1 each?
#[derive(Clone)]
pub(crate) struct PassLineQuestion {
    /// The totals that win and lose.
    pub rules: Rules,
    /// How many games to play.
    pub games: u64,
    /// Whether the path of the profit must be fine enough to draw.
    pub detailed_path: bool,
}

/// The games that were played, beside the exact odds.
#[non_exhaustive]
pub(crate) struct PassLineAnswer {
    /// The exact odds of one game.
    pub odds: GameOdds,
    /// What was played, if anything.
    pub record: Option<Record>,
    /// The estimates.
    pub figures: Figures,
    /// Every game, if there were few.
    pub games: Vec<KeptGame>,
    /// The rolls of a last game that recorded dice did not finish.
    pub unfinished_rolls: usize,
}

/// One game's rolls.
#[non_exhaustive]
pub(crate) struct KeptGame {
    /// `None` for a void game.
    pub outcome: Option<Outcome>,
    /// The total of each roll.
    pub totals: Vec<u8>,
}

impl PassLineQuestion {
    /// Answers from a seed, or with exact odds alone. An `observer` sees
    /// every game, and only it can fail.
    pub fn answer<E>(
        &self,
        simulation: Option<&Simulation>,
        observer: Option<GameObserver<E>>,
    ) -> Result<PassLineAnswer, E> {
        let Some(simulation) = simulation else {
            return Ok(self.summarise(None, Vec::new()));
        };
        let run = simulation.run(self.games);
        let few = if self.detailed_path { COARSE_GAMES } else { FEW_GAMES };
        let mut kept = Vec::new();
        let record = if observer.is_none() && self.games > few {
            simulate::play_fast(&self.rules, &run, simulation.vectors)
        } else {
            let observer = &mut keeping(&mut kept, observer);
            simulate::play_reference(&self.rules, &run, observer)?
        };
        Ok(self.summarise(Some(record), kept))
    }

    /// Answers from recorded rolls, which are played until they run out.
    pub fn answer_recorded<E: From<Diagnostic>>(
        &self,
        recording: &mut Recording,
        watcher: &dyn Watcher,
        observer: Option<GameObserver<E>>,
    ) -> Result<PassLineAnswer, E> {
        let mut kept = Vec::new();
        let (record, unfinished_rolls) = simulate::play_recorded(
            &self.rules,
            recording,
            &recorded_run(watcher),
            &mut keeping(&mut kept, observer),
        )?;
        Ok(PassLineAnswer {
            unfinished_rolls,
            ..self.summarise(Some(record), kept)
        })
    }

    /// Sets the games, if any, beside the odds.
    pub(super) fn summarise(
        &self,
        record: Option<Record>,
        mut games: Vec<KeptGame>,
    ) -> PassLineAnswer {
        let odds = self.rules.odds();
        let totals = record.as_ref().map(|record| &record.totals);
        if totals.is_some_and(|totals| totals.games() > FEW_GAMES) {
            games.clear();
        }
        let figures = Figures::new(totals, &odds);
        PassLineAnswer { odds, record, figures, games, unfinished_rolls: 0 }
    }
}

/// An observer that keeps the first games, and passes all on to the `next`.
fn keeping<E>(
    kept: &mut Vec<KeptGame>,
    mut next: Option<GameObserver<E>>,
) -> impl FnMut(&Played) -> Result<(), E> {
    move |game| {
        if game.number <= FEW_GAMES {
            let totals = game.totals.to_vec();
            kept.push(KeptGame { outcome: game.outcome, totals });
        }
        next.as_mut().map_or(Ok(()), |next| next(game))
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
    let rules = Rules::new(round_one_win, round_one_lose, later_round_lose)?;
    let question =
        PassLineQuestion { rules, games: num_game, detailed_path: false };
    let simulation = Simulation::new(seed);
    let Ok(answer) = question.answer::<Infallible>(Some(&simulation), None);
    let Figures { win, profit_per_game, rolls_per_game } = answer.figures;
    let profit = answer.record.map_or(0, |record| record.path.whole().profit);
    Ok(Simulated { profit, win, profit_per_game, rolls_per_game })
}
