//! Policy evaluation: the chance of reaching the target from each level, under
//! one fixed plan.
//!
//! Large bets end a session soon, so Gauss-Seidel averaging settles quickly.
//! Small bets do not, but they make a narrow band that elimination solves.

use crate::sim::chain::{Chain, Solver};

/// The levels to which one game leads, and the chance of each.
pub(super) type LevelMoves = Vec<(usize, f64)>;

/// The search treats a smaller chance as 0.
pub(super) const NEGLIGIBLE: f64 = 1e-250;

/// The steps that elimination takes, if no game moves more than `reach`.
fn elimination_work(levels: usize, reach: usize) -> f64 {
    levels as f64 * reach as f64 * reach as f64
}

fn averaging_work(levels: usize, reach: usize) -> f64 {
    const STEPS_PER_GAME: f64 = 1000.0;
    let span = levels as f64 / reach as f64;
    STEPS_PER_GAME * levels as f64 * span * span
}

/// The work of evaluating a plan by the cheaper of the two methods.
pub(super) fn work(moves: &[LevelMoves]) -> f64 {
    let (levels, reach) = (moves.len(), reach(moves));
    elimination_work(levels, reach).min(averaging_work(levels, reach))
}

/// The most levels that any game moves.
fn reach(moves: &[LevelMoves]) -> usize {
    let rows = moves.iter().enumerate();
    let lengths = rows.flat_map(|(from, row)| {
        row.iter().map(move |&(to, _)| from.abs_diff(to))
    });
    lengths.max().unwrap_or(1)
}

/// The chances to start from: 0 at so many `levels`, and 1 at the target.
pub(super) fn unsolved(levels: usize) -> Vec<f64> {
    (0..=levels).map(|level| (level == levels).into()).collect()
}

/// The chance before a game, given the `chances` after it.
pub(super) fn average(moves: &LevelMoves, chances: &[f64]) -> f64 {
    moves.iter().map(|&(to, chance)| chance * chances[to]).sum()
}

/// Works out the `chances`, of which the last is the target's. There are
/// `moves` for each level below that, though none for a player who has failed.
pub(super) fn evaluate(moves: &[LevelMoves], chances: &mut [f64]) {
    /// How many times slower a step of elimination is than one of averaging.
    const SLOWER: f64 = 2.0;
    let levels = moves.len();
    let reach = reach(moves);
    let rows = moves.iter().map(|row| {
        row.iter().map(|&(to, chance)| ((to < levels).then_some(to), chance))
    });
    let chain = Chain::of(rows);
    let wins = |row: &LevelMoves| {
        row.iter().filter(|m| m.0 == levels).map(|m| m.1).sum()
    };
    let wins: Vec<f64> = moves.iter().map(wins).collect();
    if SLOWER * elimination_work(levels, reach) > averaging_work(levels, reach)
    {
        chain.settle(&wins, &mut chances[..levels], NEGLIGIBLE);
    } else if let Ok(solved) = Solver::of(&chain).values(&wins) {
        chances[..levels].copy_from_slice(&solved);
    }
}
