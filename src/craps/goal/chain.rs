//! The chance of reaching the target from each level, under one fixed plan.
//!
//! Large bets end a session soon, so repeated averaging settles quickly.
//! Small bets do not, but they make a narrow band that elimination solves.

/// The levels to which one game leads, and the chance of each.
pub(super) type Moves = Vec<(usize, f64)>;

/// Averaging stops once no chance changes by more than this share of itself.
const SETTLED: f64 = 1e-14;
/// A chance below this is as good as none.
pub(super) const NEGLIGIBLE: f64 = 1e-250;

/// The steps that elimination takes, if no game moves more than `reach`.
fn elimination_work(levels: usize, reach: usize) -> f64 {
    levels as f64 * reach as f64 * reach as f64
}

/// Roughly the steps that averaging takes.
fn averaging_work(levels: usize, reach: usize) -> f64 {
    /// The steps for each level and each game of a session.
    const EACH: f64 = 1000.0;
    let span = levels as f64 / reach as f64;
    EACH * levels as f64 * span * span
}

/// Roughly the steps that `evaluate` takes.
pub(super) fn work(levels: usize, reach: usize) -> f64 {
    elimination_work(levels, reach).min(averaging_work(levels, reach))
}

/// The most levels that any game moves.
pub(super) fn reach(moves: &[Moves]) -> usize {
    let rows = moves.iter().enumerate();
    let lengths = rows.flat_map(|(from, row)| {
        row.iter().map(move |&(to, _)| from.abs_diff(to))
    });
    lengths.max().unwrap_or(1)
}

/// The chance before a game, given the `chances` after it.
pub(super) fn average(moves: &Moves, chances: &[f64]) -> f64 {
    moves.iter().map(|&(to, chance)| chance * chances[to]).sum()
}

/// Works out the `chances`, of which the last is the target's. There are
/// `moves` for each level below that, though none for a player who has failed.
pub(super) fn evaluate(moves: &[Moves], chances: &mut [f64]) {
    let levels = moves.len();
    let reach = reach(moves);
    if elimination_work(levels, reach) <= averaging_work(levels, reach) {
        eliminate(moves, reach, chances);
    } else {
        while !average_all(moves, chances) {}
    }
}

/// Averages down the levels and back up, and says whether they have settled.
fn average_all(moves: &[Moves], chances: &mut [f64]) -> bool {
    let mut settled = true;
    for level in (0..moves.len()).rev().chain(0..moves.len()) {
        let chance = average(&moves[level], chances);
        let change = (chance - chances[level]).abs();
        settled &= change <= SETTLED * chance + NEGLIGIBLE;
        chances[level] = chance;
    }
    settled
}

/// Finds where each level first leads above itself, from the lowest up, and
/// then the chances from the highest down.
fn eliminate(moves: &[Moves], reach: usize, chances: &mut [f64]) {
    let mut rises: Vec<Vec<f64>> = Vec::new();
    for (level, moves) in moves.iter().enumerate() {
        // The level itself is in the middle.
        let mut row = vec![0.0; 2 * reach + 1];
        for &(to, chance) in moves {
            row[to + reach - level] += chance;
        }
        let lowest = level.saturating_sub(reach);
        for (lower, rises) in rises.iter().enumerate().skip(lowest) {
            let place = lower + reach - level;
            let falls = row[place];
            for (cell, rise) in row[place + 1..].iter_mut().zip(rises) {
                *cell += falls * rise;
            }
        }
        let leaves = 1.0 - row[reach];
        rises.push(row[reach + 1..].iter().map(|up| up / leaves).collect());
    }
    for (level, rises) in rises.iter().enumerate().rev() {
        let above = rises.iter().zip(&chances[level + 1..]);
        chances[level] = above.map(|(rise, chance)| rise * chance).sum();
    }
}
