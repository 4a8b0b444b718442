//! The rules of the plain game, a round at a time.

use std::fmt;

use crate::dice::{DiceError, DiceSource, roll_dice};

/// What the first roll of a game does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundOne {
    /// The game is won.
    Win,
    /// The game is lost.
    Lose,
    /// This total becomes the point.
    Point(u8),
}

/// Writes `win`, `lose`, or the number of the point.
impl fmt::Display for RoundOne {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Win => out.pad("win"),
            Self::Lose => out.pad("lose"),
            Self::Point(point) => point.fmt(out),
        }
    }
}

/// What a roll does once there is a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaterRound {
    /// The point is made.
    Win,
    /// The losing total came first.
    Lose,
    /// The shooter rolls again.
    Continue,
}

/// Writes `win`, `lose` or `continue`.
impl fmt::Display for LaterRound {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Win => out.pad("win"),
            Self::Lose => out.pad("lose"),
            Self::Continue => out.pad("continue"),
        }
    }
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player gains a dollar.
    Win,
    /// The player loses a dollar.
    Lose,
}

/// Writes `win` or `lose`.
impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Win => out.pad("win"),
            Self::Lose => out.pad("lose"),
        }
    }
}

/// A finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Won or lost.
    pub outcome: Outcome,
    /// The rolls that the game took, the first included.
    pub rounds: usize,
}

/// Why a round could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CrapsError {
    /// This total is among both the winning and the losing ones.
    #[error("{0} cannot both win and lose")]
    Overlap(u8),
    /// This total is both the point and the one that loses.
    #[error("the point {0} is also the total that loses")]
    PointLoses(u8),
    /// The dice failed.
    #[error(transparent)]
    Dice(#[from] DiceError),
}

/// Rolls the first round of a game.
///
/// # Errors
///
/// If `win` and `lose` overlap, before any roll; or if the dice fail.
pub fn round_one(
    win: &[u8],
    lose: &[u8],
    dice: &mut impl DiceSource,
) -> Result<RoundOne, CrapsError> {
    check_overlap(win, lose)?;
    Ok(judge_round_one(roll_dice(1, dice)?.total(0), win, lose))
}

/// Rolls one round for the `point`.
///
/// # Errors
///
/// If `point` equals `lose`, before any roll; or if the dice fail.
pub fn later_round(
    point: u8,
    lose: u8,
    dice: &mut impl DiceSource,
) -> Result<LaterRound, CrapsError> {
    if point == lose {
        return Err(CrapsError::PointLoses(point));
    }
    Ok(judge_later_round(roll_dice(1, dice)?.total(0), point, lose))
}

/// Plays one game to its end.
///
/// # Errors
///
/// As for [`round_one`] and [`later_round`]: so also if the point turns out
/// to equal `later_round_lose`.
pub fn play_game(
    round_one_win: &[u8],
    round_one_lose: &[u8],
    later_round_lose: u8,
    dice: &mut impl DiceSource,
) -> Result<Game, CrapsError> {
    let mut rounds = 1;
    let outcome = match round_one(round_one_win, round_one_lose, dice)? {
        RoundOne::Win => Outcome::Win,
        RoundOne::Lose => Outcome::Lose,
        RoundOne::Point(point) => loop {
            rounds += 1;
            match later_round(point, later_round_lose, dice)? {
                LaterRound::Win => break Outcome::Win,
                LaterRound::Lose => break Outcome::Lose,
                LaterRound::Continue => {}
            }
        },
    };
    Ok(Game { outcome, rounds })
}

/// Plays `num_game` games at $1 each, and gives the profit after each one.
///
/// A game that breaks the rules leaves the profit as it was. Dice that fail,
/// as a script does when it runs out, end the session early.
///
/// ```
/// use dicesim::craps::game_session;
/// use dicesim::dice::ScriptedDice;
///
/// let mut dice = ScriptedDice::from_totals([11, 9, 9, 12])?;
/// let profit = game_session(3, &[7, 11], &[2, 3, 12], 7, &mut dice);
/// assert_eq!(profit, [1, 2, 1]);
/// # Ok::<(), dicesim::dice::DiceError>(())
/// ```
pub fn game_session(
    num_game: usize,
    round_one_win: &[u8],
    round_one_lose: &[u8],
    later_round_lose: u8,
    dice: &mut impl DiceSource,
) -> Vec<i64> {
    let mut profit = 0;
    let mut profits = Vec::new();
    for _ in 0..num_game {
        let (win, lose) = (round_one_win, round_one_lose);
        profit += match play_game(win, lose, later_round_lose, dice) {
            Ok(Game { outcome: Outcome::Win, .. }) => 1,
            Ok(Game { outcome: Outcome::Lose, .. }) => -1,
            Err(CrapsError::Dice(_)) => break,
            Err(_) => 0,
        };
        profits.push(profit);
    }
    profits
}

#[inline]
pub(super) fn check_overlap(win: &[u8], lose: &[u8]) -> Result<(), CrapsError> {
    let shared = win.iter().find(|total| lose.contains(total));
    shared.map_or(Ok(()), |&total| Err(CrapsError::Overlap(total)))
}

#[inline]
pub(super) fn judge_round_one(total: u8, win: &[u8], lose: &[u8]) -> RoundOne {
    if win.contains(&total) {
        RoundOne::Win
    } else if lose.contains(&total) {
        RoundOne::Lose
    } else {
        RoundOne::Point(total)
    }
}

pub(super) fn judge_later_round(total: u8, point: u8, lose: u8) -> LaterRound {
    if total == point {
        LaterRound::Win
    } else if total == lose {
        LaterRound::Lose
    } else {
        LaterRound::Continue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outcomes_display_as_words_and_the_point_as_its_number() {
        let first = [RoundOne::Win, RoundOne::Lose, RoundOne::Point(10)];
        assert_eq!(first.map(|r| r.to_string()), ["win", "lose", "10"]);
        let later = [LaterRound::Win, LaterRound::Lose, LaterRound::Continue];
        assert_eq!(later.map(|r| r.to_string()), ["win", "lose", "continue"]);
        assert_eq!(
            format!("{:>4} {}", Outcome::Win, Outcome::Lose),
            " win lose"
        );
    }
}
