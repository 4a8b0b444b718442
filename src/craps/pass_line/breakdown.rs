//! The plain game taken apart: games counted by their first roll or by their
//! length, beside the exact odds of each kind.

use dashu_ratio::RBig;
use rand::Rng;

use super::fast::LANE_GAMES;
use super::rules::PassLineRules;
use super::simulate::PlainGame;
use super::totals::{GameRecord, GameTotals};
use crate::craps::game::judge_later_round;
use crate::craps::limits::GAME_LENGTH;
use crate::craps::{LaterRound, Outcome, RoundOne};
use crate::dice::pair::{Pair, TOTALS};
use crate::dice::seeded::{WORD, generator};
use crate::sim::run::Run;
use crate::sim::{Estimate, Trials};

/// What the games are grouped by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum By {
    Point,
    Length,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct GameCount {
    games: u64,
    wins: u64,
}

impl GameCount {
    fn add(&mut self, more: Self) {
        self.games += more.games;
        self.wins += more.wins;
    }
}

/// The games so far, sorted.
#[derive(Debug, PartialEq)]
pub(crate) struct Breakdown {
    pub by: By,
    /// By total or by length. The last also holds all longer games.
    counts: [GameCount; GAME_LENGTH + 1],
}

/// The games with one first roll, or of one length.
pub(crate) struct BreakdownRow {
    /// The first roll, or the length.
    pub value: usize,
    /// Whether the row also holds all longer games.
    pub or_more: bool,
    pub games: Option<u64>,
    pub wins: Option<u64>,
    pub share: Estimate,
    pub win: Estimate,
}

impl Breakdown {
    pub fn new(by: By) -> Self {
        Self { by, counts: [GameCount::default(); GAME_LENGTH + 1] }
    }

    pub fn count(&mut self, game: &PlainGame) {
        let wins = u64::from(game.outcome == Some(Outcome::Win));
        let count = GameCount { games: 1, wins };
        self.add(game.totals[0], game.totals.len(), count);
    }

    /// Adds games that began with the total `first` and took so many `rolls`.
    #[inline]
    fn add(&mut self, first: u8, rolls: usize, count: GameCount) {
        let value = match self.by {
            By::Point => usize::from(first),
            By::Length => rolls.min(GAME_LENGTH),
        };
        self.counts[value].add(count);
    }

    /// The least length that no game reached, or else the limit.
    pub fn past_longest(&self) -> usize {
        let longest = self.counts.iter().rposition(|count| count.games > 0);
        (longest.unwrap_or(0) + 1).min(GAME_LENGTH)
    }

    /// A row for each kind of game that can happen. Lengths from `last` on
    /// share a row.
    pub fn rows(
        &self,
        rules: &PassLineRules,
        last: usize,
        is_played: bool,
    ) -> Vec<BreakdownRow> {
        let firsts = Vec::from_iter(TOTALS.map(|t| (t, rules.first_roll(t))));
        let values = match self.by {
            By::Point => 1..=usize::from(*TOTALS.end()),
            By::Length => 1..=last,
        };
        let row = |value| {
            let or_more = self.by == By::Length && value == last;
            let (mut share, mut won) = (RBig::ZERO, RBig::ZERO);
            for (total, first) in &firsts {
                let part = match self.by {
                    By::Point => u8::from(usize::from(*total) == value).into(),
                    By::Length => first.lasts(value, or_more),
                } * &first.chance;
                // How a point ends does not depend on when it ends.
                won += &part * &first.win;
                share += part;
            }
            (!share.is_zero())
                .then(|| self.row(value, or_more, [share, won], is_played))
        };
        values.filter_map(row).collect()
    }

