//! The games that are asked for.

use crate::monopoly::game::MOST_PLAYERS;
use crate::monopoly::limits::check_range;
use crate::monopoly::{RuleSet, Seat, Style, limits};
use crate::text::{Diagnostic, Result};

/// Who wins whole games between these players?
///
/// ```
/// use dicesim::Simulation;
/// use dicesim::monopoly::{PlayQuestion, RuleSet, Style};
///
/// let rules = RuleSet::built_in("official")?;
/// let styles = vec![Style::built_in("trader")?; 2];
/// let question = PlayQuestion::new(rules, styles, 200);
/// let answer = question.answer(&Simulation::new(1))?;
/// // Two like players each win about half.
/// assert_eq!(answer.players[0].wins.covers(0.5), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlayQuestion {
    /// The board and its rules.
    pub rules: RuleSet,
    /// The players, as they sit in the first game.
    pub styles: Vec<Style>,
    /// Whether the players take every order of seats in turn.
    pub rotates: bool,
    /// Each seat's cash at the start.
    pub cash: Vec<i64>,
    /// How many games to play.
    pub games: u64,
    /// The rounds after which a game stops. It then has no winner, except under
    /// the house rule `richest-wins`.
    pub max_rounds: u64,
}

impl PlayQuestion {
    /// So many `games` of up to 1,000 rounds, with the usual starting cash.
    /// Unlike players take every order of seats in turn.
    pub fn new(rules: RuleSet, styles: Vec<Style>, games: u64) -> Self {
        Self {
            rotates: styles.iter().any(|style| *style != styles[0]),
            cash: vec![rules.start_cash(); styles.len()],
            max_rounds: limits::USUAL_ROUNDS,
            rules,
            styles,
            games,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let seats = self.styles.len();
        if !(2..=MOST_PLAYERS).contains(&seats) {
            return Err(Diagnostic::new(format!(
                "a game has 2 to {MOST_PLAYERS} players, not {seats}."
            )));
        }
        if self.cash.len() != seats {
            let cause = "`cash` needs an amount for each seat.";
            return Err(Diagnostic::new(cause));
        }
        for (style, &cash) in self.styles.iter().zip(&self.cash) {
            style.check(&self.rules)?;
            check_range("cash", cash, 0..=limits::PRICE)?;
        }
        check_range("games", self.games, 1..=limits::COUNT)?;
        check_range("max_rounds", self.max_rounds, 1..=limits::ROUNDS)
    }

    /// The index in `styles` of the player who has a `seat` in a `game`.
    pub(super) fn player_in(&self, seat: Seat, game: u64) -> usize {
        if !self.rotates {
            return seat.0;
        }
        // The game's number is a Lehmer code. Its first digit turns the table,
        // so that even a few games give each player each seat.
        let seats = self.styles.len();
        let index = (seat.0 + seats - (game % seats as u64) as usize) % seats;
        let (mut left, mut code) =
            (Vec::from_iter(1..seats), game / seats as u64);
        let mut player = 0;
        for _ in 0..index {
            let count = left.len() as u64;
            player = left.remove((code % count) as usize);
            code /= count;
        }
        player
    }

    pub(crate) fn starts_level(&self) -> bool {
        self.cash.iter().all(|&cash| cash == self.cash[0])
    }

    /// Each player's name, numbered if others share it.
    pub(crate) fn labels(&self) -> Vec<String> {
        let label = |(index, Style { name, .. }): (usize, &Style)| {
            let namesakes = self.styles.iter().filter(|s| s.name == *name);
            match namesakes.count() {
                1 => name.clone(),
                _ => format!("{name} {index}"),
            }
        };
        (1..).zip(&self.styles).map(label).collect()
    }
}
