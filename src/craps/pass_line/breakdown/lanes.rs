//! The fast path of a breakdown: the lanes of a seed, played from a table of
//! what each random byte does on each point.

use rand::Rng;

use super::{Breakdown, By, Count};
use crate::craps::game::judge_later_round;
use crate::craps::pass_line::fast::LANE_GAMES;
use crate::craps::pass_line::rules::Rules;
use crate::craps::pass_line::totals::{GameTotals, Record};
use crate::craps::{LaterRound, RoundOne};
use crate::dice::pair::{Pair, TOTALS};
use crate::dice::seeded::{WORD, generator};
use crate::sim::run::Run;

/// The point of a lane that has none.
const COME_OUT: u8 = 0;
/// The values of a byte.
const BYTES: usize = 1 << u8::BITS;

/// What one byte does to a game. Its counts are 0 or 1, so that a lane can
/// add them without a branch.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The point afterwards.
    point: u8,
    /// The first total of the game.
    first: u8,
    rolls: u8,
    games: u8,
    wins: u8,
    losses: u8,
}

impl Step {
    /// What `byte` does on this `point`.
    fn new(rules: &Rules, point: u8, byte: u8) -> Self {
        let Some(total) = Pair::from_byte(byte).map(Pair::total) else {
            return Self { point, ..Self::default() };
        };
        let first = if point == COME_OUT { total } else { point };
        let rolled = Self { first, rolls: 1, ..Self::default() };
        let ended = Self { point: COME_OUT, games: 1, ..rolled };
        if point == COME_OUT {
            return match rules.come_out(total) {
                Some(RoundOne::Win) => Self { wins: 1, ..ended },
                Some(RoundOne::Lose) => Self { losses: 1, ..ended },
                Some(RoundOne::Point(point)) => Self { point, ..rolled },
                None => ended,
            };
        }
        match judge_later_round(total, point, rules.later_lose) {
            LaterRound::Win => Self { wins: 1, ..ended },
            LaterRound::Lose => Self { losses: 1, ..ended },
            LaterRound::Continue => Self { point, ..rolled },
        }
    }
}

/// A lane's consecutive games.
#[derive(Clone, Copy, Default)]
struct Lane {
    point: u8,
    /// The rolls of the game in progress.
    rolls: usize,
    totals: GameTotals,
}

impl Lane {
    /// Takes a step, and counts the game if that ends it.
    #[inline]
    fn take(&mut self, step: Step, breakdown: &mut Breakdown) {
        let count = Count { games: step.games.into(), wins: step.wins.into() };
        self.point = step.point;
        self.rolls += usize::from(step.rolls);
        breakdown.add(step.first, self.rolls, count);
        self.rolls *= usize::from(1 - step.games);
        let GameTotals { span, wins, losses, rolls } = &mut self.totals;
        *wins += count.wins;
        *losses += u64::from(step.losses);
        *rolls += u64::from(step.rolls);
        span.steps += count.games;
        span.profit = *wins as i64 - *losses as i64;
        span.lowest = span.lowest.min(span.profit);
        span.highest = span.highest.max(span.profit);
    }
}

/// Plays a run, and adds its games to the `breakdown`. A block is the lanes
/// that share a stream.
pub(super) fn play(
    rules: &Rules,
    run: &Run,
    breakdown: &mut Breakdown,
) -> Record {
    let on_point =
        |point| std::array::from_fn(|byte| Step::new(rules, point, byte as u8));
    let steps: Vec<_> = (COME_OUT..=*TOTALS.end()).map(on_point).collect();
    let by = breakdown.by;
    let mut record = Record::default();
    run.blocks(
        || |stream| play_stream(&steps, run, stream, by),
        |_, block| {
            for (count, more) in
                breakdown.counts.iter_mut().zip(block.breakdown.counts)
            {
                count.add(more);
            }
            for lane in &block.lanes {
                if lane.totals.games() > 0 {
                    record.extend(&lane.totals);
                }
            }
            record.totals.games()
        },
    );
    record
}

/// The games of one stream.
struct Block {
    lanes: [Lane; WORD],
    breakdown: Breakdown,
}

/// Plays as much of a stream's lanes as belongs to the run.
fn play_stream(
    steps: &[[Step; BYTES]],
    run: &Run,
    stream: u64,
    by: By,
) -> Block {
    let wanted: [u64; WORD] = std::array::from_fn(|lane| {
        let games = run.span(stream * WORD as u64 + lane as u64, LANE_GAMES);
        games.end - games.start
    });
    let mut words = generator(run.seed, stream);
    let mut lanes = [Lane::default(); WORD];
    let mut breakdown = Breakdown::new(by);
    let mut playing = true;
    while playing {
        playing = false;
        let bytes = words.next_u64().to_le_bytes();
        for (place, lane) in lanes.iter_mut().enumerate() {
            if lane.totals.games() < wanted[place] {
                let on_point = &steps[usize::from(lane.point)];
                lane.take(on_point[usize::from(bytes[place])], &mut breakdown);
                playing = true;
            }
        }
    }
    Block { lanes, breakdown }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::craps::pass_line::simulate::play_reference;

    #[test]
    fn the_table_plays_the_reference_games_under_any_rules() {
        let all: Vec<u8> = TOTALS.collect();
        let variants: [(&[u8], &[u8], u8, u64); 4] = [
            (&[7, 11], &[2, 3, 12], 7, 70_001),
            (&[2], &[11, 12], 8, 9000),
            (&[], &[], 12, 9000),
            (&all, &[], 7, 1),
        ];
        for (win, lose, later_lose, games) in variants {
            let rules = Rules::new(win, lose, later_lose).unwrap();
            let run = Run { threads: 3, ..Run::unwatched(11, games) };
            for by in [By::Point, By::Length] {
                let mut slow = Breakdown::new(by);
                let Ok(reference) = play_reference::<Infallible>(
                    &rules,
                    &run,
                    &mut slow.counting(None),
                );
                let mut fast = Breakdown::new(by);
                let record = play(&rules, &run, &mut fast);
                assert_eq!(record.totals, reference.totals, "{rules:?}");
                assert_eq!(fast, slow, "{rules:?}");
            }
        }
    }
}