    /// Sets the games of one kind beside the exact chances that a game is of
    /// that kind, and that it is also won.
    fn row(
        &self,
        value: usize,
        or_more: bool,
        [share, won]: [RBig; 2],
        is_played: bool,
    ) -> BreakdownRow {
        let last = if or_more { GAME_LENGTH } else { value };
        let mut count = GameCount::default();
        for &more in &self.counts[value..=last] {
            count.add(more);
        }
        let all = self.counts.iter().map(|count| count.games).sum();
        let seen = |hits, of| (of > 0).then(|| Trials::new(of).share(hits));
        let win =
            Estimate::new(seen(count.wins, count.games), Some(won / &share));
        let share = Estimate::new(seen(count.games, all), Some(share));
        let [games, wins] =
            [count.games, count.wins].map(|n| is_played.then_some(n));
        BreakdownRow { value, or_more, games, wins, share, win }
    }
}

/// The point of a lane that has none.
const COME_OUT: u8 = 0;
const BYTES: usize = 1 << u8::BITS;

/// What one byte does to a game. Its counts are 0 or 1, so that a lane can
/// add them without a branch.
#[derive(Clone, Copy, Default)]
struct ByteStep {
    point: u8,
    /// The first total of the game.
    first: u8,
    rolls: u8,
    games: u8,
    wins: u8,
    losses: u8,
}

impl ByteStep {
    fn new(rules: &PassLineRules, point: u8, byte: u8) -> Self {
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

#[derive(Clone, Copy, Default)]
struct TableLane {
    point: u8,
    /// The rolls of the game in progress.
    rolls: usize,
    totals: GameTotals,
}

impl TableLane {
    #[inline]
    fn take(&mut self, step: ByteStep, breakdown: &mut Breakdown) {
        let count =
            GameCount { games: step.games.into(), wins: step.wins.into() };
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

/// The fast path: plays a run from a table of what each random byte does on
/// each point, and adds its games to the `breakdown`. A block is the lanes
/// that share a stream.
pub(crate) fn play_lanes(
    rules: &PassLineRules,
    run: &Run,
    breakdown: &mut Breakdown,
) -> GameRecord {
    let on_point = |point| {
        std::array::from_fn(|byte| ByteStep::new(rules, point, byte as u8))
    };
    let steps: Vec<_> = (COME_OUT..=*TOTALS.end()).map(on_point).collect();
    let by = breakdown.by;
    let mut record = GameRecord::default();
    run.blocks(
        || |stream| play_stream(&steps, run, stream, by),
        |_, (lanes, block)| {
            for (count, more) in breakdown.counts.iter_mut().zip(block.counts) {
                count.add(more);
            }
            for lane in lanes.iter().filter(|lane| lane.games() > 0) {
                record.extend(lane);
            }
            record.totals.games()
        },
    );
    record
}

fn play_stream(
    steps: &[[ByteStep; BYTES]],
    run: &Run,
    stream: u64,
    by: By,
) -> ([GameTotals; WORD], Breakdown) {
    let wanted: [u64; WORD] = std::array::from_fn(|lane| {
        let games = run.span(stream * WORD as u64 + lane as u64, LANE_GAMES);
        games.end - games.start
    });
    let mut words = generator(run.seed, stream);
    let mut lanes = [TableLane::default(); WORD];
    let mut breakdown = Breakdown::new(by);
    let mut playing = true;
    while playing {
        playing = false;
        let bytes = words.next_u64().to_le_bytes();
        for (index, lane) in lanes.iter_mut().enumerate() {
            if lane.totals.games() < wanted[index] {
                let on_point = &steps[usize::from(lane.point)];
                lane.take(on_point[usize::from(bytes[index])], &mut breakdown);
                playing = true;
            }
        }
    }
    (lanes.map(|lane| lane.totals), breakdown)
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
            let rules = PassLineRules::new(win, lose, later_lose).unwrap();
            let run = Run { threads: 3, ..Run::unwatched(11, games) };
            for by in [By::Point, By::Length] {
                let mut slow = Breakdown::new(by);
                let Ok(reference) = play_reference(&rules, &run, &mut |game| {
                    slow.count(game);
                    Ok::<_, Infallible>(())
                });
                let mut fast = Breakdown::new(by);
                let record = play_lanes(&rules, &run, &mut fast);
                assert_eq!(record.totals, reference.totals, "{rules:?}");
                assert_eq!(fast, slow, "{rules:?}");
            }
        }
    }
}
